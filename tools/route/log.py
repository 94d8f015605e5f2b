"""An app's past calls, as its log has them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from hangyeol.tools import given
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons import read as jsons
from hangyeol.tools.korean.text import clean

_HINT = (
    'a past call is {"text": ..., "name": ..., "arguments": {...}}, with a null name for no tool'
)


class Entry(NamedTuple):
    line: int
    text: str
    name: str | None
    arguments: dict[str, Any]
    now: datetime | None


def read(calls: Iterable[tuple[int, object]]) -> list[Entry]:
    """Each call with the number of its line."""
    return [_entry(number, call) for number, call in calls]


def _entry(number: int, call: object) -> Entry:
    try:
        if not isinstance(call, dict) or not isinstance(call.get("text"), str):
            raise HangyeolError("bad_log", "it has no text")
        if "name" not in call or not isinstance(call["name"], str | None):
            raise HangyeolError("bad_log", "it has no name")
        arguments = call.get("arguments") or {}
        if isinstance(arguments, str):  # as OpenAI's API gives them
            arguments = jsons.loads(arguments)
        if not isinstance(arguments, dict):
            raise HangyeolError("bad_log", "its arguments are not an object")
        now = given.moment(call.get("now"))
    except HangyeolError as error:
        raise HangyeolError("bad_log", f"past call {number}: {error.message}", _HINT) from None
    return Entry(number, clean(call["text"]), call["name"], arguments, now)
