"""lint --tools: each form is written here from its grammar, and put through the same trials."""

import json
import re

import pytest

from hangyeol import HangyeolError, lint

NOTE = {
    "type": "object",
    "properties": {
        "text": {"type": "string"},
        "days": {"type": "integer"},
        "pinned": {"type": "boolean"},
        "tags": {"type": "array", "items": {"type": "string"}},
        "by": {"anyOf": [{"type": "string"}, {"type": "null"}]},
    },
    "required": ["text"],
}
TOOLS = [{"name": "note", "parameters": NOTE}, {"name": "ping"}]
MARKS = (
    '</tool_call> <tool_call> }} "q" \\ 😀\n</think> <think> [TOOL_CALLS]a[ARGS]{} </function> '
    "</parameter> x </arg_value> <|call|> <|end|> <｜tool▁call▁end｜> ```\ndata: [DONE] <|im_end|>"
)
GOOD = ("note", {"text": "123", "days": 3, "pinned": True, "tags": ["가"], "by": None})


def js(value):
    return json.dumps(value, ensure_ascii=False)


def pieces(arguments):
    text = json.dumps(arguments)  # In ASCII, so that escapes are split too.
    return [text[at : at + 5] for at in range(0, len(text), 5)]


def sse(*events):
    return "".join(f"data: {js(event)}\r\n\r\n" for event in events)


def message(calls):
    listed = [{"type": "function", "function": {"name": n, "arguments": js(a)}} for n, a in calls]
    return {"role": "assistant", "content": None, "function_call": None, "tool_calls": listed}


def chat_events(calls):
    for index, (name, arguments) in enumerate(calls):
        parts = [{"id": f"c{index}", "function": {"name": name, "arguments": ""}}]
        for part in parts + [{"function": {"arguments": p}} for p in pieces(arguments)]:
            yield {"choices": [{"index": 0, "delta": {"tool_calls": [{"index": index, **part}]}}]}
    yield {"choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls"}]}


def response(calls):
    output = [{"type": "function_call", "name": n, "arguments": js(a)} for n, a in calls]
    return {"object": "response", "status": "completed", "error": None, "output": output}


def response_events(calls):
    for index, item in enumerate(response(calls)["output"]):
        at = {"output_index": index}
        yield {"type": "response.output_item.added", "item": item | {"arguments": ""}, **at}
        for piece in pieces(calls[index][1]):
            yield {"type": "response.function_call_arguments.delta", "delta": piece, **at}
        yield {"type": "response.output_item.done", "item": item, **at}
    yield {"type": "response.completed", "response": response(calls)}


def blocks(calls):
    return [{"type": "tool_use", "id": "t", "name": n, "input": a} for n, a in calls]


def anthropic_events(calls):
    yield {"type": "message_start", "message": {"role": "assistant", "content": []}}
    for index, block in enumerate(blocks(calls)):
        start = {"index": index, "content_block": block | {"input": {}}}
        yield {"type": "content_block_start", **start}
        for piece in pieces(block["input"]):
            delta = {"type": "input_json_delta", "partial_json": piece}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
    yield {"type": "message_delta", "delta": {"stop_reason": "tool_use"}}
    yield {"type": "message_stop"}


def gemini(calls, **more):
    parts = [{"functionCall": {"name": n, "args": a}} for n, a in calls]
    return {"candidates": [{"content": {"role": "model", "parts": parts}, **more}]}


def gemini_events(calls):
    return [*(gemini([call]) for call in calls), gemini([], finishReason="STOP")]


def ollama(calls, done=True):
    listed = [{"function": {"name": n, "arguments": a}} for n, a in calls]
    return {"message": {"role": "assistant", "content": "", "tool_calls": listed}, "done": done}


def plain(calls, key="arguments"):
    return [{"name": n, key: a} for n, a in calls]


def each(template, between=""):
    def write(calls):
        return between.join(template.replace("NAME", n).replace("JSON", js(a)) for n, a in calls)

    return write


def xml(template, member, scalar):
    def text(value):
        return js(value) if isinstance(value, list | dict) else scalar(value)

    def write(calls):
        return "\n".join(
            template.format(n, "".join(member.format(k, text(v)) for k, v in a.items()))
            for n, a in calls
        )

    return write


