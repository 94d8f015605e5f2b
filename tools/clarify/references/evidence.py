"""How well each thing fits a pointer, and what speaks against the one that fits best."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hangyeol.tools.clarify.references.pointers import Pointer
from hangyeol.tools.clarify.references.things import Thing, is_code
from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.clarify.vocabulary import (
    PLURAL,
    are_kin,
    entry,
    is_genre,
    is_in,
    kind_of,
    listed,
    matches,
)
from hangyeol.tools.korean import numerals
from hangyeol.tools.korean.closed import case_of, group
from hangyeol.tools.korean.word import Word

# Points. Being the latest settles a tie, and never outweighs a name.
_KIND, _NAME, _CONTENT, _LATEST, _POSSIBLE = 12, 8, 4, 2, 1
_MARGIN = 2
_MOST_TERMS = 24


class Fit(NamedTuple):
    thing: Thing
    points: int
    reason: str  # a key of lexicon/messages/clarify.json


def best(pointer: Pointer, said: Utterance, pool: list[Thing], latest: list[Thing]) -> list[Fit]:
    """The thing that fits best, with any that come close. `latest` is what 이거 would mean."""
    documents = [thing for thing in pool if thing.is_document]
    nouns = pointer.names or _apposed(pointer, said)
    told, holder = _told(pointer, said, documents), _holder(pointer, said, documents)
    # Documents came together, so a name counts for all of them unless it tells one from the rest.
    filed = max((_by_name(nouns, each) for each in documents), default=0)
    filed = filed or _NAME * bool(told and not pointer.is_spoken)
    topic = _topic(pointer, said, pool)
    fits = []
    for thing in pool:
        points = filed if thing.is_document else _by_name(nouns, thing) or _NAME * (thing is topic)
        if thing.is_document and told and thing not in told:
            continue
        reason = "by_name" if points or thing in told else "by_only"
        if thing is holder and len(told) != 1:
            points, reason = points + _CONTENT, "by_content"
        if not points and not _is_possible(pointer, thing, pool):
            continue
        if thing in latest and pointer.kind != "past" and not (points and said.acts_outside):
            reason = reason if points or thing.is_document else "by_latest"
            points += _LATEST
        fits.append(Fit(thing, points + _POSSIBLE, reason))
    most = max((fit.points for fit in fits), default=0)
    return [fit for fit in fits if most - fit.points < _MARGIN]


def _by_name(nouns: Sequence[str], thing: Thing) -> int:
    points = 0
    for noun in [noun for noun in nouns if noun not in listed("thing")][:12]:
        if thing.head and matches(noun, thing.head):
            is_clear = noun[1:] or noun == thing.head or len(nouns) < 3
            points += _KIND if noun[1:] and noun in thing.head else _NAME * bool(is_clear)
        elif any(matches(noun, word) for word in thing.words if noun[1:] or noun == word):
            points += _NAME
    return points


def named(nouns: Sequence[str], pool: Sequence[Thing]) -> list[Thing]:
    """The things that the nouns fit best, in their order."""
    points = [_by_name(nouns, thing) for thing in pool]
    most = max(points, default=0)
    return [thing for thing, own in zip(pool, points, strict=True) if own == most > 0]


def _is_possible(pointer: Pointer, thing: Thing, pool: list[Thing]) -> bool:
    """With no name to go by, 아까 그 코드 fits a 함수 and a 쿼리, and 아까 그 글 fits anything."""
    nouns = pointer.names
    is_brought = pointer.kind == "past" and thing.is_document  # 어제 쓴 거 may be attached.
    if not pointer.sure or (pointer.needs_name and not is_brought):
        return False
    if pointer.kind != "past" or not nouns or pool[-1].is_document:
        return True
    is_generic = nouns[-1] in listed("generic", "code") and not _is_other_kind(nouns[-1], thing)
    return is_generic or (len(pool) == 1 and all(map(thing.mentions, nouns)))


def _apposed(pointer: Pointer, said: Utterance) -> list[str]:
    """The name just before a pointer that has none: 워크숍 그거, 그 퀴즈 아까 거."""
    first = max(pointer.last - len(pointer.said.split()) + 1, 0)
    before = said.words[max(first - 1, 0) : first]
    return [w.lemma.lower() for w in before if w.start in said.object_starts and not w.particles]


def is_a_filler(pointer: Pointer, said: Utterance) -> bool:
    """In a question, 그거 may only repeat the noun before it: 중개 수수료 그거 얼마예요?"""
    nouns = [noun for noun in _apposed(pointer, said) if noun not in listed("agent")]
    return not said.jobs and pointer.said in listed("anaphor") and not all(map(kind_of, nouns))


def terms(said: Utterance, *, dismissed: bool = False) -> list[str]:
    """The words that could be part of a name. A number keeps its counter: 3월, 2분기."""
    idle = listed("thing") | listed("file") - listed("file_type")
    words = [word for word in said.words if (word.start in said.dismissed) == dismissed]
    pairs = [(a, b) for a, b in pairwise(words) if {a.kind, b.kind} == {"number", "noun"}]
    found = [a.lemma + b.lemma for a, b in pairs if a.kind == "number" or a.end == b.start]
    found += [word.lemma for word in words if word.kind == "number" and len(word.lemma) > 3]
    found += [
        word.lemma
        for word in words
        if word.kind in ("noun", "literal") and word.lemma not in idle
        if dismissed or word.start in said.noun_starts
        if case_of(word) != "to" or not said.acts_outside
    ]
    return [term.lower() for term in dict.fromkeys(found) if len(term) > 1][:_MOST_TERMS]


def fits(term: str, document: Thing) -> bool:
    if term[0].isdigit():  # 1월 is not 11월
        return any(word.startswith(term) for word in document.words)
    if term[-1].isdigit():
        return any(word.endswith(term) for word in document.words)
    if "." in term:
        return term == document.name.lower()
    return any(matches(term, w) or entry("extensions").get(w) == term for w in document.words)


def told_apart(spoken: Sequence[str], documents: Sequence[Thing]) -> list[Thing]:
    """The documents that some word tells from the rest. Words that agree narrow them down."""
    hits = [{at for at, each in enumerate(documents) if fits(term, each)} for term in spoken]
    hits = [hit for hit in hits if 0 < len(hit) < len(documents)]
    shared = set.intersection(*hits) if hits else set()
    chosen = shared or set().union(*(hit for hit in hits if not any(o < hit for o in hits)))
    return [documents[at] for at in sorted(chosen)]


def _told(pointer: Pointer, said: Utterance, documents: list[Thing]) -> list[Thing]:
    spoken = terms(said) if documents else []
    if is_singular(pointer):  # 회의 전에 봐야 하니 이 파일 요약해줘 does not name the 회의록
        before, _, after = said.text.partition(pointer.said)
        near = " ".join([*before.split()[-1:], pointer.said, *after.split()[:1]]).lower()
        spoken = [term for term in spoken if term in near]
    return [] if _is_new(pointer, said) else told_apart(spoken, documents)


def _is_new(pointer: Pointer, said: Utterance) -> bool:
    """A new text draws on no document for sharing a word with it."""
    draws = any(word.kind == "literal" or case_of(word) == "by" for word in said.words)
    idle = said.has("how_to") or ("create" in said.jobs and not draws)
    return pointer.kind == "source" and not (pointer.sure or pointer.nouns) and idle


def is_singular(pointer: Pointer) -> bool:
    return pointer.kind == "near" and bool(pointer.nouns)


def _holder(pointer: Pointer, said: Utterance, documents: list[Thing]) -> Thing | None:
    """The one document that alone holds the request's nouns."""
    if not documents or is_singular(pointer) or said.acts_outside or _is_new(pointer, said):
        return None
    idle = listed("file", "thing", "aspect", "other", "asking")
    nouns = [w.lemma.lower() for w in said.objects if w.lemma[1:] and w.lemma not in idle][:12]
    nouns = [noun for noun in nouns if not all(fits(noun, each) for each in documents)]
    holders = [d for d in documents if nouns and all(map(d.text.lower().__contains__, nouns))]
    return holders[0] if len(holders) == 1 else None


