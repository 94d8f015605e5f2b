"""One HTTP request under a total deadline and a cap on the reply.

Errors give only the cause: `secrets.guarded` adds the connector's name and hides secrets.
"""

import queue
import re
import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from http.client import HTTPException, HTTPMessage, HTTPResponse, IncompleteRead
from ssl import SSLEOFError
from urllib import request as urllib
from urllib.parse import quote, urlsplit, urlunsplit

from hangyeol.tools.connectors.limits import CHUNK, MAX_REPLY, Deadline, too_large
from hangyeol.tools.connectors.replies import decode
from hangyeol.tools.errors import HangyeolError

_URL_MARKS = "%/:=&?~+!$,;'@()*[]"
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")


class Dropped(HangyeolError):
    """The server took the connection, and it broke before the reply was whole."""


class Reply:
    """The status and headers of a reply whose body may still be on its way; close it by `with`.

    A socket's timeout is for each read, and a name look-up has none, so a thread does the talking.
    """

    def __init__(self, sent: urllib.Request, deadline: Deadline, limit: int) -> None:
        self.status = 0
        self.headers = HTTPMessage()
        self._address = shown(sent.full_url)
        self._deadline = deadline
        self._closed = False
        self._socket: socket.socket | None = None
        self._closing = threading.Lock()
        self._chunks: queue.SimpleQueue[bytes | Exception] = queue.SimpleQueue()
        threading.Thread(target=self._talk, args=[sent, limit], daemon=True).start()
        self._next()

    def __enter__(self) -> "Reply":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Hangs up at once: that is how a stateless MCP server learns of a cancellation."""
        with self._closing:
            self._closed = True
            if self._socket:
                with self._socket, suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)
                self._socket = None

    def chunks(self) -> Iterator[bytes]:
        """The body, as it arrives."""
        while not self._closed and (chunk := self._next()):
            yield chunk
        self.close()

    def read(self) -> bytes:
        return b"".join(self.chunks())

    def text(self) -> str:
        return decode(self.read(), self.headers.get_content_charset("utf-8"))

    def require_success(self) -> None:
        if not 200 <= self.status < 300:
            raise self.failure()

    def failure(self) -> HangyeolError:
        """The error for a bad status, with what the server said."""
        message = f"{self._address} answered HTTP {self.status}"
        if 300 <= self.status < 400:
            hint = "put the final address in the config"
            return HangyeolError("connector_failed", f"{message}: no redirect is followed", hint)
        said = ""
        with suppress(HangyeolError):  # The status is the cause, whatever befalls the body.
            said = self.read().decode(errors="replace").strip()
        return HangyeolError("connector_failed", f"{message}: {said}" if said else message)

    def _next(self) -> bytes:
        try:
            item = self._chunks.get(timeout=self._deadline.left())
        except queue.Empty:
            item = TimeoutError()
        except BaseException:
            self.close()
            raise
        if isinstance(item, bytes):
            return item
        self.close()
        cause = getattr(item, "reason", item)
        if isinstance(cause, TimeoutError):
            raise self._deadline.missed()
        if isinstance(item, (OSError, HTTPException, ValueError, OverflowError)):
            kind = "" if isinstance(item, OSError) else f"{type(item).__name__}: "
            message = f"the call to {self._address} failed: {kind}{cause}"
            broke = isinstance(cause, (ConnectionError, IncompleteRead, SSLEOFError))
            was_open = not isinstance(cause, ConnectionRefusedError)
            raise (Dropped if broke and was_open else HangyeolError)("network_error", message)
        raise item

    def _talk(self, sent: urllib.Request, limit: int) -> None:
        try:
            with _opener(sent).open(sent, timeout=self._deadline.left()) as response:
                self.status, self.headers = response.status, response.headers
                self._hold(response)
                self._chunks.put(b"")
                self._pass_on(response, limit)
            self._chunks.put(b"")
        except Exception as error:  # It is raised in the caller's thread.
            self._chunks.put(error)

    def _hold(self, response: HTTPResponse) -> None:
        """Keeps a second handle on the socket, since closing `response` would wait for a read."""
        with self._closing:
            if not self._closed:
                self._socket = socket.fromfd(response.fileno(), socket.AF_INET, socket.SOCK_STREAM)

    def _pass_on(self, response: HTTPResponse, limit: int) -> None:
        size = 0
        while not self._closed and (chunk := response.read1(CHUNK)):
            size += len(chunk)
            if size > limit:
                raise too_large(limit)
            self._chunks.put(chunk)
        if response.length:
            raise ConnectionError("the reply was cut off")


def post(
    url: str, body: bytes, headers: Mapping[str, str], deadline: Deadline, limit: int = MAX_REPLY
) -> Reply:
    """Sends JSON, once. Any status is a reply."""
    headers = {"Content-Type": "application/json", **headers}
    return request("POST", url, body, headers, deadline, limit)


def request(
    method: str,
    url: str,
    body: bytes | None,
    headers: Mapping[str, str],
    deadline: Deadline,
    limit: int = MAX_REPLY,
) -> Reply:
    headers = {"User-Agent": "hangyeol", **headers}
    for name, value in headers.items():
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            raise HangyeolError("bad_config", f"{name!r} is not the name of a header")
        if not re.fullmatch(r"[\t -~]*", value.strip()):
            message = f"the header {name} holds a line break or a character outside ASCII"
            raise HangyeolError("bad_config", message)
    headers = {name: value.strip() for name, value in headers.items()}
    return Reply(urllib.Request(below(url), body, headers, method=method), deadline, limit)


def below(url: str, *names: str) -> str:
    """`url` in ASCII, with `names` added to its path, each as one segment."""
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError
        path = quote(parts.path, _URL_MARKS)
        for name in names:
            path = f"{path.rstrip('/')}/{quote(name, safe='')}"
        query = quote(parts.query, _URL_MARKS)
    except ValueError:
        raise HangyeolError("bad_config", f"{shown(url)} is not an http or https URL") from None
    if "@" in parts.netloc:
        hint = 'send it in "headers", as ${NAME}'
        raise HangyeolError("bad_config", "a URL may not hold a user or password", hint)
    return urlunsplit((parts.scheme, parts.netloc, path, query, ""))


def shown(url: str, *names: str) -> str:
    """The address for people to read, without the parts that can hold a key."""
    address = re.sub("//[^/]*@", "//", re.split("[?#]", url)[0], count=1)
    return "/".join([address.rstrip("/"), *names]) if names else address


def _opener(sent: urllib.Request) -> urllib.OpenerDirector:
    # It has no handler for redirects, which would take the headers and the data elsewhere.
    opener = urllib.OpenerDirector()
    if not _LOOPBACK.fullmatch(urlsplit(sent.full_url).hostname or ""):
        opener.add_handler(urllib.ProxyHandler())
    for handler in urllib.HTTPHandler(), urllib.HTTPSHandler(), urllib.UnknownHandler():
        opener.add_handler(handler)
    return opener
