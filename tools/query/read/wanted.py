"""What a clause asks to see: columns, or figures and their groups."""

from functools import reduce

from hangyeol.tools import lexicon
from hangyeol.tools.asking import Ask
from hangyeol.tools.query import explain, tree
from hangyeol.tools.query.read.bind import tests
from hangyeol.tools.query.read.draft import is_figure, over_rows
from hangyeol.tools.query.read.gather import Clause, Unfit
from hangyeol.tools.query.read.parts import (
    IT,
    Axis,
    Best,
    By,
    Count,
    Flag,
    Order,
    Thing,
    Want,
    Where,
    pending,
    pending_name,
)
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Aggregate, Call, Column, Expr, Literal, Named, call

WORDS = lexicon.load("query/words")
_ROWS = Aggregate("count")


def of(clause: Clause) -> Named:
    """Conditions that belong to single figures are taken out of the clause, and put in them."""
    values = _with_own_conditions(clause)
    if clause.keys and clause.sense in ("show", "ask") and not clause.places(Order):
        if all(
            isinstance(k, Column)
            and k.kind == "text"
            and not clause.scene.profile.has(k.name, "time")
            for _, k in clause.keys
        ):
            values = tuple((name, _to_date(value)) for name, value in values)
    if "running" in clause.flags:
        values = tuple((n, v if clause.is_name(v) else pending("running", v)) for n, v in values)
    if not values and (
        any(by.is_counted for by in clause.all(By))
        or clause.all(Axis)
        and not clause.scene.draft.is_grouped
    ):
        values = (("", _ROWS),)
    values = _by_verb(clause, values)
    is_empties = any(
        isinstance(v, Aggregate) and v.where and IT in tree.walk(v.where) for _, v in values
    )
    if "columns" in clause.flags or is_empties and not clause.scene.draft.topic:
        values = for_each_column(clause, values)
    if any(IT in tree.walk(value) and not _is_pending(value) for _, value in values):
        topic = clause.topic()
        if topic is None and not clause.places(Want):
            raise Unfit
        if topic is None:
            options = [column.name for column in clause.scene.profile.measures]
            said = clause.parts[clause.places(Want)[0]].said
            raise Ask("query.of_what", options, spoken=said)
        values = tuple((n, v if _is_pending(v) else tests.filled(v, topic)) for n, v in values)
    return values


def _to_date(value: Expr) -> Expr:
    """With no order to run in, 지역별 '누적 금액' is each region's total."""
    if pending_name(value) != "running" or not isinstance(inner := tree.parts(value)[0], Column):
        return value
    return Aggregate("sum", (inner,))


def _is_pending(value: Expr) -> bool:
    return any(map(pending_name, tree.walk(value)))


def _with_own_conditions(clause: Clause) -> Named:
    """서울 금액 합계와 부산 금액 합계"""
    parts, wants = clause.parts, clause.places(Want)
    everything = clause.spread(tuple(value for at in wants for value in parts[at].core.values))
    figures = [
        at
        for at in wants
        if any(is_figure(v) or pending_name(v) == "share" for _, v in parts[at].core.values)
    ]
    breaks = [
        at
        for at in clause.places(Where, Flag)
        if figures and figures[0] < at < figures[-1]
        if isinstance(parts[at].core, Where) or parts[at].core.name == "whole"
    ]
    if not breaks:
        return everything
    later = {
        c
        for at in breaks
        if isinstance(parts[at].core, Where)
        for c in columns(parts[at].core.condition)
    }
    found: list[tuple[str, Expr]] = []
    own: list[int] = []
    subject: Expr = IT
    for at in sorted([*figures, *clause.places(Where)]):
        part = parts[at]
        if at not in figures:
            if at < figures[0] and part.mark in ("among", "from"):
                continue
            if at < figures[0] and later and not later & columns(part.core.condition):
                if clause.parts[at + 1].mark not in ("among", "from"):
                    raise Ask(
                        "query.shared_condition", spoken=_said(clause, [*range(at, figures[0])])
                    )
                continue
            own += [at] * (at < figures[-1])
            continue
        where = tests.joined("and", [parts[each].core.condition for each in own]) if own else None
        for name, value in clause.spread(part.core.values):
            value = tests.filled(value, subject)
            subject = next(iter(tree.parts(value)), subject)
            label = f"{_said(clause, own)} {explain.label(value)}".strip()
            if pending_name(value) == "share" and where and isinstance(value, tree.Window):
                whole = _ROWS if value.arguments[0] == IT else value.arguments[0]
                whole = whole if is_figure(whole) else Aggregate("sum", (whole,))
                label = f"{_said(clause, own)} {lexicon.say('query', 'label_share')}"
                found.append(
                    (label, call("multiply", call("divide", restricted(whole, where), whole), 100))
                )
            else:
                found.append((name or label, restricted(value, where)))
        for each in own:
            clause.put(each, Flag("lent"))
        own = []
    clause.flags.discard("whole")
    return tuple(found)


