"""One clause's parts as the next state of the query."""

from collections.abc import Sequence

from hangyeol.tools.asking import Ask
from hangyeol.tools.query import explain, tree
from hangyeol.tools.query.read import changes, choose, forms, nouns, shares, wanted, windows
from hangyeol.tools.query.read.bind import dates, tests
from hangyeol.tools.query.read.draft import Draft, Level, closed, is_figure, lowered, row_columns
from hangyeol.tools.query.read.gather import Clause, Unfit
from hangyeol.tools.query.read.parts import (
    IT,
    Axis,
    Best,
    Change,
    Close,
    Combine,
    Count,
    Flag,
    Order,
    Part,
    Rounding,
    Source,
    Thing,
    Want,
    Where,
    pending_name,
)
from hangyeol.tools.query.read.scene import Scene
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Aggregate, Column, Expr, Named, call


def assemble(parts: Sequence[Part], close: Close, scene: Scene) -> Draft:
    """Raises Unfit where the parts make no clause, and Ask where they leave a choice."""
    clause = Clause(parts, close, scene)
    draft = _start(clause)
    if clause.flags & {"header", "columns"} and clause.places(Best):
        return _best_column(draft, clause)
    if "filled" in clause.flags and len(clause.parts) <= 2 and draft.is_grouped:
        return draft
    if isinstance(close.change, Change) and close.change.name == "set":
        return changes.set_cells(_chosen(draft, clause), clause, *close.change.arguments)
    if "header" in clause.flags:
        if clause.places(Where, Want, Order, Best) or close.change or clause.keys:
            raise Unfit
        return replace(draft, form="header")
    if "each" in clause.flags and not clause.places(Want, Best) and not clause.keys:
        raise Unfit
    if clause.sense == "drop":
        draft = _dropping(draft, clause)
    _refuse_idle(clause)
    values = wanted.of(clause) if clause.sense != "drop" else ()
    if "before_after" in clause.flags:
        return forms.rounded(_across_a_change(draft, clause, values), clause)
    if clause.all(Combine) and clause.places(Best):
        _rank_in_each_choice(clause)
    if clause.all(Combine):
        values = wanted.combined(clause, values, draft.figures)
        draft = replace(draft, shown=(), after=draft.after if not values else ())
    draft = _with_wanted(draft, clause, values)
    draft = windows.settled(shares.prepared(draft, clause), clause)
    draft = _finished(_chosen(draft, clause), clause)
    if isinstance(clause.close.change, Change):
        draft = changes.apply(clause.close.change, draft, clause)
    return forms.pivoted(forms.rounded(draft, clause), clause)


def _across_a_change(draft: Draft, clause: Clause, values: Named) -> Draft:
    """결측치를 채운 뒤 '전후의 표준편차 차이'"""
    step = draft.rows
    if not isinstance(step, tree.Derive) or clause.places(Where, Best) or clause.keys:
        raise Unfit
    column = Column(step.name, "number")
    if len(values) != 1 or not clause.all(Combine) or column not in tree.walk(step.value):
        raise Unfit
    before = values[0][1]
    if not isinstance(before, Aggregate) or before.arguments[:1] != (column,):
        raise Unfit
    changed = Column(f"{step.name} (2)", "number")
    after = replace(before, arguments=(changed, *before.arguments[1:]))
    gap = call("abs", call("subtract", before, after))
    return Draft(replace(step, name=changed.name), shown=((wanted.WORDS["difference"], gap),))


def _rank_in_each_choice(clause: Clause) -> None:
    """'A와 B 각각 상위 10%의 평균의 차이' ranks inside A and inside B."""
    keys = wanted.apart(clause)
    if not keys:
        raise Unfit
    clause.keys, clause.is_each = keys, True
    clause.flags.add("inside")


