"""Offers for slots that take a number, in the slot's own unit."""

import re
from collections.abc import Iterator
from decimal import Decimal

from hangyeol.tools import lexicon
from hangyeol.tools.route import offers, vocabulary
from hangyeol.tools.route.offers import BARE, MARGIN, TYPED, Offer
from hangyeol.tools.route.request import Request
from hangyeol.tools.route.slots import Slot
from hangyeol.tools.route.tool import Tool
from hangyeol.tools.route.vocabulary import listed
from hangyeol.tools.values import amounts, prose, units
from hangyeol.tools.values.amounts import Amount
from hangyeol.tools.values.figures import MYRIAD
from hangyeol.tools.values.units import Number

Span = tuple[int, int]
_FRACTION = re.compile(r"(?<![0-9])0\.[0-9]")
_ENDS = frozenset({"least", "most"})
_COUNTED = ("count", "people", "")


def offered(request: Request, tool: Tool, slot: Slot) -> Iterator[Offer]:
    cues = (
        option.same
        for other in tool.slots
        if other.kind != "number" and other.type == "string"
        for option in other.options
    )
    chosen = set() if slot.has_unit else request.places(frozenset().union(*cues))
    for span, amount, share in _amounts(request):
        number, evidence = _in_unit(amount, slot)
        places = request.within(*span)
        if (
            amount.unit
            and len(places) > 1
            and places[-1] in chosen
            and slot.measure[0] not in ("people", "id")
            and (number is None or slot.measure[0] != "count")
        ):
            # The 5 of 5마일, where another argument takes the unit.
            digits = [at for at in places if request.tokens[at].kind == "number"] or [places[0]]
            number, evidence = amount.number, TYPED
            span = span[0], request.tokens[digits[-1]].stop
        if number is None or (
            share and slot.role not in (share, {"least": "from", "most": "to"}[share])
        ):
            continue
        if slot.type == "integer" and not isinstance(number, int):
            continue
        value = number if isinstance(number, int) else float(number)
        is_spelt = not amount.unit and not request.text[span[0]].isdigit() and not amount.is_scaled
        if is_spelt and slot.measure[0] not in _COUNTED:  # The 하나 of 하나 잡아줘 is no minute.
            continue
        if share:  # One end of a range, whose particles are not its own.
            if slot.accepts(value):
                yield Offer(
                    slot, value, frozenset(places), TYPED + MARGIN, frozenset({share}), _ENDS
                )
            continue
        if not (offer := offers.placed(request, slot, value, span, evidence)):
            continue
        if _is_a_step(request, span, slot) or (
            offer.evidence < BARE + MARGIN and not _may_guess(slot)
        ):
            continue
        after = max(offer.places) + 1
        trailing = (
            listed("requests", "ahead_of") if units.measure(amount.unit) == "time" else frozenset()
        )
        if units.measure(amount.unit) == "length" and not slot.role:  # A radius is a bound.
            trailing = listed("requests", "roles", "most", "words")
        if after in request.places(trailing):
            offer = offer._replace(places=offer.places | {after})
        yield offer


def _may_guess(slot: Slot) -> bool:
    return slot.needed[-1]


def _amounts(request: Request) -> Iterator[tuple[Span, Amount, str]]:
    """From the left, the longest. Each end of a range comes with its role."""
    reached, text = 0, request.text
    for piece in request.pieces:
        if (
            piece.kind == "when"
            or piece.start < reached
            or not (places := request.within(*piece[:2]))
        ):
            continue
        first, end = request.tokens[places[0]], piece.end
        is_inside = first.kind != "number" and end < first.stop  # the 삼 of 삼전
        if is_inside or not prose.stands_apart(text, piece.start, end):
            continue
        if piece.kind == "interval":
            low, high = piece.value
            yield from (((piece.start, end), *each) for each in ((low, "least"), (high, "most")))
            reached = end
            continue
        amount = _amount(piece.kind, piece.value)
        following = request.tokens[places[-1] + 1 : places[-1] + 2]
        is_counted = (
            following
            and following[0].kind == "noun"
            and (
                following[0].lemma in listed("requests", "counters")
                or (first.kind == "number" and units.named(following[0].lemma))
            )
        )
        if amount and not amount.unit and is_counted and not request.particles(end):
            amount, end = (
                amount._replace(unit=units.named(following[0].lemma) or following[0].lemma),
                following[0].stop,
            )
        elif amount is None or (piece.is_doubtful and first.kind != "number"):
            continue
        reached = end
        before = request.tokens[places[0] - 1] if places[0] else None
        if request.text[piece.start : piece.end + 1].replace(" ", "") in listed(
            "requests", "rates"
        ):
            continue
        is_stuck = before and before.kind == "noun" and before.end == piece.start  # 프로2
        if amount.unit or not (before and is_stuck) or vocabulary.is_word(before.lemma):
            yield (piece.start, end), amount, ""
    alone = lexicon.load("route/requests")["alone"]
    person = lexicon.load("route/slots")["measures"]["people"][0]
    for token in request.tokens:
        if token.typed in alone and not token.typed.startswith(
            token.lemma * (token.kind == "number") or "-"
        ):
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
    loose = book["loose_units"].get(said, "").split()
    said = next((one for one in loose if units.measure(one) == units.measure(unit)), said)
    if measure == "percent" and (
        slot.schema.get("maximum") == 1 or _FRACTION.search(slot.description)
    ):
        is_whole_percent = (
            slot.schema.get("maximum", 1) > 1 or "%" in slot.label or "(%" in slot.description
        )
        if said == unit and not is_whole_percent:
            return units.quotient(number, 100), TYPED
    if not said:
        if amount.is_scaled and measure == "money":  # 5만 보내줘
            return units.quotient(number, units.magnitude(unit)), TYPED - MARGIN
        if (
            measure == "money"
            and units.magnitude(unit) == 1
            and number < MYRIAD
            and slot.mentions("large_sums")
        ):
            return None, 0  # 연봉 4800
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
        return number, BARE + MARGIN
    return None, 0


def _is_a_step(request: Request, span: Span, slot: Slot) -> bool:
    """2도 올려줘 tells by how much, and not to what."""
    after = request.within(*span)[-1] + 1
    stepping = request.places(listed("requests", "by_steps"))
    is_goal = offers.role_at(request, span[1], after - 1)[0] == "to"
    is_stepped = not stepping.isdisjoint((after, after + 1, after + 2))
    return is_stepped and not is_goal and not slot.mentions("steps")
