"""A model: asked a prompt, or used as a tool."""

import os
import time
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from hangyeol.tools import lexicon, quoting
from hangyeol.tools.connectors import replies, secrets, thoughts, web
from hangyeol.tools.connectors.limits import Deadline
from hangyeol.tools.connectors.providers import PROVIDERS
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons.write import dumps

_BOOK = "model_tool"
_PAUSES = (0.5, 1.0, 2.0)  # seconds before each retry, where the server names none
_PASSING = (408, 409, 429)  # The official SDKs retry these, and every 5xx.


class ModelConnector:
    def __init__(self, name: str, spec: dict[str, Any], *, timeout: float) -> None:
        self.has_light = "light_model" in spec
        self._name = name
        self._spec = spec
        self._provider = PROVIDERS[spec["llm"]]
        self._model: str | None = spec.get("model", self._provider.model)
        self._timeout = timeout
        # Read once, so that the call goes to the address that the plan showed.
        self._home = os.environ.get(self._provider.url_variable, "").strip() or self._provider.url

    def describe(self, tool: str) -> str:
        url, path = self._address()
        return quoting.one_line(f"{web.shown(url, *path)} ({self._model})")

    def call(self, tool: str, arguments: dict[str, Any]) -> object:
        answer = self.ask(_prompt(tool, arguments))
        with secrets.guarded(self._name, self._headers()):
            return replies.result(answer)

    def ask(self, prompt: str, *, light: bool = False) -> str:
        headers = self._headers()
        model = self._spec["light_model"] if light and self.has_light else self._model
        with secrets.guarded(self._name, headers):
            if model is None:
                raise HangyeolError("bad_config", 'it needs a "model"')
            messages = [{"role": "user", "content": prompt}]
            body = dumps({"model": model, **self._provider.options, "messages": messages})
            url, path = self._address()
            text = _post(web.below(url, *path), body, secrets.expand(headers), self._timeout)
            return secrets.redact(self._answer(text, prompt), headers)

    def _address(self) -> tuple[str, list[str]]:
        """The server's URL, and the part of the API's path that it does not already end with."""
        url = self._spec.get("url") or self._home
        path = self._provider.path.split("/")[1:]
        given = web.shown(url).rstrip("/").split("/")[3:]
        shared = max(count for count in range(3) if count == 0 or given[-count:] == path[:count])
        return url, path[shared:]

    def _headers(self) -> dict[str, str]:
        """The headers with their secrets still as `${NAME}`. The config's own come last and win."""
        provider = self._provider
        given: dict[str, str] = self._spec.get("headers", {})
        headers = dict(provider.headers)
        has_key = any(name.lower() in ("authorization", "x-api-key") for name in given)
        # The environment's key belongs to the environment's address, which may be a gateway.
        home = self._home.rstrip("/")
        is_home = "//" in home and f"{self._address()[0]}/".startswith(f"{home}/")
        may_send = not has_key and (is_home or provider.key_follows_url)
        if may_send and os.environ.get(provider.key_variable):
            headers["Authorization"] = f"Bearer ${{{provider.key_variable}}}"
        return headers | given

    def _answer(self, text: str, prompt: str) -> str:
        try:
            said = self._provider.answer(replies.result(text)).strip()
        except (LookupError, TypeError, AttributeError):
            message = f"the reply is not in the {self._spec['llm']} format: {text}"
            raise HangyeolError("bad_reply", message, 'check "llm" and "url"') from None
        if not (answer := thoughts.without_reasoning(said, prompt).strip()):
            cause = "holds only reasoning" if said else "is empty"
            raise HangyeolError("bad_reply", f"the model's reply {cause}")
        return answer


def _post(url: str, body: str, headers: dict[str, str], timeout: float) -> str:
    """The reply's text. A fault that may pass is tried again, within the one timeout."""
    deadline = Deadline(timeout)
    pauses = iter(_PAUSES)
    while True:
        pause = next(pauses, None)
        try:
            with web.post(url, body.encode(), headers, deadline) as reply:
                if pause is None or not (reply.status in _PASSING or reply.status >= 500):
                    reply.require_success()
                    return reply.text()
                pause = _retry_after(reply.headers.get("Retry-After", ""), pause)
                if pause >= deadline.left():
                    message = f"{reply.failure()}; a retry in {pause:g} s would miss the timeout"
                    raise HangyeolError("connector_failed", message, "see --timeout")
        except web.Dropped:
            if pause is None or pause >= deadline.left():
                raise
        time.sleep(pause)


def _retry_after(header: str, default: float) -> float:
    """The seconds to wait, from a number of them or a date."""
    try:
        date = parsedate_tz(header)
        return max(0.0, mktime_tz(date) - time.time() if date else float(header))
    except (ValueError, OverflowError):
        return default


def _prompt(tool: str, arguments: dict[str, Any]) -> str:
    meanings = lexicon.load(f"messages/{_BOOK}")["meanings"]
    parts = [lexicon.say(_BOOK, "task", tool=quoting.inline(tool))]
    for name, value in arguments.items():
        parts.append(
            lexicon.say(
                _BOOK,
                "explained" if name in meanings else "argument",
                name=quoting.inline(name),
                meaning=meanings.get(name),
                value=quoting.fenced(value if isinstance(value, str) else dumps(value)),
            )
        )
    return "\n\n".join([*parts, lexicon.say(_BOOK, "answer")])
