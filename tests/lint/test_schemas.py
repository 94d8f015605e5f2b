import json
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import pydantic
import pytest

from hangyeol import HangyeolError, lint, parse
from hangyeol.tools import lexicon
from hangyeol.tools.lint import schemas

BARE = {"type": "object", "properties": {"age": {"type": "integer"}}, "required": ["age"]}
FORMAT = {"type": "json_schema", "json_schema": {"name": "f", "strict": True, "schema": BARE}}
FLAT = {"type": "json_schema", "schema": BARE}
GEMINI = {"type": "OBJECT", "properties": {"age": {"type": "INTEGER", "nullable": True}}}
DECLARED = {"functionDeclarations": [{"name": "f", "parameters": GEMINI}]}
TOOL = {"name": "f", "description": "d", "inputSchema": BARE, "outputSchema": {"type": "null"}}


def faults(text, **options):
    return [(e["code"], e["path"]) for e in lint(text, **options)["results"][0]["errors"]]


@pytest.mark.parametrize(
    "schema",
    [
        BARE,
        BARE | {"note": {}, "when": {}, "cost": 1, "_type": "object", "propertyOrdering": ["age"]},
        {"type": "object", "allOf": [{"$ref": "#/$defs/a/b"}], "$defs": {"a": {"b": BARE}}},
        BARE | {"x-note": 1, "parameters": {"type": "null"}},
        {"type": "function", "function": {"name": "f", "parameters": BARE}},
        {"type": "function", "name": "f", "parameters": BARE, "strict": True},
        {"name": "f", "description": "d", "parameters": BARE},
        {"type": "custom", "name": "f", "input_schema": BARE},
        {"type": "json_schema", "name": "f", "schema": BARE},
        {"model": "m", "response_format": FORMAT},
        FORMAT,
        TOOL,
        [TOOL],
        {"tools": [TOOL]},
        {"model": "m", "text": {"format": FLAT | {"name": "f"}, "verbosity": "low"}},
        {"tools": [TOOL], "text": {"format": {"type": "text"}}},
        {"model": "m", "output_config": {"effort": "low", "format": FLAT}},
        {"output_format": FLAT},
        GEMINI,
        {"type": "OBJECT", "ref": "#/defs/a", "defs": {"a": GEMINI}},
        DECLARED,
        {"tools": [DECLARED], "generationConfig": {"temperature": 0}},
        {"name": "f", "parametersJsonSchema": BARE, "responseJsonSchema": {"type": "null"}},
        {"contents": [], "generationConfig": {"responseSchema": GEMINI}},
        {"config": {"response_json_schema": BARE}},
    ],
)
def test_a_wrapped_schema_checks_as_the_bare_one(schema):
    assert faults('{"age": 3}', schema=schema) == []
    assert faults('{"age": "3"}', schema=schema) == [("type", "/age")]


@pytest.mark.parametrize(
    "schema",
    [
        {"name": "f", "arguments_schema": BARE},
        {"name": "Noa", "age": 3},
        {"title": "Minutes", "description": "of Monday"},
        {"$schema": "https://json-schema.org/draft/2020-12/schema", "propertys": {}},
        {"$defs": {"person": BARE}},
        {"type": "function", "function": {"name": "f"}},
        {"name": "f", "parameters": {"age": "int"}},
        {"parameters": BARE, "input_schema": BARE},
        {"type": "objekt"},
        [TOOL, TOOL],
        {"text": {"type": "string"}},
        {"text": {"format": FLAT}, "tools": [TOOL]},
        {"type": "string", "ge": "2020-01-01"},
        dict,
        pydantic.BaseModel,
        [BARE],
        [],
        "schema.json",
        {"enum": {1, 2}},
        {"type": "object", "age": {"type": "integer"}},
        {"type": "object", "required": ["age"], "fields": BARE["properties"]},
        {"type": "object", "parameters": BARE},
        {"properties": {"home": {"city": {"type": "string"}}}},
        {"properties": {"age": {"Type": "integer"}}},
        {"properties": {"name": {"type": "string", "min_length": 1}}},
        {"type": "object", "requierd": ["age"]},
        BARE | {"additionalproperties": False},
        {"type": "array", "item": {"enum": [1]}},
        {"type": "array", "properties": BARE["properties"]},
        {"type": "object", "items": BARE},
    ],
)
def test_a_mistaken_schema_is_refused(schema):
    with pytest.raises(HangyeolError) as caught:
        lint("{}", schema=schema)
    assert caught.value.code == "bad_schema"


