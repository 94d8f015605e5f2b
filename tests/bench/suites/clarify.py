"""clarify: a cold call, a warm decision, and how its time grows with the context."""

import json
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from bench import cold
from bench.environments import ours
from bench.measure import PROBES, Cost, Settings, cost, interleaved, middle, output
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
    yield _megabyte(settings)


def _megabyte(settings: Settings) -> Row:
    """Messages of everyday sentences, so that few words come from a cache."""
    sentences, context, size = cycle(cold.unseen()), [], 0
    while size < 1_000_000:
        for role, count in ("user", 3), ("assistant", 12):
            context.append({"role": role, "content": " ".join(islice(sentences, count))})
            size += len(context[-1]["content"].encode())
    given = {"request": "아까 그 보고서 더 정중하게 고쳐줘", "context": context}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "conversation.json")
        path.write_text(json.dumps(given, ensure_ascii=False), encoding="utf-8")
        sides = {
            "ours": lambda _: cost([ours() / "hangyeol", "clarify"], path, statuses=(0, 3)),
            cold.BARE: lambda _: cost([ours() / "python", "-c", "import json"]),
        }
        found = interleaved(settings.runs, sides)
    own, bare = middle(found["ours"]), middle(found[cold.BARE])
    return time_row("cold, 1 MB of context", own, cold.BARE, bare, at_most=40)
