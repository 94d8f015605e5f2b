"""Every way to read a run of Hangul as words of the table with their affixes.

Each function reads the whole of `rest` in one state, such as "after a noun". Places are counted
from the end of the run, so that a tail which many words share is worked out once.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec

from hangyeol.tools import lexicon
from hangyeol.tools.korean import affixes, hangul, morphology
from hangyeol.tools.korean.morphemes import table
from hangyeol.tools.korean.morphemes.table import Entry

_LONGEST = 8  # syllables of a word
_KEPT = 8  # readings of one tail
# Costs, on the scale of the table's own.
_COMMON, _USUAL, _RARE = 20, 40, 70
_COMPOUND = 25
_TAIL = 75
_SHORT_NOUN = 55
_ODD_SHORT_NOUN = 25
_OPEN_NOUNS = ("NNG", "NNP")
_NOUNS = (*_OPEN_NOUNS, "NNB", "NP")
_P = ParamSpec("_P")

Part = tuple[str, str, int, int]  # form, tag, and the syllables left at its start and at its end


class Reading(NamedTuple):
    cost: int
    parts: tuple[Part, ...]


Readings = tuple[Reading, ...]
_DONE = (Reading(0, ()),)


def _state(read: Callable[_P, Iterable[Reading]]) -> Callable[_P, Readings]:
    """Keeps the cheapest readings of a state, which bounds both time and memory."""

    @wraps(read)
    def cheapest(*args: _P.args, **kwargs: _P.kwargs) -> Readings:
        found = tuple(read(*args, **kwargs))
        return tuple(sorted(set(found))[:_KEPT]) if len(found) > 1 else found

    cached: Any = lru_cache(maxsize=2048)(cheapest)
    return cached  # type: ignore[no-any-return]


def _then(cost: int, part: Part, tails: Iterable[Reading]) -> Iterator[Reading]:
    for more, parts in tails:
        yield Reading(cost + more, (part, *parts))


@cache
def _data(name: str) -> Any:
    return lexicon.load("reading")[name]


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(_data(name))


@lru_cache(maxsize=2048)
def _cuts(rest: str) -> tuple[tuple[str, str], ...]:
    return tuple([(rest[:cut], rest[cut:]) for cut in range(1, min(len(rest), _LONGEST) + 1)])


@_state
def word(rest: str) -> Iterator[Reading]:
    """From the start of a word."""
    yield from _predicates(rest)
    yield from _counted(rest)
    for head, tail in _cuts(rest):
        span = len(rest), len(tail)
        for entry in table.entries(head):
            yield from _uninflected(head, entry, tail)
        if head in _listed("prefixes") and tail:
            yield from _then(_TAIL, (head, "XPN", *span), _next_noun(tail))
        if head in morphology.listed("negations") and tail:
            yield from _then(_TAIL, (head, "MAG", *span), _predicates(tail))
    if contracted := _contractions().get(rest):
        yield contracted


@cache
def _contractions() -> dict[str, Reading]:
    """Pronouns that have fused with their particle."""
    return {
        start + form: Reading(
            _USUAL if start else _SHORT_NOUN,
            ((noun, "NP", len(start + form), len(form) - 1), (particle, "JX", len(form), 0)),
        )
        for start, noun in _data("contracting").items()
        for form, particle in _data("contractions").items()
    }


def _uninflected(head: str, entry: Entry, tail: str) -> Iterator[Reading]:
    tag, cost = entry.tag, entry.cost
    part = head, tag, len(head + tail), len(tail)
    if tag in _NOUNS or tag == "NR":
        if len(head) == 1:
            common = head in _listed("short_nouns")
            cost = min(cost, _SHORT_NOUN) if common else cost + _ODD_SHORT_NOUN
        grows = tag in _OPEN_NOUNS and len(head) > 1
        yield from _then(cost, part, _after_stem(head, tail) if grows else closing(head[-1], tail))
    elif tag == "XR":
        yield from _then(cost, part, _light_verb(tail, "XSA"))
    elif not entry.stem and not tag.endswith("+"):
        if not tail:
            yield Reading(cost, (part,))
        elif tag == "MAG" and len(head) > 1:
            yield from _then(cost + _USUAL, part, _after_ending(tail))


def _after_stem(noun: str, rest: str) -> Readings:
    return after_noun(noun[-1], rest, "XSA" if noun in _listed("adjective_nouns") else "XSV")


@_state
def after_noun(last: str, rest: str, light: str = "XSV") -> Iterator[Reading]:
    """After a noun that ends in `last` and may still grow."""
    yield from closing(last, rest)
    if not rest:
        return
    yield from _light_verb(rest, light)
    yield from _next_noun(rest)
    head, tail = rest[0], rest[1:]
    if head in _listed("noun_tails"):
        yield from _then(_TAIL, (head, "NNG", len(rest), len(tail)), after_noun(head, tail))


@_state
def _next_noun(rest: str) -> Iterator[Reading]:
    for head, tail in _cuts(rest):
        costs = [entry.cost for entry in table.entries(head) if entry.tag in _OPEN_NOUNS]
        if costs and len(head) > 1:
            part = head, "NNG", len(rest), len(tail)
            yield from _then(min(costs) + _COMPOUND, part, _after_stem(head, tail))


@_state
def closing(last: str, rest: str) -> Iterator[Reading]:
    """After any nominal: suffixes, then particles or the copula."""
    if not rest:
        yield from _DONE
        return
    yield from _particles(last, rest)
    yield from _copula(last, rest)
    for head, tail in _cuts(rest):
        span = len(rest), len(tail)
        if head in _listed("suffixes"):
            yield from _then(_USUAL, (head, "XSN", *span), after_noun(head[-1], tail))
        if tail and head in _listed("before_copula"):
            yield from _then(_COMMON, (head, "JX", *span), _copula(head[-1], tail))
        if head in morphology.listed("stuck_adverbs") and not tail:
            yield Reading(_USUAL, ((head, "MAG", *span),))


def _particles(last: str, rest: str) -> Iterator[Reading]:
    forms = affixes.particle_forms(rest)
    keys = affixes.particles(rest)
    if not forms or not all(map(affixes.agrees, (last, *(form[-1] for form in forms)), forms)):
        return
    if _listed("closing_particles").intersection(keys[:-1]) and keys[-1] not in _data("polite"):
        return
    cost = sum(_COMMON if key in _listed("common_particles") else _USUAL for key in keys)
    cost += _data("rare_particle_forms").get(forms[0], 0)
    if _listed("particles_that_go_on").issuperset(keys[1:]):
        yield Reading(cost, ((rest, "JX", len(rest), 0),))


@cache
def _copula_starts() -> frozenset[str]:
    forms = (form for name in ("copula", "elided_copula", "past_copula") for form in _data(name))
    return frozenset(form[0] for form in forms)


def _copula(last: str, rest: str) -> Iterator[Reading]:
    if rest[0] not in _copula_starts():
        return
    size = len(rest)
    open_syllable = not hangul.is_syllable(last) or not hangul.coda(last)
    for head, tail in _cuts(rest):
        stem = _data("copula_stem"), "VCP", size, size - 1
        if ending := _data("copula").get(head):
            tails = _then(0, (ending, "EC", size, len(tail)), _after_ending(tail, polite=True))
            yield from _then(_USUAL, stem, tails)
        elif open_syllable and head in _listed("elided_copula"):
            tails = _then(0, (head, "EC", size, len(tail)), _after_ending(tail, polite=True))
            yield from _then(_USUAL + _COMMON, (*stem[:3], size), tails)
        elif head in _listed("past_copula"):
            tense = _data("past"), "EP", len(tail) + 1, len(tail)
            yield from _then(_USUAL, stem, _then(0, tense, _after_tense(tail)))


@_state
def after_number(rest: str) -> Iterator[Reading]:
    """After a number: its counter, which a bound or a noun may follow unspaced."""
    for head, tail in _cuts(rest):
        if head in morphology.counters() or head in _listed("more_counters"):
            tails = [*closing(head[-1], tail)]
            if tail.startswith(tuple(morphology.listed("bounds"))):
                tails += _next_noun(tail)
            if tail[:1] in _listed("after_counter"):
                more = tail[0], "NNG", len(tail), len(tail) - 1
                tails += _then(_USUAL, more, closing(tail[0], tail[1:]))
            yield from _then(0, (head, "NNB", len(rest), len(tail)), tails)


def _counted(rest: str) -> Iterator[Reading]:
    """A numeral with its counter typed unspaced."""
    for head, tail in _cuts(rest):
        if tail and morphology.pattern("counting_determiner").fullmatch(head):
            part = head, "NR", len(rest), len(tail)
            yield from _then(_data("numeral_cost"), part, after_number(tail))


@cache
def _unfused(syllable: str) -> tuple[str, str]:
    """The syllable without its coda, and the coda, if that could begin an ending."""
    jamo = _data("fused_codas").get(str(hangul.coda(syllable)), "")
    return hangul.without_coda(syllable), jamo


@lru_cache(maxsize=2048)
def _shapes(rest: str) -> tuple[tuple[str, str, int], ...]:
    """Each possible shape of a stem, what follows it, and the syllables left after it."""
    shapes = []
    for head, tail in _cuts(rest):
        shapes.append((head, tail, len(tail)))
        bare, jamo = _unfused(head[-1])
        if jamo:
            shapes.append((head[:-1] + bare, jamo + tail, len(tail)))
    return tuple(shapes)


@_state
def _predicates(rest: str) -> Iterator[Reading]:
    if fixed := _data("irregular").get(rest):
        yield Reading(_COMMON, tuple((form, tag, len(rest), 0) for form, tag in fixed))
    for base, tail, left in _shapes(rest):
        for entry in table.entries(base):
            if entry.stem:
                part = entry.stem, entry.tag, len(rest), left
                yield from _then(entry.cost, part, _endings(entry.joints, tail))
            elif entry.tag.endswith("+") and left == len(tail):
                for cost, (light, *parts) in _among(tail, _data("light_verb")):
                    part = base + light[0], entry.tag[:-1], len(rest), light[3]
                    yield Reading(entry.cost + cost, (part, *parts))


def _among(rest: str, *stems: str) -> Iterator[Reading]:
    """As one of a few verbs that are expected here, and so cost nothing."""
    if (fixed := _data("irregular").get(rest)) and fixed[0][0] in stems:
        yield Reading(0, tuple((form, tag, len(rest), 0) for form, tag in fixed))
    for stem, joints, tail, left in _openings(rest[:3], stems) if stems else ():
        part = stem, "VX", len(rest), left + len(rest[3:])
        yield from _then(0, part, _endings(joints, tail + rest[3:]))


@lru_cache(maxsize=4096)
def _openings(start: str, stems: tuple[str, ...]) -> set[tuple[str, str, str, int]]:
    return {
        (entry.stem, entry.joints, tail, left)
        for base, tail, left in _shapes(start)
        for entry in table.entries(base)
        if entry.stem in stems
    }


@_state
def _light_verb(rest: str, tag: str) -> Iterator[Reading]:
    for cost, (light, *parts) in _among(rest, *morphology.listed("light_verbs")):
        light_tag = tag if light[0] == _data("light_verb") else "XSV"
        yield Reading(cost + _COMMON, ((light[0], light_tag, *light[2:]), *parts))
    for base, tail, left in _shapes(rest):
        if shape := _data("adjective_suffixes").get(base):
            yield from _then(_COMMON, (shape[0], "XSA", len(rest), left), _endings(shape[1], tail))


@cache
def _typed_endings() -> dict[str, list[tuple[str, str, int]]]:
    """What is typed after a stem, with the joint, the ending and the cost that it may stand for."""
    joints = {first: joint for joint, firsts in _data("joints").items() for first in firsts}
    endings = [form for forms in lexicon.load("endings").values() for form in forms]
    typed: dict[str, list[tuple[str, str, int]]] = {}
    for form in set(endings + _data("more_endings")) - _listed("never_endings"):
        joint = _data("joint_of").get(form) or joints.get(form[0], "C")
        cost = _RARE if form in _listed("rare_endings") else _USUAL
        cost = _COMMON if form in _listed("common_endings") else cost
        typed.setdefault(form[1:] if joint == "I" else form, []).append((joint, form, cost))
    return typed


@_state
def _endings(joints: str, rest: str) -> Iterator[Reading]:
    """After a stem. `rest` starts with a jamo if the ending shares the stem's last syllable."""
    for head, tail in (("", rest), *_cuts(rest)):
        if tail and not hangul.is_syllable(tail[0]):
            continue
        for joint, form, cost in _typed_endings().get(head, ()):
            if joint in joints:
                part = form, "EC", len(rest) + (joint == "I"), len(tail)
                yield from _then(cost, part, _after(form, tail))
    joint, tense = _data("tenses").get(rest[:1], ("", ""))
    if joint and joint in joints:
        yield from _then(_COMMON, (tense, "EP", len(rest), len(rest) - 1), _after_tense(rest[1:]))
    if "U" in joints and rest and hangul.is_syllable(rest[0]):
        for base, tail, left in _shapes(rest):
            if honorific := _data("honorific").get(base):
                yield from _then(_COMMON, (base, "EP", len(rest), left), _endings(honorific, tail))


