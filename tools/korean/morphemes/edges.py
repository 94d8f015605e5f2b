"""Everything that could begin at one place of a run, however unlikely. The model chooses.

Unlike the lattice, this lets any word follow any other unspaced, and any syllables be a name.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.korean import affixes, hangul
from hangyeol.tools.korean.morphemes.table import Entry

APART = "^"
WINDOW = 10  # syllables that one edge may span
_LONGEST_STEM = 7
_NAME, _NAME_SYLLABLE, _FIXED = 120, 15, 50  # costs, on the table's scale
_FUSING = ("NP", "NNB")  # 난, 뭘, 겁니다
_GRAMMAR, _READING = lexicon.load("edges"), lexicon.load("reading")

Entries = Callable[[str], Sequence[Entry]]


class Part(NamedTuple):
    form: str
    tag: str  # a Sejong tag; UN for a noun that no dictionary has
    start: int
    end: int
    cost: int


Edge = tuple[Part, ...]


def free(rest: str, entries: Entries) -> Iterator[Edge]:
    """What can open a word. A predicate comes with its ending."""
    for base, jamo, size in _shapes(rest):
        for tag, cost, joints, stem in entries(base):
            if stem:
                joints += "K" * (stem in _GRAMMAR["like_copula"] and base == stem)
                yield from _inflected(Part(stem, tag, 0, size, cost), joints, jamo + rest[size:])
            elif tag.endswith("+"):
                for light, *tail in () if jamo else _light(rest[size:]):
                    whole = Part(base + light.form, tag[:-1], 0, size + light.end, cost)
                    yield whole, *_moved(tail, size)
            elif not jamo:
                yield (Part(base, "NNG" if tag == "NNP" else tag, 0, size, cost),)
            elif tag in _FUSING or (tag in ("NNG", "MAG") and size > 1):  # 나머진, 이젠
                noun = Part(base, tag, 0, size, cost)
                yield from _fused((noun,), jamo)
                for edge in _inflected(_copula(size - 1, size), "U", jamo + rest[size:]):
                    yield noun, *edge
        if noun := _GRAMMAR["holding_copula"].get(base):  # 텐데
            for edge in _inflected(_copula(0, size), "CNUMK", jamo + rest[size:]):
                yield Part(noun, "NNB", 0, size, _FIXED), *edge
        if not jamo:
            yield (Part(base, "UN", 0, size, _NAME + _NAME_SYLLABLE * size),)
            yield from _fixed(base)
            yield from (
                (Part(base, "XPN", 0, size, e.cost),) for e in _affixes(base) if e.tag == "XPN"
            )


def bound(rest: str, last: str) -> Iterator[Edge]:
    """What leans on the word before, whose last character is `last`, or APART."""
    for base, jamo, size in _shapes(rest):
        tail = jamo + rest[size:]
        for tag, cost, joints, form in _affixes(base):
            part = Part(form, tag, 0, size, cost)
            if tag in ("XSV", "XSA"):
                yield from _inflected(part, joints, tail)
            elif tag == "JX" and (
                form not in affixes.particle_keys() or affixes.agrees(last, form)
            ):
                yield from _fused((part,), jamo) if jamo else [(part,)]
            elif tag in ("XSN", "XSM") and not jamo:
                yield (part,)
        if joints := _GRAMMAR["copula"].get(base):
            yield from _inflected(_copula(0, size), joints, tail)
    if not hangul.coda(last) if hangul.is_syllable(last) else last != APART:
        yield from _inflected(_copula(0, 0), "CNUMK", rest)  # 사과다


def _copula(start: int, end: int) -> Part:
    return Part(_READING["copula_stem"], "VCP", start, end, _FIXED)


def _fixed(typed: str) -> Iterator[Edge]:
    """Forms that no rule makes: 마, 내가, 그게."""
    size = len(typed)
    if parts := _READING["irregular"].get(typed):
        yield tuple(Part(form, tag, 0, size, _FIXED) for form, tag in parts)
    for start, noun in _READING["contracting"].items():
        if typed.startswith(start) and (
            particle := _READING["contractions"].get(typed[len(start) :])
        ):
            head = Part(noun, "NP" if start else "NNB", 0, len(start) + 1, _FIXED)
            yield head, Part(particle, "JX", len(start), size, _FIXED)


def _fused(edge: Edge, jamo: str) -> Iterator[Edge]:
    """With a particle that has shrunk to a coda: 엔, 하진."""
    if jamo in _GRAMMAR["fused_particles"]:
        end = edge[-1].end
        yield *edge, Part(jamo, "JX", end - 1, end, _FIXED)


@lru_cache(maxsize=4096)
def _affixes(typed: str) -> tuple[Entry, ...]:
    fields = (entry.split("/") for entry in lexicon.load("table/affixes").get(typed, "").split())
    return tuple(Entry(tag, int(cost), joints, form) for tag, cost, joints, form in fields)


@lru_cache(maxsize=4096)
def _shapes(rest: str) -> tuple[tuple[str, str, int], ...]:
    """Each start of `rest` and its size; and again, with a coda that could be an ending apart."""
    shapes = []
    for size in range(1, min(len(rest), _LONGEST_STEM) + 1):
        shapes.append((rest[:size], "", size))
        last = rest[size - 1]
        if hangul.is_syllable(last) and (
            jamo := _READING["fused_codas"].get(str(hangul.coda(last)))
        ):
            shapes.append((rest[: size - 1] + hangul.without_coda(last), jamo, size))
    return tuple(shapes)


def _moved(parts: Sequence[Part], by: int) -> Edge:
    return tuple(
        [Part(form, tag, start + by, end + by, cost) for form, tag, start, end, cost in parts]
    )


def _inflected(stem: Part, joints: str, rest: str) -> list[Edge]:
    return [(stem, *_moved(tail, stem.end)) for tail in _endings(joints, rest)]


def _light(rest: str) -> Iterator[Edge]:
    for base, jamo, size in _shapes(rest[:2]):
        for tag, cost, joints, form in _affixes(base):
            if tag == "XSV" and form == _READING["light_verb"]:
                yield from _inflected(Part(form, tag, 0, size, cost), joints, jamo + rest[size:])


@lru_cache(maxsize=8192)
def _endings(joints: str, rest: str) -> tuple[Edge, ...]:
    """What can follow a stem. If `rest` opens with a jamo, that is the stem's own last coda."""
    shared = int(bool(rest) and not hangul.is_syllable(rest[0]))
    found: list[Edge] = []
    for base, jamo, size in _shapes(rest) if shared else (("", "", 0), *_shapes(rest)):
        end = size - shared
        for tag, cost, takes, form in _affixes(base):
            if tag[0] == "E" and any(joint in joints for joint in takes):
                ending = Part(form, tag, -(shared or takes == "I"), end, cost)
                found += _fused((ending,), jamo) if jamo else [(ending,)]
                if form in _GRAMMAR["goes_on"] and not jamo:  # 가야겠다
                    found += [(ending, *_moved(more, end)) for more in _tensed("C", rest[size:])]
        if "U" in joints and (honorific := _READING["honorific"].get(base)):
            mark = Part(next(iter(_READING["honorific"])), "EP", 0, size, _FIXED)
            found += _inflected(mark, honorific, jamo + rest[size:])
    return (*found, *_tensed(joints, rest))


def _tensed(joints: str, rest: str) -> list[Edge]:
    joint, form = _READING["tenses"].get(rest[:1], ("", ""))
    if not joint or joint not in joints:
        return []
    end, rest = int(hangul.is_syllable(rest[0])), rest[1:]
    tense = Part(form, "EP", end - 1, end, _FIXED)
    found = _inflected(tense, "CN", rest)
    for base, jamo, _ in _shapes(rest[:1]):
        if linked := _GRAMMAR["after_tense"].get(base):
            found += [(tense, *_moved(tail, end + 1)) for tail in _endings(linked, jamo + rest[1:])]
    return found
