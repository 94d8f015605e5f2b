"""The server's side of MCP, in both generations. Of a handshake it keeps only the version."""

import threading
from collections import deque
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
# The TypeScript SDK ends the connection when it holds 10 MiB of unread input.
MAX_REPLY = 8 * 1024 * 1024


class _Request:
    """A message that is owed an answer, unless it is cancelled."""

    def __init__(self, message: Message, refusal: Refusal | None = None) -> None:
        self.message = message
        self.id = message["id"] if _is_id(message.get("id")) else None
        self.refusal = refusal
        self.is_call = refusal is None and message.get("method") == "tools/call"
        self.is_cancelled = False


class Server:
    """Tool calls take turns on a second thread: two runs never race for a file, and a ping is
    answered while a run is at work."""

    def __init__(self, toolbox: Toolbox, send: Callable[[str], None]) -> None:
        self._toolbox = toolbox
        self._send_line = send
        self._sending = threading.Lock()
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._jobs: deque[tuple[Future[None], list[_Request]]] = deque()
        self._open: dict[object, _Request] = {}
        self._version: str | None = None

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
            sent = _read(line)
        except Refusal as refusal:
            self._respond([_Request({}, refusal)], False)
            return
        is_batch = isinstance(sent, list) and bool(sent) and self._version == protocol.BATCH_VERSION
        messages = protocol.members(sent) if is_batch else [sent]
        requests = [request for each in messages if (request := self._admit(each, is_batch))]
        if any(request.is_call for request in requests):
            job = self._worker.submit(copy_context().run, self._respond, requests, is_batch)
            self._jobs.append((job, requests))
        else:
            self._respond(requests, is_batch)
            self._forget(requests)

    def _admit(self, message: object, in_batch: bool) -> _Request | None:
        """None for a message that gets no answer."""
        if not isinstance(message, dict):
            reason = (
                "a message must be one object on one line, "
                f"or under the version {protocol.BATCH_VERSION} an array of them"
            )
            return _Request({}, Refusal(protocol.INVALID_REQUEST, reason))
        if "method" not in message and message.keys() & {"result", "error"}:
            return None  # A reply to a reply could go back and forth for ever.
        if "id" not in message and isinstance(message.get("method"), str):
            self._notice(message)
            return None
        if not _is_id(message.get("id")):
            reason = "a request needs a method, and an id that is a string or an integer"
            return _Request({}, Refusal(protocol.INVALID_REQUEST, reason))
        if in_batch and message.get("method") == "initialize":
            return _Request(message, Refusal(protocol.INVALID_REQUEST, "initialize comes alone"))
        request = self._open[message["id"]] = _Request(message)
        return request

    def _forget_finished(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            job, requests = self._jobs.popleft()
            self._forget(requests)
            job.result()  # A closed output ends the server from here.

    def _forget(self, requests: list[_Request]) -> None:
        for request in requests:
            if self._open.get(request.id) is request:
                del self._open[request.id]

    def _notice(self, message: Message) -> None:
        params = message.get("params")
        if message["method"] == "notifications/cancelled" and isinstance(params, dict):
            request_id = params.get("requestId")
            if _is_id(request_id) and request_id in self._open:
                # One that has begun runs to its end, since half a plan may be worse than all.
                self._open[request_id].is_cancelled = True

    def _respond(self, requests: list[_Request], is_batch: bool) -> None:
        answers = {each: self._answer(each) for each in requests if not each.is_cancelled}
        if wanted := [answer for each, answer in answers.items() if not each.is_cancelled]:
            line = _line(wanted, is_batch)
            with self._sending:
                self._send_line(line)

    def _answer(self, request: _Request) -> Message:
        if request.refusal:
            return request.refusal.reply(request.id)
        try:
            return protocol.reply(request.id, self._result(request.message))
        except Refusal as refusal:
            return refusal.reply(request.id)
        except Exception as bug:
            reason = f"a bug in hangyeol: {type(bug).__name__}: {bug}"
            return Refusal(protocol.INTERNAL_ERROR, reason).reply(request.id)

    def _result(self, request: Message) -> Message:
        method, params = request.get("method"), request.get("params")
        if request.get("jsonrpc") != "2.0" or not isinstance(method, str):
            raise Refusal(protocol.INVALID_REQUEST, 'a request needs "jsonrpc": "2.0" and a method')
        params = {} if params is None else params
        if not isinstance(params, dict):
            raise Refusal(protocol.INVALID_PARAMS, "params must be an object")
        if method == "initialize":
            agreed = _handshake(params)
            self._version = agreed["protocolVersion"]
            return agreed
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
            return _failure(error)
        except MemoryError:
            return _failure(out_of_memory())
        return {
            "content": _as_text(document),
            "structuredContent": document,
            "isError": document.get("status") == "failed",
        }


def _read(line: str | HangyeolError) -> object:
    if isinstance(line, HangyeolError):
        raise Refusal(protocol.PARSE_ERROR, line.message)
    try:
        return read.loads(line)
    except HangyeolError as error:
        raise Refusal(protocol.PARSE_ERROR, error.message) from None
    except MemoryError:
        raise Refusal(protocol.PARSE_ERROR, out_of_memory().message) from None


def _line(answers: list[Message], is_batch: bool) -> str:
    """The answers as one message, with errors in place of the largest until it fits."""
    texts = [write.dumps(answer) for answer in answers]
    sizes = [len(text.encode()) for text in texts]
    whole = size = sum(sizes) + (len(texts) + 1 if is_batch else 0)
    for at in sorted(range(len(texts)), key=sizes.__getitem__, reverse=True):
        if size <= MAX_REPLY:
            break
        texts[at] = write.dumps(_too_large(answers[at], whole))
        size += len(texts[at].encode()) - sizes[at]
    if size > MAX_REPLY:  # The ids alone are too much.
        return write.dumps(_too_large({}, whole))
    return f"[{','.join(texts)}]" if is_batch else texts[0]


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


def _failure(error: HangyeolError) -> Message:
    return {"content": _as_text(error.document()), "isError": True}


def _too_large(answer: Message, size: int) -> Message:
    """What is sent in place of `answer`."""
    message = f"the reply would be {size:,} bytes, and a message may have {MAX_REPLY:,}"
    result = answer.get("result", {})
    if "content" not in result:
        return Refusal(protocol.INTERNAL_ERROR, f"too_large: {message}").reply(answer.get("id"))
    report, hint = result.pop("structuredContent", {}), "send less at a time"
    if "status" in report:  # A run has had its effects, and the caller must not repeat them blind.
        message += f"; the run's status is {report['status']}"
        message += f", and it wrote {', '.join(report['files'])}" if report["files"] else ""
        hint = "give a smaller max_rows, or have the result saved to a file"
    result.update(_failure(HangyeolError("too_large", message, hint)))
    return answer


def _as_text(document: object) -> list[Message]:
    return [{"type": "text", "text": write.dumps(document)}]