def is_one_of(word: Word, documents: Sequence[Thing]) -> bool:
    lemma = word.lemma.lower().removesuffix(PLURAL)
    is_generic = lemma in listed("file", "countable", "pronoun")
    return is_generic or (len(lemma) > 1 and any(fits(lemma, each) for each in documents))


def count_spoken(said: Utterance, documents: Sequence[Thing]) -> int | None:
    """How many documents the request speaks of: 두 파일, 파일 세 개, 둘 다. Not 두 줄로."""
    words = said.words[:60]
    for at, word in enumerate(words):
        if word.kind != "number" or not isinstance(count := numerals.value(word.lemma), int):
            continue
        after = words[at + 1] if at + 1 < len(words) else word
        is_counted = is_in(after, "counts_options") and case_of(after) != "by"
        is_counted = is_counted and (not at or is_one_of(words[at - 1], documents))
        is_counted = is_counted or (word.lemma in group("how_many") and case_of(word) != "by")
        if is_counted or (not word.lemma.isdigit() and is_one_of(after, documents)):
            return count
    return None


def spoken_of(said: Utterance, pool: Sequence[Thing]) -> list[tuple[Word, Thing]]:
    """The results whose kind is said, whatever its particle, each with the word that says it."""
    spoken: dict[str, Word] = {}
    heads = {word.start for word in said.heads}
    for at, word in enumerate(said.words):
        if not (word.start in said.noun_starts or (word.kind == "noun" and case_of(word) == "by")):
            continue
        # 공지처럼, 공지 말투로 and 공지 참고해서 change something other than the 공지.
        is_style = word.start in said.object_starts and word.start not in heads
        is_model = is_style or case_of(word) in ("like", "than", "to")
        if said.is_source(at) and case_of(word) != "from":
            is_model = is_model or said.words[at + 1].use in ("", "and", "then")  # not 읽어 보니
        # In 거기에 인사말 넣어줘, the 인사말 is new.
        after = said.words[at : at + 3]
        is_judged = any(each.kind == "adjective" and each.use != "manner" for each in after)
        is_added = said.adds and case_of(word) in ("", "object") and not is_judged and at > 0
        if not (is_model or is_added or is_in(word, "thing")):
            spoken.setdefault(word.lemma.lower(), word)
            is_marked = word.lemma[1:] in listed("subject_marker") and not word.particles
            if is_marked or (word.lemma[2:] and is_genre(word)):  # 시가 may be a 시, 공지문 a 공지
                spoken.setdefault(word.lemma[:-1], word)
    results = (thing for thing in pool if not thing.is_document)
    return [(spoken[max(kinds)], each) for each in results if (kinds := each.kinds & spoken.keys())]


