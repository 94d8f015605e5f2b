"""run's own reading of a sentence about tables, made with the tables open.

parse works blind: it cannot know that 매매가 is one word. Where the query reader can read the
whole sentence, its steps are what runs.
"""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hangyeol.tools import catalog, graph, lexicon
from hangyeol.tools.asking import Ask
from hangyeol.tools.documents import Edge, Graph, Node, Value
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.korean.text import checked
from hangyeol.tools.parse import pipeline
from hangyeol.tools.query import tree
from hangyeol.tools.query.read import followups, reader
from hangyeol.tools.query.read.draft import Draft, lowered
from hangyeol.tools.query.read.parts import Save
from hangyeol.tools.query.read.reader import Step
from hangyeol.tools.run import places, plan, sheets, unread
from hangyeol.tools.run.calls import Context, Memory, Workplace
from hangyeol.tools.table import readers

_WORDS = lexicon.load("run/rereading")
_SUFFIX = re.compile(rf"\.(?:{'|'.join(_WORDS['suffixes'])})(?![A-Za-z0-9])", re.IGNORECASE)
_SAVE, _SHOW, _CHART = "결과_저장", "결과_표시", "차트"
_SPACED_NAME = 6  # words


class Own(NamedTuple):
    graph: Graph
    readings: dict[str, Step | Ask | HangyeolError] = {}  # by node
    tables: tuple[str, ...] = ()  # the phrases that name its files
    question: Ask | None = None  # the reader's own, where the graph is parse's for want of better


def planned(
    request: str | Graph, place: Workplace, timeout: float, memory: Memory, progress: plan.Progress
) -> plan.Plan:
    def make(own: Own) -> plan.Plan:
        context = Context(own.graph, place, timeout, memory)
        context.readings, context.tables = own.readings, own.tables
        return plan.make(context, progress)

    own = _followed(request, place, memory) or of(request, place)
    made = make(own)
    if own.question and not made.is_sound and not _is_telling(made, own.question, own.tables):
        return make(_stopped(own.graph["발화"], None, own.question, own.tables))
    return made


def _is_telling(made: plan.Plan, question: Ask, tables: tuple[str, ...]) -> bool:
    """Whether what stopped parse's graph is the request's own fault, and not a misreading."""
    whole = made.context.graph
    text, is_other_work = whole["발화"], _is_other_work(whole)
    if "금지" in whole or made.doubts:  # Doubts were weighed against the question already.
        return True
    for stop in (step.stop for step in made.steps if step.stop):
        if isinstance(stop, Ask):
            if is_other_work or stop.key.startswith(tuple(_WORDS["exact_questions"])):
                return True
        elif stop.code == "no_connector":
            if is_other_work or re.search(_WORDS["prose"], text):
                return True
        elif stop.code == "file_not_found":
            if any(_SUFFIX.search(word) and word not in " ".join(tables) for word in _paths(text)):
                return True
        elif stop.code != "unknown_column" or _is_plain(text, stop, question, tables):
            return True
    return False


def _is_other_work(parsed: Graph) -> bool:
    tools = {node["도구"] for node in parsed["노드"]} - {*_WORDS["table_tools"], _CHART}
    return any(not tool.startswith("미등록") for tool in tools)


def _paths(text: str) -> list[str]:
    """The words that look like files to be read."""
    return re.findall(r"[\w./-]+\.[A-Za-z]+", re.sub(_WORDS["saved_as"], "", text))


def _is_plain(text: str, error: HangyeolError, question: Ask, tables: tuple[str, ...]) -> bool:
    """단가 합계: short, and both readings miss the same one noun where a column would stand."""
    spoken = question.values.get("spoken", "")
    if any(_is_slip(spoken, option) for option in question.options):
        return False
    first = re.split(_WORDS["next_clause"], text)[0]
    is_short = len(first.split()) - len(" ".join(tables).split()) <= _WORDS["plain_words"]
    return is_short and repr(spoken) in error.message and not re.search(_WORDS["no_noun"], spoken)


