"""Says whether a text holds a match of a schema's pattern, and never hangs over it.

`re` backtracks, and cannot be stopped outside the main thread. So it gets a text only where even
its worst case is quick. The rest goes to an automaton, or, if that cannot express the pattern,
to a search that counts its steps.
"""

from __future__ import annotations

import re

from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons.faults import brief
from hangyeol.tools.jsons.pattern_tree import ENDLESS, START, Part, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Search = Callable[[str], object]

# What `re` may spend at worst: a few milliseconds, and as much a character as the automaton does.
_STEPS, _STEPS_A_CHARACTER = 1_000_000, 100
_MOST_STATES = 50_000


class Exhausted(Exception):
    """A matcher has used up its steps."""


class Pattern:
    """Raises ValueError as `parse` does."""

    __slots__ = ("_by_size", "_own", "_source", "_tree")

    def __init__(self, source: str) -> None:
        self._source = source
        self._tree = parse(source)
        self._by_size: dict[int, Search] = {}
        self._own: Search | None = None

    def search(self, text: str) -> bool:
        size = len(text).bit_length()
        if size not in self._by_size:
            self._by_size[size] = _by_re(self._tree, 1 << size) or self._by_own()
        try:
            return bool(self._by_size[size](text))
        except Exhausted:
            message = (
                f"hangyeol cannot tell whether {brief(text)} matches the pattern "
                f"{brief(self._source)}: it takes too many steps"
            )
            hint = "The limit is hangyeol's. Do without backreferences and very large counts."
            raise HangyeolError("too_large", message, hint) from None

    def _by_own(self) -> Search:
        self._own = self._own or own_search(self._tree)
        return self._own


def own_search(tree: Part) -> Search:
    if _states(tree) <= _MOST_STATES:
        from hangyeol.tools.jsons.automaton import Automaton

        return Automaton(tree).search
    from hangyeol.tools.jsons.backtracking import Program

    return Program(tree).search


def _states(part: Part) -> int:
    """About how large its automaton is. What depends on the path taken has none."""
    if part.kind in ("ref", "atomic"):
        return ENDLESS
    copies = part.least + 1 if part.most == ENDLESS else part.most
    return (1 + sum(map(_states, part.parts))) * max(copies, 1)


def _by_re(tree: Part, length: int) -> Search | None:
    """The search of `re`, if it is right and surely quick for any text up to this length."""
    starts = 1 if _is_anchored(tree) else length
    if starts * _effort(tree, length)[1] > _STEPS + _STEPS_A_CHARACTER * length:
        return None
    parts = tree.walk()
    if wanted := {part.number for part in parts if part.kind == "ref"}:
        # ECMA forgets captures at each round of a repeat, and fills a lookbehind's from the right.
        nested = (part.walk() for part in parts if part.kind in ("repeat", "look"))
        if any(p.kind == "group" and p.number in wanted for inside in nested for p in inside):
            return None
    try:
        return re.compile(_written(tree)).search
    except (re.error, OverflowError):  # Such as a lookbehind of several widths.
        return None


def _is_anchored(part: Part) -> bool:
    if part.kind in ("row", "group"):
        return bool(part.parts) and _is_anchored(part.parts[0])
    return all(map(_is_anchored, part.parts)) if part.kind == "any" else part.text == START


def _effort(part: Part, length: int) -> tuple[int, int]:
    """At most how many ways it has to match at one position, and the steps to try them all."""
    inner = [_effort(each, length) for each in part.parts]
    ways, steps = 1, length if part.kind == "ref" else 1
    if part.kind == "any":
        ways, steps = sum(each for each, _ in inner), sum(each for _, each in inner)
    elif part.kind == "repeat":
        [(each, cost)] = inner
        rounds = min(part.most, part.least + length)
        tries = rounds + 1 if each == 1 else sum(each**n for n in range(min(rounds, 62) + 1))
        ways, steps = tries - part.least if each == 1 else tries, tries * cost
    else:
        for each, cost in inner:
            ways, steps = min(ways * each, ENDLESS), steps + ways * cost
    return 1 if part.kind in ("look", "atomic") else min(ways, ENDLESS), min(steps, ENDLESS)


def _written(part: Part) -> str:
    kind = part.kind
    if kind in ("char", "edge"):
        return part.text
    if kind == "ref":  # A reference to a group that took no part matches the empty string in ECMA.
        return f"(?(g{part.number})(?{part.text}:(?P=g{part.number})))"
    inner = ("|" if kind == "any" else "").join(map(_written, part.parts))
    if kind == "repeat":
        return f"(?:{inner}){{{part.least},{'' if part.most == ENDLESS else part.most}}}{part.text}"
    return f"(?P<g{part.number}>{inner})" if kind == "group" else f"(?{part.text or ':'}{inner})"
