"""MCP to a command: one message a line."""

import re
from collections.abc import Iterator, Mapping, Sequence

from hangyeol.tools.connectors import replies
from hangyeol.tools.connectors.limits import MAX_REPLY, Deadline, too_large
from hangyeol.tools.connectors.mcp_protocol import Message, members
from hangyeol.tools.connectors.process import Child
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons.write import dumps

_JSON = re.compile(rb"[\xef\xbb\xbf \t]*(?:\[\s*)?\{")  # a message, or a batch of them
_PATIENCE = 2.0  # seconds that a server gets to save its work and exit, once its input is closed
_LAST_CHANCE = 1.0  # seconds that one which has timed out gets to read the cancellation


class Stdio:
    mirrors_arguments = False

    def __init__(
        self, argv: Sequence[str], env: Mapping[str, str], folder: str, deadline: Deadline
    ) -> None:
        self.version: str | None = None
        self._child = Child(argv, env, folder)
        self._deadline = deadline
        self._received = 0
        self._stray = ""
        self._patience = 0.0

    def ask(self, request: Message, schema: object = None) -> Iterator[object]:
        self.tell(request)
        while True:
            yield self._next()

    def tell(self, message: Message) -> None:
        self._child.send(dumps(message).encode() + b"\n")

    def cancel(self, notice: Message) -> None:
        self.tell(notice)
        self._patience = _LAST_CHANCE

    def close(self) -> None:
        self._child.end(self._patience)

    def _next(self) -> object:
        """Servers print banners and logs among their messages; such a line is kept for an error."""
        self._patience = 0
        while True:
            line = self._line()
            # A log need not be UTF-8, but a message must.
            if _JSON.match(line):
                message = replies.result(replies.decode(line))
                if any(isinstance(each, dict) and "jsonrpc" in each for each in members(message)):
                    self._patience = _PATIENCE
                    return message
            self._stray = line.decode(errors="replace").strip() or self._stray

    def _line(self) -> bytes:
        try:
            if not (line := self._child.line(self._deadline)):
                raise self._child.failure()
        except HangyeolError as error:
            aside = f"; it printed what is not MCP: {self._stray}" if self._stray else ""
            raise HangyeolError(error.code, error.message + aside, error.hint) from None
        self._received += len(line)
        if self._received > MAX_REPLY:
            raise too_large(MAX_REPLY)
        return line
