"""The rows or groups that a clause keeps, and their order."""

from hangyeol.tools import lexicon
from hangyeol.tools.asking import Ask
from hangyeol.tools.query import explain, tree
from hangyeol.tools.query.read import wanted
from hangyeol.tools.query.read.bind import dates, tests
from hangyeol.tools.query.read.draft import Choice, Draft, is_figure, over_rows, row_columns
from hangyeol.tools.query.read.gather import Clause, Unfit
from hangyeol.tools.query.read.parts import IT, Best, Count, Order, Thing, Want, Where
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Aggregate, Column, Expr, Filter, Key, Query, Sort, Top, call

_WORDS = lexicon.load("query/words")
_MOSTLY_UNIQUE = 0.8


def _then(draft: Draft, step: Choice) -> Draft:
    return replace(draft, after=(*draft.after, step))


def _keyed(draft: Draft, column: Expr | None) -> Draft:
    if column is None or column in dict(draft.keys).values():
        return draft
    return replace(draft, keys=(*draft.keys, (dates.name_of(column), column)))


def _showing(draft: Draft, value: Expr) -> Draft:
    """Groups are shown with the figure that they were chosen by, if no other was asked for."""
    if draft.figures:
        return draft
    return replace(draft, shown=(*draft.shown, (explain.label(value), value)))


def on_groups(value: Expr, draft: Draft, clause: Clause) -> Expr:
    """Among groups, 금액 means the figure that was made of it."""
    if (
        isinstance(value, Aggregate)
        or value in dict((*draft.keys, *draft.shown)).values()
        and not isinstance(value, Column)
        or value in dict(draft.keys).values()
    ):
        return value
    shown = [v for _, v in draft.shown if isinstance(v, Aggregate) and v.arguments[:1] == (value,)]
    if len(shown) == 1:
        return shown[0]
    if shown:
        raise Ask("query.by_what", map(explain.label, shown))
    if isinstance(value, Column):
        keys = [key for _, key in draft.keys if value in tree.walk(key)]
        if keys and value.kind == "date":
            return Aggregate("min", (value,))
        if keys or clause.is_name(value):
            return keys[0] if keys else value
        return wanted.total(value, clause)
    return tree.mapped(value, lambda part: on_groups(part, draft, clause))


def where(draft: Draft, clause: Clause, at: int) -> Draft:
    condition: Expr = clause.parts[at].core.condition
    if IT in tree.walk(condition):
        subjects = [
            v.arguments[0] for _, v in draft.figures if isinstance(v, Aggregate) and v.arguments
        ]
        topic = subjects[0] if len(set(subjects)) == 1 else None if subjects else clause.topic()
        if topic is None:
            raise Unfit
        condition = tests.filled(condition, topic)
    keys = {c for _, key in draft.keys if not _has_window(key) for c in row_columns(key)}
    plain = set(row_columns(condition)) - keys
    if is_figure(condition) and not plain and (draft.keys or not row_columns(condition)):
        return _having(draft, clause, at, condition)
    if clause.scene.draft.is_grouped and draft.keys:
        if plain and all(_is_summed_up(column, draft) for column in plain):
            return _then(draft, Filter(draft.rows, on_groups(condition, draft, clause)))
        if not plain and draft.after and "rider" not in clause.flags:
            return _then(draft, Filter(draft.rows, condition))
    if is_figure(condition):
        return _against_figure(draft, clause, at, condition)
    is_rider = "rider" in clause.flags or clause.close.sense == "drop" and clause.scene.is_rider
    rows = _with_named_totals(draft.rows, condition)
    return draft.then(_beneath(rows, condition) if is_rider else _filtered(rows, condition, clause))


def _is_summed_up(column: Column, draft: Draft) -> bool:
    figures = (value for _, value in draft.shown if isinstance(value, Aggregate))
    return column.kind == "number" and any(f.arguments[:1] == (column,) for f in figures)


def _filtered(rows: Query, condition: Expr, clause: Clause) -> Query:
    """The conditions of one clause make one step."""
    is_own = isinstance(rows, Filter) and rows not in tree.chain(clause.scene.draft.rows)
    if not isinstance(rows, Filter) or not is_own or _has_window(condition):
        return Filter(rows, condition)
    return Filter(rows.source, tests.joined("and", [rows.condition, condition]))


def _has_window(value: Expr) -> bool:
    return any(isinstance(part, tree.Window) for part in tree.walk(value))


def _beneath(rows: Query, condition: Expr) -> Query:
    """'단, 취소는 빼고' holds from the start, before any top rows were taken."""
    if isinstance(rows, Sort | Top):
        return replace(rows, source=_beneath(rows.source, condition))
    return Filter(rows, condition)