def _topic(pointer: Pointer, said: Utterance, pool: list[Thing]) -> Thing | None:
    """The one result that the request opens with, which a later 그거 takes up: 건배사가 길어."""
    is_free = not pointer.is_spoken or pointer.said in listed("anaphor")
    spoken = spoken_of(said, pool) if is_free else []
    if len(spoken) != 1:
        return None
    [(word, thing)] = spoken
    is_marked = case_of(word) in ("subject", "topic")
    if pointer.kind != "source":
        opens = word in said.words[: min(pointer.last, 3) if pointer.is_spoken else 3]
        return thing if opens and (is_marked or not case_of(word)) else None
    is_shaped = said.is_styled or any(case_of(each) == "by" for each in said.words)
    opens = is_shaped and not said.jobs and word == said.words[0]  # 공지 영어로도 가능?
    return thing if (opens or is_marked) and (len(said.objects) == 1 or not said.jobs) else None


def rivals(fit: Fit, pointer: Pointer, said: Utterance, pool: list[Thing]) -> list[Thing]:
    """The other things that some word of the request names: 회칙은 좋은데 건배사가 밋밋해."""
    thing = fit.thing
    if thing.is_document:
        return _akin(said, thing, pool) if fit.reason == "by_name" else []
    if not (said.works_on_something or fit.reason == "by_latest"):
        return []
    spoken = spoken_of(said, pool)
    own = next((word for word, each in spoken if each is thing), None)
    if own is None and fit.reason == "by_name":  # by a part of its name
        own = next((w for w in said.nouns if thing.head and matches(w.lemma, thing.head)), None)
    found = [
        each
        for word, each in spoken
        if word != own and each is not thing
        if not (own and not word.particles and said.text[word.end : own.start].isspace())
    ]
    if not pointer.is_spoken or any(case_of(word) in ("subject", "topic") for word in said.words):
        filed = told_apart(terms(said), [each for each in pool if each.is_document])
        found += [each for each in filed if thing.words.isdisjoint(each.words)]
    return found


def _akin(said: Utterance, document: Thing, pool: list[Thing]) -> list[Thing]:
    """The documents that a part of one's name fits as well: 규정, of 출장규정 and 취업규칙."""
    spoken = [term for term in terms(said) if fits(term, document)]
    if len(spoken) != 1 or spoken[0] in document.words or not document.head.endswith(spoken[0]):
        return []
    others = (each for each in pool if each.is_document and each is not document)
    return [each for each in others if any(are_kin(spoken[0], word) for word in each.words)]


def is_doubtful(fit: Fit, pointer: Pointer, said: Utterance, pool: list[Thing]) -> bool:
    """Whether a word of the request speaks against the thing."""
    thing, is_latest = fit.thing, fit.reason == "by_latest"
    if len(pool) == 1 and _needs_two(pointer, said, thing):
        return True
    if pool[1:] and (spans(said, thing) or (is_latest and _has_stray_pointer(said, pointer))):
        return True
    if not is_latest and (pool[1:] or said.acts_outside) and _is_misnamed(said, thing):
        return True
    if fit.reason in ("by_name", "by_content") or (thing.is_document and pointer.kind == "near"):
        return False
    heads = [word for word in said.heads if not said.adds or case_of(word) == "at"]
    nouns = pointer.nouns if pointer.is_spoken else [word.lemma.lower() for word in heads]
    if pointer.kind != "source" and (kind := next(filter(kind_of, nouns), "")):
        if (pool[0].is_document and not thing.is_document) or _is_other_kind(kind, thing):
            return True
        if is_latest and not pointer.is_spoken and "edit" not in said.jobs:
            return kind_of(kind) == "text" and not thing.mentions(kind)  # 계약서 요약해줘
    if not is_latest or pointer.kind != "near" or not nouns or any(map(thing.mentions, nouns)):
        return False
    if is_before_the_eyes(pointer) or nouns[0] in listed("file_only"):
        return thing.origin == "reply" or said.acts_outside
    if pool[1:] and pool[1].is_document and nouns[0] not in listed("generic", "aspect", "how_to"):
        return True  # 이 지원자 may be any of the documents.
    is_text = kind_of(nouns[0]) == "text" or nouns[0] in listed("generic", "code")
    return said.acts_outside and not (thing.items or is_text)


