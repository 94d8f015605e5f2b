"""The one form that all work on tables takes, between Korean and its execution.

Every column in a tree is a real one, and every unit and date is settled. An empty cell is None,
as NULL is in SQL: it spreads through functions, statistics leave it out, and a Filter drops a
row whose condition is None.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from decimal import Decimal
from typing import Literal as OneOf

from hangyeol.tools.query.record import Record, replace
from hangyeol.tools.table.tables import Table

Kind = OneOf["number", "text", "date", "truth"]
Scalar = int | Decimal | str | datetime | bool | None


class Column(Record):
    """A column, read as `kind`. One that is passed on as it is keeps its cells' spelling."""

    name: str
    kind: Kind


class Literal(Record):
    value: Scalar


class Call(Record):
    """A function of FUNCTIONS, worked out for each row."""

    function: str
    arguments: tuple["Expr", ...]


class Key(Record):
    """One key of an order. Empty cells come last either way, and text ignores letter case."""

    value: "Expr"
    descending: bool = False


class Aggregate(Record):
    """A statistic of STATISTICS over a group's rows, or those of them that pass `where`."""

    function: str
    arguments: tuple["Expr", ...] = ()
    where: "Expr | None" = None


class Window(Record):
    """A value for each row that rests on the rows with the same `within`.

    With a function of STATISTICS it is that statistic of all those rows or, where there is an
    `order`, of the rows up to this one: the last `span` of them, and empty until there are so
    many. WINDOWS has the other functions. Rows that tie keep their order.
    """

    function: str
    arguments: tuple["Expr", ...] = ()
    within: tuple["Expr", ...] = ()
    order: tuple[Key, ...] = ()
    span: int | None = None


Expr = Column | Literal | Call | Aggregate | Window
Named = tuple[tuple[str, Expr], ...]
Change = Callable[[Expr], Expr]

# Each function, with the kind that it gives; None stands for the kind of its values.
FUNCTIONS: dict[str, Kind | None] = {
    # Exact decimals. A division by zero, or a root or logarithm that does not exist, is empty.
    # modulo has the sign of its divisor.
    **dict.fromkeys(["add", "subtract", "multiply", "divide", "modulo", "power"], "number"),
    **dict.fromkeys(["abs", "sqrt", "ln", "log10"], "number"),
    # (x, places): places may be negative. round takes a half away from zero.
    **dict.fromkeys(["round", "floor", "ceiling", "truncate"], "number"),
    **dict.fromkeys(["eq", "ne", "lt", "le", "gt", "ge"], "truth"),
    "in": "truth",  # (x, literal, ...)
    **dict.fromkeys(["and", "or", "not"], "truth"),  # and, or: any number of arguments
    "unless": "truth",  # true where its argument is false or empty
    "is_empty": "truth",
    **dict.fromkeys(["contains", "starts", "ends"], "truth"),  # (text, part), case counts
    "is_number": "truth",  # (text): it is digits alone
    "case": None,  # (condition, value, condition, value, ..., otherwise)
    "coalesce": None,
    **dict.fromkeys(["least", "greatest"], None),  # of the arguments that are filled
    "length": "number",
    **dict.fromkeys(["lower", "upper", "trim"], "text"),
    "replace": "text",  # (text, old, new)
    **dict.fromkeys(["left", "right"], "text"),  # (text, count)
    "middle": "text",  # (text, first character from 1, count)
    "part": "text",  # (text, separator, n): from 1, or from -1 at the end; empty if too few
    "parts": "number",  # (text, separator): how many there are
    "concat": "text",  # any values, each as it is shown; an empty one adds nothing
    "digits": "number",  # (text): what is left of it without all but digits, "." and "-"
    **dict.fromkeys(["year", "quarter", "month", "day", "hour", "minute"], "number"),
    "weekday": "number",  # Monday is 1
    "clock": "number",  # seconds since midnight
    # (date, grain): 2026-H1, 2026-Q1, 2026-03, 2026-03-02. A week is named by its Monday's date.
    "period": "text",
    # (date, grain): whole years, quarters, months, weeks or days since a fixed day, for `earlier`.
    "period_number": "number",
    "format": "text",  # (date, pattern with %Y %y %m %d %H %M %S)
    "between": "number",  # (from, to, grain): whole years, months, weeks, days, hours or minutes
    "shift": "date",  # (date, count, grain)
}
# count with no argument counts rows. Of no values, sum, count and distinct are 0.
STATISTICS: dict[str, Kind | None] = {
    **dict.fromkeys(["count", "distinct", "sum", "mean", "median"], "number"),
    **dict.fromkeys(["min", "max"], None),
    **dict.fromkeys(["stdev", "variance", "population_stdev", "population_variance"], "number"),
    "quantile": "number",  # (x, fraction), interpolated linearly
    "correlation": "number",  # (x, y): Pearson's, over the rows that have both
    **dict.fromkeys(["at_min", "at_max"], None),  # (x, by): x in the first row where `by` is so
}
WINDOWS: dict[str, Kind | None] = {
    "rank": "number",  # ties share the best; empty where the first key of the order is
    "position": "number",  # from 1
    "previous": None,  # (x): x in the row before
    "earlier": None,  # (x, number, back): x in the first row whose number is less by `back`
}


class Scan(Record):
    name: str  # for the plan
    table: Table

    def __repr__(self) -> str:
        return f"Scan(name={self.name!r})"


