import json
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def command():
    """The path of the installed command."""
    return Path(sysconfig.get_path("scripts")) / "hangyeol"


@pytest.fixture
def cli(command, tmp_path):
    """Runs the installed command in tmp_path. `stdin` is text or bytes; the output is text."""

    def call(*arguments, stdin="", program=command, **options):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(
            [program, *arguments], input=data, capture_output=True, cwd=tmp_path, **options
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return call


@pytest.fixture
def demo_sentence(tmp_path):
    """The sentence of `make demo`, with its sample file put in tmp_path."""
    shutil.copy(CHECKOUT / "docs/examples/매출.csv", tmp_path)
    makefile = (CHECKOUT / "Makefile").read_text(encoding="utf-8")
    return makefile.partition("SENTENCE := ")[2].partition("\n")[0]


class ModelServer(HTTPServer):
    """An OpenAI-compatible server that gives its `replies` in turn: a text, or an error status."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), ModelHandler)
        self.replies, self.prompts, self.models = [], [], []

    def config(self, **more):
        url = f"http://127.0.0.1:{self.server_port}/v1"
        spec = {"llm": "openai", "url": url, "model": "large", **more}
        return {"connectors": {"local": spec}, "llm": "local"}


class ModelHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.prompts.append(request["messages"][-1]["content"])
        self.server.models.append(request["model"])
        reply = self.server.replies.pop(0)
        choice = {"message": {"role": "assistant", "content": reply}, "finish_reason": "stop"}
        self.send_response(reply if isinstance(reply, int) else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())


@pytest.fixture(autouse=True, scope="session")
def no_default_model():
    """With a developer's own key, --recover and --llm would reach an outside host."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("ANTHROPIC_API_KEY", raising=False)
        yield


@pytest.fixture(autouse=True, scope="session")
def stoppable_children():
    """A background or nohup run may ignore these signals, and so would its children."""
    for name in ("SIGINT", "SIGHUP", "SIGTERM"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)  # Unlike SIG_IGN, a handler is not inherited.


@pytest.fixture
def model_server():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def _calls(work):
    """The number of function calls, which stands for the time and does not vary."""
    count = 0

    def tally(*_):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count


@pytest.fixture
def calls():
    return _calls
