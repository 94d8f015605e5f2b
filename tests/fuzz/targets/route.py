"""Any tools, log and text give a decision or an error of ours, and a call passes its schema."""

import json

import jsonschema
import referencing
from bench.route_inputs import APP, NOW, REQUESTS
from hypothesis import given
from hypothesis import strategies as st

from fuzz.inputs import korean, scraps, values
from hangyeol import HangyeolError, Router, route

CODES = ("bad_tools", "bad_schema", "bad_log", "empty_input", "invalid_input", "invalid_encoding")
KEYS = ["to", "amount", "date", "time", "month", "items", "on", "currency", "min", "금액"]
KEYS += ["", "_", "1", "[]", "a.b"]
SAID = ["받는 사람", "금액 (만원)", "YYYYMMDD", "HH:mm", "a=거실, b=침실", "예: 엄마", "true=켜기"]
KEYWORDS = {
    "type": ["string", "integer", "number", "boolean", "array", "object", ["null"], "STRING"],
    "format": ["date", "time", "date-time", "email", "uri", "duration"],
    "pattern": ["^[0-9]{8}$", "^[A-Z]+$", "^.{1,2}$", "("],
    "enum": [["a", "b"], ["엄마", None], [1, 24, 30], [], [""], [True], [[1], {}], ["on", "off"]],
    "const": ["엄마", 30, None],
    "default": ["a", 0, None, []],
    "examples": [["2024-01-01"], [3], [""]],
    "$ref": ["#", "#/properties/to", "#/$defs/absent"],
    "required": [["to"], ["absent"], KEYS[:3]],
    "additionalProperties": [False],
    "uniqueItems": [True],
    **{key: [0, 2, 30] for key in ("minimum", "maximum", "maxLength", "minItems", "maxItems")},
    "multipleOf": [7, 0.5],
}

texts = st.sampled_from(REQUESTS) | korean(REQUESTS)
words = st.sampled_from(SAID) | scraps
keys = st.sampled_from(KEYS)
sound = st.sampled_from([(key, value) for key, each in KEYWORDS.items() for value in each])
sound |= st.tuples(st.sampled_from(["description", "title"]), words)
NAMES = [*KEYWORDS, "properties", "items", "anyOf", "description"]
leaves = st.lists(sound, max_size=3).map(dict)
schemas = st.recursive(
    leaves | st.booleans(),
    lambda inner: st.one_of(
        st.fixed_dictionaries({"type": st.just("array"), "items": inner}),
        st.fixed_dictionaries({"properties": st.dictionaries(keys, inner, max_size=3)}),
        st.dictionaries(
            st.sampled_from(["anyOf", "oneOf", "allOf"]), st.lists(inner, min_size=1), max_size=1
        ),
    ),
    max_leaves=4,
)
broken = st.dictionaries(st.sampled_from(NAMES), values(), min_size=1, max_size=1)
roles = st.sampled_from(["user", "assistant", "tool"])
messages = st.fixed_dictionaries({"role": roles, "content": texts | st.just("얼마요?") | values()})


@st.composite
def cases(draw):
    """A request with its own tool, so that calls are common, and then a few things changed."""
    text = draw(st.sampled_from(REQUESTS))
    tool = json.loads(json.dumps(APP[text]))
    properties = tool["parameters"]["properties"]
    arguments = st.dictionaries(st.sampled_from([*properties, "to"]), values(), max_size=3)
    for key in draw(st.lists(st.sampled_from([*properties, "to"]) | keys, max_size=2)):
        change, old = draw(leaves | schemas | broken), properties.get(key)
        is_merged = isinstance(change, dict) and isinstance(old, dict) and draw(st.booleans())
        properties[key] = old | change if is_merged else change
    tools = [tool, *draw(st.lists(st.sampled_from(list(APP.values())), max_size=2))]
    tools = list({each["name"]: each for each in reversed(tools)}.values())
    said, names = st.just(text) | texts, st.sampled_from([tool["name"], None, "absent"])
    past = st.fixed_dictionaries({"text": said, "name": names, "arguments": arguments})
    case = {"text": draw(said), "tools": tools, "learn": draw(st.lists(past, max_size=3))}
    asked = [{"role": "user", "content": text}, {"role": "assistant", "content": "어디로요?"}]
    moments = [NOW, NOW + "+09:00", "0001-01-01", "9999-12-31T23:59"]
    case["now"] = draw(st.sampled_from(moments))
    match draw(st.integers(0, 9)):
        case 1:
            tool["parameters"] |= draw(leaves | broken)
        case 2:
            tool[draw(st.sampled_from(["name", "description"]))] = draw(words | values())
        case 3:
            case[draw(st.sampled_from(["tools", "learn", "context"]))] = draw(values())
        case 4 | 5:
            case["context"] = draw(st.just(asked) | st.lists(messages, max_size=4))
    return case


@given(cases())
def fuzz(case):
    try:
        result = route(**case)
        if case["learn"]:
            Router(case["tools"]).replay(case["learn"], now=NOW)
    except HangyeolError as error:
        assert error.code in CODES
        return
    assert (result["decision"] == "pass") == (not result["calls"]) == bool(result["reason"])
    assert (result["decision"] == "ask") == bool(result["missing"]) == bool(result["question"])
    json.dumps(result, allow_nan=False)
    for call in result["calls"] if result["decision"] == "call" else ():
        [schema] = [tool["parameters"] for tool in case["tools"] if tool["name"] == call["name"]]
        if schema.get("type") != "STRING":  # jsonschema does not know Gemini's dialect.
            # An empty registry, so that no $ref is ever fetched.
            validator = jsonschema.Draft202012Validator(schema, registry=referencing.Registry())
            validator.validate(call["arguments"])
