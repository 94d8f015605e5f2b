"""parse: a cold call, the warm rate, a long unspaced text and a long batch's memory."""

import json
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from bench import cold
from bench.environments import HOME, ours
from bench.measure import FULL_SIZE, PROBES, Cost, Settings, cost, interleaved, middle, output
from bench.report import Row, time_row

PRIMERS = (
    "매출.csv에서 금액이 100만원 이상인 행만 골라서 top.json으로 저장해줘",
    "회의록은 지우지 말고 세 줄로 요약해줘",
    "도윤이한테 뀨잉쿠키를 보내",
    "창문닫고불꺼줘",
)
REPEATS = 2
LONGEST = 20_000  # characters that a request may have


def rows(settings: Settings) -> Iterator[Row]:
    texts = cold.unseen()
    yield from _cold(texts, settings)
    yield from _warm(texts, settings.runs)
    yield _unspaced(texts, settings.runs)
    yield _memory(texts, settings.size)


def _cold(texts: list[str], settings: Settings) -> Iterator[Row]:
    costs, bare = cold.calls(["parse"], texts, settings)
    slow = sorted(costs, key=lambda each: each.cpu)[len(costs) * 9 // 10]
    peak = max(each.megabytes for each in costs)
    yield time_row(f"cold, the median of {len(costs)}", middle(costs), cold.BARE, bare, at_most=4.5)
    yield time_row("cold, the slowest tenth", slow, cold.BARE, bare, at_most=6)
    yield Row("cold, the most memory", f"{peak:.1f} MB", goal="under 40 MB", met=peak < 40)


def _passes(side: str, files: list[Path], count: int = 1) -> list[Cost]:
    """The cost of each file, over `count`, in one process whose start-up the primers have paid."""
    probe = [ours() / "python", PROBES / "warm_parse.py", side, _batch_file("primers", PRIMERS)]
    times = json.loads(output([*probe, *files]))
    return [Cost(cpu / count, wall / count) for cpu, wall in times[1:]]


def _warm(texts: list[str], runs: int) -> Iterator[Row]:
    files = [_batch_file("warm", texts)] * (1 + REPEATS)
    sides = {s: lambda _, s=s: _passes(s, files, len(texts)) for s in ("model", "kiwi")}
    samples = interleaved(runs, sides)
    for what, part in (
        (f"warm, a sentence: first pass over {len(texts)}, none repeated", slice(0, 1)),
        ("warm, a sentence: the same ones again", slice(1, None)),
    ):
        costs = {
            name: middle([each for run in found for each in run[part]])
            for name, found in samples.items()
        }
        yield time_row(what, costs["model"], "ours, with `--kiwi`", costs["kiwi"], at_most=1)


def _unspaced(texts: list[str], runs: int) -> Row:
    """Words in random order, as repeated sentences would be read from the caches."""
    words = re.findall("[가-힣]+", " ".join(texts))
    text = "".join(random.Random(0).choices(words, k=LONGEST))
    files = {
        "whole": _batch_file("unspaced", [text[:LONGEST]]),
        "tenth": _batch_file("unspaced-tenth", [text[: LONGEST // 10]]),
    }
    sides = {name: lambda _, f=file: _passes("model", [f])[0] for name, file in files.items()}
    costs = {name: middle(found) for name, found in interleaved(runs, sides).items()}
    what = f"{LONGEST:,} unspaced characters"
    return time_row(what, costs["whole"], "ours, a tenth of it", costs["tenth"], at_most=12)


def _memory(texts: list[str], size: int) -> Row:
    def peak(count: int) -> float:
        batch = _batch_file("long", _distinct_lines(texts, count))
        try:
            return cost([ours() / "hangyeol", "parse", "--batch"], batch).megabytes
        finally:
            batch.unlink()

    tenth = max(size // 10, 1)
    short, long = peak(tenth), peak(size)
    return Row(
        f"memory of `--batch`, {size:,} lines",
        f"{long:.1f} MB",
        f"ours, {tenth:,} lines",
        f"{short:.1f} MB",
        f"{long / short:.3f}x",
        f"flat (at most 1.05x) at {FULL_SIZE:,}",
        long / short <= 1.05 if size >= FULL_SIZE else None,
    )


def _distinct_lines(texts: list[str], count: int) -> Iterator[str]:
    """New file names and made-up words, as a repeated corpus would hide a cache with no bound."""
    chance = random.Random(0)
    for number in range(count):
        if number % 10:
            yield f"{number}.csv 읽고 {texts[number % len(texts)]}"
        else:
            word = "".join(chr(chance.randint(ord("가"), ord("힣"))) for _ in range(3))
            yield f"{word} 자료를 찾아줘"


def _batch_file(name: str, texts: Iterable[str]) -> Path:
    path = HOME / f"parse-{name}.txt"
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(text.replace("\n", " ") + "\n" for text in texts)
    return path
