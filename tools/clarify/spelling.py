"""Words that the grammar would misread: chat spellings (앞에꺼), and names that it lacks."""

import re
from collections.abc import Container
from functools import cache

from hangyeol.tools import lexicon
from hangyeol.tools.clarify.vocabulary import listed
from hangyeol.tools.korean import words
from hangyeol.tools.korean.closed import case_of
from hangyeol.tools.korean.word import Word

_RUN = re.compile(r"\w{1,16}")
_QUOTED = re.compile(r"""("[^"]*"|'[^']*'|“[^“”]*”|‘[^‘’]*’|(?<!\S)\S*\.[A-Za-z]\w*)""")


@cache
def _rules() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(typed), meant) for typed, meant in lexicon.load("clarify")["respelt"]]


def respell(text: str) -> str:
    """Quotations and file names stay as they are."""
    pieces = _QUOTED.split(text)
    for pattern, meant in _rules():
        if pattern.search(text):
            pieces[::2] = [pattern.sub(meant, piece) for piece in pieces[::2]]
            text = "".join(pieces)
    return text


def part_name(word: Word, text: str, names: Container[str]) -> Word:
    """Parts the name of a result from particles that were taken for more of it: 건배사가."""
    run = _RUN.match(text, word.start)
    if run is None or word.kind != "noun" or word.particles:
        return word
    for cut in range(1, len(word.lemma)):
        name, tail = run[0][:cut], run[0][cut:]
        # After one syllable, most particles make another word: 시도, 글로.
        if name in names and (found := _particles(tail)):
            parted = word._replace(lemma=name, stop=word.start + cut, particles=found)
            if cut > 1 or case_of(parted) in ("subject", "topic"):
                return parted
    return word


def _particles(tail: str) -> tuple[str, ...]:
    """What the grammar makes of these letters after a noun that it knows."""
    for noun in sorted(listed("stand_ins")):
        first, *rest = words.read(noun + tail)
        if first.lemma == noun and not rest:
            return first.particles
    return ()
