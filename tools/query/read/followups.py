"""A request that names no file, read against the query of the turn before it.

It changes that query (부산은?), goes on from its result (그중 서울만), or is a new question. A new
question after a narrowed result may be about either, so both are read, and if they differ it asks.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.asking import Ask
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.query import explain, tree
from hangyeol.tools.query.read import reader, wanted
from hangyeol.tools.query.read.assemble import assemble
from hangyeol.tools.query.read.bind import tests
from hangyeol.tools.query.read.chart import Item
from hangyeol.tools.query.read.draft import Choice, Draft, is_figure, lowered, rebuilt
from hangyeol.tools.query.read.gather import Clause, Unfit
from hangyeol.tools.query.read.parts import (
    IT,
    Best,
    By,
    Close,
    Count,
    Flag,
    Order,
    Part,
    Save,
    Thing,
    Want,
    Where,
    pending_name,
)
from hangyeol.tools.query.read.reader import Step, Unread
from hangyeol.tools.query.read.scene import Scene, Setting
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Aggregate, Column, Expr, Filter, Key, Query, Sort, Top
from hangyeol.tools.query.wording import conjuncts

_WORDS = lexicon.load("query/followups")
_ASKED = Close("ask", "end")
_TIE = 0.04
_CYCLES = ("weekday", "hour", "clock")


class Last(NamedTuple):
    draft: Draft
    is_on_file: bool = True  # and not on a result whose making is forgotten

    @property
    def name(self) -> str:
        scan = tree.chain(self.draft.rows)[0]
        return scan.name if isinstance(scan, tree.Scan) else ""


class _Way(NamedTuple):
    cost: float
    items: tuple[Item, ...]
    close: Close


def read(raw: str, setting: Setting, last: Last) -> list[Step]:
    """The request's steps. Each has the whole query, from the file on."""
    opening = re.match(_WORDS["opening"], raw)
    said = raw[opening.end() if opening else 0 :].strip()
    for target, completed in _WORDS["verbs"].items():
        said = re.sub(target, completed, said)
    is_instead = bool(opening and re.search(_WORDS["instead"], opening[0]))
    draft = replace(last.draft, is_asked=False)
    if original := re.match(_WORDS["original"], said):
        return _on_file(said[original.end() :].strip(), setting, last, is_original=True)
    if pointing := _outside_names(_WORDS["pointing"], said, setting, draft):
        rest = f"{said[: pointing.start()]}{said[pointing.end() :]}".strip() or _WORDS["show"]
        return _Turn(rest, setting, last, draft, is_among=True).steps()
    if _outside_names(_WORDS["whole"], said, setting, draft):
        return _on_file(said, setting, last, is_original=False)
    return _Turn(said, setting, last, draft, is_instead=is_instead).steps()


def means_the_file(raw: str, last: Last) -> bool:
    """Whether it would be wrong to give this request the last result."""
    said = re.sub(_WORDS["opening"], "", raw)
    if re.match(_WORDS["original"], said):
        return True
    is_whole = re.search(_WORDS["whole"], said) and not re.search(_WORDS["pointing"], said)
    return bool(is_whole) and (_is_narrowed(last.draft) or not last.is_on_file)


def _outside_names(pattern: str, said: str, setting: Setting, draft: Draft) -> re.Match[str] | None:
    """A table may have a column called 결과 or 전체 인원."""
    names = [name for name in setting.profile(draft.rows).names if name in said]
    found = re.finditer(pattern, said)
    return next((m for m in found if not any(said.startswith(n, m.start()) for n in names)), None)


def _on_file(said: str, setting: Setting, last: Last, is_original: bool) -> list[Step]:
    if not last.is_on_file:
        raise Ask("chat.which_file")
    draft = _widened(last.draft)
    bare = said if is_original else re.sub(f"^{_WORDS['whole']}", "", said).strip()
    ending = re.search(_WORDS["elliptic"], bare)
    if not bare or ending and not ending.start():  # 전체는?
        steps = [Step(said, "", draft, _ASKED)]
    else:
        turn = _Turn(bare, setting, last, draft)
        if not turn.has(By) and not turn.has(Where) and draft.keys:  # 전체 건수 is one figure.
            shown = tuple(each for each in draft.shown if isinstance(each[1], Aggregate))
            turn.draft = Draft(draft.rows, shown=shown, topic=draft.topic, terms=draft.terms)
        if turn.changes_figures:  # 전체 평균은?
            steps = turn.steps()
        else:
            rows = _original(draft.rows) if is_original else draft.rows
            # In 전체 평균보다 큰 행 the word still has work to do.
            steps = _afresh(said if turn.has(Where) else bare, setting, last, rows)
    return _remarked(steps, lexicon.say("chat", "took_file", file=last.name))


