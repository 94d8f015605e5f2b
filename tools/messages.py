"""Messages, as the model APIs write them: OpenAI's two, Anthropic's and Gemini's."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from hangyeol.tools import given
from hangyeol.tools.errors import MAX_DEPTH, HangyeolError
from hangyeol.tools.korean.text import clean, encodable

Medium = Literal["image", "audio", "file"]

_HINT = 'a message is {"role": "user", "content": "..."}'
_ROLES = {"model": "assistant", "developer": "system", "function": "tool"}
_MEDIA: dict[str, Medium] = {
    "image": "image",
    "image_url": "image",
    "input_image": "image",
    "audio": "audio",
    "input_audio": "audio",
    "file": "file",
    "input_file": "file",
    "document": "file",
    "search_result": "file",
    "container_upload": "file",
}
_GEMINI_DATA = ("inlineData", "inline_data", "fileData", "file_data")
_GEMINI_RESULT = ("functionResponse", "function_response")


class Attachment(NamedTuple):
    medium: Medium
    name: str  # empty where the message gives none
    text: str  # empty unless it came as plain text


class Turn(NamedTuple):
    role: str  # a message that holds only a tool's result has the role `tool`
    text: str
    attachments: tuple[Attachment, ...] = ()
    result: str = ""  # of a tool, where the user's own words follow it in one message


def read(messages: object) -> list[tuple[str, str]]:
    """The role and the text of each message."""
    return [(turn.role, turn.text) for turn in turns(messages)]


def turns(messages: object, key: str = "context") -> list[Turn]:
    """One turn for each message, so that both have one index. `key` names the list in an error."""
    if not isinstance(messages, list | tuple | None):
        raise HangyeolError("invalid_input", f"{key} must be a list of messages", _HINT)
    return [_turn(f"/{key}/{number}", message) for number, message in enumerate(messages or ())]


def _turn(place: str, message: object) -> Turn:
    message = _plain(message)
    if not isinstance(message, dict):
        raise _bad(place, "is not an object")
    role, kind = message.get("role"), message.get("type")
    if role is None and isinstance(kind, str):  # The Responses API lists calls beside messages.
        is_result = kind.endswith("_output") or kind == "mcp_call"
        return _result(message.get("output")) if is_result else Turn("assistant", "")
    if not isinstance(role, str):
        raise _bad(place, "has no role")
    role, content = _ROLES.get(role, role), message.get("content", message.get("parts"))
    if role == "tool":
        return _result(content)
    if isinstance(content, str | None):
        return Turn(role, _kept(content or ""))
    if not isinstance(content, list | tuple):
        raise _bad(place, "has content that is not a string or a list of parts")
    parts = [_plain(part) for part in content]
    # Anthropic and Gemini send a tool's result as a message of the user's.
    results = [_result(found) for part in parts for found in _results(part)]
    result = "\n".join(each.text for each in results)
    if parts and len(results) == len(parts):
        return Turn("tool", result, tuple(file for each in results for file in each.attachments))
    return Turn(role, _text(parts), _attachments(parts), result)


def _plain(value: object) -> object:
    """An SDK's reply, put back into the conversation."""
    return value.model_dump(exclude_none=True) if hasattr(value, "model_dump") else value


def _results(part: object) -> Iterator[object]:
    if isinstance(part, dict) and part.get("type") == "tool_result":
        yield part.get("content")
    elif isinstance(part, dict) and any(key in part for key in _GEMINI_RESULT):
        yield _within(part, _GEMINI_RESULT).get("response")


def _result(content: object) -> Turn:
    if isinstance(content, list | tuple):
        return Turn("tool", _text(content), _attachments(content))
    if isinstance(content, dict):
        return Turn("tool", _kept("\n".join(_fields(content, "", 0))))
    return Turn("tool", _kept(content) if isinstance(content, str) else "")


def _fields(value: object, label: str, depth: int) -> Iterator[str]:
    """A result that came as an object, with a line for each of its values."""
    if depth > MAX_DEPTH:
        raise HangyeolError("too_deep", f"a tool's result has over {MAX_DEPTH} levels")
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else ((label, v) for v in value):
            yield from _fields(each, str(key), depth + 1)
    elif not isinstance(value, int) or value.bit_length() < 1000:
        yield f"{label}: {value}"


def _text(parts: Iterable[object]) -> str:
    texts = (p.get("text") if isinstance(p, dict) and not p.get("thought") else p for p in parts)
    return _kept("\n".join(text for text in texts if isinstance(text, str)))


def _attachments(parts: Iterable[object]) -> tuple[Attachment, ...]:
    return tuple(found for part in parts if isinstance(part, dict) and (found := _attached(part)))


def _attached(part: dict[str, Any]) -> Attachment | None:
    if data := _within(part, _GEMINI_DATA):
        family = _string(data, "mimeType", "mime_type").partition("/")[0]
        name = _string(data, "displayName", "display_name")
        return Attachment(_MEDIA.get(family, "file"), name, "")
    if (medium := _MEDIA.get(_string(part, "type"))) is None:
        return None
    source = _within(part, ("source", "file")) or part
    name = _string(part, "title", "filename") or _string(source, "filename")
    content = source.get("data" if source.get("type") == "text" else "content")
    return Attachment(medium, name, _text(content if isinstance(content, list) else [content]))


def _within(part: object, keys: Iterable[str]) -> dict[str, Any]:
    found = map(part.get, keys) if isinstance(part, dict) else ()
    return next((each for each in found if isinstance(each, dict)), {})


def _string(part: dict[str, Any], *keys: str) -> str:
    return next((encodable(part[key]) for key in keys if isinstance(part.get(key), str)), "")


def _kept(text: str) -> str:
    return clean(given.reply(text))


def _bad(place: str, cause: str) -> HangyeolError:
    return HangyeolError("invalid_input", f"{place} {cause}", _HINT)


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
