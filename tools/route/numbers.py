"""Offers for slots that take a number, in the slot's own unit."""

import re
from collections.abc import Iterator
from decimal import Decimal

from hangyeol.tools import lexicon
from hangyeol.tools.route import offers
from hangyeol.tools.route.offers import BARE, MARGIN, TYPED, Offer
from hangyeol.tools.route.request import Request
from hangyeol.tools.route.slots import Slot
from hangyeol.tools.route.vocabulary import listed
from hangyeol.tools.values import amounts, prose, units
from hangyeol.tools.values.amounts import Amount
from hangyeol.tools.values.units import Number

Span = tuple[int, int]
_FRACTION = re.compile(r"(?<![0-9])0\.[0-9]")
_COUNTED = ("count", "people", "")


def offered(request: Request, slot: Slot) -> Iterator[Offer]:
    for span, amount, share in _amounts(request):
        number, evidence = _in_unit(amount, slot)
        if number is None or (share and slot.role not in (share, {"least": "from", "most": "to"}[share])):
            continue
        if slot.type == "integer" and not isinstance(number, int):
            continue
        value = number if isinstance(number, int) else float(number)
        if not (offer := offers.placed(request, slot, value, span, evidence)):
            continue
        if _is_a_step(request, span, slot) or (offer.evidence <= BARE and not _may_guess(slot)):
            continue
        after = max(offer.places) + 1
        if units.measure(amount.unit) == "time" and after < len(request.tokens):
            if request.tokens[after].among(listed("requests", "ahead_of")):
                offer = offer._replace(places=offer.places | {after})
        if share:
            offer = offer._replace(shares=frozenset({share}), whole=frozenset({"least", "most"}))
        yield offer
    if not slot.measure[0]:  # The 5 of 5마일, where another argument takes the unit.
        for piece in request.pieces:
            if piece.kind == "amount" and not piece.value.unit and not piece.is_doubtful:
                places = request.within(*piece[:2])
                if request.typed(places) == request.text[piece.start : piece.end]:
                    number = piece.value.number
                    value = number if isinstance(number, int) else float(number)
                    if slot.is_required and slot.accepts(value):
                        yield Offer(slot, value, frozenset(places), BARE - MARGIN)


def _may_guess(slot: Slot) -> bool:
    return slot.needed[-1]


def _amounts(request: Request) -> Iterator[tuple[Span, Amount, str]]:
    """From the left, the longest. Each end of a range comes with its role."""
    reached, text = 0, request.text
    for piece in request.pieces:
        if piece.kind == "when" or piece.start < reached or not (places := request.within(*piece[:2])):
            continue
        first, end = request.tokens[places[0]], piece.end
        if not prose.stands_apart(text, piece.start, end) and not text[piece.start].isdigit():
            continue
        if text[piece.start].isdigit() and not prose.stands_apart(text, piece.start, end):
            continue
        if piece.kind == "interval":
            low, high = piece.value
            yield from (((piece.start, end), *each) for each in ((low, "least"), (high, "most")))
            reached = end
            continue
        amount = _amount(piece.kind, piece.value)
        following = request.tokens[places[-1] + 1 : places[-1] + 2]
        is_counted = following and following[0].lemma in listed("requests", "counters")
        if amount and not amount.unit and is_counted and not request.particles(end):
            amount, end = amount._replace(unit=following[0].lemma), following[0].stop
        elif amount is None or (piece.is_doubtful and first.kind != "number"):
            continue
        reached = end
        yield (piece.start, end), amount, ""
    alone = lexicon.load("route/requests")["alone"]
    person = lexicon.load("route/slots")["measures"]["people"][0]
    for token in request.tokens:
        if token.typed in alone and not token.typed.startswith(token.lemma * (token.kind == "number") or "-"):
            yield (token.start, token.end), Amount(alone[token.typed], person), ""


def _amount(kind: str, value: object) -> Amount | None:
    if kind == "ordinal":
        return Amount(value)  # type: ignore[arg-type]
    return amounts.amount_of(value) if kind == "amount" else amounts.as_amount(value)  # type: ignore[arg-type]


def _in_unit(amount: Amount, slot: Slot) -> tuple[Number | None, float]:
    """The number that the slot would get, and how well the units agree."""
    measure, unit = slot.measure
    number, said = amount.number, amount.unit
    book = lexicon.load("route/slots")
    if unit in book["loose_units"].get(said, "").split():
        said = unit
    if measure == "percent" and (slot.schema.get("maximum") == 1 or _FRACTION.search(slot.description)):
        is_whole_percent = slot.schema.get("maximum", 1) > 1 or "%" in slot.label or "(%" in slot.description
        if said == unit and not is_whole_percent:
            return units.quotient(number, 100), TYPED
    if not said:
        if amount.is_scaled and measure == "money":  # 5만 보내줘
            return units.quotient(number, units.magnitude(unit)), TYPED - MARGIN
        return number, BARE + MARGIN / 2 * (measure in ("count", "id"))
    is_counter = units.measure(said) in ("count", "") or said in listed("requests", "counters")
    if unit and (converted := units.convert(number, said, unit)) is not None:
        if measure == "year" and number < 100:
            return None, 0
        is_exact = isinstance(converted, int) or converted == round(Decimal(converted), 6)
        return converted if is_exact else None, TYPED + MARGIN * (said == unit)
    if said in slot.words and measure in _COUNTED:
        return number, TYPED + MARGIN
    if measure == "id":
        return number if said in listed("slots", "numbering") else None, TYPED
    if measure == "people":
        return number if said in listed("slots", "of_people") else None, TYPED - MARGIN
    if measure == "count" and is_counter and said != book["measures"]["nights"][0]:
        return number, TYPED - 2 * MARGIN
    if not measure and (is_counter or units.measure(said) == "percent"):
        return number, BARE
    return None, 0


def _is_a_step(request: Request, span: Span, slot: Slot) -> bool:
    """2도 올려줘 tells by how much, and not to what."""
    after = request.within(*span)[-1] + 1
    stepping = request.places(listed("requests", "by_steps"))
    is_goal = offers.role_at(request, span[1], after - 1)[0] == "to"
    is_stepped = not stepping.isdisjoint((after, after + 1, after + 2))
    return is_stepped and not is_goal and not slot.mentions("steps")
