"""Messages, as the model APIs write them."""

import json
from collections.abc import Iterable, Mapping

from hangyeol.tools import given
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.korean.text import clean, encodable

_HINT = 'a message is {"role": "user", "content": "..."}'
_ROLES = {"model": "assistant", "developer": "system", "function": "tool"}


def read(messages: object) -> list[tuple[str, str]]:
    """The role and the text of each message. A tool's result has the role `tool`."""
    if not isinstance(messages, list | tuple | None):
        raise HangyeolError("invalid_input", "context must be a list of messages", _HINT)
    return [_message(number, message) for number, message in enumerate(messages or ())]


def _message(number: int, message: object) -> tuple[str, str]:
    if hasattr(message, "model_dump"):  # An SDK's reply, put back into the conversation.
        message = message.model_dump(exclude_none=True)
    if not isinstance(message, dict):
        raise _bad(number, "is not an object")
    role, kind = message.get("role"), message.get("type")
    if role is None and isinstance(kind, str):  # The Responses API lists calls beside messages.
        if kind.endswith("_output"):
            return "tool", _text(number, message.get("output"), is_result=True)
        return "assistant", ""
    if not isinstance(role, str):
        raise _bad(number, "has no role")
    content = message.get("content", message.get("parts"))
    role = "tool" if _holds_only_results(content) else _ROLES.get(role, role)
    return role, _text(number, content, is_result=role == "tool")


def _holds_only_results(content: object) -> bool:
    """Anthropic and Gemini send a tool's result as a message of the user's."""
    if not isinstance(content, list | tuple) or not content:
        return False
    return all(
        isinstance(part, dict)
        and (
            part.get("type") == "tool_result"
            or "functionResponse" in part
            or "function_response" in part
        )
        for part in content
    )


def _text(number: int, content: object, *, is_result: bool) -> str:
    if isinstance(content, list | tuple):
        content = "\n".join(_texts(content, is_result))
    elif not isinstance(content, str | None):
        if not is_result:
            raise _bad(number, "has content that is not a string or a list of parts")
        content = None
    return clean(encodable(given.reply(content or "")))


def _texts(parts: Iterable[object], is_result: bool) -> Iterable[str]:
    for part in parts:
        if isinstance(part, dict):
            part = part.get("text", part.get("content") if is_result else None)
            if isinstance(part, list):
                yield from _texts(part, False)
        if isinstance(part, str):
            yield part


def _bad(number: int, cause: str) -> HangyeolError:
    return HangyeolError("invalid_input", f"/context/{number} {cause}", _HINT)


def calling(calls: Iterable[tuple[str, str, Mapping[str, object]]]) -> dict[str, object]:
    """The assistant message of OpenAI's Chat Completions, from each call's id, name, arguments."""
    tool_calls = [
        {
            "id": identifier,
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)},
        }
        for identifier, name, arguments in calls
    ]
    return {"role": "assistant", "content": None, "tool_calls": tool_calls}