def _is_slip(spoken: str, column: str) -> bool:
    """금엑 for 금액: one letter differs."""
    typed, meant = (unicodedata.normalize("NFD", word) for word in (spoken, column))
    return len(typed) == len(meant) > 3 and sum(map(str.__ne__, typed, meant)) == 1


def following(text: str) -> Graph:
    """The graph that asks for a request to be read against the last turn's query."""
    arguments: dict[str, Value] = {"대상": lexicon.say("chat", "last"), "질의": text}
    return _graph(text, [{"번호": "n1", "도구": _SHOW, "술어": "", "인자": arguments}])


def _followed(request: str | Graph, place: Workplace, memory: Memory) -> Own | None:
    if isinstance(request, str) or not memory.last or len(request["노드"]) != 1:
        return None
    text = request["노드"][0]["인자"].get("질의")  # An answer may have mended it.
    if not isinstance(text, str) or request["노드"] != following(text)["노드"]:
        return None
    tables = (lexicon.say("chat", "last"),)
    stop: Ask | HangyeolError = Ask("chat.which_file")
    known = catalog.of(place.config)
    if _named(text, place) or any(map(_SUFFIX.search, _paths(text))):
        memory.is_unread, memory.last = True, None
    elif place.config.tools and not _is_local(pipeline.parse(text, known), place):
        memory.is_unread = not followups.means_the_file(text, memory.last)
    else:
        try:
            steps = followups.read(checked(text), place.setting, memory.last)
            return _labelled(text, steps, None, tables, is_follow_up=True)
        except reader.Unread as failure:
            memory.is_unread = not followups.means_the_file(text, memory.last)
            if memory.is_unread or not _is_other_work(pipeline.parse(text, known)):
                stop = failure.stop
        except (Ask, HangyeolError) as error:
            stop = error
    return _stopped(text, None, stop, tables)


def of(request: str | Graph, place: Workplace) -> Own:
    """A graph is read again only if its nodes are what parse makes of its 발화."""
    known = catalog.of(place.config)
    text = checked(request) if isinstance(request, str) else request["발화"]
    parsed: Callable[[], Graph] = lambda: pipeline.parse(text, known)  # noqa: E731
    if not isinstance(request, str) and len(request["노드"]) == 1:
        clause = request["노드"][0]["인자"].get("질의")
        if isinstance(clause, str) and not request["노드"][0]["술어"] and _named(clause, place):
            return of(clause, place)  # A whole request that run asked about, perhaps mended since.
    named = _named(text, place)
    if not isinstance(request, str):
        given = request
        if not named or "금지" in given or parsed()["노드"] != given["노드"]:
            return Own(given)
        parsed = lambda: given  # noqa: E731
    if not named or place.config.tools and not _is_local(parsed(), place):
        return Own(parsed())
    tables = tuple(dict.fromkeys(named.values()))
    try:
        steps = _read(text, named, place)
    except reader.Unread as failure:
        return _unread(text, parsed(), failure.stop, tables, place)
    except (Ask, HangyeolError) as stop:
        return _stopped(text, _if_clear(text, known), stop, tables)
    if any(re.fullmatch(_WORDS["prose"], step.verb) for step in steps):
        return Own(parsed())  # The 보고서 of 보고서 작성해줘 is no form of 보다.
    return _labelled(text, steps, _if_clear(text, known), tables)


def _if_clear(text: str, known: catalog.Catalog) -> Graph | None:
    found = pipeline.parse(text, known)
    return None if found["불확실성"] or "금지" in found else found


def _is_local(parsed: Graph, place: Workplace) -> bool:
    return not any(node["도구"] in place.config.tools for node in parsed["노드"])


def _named(text: str, place: Workplace) -> dict[str, str]:
    """The words that name each table, and the phrase that opens it."""
    found = {}
    for start, end, name in _files(text, place) if len(text) < _WORDS["longest"] else ():
        sheet = re.match(_WORDS["sheet"], text[end:])
        if sheet and places.split_sheet(f"{name} {sheet[1]}")[1]:
            found[text[start : end + sheet.end()]] = f"{name} {sheet[1]}"
        else:
            found[text[start:end]] = name
    if found or _SUFFIX.search(re.sub(_WORDS["saved_as"], "", text)):
        return found
    for name in place.sandbox.names_in(""):  # 매출 파일에서
        stem = os.path.splitext(name)[0]
        if stem and _SUFFIX.search(name) and stem in text:
            if re.search(rf"(?<![\w.]){re.escape(stem)}{_WORDS['called_a_table']}", text):
                if found.setdefault(stem, name) != name:
                    return {}
    return found