def _afresh(said: str, setting: Setting, last: Last, rows: Query) -> list[Step]:
    terms = last.draft.terms
    draft = Draft(rows, terms=terms) if terms else None
    return reader.request(said, setting, {last.name: rows}, draft)


def _remarked(steps: list[Step], remark: str) -> list[Step]:
    return [steps[0]._replace(taken=(*steps[0].taken, remark)), *steps[1:]]


class _Turn:
    def __init__(
        self,
        said: str,
        setting: Setting,
        last: Last,
        draft: Draft,
        is_among: bool = False,
        is_instead: bool = False,
    ) -> None:
        ending = re.search(_WORDS["elliptic"], said)
        self.said = said[: ending.start(1)] if ending else said
        self.setting, self.last, self.draft = setting, last, draft
        self.is_among, self.is_instead, self.is_elliptic = is_among, is_instead, bool(ending)
        self.scene = self._scene(draft)
        self.text, _, chart = reader.charted(self.said, self.scene)
        arrived = reader.paths(chart, self.text.size)
        ways = [_Way(path.cost + 0.6, path.items, _ASKED) for path in arrived[-1] if path.last]
        for start, paths in enumerate(arrived):
            for item in chart.at[start].get("Close", ()):
                if not self.text.said(item.end, self.text.size).strip(" ?.!") or (
                    item.end == self.text.size
                ):
                    ways += [_Way(p.cost + item.cost, (*p.items, item), item.value) for p in paths]
        ways.sort(key=lambda way: way.cost)
        self.ways = [way for way in ways if way.cost <= ways[0].cost + _TIE]
        self.parts = self._parts(ways[0]) if ways else []

    def _scene(self, draft: Draft) -> Scene:
        scene = Scene(self.setting, draft, self.said, is_first=False)
        scene.years = scene.years or _years(self.draft.rows)  # 4월은? stays in the year of 3월
        return scene

    def _parts(self, way: _Way) -> list[Part]:
        return [part for part in reader.parts_of(way.items, self.text) if part.core is not None]

    def has(self, kind: type) -> bool:
        return any(isinstance(part.core, kind) for part in self.parts)

    @property
    def changes_figures(self) -> bool:
        is_short = self.has(Want) or self.is_elliptic
        return self.draft.is_grouped and bool(self.parts) and is_short and not self._is_new()

    def steps(self) -> list[Step]:
        if re.fullmatch(_WORDS["reversed"], self.said):
            return [Step(self.said, "", _turned(self.draft, None), Close("sort", "end"))]
        if not self.is_among and not self.is_instead and self._is_new():
            return self._new()
        if steps := self._changed():
            return steps
        return self._new() if self.is_instead and self._is_new() else self._continued()

    def _continued(self) -> list[Step]:
        said = _WORDS["among"] * (self.is_among and bool(self.parts)) + self.said
        shown = [value for _, value in self.draft.shown if tree.kind_of(value) == "number"]
        topic = shown[0] if len(shown) == 1 and not self.draft.is_grouped else self.draft.topic
        steps = reader.request(said, self.setting, {}, replace(self.draft, topic=topic))
        if steps[0].close.sense == "drop" and lowered(steps[0].draft) == lowered(self.draft):
            raise Unread(Ask("query.unclear", spoken=self.said))  # 그거 지워줘 names no rows.
        return steps

    # A new question

    def _is_new(self) -> bool:
        """Whether it would make sense with no turn before it."""
        if not self.ways:  # several clauses
            with suppress(Unread, Ask, HangyeolError):
                rows = _widened(self.draft).rows
                return _afresh(self.said, self.setting, self.last, rows)[-1].draft.is_grouped
            return False
        close = self.ways[0].close
        if close.change and not isinstance(close.change, Save) or close.sense in ("sort", "drop"):
            return self.has(By) and self.has(Want)
        if any(part.mark == "also" and isinstance(part.core, Want) for part in self.parts):
            return False
        cores = [part.core for part in self.parts]
        values = [value for core in cores if isinstance(core, Want) for _, value in core.values]
        is_only = any(part.mark == "only" for part in self.parts)
        if any(isinstance(core, Best) and core.by and _is_named(core.by) for core in cores):
            return not is_only or self.has(By)
        if any(is_figure(value) and _is_named(value) for value in values):
            return not is_only or self.has(By) or self.has(Where)
        if values and close.sense in ("sum", "mean"):
            return True
        is_counted = bool(values) or close.sense in ("count", "tally")
        if self.has(By):
            return is_counted and not (self.is_elliptic and any(IT in tree.walk(v) for v in values))
        wheres = [c for c in cores if isinstance(c, Where) and not is_figure(c.condition)]
        if all(where.is_exception for where in wheres):
            return False
        if is_counted:
            return not self.is_elliptic and not is_only
        is_listed = self.has(Thing) or close.sense in ("show", "filter", "extract")
        return is_listed and not is_only and not self.is_elliptic

    def _new(self) -> list[Step]:
        draft, name = self.draft, self.last.name
        whole = _afresh(self.said, self.setting, self.last, _widened(draft).rows)
        rows = draft.rows
        for where in (part.core for part in self.parts if isinstance(part.core, Where)):
            rows = _without(rows, _subjects(where.condition))
        narrow: list[Step] = []
        with suppress(Unread, Ask):
            if any(isinstance(step, Filter | Top) for step in draft.after) and not self.has(By):
                said = _WORDS["among"] + self.said
                narrow, rows = reader.request(said, self.setting, {}, draft), lowered(draft)
        with suppress(Unread):
            if not narrow and _is_narrowed(Draft(rows)):
                narrow = _afresh(self.said, self.setting, self.last, rows)
        if narrow and lowered(narrow[-1].draft) != lowered(whole[-1].draft):
            options = [
                lexicon.say("chat", "of_result", query=" ".join(explain.sentences(rows))),
                lexicon.say("chat", "of_file", file=name),
            ]
            answer = self.setting.answers.get(self.said)
            if answer not in options:
                raise Ask("chat.result_or_file", options, spoken=self.said)
            if answer == options[0]:
                return narrow
        is_widened = _is_narrowed(draft) and self.last.is_on_file
        return (
            _remarked(whole, lexicon.say("chat", "took_file", file=name)) if is_widened else whole
        )

    # A change to the last query

    def _changed(self) -> list[Step]:
        """None where the words only add to the query, as a later clause of a request would."""
        readings = []
        for way in self.ways:
            with suppress(Unfit):
                doubt = next((item.doubt for item in way.items if item.doubt), None)
                result = doubt or self._change(self._parts(way), way.close)
                readings.append(reader.Reading(way.cost, way.items, way.close, result))
        if not readings:
            return []
        draft, taken = reader.settled(readings, self.text, self.scene)
        return [Step(self.said, "", draft, readings[0].close, taken)]

    def _change(self, parts: list[Part], close: Close) -> Draft:
        kinds = (Where, Want, By, Order, Best, Count, Thing)
        parts = [part for part in parts if part.core != Flag("deed")]
        if close.sense in ("count", "sum", "mean") and not any(
            isinstance(part.core, Want) for part in parts
        ):
            figure = Aggregate(close.sense, () if close.sense == "count" else (IT,))
            parts.append(Part(Want((("", figure),))))
        elif close.sense in ("drop", "sum", "mean", "count"):
            raise Unfit
        is_plain = not close.change or isinstance(close.change, Save)
        if not parts or not is_plain or not all(isinstance(part.core, kinds) for part in parts):
            raise Unfit
        if all(isinstance(part.core, Thing) for part in parts):
            raise Unfit
        draft = self.draft
        if wheres := [part for part in parts if isinstance(part.core, Where)]:
            draft = self._conditions(draft, wheres)
        for kind, change in (
            (By, self._groups),
            (Want, self._figures),
            (Order, self._order),
            (Best | Count, self._cut),
        ):
            found = [part for part in parts if isinstance(part.core, kind)]
            if len(found) > 1 or found and kind is By and close.sense == "save":
                raise Unfit
            draft = change(draft, found[0]) if found else draft
        if any(isinstance(part.core, Thing) and part.core.column for part in parts):
            # 가장 작은 '상품'은? after a ranking of regions asks for other groups.
            named = {part.core.column for part in parts if isinstance(part.core, Thing)}
            if draft.keys and not named <= {None, *dict(draft.keys).values()}:
                raise Unfit
        lowered(draft)
        return draft

    def _added(self, draft: Draft, parts: Sequence[Part], sense: str = "show") -> Draft:
        added = assemble([Part(Flag("that")), *parts], Close(sense, "end"), self._scene(draft))
        return replace(added, form=draft.form if draft.is_grouped else "")

    def _conditions(self, draft: Draft, parts: list[Part]) -> Draft:
        parts = [part._replace(core=self._with_subject(part.core)) for part in parts]
        condition = tests.joined("and", [part.core.condition for part in parts])
        subjects = _subjects(condition)
        if self.is_among or any(part.core.is_exception for part in parts):
            return self._added(draft, parts)
        if any(part.mark == "only" for part in parts):
            # 부산만 after 서울 cannot narrow, so it takes its place.
            size = len(self.setting.engine.table(draft.rows))
            is_said = _without(draft.rows, subjects) != draft.rows and not is_figure(condition)
            if (
                not is_said
                or 0 < len(self.setting.engine.table(Filter(draft.rows, condition))) < size
            ):
                return self._added(draft, parts)
        after = tuple(
            step
            for step in draft.after
            if not isinstance(step, Filter) or not _subjects(step.condition) <= subjects
        )
        draft = replace(draft, after=after)
        if is_figure(condition):
            return self._added(replace(draft, rows=_without(draft.rows, subjects)), parts)
        if inside := _conditions_inside(draft, condition):
            return inside
        columns = wanted.columns(condition)
        along = [p for _, v in draft.shown for p in tree.walk(v) if isinstance(p, tree.Window)]
        if along and any(wanted.columns(key) & columns for _, key in draft.keys):
            # A share or a growth rests on the other groups, so those must be there first.
            if not columns <= {key.name for _, key in draft.keys if isinstance(key, Column)}:
                raise Ask("chat.cannot_change", spoken=self.said)
            return replace(draft, after=(*draft.after, Filter(draft.rows, condition)))
        return replace(draft, rows=self._put(draft.rows, parts, subjects))

    def _with_subject(self, where: Where) -> Where:
        """200 이상은? is of the number that had a bound before."""
        filters = [n for n in tree.chain(self.draft.rows) if isinstance(n, Filter)]
        bounded = {p for n in filters for p in tree.walk(n.condition) if isinstance(p, Column)}
        numbers = [column for column in bounded if column.kind == "number"]
        if len(numbers) != 1:
            return where
        return where._replace(condition=tests.filled(where.condition, numbers[0]))

    def _put(self, rows: Query, parts: list[Part], subjects: set[object]) -> Query:
        """The condition stands where the old one stood, or else before any rows are ranked."""
        is_below = (
            not isinstance(rows, tree.Scan) and _without(rows.source, subjects) != rows.source
        )
        if not isinstance(rows, tree.Scan) and (is_below or isinstance(rows, Sort | Top)):
            source = self._put(rows.source, parts, subjects)
            return _kept(rows, source, subjects)
        rest = _without(rows, subjects)
        plain = [part._replace(mark="") for part in parts]
        made = self._added(Draft(rest, topic=self.draft.topic), plain, "filter").rows
        if isinstance(made, Filter) and isinstance(rest, Filter) and made.source == rest:
            return Filter(rest.source, tests.joined("and", [rest.condition, made.condition]))
        return made

    def _groups(self, draft: Draft, part: Part) -> Draft:
        keys = Clause([part], _ASKED, self.scene).keys
        if part.core.is_counted:
            raise Unfit
        if not draft.is_grouped:
            if not isinstance(draft.rows, Top) or not draft.rows.order:
                raise Unfit
            shown = tuple(dict.fromkeys((*keys, *draft.shown))) if draft.shown else ()
            top = replace(draft.rows, within=tuple(value for _, value in keys))
            return replace(draft, rows=top, within=keys, shown=shown)
        old = {value for _, value in draft.keys}
        is_tied: Callable[[Expr], bool] = lambda v: not old.isdisjoint(tree.walk(v))  # noqa: E731
        windows = [p for _, v in draft.shown for p in tree.walk(v) if isinstance(p, tree.Window)]
        if any(w.within or w.function in ("previous", "earlier") or is_tied(w) for w in windows):
            raise Ask("chat.cannot_change", spoken=self.said)
        rows = draft.rows
        # 월별로는? after 3월 is of every month, and after 2025년 of that year's.
        if not self.is_among and len(self.setting.engine.table(tree.Group(rows, keys, ()))) < 2:
            rows = _without(rows, {s for _, key in keys for s in _subjects(key)})
        after = []
        for step in draft.after:
            if not any(map(is_tied, tree.expressions(step))):
                after.append(step)
            elif isinstance(step, Filter) and not is_figure(step.condition):
                rows = Filter(rows, step.condition)
            elif not isinstance(step, Sort):
                raise Ask("chat.cannot_change", spoken=self.said)
        return replace(draft, rows=rows, keys=keys, after=tuple(after), is_pivot=False, form="")

    def _figures(self, draft: Draft, part: Part) -> Draft:
        clause = Clause([part], _ASKED, self._scene(draft))
        values = clause.spread(part.core.values)
        is_pending = any(pending_name(p) for _, value in values for p in tree.walk(value))
        if not draft.is_grouped or is_pending or part.mark in ("also", "only"):
            if len(self.parts) == 1:
                raise Unfit
            return self._added(draft, [part], "ask")
        if self.is_among and draft.keys:
            raise Unfit  # 그중 평균 is of the groups' figures.
        old = [p for _, v in draft.shown for p in tree.walk(v) if isinstance(p, Aggregate)]
        measured = list(dict.fromkeys(a.arguments[0] for a in old if a.arguments))
        first = values[0][1]
        if len(values) == 1 and not is_figure(first):
            if clause.is_name(first) and draft.keys:  # 상품은? after the best region
                return self._groups(draft, Part(By(values)))
            if clause.is_name(first):
                raise Unfit
            if len(measured) == 1 and tree.kind_of(measured[0]) == "number":
                return _swapped(draft, {measured[0]: first})
        new: list[Expr] = []
        for _, value in values:
            if IT not in tree.walk(value):
                new.append(value if is_figure(value) else wanted.total(value, clause))
                continue
            numbers = [each for each in measured if tree.kind_of(each) == "number"]
            if not numbers and (topic := clause.topic()):
                numbers = [topic]
            if not numbers:
                options = [column.name for column in self.scene.profile.measures]
                raise Ask("query.of_what", options, spoken=explain.label(value).strip())
            new += [tests.filled(value, each) for each in numbers]
        if len(set(old)) == len(new) == 1:
            return _swapped(draft, {old[0]: new[0]})
        if any(a.where for a in old) or draft.is_pivot:
            raise Ask("chat.cannot_change", spoken=self.said)
        kept = _swapped(draft, {old[0]: new[0]}) if len(set(old)) == 1 else draft
        return replace(kept, shown=tuple((explain.label(value), value) for value in new))

    def _order(self, draft: Draft, part: Part) -> Draft:
        keys = part.core.keys
        if [key.value for key in keys] == [IT] and _last_order(draft):
            return _turned(draft, keys[0].descending)
        return self._added(_unsorted(draft), [part], "sort")

    def _cut(self, draft: Draft, part: Part) -> Draft:
        said, top = part.core, _last_step(draft)
        if self.is_among or not isinstance(top, Top):
            return self._added(draft, [part])
        if isinstance(said, Count):
            return _with_last(draft, replace(top, count=said.number, share=None, skip=0))
        if not top.order or said.word == "place" or said.by and _is_named(said.by):
            return self._added(_with_last(draft, None), [part])
        if said.size is None and said.share is None and said.word != "most":
            raise Unfit
        key, *rest = top.order
        # 상위 3개만 of the five cheapest is the three cheapest.
        is_cut = part.mark == "only" and said.word == "standing" and said.descending
        order = (key if is_cut else Key(key.value, said.descending), *rest)
        skip = max(said.nth - 1, 0)
        top = replace(top, count=said.size or 1, share=said.share, skip=skip, order=order)
        return _with_last(draft, top)