def _best_column(draft: Draft, clause: Clause) -> Draft:
    """결측치가 가장 많은 열"""
    [best, *more] = clause.all(Best)
    if more or not best.by or not is_figure(best.by) or IT not in tree.walk(best.by):
        raise Unfit
    for at in clause.places(Where):
        draft = choose.where(draft, clause, at)
    used = {name for where in clause.all(Where) for name in wanted.columns(where.condition)}
    figures = wanted.for_each_column(clause, (("", best.by),))
    used |= {
        column.name
        for column in clause.scene.profile.measures
        if clause.scene.mentions(column.name)
    }
    figures = tuple((n, v) for n, v in figures if n not in used | wanted.columns(best.by))
    name, value = wanted.WORDS["column_labels"]
    long = tree.Unpivot(
        lowered(replace(draft, keys=(), shown=figures)), tuple(n for n, _ in figures), name, value
    )
    order = (tree.Key(Column(value, "number"), best.descending),)
    count = next((count.number for count in clause.all(Count)), best.size or 1)
    return Draft(tree.Top(long, count, order, keep_ties=True, skip=max(best.nth - 1, 0)))


def _start(clause: Clause) -> Draft:
    """A file that is named again is taken from the start."""
    draft, sources = clause.scene.draft, clause.all(Source)
    is_merge = isinstance(clause.close.change, Change) and clause.close.change.name in (
        "merge",
        "join",
    )
    nodes = tree.chain(draft.rows)
    if is_merge or not sources:
        return replace(draft, form="")
    read = {
        nodes[0],
        *(tree.chain(n.other)[0] for n in nodes if isinstance(n, tree.Join | tree.Union)),
    }
    if any(source.query not in read for source in sources):
        raise Unfit
    is_afterthought = len(clause.parts) == len(sources) and clause.sense == "ask"
    if (
        not draft.has_file
        or is_afterthought
        or len(read) > 1
        or len(nodes) == 1
        and not draft.shown
    ):
        return replace(draft, has_file=True)
    return Draft(nodes[0], terms=draft.terms, has_file=True)


def _refuse_idle(clause: Clause) -> None:
    """A noun for the rows, with nothing said of them, chooses none: '주문' 골라줘."""
    is_choosing = clause.sense in ("filter", "drop") and clause.close.form == "end"
    has_work = (
        clause.places(Where, Best, Count, Want, Order, Combine, Axis, Rounding)
        or clause.keys
        or clause.flags - {"that", "deed", "whole"}
    )
    things = clause.places(Thing)
    if is_choosing and not has_work and not _named_column(clause):
        if things:
            raise Ask("query.no_condition", spoken=clause.parts[things[0]].said)
        if clause.scene.is_first:
            raise Unfit
    if clause.sense == "sort" and not clause.places(Order, Best) and not clause.keys:
        if not isinstance(clause.scene.draft.rows, tree.Sort):
            raise Unfit
    if any(best.word == "most" for best in clause.all(Best)) and not clause.keys:
        if [value for want in clause.all(Want) for _, value in want.values] == [Aggregate("count")]:
            if clause.places(Want)[0] > clause.places(Best)[0] and clause.all(Best)[
                0
            ].by != Aggregate("count"):
                raise Unfit  # 가장 더운 날은 며칠 asks which day
    if clause.sense in ("ask", "exists", "much", "when") and not has_work and clause.scene.is_first:
        if not any(thing.column and thing.word for thing in clause.all(Thing)):
            raise Unfit
    seen: dict[Expr, set[Expr]] = {}
    wants = clause.places(Want)
    if isinstance(rows := clause.scene.draft.rows, tree.Filter) and not clause.scene.draft.shown:
        if not clause.all(Source) and (listed := tests.choices_of(rows.condition)):
            seen[listed[0]] = set(listed[1])
    for at in clause.places(Where) if len(wants) < 2 else ():
        if listed := tests.choices_of(clause.parts[at].core.condition):
            values = seen.setdefault(listed[0], set(listed[1]))
            if not values & set(listed[1]):
                raise Ask("query.two_values", column=explain.label(listed[0]))


