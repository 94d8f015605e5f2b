"""Offers of the nouns that are left over, as the name of a person, a place or a thing.

A free string would swallow any word, so each kind asks for evidence of its own.
"""

import re
from collections.abc import Iterator, Set

from hangyeol.tools.korean import nouns
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.morphemes import table
from hangyeol.tools.route import offers, vocabulary
from hangyeol.tools.route.offers import BARE, MARGIN, ROLE, SHAPED, Offer
from hangyeol.tools.route.request import Request, Token
from hangyeol.tools.route.slots import EACH, Slot
from hangyeol.tools.route.vocabulary import listed
from hangyeol.tools.values import units

[_SOFT] = group("name_ending")
_NOMINAL = ("noun", "number", "literal")


def offered(
    request: Request, slot: Slot, unknown: Set[int], loose: Set[int], live: Set[int]
) -> Iterator[Offer]:
    """`unknown` tokens are explained by nothing. `loose` ones may be part of a name beside them."""
    for run in _runs(request, slot, unknown, loose):
        evidence = _evidence(request, slot, run)
        if evidence is not None:
            yield from _offer(request, slot, run, evidence, live)
        if len(run) > 1 and slot.kind in ("place", "person"):
            is_one = is_place if slot.kind == "place" else is_person
            for part in _parts(
                [
                    at
                    for at in run
                    if is_one(request.tokens[at])
                    or (
                        slot.kind == "place"
                        and at > run[0]
                        and request.tokens[at].kind == "number"
                        and is_place(request.tokens[at - 1])
                    )
                ],
                slot,
            ):
                if part != run:
                    yield from _offer(request, slot, part, SHAPED - MARGIN / 2, live)


def _parts(places: list[int], slot: Slot) -> Iterator[range]:
    """서울 부산 is two places where the tool has two ends."""
    if slot.role or slot.is_many:
        yield from (range(at, at + 1) for at in places)
    if (
        places
        and places[-1] - places[0] == len(places) - 1
        and not (slot.role and slot.kind == "place")
    ):
        yield range(places[0], places[-1] + 1)


def _offer(
    request: Request, slot: Slot, run: range, evidence: float, live: Set[int]
) -> Iterator[Offer]:
    tokens = request.tokens
    start = tokens[run[0]].start
    last = tokens[run[-1]]
    said = request.text[start : last.end] if _is_one_word(last) else request.typed(run)
    if slot.kind == "person":
        if len(run) > 1 and is_person(last) and _is_name(tokens[run[-2]].typed):
            said = request.text[start : tokens[run[-2]].end]  # 박지훈 원장님
        if (
            request.text.startswith(_SOFT, last.stop)
            and last.end - last.stop > 2
            and not _is_name(said)
        ):
            said += _SOFT  # 클로이한테, but 민준이한테
        for honorific in listed("requests", "honorifics"):
            name = said.removesuffix(honorific).strip()
            said = name if _is_name(name) else said
    elif slot.kind == "place" and said[:-1] in vocabulary.places() and slot.role:
        said = said[:-1] if said[-1] in listed("requests", "roles", slot.role, "words") else said
    if slot.is_coded:
        if not said.isascii():
            return
        said = said.upper() if all(one.isupper() for one in slot.examples or [""]) else said
    offer = offers.placed(request, slot, said, (start, start + len(said)), evidence)
    if offer is None:
        return
    if (
        slot.kind == "person"
        and not slot.needed[-1]
        and not any(_is_name(tokens[at].typed) or _is_name(tokens[at].lemma) for at in run)
        and offer.evidence <= SHAPED
    ):
        return
    is_aside = live.isdisjoint(run) or (
        tokens[run[0]].stance == "background" and not slot.is_required
    )
    needs = (
        BARE + MARGIN
        if is_aside or not (slot.needed[-1] or slot.kind == "query")
        else BARE - MARGIN
    )
    is_shown = (
        evidence >= SHAPED
        or offers.label(request, slot, run) > MARGIN
        or offer.evidence - evidence >= ROLE - MARGIN
    )
    if (
        not (slot.needed[-1] and slot.path[-1] != EACH or slot.is_required or slot.kind == "query")
        and not is_shown
    ):
        return
    if offer.evidence >= needs + MARGIN * (is_aside and not slot.is_required):
        yield offer._replace(places=offer.places.union(run), is_free=evidence < SHAPED)


