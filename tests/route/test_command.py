"""hangyeol route: its files, streams, formats and exit statuses."""

import json
import sys
from pathlib import Path

import pytest

import hangyeol

SEND, UNSAID, BANNED = "엄마한테 5만원 보내줘", "엄마한테 송금해줘", "엄마한테 5만원 보내지 마"
SENT = [{"name": "transfer", "arguments": {"to": "엄마", "amount": 50000}}]
TAUGHT = "비상금 잔액 보여줘"


def lines(*records):
    return "".join((r if isinstance(r, str) else json.dumps(r)) + "\n" for r in records)


@pytest.fixture
def route(cli, tmp_path, bank):
    (tmp_path / "tools.json").write_text(json.dumps(bank))
    return lambda *words, **how: cli("route", "--tools", "tools.json", *words, **how)


def error_of(done):
    assert (done.returncode, done.stdout) == (2, "")
    return json.loads(done.stderr)["error"]


@pytest.mark.parametrize(("text", "status"), [(SEND, 0), (UNSAID, 3), (BANNED, 1)])
def test_it_prints_the_document_of_the_api(route, bank, text, status):
    for done in route(text), route(stdin=text + "\n"), route("-", stdin=lines({"text": text})):
        assert (done.returncode, done.stderr) == (status, "")
        assert json.loads(done.stdout) == hangyeol.route(text, bank)


def test_the_alias_and_tools_on_standard_input(cli, bank):
    piped = cli("배정", SEND, "--tools", "-", stdin=json.dumps({"tools": bank}))
    whole = cli("route", stdin=json.dumps({"text": SEND, "tools": bank}, indent=2))
    assert json.loads(piped.stdout)["calls"] == json.loads(whole.stdout)["calls"] == SENT


def test_tool_calls_is_a_message_for_each_decision(route):
    done = route("--batch", "--format", "tool-calls", stdin=lines(SEND, UNSAID, BANNED))
    call, ask, passed = map(json.loads, done.stdout.splitlines())
    function = {"name": "transfer", "arguments": '{"to": "엄마", "amount": 50000}'}
    calls = [{"id": "call_1", "type": "function", "function": function}]
    assert call == {"role": "assistant", "content": None, "tool_calls": calls}
    assert list(ask) == ["role", "content"] and "금액" in ask["content"]
    assert (passed["tool_calls"], passed["decision"]) == ([], "pass")
    assert (passed["reason"]["code"], passed["candidates"][0]) == ("prohibition", "transfer")
    assert done.returncode == 1


