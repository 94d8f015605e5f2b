"""What a check hands back, and the English for it.

A failing branch of `anyOf` is everyday work, so a fault is cheap: it has no path and no message
until it is reported.
"""

from __future__ import annotations

import json

from hangyeol.tools.errors import near_miss
from hangyeol.tools.jsons.exact import NOT_JSON, NUMERIC, kind_of, number_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, TypeAlias

    from hangyeol.tools.jsons.references import Place

    # A pair holds the faults under a key or index, or (with None) those behind a reference.
    Faults: TypeAlias = "list[Fault | tuple[str | int | None, Faults]]"
    # The keys or indexes evaluated so far, or None where no `unevaluated*` will ask.
    Seen: TypeAlias = set[Any] | None
    Memo: TypeAlias = dict[tuple[object, int, bool], tuple[Faults | None, Seen]]
    Check: TypeAlias = Callable[[Any, Memo, Seen], Faults | None]

_QUOTED = 60
_LISTED = 12
_LIMITS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "more than",
    "exclusiveMaximum": "less than",
    "multipleOf": "a multiple of",
}
_UNITS = {"Length": "character", "Items": "item", "Properties": "key", "Contains": "matching item"}
UNWANTED_KEY = ("additionalProperties", "unevaluatedProperties")


class Fault:
    """`detail` is what the check found out: a name, a count, or the faults of each branch."""

    __slots__ = ("code", "detail", "place", "value")

    def __init__(self, code: str, place: Place, value: Any, detail: Any = None) -> None:
        self.code = code
        self.place = place
        self.value = value
        self.detail = detail


FORBIDDEN = object()  # The detail of a fault against the schema `false`.


def step(key: object) -> str:
    """One step of a JSON Pointer."""
    return "/" + str(key).replace("~", "~0").replace("/", "~1")


def brief(value: Any, depth: int = 2) -> str:
    """The value as JSON on one short line."""
    kind = kind_of(value)
    if kind == "string":
        text = json.dumps(value[:_QUOTED], ensure_ascii=False)
        text = text.encode(errors="backslashreplace").decode()  # A lone surrogate cannot print.
        return text if len(value) <= _QUOTED else text[:-1] + '..."'
    if kind in NUMERIC:
        text = number_text(value)
    elif kind == "array":
        text = f"[{choices(value, depth - 1) if depth or not value else '...'}]"
    elif kind == "object":
        pairs = zip(range(_LISTED), value.items(), strict=False)
        members = (f"{brief(key)}: {brief(item, depth - 1)}" for _, (key, item) in pairs)
        text = f"{{{', '.join(members) if depth or not value else '...'}}}"
    else:
        text = repr(value) if kind == NOT_JSON else json.dumps(value)
    return text if len(text) <= _QUOTED else text[:_QUOTED] + "..."


def choices(values: list[Any], depth: int = 2) -> str:
    more = f" and {len(values) - _LISTED} more" if len(values) > _LISTED else ""
    return ", ".join(brief(value, depth) for value in values[:_LISTED]) + more


def _meant(word: object, known: Iterable[object]) -> str | None:
    if not isinstance(word, str) or len(word) > 2 * _QUOTED:
        return None
    names = {name.casefold(): name for name in known if isinstance(name, str)}
    found = near_miss(word.casefold(), list(names))
    return None if found is None else names[found]


def _asking(message: str, meant: str | None) -> tuple[str, str | None]:
    return (message if meant is None else f"{message}; did you mean {brief(meant)}?"), meant


def wrong_type(names: list[str], value: object) -> str:
    kind = kind_of(value)
    got = f"{brief(value)}, which is not JSON" if kind == NOT_JSON else kind
    return f"expected {' or '.join(names)}, got {got}"


def wrong_value(allowed: list[Any], value: object) -> tuple[str, str | None]:
    wanted = choices(allowed) or "no value at all"
    message = f"expected {'one of ' * (len(allowed) > 1)}{wanted}, got {brief(value)}"
    return _asking(message, _meant(value, allowed))


def _missing(fault: Fault) -> tuple[str, str | None]:
    rules, name = fault.place.rules, fault.detail
    declared = {*rules.get("properties", ()), *rules["required"]}
    message = f"missing required key {brief(name)}"
    written = _meant(name, (key for key in fault.value if key not in declared))
    if written is None:
        return message, None
    return f"{message}; did you mean {brief(name)} for {brief(written)}?", name


def describe(fault: Fault) -> tuple[str, str | None]:
    """The message, and the key or value that was probably meant."""
    code, value, rules = fault.code, fault.value, fault.place.rules
    if fault.detail is FORBIDDEN:
        return "no value is allowed here", None
    if code == "required":
        return _missing(fault)
    if code in ("enum", "const"):
        return wrong_value(rules[code] if code == "enum" else [rules[code]], value)
    if code in UNWANTED_KEY:
        absent = (name for name in rules.get("properties", ()) if name not in value)
        return _asking(f"unexpected key {brief(fault.detail)}", _meant(fault.detail, absent))
    return _plain(code, rules[code], value, fault.detail), None


def _plain(code: str, rule: Any, value: Any, detail: Any) -> str:
    if code == "type":
        return wrong_type(detail, value)
    if code in _LIMITS:
        return f"expected {_LIMITS[code]} {brief(rule)}, got {brief(value)}"
    if unit := _UNITS.get(code[3:]):
        side = "at least" if code.startswith("min") else "at most"
        return f"expected {side} {brief(rule)} {unit}{'s' * (rule != 1)}, got {detail}"
    if code == "pattern":
        return f"expected a string matching {brief(rule)}, got {brief(value)}"
    if code == "format":
        return f"expected the format {rule}, such as {brief(detail)}, got {brief(value)}"
    if code == "uniqueItems":
        return f"expected unique items, but items {detail[0]} and {detail[1]} are equal"
    if code == "contains":
        return f"expected an item matching {brief(rule)}, got none"
    if code == "not":
        return f"expected a value that does not match {brief(rule)}, got {brief(value)}"
    if code == "oneOf":
        return f"expected one alternative to match, but {detail[0]} and {detail[1]} both do"
    return f"missing key {brief(detail[1])}, which is required with {brief(detail[0])}"
