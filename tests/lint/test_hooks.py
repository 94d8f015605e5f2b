"""The hooks, installed and run by pre-commit itself. The install needs a package index."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
FILES = ["hangyeol.py", "pyproject.toml", "README.md", ".hatch_build.py", ".pre-commit-hooks.yaml"]


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    variables = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    command = ["git", *identity, *arguments]
    return subprocess.check_output(command, cwd=folder, env=variables, text=True).strip()


def commit(folder):
    git(folder, "init", "--quiet")
    git(folder, "add", ".")
    git(folder, "commit", "--quiet", "--no-gpg-sign", "--message", "Start")
    return git(folder, "rev-parse", "HEAD")


def test_both_hooks_run_without_the_analyzer(tmp_path):
    ours, theirs, home = (tmp_path / name for name in ("ours", "theirs", "home"))
    for name in "tools", "lexicon":
        shutil.copytree(CHECKOUT / name, ours / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in FILES:
        shutil.copy(CHECKOUT / name, ours)
    hooks = [
        {"id": "hangyeol-lint", "args": ["--shape", '{"age": "int"}']},
        {"id": "hangyeol-lint-json"},
    ]
    config = {"repos": [{"repo": str(ours), "rev": commit(ours), "hooks": hooks}]}
    (theirs / "replies").mkdir(parents=True)
    (theirs / ".pre-commit-config.yaml").write_text(json.dumps(config))

    def run(reply, data):
        (theirs / "replies/1.txt").write_text(reply)
        (theirs / "data.json").write_text(data)
        commit(theirs)
        command = [sys.executable, "-m", "pre_commit", "run", "--all-files"]
        variables = os.environ | {"PRE_COMMIT_HOME": str(home)}
        return subprocess.run(command, cwd=theirs, env=variables, capture_output=True, text=True)

    bad = run('Here: {"age": "3"}', "Here: {}")
    assert bad.returncode == 1, bad.stdout
    assert "replies/1.txt:1:15: /age: " in bad.stdout and "data.json:1:1: " in bad.stdout
    good = run('Here: {"age": 3}', "{}")
    assert (good.returncode, good.stdout.count("Passed")) == (0, 2), good.stdout
    assert list(home.rglob("hangyeol_cli-*")) and not list(home.rglob("kiwipiepy*"))