def deepseek(template):
    call = each(f"<｜tool▁call▁begin｜>{template}<｜tool▁call▁end｜>", "\n")
    return lambda calls: f"<｜tool▁calls▁begin｜>{call(calls)}<｜tool▁calls▁end｜>"


PROVIDERS = {
    "chat": lambda c: js({"choices": [{"message": message(c), "finish_reason": "tool_calls"}]}),
    "message": lambda c: js(message(c)),
    "tool_calls": lambda c: js(message(c)["tool_calls"]),
    "chat stream": lambda c: sse(*chat_events(c)),
    "chat lines": lambda c: "\n".join(map(js, chat_events(c))),
    "responses": lambda c: js(response(c)),
    "responses stream": lambda c: sse(*response_events(c)),
    "anthropic": lambda c: js({"type": "message", "role": "assistant", "content": blocks(c)}),
    "anthropic blocks": lambda c: js(blocks(c)),
    "anthropic stream": lambda c: sse(*anthropic_events(c)),
    "gemini": lambda c: js(gemini(c, finishReason="STOP")),
    "gemini stream": lambda c: sse(*gemini_events(c)),
    "gemini array": lambda c: js(gemini_events(c)),
    "ollama": lambda c: js(ollama(c)),
    "ollama stream": lambda c: f"{js(ollama(c, False))}\n{js(ollama([]))}",
    "mcp": lambda c: js([{"method": "tools/call", "params": call} for call in plain(c)]),
}
MODELS = {
    "hermes": each('<tool_call>\n{"name": "NAME", "arguments": JSON}\n</tool_call>', "\n"),
    "qwen3-coder": xml(
        "<tool_call>\n<function={}>\n{}</function>\n</tool_call>",
        "<parameter={}>\n{}\n</parameter>\n",
        str,
    ),
    "arg_key": xml(
        "<tool_call>{}\n{}</tool_call>",
        "<arg_key>{}</arg_key>\n<arg_value>{}</arg_value>\n",
        lambda value: value if isinstance(value, str) else js(value),
    ),
    "kanana": each("<function=NAME>JSON</function>"),
    "mistral old": lambda c: "[TOOL_CALLS] " + js(plain(c)),
    "mistral new": each("[TOOL_CALLS]NAME[CALL_ID]a1[ARGS]JSON"),
    "llama": each('{"name": "NAME", "parameters": JSON}', "; "),
    "python_tag": lambda c: "<|python_tag|>" + ";".join(map(js, plain(c, "parameters"))),
    "deepseek v3": deepseek("function<｜tool▁sep｜>NAME\n```json\nJSON\n```"),
    "deepseek v3.1": deepseek("NAME<｜tool▁sep｜>JSON"),
    "harmony": each(
        "<|channel|>commentary to=functions.NAME <|constrain|>json<|message|>JSON",
        "<|call|><|start|>assistant",
    ),
    "harmony role": each(
        "<|start|>assistant to=functions.NAME<|channel|>commentary json<|message|>JSON", "<|call|>"
    ),
    "harmony stripped": each("assistantcommentary to=functions.NAME jsonJSON"),
    "hyperclovax": lambda c: "<|im_start|>assistant -> tool/function_call\n" + js(plain(c)),
}
FORMS = PROVIDERS | MODELS


def check(text, **options):
    return lint(text, tools=TOOLS, **options)["results"][0]


def faults(text, **options):
    return [(error["code"], error["path"]) for error in check(text, **options)["errors"]]


def at(text, finding):
    return re.split(r"\r\n?|\n", text)[finding["line"] - 1][finding["column"] - 1 :]


@pytest.mark.parametrize("form", FORMS)
def test_good_calls_come_back_in_order(form):
    calls = [GOOD, ("ping", {}), ("note", {"text": MARKS})]
    result = check(FORMS[form](calls))
    assert (result["errors"], result["value"]) == ([], plain(calls))
    assert "warnings" not in result


@pytest.mark.parametrize("form", FORMS)
def test_each_bad_call_is_named_and_placed(form):
    text = FORMS[form]([("note", {"text": '😀"\n가', "days": 7.5}), ("nope", {}), GOOD])
    for lang, words in ("en", 'Call 1 ("note"): "/days"'), ("ko", '2번째 호출("nope")'):
        result = check(text, lang=lang)
        assert words in result["healing_prompt"]
    wrong, unknown = result["errors"]
    assert (wrong["code"], wrong["path"], at(text, wrong)[0]) == ("type", "/0/arguments/days", "7")
    assert (unknown["code"], unknown["path"]) == ("unknown_tool", "/1/name")
    assert at(text, unknown).lstrip('"').startswith("nope")


