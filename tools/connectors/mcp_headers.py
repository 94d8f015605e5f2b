"""What a stateless MCP request repeats in its HTTP headers, and which tools may ask for that."""

import base64
import re
from collections.abc import Iterator

from hangyeol.tools.connectors.mcp_protocol import Message
from hangyeol.tools.jsons.write import dumps

_MARK = "x-mcp-header"
_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
# The keywords that hold schemas. Under any other, such as "default", the mark is only data.
_NAMED = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
_UNNAMED = (
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "contentSchema"),
    *("items", "prefixItems", "contains", "unevaluatedItems"),
    *("additionalProperties", "propertyNames", "unevaluatedProperties"),
)


def fault(schema: object) -> str | None:
    """Why a client must reject the tool with this input schema, if it must."""
    seen = set()
    for part, is_property in _parts(schema):
        if _MARK not in part:
            continue
        name = part[_MARK]
        if not isinstance(name, str) or not _TOKEN.fullmatch(name):
            cause = "is not the name of a header"
        elif not is_property:
            cause = "is not on a property that only 'properties' lead to"
        elif part.get("type") not in ("string", "integer", "boolean"):
            cause = "is not on a string, an integer or a boolean"
        elif name.lower() in seen:
            cause = "is used twice"
        else:
            seen.add(name.lower())
            continue
        return f"its {_MARK} {dumps(name)} {cause}"
    return None


def _parts(schema: object, path: tuple[str, ...] = ()) -> Iterator[tuple[Message, bool]]:
    """Each schema inside, and whether the keywords on its `path` are all "properties"."""
    if not isinstance(schema, dict):
        return
    yield schema, set(path) == {"properties"}
    for keyword, value in schema.items():
        if keyword in _NAMED and isinstance(value, dict):
            value = list(value.values())
        elif keyword not in _UNNAMED:
            continue
        for inner in value if isinstance(value, list) else [value]:
            yield from _parts(inner, (*path, keyword))


def routing(request: Message, schema: object) -> dict[str, str]:
    """The parts of a stateless request that must stand in its headers too, for gateways."""
    headers = {"Mcp-Method": request["method"]}
    if request["method"] == "tools/call":
        headers["Mcp-Name"] = request["params"]["name"]
        headers.update(_mirrored(schema, request["params"]["arguments"]))
    return {name: _header_value(value) for name, value in headers.items()}


def _mirrored(schema: object, value: object) -> Iterator[tuple[str, str]]:
    if not isinstance(schema, dict):
        return
    if isinstance(name := schema.get(_MARK), str) and isinstance(value, (str, int, float)):
        yield f"Mcp-Param-{name}", value if isinstance(value, str) else dumps(value)
    if isinstance(properties := schema.get("properties"), dict) and isinstance(value, dict):
        for key, item in value.items():
            yield from _mirrored(properties.get(key), item)


def _header_value(text: str) -> str:
    is_plain = re.fullmatch("[ -~]*", text) and text == text.strip()
    if is_plain and not re.fullmatch(r"=\?base64\?.*\?=", text):
        return text
    return f"=?base64?{base64.b64encode(text.encode(errors='surrogatepass')).decode()}?="
