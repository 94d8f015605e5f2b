"""Reads a request clause by clause, and counts the readings of each.

One reading that uses every word is the answer. Two that differ are a question with both as
options, and none is a question about the words left over.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.asking import Ask
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.korean import passages
from hangyeol.tools.query import explain, merging, names, tree
from hangyeol.tools.query.read import asides, leftovers, pieces, wide
from hangyeol.tools.query.read.assemble import assemble
from hangyeol.tools.query.read.chart import Chart, Item, Stop
from hangyeol.tools.query.read.draft import Draft, is_figure, lowered
from hangyeol.tools.query.read.gather import Unfit, gap
from hangyeol.tools.query.read.parts import (
    IT,
    By,
    Close,
    Part,
    Save,
    Source,
    Thing,
    Want,
    pending_name,
)
from hangyeol.tools.query.read.rules import (
    GRAMMAR,
    arithmetic,
    clauses,
    conditions,
    editing,
    figures,
    histories,
    junctions,
    orders,
    series,
    shapes,
    statistics,
    yardsticks,
)
from hangyeol.tools.query.read.rules import names as naming
from hangyeol.tools.query.read.scene import Scene, Setting
from hangyeol.tools.query.read.text import Text
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Column, Query

# Importing them has filled GRAMMAR.
_RULES = (
    naming,
    conditions,
    histories,
    junctions,
    figures,
    orders,
    clauses,
    arithmetic,
    yardsticks,
    statistics,
    series,
    editing,
    shapes,
)

_WORDS = lexicon.load("query/words")
_LONGEST = 600  # characters of a sentence
_PATHS = 24  # ways through a clause that are kept at each place
_TIE = 0.04
_VERBLESS = Close("ask", "end")
_PART = 0.1
_INVOLVED = 2.5  # the cost of a reading with more than a plain condition and a figure


class Unread(Exception):
    """No reading uses every word. `stop` says which are left over."""

    def __init__(self, stop: Stop) -> None:
        self.stop = stop


class Step(NamedTuple):
    said: str
    verb: str
    draft: Draft
    close: Close
    taken: tuple[str, ...] = ()  # for the plan: which words were taken for what
    cost: float = 0


class Path(NamedTuple):
    cost: float
    items: tuple[Item, ...] = ()
    last: Part | None = None  # that adds something


class Reading(NamedTuple):
    cost: float
    items: tuple[Item, ...]
    close: Close
    result: Draft | Stop


def charted(raw: str, scene: Scene) -> tuple[Text, list[Item], Chart]:
    text = Text(raw)
    if text.size > _LONGEST:
        raise Ask("query.too_long")
    found = pieces.find(text, scene, GRAMMAR.kinds)
    return text, found, Chart(GRAMMAR, found, text.size, scene)


def paths(chart: Chart, size: int) -> list[list[Path]]:
    """For each place, the cheapest runs of parts from the start up to it."""
    found: list[list[Path]] = [[] for _ in range(size + 1)]
    found[0].append(Path(0))
    for start in range(size + 1):
        kept: dict[tuple[object, ...], Path] = {}
        for path in sorted(found[start], key=lambda path: path.cost):
            key = tuple(
                (type(i.value.core), i.value) for i in path.items if i.value.core is not None
            )
            if len(kept) < _PATHS:
                kept.setdefault(key, path)
        found[start] = list(kept.values())
        for item in chart.at[start].get("Part", ()):
            is_idle = item.value.core is None
            for path in found[start]:
                is_apart = (
                    is_idle
                    or path.items
                    and path.items[-1].value.core is None
                    and _is_joint(path.items[-1])
                )
                extra = 0 if is_idle else gap(path.last, item.value)
                if is_apart and not is_idle and _drops_a_column(path.last, item.value):
                    continue
                if extra is not None:
                    cost = path.cost + item.cost + _PART + (min(extra, 0.4) if is_apart else extra)
                    found[item.end].append(
                        Path(cost, (*path.items, item), path.last if is_idle else item.value)
                    )
    return found


def _drops_a_column(before: Part | None, part: Part) -> bool:
    """In '날짜, 금액' both are wanted, though 날짜 may be a noun for the rows."""
    if before is None or before.mark:
        return False
    if isinstance(before.core, Thing):
        return isinstance(part.core, Want | Thing)
    is_plain = isinstance(before.core, Want) and not is_figure(before.core.values[-1][1])
    return is_plain and isinstance(part.core, Thing | By)


def _is_joint(item: Item) -> bool:
    return item.parts[0].kind in ("comma", "and")


def parts_of(items: Sequence[Item], text: Text) -> list[Part]:
    return [
        item.value._replace(said=text.said(item.start, item.parts[0].end))
        if item.parts
        else item.value
        for item in items
        if isinstance(item.value, Part)
    ]


def _readings(text: Text, chart: Chart, scene: Scene) -> Iterator[tuple[int, list[Reading]]]:
    """Where the first clause may end, the furthest first, with its best readings."""
    ways = paths(chart, text.size)
    ends: dict[int, list[tuple[float, tuple[Item, ...], Close]]] = {}
    for start, arrived in enumerate(ways):
        for item in chart.at[start].get("Close", ()) if arrived else ():
            end = _after_stops(text, chart, item.end)
            if end < text.size and item.end - item.start < 2 and item.parts[0].kind != "Act":
                continue  # 와 is seldom 오다
            if (
                end == text.size
                or item.end in text.edges
                and item.value.form != "noun"
                or item.end < end
            ):
                # 골라줘 and 골라 go on only if something follows.
                close = (
                    item.value._replace(form="end")
                    if end == text.size and item.value.form == "and"
                    else item.value
                )
                found = [(p.cost + item.cost, (*p.items, item), close) for p in arrived]
                ends.setdefault(end, []).extend(found)
    verbless = [(path.cost + 0.6, path.items, _VERBLESS) for path in ways[-1] if path.last]
    ends.setdefault(text.size, []).extend(verbless)
    for end in sorted(ends, reverse=True):
        if found_here := best(sorted(ends[end], key=lambda way: way[0]), text, scene):
            yield end, found_here


def _after_stops(text: Text, chart: Chart, at: int) -> int:
    while ahead := [
        *chart.at[at].get("stop", ()),
        *chart.at[at].get("comma", ()),
        *chart.at[at].get("shut", ()),
    ]:
        at = ahead[0].end
    return at


def best(
    ways: Sequence[tuple[float, tuple[Item, ...], Close]], text: Text, scene: Scene
) -> list[Reading]:
    """The cheapest of the ways that make a clause, and any that tie with it."""
    found: list[Reading] = []
    for cost, items, close in ways[: _PATHS * 2]:
        if found and cost > found[0].cost + _TIE or cost > ways[0][0] + 3:
            break
        result = _assembled(parts_of(items, text), items, close, scene)
        if result is not None:
            found.append(Reading(cost, items, close, result))
    return found


def _assembled(
    parts: list[Part], items: Sequence[Item], close: Close, scene: Scene
) -> Draft | Stop | None:
    if doubt := next((item.doubt for item in items if item.doubt), None):
        return doubt
    try:
        draft = assemble(parts, close, scene)
        _check(lowered(draft))
    except Unfit:
        return None
    except (Ask, HangyeolError) as stop:
        return stop
    return draft


def _check(query: Query) -> None:
    """Nothing that was left for later may reach the executor."""
    for node in tree.chain(query):
        for value in tree.expressions(node):
            if any(part == IT or pending_name(part) for part in tree.walk(value)):
                raise Unfit


def settled(found: list[Reading], text: Text, scene: Scene) -> tuple[Draft, tuple[str, ...]]:
    """The one reading, and which words it took for what. Raises where there is not just one."""
    sound = {lowered(r.result): r for r in reversed(found) if isinstance(r.result, Draft)}
    if not sound:
        assert not isinstance(found[0].result, Draft)
        raise found[0].result
    options = {" ".join(explain.sentences(query)): r for query, r in reversed(sound.items())}
    chosen = options.get(scene.setting.answers.get("", ""))
    if len(options) > 1 and not chosen:
        raise _which(options, text)
    reading = chosen or next(iter(options.values()))
    leaves = [leaf for item in reading.items for leaf in item.leaves()]
    assert isinstance(reading.result, Draft)
    terms = tuple(filter(None, (pieces.defined(leaf, text) for leaf in leaves)))
    draft = replace(reading.result, terms=(*reading.result.terms, *terms))
    return draft, tuple(dict.fromkeys(filter(None, (_taken(leaf, text) for leaf in leaves))))


def _which(options: Mapping[str, Reading], text: Text) -> Ask:
    """Where the readings differ in one word's column, the columns are the options."""
    meant: dict[tuple[int, int], dict[str, None]] = {}
    for reading in options.values():
        for leaf in (leaf for item in reading.items for leaf in item.leaves()):
            name = leaf.value.column if leaf.kind == "Cell" else getattr(leaf.value, "name", "")
            if leaf.kind in ("Col", "Cell") and name:
                meant.setdefault((leaf.start, leaf.end), {})[name] = None
    for span, columns in meant.items():
        if len(columns) > 1:
            return Ask("query.which_column", columns, spoken=text.said(*span))
    return Ask("query.two_readings", list(options)[:4])


