"""Model-written apps and their users' messages, labelled by another model. A line holds one app."""

import json
from pathlib import Path

import pytest

import hangyeol

APPS = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "corpus/route-fresh.jsonl").read_bytes().splitlines()
]
# A spoken 하나 is not counted, 노래 is read as a type, and a club is taken for another sport's.
WRONG = {"r2-040", "r2-084", "r9-009"}


def fits(wanted, got):
    if isinstance(wanted, dict) and "any" in wanted:
        return any(fits(option, got) for option in wanted["any"])
    if wanted == {"free": True}:
        return isinstance(got, str) and bool(got)
    if isinstance(wanted, dict):
        return wanted.keys() == got.keys() and all(fits(wanted[key], got[key]) for key in wanted)
    if isinstance(wanted, list):
        return len(wanted) == len(got) and all(map(fits, wanted, got))
    if isinstance(wanted, str):
        return wanted.replace(" ", "") == str(got).replace(" ", "")
    return wanted == got


def is_right(case, routing):
    if case["decision"] != routing["decision"]:
        return False
    if case["decision"] == "ask":
        names = [call["name"] for call in routing["calls"]]
        return (names, set(routing["missing"])) == ([case["name"]], set(case["missing"]))
    one = [{key: case[key] for key in ("name", "arguments")}] if "arguments" in case else []
    return fits(case.get("calls", one), routing["calls"])


@pytest.fixture(scope="module")
def results():
    found = []
    for app in APPS:
        router = hangyeol.Router(app["tools"])
        found += [(case, router.route(case["text"], now=app["now"])) for case in app["cases"]]
    return found


def test_no_other_call_is_wrong(results):
    made = [(case, routing) for case, routing in results if routing["decision"] == "call"]
    assert {case["id"] for case, routing in made if not is_right(case, routing)} == WRONG


@pytest.mark.parametrize(("decision", "least"), [("call", 241), ("ask", 58)])
def test_no_fewer_are_answered(results, decision, least):
    assert sum(is_right(*each) for each in results if each[0]["decision"] == decision) >= least


def test_with_its_tool_taken_away_a_request_seldom_calls_a_sibling():
    calls = tried = 0
    for app in APPS:
        for name in {case["name"] for case in app["cases"] if "arguments" in case}:
            router = hangyeol.Router([t for t in app["tools"] if t["function"]["name"] != name])
            for case in (case for case in app["cases"] if case.get("name") == name):
                tried += 1
                calls += router.route(case["text"], now=app["now"])["decision"] == "call"
    assert calls <= tried * 0.03, (calls, tried)