def _files(text: str, place: Workplace) -> Iterator[tuple[int, int, str]]:
    targets = {found.start(1) for found in re.finditer(_WORDS["saved_as"], text)}
    for suffix in _SUFFIX.finditer(text):
        before = text[: suffix.start()]
        starts = [found.start() for found in re.finditer(r"(?<![^\s'\"‘“「`(,])\S", before)]
        for start in starts[-_SPACED_NAME:] if suffix.start() not in targets else ():
            if _is_file(name := text[start : suffix.end()], place):
                is_quoted = start > 0 and text[start - 1] in "'\"‘“「`"
                yield start - is_quoted, suffix.end() + is_quoted, name
                break


def _is_file(name: str, place: Workplace) -> bool:
    try:
        return os.path.isfile(place.sandbox.find(name) or "")
    except (HangyeolError, OSError, ValueError):  # The step that reads it will say why.
        return False


def _read(text: str, named: dict[str, str], place: Workplace) -> list[Step]:
    files: dict[str, tree.Query] = {}
    for said, phrase in named.items():
        name, sheet = places.split_sheet(phrase)
        file = place.file(*places.existing(name, place.sandbox), sheet)
        try:
            table = readers.as_table(place.read(file), name)
        except HangyeolError as error:
            if error.code in ("not_a_table", "unknown_sheet") or sheets.is_all(sheet):
                raise reader.Unread(error) from None
            raise
        if isinstance(place.read(file), str) and not re.search(_WORDS["of_a_table"], text):
            raise reader.Unread(HangyeolError("not_a_table", name))
        files[said] = place.scan(phrase, table)
        place.origins[table], place.files[table] = phrase, file
        if table.other_sheets and not re.search(_WORDS["any_sheet"], text):
            unread.refuse(table, name, [text.replace(said, " ")], place.setting)
    if len(re.findall(_WORDS["any_sheet"], text)) > sum(
        places.split_sheet(p)[1] != "" for p in named.values()
    ):
        raise reader.Unread(HangyeolError("unknown_sheet", text))  # Sheets in a list are parse's.
    return reader.request(text, place.setting, files)


def _unread(
    text: str, parsed: Graph, stop: Ask | HangyeolError, tables: tuple[str, ...], place: Workplace
) -> Own:
    """parse knows more of requests at large. Where it too is in doubt, our question is better."""
    tools = {node["도구"] for node in parsed["노드"] if not node["도구"].startswith("미등록")}
    kinds = {doubt["종류"] for doubt in parsed["불확실성"]} - {"의미부류미분류"}
    is_ours = tools <= set(_WORDS["table_tools"]) and isinstance(stop, Ask) and "금지" not in parsed
    is_vague = isinstance(stop, Ask) and stop.key == "query.unclear"
    if not is_ours or not kinds or is_vague and kinds <= set(_WORDS["exact_doubts"]):
        return Own(parsed, {}, tables, stop if isinstance(stop, Ask) else None)
    return _stopped(text, None, stop, tables)


def _stopped(
    text: str, parsed: Graph | None, stop: Ask | HangyeolError, tables: tuple[str, ...]
) -> Own:
    if parsed and parsed["노드"] and isinstance(stop, HangyeolError):
        return Own(parsed)  # Its own step will meet the error.
    nodes = [node for node in parsed["노드"] if node["도구"] != _SAVE] if parsed else []
    if parsed and len(nodes) == 1 and not graph.referents(nodes[0]["인자"]):
        return Own(parsed, {nodes[0]["번호"]: stop})
    node: Node = {
        "번호": "n1",
        "도구": _SHOW,
        "술어": "",
        "인자": {"대상": _one(tables), "질의": text},
    }
    return Own(_graph(text, [node]), {"n1": stop})