def test_a_schema_may_accept_everything_or_nothing_on_purpose():
    noted = {"$schema": "https://json-schema.org/draft/2020-12/schema", "format": "date"}
    for schema in {}, True, noted, {"name": "f", "parameters": {}}:
        assert lint("[2, 3]", schema=schema)["ok"]
    assert not lint("{}", schema=False)["ok"]


def test_a_schema_is_compiled_once_and_does_not_follow_later_changes():
    source = {"enum": [1]}
    compiled = schemas.of(source)
    assert schemas.of({"enum": [1]}) is compiled
    assert schemas.of({"enum": [True]}) is not compiled
    source["enum"].append(2)
    assert compiled.errors(2)


def test_a_shape_as_text_or_as_a_value():
    shape = {"name": "str", "tags": ["str"], "age?": "int|null", "more?": {"x": "any"}}
    for given in shape, json.dumps(shape):
        assert faults('{"name": "a", "tags": [], "age": null, "z": 1}', shape=given) == []
        assert faults('{"tags": ["a", 1], "age": true, "more": {}}', shape=given) == [
            ("required", ""),
            ("type", "/tags/1"),
            ("type", "/age"),
            ("required", "/more"),
        ]


@pytest.mark.parametrize(
    "shape", [{"a": "strr"}, {"a": 1}, ["str", "int"], {"a": "str", "a?": "int"}, "{a", {"a": str}]
)
def test_a_bad_shape_is_refused(shape):
    with pytest.raises(HangyeolError) as caught:
        lint("{}", shape=shape)
    assert caught.value.code == "bad_shape"


def test_an_echo_of_the_shape_is_no_answer():
    assert faults('The format is {"name": "str"}.', shape={"name": "str"}) == [("no_json", "")]
    assert faults('{"name": 1}, as in {"name": "str"}', shape={"name": "str"}) == [
        ("type", "/name")
    ]
    assert faults('Here: {"tags": []}', shape={"tags": []}) == []


def test_every_corpus_graph_fits_the_graph_schema():
    paths = (Path(__file__).parents[1] / "corpus").glob("parse*.jsonl")
    texts = [json.loads(line)["text"] for path in paths for line in path.read_bytes().splitlines()]
    assert len(texts) > 100
    schema = schemas.of("graph")
    assert [text for text in texts if schema.errors(parse(text))] == []


def test_the_graph_schema_knows_the_roles_and_refuses_others():
    arguments = lexicon.load("schemas/graph")["$defs"]["arguments"]
    # No particle marks 질의: only run's own graphs have it.
    assert set(arguments["propertyNames"]["enum"]) == {*lexicon.load("roles"), "질의"}
    graph = parse("논문을 찾아줘")
    graph["노드"][0]["인자"]["목적"] = "x"
    assert not lint(json.dumps(graph), schema="graph")["ok"]


def test_a_union_in_geminis_dialect():
    schema = {"any_of": [{"type": "STRING"}, {"type": "ARRAY", "min_items": "1"}]}
    assert faults("[1]", schema=schema) == []
    assert faults("[]", schema=schema) == [("anyOf", "")]
    assert faults("null", schema=schema | {"nullable": True}) == []


class Order(pydantic.BaseModel):
    count: Annotated[int, pydantic.BeforeValidator(int), pydantic.Field(ge=1, lt=10)]
    price: Annotated[Decimal, pydantic.AfterValidator(abs), pydantic.Field(gt=Decimal("0.5"))] = 1
    pairs: Annotated[int | None, pydantic.AfterValidator(abs), pydantic.Field(multiple_of=2)] = 0
    le: float = float("inf")
    parts: list["Order"] = []


@pytest.mark.parametrize("schema", [Order, pydantic.TypeAdapter(Order)])
def test_a_pydantic_model_is_a_schema(schema):
    assert faults('{"count": 1, "price": 0.6, "pairs": 2, "le": 7}', schema=schema) == []
    assert faults(
        '{"count": 0, "price": 0.5, "pairs": 1, "parts": [{"count": 10}]}', schema=schema
    ) == [
        ("minimum", "/count"),
        ("exclusiveMinimum", "/price"),
        ("multipleOf", "/pairs"),
        ("exclusiveMaximum", "/parts/0/count"),
    ]


def test_the_tighter_of_two_bounds_holds():
    for schema in {"le": 3}, {"le": 3, "maximum": 5}, {"le": 5, "maximum": 3}:
        assert faults("3", schema=schema) == []
        assert faults("4", schema=schema) == [("maximum", "")]
