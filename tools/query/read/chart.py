"""A chart of every way in which the rules compose a sentence's pieces.

A rule's pattern is kinds in order: `a|b` is either, and `a?` may be absent. A kind that begins
with a capital has a value, which the rule's function is given (None where it is absent). The
function returns the value of what they make, or None to refuse them.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple, TypeVar

from hangyeol.tools.asking import Ask
from hangyeol.tools.errors import HangyeolError

F = TypeVar("F", bound=Callable[..., object])

Stop = Ask | HangyeolError

_BEAM = 5  # values of one kind over one stretch
_SLACK = 2.5  # how much dearer than the best of them another may be
_MOST_ITEMS = 40_000


class Item(NamedTuple):
    start: int
    end: int
    kind: str
    value: Any = None
    cost: float = 0.0
    parts: tuple["Item", ...] = ()
    doubt: Stop | None = None  # what is raised if this item is in the reading that wins

    def leaves(self) -> Iterator["Item"]:
        if not self.parts:
            yield self
        for part in self.parts:
            yield from part.leaves()


class Weighed(NamedTuple):
    """A rule's result that is less likely than usual, or that stands in for a question."""

    value: Hashable
    cost: float = 0.0
    doubt: Stop | None = None


class _Rule(NamedTuple):
    kind: str
    make: Callable[..., object]
    slots: tuple[int | None, ...]  # for each argument, which item holds it
    cost: float


class _Pattern(NamedTuple):
    kind: str
    make: Callable[..., object]
    symbols: list[str]
    cost: float


# A pattern, and for each of its symbols so far, which item holds it.
_Begun = tuple[_Pattern, tuple[int | None, ...]]


class _Branch:
    """The patterns that go on after `depth` items. A sentence reaches few of the branches."""

    __slots__ = ("begun", "depth", "opened")

    def __init__(self, depth: int = 0) -> None:
        self.depth = depth
        self.begun: list[_Begun] = []
        self.opened: tuple[list[_Rule], dict[str, _Branch]] | None = None

    def open(self) -> tuple[list[_Rule], dict[str, "_Branch"]]:
        """The rules that end here, and the branch for each kind that may come next."""
        if self.opened:
            return self.opened
        rules: list[_Rule] = []
        further: dict[str, _Branch] = {}
        for pattern, places in self.begun:
            for symbol in pattern.symbols[len(places) :]:
                taken = pattern, (*places, self.depth)
                for name in symbol.rstrip("?").split("|"):
                    if name not in further:
                        further[name] = _Branch(self.depth + 1)
                    further[name].begun.append(taken)
                if not symbol.endswith("?"):
                    break
                places = (*places, None)
            else:
                pairs = zip(pattern.symbols, places, strict=True)
                slots = tuple(place for symbol, place in pairs if symbol[0].isupper())
                rules.append(_Rule(pattern.kind, pattern.make, slots, pattern.cost))
        self.opened = rules, further  # Set last, so that another thread never sees half of it.
        return rules, further


class Grammar:
    def __init__(self) -> None:
        self.root = _Branch()
        self.kinds: set[str] = set()
        # By kind: the value of an item whose rule raised a question.
        self.stand_ins: dict[str, Hashable] = {}

    def rule(self, kind: str, *patterns: str, cost: float = 0.0) -> Callable[[F], F]:
        def register(make: F) -> F:
            for pattern in patterns:
                self._add(kind, pattern, make, cost)
            return make

        return register

    def same(self, kind: str, *patterns: str, cost: float = 0.0) -> None:
        """Rules whose result is their first value, or just True."""
        self.rule(kind, *patterns, cost=cost)(lambda _, *values: values[0] if values else True)

    def _add(self, kind: str, pattern: str, make: Callable[..., object], cost: float) -> None:
        symbols = pattern.split()
        self.root.begun.append((_Pattern(kind, make, symbols, cost), ()))
        self.root.opened = None
        self.kinds.update(pattern.replace("?", "").replace("|", " ").split())


class Chart:
    """Filled from the right, so that all that may follow an item is there when it is made."""

    def __init__(self, grammar: Grammar, pieces: Iterable[Item], size: int, scene: object) -> None:
        self.grammar, self.scene = grammar, scene
        self.at: list[dict[str, list[Item]]] = [{} for _ in range(size + 1)]
        self._made = count()
        starts: dict[int, list[Item]] = {}
        for piece in pieces:
            starts.setdefault(piece.start, []).append(piece)
        for start in sorted(starts, reverse=True):
            self._close(start, starts[start])

    def _close(self, start: int, pieces: list[Item]) -> None:
        agenda = sorted((piece.end, piece.cost, next(self._made), piece) for piece in pieces)
        kept: dict[tuple[int, str], list[Item]] = {}
        while agenda:
            _, _, number, item = heappop(agenda)
            if number > _MOST_ITEMS:
                raise Ask("query.too_long")
            rivals = kept.setdefault((item.end, item.kind), [])
            if not _is_worth_keeping(item, rivals):
                continue
            rivals.append(item)
            self.at[start].setdefault(item.kind, []).append(item)
            if branch := self.grammar.root.open()[1].get(item.kind):
                for made in self._follow(branch, (item,)):
                    heappush(agenda, (made.end, made.cost, next(self._made), made))

    def _follow(self, branch: _Branch, items: tuple[Item, ...]) -> Iterator[Item]:
        rules, branches = branch.open()
        for rule in rules:
            if made := self._apply(rule, items):
                yield made
        ahead = self.at[items[-1].end]
        for kind, further in branches.items():
            for item in ahead.get(kind, ()):
                yield from self._follow(further, (*items, item))

    def _apply(self, rule: _Rule, items: tuple[Item, ...]) -> Item | None:
        values = [None if slot is None else items[slot].value for slot in rule.slots]
        value: Any
        try:
            value = rule.make(self.scene, *values)
        except (Ask, HangyeolError) as stop:
            stand_in = self.grammar.stand_ins.get(rule.kind)
            value = stand_in and Weighed(stand_in, 0.4 if isinstance(stop, Ask) else 3, stop)
        if value is None:
            return None
        cost, doubt = rule.cost, None
        if isinstance(value, Weighed):
            cost, doubt = cost + value.cost, value.doubt
            value = value.value
        for item in reversed(items):
            cost, doubt = cost + item.cost, item.doubt or doubt
        return Item(items[0].start, items[-1].end, rule.kind, value, cost, items, doubt)


def _is_worth_keeping(item: Item, rivals: list[Item]) -> bool:
    if not rivals:
        return True
    if any(type(r.value) is type(item.value) and r.value == item.value for r in rivals):
        return False
    # Every column that a word may mean stays, so that the question can list them.
    room = _BEAM * 4 if not item.parts else _BEAM * 3 if item.kind in ("Part", "Core") else _BEAM
    return len(rivals) < room and item.cost < rivals[0].cost + _SLACK
