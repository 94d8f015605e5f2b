"""The MCP client, against the official SDK's server and against servers that misbehave."""

import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from loopback import answer as saying
from loopback import raw, serving

from hangyeol import HangyeolError
from hangyeol.tools.connectors import connect, mcp_headers, mcp_stdio
from hangyeol.tools.connectors.mcp_http import _lines

SDK = [sys.executable, str(Path(__file__).with_name("mcp_sdk_server.py"))]
VERSIONS = {"handshake": "2025-11-25", "stateless": "2026-07-28"}
HELLO = {"jsonrpc": "2.0", "id": 1, "result": {"protocolVersion": "2024-11-05"}}


def client(spec, timeout=60):
    return connect("cal", spec, timeout=timeout)


def failure(call, *arguments):
    with pytest.raises(HangyeolError, match="connector 'cal'") as caught:
        call(*arguments)
    return caught.value


@pytest.fixture(
    scope="module",
    params=[(t, g) for t in ("stdio", "json", "sse") for g in VERSIONS],
    ids="-".join,
)
def sdk(request):
    """The spec of a running server, and the version that it will speak."""
    transport, generation = request.param
    argv = [*SDK, transport, generation]
    if transport == "stdio":
        yield {"mcp": argv, "env": {"TOKEN": "${CAL_TOKEN}"}}, VERSIONS[generation]
        return
    with subprocess.Popen(argv, stdout=subprocess.PIPE) as server:
        url = f"http://127.0.0.1:{int(server.stdout.readline())}/mcp"
        headers = {"Authorization": "Bearer ${CAL_TOKEN}"}
        yield {"mcp": url, "headers": headers}, VERSIONS[generation]
        server.kill()


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv("CAL_TOKEN", "made-up-token")


def test_every_page_of_tools_is_read(sdk):
    names = [tool["name"] for tool in client(sdk[0]).tools()]
    assert names == ["hang", "fail", "own_result", "unstructured", "shapes", "일정_등록"]


def test_a_call_gives_the_structured_content(sdk):
    spec, version = sdk
    title = " 주간\r\n회의 "
    assert client(spec).call("일정_등록", {"title": title}) == {"title": title, "version": version}


def test_a_failed_tool_gives_its_reason_and_no_secret(sdk):
    error = failure(client(sdk[0]).call, "fail", {})
    assert "달력이 가득 참" in error.message
    assert error.message.endswith("${CAL_TOKEN}")


@pytest.mark.parametrize("sdk", [("sse", "handshake")], indirect=True)
def test_results_of_every_shape_from_several_threads(sdk):
    cases = [
        ("shapes", {"kind": "text"}, "첫 줄\n둘째\u2028줄"),
        ("shapes", {"kind": "number"}, 3),
        ("shapes", {"kind": "rows"}, [{"a": 1}]),
        ("own_result", {}, {"result": 1}),
        ("unstructured", {"kind": "rows"}, [{"a": 1}, {"a": 2}]),
        ("unstructured", {"kind": "picture"}, "그림\n[image/png]"),
    ]
    shared = client(sdk[0])
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda case: shared.call(*case[:2]), cases))
    assert results == [case[2] for case in cases]
    assert failure(client(sdk[0], timeout=1).call, "hang", {}).code == "timeout"


def test_our_client_speaks_to_our_server(command):
    report = client({"mcp": [str(command), "mcp"]}).call("lint", {"text": "답: [1, 2]"})
    assert report["results"][0]["value"] == [1, 2]


def scripted(script):
    """A command that shakes hands, takes the next request, and goes on with `script`."""
    start = f"""
import json, os, sys, time
def say(**message): print(json.dumps(dict(jsonrpc="2.0", **message)), flush=True)
def hear(): return json.loads(input())
hear(); print({json.dumps(HELLO)!r}, flush=True); hear(); asked = hear()
"""
    return {"mcp": [sys.executable, "-c", start + script]}


