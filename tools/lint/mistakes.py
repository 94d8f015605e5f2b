"""Schemas that are valid by the letter, but in which a constraint was written where none is read.

JSON Schema ignores what it does not know, so each of these would pass replies it was to fail.
"""

from hangyeol.tools.jsons.dialects import (
    KEYWORDS,
    PYDANTIC_BOUNDS,
    TYPES,
    bad_schema,
    bound_of,
    fits,
    listed,
)
from hangyeol.tools.jsons.faults import step
from hangyeol.tools.jsons.references import Place

DEFINITIONS = frozenset({"$defs", "definitions"})
INERT = DEFINITIONS | frozenset(
    "$schema $id $anchor $dynamicAnchor $vocabulary $comment title description default examples "
    "deprecated readOnly writeOnly format contentEncoding contentMediaType contentSchema "
    "example discriminator externalDocs nullable $recursiveAnchor".split()
)
_BINDING = {keyword.lower(): keyword for keyword in sorted(KEYWORDS - INERT)}
# Ordinary words are one letter away from these: note, when, cost.
_SHORT_WORDS = ("if", "not", "then", "else", "const")
# For each type, the keyword for its members, and the other type's.
_MEMBERS = {"object": ("properties", "items"), "array": ("items", "properties")}


def refuse(places: dict[str, Place]) -> None:
    """Raises bad_schema for the first such mistake."""
    holders: set[str] = set()
    for pointer in places:
        while pointer not in holders:
            holders.add(pointer)
            pointer = pointer.rpartition("/")[0]
    for place in places.values():
        if not isinstance(place.schema, dict):
            continue
        binding = place.rules.keys() - INERT
        for key, value in place.schema.items():
            # A $ref may lead under an unknown key, which is then a place for definitions.
            if key not in KEYWORDS and place.pointer + step(key) not in holders:
                _refuse_unknown(place, key, value, is_bare=binding <= {"type", "required"})
        _refuse_wrong_members(place, binding)


def _refuse_unknown(place: Place, key: str, value: object, *, is_bare: bool) -> None:
    if key.startswith("x-"):
        return
    pointer = place.pointer + step(key)
    if key in PYDANTIC_BOUNDS and isinstance(value, str) and bound_of(value) is None:
        problem = f"hangyeol checks {key!r} only where it is a number"
        raise bad_schema(pointer, problem, "Take it out, and check that bound yourself.")
    meant = _misspelt(key)
    if meant and meant not in place.schema and fits(meant, value):
        raise bad_schema(pointer, f"{key!r} is no keyword", f'Did you mean "{meant}"?')
    has_members = place.rules.get("type", "object") in ("object", "array")
    inner = value.values() if isinstance(value, dict) else ()
    if is_bare and has_members and any(map(_is_typed, (value, *inner))):
        hint = 'Put members under "properties" or "items". To keep a note, start its key with x-.'
        raise bad_schema(pointer, f"{key!r} is no keyword, so its schema checks nothing", hint)


def _refuse_wrong_members(place: Place, binding: set[str]) -> None:
    kind = place.rules.get("type")
    if isinstance(kind, str) and kind in _MEMBERS:
        right, wrong = _MEMBERS[kind]
        if binding - {"required"} == {"type", wrong} and place.rules[wrong]:
            problem = f"it checks nothing in an {kind}"
            raise bad_schema(f"{place.pointer}/{wrong}", problem, f'Did you mean "{right}"?')


def _is_typed(value: object) -> bool:
    return isinstance(value, dict) and any(name in TYPES for name in listed(value.get("type")))


def _misspelt(key: str) -> str | None:
    """The keyword that `key` is in another case (min_length), or with one slip of the hand."""
    if not key[:1].isalpha():
        return None
    word = key.lower().replace("_", "").replace("-", "").replace(" ", "")
    return _BINDING.get(word) or next(
        (
            keyword
            for lower, keyword in _BINDING.items()
            if keyword not in _SHORT_WORDS and _one_slip(word, lower)
        ),
        None,
    )


def _one_slip(a: str, b: str) -> bool:
    """A letter added, dropped or changed, or two that changed places."""
    if abs(len(a) - len(b)) > 1:
        return False
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b
