"""Matches a pattern by following all of its paths at once, so the time is linear in the text.

A lookaround is an automaton of its own, which marks every position where it holds in one pass:
forwards for a lookbehind, and backwards for a lookahead.
"""

from __future__ import annotations

import re
from itertools import chain, repeat

from hangyeol.tools.jsons.pattern_tree import ENDLESS, Part
from hangyeol.tools.jsons.patterns import Exhausted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    States = frozenset[int]
    Truths = tuple[int, ...]

_END = 0
_MOST_REMEMBERED = 200_000
_STEPS, _STEPS_A_CHARACTER = 10_000_000, 50


class Automaton:
    """A state is a kind, what it tests, and the states that follow it."""

    def __init__(self, tree: Part, *, backwards: bool = False) -> None:
        self._backwards = backwards
        self._states: list[tuple[str, Any, list[int]]] = [("end", None, [])]
        self._conditions: dict[Part, int] = {}
        self._twins: dict[int, int] = {}
        self._start = self._build(tree, _END)
        self._looks = {
            part: Automaton(part.parts[0], backwards="<" not in part.text)
            for part in self._conditions
            if part.kind == "look"
        }
        # Threads may share this: an entry is whole when it is stored, and a lost one is made again.
        self._moves: dict[tuple[States, str, Truths], tuple[bool, States]] = {}
        self._remembered = 0

    def search(self, text: str) -> bool:
        return any(self._ends(text))

    def _add(self, kind: str, test: object, *following: int) -> int:
        self._states.append((kind, test, list(following)))
        return len(self._states) - 1

    def _build(self, part: Part, then: int) -> int:
        """The state at which `part` starts, given the one that comes after it."""
        if part.kind == "char":
            return self._add("char", re.compile(part.text).match, then)
        if part.kind in ("edge", "look"):
            return self._add("if", self._conditions.setdefault(part, len(self._conditions)), then)
        if part.kind == "any":
            return self._add("fork", None, *(self._build(each, then) for each in part.parts))
        if part.kind == "repeat":
            return self._repeat(part, then)
        for each in part.parts if self._backwards else reversed(part.parts):
            then = self._build(each, then)
        return then

    def _repeat(self, part: Part, then: int) -> int:
        [inner], start, first = part.parts, then, len(self._states)
        if part.most == ENDLESS:
            start = self._add("fork", None, then)
            self._states[start][2].append(self._build(inner, start))
        else:
            for _ in range(part.most - part.least):
                copy = len(self._states)
                start = self._add("fork", None, self._build(inner, start), then)
                for state in range(copy, len(self._states)):
                    self._twins.setdefault(state, first + state - copy)
        for _ in range(part.least):
            start = self._build(inner, start)
        return start

    def _ends(self, text: str) -> Iterator[bool]:
        """For each position, in the order of reading, whether a match ends there."""
        order = -1 if self._backwards else 1
        tables = [self._holds(part, text)[::order] for part in self._conditions]
        rows = zip(*tables, strict=True) if tables else repeat(())
        left = _STEPS + _STEPS_A_CHARACTER * len(text)
        states: States = frozenset()
        for character, truths in zip(chain(text[::order], [""]), rows, strict=False):
            move = self._moves.get(key := (states, character, truths))
            if move is None:
                move, steps = self._move(*key)
                if (left := left - steps) < 0:
                    raise Exhausted
                self._remembered += len(move[1]) + 1
                if self._remembered > _MOST_REMEMBERED:
                    self._moves, self._remembered = {}, 0
                self._moves[key] = move
            has_ended, states = move
            yield has_ended

    def _holds(self, part: Part, text: str) -> bytearray:
        if part.kind == "look":
            is_negative = "!" in part.text
            table = bytearray(found != is_negative for found in self._looks[part]._ends(text))
            return table if "<" in part.text else table[::-1]
        table = bytearray(len(text) + 1)
        for match in re.finditer(part.text, text):
            table[match.start()] = True
        return table

    def _move(
        self, states: States, character: str, truths: Truths
    ) -> tuple[tuple[bool, States], int]:
        waiting = [self._start, *states]  # A match may start anywhere.
        reached: set[int] = set()
        after: list[int] = []
        while waiting:
            if (state := waiting.pop()) not in reached:
                reached.add(state)
                kind, test, following = self._states[state]
                if kind == "char":
                    if test(character):
                        after += following
                elif kind == "fork" or (kind == "if" and truths[test]):
                    waiting += following
        # Of one state in several rounds of x{0,999}, that with the most rounds left does for all.
        best = {self._twins.get(state, state): state for state in sorted(after)}
        return (_END in reached, frozenset(best.values())), len(reached)
