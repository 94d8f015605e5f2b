"""Text to coarse words: the one door to Korean morphology."""

from collections.abc import Collection

from hangyeol.tools.korean import grouping, protect, repairs
from hangyeol.tools.korean.morphemes import stream
from hangyeol.tools.korean.text import clean, fold, origins
from hangyeol.tools.korean.word import Word

__all__ = ["clean", "read"]


def read(text: str, names: Collection[str] = ()) -> list[Word]:
    """The words of cleaned text, in order. Each of `names` is kept whole, as a literal."""
    folded = fold(text)
    words = grouping.group(folded, stream.split(folded, protect.find(folded, names)))
    words = repairs.mend(folded, words)
    if len(folded) == len(text):
        return words
    offsets = origins(text)
    return [_restore(word, offsets) for word in words]


def _restore(word: Word, offsets: list[int]) -> Word:
    """The word with its span in the text that still has its invisible characters."""
    end = offsets[word.end - 1] + 1 if word.end else 0
    start = offsets[word.start] if word.start < word.end else end
    stop = offsets[word.stop - 1] + 1 if word.start < word.stop else start
    return word._replace(start=start, stop=stop, end=end)