def _one(phrases: tuple[str, ...]) -> Value:
    return phrases[0] if len(phrases) == 1 else list(phrases)


def _graph(text: str, nodes: list[Node]) -> Graph:
    pairs = zip(nodes, nodes[1:], strict=False)
    edges: list[Edge] = [
        {"출발": a["번호"], "도착": b["번호"], "유형": "선행조건"} for a, b in pairs
    ]
    return {"발화": text, "실행방식": "즉시", "노드": nodes, "간선": edges, "불확실성": []}


def _labelled(
    text: str,
    steps: list[Step],
    parsed: Graph | None,
    tables: tuple[str, ...],
    is_follow_up: bool = False,
) -> Own:
    """Where parse's nodes are these steps, one for one, the report keeps parse's graph."""
    nodes: list[Node] = []
    readings: dict[str, Step | Ask | HangyeolError] = {}
    before = Draft(tree.chain(steps[0].draft.rows)[0])
    is_aside = False
    for step in steps:
        source = graph.reference(nodes[-1]["번호"]) if nodes else _one(tables)
        save = step.close.change if isinstance(step.close.change, Save) else None
        if before.is_one_figure and not set(before.shown) & set(step.draft.shown):
            source, is_aside = _one(tables), True  # That figure is reported as its own step's.
        if save and is_aside and is_follow_up:
            return _stopped(text, None, Ask("query.from_which", spoken=step.said), tables)
        if save and is_aside:
            return Own(pipeline.parse(text))  # It may be of the last figure, or of them all.
        if not save or lowered(step.draft) != lowered(before) or is_follow_up and not nodes:
            said = step.said.removesuffix(step.verb).strip() if save else step.said
            number = f"n{len(nodes) + 1}"
            tool = _tool(before, step)
            nodes.append(
                {
                    "번호": number,
                    "도구": tool,
                    "술어": step.verb,
                    "인자": {"대상": source, "질의": said},
                }
            )
            readings[number], source = step, graph.reference(number)
        if save:
            nodes.append(_saving(f"n{len(nodes) + 1}", source, save, step))
        before = step.draft
    if parsed and _is_same(parsed, nodes):
        return Own(parsed, readings, tables)
    return Own(_graph(text, nodes), readings, tables)


def _saving(number: str, source: Value, save: Save, step: Step) -> Node:
    names = tuple(save.name.splitlines())
    roles: dict[str, Value] = {"대상": source, "도착점": _one(names), "출력형식": save.format}
    if save.chart:
        roles["방법"] = "" if save.chart == "auto" else save.chart
    elif step.draft.keys and not step.draft.is_grouped:
        roles["기준치"] = _one(tuple(name for name, _ in step.draft.keys))
    arguments = {role: value for role, value in roles.items() if value}
    return {
        "번호": number,
        "도구": _CHART if save.chart else _SAVE,
        "술어": step.verb,
        "인자": arguments,
    }


def _is_same(parsed: Graph, nodes: list[Node]) -> bool:
    if len(parsed["노드"]) != len(nodes):
        return False
    pairs = {(edge["출발"], edge["도착"]) for edge in parsed["간선"]}
    if pairs != {(f"n{at}", f"n{at + 1}") for at in range(1, len(nodes))}:
        return False
    return all(
        theirs["인자"] == ours["인자"] or not {theirs["도구"], ours["도구"]} & {_SAVE, _CHART}
        for theirs, ours in zip(parsed["노드"], nodes, strict=True)
    ) and all("조건" not in node and "시간" not in node["인자"] for node in parsed["노드"])


def _tool(before: Draft, step: Step) -> str:
    """The tool that says most of what the clause did."""
    known = tree.chain(lowered(before))
    made = {type(node).__name__ for node in tree.chain(lowered(step.draft)) if node not in known}
    tools: dict[str, str] = _WORDS["tools"]
    if step.close.sense == "sort" and made & {"Sort"}:
        return tools["Sort"]
    plain = tools["read"] if step.close.sense == "read" else _SHOW
    is_shown = step.close.sense in ("show", "ask") and not made & {"Group", "Derive", "Join"}
    return plain if is_shown else next((tools[kind] for kind in tools if kind in made), plain)