@pytest.mark.parametrize("form", FORMS)
def test_no_part_of_a_reply_passes(form):
    text = FORMS[form]([("note", {"text": "a</tool_call>b", "days": 12})]).rstrip()
    for end in range(1, len(text)):
        codes = {code for code, _ in faults(text[:end])}
        assert codes, text[:end]
        if "a" in text[:end].partition("text")[2] and not text[:end].endswith("</tool_call>"):
            assert codes == {"truncated"}, text[:end]


@pytest.mark.parametrize("form", MODELS)
def test_a_cut_second_call_fails_the_first(form):
    text = MODELS[form]([GOOD, ("note", {"text": "second"})])
    for end in range(text.rindex("note"), len(text)):
        assert {code for code, _ in faults(text[:end])} == {"truncated"}, text[:end]


@pytest.mark.parametrize("form", MODELS)
@pytest.mark.parametrize(
    "reasoning",
    [
        "<think>\n{}\n</think>\n\n",
        "Draft: {} No.\n</think>\n\n",
        "[THINK]{}[/THINK]",
        "<|channel|>analysis<|message|>{}<|end|>",
    ],
)
def test_calls_in_reasoning_do_not_count(form, reasoning):
    if reasoning.startswith("Draft") and form in ("harmony stripped", "hyperclovax"):
        return  # These marks themselves end the reasoning.
    thought = reasoning.format(MODELS[form]([("note", {"days": "x"})]))
    assert check(thought + MODELS[form]([GOOD])).get("value") == plain([GOOD])
    assert faults(thought + "Which day?") == [("no_call", "")]


@pytest.mark.parametrize(
    "form", [form for form in MODELS if form not in ("qwen3-coder", "arg_key")]
)
@pytest.mark.parametrize(
    "broken", ['"a" "b": 1}', '"say "hi" now"}', '"a"}, "days": 3}', '"a",}', "NaN}", '"a"}}']
)
def test_a_broken_call_before_a_good_one_fails(form, broken):
    text = MODELS[form]([("note", {"text": "a"}), GOOD]).replace('"a"}', broken)
    assert "syntax" in [code for code, _ in faults(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", [("no_call", "")]),
        ('{"name": "Ara", "age": 3}', [("no_call", "")]),
        ('You could write {"name": "ping", "arguments": {}} for it.', [("no_call", "")]),
        (js(TOOLS[0] | {"description": "Saves"}), [("no_call", "")]),
        ("<think>" + MODELS["hermes"]([GOOD]), [("no_call", ""), ("truncated", "")]),
        ('<tool_call>{"name": "ping"}</tool_call><tool_c', [("truncated", "")]),
        ("[TOOL_CALLS]ping[ARGS]{}[", [("truncated", "")]),
        ('<tool_call>{"name": "ping", "days": 3}</tool_call>', [("syntax", "/0")]),
        ('<tool_call>{"name": "ping", "arguments": [1]}</tool_call>', [("type", "/0/arguments")]),
        ('<tool_call>{"arguments": {}}</tool_call>', [("unknown_tool", "/0/name")]),
        ('<tool_call>{"name": "ping}</tool_call>', [("syntax", "/0")]),
        ('[{"name": "ping"}, {"nam": "ping"}]', [("syntax", "/1")]),
        (
            '{"name": "note"}\n<tool_call>{"name": "ping"}</tool_call>',
            [("required", "/0/arguments")],
        ),
        (js(message([GOOD])).replace('}"', '"'), [("syntax", "/0/arguments")]),
        (js(gemini([GOOD], finishReason="MAX_TOKENS")), [("truncated", "")]),
        (js(gemini([GOOD], finishReason="SAFETY")), [("truncated", "")]),
        (js(gemini([], finishReason="MALFORMED_FUNCTION_CALL")), [("syntax", "")]),
        (js(response([GOOD]) | {"status": "incomplete"}), [("truncated", "")]),
        (sse(*list(chat_events([GOOD]))[:-1]) + "data: [DONE]\n", [("truncated", "")]),
        (sse(*anthropic_events([GOOD]), {"type": "error", "error": {}}), [("truncated", "")]),
        ("data: {oops}\n\n" + sse(*chat_events([GOOD])), [("syntax", "")]),
        (
            MODELS["qwen3-coder"]([GOOD]).replace("=days", "=text"),
            [("duplicate_key", "/0/arguments/text")],
        ),
        (MODELS["qwen3-coder"]([GOOD]).replace("</parameter>\n", "", 1), [("syntax", "/0")]),
        (
            MODELS["arg_key"]([("note", {"text": "", "tags": ["a", 1]})]),
            [("type", "/0/arguments/tags/1")],
        ),
    ],
)
def test_faults(text, expected):
    assert faults(text) == expected


