"""A figure inside a condition: its own group's mean, or what another row has."""

from typing import Any

from hangyeol.tools.asking import Ask
from hangyeol.tools.query import explain, tree
from hangyeol.tools.query.read import wanted
from hangyeol.tools.query.read.bind import tests
from hangyeol.tools.query.read.draft import is_figure, row_columns
from hangyeol.tools.query.read.parts import (
    IT,
    Best,
    Cond,
    Deed,
    Pred,
    Test,
    Thing,
)
from hangyeol.tools.query.read.rules import rule, same
from hangyeol.tools.query.read.rules.arithmetic import Operand, looked_up, worked
from hangyeol.tools.query.read.scene import Scene
from hangyeol.tools.query.read.verbs import Verb
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Aggregate, Column, Expr, Named, call

same("Operand", "Own", cost=0.3)


@rule("Operand", "own Keys of? Val", cost=-0.3)
@rule("Operand", "Keys by? of? Val", cost=0.2)
def _of_own_group(scene: Scene, keys: Named, figure: Expr) -> Expr | None:
    """자기 부서 평균"""
    if not isinstance(figure, Aggregate) or any(
        tree.kind_of(k) == "number" and not scene.profile.is_label(getattr(k, "name", ""))
        for _, k in keys
    ):
        return None
    return tree.Window(figure.function, figure.arguments, tuple(key for _, key in keys))


@rule("Cond", "Cond Head? with Same Col", "Cond Head? with Col subj Same", cost=-0.2)
def _same_as(
    scene: Scene, cond: Cond, thing: Thing | None, first: Verb | Expr, second: Verb | Expr
) -> Cond | None:
    """김하늘과 같은 부서"""
    verb, column = (first, second) if isinstance(first, Verb) else (second, first)
    if (
        not isinstance(verb, Verb)
        or not isinstance(column, Column)
        or cond.form not in ("noun", "adn")
    ):
        return None
    if not (theirs := looked_up(scene, cond.value, column)):
        raise Ask("query.not_one", column=column.name)
    same_ = call("eq" if verb.sense == "eq" else "ne", column, theirs)
    return Cond(same_, "noun" if verb is first else verb.form)


@rule("Cond", "Cond Head? than Val subj|obj more? Adj", cost=-0.2)
def _more_than_one(
    scene: Scene, cond: Cond, thing: Thing | None, value: Expr, verb: Verb
) -> Cond | None:
    """김하늘보다 급여가 많은"""
    if cond.form not in ("noun", "adn") or is_figure(value):
        return None
    if not (theirs := looked_up(scene, cond.value, value)):
        raise Ask("query.not_one", column=explain.label(value))
    found = tests.bound(value, Test(verb.sense, (theirs,), verb.negated), scene)
    return Cond(found, verb.form) if found else None


@rule("Cond", "Cond Head? than Val obj more? Adverb Deed", cost=-0.2)
def _did_more_than_one(
    scene: Scene, cond: Cond, thing: Thing | None, value: Expr, sense: str, deed: Deed
) -> Cond | None:
    """김하늘보다 급여를 많이 받는"""
    is_amount = sense in ("many", "few")
    return _more_than_one(scene, cond, thing, value, Verb(sense, deed.form)) if is_amount else None


@rule("Cond", "Operand than Val subj|obj more? Adj|Adverb", cost=0.1)
def _than_first(scene: Scene, operand: object, value: Expr, how: Verb | str) -> Cond | None:
    """평균보다 급여가 높은"""
    sense, form = (how, "noun") if isinstance(how, str) else (how.sense, how.form)
    found = tests.bound(value, Test(sense, (operand,)), scene)
    return Cond(found, form) if found else None


@rule("Cond", "Pred", cost=0.3)
def _against_its_own(scene: Scene, pred: Pred) -> Cond | None:
    """'평균 급여보다 많이 받는' is about 급여."""
    figure = next(iter(pred.test.operands), None)
    if (
        isinstance(figure, Test) and figure.operands and isinstance(figure.operands[0], Expr)
    ):  # DIS 평균에서 ... 벗어나는
        figure = next((p for p in tree.walk(figure.operands[0]) if isinstance(p, Aggregate)), None)
    if (
        not isinstance(figure, Aggregate | tree.Window)
        or not figure.arguments
        or pred.test.operator == "eq"
    ):
        return None
    found = figure.arguments[0] != IT and tests.bound(figure.arguments[0], pred.test, scene)
    return Cond(found, pred.form) if found else None


@rule("Pred", "Num from|since Num obj|cmp.ge|cmp.gt? gt.and|pass_by? Stray", cost=-0.3)
def _strays(scene: Scene, centre: Operand, reach: Operand, verb: Verb) -> Pred | None:
    """평균에서 표준편차의 1.5배를 벗어나는"""
    ends = [worked(scene, function, centre, reach) for function in ("subtract", "add")]
    if not ends[0] or not ends[1] or set(row_columns(ends[0].value)) - {IT}:  # type: ignore[arg-type]
        return None
    sides = Test("lt", (ends[0].value,)), Test("gt", (ends[1].value,))
    return Pred(Test("or", sides, verb.negated), verb.form)


@rule("Stray", "beyond Be|Exist?", "beyond at Exist")
def _beyond(scene: Scene, verb: Verb | None) -> Verb:
    return verb or Verb("stray", "noun")


@rule("Val", "Own topic|subj Cond Head? of how_many times", cost=-0.3)
def _times_theirs(scene: Scene, own: Expr, cond: Cond, thing: Thing | None) -> Expr | None:
    """서울의 평균은 부산의 몇 배"""
    if not isinstance(own, Aggregate) or not own.where or cond.form not in ("noun", "adn"):
        return None
    is_alike = wanted.columns(own.where) == wanted.columns(cond.value)
    return call("divide", own, replace(own, where=cond.value)) if is_alike else None


def _of_the_end(scene: Scene, by: Expr, end: Best, figure: Expr) -> Expr | None:
    if end.word != "standing" or end.size is None or not isinstance(figure, Aggregate):
        return None
    key = tree.Key(by, end.descending == tests.is_upward("high", by, scene))
    chosen = call("le", tree.Window("rank", (), (), (key,)), end.size)
    return wanted.restricted(tests.filled(figure, by), chosen)


@rule("Val", "Col Top Head? of Val with Col? Top Head? of Val of? gap.difference", cost=-0.3)
def _between_ends(scene: Scene, by: Expr, *rest: Any) -> Expr | None:
    """금액 상위 3건의 평균과 하위 3건의 평균의 차이"""
    first_end, _, first, again, second_end, _, second = rest
    if by not in scene.profile.measures or again not in (None, by):
        return None
    ours, theirs = (
        _of_the_end(scene, by, first_end, first),
        _of_the_end(scene, by, second_end, second),
    )
    is_alike = tests.filled(first, by) == tests.filled(second, by)
    return call("abs", call("subtract", ours, theirs)) if ours and theirs and is_alike else None
