"""Shares, modes and lists of kinds: figures that make groups of their own."""

from hangyeol.tools import lexicon
from hangyeol.tools.asking import Ask
from hangyeol.tools.query import explain, tree
from hangyeol.tools.query.read import wanted
from hangyeol.tools.query.read.bind import tests
from hangyeol.tools.query.read.draft import Draft, is_figure
from hangyeol.tools.query.read.gather import Clause, Unfit
from hangyeol.tools.query.read.parts import IT, By, Flag, Want, Where, pending_name
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Aggregate, Column, Expr, Named, Window, call

_ROWS = Aggregate("count")


def prepared(draft: Draft, clause: Clause) -> Draft:
    for name, value in draft.shown:
        if isinstance(value, Window) and pending_name(value) == "kinds":
            if len(draft.shown) > 1:
                raise Unfit
            clause.flags.add("distinct")
            clause.put(clause.places(Want)[0], Want((("", value.arguments[0]),)))
            filled = tree.Filter(draft.rows, call("not", call("is_empty", value.arguments[0])))
            has_blank = None in clause.scene.setting.engine.values(value.arguments[0], draft.rows)
            keys = (*draft.keys, (explain.label(value.arguments[0]), value.arguments[0]))
            return replace(draft, rows=filled if has_blank else draft.rows, shown=keys, keys=())
        if isinstance(value, Window) and pending_name(value) == "mode":
            draft = _mode(draft, value.arguments[0])
        if isinstance(value, Window) and pending_name(value) == "share":
            draft = _share(draft, clause, name, value)
    return draft


def _mode(draft: Draft, value: Expr) -> Draft:
    """The commonest value with its count, and any that tie."""
    if len(draft.shown) > 1:
        raise Unfit
    within = tuple(key for _, key in draft.keys)
    filled = Aggregate("count", (value,))
    top = tree.Top(draft.rows, 1, (tree.Key(filled, True),), within, keep_ties=True)
    keys = (*draft.keys, (explain.label(value), value))
    return replace(
        draft, keys=keys, shown=((explain.label(_ROWS), filled),), after=(top,), form="key"
    )


def percent(part: Expr, whole: Expr) -> Expr:
    return call("multiply", call("divide", part, whole), 100)


def _share(draft: Draft, clause: Clause, name: str, said: Window) -> Draft:
    of, keys = said.arguments[0], draft.keys
    within: tuple[Expr, ...] = ()
    if of != IT and clause.is_name(of):  # 성별 비율
        within = tuple(value for _, value in keys)
        keys, of = (*keys, (explain.label(of), of)), _ROWS
    others = [value for _, value in draft.figures if value != said]
    if of == IT:
        of = others[-1] if others else _ROWS
    figure = of if is_figure(of) else Aggregate("sum", (of,))
    condition = _numerator(clause, bool(keys))
    label = lexicon.say("query", "label_share")
    if condition:
        share: Expr = percent(wanted.restricted(figure, condition), figure)
        made: Named = (
            (
                label
                if keys
                else lexicon.say("query", "label_share_of", figure=explain.label(figure)),
                call("round", share, 2),
            ),
        )
    elif not keys:
        raise Ask("query.share_of_what", spoken=name)
    else:
        if figure == _ROWS and wanted.is_one_row_each(keys, clause):
            raise Ask("query.one_row_each", key=keys[0][0])
        share = percent(figure, Window("sum", (figure,), within))
        made = ((explain.label(figure), figure), (label, call("round", share, 2)))
    shown = [each for n, v in draft.shown for each in (made if v == said else [(n, v)])]
    return replace(draft, keys=keys, shown=tuple(dict.fromkeys(shown)))


def _numerator(clause: Clause, has_groups: bool) -> Expr | None:
    """In '3월 주문 중 취소 비율' the last condition is the part, and those before it the whole."""
    last = clause.places(Want)[-1]
    start = max((at for at in clause.places(By) if at < last), default=-1)
    start = max(
        [start, *(at for at, p in enumerate(clause.parts[:last]) if p.mark in ("among", "from"))]
    )
    places = [at for at in clause.places(Where) if start < at < last]
    if not places or has_groups and not clause.places(By):
        return None
    conditions: list[Expr] = [clause.parts[at].core.condition for at in places]
    listed = tests.choices_of(conditions[-1])
    is_dated = any(isinstance(p, Column) and p.kind == "date" for p in tree.walk(conditions[0]))
    if len(places) > 1 and not is_dated or listed and len(listed[1]) > 1:
        raise Ask("query.share_of_what", spoken=" ".join(clause.parts[at].said for at in places))
    clause.put(places[-1], Flag("lent"))
    return conditions[-1]
