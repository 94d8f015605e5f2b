"""The values that an enum or a boolean may take, each with the words that ask for it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from hangyeol.tools.route import vocabulary
from hangyeol.tools.route.vocabulary import Term, listed

_GLOSS = r"(?<![\w-])['\"`]?{0}['\"`]?\s*(?:[:=(]|-\s|→|[은는])\s*([^,;/|\n.]+)"
_GLOSSED = r"([^,;:/|\n.()]+?)\s*[(=]\s*['\"`]?{0}(?![\w-])"


class Option(NamedTuple):
    value: Any
    name: str  # as a question offers it
    exact: frozenset[str]  # the definition's own words for it
    same: frozenset[str]
    near: frozenset[str] = frozenset()


def of_enum(values: Sequence[Any], description: str, taken: frozenset[str]) -> list[Option]:
    """`taken` names the tool or the argument, and so tells no value from another."""
    values = [value for value in values if value is not None]
    glosses = _glosses([str(value) for value in values], description)
    found = [_option(value, gloss, taken) for value, gloss in zip(values, glosses, strict=True)]
    shared = frozenset.intersection(*(one.same for one in found)) if found[1:] else frozenset()
    return [one._replace(exact=one.exact - shared, same=one.same - shared) for one in found]


def _option(value: Any, gloss: str, taken: frozenset[str]) -> Option:
    spelt = str(value)
    names = [name.strip() for name in re.split("[()·]", gloss) if name.strip()]
    exact = {re.sub(r"[\s_-]", "", name).lower() for name in (spelt, *names)}
    own = vocabulary.terms(spelt) or [vocabulary.term(spelt.lower())]
    if (whole := vocabulary.term("".join(vocabulary.english(spelt)))).same - {whole.word}:
        own = [whole]
    terms = own + vocabulary.terms(gloss)
    same = vocabulary.said(terms) - taken
    if len(own) == 1 and not gloss:
        same |= own[0].same
    same -= listed("requests", "suffixes")
    if spelt.lower() in ("on", "off"):
        same |= listed("deeds", spelt.lower())
    elif not same - exact or len(own) == 1:
        same |= _verbs(own) - taken
    near = frozenset().union(*(term.near for term in terms)) - taken
    return Option(value, names[0] if names else spelt, frozenset(exact), same | exact, near)


def _verbs(terms: Sequence[Term]) -> frozenset[str]:
    """An enum may hold deeds: pause, lock."""
    return frozenset().union(*(vocabulary.verbs_for(vocabulary.base(term.word)) for term in terms))


def _glosses(values: list[str], description: str) -> list[str]:
    """What the description calls each value: `a=가`, `가(a)`, or a list as long as the values."""
    found = []
    for form in _GLOSS, _GLOSSED:
        matches = [
            re.search(form.format(re.escape(value)), description) if value in description else None
            for value in values
        ]
        found.append([match[1].strip() if match else "" for match in matches])
    best = max(found, key=lambda glosses: sum(not gloss.isascii() for gloss in glosses))
    if any(best):
        return best
    for part in re.split(r"[:.]|(?<= )\(|\)$", description):
        items = re.split(r"\s*[,/]\s*(?![^()]*\))", part.strip())
        if len(items) == len(values) > 1 and not part.isascii() and _is_in_order(values, items):
            return items
    return best


def _is_in_order(values: list[str], items: list[str]) -> bool:
    """Whether no item is known to mean a value that stands elsewhere."""
    meant = [vocabulary.said(vocabulary.terms(value)) for value in values]
    for at, item in enumerate(items):
        fitting = [not each.isdisjoint(vocabulary.korean(item)) for each in meant]
        if any(fitting) and not fitting[at]:
            return False
    return True


def of_boolean(
    name: str, description: str, taken: frozenset[str], shared: frozenset[str]
) -> list[Option]:
    """`shared` holds the words that the descriptions of other arguments have too."""
    glosses = {"true": "", "false": ""}
    for match in vocabulary.pattern("slots", "truth").finditer(description):
        glosses[(match[1] or match[4]).lower()] += " " + (match[2] or match[3])
    named = [
        term for term in vocabulary.terms(name) if term.word not in listed("slots", "switches")
    ]
    yes, no = (vocabulary.terms(glosses[key]) for key in ("true", "false"))
    is_switch = not named or vocabulary.said(named) <= taken
    if yes or no:
        true, false = vocabulary.said(yes + named) | _verbs(yes), vocabulary.said(no) | _verbs(no)
    else:
        described = vocabulary.said(vocabulary.terms(description)) - shared
        true = frozenset(w for w in described if len(w) > 1 and not vocabulary.deeds(w)) - taken
        true, false = true | (vocabulary.said(named) - taken), frozenset()
    if is_switch:
        true |= _verbs(named) or vocabulary.deed_words("start", "apply") | {
            *listed("deeds", "setting")
        }
        false |= vocabulary.deed_words("cancel", "unlock", "stop") - true
    return [
        Option(True, "", frozenset(), true - false),
        Option(False, "", frozenset(), false - true),
    ]
