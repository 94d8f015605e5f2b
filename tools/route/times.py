"""Offers for slots that take a day, a time or a month, written as the slot wants them."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from hangyeol.tools.route import offers
from hangyeol.tools.route.offers import MARGIN, ROLE, TYPED, Offer
from hangyeol.tools.route.request import Request
from hangyeol.tools.route.slots import TIMES, Slot
from hangyeol.tools.route.tool import Tool
from hangyeol.tools.route.vocabulary import listed
from hangyeol.tools.values import amounts, likeliest, prose, units
from hangyeol.tools.values.chart import Piece
from hangyeol.tools.values.when import CLOCK_GRAINS, When

_NEAR = timedelta(days=150)  # With no tense to go by, a day further off than this is in doubt.
_A_LEAP_YEAR = datetime(2000, 1, 1)
_SOON = timedelta(days=60)
_EITHER_HALF = (6, 7, 8)  # hours at which people do things both morning and evening
_FACETS = {"day": {"day"}, "month": {"day"}, "clock": {"clock"}, "moment": {"day", "clock"}}


class Time(NamedTuple):
    span: tuple[int, int]
    when: When
    ends: list[datetime]  # one, or the first and the last of a range; none if it is in doubt
    facets: frozenset[str]  # day, clock, or both


def offered(request: Request, tool: Tool, slot: Slot) -> Iterator[Offer]:
    found = list(_times(request, tool, slot))
    for time in found:
        yield from _of_time(request, tool, slot, time)
    days = [time for time in found if time.facets == {"day"} and len(time.ends) == 1]
    clocks = [time for time in found if time.facets == {"clock"} and time.ends]
    if slot.kind != "moment" or not slot.layout:
        return
    if len(days) == 1:  # 내일 치과 3시
        for time in clocks:
            ends = [datetime.combine(days[0].ends[0], end.time()) for end in time.ends]
            joined = time._replace(ends=ends, facets=frozenset({"day", "clock"}))
            for offer in _of_time(request, tool, slot, joined):
                yield offer._replace(places=offer.places.union(request.within(*days[0].span)))
    elif not any("day" in time.facets for time in found):  # 3시 is today's, if it is still to come.
        for time in clocks:
            ends = [datetime.combine(request.now, end.time()) for end in time.ends]
            if ends[0] > request.now.replace(tzinfo=None):
                joined = time._replace(ends=ends, facets=frozenset({"day", "clock"}))
                yield from _of_time(request, tool, slot, joined)


def lengths(request: Request, tool: Tool, slot: Slot) -> Iterator[Offer]:
    """4시부터 5시 반까지 lasts 90 minutes, for a tool that takes a start and a length."""
    for time in _times(request, tool, slot):
        if len(time.ends) == 2 and "clock" in time.facets and slot.measure[1]:
            seconds = int((time.ends[1] - time.ends[0]).total_seconds())
            value = units.convert(seconds, amounts.unit_of("second"), slot.measure[1])
            if isinstance(value, int) and value > 0 and slot.accepts(value):
                whole = {"1 clock", *(f"0 {facet}" for facet in time.facets)}
                places = frozenset(request.within(*time.span))
                yield Offer(
                    slot,
                    value,
                    places,
                    TYPED + MARGIN * 2,
                    frozenset({"1 clock"}),
                    frozenset(whole),
                )


def _of_time(request: Request, tool: Tool, slot: Slot, time: Time) -> Iterator[Offer]:
    kind = slot.kind if slot.kind != "number" else "month"
    if slot.kind != "number" and not slot.layout:
        yield from _as_spoken(request, tool, slot, time)
        return
    if not time.ends or not _FACETS[kind] <= time.facets:
        return
    whole = {f"{end} {facet}" for end in range(len(time.ends)) for facet in time.facets}
    if slot.kind == "number" or kind == "month":
        yield from _of_month(request, slot, time)
        return
    if len(time.ends) > 1 and time.ends[0].date() == time.ends[1].date():
        whole.discard("1 day")
    for end, moment in enumerate(time.ends):
        is_range = len(time.ends) > 1 and (kind != "day" or "1 day" in whole)
        if (is_range and (slot.role or "from") != ("from", "to")[end]) or (end and not is_range):
            continue
        value = moment.strftime(slot.layout)
        if slot.schema.get("format") == "date-time":
            value = moment.replace(tzinfo=request.now.tzinfo).isoformat()
        shares = frozenset(f"{end} {facet}" for facet in _FACETS[kind]) & whole
        places = frozenset(request.within(*time.span))
        if is_range and slot.accepts(value):
            yield Offer(slot, value, places, TYPED + ROLE, shares, frozenset(whole))
        elif offer := offers.placed(request, slot, value, time.span, TYPED + MARGIN):
            yield offer._replace(shares=shares, whole=frozenset(whole))


def _of_month(request: Request, slot: Slot, time: Time) -> Iterator[Offer]:
    period, first = time.when.period, time.ends[0]
    if slot.kind == "month":
        if period == "month":
            value = first.strftime(slot.layout)
            yield from filter(
                None, [offers.placed(request, slot, value, time.span, TYPED + MARGIN)]
            )
        return
    part = slot.measure[0]
    if period in ("month", part):
        number = first.year if part == "year" else first.month
        is_said = not time.when.lacks and not time.when.uses_clock
        if part == "year" and period == "month" and time.when.lacks and not slot.needed[-1]:
            return
        whole = frozenset({period, "year"} if is_said else {period})
        places = frozenset(request.within(*time.span))
        yield Offer(slot, number, places, TYPED + ROLE, frozenset({part}), whole)


def _as_spoken(request: Request, tool: Tool, slot: Slot, time: Time) -> Iterator[Offer]:
    """With no format to follow. A range, or a day and its time, is parted among their slots."""
    (start, end), text = time.span, request.text
    inner = [
        p for p in _whens(request) if start <= p.start and p.end <= end and not p.value.is_range
    ]
    day = max((p.end for p in inner if p.start == start and p.value.period == "day"), default=start)
    if time.when.is_range and slot.role in ("from", "to"):
        first = next((p for p in inner if p.start == start), None)
        last = next((p for p in inner if first and p.start >= first.end), None)
        if first and last and time.when.last and likeliest.choices(time.when, _A_LEAP_YEAR)[1]:
            own = first if slot.role == "from" else last
            said = text[own.start : own.end]
            hours = [p.start for p in inner if p.end == first.end and p.value.is_either_half]
            halves = {moment.hour < 12 for moment in time.ends or time.when.span(_A_LEAP_YEAR)}
            shared = hours[-1] if hours and len(halves) == 1 and own.value.is_either_half else day
            if own is last and own.value.lacks == "day":
                said = f"{text[start:shared].strip()} {said}".strip()
            places = frozenset(request.within(start, end))
            yield Offer(
                slot, said, places, TYPED + ROLE, frozenset({slot.role}), frozenset({"from", "to"})
            )
        return
    has_both = {"day", "clock"} <= tool.kinds
    if len(time.facets) == 2 and has_both:
        if day == start:
            return
        start, end = (start, day) if slot.kind == "day" else (day, end)
    elif (has_both or slot.role == "to") and not _FACETS[slot.kind] <= time.facets:
        return
    yield from filter(
        None, [offers.placed(request, slot, text[start:end].strip(), (start, end), TYPED)]
    )


def _whens(request: Request) -> Iterator[Piece]:
    for piece in request.pieces:
        if piece.kind == "when" and not (piece.is_doubtful and not _stands_alone(request, piece)):
            said = request.text[piece.start : piece.end]
            is_number = said.replace(".", "", 1).isdigit() and len(said) != 8
            if not is_number and prose.stands_apart(request.text, *piece[:2]):
                yield piece


def _stands_alone(request: Request, piece: Piece) -> bool:
    """낼 is tomorrow, but not in 낼 수 or 낼 돈."""
    places = request.within(*piece[:2])
    following = request.tokens[places[-1] + 1 : places[-1] + 2] if places else []
    is_word = (
        len(places) == 1
        and request.tokens[places[0]].typed == request.text[piece.start : piece.end]
    )
    return (
        is_word
        and piece.value.uses_clock
        and all(len(t.lemma) > 1 or t.kind == "number" for t in following)
    )


def _times(request: Request, tool: Tool, slot: Slot) -> Iterator[Time]:
    """From the left, the longest."""
    reached = 0
    for piece in _whens(request):
        when: When = piece.value
        is_part_of_day = when.grain in CLOCK_GRAINS and not (when.is_moment or when.is_range)
        has_end = any(other.role == "to" and other.kind in TIMES for other in tool.slots)
        if when.is_range and not when.last and not has_end:  # 2시부터 3시간 gives a length.
            continue
        if when.grain == "second" and when.uses_clock and not slot.is_required:  # 지금
            continue
        if piece.start < reached or (is_part_of_day and (slot.layout or slot.kind != "clock")):
            continue
        reached = piece.end
        facets = {"clock"} if when.grain in CLOCK_GRAINS else set()
        facets |= {"day"} if when.lacks != "day" else set()
        ends = _settled(request, tool, slot, when, request.is_past(piece.start))
        if when.uses_clock and len(facets) == 2 and not any(s.kind == "day" for s in tool.slots):
            is_soon = ends and ends[0] - request.now.replace(tzinfo=None) < timedelta(days=1)
            if slot.kind == "clock" and is_soon:  # 내일 아침 7시 is the next 7시.
                facets = {"clock"}
        yield Time((piece.start, piece.end), when, ends, frozenset(facets))


def _settled(request: Request, tool: Tool, slot: Slot, when: When, is_past: bool) -> list[datetime]:
    now = request.now.replace(tzinfo=None)
    today = now.date().isoformat()
    choices = [
        [datetime.fromisoformat(end if "-" in end else f"{today}T{end}") for end in ends]
        for choice in likeliest.choices(when, now)[1]
        for ends in [[choice] if isinstance(choice, str) else choice]
    ]
    if when.is_either_half:
        choices = _in_half(request, when, choices, is_past)
    if len(choices) < 2 or when.lacks not in ("year", "month", "week"):
        return choices[0] if choices else []
    ahead, behind = choices[0], next((c for c in choices if c[0] < choices[0][0]), choices[0])
    is_ahead = not tool.deeds.isdisjoint(listed("deeds", "ahead"))
    is_undone = not tool.deeds.isdisjoint(("cancel", "change", "delete"))
    if not is_ahead and (
        tool.is_backward or slot.mentions("backward") or (is_past and not is_undone)
    ):
        # 약속 있었나? may ask about a day that is to come, and so near a one leaves a doubt.
        is_soon = (
            when.lacks == "year"
            and ahead[0] - now < _SOON
            and not (tool.is_backward or slot.mentions("backward"))
        )
        return ahead if ahead[0] <= now else [] if is_soon else behind
    if is_ahead or when.lacks != "year" or ahead[0] - now < _NEAR:
        return ahead
    return behind if now - behind[0] < _NEAR else []


def _in_half(
    request: Request, when: When, choices: list[list[datetime]], is_past: bool
) -> list[list[datetime]]:
    """The readings of an hour with no 오전 or 오후. For 7시, a word or the clock must tell."""
    hints = [bool(request.find(listed("requests", "halves", half))) for half in ("early", "late")]
    if not choices or hints[0] != hints[1]:
        return [choice for choice in choices if (choice[0].hour >= 12) == hints[1]]
    first, now = choices[0][0], request.now.replace(tzinfo=None)
    if when.lacks != "day" and first.date() == now.date() and first < now and not is_past:
        return [choice for choice in choices if choice[0] > now]
    if first.hour in _EITHER_HALF and not when.is_range:
        return []
    return [choice for choice in choices if choice[0].hour == first.hour]
