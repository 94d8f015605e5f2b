"""The two model APIs, as the official `anthropic` and `openai` SDKs speak them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hangyeol.tools.errors import HangyeolError

_CUT_OFF = ("max_tokens", "model_context_window_exceeded", "length", "model_length")
# Compatible servers have many words for a good end, so for them the bad ends are listed.
_UNFINISHED = (
    *_CUT_OFF,
    *("content_filter", "tool_calls", "function_call"),
    *("abort", "aborted", "error", "insufficient_system_resource"),
)


class Provider(NamedTuple):
    url: str
    url_variable: str
    path: str
    key_variable: str
    key_follows_url: bool  # whether the key also goes to a server that the config names
    headers: dict[str, str]
    model: str | None
    options: dict[str, object]
    answer: Callable[[Any], str]  # raises LookupError, TypeError or AttributeError on a wrong shape


def _anthropic_answer(message: Any) -> str:
    text = "".join(block["text"] for block in message["content"] if block["type"] == "text")
    if message.get("stop_reason") not in ("end_turn", "stop_sequence", None):
        raise _unfinished(message["stop_reason"])
    return text


def _openai_answer(completion: Any) -> str:
    choice = completion["choices"][0]
    if choice.get("finish_reason") in _UNFINISHED:
        raise _unfinished(choice["finish_reason"])
    if refusal := choice["message"].get("refusal"):
        raise _unfinished(refusal)
    content: str = choice["message"]["content"] or ""
    return content


def _unfinished(reason: object) -> HangyeolError:
    if reason in _CUT_OFF:
        message = f"the model's reply was cut off ({reason})"
        return HangyeolError("truncated", message, "send less text at a time")
    return HangyeolError("connector_failed", f"the model gave no full answer ({reason})")


PROVIDERS = {
    "anthropic": Provider(
        url="https://api.anthropic.com",
        url_variable="ANTHROPIC_BASE_URL",
        path="/v1/messages",
        key_variable="ANTHROPIC_API_KEY",
        key_follows_url=True,
        headers={"anthropic-version": "2026-10-21"},
        model="claude-sonnet-5-6",
        options={"max_tokens": 16_000},
        answer=_anthropic_answer,
    ),
    "openai": Provider(
        url="https://api.openai.com/v1",
        url_variable="OPENAI_BASE_URL",
        path="/chat/completions",
        key_variable="OPENAI_API_KEY",
        key_follows_url=False,  # A compatible server is someone else's.
        headers={},
        model=None,
        options={},
        answer=_openai_answer,
    ),
}
