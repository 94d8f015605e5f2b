import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hangyeol import lint

CHECKOUT = Path(__file__).parents[2]
SHAPE = '{"age": "int"}'


def test_the_command_and_the_api_give_one_report(cli):
    text = '결과입니다.\n```json\n{\n  "age": "3",\n}\n```\n'
    done = cli("검사", "--shape", SHAPE, "--repair", stdin=text)
    report = json.loads(done.stdout)
    assert (done.returncode, report) == (1, lint(text, shape=SHAPE, repair=True))
    (result,) = report["results"]
    (error,) = result["errors"]
    assert (error["code"], error["path"], error["line"], error["column"]) == ("type", "/age", 4, 10)
    assert (result["value"], len(result["repairs"])) == ({"age": "3"}, 1)


def test_many_files_with_a_schema_saved_on_windows(cli, tmp_path):
    (tmp_path / "s.json").write_bytes(b'\xef\xbb\xbf{"required": ["a"]}\r\n')
    for name, text in ("a", '{"a": 1}'), ("b", '{"a": '), ("c", ""):
        (tmp_path / name).write_text(text)
    results = json.loads(cli("lint", "--schema", "s.json", "a", "b", "c").stdout)["results"]
    found = [(r["file"], "value" in r, [e["code"] for e in r["errors"]]) for r in results]
    assert found == [("a", True, []), ("b", False, ["truncated"]), ("c", False, ["no_json"])]


def test_print_value_keeps_digits_and_tells_why_there_is_none(cli):
    value = '{"값": [1.10, 1e400, 0.12345678901234567890]}'
    assert cli("lint", "--print", "value", stdin=f"So: {value}").stdout == value + "\n"
    done = cli("lint", "--print", "value", stdin="sorry")
    assert (done.returncode, done.stdout) == (1, "")
    assert json.loads(done.stderr)["error"]["code"] == "no_json"


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["--schema", "graph", "--shape", SHAPE], "conflicting_options"),
        (["--write"], "conflicting_options"),
        (["--pointer", "/a"], "conflicting_options"),
        (["--batch", "--print", "sarif"], "conflicting_options"),
        (["--schema", "-"], "conflicting_options"),
        (["--batch", "--pointer", "a"], "invalid_value"),
        (["--schema", "absent.json"], "unreadable_input"),
        (["--schema", str(CHECKOUT / "Makefile")], "bad_schema"),
        (["absent.txt"], "unreadable_input"),
    ],
)
def test_a_wrong_call_is_status_2(cli, arguments, code):
    done = cli("lint", *arguments, stdin="{}")
    assert (done.returncode, done.stdout) == (2, "")
    assert json.loads(done.stderr)["error"]["code"] == code


def test_a_batch_goes_on_past_a_bad_line(cli):
    lines = [{"m": ['{"age": 1}']}, {"m": [None]}, {"m": [{"age": "1"}]}, {}]
    lines.append({"m": ["{}"], "schema": {"type": "object"}})
    stdin = "\n".join(map(json.dumps, lines))
    done = cli("lint", "--batch", "--pointer", "/m/0", "--shape", SHAPE, stdin=stdin)
    answers = [json.loads(line).get("ok") for line in done.stdout.splitlines()]
    assert (done.returncode, answers) == (2, [True, None, False, None, True])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('\ufeff```json\r\n{\r\n "a": 1.10,\r\n}\r\n```\r\n', '\ufeff{\r\n "a": 1.10\r\n}\r\n'),
        ("Hi\n```json\n{'a': 1}\n```\nBye\n", 'Hi\n```json\n{"a": 1}\n```\nBye\n'),
        ("```json\n{'a': 1}\n```\nBye", '```json\n{"a": 1}\n```\nBye'),
        ("{'a': 1, 'b': ", None),
        ("{'b': 1}", None),
        ('{"a": 1}', None),
    ],
)
def test_write_changes_only_the_json_and_only_if_it_passes(cli, tmp_path, before, after):
    file = tmp_path / "reply"
    file.write_bytes(before.encode())
    file.chmod(0o640)
    (tmp_path / "link").symlink_to("reply")
    done = cli("lint", "--repair", "--write", "--shape", '{"a": "float"}', "link")
    assert json.loads(done.stdout)["results"][0]["written"] == bool(after)
    assert file.read_bytes() == (after or before).encode()
    assert file.stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir(tmp_path)) == ["link", "reply"]


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ({"text": "{}", "shape": {"age": "int"}}, []),
        ({"text": "{}", "json_schema": {"required": ["age"]}}, []),
        ({"content": [{"type": "text", "text": "{"}]}, ["--pointer", "/content"]),
        ({"content": [{"type": "text", "text": "{"}]}, ["--pointer", "/content/0"]),
    ],
)
def test_a_batch_line_that_would_pass_unchecked_is_bad(cli, line, options):
    done = cli("lint", "--batch", *options, stdin=json.dumps(line))
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (2, "invalid_input")


FENCED = '```json\n{"age": 1}\n```\n'