def _said(clause: Clause, places: list[int]) -> str:
    return " ".join(clause.parts[at].said for at in places)


def columns(value: Expr) -> set[str]:
    return {part.name for part in tree.walk(value) if isinstance(part, Column)}


def restricted(value: Expr, where: Expr | None) -> Expr:
    """The expression with each of its statistics taken over the rows of `where`."""
    if where and isinstance(value, Aggregate) and not any(map(is_figure, value.arguments)):
        both = tests.joined("and", [value.where, where]) if value.where else where
        return replace(value, where=both)
    return tree.mapped(value, lambda part: restricted(part, where)) if where else value


def _by_verb(clause: Clause, values: Named) -> Named:
    """The verb may name the statistic: 더해줘, 세어줘, 얼마 썼어."""
    sense, profile = clause.sense, clause.scene.profile
    is_listed = not values and any(thing.group == "rows" for thing in clause.all(Thing)[-1:])
    if (
        "sum" in clause.flags
        and sense not in ("spent", "sold")
        and not (is_listed and sense == "show")
    ):
        sense = "sum"
    bare = [
        v for _, v in values if not is_figure(v) and not clause.is_name(v) and not pending_name(v)
    ]
    has_figure = any(is_figure(value) or pending_name(value) for _, value in values)
    if sense in ("spent", "sold") and not values:
        trait = "money" if profile.having("money", "number") else "count"
        found = [c for c in profile.having(trait, "number") if profile.is_additive(c.name)]
        if (
            len(found) != 1
            or sense == "sold"
            and profile.having("money", "number")
            and trait == "count"
        ):
            raise Ask("query.of_what", [c.name for c in profile.measures], spoken=WORDS["how_much"])
        return (("", Aggregate("sum", (found[0],))),)
    if sense == "count" and not has_figure:
        things = [thing.column for thing in clause.all(Thing) if thing.group == "people"]
        if bare or len(values) > 1:
            raise Unfit
        if values and not clause.keys and "distinct" not in clause.flags:
            raise Ask("query.which_count", column=explain.label(values[0][1]))
        column = values[0][1] if values else things[-1] if things else None
        return (("", Aggregate("distinct", (column,)) if column else _ROWS),)
    if sense == "count":
        return tuple(
            (
                n,
                Aggregate("distinct", v.arguments)
                if pending_name(v) == "kinds" and isinstance(v, tree.Window)
                else v,
            )
            for n, v in values
        )
    if sense == "much" and not values and clause.scene.is_first and clause.scene.draft.topic:
        values = (("", clause.scene.draft.topic),)
        bare = [clause.scene.draft.topic]
    is_flow = any(thing.word in WORDS["flows"].split() for thing in clause.all(Thing))
    if is_flow and clause.keys and not values and sense in ("show", "extract", "ask", "much"):
        if not clause.places(Best, Order, Count) and len(money := clause.money()) == 1:
            return (("", Aggregate("sum", (money[0],))),)  # 월별 '매출', where it is called 금액
    if sense in ("sum", "much") and not values and clause.scene.is_first and clause.places(Where):
        if len(money := clause.money()) == 1:
            return (("", Aggregate("sum", (money[0],))),)
        if sense == "much" and not clause.places(Best):
            options = [column.name for column in profile.measures]
            raise Ask("query.of_what", options, spoken=WORDS["how_much"])
    if sense in ("sum", "mean") and not values:
        return (("", Aggregate(sense, (IT,))),)
    if "sum" in clause.flags and len(bare) == len(values) > 1 and "each" not in clause.flags:
        if all(tree.kind_of(value) == "number" for value in bare):  # A랑 B '합쳐서' 얼마
            sums: list[Expr] = [Aggregate("sum", (value,)) for value in bare]
            return (("", reduce(lambda a, b: call("add", a, b), sums)),)
    if sense in ("sum", "mean"):
        if not bare and not has_figure and len(clause.parts) > 2:
            raise Unfit
        if not bare and not has_figure:
            bare = [values[-1][1]]  # It will fail, and name the cell.
        return tuple((n, Aggregate(sense, (_as_number(v),)) if v in bare else v) for n, v in values)
    if sense == "tally" and not values and not clause.scene.draft.is_grouped:
        return (("", _ROWS),)
    if bare and not has_figure and _wants_totals(clause, bare, len(values)):
        return tuple((n, total(v, clause) if v in bare else v) for n, v in values)
    return values


