"""route: a cold call, a prepared one, and how its time grows with the tools and the log."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import cold, route_inputs
from bench.environments import ours
from bench.measure import PROBES, Cost, Settings, interleaved, middle, output
from bench.report import Row, time_row
from bench.route_inputs import NOW, REQUESTS


def rows(settings: Settings) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield from _rows(settings, Path(folder))


def _rows(settings: Settings, folder: Path) -> Iterator[Row]:
    listed = folder / "tools.json"
    listed.write_text(json.dumps(route_inputs.tools(20), ensure_ascii=False), encoding="utf-8")
    words = ["route", "--tools", listed, "--now", NOW]
    calls, bare = cold.calls(words, REQUESTS, settings, statuses=(0, 1, 3))
    what = f"cold, 20 tools, the median of {len(calls)}"
    yield time_row(what, middle(calls), cold.BARE, bare, at_most=7)

    def probe(side: str, tools: int = 20, log: int = 0) -> Cost:
        app = {"tools": route_inputs.tools(tools), "log": route_inputs.log(log)}
        path = folder / "app.json"
        path.write_text(json.dumps(app | {"requests": REQUESTS, "now": NOW}))
        return Cost(*json.loads(output([ours() / "python", PROBES / "warm_route.py", side, path])))

    def compared(what: str, own: tuple, peer: str, theirs: tuple, at_most: int) -> Row:
        sides = {what: lambda _: probe(*own), peer: lambda _: probe(*theirs)}
        found = interleaved(settings.runs, sides)
        return time_row(what, middle(found[what]), peer, middle(found[peer]), at_most)

    yield compared("prepared, 20 tools", ("route",), "a warm parse", ("parse",), 3)
    what = f"read, and {len(REQUESTS)} requests routed"
    yield compared(f"1,000 tools {what}", ("prepare", 1000), "100 tools", ("prepare", 100), 10)
    many, few = ("prepare", 20, 10_000), ("prepare", 20, 1000)
    yield compared(f"10,000 logged calls {what}", many, "1,000 calls", few, 10)