def _needs_two(pointer: Pointer, said: Utterance, only: Thing) -> bool:
    """두 파일 비교해줘, 이거랑 같이 써도 돼? and 저번 거랑 같은 톤으로 speak of a second thing."""
    if only.is_document:
        return said.has("file") and (count_spoken(said, [only]) or 1) > 1
    is_other = pointer.kind == "past" or (pointer.said in listed("at_hand") and not said.objects)
    return is_other and case_of(said.words[pointer.last]) in ("with", "like")


def is_before_the_eyes(pointer: Pointer) -> bool:
    """이 에러 and 이 상품 are what the speaker is looking at, and no reply stands for them."""
    is_here = pointer.kind == "near" and pointer.said.startswith(tuple(listed("here")))
    return is_here and not listed("seen", "shown").isdisjoint(pointer.nouns)


def _is_other_kind(noun: str, thing: Thing) -> bool:
    """Whether the thing is plainly not what the noun names: a 편지 is no 계약서 and no 코드."""
    kind = kind_of(noun)
    if not kind or thing.mentions(noun) or named([noun], [thing]):
        return False
    if not thing.is_document and (kind == "data" or (kind == "program" and is_code(thing.text))):
        return False  # any result may be laid out as a table or a list
    names = thing.words - listed("format_name") if thing.is_document else {thing.head}
    kinds = {kind_of(name) for name in names} - {""}
    is_akin = any(are_kin(noun, name) for name in names)
    return bool(kinds) and not is_akin and (kind not in kinds or kind == "text")


def _is_misnamed(said: Utterance, thing: Thing) -> bool:
    """Whether only the kind fits, and the word before it does not: 환불 메일 for a 사과 메일."""
    has_details = len(thing.words - listed("format_name")) > 1
    idle = listed("no_topic", "past", "recent", "pointer", "file", "attachment", "thing")
    words = said.words[:60]
    for at, (one, other) in enumerate(pairwise(words)):
        lemma, kind = one.lemma.lower(), other.lemma.lower()
        if one.particles or one.start in said.dismissed or other.kind != "noun":
            continue
        is_partial = len(kind) > 1 and kind in thing.head and kind != thing.head
        is_kind = kind_of(kind) and any(matches(kind, word) for word in thing.words)
        # 인사 is not even the kind of a 인사말, so any word before it counts: 마무리 인사.
        is_loose = is_partial and not thing.head.endswith(kind) and not thing.is_document
        if is_loose and lemma in listed("aspect", "front", "back"):
            return True
        if not (is_loose or has_details and (is_kind or is_partial)) or lemma in listed("aspect"):
            continue
        if at and words[at - 1].kind == "number" and is_in(one, "period"):
            dated = any(word[0].isdigit() and word.endswith(one.lemma) for word in thing.words)
            return dated and not fits(words[at - 1].lemma + lemma, thing)
        if one.start in said.object_starts and len(lemma) > 1 and lemma not in idle:
            return not (fits(lemma, thing) or thing.mentions(lemma))
    return False


def spans(said: Utterance, thing: Thing) -> bool:
    """Whether the number that picked the thing shares its counter with another: 1, 2강."""
    counters = listed("ordinal") | {word.lstrip("0123456789") for word in thing.words}
    found = re.findall(r"\d[,~·-]\d{1,2}([^\W\d]{1,2})", said.text.replace(" ", ""))
    return any(after in counters or after[0] in counters for after in found)


def _has_stray_pointer(said: Utterance, pointer: Pointer) -> bool:
    """A word that looks back or picks one out, and that nothing accounts for: 아까, 민수 거."""
    words = [word for word in said.words if word.start not in said.dismissed]
    if not said.has("recent") and pointer.kind != "turn":
        if any(is_in(w, "earlier") and case_of(w) not in ("like", "than") for w in words):
            return True
    return not pointer.is_spoken and any(
        owner.kind in ("noun", "number") and case_of(owner) in ("", "of", "at")
        for owner, word in pairwise(words)
        if is_in(word, "bare_thing") and case_of(word) != "by"
        if not is_in(owner, "recent", "no_topic")
    )
