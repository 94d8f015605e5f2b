"""A query that later clauses may still add to, and the tree that it comes to.

All of a draft is said in the columns of its `rows`, so 평균 급여 means the same before and after
the groups are formed, and a rider may sort by a column that is not shown.
"""

from hangyeol.tools.asking import Ask
from hangyeol.tools.query import explain, tree
from hangyeol.tools.query.record import Record, replace
from hangyeol.tools.query.tree import (
    Aggregate,
    Column,
    Expr,
    Filter,
    Group,
    Key,
    Named,
    Query,
    Select,
    Sort,
    Top,
    Window,
)

Choice = Filter | Sort | Top


class Draft(Record):
    rows: Query
    keys: Named = ()
    shown: Named = ()  # none stands for every column
    after: tuple[Choice, ...] = ()  # what is done with the groups; their own source is idle
    terms: Named = ()  # words that the request has defined
    within: Named = ()  # the groups that its rows were last chosen in
    topic: Expr | None = None  # the column last spoken of
    form: str = ""  # of the answer: "header" for the columns' names, "figure" for one cell
    has_file: bool = False  # its file has been named, so that naming it again starts afresh
    is_pivot: bool = False  # its last key goes across
    has_way: bool = True  # its last order was given a direction
    is_asked: bool = False  # its last clause was a question, whose answer the next must not hide

    @property
    def is_grouped(self) -> bool:
        return bool(self.after) or any(is_figure(value) for _, value in self.shown)

    @property
    def is_one_figure(self) -> bool:
        if not self.is_grouped or len(self.shown) != 1:
            return False
        groups = [node for node in tree.chain(lowered(self)) if isinstance(node, Group)]
        return not groups[-1].keys

    @property
    def figures(self) -> Named:
        return tuple((name, value) for name, value in self.shown if is_figure(value))

    def then(self, rows: Query) -> "Draft":
        return replace(self, rows=rows)


def is_figure(value: Expr) -> bool:
    return isinstance(value, Aggregate) or any(map(is_figure, tree.parts(value)))


def row_columns(value: Expr) -> list[Column]:
    """The columns that stand outside every statistic."""
    if isinstance(value, Column):
        return [value]
    inside = () if isinstance(value, Aggregate) else tree.parts(value)
    return [column for part in inside for column in row_columns(part)]


def over_rows(value: Expr, within: tuple[Expr, ...] = ()) -> Expr:
    """The expression with each statistic worked out for every row: 금액이 '평균'보다 큰."""
    value = tree.mapped(value, lambda part: over_rows(part, within))
    if not isinstance(value, Aggregate):
        return value
    arguments = value.arguments
    if value.where:
        first, *rest = arguments or (tree.Literal(1),)
        arguments = (tree.call("case", value.where, first, None), *rest)
    return Window(value.function, arguments, within)


def unique(columns: Named) -> Named:
    """Each column once, and under a name of its own."""
    found: dict[str, Expr] = {}
    for name, value in dict.fromkeys(columns):
        title, number = name, 1
        while title in found:
            number += 1
            title = f"{name} ({number})"
        found[title] = value
    return tuple(found.items())


def lowered(draft: Draft) -> Query:
    if draft.is_pivot:
        *rows, across = (name for name, _ in unique(draft.keys))
        [(value, figure)] = draft.shown
        is_total = getattr(figure, "function", "") in ("sum", "count", "distinct")
        long = lowered(replace(draft, is_pivot=False))
        return tree.Pivot(long, tuple(rows), across, value, 0 if is_total else None)
    if not draft.is_grouped:
        return Select(draft.rows, unique(draft.shown)) if draft.shown else draft.rows
    level = Level(draft)
    query = level.query
    for step in draft.after:
        query = rebuilt(step, query, lambda value: over_rows(level.of(value)))
    shown = unique(tuple((name, level.of(value)) for name, value in draft.shown))
    if any(is_figure(value) for _, value in shown):  # 지역별 합계의 '평균'
        if not all(is_figure(value) and not row_columns(value) for _, value in shown):
            return Select(query, (*level.keys, *((n, over_rows(v)) for n, v in shown)))
        return lowered(Draft(query, shown=shown))
    columns = unique((*level.keys, *shown))
    is_whole = columns == (*level.keys, *level.figures)
    return query if is_whole else Select(query, columns)


def closed(draft: Draft) -> Draft:
    """A draft whose rows are this one's result."""
    return Draft(lowered(draft)) if draft.is_grouped or draft.shown else draft


def rebuilt(step: Choice, source: Query, change: "tree.Change") -> Choice:
    if isinstance(step, Filter):
        return Filter(source, change(step.condition))
    order = tuple(Key(change(key.value), key.descending) for key in step.order)
    if isinstance(step, Sort):
        return Sort(source, order)
    return replace(step, source=source, order=order, within=tuple(map(change, step.within)))


def _innermost(value: Expr) -> list[Aggregate]:
    inner = [found for part in tree.parts(value) for found in _innermost(part)]
    return inner or ([value] if isinstance(value, Aggregate) else [])


def _outermost(value: Expr, known: list[Expr]) -> list[Expr]:
    """The windows in an expression, but for those inside one that is known."""
    if value in known or isinstance(value, Window):
        return [value] * (value not in known)
    return [found for part in tree.parts(value) for found in _outermost(part, known)]


class Level:
    """A draft's groups, and its expressions in their columns."""

    def __init__(self, draft: Draft) -> None:
        used = [value for _, value in draft.shown]
        used += [value for step in draft.after for value in tree.expressions(step)]
        names = {value: name for name, value in reversed(draft.shown)}
        found = dict.fromkeys(each for value in used for each in _innermost(value))
        made = unique((*draft.keys, *((names.get(a) or explain.label(a), a) for a in found)))
        self._columns = {value: Column(name, tree.kind_of(value)) for name, value in made}
        count = len(dict.fromkeys(draft.keys))
        figures = tuple((n, value) for n, value in made[count:] if isinstance(value, Aggregate))
        self.group = Group(draft.rows, made[:count], figures)
        self.keys = tuple((name, self._columns[value]) for name, value in made[:count])
        self.query: Query = self.group
        # A rank or a share is among all the groups, so it is worked out before any are dropped.
        along = [v for _, v in draft.shown if any(isinstance(p, Window) for p in tree.walk(v))]
        along += [p for value in used[len(draft.shown) :] for p in _outermost(value, along)]
        titled = unique(
            (*made, *((names.get(v) or explain.label(v), v) for v in dict.fromkeys(along)))
        )
        for name, value in titled[len(made) :]:
            self.query = tree.Derive(self.query, name, self.of(value))
            self._columns[value] = Column(name, tree.kind_of(value))
        self.figures = tuple((name, self._columns[value]) for name, value in titled[count:])

    def of(self, value: Expr) -> Expr:
        if value in self._columns:
            return self._columns[value]
        if isinstance(value, Column):
            raise Ask("query.not_in_groups", column=value.name)
        return tree.mapped(value, self.of)
