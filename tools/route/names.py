"""Offers of the nouns that are left over, as the name of a person, a place or a thing.

A free string would swallow any word, so each kind asks for evidence of its own.
"""

import re
from collections.abc import Iterator, Set

from hangyeol.tools.korean import affixes, nouns
from hangyeol.tools.korean.closed import case_of, group
from hangyeol.tools.route import offers, shapes, vocabulary
from hangyeol.tools.route.offers import BARE, MARGIN, ROLE, SHAPED, Offer
from hangyeol.tools.route.request import Request, Token
from hangyeol.tools.route.slots import EACH, Slot
from hangyeol.tools.route.vocabulary import listed
from hangyeol.tools.values import units

[_SOFT] = group("name_ending")
_NOMINAL = ("noun", "number", "literal")
_MEASURED = ("area", "length", "weight", "money", "volume")


def offered(
    request: Request, slot: Slot, unknown: Set[int], loose: Set[int], live: Set[int]
) -> Iterator[Offer]:
    """Nothing explains the `unknown` tokens, and `loose` ones may be part of a name beside them.

    A name that is not `live` stands in background, and needs more evidence.
    """
    for run in _runs(request, slot, unknown, loose):
        spans = [(part, SHAPED - MARGIN / 2) for part in _parts(request, slot, run) if part != run]
        if (evidence := _evidence(request, slot, run)) is not None:
            spans.insert(0, (run, evidence))
        for span, evidence in spans:
            offer = _offer(request, slot, span, evidence)
            if offer and _is_enough(request, offer, span, evidence, live):
                yield offer


def _runs(request: Request, slot: Slot, unknown: Set[int], loose: Set[int]) -> Iterator[range]:
    """Each stretch of nouns with no particle inside, that begins and ends with unknown ones."""
    tokens, run = request.tokens, list[int]()
    chores = group("to_do") if slot.kind in ("title", "text") else frozenset()  # 우유 사기
    for at, token in enumerate(tokens):
        is_inner = _is_inner(request, at)
        is_chore = token.word.ending in chores and not any(
            t.is_auxiliary for t in tokens[at + 1 : at + 2]
        )
        fits = token.kind in _NOMINAL or is_chore or is_inner
        if fits := fits and (at in unknown or at in loose):
            run.append(at)
        goes_on = is_inner or any(t.word.ending in chores for t in tokens[at + 1 : at + 2])
        is_marked = token.word.particles and not goes_on and not shapes.is_one_word(token)
        if run and (not fits or is_marked or _role_suffix(token, "from") or token is tokens[-1]):
            if not unknown.isdisjoint(run):
                own = [p for p in run if p in unknown or is_glued(request, p, unknown)]
                yield range(own[0], own[-1] + 1)
            run = []


def _is_inner(request: Request, at: int) -> bool:
    """Whether a noun follows in the same word, as in a name: the 맑은 of 맑은안과, or a hyphen."""
    tokens = request.tokens
    if tokens[at].kind == "mark" and not (
        tokens[at].lemma in "-/&+_." and _touches(tokens, at - 1)
    ):
        return False
    while _touches(tokens, at) and (tokens[at + 1].kind != "mark" or tokens[at].kind == "mark"):
        at += 1
        if tokens[at].kind in _NOMINAL and len(tokens[at].lemma) > 1 and at not in request.idle:
            return True
    return False


def _touches(tokens: list[Token], at: int) -> bool:
    return 0 <= at < len(tokens) - 1 and tokens[at].end == tokens[at + 1].start < tokens[at + 1].end


def is_glued(request: Request, at: int, unknown: Set[int]) -> bool:
    """The 은행 of 국민은행 is a word of the tool, and yet part of the name."""
    tokens = request.tokens
    for step in -1, 1:
        other = at
        while _touches(tokens, min(other, other + step)) and tokens[other + step].kind != "mark":
            if (other := other + step) in unknown:
                return step > 0 or tokens[at].lemma not in listed("requests", "stuck")
    return False


def _role_suffix(token: Token, role: str) -> bool:
    """부산행, 청량리서."""
    is_place = token.lemma[:-1] in vocabulary.places()
    return is_place and token.lemma[-1] in listed("requests", "roles", role, "words")