def _dropping(draft: Draft, clause: Clause) -> Draft:
    """빼줘 is of the rows that were described, or of the columns that were named."""
    gone = [value for want in clause.all(Want) for _, value in want.values]
    places = [at for at in clause.places(Where) if not clause.parts[at].core.is_exception]
    scoped = [at for at in places if any(p.mark == "among" for p in clause.parts[at:])]
    if gone and places:
        raise Ask("query.rows_or_columns", spoken=" ".join(part.said for part in clause.parts))
    if scoped and scoped != places or places and clause.places(Best):
        raise Unfit
    if places:
        condition = tests.joined("and", [clause.parts[at].core.condition for at in places])
        for at in places:
            clause.put(at, Flag("lent"))
        is_empty = isinstance(condition, tree.Call) and condition.function in ("is_empty", "not")
        clause.put(
            places[0],
            Where(tests.negated(condition) if is_empty else call("unless", condition), True),
        )
    if not gone:
        return draft
    columns = draft.shown or tuple(
        (n, clause.scene.profile.column(n)) for n in clause.scene.profile.names
    )
    kept = tuple((name, value) for name, value in columns if value not in gone)
    if len(columns) - len(kept) < len(set(gone)):
        raise Unfit
    if not kept:
        raise Ask("query.drop_all", clause.scene.profile.names)
    return replace(draft, shown=kept)


def _with_wanted(draft: Draft, clause: Clause, values: Named) -> Draft:
    known = {value: name for name, value in (*draft.terms, *draft.shown)}
    values = tuple((n or known.get(v) or dates.name_of(v), v) for n, v in values)
    keys = clause.keys
    is_counted = any(is_figure(value) or pending_name(value) == "share" for _, value in values)
    if is_counted and _is_apart(clause, values):
        keys = (*keys, *wanted.apart(clause))
        draft = replace(
            draft, is_pivot=len(keys) == 2 and len(values) == 1 and len(clause.keys) == 1
        )
    if draft.is_grouped and values:
        return _after_figures(draft, clause, keys, values)
    if is_counted and not keys:
        is_mean = all(
            getattr(v, "function", "") not in ("sum", "count", "distinct") for _, v in values
        )
        keys = draft.keys or draft.within * (
            "each" in clause.flags or is_mean and "whole" not in clause.flags
        )
    if (
        keys
        and clause.is_each
        and "each" not in clause.flags
        and clause.places(Where)
        and not clause.places(Best)
    ):
        if all(
            getattr(v, "function", "") == "mean" for _, v in values or [("", None)]
        ) and wanted.is_one_row_each(keys, clause):
            keys = clause.keys = ()  # 각 연도의 1위의 평균 is over the years
    is_added = "together" in clause.flags or any(
        clause.parts[at].mark == "also" for at in clause.places(Want)
    )
    is_added = is_added or draft.is_asked and clause.sense in ("ask", "much", "when")
    if is_added and not is_counted and not clause.scene.is_first:
        columns = clause.scene.profile.names
        before = draft.shown or tuple((name, clause.scene.profile.column(name)) for name in columns)
        values = tuple(dict.fromkeys((*before, *values)))
    if is_counted and "whole" in clause.flags and not clause.scene.is_first and _is_narrowed(draft):
        raise Ask("query.from_which", spoken=clause.parts[clause.places(Want)[0]].said)
    return replace(
        draft, keys=keys or draft.keys, shown=values or draft.shown, topic=clause.topic()
    )


def _is_narrowed(draft: Draft) -> bool:
    return any(isinstance(node, tree.Filter | tree.Top) for node in tree.chain(draft.rows))


def _is_apart(clause: Clause, values: Named) -> bool:
    """'남성과 여성의 평균' is of each, where they are all that there is."""
    if "sum" in clause.flags or clause.all(Combine):
        return False
    if "each" in clause.flags:
        if len(clause.keys) > 1 and not wanted.apart(clause):
            raise Ask("query.each_group", keys=", ".join(name for name, _ in clause.keys))
        if (
            not wanted.apart(clause)
            and wanted.is_union(clause.scene.draft.rows)
            and not clause.scene.draft.within
        ):
            raise Ask("query.each_of_what")
        return len(values) == 1 or not clause.keys
    for where in clause.all(Where):
        subject, cells = tests.choices_of(where.condition) or (None, ())
        if isinstance(subject, Column) and subject.kind == "text" and len(cells) > 1:
            is_sum = all(getattr(value, "function", "") == "sum" for _, value in values)
            is_all = len(cells) == len(clause.scene.table.distinct(subject.name))
            if (
                is_all
                and (not is_sum or clause.scene.profile.has(subject.name, "sex"))
                or clause.sense == "compare"
            ):
                return subject not in dict(clause.keys).values()
    return clause.sense == "compare"


