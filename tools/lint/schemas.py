"""From what a user calls a schema to a compiled one: wrappers come off, mistakes are refused."""

import os
from functools import lru_cache

from hangyeol.tools import lexicon
from hangyeol.tools.errors import HangyeolError, near_miss
from hangyeol.tools.jsons import read, tool_lists, write
from hangyeol.tools.jsons import schema as json_schema
from hangyeol.tools.jsons.dialects import PYDANTIC_BOUNDS, bad_schema
from hangyeol.tools.jsons.grammar import too_deep
from hangyeol.tools.jsons.schema import KEYWORDS, Schema
from hangyeol.tools.lint.mistakes import DEFINITIONS, INERT, refuse

GRAPH = "graph"

# The keys under which OpenAI, Anthropic, Gemini and MCP keep a schema, and those around one.
_REPLIES = ("responseSchema", "response_schema", "responseJsonSchema", "response_json_schema")
_HOLDERS = (*tool_lists.HOLDERS, "schema", *_REPLIES)
_ENVELOPES = (
    *("function", "json_schema", "response_format", "tools"),
    *("functionDeclarations", "function_declarations"),
)
# These hold other settings too, so they count only where a schema is in them.
_SETTINGS = (
    *("text", "format", "output_config", "output_format"),
    *("generationConfig", "generation_config", "config"),
)
_WRAPPER_TYPES = ("function", "json_schema", "custom")


def of(source: object, *, formats: bool = False, folder: str | None = None) -> Schema:
    """A JSON Schema, bare or wrapped, a Pydantic class, or the name "graph".

    `formats` asserts `format`. `folder` is that of the schema's file; without it no `$ref` reads
    a file. An equal schema is compiled only once, until a file that it names changes.
    """
    if source == GRAPH:
        source = lexicon.load("schemas/graph")
    elif isinstance(source, type) or hasattr(source, "json_schema"):
        source = _of_model(source)
    key = (_text(source, "schema"), formats, None if folder is None else os.path.abspath(folder))
    if any(json_schema.stamp(path) != then for path, then in _compiled(*key).files.items()):
        _compiled.cache_clear()
    return _compiled(*key)


def _of_model(model: object) -> object:
    """Pydantic is known by its methods: a model's, a TypeAdapter's, and a model's in version 1."""
    for name in ("model_json_schema", "json_schema", "schema"):
        if callable(method := getattr(model, name, None)):
            try:
                return _from_pydantic(method())
            except Exception as error:  # Its own classes cannot be named without importing it.
                cause = str(error).strip().partition("\n")[0]
                raise _bad(f"the model gives no JSON Schema: {cause}", None) from error
    hint = "give a Pydantic model, or pydantic.TypeAdapter(T) for another type"
    raise _bad(f"{getattr(model, '__name__', 'it')} is not a Pydantic model", hint)


def _from_pydantic(value: object) -> object:
    """Mends what its owner cannot: `multiple_of`, and a default or a bound of infinity."""
    if isinstance(value, list):
        return [_from_pydantic(item) for item in value]
    if not isinstance(value, dict):
        return value
    found = {
        key: _from_pydantic(item)
        for key, item in value.items()
        if not isinstance(item, float) or abs(item) < float("inf")
    }
    if isinstance(found.get("multiple_of"), int | float):
        found["multipleOf"] = found.pop("multiple_of")
    return found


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
def _compiled(text: str, formats: bool, folder: str | None) -> Schema:
    source = unwrap(read.loads(text), formats=formats)
    schema = json_schema.compile(source, formats=formats, folder=folder)
    refuse(schema.places)
    for pointer, place in schema.places.items():
        is_file = place.file and pointer.endswith("#") and isinstance(place.schema, dict)
        if is_file and not _constrains(place.schema) and not _is_open(place.schema):
            hint = 'Name a schema, or a definition in the file, as in "common.json#/$defs/a".'
            raise bad_schema(pointer, "the file constrains nothing", hint)
    return schema


@lru_cache(maxsize=64)
def _compiled_shape(text: str) -> Schema:
    from hangyeol.tools.lint.shapes import expand, names_a_type

    shape = read.loads(text)
    schema = json_schema.compile(expand(shape))
    if names_a_type(shape):  # Otherwise it is a fair answer too, as {"tags": []} is.
        schema.shape = shape
    return schema


def unwrap(source: object, *, formats: bool = False) -> object:
    """The schema in a tool definition or a response format, or `source` if it is bare."""
    if isinstance(source, list):
        if len(source) != 1 or not isinstance(source[0], dict) or not _inner_key(source[0]):
            raise _bad("it is an array", "give one schema, or one tool definition")
        return unwrap(source[0], formats=formats)
    if not isinstance(source, dict):
        return source
    if source == {"type": "json_object"}:
        return {"type": "object"}
    if key := _inner_key(source):
        if key in _ENVELOPES and not _is_wrapper(source[key]):
            raise _bad(f"{key!r} holds no schema", "expected parameters or schema in it")
        return unwrap(source[key], formats=formats)
    source = tool_lists.standard(source)
    if not _constrains(source) and not (formats and isinstance(source.get("format"), str)):
        _refuse_mistake(source)
    return source


def _is_open(source: dict[str, object]) -> bool:
    """Whether a file that constrains nothing is a schema all the same, and not data."""
    return source.keys() <= INERT - DEFINITIONS


def _is_wrapper(value: object) -> bool:
    if isinstance(value, dict):
        return bool(_inner_key(value)) or value == {"type": "json_object"}
    return isinstance(value, list)


def _inner_key(source: dict[str, object]) -> str | None:
    """The key to go down by, if `source` is a wrapper."""
    if _constrains(source):
        return None
    keys = [key for key in _HOLDERS + _ENVELOPES if isinstance(source.get(key), dict | list)]
    keys += [
        key for key in _SETTINGS if isinstance(source.get(key), dict) and _is_wrapper(source[key])
    ]
    if any(key in tool_lists.HOLDERS for key in keys):  # A function may describe its result too.
        keys = [key for key in keys if key not in _REPLIES]
    if len(keys) > 1:
        raise _bad(f"it holds both {keys[0]!r} and {keys[1]!r}", "give only the one that is meant")
    return keys[0] if keys else None


def _constrains(source: dict[str, object]) -> bool:
    return any(
        (key in KEYWORDS and key not in INERT and not (key == "type" and value in _WRAPPER_TYPES))
        or (key in PYDANTIC_BOUNDS and isinstance(value, int | float))
        for key, value in source.items()
    )


def _refuse_mistake(source: dict[str, object]) -> None:
    """Everything would pass. That is meant only by {}, or by known keywords under a $schema."""
    if unknown := [key for key in source if key not in KEYWORDS and key not in INERT]:
        match = near_miss(unknown[0], sorted({*KEYWORDS, *_HOLDERS} - INERT - {unknown[0]}))
        hint = "give a JSON Schema, a tool or a response format; for a short form, --shape"
        cause = f"it constrains nothing, and {unknown[0]!r} is no keyword"
        raise _bad(cause, f"did you mean {match}? Otherwise {hint}" if match else hint)
    if DEFINITIONS & source.keys():
        raise _bad("it only has definitions", 'add a "$ref" to the one that is meant')
    if source and "$schema" not in source:
        raise _bad("it constrains nothing", "to accept any JSON, give {} or no schema")


def _bad(cause: str, hint: str | None) -> HangyeolError:
    return HangyeolError("bad_schema", f"bad schema: {cause}", hint)