def _runs(request: Request, slot: Slot, unknown: Set[int], loose: Set[int]) -> Iterator[range]:
    """Each stretch of nouns with no particle inside, that begins and ends with unknown ones."""
    tokens, run = request.tokens, list[int]()
    for at, token in enumerate(tokens):
        is_chore = token.word.ending in group("to_do") and slot.kind in ("title", "text")
        is_inner = _is_inner(request, at)
        fits = token.kind in _NOMINAL or is_chore or is_inner or _is_inner_mark(request, at)
        if fits := fits and (at in unknown or at in loose):
            run.append(at)
        takes_object = any(t.word.ending in group("to_do") for t in tokens[at + 1 : at + 2])
        ends = (
            token.word.particles and not is_inner and not _is_one_word(token) and not takes_object
        )
        ends = ends or (
            token.lemma[:-1] in vocabulary.places()
            and token.lemma[-1] in listed("requests", "roles", "from", "words")
        )
        if run and (not fits or ends or at == len(tokens) - 1):
            if not unknown.isdisjoint(run):
                glued = [p for p in run if p in unknown or is_glued(request, p, unknown)]
                yield range(glued[0], glued[-1] + 1)
            run = []


def _is_inner(request: Request, at: int) -> bool:
    """Whether a noun follows in the same word, as in a name: the 맑은 of 맑은안과."""
    tokens = request.tokens
    while at + 1 < len(tokens) and tokens[at].end == tokens[at + 1].start < tokens[at + 1].end:
        at += 1
        if tokens[at].kind == "noun" and len(tokens[at].lemma) > 1 and at not in request.idle:
            return True
    return False


def _is_one_word(token: Token) -> bool:
    """Whether what was read as a particle is the end of a name: 김유나, 제주도."""
    tail = token.typed[token.stop - token.start :]
    if len(tail) != 1 or token.lemma.isascii():
        return False
    is_listed = (
        token.typed in vocabulary.places()
        or (vocabulary.is_word(token.typed[-2:]) and tail in group("particle_and_suffix"))
        or (
            len(token.lemma) < 3
            and _is_name(token.typed)
            and not _is_name(token.lemma)
            and not vocabulary.is_word(token.lemma)
        )
    )
    return is_listed or (
        tail in listed("requests", "name_ends") and not vocabulary.is_word(token.lemma)
    )


def _is_inner_mark(request: Request, at: int) -> bool:
    token = request.tokens[at]
    around = request.text[max(token.start - 1, 0) : token.end + 1]
    return (
        token.kind == "mark" and token.lemma in "-/&+_." and " " not in around and len(around) > 2
    )


def is_glued(request: Request, at: int, unknown: Set[int]) -> bool:
    """The 은행 of 국민은행 is a word of the tool, and yet part of the name."""
    tokens = request.tokens
    for step in -1, 1:
        other = at
        while 0 <= other + step < len(tokens) and tokens[other + step].kind != "mark":
            one, two = sorted((other, other + step))
            if tokens[one].end != tokens[two].start:
                break
            if (other := other + step) in unknown:
                return tokens[at].lemma not in listed("requests", "stuck")
    return False


