"""The reading of a run of Hangul, where the word table leaves no doubt of it."""

import re
from functools import cache, lru_cache
from typing import Literal

from hangyeol.tools import lexicon
from hangyeol.tools.korean import grouping, morphology
from hangyeol.tools.korean.morphemes import lattice
from hangyeol.tools.korean.morphemes.morpheme import Morpheme
from hangyeol.tools.korean.word import Word

Before = Literal["", "nominal", "number", "spaced number"]

_LONGEST_RUN = 16
_MARGIN = 15  # how much dearer every other reading must be
_DEAREST = 330  # Beyond this, an unknown word is likelier than the reading.
_REACH = 12  # characters that a rule may look back


def read(text: str, start: int, end: int, before: Before) -> tuple[Morpheme, ...]:
    """The morphemes of text[start:end], counted from `start`. Empty if there is any doubt."""
    run = text[start:end]
    if len(run) > _LONGEST_RUN:
        return ()
    if not before and run[0] in _counter_starts() and _follows("numeral", text, start):
        before = "spaced number"
    if (doubt := _doubts().get(run[-1])) and _context(doubt).match(text, end):
        return ()
    if (ending := _endings().get(run[-1])) and not before and _context(ending).match(text, end):
        return _certain(run, "", inflected=True)
    if not before or (before == "spaced number" and not lattice.after_number(run)):
        for rule in _rules().get(run, ()):
            if _holds(rule, text, start, end):
                return _as(run, rule["tag"], rule.get("stem", ""))
    return _certain(run, before)


@cache
def _counter_starts() -> frozenset[str]:
    return frozenset(counter[0] for counter in morphology.counters())


@cache
def _doubts() -> dict[str, str]:
    """Last syllables that leave a word in doubt before some context."""
    return dict(lexicon.load("homographs")["doubts"])


@cache
def _endings() -> dict[str, str]:
    """Last syllables that can only be an ending before some context."""
    return dict(lexicon.load("homographs")["endings"])


def _follows(context: str, text: str, start: int) -> bool:
    return bool(_context(context).search(text, max(0, start - _REACH), start))


@cache
def _rules() -> dict[str, list[dict[str, str]]]:
    rules: dict[str, list[dict[str, str]]] = {}
    for rule in lexicon.load("homographs")["rules"]:
        for word in rule["words"].split():
            rules.setdefault(word, []).append(rule)
    return rules


@cache
def _context(name: str) -> re.Pattern[str]:
    return morphology.masked_pattern(lexicon.load("homographs")["contexts"][name])


def _holds(rule: dict[str, str], text: str, start: int, end: int) -> bool:
    if "after" in rule and not _follows(rule["after"], text, start):
        return False
    return "before" not in rule or bool(_context(rule["before"]).match(text, end))


@lru_cache(maxsize=1024)
def _as(run: str, tag: str, stem: str) -> tuple[Morpheme, ...]:
    """The run as one word with this tag, or as a form of the stem."""
    if not stem:
        return (Morpheme(run, tag, 0, len(run)),)
    found = (reading for reading in lattice.word(run) if reading.parts[0][0] == stem)
    return next((_morphemes(run, reading) for reading in found if len(reading.parts) > 1), ())


@lru_cache(maxsize=16384)
def _certain(run: str, before: Before, inflected: bool = False) -> tuple[Morpheme, ...]:
    readings = _readings(run, before)
    if inflected:
        readings = tuple(reading for reading in readings if reading.parts[-1][1] == "EC")
    if not readings or readings[0].cost > _DEAREST:
        return ()
    best = _morphemes(run, readings[0])
    for rival in readings[1:]:
        if rival.cost >= readings[0].cost + _MARGIN:
            break
        if _outline(run, _morphemes(run, rival)) != _outline(run, best):
            return ()
    return () if _may_hide_verb(run, best, before) else best


def _may_hide_verb(run: str, morphemes: tuple[Morpheme, ...], before: Before) -> bool:
    """Whether a compound's later noun, with what follows it, would be a verb if it were spaced.

    The lattice has no path from a noun to a verb, so a rare noun would win there unopposed.
    """
    later = morphemes if before == "nominal" else morphemes[1:]
    starts = (part.start for part in later if part.tag == "NNG" and len(part.form) > 1)
    return any(_is_verb(run[start:]) for start in starts)


def _is_verb(run: str) -> bool:
    readings = lattice.word(run)
    close = {parts[0][1] for cost, parts in readings if cost < readings[0].cost + _MARGIN}
    return bool(close & {"VV", "VX"}) and "NNG" not in close


def _readings(run: str, before: Before) -> lattice.Readings:
    if before == "nominal":
        return lattice.after_noun("", run)
    if before == "number":
        return lattice.after_number(run) or lattice.after_noun("", run)
    return (lattice.after_number(run) if before else ()) or lattice.word(run)


def _morphemes(run: str, reading: lattice.Reading) -> tuple[Morpheme, ...]:
    size = len(run)
    return tuple(Morpheme(form, tag, size - at, size - to) for form, tag, at, to in reading.parts)


def _class_matters(word: Word) -> bool:
    return len(word.lemma) == 1 or word.lemma[:-1] in lexicon.load("homographs")["two_classes"]


def _outline(run: str, morphemes: tuple[Morpheme, ...]) -> list[tuple[object, ...]]:
    """What the parser would see of a reading. It takes a longer word alike in any class."""
    return [
        (word.lemma, word.particles, word.use, word.kind if _class_matters(word) else "")
        for word in grouping.group_alone(run, morphemes)
    ]
