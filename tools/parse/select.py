"""Chooses the tool of a verb, by its arguments where lexicon/senses.json says they matter."""

from functools import cache
from typing import Any, NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.catalog import Catalog
from hangyeol.tools.korean.clauses import Clause
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.phrases import OBJECT_CASES, Phrase
from hangyeol.tools.korean.sentence import Reading
from hangyeol.tools.parse import kinds

UNREGISTERED = "미등록[{}]"


class Choice(NamedTuple):
    tool: str
    excludes: bool = False  # a filter's phrase names the rows to drop
    rival: str = ""  # another tool that fits as well


@cache
def senses() -> dict[str, list[Any]]:
    rules: dict[str, list[Any]] = {}
    for entry in lexicon.load("senses"):
        for verb in entry["verbs"]:
            rules.setdefault(verb, []).extend(entry["rules"])
    return rules


def choose(
    clause: Clause, phrases: list[Phrase], reading: Reading, catalog: Catalog, on_table: bool
) -> Choice:
    """`on_table` is whether an earlier action hands this one a table."""
    assert clause.predicate is not None
    verb = clause.predicate.lemma
    if verb in senses() and verb not in catalog.declared:
        features = _features(clause, phrases, reading, on_table)
        for rule in senses()[verb]:
            if all(_holds(test, features) for test in rule["if"]):
                return Choice(rule["tool"], rule.get("excludes", False), rule.get("or", ""))
    tool = catalog.verbs.get(verb) or UNREGISTERED.format(verb)
    return Choice(tool, verb in group("excluding"))


def only_groups(clause: Clause, following: Clause, reading: Reading, catalog: Catalog) -> bool:
    """In 지역별로 묶어서 합계 내줘 the first verb is no step: its phrases are the figure's."""
    verb, main = clause.predicate, following.predicate
    if not verb or not main or verb.lemma not in group("grouping_verb") or clause.closes:
        return False
    # With a number of groups or a method, it is clustering.
    said = [reading.words[unit.first] for unit in clause.units]
    clusters = any(word.kind == "number" or "instrument" in kinds.of_word(word) for word in said)
    keyed = not clusters and any(unit.case in ("basis", "by") for unit in clause.units)
    figures = any("statistic" in kinds.of_word(reading.words[u.first]) for u in following.units)
    wanted = clause.mood == following.mood == "request"
    return wanted and keyed and (figures or catalog.verbs.get(main.lemma) == "집계")


def _holds(test: str, features: set[str]) -> bool:
    return features.isdisjoint(_choices(test)) == test.startswith("not ")


@cache
def _choices(test: str) -> frozenset[str]:
    name, colon, choices = test.removeprefix("not ").partition(":")
    return frozenset(name + colon + choice for choice in choices.split("|"))


def names_duplicates(phrase: Phrase, reading: Reading) -> bool:
    return not group("duplicate").isdisjoint(reading.lemmas(phrase))


def _features(clause: Clause, phrases: list[Phrase], reading: Reading, on_table: bool) -> set[str]:
    assert clause.predicate is not None
    features = set(clause.predicate.meanings)
    for phrase in phrases:
        if phrase.case == "to" and reading.head(phrase).lemma in group("speaker"):
            continue
        case = "object" if phrase.case in OBJECT_CASES else phrase.case
        features |= {case, *(f"{case}:{kind}" for kind in kinds.of(phrase, reading))}
        lemmas = reading.lemmas(phrase)
        features |= {f"head:{lemmas[-1]}", *(f"word:{lemma}" for lemma in lemmas)}
        if case in ("by", "quantity") and lemmas[0] in group("one"):
            features.add("one")
        if not group("likeness").isdisjoint(lemmas):
            features.add("likeness")
        if case == "manner" and lemmas[-1] in group("going_out"):  # 메일 나가게 해줘
            features.add("causing")
        if case == "object":
            features |= _of_object(phrase, phrases, reading, on_table)
    said = {reading.words[unit.first].lemma for unit in clause.units}
    derived = {
        "again": not said.isdisjoint(group("anew")),
        "apart": not said.isdisjoint(group("apart")),
        "serial": clause.predicate.link == "then",
        "leading": clause.predicate.link == "and" and not clause.closes,
        "style": "manner" in features or "by:tone" in features,
        "only_quantity": "quantity" in features
        and all(_is_table(p, reading) for p in phrases if p.case in OBJECT_CASES)
        and (on_table or "from:data" in features or "object:data" in features),
    }
    return features | {name for name, holds in derived.items() if holds}


def _is_table(phrase: Phrase, reading: Reading) -> bool:
    return "data" in kinds.of(phrase, reading)


def _of_object(phrase: Phrase, phrases: list[Phrase], reading: Reading, on_table: bool) -> set[str]:
    found = kinds.of(phrase, reading)
    features = {"several"} if phrase.members else set()
    if reading.head(phrase).use == "question":
        features.add("question")
    if names_duplicates(phrase, reading) and ("file" not in found or "literal" in found):
        features.add("duplicates")
    opening = kinds.of_word(reading.words[phrase.first])
    sources = [p for p in phrases if p is not phrase and p.case in ("from", "")]
    in_table = any(_is_table(p, reading) for p in sources) or (on_table and not sources)
    in_table = in_table or (opening >= {"literal", "data"} and phrase.head > phrase.first)
    is_part = found.isdisjoint(("literal", "file", "column", "statistic", "store", "reference"))
    described = kinds.is_condition(phrase, reading)
    names_rows = "row" in found and phrase.head > phrase.first and (described or in_table)
    if names_rows or (in_table and is_part and described and not _asks_for_column(phrase, reading)):
        features.add("rows")
    return features


def _asks_for_column(phrase: Phrase, reading: Reading) -> bool:
    """등급이 VIP인 고객의 이메일 wants a column of the rows, not the rows."""
    before = reading.words[phrase.head - 1]
    return phrase.head > phrase.first and not group("possessive").isdisjoint(before.particles)
