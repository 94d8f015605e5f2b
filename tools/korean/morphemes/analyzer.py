"""Morphemes from Kiwi. No other module imports it."""

import _thread
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import Any

from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.korean import morphology
from hangyeol.tools.korean.morphemes.morpheme import Morpheme

_CHUNK = 500  # Kiwi's time grows faster than the length of an unspaced text.
_ROOM = 360 << 20  # The address space that Kiwi takes to load, as measured on Linux.
_LOCK = _thread.allocate_lock()


def analyze(text: str, *, knows_our_words: bool = True) -> list[Morpheme]:
    """The morphemes of `text`. The first call loads Kiwi, which takes about a second."""
    with _LOCK:
        kiwi = _kiwi(knows_our_words)
        return [
            Morpheme(
                token.form,
                token.tag.partition("-")[0],
                start + token.start,
                start + token.end,
                token.oov,
            )
            for start, end in _chunks(text)
            for token in kiwi.tokenize(text[start:end], match_options=0, compatible_jamo=True)
        ]


def dictionary() -> Iterator[tuple[int, str, str]]:
    """The number, form and tag of each standard morpheme that Kiwi comes with."""
    kiwi = _load()
    kiwi.tokenize("")  # Kiwi builds its dictionary on first use.
    for number in count():
        try:
            morpheme = kiwi.morpheme(number)
        except (ValueError, IndexError):  # Kiwi does not say how many it has.
            return
        if not morpheme.dialect:
            yield number, morpheme.form, morpheme.tag


def version() -> str:
    from importlib import metadata

    return metadata.version("kiwipiepy")


def _chunks(text: str) -> Iterator[tuple[int, int]]:
    """Stretches that end with a sentence if they can, and otherwise with a word."""
    start = 0
    while len(text) - start > _CHUNK:
        low, high = start + _CHUNK // 2, start + _CHUNK
        end = max(text.rfind(mark, low, high) for mark in ".?!\n") + 1
        end = end or text.rfind(" ", low, high) + 1 or high
        yield start, end
        start = end
    yield start, len(text)


def _check_room() -> None:
    """Kiwi aborts the whole process if it runs out of memory while it loads."""
    import mmap

    try:
        mmap.mmap(-1, _ROOM).close()
    except OSError:
        message = "The Kiwi analyzer was asked for, and does not fit in memory"
        raise HangyeolError("too_large", message, "Allow the process 400 MB or more") from None


def _load() -> Any:
    _check_room()
    try:
        from kiwipiepy import Kiwi

        return Kiwi(
            num_workers=1, load_default_dict=False, load_typo_dict=False, load_multi_dict=False
        )
    except ImportError as error:
        raise HangyeolError(
            "analyzer_missing",
            f"The Kiwi analyzer was asked for, and could not be loaded: {error}",
            "Leave out --kiwi, or run: python -m pip install 'kiwipiepy>=0.24,<0.25'",
        ) from error


@cache
def _kiwi(knows_our_words: bool) -> Any:
    kiwi = _load()
    # Kiwi ignores a word that it has. Adding one after the first analysis costs half a second.
    for form, tag in morphology.user_words() if knows_our_words else ():
        kiwi.add_user_word(form, tag)
    return kiwi
