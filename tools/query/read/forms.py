"""The form of a clause's result: rounded, pivoted, or shaped for a chart."""

from hangyeol.tools.asking import Ask
from hangyeol.tools.query import tree
from hangyeol.tools.query.read.bind import amounts
from hangyeol.tools.query.read.draft import Draft, is_figure, lowered
from hangyeol.tools.query.read.gather import Clause, Unfit
from hangyeol.tools.query.read.parts import Axis, Rounding, Want
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Call, Column, Expr, call

_ROUNDINGS = ("round", "floor", "ceiling", "truncate")


def rounded(draft: Draft, clause: Clause) -> Draft:
    if "fraction" in clause.flags:
        draft = replace(draft, shown=tuple((name, _fraction(value)) for name, value in draft.shown))
    if "percent" in clause.flags:
        draft = replace(draft, shown=tuple((name, _percent(value)) for name, value in draft.shown))
    said = clause.all(Rounding)
    if not said:
        return draft
    function = next((each.function for each in said if each.function), "round")
    places = next((each.places for each in said if each.places is not None), 0)

    def change(value: Expr) -> Expr:
        if tree.kind_of(value) != "number" or amounts.is_count(value):
            return value
        is_rounded = isinstance(value, Call) and value.function in _ROUNDINGS
        return call(function, value.arguments[0] if is_rounded else value, places)  # type: ignore[union-attr]

    named = [value for want in clause.all(Want) for _, value in want.values]
    only = (
        named if not clause.scene.is_first and set(named) <= set(dict(draft.shown).values()) else []
    )
    values = [v for _, v in draft.shown]
    made = [v for v in values if type(v) is not Column] or values
    if draft.shown:
        shown = tuple((n, change(v) if v in (only or made) else v) for n, v in draft.shown)
        return replace(draft, shown=shown, terms=(*draft.terms, *draft.figures))
    nodes = tree.chain(draft.rows)
    last = next((node for node in reversed(nodes) if isinstance(node, tree.Derive)), None)
    if not last:
        raise Unfit
    if last is draft.rows:
        return draft.then(replace(last, value=change(last.value)))
    return draft.then(tree.Derive(draft.rows, last.name, change(Column(last.name, "number"))))


def _percent(value: Expr) -> Expr:
    is_quotient = isinstance(value, Call) and value.function == "divide"
    return call("multiply", value, 100) if is_quotient else value


def _fraction(value: Expr) -> Expr:
    """0~1 사이 값으로"""
    if isinstance(value, Call) and value.function == "round":
        return _fraction(value.arguments[0])
    is_percent = isinstance(value, Call) and value.arguments[1:] == (tree.Literal(100),)
    return tree.parts(value)[0] if is_percent else value


def pivoted(draft: Draft, clause: Clause) -> Draft:
    """The last key goes across. It stays a draft of groups, so that a rider can still amend it."""
    if not clause.all(Axis):
        return draft
    if len(draft.keys) < 2 or len(draft.shown) != 1 or not is_figure(draft.shown[0][1]):
        if len(draft.keys) == 1 and draft.is_grouped:
            return draft
        raise Ask("query.pivot_of_what")
    made = replace(draft, is_pivot=True)
    lowered(made)
    return made
