"""How well one tool fits a request: its arguments, and the words that it leaves unexplained."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from hangyeol.tools import lexicon
from hangyeol.tools.korean.closed import group
from hangyeol.tools.route import choices, names, numbers, strings, times, vocabulary
from hangyeol.tools.route.offers import MARGIN, MARKED, ROLE, SHAPED, TYPED, Offer, role_at
from hangyeol.tools.route.request import Request
from hangyeol.tools.route.slots import EACH, TIMES, Slot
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
        for at, token in enumerate(request.tokens):
            if (
                len(token.key) > 1
                and token.keys
                and not token.key.isascii()
                and token.key in tool.description
            ):
                self.weights.setdefault(at, NEAR)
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
            yield from numbers.offered(request, tool, slot)
            if slot.measure[0] in ("year", "month"):
                yield from times.offered(request, tool, slot)
            elif slot.measure[0] == "time" and any(other.kind in TIMES for other in tool.slots):
                yield from times.lengths(request, tool, slot)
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
            unknown = (
                self.unexplained() - set(request.stops) - {at for o in ties for at in o.places}
            )
            tokens = request.tokens
            unknown -= {at for at in self.deeds() if vocabulary.deeds(tokens[at].key)}
            unknown -= request.places(listed("requests", "plain_nouns"))
            loose = set(range(len(tokens))) - self.used - unknown - set(self.deeds())
            # A label ends a name: 불고기 피자 라지.
            labels = request.places(frozenset().union(*(slot.labels for slot in free)))
            loose -= {at for at in labels if not names.is_glued(request, at, unknown)}
            # Background that speaks of the tool may name its values too.
            telling = self.used | {at for at, weight in self.weights.items() if weight == NAMED}
            clauses = {tokens[at].clause for at in telling}
            live = {
                at for at, t in enumerate(tokens) if t.stance != "background" or t.clause in clauses
            }
            offered = [
                o for slot in free for o in names.offered(request, slot, unknown, loose, live)
            ]
            offered += self._dictated(free, unknown)
            self.ties = []
            if not self._settle(offered, once=True):
                self.ties += ties
                return

    def _dictated(self, free: list[Slot], unknown: set[int]) -> list[Offer]:
        """[지하 3층에 주차함] 적어놔: all before the verb, for a tool that keeps a text."""
        slots, deeds = [slot for slot in free if slot.is_required], self.deeds()
        if [slot.kind for slot in slots] != ["text"] or "add" not in self.tool.deeds or not deeds:
            return []
        told = [at for at in unknown if at < deeds[-1]]
        if len(told) < 2 or not self.used.isdisjoint(range(min(told), max(told))):
            return []
        tokens, last = self.request.tokens, max(told)
        while (
            tokens[last + 1].is_auxiliary
            or tokens[last + 1].start == tokens[last].end
            and tokens[last + 1].kind != "mark"
            and last + 1 < deeds[-1]
        ):
            last += 1
        places = range(min(told), last + 1)
        return [
            Offer(slots[0], self.request.typed(places), frozenset(places), SHAPED, is_free=True)
        ]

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

    @property
    def texts(self) -> set[int]:
        """The tokens of quotations and messages, which say nothing about the tool."""
        return {at for offer in self.taken if offer.evidence >= MARKED - 1 for at in offer.places}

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
        return (
            token.among(self.tool.learnt_verbs)
            or token.among(self.tool.own_verb)
            or any(not vocabulary.deeds(key).isdisjoint(self.tool.deeds) for key in token.keys[:2])
        )

    def _is_done(self, at: int) -> bool:
        """The 신청한 of 신청한 휴가 only tells how the thing came to be."""
        token = self.request.tokens[at]
        made = vocabulary.deeds(token.key) & listed("deeds", "making")
        return bool(made) and token.is_verb and token.word.use == "adnominal"

    def deeds(self) -> list[int]:
        """The tokens that say what is to be done."""
        tokens, found = self.request.tokens, []
        texts = self.texts
        for at, token in enumerate(tokens):
            if token.stance not in ("request", "fragment") or token.is_auxiliary or at in texts:
                continue
            if token.lemma in listed("requests", "light"):
                continue
            rest = [p for p in range(at + 1, len(tokens)) if tokens[p].clause == token.clause]
            is_last = all(p in self.request.idle for p in rest)
            if token.kind == "verb":
                is_asked = token.word.use not in (
                    "adnominal",
                    "nominal",
                    "question",
                    "manner",
                    "if",
                    "reported",
                    "aside",
                )
                is_head = bool(rest) and tokens[rest[0]].is_auxiliary
                found += [at] * (
                    token.word.use != "if" and (is_asked or is_head or is_last) or is_head
                )
            elif (
                is_last
                and token.kind != "quote"
                and (vocabulary.deeds(token.key) or token.among(self.request.verbs))
                and not token.key.isascii()
            ):
                found.append(at)
        return found

    def _deed_fault(self) -> Fault | None:
        tool, tokens, deeds = self.tool, self.request.tokens, self.deeds()
        is_undoing = bool(tool.deeds & listed("deeds", "undoing")) and "set" not in tool.deeds
        chosen = {at for offer in self.taken if offer.slot.options for at in offer.places}
        fitting = [at for at in deeds if self._does(at) or (at in chosen and not tool.only_looks)]
        for at in (
            at for at in deeds if at not in fitting and (at not in self.used or at in chosen)
        ):
            asked = vocabulary.deeds(tokens[at].key)
            is_own = self.weights.get(at, 0) >= NEAR
            if is_own and not asked and not is_undoing and not tool.only_looks:
                fitting.append(at)
            elif self._is_akin(at) or (not asked and self._may_mean_it(at)):
                fitting.append(at)
            elif not ((fitting or at != deeds[-1]) and (is_own or self._is_slight(at))):
                return "other_action", [at]
        if fitting or self.earlier or tool.only_looks:
            return None
        if asking := [at for at, token in enumerate(tokens) if token.stance == "question"]:
            return "question", asking
        is_terse = bool(tool.deeds & listed("deeds", "terse")) and not is_undoing
        is_wanted = any(token.stance == "request" for token in tokens)
        is_named = any(self._does(at) for at, t in enumerate(tokens) if t.stance != "background")
        if (is_terse and (is_wanted or self.taken)) or (is_named and self.taken):
            return None
        return "no_action", []

    def _is_akin(self, at: int) -> bool:
        akin, tool = listed("deeds", "akin"), self.tool
        asked = vocabulary.deeds(self.request.tokens[at].key) & akin
        is_chosen = any(offer.slot.options and offer.slot.is_required for offer in self.taken)
        return bool(asked) and not tool.only_looks and (bool(tool.deeds & akin) or is_chosen)

    def _may_mean_it(self, at: int) -> bool:
        """A native verb that names no deed of ours is most likely slang for this tool's: 밀어줘."""
        is_grave = bool(self.tool.deeds & listed("deeds", "grave"))
        is_named = max(self.weights.values(), default=0) >= DESCRIBED or len(self.taken) > 1
        return self._is_slight(at) and is_named and not is_grave

    def _is_slight(self, at: int) -> bool:
        """A native verb or an adverb seldom narrows the work, where a noun nearly always does."""
        token = self.request.tokens[at]
        if token.among(listed("requests", "narrowing")) or token.among(group("asking")):
            return False
        if token.kind == "adverb":
            return len(token.lemma) > 1
        is_native = token.kind == "verb" and token.key == token.lemma
        deeds = vocabulary.deeds(token.key) - listed("deeds", "akin") - {"look", "guide"}
        return is_native and not deeds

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
                weight = max(
                    weight, DESCRIBED if values[at].slot.options else NEAR / len(values[at].places)
                )
            total += weight / (2 if token.stance == "background" else 1)
        total += sum(NEAR for offer in self.taken if offer.evidence >= MARKED)
        unsaid = [term for term in self.tool.things if not self.request.find(term.same)]
        return total - MARGIN * min(len(unsaid), 2) - MARGIN * min(len(self.missing), 2)

    def _is_anchored(self) -> bool:
        """Whether any word names this tool, and not just a kind of work."""
        tokens, tool = self.request.tokens, self.tool
        texts = self.texts
        weights = [
            weight
            for at, weight in self.weights.items()
            if at not in self.idle
            and (weight >= DESCRIBED or tokens[at].stance != "background")
            and at not in texts
            and (weight == NAMED or not vocabulary.deeds(tokens[at].key))
        ]
        typed = [offer for offer in self.taken if not offer.is_free]
        if any(offer.slot.kind == "code" and offer.evidence > TYPED for offer in typed):
            return True
        if max(weights, default=0) >= (NEAR if tool.only_looks or typed else DESCRIBED):
            return True
        if any(offer.slot.kind == "choice" and offer.slot.is_required for offer in typed):
            return True
        is_described = any(self.weights.get(at, 0) >= DESCRIBED for at in self.deeds())
        if is_described and self.taken and not tool.only_looks:
            return True
        telling = tool.deeds & listed("deeds", "telling")
        is_told = any(vocabulary.deeds(tokens[at].key) & telling for at in self.deeds())
        is_chosen = any(offer.slot.kind == "choice" for offer in typed)
        is_asked = any(token.stance == "question" for token in tokens) and bool(typed)
        if is_asked and tool.only_looks and not self.missing and typed[0].slot.kind == "code":
            return True
        return (is_told and bool(self.taken)) or (tool.only_looks and is_chosen) or len(typed) > 1

    def fault(self) -> Fault | None:
        """Why this tool cannot be called, or asked for."""
        request, texts = self.request, self.texts
        chosen = {at for offer in self.taken if offer.slot.options for at in offer.places}
        for at, why in request.stops.items():
            is_excused = why in ("condition", "unsure") and self.tool.only_looks and self._asks()
            is_value = at in texts or (
                at in self.used and why in ("condition", "ruled_out") and at in chosen
            )
            if not (is_value or is_excused or (self.earlier and why == "statement")):
                return why, [at] if at >= 0 else []
        if not (self.earlier or self._is_anchored()):
            return "no_tool", []
        if fault := self._deed_fault():
            return fault
        left = {at for at in self.unexplained() if not self._is_harmless(at)}
        if live := sorted(
            at for at in left if self.earlier or request.tokens[at].stance != "background"
        ):
            return "leftover", live
        if uneven := _uneven(self.taken):
            return "unclear_value", uneven
        if ties := [offer for offer in self.ties if self._is_open(offer) and not offer.is_free]:
            return "unclear_value", sorted(ties[0].places)
        for offer in self.taken:
            if offer.evidence < TYPED + ROLE and self._may_be_cut(offer, left):
                return "unclear_value", sorted(offer.places)
            shares = {
                s
                for o in self.taken
                if o.whole == offer.whole and o.places & offer.places
                for s in o.shares
            }
            if not offer.whole <= shares:
                return "leftover", sorted(offer.places)
        return self._hinted() or self._aside_fault(left)

    def _hinted(self) -> Fault | None:
        """A word that hints at an optional value, which was not plain enough to give."""
        for slot in (
            slot for slot in self.slots if slot not in self.filled and not slot.is_required
        ):
            near = frozenset().union(*(option.near for option in slot.options))
            places = self.request.places(near) - self.used - self.request.idle
            if hints := [
                at
                for at in places
                if self.weights.get(at, 0) < NAMED
                and self.request.tokens[at].stance != "background"
                and not self._does(at)
            ]:
                return "unclear_value", sorted(hints)
        return None

    def _is_harmless(self, at: int) -> bool:
        request, token = self.request, self.request.tokens[at]
        if (
            token.lemma in listed("requests", "suffixes")
            and at
            and request.tokens[at - 1].end == token.start
        ):
            return request.tokens[at - 1].kind == "noun"
        if token.among(listed("requests", "plain_nouns")):
            return at == 0 or request.tokens[at - 1].kind != "number" or at - 1 in request.idle
        is_measured = any(
            at - 1 in o.places
            and request.tokens[at - 1].kind == "noun"
            and o.slot.measure[0] == "area"
            for o in self.taken
        )
        if token.kind == "noun" and is_measured:  # 30평 아파트
            return True
        if token.kind == "noun":  # The 뒷번호 of 뒷번호 1234 is a label too.
            beside = (o.slot for o in self.taken if at + 1 in o.places)
            return any(
                token.key[-2:] in slot.words
                or slot.kind == "code"
                and token.key.endswith(tuple(listed("slots", "code_labels")))
                for slot in beside
            )
        is_modifier = token.word.use in ("adnominal", "manner")
        could_choose = any(slot.options and slot not in self.filled for slot in self.slots)
        if self._is_slight(at) and not (is_modifier and could_choose):
            return True
        return at in self.deeds()

    def _may_be_cut(self, offer: Offer, left: set[int]) -> bool:
        """Whether a name may be longer than its offer, or hold a second value: 아이유 밤편지."""
        if offer.slot.kind not in ("thing", "query", "place") or offer.evidence >= MARKED:
            return False
        tokens, first = self.request.tokens, min(offer.places)
        following = tokens[max(offer.places) + 1 :][:1]
        is_bare = not tokens[max(offer.places)].word.particles
        if (
            offer.is_free
            and " " in offer.value
            and is_bare
            and any(
                t.kind == "verb" and self.request.is_modifier(max(offer.places) + 1)
                for t in following
            )
        ):
            return True  # The last word may be the verb's: 토지 대기 걸어둔 거.
        if (
            first - 1 in left
            and tokens[first - 1].kind == "noun"
            and not tokens[first - 1].word.particles
        ):
            return True
        kinds = {slot.kind for slot in self.slots if slot not in self.filled}
        if not offer.is_free or " " not in offer.value or offer.slot.kind == "place":
            return False
        has_number = any(tokens[at].kind == "number" for at in offer.places)
        return bool(kinds & {"thing", "person"} and not offer.value.isascii()) or (
            has_number and "number" in kinds
        )

    def _asks(self) -> bool:
        tokens = self.request.tokens
        return any(t.stance == "question" for t in tokens) or any(
            s.kind == "number" for s in self.filled
        )

    def _aside_fault(self, left: set[int]) -> Fault | None:
        """Background narrows nothing, unless an argument could have been made of it."""
        tokens = self.request.tokens
        open_slots = [s for s in self.slots if s not in self.filled and not s.is_required]
        asked = min((t.clause for t in tokens if t.stance != "background"), default=0)
        told = [at for at in self.unexplained() if tokens[at].kind not in ("adverb", "determiner")]
        # A reason or a switch may be told in any words at all: 독감 걸려서, 남들도 볼 수 있게.
        if any(s.kind == "text" or s.mentions("reasons") for s in open_slots) and left:
            return "leftover", sorted(left)
        if any(s.type == "boolean" for s in open_slots):
            told += (
                self.request.places(group("all") - group("ending_verb")) - self.used
                if self.tool.only_looks
                else ()
            )
            deeds = self.deeds()
            if told := [
                at
                for at in told
                if at not in deeds
                and tokens[at].clause >= asked
                and not tokens[at].among(
                    listed("requests", "plain_nouns") | listed("requests", "suffixes")
                )
            ]:
                return "leftover", sorted(told)
        is_idle_change = self.tool.deeds & {"set", "change"} and "start" not in self.tool.deeds
        if is_idle_change and not self.missing and len(self.filled) == 1 < len(self.tool.slots):
            return (
                ("unclear_value", [])
                if self.filled[0].is_required
                and self.filled[0].kind in ("code", "choice", "person", "thing")
                else None
            )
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
    others = [
        o
        for o in offered
        if starts and o.slot is starts[0].slot and o.places.isdisjoint(starts[0].places)
    ]
    if len(starts) == len(ends) == 1 and others and starts[0].places == ends[0].places:
        return ends[0] if min(others[0].places) < first else starts[0]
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
    """Which item of its array a value belongs to."""
    keys = _keys(offer, offers)
    return max(sum(min(key.places) <= min(offer.places) for key in keys) - 1, 0)


