"""Offers of the nouns that are left over, as the name of a person, a place or a thing.

A free string would swallow any word, so each kind asks for evidence of its own.
"""

import re
from collections.abc import Iterator, Set
from functools import cache

from hangyeol.tools.korean import nouns
from hangyeol.tools.korean.closed import group
from hangyeol.tools.route import offers, vocabulary
from hangyeol.tools.route.offers import BARE, MARGIN, SHAPED, Offer
from hangyeol.tools.route.request import Request, Token
from hangyeol.tools.route.slots import Slot
from hangyeol.tools.route.vocabulary import listed

_NOMINAL = ("noun", "number", "literal")


def offered(request: Request, slot: Slot, unknown: Set[int], loose: Set[int]) -> Iterator[Offer]:
    """`unknown` tokens are explained by nothing. `loose` ones may be part of a name beside them."""
    for run in _runs(request, slot, unknown, loose):
        evidence = _evidence(request, slot, run)
        if evidence is not None:
            yield from _offer(request, slot, run, evidence)
        if len(run) > 1 and slot.kind in ("place", "person"):
            is_one = is_place if slot.kind == "place" else is_person
            for part in _parts([at for at in run if is_one(request.tokens[at])], slot):
                if part != run:
                    yield from _offer(request, slot, part, SHAPED - MARGIN / 2)


def _parts(places: list[int], slot: Slot) -> Iterator[range]:
    """서울 부산 is two places where the tool has two ends."""
    if slot.role or slot.is_many:
        yield from (range(at, at + 1) for at in places)
    elif places and places[-1] - places[0] == len(places) - 1:
        yield range(places[0], places[-1] + 1)


def _offer(request: Request, slot: Slot, run: range, evidence: float) -> Iterator[Offer]:
    tokens = request.tokens
    start = tokens[run[0]].start
    said = request.typed(run)
    if slot.kind == "person":
        for honorific in listed("requests", "honorifics"):
            name = said.removesuffix(honorific).strip()
            said = name if _is_name(name) else said
    elif slot.kind == "place" and said[:-1] in _places() and slot.role:
        said = said[:-1] if said[-1] in listed("requests", "roles", slot.role, "words") else said
    if slot.is_coded:
        if not said.isascii():
            return
        said = said.upper() if all(one.isupper() for one in slot.examples or [""]) else said
    offer = offers.placed(request, slot, said, (start, start + len(said)), evidence)
    if offer is None:
        return
    is_aside = all(tokens[at].stance == "background" for at in run)
    needs = BARE + MARGIN if is_aside or not (slot.needed[-1] or slot.kind == "query") else BARE - MARGIN
    if offer.evidence >= needs + MARGIN * (is_aside and not slot.is_required):
        yield offer._replace(places=offer.places.union(run), is_free=evidence < SHAPED)


def _runs(request: Request, slot: Slot, unknown: Set[int], loose: Set[int]) -> Iterator[range]:
    """Each stretch of nouns with no particle inside, that begins and ends with unknown ones."""
    tokens, run = request.tokens, list[int]()
    for at, token in enumerate(tokens):
        is_deed = token.is_verb and token.word.ending in group("to_do") and slot.kind in ("title", "text")
        fits = (token.kind in _NOMINAL or is_deed or _is_inner_mark(request, at)) and (at in unknown or at in loose)
        if fits:
            run.append(at)
        if run and (not fits or token.word.particles or at == len(tokens) - 1):
            glued = [p for p in run if p in unknown or _is_glued(request, p, unknown)]
            if not unknown.isdisjoint(run):
                yield range(glued[0], glued[-1] + 1)
            run = []


def _is_inner_mark(request: Request, at: int) -> bool:
    token = request.tokens[at]
    around = request.text[max(token.start - 1, 0) : token.end + 1]
    return token.kind == "mark" and token.lemma in "-/&+_." and " " not in around and len(around) > 2


