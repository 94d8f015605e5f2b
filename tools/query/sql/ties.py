"""Refuses a query whose rows rest on the order of the file's, which a table in SQL lacks."""

from collections import Counter
from collections.abc import Iterator

from hangyeol.tools.query import tree
from hangyeol.tools.query.execute import Engine
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.sql.terms import by_file_order, unsayable
from hangyeol.tools.query.tree import Aggregate, Query, Window
from hangyeol.tools.table.tables import Table


def nodes(query: Query) -> Iterator[Query]:
    for node in tree.chain(query):
        if isinstance(node, tree.Join | tree.Union):
            yield from nodes(node.other)
        yield node


def check(query: Query, engine: Engine, is_sample: bool) -> None:
    """A sample's ties say nothing of its table's, where the engine may break them as it likes."""
    is_open = False
    for node in nodes(query):
        is_open |= isinstance(node, tree.Top | tree.Distinct)
        for part in (part for value in tree.expressions(node) for part in tree.walk(value)):
            if isinstance(part, Window) and part.function == "earlier":
                _check_periods(part, node, engine)
            if isinstance(part, Window | Aggregate):
                is_open |= isinstance(part, Window) or part.function.startswith("at_")
    if is_open and not is_sample:
        rows = _rows(engine.table(query))
        if any(_rows(Engine().table(_mixed(query, step))) != rows for step in (1, 2, 3)):
            raise by_file_order("which of the rows that tie is meant")


def _check_periods(window: Window, node: Query, engine: Engine) -> None:
    assert not isinstance(node, tree.Scan)
    keys = [engine.values(each, node.source) for each in (window.arguments[1], *window.within)]
    filled = [key for key in zip(*keys, strict=True) if key[0] is not None]
    if len(set(filled)) < len(filled):
        raise unsayable("an earlier period's value where a period has several rows")


def _rows(table: Table) -> Counter[tuple[str, ...]]:
    return Counter(zip(*map(table.texts, table.columns), strict=True))


def _mixed(query: Query, step: int) -> Query:
    """The query on its files' rows taken backwards, every `step`th first."""
    if isinstance(query, tree.Scan):
        rows = sorted(range(len(query.table)), key=lambda row: (row % step, -row))
        return replace(query, table=query.table.take(rows))
    if isinstance(query, tree.Join | tree.Union):
        query = replace(query, other=_mixed(query.other, step))
    return replace(query, source=_mixed(query.source, step))
