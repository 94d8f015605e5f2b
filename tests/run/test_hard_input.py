"""Huge, odd and hostile input, and a disk that fails: a clear end, and nothing lost."""

import ast
import json
import os
import re
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from hangyeol.tools import lexicon
from hangyeol.tools.run import places, render, runner
from hangyeol.tools.table import writers
from hangyeol.tools.table.formats import package, spreadsheet
from hangyeol.tools.table.tables import Table

FORMATS = list(writers.WRITERS)
posix = pytest.mark.skipif(os.name != "posix", reason="needs rlimits, user ids and signals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("x\n1\n2\n")
    Path("out").mkdir()


def graph(*steps):
    nodes = [{"번호": f"n{at}", "도구": t, "인자": a} for at, (t, a) in enumerate(steps, 1)]
    return {"노드": nodes}


def run(tool, **arguments):
    report = runner.run(graph((tool, arguments)), sandbox="out", yes=True)
    json.dumps(report, allow_nan=False)
    render.as_text(report)
    return report


def code(report):
    return report["steps"][0].get("error", {}).get("code")


def workbook(*pieces):
    """Writes t.xlsx, whose sheet has these pieces of XML under the header x."""
    with open("base.xlsx", "wb") as file:
        spreadsheet.write(Table.of(["x"], []), file)
    with zipfile.ZipFile("base.xlsx") as base, zipfile.ZipFile("t.xlsx", "w", 8) as made:
        for name in base.namelist():
            head, end, tail = base.read(name).partition(b"</sheetData>")
            with made.open(name, "w") as part:
                part.writelines([head, *(pieces if end else ()), end, tail])


def test_a_workbook_that_swells_is_refused():
    workbook(*[b" " * (1 << 20)] * 65)
    assert code(run("문서_읽기", 대상="t.xlsx")) == "too_large"


@pytest.mark.parametrize("tag", [b"<a>", b"<a/>"])
def test_endless_tags_outside_rows_are_refused(tag, monkeypatch):
    monkeypatch.setattr(package, "_MAX_TAGS", 10_000)
    workbook(tag * 50_000)
    assert code(run("문서_읽기", 대상="t.xlsx")) == "too_large"


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_a_cell_of_100_000_digits_is_kept_and_not_summed(name):
    digits = "7" * 100_000
    Path("t.csv").write_text(f"x\n{digits}\n")
    workbook(f"<row><c><v>{digits}</v></c></row>".encode())
    assert run("문서_읽기", 대상=name)["output"] == [{"x": digits}]
    assert code(run("집계", 출발점=name, 대상="x 합계")) == "not_a_number"
    for kind in FORMATS:
        report = run("결과_저장", 대상=name, 도착점="b." + kind)
        assert code(report) == "too_large" or digits in Path("out/b." + kind).read_text("utf-8")
        assert (kind == "xlsx") == bool(code(report))


@pytest.mark.parametrize("figure", ["1e999999", "1e-999999999", "9" * 4300], ids=len)
def test_an_absurd_figure_is_not_computed_with(figure):
    Path("t.json").write_text(f'[{{"x": {figure}}}, {{"x": {figure}}}, {{"x": 1}}]')
    assert code(run("집계", 출발점="t.json", 대상="x 평균")) == "not_a_number"


@pytest.mark.parametrize("figure", ["1e" + "9" * 20, "9" * 100_000], ids=len)
def test_a_json_number_that_cannot_be_held_is_refused(figure):
    Path("t.json").write_text(f"[{figure}]")
    assert code(run("문서_읽기", 대상="t.json")) == "too_large"


def test_a_moment_that_rounds_past_the_last_year_is_text():
    Path("t.csv").write_text("x\n9999-12-31 23:59:59.9999999\n")
    assert run("문서_읽기", 대상="t.csv")["output"] == [{"x": "9999-12-31 23:59:59.9999999"}]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_lone_surrogate_fails_a_save_and_spares_the_old_file(kind):
    Path("t.json").write_text('[{"x": "\\ud800"}]')
    Path("out/b." + kind).write_text("old")
    assert code(run("결과_저장", 대상="t.json", 도착점="b." + kind)) == "bad_encoding"
    assert [path.read_text() for path in Path("out").iterdir()] == ["old"]


def test_a_lone_surrogate_is_printed_as_its_escape(cli):
    Path("t.json").write_text('[{"x": "\\ud800"}]')
    assert json.loads(cli("run", "t.json 읽어줘").stdout)["output"] == [{"x": "\ud800"}]
    assert "\\ud800" in cli("run", "t.json 읽어줘", "--format", "text").stdout


def lines_run(size, step):
    """How many lines of Python it takes to run a chain: a measure that no load disturbs."""
    nodes = [{"번호": "n0", "도구": "문서_읽기", "인자": {"대상": "a.csv"}}]
    nodes += [{"번호": f"n{at + 1}", **step(at, f"$n{at}.출력")} for at in range(size)]
    edges = [{"출발": f"n{at}", "도착": f"n{at + 1}"} for at in range(size)]
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        report = runner.run({"노드": nodes[::-1], "간선": edges}, sandbox="out", yes=True)
    finally:
        sys.settrace(before)
    assert {each["status"] for each in report["steps"]} == {"done"}
    return count


@pytest.mark.parametrize(
    "step",
    [
        lambda at, last: {"도구": "결과_표시", "인자": {"대상": last}},
        lambda at, last: {"도구": "결과_표시", "인자": {"대상": last}, "조건": "있으면"},
        lambda at, last: {"도구": "결과_저장", "인자": {"대상": last, "도착점": f"{at}.csv"}},
        lambda at, last: {"도구": "필터링", "인자": {"대상": last, "수량": {"값": 5}}},
    ],
)
def test_work_grows_with_the_graph_and_no_faster(step):
    lines_run(1, step)
    assert lines_run(200, step) < 11 * lines_run(20, step)


def save_in_child(kind, trouble):
    """Overwrites out/b.KIND in a process that meets `trouble` once its modules are loaded."""
    Path("a.csv").write_text("x\n" + "".join(f"{at * 7919}\n" for at in range(5000)))
    Path("out/b." + kind).write_text("old")
    script = f"""
import os, resource, signal, sys, hangyeol
request = ["run", "a.csv를 b.{kind}로 저장해줘", "--yes", "--sandbox"]
hangyeol.main([*request, "first"])
{trouble}
sys.exit(hangyeol.main([*request, "out"]))
"""
    done = subprocess.run([sys.executable, "-Xutf8", "-c", script], capture_output=True)
    assert Path("out/b." + kind).read_text() == "old"
    return done.returncode, json.loads(done.stdout.splitlines()[-1])


@posix
@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
def test_a_full_disk_loses_nothing(kind):
    status, report = save_in_child(kind, "resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))")
    assert (status, code(report), os.listdir("out")) == (1, "file_error", ["b." + kind])
    assert report["steps"][-1]["error"]["message"] == f"cannot write out/b.{kind}: File too large"


@posix
def test_a_kill_during_a_save_loses_nothing():
    # The first write past the limit raises SIGXFSZ, so the kill lands in mid-file.
    trouble = """
signal.signal(signal.SIGXFSZ, lambda *_: signal.raise_signal(signal.SIGKILL))
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
"""
    assert save_in_child("csv", trouble)[0] == -signal.SIGKILL


@posix
def test_sigterm_during_a_save_leaves_no_draft():
    status, _ = save_in_child("csv", "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)")
    assert (status, os.listdir("out")) == (-signal.SIGTERM, ["b.csv"])


@posix
def test_a_read_only_sandbox_loses_nothing():
    # Root may write anywhere, and nobody else may enter pytest's folder: so the child moves.
    trouble = """
import shutil, tempfile
place = tempfile.mkdtemp()
shutil.copytree(".", place, dirs_exist_ok=True)
os.chdir(place)
os.chmod(".", 0o755)
os.chmod("out", 0o555)
user = os.geteuid()
os.seteuid(user or 65534)
status = hangyeol.main([*request, "out"])
os.seteuid(user)
os.chmod("out", 0o755)
assert os.listdir("out") == ["b.csv"] and open("out/b.csv").read() == "old"
shutil.rmtree(place)
sys.exit(10 + status)
"""
    status, report = save_in_child("csv", trouble)
    assert (status, code(report)) == (11, "file_error")
    assert "Permission denied" in report["steps"][0]["error"]["message"]


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("회의 파일", "회의"),
        ("강의 자료", "강의"),
        ("계란 데이터", "계란"),
        ("회의의 내용", "회의"),
        ("회의 파일의 내용", "회의"),
        ("고양이라는 파일", "고양이"),
        ("매출이라는 파일", "매출"),
        ("a.csv의 내용", "a.csv"),
    ],
)
def test_a_name_that_ends_like_a_particle_stays_whole(phrase, name):
    assert places.split(phrase) == ("", name)


