"""The table's own words in a sentence: its columns, and what its cells say."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from hangyeol.tools import lexicon
from hangyeol.tools.query import names
from hangyeol.tools.query.profile import Profile
from hangyeol.tools.query.read.chart import Item
from hangyeol.tools.query.read.parts import Cell
from hangyeol.tools.query.read.scene import Scene
from hangyeol.tools.query.read.text import Text, squeezed
from hangyeol.tools.query.tree import Expr

_CODES = lexicon.load("query/codes")
_FEW = 20_000  # different cells; more are matched only as they are typed
_CATEGORIES = 400
_LONGEST = 80
_WIDE = 500  # columns; more are matched only by their headers

# By spelling: what it costs, the cells, and whether it is only a word of them.
_Index = dict[str, tuple[float, list[str], bool]]


def columns(text: Text, scene: Scene) -> Iterator[Item]:
    found = []
    for spelling, cost, value in _names(text, scene):
        for start in text.find(spelling):
            end = start + len(spelling)
            is_exact = text.said(start, end) in scene.profile.names
            # Two headers may differ only in letter case: PROB, Prob.
            slip = 0.05 * (is_exact and text.said(start, end) != getattr(value, "name", ""))
            found.append(Item(start, end, "Col", value, cost + slip))
    whole = [item for item in found if item.cost < names.SYNONYM + 0.1]
    yield from whole
    for item in found:
        if item.cost >= names.SYNONYM + 0.1:
            after = [
                w
                for w in whole
                if w.start == item.end and w.start not in text.spaced and w.end - w.start > 1
            ]
            # 행복점수 is 점수, though 행복 alone might be 행복랭킹; and PM2.5 is not PM.
            yield from (w._replace(start=item.start, cost=w.cost + 0.5) for w in after)
            if not after and not any(w.start <= item.start and item.end < w.end for w in whole):
                yield item


def _names(text: Text, scene: Scene) -> Iterator[tuple[str, float, Expr]]:
    profile, draft = scene.profile, scene.draft
    for name in profile.names:
        known = names.spellings(name) if len(profile.names) < _WIDE else {squeezed(name): 0}
        given = {squeezed(other): 0.0 for other in scene.setting.columns.get(name, ())}
        given |= {squeezed(said): -0.5 for said, a in scene.setting.answers.items() if a == name}
        for spelling, cost in (known | given).items():
            if spelling in text.keys:
                yield spelling, cost, profile.column(name)
    for name, value in (*draft.terms, *draft.keys, *draft.shown):
        if name not in profile.names:
            yield squeezed(name), -0.05, value
            yield squeezed(names.bare(name)), 0.0, value
    for word in lexicon.load("query/words")["any_date"].split():
        if word in text.keys:
            yield from ((word, names.PART - 0.15, column) for column in profile.dates)
    # In 매출.csv, 매출 is the one column of money.
    money = [
        column for column in profile.first_measures(_WIDE) if profile.has(column.name, "money")
    ]
    money = [column for column in money if profile.is_additive(column.name)]
    for word in lexicon.load("query/traits")["sales"].split():
        if len(money) == 1 and word[:2] in profile.topic:
            yield word, names.SYNONYM + 0.1, money[0]
    words = lexicon.load("query/words")
    topics = [*lexicon.load("query/traits")["dealings"].split()] if len(money) == 1 else []
    for word in (t + e for t in topics for e in words["amount_words"].split()[:2]):  # 사용액
        if word in text.keys and any(word[:2] in name for name in (profile.topic, *profile.names)):
            yield word, names.PART - 0.2, money[0]
    for word, trait in words["only_columns"].items():  # 지역, where just one column is of places
        if word in text.keys and len(fitting := profile.having(trait)) == 1:
            yield word, names.PART + 0.3, fitting[0]
    is_plain = (
        money and money[0].name in lexicon.load("query/traits")["traits"]["money"].split()[:1]
    )
    for word in lexicon.load("query/traits")["sales"].split() if len(money) == 1 else ():
        if word in text.keys and not (is_plain and word[:2] in words["flows"].split()[:1]):
            yield word, names.PART + 0.2, money[0]
    for word in words["money_words"].split() if len(money) == 1 else ():
        yield word, names.PART - 0.2, money[0]


def cells(text: Text, scene: Scene) -> Iterator[Item]:
    profile = scene.profile
    starts = [at for at in range(text.size) if at in text.edges or text.keys[at] >= "가"]
    stretches = [
        (start, end)
        for start in starts
        for end in range(start + 1, min(text.size, start + _LONGEST) + 1)
        if text.may_cut(end)
        and (end - start > 1 or start in text.spaced or text.keys[start - 1] in "'\"‘“(,=/·")
    ]
    keys: dict[str, list[tuple[int, int]]] = {}
    for start, end in stretches:
        keys.setdefault(text.keys[start:end], []).append((start, end))
    for name in profile.names[:_WIDE]:
        reading = scene.table.reading(name)
        if reading.kind != "text" and not reading.mark:
            continue
        if scene.table.few(name, _FEW) is None:
            different = scene.table.among(name, {text.said(*each) for each in stretches})
            for start, end in stretches:
                if (said := text.said(start, end)) in different:
                    yield Item(start, end, "Cell", Cell(name, (said,), said))
            continue
        index = _index(profile, name)
        for key in keys.keys() & index.keys():
            cost, values, is_part = index[key]
            for start, end in keys[key]:
                said = text.said(start, end)
                meant = (said,) if said in values and not is_part else tuple(values)
                slip = 0.2 * (not cost and said not in values) + 0.4 * (end - start == 1)
                slip += 0.5 * bool(reading.mark)  # 0원 is an amount first
                yield Item(start, end, "Cell", Cell(name, meant, said, is_part), cost + slip)


@lru_cache(maxsize=64)
def _index(profile: Profile, name: str) -> _Index:
    index: _Index = {}
    totals = profile.table.totals
    different = [*profile.table.distinct(name), *(totals.distinct(name) if totals else ())]
    is_address = profile.has(name, "address")
    for cell in different:
        ways = [(squeezed(cell), 0.0, False)]
        if len(different) < _CATEGORIES:
            ways += [(each, cost, False) for each, cost in _other_names(cell, name, profile)]
        if len(cell) < _LONGEST and (is_address or _looks_like_address(cell)):
            ways += [(each, 0.7, True) for each in _places(cell)]
        elif "(" in cell[1:]:  # 잠실(송파구청)
            ways.append((squeezed(cell.partition("(")[0]), 0.7, False))
        for key, cost, is_part in ways:
            if key not in index or cost < index[key][0]:
                index[key] = (cost, [cell], is_part)
            elif cost == index[key][0] and cell != index[key][1][-1]:
                index[key][1].append(cell)
    return index


def _other_names(cell: str, column: str, profile: Profile) -> Iterator[tuple[str, float]]:
    key = squeezed(cell)
    for traits, spoken in _glosses().get(key, ()):
        if not traits or any(profile.has(column, trait) for trait in traits):
            yield from ((word, 0.5) for word in spoken)
    yield from ((short, 0.8) for short in _shortened(key))
    if not key.isdigit():
        yield from ((key + ending, 0.8) for ending in _CODES["added_endings"].split())


def _shortened(word: str) -> list[str]:
    """서울 for 서울특별시, and 영업 for 영업팀."""
    stems = (word.removesuffix(ending) for ending in _CODES["dropped_endings"].split())
    found = [stem for stem in stems if stem != word and len(stem) > 1]
    return found + ([_CODES["short_names"][word]] if word in _CODES["short_names"] else [])


@cache
def _glosses() -> dict[str, list[tuple[list[str], list[str]]]]:
    found: dict[str, list[tuple[list[str], list[str]]]] = {}
    for entry in _CODES["classes"].values():
        for written, spoken in entry["cells"].items():
            for key in written.split():
                found.setdefault(key, []).append((entry.get("traits", "").split(), spoken.split()))
    return found


def _looks_like_address(cell: str) -> bool:
    return " " in cell and bool(re.match(_CODES["address"], cell))


def _places(address: str) -> Iterator[str]:
    words = [squeezed(word) for word in address.split()][:4]
    for first in range(len(words) if len(words) > 1 else 0):
        if words[first][0] >= "가" and len(words[first]) > 1:
            yield from _shortened(words[first])
            for last in range(first, len(words)):
                yield "".join(words[first : last + 1])
