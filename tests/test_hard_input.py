"""Over a limit comes a refusal, in little memory. Under it, the work grows with the input."""

import json
import os
import subprocess
import sys

import pytest

from hangyeol import HangyeolError, clarify, lint, main, parse
from hangyeol.tools.errors import MAX_DEPTH, MAX_TEXT, MAX_UTTERANCE
from hangyeol.tools.parse import select

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /dev/full")
PING = '{"jsonrpc": "2.0", "id": 2, "method": "ping"}\n'
DEEP = "[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1)
HUNGRY = "[" + "[]," * 4_000_000 + "0]"  # 12 MB of text, and 300 MB of lists


@pytest.fixture
def capped(cli, command):
    """As `cli`, with the address space capped."""

    def call(*arguments, megabytes=400, program=command, **options):
        script = f'ulimit -v {megabytes << 10} && exec "$0" "$@"'
        return cli("-c", script, program, *arguments, program="sh", **options)

    return call


def code_of(line):
    return json.loads(line)["error"]["code"]


def nested(depth):
    value = "int"
    for _ in range(depth):
        value = {"items": value}
    return value


def lint_call(text):
    params = {"name": "lint", "arguments": {"text": text}}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}) + "\n"


@on_linux
@pytest.mark.parametrize(
    ("arguments", "piece", "times", "code"),
    [
        *(([name], "가", MAX_UTTERANCE + 1, "too_large") for name in ("parse", "clarify")),
        *(([name], "a", MAX_TEXT + 1, "too_large") for name in ("parse", "clarify", "lint")),
        (["clarify"], '{"context":', 100_000, "too_deep"),
        (["lint", "--repair"], "[", 1_000_000, "too_deep"),
        (["lint", "--shape", DEEP], "1", 1, "too_deep"),
        (["lint", "/dev/zero"], "", 0, "too_large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_command_refuses_what_is_over_a_limit(capped, arguments, piece, times, code):
    done = capped(*arguments, stdin=piece * times)
    assert (done.returncode, done.stdout, code_of(done.stderr)) == (2, "", code)


@on_linux
@pytest.mark.parametrize(
    ("call", "code"),
    [
        (f"parse('a' * {MAX_TEXT})", "too_large"),
        (f"clarify('a' * {MAX_UTTERANCE + 1})", "too_large"),
        (f"clarify('a', documents=[dict(name='a', content='a' * {MAX_TEXT + 1})])", "too_large"),
        (f"clarify('a', context=[dict(role='user', content='a' * {MAX_TEXT + 1})])", "too_large"),
        (f"lint('a' * {MAX_TEXT + 1})", "too_large"),
        ("lint('[' * 1_000_000)", "too_deep"),
    ],
)
def test_the_api_refuses_what_is_over_a_limit(capped, call, code):
    script = f"from hangyeol import *\ntry: {call}\nexcept HangyeolError as e: print(e.code)"
    assert capped("-c", script, program=sys.executable).stdout == code + "\n"


@pytest.mark.parametrize("depth", [MAX_DEPTH + 1, 5000])
@pytest.mark.parametrize("option", ["schema", "shape"])
def test_a_deep_schema_is_too_deep_however_deep(option, depth):
    with pytest.raises(HangyeolError) as caught:
        lint("1", **{option: nested(depth)})
    assert caught.value.code == "too_deep"


@on_linux
def test_running_out_of_memory_is_not_a_bug(capped):
    done = capped("lint", stdin=HUNGRY, megabytes=200)
    assert (done.returncode, done.stdout, code_of(done.stderr)) == (2, "", "too_large")


@on_linux
def test_a_short_text_does_not_reserve_the_limit(capped):
    assert capped("lint", stdin="1", megabytes=MAX_TEXT >> 20).returncode == 0


@on_linux
def test_the_analyzer_is_not_loaded_where_it_would_abort(capped):
    done = capped("parse", "--kiwi", "뷁쉛한 꿹을 찾아줘", megabytes=200)
    assert (done.returncode, code_of(done.stderr)) == (2, "too_large")


@on_linux
@pytest.mark.parametrize("is_long", [False, True])
def test_a_batch_goes_on_after_a_line_that_does_not_fit(capped, is_long):
    line = "a" * (3 * MAX_TEXT) if is_long else json.dumps({"text": HUNGRY})
    done = capped("lint", "--batch", stdin=line + '\n{"text": "1"}\n', megabytes=200)
    first, second = done.stdout.splitlines()
    assert (done.returncode, code_of(first), json.loads(second)["ok"]) == (2, "too_large", True)


@on_linux
@pytest.mark.parametrize("as_call", [False, True])
def test_the_server_goes_on_after_a_message_that_does_not_fit(capped, as_call):
    done = capped(
        "mcp", stdin=(lint_call(HUNGRY) if as_call else HUNGRY + "\n") + PING, megabytes=250
    )
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2)
    assert "does not fit in memory" in done.stdout


@on_linux
@pytest.mark.parametrize("name", ["parse", "clarify", "lint", "mcp"])
def test_a_full_output_is_an_error_and_a_closed_one_is_quiet(command, name):
    def ending(output):
        text = PING if name in ("lint", "mcp") else "논문을 찾아줘"
        done = subprocess.run(
            [command, name], input=text.encode(), stdout=output, stderr=subprocess.PIPE
        )
        return done.returncode, done.stderr and code_of(done.stderr)

    with open("/dev/full", "wb") as full:
        assert ending(full) == (2, "unwritable_output")
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        assert ending(closed) == (0, b"")


def test_a_number_of_100_000_digits_is_read_or_refused():
    digits, number = "9" * 100_000, 10**100_000
    assert lint(digits, schema={"multipleOf": 9})["ok"]
    assert not lint(digits, schema={"multipleOf": 2})["ok"]
    result = clarify("그거 번역해줘", answers=[{"id": "q9", "answer": number}])
    assert result["decision"] == "ask"
    for option in ("examples", "timeout", "recover"):
        with pytest.raises(HangyeolError) as caught:
            parse("논문을 찾아줘", **{option: number})
        assert caught.value.code == "invalid_value"


def test_a_nul_in_an_argument_is_a_wrong_call(capsys):
    assert main(["lint", "a\0"]) == 2
    assert code_of(capsys.readouterr().err) == "invalid_value"


def test_a_lone_surrogate_never_reaches_the_prompt():
    result = clarify("이거 요약해줘\ud800", documents=[{"name": "a\ud800", "content": "b\udfff"}])
    assert "a\ufffd" in result["prompt"]
    assert json.dumps(result, ensure_ascii=False).encode()


@pytest.mark.parametrize("pointer", ["그", "아까 그", "그 그"])
def test_a_pointer_with_no_noun_is_a_doubt(pointer):
    assert parse(f"논문 찾아줘 {pointer} 보여줘")["불확실성"]


def test_every_verb_can_stand_in_a_relative_clause_after_a_place():
    for verb in select.senses():
        text = f"여행사에 {verb.removesuffix('다')}는 자료를 요약해줘"
        assert parse(text)["발화"] == text


def conversation(size):
    turn = [{"role": "user", "content": "보고서 써줘"}, {"role": "assistant", "content": "초안"}]
    return clarify("아까 그 보고서 번역해줘", context=turn * size)


GROWING = {
    "clauses": lambda size: parse("파일을 읽고 " * size + "요약해줘"),
    "implied steps": lambda size: parse("a.csv에서 " + "취소 말고 " * size + "보여줘"),
    "shared verb": lambda size: parse("a.csv에서 " + "서울은 b.csv로, " * size + "저장해줘"),
    "orders": lambda size: clarify("매출.csv에서 " + "금액순으로 " * size + "보여줘"),
    "set aside": lambda size: clarify("매출.csv에서 " + "취소 말고 " * size + "보여줘"),
    "bans": lambda size: clarify("표는 쓰지 말고 " * size + "요약해줘"),
    "left out": lambda size: clarify("사진 없이 " * size + "요약해줘"),
    "mentions": lambda size: clarify("아까 그 보고서 " * size + "요약해줘"),
    "pointers": lambda size: clarify("아까 만든 " * size + "요약해줘"),
    "context": conversation,
    "candidates": lambda size: lint("a {'b': 1,} " * size, repair=True, shape={"b": "str"}),
}


@pytest.mark.parametrize("name", GROWING)
def test_four_times_the_input_is_about_four_times_the_work(name, calls):
    work = GROWING[name]
    work(100)
    assert calls(lambda: work(400)) < 5 * calls(lambda: work(100))


def test_a_huge_message_is_not_parsed_whole(calls):
    def work(size):
        message = {"role": "user", "content": "파일을 읽고 " * size + "요약해줘"}
        assert clarify("그거 번역해줘", context=[message])["resolved"][0]["turn"] == 0

    work(4000)
    assert calls(lambda: work(8000)) < 1.5 * calls(lambda: work(4000))
