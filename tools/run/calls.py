"""What a tool is: a function from a Call, one node's arguments, to an Action.

The function runs at plan time. It reads its arguments, resolves its paths, and fails or asks
about whatever it can already know. An argument that it never reads is asked about.
"""

import os
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from hangyeol.tools import graph, lexicon
from hangyeol.tools.asking import Ask
from hangyeol.tools.config import Config
from hangyeol.tools.documents import Edge, Graph, Node, Value
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.given import Encodings
from hangyeol.tools.korean import particles
from hangyeol.tools.query.read.draft import Draft, lowered
from hangyeol.tools.query.read.followups import Last
from hangyeol.tools.query.read.reader import Step
from hangyeol.tools.query.read.scene import Setting
from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Query, Scan, chain
from hangyeol.tools.run import each, places, sheets, unread
from hangyeol.tools.run.sandbox import Sandbox
from hangyeol.tools.run.wording import say
from hangyeol.tools.table import readers
from hangyeol.tools.table.readers import File, Result
from hangyeol.tools.table.tables import Notes, Table

_LONGEST_QUERY = 8  # nodes; a longer chain of steps goes on from its result, and stays linear


class Outcome(NamedTuple):
    value: Result  # what a reference to the step means
    output: Result = None  # what the report shows, where that is not the value
    notes: Mapping[str, int | str] = {}
    files: tuple[str, ...] = ()
    line: str = ""  # for the plan, where the work says more than its Action could


class Source(NamedTuple):
    """A file or an earlier result. `get` may be called only from an Action's functions."""

    name: str  # for errors
    label: str  # for the plan
    get: Callable[[], Result]
    node: str = ""  # whose result it is

    @property
    def as_object(self) -> str:
        return particles.attach(self.label, "을")

    def table(self) -> Table:
        return readers.as_table(self.get(), self.name)


class Action(NamedTuple):
    """A step, ready to be taken.

    One with no `effect` only computes, so the plan works it out as soon as its sources are known,
    and a wrong column or a bad cell stops the run before anything is written or sent.
    """

    line: str  # Korean, for the plan
    perform: Callable[[], Outcome]
    effect: bool = False  # it writes, deletes, or calls something outside
    approvals: tuple[str, ...] = ()  # Korean: each thing about it that needs a yes
    # For an effect: checks it against its sources without doing it, and gives its value to be.
    foresee: Callable[[], Result] | None = None
    outside: bool = False  # a connector does it, so it may run beside others, and change files


class Memory:
    """What chat carries from one run to the next."""

    def __init__(self, given: Mapping[str, Source], files: tuple[str, ...] = ()) -> None:
        self.given = given  # earlier results, by the phrase that stands for each
        self.files = files  # the files behind them; after the run, those behind `result`
        self.result: Result = None  # after the run: the value of its last step
        self.drafts: dict[Table, Draft] = {}  # the query behind each table that was made
        self.answers: dict[str, str] = {}  # to the reader's questions, by the words asked about
        self.can_ask = False
        self.last: Last | None = None  # the query behind `given`; after the run, behind `result`
        self.is_unread = False  # after the run: the request could not be read as a follow-up


class Workplace:
    """The files, settings and clock of one run."""

    def __init__(
        self, sandbox: Sandbox, encoding: Encodings, config: Config, setting: Setting
    ) -> None:
        self.sandbox, self.encoding, self.config, self.setting = sandbox, encoding, config, setting
        self.read = cache(self._read)
        self.files: dict[Table, File] = {}  # where each table that was read came from
        self._scans: dict[Table, Scan] = {}
        self.origins: dict[Table, str] = {}  # the phrase for each table that is a whole file

    def _read(self, file: File) -> Result:
        value = readers.read(file)
        if isinstance(value, Table):
            self.files[value] = file
        return value

    def file(self, name: str, path: str, sheet: str = "") -> File:
        return File(path, name, self.encoding.of(name), sheet, sheets.choose)

    def scan(self, name: str, table: Table) -> Scan:
        return self._scans.setdefault(table, Scan(name, table))