def _after_figures(draft: Draft, clause: Clause, keys: Named, values: Named) -> Draft:
    """More is asked of a result that has figures already: beside them, of them, or instead."""
    own = {value for _, value in (*draft.keys, *draft.shown)}
    if keys and {value for _, value in keys} != {value for _, value in draft.keys}:
        if draft.after and not draft.is_pivot:
            raise Unfit
        return replace(draft, keys=keys, shown=values)
    if all(value in own for _, value in values):
        is_only = any(clause.parts[at].mark == "only" for at in clause.places(Want))
        figures = tuple(each for each in values if is_figure(each[1]))
        return replace(draft, shown=figures) if is_only and figures else draft
    is_added = "together" in clause.flags or any(
        clause.parts[at].mark == "also" for at in clause.places(Want)
    )
    is_pending = any(pending_name(part) for _, value in values for part in tree.walk(value))
    if not draft.keys:
        if clause.places(Where) or not is_pending and not all(is_figure(v) for _, v in values):
            return _anew(draft, clause, values)
        if (
            "together" in clause.flags
            or is_pending
            or clause.sense in ("ask", "much")
            or draft.is_asked
        ):
            return replace(draft, shown=(*draft.shown, *values))
        if _is_narrowed(draft) and "that" not in clause.flags:
            raise Ask("query.from_which", spoken=clause.parts[clause.places(Want)[0]].said)
        return replace(draft, shown=values)
    if (
        is_added
        or is_pending
        or keys
        or not all(isinstance(value, Aggregate) for _, value in values)
    ):
        added = tuple(
            (n, v if is_pending else choose.on_groups(v, draft, clause)) for n, v in values
        )
        return replace(draft, shown=tuple(dict.fromkeys((*draft.shown, *added))))
    return _of_groups(draft, clause, values)


def _anew(draft: Draft, clause: Clause, values: Named) -> Draft:
    """'서울 합계는 얼마고 부산 합계는 얼마야' has a second condition in place of the first."""
    rows = draft.rows
    said = {name for where in clause.all(Where) for name in wanted.columns(where.condition)}
    if not isinstance(rows, tree.Filter) or wanted.columns(rows.condition) != said:
        if _is_narrowed(draft) and "that" not in clause.flags:
            raise Ask("query.from_which", spoken=clause.parts[0].said)
        return replace(draft, shown=values)
    return replace(draft, rows=rows.source, shown=values)


def _of_groups(draft: Draft, clause: Clause, values: Named) -> Draft:
    """지역별 합계를 구하고 '그 평균'"""
    counts = [
        value
        for _, value in values
        if isinstance(value, Aggregate) and value.function in ("count", "distinct")
    ]
    if "that" not in clause.flags and not draft.after:
        if (
            counts
            or not draft.figures
            or any(tree.parts(v)[:1] != tree.parts(draft.figures[0][1])[:1] for _, v in values)
        ):
            return replace(draft, shown=(*draft.shown, *values))
        raise Ask("query.beside_or_of", spoken=clause.parts[clause.places(Want)[0]].said)
    level = Level(draft)
    inner = tuple(
        (n, tree.mapped(v, lambda p: level.of(choose.on_groups(p, draft, clause))))
        for n, v in values
    )
    return replace(closed(draft), shown=inner)


def _chosen(draft: Draft, clause: Clause) -> Draft:
    """Conditions come first, but for those that follow a ranking and 중."""
    parts, bests = clause.parts, clause.places(Best)
    counts = clause.all(Count)
    if len(counts) > 1 and len(set(counts)) > 1:
        raise Unfit
    late = next((at for at in bests if any(part.mark == "among" for part in parts[at:])), None)
    if late is not None:
        late = next(at for at in range(late, len(parts)) if parts[at].mark == "among")
    wheres = sorted(
        clause.places(Where),
        key=lambda at: (
            is_figure(parts[at].core.condition) and not row_columns(parts[at].core.condition)
        ),
    )
    for at in (at for at in wheres if late is None or at < late):
        draft = choose.where(draft, clause, at)
    orders = clause.all(Order)
    is_sorted_first = orders and bests and parts[bests[0]].core.by is None
    if is_sorted_first:
        draft = choose.order(draft, clause, _one_order(orders))
    if _is_both_ends(clause):
        draft = choose.both_ends(draft, clause, bests[0])
    else:
        for at, said in _rankings(clause, counts):
            draft = choose.best(draft, clause, at, said)
    for at in (at for at in wheres if late is not None and at > late):
        draft = choose.where(draft, clause, at)
    if "distinct" in clause.flags or "listing" in clause.flags:
        draft = _without_repeats(draft, clause)
    if orders and not is_sorted_first:
        draft = choose.order(draft, clause, _one_order(orders))
    return choose.first(draft, clause, counts[0]) if counts and not bests else draft


