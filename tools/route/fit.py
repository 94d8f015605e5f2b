"""How well one tool fits a request: its arguments, and the words that it leaves unexplained."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from hangyeol.tools import lexicon
from hangyeol.tools.route import choices, names, numbers, strings, times, vocabulary
from hangyeol.tools.route.offers import MARGIN, MARKED, TYPED, Offer, role_at
from hangyeol.tools.route.request import Request
from hangyeol.tools.route.slots import TIMES, Slot
from hangyeol.tools.route.tool import DESCRIBED, NAMED, NEAR, Tool
from hangyeol.tools.route.vocabulary import listed

Fault = tuple[str, list[int]]  # a reason to pass, and the tokens at fault


class Fit:
    def __init__(self, request: Request, tool: Tool, earlier: "Fit | None" = None) -> None:
        """With `earlier`, the request answers the question that that fit asked."""
        self.request, self.tool, self.earlier = request, tool, earlier
        self.taken: list[Offer] = []
        self.ties: list[Offer] = []
        self.kept: list[Offer] = earlier.kept + earlier.taken if earlier else []
        self.slots = [s for s in tool.slots if all(s is not offer.slot for offer in self.kept)]
        self.weights: dict[int, float] = {}
        for phrase in request.find(tool.weights):
            for at in phrase.places:
                self.weights[at] = max(self.weights.get(at, 0), tool.weights[phrase.key])
        for at in request.places(tool.verbs):
            self.weights.setdefault(at, DESCRIBED)
        self.idle = set(request.idle)
        if tool.only_looks:
            self.idle |= request.places(listed("requests", "idle_in_looking"))
        self._settle([offer for slot in self.slots for offer in self._typed(slot)])
        self._name()
        self._complete()

    # Filling

    def _typed(self, slot: Slot) -> Iterator[Offer]:
        request, tool = self.request, self.tool
        yield from choices.learnt(request, slot, tool.learnt_values.get(slot.name, {}))
        if slot.options:
            yield from choices.offered(request, slot)
        elif slot.kind == "number":
            yield from numbers.offered(request, slot)
            if slot.measure[0] in ("year", "month"):
                yield from times.offered(request, tool, slot)
        elif slot.kind in TIMES:
            yield from times.offered(request, tool, slot)
        else:
            yield from strings.offered(request, tool, slot)

    def _is_open(self, offer: Offer) -> bool:
        return not any(
            offer.clashes(other) or (offer.slot is other.slot and not offer.slot.is_many)
            for other in self.taken
        )

    def _settle(self, offered: list[Offer], *, once: bool = False) -> bool:
        """Takes the offers that no rival comes near, best first. Each one taken thins the rest."""
        offered = sorted(offered, key=lambda o: (-o.evidence, -len(o.places), min(o.places)))
        count = len(self.taken)
        while offered := list(filter(self._is_open, offered)):
            tied: list[Offer] = []
            for offer in offered:
                rivals = [other for other in offered if _rivals(offer, other)]
                if not rivals and not any(_competes(offer, other) for other in tied):
                    break
                tied.append(offer)
            else:
                if not (offer := _by_custom(offered)):
                    self.ties = offered
                    break
            self.taken.append(offer)
            if once:
                break
        return len(self.taken) > count

    def _name(self) -> None:
        request, ties = self.request, self.ties
        while True:
            free = [s for s in self.slots if s.kind in strings.FREE or s.kind == "code"]
            free = [s for s in free if s.is_many or s not in self.filled]
            unknown = self.unexplained() - set(request.stops) - {at for o in ties for at in o.places}
            loose = set(range(len(request.tokens))) - self.used - unknown
            offered = [o for slot in free for o in names.offered(request, slot, unknown, loose)]
            self.ties = []
            if not self._settle(offered, once=True):
                self.ties += ties
                return

    def _complete(self) -> None:
        """The last day of a stay or of a day's span: 내일부터 2박, 어제 내역."""
        days = {s.role: s for s in self.slots if s.kind == "day" and s.layout}
        first = next((offer for offer in self.taken if offer.slot is days.get("from")), None)
        if not first or not (last := days.get("to")) or last in self.filled:
            return
        request, night = self.request, lexicon.load("route/slots")["measures"]["nights"][0]
        day = datetime.strptime(first.value, first.slot.layout)
        stays = [p for p in request.pieces if p.kind == "amount" and p.value.unit == night]
        if stays and isinstance(stays[0].value.number, int) and stays[0].value.number < 366:
            places = set(request.within(*stays[0][:2]))
            whole = f"{stays[0].value.number + 1}"
            after = max(places) + 1
            if [token.lemma for token in request.tokens[after : after + 1]] == [whole]:  # 2박 3일
                places |= {after, after + 1}
            value = (day + timedelta(stays[0].value.number)).strftime(last.layout)
            self.taken.append(Offer(last, value, frozenset(places), TYPED))
        elif (last.is_required or self.tool.only_looks) and not last.mentions("stays"):
            end = max(first.places)
            if not role_at(request, request.tokens[end].stop, end)[0]:
                self.taken.append(first._replace(slot=last, value=day.strftime(last.layout)))

    @property
    def filled(self) -> list[Slot]:
        return [offer.slot for offer in self.kept + self.taken]

    @property
    def used(self) -> set[int]:
        return {at for offer in self.taken for at in offer.places}

    def unexplained(self) -> set[int]:
        request, tool = self.request, self.tool
        known = self.used | self.idle | self.weights.keys()
        for slot in tool.slots:
            if slot.is_required or slot in self.filled:
                known |= request.places(slot.words)
        for offer in self.taken:
            for option in offer.slot.options:
                if option.value == offer.value or (offer.value is False and option.value is True):
                    known |= request.places(option.same) | request.places(option.near)
        return {
            at
            for at, token in enumerate(request.tokens)
            if at not in known and not self._does(at) and not self._is_done(at)
        }

    # The deed

    def _does(self, at: int) -> bool:
        token = self.request.tokens[at]
        return token.key in self.tool.learnt_verbs or any(
            not vocabulary.deeds(key).isdisjoint(self.tool.deeds) for key in token.keys[:2]
        )

    def _is_done(self, at: int) -> bool:
        """The 신청한 of 신청한 휴가 only tells how the thing came to be."""
        token = self.request.tokens[at]
        made = vocabulary.deeds(token.key) & listed("deeds", "making")
        return bool(made) and token.is_verb and token.word.use == "adnominal"

    def deeds(self) -> list[int]:
        """The tokens that say what is to be done."""
        tokens, found = self.request.tokens, []
        texts = {at for offer in self.taken if offer.evidence >= MARKED for at in offer.places}
        for at, token in enumerate(tokens):
            if token.stance not in ("request", "fragment") or token.is_auxiliary or at in texts:
                continue
            if token.lemma in listed("requests", "light"):
                continue
            rest = [p for p in range(at + 1, len(tokens)) if tokens[p].clause == token.clause]
            is_last = all(p in self.request.idle for p in rest)
            if token.kind == "verb":
                is_asked = token.word.use not in ("adnominal", "nominal", "question", "manner", "if", "reported", "aside")
                is_head = bool(rest) and tokens[rest[0]].is_auxiliary
                found += [at] * (is_asked or is_head or is_last)
            elif is_last and token.kind != "quote" and vocabulary.deeds(token.key) and not token.key.isascii():
                found.append(at)
        return found

    def _deed_fault(self) -> Fault | None:
        tool, tokens, deeds = self.tool, self.request.tokens, self.deeds()
        is_undoing = not tool.deeds.isdisjoint(listed("deeds", "undoing")) and "set" not in tool.deeds
        chosen = {at for offer in self.taken if offer.slot.options for at in offer.places}
        fitting = [at for at in deeds if self._does(at) or at in chosen]
        for at in deeds:
            is_own = self.weights.get(at, 0) >= NEAR and not vocabulary.deeds(tokens[at].key)
            if is_own and not (is_undoing or tool.only_looks):
                fitting.append(at)
            elif at not in fitting and at not in self.used and not (fitting and at in self.weights):
                is_means = at != deeds[-1] and at in self.weights
                if not is_means:
                    return "other_action", [at]
        if fitting or self.earlier or tool.only_looks:
            return None
        asking = [at for at, token in enumerate(tokens) if token.stance == "question"]
        if asking:
            return "question", asking
        is_terse = not tool.deeds.isdisjoint(listed("deeds", "terse")) and not is_undoing
        is_wanted = any(token.stance == "request" for token in tokens)
        if is_terse and (is_wanted or self.taken):
            return None
        return "no_action", []

    # The verdict

    @property
    def missing(self) -> list[Slot]:
        begun = {slot.path[:n] for slot in self.filled for n in range(len(slot.path))} | {()}
        return [
            slot
            for slot in self.tool.slots
            if slot not in self.filled
            and all(slot.needed[n] or slot.path[: n + 1] in begun for n in range(len(slot.path)))
        ]

    @property
    def score(self) -> float:
        """How much of the request speaks for this tool."""
        tokens, total = self.request.tokens, 0.0
        values = {at: o for o in self.taken for at in o.places}
        for at, token in enumerate(tokens):
            if token.is_auxiliary or (at in values and values[at].evidence >= MARKED):
                continue
            weight = 0 if at in self.request.idle else self.weights.get(at, 0)
            weight = max(weight, DESCRIBED * (self._does(at) and at not in self.request.idle))
            if at in values and not values[at].is_free:
                weight = max(weight, DESCRIBED if values[at].slot.options else NEAR / len(values[at].places))
            total += weight / (2 if token.stance == "background" else 1)
        total += sum(NEAR for offer in self.taken if offer.evidence >= MARKED)
        unsaid = [term for term in self.tool.things if not self.request.find(term.same)]
        return total - MARGIN * len(unsaid) - MARGIN * bool(self.missing)

    def _is_anchored(self) -> bool:
        """Whether any word names this tool, and not just a kind of work."""
        tokens, tool = self.request.tokens, self.tool
        texts = {at for offer in self.taken if offer.evidence >= MARKED for at in offer.places}
        weights = [
            weight
            for at, weight in self.weights.items()
            if at not in self.idle and at not in texts
            and (weight == NAMED or not vocabulary.deeds(tokens[at].key))
        ]
        typed = [offer for offer in self.taken if not offer.is_free]
        if max(weights, default=0) >= (NEAR if tool.only_looks or typed else DESCRIBED):
            return True
        if any(offer.slot.kind == "choice" and offer.slot.is_required for offer in typed):
            return True
        telling = tool.deeds & listed("deeds", "telling")
        is_told = any(vocabulary.deeds(tokens[at].key) & telling for at in self.deeds())
        is_chosen = any(offer.slot.kind == "choice" for offer in typed)
        return (is_told and bool(self.taken)) or (tool.only_looks and is_chosen) or len(typed) > 1

    def fault(self) -> Fault | None:
        """Why this tool cannot be called, or asked for."""
        request, used = self.request, self.used
        for at, why in request.stops.items():
            is_excused = why in ("condition", "unsure") and self.tool.only_looks and self._asks()
            if at not in used and not is_excused and not (self.earlier and why == "statement"):
                return why, [at] if at >= 0 else []
        if not (self.earlier or self._is_anchored()):
            return "no_tool", []
        if fault := self._deed_fault():
            return fault
        left = self.unexplained()
        if live := sorted(at for at in left if self.earlier or request.tokens[at].stance != "background"):
            return "leftover", live
        if ties := [offer for offer in self.ties if self._is_open(offer) and not offer.is_free]:
            return "unclear_value", sorted(ties[0].places)
        for offer in self.taken:
            shares = {s for o in self.taken if o.whole == offer.whole and o.places & offer.places for s in o.shares}
            if not offer.whole <= shares:
                return "leftover", sorted(offer.places)
        return self._aside_fault(left)

    def _asks(self) -> bool:
        tokens = self.request.tokens
        return any(t.stance == "question" for t in tokens) or any(s.kind == "number" for s in self.filled)

    def _aside_fault(self, left: set[int]) -> Fault | None:
        """Background narrows nothing, unless an argument could have been made of it."""
        tokens = self.request.tokens
        has_place = any(s.kind == "text" and s not in self.filled and not s.is_required for s in self.slots)
        if has_place and len([at for at in left if tokens[at].kind != "adverb"]) > 1:
            return "leftover", sorted(left)
        if self.missing or self.tool.only_looks or not self.slots:
            return None
        changes = "set" in self.tool.deeds or "change" in self.tool.deeds
        if changes and len(self.filled) < len(self.tool.slots) and all(s.is_required and s.kind != "number" for s in self.filled) and len(self.filled) < 2 and not any(self.request.tokens[at].is_verb for at in self.used):
            return "unclear_value", []
        return None