@pytest.mark.parametrize("form", ["lines", "array"])
def test_files_as_windows_saves_them(route, tmp_path, bank, bank_log, form):
    log = "\n" + lines(*bank_log, " ") if form == "lines" else json.dumps(bank_log, indent=1)
    for name, text in ("log", log), ("tools.json", json.dumps(bank, indent=1)):
        (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert route(TAUGHT).returncode == 1
    [call] = json.loads(route(TAUGHT, "--learn", "log").stdout)["calls"]
    assert call["arguments"] == {"account": "savings"}


def test_a_batch_line_overrides_the_options_for_itself_alone(route, bank, bank_log):
    day = "어제 거래 내역 보여줘"
    asked = [{"role": "user", "content": UNSAID}, {"role": "assistant", "content": "얼마요?"}]
    given = lines(
        *({"text": day, "now": "2025-01-01"}, day, ""),
        *({"text": TAUGHT, "learn": bank_log}, TAUGHT),
        *({"text": SEND, "tools": bank[1:]}, {"text": SEND, "tools": None}),
        {"text": "5만원", "context": asked},
    )
    done = route("--batch", "--now", "2026-03-02", stdin=given)
    calls = [json.loads(line)["calls"] for line in done.stdout.splitlines()]
    assert [each[0]["arguments"]["date"] for each in calls[:2]] == ["2024-12-31", "2026-03-01"]
    assert [len(each) for each in calls[2:5]] == [1, 0, 0]
    assert calls[5:] == [SENT, SENT]


def test_a_bad_line_does_not_stop_a_batch(cli, bank):
    sound = {"text": SEND, "tools": bank}
    faults = [
        (SEND, "missing_value"),
        ('{"text": ', "invalid_json"),
        ({"tools": bank}, "invalid_input"),
        (sound | {"text": 3}, "invalid_input"),
        (sound | {"text": " "}, "empty_input"),
        (sound | {"text": "가" * 20_001}, "too_large"),
        (sound | {"tools": []}, "bad_tools"),
        (sound | {"learn": "log.jsonl"}, "bad_log"),
        (sound | {"now": "내일"}, "invalid_value"),
        (sound | {"context": ["안녕"]}, "invalid_input"),
    ]
    done = cli("route", "--batch", stdin=lines(*(line for line, _ in faults), sound))
    *errors, last = map(json.loads, done.stdout.splitlines())
    assert [each["error"]["code"] for each in errors] == [code for _, code in faults]
    assert (done.returncode, last["calls"]) == (2, SENT)


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ([SEND, "--tools", "absent"], "unreadable_input"),
        (["--batch", "--tools", "log"], "bad_tools"),
        ([SEND, "--now", "soon"], "invalid_value"),
        ([SEND, "--batch"], "conflicting_options"),
        ([SEND, "--replay", "log"], "conflicting_options"),
        (["--replay", "log", "--format", "tool-calls"], "conflicting_options"),
        (["--learn", "-"], "conflicting_options"),
        ([], "empty_input"),
    ],
)
def test_a_wrong_call(route, tmp_path, words, code):
    (tmp_path / "log").write_text("[]")
    assert error_of(route(*words))["code"] == code


def test_it_needs_tools(cli):
    assert "--tools" in error_of(cli("route", SEND))["hint"]


@pytest.mark.parametrize(("line", "code"), [("{", "invalid_json"), ('{"text": "a"}', "bad_log")])
def test_a_fault_in_a_log_is_located(route, tmp_path, bank_log, line, code):
    (tmp_path / "old.jsonl").write_text(lines(bank_log[0], "", line))
    error = error_of(route(SEND, "--learn", "old.jsonl"))
    assert error["code"] == code
    assert "old.jsonl" in error["message"] and " 3" in error["message"]


def test_replay_numbers_the_lines_of_the_file(route, tmp_path):
    log = lines({"text": SEND, **SENT[0]}, "", {"text": SEND, "name": None})
    (tmp_path / "log").write_text(log)
    done = route("--replay", "log")
    difference = {"line": 3, "text": SEND, "logged": [], "routed": SENT}
    expected = {"total": 2, "answered": 2, "agreed": 1, "differences": [difference]}
    assert (done.returncode, json.loads(done.stdout)) == (0, expected)
    assert route("--replay", "-", stdin=log).stdout == done.stdout


SERVER = '''
from mcp.server.mcpserver import MCPServer

server = MCPServer("bank")

@server.tool()
def transfer(recipient: str, amount: int, memo: str | None = None) -> str:
    """돈을 송금한다"""
    return "ok"

server.run()
'''


def test_what_discover_prints_is_a_tool_list(cli, tmp_path):
    Path(tmp_path, "bank.py").write_text(SERVER, encoding="utf-8")
    config = {"connectors": {"bank": {"mcp": [sys.executable, "bank.py"]}}}
    (tmp_path / "hangyeol.json").write_text(json.dumps(config))
    found = cli("connect", "--discover", "bank")
    assert found.returncode == 0, found.stderr
    done = cli("route", "--tools", "-", SEND, stdin=found.stdout)
    [call] = json.loads(done.stdout)["calls"]
    assert call["arguments"] == {"recipient": "엄마", "amount": 50000}