def _with_named_totals(rows: Query, condition: Expr) -> Query:
    """A row that sums up others is there for a request that names it: 전국의 인구."""
    if not isinstance(rows, tree.Scan):
        return (
            replace(rows, source=source)
            if (source := _with_named_totals(rows.source, condition)) is not rows.source
            else rows
        )
    totals = rows.table.totals
    parts = condition.arguments if getattr(condition, "function", "") == "and" else [condition]  # type: ignore[union-attr]
    for subject, values in filter(None, map(tests.choices_of, parts)) if totals else ():
        if totals and isinstance(subject, Column) and subject.name in totals.columns:
            if any(tree.Literal(cell) in values for cell in totals.distinct(subject.name)):
                return tree.Scan(rows.name, rows.table.with_totals())
    return rows


def _having(draft: Draft, clause: Clause, at: int, condition: Expr) -> Draft:
    """50건 이상인 단지"""
    entity = clause.entity(at)
    if not draft.keys and not entity:
        raise Ask("query.groups_of_what", spoken=clause.parts[at].said)
    counts_them = (
        any(v == Aggregate("distinct", (entity,)) for _, v in draft.shown) if entity else False
    )
    things = [i for i in clause.places(Thing) if i > at]
    plain = [v for _, v in draft.shown if not is_figure(v) and v != entity]
    is_of_rows = len(things) > 1 or not draft.figures and not depend(plain, entity, draft, clause)
    is_scope = any(part.mark == "among" for part in clause.parts[at : at + 2]) and clause.places(
        Best
    )
    if entity and is_scope and entity not in dict(draft.keys).values():
        return draft.then(Filter(draft.rows, over_rows(condition, (entity,))))
    if entity and not draft.keys and (counts_them or is_of_rows):
        return draft.then(Filter(draft.rows, over_rows(condition, (entity,))))
    draft = _keyed(draft, entity) if not clause.scene.draft.is_grouped else draft
    figure = next(part for part in tree.walk(condition) if isinstance(part, Aggregate))
    return _then(_showing(draft, figure), Filter(draft.rows, condition))


def depend(values: list[Expr], key: Expr | None, draft: Draft, clause: Clause) -> bool:
    """Whether each has one value for a key, as a member's name has for its number."""
    engine, named = (
        clause.scene.setting.engine,
        tuple((str(at), v) for at, v in enumerate([key, *values]) if v),
    )
    return (
        len({len(engine.table(tree.Group(draft.rows, each, ()))) for each in (named, named[:1])})
        == 1
    )


def _against_figure(draft: Draft, clause: Clause, at: int, condition: Expr) -> Draft:
    """금액이 평균 이상인. Beside another condition, it matters whose mean that is."""
    within = tuple(value for _, value in clause.keys)
    is_own = all(part.where for part in tree.walk(condition) if isinstance(part, Aggregate))
    if is_own or any(word in clause.scene.said for word in _WORDS["of_all"].split()):
        return draft.then(_first_of_all(draft.rows, over_rows(condition)))
    others = [
        i for i in clause.places(Where) if i != at and not is_figure(clause.parts[i].core.condition)
    ]
    is_settled = all(
        i < at
        and any(p.mark in ("among", "from") for p in clause.parts[i:at])
        or clause.parts[i].core.is_exception
        and i < at
        for i in others
    )
    joined = isinstance(condition, tree.Call) and condition.function == "and"
    if not is_settled and not clause.parts[at].mark == "among" and not joined:
        if not any(p.mark == "among" for p in clause.parts[at:]):
            raise Ask("query.mean_of_what", spoken=clause.parts[at].said)
    return draft.then(Filter(draft.rows, over_rows(condition, within)))


def _first_of_all(rows: Query, condition: Expr) -> Query:
    if isinstance(rows, Filter | Sort):
        return replace(rows, source=_first_of_all(rows.source, condition))
    return Filter(rows, condition)