@_state
def _after_tense(rest: str) -> Iterator[Reading]:
    for head, tail in _cuts(rest):
        if form := _data("after_tense").get(head):
            yield from _then(0, (form, "EC", len(rest), len(tail)), _after_ending(tail))
    joint, tense = _data("tenses").get(rest[:1], ("", ""))
    if joint:
        yield from _then(_COMMON, (tense, "EP", len(rest), len(rest) - 1), _after_tense(rest[1:]))


def _after(ending: str, rest: str) -> Iterator[Reading]:
    if not rest:
        yield from _DONE
        return
    use = affixes.ending(ending)[1]
    if use == "nominal":
        yield from (Reading(cost + _COMMON, parts) for cost, parts in _particles(ending[-1], rest))
        if rest in _listed("after_nominal"):
            yield from word(rest)
    elif use != "adnominal":
        yield from _after_ending(rest, polite=ending not in _listed("open_endings"))
    elif rest[0] in _listed("bound_nouns"):
        nouns = (found for found in word(rest) if found.parts[0][1] in ("NNB", "NP"))
        yield from (Reading(cost + _COMMON, parts) for cost, parts in nouns)
    for cost, parts in _among(rest, *_data("next_verbs").get(ending, ())):
        yield Reading(cost + _COMMON, parts)


def _after_ending(rest: str, polite: bool = False) -> Readings:
    if not rest:
        return _DONE
    if rest in _listed("polite" if polite else "after_ending"):
        return (Reading(_COMMON, ((rest, "JX", len(rest), 0),)),)
    return ()
