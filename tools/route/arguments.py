"""Puts the values that were taken into the shape of the schema."""

from collections.abc import Sequence
from typing import Any

from hangyeol.tools.route.offers import Offer
from hangyeol.tools.route.slots import EACH, Slot


def of(slots: Sequence[Slot], offers: Sequence[Offer]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    offers = sorted(offers, key=lambda offer: min(offer.places))
    for slot in slots:
        own = [offer for offer in offers if offer.slot is slot]
        if own and slot.is_joined:
            own = [own[0]._replace(value=", ".join(str(offer.value) for offer in own))]
            offers = [offer for offer in offers if offer.slot is not slot] + own
        for offer in own:
            _put(found, slot.path, offer.value, _item(offer, offers))
    return found


def uneven(offers: Sequence[Offer]) -> list[int]:
    """The tokens of a value that some items of an array have and others lack: 두부랑 우유 2개."""
    for offer in offers:
        if EACH in offer.slot.path[:-1]:
            items = sorted(_item(other, offers) for other in offers if other.slot is offer.slot)
            if items != list(range(len(_openers(offer, offers)))):
                return sorted(offer.places)
    return []


def _item(offer: Offer, offers: Sequence[Offer]) -> int:
    """Which item of its array a value belongs to."""
    begun = sum(min(other.places) <= min(offer.places) for other in _openers(offer, offers))
    return max(begun - 1, 0)


def _openers(offer: Offer, offers: Sequence[Offer]) -> list[Offer]:
    """The values that each begin an item of the offer's array: those of its first slot spoken."""
    fellows = [other for other in offers if other.slot.path[:-1] == offer.slot.path[:-1]]
    first = min(fellows, key=lambda other: min(other.places))
    return [other for other in fellows if other.slot is first.slot]


def _put(into: Any, path: Sequence[str], value: object, item: int) -> None:
    key, rest = path[0], path[1:]
    inner: object = [] if rest[:1] == (EACH,) else {}
    if isinstance(into, list) and rest:
        into += [[] if inner == [] else {} for _ in range(item + 1 - len(into))]
        _put(into[item], rest, value, item)
    elif isinstance(into, list):
        into += [value] * (value not in into)
    elif rest:
        _put(into.setdefault(key, inner), rest, value, item)
    else:
        into[key] = value