def _parts(request: Request, slot: Slot, run: range) -> Iterator[range]:
    """The places or the people among other nouns. 서울 부산 is two, where the tool has two ends."""
    tokens = request.tokens
    if slot.kind == "person":
        found = [at for at in run if shapes.is_person(tokens[at])]
    elif slot.kind == "place":
        found = [at for at in run if shapes.is_place(tokens[at])]
        numbered = (at + 1 for at in found if at + 1 in run and tokens[at + 1].kind == "number")
        found = sorted({*found, *(at for at in numbered if at not in request.measured)})
    else:
        return
    found = [
        at
        for at in found
        if not (
            at + 1 in run
            and _touches(tokens, at)
            and at + 1 not in found
            and tokens[at + 1].kind == "noun"
        )
    ]
    if slot.role or slot.is_many:
        yield from (range(at, at + 1) for at in found)
    if found and found[-1] - found[0] < len(found) and not (slot.role and slot.kind == "place"):
        yield range(found[0], found[-1] + 1)


def _offer(request: Request, slot: Slot, run: range, evidence: float) -> Offer | None:
    tokens = request.tokens
    start, last = tokens[run[0]].start, tokens[run[-1]]
    said = request.text[start : last.end] if shapes.is_one_word(last) else request.typed(run)
    if slot.kind == "person":
        has_soft = request.text.startswith(_SOFT, last.stop) and last.end - last.stop > 2
        if len(run) > 1 and shapes.is_person(last) and shapes.is_name(tokens[run[-2]].typed):
            said = request.text[start : tokens[run[-2]].end]  # 박지훈 원장님
        elif has_soft and not shapes.is_name(said):
            said += _SOFT  # 클로이한테, but 민준이한테
        if len(said) == 4 and affixes.particles(request.text[last.stop - 1 : last.end])[1:]:
            said = said[:-1]  # 송지아와의
        said = shapes.without_honorific(said)
    elif slot.kind == "place" and slot.role in ("from", "to") and _role_suffix(last, slot.role):
        said = said[:-1]
    if slot.is_coded and not said.isascii():
        return None
    if slot.is_coded and all(one.isupper() for one in slot.examples or [""]):
        said = said.upper()
    offer = offers.placed(request, slot, said, (start, start + len(said)), evidence)
    return offer and offer._replace(places=offer.places.union(run), is_free=evidence < SHAPED)


def _is_enough(request: Request, offer: Offer, run: range, own: float, live: Set[int]) -> bool:
    """`own` is what the name's shape gave of the offer's evidence."""
    slot, tokens = offer.slot, request.tokens
    is_wanted = (
        slot.is_required or slot.kind == "query" or (slot.needed[-1] and slot.path[-1] != EACH)
    )
    if not is_wanted:
        is_named = any(shapes.has_name(tokens[at]) for at in run)
        if slot.kind == "person" and not is_named and offer.evidence <= SHAPED:
            return False
        is_marked = (
            offers.label(request, slot, run) > MARGIN or offer.evidence - own >= ROLE - MARGIN
        )
        is_titled = slot.kind == "title" and run[-1] + 1 in request.places(slot.core)  # 라면 타이머
        is_unlike = slot.examples and slot.kind == "thing" and not tokens[run[0] - 1].word.particles
        if own < SHAPED and (is_unlike or not (is_marked or is_titled)):
            return False
    if tokens[run[0]].is_aside and not slot.is_required:
        return offer.evidence >= SHAPED
    return offer.evidence >= (
        BARE - MARGIN
        if (is_wanted or slot.kind == "title") and not live.isdisjoint(run)
        else BARE + MARGIN
    )


