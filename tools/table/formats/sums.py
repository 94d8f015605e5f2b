"""Rows that only their figures show to be sums: 아시아주 over its countries, or no label at all.

Small numbers add up by chance, as 1, 3 and 4 do. So each match is weighed in bits, by how unlikely
it would be among ordinary rows, and matches that follow one another are weighed together.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import gcd, log2
from typing import NamedTuple

from hangyeol.tools.table.formats.body import Body, figure, is_about

SURE = 16  # bits for a row to be skipped
NAMED = 40  # what it counts that a row is called 소계: more than any search costs
LIKELY = 8  # bits for a row to be asked about, and what a name such as 전체 counts

_BLANK = 12  # what it counts that a row alone has no label
_PROBE = 1000  # rows: a longer table is searched only if these show a sum
_MOST_COLUMNS = 12
_MOST_LEVELS = 5


class _Match(NamedTuple):
    head: int  # a place in the order of the search
    end: int  # just past its last part
    parts: int  # how many are not zero
    bits: float
    hint: float  # what its label adds


class _Chain(NamedTuple):
    bits: float
    is_sure: bool
    heads: list[int]  # rows of the body
    parts: list[int]


def find(
    body: Body, apart: set[int], hints: dict[int, int], grands: Sequence[int]
) -> tuple[set[int], set[int]]:
    """The rows that are sums of their neighbours, and those that may be.

    The rows in `apart` are passed over. `hints` are the bits that labels are worth, and `grands`
    the rows that are called the total of everything.
    """
    if not body.labels or not body.figures or body.size < 3:
        return set(), set()
    search = _Search(body, min(body.size, _PROBE), hints, grands)
    found = search.run(apart)
    if body.size <= _PROBE:
        return found
    # One row can be the sum of a long table only if it outweighs the rows that were probed.
    least = 0 if found[0] else search.outweighed(apart)
    if least is None:
        return set(), set()
    return _Search(body, body.size, hints, grands, least).run(apart)


class _Search:
    def __init__(
        self, body: Body, size: int, hints: dict[int, int], grands: Sequence[int], least: int = 0
    ) -> None:
        self.body, self.size, self.least = body, size, least
        self.grands = [row for row in grands if row < size]
        self.chosen = body.figures[: _MOST_COLUMNS if size <= 20 * _PROBE else 3]
        self.columns = [body.integers(at, size) for at in self.chosen]
        # Where prices repeat, a match is as likely as they are few, however long they are.
        self.caps = [_cap(column[:_PROBE]) for column in self.columns]
        naming = (body.words or body.labels)[:4]
        self.names = list(zip(*(body.texts(at, size) for at in naming), strict=True))
        blank = [row for row, name in enumerate(self.names) if not any(name)]
        worth = max(0, _BLANK - 3 * log2(len(blank) or 1))
        self.hints: dict[int, float] = dict.fromkeys(blank, worth) | hints
        self.sums: set[int] = set()

    def outweighed(self, apart: set[int]) -> int | None:
        """The sum of the probed rows in the leading column, if a row at either end reaches it."""
        for lead in self._leads()[:1]:
            first, *rest = [v for row, v in enumerate(self.columns[lead]) if row not in apart] or [
                0
            ]
            column = self.body.content[self.chosen[lead]]
            head = sum(figure(cell) for cell, _ in zip(column, rest, strict=False))
            ending = enumerate(column.last(5), self.body.size - 5)
            last = max((figure(cell) for row, cell in ending if row not in apart), default=0)
            if first >= sum(rest) > 0 or last >= head > 0:
                return sum(rest) // 2
        return None

    def run(self, apart: set[int]) -> tuple[set[int], set[int]]:
        rows = [row for row in range(self.size) if row not in apart]
        leads = self._leads()[: 1 if self.least else 2]
        for _ in range(_MOST_LEVELS):
            tries = [self._chains(way, lead) for way in (rows, rows[::-1]) for lead in leads]
            best = max(tries, key=_worth, default=[])
            if not (sure := [chain for chain in best if chain.is_sure]):
                return self.sums, {row for chain in best for row in chain.heads} - self.sums
            self.sums.update(row for chain in sure for row in chain.heads)
            parts = {row for chain in sure for row in chain.parts}
            rows = [row for row in rows if row not in parts]  # Sums may be parts of larger ones.
        return self.sums, set()

    def _leads(self) -> list[int]:
        """The columns in which a match says most, first."""
        bits = [min(cap, _bits(c[:200])) for c, cap in zip(self.columns, self.caps, strict=True)]
        filled = [at for at, column in enumerate(self.columns) if any(column)]
        # A rate has many digits too, but no row of it is several times the usual one.
        peaks = [max(c[:_PROBE]) >= 2 * _median_low(c[:_PROBE]) for c in self.columns]
        return sorted(filled, key=lambda at: (not peaks[at], -bits[at]))

    def _chains(self, rows: list[int], lead: int) -> list[_Chain]:
        """The runs of matches that are at least likely, with each sum before its parts."""
        runs: list[list[_Match]] = []
        for match in self._matches(rows, lead):
            if runs and runs[-1][-1].end == match.head:
                runs[-1].append(match)
            else:
                runs.append([match])
        chains = [c for run in runs if (c := self._weighed(run, rows, lead)).bits >= LIKELY]
        if not chains or not self.body.words:
            return [chain for chain in chains if all(map(self.hints.get, chain.heads))]
        # A name that ordinary rows have too is no name for a sum.
        heads = self.sums.union(*(chain.heads for chain in chains))
        ordinary = {name for row, name in enumerate(self.names) if row not in heads}
        return [
            chain
            for chain in chains
            if 2 * sum(self.names[row] in ordinary for row in chain.heads) <= len(chain.heads)
        ]

    def _weighed(self, run: list[_Match], rows: list[int], lead: int) -> _Chain:
        several = [match for match in run if match.parts > 1]
        if len(several) < 2:  # a row that equals the next is a sum only among other sums
            run = [match for match in run if match.parts > 1 or match.hint >= NAMED]
        if not run:
            return _Chain(0, False, [], [])
        heads = [rows[match.head] for match in run]
        parts = [row for match in run for row in rows[match.head + 1 : match.end]]
        is_whole_table = self.size == self.body.size
        ends = (run[0].head == 0) + (run[-1].end == len(rows) and is_whole_table)
        bits = sum(match.bits + match.hint for match in run) - (0 if ends else log2(len(rows)))
        if ends == 2:
            column = self.columns[lead]
            # One row seldom outweighs many, unless gains and losses cancel out among them.
            outweighs = len(run) == 1 and min(column[row] for row in parts) >= 0
            bits += 3 + (min(2 * (run[0].parts - 1), 12) if outweighs else 0)
            if any(column[row] == sum(column[at] for at in heads) for row in self.grands):
                bits += SURE
        is_nested = not self.sums.isdisjoint(parts)
        # 매출액 is 매출원가 plus 매출총이익, and yet a row like the others.
        is_lone_pair = len(run) == 1 and run[0].parts < 3 and not run[0].hint and not is_nested
        bits += LIKELY * (is_nested and ends > 0)
        return _Chain(bits, bits >= SURE and not is_lone_pair, heads, parts)

    def _matches(self, rows: list[int], lead: int) -> Iterator[_Match]:
        """From the first row on: each that the next rows add up to, and none among its parts."""
        values = [list(map(column.__getitem__, rows)) for column in self.columns]
        running = [list(accumulate(column, initial=0)) for column in values]
        ends = _Ends(values[lead], running[lead])
        free = 0
        for head, value in enumerate(values[lead]):
            if head < free or not value or abs(value) < self.least or rows[head] in self.sums:
                continue
            for end in ends.of(head):
                if match := self._match(head, end, values, running, lead):
                    yield match._replace(hint=self.hints.get(rows[head], 0))
                    free = end
                    break

    def _match(
        self, head: int, end: int, values: list[list[int]], running: list[list[int]], lead: int
    ) -> _Match | None:
        count = end - head - 1
        pairs = [(v[head], r[end] - r[head + 1]) for v, r in zip(values, running, strict=True)]
        agreeing = [at for at, pair in enumerate(pairs) if pair[0] and is_about(*pair, count)]
        # Rates and means beside the counts do not add up, but they are seldom most columns.
        if lead not in agreeing or 3 * len(agreeing) < sum(map(any, pairs)):
            return None
        parts = {at: values[at][head + 1 : min(end, head + 200)] for at in agreeing}
        size = len(parts[lead]) - parts[lead].count(0)
        if size < 2 and count < 199:
            return _Match(head, end, 1, 0, 0) if all(a == b for a, b in pairs) else None
        # A price times a quantity, or a tax on it, adds up whenever the quantity does.
        by_shape = Counter[tuple[int, ...]]()
        for at, own in parts.items():
            total, added = pairs[at]
            shape = tuple((40 * part + total) // (2 * total) for part in own[:3])
            bits = min(_bits(own), self.caps[at]) - log2(2 * abs(total - added) + 1)
            if min(own) < 0 < max(own):  # such a running sum comes by the same figure often
                bits -= log2(len(own)) / 2
            by_shape[shape] = max(by_shape[shape], round(bits))
        misses = sum(map(any, pairs)) - len(agreeing)
        return _Match(head, end, size, max(0, by_shape.total() - 2 * misses), 0)


class _Ends:
    """Where the rows after a given one have added up to it."""

    def __init__(self, values: list[int], running: list[int]) -> None:
        self.values, self.running = values, running
        self.places: dict[int, list[int]] = defaultdict(list)
        if min(values, default=0) < 0:  # then the running sum is in no order to search
            for end, total in enumerate(running):
                self.places[total].append(end)

    def of(self, head: int) -> Sequence[int]:
        """Parts that are zero leave a choice, and the longest run comes first."""
        target = self.running[head + 1] + self.values[head]
        if self.places:
            places = self.places.get(target, [])
            first = bisect_right(places, head + 1)
            return places[first : first + 4][::-1]
        low = bisect_left(self.running, target, head + 2)
        high = bisect_right(self.running, target, low)
        if low < high:
            return range(high - 1, max(low, high - 8) - 1, -1)
        near = (end for end in (low - 1, low) if head + 2 < end < len(self.running))
        return [end for end in near if 2 * abs(self.running[end] - target) <= end - head]


def _bits(parts: list[int]) -> float:
    """How many digits of a sum of such parts are not foregone: 100 and 200 leave none."""
    sizes = [abs(part) for part in parts if part]
    return log2(_median_low(sizes) // gcd(*sizes)) if sizes else 0


def _cap(column: list[int]) -> float:
    filled = list(filter(None, column))
    kinds = len(set(filled))
    return max(0, log2(kinds) - 1) if 0 < 5 * kinds < 3 * len(filled) else 64


def _worth(chains: list[_Chain]) -> tuple[float, float]:
    return sum(c.bits for c in chains if c.is_sure), sum(c.bits for c in chains)


def _median_low(values: Sequence[int]) -> int:
    """As in statistics, which is slow to import."""
    return sorted(values)[(len(values) - 1) // 2]
