"""A value that some words of the request could give to a slot, and the evidence for it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.route.request import Request
from hangyeol.tools.route.slots import Slot
from hangyeol.tools.route.vocabulary import listed

# Evidence adds up. Two offers that differ by less than MARGIN are a tie.
BARE, SHAPED, TYPED, MARKED = 1.0, 2.0, 3.0, 8.0
LABEL, ROLE, MARGIN = 2.0, 2.0, 0.5

_SIDE = {"from": 0, "least": 0, "to": 1, "most": 1, "new": 1}


class Offer(NamedTuple):
    slot: Slot
    value: Any
    places: frozenset[int]  # the tokens that it accounts for
    evidence: float
    shares: frozenset[str] = frozenset()  # the parts of a date or a range that it takes
    whole: frozenset[str] = frozenset()  # all the parts that there are
    is_free: bool = False  # words that nothing else explained, so they prove little

    def clashes(self, other: "Offer") -> bool:
        if self.places.isdisjoint(other.places):
            return False
        return not (
            self.whole and self.whole == other.whole and self.shares.isdisjoint(other.shares)
        )


def placed(
    request: Request, slot: Slot, value: Any, span: tuple[int, int], evidence: float
) -> Offer | None:
    """The offer of a stretch of the text, weighed by the label and the role that stand by it."""
    places = request.within(*span)
    if not places or not slot.accepts(value):
        return None
    role, marker = role_at(request, span[1], places[-1])
    taken = set(places)
    if role and slot.role:
        if _SIDE[role] != _SIDE[slot.role]:
            # 3시로 예약 names no end, so that particle rules nothing out.
            is_weak = "to" in (role, slot.role) and _is_weak(request, span[1])
            if not is_weak:
                return None
            evidence -= MARGIN * (slot.kind not in ("day", "clock", "moment"))
        elif (
            slot.kind not in ("day", "clock", "moment")
            or slot.role == "new"
            or not _is_weak(request, span[1])
        ):
            evidence += ROLE
            taken |= marker
    elif slot.role in ("to", "new") and slot.kind != "person":
        evidence -= MARGIN / 2
    evidence += label(request, slot, places)
    if all(request.tokens[at].is_aside for at in places):
        evidence -= MARGIN
    return Offer(slot, value, frozenset(taken), evidence)


def _is_weak(request: Request, end: int) -> bool:
    return not listed("requests", "weak_roles").isdisjoint(request.particles(end))


def role_at(request: Request, end: int, last: int) -> tuple[str, set[int]]:
    """The role that follows a value, and the word that gives it, if it is no particle."""
    following = request.tokens[last + 1 : last + 2]
    roles = lexicon.load("route/requests")["roles"]
    particles = request.particles(end) or request.tokens[last].word.particles
    for role in roles:
        words = listed("requests", "roles", role, "words")
        if request.text[end : request.tokens[last].stop] in words:
            return role, set()
        is_marked = not listed("requests", "roles", role, "particles").isdisjoint(particles)
        if following and following[0].among(words) and (is_marked or not case_marked(particles)):
            return role, {last + 1}
    for role in roles:
        if not listed("requests", "roles", role, "particles").isdisjoint(particles):
            return role, set()
    return "", set()


def case_marked(particles: Iterable[str]) -> bool:
    roles = lexicon.load("route/requests")["roles"]
    return any(
        p in listed("requests", "roles", role, "particles") for role in roles for p in particles
    )


def label(request: Request, slot: Slot, places: range) -> float:
    """How plainly a name of the slot stands beside the value: 밝기를 70, 라지 사이즈."""
    named = request.places(slot.labels)
    tokens, before, after = request.tokens, places[0] - 1, places[-1] + 1
    while before >= 0 and before in request.idle and before not in named:
        if tokens[before].is_verb or tokens[before].lemma in ",.?!":
            break
        before -= 1
    found = 0.0
    if before in named and set(tokens[before].word.particles) <= listed("requests", "naming"):
        earlier = tokens[before - 1] if before and not tokens[before].word.particles else None
        found = LABEL + MARGIN * (before - 1 in named)
        if earlier and before - 1 not in named and not earlier.word.particles:
            # It may be the label of the word before it: 2명 3시, 불고기 피자 라지.
            is_name = earlier.kind == "noun" and slot.kind == "thing"
            found = (
                0
                if earlier.kind == "number" and len(tokens[before].lemma) < 2
                else MARGIN
                if is_name
                else found
            )
    if after in named and set(tokens[places[-1]].word.particles) <= listed("requests", "modifying"):
        found = max(found, LABEL - 2 * MARGIN)
    return found
