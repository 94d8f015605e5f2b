"""MCP to a URL (Streamable HTTP): each message is a POST, answered by JSON or by events."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from hangyeol.tools.connectors import mcp_headers, replies, web
from hangyeol.tools.connectors.limits import Deadline
from hangyeol.tools.connectors.mcp_protocol import STATELESS_VERSION, Message, Refusal
from hangyeol.tools.connectors.mcp_session import malformed
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons.write import dumps

_STREAM = "text/event-stream"
_SESSION = "Mcp-Session-Id"
_WRONG_GENERATION = (400, 404)  # how a server may turn down a protocol that it does not speak
_FAREWELL = 1.0  # seconds to end a session, which the server would in time do itself


class StreamableHttp:
    mirrors_arguments = True

    def __init__(self, url: str, headers: Mapping[str, str], deadline: Deadline) -> None:
        self.version: str | None = None
        self._url = url
        self._own = {**headers, "Accept": f"application/json, {_STREAM}"}
        self._deadline = deadline

    def ask(self, request: Message, schema: object = None) -> Iterator[object]:
        routing = mcp_headers.routing(request, schema) if self.version == STATELESS_VERSION else {}
        with self._post(request, routing) as reply:
            _require_success(reply)
            if request["method"] == "initialize" and _SESSION in reply.headers:
                self._own[_SESSION] = reply.headers[_SESSION]
            if reply.headers.get_content_type() == _STREAM:
                yield from self._follow(reply)
            else:
                yield _message(reply.read())

    def tell(self, message: Message) -> None:
        with self._post(message, {}) as reply:
            reply.require_success()

    def cancel(self, notice: Message) -> None:
        if self.version != STATELESS_VERSION:  # There, closing the reply has said it.
            with suppress(HangyeolError):
                body = dumps(notice).encode()
                web.post(self._url, body, self._headers(), Deadline(_FAREWELL)).close()

    def close(self) -> None:
        if _SESSION in self._own:
            with suppress(HangyeolError):
                web.request("DELETE", self._url, None, self._headers(), Deadline(_FAREWELL)).close()

    def _headers(self) -> dict[str, str]:
        return self._own | ({"MCP-Protocol-Version": self.version} if self.version else {})

    def _post(self, message: Message, routing: dict[str, str]) -> web.Reply:
        body = dumps(message).encode()
        return web.post(self._url, body, self._headers() | routing, self._deadline)

    def _follow(self, reply: web.Reply) -> Iterator[object]:
        """A server may close a stream whose events have ids. A GET resumes it, calling nothing."""
        events = _Events()
        yield from events.read(reply)
        while events.last_id and self.version != STATELESS_VERSION:
            time.sleep(min(events.pause, self._deadline.left()))
            headers = self._headers() | {"Last-Event-ID": events.last_id}
            with web.request("GET", self._url, None, headers, self._deadline) as resumed:
                resumed.require_success()
                yield from events.read(resumed)


class _Events:
    """Server-sent events, as the HTML standard defines them."""

    def __init__(self) -> None:
        self.last_id = ""
        self.pause = 1.0

    def read(self, reply: web.Reply) -> Iterator[object]:
        data: list[bytes] = []
        kind, event_id = b"", self.last_id
        for line in _lines(reply.chunks()):
            field, _, value = line.removeprefix(b"\xef\xbb\xbf").partition(b":")
            value = value.removeprefix(b" ")
            if not line:
                self.last_id = event_id
                if any(data) and kind in (b"", b"message"):
                    yield _message(b"\n".join(data))
                data, kind = [], b""
            elif field == b"data":
                data.append(value)
            elif field == b"event":
                kind = value
            elif field == b"id":
                event_id = replies.decode(value)
            elif field == b"retry" and value.isdigit():
                self.pause = float(value) / 1000


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Lines end with CR, LF or both, and a chunk may end between the two."""
    pieces: list[bytes] = []
    after_cr = False
    for chunk in chunks:
        *ends, rest = re.split(b"\r\n?|\n", chunk.removeprefix(b"\n") if after_cr else chunk)
        after_cr = chunk.endswith(b"\r")
        for end in ends:
            yield b"".join([*pieces, end])
            pieces = []
        pieces.append(rest)


def _message(data: bytes) -> object:
    text = replies.decode(data)
    if not isinstance(message := replies.result(text), (dict, list)):
        raise malformed(text.strip() or "it is empty")
    return message


def _require_success(reply: web.Reply) -> None:
    if reply.status not in _WRONG_GENERATION:
        reply.require_success()
        return
    said = reply.read().decode(errors="replace")
    body = replies.result(said)
    if isinstance(body, dict) and isinstance(error := body.get("error"), dict) and "code" in error:
        raise Refusal(error["code"], str(error.get("message")), error.get("data"))
    raise Refusal(f"HTTP {reply.status}", said.strip() or "it gave no reason")
