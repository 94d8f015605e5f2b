"""The drafts of JSON Schema, their keywords, and what a well-formed value of each keyword is."""

from __future__ import annotations

from hangyeol.tools.errors import HangyeolError, near_miss
from hangyeol.tools.jsons.exact import KINDS, NUMERIC, compare, is_whole, kind_of
from hangyeol.tools.jsons.faults import brief, step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

TYPES = tuple(KINDS.values())

# With no $schema it is 2020-12, in which the habits of older drafts and OpenAPI keep their force.
UNSTATED = "unstated"
_DRAFTS = {
    "json-schema.org/draft/2020-12/schema": "2020-12",
    "json-schema.org/draft/2019-09/schema": "2019-09",
    "json-schema.org/draft-07/schema": "draft-07",
    "json-schema.org/draft-06/schema": "draft-06",
    "json-schema.org/draft-04/schema": "draft-04",
    "json-schema.org/schema": UNSTATED,
    "spec.openapis.org/oas/3.1/dialect/base": "2020-12",
}
OLD_DRAFTS = ("draft-07", "draft-06", "draft-04")

_SCHEMA = "a schema (an object or a boolean)"
_LIST = "a non-empty array of schemas"
_MAP = "an object of schemas"
_NAMES = "an array of strings"
_NAME_MAP = "an object of arrays of strings"
_EITHER_MAP = "an object of schemas or arrays of strings"
_TYPE = "a type name or a non-empty array of type names"
_COUNT = "an integer of 0 or more"
_STEP = "a number above 0"
_NUMBER, _STRING, _BOOLEAN = "a number", "a string", "a boolean"
_ARRAY, _ANYTHING = "an array", "anything"


def _all(value: Any, container: type, form: str) -> bool:
    if not isinstance(value, container):
        return False
    items: Any = value.values() if isinstance(value, dict) else value
    return all(_FITS[form](item) for item in items)


# Subschemas are judged when they are reached, so that the error names their own pointer.
_FITS: dict[str, Callable[[Any], bool]] = {
    _SCHEMA: lambda value: isinstance(value, (dict, bool)),
    _LIST: lambda value: isinstance(value, list) and bool(value),
    _MAP: lambda value: isinstance(value, dict),
    _NAMES: lambda value: _all(value, list, _STRING),
    _NAME_MAP: lambda value: _all(value, dict, _NAMES),
    _EITHER_MAP: lambda value: (
        isinstance(value, dict)
        and all(_all(item, list, _STRING) for item in value.values() if isinstance(item, list))
    ),
    _TYPE: lambda value: bool(value) and all(name in TYPES for name in listed(value)),
    _COUNT: lambda value: _FITS[_NUMBER](value) and is_whole(value) and value >= 0,
    _STEP: lambda value: _FITS[_NUMBER](value) and compare(value, 0) > 0,
    _NUMBER: lambda value: kind_of(value) in NUMERIC,
    _STRING: lambda value: isinstance(value, str),
    _BOOLEAN: lambda value: isinstance(value, bool),
    _ARRAY: lambda value: isinstance(value, list),
    _ANYTHING: lambda value: True,
}
_FORMS = {
    keyword: form
    for form, keywords in {
        _SCHEMA: "items additionalItems contains additionalProperties propertyNames not if then "
        "else unevaluatedItems unevaluatedProperties contentSchema",
        _LIST: "allOf anyOf oneOf prefixItems",
        _MAP: "properties patternProperties dependentSchemas $defs definitions",
        _NAMES: "required",
        _NAME_MAP: "dependentRequired",
        _EITHER_MAP: "dependencies",
        _TYPE: "type",
        _COUNT: "minLength maxLength minItems maxItems minProperties maxProperties minContains "
        "maxContains",
        _STEP: "multipleOf",
        _NUMBER: "minimum maximum exclusiveMinimum exclusiveMaximum",
        _STRING: "$schema $id $ref $anchor $dynamicRef $dynamicAnchor $comment pattern format "
        "title description contentEncoding contentMediaType",
        _BOOLEAN: "uniqueItems nullable deprecated readOnly writeOnly",
        _ARRAY: "enum",
        _ANYTHING: "const default examples example discriminator externalDocs $vocabulary "
        "$recursiveRef $recursiveAnchor",
    }.items()
    for keyword in keywords.split()
}
KEYWORDS = frozenset(_FORMS)

_SINCE_2020 = {"prefixItems", "$dynamicRef", "$dynamicAnchor"}
_SINCE_2019 = _SINCE_2020 | {
    *("$anchor", "$recursiveRef", "dependentRequired", "dependentSchemas"),
    *("minContains", "maxContains", "unevaluatedItems", "unevaluatedProperties"),
}
_IN_FORCE = {
    UNSTATED: KEYWORDS,
    "2020-12": KEYWORDS - {"nullable", "additionalItems"},
    "2019-09": KEYWORDS - {"nullable"} - _SINCE_2020,
    **dict.fromkeys(OLD_DRAFTS, KEYWORDS - {"nullable"} - _SINCE_2019),
}
_FLAGS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
# Pydantic writes these for a constraint that follows a validator, or stands on a union.
PYDANTIC_BOUNDS = {
    "ge": "minimum",
    "gt": "exclusiveMinimum",
    "le": "maximum",
    "lt": "exclusiveMaximum",
}
_HINTS = {
    "required": 'List the names on the object itself: "required": ["name"].',
    "items": 'Use "prefixItems" for a tuple, or say in "$schema" that this is draft-07.',
    "type": f"The types are {', '.join(TYPES)}.",
}


