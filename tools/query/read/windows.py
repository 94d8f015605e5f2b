"""Figures that rest on other rows or groups, settled once the clause's groups are known."""

from hangyeol.tools import lexicon
from hangyeol.tools.asking import Ask
from hangyeol.tools.query import explain, tree
from hangyeol.tools.query.read import choose, wanted
from hangyeol.tools.query.read.bind import dates, tests
from hangyeol.tools.query.read.draft import Draft, is_figure, row_columns
from hangyeol.tools.query.read.gather import Clause, Unfit
from hangyeol.tools.query.read.parts import IT, Best, Flag, Order, Thing, Want, Where, pending_name
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Aggregate, Column, Expr, Key, Literal, Sort, Window, call

_WORDS = lexicon.load("query/words")
_ALONG = ("change", "running", "running_share", "moving", "rank")
_IN_FILE_ORDER = (Key(Literal(1)),)
# By what is compared with: the grain that rows need, where they have none, and how far back.
_YEAR_IN = {"year": 1, "half": 2, "quarter": 4, "month": 12}


def settled(draft: Draft, clause: Clause) -> Draft:
    """The draft and the clause with a real figure for each that was pending."""
    while said := next(
        (p for v in clause.expressions(draft) for p in tree.walk(v) if pending_name(p) in _ALONG),
        None,
    ):
        assert isinstance(said, Window)
        draft, made = _Series(draft, clause, said).settle()
        draft = _replaced(draft, clause, said, made)
    return draft


def _replaced(draft: Draft, clause: Clause, said: Window, made: tuple[str, Expr]) -> Draft:
    def change(value: Expr) -> Expr:
        return made[1] if value == said else tree.mapped(value, change)

    clause.change(change)
    shown = tuple(
        (made[0] if v == said and not clause.is_titled(n) else n, change(v)) for n, v in draft.shown
    )
    return replace(draft, shown=shown, terms=(*draft.terms, made))