def _as_number(value: Expr) -> Expr:
    return Column(value.name, "number") if isinstance(value, Column) else value


def total(value: Expr, clause: Clause) -> Expr:
    """An amount by groups is its sum. A score or a price could be anything."""
    draft = clause.scene.draft
    shown = [v for _, v in draft.shown if isinstance(v, Aggregate) and v.arguments[:1] == (value,)]
    if len(shown) == 1:
        return shown[0]
    if not is_additive(value, clause) and clause.keys and is_one_row_each(clause.keys, clause):
        return Aggregate("mean", (value,))
    if not is_additive(value, clause):
        options = WORDS["statistics"]
        raise Ask("query.which_statistic", options, spoken=explain.label(value))
    return Aggregate("sum", (value,))


def is_additive(value: Expr, clause: Clause) -> bool:
    if isinstance(value, Call) and value.function in ("add", "subtract", "multiply"):
        return any(is_additive(part, clause) for part in value.arguments)
    return isinstance(value, Column) and clause.scene.profile.is_additive(value.name)


def _wants_totals(clause: Clause, bare: list[Expr], count: int) -> bool:
    scene, sense = clause.scene, clause.sense
    keys = clause.keys or (() if scene.draft.is_grouped else scene.draft.keys)
    picks = [best for best in clause.all(Best) if not (best.by and is_figure(best.by))]
    is_apiece = any(each.is_apiece for each in clause.all(Count))
    if (
        picks
        or is_apiece
        or sense in ("filter", "drop", "change")
        or sense == "save"
        and not clause.keys
    ):
        return False
    if keys and clause.all(Axis):
        return True
    if keys:
        is_listing = count > len(bare)
        return not is_listing and not is_one_row_each(keys, clause)
    if scene.draft.is_grouped or clause.all(Best):
        return True
    if count > len(bare) or clause.places(Order, Count) or scene.draft.within:
        return False
    is_owned = any(clause.parts[at].mark == "of" for at in clause.places(Thing))
    is_plain = all(isinstance(value, Column) for value in bare)
    is_amount = all(is_additive(value, clause) for value in bare)
    if sense in ("tally", "spent", "sold"):
        return True
    if not is_plain and not (sense == "much" and is_amount):
        return False
    if len(scene.setting.engine.table(narrowed(clause))) <= 1:
        return False
    if sense == "chart":
        return False
    if sense == "much" and not is_owned:
        return is_amount
    if (
        is_plain
        and not is_owned
        and (sense == "compute" or sense in ("ask", "show") and _is_flow(clause, bare))
    ):
        if _is_flow(clause, bare):
            return True
        raise Ask("query.which_statistic", WORDS["statistics"], spoken=explain.label(bare[0]))
    return False


def _is_flow(clause: Clause, bare: list[Expr]) -> bool:
    """'3월 매출' is one figure, as '3월 금액' may not be."""
    said = clause.scene.said
    is_sales = any(
        word in said.replace(clause.scene.profile.topic, "") for word in WORDS["flows"].split()
    )
    has_period = any(
        isinstance(part, Column) and part.kind == "date"
        for where in clause.all(Where)
        for part in tree.walk(where.condition)
    )
    return is_sales and has_period and all(is_additive(value, clause) for value in bare)


def narrowed(clause: Clause) -> tree.Query:
    rows = clause.scene.draft.rows
    plain = [where.condition for where in clause.all(Where) if not is_figure(where.condition)]
    return tree.Filter(rows, tests.joined("and", plain)) if plain else rows


