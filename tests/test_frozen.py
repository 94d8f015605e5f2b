"""What users saved with each release still opens and runs. Never edit tests/frozen: add to it."""

import json
import shutil
import sys
from pathlib import Path

import pytest

RELEASES = sorted((Path(__file__).parent / "frozen").glob("[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def run(request, cli, tmp_path):
    """Runs a release's saved graph beside that release's config."""
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    config = tmp_path / "hangyeol.json"
    # Not every system calls its interpreter python3.
    config.write_bytes(
        config.read_bytes().replace(b'"python3"', json.dumps(sys.executable).encode())
    )

    def call(name, *options):
        done = cli("run", "--graph", f"{name}.graph.json", *options)
        assert done.stderr == ""
        return done.returncode, json.loads(done.stdout)

    return call


def test_there_is_a_release_to_check():
    assert RELEASES


def test_a_saved_graph_writes_the_same_table(run, tmp_path):
    status, report = run("table")
    assert (status, report["files"]) == (0, ["한결_출력/top.json"])
    saved = json.loads((tmp_path / report["files"][0]).read_bytes())
    assert saved == [{"지역": "대전", "거래처": "다솜전자", "금액": 3000000}]


def test_a_saved_ranking_keeps_its_key(run):
    status, report = run("ranked")
    assert (status, [row["금액"] for row in report["output"]]) == (0, [3000000])


def test_a_declared_tool_reaches_its_connector_after_approval(run):
    status, report = run("declared")
    assert (status, report["status"]) == (3, "needs_approval")
    status, report = run("declared", "--yes")
    assert (status, report["output"]) == (0, {"title": "회의", "when": "내일 3시"})


def test_a_saved_doubt_still_stops_the_run(run):
    status, report = run("doubtful", "--yes")
    assert (status, report["status"]) == (3, "needs_answer")


def test_a_saved_query_and_chart_run_with_the_configs_words_and_encoding(cli, tmp_path):
    shutil.copytree(Path(__file__).parent / "frozen" / "queries", tmp_path, dirs_exist_ok=True)
    report = json.loads(cli("run", "--graph", "chart.graph.json").stdout)
    assert (report["status"], report["output"]["rows"]) == ("done", 2)
    chart = (tmp_path / report["output"]["file"]).read_text(encoding="utf-8")
    assert "서울" in chart and "103" in chart


@pytest.mark.parametrize("run", [Path(__file__).parent / "frozen" / "material"], indirect=True)
def test_a_saved_graph_hands_its_material_over(run, tmp_path):
    status, report = run("pasted", "--yes")
    assert report["graph"] == json.loads((tmp_path / "pasted.graph.json").read_bytes())
    assert (status, report["output"]) == (0, {"대상": "예산이 줄었다.", "결과상태": "영어"})


def test_a_saved_tool_list_and_log_route_alike(cli, tmp_path):
    shutil.copytree(Path(__file__).parent / "frozen" / "route", tmp_path, dirs_exist_ok=True)
    done = cli("route", "--tools", "tools.json", "--learn", "calls.jsonl", "비상금 잔액 보여줘")
    assert json.loads(done.stdout)["calls"] == [
        {"name": "get_balance", "arguments": {"account": "savings"}}
    ]
