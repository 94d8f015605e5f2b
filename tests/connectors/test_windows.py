"""What differs on Windows, as far as another system can show it."""

import sys

import pytest

from hangyeol.tools.connect import wizard
from hangyeol.tools.connectors import process


@pytest.mark.parametrize(
    ("line", "is_posix", "words"),
    [
        (
            r'"C:\Program Files\node.exe" C:\a\b.js',
            False,
            [r"C:\Program Files\node.exe", r"C:\a\b.js"],
        ),
        (
            r'tool --root="D:\내 문서" it' + "'s #1",
            False,
            ["tool", r"--root=D:\내 문서", "it's", "#1"],
        ),
        (r"python3 'my tool.py' a\ b", True, ["python3", "my tool.py", "a b"]),
    ],
)
def test_the_wizard_takes_the_quotes_off_a_path(line, is_posix, words):
    assert wizard.command(line, is_posix) == words


def test_a_bare_name_is_looked_up_with_its_extension(monkeypatch):
    monkeypatch.setattr(process.shutil, "which", _which)
    assert process._program("npx", {}) == ("npx" if sys.platform != "win32" else _which("npx"))
    monkeypatch.setattr(process.sys, "platform", "win32")
    assert [process._program(name, {}) for name in ("npx", "gone")] == [_which("npx"), "gone"]


def _which(name, path=None):
    return {"npx": r"C:\node\npx.CMD"}.get(name)
