"""hangyeol mcp"""

from collections.abc import Iterator

from hangyeol.tools import config, given
from hangyeol.tools.cli import streams
from hangyeol.tools.cli.signals import tidy_stop
from hangyeol.tools.cli.table import Call
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.run.sandbox import Sandbox
from hangyeol.tools.serve.server import Server
from hangyeol.tools.serve.toolbox import Toolbox


@tidy_stop()
def main(call: Call) -> int:
    if call.operands:
        raise HangyeolError("too_many_arguments", "mcp takes only options", "see mcp --help")
    root = given.folder(call.values["--root"], "--root")
    Sandbox(root, call.values.get("--sandbox"))  # A wrong folder fails now, not at each call.
    settings = config.of(config.path_for(call.values.get("--config")))
    max_rows = call.values.get("--max-rows")
    toolbox = Toolbox(
        settings,
        root=root,
        sandbox=call.values.get("--sandbox"),
        yes="--yes" in call.flags,
        encoding=given.encoding_options(call.repeated.get("--encoding", ()), settings.encoding),
        timeout=given.seconds(call.values["--timeout"]),
        max_rows=None if max_rows is None else given.count(max_rows, "--max-rows"),
    )
    Server(toolbox, streams.write).serve(_lines())
    return 0


def _lines() -> Iterator[str | HangyeolError]:
    for data in streams.lines():
        try:
            if data.strip():
                yield streams.decode(data, "the message")
        except HangyeolError as error:
            yield error
