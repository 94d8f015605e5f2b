"""The statistics that an engine lacks, as trees of those that it has."""

from decimal import Decimal

from hangyeol.tools.query import tree
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.sql.terms import Writer, number_of, unsayable
from hangyeol.tools.query.tree import Aggregate, Column, Expr, Key, Literal, Window, call

_LOST = {"variance": 1, "stdev": 1, "population_variance": 0, "population_stdev": 0}
_PICKS = {"min": False, "max": True, "at_min": False, "at_max": True}


def plain(value: Expr, write: Writer, keys: tuple[Expr, ...] | None = None) -> Expr:
    """`keys` are those of the Group that the value is a figure of. Elsewhere it is a window."""
    value = tree.mapped(value, lambda part: plain(part, write))
    if isinstance(value, Aggregate) and value.where:
        first, *rest = value.arguments or (Literal(1),)
        if value.function.startswith("at_"):
            value = Aggregate(value.function, (first, call("case", value.where, rest[0], None)))
        else:
            value = Aggregate(value.function, (call("case", value.where, first, None), *rest))
    if isinstance(value, Aggregate) and keys is None:
        value = Window(value.function, value.arguments)
    if not isinstance(value, Aggregate | Window) or value.function in tree.WINDOWS:
        return value
    if value.function == "quantile":
        fraction = number_of(getattr(value.arguments[1], "value", None))
        if fraction is None or not 0 <= fraction <= 1:
            raise unsayable("a quantile that is not a fixed fraction")
    is_running = isinstance(value, Window) and bool(value.order or value.span)
    if _is_known(value, write, is_running):
        return value
    if is_running:
        raise unsayable(f"a running {value.function} in {write.dialect.title}")
    return _rebuilt(value, value.within if isinstance(value, Window) else keys or ())


def _is_known(figure: Aggregate | Window, write: Writer, is_running: bool) -> bool:
    if figure.function in ("min", "max"):  # MIN minds letter case.
        return tree.kind_of(figure.arguments[0]) != "text"
    if figure.function == "distinct":
        return isinstance(figure, Aggregate)
    return write.has(figure.function) and not (
        is_running and figure.function in ("median", "quantile")
    )


def _rebuilt(figure: Aggregate | Window, within: tuple[Expr, ...]) -> Expr:
    def of(function: str, value: Expr) -> Expr:
        return replace(figure, function=function, arguments=(value,))

    def only(condition: Expr, value: Expr) -> Expr:
        return call("case", condition, value, None)

    def has(value: Expr) -> Expr:
        return call("not", call("is_empty", value))

    def off_mean(value: Expr) -> Expr:
        return call("subtract", value, Window("mean", (value,), within))

    def products(one: Expr, other: Expr) -> Expr:
        return of("sum", call("multiply", off_mean(one), off_mean(other)))

    function, x, y = figure.function, figure.arguments[0], figure.arguments[-1]
    if function in _PICKS:
        place = Window("position", (), within, (Key(y, _PICKS[function]),))
        return of("only", only(call("and", call("eq", place, 1), has(y)), x))
    if function == "distinct":
        place = Window("position", (), (*within, x), (Key(x),))
        return of("count", only(call("eq", place, 1), x))
    x, y = (replace(each, kind="number") if isinstance(each, Column) else each for each in (x, y))
    if function in _LOST:
        size = call("greatest", call("subtract", of("count", x), _LOST[function]), 0)
        variance = call("divide", products(x, x), size)
        return call("sqrt", variance) if function.endswith("stdev") else variance
    if function == "correlation":  # CORR gives NaN, or fails, where a column does not vary.
        x, y = only(has(y), x), only(has(x), y)
        spread = call("sqrt", call("multiply", products(x, x), products(y, y)))
        return call("divide", products(x, y), call("round", spread, 9))
    # Each value counts by how near its place is to the quantile's, so at most two do.
    fraction = y if function == "quantile" else Literal(Decimal("0.5"))
    last = call("subtract", Window("count", (x,), within), 1)
    below = call("subtract", Window("position", (), within, (Key(x),)), 1)
    gap = call("abs", call("subtract", below, call("multiply", last, fraction)))
    return of("total", only(call("lt", gap, 1), call("multiply", x, call("subtract", 1, gap))))
