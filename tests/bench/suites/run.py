"""run: a cold call on a small file, and large jobs beside a bare csv loop, pandas and DuckDB."""

import difflib
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from bench import cold
from bench import run_inputs as inputs
from bench.environments import HOME, ours, peer
from bench.measure import (
    PROBES,
    BenchError,
    Command,
    Cost,
    Settings,
    cost,
    interleaved,
    middle,
    output,
)
from bench.report import Row, time_row

SUM = "{}에서 지역이 서울인 행만 골라서 금액 합계를 구해줘"
JOIN = "{}와 {}를 담당자 기준으로 합쳐서 수량이 5 이상인 행만 골라서 부서별 금액 합계를 구해줘"
COMPARE = "{}와 {}를 비교해줘"
PRINT = "{}를 JSON으로 보여줘"
UNKNOWN = "{}에서 단가 합계를 구해줘"
SMALL_JOBS = (
    SUM,
    PRINT,
    "{}에서 지역별 금액 합계를 큰 순으로 정렬해줘",
    "{}에서 담당자가 이도윤인 주문은 몇 건이야?",
    "{}에서 금액이 제일 큰 세 건만 보여줄래?",
)
SMALL = 100  # rows

PEERS = ("pandas", "DuckDB")
TENTH = "ours, a tenth of it"
BARE_READ = """import csv, sys
for row in csv.reader(open(sys.argv[1], encoding="utf-8", newline="")): pass"""
OUR_READ = """import sys
from hangyeol.tools.table.readers import File, read
read(File(sys.argv[1], "a.csv", "utf-8"))"""


def rows(settings: Settings) -> Iterator[Row]:
    for job in (_cold, _join, _sum, _compare, _print, _texts, _unknown_column):
        yield from job(settings)


def _cold(settings: Settings) -> Iterator[Row]:
    name = inputs.orders(SMALL).name
    texts = [job.format(name) for job in SMALL_JOBS]
    calls, bare = cold.calls(["run", "--root", HOME], texts, settings)
    what = f"cold, {SMALL} rows, the median of {len(calls)}"
    yield time_row(what, middle(calls), cold.BARE, bare, at_most=8.5)


def _join(settings: Settings) -> Iterator[Row]:
    size, bare = max(settings.size // 2, 1), "a bare `csv` read"
    files = inputs.orders(size), inputs.staff()
    sides = _checked("join", JOIN, files, lambda rows: dict(row.values() for row in rows))
    costs = _costs(settings, sides | {bare: [ours() / "python", "-c", BARE_READ, files[0]]})
    what = f"filter, join and group, {size:,} rows"
    yield time_row(what, costs["ours"], bare, costs[bare], at_most=3.5)
    yield from _beside_peers(what, costs, megabytes=150, pandas=1)


def _sum(settings: Settings) -> Iterator[Row]:
    large, small = inputs.orders(settings.size), inputs.orders(max(settings.size // 10, 1))
    bare = "a bare `csv` loop"
    sides = _checked("sum", SUM, [large], lambda total: total)
    sides[bare] = [ours() / "python", PROBES / "bare_csv.py", large, inputs.REGIONS[0]]
    costs = _costs(settings, sides | {TENTH: _ours(SUM, [small])})
    what = f"filter and sum, {settings.size:,} rows"
    yield time_row(what, costs["ours"], bare, costs[bare], at_most=2.5)
    yield time_row(what, costs["ours"], TENTH, costs[TENTH], at_most=12)
    yield from _beside_peers(what, costs, megabytes=500)


def _compare(settings: Settings) -> Iterator[Row]:
    size = max(settings.size // 2, 1)
    files = inputs.orders(size), inputs.edited_orders(size)
    sides = _checked("compare", COMPARE, files, lambda rows: sorted(r["주문번호"] for r in rows))
    yield from _beside_peers(f"comparing tables, {size:,} rows", _costs(settings, sides), 300)


def _print(settings: Settings) -> Iterator[Row]:
    size = max(settings.size // 2, 1)
    sides = _checked("print", PRINT, [inputs.orders(size)], lambda rows: rows)
    yield from _beside_peers(f"printing as JSON, {size:,} rows", _costs(settings, sides), 300)


def _texts(settings: Settings) -> Iterator[Row]:
    size = max(settings.size * 3 // 100, 10)
    large, small = inputs.texts(size), inputs.texts(size // 10)
    old, new = (path.read_text(encoding="utf-8").splitlines(keepends=True) for path in large)
    expected = "".join(difflib.unified_diff(old, new, *(path.name for path in large)))
    if json.loads(output(_ours(COMPARE, large)))["output"] != expected:
        raise BenchError("run and difflib give different diffs")
    costs = _costs(settings, {"ours": _ours(COMPARE, large), TENTH: _ours(COMPARE, small)})
    yield time_row(f"comparing texts, {size:,} lines", costs["ours"], TENTH, costs[TENTH], 12)


def _unknown_column(settings: Settings) -> Iterator[Row]:
    size, reading = max(settings.size // 50, 2), "our reading of the file"
    file = inputs.wide(size)
    sides = {"ours": _ours(UNKNOWN, [file]), reading: [ours() / "python", "-c", OUR_READ, file]}
    report = output(sides["ours"], statuses=(1,))
    if json.loads(report)["steps"][0]["error"]["code"] != "unknown_column":
        raise BenchError("run does not say that the column is unknown")
    costs, length = _costs(settings, sides, statuses=(0, 1)), len(report.encode())
    what = f"an unknown column among {size:,}"
    yield time_row(what, costs["ours"], reading, costs[reading], at_most=2)
    yield Row(f"{what}: report", f"{length / 1000:.1f} KB", goal="under 5 KB", met=length < 5000)


def _checked(
    job: str, sentence: str, files: Sequence[Path], shaped: Callable[[Any], Any]
) -> dict[str, Command]:
    """Our command and those of the peers that can be had, once they have given the same answer."""
    sides = {"ours": _ours(sentence, files)}
    answer = shaped(json.loads(output(sides["ours"]))["output"])
    for name in PEERS:
        if folder := peer(name.lower()):
            sides[name] = [folder / "python", PROBES / "table_peers.py", name.lower(), job, *files]
            if json.loads(output(sides[name])) != answer:
                raise BenchError(f"run and {name} give different answers for {job}")
    return sides


def _costs(
    settings: Settings, commands: dict[str, Command], statuses: Sequence[int] = (0,)
) -> dict[str, Cost]:
    sides = {name: lambda _, c=c: cost(c, statuses=statuses) for name, c in commands.items()}
    return {name: middle(found) for name, found in interleaved(settings.runs, sides).items()}


def _beside_peers(
    what: str, costs: dict[str, Cost], megabytes: int, pandas: float | None = None
) -> Iterator[Row]:
    yield time_row(what, costs["ours"], "pandas", costs.get("pandas"), at_most=pandas)
    yield time_row(what, costs["ours"], "DuckDB", costs.get("DuckDB"))
    peak, had = costs["ours"].megabytes, [name for name in PEERS if name in costs]
    theirs = ", ".join(f"{costs[name].megabytes:.0f} MB" for name in had)
    goal, met = f"at most {megabytes} MB", peak <= megabytes
    yield Row(f"{what}: memory", f"{peak:.0f} MB", ", ".join(had), theirs, goal=goal, met=met)


def _ours(sentence: str, files: Sequence[Path]) -> Command:
    said = sentence.format(*(file.name for file in files))
    return [ours() / "hangyeol", "run", "--root", HOME, said]
