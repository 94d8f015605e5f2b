"""Installs the project outside the checkout, as a user would, but with no network."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import hangyeol

CHECKOUT = Path(__file__).parent.parent
SOURCES = ["pyproject.toml", ".hatch_build.py", ".gitignore", "README.md", "hangyeol.py"]


def call(*words, **options):
    return subprocess.check_output(words, encoding="utf-8", **options)


def wheel(folder):
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    for name in ("tools", "lexicon"):
        shutil.copytree(CHECKOUT / name, folder / name)
    for name in SOURCES:
        shutil.copy(CHECKOUT / name, folder)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com")
    call(*git, "init", "--quiet")
    call(*git, "add", ".")
    call(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "test")
    return "git+" + folder.as_uri()


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_is_one_package_and_runs_the_demo(source, demo_sentence, tmp_path):
    site = tmp_path / "site"
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")
    pip = (sys.executable, "-m", "pip", "install", *offline)
    call(*pip, "--target", site, source(tmp_path / "source"))
    metadata = f"hangyeol_cli-{hangyeol.__version__}.dist-info"
    assert sorted(os.listdir(site)) == ["bin", "hangyeol", metadata]
    assert (site / "hangyeol/py.typed").exists()

    # -S keeps the editable install's hook from pointing back at the checkout.
    path = os.pathsep.join([str(site), sysconfig.get_path("platlib")])
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}}
    python = (sys.executable, "-S")
    origin = call(*python, "-c", "import hangyeol; print(hangyeol.__file__)", **outside)
    assert origin.startswith(str(site))
    for start in ([site / "bin/hangyeol"], [site / "bin/한결"], ["-m", "hangyeol"]):
        report = json.loads(call(*python, *start, "run", "--yes", demo_sentence, **outside))
        assert (report["status"], report["output"]["rows"]) == ("done", 4)


def test_without_its_dependency_every_command_gives_the_same_bytes(cli, tmp_path):
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare")
    pip = (sys.executable, "-m", "pip", "--python", tmp_path / "bare/bin/python", "install")
    call(*pip, "--no-deps", "--no-index", "--disable-pip-version-check", wheel(tmp_path / "dist"))
    bare = tmp_path / "bare/bin/hangyeol"
    (tmp_path / "a.txt").write_text("뷁쿼뢍이 왔다.", encoding="utf-8")
    lines = (CHECKOUT / "tests/bench/sentences/unseen_speech.txt").read_text(encoding="utf-8")
    for words, given in [
        (("parse", "--batch"), lines),
        (("clarify", "--batch"), lines),
        (("run", "--root", tmp_path, "a.txt 쀼쀼스럽게읽어줘"), ""),
        (("chat", "--root", tmp_path), "a.txt읽고뷁쿼뢍찾아줘"),
        (("lint",), "{}"),
    ]:
        ours, theirs = cli(*words, stdin=given), cli(*words, stdin=given, program=bare)
        assert ours.stdout and (theirs.stdout, theirs.stderr) == (ours.stdout, "")
    refused = cli("parse", "--kiwi", "뷁쿼뢍 자료 찾아줘", program=bare)
    error = json.loads(refused.stderr)["error"]
    assert (refused.returncode, error["code"]) == (2, "analyzer_missing")
    assert "pip install" in error["hint"]


def test_the_file_runs_from_the_checkout(cli):
    done = cli(CHECKOUT / "hangyeol.py", "parse", "", program=sys.executable)
    assert (done.returncode, json.loads(done.stderr)["error"]["code"]) == (2, "empty_input")
