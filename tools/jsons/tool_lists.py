"""Reads a list of tool definitions, as OpenAI, Anthropic, Gemini and MCP write them."""

from hangyeol.tools.errors import HangyeolError

# The keys under which a definition keeps its schema, and those around definitions.
HOLDERS = (
    *("parameters", "input_schema", "inputSchema"),
    *("parametersJsonSchema", "parameters_json_schema"),
)
_LISTS = ("tools", "functions", "functionDeclarations", "function_declarations", "result")
_GEMINI_TYPES = ("OBJECT", "ARRAY", "STRING", "INTEGER", "NUMBER", "BOOLEAN", "NULL")
_GEMINI_COUNTS = "minItems maxItems minLength maxLength minProperties maxProperties".split()  # noqa: SIM905
_HINT = 'give a list like [{"name": ..., "description": ..., "parameters": {...}}]'


class Definition:
    __slots__ = ("description", "name", "schema")

    def __init__(self, name: str, description: str, schema: dict[str, object]) -> None:
        self.name, self.description, self.schema = name, description, schema


def read(source: object, *, may_be_empty: bool = False) -> list[Definition]:
    """The functions of a list, in order. A provider's own tools, such as web search, have none."""
    found: dict[str, Definition] = {}
    for entry in filter(_is_function, _entries(source)):
        name, description = entry.get("name"), entry.get("description") or entry.get("title")
        if not isinstance(name, str) or not name:
            raise _bad(f"tool {len(found) + 1} has no name")
        if name in found:
            raise _bad(f"two tools are named {name!r}")
        schema = next((entry[key] for key in HOLDERS if entry.get(key) is not None), {})
        if not isinstance(schema, dict):
            raise _bad(f"the parameters of {name!r} are not a schema")
        text = description if isinstance(description, str) else ""
        found[name] = Definition(name, text, standard(schema))
    if not found and not may_be_empty:
        raise _bad("it holds no tool")
    return list(found.values())


def built_in_names(source: object) -> list[str]:
    """Tools that a model calls by name but that have no schema, such as Anthropic's bash."""
    entries = [entry.get("custom", entry) for entry in _entries(source) if not _is_function(entry)]
    names = [entry.get("name") for entry in entries if isinstance(entry, dict)]
    return [name for name in names if isinstance(name, str)]


def _entries(source: object) -> list[dict[str, object]]:
    if hasattr(source, "model_dump"):  # An SDK's own object, such as the result of list_tools.
        source = source.model_dump(mode="json", by_alias=True, exclude_none=True)
    if isinstance(source, list | tuple):
        return [entry for item in source for entry in _entries(item)]
    if not isinstance(source, dict):
        raise _bad(f"a tool is an object, not {type(source).__name__}")
    for key in (*_LISTS, "function"):
        if isinstance(source.get(key), list | dict):
            return _entries(source[key])
    return [source]


def _is_function(source: dict[str, object]) -> bool:
    has_schema = any(key in source for key in HOLDERS)
    is_built_in = source.get("type", "function") != "function" and not has_schema
    is_switch = not has_schema and all(isinstance(value, dict) for value in source.values())
    return not (is_built_in or is_switch)  # Gemini's {"googleSearch": {}}


def standard(schema: dict[str, object]) -> dict[str, object]:
    """A schema of Gemini's dialect, known by its upper-case type, as JSON Schema."""
    branches = schema.get("anyOf") or schema.get("any_of")
    roots = [schema, *branches] if isinstance(branches, list) else [schema]
    is_gemini = any(isinstance(root, dict) and root.get("type") in _GEMINI_TYPES for root in roots)
    return _from_gemini(schema) if is_gemini else schema


def _from_gemini(schema: dict[str, object]) -> dict[str, object]:
    found: dict[str, object] = {}
    for spelt, value in schema.items():
        first, *rest = str(spelt).split("_")  # Its Python SDK writes min_items.
        key = first + "".join(map(str.title, rest))
        if key == "type" and isinstance(value, str):
            value = [value.lower(), "null"] if schema.get("nullable") else value.lower()
        elif key in ("items", "additionalProperties") and isinstance(value, dict):
            value = _from_gemini(value)
        elif key == "ref" and isinstance(value, str):
            key, value = "$ref", value.replace("#/defs/", "#/$defs/", 1)
        elif key in ("properties", "defs", "$defs") and isinstance(value, dict):
            key = "$defs" if key == "defs" else key
            value = {k: _from_gemini(v) if isinstance(v, dict) else v for k, v in value.items()}
        elif key == "anyOf" and isinstance(value, list):
            value = [_from_gemini(v) if isinstance(v, dict) else v for v in value]
            value = [*value, {"type": "null"}] if schema.get("nullable") else value
        elif key in _GEMINI_COUNTS and isinstance(value, str) and value.isdecimal():
            value = int(value)  # Its JSON writes 64-bit numbers as strings.
        elif key == "enum" and isinstance(value, list):
            if schema.get("type") == "INTEGER":
                value = [int(v) if isinstance(v, str) and v.isdecimal() else v for v in value]
            value = [*value, None] if schema.get("nullable") else value
        if key not in ("nullable", "propertyOrdering", "example"):
            found[key] = value
    return found


def _bad(cause: str) -> HangyeolError:
    return HangyeolError("bad_tools", f"bad tool list: {cause}", _HINT)
