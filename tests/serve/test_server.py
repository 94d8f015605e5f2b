"""hangyeol mcp, with the official SDK as its client, and with raw lines."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import anyio
import jsonschema
import pytest
from mcp import Client, MCPError, StdioServerParameters

import hangyeol
from hangyeol.tools.serve import definitions

VERSION = "io.modelcontextprotocol/protocolVersion"
ENVELOPE = {VERSION: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
SAVE = "a.csv를 금액 높은 순으로 정렬해서 b.json으로 저장해줘"
SORT = "a.csv를 금액 높은 순으로 정렬해줘"
BANK = json.loads((Path(__file__).parents[2] / "docs/examples/tools.json").read_bytes())


@pytest.fixture(autouse=True)
def table(tmp_path):
    (tmp_path / "a.csv").write_text("지역,금액\n서울,1\n부산,2\n", encoding="utf-8")


def request(method, params=None, id=1):
    return json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params})


def tool(name, id=1, **arguments):
    return request("tools/call", {"name": name, "arguments": arguments}, id)


@pytest.fixture
def talk(cli):
    def send(*lines, options=()):
        data = b"\n".join(line if isinstance(line, bytes) else line.encode() for line in lines)
        done = cli("mcp", *options, stdin=data)
        assert (done.returncode, done.stderr) == (0, "")
        return [json.loads(line) for line in done.stdout.split("\n")[:-1]]

    return send


@pytest.mark.parametrize(
    ("mode", "version"),
    [("legacy", "2025-11-25"), ("auto", "2026-07-28"), ("2026-07-28", "2026-07-28")],
)
def test_the_official_client_gets_the_documents_of_the_api(command, tmp_path, mode, version):
    sentence = "a.csv는 삭제하지 말고 그거 세 줄로 요약해줘"
    past = "아까 그거 번역해줘"

    async def session():
        server = StdioServerParameters(command=str(command), args=["mcp"], cwd=tmp_path)
        async with Client(server, mode=mode, read_timeout_seconds=120) as client:
            assert client.protocol_version == version
            listed = (await client.list_tools()).tools
            assert [t.name for t in listed] == ["parse", "run", "route", "lint", "analyze_prompt"]

            async def document(name, **arguments):
                result = await client.call_tool(name, arguments)  # checks the output schema
                assert json.loads(result.content[0].text) == result.structured_content
                assert not result.is_error
                return result.structured_content

            graph = await document("parse", text=sentence)
            assert graph == hangyeol.parse(sentence)
            assert (await document("run", graph=graph))["status"] == "needs_answer"
            assert (await document("run", text=SAVE, dry_run=True))["status"] == "planned"
            assert (await document("run", text=SAVE))["files"] == ["한결_출력/b.json"]
            assert (await document("run", text=SORT, max_rows=1))["cut"]["rows"] == 2
            assert await document("analyze_prompt", request=past) == hangyeol.clarify(past)
            for text in ("엄마한테 5만원 보내줘", "엄마한테 송금해줘", "송금하지 마"):
                call = {"text": text, "tools": BANK, "now": "2026-03-02", "learn": []}
                assert await document("route", **call) == hangyeol.route(**call)
            assert (await client.call_tool("route", {"text": "송금", "tools": []})).is_error
            for text in ('답: {"age": "3",}', "없음"):
                call = {"text": text, "shape": {"age": "int"}, "repair": True}
                assert await document("lint", **call) == hangyeol.lint(**call)
            assert (await client.call_tool("parse", {"text": " "})).is_error
            with pytest.raises(MCPError, match="unknown tool"):
                await client.call_tool("call", {})

    anyio.run(session)


@pytest.mark.parametrize("name", definitions.tools())
def test_schemas_are_valid_and_stand_alone(name):
    for key in ("inputSchema", "outputSchema"):
        schema = definitions.tools()[name][key]
        jsonschema.Draft202012Validator.check_schema(schema)
        assert schema["type"] == "object"
        assert "$ref" not in json.dumps(schema)


@pytest.mark.parametrize(
    ("asked", "given"), [("2024-11-05", "2024-11-05"), ("2099", "2025-11-25"), ([], "2025-11-25")]
)
def test_the_handshake_agrees_or_offers_its_newest(talk, asked, given):
    [answer] = talk(request("initialize", {"protocolVersion": asked}))
    assert answer["result"]["protocolVersion"] == given


def test_an_unknown_stateless_version_is_told_the_known_one(talk):
    [answer] = talk(request("tools/list", {"_meta": {**ENVELOPE, VERSION: "2099-01-01"}}))
    assert answer["error"]["code"] == -32022
    assert answer["error"]["data"] == {"supported": ["2026-07-28"], "requested": "2099-01-01"}


def test_it_survives_malformed_messages(talk):
    faults = {
        "{": -32700,
        b"\xff\xfe": -32700,
        "[" * 5000: -32700,
        "[]": -32600,
        "3": -32600,
        "{}": -32600,
        '{"id": 1, "method": "ping"}': -32600,
        request("ping", id=[1]): -32600,
        request(7): -32600,
        request("ping", [1]): -32602,
        request("ping", {"_meta": {VERSION: "2026-07-28"}}): -32602,
        request("resources/list"): -32601,
    }
    unanswered = [
        "",
        '{"jsonrpc": "2.0", "id": 9, "result": {}}',
        '{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": []}}',
    ]
    *errors, last = talk(*faults, *unanswered, request("ping", id="끝"))
    assert [answer["error"]["code"] for answer in errors] == list(faults.values())
    assert [answer.get("id", "absent") for answer in errors[:7]] == ["absent"] * 6 + [1]
    assert last == {"jsonrpc": "2.0", "id": "끝", "result": {}}


def test_a_wrong_call_is_a_result_that_names_the_fault(talk):
    calls = [
        (tool("parse"), "invalid_input"),
        (tool("parse", text="\ud800"), "invalid_encoding"),
        (tool("run"), "invalid_input"),
        (tool("lint", text="1", schema="a.csv"), "invalid_input"),
        (tool("lint", text="1", schema={"type": "int"}), "bad_schema"),
        (tool("lint", text="1", schema="graph", shape="int"), "conflicting_options"),
        (tool("analyze_prompt", request=""), "empty_input"),
        *((tool("run", text=SAVE, **{key: "."}), "invalid_input") for key in ("root", "sandbox")),
        (tool("run", text=SAVE, yes=True), "invalid_input"),
        (tool("run", text=SAVE, max_rows=-1), "invalid_input"),
    ]
    results = [answer["result"] for answer in talk(*(line for line, _ in calls))]
    assert all(result["isError"] for result in results)
    codes = [json.loads(result["content"][0]["text"])["error"]["code"] for result in results]
    assert codes == [code for _, code in calls]


def test_only_the_starter_sets_root_sandbox_and_approval(talk, tmp_path):
    def statuses(*options):
        answers = talk(tool("run", text=SAVE), tool("run", 2, text=SAVE), options=options)
        results = [answer["result"] for answer in answers]
        return [(r["structuredContent"]["status"], r["isError"]) for r in results]

    (tmp_path / "empty").mkdir()
    assert statuses("--root", "empty") == [("failed", True)] * 2
    assert statuses("--sandbox", "out") == [("done", False), ("needs_approval", False)]
    assert statuses("--sandbox", "out", "--yes") == [("done", False)] * 2
    assert os.listdir(tmp_path / "out") == ["b.json"]


def test_numbers_keep_their_digits(cli):
    done = cli("mcp", stdin=tool("lint", text='{"n": 1.10}'))
    assert '"value": {"n": 1.10}' in done.stdout


def test_a_ping_is_answered_and_a_waiting_call_dropped_while_a_call_works(command, tmp_path):
    script = "import os, time\nwhile not os.path.exists('gate'): time.sleep(0.01)\nprint('ok')"
    waits = [sys.executable, "-c", script]
    config = {"connectors": {"slow": {"shell": waits}}, "tools": {"번역": {"connector": "slow"}}}
    (tmp_path / "hangyeol.json").write_text(json.dumps(config))
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 2}}
    lines = [tool("run", text="a.csv를 영어로 번역해줘"), tool("run", 2, text=SAVE)]
    lines += [json.dumps(cancel), request("ping", id=3), ""]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([command, "mcp", "--yes"], cwd=tmp_path, **pipes) as server:
        server.stdin.write("\n".join(lines).encode())
        server.stdin.close()
        assert json.loads(server.stdout.readline())["id"] == 3
        (tmp_path / "gate").touch()
        rest = [json.loads(line) for line in server.stdout]
    assert [(a["id"], a["result"]["structuredContent"]["status"]) for a in rest] == [(1, "done")]


def test_an_interrupt_ends_the_server_and_its_connector(command, tmp_path):
    os.mkfifo(tmp_path / "alive")
    script = "import time; held = open('alive', 'w'); time.sleep(600)"
    slow = {"shell": [sys.executable, "-c", script]}
    config = {"connectors": {"slow": slow}, "tools": {"번역": {"connector": "slow"}}}
    (tmp_path / "hangyeol.json").write_text(json.dumps(config))
    argv = [command, "mcp", "--yes", "--timeout", "600"]
    with subprocess.Popen(argv, cwd=tmp_path, stdin=subprocess.PIPE) as server:
        server.stdin.write(tool("run", text="a.csv를 영어로 번역해줘").encode() + b"\n")
        server.stdin.flush()
        with open(tmp_path / "alive") as alive:
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 130
            assert alive.read() == ""


def test_the_handshake_and_the_list_load_no_engine(cli):
    lines = request("initialize", {}) + "\n" + request("tools/list")
    done = cli("mcp", stdin=lines, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert done.stdout.count('"result"') == 2
    assert "serve.server" in done.stderr
    assert "kiwipiepy" not in done.stderr
    assert "pipeline" not in done.stderr


@pytest.mark.parametrize(
    "options", [["text"], ["--root", "absent"], ["--timeout", "0"], ["--max-rows", "-1"]]
)
def test_a_wrong_start_fails_at_once(cli, options):
    done = cli("mcp", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert "error" in json.loads(done.stderr)


def cancel(id):
    params = {"requestId": id}
    return json.dumps({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params})


def hello(version="2025-03-26"):
    return request("initialize", {"protocolVersion": version}, 0)


def batch(*lines):
    return f"[{', '.join(lines)}]"


def test_a_call_that_is_cancelled_at_work_gets_no_answer(command, tmp_path):
    os.mkfifo(tmp_path / "gate")
    slow = {"shell": [sys.executable, "-c", "print(open('gate').read())"]}
    config = {"connectors": {"slow": slow}, "tools": {"번역": {"connector": "slow"}}}
    (tmp_path / "hangyeol.json").write_text(json.dumps(config))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([command, "mcp", "--yes"], cwd=tmp_path, **pipes) as server:
        print(tool("run", text="a.csv를 영어로 번역해줘"), file=server.stdin, flush=True)
        with open(tmp_path / "gate", "w"):  # It opens once the call has begun.
            print(cancel(1), request("ping", id=2), sep="\n", file=server.stdin, flush=True)
            assert json.loads(server.stdout.readline())["id"] == 2
        rest, _ = server.communicate(tool("lint", 3, text="1"))
    assert json.loads(rest)["id"] == 3


def test_a_batch_is_answered_as_one_array(talk):
    calls = [tool("lint", 1, text="1"), request("ping", id=2), "7", hello()]
    calls += [tool("lint", 3, text="1"), cancel(3)]
    _, empty, answers = talk(hello(), batch(), batch(cancel(9)), batch(*calls))
    assert empty["error"]["code"] == -32600
    found = [(answer.get("id"), "result" in answer) for answer in answers]
    assert found == [(1, True), (2, True), (None, False), (0, False)]


def test_other_versions_have_no_batches(talk):
    _, answer = talk(hello("2025-06-18"), batch(request("ping")))
    assert answer["error"]["code"] == -32600


@pytest.mark.parametrize(
    ("options", "asked", "shown"),
    [
        ((), {}, 2),
        ((), {"max_rows": 1.0}, 1),
        (("--max-rows", "1"), {}, 1),
        (("--max-rows", "1"), {"max_rows": 2}, 2),
        (("--max-rows", "1"), {"max_rows": 0}, 0),
    ],
)
def test_rows_are_cut_only_when_asked_and_it_is_said(talk, options, asked, shown):
    [answer] = talk(tool("run", text=SORT, **asked), options=options)
    report = answer["result"]["structuredContent"]
    assert [row["지역"] for row in report["output"]] == ["부산", "서울"][:shown]
    assert report.get("cut") == (None if shown == 2 else {"rows": 2, "shown": shown})


def test_a_steps_own_output_is_cut_and_a_saved_file_is_not(talk, tmp_path):
    text = "a.csv를 보여줘. " + SAVE
    [answer] = talk(tool("run", text=text, max_rows=1))
    first = answer["result"]["structuredContent"]["steps"][0]
    assert (len(first["output"]), first["cut"]) == (1, {"rows": 2, "shown": 1})
    assert len(json.loads((tmp_path / "한결_출력/b.json").read_bytes())) == 2


def test_a_reply_over_8_mb_is_an_error_and_the_server_goes_on(talk, tmp_path):
    rows = "".join(f"{'가' * 1000},{at}\n" for at in range(1500))  # 8 MB in bytes, not characters
    (tmp_path / "a.csv").write_text("지역,금액\n" + rows, encoding="utf-8")
    most, some = tool("run", 3, text=SORT, max_rows=900), tool("run", 4, text=SORT, max_rows=800)
    lines = [tool("run", text=SORT, max_rows=1500), tool("run", 2, text=SORT, max_rows=1)]
    _, whole, one, both = talk(hello(), *lines, batch(most, some))
    error = json.loads(whole["result"]["content"][0]["text"])["error"]
    assert error["code"] == "too_large" and "status is done" in error["message"]
    assert "structuredContent" not in whole["result"]
    assert [a["result"]["isError"] for a in (whole, one, *both)] == [True, False, True, False]


def test_an_echo_of_a_huge_request_is_not_sent(talk):
    huge = "x" * 9_000_000
    answers = talk(request(huge), request("ping", id=huge))
    assert [answer.get("id") for answer in answers] == [1, None]
    assert all("too_large" in answer["error"]["message"] for answer in answers)