def _is_named(value: Expr) -> bool:
    """Whether it says which column it is of: 금액 합계, and not 합계 or 건수."""
    return IT not in tree.walk(value) and bool(wanted.columns(value))


def _subjects(condition: Expr) -> set[object]:
    """What its tests are about. 4월 takes the place of 3월, but not of 주말."""
    found: set[object] = set()
    for test in conjuncts(condition):
        cycle = any(getattr(part, "function", "") in _CYCLES for part in tree.walk(test))
        found.add((frozenset(wanted.columns(test)), cycle))
    return found


def _others(condition: Expr, subjects: set[object]) -> list[Expr]:
    return [test for test in conjuncts(condition) if not _subjects(test) <= subjects]


def _kept(node: Query, source: Query, subjects: set[object]) -> Query:
    """The node on another source, without its tests about the subjects."""
    if not isinstance(node, Filter):
        return node if isinstance(node, tree.Scan) else replace(node, source=source)
    rest = _others(node.condition, subjects)
    if len(rest) == len(list(conjuncts(node.condition))):
        return Filter(source, node.condition)
    return Filter(source, tests.joined("and", rest)) if rest else source


def _without(rows: Query, subjects: set[object]) -> Query:
    if isinstance(rows, tree.Scan):
        return rows
    return _kept(rows, _without(rows.source, subjects), subjects)


