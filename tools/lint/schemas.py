"""From what a user calls a schema to a compiled one: wrappers come off, mistakes are refused."""

from functools import lru_cache

from hangyeol.tools import lexicon
from hangyeol.tools.errors import HangyeolError, near_miss
from hangyeol.tools.jsons import read, write
from hangyeol.tools.jsons import schema as json_schema
from hangyeol.tools.jsons.grammar import too_deep
from hangyeol.tools.jsons.schema import KEYWORDS, Schema
from hangyeol.tools.lint.mistakes import DEFINITIONS, INERT, refuse

GRAPH = "graph"

# The keys under which OpenAI, Anthropic and MCP keep a schema, and those around a definition.
_HOLDERS = ("parameters", "input_schema", "inputSchema", "schema")
_ENVELOPES = ("function", "json_schema", "response_format", "tools")
_WRAPPER_TYPES = ("function", "json_schema", "custom")


def of(source: object, *, formats: bool = False, folder: str | None = None) -> Schema:
    """A JSON Schema, bare or wrapped, or the name "graph". An equal one is compiled only once."""
    return _compiled(_text(lexicon.load("schemas/graph") if source == GRAPH else source, "schema"))


def of_shape(shape: object) -> Schema:
    """A shape, as a value or as its JSON text."""
    is_text = isinstance(shape, str) and shape.lstrip().startswith(("{", "[", '"'))
    try:
        value = read.loads(str(shape) if is_text else _text(shape, "shape"))
    except HangyeolError as error:
        if error.code == "too_deep":
            raise
        hint = """for example '{"name": "str", "tags": ["str"], "age?": "int"}'"""
        raise HangyeolError("bad_shape", f"bad shape: {error.message}", hint) from None
    return _compiled_shape(_text(value, "shape"))


def _text(value: object, what: str) -> str:
    try:
        return write.dumps(value)
    except RecursionError:
        raise too_deep() from None
    except (TypeError, ValueError) as error:
        message = f"the {what} is not JSON data: {error}"
        raise HangyeolError("bad_shape" if what == "shape" else "bad_schema", message) from None


@lru_cache(maxsize=64)  # Bounded, as each line of a batch may bring a schema of its own.
def _compiled(text: str) -> Schema:
    schema = json_schema.compile(unwrap(read.loads(text)))
    refuse(schema.places)
    return schema


@lru_cache(maxsize=64)
def _compiled_shape(text: str) -> Schema:
    from hangyeol.tools.lint.shapes import expand, names_a_type

    shape = read.loads(text)
    schema = json_schema.compile(expand(shape))
    if names_a_type(shape):  # Otherwise it is a fair answer too, as {"tags": []} is.
        schema.shape = shape
    return schema


def unwrap(source: object) -> object:
    """The schema in a tool definition or a response format, or `source` if it is bare."""
    if isinstance(source, list):
        if len(source) != 1 or not isinstance(source[0], dict) or not _inner_key(source[0]):
            raise _bad("it is an array", "give one schema, or one tool definition")
        return unwrap(source[0])
    if not isinstance(source, dict):
        return source
    if source == {"type": "json_object"}:
        return {"type": "object"}
    if key := _inner_key(source):
        if key in _ENVELOPES and not _is_wrapper(source[key]):
            raise _bad(f"{key!r} holds no schema", f"expected one of {', '.join(_HOLDERS)} in it")
        return unwrap(source[key])
    if not _constrains(source):
        _refuse_mistake(source)
    return source


def _is_wrapper(value: object) -> bool:
    if isinstance(value, dict):
        return bool(_inner_key(value)) or value == {"type": "json_object"}
    return isinstance(value, list)


def _inner_key(source: dict[str, object]) -> str | None:
    """The key to go down by, if `source` is a wrapper."""
    if _constrains(source):
        return None
    keys = [key for key in _HOLDERS + _ENVELOPES if isinstance(source.get(key), dict | list)]
    if len(keys) > 1:
        raise _bad(f"it holds both {keys[0]!r} and {keys[1]!r}", "give only the one that is meant")
    return keys[0] if keys else None


def _constrains(source: dict[str, object]) -> bool:
    return any(
        key in KEYWORDS and key not in INERT and not (key == "type" and value in _WRAPPER_TYPES)
        for key, value in source.items()
    )


def _refuse_mistake(source: dict[str, object]) -> None:
    """Everything would pass. That is meant only by {}, or by known keywords under a $schema."""
    if unknown := [key for key in source if key not in KEYWORDS and key not in INERT]:
        match = near_miss(unknown[0], sorted({*KEYWORDS, *_HOLDERS} - INERT - {unknown[0]}))
        hint = "give a JSON Schema or an OpenAI, Anthropic or MCP tool; for a short form, --shape"
        cause = f"it constrains nothing, and {unknown[0]!r} is no keyword"
        raise _bad(cause, f"did you mean {match}? Otherwise {hint}" if match else hint)
    if DEFINITIONS & source.keys():
        raise _bad("it only has definitions", 'add a "$ref" to the one that is meant')
    if source and "$schema" not in source:
        raise _bad("it constrains nothing", "to accept any JSON, give {} or no schema")


def _bad(cause: str, hint: str) -> HangyeolError:
    return HangyeolError("bad_schema", f"bad schema: {cause}", hint)
