"""What route would have done with an app's past calls."""

from collections.abc import Sequence
from datetime import datetime

from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.route import prepared
from hangyeol.tools.route.documents import Difference, Replay, ToolCall
from hangyeol.tools.route.log import Entry
from hangyeol.tools.route.router import Engine

_UNREADABLE = ("empty_input", "too_large", "invalid_encoding")


def replay(engine: Engine, log: Sequence[Entry], now: datetime | None = None) -> Replay:
    """Only a call counts as an answer. `now` is for the entries that have none."""
    now = now or datetime.now()
    answered, differences = 0, []
    for entry in log:
        if routed := _calls(engine, entry.text, entry.now or now):
            answered += 1
            name, arguments = entry.name, entry.arguments
            logged = [] if name is None else [ToolCall(name=name, arguments=arguments)]
            if not same(logged, routed):
                found = Difference(line=entry.line, text=entry.text, logged=logged, routed=routed)
                differences.append(found)
    agreed = answered - len(differences)
    return Replay(total=len(log), answered=answered, agreed=agreed, differences=differences)


def _calls(engine: Engine, text: str, now: datetime) -> list[ToolCall]:
    try:
        routing = prepared.answer(engine, text, now, None)
    except HangyeolError as error:
        if error.code in _UNREADABLE:  # The app would have given it to its model.
            return []
        raise
    return routing["calls"] if routing["decision"] == "call" else []


def same(one: object, other: object) -> bool:
    """Equality in JSON, where 1 is 1.0 but not true. A null member counts as absent."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(same(one.get(key), other.get(key)) for key in one.keys() | other.keys())
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(same, one, other))
    return isinstance(one, bool) == isinstance(other, bool) and one == other
