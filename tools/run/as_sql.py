"""A sound plan as one SELECT, in place of carrying it out."""

import os
from typing import NamedTuple

from hangyeol.tools import given, graph
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.query import tree
from hangyeol.tools.query.read.draft import lowered
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.sql import printer, ties
from hangyeol.tools.query.sql.terms import unsayable
from hangyeol.tools.run.calls import Context
from hangyeol.tools.run.plan import Plan, Step
from hangyeol.tools.table.tables import Table


class Statement(NamedTuple):
    sql: str
    tables: dict[Table, list[str]]
    query: tree.Query


def statement(plan: Plan, wanted: given.Sql) -> Statement | None:
    """None where a step cannot be said: that step then holds the reason."""
    context, last = plan.context, plan.steps[-1]
    used = {number for step in plan.steps for number in graph.referents(step.node["인자"])}
    for step in plan.steps:
        with step.attempt():
            if "조건" in step.node:
                raise unsayable("a step that is taken only if something holds")
            if not step.outcome:
                raise unsayable(f"the step {step.node['도구']}", "a SELECT only gives rows")
            if step is not last and step.number not in used and not _leads_to(step, last, context):
                raise unsayable("several results in one SELECT", "ask for one at a time")
        if step.stop:
            return None
    with last.attempt():
        query = _whole(_query(last, context), context)
    if last.stop:
        return None
    names = _names(query, context, wanted)  # A slip in --table is a wrong call, and no step's.
    with last.attempt():
        if len({tuple(name) for name in names.values()}) < len(names):
            raise unsayable("two files as one table", "name each with --table FILE=NAME")
        engine, is_sample = context.setting.engine, bool(wanted.tables)
        sql = printer.printed(query, wanted.dialect, names, engine, is_sample)
        return Statement(sql, names, query)
    return None


def _leads_to(step: Step, last: Step, context: Context) -> bool:
    """Whether its rows are those that the last step goes on from."""
    drafts = context.drafts
    if step.number not in drafts or last.number not in drafts or drafts[step.number].shown:
        return False
    return drafts[step.number].rows in tree.chain(lowered(drafts[last.number]))


def _query(step: Step, context: Context) -> tree.Query:
    value, draft = context.values[step.number], context.drafts.get(step.number)
    if draft and draft.form == "key" and not isinstance(value, Table):
        name, key = draft.keys[0]
        return tree.Select(lowered(draft), ((name, tree.Column(name, tree.kind_of(key))),))
    if draft:
        return lowered(draft)
    if isinstance(value, Table):
        return tree.Scan("", value)
    before = graph.referent(step.node["인자"].get("대상"))
    if before in context.drafts and context.values[before] is value:
        return lowered(context.drafts[before])
    raise unsayable(f"the step {step.node['도구']}")


def _whole(query: tree.Query, context: Context) -> tree.Query:
    """With the query behind each table that a step has made, so that only files are scanned."""
    if isinstance(query, tree.Scan):
        if query.table in context.place.files:
            return query
        draft = context.memory.drafts.get(query.table)
        if not draft or tree.chain(draft.rows)[0] == query and lowered(draft) == query:
            raise unsayable("a table that is no query on a file")
        return _whole(lowered(draft), context)
    if isinstance(query, tree.Join | tree.Union):
        query = replace(query, other=_whole(query.other, context))
    return replace(query, source=_whole(query.source, context))


def _names(query: tree.Query, context: Context, wanted: given.Sql) -> dict[Table, list[str]]:
    scans = (node for node in ties.nodes(query) if isinstance(node, tree.Scan))
    files = {scan.table: context.place.files[scan.table] for scan in scans}
    spare, names, others = dict(wanted.tables), {}, []
    for table, file in files.items():
        base = os.path.basename(file.name)
        calls = [given.path_key(each) for each in (file.name, base)]
        if said := next((each for each in calls if each in wanted.tables), None):
            names[table] = wanted.tables[said].split(".")
            spare.pop(said, None)
            continue
        others.append(table)
        is_one_of_many = sum(each.path == file.path for each in files.values()) > 1
        sheet = f"_{file.sheet}" if is_one_of_many and file.sheet else ""
        names[table] = [os.path.splitext(base)[0] + sheet]
    if "" in spare and len(others) == 1:
        names[others[0]] = spare.pop("").split(".")
    for unused in spare:
        read = ", ".join(file.name for file in files.values())
        problem = f"the request does not read {unused}" if unused else "it is not clear whose it is"
        hint = f"write --table FILE=NAME; the files are {read}"
        raise HangyeolError("invalid_value", f"the table {spare[unused]}: {problem}", hint)
    return names
