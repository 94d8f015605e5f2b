"""Each of clarify's word lists is described, has one home, and is used."""

import re
from pathlib import Path

import pytest

from hangyeol.tools import lexicon
from hangyeol.tools.clarify import vocabulary

BOOKS = [f"clarify/{name}" for name in vocabulary.FILES]
KEYS = [key for book in BOOKS for key in lexicon.load(book) if key != "about"]


@pytest.mark.parametrize("book", [*BOOKS, "contrasts"])
def test_every_key_is_described(book):
    words = lexicon.load(book)
    assert list(words["about"]) == [key for key in words if key != "about"]


def test_every_key_is_used_and_none_is_repeated():
    files = Path(vocabulary.__file__).parent.rglob("*.py")
    named = {word for file in files for word in re.findall(r'"(\w+)"', file.read_text("utf-8"))}
    named |= {"image", "audio"}  # the media of messages.py
    assert [
        key for key in KEYS if key not in named and key.removesuffix("_verb") not in named
    ] == []
    assert len(set(KEYS)) == len(KEYS)


def test_every_shared_list_exists():
    assert all(vocabulary.listed(key) for key in KEYS if key != "kin")