def order(draft: Draft, clause: Clause, said: Order) -> Draft:
    keys = tuple(Key(_filled(key.value, draft, clause), key.descending) for key in said.keys)
    figure = next((key.value for key in keys if is_figure(key.value)), None)
    if figure and not draft.keys:
        names = [v for _, v in draft.shown if clause.is_name(v)]
        names += [thing.column for thing in clause.all(Thing) if thing.column]
        if not names:
            raise Ask("query.groups_of_what", spoken=explain.label(figure))
        draft = _keyed(draft, names[0])
    if draft.keys and not draft.is_grouped and not figure and not draft.shown:
        figure = _total_or_rows(draft, clause, keys[0].value)
    if figure or draft.is_grouped and draft.keys:
        draft = _showing(draft, figure) if figure else draft
        keys = tuple(Key(on_groups(key.value, draft, clause), key.descending) for key in keys)
        if "tie" in clause.flags and draft.after and isinstance(last := draft.after[-1], Sort):
            return replace(
                draft, after=(*draft.after[:-1], Sort(last.source, (*last.order, *keys)))
            )
        return _then(draft, Sort(draft.rows, keys))
    rows = draft.rows
    if "tie" in clause.flags and isinstance(rows, Sort | Top):
        return draft.then(replace(rows, order=(*rows.order, *keys)))
    is_apiece = any(count.is_apiece for count in clause.all(Count))
    groups = (
        ()
        if is_apiece or draft.shown and _is_alone(draft, clause)
        else tuple(Key(v) for _, v in clause.keys)
    )
    within = clause.keys * bool(groups) or draft.within
    return replace(draft, rows=Sort(rows, (*groups, *keys)), has_way=said.has_way, within=within)


def _is_alone(draft: Draft, clause: Clause) -> bool:
    return bool(clause.keys) and wanted.is_one_row_each(clause.keys, clause)


def _total_or_rows(draft: Draft, clause: Clause, value: Expr) -> Expr | None:
    """'상품별 매출 높은 순' orders totals, and '부서별 급여 높은 순' the rows in each."""
    if any(count.is_apiece for count in clause.all(Count)) or _is_alone(draft, clause):
        return None
    if is_flow(value, clause):
        return Aggregate("sum", (value,))
    if wanted.is_additive(value, clause) and clause.sense != "sort":
        raise Ask("query.top_in_each", spoken=explain.label(value))
    return None


def is_flow(value: Expr, clause: Clause) -> bool:
    """Whether it was called 매출 or the like, which is a total unless rows are spoken of."""
    said = clause.scene.said.replace(clause.scene.profile.topic, "")
    is_called = any(word in said for word in _WORDS["flows"].split())
    return is_called and wanted.is_additive(value, clause)


def _filled(value: Expr, draft: Draft, clause: Clause) -> Expr:
    """An order that names no column is by the one figure, or by the one column, in hand."""
    if IT not in tree.walk(value):
        return value
    figures = [
        v
        for _, v in draft.figures
        if draft.keys and not clause.is_each and "inside" not in clause.flags
    ]
    if isinstance(value, Aggregate):
        figures = [v for v in figures if isinstance(v, Aggregate) and v.function == value.function]
    if len(figures) == 1:
        return figures[0]
    topic = clause.topic() if not figures else None
    shown = [v for _, v in draft.shown]
    if len(shown) == 1 and not figures and not (clause.all(Best) and clause.is_name(shown[0])):
        is_over_all = isinstance(shown[0], Aggregate) and not draft.keys and clause.all(Best)
        topic = next(iter(tree.parts(shown[0])), None) if is_over_all else shown[0]
    if topic is None:
        options = map(explain.label, figures or clause.scene.profile.measures)
        raise Ask("query.by_what", options)
    return tests.filled(value, topic)


def first(draft: Draft, clause: Clause, count: Count) -> Draft:
    """5개만, in the order that there is."""
    if clause.sense == "drop":
        raise Ask("query.count_or_value", spoken=clause.parts[clause.places(Count)[0]].said)
    if count.is_apiece:
        if not clause.keys or not isinstance(draft.rows, Sort) or draft.is_grouped:
            raise Ask("query.count_apiece", count=count.number)
        within = tuple(value for _, value in draft.keys)
        top = Top(draft.rows.source, count.number, draft.rows.order, within)
        return replace(draft, rows=top, within=draft.keys)
    if draft.is_grouped and draft.keys:
        return _then(draft, Top(draft.rows, count.number))
    if draft.is_grouped and clause.places(Count)[0] > max(clause.places(Want), default=-1):
        raise Unfit
    return draft.then(Top(draft.rows, count.number))


