"""Matches the patterns that no automaton can: with backreferences, atomic groups or huge counts.

It backtracks in ECMA-262's order, but tries no situation twice. That still leaves a power of the
text's length for each group that is referred to, so the steps are counted.
"""

from __future__ import annotations

import re

from hangyeol.tools.jsons.pattern_tree import ENDLESS, Part
from hangyeol.tools.jsons.patterns import Exhausted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # For each group that is referred to: the position while it is open, and then its span.
    Captures = tuple[Any, ...]
    # The instruction, the position, the captures, the rounds done of each open repeat, and how
    # many of the innermost rounds have read nothing yet.
    Situation = tuple[int, int, Captures, tuple[int, ...], int]

_END = 0
_STEPS = 1_000_000
_COMPARED_A_STEP = 100


class Program:
    """An instruction is a kind, its operand, and the instruction that follows it."""

    def __init__(self, tree: Part) -> None:
        wanted = {part.number for part in tree.walk() if part.kind == "ref"}
        self.slots = {number: slot for slot, number in enumerate(wanted)}
        self.code: list[tuple[str, Any, int]] = [("end", None, _END)]
        self.start = self._build(tree, _END, 1)

    def search(self, text: str) -> bool:
        run, empty = _Run(self, text), (None,) * len(self.slots)
        failed: set[Situation] = set()
        return any(run.match(self.start, at, empty, failed) for at in range(len(text) + 1))

    def _add(self, kind: str, operand: object, then: int) -> int:
        self.code.append((kind, operand, then))
        return len(self.code) - 1

    def _build(self, part: Part, then: int, way: int) -> int:
        """`way` is -1 inside a lookbehind, which is read from the right."""
        kind = part.kind
        if kind in ("char", "edge"):
            return self._add(kind, (re.compile(part.text).match, way), then)
        if kind == "ref":
            return self._add(kind, (self.slots[part.number], bool(part.text), way), then)
        if kind == "any":
            return self._add(kind, [self._build(each, then, way) for each in part.parts], then)
        if kind in ("look", "atomic"):
            way = way if kind == "atomic" else -1 if "<" in part.text else 1
            return self._add(kind, (self._build(part.parts[0], _END, way), "!" in part.text), then)
        if kind == "repeat":
            head = self._add("round", None, then)
            body = self._build(part.parts[0], self._add("again", part, head), way)
            inside = {self.slots.get(p.number) for p in part.walk() if p.kind == "group"} - {None}
            self.code[head] = ("round", (part, body, inside), then)
            return self._add("repeat", None, head)
        if kind == "group" and (slot := self.slots.get(part.number)) is not None:
            body = self._build(part.parts[0], self._add("close", slot, then), way)
            return self._add("open", slot, body)
        for each in part.parts[::-way]:
            then = self._build(each, then, way)
        return then


class _Run:
    def __init__(self, program: Program, text: str) -> None:
        self.code, self.text, self.left = program.code, text, _STEPS

    def match(
        self, start: int, at: int, captures: Captures, tried: set[Situation]
    ) -> tuple[int, Captures] | None:
        """Where the first match from here ends, and its captures."""
        waiting: list[Situation] = [(start, at, captures, (), 0)]
        while waiting:
            self.left -= 1
            if self.left < 0:
                raise Exhausted
            now = waiting.pop()
            kind = self.code[now[0]][0]
            if kind == "end":
                return now[1], now[2]
            if kind in ("any", "round"):
                if now in tried:
                    continue
                tried.add(now)
            waiting += reversed(self._next(now))
        return None

    def _next(self, now: Situation) -> list[Situation]:
        """What may follow, with the preferred one first."""
        index, at, captures, rounds, idle = now
        kind, operand, then = self.code[index]
        end: int | None = at
        if kind == "char":
            test, way = operand
            end = at + way if at + way >= 0 and test(self.text, min(at, at + way)) else None
        elif kind == "edge":
            end = at if operand[0](self.text, at) else None
        elif kind == "any":
            return [(branch, at, captures, rounds, idle) for branch in operand]
        elif kind == "repeat":
            rounds = (*rounds, 0)
        elif kind == "round":
            return _rounds(now, then, *operand)
        elif kind == "again":
            done = rounds[-1]
            if idle and done >= operand.least:
                return []
            # Past the least of an endless repeat, all counts are alike.
            done += done < operand.least or operand.most != ENDLESS
            rounds, idle = (*rounds[:-1], done), max(idle - 1, 0)
        elif kind in ("open", "close"):
            value = at if kind == "open" else tuple(sorted((captures[operand], at)))
            captures = (*captures[:operand], value, *captures[operand + 1 :])
        elif kind == "ref":
            end = self._repeated(captures[operand[0]], at, *operand[1:])
        else:
            found = self.match(operand[0], at, captures, set())
            if bool(found) == operand[1]:
                return []
            if found:
                end, captures = found[0] if kind == "atomic" else at, found[1]
        return [] if end is None else [(then, end, captures, rounds, idle if end == at else 0)]

    def _repeated(self, span: object, at: int, ignores_case: bool, way: int) -> int | None:
        """The position past a second copy of the span. A group that took no part is empty."""
        if not isinstance(span, tuple):
            return at
        size: int = span[1] - span[0]
        end = at + way * size
        if not 0 <= end <= len(self.text):
            return None
        self.left -= size // _COMPARED_A_STEP
        first, second = self.text[span[0] : span[1]], self.text[min(at, end) : max(at, end)]
        is_same = first == second or (ignores_case and first.lower() == second.lower())
        return end if is_same else None


def _rounds(now: Situation, then: int, part: Part, body: int, inside: set[int]) -> list[Situation]:
    _, at, captures, rounds, idle = now
    ways: list[Situation] = []
    if rounds[-1] < part.most:
        cleared = tuple(None if slot in inside else span for slot, span in enumerate(captures))
        ways.append((body, at, cleared, rounds, idle + 1))
    if rounds[-1] >= part.least:
        ways.append((then, at, captures, rounds[:-1], idle))
    return ways[::-1] if part.text else ways
