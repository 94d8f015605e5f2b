"""From a graph to a plan that has been checked whole. Planning reads, and changes nothing."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hangyeol.tools import catalog, graph, lexicon
from hangyeol.tools.asking import Ask
from hangyeol.tools.documents import Doubt, Graph, Node, Prohibition, Value
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.run import chains, each, registry, verdicts
from hangyeol.tools.run.calls import Action, Call, Context, Outcome
from hangyeol.tools.run.steps import tables
from hangyeol.tools.run.wording import say

Progress = Callable[[str], None]

_HARMLESS = "의미부류미분류"
_RECOVERED = "LLM복원"


class Step:
    """One node on its way through planning and execution."""

    def __init__(self, node: Node, position: int, needs: set[str]) -> None:
        self.node = node
        self.number = node["번호"]
        self.position = position
        self.needs = needs
        self.action: Action | None = None
        self.outcome: Outcome | None = None  # a step with no effect may have it from the plan
        self.stop: Ask | HangyeolError | None = None
        self.is_done = False
        self.test: verdicts.Test | None = None
        self.is_excused = False  # its 조건 does not hold, or it needs the result of such a step

    @property
    def line(self) -> str:
        text = self.action.line if self.action else say("unplanned", tool=self.node["도구"])
        text = self.outcome and self.outcome.line or text
        if self.is_excused:
            text = say("excused", tool=self.node["도구"])
        if "조건" in self.node:
            text = f"({self.node['조건']}) {text}"
        return f"{self.position}. {text}"

    @property
    def is_outside(self) -> bool:
        return bool(self.action and self.action.outside)

    def is_ruled_out(self, context: Context) -> bool:
        """Judges the step's 조건, once the result that it rests on is known."""
        test = self.test
        leans_on = {*graph.referents(self.node["인자"]), *(test.needs if test else ())}
        if leans_on & context.excused or (
            test and test.needs <= context.values.keys() and not test.holds()
        ):
            context.excused.add(self.number)
            self.is_excused = True
        return self.is_excused

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Keep whatever stops the step, instead of letting it end the run."""
        try:
            yield
        except (Ask, HangyeolError) as stop:
            self.stop = stop
        except OSError as error:
            self.stop = HangyeolError("file_error", _refusal(error))
        except UnicodeError as error:
            self.stop = HangyeolError("bad_encoding", f"the text is not valid Unicode: {error}")
        except RecursionError:
            self.stop = HangyeolError("too_deep", "the data is nested too deeply")
        except MemoryError:
            self.stop = HangyeolError("too_large", "the data does not fit in memory")


class Plan:
    def __init__(self, context: Context) -> None:
        self.context = context
        needs = graph.needs(context.graph)
        self.steps = [
            Step(node, at, needs[node["번호"]]) for at, node in enumerate(context.nodes, 1)
        ]
        self.doubts = list(_doubts(context.graph))

    @property
    def is_sound(self) -> bool:
        return not self.doubts and not any(step.stop for step in self.steps)

    @property
    def lines(self) -> list[str]:
        return [step.line for step in self.steps]

    @property
    def approvals(self) -> list[str]:
        recovered = any(doubt["종류"] == _RECOVERED for doubt in self.context.graph["불확실성"])
        of_steps = [each for step in self.steps if step.action for each in step.action.approvals]
        return [say("approve_recovered")] * recovered + of_steps


def make(context: Context, progress: Progress) -> Plan:
    """The plan. Unless it `is_sound`, its doubts and its steps' stops say why it cannot run."""
    plan = Plan(context)
    if plan.doubts:
        return plan
    for step in plan.steps:
        with step.attempt():
            _check_node(step.node, context)
    if plan.is_sound:  # No file is opened for a request that could not run anyway.
        for step in plan.steps:
            with step.attempt():
                _prepare(step, context, progress)
    return plan


def _doubts(whole: Graph) -> Iterator[tuple[str | None, Ask]]:
    """The questions that parse left open, each with its node."""
    doubts = [doubt for doubt in whole["불확실성"] if doubt["종류"] not in (_HARMLESS, _RECOVERED)]
    for doubt in doubts:
        yield doubt["노드"], _question(doubt, whole["발화"])
    if not doubts and not whole["노드"]:
        yield None, Ask("run.only_prohibitions" if whole.get("금지") else "run.doubt_명령아님")