def note_names(tree):
    """The literal keys in each statement or function that fills notes."""
    for node in ast.walk(tree):
        is_plain = isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Return)
        is_maker = isinstance(node, ast.FunctionDef) and re.search(
            r"^(\w+\.)?Notes$|^dict\[str, int \| str\]$", ast.unparse(node.returns or node.args)
        )
        if is_maker or (is_plain and re.search(r"\b(notes|oddities)\b", ast.unparse(node))):
            for part in ast.walk(node):
                if isinstance(part, ast.Dict):
                    yield from (key.value for key in part.keys if isinstance(key, ast.Constant))
                elif isinstance(part, ast.Subscript) and isinstance(part.slice, ast.Constant):
                    if ast.unparse(part.value).endswith(("notes", "oddities")):
                        yield part.slice.value


def test_every_note_has_a_sentence():
    tools = Path(runner.__file__).parent.parent
    sources = [path for part in ("run", "table", "query") for path in (tools / part).rglob("*.py")]
    names = {name for path in sources for name in note_names(ast.parse(path.read_bytes()))}
    names -= {"file", "files", "rows"}  # keys of the output, in the same statement
    # These are spelt in another statement, or put together.
    names |= {"skipped_totals", "kept_totals", "added_rows", "removed_rows", "changed_rows"}
    names |= {"figure", "empty_cells", "empty_keys"}
    book = lexicon.load("messages/run")
    assert {"note_" + name for name in names} == {key for key in book if key.startswith("note_")}
    report = run("문서_읽기", 대상="a.csv")
    report["steps"][0]["notes"] = dict.fromkeys(names, 1)
    assert render.as_text(report).count("\n") > len(names)


def test_an_endless_month_is_asked_about():
    Path("t.csv").write_text("날짜\n2026-03-02\n", encoding="utf-8")
    report = run("필터링", 대상="t.csv", 선별조건=f"날짜가 2026-{'9' * 5000}인 행")
    assert report["status"] == "needs_answer"