class Filter(Record):
    source: "Query"
    condition: Expr


class Derive(Record):
    """A new column goes last, and one of a name that is there takes its place."""

    source: "Query"
    name: str
    value: Expr


class Group(Record):
    """A row for each key, or just one row where there are no keys.

    Rows go by the first key, and within it by the next: each key's values in order of first
    appearance, or in the order of time where it is a part of a date.
    """

    source: "Query"
    keys: Named
    figures: tuple[tuple[str, Aggregate], ...]


class Sort(Record):
    source: "Query"
    order: tuple[Key, ...]


class Top(Record):
    """The first rows by `order`, or as they stand, in each group of `within`.

    They come best first, group by group, and rows whose first key is empty are left out.
    `share` is a percentage that stands for `count`, rounded up. `skip` rows are passed over
    first; with `keep_ties`, the rows kept are those that tie with any at the places chosen.
    """

    source: "Query"
    count: int = 1
    order: tuple[Key, ...] = ()
    within: tuple[Expr, ...] = ()
    keep_ties: bool = False
    share: int | Decimal | None = None
    skip: int = 0
    from_end: bool = False  # with no order: the last rows, as they stand


class Select(Record):
    source: "Query"
    columns: Named


class Distinct(Record):
    """One of the rows with equal `keys`, or of rows that are equal throughout.

    With keys, rows whose keys are all empty stay: two customers with no address are not one.
    Keys that name every column are the same as none.
    """

    source: "Query"
    keys: tuple[Expr, ...] = ()
    keep_last: bool = False


class Join(Record):
    """Each row of `source` once for each match in `other`, whose key columns are left out.

    An empty key matches nothing. A name that both tables have becomes "금액 (1)" and "금액 (2)".
    """

    source: "Query"
    other: "Query"
    keys: tuple[tuple[str, str], ...]  # a column of each
    keep: OneOf["all", "matched", "unmatched"] = "all"  # unmatched adds no columns


class Union(Record):
    """The rows of `other` under those of `source`, which has the same columns in any order."""

    source: "Query"
    other: "Query"


class Pivot(Record):
    """A column for each value of `across`, ascending, in a table with one row for each cell."""

    source: "Query"
    rows: tuple[str, ...]
    across: str
    value: str
    missing: Scalar = None


class Unpivot(Record):
    """For each row, one row for each of `columns`, which give way to `name` and `value`."""

    source: "Query"
    columns: tuple[str, ...]
    name: str
    value: str


Query = (
    Scan | Filter | Derive | Group | Sort | Top | Select | Distinct | Join | Union | Pivot | Unpivot
)


def call(function: str, *arguments: Expr | Scalar) -> Call:
    """A Call in which plain values stand for their Literals."""
    return Call(function, tuple(a if isinstance(a, Expr) else Literal(a) for a in arguments))


def kind_of(value: Expr) -> Kind:
    if isinstance(value, Column):
        return value.kind
    if isinstance(value, Literal):
        if isinstance(value.value, bool):
            return "truth"
        if isinstance(value.value, datetime):
            return "date"
        return "number" if isinstance(value.value, int | Decimal) else "text"
    known = FUNCTIONS if isinstance(value, Call) else STATISTICS | WINDOWS
    if kind := known[value.function]:
        return kind
    given = value.arguments
    if value.function == "case":
        given = (*given[1::2], given[-1])
    elif not isinstance(value, Call):
        given = given[:1]
    kinds = {kind_of(each) for each in given if each != Literal(None)}
    return kinds.pop() if len(kinds) == 1 else "text"


def parts(value: Expr) -> tuple[Expr, ...]:
    """The expressions straight inside this one."""
    if isinstance(value, Call):
        return value.arguments
    if isinstance(value, Aggregate):
        return (*value.arguments, *([value.where] if value.where else []))
    if isinstance(value, Window):
        return (*value.arguments, *value.within, *(key.value for key in value.order))
    return ()


def walk(value: Expr) -> Iterator[Expr]:
    yield value
    for part in parts(value):
        yield from walk(part)


def mapped(value: Expr, change: Change) -> Expr:
    """The expression with `change` made to each one straight inside it."""
    if isinstance(value, Column | Literal):
        return value
    arguments = tuple(map(change, value.arguments))
    if isinstance(value, Aggregate):
        return Aggregate(value.function, arguments, value.where and change(value.where))
    if isinstance(value, Window):
        order = tuple(Key(change(key.value), key.descending) for key in value.order)
        return replace(
            value, arguments=arguments, within=tuple(map(change, value.within)), order=order
        )
    return Call(value.function, arguments)


def chain(query: Query) -> list[Query]:
    """The nodes from the first table's Scan up to this one."""
    nodes = [query]
    while not isinstance(query, Scan):
        query = query.source
        nodes.append(query)
    return nodes[::-1]


def expressions(query: Query) -> list[Expr]:
    """Those of this one node."""
    if isinstance(query, Filter):
        return [query.condition]
    if isinstance(query, Derive):
        return [query.value]
    if isinstance(query, Group):
        return [value for _, value in (*query.keys, *query.figures)]
    if isinstance(query, Select):
        return [value for _, value in query.columns]
    if isinstance(query, Sort | Top):
        return [
            *(key.value for key in query.order),
            *(query.within if isinstance(query, Top) else ()),
        ]
    return list(query.keys) if isinstance(query, Distinct) else []
