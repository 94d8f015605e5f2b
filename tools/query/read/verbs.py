"""The verbs of a sentence, each with all its auxiliaries and endings."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.korean.morphemes import conjugation
from hangyeol.tools.query.read.text import Text

_GRAMMAR = lexicon.load("query/endings")
_CODAS = str.maketrans(_GRAMMAR["codas"])


class Verb(NamedTuple):
    sense: str
    form: str  # a key of `forms` in lexicon/query/endings.json, or "noun" where it has no ending
    negated: bool = False


class Found(NamedTuple):
    start: int
    end: int
    form: str
    negated: bool


def _letters(text: str) -> str:
    return unicodedata.normalize("NFD", text.translate(_CODAS))


@cache
def _shapes(stem: str) -> list[tuple[str, str]]:
    """Each spelling of a stem in jamo, with the joints that it has."""
    if stem in _GRAMMAR["odd_stems"]:
        return [(_letters(shape), joints) for shape, joints in _GRAMMAR["odd_stems"][stem].items()]
    cut = len(stem) - 1 if stem[-1] in _GRAMMAR["as_alone"] else 0  # 구하 goes as 하 does
    found = conjugation.shapes(stem[cut:].rstrip("*"), stem.endswith("*"))
    return [(_letters(stem[:cut] + shape), joints) for shape, joints in found.items()]


@cache
def _after(joint: str) -> tuple[list[tuple[str, str]], list[tuple[str, str, bool]]]:
    """The endings that a joint takes, with their forms, and its auxiliaries, with their joints."""
    endings = [
        (_letters(ending.strip("-")), form)
        for form, spellings in _GRAMMAR["endings"].get(joint, {}).items()
        for ending in spellings.split()
    ]
    auxiliaries = [
        (shape, joints, key == "negations")
        for key in ("auxiliaries", "negations")
        for stem in _GRAMMAR[key].get(joint, "").split()
        for shape, joints in _shapes(stem)
    ]
    return endings, auxiliaries


class Conjugator:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.letters, self.positions, self.begins = text.letters

    def of_stem(self, stem: str) -> Iterator[Found]:
        """A stem is a dictionary form less 다, with * if it is irregular."""
        if stem.rstrip("*")[:-2] not in self.text.keys:
            return
        for shape, joints in _shapes(stem):
            at = self.letters.find(shape)
            while at >= 0:
                if at in self.positions:
                    start = self.positions[at]
                    for end, form, negated in self._tails(at + len(shape), joints):
                        yield Found(start, end, form, negated)
                        if not negated and (before := self._negation_before(start)) is not None:
                            yield Found(before, end, form, True)
                at = self.letters.find(shape, at + 1)

    def of_noun(self, start: int, end: int) -> Iterator[Found]:
        """What a verbal noun makes with 하다 or 되다: 정렬 좀 해줘, 퇴사 안 한, 제거 후."""
        keys = self.text.keys
        for form, spellings in _GRAMMAR["after_noun"].items():
            for tail in spellings.split():
                if keys.startswith(tail := tail.strip("-"), end):
                    yield Found(start, end + len(tail), form, False)
        for gap, negates in _gaps():
            if keys.startswith(gap, end):
                at = self.begins[end + len(gap)]
                for stem in _GRAMMAR["light"].split():
                    for shape, joints in _shapes(stem):
                        if self.letters.startswith(shape, at):
                            for stop, form, negated in self._tails(at + len(shape), joints):
                                yield Found(start, stop, form, negated != negates)

    def _negation_before(self, start: int) -> int | None:
        is_there = start - 1 in self.text.spaced and self.text.keys[start - 1] in _GRAMMAR["not"]
        return start - 1 if is_there else None

    def _tails(self, at: int, joints: str, depth: int = 0) -> Iterator[tuple[int, str, bool]]:
        for joint in joints:
            endings, auxiliaries = _after(joint)
            for ending, form in endings:
                if self.letters.startswith(ending, at) and at + len(ending) in self.positions:
                    yield self.positions[at + len(ending)], form, False
            for shape, further, negates in auxiliaries if depth < 6 else ():
                if self.letters.startswith(shape, at):
                    for end, form, negated in self._tails(at + len(shape), further, depth + 1):
                        yield end, form, negated != negates


@cache
def _gaps() -> list[tuple[str, bool]]:
    plain = ["", *_GRAMMAR["before_light"].split()]
    return [(gap + no, bool(no)) for gap in plain for no in ("", *_GRAMMAR["not"])]


def find(text: Text, words: Mapping[str, str]) -> Iterator[tuple[str, Found]]:
    """Each verb with its key in `words`, where 정렬+ is a verbal noun and 고르 a stem."""
    conjugator = Conjugator(text)
    for key, spellings in words.items():
        for word in spellings.split():
            if not word.endswith("+"):
                yield from ((key, found) for found in conjugator.of_stem(word))
                continue
            for start in text.find(word[:-1]):
                nouns = conjugator.of_noun(start, start + len(word) - 1)
                yield from ((key, found) for found in nouns)