def is_one_row_each(keys: Named, clause: Clause) -> bool:
    engine, rows = clause.scene.setting.engine, narrowed(clause)
    named = tuple((str(at), value) for at, (_, value) in enumerate(keys))
    return len(engine.table(tree.Group(rows, named, ()))) == len(engine.table(rows))


def apart(clause: Clause) -> Named:
    """The key that 각각 makes of a choice: '서울과 부산'의 합계를 각각."""
    for at in reversed(clause.places(Where)):
        condition = clause.parts[at].core.condition
        if (listed := tests.choices_of(condition)) and len(listed[1]) > 1:
            return ((explain.label(listed[0]), listed[0]),)
        if isinstance(condition, Call) and condition.function == "or":
            cases = ((over_rows(choice), Literal(_name(choice))) for choice in condition.arguments)
            return ((WORDS["apart"], call("case", *(x for case in cases for x in case), None)),)
    return ()


def _name(choice: Expr) -> str:
    """1월 for a month, 2025년 for a year, and the condition itself for anything else."""
    ends = [part.value for part in tree.walk(choice) if isinstance(part, Literal)]
    days = [(end.year, end.month) for end in ends if hasattr(end, "day") and end.day == 1]  # type: ignore[union-attr]
    if len(days) == len(ends) == 2:
        months = (days[1][0] - days[0][0]) * 12 + days[1][1] - days[0][1]
        if months == 1 or months == 12 and days[0][1] == 1:
            return str(WORDS["month_or_year"][months == 12].format(*days[0]))
    return explain.phrase(choice)


def is_union(rows: tree.Query) -> bool:
    """Whether an earlier clause has put together things that may be meant one by one."""
    chosen = [node.condition for node in tree.chain(rows) if isinstance(node, tree.Filter)]
    is_choice = any(getattr(condition, "function", "") in ("in", "or") for condition in chosen)
    return is_choice or any(isinstance(node, tree.Union) for node in tree.chain(rows))


def change(new: Expr, base: Expr, measure: str) -> Expr:
    """`measure` is rise, fall, rate or fall_rate."""
    gap = call("subtract", *((base, new) if measure.startswith("fall") else (new, base)))
    return call("multiply", call("divide", gap, base), 100) if measure.endswith("rate") else gap


def combined(clause: Clause, values: Named, before: Named) -> Named:
    """'...의 차이' is of two figures, or of one figure for two choices or two groups."""
    figures = [value for _, value in values or before if is_figure(value)]
    label = WORDS["difference"]
    if len(figures) == 2:
        return (
            (*before, (label, call("abs", call("subtract", *figures))))
            if not values
            else ((label, call("abs", call("subtract", *figures))),)
        )
    for at in reversed(clause.places(Where)) if "inside" not in clause.flags else ():
        choices = tests.alternatives(clause.parts[at].core.condition)
        if len(choices) == 2 and len(figures) == 1:
            clause.put(at, Flag("lent"))
            sides = (restricted(figures[0], choice) for choice in choices)
            return ((label, call("abs", call("subtract", *sides))),)
    draft = clause.scene.draft
    keys = clause.keys or draft.keys
    if figures and len(keys) == 1:
        groups = tree.Group(narrowed(clause), keys, ())
        if len(clause.scene.setting.engine.table(groups)) == 2:
            spans = [
                call("subtract", Aggregate("max", (f,)), Aggregate("min", (f,))) for f in figures
            ]
            return tuple(
                (f"{explain.label(f)} {label}", s) for f, s in zip(figures, spans, strict=True)
            )
    raise Unfit


def for_each_column(clause: Clause, values: Named) -> Named:
    """열마다 결측치 수"""
    profile, keys = clause.scene.profile, dict(clause.keys).values()
    found = []
    for _, value in values:
        value = Aggregate("count", (IT,)) if value == _ROWS else value
        is_count = isinstance(value, Aggregate) and value.function in ("count", "distinct")
        for column in map(profile.column, profile.names) if is_count else profile.measures:
            made = tests.filled(value, column)
            if column not in keys and IT in tree.walk(value):
                found.append((column.name if len(values) == 1 else explain.label(made), made))
    return tuple(found) or values
