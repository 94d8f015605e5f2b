"""The manual's lines, with OpenAI's SDK and a loopback server in place of the model."""

import json
import re
from pathlib import Path

import loopback
from openai.types.chat import ChatCompletionMessage

PAGE = Path(__file__).parents[2] / "docs/route.md"
MESSAGE = {"role": "assistant", "content": "모델의 답"}
COMPLETION = {"choices": [{"index": 0, "finish_reason": "stop", "message": MESSAGE}]}


def test_only_a_pass_and_a_result_reach_the_model(bank, monkeypatch):
    [code] = re.findall(r"^```python\n(.*?)^```", PAGE.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    answer = loopback.answer(COMPLETION, headers={"Content-Type": "application/json"})
    with loopback.serving(answer) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        app, messages = {"TOOLS": bank, "MODEL": "large"}, []
        exec(code, app)

        def say(content, role="user", **more):
            messages.append({"role": role, "content": content, **more})
            messages.append(app["reply"](messages))
            assert isinstance(messages[-1], ChatCompletionMessage)
            return messages[-1]

        question = say("엄마한테 송금해줘")
        assert "금액" in question.content and question.tool_calls is None
        [call] = say("5만원").tool_calls
        assert call.function.name == "transfer"
        assert json.loads(call.function.arguments) == {"to": "엄마", "amount": 50000}
        assert server.seen == []

        assert say("ok", "tool", tool_call_id=call.id).content == "모델의 답"
        assert say("송금 수수료가 왜 이렇게 비싸?").content == "모델의 답"
        app["client"].close()

    assert [each.path for each in server.seen] == ["/v1/chat/completions"] * 2
    sent = server.seen[0].body
    assert sent["tools"] == bank
    assert sent["messages"][1] == {"role": "assistant", "content": question.content}
    assert sent["messages"][3]["tool_calls"][0]["id"] == sent["messages"][4]["tool_call_id"]