class _Series:
    def __init__(self, draft: Draft, clause: Clause, said: Window) -> None:
        self.draft, self.clause, self.said = draft, clause, said
        self.name = pending_name(said)
        self.profile = clause.scene.profile
        self.extras = [each.value for each in said.arguments[1:] if isinstance(each, Literal)]
        self.value = self._subject()
        self.span: Expr | None = None  # the time over which a change is taken from end to end

    def _subject(self) -> Expr:
        value, draft = self.said.arguments[0], self.draft
        if IT not in tree.walk(value):
            return value
        others = [
            p
            for v in self.clause.expressions(draft)
            for p in tree.walk(v)
            if pending_name(p) == self.name
        ]
        if named := [p for p in others if isinstance(p, Window) and p.arguments[0] != IT]:
            return named[0].arguments[0]
        figures = [
            v
            for _, v in draft.figures
            if not any(map(pending_name, tree.walk(v))) and isinstance(v, Aggregate)
        ]
        orders = self._order()
        topic = figures[-1] if figures else self.clause.topic()
        topic = (
            orders[0].value if self.name == "rank" and orders and orders[0].value != IT else topic
        )
        if topic is None:
            raise Ask("query.by_what", [column.name for column in self.profile.measures])
        return tests.filled(value, topic)

    def _order(self) -> tuple[Key, ...]:
        """The order that was spoken, in this clause or the one before."""
        last = self.draft.after[-1] if self.draft.after else self.draft.rows
        spoken = tuple(key for order in self.clause.all(Order) for key in order.keys)
        return spoken or (last.order if isinstance(last, Sort) else ())

    def _is_time(self, key: Expr) -> bool:
        columns = [part for part in tree.walk(key) if isinstance(part, Column)]
        has = self.profile.has
        return any(c.kind == "date" or has(c.name, "year") or has(c.name, "month") for c in columns)

    def settle(self) -> tuple[Draft, tuple[str, Expr]]:
        if self.name == "change":
            self._find_periods()
        if self.span:
            last, first = (Aggregate(end, (self.value, self.span)) for end in ("at_max", "at_min"))
            return self.draft, (self._label(), wanted.change(last, first, str(self.extras[1])))
        is_alone = not is_figure(self.value) and not any(
            self._is_time(k) for _, k in self.draft.keys
        )
        if is_alone and not self.clause.scene.draft.is_grouped and not self._ranks_groups():
            return self._on_rows()
        return self._on_groups()

    def _ranks_groups(self) -> bool:
        """'지점별 매출 순위' is of the totals, and '부서별 급여 순위' inside each."""
        return (
            bool(self.draft.keys)
            and choose.is_flow(self.value, self.clause)
            and not self.clause.is_each
        )

    def _time(self) -> Expr | None:
        """The table's own order of time."""
        try:
            column = dates.column_for(self.clause.scene, _WORDS["date"])
        except Ask as ask:
            if ask.key != "query.no_dates":
                raise
            return None
        return dates.index(column, "", self.profile) if column == dates.CALENDAR else column

    def _find_periods(self) -> None:
        """전월 대비 needs a row for each month: the table's own, or one that groups make."""
        draft, back = self.draft, str(self.extras[0])
        if any(self._is_time(key) for _, key in draft.keys):
            ranked = [self.clause.entity(at) for at in self.clause.places(Best)]
            self.draft = replace(
                draft,
                keys=tuple(
                    dict.fromkeys(
                        (
                            *((dates.name_of(e), e) for e in ranked if e and not self._is_time(e)),
                            *draft.keys,
                        )
                    )
                ),
            )
            return
        time = self._time()
        if time is None:
            if (
                back in _YEAR_IN
                or back in ("day", "week")
                or not isinstance(draft.rows, Sort)
                and not back
            ):
                raise Ask("query.no_periods")
            return
        column = dates.column_for(self.clause.scene, _WORDS["date"])
        grain = {"same_period": "month", "row": "", "": ""}.get(back, back)
        keys = dates.keys(column, grain, self.profile) if grain else (("", time),)
        if keys is None:
            raise Ask("query.no_periods")
        entities = [t.column for t in self.clause.all(Thing) if t.column] + [
            v for w in self.clause.all(Want) for _, v in w.values
        ]
        entities += [
            v.arguments[0]
            for v in entities
            if isinstance(v, Aggregate) and v.function == "distinct"
        ]
        entities = [e for e in entities if self.clause.is_name(e) and not self._is_time(e)]
        inside = (*draft.keys, *((dates.name_of(e), e) for e in entities[:1]))
        if not back and draft.keys and not wanted.is_one_row_each(draft.keys, self.clause):
            self.span = time  # 채널마다 그 기간의 증가량 is the last less the first
            return
        if (
            not back
            and dates.grain_of(time, self.profile) == "day"
            and not self.clause.places(Best)
        ):
            raise Ask("query.no_periods")
        if (
            not is_figure(self.value)
            and wanted.is_one_row_each((*inside, *keys), self.clause)
            or back == "row"
        ):
            self.draft = replace(draft, keys=tuple(dict.fromkeys(inside)))
        elif not grain:
            raise Ask("query.no_periods")
        else:
            self.draft = replace(draft, keys=tuple(dict.fromkeys((*inside, *keys))))

    def _window(
        self, value: Expr, within: tuple[Expr, ...], times: list[Expr], lift: tree.Change
    ) -> Expr:
        """`lift` makes a value of the rows into one of whatever is being lined up."""
        spoken = tuple(
            Key(value if k.value == IT else lift(k.value), k.descending)
            for k in self._order()
            if not pending_name(k.value)
        )
        in_time = tuple(Key(lift(time)) for time in times)
        if self.name == "rank":
            is_down = (
                self.extras[0] if self.extras[0] is not None else not spoken or spoken[0].descending
            )
            return Window("rank", (), within, (Key(value, bool(is_down)),))
        if self.name == "change":
            back, measure = map(str, self.extras)
            steps = self._steps(back, times)
            before = (
                Window("earlier", (value, lift(steps[0]), Literal(steps[1])), within)
                if steps
                else Window("previous", (value,), within, in_time or spoken or _IN_FILE_ORDER)
            )
            return wanted.change(value, before, measure)
        order = spoken or in_time or _IN_FILE_ORDER
        if self.name == "moving":
            return Window("mean", (value,), within, order, int(str(self.extras[0])))
        total = Window("sum", (value,), within, order)
        return (
            total
            if self.name == "running"
            else call("multiply", call("divide", total, Window("sum", (value,), within)), 100)
        )

    def _steps(self, back: str, times: list[Expr]) -> tuple[Expr, int] | None:
        """A number for each period, and how many of them lie between a row and the earlier one."""
        if back in ("", "row") or not times:
            return None
        own = next(
            (
                dates.grain_of(key, self.profile)
                for _, key in reversed(self.draft.keys)
                if self._is_time(key)
            ),
            "",
        )
        own = own or {"same_period": "month"}.get(back, back)
        count = _YEAR_IN.get(own, 0) if back in ("year", "same_period") else int(own == back)
        column = next(p for p in tree.walk(times[0]) if isinstance(p, Column))
        number = dates.index(column if column.kind == "date" else dates.CALENDAR, own, self.profile)
        if not count or number is None:
            raise Ask("query.no_periods")
        return number, count

    def _label(self) -> str:
        key = str(self.extras[1]) if self.name == "change" else self.name
        return str(_WORDS["growth_labels"][key].format(explain.label(self.value), *self.extras))

    def _late_conditions(self) -> list[int]:
        """'3월의 전월 대비' needs February, so March is chosen afterwards."""
        places = self.clause.places(Where)
        conditions = {at: self.clause.parts[at].core.condition for at in places}
        return [
            at
            for at, condition in conditions.items()
            if any(map(pending_name, tree.walk(condition)))
            or self.name == "change"
            and all(map(self._is_time, row_columns(condition)))
        ]

    def _on_rows(self) -> tuple[Draft, tuple[str, Expr]]:
        draft, clause, late = self.draft, self.clause, self._late_conditions()
        for at in (at for at in clause.places(Where) if at not in late):
            draft = choose.where(draft, clause, at)
            clause.put(at, Flag("lent"))
        time = (
            self._time()
            if self.name != "rank" and (self.name == "change" or not self._order())
            else None
        )
        within = tuple(key for _, key in draft.keys)
        value = self._window(self.value, within, [time] if time else [], lambda each: each)
        change = clause.close.change
        is_column = getattr(change, "name", "") == "derive" and change.arguments[1] == self.said  # type: ignore[union-attr]
        name = is_column and change.arguments[0] or self._label()  # type: ignore[union-attr]
        column = Column(name, "number")
        wants = [v for _, v in draft.shown]
        is_beside = all(v in (self.said, self.value) or v in within for v in wants)
        shown = () if is_beside and not clause.places(Best) else draft.shown
        clause.keys = ()
        return replace(draft, rows=tree.Derive(draft.rows, name, value), keys=(), shown=shown), (
            name,
            column,
        )

    def _on_groups(self) -> tuple[Draft, tuple[str, Expr]]:
        draft, clause = self.draft, self.clause
        if not draft.keys and self.name == "rank":
            names = [v for _, v in draft.shown if clause.is_name(v)] + [
                t.column for t in clause.all(Thing) if t.column
            ]
            draft = replace(draft, keys=tuple((dates.name_of(name), name) for name in names[:1]))
        if not draft.keys:
            raise Unfit
        value = self.value
        if not is_figure(value):
            is_single = not wanted.is_additive(value, clause) and wanted.is_one_row_each(
                draft.keys, clause
            )
            value = Aggregate("mean", (value,)) if is_single else wanted.total(value, clause)
        times = [key for _, key in draft.keys if self._is_time(key)]
        within = tuple(key for _, key in draft.keys if key not in times) if times else ()
        if self.name == "rank":
            within = tuple(key for _, key in draft.keys[:-1])
        starts = [next(p for p in tree.walk(key) if isinstance(p, Column)) for key in times]

        def lift(each: Expr) -> Expr:
            if is_figure(each) or each in dict(draft.keys).values():
                return each
            return value if each == self.value else Aggregate("min", (each,))

        made = self._window(value, within, [*dict.fromkeys(starts)], lift)
        for at in self._late_conditions():
            condition = clause.parts[at].core.condition
            if not any(map(pending_name, tree.walk(condition))):
                clause.put(at, Where(_lifted(condition)))
        shown = tuple(
            (explain.label(value), value) if v == self.value else (n, v) for n, v in draft.shown
        )
        if value not in dict(shown).values():
            shown = ((explain.label(value), value), *shown)
        if not any(self.said in tree.walk(v) for _, v in shown):
            shown = (*shown, (self._label(), made))
        return replace(draft, shown=shown), (self._label(), made)


def _lifted(condition: Expr) -> Expr:
    return (
        Aggregate("min", (condition,))
        if isinstance(condition, Column)
        else tree.mapped(condition, _lifted)
    )
