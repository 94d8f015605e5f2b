"""One tool tried on a request: the values that it takes, and the words that it explains."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from hangyeol.tools import lexicon
from hangyeol.tools.korean.patterns import is_stop
from hangyeol.tools.route import (
    arguments,
    choices,
    names,
    numbers,
    settling,
    strings,
    times,
)
from hangyeol.tools.route.offers import MARGIN, MARKED, SHAPED, TYPED, Offer, role_at
from hangyeol.tools.route.request import Request
from hangyeol.tools.route.slots import TIMES, Slot
from hangyeol.tools.route.tool import DESCRIBED, NAMED, NEAR, Tool
from hangyeol.tools.route.vocabulary import listed

_LONGEST_STAY = 366


class Fit:
    def __init__(self, request: Request, tool: Tool, earlier: "Fit | None" = None) -> None:
        """With `earlier`, the request answers the question that that fit asked."""
        self.request, self.tool, self.earlier = request, tool, earlier
        self.kept: list[Offer] = earlier.kept + earlier.taken if earlier else []
        self.taken: list[Offer] = []
        self.filled = [offer.slot for offer in self.kept]
        self.slots = [slot for slot in tool.slots if slot not in self.filled]
        self.used: set[int] = set()
        self.texts: set[int] = set()  # Quotations and messages say nothing about the tool.
        self.weights = _weights(request, tool)
        self.idle = set(request.idle)
        if tool.only_looks:
            self.idle |= request.places(listed("requests", "idle_in_looking"))
        # 현재가 is a word of some tools, where 현재 is idle.
        self.idle -= {
            at
            for at, t in enumerate(request.tokens)
            if t.word.particles and tool.weights.get(t.typed, 0) >= DESCRIBED
        }
        self.doing = {at for at in range(len(request.tokens)) if self._does(at)}
        self.ties = self._settle([offer for slot in self.slots for offer in self._typed(slot)])
        self._name()
        self._complete()

    def take(self, offer: Offer) -> None:
        self.taken.append(offer)
        self.filled.append(offer.slot)
        self.used |= offer.places
        if offer.evidence > MARKED - 1:
            self.texts |= offer.places

    @property
    def deeds(self) -> list[int]:
        """The tokens that say what is to be done."""
        return [at for at in self.request.deeds if at not in self.texts]

    @property
    def open(self) -> list[Slot]:
        """The optional slots that have no value."""
        return [slot for slot in self.slots if not slot.is_required and slot not in self.filled]

    @property
    def missing(self) -> list[Slot]:
        begun = {slot.path[:n] for slot in self.filled for n in range(len(slot.path))}
        return [
            slot
            for slot in self.tool.slots
            if slot not in self.filled
            and all(slot.needed[n] or slot.path[: n + 1] in begun for n in range(len(slot.path)))
        ]

    @property
    def unsaid(self) -> int:
        """How many words of the tool's name the request lacks."""
        return sum(not self.request.places(term.same) for term in self.tool.things)

    def arguments(self) -> dict[str, Any]:
        return arguments.of(self.tool.slots, self.kept + self.taken)

    def unexplained(self) -> set[int]:
        request = self.request
        known = self.used | self.idle | self.doing | self.weights.keys()
        for slot in self.tool.slots:
            if slot.is_required or slot in self.filled:
                known |= request.places(slot.words) | request.places(slot.labels)
        for offer in self.taken:
            for option in offer.slot.options:
                if option.value == offer.value or (offer.value is False and option.value is True):
                    known |= request.places(option.same) | request.places(option.near)
        making = listed("deeds", "making")  # 신청한 휴가 only tells how the thing came to be.
        return {
            at
            for at, token in enumerate(request.tokens)
            if at not in known and not (token.word.use == "adnominal" and token.deeds & making)
        }

    def score(self) -> float:
        """How much of the request speaks for this tool."""
        request, total = self.request, 0.0
        values = {at: offer for offer in self.taken if not offer.is_free for at in offer.places}
        for at, token in enumerate(request.tokens):
            if token.is_auxiliary or at in self.texts:
                continue
            weight = max(self.weights.get(at, 0), DESCRIBED * (at in self.doing))
            weight *= at not in request.idle
            if offer := values.get(at):
                weight = max(
                    weight,
                    NAMED
                    * (offer.value in offer.slot.members if isinstance(offer.value, str) else 0),
                )
                weight = max(weight, DESCRIBED if offer.slot.options else NEAR / len(offer.places))
            total += weight / (2 if token.stance == "background" else 1)
        total += sum(NEAR for offer in self.taken if offer.places <= self.texts)

        guesses = sum(offer.is_free for offer in self.taken)
        return total - MARGIN * (1.5 * min(self.unsaid, 2) + min(len(self.missing) + guesses, 2))

    def _does(self, at: int) -> bool:
        token, tool = self.request.tokens[at], self.tool
        is_own = (
            token.among(tool.last_word)
            or token.among(tool.learnt_verbs)
            or token.among(tool.own_verb)
        )
        return is_own or not token.deeds.isdisjoint(tool.deeds)

    def _typed(self, slot: Slot) -> Iterator[Offer]:
        request, tool = self.request, self.tool
        if slot.name in tool.learnt_values:
            yield from choices.learnt(request, slot, tool.learnt_values[slot.name])
        if slot.options:
            yield from choices.offered(request, slot)
        elif slot.kind == "number":
            yield from numbers.offered(request, tool, slot)
            if slot.measure[0] in ("year", "month"):
                yield from times.offered(request, tool, slot)
            elif slot.measure[0] == "time" and tool.kinds & TIMES:
                yield from times.lengths(request, tool, slot)
        elif slot.kind in TIMES:
            yield from times.offered(request, tool, slot)
        else:
            yield from strings.offered(request, tool, slot)

    def _settle(self, offered: list[Offer]) -> list[Offer]:
        """Takes what can be taken, and gives the ties. Each offer taken thins the rest."""
        while offer := settling.best(offered):
            self.take(offer)
            offered = [other for other in offered if settling.is_open(other, [offer])]
        return offered

    def _name(self) -> None:
        """Gives the nouns that are left to the free strings, one at a time."""
        request, tokens = self.request, self.request.tokens
        barred = {at for offer in self.ties for at in offer.places} | request.stops.keys()
        barred |= {at for at in self.deeds if tokens[at].deeds}
        barred |= request.places(listed("requests", "plain_nouns"))
        while True:
            free = [s for s in self.slots if s.kind in strings.FREE or s.kind == "code"]
            free = [slot for slot in free if slot.is_many or slot not in self.filled]
            if not free or not (unknown := self.unexplained() - barred):
                return
            # A label ends a name: 불고기 피자 라지.
            labels = {at for slot in free for at in request.places(slot.labels)}
            labels = {at for at in labels if not names.is_glued(request, at, unknown)}
            apart = {
                at
                for at in request.idle
                if not names.is_glued(request, at, unknown)
                and tokens[at].kind != "mark"
                and not tokens[at].typed.isascii()
            }
            loose = set(range(len(tokens))) - self.used - unknown - labels - apart - set(self.deeds)
            # Background that speaks of the tool may name its values too.
            telling = self.used | {at for at, weight in self.weights.items() if weight == NAMED}
            clauses = {tokens[at].clause for at in telling}
            live = {at for at, t in enumerate(tokens) if not t.is_aside or t.clause in clauses}
            offered = [o for s in free for o in names.offered(request, s, unknown, loose, live)]
            if any(slot.kind == "place" for slot in free):  # 사당역 4호선 is no line.
                places = {
                    at
                    for o in offered
                    if o.slot.kind == "place" and not o.is_free
                    for at in o.places
                }
                offered = [
                    o
                    for o in offered
                    if o.slot.kind == "place" or o.slot.is_required or places.isdisjoint(o.places)
                ]
            offered += self._dictated(free, unknown)
            offered = [offer for offer in offered if settling.is_open(offer, self.taken)]
            if not (offer := settling.best(offered)):
                self.ties += offered
                return
            self.take(offer)

    def _dictated(self, free: list[Slot], unknown: set[int]) -> list[Offer]:
        """[지하 3층에 주차함] 적어놔: all before the verb, for a tool that keeps a text."""
        slots, deeds = [slot for slot in free if slot.is_required], self.deeds
        if [slot.kind for slot in slots] != ["text"] or "add" not in self.tool.deeds or not deeds:
            return []
        told = [at for at in unknown if at < deeds[-1]]
        if len(told) < 2:
            return []
        tokens, last = self.request.tokens, max(told)
        if any(is_stop(token.word) for token in tokens[min(told) : last]):
            return []  # The earlier sentence may be background.
        for following in tokens[last + 1 : deeds[-1]]:
            is_joined = following.start == tokens[last].end and following.kind != "mark"
            if not (following.is_auxiliary or is_joined):
                break
            last += 1
        places = range(min(told), last + 1)
        said = self.request.typed(places)
        return [Offer(slots[0], said, frozenset(places), SHAPED, is_free=True)]

    def _complete(self) -> None:
        """The last day of a stay or of a day's span: 내일부터 2박, 어제 내역."""
        days = {s.role: s for s in self.slots if s.kind == "day" and "%Y" in s.layout}
        first = next((offer for offer in self.taken if offer.slot is days.get("from")), None)
        if not first or not first.whole or not (last := days.get("to")) or last in self.filled:
            return
        request, night = self.request, lexicon.load("route/slots")["measures"]["nights"][0]
        day = datetime.strptime(first.value, first.slot.layout)
        stay = next(
            (p for p in request.pieces if p.kind == "amount" and p.value.unit == night), None
        )
        if stay and stay.value.number in range(_LONGEST_STAY):
            places = set(request.within(stay.start, stay.end))
            after = max(places) + 1
            if [t.lemma for t in request.tokens[after : after + 1]] == [f"{stay.value.number + 1}"]:
                places |= {after, min(after + 1, len(request.tokens) - 1)}  # 2박 3일
            value = (day + timedelta(stay.value.number)).strftime(last.layout)
            self.take(Offer(last, value, frozenset(places), TYPED))
        elif (last.is_required or self.tool.only_looks) and not last.mentions("stays"):
            end = max(first.places)
            if not role_at(request, request.tokens[end].stop, end)[0]:
                self.take(first._replace(slot=last, value=day.strftime(last.layout)))


def _weights(request: Request, tool: Tool) -> dict[int, float]:
    """For each token that is one of the tool's words, how strongly it speaks for the tool."""
    found: dict[int, float] = {}
    for phrase in request.find(tool.weights):
        for at in phrase.places if phrase.places[0] not in request.foreign else ():
            found[at] = max(found.get(at, 0), tool.weights[phrase.key])
    for at, token in enumerate(request.tokens):
        is_word = token.keys and len(token.key) > 1 and not token.key.isascii()
        if is_word and token.key in tool.description:
            found.setdefault(at, NEAR)
        if token.among(tool.verbs):
            found[at] = max(found.get(at, 0), DESCRIBED)
    return found
