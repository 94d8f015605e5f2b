"""The server's side of MCP, in both generations. It keeps nothing between requests."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context

from hangyeol.tools.connectors import mcp_protocol as protocol
from hangyeol.tools.connectors.mcp_protocol import Message, Refusal
from hangyeol.tools.errors import HangyeolError, out_of_memory
from hangyeol.tools.jsons import read, write
from hangyeol.tools.serve import definitions
from hangyeol.tools.serve.toolbox import Toolbox

CAPABILITIES: Message = {"tools": {}}
# A newer install may offer other tools, and asking again costs nothing.
UNCACHED = {"ttlMs": 0, "cacheScope": "private"}


class Server:
    """Tool calls take turns on a second thread: two runs never race for a file, and a ping is
    answered while a run is at work."""

    def __init__(self, toolbox: Toolbox, send: Callable[[str], None]) -> None:
        self._toolbox = toolbox
        self._send_line = send
        self._sending = threading.Lock()
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._calls: dict[object, Future[None]] = {}

    def serve(self, lines: Iterable[str | HangyeolError]) -> None:
        """Answer every line. An error stands for a line that could not be read as text."""
        try:
            for line in lines:
                self._take(line)
            self._worker.shutdown()
            self._forget_finished()
        except BaseException:
            from hangyeol.tools.connectors import process

            # The exit waits for the worker, which may be waiting for a connector's command.
            self._worker.shutdown(wait=False, cancel_futures=True)
            process.end_all()
            raise

    def _take(self, line: str | HangyeolError) -> None:
        self._forget_finished()
        try:
            message = _message(line)
        except Refusal as refusal:
            self._send(refusal.reply(None))
            return
        if "method" not in message and message.keys() & {"result", "error"}:
            return  # A reply to a reply could go back and forth for ever.
        if "id" not in message and isinstance(message.get("method"), str):
            self._notice(message)
        elif not _is_id(message.get("id")):
            reason = "a request needs a method, and an id that is a string or an integer"
            self._send(Refusal(protocol.INVALID_REQUEST, reason).reply(None))
        elif message.get("method") == "tools/call":
            self._calls[message["id"]] = self._worker.submit(
                copy_context().run, self._answer, message
            )
        else:
            self._answer(message)

    def _forget_finished(self) -> None:
        while self._calls and (oldest := next(iter(self._calls.items())))[1].done():
            del self._calls[oldest[0]]
            if not oldest[1].cancelled():
                oldest[1].result()  # A closed output ends the server from here.

    def _notice(self, message: Message) -> None:
        params = message.get("params")
        if message["method"] == "notifications/cancelled" and isinstance(params, dict):
            request_id = params.get("requestId")
            if _is_id(request_id) and request_id in self._calls:
                self._calls[request_id].cancel()  # One that has begun runs to its end.

    def _answer(self, request: Message) -> None:
        try:
            answer = protocol.reply(request["id"], self._result(request))
        except Refusal as refusal:
            answer = refusal.reply(request["id"])
        except Exception as bug:
            reason = f"a bug in hangyeol: {type(bug).__name__}: {bug}"
            answer = Refusal(protocol.INTERNAL_ERROR, reason).reply(request["id"])
        self._send(answer)

    def _send(self, message: Message) -> None:
        line = write.dumps(message)
        with self._sending:
            self._send_line(line)

    def _result(self, request: Message) -> Message:
        method, params = request.get("method"), request.get("params")
        if request.get("jsonrpc") != "2.0" or not isinstance(method, str):
            raise Refusal(protocol.INVALID_REQUEST, 'a request needs "jsonrpc": "2.0" and a method')
        params = {} if params is None else params
        if not isinstance(params, dict):
            raise Refusal(protocol.INVALID_PARAMS, "params must be an object")
        if method == "initialize":
            return _handshake(params)
        if not _is_stateless(params) and method != "server/discover":
            return self._dispatch(method, params)
        return {
            **self._dispatch(method, params),
            **(UNCACHED if method in ("server/discover", "tools/list") else {}),
            "resultType": "complete",
            "_meta": {protocol.SERVER_KEY: protocol.IDENTITY},
        }

    def _dispatch(self, method: str, params: Message) -> Message:
        if method == "ping":
            return {}
        if method == "server/discover":
            return {"supportedVersions": [protocol.STATELESS_VERSION], **_introduction()}
        if method == "tools/list":
            return {"tools": list(definitions.tools().values())}
        if method == "tools/call":
            return self._call(params.get("name"), params.get("arguments"))
        raise Refusal(protocol.METHOD_NOT_FOUND, f"unknown method {method!r}")

    def _call(self, name: object, arguments: object) -> Message:
        if not isinstance(name, str) or name not in definitions.tools():
            reason = f"unknown tool {name!r}; the tools are {', '.join(definitions.tools())}"
            raise Refusal(protocol.INVALID_PARAMS, reason)
        try:
            document = self._toolbox.call(name, {} if arguments is None else arguments)
        except HangyeolError as error:
            # As a result, not a refusal, so that the model reads it and can mend its call.
            return {"content": _as_text(error.document()), "isError": True}
        except MemoryError:
            return {"content": _as_text(out_of_memory().document()), "isError": True}
        return {
            "content": _as_text(document),
            "structuredContent": document,
            "isError": document.get("status") == "failed",
        }


def _message(line: str | HangyeolError) -> Message:
    if isinstance(line, HangyeolError):
        raise Refusal(protocol.PARSE_ERROR, line.message)
    try:
        message = read.loads(line)
    except HangyeolError as error:
        raise Refusal(protocol.PARSE_ERROR, error.message) from None
    except MemoryError:
        raise Refusal(protocol.PARSE_ERROR, out_of_memory().message) from None
    if not isinstance(message, dict):
        raise Refusal(protocol.INVALID_REQUEST, "a message must be one object on one line")
    return message


def _is_id(value: object) -> bool:
    return type(value) in (str, int)


def _is_stateless(params: Message) -> bool:
    meta = params.get("_meta")
    if not isinstance(meta, dict) or protocol.VERSION_KEY not in meta:
        return False
    version = meta[protocol.VERSION_KEY]
    if not isinstance(version, str) or protocol.CAPABILITIES_KEY not in meta:
        reason = f"_meta needs {protocol.VERSION_KEY} as a string, and {protocol.CAPABILITIES_KEY}"
        raise Refusal(protocol.INVALID_PARAMS, reason)
    if version != protocol.STATELESS_VERSION:
        versions = {"supported": [protocol.STATELESS_VERSION], "requested": version}
        raise Refusal(protocol.UNSUPPORTED_VERSION, "unsupported protocol version", versions)
    return True


def _handshake(params: Message) -> Message:
    version = params.get("protocolVersion")
    if version not in protocol.HANDSHAKE_VERSIONS:
        version = protocol.HANDSHAKE_VERSIONS[-1]
    return {"protocolVersion": version, "serverInfo": protocol.IDENTITY, **_introduction()}


def _introduction() -> Message:
    return {"capabilities": CAPABILITIES, "instructions": definitions.instructions()}


def _as_text(document: object) -> list[Message]:
    return [{"type": "text", "text": write.dumps(document)}]