def _competes(offer: Offer, other: Offer) -> bool:
    is_same_slot = offer.slot is other.slot
    if is_same_slot and offer.value == other.value:
        return False
    return offer.clashes(other) or (is_same_slot and not offer.slot.is_many)


def _rivals(offer: Offer, other: Offer) -> bool:
    if other is offer or other.evidence <= offer.evidence - MARGIN or not _competes(offer, other):
        return False
    return not (other.places < offer.places and other.evidence <= offer.evidence)


def _by_custom(offered: Sequence[Offer]) -> Offer | None:
    """Where evidence ties, a required argument comes first, and a start before its end."""
    best = [offer for offer in offered if offer.evidence > offered[0].evidence - MARGIN]
    best = [offer for offer in best if offer.slot.is_required] or best
    first = min(min(offer.places) for offer in best)
    leading = [offer for offer in best if min(offer.places) == first]
    starts = [offer for offer in leading if offer.slot.role not in ("to", "new", "most")]
    ends = [offer for offer in best if offer.slot.role in ("to", "new")]
    if len(best) == 1:
        return best[0]
    is_alone = len({offer.places for offer in best}) == 1
    if len(starts) == 1 and ends and (not is_alone or starts[0].slot.kind in TIMES):
        return starts[0]
    return None


def arguments(fit: Fit) -> dict[str, Any]:
    """The values in the shape of the schema, and in its order."""
    found: dict[str, Any] = {}
    offers = sorted(fit.kept + fit.taken, key=lambda offer: min(offer.places))
    for slot in fit.tool.slots:
        for offer in (offer for offer in offers if offer.slot is slot):
            _put(found, slot.path, offer, _item(offer, offers))
    return found


def _item(offer: Offer, offers: Sequence[Offer]) -> int:
    """Which item of its array a value is: the nth of its slot."""
    return [other for other in offers if other.slot is offer.slot].index(offer)


def _put(into: Any, path: Sequence[str], offer: Offer, item: int) -> None:
    key, rest = path[0], path[1:]
    if isinstance(into, list):
        if not rest:
            into += [offer.value] * (offer.value not in into)
            return
        into += [{} for _ in range(item + 1 - len(into))]
        _put(into[item], rest, offer, item)
    elif rest:
        _put(into.setdefault(key, [] if rest[0] == "[]" else {}), rest, offer, item)
    else:
        into[key] = offer.value
