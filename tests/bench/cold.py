"""Cold calls on sentences that the word model was never taught, beside a bare Python."""

import random
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from bench.environments import ours
from bench.measure import Command, Cost, Settings, cost, interleaved, middle

BARE = '`python -c "import json"`'
CALLS_A_RUN = 10  # so that even one run has a slowest tenth


def unseen() -> list[str]:
    """Everyday speech and requests at work by turns, so that any stretch is half of each."""
    kinds = []
    for path in sorted((Path(__file__).parent / "sentences").glob("*.txt")):
        kinds.append(path.read_text(encoding="utf-8").splitlines())
        random.Random(0).shuffle(kinds[-1])
    return list(chain.from_iterable(zip(*kinds, strict=False)))


def calls(
    words: Command, texts: Sequence[str], settings: Settings, statuses: Sequence[int] = (0,)
) -> tuple[list[Cost], Cost]:
    """Each call of ours, with the next text as its last argument, and a bare Python's median."""
    command = [ours() / "hangyeol", *words]
    sides = {
        "ours": lambda turn: cost([*command, texts[turn % len(texts)]], statuses=statuses),
        BARE: lambda _: cost([ours() / "python", "-c", "import json"]),
    }
    found = interleaved(settings.runs * CALLS_A_RUN, sides)
    return found["ours"], middle(found[BARE])
