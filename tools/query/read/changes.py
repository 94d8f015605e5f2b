"""Work that changes the table itself, by the name that the rules give it."""

from collections.abc import Callable, Sequence

from hangyeol.tools.asking import Ask
from hangyeol.tools.query import explain, merging, tree
from hangyeol.tools.query.read import choose, wanted
from hangyeol.tools.query.read.bind import dates, tests
from hangyeol.tools.query.read.draft import (
    Draft,
    closed,
    is_figure,
    lowered,
    over_rows,
    row_columns,
)
from hangyeol.tools.query.read.gather import Clause, Unfit
from hangyeol.tools.query.read.parts import (
    IT,
    Basis,
    Best,
    Change,
    Source,
    Want,
    Where,
    pending_name,
)
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Column, Derive, Expr, Literal, Named, Query, call


def apply(change: Change, draft: Draft, clause: Clause) -> Draft:
    if change.name not in ("distinct", "merge") and clause.all(Basis):
        raise Unfit
    if change.name in ("define", "fill", "rename") and clause.places(Where, Want, Best):
        raise Unfit
    return _CHANGES[change.name](draft, clause, *change.arguments)


def _columns(draft: Draft, clause: Clause) -> Named:
    profile = clause.scene.setting.profile(draft.rows)
    return draft.shown or tuple((name, profile.column(name)) for name in profile.names)


def _distinct(draft: Draft, clause: Clause, keys: Named, keep_last: bool) -> Draft:
    keys = (*keys, *clause.keys, *(value for basis in clause.all(Basis) for value in basis.values))
    draft = replace(draft, keys=()) if not draft.is_grouped else closed(draft)
    values = tuple(value for _, value in keys or draft.shown)
    return draft.then(tree.Distinct(draft.rows, values, keep_last))


def _keep(draft: Draft, clause: Clause, last: bool) -> Draft:
    if not isinstance(draft.rows, tree.Distinct):
        raise Unfit
    return draft.then(replace(draft.rows, keep_last=last))


def _tables(draft: Draft, clause: Clause, named: Sequence[Query]) -> list[Query]:
    places = clause.places(Source)
    tables: list[Query] = [*(clause.parts[at].core.query for at in places), *named]
    if len(places) == 2 and clause.parts[places[1]].mark == "at":  # a를 b에
        tables.reverse()
    if not clause.scene.is_first and tree.chain(draft.rows)[0] not in tables:
        tables.insert(0, lowered(draft))
    elif draft.rows != clause.scene.draft.rows or draft.shown:
        raise Unfit
    if len(tables) < 2:
        raise Unfit
    return tables


def _merge(draft: Draft, clause: Clause, keys: Sequence[str]) -> Draft:
    tables, engine = _tables(draft, clause, ()), clause.scene.setting.engine
    bases = (value for basis in clause.all(Basis) for _, value in basis.values)
    spoken = [*keys, *(value.name for value in bases if isinstance(value, Column))]
    if not spoken and len(tables) == 2 and clause.scene.has_word("joining"):
        if joined := merging.natural(tables[0], tables[1], engine):
            return Draft(joined)
    merged = merging.merged(tables, spoken, engine)
    return Draft(tree.Distinct(merged) if "distinct" in clause.flags else merged)


def _join(draft: Draft, clause: Clause, named: Sequence[Query], keys: tuple[str, str]) -> Draft:
    first, second, *_ = tables = list(dict.fromkeys(_tables(draft, clause, named)))
    if len(tables) != 2:
        raise Unfit
    join = merging.paired(first, second, keys, clause.scene.setting.engine)
    [(own, theirs)] = join.keys
    return Draft(join, terms=((theirs, clause.scene.setting.profile(join).column(own)),))


def _define(draft: Draft, clause: Clause, name: str, value: Expr) -> Draft:
    topic = clause.scene.draft.topic
    value = tests.filled(value, topic) if topic else value
    return replace(draft, terms=((name, value), *draft.terms))


def _derive(draft: Draft, clause: Clause, name: str, value: Expr) -> Draft:
    if IT in tree.walk(value):
        raise Ask("query.no_formula")
    if isinstance(value, Column):  # windows.py has made it
        return replace(draft, topic=value)
    name = name or next((n for n, v in draft.terms if v == value), "") or dates.name_of(value)
    if (
        draft.is_grouped
        or is_figure(value)
        and not wanted.columns(value) & set(map(explain.label, row_columns(value)))
        and clause.scene.draft.keys
    ):
        value = choose.on_groups(value, draft, clause)
        return replace(
            draft, shown=(*(each for each in draft.shown if each[1] != value), (name, value))
        )
    value = over_rows(value, tuple(key for _, key in draft.keys))
    column = Column(name, tree.kind_of(value))
    is_new = name not in clause.scene.profile.names
    shown = (*draft.shown, (name, column)) if draft.shown and is_new else draft.shown
    return replace(draft, rows=Derive(draft.rows, name, value), keys=(), shown=shown, topic=column)


