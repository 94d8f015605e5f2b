"""Looks a form up in the word table, and in our own lexicon, whose words count as common."""

from functools import cache, lru_cache
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.korean import morphology

_OWN_COST = 72
_FUNCTION_COST = 55
_FILLER_COST = 30
_CLOSED_TAGS = ("MAG", "MAJ", "NP", "MM", "IC")


class Entry(NamedTuple):
    """One thing that a form can be."""

    tag: str  # with a plus sign, the form is a predicate's stem less its light verb
    cost: int  # ten times the log of its rank by frequency
    joints: str = ""  # the kinds of ending that this shape of a predicate takes
    stem: str = ""


@lru_cache(maxsize=16384)
def entries(form: str) -> tuple[Entry, ...]:
    """All that the form can be, as a whole word or as a shape of a stem."""
    found = [_weighed(entry) for entry in standard(form)]
    if found and len(form) > 1 and form in _function_words():
        best = min(found, key=lambda entry: (bool(entry.stem), entry.cost))
        if best.tag in _CLOSED_TAGS:
            found.append(best._replace(cost=_FUNCTION_COST))
    if len(form) > 1 and form in _own_nouns() and not any(e.tag in ("NP", "NR") for e in found):
        found.append(Entry("NNG", _OWN_COST))
    return tuple(found)


def standard(form: str) -> list[Entry]:
    """What the table alone says of the form."""
    return [entry for entry in _listed(form) if not _is_ignored(form, entry)]


def _listed(form: str) -> list[Entry]:
    # Thousands of short strings would take longer to load than a whole parse does.
    bucket: str = lexicon.load("table/words").get(form[0], "")
    key, found, at = f" {form[1:]}/", [], 0
    while (at := bucket.find(key, at)) >= 0:
        start = at + len(key)
        at = bucket.find(" ", start) % (len(bucket) + 1)
        tag, cost, *rest = bucket[start:at].split("/")
        found.append(Entry(tag, int(cost), *rest))
    return found


def _is_ignored(form: str, entry: Entry) -> bool:
    """Whether this is one of the dictionary's words that hide a commoner reading."""
    ignored = lexicon.load("reading")["ignored"]
    if entry.stem or entry.tag.endswith("+"):
        return (entry.stem or form) in ignored["stems"]
    return form in ignored["words"]


def _weighed(entry: Entry) -> Entry:
    if entry.tag == "VV" and entry.stem in _own_verbs():
        return entry._replace(cost=min(entry.cost, _OWN_COST))
    if entry.tag == "IC":  # Kiwi learnt from speech, where any short word can be a filler.
        return entry._replace(cost=entry.cost + _FILLER_COST)
    return entry


@cache
def _own_nouns() -> frozenset[str]:
    return morphology.nouns().union(
        morphology.action_nouns(), morphology.counters(), lexicon.load("loanwords")
    )


@cache
def _own_verbs() -> frozenset[str]:
    senses = (verb[:-1] for sense in lexicon.load("senses") for verb in sense["verbs"])
    return morphology.verb_stems().union(senses)


@cache
def _function_words() -> frozenset[str]:
    return frozenset().union(*lexicon.load("function_words").values())