def _one_order(orders: list[Order]) -> Order:
    if len(orders) > 1 and any(key.value == IT for order in orders for key in order.keys):
        raise Unfit  # 높은 순 오름차순
    return Order(tuple(key for order in orders for key in order.keys), orders[0].has_way)


def _is_both_ends(clause: Clause) -> bool:
    """합계가 가장 큰 지역과 가장 작은 지역"""
    bests, places = clause.all(Best), clause.places(Best)
    if len(bests) != 2 or clause.places(Count, Combine, Order) or clause.keys:
        return False
    first, second = bests
    is_plain = all(best.word == "most" and not best.nth and best.size is None for best in bests)
    is_joined = any(part.mark == "with" for part in clause.parts[places[0] : places[1]])
    is_named = all(clause.is_name(v) for want in clause.all(Want) for _, v in want.values)
    is_same = second.by in (IT, first.by) and first.descending != second.descending
    return is_plain and is_joined and is_named and is_same and first.by != IT


def _rankings(clause: Clause, counts: list[Count]) -> list[tuple[int, Best]]:
    """'금액이 가장 큰' and '상위 3개' in one clause are one ranking."""
    found = [(at, clause.parts[at].core) for at in clause.places(Best)]
    if len(found) == 2 and not any(
        p.mark == "among" for p in clause.parts[found[0][0] : found[1][0]]
    ):
        (at, keyed), (_, sized) = sorted(found, key=lambda each: each[1].by is None)
        if sized.by is not None and (sized.by, sized.descending) != (keyed.by, keyed.descending):
            raise Ask("query.two_rankings")
        if keyed.size not in (None, sized.size) or sized.word == "place":
            raise Unfit
        found = [
            (
                at,
                keyed._replace(
                    size=sized.size, share=sized.share, is_apiece=sized.is_apiece, word="standing"
                ),
            )
        ]
    if counts and found:
        at, last = found[-1]
        if last.size not in (None, counts[0].number) or last.share:
            raise Unfit
        found[-1] = (
            at,
            last._replace(size=counts[0].number, is_apiece=counts[0].is_apiece or last.is_apiece),
        )
    return found


def _without_repeats(draft: Draft, clause: Clause) -> Draft:
    shown = draft.shown or _named_column(clause)
    if draft.is_grouped:
        return draft
    if "distinct" not in clause.flags and (len(shown) != 1 or tree.kind_of(shown[0][1]) != "text"):
        return draft
    return replace(draft, rows=tree.Distinct(draft.rows, tuple(v for _, v in shown)), shown=shown)


def _named_column(clause: Clause) -> Named:
    """'상품' 보여줘, with nothing else said, asks for the column."""
    columns = [
        thing.column for thing in clause.all(Thing) if thing.column and thing.group != "events"
    ]
    is_bare = not clause.places(Where, Best, Order, Count) or "distinct" in clause.flags
    is_seen = (
        clause.sense in ("show", "extract", "ask", "exists", "filter") and clause.scene.is_first
    )
    if not columns or not is_bare or not is_seen or clause.keys:
        return ()
    word = clause.all(Thing)[-1].word
    is_only_noun = (
        "whole" in clause.flags or word in clause.scene.profile.topic or len(clause.all(Thing)) > 1
    )
    return (
        ()
        if is_only_noun and "distinct" not in clause.flags
        else ((dates.name_of(columns[-1]), columns[-1]),)
    )