@pytest.mark.parametrize(
    ("text", "shape", "places"),
    [
        (FENCED + 'Final: {"age": "2"}', SHAPE, [(4, 8)]),
        (FENCED + 'Final: {"age": 2,,}', None, [(4, 8)]),
        (FENCED + '```js\n{"age": "2"}\n```', SHAPE, [(5, 1)]),
        (FENCED + "```json\nnull\n```", SHAPE, [(5, 1)]),
        ('{"age": "1"}\n{"age": 2}\n', SHAPE, [(1, 1)]),
        ("Like [1, 2]. Answer: [7]", ["int"], [(1, 22)]),
        (FENCED + 'See [1, 2], {x}.\n```python\nf(a["age"], {"b": 1})\n```', SHAPE, []),
        ('Like {"age": 0}:\n' + FENCED + FENCED, SHAPE, [(1, 6)]),
        (
            '<tool_call>{"age": "1"}</tool_call>\n<tool_call>{"age": 2}</tool_call>',
            SHAPE,
            [(1, 12)],
        ),
        ('[TOOL_CALLS]a[ARGS]{}[TOOL_CALLS]b[ARGS]{"age": 2}', SHAPE, [(1, 20)]),
        ('<think>{"age": "1"}</think>{"age": 2}', SHAPE, []),
    ],
)
def test_json_that_was_passed_over_is_a_warning(text, shape, places):
    (result,) = lint(text, shape=shape)["results"]
    assert result["ok"]
    assert [(w["line"], w["column"]) for w in result.get("warnings", [])] == places


def test_print_text_and_a_folder(cli, tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    files = {"b": '\n{"a\\n": 1,}', "deep/a": "sorry", ".hidden": "", "ok": "[]"}
    files["s.json"] = '{"additionalProperties": {"type": "string"}}'
    for name, text in files.items():
        (tmp_path / "in" / name).write_text(text)
    done = cli("lint", "--schema", "in/s.json", "--repair", "--print", "text", "in")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "in/b:2:9: /a\\u000a: expected string, got integer",
        "in/b:2:10: note: removed a trailing comma",
        "in/deep/a:1:1: no JSON was found",
    ]
    done = cli("lint", "--print", "text", "in/ok")
    assert (done.returncode, done.stdout) == (0, "")
    (tmp_path / "empty").mkdir()
    assert json.loads(cli("lint", "empty").stderr)["error"]["code"] == "unreadable_input"


def test_formats_and_a_reference_beside_the_schema(cli, tmp_path):
    (tmp_path / "s").mkdir()
    (tmp_path / "s/day.json").write_text('{"type": "string", "format": "date"}')
    schema = {"properties": {"on": {"$ref": "day.json"}}}
    (tmp_path / "s/main.json").write_text(json.dumps(schema))
    (tmp_path / "s/tools.json").write_text(json.dumps([{"name": "f", "parameters": schema}]))
    for options, text in (
        (("--schema", "s/main.json"), '{"on": "soon"}'),
        (("--tools", "s/tools.json"), '{"name": "f", "arguments": {"on": "soon"}}'),
    ):
        assert cli("lint", *options, stdin=text).returncode == 0
        assert cli("lint", *options, "--formats", stdin=text).returncode == 1
    dated = {"type": "string", "format": "date"}
    line = json.dumps({"text": '"soon"', "schema": dated})
    assert cli("lint", "--batch", "--formats", stdin=line).returncode == 1
    assert not lint('"soon"', schema=dated, formats=True)["ok"]


def test_an_unreadable_file_stops_every_write(cli, tmp_path):
    (tmp_path / "a").write_text("{'a': 1}")
    assert cli("lint", "--repair", "--write", "a", "absent").returncode == 2
    assert (tmp_path / "a").read_text() == "{'a': 1}"


def test_sarif_places_each_fault(cli, tmp_path):
    (tmp_path / "답 1.txt").write_text('\n{"age": "3",}')
    done = cli("lint", "--print", "sarif", "--repair", "--shape", SHAPE, "답 1.txt")
    (run,) = json.loads(done.stdout)["runs"]
    error, note = run["results"]
    assert (done.returncode, error["level"], note["level"]) == (1, "error", "note")
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert error["ruleId"] in rules[error["ruleId"]]["shortDescription"]["text"]
    for rule in rules.values():
        assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))
    assert error["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%EB%8B%B5%201.txt"},
        "region": {"startLine": 2, "startColumn": 9},
    }


def test_lint_loads_nothing_heavy():
    code = (
        "import sys, hangyeol; hangyeol.main(['lint', '--schema', 'graph']); "
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", code], input=b"{}", capture_output=True, cwd=CHECKOUT
    )
    assert json.loads(done.stdout)["ok"] is False
    heavy = {"typing", "dataclasses", "pathlib", "subprocess", "urllib", "kiwipiepy"}
    heavy |= {"hangyeol.tools.korean", "hangyeol.tools.graph"}
    assert heavy & set(done.stderr.decode().split()) == set()


def test_the_documented_retry_loop_heals_a_reply(command, tmp_path):
    page = (CHECKOUT / "docs/lint.md").read_text(encoding="utf-8")
    loop = re.search(r"```sh\n(llm .*?)```", page, re.DOTALL)[1]
    (tmp_path / "task.txt").write_text("How old?\n")
    (tmp_path / "schema.json").write_text('{"properties": {"age": {"type": "integer"}}}')
    model = """llm() { if grep -q /age; then echo '{"age": 3}'; else echo '{"age": "3"}'; fi; }\n"""
    variables = os.environ | {"PATH": f"{command.parent}:{os.environ['PATH']}"}
    printed = subprocess.check_output(["sh", "-c", model + loop], cwd=tmp_path, env=variables)
    assert json.loads(printed) == {"age": 3}
