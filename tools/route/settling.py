"""Picks among competing offers, and leaves a tie untaken."""

from collections.abc import Sequence

from hangyeol.tools.route.offers import MARGIN, Offer
from hangyeol.tools.route.slots import TIMES


def is_open(offer: Offer, taken: Sequence[Offer]) -> bool:
    return not any(
        offer.clashes(other) or (offer.slot is other.slot and not offer.slot.is_many)
        for other in taken
    )


def best(offered: Sequence[Offer]) -> Offer | None:
    """The strongest offer that no rival comes near."""
    ranked = sorted(offered, key=lambda o: (-o.evidence, -len(o.places), min(o.places)))
    tied: list[Offer] = []
    for offer in ranked:
        is_rivalled = any(_rivals(offer, other) for other in ranked)
        if not is_rivalled and not any(_competes(offer, other) for other in tied):
            return offer
        tied.append(offer)
    return _by_custom(ranked) if ranked else None


def _competes(offer: Offer, other: Offer) -> bool:
    is_same_slot = offer.slot is other.slot
    if is_same_slot and offer.value == other.value:
        return False
    return offer.clashes(other) or (is_same_slot and not offer.slot.is_many)


def _rivals(offer: Offer, other: Offer) -> bool:
    if other is offer or other.evidence <= offer.evidence - MARGIN or not _competes(offer, other):
        return False
    return not (other.places < offer.places and other.evidence <= offer.evidence)


def _by_custom(ranked: Sequence[Offer]) -> Offer | None:
    """Where evidence ties, a required argument comes first, and a start before its end."""
    tied = [offer for offer in ranked if offer.evidence > ranked[0].evidence - MARGIN]
    tied = [offer for offer in tied if offer.slot.is_required] or tied
    if len(tied) == 1:
        return tied[0]
    first = min(min(offer.places) for offer in tied)
    ends = [offer for offer in tied if offer.slot.role in ("to", "new")]
    starts = [
        o for o in tied if min(o.places) == first and o.slot.role not in ("to", "new", "most")
    ]
    if len(starts) != 1 or not ends:
        return None
    [start] = starts
    others = [o for o in ranked if o.slot is start.slot and o.places.isdisjoint(start.places)]
    if others and len(ends) == 1 and start.places == ends[0].places:
        return ends[0] if min(others[0].places) < first else start
    is_alone = len({offer.places for offer in tied}) == 1
    return start if not is_alone or start.slot.kind in TIMES else None
