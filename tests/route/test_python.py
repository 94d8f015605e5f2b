"""hangyeol.route and hangyeol.Router."""

import copy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

import hangyeol
from hangyeol.tools import messages
from hangyeol.tools.route import prepared

SEND = "엄마한테 5만원 보내줘"
TEXTS = [SEND, "엄마한테 송금해줘", "송금하지 마", "비상금 잔액 보여줘", "어제 거래 내역 보여줘"]


def test_a_shared_router_agrees_with_the_function(bank, bank_log):
    before = copy.deepcopy([bank, bank_log])
    expected = [hangyeol.route(text, bank, learn=bank_log, now="2026-03-02") for text in TEXTS]
    assert [each["decision"] for each in expected] == ["call", "ask", "pass", "call", "call"]
    assert list(expected[0]) == list(hangyeol.Routing.__annotations__)
    router = hangyeol.Router(bank, learn=iter(bank_log))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda text: router.route(text, now=date(2026, 3, 2)), TEXTS * 4))
    assert found == expected * 4
    assert [bank, bank_log] == before


def test_a_zone_is_kept():
    when = {"type": "string", "format": "date-time"}
    parameters = {"type": "object", "properties": {"time": when}, "required": ["time"]}
    tools = [{"name": "set_alarm", "description": "알람을 맞춘다", "parameters": parameters}]
    routing = hangyeol.route("내일 오전 7시에 알람 맞춰줘", tools, now="2026-03-02T09:30+09:00")
    assert routing["calls"][0]["arguments"] == {"time": "2026-03-03T07:00:00+09:00"}


def test_the_engine_is_loaded_only_when_it_is_wanted():
    probe = (
        "import sys, hangyeol; loaded = lambda part: any(part in name for name in sys.modules);"
        "assert not loaded('tools.route'); hangyeol.Router;"
        "assert loaded('tools.route') and not loaded('tools.parse')"
    )
    subprocess.run([sys.executable, "-c", probe], check=True)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"text": None}, "invalid_input"),
        ({"text": "\ud800"}, "invalid_encoding"),
        ({"tools": "tools.json"}, "bad_tools"),
        ({"tools": None}, "bad_tools"),
        ({"learn": {"text": SEND, "name": None}}, "bad_log"),
        ({"now": 3}, "invalid_value"),
        ({"kiwi": "no"}, "invalid_value"),
        ({"context": "안녕"}, "invalid_input"),
        ({"context": [{"content": "안녕"}]}, "invalid_input"),
        ({"context": [{"role": "user", "content": 3}]}, "invalid_input"),
    ],
)
def test_a_wrong_call(bank, change, code):
    with pytest.raises(hangyeol.HangyeolError) as caught:
        hangyeol.route(**{"text": SEND, "tools": bank} | change)
    assert caught.value.code == code


def test_tools_that_hold_themselves():
    tools = []
    tools.append(tools)
    with pytest.raises(hangyeol.HangyeolError) as caught:
        hangyeol.Router(tools)
    assert caught.value.code == "too_deep"


@pytest.mark.parametrize("schema", [{"type": "objet"}, {"anyOf": 3}])
def test_a_router_names_a_bad_schema_at_the_start(bank, schema):
    with pytest.raises(hangyeol.HangyeolError, match="odd_one") as caught:
        hangyeol.Router([*bank, {"name": "odd_one", "parameters": schema}])
    assert caught.value.code == "bad_schema"


def test_only_the_latest_engines_are_kept(bank):
    engines = prepared.Engines(bank)
    usual, once = engines.of(), engines.of([{"name": "once"}])
    for number in range(40):
        engines.of([{"name": f"tool_{number}"}])
        assert engines.of() is usual
    assert engines.of([{"name": "once"}]) is not once


def test_messages_as_the_apis_write_them():
    image = {"type": "image_url", "image_url": {"url": "data:"}}
    result = {"type": "tool_result", "tool_use_id": "a", "content": [{"type": "text", "text": "3"}]}
    forms = [
        ({"role": "developer", "content": "가"}, "system", "가"),
        ({"role": "user", "content": [{"text": "가"}, image, {"text": "나"}]}, "user", "가\n나"),
        ({"role": "assistant", "content": None, "tool_calls": []}, "assistant", ""),
        ({"role": "tool", "tool_call_id": "a", "content": "3"}, "tool", "3"),
        ({"role": "user", "content": [result]}, "tool", "3"),
        ({"role": "user", "content": [result, {"text": "가"}]}, "user", "가"),
        ({"type": "function_call", "name": "a", "arguments": "{}"}, "assistant", ""),
        ({"type": "function_call_output", "output": "3"}, "tool", "3"),
        ({"role": "model", "parts": [{"text": "가"}]}, "assistant", "가"),
        ({"role": "user", "parts": [{"functionResponse": {}}]}, "tool", ""),
    ]
    assert messages.read([form[0] for form in forms]) == [form[1:] for form in forms]
