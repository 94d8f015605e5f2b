"""The model-labelled replies get their verdict, their value and their findings."""

import json
from pathlib import Path

import pytest

import hangyeol

CORPUS = Path(__file__).parents[1] / "corpus"
CASES = [
    json.loads(line)
    for path in [*sorted(CORPUS.glob("lint*.jsonl")), CORPUS / "tool-calls.jsonl"]
    for line in path.read_text(encoding="utf-8").split("\n")
    if line
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    rules = {"schema": case.get("schema"), "tools": case.get("tools")}
    report = hangyeol.lint(case["text"], **rules, repair=bool(case.get("repair")))
    [result] = report["results"]
    assert result["ok"] == case["ok"]
    if "value" in case:
        assert result["value"] == case["value"]
    for wanted in case.get("errors", []):
        assert any(error | wanted == error for error in result["errors"])