def _question(doubt: Doubt, utterance: str) -> Ask:
    start, end = doubt["구간"]
    key = "doubt_" + doubt["종류"]
    known = key in lexicon.load("messages/run")
    spoken = utterance[start:end] or doubt["근거"]
    return Ask("run." + (key if known else "doubt"), doubt["후보"], spoken=spoken)


def _check_node(node: Node, context: Context) -> None:
    """What can be told from the graph alone."""
    tool, arguments, config = node["도구"], node["인자"], context.config
    if any(_covers(forbidden, node) for forbidden in context.graph.get("금지", [])):
        raise Ask("run.forbidden", tool=tool)
    if _is_read(node, context):
        return
    registry.tool_for(tool, config)
    conditional = any(edge["유형"] == "조건" for edge in context.edges_to[node["번호"]])
    if conditional and "조건" not in node:
        raise Ask("run.unsaid_condition", tool=tool)
    if "시간" in arguments and not registry.is_bound(tool, config):
        raise Ask("run.later", time=", ".join(graph.phrases(arguments["시간"])))
    frame = catalog.of(config).frames.get(tool)
    if gaps := frame.missing(arguments) if frame else []:
        raise Ask("run.missing", tool=tool, role=", ".join(gaps[0]))


def _is_read(node: Node, context: Context) -> bool:
    """Whether the query reader has the node's words as a whole clause."""
    is_clause = "질의" in node["인자"] and not registry.is_bound(node["도구"], context.config)
    return is_clause or node["번호"] in context.readings


def _covers(forbidden: Prohibition, node: Node) -> bool:
    """Whether the node may be the forbidden action: the same tool, and no argument that differs."""
    shared = forbidden["인자"].keys() & node["인자"].keys()
    return forbidden["도구"] == node["도구"] and all(
        _may_be_same(forbidden["인자"][role], node["인자"][role]) for role in shared
    )


def _may_be_same(one: Value, other: Value) -> bool:
    return one == other or any(
        bool(graph.referent(a)) != bool(graph.referent(b))  # a result may be that very file
        or set(a.split()) <= set(b.split())
        or set(b.split()) <= set(a.split())
        for a in graph.phrases(one)
        for b in graph.phrases(other)
    )


def _prepare(step: Step, context: Context, progress: Progress) -> None:
    if "조건" in step.node:
        step.test = verdicts.Test(step.node, context)
        step.needs |= step.test.needs
    # A connector may change the files that a 조건 after it speaks of.
    is_undecided = step.test is not None and bool(step.needs & context.unsettled)
    if not is_undecided and step.is_ruled_out(context):
        return
    call = Call(step.node, context)
    is_read = _is_read(step.node, context)
    tool = tables.as_read if is_read else registry.tool_for(step.node["도구"], context.config)
    if not is_read and not registry.is_bound(step.node["도구"], context.config):
        chains.refuse_open_source(call)
    action = tool(call)
    for role in call.unused:
        raise call.cannot_use(role)
    # A connector is given the list itself, to take one by one.
    if (
        call.ignores_each
        and not action.outside
        and not each.is_idle(step.node, context.nodes, call.users)
    ):
        raise Ask("combining.not_for_each", tool=step.node["도구"])
    step.action = action
    step.needs |= call.needs
    behind = (context.drawn_on.get(node, ()) for node in call.needs)
    context.drawn_on[step.number] = set(call.files).union(*behind)
    if action.outside or step.needs & context.unsettled:
        context.unsettled.add(step.number)
    is_open = step.test and not step.test.needs <= context.values.keys()
    if is_undecided or is_open or not call.is_known:
        return
    if action.effect:
        if action.foresee:
            context.values[step.number] = action.foresee()
    elif step.number in context.unsettled:
        # This is only a check. The step starts afresh, on the files as the connector leaves them.
        context.values[step.number] = action.perform().value
        context.notes.pop(step.number, None)
        step.action = tool(Call(step.node, context))
    else:
        step.outcome = action.perform()
        progress(step.line)
        context.values[step.number] = step.outcome.value


def _refusal(error: OSError) -> str:
    """The system's words, with the file's own name and without the number."""
    cause = error.strerror or str(error)
    return (
        f"{os.path.basename(error.filename)}: {cause}" if isinstance(error.filename, str) else cause
    )