def _is_glued(request: Request, at: int, unknown: Set[int]) -> bool:
    """The 은행 of 국민은행 is a word of the tool, and yet part of the name."""
    tokens = request.tokens
    return (at - 1 in unknown and tokens[at - 1].end == tokens[at].start) or (
        at + 1 in unknown and tokens[at].end == tokens[at + 1].start
    )


def _evidence(request: Request, slot: Slot, run: range) -> float | None:
    tokens = [request.tokens[at] for at in run]
    particles, said = set(tokens[-1].word.particles), request.typed(run)
    if said in slot.examples:
        return SHAPED + 2 * MARGIN
    is_labelled = offers.label(request, slot, run) > 0
    if any(tokens[at].among(listed("requests", "vague")) for at in (0, -1)) and len(run) < 3:
        return None
    if any(
        piece.kind != "ordinal" and not piece.is_doubtful and _is_counted(request, piece, run)
        for piece in request.pieces
    ) and slot.kind not in ("place", "text") and not is_labelled:
        return None
    marks_person = not particles.isdisjoint(listed("requests", "of_people"))
    if slot.kind == "person":
        if len(run) <= 3 and is_person(tokens[-1]) and all(map(_may_be_person, tokens)):
            return SHAPED + 2 * MARGIN * marks_person
        if len(run) <= 2 and (particles & listed("requests", "addressing") or is_labelled):
            return SHAPED
        return BARE if len(run) == 1 and slot.is_required and not vocabulary.is_word(said) else None
    if particles & listed("requests", "addressing"):
        return None
    if slot.kind == "place":
        if is_place(tokens[0]) or is_place(tokens[-1]):
            is_all = all(is_place(token) or token.kind == "number" for token in tokens)
            is_two = len(run) == 2 and slot.role and all(t.lemma in _places() for t in tokens)
            return BARE if is_two or not is_all else SHAPED
        is_marked = not particles.isdisjoint(listed("requests", "of_places"))
        return BARE if slot.is_required and (is_marked or not vocabulary.is_word(said)) else 0
    if not particles <= listed("requests", "of_things"):
        return 0
    if slot.kind == "text":
        return BARE - MARGIN if slot.is_required else 0
    is_named = len(run) == 1 and is_person(tokens[0]) and "name" in slot.key.lower()
    return BARE + MARGIN * is_named


def _is_counted(request: Request, piece: object, run: range) -> bool:
    """A day or an amount that no argument took narrows the work, and is no part of a name."""
    start, end, kind, value = piece[:4]  # type: ignore[index]
    places = request.within(start, end)
    if not places or places[0] not in run or places[-1] not in run:
        return False
    is_whole = request.typed(places) == request.text[start:end]
    return is_whole and not request.text[start:end].isdigit() and (kind != "amount" or bool(value.unit))


def is_place(token: Token) -> bool:
    word = token.word.lemma
    if word in _places() or word[:-1] in _places() or token.typed in _places():
        return True
    is_shaped = vocabulary.pattern("requests", "place").fullmatch(word)
    return bool(is_shaped) and not vocabulary.is_word(word)


@cache
def _places() -> frozenset[str]:
    return listed("places", "korea") | listed("places", "world")


def is_person(token: Token) -> bool:
    word = token.word.lemma
    bare = re.sub(f"(?:{'|'.join(listed('requests', 'honorifics'))})$", "", word)
    return (
        word in listed("requests", "kin")
        or _is_name(bare)
        or word in listed("requests", "honorifics")
        or "person" in nouns.classes(word)
    )


def _may_be_person(token: Token) -> bool:
    return is_person(token) or nouns.is_surname(token.lemma) or not vocabulary.is_word(token.lemma)


def _is_name(word: str) -> bool:
    is_full = len(word) == 3 and nouns.is_surname(word[0]) and not vocabulary.is_word(word)
    return nouns.is_given_name(word) or (is_full and nouns.is_given_name(word[1:]))