def _taken(leaf: Item, text: Text) -> str:
    said = text.said(leaf.start, leaf.end)
    if leaf.kind == "Noun":
        return lexicon.say("query", "took_rows", spoken=said)
    if leaf.kind == "Col" and isinstance(leaf.value, Column):
        if names.squeezed(names.bare(leaf.value.name)) not in names.squeezed(said):
            return lexicon.say("query", "took_column", spoken=said, column=leaf.value.name)
    return ""


class _Reader:
    def __init__(self, setting: Setting, files: Mapping[str, Query], is_first: bool) -> None:
        self.setting, self.files, self.is_first = setting, files, is_first

    def sentence(
        self, raw: str, draft: Draft, before: Sequence[Step], is_rider: bool
    ) -> list[Step]:
        scene = Scene(self.setting, draft, raw, self.files, self.is_first and not before, is_rider)
        text, found, chart = charted(raw, scene)
        failure: Unread | None = None
        for count, (end, readings) in enumerate(_readings(text, chart, scene)):
            rest = raw[text.offsets[end] :] if end < text.size else ""
            if rest and not any(isinstance(reading.result, Draft) for reading in readings):
                if not leftovers.unknown(text, found) and not isinstance(
                    stop := readings[0].result, Draft
                ):
                    failure = failure or Unread(stop)
                continue
            after, taken = settled(readings, text, scene)
            first = readings[0]
            verb = (
                text.said(first.items[-1].start, first.items[-1].end)
                if first.close is not _VERBLESS
                else ""
            )
            step = Step(text.said(0, end), verb, after, first.close, taken, first.cost)
            if _follows_save(before, draft, step):
                raise Unread(Ask("query.from_which", spoken=step.said))
            if rest and asides.is_remark(rest) and asides.is_idle(rest, scene):
                return [
                    step._replace(taken=(*taken, lexicon.say("query", "passed_over", spoken=rest)))
                ]
            try:
                return [step, *(self.sentence(rest, after, [*before, step], False) if rest else ())]
            except Unread as unread:
                failure = failure or unread
            if count > 2:
                break
        if (before or self.files) and all(
            isinstance(item.value.core, Source | None) for item in _only_parts(chart, text)
        ):
            return []  # 감사합니다
        raise failure or Unread(leftovers.question(text, found, chart, scene))


