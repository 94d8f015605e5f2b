"""A query in Korean, with its real columns and dates, so that a reader can check the work."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from hangyeol.tools.query import tree
from hangyeol.tools.query.execute.identity import identity
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Aggregate, Call, Column, Expr, Key, Literal, Query, Window
from hangyeol.tools.query.wording import (
    WORDS,
    bins,
    by,
    cases,
    conjuncts,
    fill,
    label,
    listed,
    noun,
    order,
    phrase,
    piece,
    rounding,
)

__all__ = ["label", "phrase", "sentences"]


def sentences(query: Query, known: Iterable[Query] = ()) -> list[str]:
    """One for each node above the Scan, but for the `known` queries and what they rest on."""
    return _sentences(query, {identity(node) for each in known for node in tree.chain(each)})


def _sentences(query: Query, known: set[Hashable]) -> list[str]:
    found = []
    for node, told in zip(tree.chain(query)[1:], _as_told(query), strict=True):
        if told is None or identity(node) in known:
            continue
        sentence = _NODES[type(told)](told)
        # What was done to a second table is in no chain, and would otherwise go unsaid.
        if isinstance(node, tree.Join | tree.Union) and (inner := _sentences(node.other, known)):
            sentence = piece("worked_out", sentence, _file(node.other), " ".join(inner))
        found.append(sentence)
    return found


def _as_told(query: Query) -> list[Query | None]:
    """Each node above the Scan as a person would tell it, or None for one that goes unsaid.

    A figure that only puts the groups in order is left out, with the Select that drops it.
    """
    source, *nodes = tree.chain(query)
    told: list[Query | None] = []
    hidden: dict[str, Expr] = {}
    periods: set[str] = set()
    for at, node in enumerate(nodes):
        if isinstance(node, tree.Group):
            hidden = _helpers(node, nodes[at + 1 :])
            periods = {name for name, key in node.keys if _function(key) == "period"}
            figures = tuple(each for each in node.figures if each[0] not in hidden)
            source = tree.Group(source, node.keys, figures)
        else:
            source = _retold(node, source, hidden, periods)
        is_idle = False
        if isinstance(source, tree.Select):
            is_idle = bool(hidden) and _keeps_all(source) and not _changed(source)
            hidden, periods = {}, periods - {name for name, _ in _changed(source)}
        told.append(None if is_idle else source)
    return told


def _function(value: Expr) -> str:
    return "" if isinstance(value, Column | Literal) else value.function


def _helpers(group: tree.Group, later: Sequence[Query]) -> dict[str, Expr]:
    """Its figures that only order the groups, each with what it stands for."""
    shown: list[Expr] = []
    for node in later:
        if isinstance(node, tree.Derive):
            shown += _outside_orders(node.value)
        elif isinstance(node, tree.Filter | tree.Select):
            shown += [part for each in tree.expressions(node) for part in _outside_orders(each)]
        elif not isinstance(node, tree.Sort | tree.Top):
            break
        if isinstance(node, tree.Select):
            names = {each.name for each in shown if isinstance(each, Column)}
            meant = {n: _stands_for(f, group.keys) for n, f in group.figures if n not in names}
            return {name: value for name, value in meant.items() if value}
    return {}


def _outside_orders(value: Expr) -> list[Expr]:
    inside = tree.parts(value)
    if isinstance(value, Window):
        own = value.arguments[:1] if value.function == "earlier" else value.arguments
        inside = (*own, *value.within)
    return [value, *(found for part in inside for found in _outside_orders(part))]


def _stands_for(figure: Aggregate, keys: tree.Named) -> Expr | None:
    if figure.function != "min" or figure.where:
        return None
    [own] = figure.arguments
    if _function(own) == "period_number":
        return own
    for name, key in keys:
        if _function(key) in ("period", "year") and tree.parts(key)[0] == own:
            return Column(name, "date")
        if bins(key) and _function(own) == "floor" and own in tree.walk(key):
            return Column(name, "number")
    return None


def _retold(node: Query, source: Query, hidden: dict[str, Expr], periods: set[str]) -> Query:
    def key(each: Key) -> Key:
        if isinstance(each.value, Column) and each.value.name in periods:
            return Key(Column(each.value.name, "date"), each.descending)
        return Key(change(each.value), each.descending)

    def change(value: Expr) -> Expr:
        return (
            hidden.get(value.name, value)
            if isinstance(value, Column)
            else tree.mapped(value, change)
        )

    match node:
        case tree.Sort() | tree.Top():
            return replace(node, source=source, order=tuple(map(key, node.order)))
        case tree.Filter():
            return tree.Filter(source, change(node.condition))
        case tree.Derive():
            return tree.Derive(source, node.name, change(node.value))
        case tree.Select():
            return tree.Select(source, tuple((n, change(value)) for n, value in node.columns))
    return node


def _columns(query: Query) -> list[str] | None:
    """Those of its result, where the tree alone tells them."""
    match query:
        case tree.Scan():
            return list(query.table.columns)
        case tree.Group():
            return [name for name, _ in (*query.keys, *query.figures)]
        case tree.Select():
            return [name for name, _ in query.columns]
        case tree.Filter() | tree.Sort() | tree.Top() | tree.Distinct():
            return _columns(query.source)
        case tree.Derive() if before := _columns(query.source):
            return list(dict.fromkeys([*before, query.name]))
    return None


def _keeps_all(node: tree.Select) -> bool:
    """Whether it has each column of its source in its place, if rounded or under a new name."""
    values = [(rounding(value) or (value,))[0] for _, value in node.columns]
    return [isinstance(each, Column) and each.name for each in values] == _columns(node.source)


def _changed(node: tree.Select) -> tree.Named:
    return tuple((n, v) for n, v in node.columns if not isinstance(v, Column) or v.name != n)


def _say(key: str, *values: object) -> str:
    return fill(WORDS["nodes"][key], *values)


def _file(query: Query) -> str:
    return query.name if isinstance(query, tree.Scan) else _file(query.source)


def _table(query: Query) -> str:
    return query.name if isinstance(query, tree.Scan) else piece("result_of", _file(query))


def _per(keys: Sequence[Expr]) -> str:
    apart = "".join(piece("apart", cases(key)) for key in keys if cases(key))
    others = [by(key) for key in keys if not cases(key)]
    return apart + (piece("per", ", ".join(others)) if others else "")


def _filter(node: tree.Filter) -> str:
    kept: list[Expr] = []
    dropped: list[Expr] = []
    for test in conjuncts(node.condition):
        if isinstance(test, Call) and test.function == "unless":
            dropped += test.arguments
        else:
            kept.append(test)
    wanted = phrase(Call("and", tuple(kept)))
    if not dropped:
        return _say("Filter", wanted)
    unwanted = phrase(Call("or", tuple(dropped)))
    return _say("Filter_both", wanted, unwanted) if kept else _say("Filter_drop", unwanted)


def _derive(node: tree.Derive) -> str:
    match node.value:
        case Call("coalesce", (Column(node.name), filler)):
            return _say("Derive_fill", node.name, noun(filler))
        case Call(
            "case", (Call("eq", (Column(node.name), Literal() as old)), new, Column(node.name))
        ):
            return _say("Derive_replace", node.name, noun(old), noun(new))
    is_there = any(isinstance(e, Column) and e.name == node.name for e in tree.walk(node.value))
    match rounding(node.value):
        case Column(node.name), how:
            return _say("Round", node.name, how)
        case own, how if not is_there:
            return _say("Derive_rounded", node.name, noun(own), how)
    return _say("Derive_change" if is_there else "Derive", node.name, noun(node.value))


def _group(node: tree.Group) -> str:
    keys = [key for _, key in node.keys]
    if not node.figures:
        return _say("Group_keys", listed(list(map(noun, keys))))
    # The greatest of a constant, such as 열 수, means nothing but by its name.
    figures = [
        name if each.function == "max" and isinstance(each.arguments[0], Literal) else noun(each)
        for name, each in node.figures
    ]
    return _say("Group", _per(keys), listed(figures))


def _top(node: tree.Top) -> str:
    is_share = node.share is not None
    rows = piece("share", noun(Literal(node.share))) if is_share else piece("count", node.count)
    if node.skip:
        is_one = node.count == 1 and not is_share
        rows = piece("nth", node.skip + 1) if is_one else piece("skipping", node.skip, rows)
        rows = piece("from_end", rows) if node.from_end else rows
    elif node.from_end or not node.order:
        rows = piece("last" if node.from_end else "first", rows)
    if node.order:
        rows = piece("along", order(node.order), rows)
    return _say("Top_ties" if node.keep_ties and node.order else "Top", _per(node.within), rows)


def _in_place(node: tree.Select) -> str:
    """The sentence for a Select that only rounds or only renames, or else ""."""
    changed = _changed(node)
    if not changed or not _keeps_all(node):
        return ""
    ways = {found[1] if (found := rounding(value)) else "" for _, value in changed}
    names, before = [name for name, _ in changed], [label(value) for _, value in changed]
    if ways == {""}:
        return _say("Rename", ", ".join(before), ", ".join(f"'{name}'" for name in names))
    return _say("Round", listed(names), *ways) if len(ways) == 1 and names == before else ""


def _select(node: tree.Select) -> str:
    if sentence := _in_place(node):
        return sentence
    if len(node.columns) == 1 and (found := rounding(node.columns[0][1])):
        return _say("Select_rounded", _named(node.columns[0][0], found[0]), found[1])
    kept: list[str] = []
    made: list[str] = []
    for name, value in node.columns:
        (kept if isinstance(value, Column) else made).append(_named(name, value))
    if not made:
        return _say("Select", ", ".join(kept))
    return (
        _say("Select_both", ", ".join(kept), listed(made))
        if kept
        else _say("Select_made", listed(made))
    )


def _named(name: str, value: Expr) -> str:
    return noun(value) if name == label(value) else piece("named", noun(value), name)


def _distinct(node: tree.Distinct) -> str:
    same = piece("same", ", ".join(map(noun, node.keys))) if node.keys else piece("all_same")
    return _say("Distinct_last" if node.keep_last else "Distinct", same)


def _join(node: tree.Join) -> str:
    keys = [own if own == its else piece("key_pair", own, its) for own, its in node.keys]
    key = "Join" if node.keep == "all" else "Join_" + node.keep
    return _say(key, _table(node.other), ", ".join(keys))


def _pivot(node: tree.Pivot) -> str:
    rows = piece("each", listed(node.rows)) if node.rows else ""
    key = "Pivot" if node.missing is None else "Pivot_missing"
    return _say(key, rows, node.across, node.value, noun(Literal(node.missing)))


_NODES: dict[type, Callable[[Any], str]] = {
    tree.Filter: _filter,
    tree.Derive: _derive,
    tree.Group: _group,
    tree.Sort: lambda node: _say("Sort", order(node.order)),
    tree.Top: _top,
    tree.Select: _select,
    tree.Distinct: _distinct,
    tree.Join: _join,
    tree.Union: lambda node: _say("Union", _table(node.other)),
    tree.Pivot: _pivot,
    tree.Unpivot: lambda node: _say("Unpivot", ", ".join(node.columns), node.name, node.value),
}