def _rescale(draft: Draft, clause: Clause, column: Column, value: Expr, how: str) -> Draft:
    """Afterwards the column's name, and 표준화 점수, mean the new values."""
    made = _derive(draft, clause, column.name, value)
    words = wanted.WORDS["scaled_names"][how].split()
    return replace(made, terms=(*((word, column) for word in words), *made.terms))


def _fill(draft: Draft, clause: Clause, columns: Sequence[Column], filler: Expr) -> Draft:
    profile, rows = clause.scene.profile, draft.rows
    if not columns:
        kind = tree.kind_of(filler)
        columns = [
            profile.column(name) for name in profile.names if any(profile.table.empties(name))
        ]
        named = [column for column in columns if column == clause.scene.draft.topic]
        columns = named or [
            column for column in columns if column.kind == kind or isinstance(filler, Literal)
        ]
    within = tuple(key for _, key in clause.keys)
    for column in columns:
        value = over_rows(tests.filled(filler, column), within)
        if pending_name(value) == "mode":
            value = Literal(_commonest(column, rows, clause))
        rows = Derive(rows, column.name, call("coalesce", column, value))
    return replace(
        draft,
        rows=rows,
        keys=draft.keys * draft.is_grouped,
        topic=columns[0] if len(columns) == 1 else None,
    )


def _commonest(column: Column, rows: Query, clause: Clause) -> tree.Scalar:
    from collections import Counter

    counts = Counter(
        filter(lambda cell: cell is not None, clause.scene.setting.engine.values(column, rows))
    )
    (value, most), *rest = counts.most_common(2) or [(None, 0)]
    if rest and rest[0][1] == most:
        raise Ask("query.not_one", column=column.name)
    found: tree.Scalar = value
    return found


def _topic(draft: Draft, clause: Clause, column: Expr | None) -> Draft:
    return replace(draft, topic=column or clause.scene.draft.topic)


def _rename(draft: Draft, clause: Clause, pairs: Named) -> Draft:
    names = {value: name for name, value in pairs}
    keys = tuple((names.get(value, name), value) for name, value in draft.keys)
    shown = tuple((names.get(value, name), value) for name, value in _columns(draft, clause))
    return replace(draft, keys=keys, shown=shown)


def _retitle(draft: Draft, clause: Clause, names: Sequence[str]) -> Draft:
    columns = (*(draft.keys if draft.is_grouped else ()), *_columns(draft, clause))
    if isinstance(draft.rows, tree.Unpivot):
        columns = _columns(replace(draft, shown=()), clause)
        columns = (*((n, v) for n, v in columns[:-2] if n in names), *columns[-2:])
    if len(names) == len(draft.figures) and draft.is_grouped:
        columns = draft.figures
    if isinstance(draft.rows, tree.Unpivot) and clause.places(Want):
        kept = tuple(value for want in clause.all(Want) for value in want.values)
        names = (*(explain.label(value) for _, value in kept), *names)  # 기관명, '연도, 대수'로
        columns = (*kept, *columns)
    if len(names) != len(columns):
        raise Ask("query.names_of_what", count=len(columns))
    renamed = tuple((name, value) for name, (_, value) in zip(names, columns, strict=True))
    return _rename(draft, clause, renamed) if draft.is_grouped else replace(draft, shown=renamed)


def _unpivot(draft: Draft, clause: Clause, columns: tuple[str, ...]) -> Draft:
    return Draft(tree.Unpivot(lowered(draft), columns, *wanted.WORDS["long_labels"]))


_CHANGES: dict[str, Callable[..., Draft]] = {
    "distinct": _distinct,
    "keep": _keep,
    "merge": _merge,
    "join": _join,
    "define": _define,
    "derive": _derive,
    "rescale": _rescale,
    "fill": _fill,
    "topic": _topic,
    "rename": _rename,
    "retitle": _retitle,
    "unpivot": _unpivot,
}


def set_cells(chosen: Draft, clause: Clause, column: Expr | None, value: Expr) -> Draft:
    """'상위 10개 값을 그중 최솟값으로 대체' keeps every row, and changes those that were chosen."""
    rows, conditions = chosen.rows, []
    before = clause.scene.draft.rows
    is_earlier = isinstance(before, tree.Top) and not clause.places(Where, Best)
    while isinstance(rows, tree.Filter | tree.Top) and (rows != before or is_earlier):
        if isinstance(rows, tree.Filter):
            conditions.append(rows.condition)
        elif rows.order and not rows.share:
            conditions.append(
                call("le", tree.Window("rank", (), rows.within, rows.order), rows.count)
            )
        is_earlier, rows = is_earlier and rows != before, rows.source
    subjects = {p for c in conditions for p in tree.walk(c) if isinstance(p, Column)}
    column = column or (subjects.pop() if len(subjects) == 1 else None)
    if len(conditions) != 1 or not isinstance(column, Column):
        raise Unfit
    value = tests.filled(value, column)
    if is_figure(value) and clause.scene.has_word("among_them"):
        value = wanted.restricted(value, conditions[0])
    made = Derive(rows, column.name, call("case", conditions[0], over_rows(value), column))
    return replace(clause.scene.draft, rows=made, shown=(), topic=column, within=())
