"""Offers for enums, booleans, and values that the log or a standard gives a code."""

from collections.abc import Iterator
from itertools import groupby

from hangyeol.tools.korean.closed import group
from hangyeol.tools.route import offers
from hangyeol.tools.route.offers import MARGIN, ROLE, SHAPED, TYPED, Offer
from hangyeol.tools.route.options import Option
from hangyeol.tools.route.request import Request
from hangyeol.tools.route.slots import Slot
from hangyeol.tools.route.vocabulary import listed


def offered(request: Request, slot: Slot) -> Iterator[Offer]:
    found = list(_offered(request, slot))
    asked = [o for o in found if any(request.tokens[at].stance != "background" for at in o.places)]
    return iter(asked if asked and slot.is_many else found)


def _offered(request: Request, slot: Slot) -> Iterator[Offer]:
    for option in slot.options:
        exact = request.places(option.exact)
        for run in _runs(request.places(option.same)):
            evidence = TYPED + MARGIN * (len(run) - 1 + (not exact.isdisjoint(run)))
            if offer := _offer(request, slot, option, run, evidence):
                yield offer
        for run in (
            _runs(request.places(option.near) - request.idle)
            if slot.is_required or slot.is_many
            else ()
        ):
            if offer := _offer(request, slot, option, run, SHAPED - MARGIN):
                yield offer._replace(is_free=True)


def learnt(request: Request, slot: Slot, values: dict[str, object]) -> Iterator[Offer]:
    for phrase in request.find(values):
        span = request.tokens[phrase.places[0]].start, request.tokens[phrase.places[-1]].stop
        evidence = TYPED + MARGIN * (len(phrase.places) - 1)
        yield from filter(None, [offers.placed(request, slot, values[phrase.key], span, evidence)])


def _runs(places: set[int]) -> Iterator[range]:
    for _, run in groupby(enumerate(sorted(places)), key=lambda pair: pair[1] - pair[0]):
        found = [place for _, place in run]
        yield range(found[0], found[-1] + 1)


def _offer(
    request: Request, slot: Slot, option: Option, run: range, evidence: float
) -> Offer | None:
    tokens, value = request.tokens, option.value
    span = tokens[run[0]].start, tokens[run[-1]].stop
    if all(tokens[at].is_auxiliary for at in run):
        return None
    if slot.kind == "language" and not slot.is_coded:
        value = request.typed(run)
    if run[0] and slot.kind == "currency" and not slot.role:  # 38000엔이 원화로 얼마야
        evidence += ROLE * (tokens[run[0] - 1].kind == "number")
    if run[0] and slot.role in ("from", "to"):  # 32인치는 몇 센티
        before = tokens[run[0] - 1]
        side = "to" if before.among(group("how_many_asked")) else "from" * (before.kind == "number")
        evidence += ROLE * (side == slot.role) if side else 0
        if side and side != slot.role:
            return None
    offer = offers.placed(request, slot, value, span, evidence)
    if offer is None or value is not True:
        return offer
    # 물걸레 없이, 정지를 해제해, 안 맵게
    beside = [run[-1] + 1] + [run[-1] + 2] * (run[-1] + 1 in request.idle)
    denying = request.places(listed("requests", "denying")) - set(run)
    denials = denying.intersection(beside)
    denials |= {at for at in denying if at == run[0] - 1 and tokens[at].kind == "adverb"}
    if not denials:
        return offer
    return offer._replace(value=False, places=offer.places | denials, evidence=offer.evidence + 1)