def test_logs_are_skipped_and_a_server_s_requests_answered():
    script = """
sys.stdout.buffer.write(b'started \\xff\\n{"level": "info"}\\n')
say(method="notifications/message"); say(id=77, result={})
say(id=2, method="ping"); pong = hear()
say(id="r", method="roots/list"); refusal = hear()
text = json.dumps([pong["result"], refusal["error"]["code"]])
say(id=asked["id"], result={"content": [{"type": "text", "text": text}]})
"""
    assert client(scripted(script)).call("t", {}) == [{}, -32601]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("sys.exit('no calendar')", "status 1: no calendar"),
        ("print('oops')", "not MCP: oops"),
        ("say(id=2, result=[])", "not an object"),
        ("say(id=2, result={'content': 'x'})", "no list of content"),
        ("say(id=2, result={'resultType': 'input_required'})", "input_required"),
        ("say(id=None, error={'code': -32602, 'message': 'no such tool'})", "no such tool"),
        ("while True: print('x' * 999_999, end='')", "bytes"),
        ("while True: print('x' * 999_999)", "bytes"),
    ],
)
def test_a_command_that_misbehaves_is_named_with_the_cause(script, cause):
    assert cause in failure(client(scripted(script)).call, "t", {}).message


def test_pages_that_go_round_are_an_error():
    script = """
while True:
    say(id=asked["id"], result={"tools": [], "nextCursor": "a"}); asked = hear()
"""
    assert "do not end" in failure(client(scripted(script)).tools).message


def test_a_timeout_ends_the_command():
    script = "print(os.getpid(), flush=True); time.sleep(600)"
    error = failure(client(scripted(script), timeout=2).call, "t", {})
    assert error.code == "timeout"
    with pytest.raises(ProcessLookupError):
        os.kill(int(error.message.split()[-1]), 0)


@pytest.fixture
def canned():
    """Starts a server that shakes hands and then gives each (status, type, body) in turn."""
    seen, answers = [], [(200, "application/json", json.dumps(HELLO)), (202, "text/plain", "")]

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            seen.append((self.command, self.headers))
            status, kind, body = answers.pop(0) if answers else (200, "text/plain", "")
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Mcp-Session-Id", "s1")
            self.end_headers()
            self.wfile.write(body.encode())

        do_POST = do_GET = do_DELETE = answer

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def start(*more):
            answers.extend(more)
            return client({"mcp": f"http://127.0.0.1:{server.server_port}/"}), seen

        yield start
        server.shutdown()


def test_a_closed_stream_is_resumed_and_the_session_ended(canned):
    rest = ': hi\r\ndata: {"id": 2,\r\ndata:"result": {"structuredContent": [1]}}\r\n\r\n'
    first = "id: e1\nretry: 1\ndata:\n\n"
    connector, seen = canned((200, "text/event-stream", first), (200, "text/event-stream", rest))
    assert connector.call("t", {}) == [1]
    assert [method for method, _ in seen] == ["POST", "POST", "POST", "GET", "DELETE"]
    assert seen[3][1]["Last-Event-ID"] == "e1"
    carried = {(h["Mcp-Session-Id"], h["MCP-Protocol-Version"]) for _, h in seen[1:]}
    assert carried == {("s1", "2024-11-05")}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, "text/html", "<p>log in</p>"), "not MCP: <p>log in"),
        ((200, "text/event-stream", 'data: {"id": 2, "result": {}}'), "no answer to tools/call"),
        ((503, "text/plain", "busy"), "HTTP 503: busy"),
        ((404, "text/plain", "gone"), "HTTP 404"),
        ((307, "text/plain", ""), "no redirect"),
    ],
)
def test_a_bad_http_reply_is_named_and_the_call_not_repeated(canned, answer, cause):
    connector, seen = canned(answer)
    assert cause in failure(connector.call, "t", {}).message
    assert [method for method, _ in seen] == ["POST", "POST", "POST", "DELETE"]


def test_event_lines_do_not_depend_on_where_chunks_end():
    data = b"a\r\nb\rc\n\r\n"
    for cut in range(1, len(data)):
        assert list(_lines([data[:cut], data[cut:]])) == [b"a", b"b", b"c", b""]


@pytest.mark.parametrize(
    ("after", "names"), [("{'tools': [{'name': 'b'}]}", ["a", "b"]), ("first", ["a"])]
)
def test_an_empty_cursor_is_followed_unless_the_list_starts_over(after, names):
    script = f"""
first = {{"tools": [{{"name": "a"}}], "nextCursor": ""}}
say(id=asked["id"], result=first); asked = hear()
assert asked["params"]["cursor"] == ""
say(id=asked["id"], result={after})
"""
    assert [tool["name"] for tool in client(scripted(script)).tools()] == names