def _evidence(request: Request, slot: Slot, run: range) -> float | None:
    tokens = [request.tokens[at] for at in run]
    said = request.typed(run)
    if said in slot.examples or said in slot.past_values:
        return SHAPED + 2 * MARGIN
    is_counter = units.named(tokens[0].lemma) or tokens[0].lemma in listed("requests", "counters")
    if any(re.fullmatch(r"[0-9]+(?:[-./][0-9]+){2}", token.lemma) for token in tokens):
        return None  # a date that could not be read
    if is_counter and run[0] and request.tokens[run[0] - 1].kind == "number":
        return None  # the 권 of 한 권
    if any(
        tokens[at].among(listed("requests", "vague")) for at in ((0, -1) if len(run) < 3 else (-1,))
    ) and not is_glued(request, run[-1], set(run[:-1])):
        return None
    # A day or an amount that no argument took narrows the work, and is no part of a name.
    is_labelled = offers.label(request, slot, run) > 0
    if not request.measured.isdisjoint(run) and slot.kind != "text":
        if not is_labelled or slot.kind == "place":
            return None
    particles = set(() if shapes.is_one_word(tokens[-1]) else tokens[-1].word.particles)
    is_addressed = bool(particles & listed("requests", "addressing"))
    if slot.role == "to" and case_of(tokens[-1].word) == "subject" and len(particles) == 1:
        return None  # 엄마가 is no recipient.
    if slot.kind == "person" or (is_addressed and slot.key in ("to", "from")):
        return _of_person(slot, tokens, said, particles, is_labelled or is_addressed)
    if is_addressed:
        return None
    if slot.kind == "place":
        return _of_place(slot, tokens, said, particles, is_labelled)
    if not particles <= listed("requests", "of_things"):
        return 0
    if slot.kind == "text":
        is_kind = "information" in nouns.classes(
            tokens[-1].lemma
        )  # 자소서 names a text, and is none.
        return BARE - MARGIN if slot.is_required and not is_kind else 0
    is_odd = slot.examples or any(token.kind == "number" for token in tokens)
    is_closed = slot.members and not slot.is_coded and is_odd
    is_compound = " " not in said and said[-2:] in slot.label.split() + vocabulary.korean(
        slot.label
    )
    if (
        is_compound
        and "name" in slot.key.lower()
        and shapes.is_common(said[:-2])
        and said not in vocabulary.proper_names()
    ):
        return None  # 전자기기 is a kind of 기기, and names none of them.
    return None if slot.measure[0] in _MEASURED or is_closed else _of_thing(slot, tokens, said)


def _of_person(
    slot: Slot, tokens: list[Token], said: str, particles: set[str], is_marked: bool
) -> float | None:
    if (
        len(tokens) > 1
        and shapes.has_name(tokens[-1])
        and shapes.is_common(tokens[0].lemma)
        and len(tokens[0].lemma) > 1
    ):
        return None  # The 담당 of 담당 지훈님 is no part of the name.
    is_titled = all(shapes.is_person(token) or nouns.is_surname(token.lemma) for token in tokens)
    if len(tokens) <= 3 and is_titled and shapes.is_person(tokens[-1]):
        return SHAPED + 2 * MARGIN * bool(particles & listed("requests", "of_people"))
    if len(tokens) == 2 and shapes.is_person(tokens[1]) and shapes.is_common(tokens[0].lemma):
        return None  # 그날 엄마
    if len(tokens) <= 2 and is_marked:
        return SHAPED
    return BARE if len(tokens) == 1 and slot.is_required and not shapes.is_common(said) else None


def _of_place(
    slot: Slot, tokens: list[Token], said: str, particles: set[str], is_labelled: bool
) -> float | None:
    if shapes.is_place(tokens[0]) or shapes.is_place(tokens[-1]):
        is_branch = shapes.is_place(tokens[-1]) and (
            not slot.role or len(said.split()) == 1
        )  # 씨네큐 목동
        is_all = all(
            shapes.is_place(t)
            or t.kind == "number"
            or t.typed.isascii()
            or (is_branch and (t.end == n.start or not shapes.is_common(t.lemma)))
            for t, n in zip(tokens, [*tokens[1:], tokens[-1]], strict=True)
        )
        is_two = slot.role and [t.lemma in vocabulary.places() for t in tokens] == [True, True]
        return BARE if is_two or not is_all else SHAPED
    if is_labelled and len(tokens) > 1:
        return BARE
    is_marked = bool(particles & listed("requests", "of_places"))
    return BARE if slot.is_required and (is_marked or not shapes.is_common(said)) else None


def _of_thing(slot: Slot, tokens: list[Token], said: str) -> float:
    is_person = len(tokens) == 1 and shapes.is_person(tokens[0]) and "name" in slot.key.lower()
    heads = tuple(word for word in slot.labels | slot.near if len(word) > 1)
    is_of_kind = said.endswith(heads) or said.startswith(tuple(slot.examples))
    slight = (tokens[0].stance != "fragment") + (not shapes.is_common(said)) - 1
    return BARE + MARGIN * (is_person + 2 * is_of_kind + slight / 2)
