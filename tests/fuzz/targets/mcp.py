"""Whatever the server is sent, it reports no bug and still answers the next request."""

import json

from hypothesis import given
from hypothesis import strategies as st

from fuzz.inputs import command, damaged, scraps, values
from hangyeol.tools.connectors import mcp_protocol as protocol

METHODS = ["initialize", "ping", "tools/list", "server/discover", "notifications/cancelled"]
KEYS = ["text", "request", "context", "schema", "shape", "graph", "repair", "lang", "_meta"]
KEYS += ["tools", "name", "learn", "now"]
KEYS += ["protocolVersion", "requestId", protocol.VERSION_KEY, protocol.CAPABILITIES_KEY]
strings = st.sampled_from([*KEYS, "a.txt 읽어줘", "[1,]", protocol.STATELESS_VERSION]) | scraps
objects = st.dictionaries(st.sampled_from(KEYS), strings | values(strings), max_size=2)
tools = st.sampled_from(["parse", "run", "route", "lint", "analyze_prompt"])
calls = st.fixed_dictionaries({"name": tools, "arguments": objects})
envelope = {"jsonrpc": st.just("2.0"), "id": st.integers(0, 2) | values()}
messages = st.one_of(
    st.fixed_dictionaries({**envelope, "method": st.just("tools/call"), "params": calls}),
    st.fixed_dictionaries({"method": st.sampled_from(METHODS), "params": objects, **envelope}),
    st.fixed_dictionaries({}, optional={"method": values(), "params": values(), **envelope}),
).map(json.dumps)
LAST = '{"jsonrpc": "2.0", "id": "last", "method": "ping"}'


@given(st.lists(messages | damaged(messages), max_size=3))
def fuzz(lines):
    sent = "\n".join([*lines, LAST]).encode("utf-8", "surrogatepass")
    status, output, told = command(["mcp"], sent)
    assert (status, told) == (0, b"")
    replies = [json.loads(line) for line in output.splitlines()]
    assert {"jsonrpc": "2.0", "id": "last", "result": {}} in replies
    for reply in replies:
        assert reply.get("error", {}).get("code") != protocol.INTERNAL_ERROR, reply
