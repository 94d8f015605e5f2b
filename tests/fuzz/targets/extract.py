"""The JSON extractor and repair, held against the standard library's reader, and --tools."""

import json
import re

from hypothesis import given
from hypothesis import strategies as st

from fuzz.inputs import corpus, damaged, joined, scraps, values
from hangyeol import HangyeolError
from hangyeol.tools.jsons.write import dumps
from hangyeol.tools.lint import check, rewrite, schemas
from hangyeol.tools.lint.calls import toolset

TOKENS = [*"{}[]:,\"'“”\\\n -.e0", "```", "```json\n", "<think>", "</think>", "//", "/*", "*/"]
TOKENS += ['"a"', "a", "True", "None", "null", "NaN", "1e999", "\\u", "\\ud800", "9" * 5000]
SCHEMAS = [None, schemas.of_shape({"a": "int", "b?": ["str"]}), schemas.of({"type": "array"})]
tokens = st.sampled_from(TOKENS) | scraps
replies = st.sampled_from([case["text"] for case in corpus("lint")])
texts = joined(tokens, 30) | damaged(
    replies | values().map(json.dumps) | values().map(repr), tokens
)
MARKS = ["<tool_call>", "</tool_call>", "<function=", "</function>", "<parameter=a>", "[ARGS]"]
MARKS += ["[TOOL_CALLS]", "<|channel|>", "<|message|>", "<|end|>", "to=functions.", "\ndata: "]
CALLS = corpus("tool-calls")
pieces = tokens | st.sampled_from(MARKS)


@st.composite
def calls(draw):
    """A reply with calls, which is damaged, cut short or given another value, and its tools."""
    case = draw(st.sampled_from(CALLS))
    text = case["text"]
    if members := list(re.finditer(r'(?<=":) ?(?:"[^"\\]*"|\w+)|"\w+"(?=:)', text)):
        member = draw(st.sampled_from(members))
        other = draw(values().map(json.dumps) | st.sampled_from([each[0] for each in members]))
        text = draw(st.sampled_from([text, text[: member.start()] + other + text[member.end() :]]))
    text = draw(damaged(st.just(text), pieces) | joined(pieces, 30))
    return text[: draw(st.none() | st.integers(0, len(text)))], toolset.of(case["tools"])


def plain(text):
    """The value by another reader, with numbers as they are spelt."""
    return json.loads(text, parse_int=str, parse_float=str)


@given(st.tuples(texts, st.sampled_from(SCHEMAS)) | calls(), st.booleans(), st.booleans())
def fuzz(case, repair, whole):
    (check_calls if isinstance(case[1], dict) else check_json)(*case, repair, whole)


def check_calls(text, tools, repair, whole):
    try:
        result = check.Checker(repair=repair, whole=whole).calls(text, tools)
    except HangyeolError as error:
        assert error.code == "too_deep"
        return
    plain(dumps(result).encode())
    assert result["ok"] == (not result["errors"]) == (result["healing_prompt"] is None)
    lines = re.split(r"\r\n?|\n", text)
    for error in result["errors"]:
        assert 1 <= error["column"] <= len(lines[error["line"] - 1]) + 1
    if result["ok"]:
        assert result["value"]
        assert not any(tools[call["name"]].errors(call["arguments"]) for call in result["value"])


def check_json(text, schema, repair, whole):
    try:
        result, found = check.Checker(repair=repair, whole=whole).check(text, schema)
    except HangyeolError as error:
        assert error.code == "too_deep"
        return
    plain(dumps(result).encode())
    assert result["ok"] == (not result["errors"]) == (result["healing_prompt"] is None)
    assert all(error["line"] >= 1 and error["column"] >= 1 for error in result["errors"])
    if not result["ok"]:
        return
    value = dumps(result["value"])
    if not result["repairs"]:
        assert json.loads(text[slice(*result["span"])], parse_int=float) == json.loads(
            value, parse_int=float
        )
    again, _ = check.Checker(whole=whole).check(rewrite.rewritten(text, found), schema)
    assert again["ok"] and dumps(again["value"]) == value