def test_repair_reaches_into_a_string_of_arguments():
    text = js(message([("note", {"text": "a"})])).replace('}"', ',}"')
    assert faults(text) == [("syntax", "/0/arguments")]
    result = check(text, repair=True)
    assert result["ok"] and at(text, result["repairs"][0]).startswith(',}"')


def test_a_call_that_is_only_shown_beside_marked_ones_is_a_warning():
    result = check('Not {"name": "note"}, but <tool_call>{"name": "ping"}</tool_call>')
    assert result["ok"] and result["warnings"][0]["code"] == "passed_over"


def test_a_providers_own_tool_is_known_by_name():
    text = js(blocks([("bash", {"command": "ls"})]))
    assert lint(text, tools=[{"type": "bash_20250124", "name": "bash"}])["ok"]


def test_the_sdks_own_dumps_are_read():
    from anthropic.types import ToolUseBlock
    from openai.types.chat import ChatCompletionChunk

    head = {"id": "c", "created": 0, "model": "m", "object": "chat.completion.chunk"}
    chunks = [ChatCompletionChunk(**head, **event) for event in chat_events([GOOD])]
    assert check("\n".join(chunk.model_dump_json() for chunk in chunks))["value"] == plain([GOOD])
    assert check(ToolUseBlock(**blocks([GOOD])[0]).model_dump_json())["value"] == plain([GOOD])


def test_the_command_and_a_batch(cli, tmp_path):
    (tmp_path / "tools.json").write_text(js(TOOLS))
    text = MODELS["hermes"]([GOOD])
    done = cli("lint", "--tools", "tools.json", "--print", "value", stdin=text)
    assert (done.returncode, json.loads(done.stdout)) == (0, plain([GOOD]))
    for option in ("--write", "a"), ("--shape", '"int"'):
        assert "conflicting_options" in cli("lint", "--tools", "tools.json", *option).stderr
    lines = [{"text": text, "tools": TOOLS[1:]}, {"text": message([GOOD])}]
    done = cli("lint", "--batch", "--tools", "tools.json", stdin="\n".join(map(js, lines)))
    assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [False, True]
    logged = js({"tools": TOOLS, "said": '{"age": 1}'})
    options = ["--batch", "--pointer", "/said", "--shape", '{"age": "int"}']
    assert cli("lint", *options, stdin=logged).returncode == 0


def test_a_bad_list_is_a_wrong_call():
    for tools, code in (
        ([], "bad_tools"),
        ([{"name": "f", "parameters": {"type": 3}}], "bad_schema"),
    ):
        with pytest.raises(HangyeolError) as raised:
            lint("", tools=tools)
        assert raised.value.code == code


@pytest.mark.parametrize(
    "piece",
    [
        *(
            "<tool_call>",
            "<tool_call>{",
            '<tool_call>{"a ',
            "<function=a><parameter=b>",
            " ",
            "{a:",
        ),
        *("<|channel|>", "<|start|><|message|>", "[TOOL_CALLS]a[ARGS]{}", '{"a" ', "data: {\n"),
        *('{"name": "ping"}\n', "x {'a ", "x {a: /* ", "<think></think>", "x {“a "),
    ],
)
def test_the_work_grows_with_the_text(piece, calls):
    def work(count):
        try:
            check(piece * count)
        except HangyeolError as error:
            assert error.code == "too_deep"

    work(2)
    assert calls(lambda: work(8000)) < 12 * calls(lambda: work(1000))
