"""A command with pipes, which can be ended together with everything that it started.

Errors give only the cause: `secrets.guarded` adds the connector's name and hides secrets.
"""

import atexit
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import IO
from weakref import WeakSet

from hangyeol.tools.connectors.limits import CHUNK, MAX_REPLY, Deadline, too_large
from hangyeol.tools.errors import HangyeolError

_GRACE = 0.5  # seconds that a command gets to clean up, and its last words to arrive
_running: set["Child"] = set()
_abandoned: WeakSet[threading.Thread] = WeakSet()  # these may start no more commands
starting = threading.RLock()  # no other thread starts a command while this is held


class Child:
    """Threads serve the pipes, so a command that reads nothing or writes a lot blocks nobody.
    Leaving a `with` block ends it. One thread at a time may read."""

    def __init__(self, argv: Sequence[str], env: Mapping[str, str], folder: str = ".") -> None:
        """Starts `argv` in `folder`, with `env` added to our environment."""
        self._owner = threading.current_thread()
        self._input: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._output: queue.Queue[bytes] = queue.Queue(16)
        self._unread = bytearray()
        self._errors = b""
        self._at_end = False
        self._ended = False
        with starting:
            if self._owner in _abandoned:
                raise _stopped()
            self._process = _start(argv, env, folder)
            _running.add(self)
        self._listener = threading.Thread(
            target=self._listen, args=[self._process.stderr], daemon=True
        )
        self._listener.start()
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def send(self, data: bytes) -> None:
        self._input.put(data)

    def close_input(self) -> None:
        self._input.put(None)

    def line(self, deadline: Deadline, limit: int = MAX_REPLY) -> bytes:
        """The next line with its line break, or b"" at the end of the output."""
        deadline.left()
        searched = 0
        while (cut := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            if not self._more(deadline, limit):
                cut = searched
                break
        line = bytes(self._unread[: cut + 1])
        del self._unread[: cut + 1]
        return line

    def finish(self, deadline: Deadline, limit: int = MAX_REPLY) -> bytes:
        """All the output of a command that then exits with status 0."""
        self.close_input()
        while self._more(deadline, limit):
            pass
        try:
            status = self._process.wait(deadline.left())
        except subprocess.TimeoutExpired:
            raise deadline.missed() from None
        if status:
            raise self.failure()
        _running.discard(self)  # What a successful command left running, it meant to.
        return bytes(self._unread)

    def failure(self) -> HangyeolError:
        """The error for a command that stopped too soon, with the end of its standard error."""
        self._wait(_GRACE)
        self._listener.join(_GRACE)
        status = self._process.returncode
        if status is None:
            cause = "the command closed its output"
        elif status < 0:
            cause = f"the command was killed by signal {-status}"
        else:
            cause = f"the command exited with status {status}"
        said = (self._errors.strip() or self._unread[-CHUNK:].strip()).decode(errors="replace")
        return HangyeolError("connector_failed", f"{cause}: {said}" if said else cause)

    def end(self, patience: float = 0, grace: float = _GRACE) -> None:
        """Closes the input, waits `patience` seconds for an exit, and ends the process group."""
        self.close_input()
        self._ended = True
        with suppress(queue.Empty):  # The reader may be waiting for room.
            while True:
                self._output.get_nowait()
        with suppress(queue.Full):  # Another thread may be waiting for output.
            self._output.put_nowait(b"")
        if self not in _running:
            return
        try:
            self._wait(patience)
            self._signal(force=False)
            self._wait(grace)
        finally:
            self._signal(force=True)
            self._wait(_GRACE)
            _running.discard(self)

    def _wait(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def _signal(self, force: bool) -> None:
        with suppress(OSError):  # They are all gone.
            if sys.platform == "win32":
                command = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                subprocess.run(command, capture_output=True, check=False)
            else:
                os.killpg(self._process.pid, signal.SIGKILL if force else signal.SIGTERM)

    def _more(self, deadline: Deadline, limit: int) -> bool:
        if self._at_end:
            return False
        try:
            chunk = self._output.get(timeout=deadline.left())
        except queue.Empty:
            raise deadline.missed() from None
        if self._ended:
            raise _stopped()
        self._at_end = not chunk
        self._unread += chunk
        if len(self._unread) > limit:
            raise too_large(limit)
        return bool(chunk)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # A command need not read its input.
            while (data := self._input.get()) is not None:
                rest = memoryview(data)
                while rest:
                    rest = rest[pipe.write(rest) :]

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(CHUNK):
                if not self._ended:
                    self._output.put(chunk)
        self._output.put(b"")

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(CHUNK):
                self._errors = (self._errors + chunk)[-CHUNK:]


def _start(argv: Sequence[str], env: Mapping[str, str], folder: str) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            [_program(argv[0], env), *argv[1:]],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env={**os.environ, **env},
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        message = f"cannot start {argv[0]}: {error}"
        hint = "a command is a list with one argument to an item, and no shell reads it"
        raise HangyeolError("connector_failed", message, hint) from None


def _program(name: str, env: Mapping[str, str]) -> str:
    """Windows adds only .exe to a bare name, and npx is npx.cmd."""
    if sys.platform != "win32" or os.path.dirname(name):
        return name
    return shutil.which(name, path=env.get("PATH")) or name


def _stopped() -> HangyeolError:
    return HangyeolError("connector_failed", "the command was stopped")


def end_all(threads: Collection[threading.Thread] | None = None) -> None:
    """Ends every command that still runs, or those of `threads`, which can then start no other.

    Ctrl-C reaches neither them, in their own process groups, nor the threads that wait for them.
    """
    with starting:
        _abandoned.update(threads or ())
        children = [each for each in list(_running) if threads is None or each._owner in threads]
    until = time.monotonic() + _GRACE
    try:
        for child in children:
            child._signal(force=False)
        for child in children:
            child._wait(max(0, until - time.monotonic()))
    finally:  # A second Ctrl-C only cuts the wait short.
        for child in children:
            child.end(grace=0)


atexit.register(end_all)