def _finished(draft: Draft, clause: Clause) -> Draft:
    """Names beside figures are their groups, and groups with no figure are shown as a column."""
    draft = replace(draft, is_asked=clause.sense in ("ask", "much"))
    is_worked = clause.sense == "ask" and not any(
        isinstance(value, Column) for _, value in draft.shown
    )
    if (
        (is_worked or clause.sense in ("much", "compute"))
        and len(draft.shown) == 1
        and not draft.is_grouped
    ):
        is_number = tree.kind_of(draft.shown[0][1]) == "number"
        if (
            is_number
            and not clause.keys
            and len(clause.scene.setting.engine.table(draft.rows)) == 1
        ):
            return replace(draft, form="figure")
    times = [k.value for o in clause.all(Order) for k in o.keys if isinstance(k.value, Column)]
    if draft.shown and not draft.is_grouped and len(times) == 1 and not clause.keys:
        is_time = times[0].kind == "date" or clause.scene.profile.has(times[0].name, "year")
        if is_time and not any(
            clause.is_name(value) for _, value in draft.shown
        ):  # 연도순으로 인구
            draft = replace(draft, shown=((times[0].name, times[0]), *draft.shown))
    if not draft.shown and not draft.keys and not draft.is_grouped:
        return replace(draft, shown=_named_column(clause))
    if draft.is_grouped:
        keys = dict(draft.keys).values()
        plain = [(n, v) for n, v in draft.shown if not is_figure(v)]
        if any(not clause.is_name(v) and v not in keys for _, v in plain):
            raise Ask(
                "query.not_in_groups", column=next(n for n, v in plain if not clause.is_name(v))
            )
        extra = tuple((name, value) for name, value in plain if value not in keys)
        if (
            extra
            and not draft.keys
            and all(getattr(v, "function", "") in ("min", "max") for _, v in draft.figures)
        ):
            return _holder(draft, clause)
        draft = replace(draft, keys=(*draft.keys, *extra), shown=draft.figures)
        return _in_order_of_bins(replace(draft, keys=_with_names(draft.keys, clause)))
    if clause.keys and draft.shown:
        missing = tuple(key for key in clause.keys if key[1] not in dict(draft.shown).values())
        return replace(draft, shown=(*_with_names(missing, clause), *draft.shown), keys=())
    if clause.keys and clause.sense != "group" and draft.rows == clause.scene.draft.rows:
        if clause.sense == "sort":
            return replace(
                draft,
                rows=tree.Sort(draft.rows, tuple(tree.Key(v) for _, v in draft.keys)),
                keys=(),
            )
        if not isinstance(clause.close.change, Change) and clause.sense != "save":
            raise Ask("query.what_by_groups", spoken=clause.keys[0][0])
    return draft if clause.sense in ("group", "change", "save") else replace(draft, keys=())


def _with_names(keys: Named, clause: Clause) -> Named:
    """Groups of 고객, told apart by 고객번호, are shown with 고객명 too."""
    profile, found = clause.scene.profile, dict(keys)
    for name, key in keys:
        is_spoken = clause.scene.mentions(name) or not isinstance(key, Column)
        twin = nouns.name_beside(name, profile) if not is_spoken and not clause.all(Axis) else None
        if twin and choose.depend([twin], key, clause.scene.draft, clause):
            found.setdefault(twin.name, twin)
    return tuple(found.items())


def _in_order_of_bins(draft: Draft) -> Draft:
    bins = [
        p
        for _, key in draft.keys[:1]
        for p in tree.walk(key)
        if getattr(p, "function", "") == "floor"
    ]
    if not bins or draft.after or len(draft.keys) > 1:
        return draft
    return replace(draft, after=(tree.Sort(draft.rows, (tree.Key(Aggregate("min", (bins[0],))),)),))


def _holder(draft: Draft, clause: Clause) -> Draft:
    """'최고 급여와 이름' is the row that has it."""
    [(_, figure), *more] = draft.figures
    if more or not isinstance(figure, Aggregate):
        raise Unfit
    by = figure.arguments[0]
    top = tree.Top(draft.rows, 1, (tree.Key(by, figure.function == "max"),), keep_ties=True)
    shown = tuple((explain.label(by), by) if v == figure else (n, v) for n, v in draft.shown)
    return replace(draft, rows=top, shown=shown)
