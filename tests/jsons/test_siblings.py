import json

import pytest

from hangyeol import HangyeolError
from hangyeol.tools.lint import schemas

HOME = "https://example.invalid/schemas/"
INTEGER = {"type": "integer"}


@pytest.fixture
def load(tmp_path):
    def load(main, files):
        for name, value in {"main.json": main, **files}.items():
            path = tmp_path / "schemas" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(value if isinstance(value, str) else json.dumps(value), "utf-8")
        return schemas.of(main, folder=str(tmp_path / "schemas"))

    return load


@pytest.mark.parametrize("named", [{}, {"$id": HOME + "main.json"}, {"$id": "https://a.invalid"}])
@pytest.mark.parametrize(
    ("ref", "files"),
    [
        ("a.json", {"a.json": INTEGER}),
        ("./a%20b.json", {"a b.json": "\ufeff" + json.dumps(INTEGER)}),
        ("공통.json#/$defs/n", {"공통.json": {"$defs": {"n": INTEGER, "x": {"$ref": "gone"}}}}),
        ("a.json#/n", {"a.json": {"n": INTEGER, "s": {"type": "string"}}}),
        ("a.json#n", {"a.json": {"$id": "urn:a", "$defs": {"n": INTEGER | {"$anchor": "n"}}}}),
        ("a.json", {"a.json": {"$ref": "#/$defs/n", "$defs": {"n": INTEGER}}}),
        ("sub/a.json", {"sub/a.json": {"$ref": "b.json"}, "sub/b.json": INTEGER, "b.json": False}),
        ("../up/a.json", {"../up/a.json": {"$ref": "../schemas/b.json"}, "b.json": INTEGER}),
    ],
)
def test_a_reference_names_a_file(load, named, ref, files):
    schema = load(named | {"$ref": ref}, files)
    assert not schema.errors(1)
    assert [violation.code for violation in schema.errors("1")] == ["type"]


@pytest.mark.parametrize("name", ["a.json", "a"])
def test_an_address_under_the_schemas_own_is_a_file(load, name):
    files = {"a.json": {"$id": HOME + "a.json", "$ref": HOME + "b.json"}, "b.json": INTEGER}
    assert load({"$id": HOME + "main.json", "$ref": HOME + name}, files).errors("1")


@pytest.mark.parametrize("named", [{}, {"$id": HOME + "main.json"}])
def test_files_may_refer_to_each_other(load, named):
    main = named | {"type": "array", "items": {"$ref": "a.json"}}
    schema = load(main, {"a.json": {"properties": {"a": {"$ref": "main.json"}}}})
    assert [violation.path for violation in schema.errors([{"a": [{"a": 1}]}])] == ["/0/a/0/a"]


def test_a_changed_file_is_read_again(load):
    assert load({"$ref": "a.json"}, {"a.json": INTEGER}).errors("1")
    assert not load({"$ref": "a.json"}, {"a.json": {"type": "string"}}).errors("1")


@pytest.mark.parametrize(
    ("ref", "content", "words"),
    [
        ("gone.json", {}, "gone.json, which does not exist"),
        ("..", {}, "is not a file"),
        ("a.json", "{", "is not JSON"),
        ("a.json#/x", {}, "leads nowhere"),
        ("a.json", {"type": "int"}, "at a.json#/type"),
        ("a.json", {"type": "string", "min_length": 1}, "at a.json#/min_length"),
        ("a.json", {"name": "Noa"}, "constrains nothing"),
        ("a.json", {"$defs": {"n": INTEGER}}, "constrains nothing"),
        ("a.json", {"$ref": "main.json"}, "loops"),
        ("https://other.invalid/schemas/a.json", {}, "another document"),
        (HOME + "%2e%2e/schemas/a.json", {}, "another document"),
        ("/a.json", {}, "another document"),
        ("a%00.json", {}, "another document"),
    ],
)
def test_a_bad_reference_says_why(load, ref, content, words):
    with pytest.raises(HangyeolError, match=words) as caught:
        load({"$id": HOME + "main.json", "$ref": ref}, {"a.json": content})
    assert caught.value.code == "bad_schema"


def test_no_file_is_read_for_a_schema_that_came_from_none(tmp_path, monkeypatch):
    (tmp_path / "a.json").write_text("{}")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(HangyeolError, match="another document"):
        schemas.of({"$ref": "a.json"})