def _only_parts(chart: Chart, text: Text) -> Sequence[Item]:
    ways = paths(chart, text.size)[-1]
    return ways[0].items if ways else [Item(0, 0, "Part", Part(True))]


def _follows_save(before: Sequence[Step], draft: Draft, step: Step) -> bool:
    """After a save, new work may be on what was saved or on the file, or belong before the save."""
    is_saved = any(isinstance(each.close.change, Save) for each in before)
    return is_saved and lowered(step.draft) != lowered(draft)


def request(
    raw: str, setting: Setting, files: Mapping[str, Query], draft: Draft | None = None
) -> list[Step]:
    """The steps of a whole request, on `draft` or else on the first of the files that it names."""
    tables = list(dict.fromkeys(files.values()))
    reader = _Reader(setting, files, draft is None)
    joined = (
        len(tables) == 2 and not draft and merging.natural(tables[0], tables[1], setting.engine)
    )
    if joined and not any(word in names.squeezed(raw) for word in _WORDS["merging"].split()):
        is_outer = re.search(_WORDS["with_none"], raw)
        both = (
            tree.Join(joined.other, joined.source, tuple(k[::-1] for k in joined.keys))
            if is_outer
            else joined
        )
        return _steps(raw, reader, Draft(both))
    start = draft or Draft(tables[0])
    try:
        return _steps(raw, reader, start)
    except (Unread, Ask) as failure:
        if not (long := wide.lengthened(start, setting)):
            raise
        try:
            return _steps(raw, reader, long)
        except Unread:
            raise failure from None