def bad_schema(pointer: str, problem: str, hint: str | None = None) -> HangyeolError:
    return HangyeolError("bad_schema", f"bad schema at {pointer or 'the root'}: {problem}", hint)


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def fits(keyword: str, value: object) -> bool:
    return _FITS[_FORMS[keyword]](value)


def draft_of(schema: object, pointer: str, inherited: str) -> str:
    if not isinstance(schema, dict) or "$schema" not in schema:
        return inherited
    address = str(schema["$schema"]).removeprefix("https://").removeprefix("http://")
    if draft := _DRAFTS.get(address.rstrip("#")):
        return draft
    raise bad_schema(
        f"{pointer}/$schema",
        f"unknown dialect {brief(schema['$schema'])}",
        'Drafts 2020-12, 2019-09, 07, 06 and 04 are known. Without "$schema" it is 2020-12.',
    )


def rules_of(schema: object, pointer: str, draft: str) -> dict[str, Any]:
    """The keywords that have force in this draft, each checked for its form."""
    if isinstance(schema, bool):
        return {}
    if not isinstance(schema, dict):
        hint = f'Write {{"type": "{schema}"}}.' if schema in TYPES else None
        raise bad_schema(pointer, f"expected {_SCHEMA}, got {brief(schema)}", hint)
    rules = {key: value for key, value in schema.items() if key in _IN_FORCE[draft]}
    if draft == "draft-04" and "id" in schema:
        rules["$id"] = schema["id"]
    if draft in (UNSTATED, "draft-04"):
        _unfold_flags(rules)
    for keyword, value in rules.items():
        form = _form(keyword, value, draft)
        if not _FITS[form](value):
            problem = f"expected {form}, got {brief(value)}"
            raise bad_schema(f"{pointer}/{keyword}", problem, _hint(keyword, value))
    if not PYDANTIC_BOUNDS.keys().isdisjoint(schema):
        _add_bounds(schema, rules)
    _refuse_unclear(rules, pointer)
    return rules


def _form(keyword: str, value: object, draft: str) -> str:
    is_tuple = keyword == "items" and isinstance(value, list) and draft != "2020-12"
    return _ARRAY if is_tuple else _FORMS[keyword]


def _unfold_flags(rules: dict[str, Any]) -> None:
    """Draft-04 and OpenAPI 3.0 write an open bound as `minimum` and a flag."""
    for flag, bound in _FLAGS.items():
        if rules.get(flag) is False:
            del rules[flag]
        elif rules.get(flag) is True and bound in rules:
            rules[flag] = rules.pop(bound)


def bound_of(value: object) -> object:
    """The number that one of Pydantic's bounds holds, or None. A Decimal's is a string."""
    if isinstance(value, str):
        from hangyeol.tools.jsons.read import loads

        try:
            value = loads(value)
        except HangyeolError:
            return None
    return value if _FITS[_NUMBER](value) else None


def _add_bounds(schema: dict[str, Any], rules: dict[str, Any]) -> None:
    for name, keyword in PYDANTIC_BOUNDS.items():
        limit: Any = bound_of(schema.get(name))
        tighter = 1 if name.startswith("g") else -1
        if limit is not None and (
            keyword not in rules or compare(limit, rules[keyword]) == tighter
        ):
            rules[keyword] = limit


def _hint(keyword: str, value: object) -> str | None:
    if keyword == "type" and isinstance(value, str):
        if meant := near_miss(value.lower(), list(TYPES)):
            return f'Did you mean "{meant}"? {_HINTS[keyword]}'
    return _HINTS.get(keyword)


def _refuse_unclear(rules: dict[str, Any], pointer: str) -> None:
    if "$recursiveRef" in rules:
        hint = 'Use "$ref", or "$dynamicRef" in a 2020-12 schema.'
        raise bad_schema(f"{pointer}/$recursiveRef", "this keyword is not supported", hint)
    if "prefixItems" in rules and (
        "additionalItems" in rules or isinstance(rules.get("items"), list)
    ):
        hint = 'Put the tuple in "prefixItems", and the schema of the remaining items in "items".'
        raise bad_schema(pointer, "the tuple mixes draft-07 and 2020-12", hint)


def subschemas(rules: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """Each subschema, with its pointer from the schema that holds it."""
    for keyword, value in rules.items():
        form = _FORMS[keyword]
        if form in (_SCHEMA, _LIST) and isinstance(value, list):
            yield from ((f"/{keyword}/{index}", item) for index, item in enumerate(value))
        elif form == _SCHEMA:
            yield f"/{keyword}", value
        elif form in (_MAP, _EITHER_MAP):
            for name, item in value.items():
                if form == _MAP or not isinstance(item, list):
                    yield f"/{keyword}{step(name)}", item