class Context:
    """What the steps of one run share."""

    def __init__(self, whole: Graph, place: Workplace, timeout: float, memory: Memory) -> None:
        self.graph, self.place, self.memory = whole, place, memory
        self.config, self.sandbox, self.setting = place.config, place.sandbox, place.setting
        self.encoding, self.read = place.encoding, place.read
        self.readings: Mapping[str, Step | Ask | HangyeolError] = {}  # run's own, by node
        self.tables: tuple[str, ...] = ()  # the files that those are on
        self.drafts: dict[str, Draft] = {}  # by node
        self.timeout = timeout
        self.nodes = graph.order(whole)
        self.positions = {node["번호"]: at for at, node in enumerate(self.nodes, 1)}
        self.edges_to: dict[str, list[Edge]] = {number: [] for number in self.positions}
        for edge in whole["간선"]:
            self.edges_to[edge["도착"]].append(edge)
        self.users: dict[str, list[Node]] = {number: [] for number in self.positions}
        for node in self.nodes:
            for number in graph.referents(node["인자"]):
                self.users[number].append(node)
        self.for_each = each.meant(self.nodes)  # nodes that 각각 speaks of
        self.bases: dict[str, Node | None] = {}  # by node: the step that its 조건 speaks of
        self.values: dict[str, Result] = {}  # by node, as each becomes known
        self.saves: dict[str, str] = {}  # real path -> the node that will write it
        self.savers: dict[str, str] = {}  # the same, by each name that the path goes by
        self.splitters: set[str] = set()  # nodes that save a file for each group
        self.excused: set[str] = set()  # nodes that a 조건 has ruled out
        self.notes: dict[str, Notes] = {}  # by node: what its readers remarked
        self.drawn_on: dict[str, set[str]] = {}  # by node: the files behind its result
        self.unsettled: set[str] = set()  # connectors' nodes, and all that come after one
        self.scaled: set[str] = set()  # nodes whose one figure is in thousands or the like

    def remember(self, number: str, value: Result, draft: Draft) -> None:
        self.drafts[number] = draft
        if isinstance(value, Table):
            self.memory.drafts[value] = draft

    def carry(self, number: str) -> None:
        """Leaves a step's result in the memory, with the query behind it."""
        memory, value = self.memory, self.values[number]
        memory.result, memory.files = value, tuple(sorted(self.drawn_on[number]))
        maker = number  # A save or a chart passes its source on.
        while maker not in self.drafts:
            before = graph.referent(self.node(maker)["인자"].get("대상"))
            if not before or self.values.get(before) is not value:
                break
            maker = before
        given = memory.given.get(str(self.node(maker)["인자"].get("대상")))
        if draft := self.drafts.get(maker):
            # The groups of a save are its files, and no part of the query.
            is_split = maker != number and not draft.is_grouped
            memory.last = self._last(replace(draft, keys=()) if is_split else draft)
        elif not (given and given.get() is value):
            memory.last = self._last(Draft(Scan("", value))) if isinstance(value, Table) else None

    def _last(self, draft: Draft) -> Last:
        """Its table gets a name that still means something in the next plan."""
        scan, *nodes = chain(draft.rows)
        assert isinstance(scan, Scan)
        origins, earlier = self.place.origins, self.memory.last
        if earlier and scan.name == earlier.name and scan.table not in origins:
            return Last(draft, earlier.is_on_file)
        name = origins.get(scan.table) or scan.name * (scan.name in origins.values())
        rows: Query = Scan(name or lexicon.say("chat", "last"), scan.table)
        for node in nodes:
            rows = node if isinstance(node, Scan) else replace(node, source=rows)
        return Last(draft.then(rows), bool(name))

    def node(self, number: str) -> Node:
        return self.nodes[self.positions[number] - 1]

    def will_save(self, path: str, number: str) -> None:
        self.saves[path] = number
        for name in (os.path.relpath(path, self.sandbox.folder), self.sandbox.shown(path), path):
            self.savers.setdefault(name, number)

    @cached_property
    def conversions(self) -> dict[str, Node]:
        """By node: the latest conversion to a format on the way to its result."""
        found: dict[str, Node] = {}
        for node in self.nodes:
            if node["도구"] == "형식_변환" and isinstance(node["인자"].get("출력형식"), str):
                found[node["번호"]] = node
            elif (before := graph.referent(node["인자"].get("대상"))) in found:
                found[node["번호"]] = found[before]
        return found


