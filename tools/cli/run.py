"""hangyeol run"""

import sys
from contextlib import nullcontext
from functools import partial

from hangyeol.tools import config, given, lexicon
from hangyeol.tools.cli import colour, json_input, streams
from hangyeol.tools.cli.progress import Clock
from hangyeol.tools.cli.signals import tidy_stop
from hangyeol.tools.cli.table import Call
from hangyeol.tools.documents import Graph
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.run import printing, render, runner
from hangyeol.tools.run.report import plain

EXIT_STATUS = {"done": 0, "planned": 0, "failed": 1, "needs_answer": 3, "needs_approval": 3}


@tidy_stop()
def main(call: Call) -> int:
    # The options come first, so that a slip in one is reported before any input is awaited.
    root = given.folder(call.values["--root"], "--root")
    timeout = given.seconds(call.values["--timeout"])
    settings = config.of(config.path_for(call.values.get("--config")))
    encoding = given.encoding_options(call.repeated.get("--encoding", ()), settings.encoding)
    now = given.now(call.values.get("--now"))
    is_sql = call.values["--format"] == "sql"
    dialect = call.repeated.get("--dialect", [""])[-1]
    sql = given.sql_options(is_sql, dialect, call.repeated.get("--table", ()))
    watched = streams.is_terminal(sys.stderr)
    is_one_line = call.values["--format"] == "json" and "--pretty" not in call.flags
    request, clock = _request(call), Clock()
    with clock.running() if watched else nullcontext():
        report = runner.run(
            request,
            root=root,
            sandbox=call.values.get("--sandbox"),
            dry_run="--dry-run" in call.flags,
            yes="--yes" in call.flags,
            encoding=encoding,
            timeout=timeout,
            approve=partial(_ask, clock) if watched and streams.is_terminal(sys.stdin) else None,
            progress=clock.tell if watched and not sql else None,
            config=settings,
            now=now,
            sql=sql,
            shape=printing.compact if is_one_line else plain,
        )
    if sql and report["status"] == "planned":
        streams.write(report["output"])
    elif call.values["--format"] == "text":
        streams.write(render.as_text(report, colour.doubt, colour.failure))
    elif is_one_line:
        streams.write_pieces(printing.pieces(report))
    else:
        streams.write(streams.as_json(report, "--pretty" in call.flags))
    return EXIT_STATUS[report["status"]]


def _request(call: Call) -> str | Graph:
    if path := call.values.get("--graph"):
        if call.operands:
            raise HangyeolError("conflicting_options", "give TEXT or --graph, not both")
        return _loaded(streams.read(path), streams.STDIN if path == "-" else path)
    if call.text is not None:
        return call.text
    text = streams.read_utterance()
    return _loaded(text, streams.STDIN) if json_input.is_object(text) else text


def _loaded(text: str, source: str) -> Graph:
    if not text.strip():
        raise HangyeolError("empty_input", f"{source} is empty")
    return given.graph(json_input.load(text, source))


def _ask(clock: Clock, plan: list[str]) -> bool:
    """Show the plan on the terminal. Anything but a plain yes is a no."""
    with clock.paused():
        streams.tell("\n".join([*plan, lexicon.say("cli", "approve")]), end=" ")
        answer = streams.decode(next(streams.lines(), b""), "the answer")
    return answer.strip().lower() in lexicon.say("cli", "yes").split()