def _steps(raw: str, reader: _Reader, draft: Draft) -> list[Step]:
    steps: list[Step] = []
    passed: list[str] = []
    is_opened = not reader.files  # Before the file is named, even an order may be beside the point.
    for start, end, kind in passages.split(raw):
        said = asides.without_convention(raw[start:end])
        is_opened = is_opened or any(name in said for name in reader.files)
        if kind == "material" or kind == "unclear" and "\n" in said:
            raise Unread(Ask("query.unread", spoken=said[:40]))
        if not any(map(str.isalnum, said)):
            continue
        scene = Scene(reader.setting, draft, raw, reader.files)
        is_plain, topic = asides.describes(said, scene)
        if (
            len(said) < len(raw)
            and (kind == "background" or not is_opened or asides.is_remark(said))
            and asides.is_idle(said, scene)
        ):
            passed.append(said)
            continue
        try:
            steps += _sentence(said, reader, scene, steps, passed)
            draft = steps[-1].draft if steps else draft
        except (Unread, Ask):
            if not is_plain:
                raise
            passed.append(said)
            draft = replace(draft, topic=topic or draft.topic)
    idle = (
        step.close.sense == "ask"
        and step.close.form == "tell"
        or getattr(step.close.change, "name", "") == "define"
        for step in steps
    )
    if all(idle):
        raise Unread(Ask("run.doubt_명령아님"))
    _refuse_lost(steps, reader.setting)
    remarks = tuple(lexicon.say("query", "passed_over", spoken=said) for said in passed)
    return [steps[0]._replace(taken=(*steps[0].taken, *remarks)), *steps[1:]]


def _refuse_lost(steps: Sequence[Step], setting: Setting) -> None:
    """Signs that an involved request was misread: its groups went unused, or nothing is left."""
    last = steps[-1].draft
    query = lowered(last)
    nodes = tree.chain(query)
    is_worked = any(isinstance(node, tree.Group | tree.Derive) for node in nodes)
    keys = [name for step in steps[:-1] for name, _ in step.draft.keys]
    if keys and not is_worked and not last.shown and not last.within:
        if not any(isinstance(node, tree.Top | tree.Sort) for node in nodes) and not any(
            s.close.change for s in steps
        ):
            raise Ask("query.unused_groups", spoken=keys[0])
    if is_worked and sum(step.cost for step in steps) > _INVOLVED:
        plan = " ".join(explain.sentences(query))
        if setting.answers.get("") != plan and not len(setting.engine.table(query)):
            raise Ask("query.nothing_left", [plan])


def _sentence(
    said: str, reader: _Reader, scene: Scene, steps: list[Step], passed: list[str]
) -> list[Step]:
    """The sentence, or else what is left of it after its reasons."""
    try:
        return reader.sentence(said, scene.draft, steps, bool(steps))
    except Unread as unread:
        files = [said.index(name) for name in reader.files if name in said]
        for cut in dict.fromkeys([*files[:1], *asides.openings(said)][::-1]):
            if (
                0 < cut < len(said)
                and (cut not in files or asides.openings(said[:cut]))
                and asides.is_idle(said[:cut], scene)
            ):
                passed.append(said[:cut].strip())
                return reader.sentence(said[cut:], scene.draft, steps, bool(steps))
        raise unread