class Call:
    """One node's arguments. It remembers which were read, and which nodes they lean on."""

    def __init__(self, node: Node, context: Context) -> None:
        self.node = node
        self.context = context
        self.unused = dict(node["인자"])
        self.ignores_each = node["번호"] in context.for_each
        self.needs: set[str] = set()
        self.files: list[str] = []  # the names of those that are sources
        self._files_read: set[File] = set()

    @property
    def is_known(self) -> bool:
        """Whether every source that was named so far can be had now."""
        return self.needs <= self.context.values.keys()

    @property
    def users(self) -> list[Node]:
        """The steps that take this one's result."""
        return self.context.users[self.node["번호"]]

    def has(self, role: str) -> bool:
        return role in self.node["인자"]

    def value(self, role: str) -> Value | None:
        self.unused.pop(role, None)
        return self.node["인자"].get(role)

    def phrases(self, role: str) -> list[str]:
        """The role's phrases: none if it is absent."""
        value = self.value(role)
        if isinstance(value, dict):
            raise self.cannot_use(role)
        return [] if value is None else graph.phrases(value)

    def phrase(self, role: str) -> str:
        """The role's one phrase, or "" if it is absent."""
        phrases = self.phrases(role)
        if len(phrases) > 1:
            raise Ask("run.one_at_a_time", phrases, role=role)
        return phrases[0] if phrases else ""

    def for_each(self) -> bool:
        """Whether 각각 was spoken. A tool that reads this while planning answers for it."""
        self.ignores_each = False
        return self.node["번호"] in self.context.for_each

    def row_count(self) -> int | None:
        """수량 as a number of rows. A share, a sum of money or a period is not one."""
        return self.count(["", *lexicon.load("run/rows")["counters"]])

    def count(self, counters: list[str], least: int = 0) -> int | None:
        """수량 as a whole number of one of these counters."""
        quantity = self.value("수량")
        if quantity is None:
            return None
        if not isinstance(quantity, dict) or quantity.get("단위", "") not in counters:
            raise self.cannot_use("수량")
        if quantity["값"] < least or quantity["값"] % 1:
            raise self.cannot_use("수량")
        return int(quantity["값"])

    def source(self, phrase: str, within: str = "") -> Source:
        """The earlier result or the file that a phrase names, in the folder `within`."""
        context = self.context
        if phrase in context.memory.given:
            self.files += context.memory.files
            return context.memory.given[phrase]
        phrase, sheet = places.split_sheet(phrase)
        if node := graph.referent(phrase) or self._saver(phrase, within):
            if sheet:
                raise Ask("files.sheet_of_saved", file=phrase)
            self.needs.add(node)
            label = say("result_of", step=context.positions[node])
            return Source(f"the result of {node}", label, lambda: context.values[node], node)
        name, path = places.existing(phrase, context.sandbox, within)
        self.files.append(name)
        label = lexicon.say("files", "sheet_of", file=name, sheet=sheet) if sheet else name
        file = context.place.file(name, path, sheet)
        return Source(name, label, lambda: self._read(file))

    def draft(self, source: Source) -> Draft:
        """The query behind a source, for this step to add to."""
        context = self.context
        if source.node in context.drafts and source.node in context.readings:
            return context.drafts[source.node]
        table = source.table()
        known = context.memory.drafts.get(table)
        if known and len(chain(lowered(known))) < _LONGEST_QUERY:
            return known
        return Draft(context.place.scan(source.label, table))

    def take_all(self) -> None:
        """For a step whose words have all been read already."""
        self.unused.clear()
        self.ignores_each = False

    def cannot_use(self, role: str) -> Ask:
        """The question about an argument that the tool can do nothing with."""
        value = self.node["인자"][role]
        if isinstance(value, dict):
            spoken = f"{value['값']}{value.get('단위', '')}"
        else:
            spoken = ", ".join(graph.phrases(value))
        return Ask("run.cannot_use", tool=self.node["도구"], role=role, spoken=spoken)

    def _read(self, file: File) -> Result:
        value = self.context.read(file)
        if isinstance(value, Table) and file not in self._files_read:
            if value.other_sheets and not self.context.readings:
                said = list(unread.phrases_from(self.node, self.context.nodes))
                unread.refuse(value, file.name, said, self.context.setting)
            self._files_read.add(file)
            if not file.sheet:
                self.context.place.origins.setdefault(value, file.name)
            notes = self.context.notes.setdefault(self.node["번호"], {})
            for key, note in value.notes.items():
                notes[key] = f"{notes[key]}, {note}" if key in notes else note
        return value

    def _saver(self, phrase: str, within: str) -> str | None:
        """The earlier step that saves a file of this name: it is not on the disk yet."""
        name = os.path.normpath(os.path.join(within, places.path_of(phrase)))
        if self.context.savers.get(name) in self.context.splitters:
            raise Ask("groups.one_of_them", file=name)  # It holds only a part of that result.
        return self.context.savers.get(name)


Tool = Callable[[Call], Action]
