"""Completion, colour and the examples in the help, in real shells and on real terminals."""

import json
import os
import re
import select
import shutil
import subprocess
from pathlib import Path

import pytest

import hangyeol

pty = pytest.importorskip("pty", reason="needs a POSIX terminal")

# What is typed before Tab, and the words that the command then gets.
TABS = {
    "hangyeol pa": "parse",
    "한결 파": "파싱",
    "hangyeol --vers": "--version",
    "hangyeol --config rep": "--config|reply one.txt",
    "hangyeol --pretty cl": "--pretty|clarify",
    "hangyeol --config x.json run --dry": "--config|x.json|run|--dry-run",
    "hangyeol parse --dry": "parse|--dry",
    "hangyeol parse rep": "parse|rep",
    "hangyeol parse --format me": "parse|--format|mermaid",
    "hangyeol parse --format=to": "parse|--format=tool-calls",
    "hangyeol parse -- --str": "parse|--|--str",
    "hangyeol 파싱 '논문 찾아줘' --엄": "파싱|논문 찾아줘|--엄격",
    "hangyeol run --format me": "run|--format|me",
    "hangyeol run --root re": "run|--root|results",
    "hangyeol run --timeout re": "run|--timeout|re",
    "hangyeol lint --repair a.txt rep": "lint|--repair|a.txt|reply one.txt",
    "hangyeol lint --schema=rep": "lint|--schema=reply one.txt",
    "hangyeol completion z": "completion|zsh",
}
ZSH = ["zsh", "-f", "-i"]
SHELLS = {
    "bash": (["bash", "--norc", "-i"], "source ./_hangyeol"),
    "zsh sourced": (ZSH, "autoload compinit; compinit -uD; source ./_hangyeol"),
    "zsh from fpath": (ZSH, "fpath+=($PWD); autoload compinit; compinit -uD"),
}


def read_until(terminal, pattern):
    seen = b""
    while not (found := re.search(pattern, seen, re.DOTALL)):
        assert select.select([terminal], [], [], 60)[0], f"stuck after {seen!r}"
        seen += os.read(terminal, 4096)
    return found


@pytest.mark.parametrize("kind", SHELLS)
def test_tab_completes(cli, tmp_path, kind):
    argv, load = SHELLS[kind]
    if not shutil.which(argv[0]):
        pytest.skip(f"{argv[0]} is not installed")
    if argv[0] == "bash" and subprocess.run(["bash", "-c", "type compopt"]).returncode:
        pytest.skip("bash is older than 4")
    (tmp_path / "_hangyeol").write_text(cli("completion", argv[0]).stdout, encoding="utf-8")
    (tmp_path / "reply one.txt").touch()
    (tmp_path / "results").mkdir()
    show = (
        "hangyeol() { local IFS='|'; printf '\\002%s\\003' \"$*\"; }; 한결() { hangyeol \"$@\"; }"
    )
    (tmp_path / "setup").write_text(f"{load}\n{show}\nPS1='ready> '\n", encoding="utf-8")
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "LC_ALL": "C.UTF-8", "TERM": "vt100"}
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    shell = subprocess.Popen(argv, cwd=tmp_path, env=env, start_new_session=True, **streams)
    try:
        os.write(ours, b"source ./setup\n")
        read_until(ours, b"ready> ")
        got = {}
        for typed in TABS:
            os.write(ours, f"{typed}\t\n".encode())
            got[typed] = read_until(ours, b"\x02(.*)\x03.*ready> ")[1].decode().rstrip("/")
    finally:
        shell.kill()
        shell.wait()
        os.close(ours)
        os.close(theirs)
    assert got == TABS


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion_knows_the_whole_table(cli, shell):
    words = set(re.findall(r"[\w-]+", cli("completion", shell).stdout))
    for row in hangyeol.COMMANDS:
        for item in (row, *row.options, *hangyeol.COMMON):
            assert {*item.names, *item.choices} <= words


@pytest.mark.parametrize("shell, code", [([], "missing_value"), (["fish"], "invalid_value")])
def test_completion_needs_a_shell_that_it_knows(cli, shell, code):
    done = cli("completion", *shell)
    assert (done.returncode, done.stdout) == (2, "")
    assert json.loads(done.stderr)["error"]["code"] == code


@pytest.fixture
def on_terminal(command, tmp_path):
    def call(*arguments, **variables):
        env = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        env |= {"TERM": "xterm", **variables}
        ours, theirs = pty.openpty()
        streams = {"stdin": subprocess.DEVNULL, "stdout": theirs, "stderr": subprocess.DEVNULL}
        subprocess.run([command, *arguments], cwd=tmp_path, env=env, **streams)
        os.write(theirs, b"\x03")
        shown = read_until(ours, b"(.*)\x03")[1].decode().replace("\r\n", "\n")
        os.close(ours)
        os.close(theirs)
        return shown

    return call


@pytest.mark.parametrize(
    "name, text, colour",
    [("parse", "번역해줘", 33), ("run", "번역해줘", 33), ("run", "a.csv 읽어줘", 31)],
)
def test_colour_is_only_for_text_on_a_terminal(cli, on_terminal, name, text, colour):
    call = (name, "--format", "text", text)
    piped, painted = cli(*call, env={**os.environ, "TERM": "xterm"}).stdout, on_terminal(*call)
    assert f"\x1b[{colour}m" in painted
    assert re.sub("\x1b\\[\\d+m", "", painted) == piped
    assert on_terminal(*call, NO_COLOR="1") == on_terminal(*call, TERM="dumb") == piped
    assert "\x1b" not in on_terminal(name, text)


def test_colour_lets_no_control_code_of_the_users_through(on_terminal):
    for name in ("parse", "run"):
        assert "\x1b[2J" not in on_terminal(name, "--format", "text", "'\x1b[2J' 번역해줘")


@pytest.mark.parametrize("row", hangyeol.COMMANDS, ids=lambda row: row.name)
def test_the_example_in_the_help_runs(cli, command, tmp_path, row):
    example = cli(row.name, "--help").stdout.partition("Try:\n")[2].splitlines()[0]
    assert example.split()[:2] == ["hangyeol", row.name]
    (tmp_path / "reports").mkdir()
    files = {"a.csv": "날짜\n2026-03-02\n", "tool.json": '{"type": "object"}', "reply.txt": "{}"}
    files["tools.json"] = (Path(__file__).parents[1] / "docs/examples/tools.json").read_text(
        "utf-8"
    )
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    path = f"{command.parent}{os.pathsep}{os.environ['PATH']}"
    done = cli("-c", example, program="sh", env={**os.environ, "HOME": str(tmp_path), "PATH": path})
    if row.name == "connect":  # The wizard starts, and nobody answers it.
        assert '"empty_input"' in done.stderr
    else:
        assert (done.returncode, done.stderr) == (3 if row.name == "clarify" else 0, "")