def best(draft: Draft, clause: Clause, at: int, said: Best) -> Draft:
    if said.word == "plain" and said.size is None:
        raise Ask("query.no_threshold", spoken=clause.parts[at].said)
    if said.word == "standing" and said.size is None and said.share is None:
        raise Ask("query.how_many", spoken=clause.parts[at].said)
    top = Top(
        draft.rows,
        1 if said.size is None else said.size,
        share=said.share,
        skip=max(said.nth - 1, 0),
    )
    sort = draft.after[-1] if draft.after else draft.rows
    if said.word == "place" or said.by is None and _is_by_position(draft, clause, said):
        return _by_position(draft, clause, said, top, sort)
    by = _filled(said.by or IT, draft, clause)
    entity = clause.entity(at)
    if clause.scene.draft.is_grouped and draft.keys:
        by = on_groups(by, draft, clause)
    elif not is_figure(by):
        by = _row_or_total(draft, clause, by, entity, said)
    top = replace(top, order=(Key(by, said.descending),), keep_ties=True)
    if is_figure(by) or draft.after:
        return _best_groups(draft, clause, at, top, entity)
    keys = draft.keys or draft.within * (said.is_apiece or "each" in clause.flags)
    is_inside = clause.is_each or said.is_apiece or entity or said.word == "most" or draft.figures
    if keys and not is_inside and not clause.all(Thing) and wanted.is_additive(by, clause):
        raise Ask("query.top_in_each", spoken=explain.label(by))
    if not keys and (said.is_apiece or "each" in clause.flags and clause.all(Where)):
        raise Ask("query.each_of_what")
    top = replace(top, within=tuple(value for _, value in keys))
    if clause.sense == "drop":
        rank = tree.Window("rank", (), top.within, top.order)
        if said.size is None and said.word != "most" or said.nth:
            raise Unfit
        return draft.then(Filter(draft.rows, call("unless", call("le", rank, top.count))))
    if any(thing.group == "value" for thing in clause.all(Thing)) and not draft.shown:
        is_one = said.word == "most" and not said.nth and said.size is None
        value = Aggregate("max" if said.descending else "min", (by,)) if is_one else by
        draft = replace(draft, shown=((explain.label(value), value),))
        if is_one:
            return draft
    elif (
        draft.shown
        and not draft.figures
        and (
            not isinstance(by, Column)
            or [v for _, v in draft.shown] == [entity]
            and not clause.all(Thing)
        )
    ):
        draft = replace(
            draft,
            shown=(
                *draft.shown,
                *[(explain.label(by), by)] * (by not in dict(draft.shown).values()),
            ),
        )
    elif not draft.shown and not isinstance(by, Column):
        draft = draft.then(tree.Derive(draft.rows, explain.label(by), by))
        top = replace(top, source=draft.rows)
    return replace(draft, rows=top, within=keys, topic=by)


def both_ends(draft: Draft, clause: Clause, at: int) -> Draft:
    """The ranking at `at`, and its opposite."""
    draft = best(draft, clause, at, clause.parts[at].core)
    top = draft.after[-1] if draft.after else draft.rows
    if not isinstance(top, Top) or top.within:
        raise Unfit
    orders = (top.order, (Key(top.order[0].value, not top.order[0].descending),))
    ends = call("or", *(call("eq", tree.Window("rank", (), (), order), 1) for order in orders))
    if draft.after:
        steps = (Filter(top.source, ends), Sort(top.source, top.order))
        return replace(draft, after=(*draft.after[:-1], *steps))
    return draft.then(Sort(Filter(top.source, ends), top.order))


def _is_by_position(draft: Draft, clause: Clause, said: Best) -> bool:
    """상위 3개 after a sort, or of a table with nothing to rank by."""
    if isinstance(draft.after[-1] if draft.after else draft.rows, Sort | Top):
        return True
    return (
        not draft.figures
        and not draft.shown
        and not draft.topic
        and not clause.all(Where)
        and said.descending
        and not said.share
    )


