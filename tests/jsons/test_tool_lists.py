"""Tool lists in each provider's form. Where its SDK is installed, its types vouch for the form."""

import pytest
from anthropic.types import ToolParam, WebSearchTool20250305Param
from mcp.types import ListToolsResult
from openai.types.chat import ChatCompletionCustomToolParam, ChatCompletionFunctionToolParam
from openai.types.responses import CustomToolParam, FunctionToolParam, WebSearchToolParam
from pydantic import TypeAdapter

from hangyeol import HangyeolError
from hangyeol.tools.jsons import tool_lists

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
NAMED = {"name": "weather", "description": "날씨"}
FUNCTION = NAMED | {"parameters": SCHEMA}
EXPECTED = [("weather", "날씨", SCHEMA)]


def read(source):
    return [(each.name, each.description, each.schema) for each in tool_lists.read(source)]


@pytest.mark.parametrize(
    ("kind", "tool"),
    [
        (ChatCompletionFunctionToolParam, {"type": "function", "function": FUNCTION}),
        (FunctionToolParam, {"type": "function", "strict": False, **FUNCTION}),
        (ToolParam, NAMED | {"input_schema": SCHEMA}),
        (ToolParam, NAMED | {"input_schema": SCHEMA, "type": "custom"}),
    ],
)
def test_a_function_alone_in_a_list_or_in_a_request(kind, tool):
    TypeAdapter(kind).validate_python(tool)
    assert read(tool) == read([tool]) == read({"model": "m", "tools": [tool]}) == EXPECTED


@pytest.mark.parametrize(
    ("kind", "tool"),
    [
        (WebSearchToolParam, {"type": "web_search"}),
        (CustomToolParam, {"type": "custom", "name": "free_text"}),
        (ChatCompletionCustomToolParam, {"type": "custom", "custom": {"name": "free_text"}}),
        (WebSearchTool20250305Param, {"type": "web_search_20250305", "name": "web_search"}),
        (dict, {"googleSearch": {}, "codeExecution": {}}),
    ],
)
def test_what_is_not_a_function_is_skipped(kind, tool):
    TypeAdapter(kind).validate_python(tool)
    assert read([tool, FUNCTION]) == EXPECTED


def test_mcp_as_a_result_a_response_or_an_object():
    result = {"tools": [NAMED | {"inputSchema": SCHEMA, "outputSchema": {"type": "object"}}]}
    listed = ListToolsResult.model_validate(result)
    response = {"jsonrpc": "2.0", "id": 1, "result": result}
    for source in result, response, listed, listed.tools, listed.model_dump():
        assert read(source) == EXPECTED


@pytest.mark.parametrize("key", ["functionDeclarations", "function_declarations"])
@pytest.mark.parametrize("holder", ["parameters", "parametersJsonSchema", "parameters_json_schema"])
def test_gemini_declarations(key, holder):
    assert read({"tools": [{key: [NAMED | {holder: SCHEMA}]}]}) == EXPECTED


def test_the_dialect_of_gemini_becomes_json_schema():
    properties = {
        "type": {"type": "STRING", "enum": ["A"], "nullable": True},
        "floor_no": {"type": "INTEGER", "enum": ["1", "2"]},
        "tags": {"type": "ARRAY", "items": {"type": "STRING"}, "maxItems": "3", "min_items": 1},
        "size": {"any_of": [{"type": "NUMBER"}]},
    }
    schema = {"type": "OBJECT", "properties": properties, "propertyOrdering": list(properties)}
    assert read({"name": "a", "parameters": schema})[0][2] == {
        "type": "object",
        "properties": {
            "type": {"type": ["string", "null"], "enum": ["A", None]},
            "floor_no": {"type": "integer", "enum": [1, 2]},
            "tags": {"type": "array", "items": {"type": "string"}, "maxItems": 3, "minItems": 1},
            "size": {"anyOf": [{"type": "number"}]},
        },
    }


def test_a_tool_may_have_only_a_name():
    assert read([{"name": "a"}, {"name": "b", "parameters": None}]) == [
        ("a", "", {}),
        ("b", "", {}),
    ]


@pytest.mark.parametrize(
    "source",
    [
        *(None, "weather", [3], [], {}, {"tools": []}, [{"type": "web_search"}]),
        *([{"parameters": SCHEMA}], [{"name": 3}], [FUNCTION, FUNCTION]),
        [NAMED | {"parameters": "{}"}],
    ],
)
def test_a_bad_list(source):
    with pytest.raises(HangyeolError) as caught:
        tool_lists.read(source)
    assert caught.value.code == "bad_tools"
