"""The keywords that judge a value by themselves. Each builder turns one keyword into a check."""

from __future__ import annotations

from hangyeol.tools.jsons.dialects import bad_schema, listed
from hangyeol.tools.jsons.exact import NUMERIC, compare, identity, is_multiple, is_whole, kind_of
from hangyeol.tools.jsons.faults import Fault, brief

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hangyeol.tools.jsons.faults import Check, Faults, Memo, Seen
    from hangyeol.tools.jsons.patterns import Pattern
    from hangyeol.tools.jsons.references import Place

_ALLOWED_ORDERS = {
    "minimum": (0, 1),
    "maximum": (-1, 0),
    "exclusiveMinimum": (1,),
    "exclusiveMaximum": (-1,),
}


def regex(source: str, pointer: str) -> Pattern:
    from hangyeol.tools.jsons import pattern_tree, patterns  # Most schemas have no pattern.

    try:
        return patterns.Pattern(source)
    except pattern_tree.Unsupported as error:
        problem = f"hangyeol cannot read the pattern {brief(source)}: {error}"
        hint = "The limit is hangyeol's: the pattern may be right."
        raise bad_schema(pointer, problem, hint) from None
    except ValueError as error:
        problem = f"cannot use the pattern {brief(source)}: {error}"
        raise bad_schema(pointer, problem, "Patterns are ECMA-262, as in JavaScript.") from None


def type_checks(place: Place, kinds: tuple[str, ...]) -> dict[str, Check]:
    """A check for each kind that `type` does not simply accept."""
    names = listed(place.rules["type"])

    def refuse(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        return [Fault("type", place, value, names)]

    def whole(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        return None if is_whole(value) else refuse(value, memo, seen)

    accepted = [*names, *NUMERIC] if "number" in names else names
    return {
        kind: whole if kind == "number" and "integer" in names else refuse
        for kind in kinds
        if kind not in accepted
    }


def _among(place: Place, keyword: str) -> Check:
    allowed = place.rules[keyword] if keyword == "enum" else [place.rules[keyword]]
    strings = {value for value in allowed if isinstance(value, str)}
    others = {identity(value) for value in allowed if not isinstance(value, str)}
    # Spares the identity of a large document that only a scalar could equal.
    absent = {"array", "object"} - {kind_of(value) for value in allowed}

    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        if isinstance(value, str):
            if value in strings:
                return None
        elif kind_of(value) not in absent and identity(value) in others:
            return None
        return [Fault(keyword, place, value)]

    return check


def _bound(place: Place, keyword: str) -> Check:
    limit, orders = place.rules[keyword], _ALLOWED_ORDERS[keyword]

    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        return None if compare(value, limit) in orders else [Fault(keyword, place, value)]

    return check


def _multiple(place: Place, keyword: str) -> Check:
    unit = place.rules[keyword]

    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        return None if is_multiple(value, unit) else [Fault(keyword, place, value)]

    return check


def _size(place: Place, keyword: str) -> Check:
    limit = place.rules[keyword]
    least, most = (limit, float("inf")) if keyword.startswith("min") else (0, limit)

    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        return None if least <= len(value) <= most else [Fault(keyword, place, value, len(value))]

    return check


def _pattern(place: Place, keyword: str) -> Check:
    search = regex(place.rules[keyword], f"{place.pointer}/{keyword}").search

    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        return None if search(value) else [Fault(keyword, place, value)]

    return check


def format_check(place: Place) -> Check | None:
    from hangyeol.tools.jsons.formats import FORMATS  # Only for a caller who asks.

    if place.rules["format"] not in FORMATS:
        return None
    test, example = FORMATS[place.rules["format"]]

    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        return None if test(value) else [Fault("format", place, value, example)]

    return check


def _unique(place: Place, keyword: str) -> Check | None:
    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        first: dict[str, int] = {}
        for index, item in enumerate(value):
            if (earlier := first.setdefault(identity(item), index)) != index:
                return [Fault(keyword, place, value, (earlier, index))]
        return None

    return check if place.rules[keyword] else None


def _required(place: Place, keyword: str) -> Check:
    names = dict.fromkeys(place.rules[keyword])
    needed = frozenset(names)

    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        if value.keys() >= needed:
            return None
        return [Fault(keyword, place, value, name) for name in names if name not in value]

    return check


def _required_with(place: Place, keyword: str) -> Check:
    pairs = [
        (key, name)
        for key, names in place.rules[keyword].items()
        if isinstance(names, list)
        for name in names
    ]

    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        unmet = [(key, name) for key, name in pairs if key in value and name not in value]
        return [Fault(keyword, place, value, pair) for pair in unmet]

    return check


# For each keyword, the kinds of value that it speaks of (None for all), and its builder.
ASSERTIONS: dict[str, tuple[tuple[str, ...] | None, Callable[[Place, str], Check | None]]] = {
    "const": (None, _among),
    "enum": (None, _among),
    **dict.fromkeys(_ALLOWED_ORDERS, (NUMERIC, _bound)),
    "multipleOf": (NUMERIC, _multiple),
    "minLength": (("string",), _size),
    "maxLength": (("string",), _size),
    "pattern": (("string",), _pattern),
    "minItems": (("array",), _size),
    "maxItems": (("array",), _size),
    "uniqueItems": (("array",), _unique),
    "required": (("object",), _required),
    "dependentRequired": (("object",), _required_with),
    "dependencies": (("object",), _required_with),
    "minProperties": (("object",), _size),
    "maxProperties": (("object",), _size),
}