def _by_position(draft: Draft, clause: Clause, said: Best, top: Top, sort: Query) -> Draft:
    from_end = said.descending if said.word == "place" else not said.descending
    if clause.sense == "drop":
        raise Unfit
    if isinstance(sort, Sort) and not draft.after:
        key = sort.order[0].value
        if said.word != "place" and not draft.has_way and tree.kind_of(key) == "number":
            raise Ask("query.which_way", _WORDS["ways"], spoken=explain.label(key))
        if from_end and isinstance(key, Column) and any(clause.scene.table.empties(key.name)):
            raise Ask("query.blank_end", column=key.name)
    if draft.after or clause.scene.draft.is_grouped and draft.keys:
        return _then(draft, replace(top, from_end=from_end))
    if said.word == "place" and said.share:  # 앞에서부터 70% is as many whole rows as fit
        top = replace(
            top,
            count=int(len(clause.scene.setting.engine.table(draft.rows)) * said.share // 100),
            share=None,
        )
    draft = replace(draft, keys=draft.keys or draft.within * isinstance(sort, Sort))
    within = tuple(value for _, value in draft.keys)
    if within and isinstance(sort, Sort) and not from_end:
        order = tuple(key for key in sort.order if key.value not in within)
        top = replace(top, source=sort.source, order=order)
    return replace(draft, rows=replace(top, within=within, from_end=from_end), within=draft.keys)


def _row_or_total(draft: Draft, clause: Clause, by: Expr, entity: Expr | None, said: Best) -> Expr:
    """'금액이 가장 큰 지역' may be the region of the largest row, or that of the largest sum."""
    if "single" in clause.flags:
        return by
    is_only_groups = not entity and draft.keys and not clause.is_each and not said.is_apiece
    things = clause.all(Thing)
    if (
        is_only_groups
        and is_flow(by, clause)
        and all(t.group in ("places", "rows") for t in things)
    ):
        if not any(t.word in _WORDS["single_rows"].split() for t in things):
            return Aggregate("sum", (by,))
    if not entity and said.is_total and any(not thing.word for thing in things):
        if wanted.is_additive(by, clause) and not clause.scene.profile.having("name"):
            raise Ask("query.groups_of_what", spoken=explain.label(by))
    if not entity or tree.kind_of(by) != "number" or by == entity:
        return by
    if entity in dict(draft.keys).values() and not wanted.is_one_row_each(draft.keys, clause):
        return wanted.total(by, clause)  # 나라별 득점 상위 5개 나라
    engine, keys = clause.scene.setting.engine, (*draft.keys, ("\0", entity))
    size = len(engine.table(draft.rows))
    is_summed = bool(draft.keys) and said.is_total and wanted.is_additive(by, clause)
    if len(engine.table(tree.Group(draft.rows, keys, ()))) >= size * (
        1 if is_summed else _MOSTLY_UNIQUE
    ):
        return by
    is_amount = wanted.is_additive(by, clause)
    figure = Aggregate("sum" if is_amount else "mean", (by,))
    if is_amount and (said.is_total or is_flow(by, clause)):
        return figure
    options = [explain.label(figure), lexicon.say("query", "single_row")]
    answer = clause.scene.setting.answers.get(dates.name_of(entity))
    if answer in options:
        return figure if answer == options[0] else by
    is_price = isinstance(by, Column) and clause.scene.profile.has(by.name, "price")
    if not is_amount and (
        is_price or len(draft.shown) > 1 or _agree(draft, clause, by, figure, entity, said)
    ):
        return by
    raise Ask("query.row_or_total", options, spoken=dates.name_of(entity))


def _agree(
    draft: Draft, clause: Clause, by: Expr, figure: Aggregate, entity: Expr, said: Best
) -> bool:
    if draft.keys:
        return False
    engine, count = clause.scene.setting.engine, said.size or said.nth or 1
    groups = tree.Group(draft.rows, (("", entity),), (("\0", figure),))
    tops = (
        Top(draft.rows, count, (Key(by, said.descending),)),
        Top(groups, count, (Key(Column("\0", "number"), said.descending),)),
    )
    winners = (
        engine.values(entity, tops[0]),
        engine.values(Column("", tree.kind_of(entity)), tops[1]),
    )
    return winners[0] == winners[1]


def _best_groups(draft: Draft, clause: Clause, at: int, top: Top, entity: Expr | None) -> Draft:
    by = top.order[0].value
    outer = tuple(value for _, value in draft.keys if value != entity)
    is_new = entity is not None and len(outer) == len(draft.keys)
    if is_new and clause.scene.draft.is_grouped or clause.sense == "drop":
        raise Unfit
    if not entity and not draft.keys:
        raise Ask("query.groups_of_what", spoken=clause.parts[at].said)
    people = [thing for thing in clause.all(Thing) if thing.group == "people" and not thing.column]
    if (
        people
        and not entity
        and not any(clause.scene.profile.has(n, "person") for n, _ in draft.keys)
    ):
        raise Ask("query.groups_of_what", spoken=clause.parts[at].said)
    draft = _keyed(draft, entity)
    if entity and len(draft.keys) > 1 and (is_new or clause.keys):
        top = replace(top, within=outer)
    elif len(draft.keys) > 1 and clause.is_each:
        top = replace(top, within=outer[:-1])
    if any(thing.group == "value" for thing in clause.all(Thing)) and not entity and top.count == 1:
        value = Aggregate("max" if top.order[0].descending else "min", (by,))
        return replace(draft, shown=((explain.label(value), value),))
    if clause.all(Count) and not top.within and top.count > 1:
        top = replace(top, keep_ties=True)
    return _then(_showing(draft, by), top)
