"""clarify: a cold call, a warm decision, and how its time grows with the context."""

import json
from collections.abc import Iterator

from bench import cold
from bench.environments import ours
from bench.measure import PROBES, Cost, Settings, interleaved, middle, output
from bench.report import Row, time_row


def rows(settings: Settings) -> Iterator[Row]:
    calls, bare = cold.calls(["clarify"], cold.unseen(), settings, statuses=(0, 3))
    yield time_row(f"cold, the median of {len(calls)}", middle(calls), cold.BARE, bare, at_most=6)

    def probe(size: int) -> Cost:
        return Cost(*json.loads(output([ours() / "python", PROBES / "warm_clarify.py", str(size)])))

    sides = {str(size): lambda _, size=size: probe(size) for size in (10, 200, 2000)}
    costs = {name: middle(found) for name, found in interleaved(settings.runs, sides).items()}
    ten = costs["10"]
    yield Row("warm, 10 messages", ten.time(), goal="under 5 ms", met=ten.cpu < 0.005)
    yield time_row("2,000 messages", costs["2000"], "200 messages", costs["200"], at_most=12)