def _keys(offer: Offer, offers: Sequence[Offer]) -> list[Offer]:
    """The values that each begin an item of the offer's array: those of its first slot spoken."""
    array = offer.slot.path[:-1]
    fellows = [other for other in offers if other.slot.path[:-1] == array]
    first = min(fellows, key=lambda other: min(other.places))
    return [other for other in fellows if other.slot is first.slot]


def _uneven(offers: Sequence[Offer]) -> list[int]:
    """The tokens of an array's items, if some have a value that the others lack: 두부랑 우유 2개."""
    for offer in offers:
        if offer.slot.is_many and offer.slot.path[-1] != EACH:
            items = sorted(_item(other, offers) for other in offers if other.slot is offer.slot)
            if items != list(range(len(_keys(offer, offers)))):
                return sorted(offer.places)
    return []


def _put(into: Any, path: Sequence[str], offer: Offer, item: int) -> None:
    key, rest = path[0], path[1:]
    if isinstance(into, list):
        if not rest:
            into += [offer.value] * (offer.value not in into)
            return
        into += [{} for _ in range(item + 1 - len(into))]
        _put(into[item], rest, offer, item)
    elif rest:
        _put(into.setdefault(key, [] if rest[0] == EACH else {}), rest, offer, item)
    else:
        into[key] = offer.value