def _conditions_inside(draft: Draft, condition: Expr) -> Draft | None:
    """부산은? after 서울의 비율, whose condition is in the figure and not on the rows."""
    subjects = _subjects(condition)
    figures = (p for _, v in draft.shown for p in tree.walk(v) if isinstance(p, Aggregate))
    wheres = {a.where for a in figures if a.where and subjects & _subjects(a.where)}
    if len(wheres) > 1:
        raise Ask("chat.cannot_change", spoken=explain.phrase(condition))
    for where in wheres:
        return _swapped(draft, {where: tests.joined("and", [*_others(where, subjects), condition])})
    return None


def _swapped(draft: Draft, new: dict[Expr, Expr]) -> Draft:
    def swap(value: Expr) -> Expr:
        return new.get(value) or tree.mapped(value, swap)

    share = lexicon.say("query", "label_share")
    shown = tuple(
        (name if swap(value) == value or name == share else explain.label(swap(value)), swap(value))
        for name, value in draft.shown
    )
    after = tuple(rebuilt(step, step.source, swap) for step in draft.after)
    return replace(draft, shown=shown, after=after, topic=draft.topic and swap(draft.topic))


def _years(rows: Query) -> list[int]:
    """The year that the conditions keep to, if there is just one."""
    tested = (t for n in tree.chain(rows) if isinstance(n, Filter) for t in conjuncts(n.condition))
    years = {
        (end.value - timedelta(seconds=test.function == "lt")).year
        for test in tested
        if isinstance(test, tree.Call)
        for end in test.arguments
        if isinstance(end, tree.Literal) and isinstance(end.value, datetime) and end.value.year > 1
    }
    return list(years) if len(years) == 1 else []


