"""The engine behind checks on a caller's arguments, for the command, Python and the server."""

import json
from collections.abc import Iterable, Sequence
from datetime import date, datetime

from hangyeol.tools import given, messages
from hangyeol.tools.errors import MAX_DEPTH, HangyeolError
from hangyeol.tools.jsons import tool_lists
from hangyeol.tools.korean.text import checked
from hangyeol.tools.route import log as logs
from hangyeol.tools.route.documents import Replay, Routing
from hangyeol.tools.route.log import Entry
from hangyeol.tools.route.router import Engine

_KEPT = 16  # engines
# To start quickly, the engine reads schemas that nothing has checked. Where it trips, they are
# checked, and only with sound ones is the fault ours.
_TRIPPED = (TypeError, AttributeError, LookupError, ValueError)


class Router:
    """`route`, with the tools and the log read once. Threads may share one.

    Every schema is checked here, so that a bad one shows when the app starts.
    """

    def __init__(
        self, tools: object, *, learn: Iterable[object] | None = None, kiwi: bool = False
    ) -> None:
        self._kiwi = kiwi
        with given.kiwi(kiwi):
            self._engine = engine(tools, entries(learn))
        _compile(self._engine)

    def route(
        self, text: str, *, now: str | date | None = None, context: Sequence[object] | None = None
    ) -> Routing:
        """A call, a question or a pass. `context` holds the messages before `text`."""
        with given.kiwi(self._kiwi):
            return answer(self._engine, text, now, context)

    def replay(self, calls: Iterable[object], *, now: str | date | None = None) -> Replay:
        """How many past calls it would have answered. `now` is for those that have none."""
        from hangyeol.tools.route.replay import replay

        with given.kiwi(self._kiwi):
            return replay(self._engine, entries(calls), given.moment(now))

    @staticmethod
    def message(routing: Routing) -> dict[str, object]:
        """A result as the assistant message of OpenAI's Chat Completions."""
        if routing["decision"] == "ask":
            return {"role": "assistant", "content": routing["question"]}
        said = messages.calling(
            (f"call_{number}", call["name"], call["arguments"])
            for number, call in enumerate(routing["calls"], 1)
        )
        if routing["decision"] == "call":
            return said
        why = {"reason": routing["reason"], "candidates": routing["candidates"]}
        return {**said, "decision": "pass", **why}


class Engines:
    """The latest few engines, for callers that send their tools with every request."""

    def __init__(self, tools: object = None, log: Sequence[Entry] = ()) -> None:
        """These serve a request that brings none of its own."""
        self._tools, self._log = tools, log
        self._kept: dict[str, Engine] = {}

    def of(self, tools: object = None, learn: object = None) -> Engine:
        key = json.dumps([tools, learn])
        found = self._kept.pop(key, None) or engine(
            self._tools if tools is None else tools, self._log if learn is None else entries(learn)
        )
        self._kept[key] = found
        if len(self._kept) > _KEPT:
            del self._kept[next(iter(self._kept))]
        return found


def entries(calls: object) -> list[Entry]:
    if calls is None:
        return []
    if isinstance(calls, str | bytes | dict) or not isinstance(calls, Iterable):
        raise HangyeolError("bad_log", f"past calls come as a list, not {type(calls).__name__}")
    return logs.read(enumerate(calls, 1))


def engine(tools: object, log: Sequence[Entry]) -> Engine:
    try:
        return Engine(tools, log)
    except RecursionError:  # Python's data, unlike a file's, has met no limit yet.
        raise HangyeolError("too_deep", f"the tools nest over {MAX_DEPTH} levels") from None
    except _TRIPPED:
        _check(tool_lists.read(tools))
        raise


def answer(engine: Engine, text: object, now: object, context: object) -> Routing:
    request, moment = checked(given.utterance(text)), given.moment(now)
    turns = messages.read(context)
    try:
        return engine.route(request, moment or datetime.now(), turns)
    except _TRIPPED:
        _compile(engine)
        raise


def _compile(engine: Engine) -> None:
    for tool in engine.tools:
        _ = tool.schema


def _check(definitions: Iterable[tool_lists.Definition]) -> None:
    from hangyeol.tools.jsons import schema

    for each in definitions:
        try:
            schema.compile(each.schema)
        except HangyeolError as error:
            raise HangyeolError(error.code, f"{each.name}: {error.message}", error.hint) from None