def _evidence(request: Request, slot: Slot, run: range) -> float | None:
    tokens = [request.tokens[at] for at in run]
    particles, said = set(tokens[-1].word.particles), request.typed(run)
    particles = set() if _is_one_word(tokens[-1]) else particles
    if said in slot.examples or said in slot.past_values:
        return SHAPED + 2 * MARGIN
    if (
        run[0]
        and request.tokens[run[0] - 1].kind == "number"
        and (units.named(tokens[0].lemma) or tokens[0].lemma in listed("requests", "counters"))
    ):
        return None  # the 권 of 한 권
    is_labelled = offers.label(request, slot, run) > 0
    if any(tokens[at].among(listed("requests", "vague")) for at in (0, -1)) and len(run) < 3:
        return None
    if (
        any(
            piece.kind != "ordinal" and not piece.is_doubtful and _is_counted(request, piece, run)
            for piece in request.pieces
        )
        and slot.kind not in ("place", "text")
        and not is_labelled
    ):
        return None
    marks_person = not particles.isdisjoint(listed("requests", "of_people"))
    if slot.kind == "person":
        is_titled = all(is_person(t) or nouns.is_surname(t.lemma) for t in tokens)
        if len(run) <= 3 and is_person(tokens[-1]) and is_titled:
            return SHAPED + 2 * MARGIN * marks_person
        if len(run) <= 2 and (particles & listed("requests", "addressing") or is_labelled):
            return SHAPED
        return BARE if len(run) == 1 and slot.is_required and not _is_common(said) else None
    if particles & listed("requests", "addressing"):
        return None
    if slot.kind == "place":
        if is_place(tokens[0]) or is_place(tokens[-1]):
            is_all = all(is_place(t) or t.kind == "number" or t.typed.isascii() for t in tokens)
            is_two = (
                len(run) == 2 and slot.role and all(t.lemma in vocabulary.places() for t in tokens)
            )
            return BARE if is_two or not is_all else SHAPED
        is_marked = not particles.isdisjoint(listed("requests", "of_places"))
        return BARE if slot.is_required and (is_marked or not _is_common(said)) else None
    if not particles <= listed("requests", "of_things"):
        return 0
    if slot.kind == "text":
        return BARE - MARGIN if slot.is_required else 0
    is_named = len(run) == 1 and is_person(tokens[0]) and "name" in slot.key.lower()
    if slot.measure[0] in ("area", "length", "weight", "money", "volume"):
        return None
    is_kind = said.endswith(
        tuple(w for w in slot.labels | slot.near if len(w) > 1)
    ) or said.startswith(tuple(slot.examples))
    if (
        is_kind
        and len(run) == 1
        and said not in slot.past_values
        and any(e.tag == "NNG" for e in table.entries(said))
        and said[-2:] in slot.label
    ):
        return None  # 전자기기 names a kind of 기기, and no one of them.
    is_asked = tokens[0].stance != "fragment"
    return (
        BARE
        + MARGIN * (is_named + 2 * is_kind)
        + MARGIN / 2 * (is_asked + (not _is_common(said)))
        - MARGIN / 2
    )


def _is_common(word: str) -> bool:
    return vocabulary.is_word(word) or any(entry.tag == "NNG" for entry in table.entries(word))


def _is_counted(request: Request, piece: object, run: range) -> bool:
    """A day or an amount that no argument took narrows the work, and is no part of a name."""
    start, end, kind, value = piece[:4]  # type: ignore[index]
    places = request.within(start, end)
    if not places or places[0] not in run or places[-1] not in run:
        return False
    is_whole = request.typed(places) == request.text[start:end]
    return (
        is_whole
        and not request.text[start:end].isdigit()
        and (kind != "amount" or bool(value.unit))
    )


def is_place(token: Token) -> bool:
    word = token.word.lemma
    if (
        word in vocabulary.places()
        or word[:-1] in vocabulary.places()
        or token.typed in vocabulary.places()
    ):
        return True
    is_shaped = vocabulary.pattern("requests", "place").fullmatch(word)
    return bool(is_shaped) and (not _is_common(word) or "place" in nouns.classes(word))


def is_person(token: Token) -> bool:
    word = token.word.lemma
    bare = re.sub(f"(?:{'|'.join(listed('requests', 'honorifics'))})$", "", word)
    return (
        word in listed("requests", "kin")
        or _is_name(bare)
        or _is_name(token.typed)
        or word in listed("requests", "honorifics")
        or "person" in nouns.classes(word)
    )


def _is_name(word: str) -> bool:
    is_full = len(word) == 3 and nouns.is_surname(word[0]) and not vocabulary.is_word(word)
    return nouns.is_given_name(word) or (is_full and nouns.is_given_name(word[1:]))