def _is_narrowed(draft: Draft) -> bool:
    return any(isinstance(node, Filter | Top) for node in (*tree.chain(draft.rows), *draft.after))


def _widened(draft: Draft) -> Draft:
    """The query on every row. Columns that were made and cells that were mended stay."""
    rows, *nodes = tree.chain(draft.rows)
    for node in nodes:
        if not isinstance(node, tree.Scan | Filter | Top | Sort):
            rows = replace(node, source=rows)
    after = tuple(step for step in draft.after if isinstance(step, Sort))
    return replace(draft, rows=rows, after=after, within=(), form="")


def _original(rows: Query) -> Query:
    """The file, or the files that were put together."""
    nodes = tree.chain(rows)
    while nodes[1:] and isinstance(nodes[1], tree.Join | tree.Union):
        del nodes[0]
    return nodes[0]


def _last_step(draft: Draft) -> Query | None:
    return (draft.after[-1] if draft.after else None) if draft.is_grouped else draft.rows


def _with_last(draft: Draft, step: Choice | None) -> Draft:
    """The draft with another last step, or without it."""
    if draft.is_grouped:
        return replace(draft, after=(*draft.after[:-1], *([step] if step else [])))
    assert not isinstance(draft.rows, tree.Scan)
    return replace(draft, rows=step or draft.rows.source, form="")


def _unsorted(draft: Draft) -> Draft:
    return _with_last(draft, None) if isinstance(_last_step(draft), Sort) else draft


def _last_order(draft: Draft) -> tuple[Key, ...]:
    steps = draft.after if draft.is_grouped else tree.chain(draft.rows)
    return next((s.order for s in reversed(steps) if isinstance(s, Sort | Top) and s.order), ())


def _turned(draft: Draft, descending: bool | None) -> Draft:
    """The same rows in that direction, or in the other one. A top three stays those three."""
    if not (order := _last_order(draft)):
        raise Ask("chat.no_order")
    groups = dict(draft.within).values()
    at = next((at for at, key in enumerate(order) if key.value not in groups), 0)
    key = Key(order[at].value, not order[at].descending if descending is None else descending)
    draft = replace(_unsorted(draft), has_way=True)
    sort = Sort(draft.rows, (*order[:at], key, *order[at + 1 :]))
    return replace(draft, after=(*draft.after, sort)) if draft.is_grouped else draft.then(sort)
