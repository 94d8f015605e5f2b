"""Plain contradictions: inside a request, or with an absolute standing instruction."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.clarify.analysis import Analysis
from hangyeol.tools.clarify.conversation import Conversation
from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.clarify.vocabulary import is_in, listed, quoted, say
from hangyeol.tools.korean import numerals
from hangyeol.tools.korean.clauses import Clause
from hangyeol.tools.korean.closed import case_of, group
from hangyeol.tools.korean.phrases import classes_of
from hangyeol.tools.korean.word import Word

_SLACK = 1.3  # 500자로 allows 600, and not 1,500


class Length(NamedTuple):
    said: str
    unit: str
    least: float
    most: float


class Asked(NamedTuple):
    """What a request asks for, worked out once for all the bans that are held against it."""

    kinds: dict[str, Word]
    verbs: dict[str, None]  # a set that keeps its order
    has_two_jobs: bool


def check(said: Utterance, talk: Conversation, analysis: Analysis) -> None:
    if not said.jobs:
        return
    if pair := next(_clashes(said, said), None):
        one, other = pair
        question = say("conflict", one=quoted(one, "와"), other=quoted(other, "은")[:-1])
        analysis.doubt("conflict", question, pair)
    elif not said.opens_a_word("waiver"):
        for rule in reversed(talk.standing[-20:]):
            lifted = any(later.opens_a_word("lifting") for later in talk.said[_place(talk, rule) :])
            if rule.opens_a_word("absolute") and not lifted and next(_clashes(rule, said), None):
                analysis.doubt(
                    "conflict", say("against_standing"), (say("keep_rule"), say("keep_request"))
                )
                return


def _place(talk: Conversation, rule: Utterance) -> int:
    return next((at + 1 for at, said in enumerate(talk.said) if said is rule), len(talk.said))


def _clashes(rule: Utterance, said: Utterance) -> Iterator[tuple[str, str]]:
    """What `rule` demands and what `said` demands, where both cannot hold. They may be one."""
    for one in _lengths(rule):
        for other in _lengths(said):
            if one != other and _exclude(one, other):
                yield one.said, other.said
    wanted = _wanted(said)
    asked = Asked(_by_kind(wanted), dict.fromkeys(said.asked_verbs), _has_two_jobs(said))
    for ban in rule.bans:
        yield from _broken_ban(rule, ban, said, asked)
    for word in _left_out(rule):
        if hit := asked.kinds.get(word.lemma):
            yield word.lemma, hit.lemma
    if rule is not said or not asked.has_two_jobs:
        yield from _opposites(_wanted(rule), wanted, rule is said)


def _lengths(said: Utterance) -> list[Length]:
    words, found = said.words, []
    banned = {word.start for ban in said.bans for word in said.inside(ban)}
    sizes = lexicon.load("contrasts")["characters"]
    exceeds = any(ban.predicate and ban.predicate.lemma in listed("at_least") for ban in said.bans)
    for at, word in enumerate(words[:-1]):
        number = numerals.value(word.lemma) if word.kind == "number" else None
        if number is None or words[at + 1].lemma not in sizes:
            continue
        around = words[max(at - 1, 0) : at + 3]
        lemmas = {w.lemma for w in around} | {p for w in around[1:] for p in w.particles}
        size, unit = float(number), words[at + 1].lemma
        shown = said.text[word.start : words[at + 1].stop]
        if lemmas & listed("per") or group("too") & lemmas:
            continue
        if lemmas & listed("at_least") or (word.start in banned and exceeds):
            bounds = (0, size) if word.start in banned else (size, float("inf"))
        elif lemmas & listed("at_most"):
            bounds = (size, float("inf")) if word.start in banned else (0, size)
        elif any(case_of(w) == "by" for w in words[at + 1 : at + 3]):
            bounds = (size / _SLACK, size * _SLACK)
        else:
            continue
        found.append(Length(shown, unit, *bounds))
    parts = sum(case_of(word) == "topic" and not is_in(word, "length") for word in said.nouns)
    return found[:6] if parts < 2 or len(found) < 2 else []


def _exclude(one: Length, other: Length) -> bool:
    sizes = lexicon.load("contrasts")["characters"]
    mine, theirs = (
        ([1, 1], [1, 1]) if one.unit == other.unit else (sizes[one.unit], sizes[other.unit])
    )
    smaller, larger = sorted((one, other), key=lambda length: sizes[length.unit][0])
    if smaller.most < larger.least:
        return True  # fewer sentences than paragraphs
    return bool(
        one.most * mine[1] < other.least * theirs[0] or other.most * theirs[1] < one.least * mine[0]
    )


def _wanted(said: Utterance) -> list[Word]:
    """The words of what is asked for: not of what is forbidden, left out or taken away."""
    unwanted = {word.start for word in _left_out(said)}
    for clause in said.reading.clauses:
        if clause.predicate and (
            clause.mood == "forbid" or clause.predicate.lemma in listed("remove_verb")
        ):
            unwanted |= {word.start for word in said.inside(clause)}
            unwanted.add(said.words[clause.predicate.first].start)
    corrected = (
        u.first - 1 for c in said.reading.clauses for u in c.units if u.kind in ("instead", "no")
    )
    unwanted |= {said.words[at].start for at in corrected}
    return [word for word in said.words if word.start not in unwanted and word.kind != "quote"]


def _left_out(said: Utterance) -> list[Word]:
    pairs = pairwise(said.words)
    return [one for one, other in pairs if is_in(other, "without") and one.kind == "noun"]


def _by_kind(words: list[Word]) -> dict[str, Word]:
    """The first word that is each noun, or is a kind of it."""
    kinds = lexicon.load("contrasts")["kinds"]
    first: dict[str, Word] = {}
    for word in words:
        lemma = word.lemma.lower()
        for name in (lemma, *(kind for kind in kinds if lemma in kinds[kind])):
            first.setdefault(name, word)
    return first


def _broken_ban(
    rule: Utterance, ban: Clause, said: Utterance, asked: Asked
) -> Iterator[tuple[str, str]]:
    assert ban.predicate is not None
    inside = rule.inside(ban)
    idle = listed("anything", "no_matter")
    nouns = [
        w
        for w in inside
        if w.start in rule.noun_starts and w.lemma not in idle and case_of(w) != "at"
    ]
    changes = rule.verbs.job(ban.predicate.lemma) == "edit"
    spared = listed("aspect") - idle  # 내용은 바꾸지 말고 맞춤법 고쳐줘 asks for nothing forbidden
    if (
        rule is said
        and changes
        and any(w.lemma in idle and not group("too").isdisjoint(w.particles) for w in inside)
    ):
        nouns = []  # 한 글자도 forbids the verb outright
        if not any(case_of(word) == "topic" and word.lemma not in idle for word in said.nouns):
            spared -= listed("rewording")
    first = inside[0].start if inside else rule.words[ban.predicate.first].start
    shown = rule.text[first : rule.words[ban.predicate.last].end]
    if nouns and rule is not said:
        if hit := asked.kinds.get(nouns[-1].lemma):
            yield shown, hit.lemma
    elif nouns:
        hits = [asked.kinds.get(noun.lemma) for noun in nouns]
        uses = ban.predicate.lemma in listed("add_verb", "appears") | asked.verbs.keys()
        if hits[-1] and all(hits) and uses and not asked.has_two_jobs:
            yield shown, hits[-1].lemma
    else:
        job = rule.verbs.job(ban.predicate.lemma)
        for verb in asked.verbs:
            if (
                verb == ban.predicate.lemma
                and not inside
                or (job == "edit" == said.verbs.job(verb) and spared.isdisjoint(said.lemmas))
            ):
                yield shown, verb


def _has_two_jobs(said: Utterance) -> bool:
    topics = sum(
        case_of(word) == "topic" and not group("only") & {*word.particles} for word in said.nouns
    )
    return topics > 1 or said.has("two_jobs") or any(case_of(w) == "with" for w in said.nouns)


def _opposites(ruled: list[Word], wanted: list[Word], within: bool) -> Iterator[tuple[str, str]]:
    for sides in lexicon.load("contrasts")["opposites"]:
        for mine, theirs in (sides, sides[::-1]):
            one = next((word for word in ruled if word.lemma in mine and _prescribes(word)), None)
            other = next(
                (word for word in wanted if word.lemma in theirs and _prescribes(word)), None
            )
            if one and other and (one.use != "adnominal" or _ranks(ruled, wanted)):
                yield one.lemma, other.lemma
    only = [w for w in ruled if "language" in classes_of(w) and case_of(w) == "by"]
    asked = [w for w in wanted if "language" in classes_of(w) and case_of(w) == "by"]
    if only and asked and not within and {w.lemma for w in only}.isdisjoint(w.lemma for w in asked):
        if not ({only[0].lemma, asked[0].lemma} <= listed("korean")):
            yield only[0].lemma, asked[0].lemma


def _prescribes(word: Word) -> bool:
    """Whether the word says how the result should be, and not how the source is."""
    if word.kind == "noun":
        return case_of(word) in ("by", "topic", "")
    return word.kind == "verb" or word.use in ("manner", "adnominal")


def _ranks(ruled: list[Word], wanted: list[Word]) -> bool:
    """높은 순으로, 낮은 게 맨 위에: two ways of saying what comes first."""
    orders = sum("order" in classes_of(word) for word in wanted)
    return ruled == wanted and orders == 1 and any(is_in(word, "top") for word in wanted)