BATCH = [
    {"jsonrpc": "2.0", "method": "notifications/message"},
    {"jsonrpc": "2.0", "id": 2, "result": {"structuredContent": [1]}},
]


def test_a_command_may_answer_in_a_batch():
    script = f"sys.stdout.buffer.write(b'[INFO] \\xff\\n[1]\\n'); print({json.dumps(BATCH)!r})"
    assert client(scripted(script)).call("t", {}) == [1]


@pytest.mark.parametrize(
    ("kind", "form"), [("application/json", "{}"), ("text/event-stream", "data: {}\n\n")]
)
def test_a_url_may_answer_in_a_batch(canned, kind, form):
    connector, _ = canned((200, kind, form.format(json.dumps(BATCH))))
    assert connector.call("t", {}) == [1]


CANCEL = {
    "jsonrpc": "2.0",
    "method": "notifications/cancelled",
    "params": {"requestId": 2, "reason": "timeout"},
}


def test_a_timeout_cancels_the_call_to_a_command(tmp_path, monkeypatch):
    monkeypatch.setattr(mcp_stdio, "_LAST_CHANCE", 60)
    heard = tmp_path / "heard"
    script = f"open({str(heard)!r}, 'w').write(sys.stdin.read())"
    assert failure(client(scripted(script), timeout=2).call, "t", {}).code == "timeout"
    assert json.loads(heard.read_text()) == CANCEL


def test_a_timeout_cancels_the_call_to_a_url():
    with serving(saying(HELLO), saying("", 202), raw(b"", pause=600), saying("", 202)) as server:
        assert failure(client({"mcp": server.url}, timeout=2).call, "t", {}).code == "timeout"
    assert server.seen[3].body == CANCEL


def test_the_handshake_is_never_cancelled():
    with serving(raw(b"", pause=600)) as server:
        assert failure(client({"mcp": server.url}, timeout=1).call, "t", {}).code == "timeout"
    assert [sent.body["method"] for sent in server.seen] == ["initialize"]


def stateless(tools, *more):
    found = {"id": 2, "result": {"supportedVersions": ["2026-07-28"]}}
    listed = {"id": 3, "result": {"tools": tools}}
    return serving(saying("", 400), saying(found), saying(listed), *more)


def test_a_stateless_call_is_cancelled_by_hanging_up():
    hung_up = threading.Event()

    def stream(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
        handler.rfile.read()
        hung_up.set()

    with stateless([], stream) as server:
        assert failure(client({"mcp": server.url}, timeout=2).call, "t", {}).code == "timeout"
        assert hung_up.wait(60)
    assert server.seen[-1].body["method"] == "tools/call"


def marked(name="Region", kind="string"):
    return {"type": kind, "x-mcp-header": name}


@pytest.mark.parametrize(
    ("schema", "is_bad"),
    [
        (
            {"properties": {"a": marked(), "b": {"properties": {"c": marked("C", "integer")}}}},
            False,
        ),
        ({"properties": {"x-mcp-header": {"default": marked("")}}}, False),
        *(({"properties": {"a": marked(name)}}, True) for name in ("", "a b", "a\n", "지역", 1)),
        *(({"properties": {"a": marked(kind=k)}}, True) for k in ("number", ["string", "null"])),
        ({"properties": {"a": marked(), "b": marked("REGION")}}, True),
        ({"properties": {"a": {"items": {"properties": {"b": marked()}}}}}, True),
        ({"anyOf": [{"properties": {"a": marked()}}]}, True),
        ({"$defs": {"a": marked()}}, True),
        (marked(), True),
    ],
)
def test_header_marks_are_judged_as_by_the_sdk(schema, is_bad):
    from mcp.shared.inbound import find_invalid_x_mcp_header

    assert bool(mcp_headers.fault(schema)) == bool(find_invalid_x_mcp_header(schema)) == is_bad


def test_a_tool_with_a_bad_header_mark_is_left_out_and_not_called():
    bad = {"name": "bad", "inputSchema": {"properties": {"a": marked(kind="number")}}}
    with stateless([bad, {"name": "good"}]) as server:
        assert client({"mcp": server.url}).tools() == [{"name": "good"}]
    with stateless([bad]) as server:
        assert "x-mcp-header" in failure(client({"mcp": server.url}).call, "bad", {}).message
    assert server.seen[-1].body["method"] == "tools/list"
