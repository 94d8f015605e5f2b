"""One or several: which entry of a list a request takes, and when it takes all the documents."""

import re
from itertools import pairwise

from hangyeol.tools.clarify.references import evidence
from hangyeol.tools.clarify.references.pointers import Pointer
from hangyeol.tools.clarify.references.things import Thing, enumerated
from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.clarify.vocabulary import PLURAL, is_in, kind_of, listed
from hangyeol.tools.korean.closed import case_of
from hangyeol.tools.korean.phrases import classes_of


def meant(pointer: Pointer, said: Utterance, thing: Thing) -> tuple[str, ...]:
    """The entries that may be meant, of which one is to be taken. None means the whole thing."""
    if thing.is_document:
        return ()
    items = listed_for(pointer, said, thing)
    details = [noun for noun in pointer.nouns[:-1] if noun not in listed("entry")]
    if thing.are_options or not pointer.is_spoken:
        picked = named(said, items)
    else:  # 그 표본오차 문제
        picked = [item for item in items if any(noun in item for noun in details)]
    if len(picked) == 1:
        return tuple(picked)
    return () if len(items) < 2 or _is_whole(pointer, said, thing) else items


def listed_for(pointer: Pointer, said: Utterance, thing: Thing) -> tuple[str, ...]:
    """Its options, or the entries that the pointer's noun may mean: 그 문제, of a 퀴즈."""
    if thing.are_options:
        return thing.items
    if "pay" in said.jobs:  # A payment takes one entry, whatever the list is.
        return thing.items or enumerated(thing.text)
    if not pointer.is_spoken or not pointer.nouns or pointer.kind == "turn":
        return ()
    noun = pointer.nouns[0]
    if not listed("entry").isdisjoint(pointer.nouns[:2]):
        is_the_task = thing.request and not thing.head and noun in listed("question")
        return () if is_the_task else enumerated(thing.text)
    is_whole = kind_of(noun) or noun in listed("generic", "code", "aspect", "file", "how_to")
    is_known = evidence.named(pointer.nouns, [thing]) or thing.mentions(noun)
    # Commas alone are too weak a sign of a list for a noun that may mean anything.
    is_list = len(thing.items) > 1 or "\n" in thing.text.strip()
    return enumerated(thing.text) if is_list and not (is_whole or is_known) else ()


def named(said: Utterance, items: tuple[str, ...]) -> list[str]:
    """The entries whose label the request says: its first two words, before any gloss or figure."""
    kept = (said.text[w.start : w.end] for w in said.words if w.start not in said.dismissed)
    spoken, found = "".join(kept).lower(), []
    for item in items:
        name = re.split(r"[(:\]]| - | \d", item, maxsplit=1)[0].strip(" *.[").lower()
        if name in listed("choosable"):  # 방법 1 is not named by 방법
            name = item.partition(":")[0].lower()
        label = "".join(name.split()[:2])
        found += [item] * (len(label) > 1 and label in spoken)
    return found


def is_chosen_vaguely(said: Utterance) -> bool:
    """맘에 드는 걸로 takes an option by words that name none. 더 짧은 걸로 asks for new ones."""
    if "edit" in said.jobs or said.has("anew", "several", "other"):
        return False
    return any(
        is_in(word, "bare_thing") and case_of(word) == "by" and before.kind != "adjective"
        for before, word in pairwise(said.words)
    )


def _is_whole(pointer: Pointer, said: Utterance, thing: Thing) -> bool:
    """Only words in or right after the pointer count: 그 이름으로 손님들 쿠폰 means one name."""
    if not pointer.is_spoken:
        plurals = (lemma for lemma in said.lemmas if lemma[:-1] in thing.words)
        means_all = said.has("all", "whole") or any(w.endswith(PLURAL) for w in plurals)
        pairs = pairwise(said.words)  # 하나는 빼고 does not say which
        if any(is_in(one, "just_one") and is_in(other, "remove_verb") for one, other in pairs):
            return False
        return not is_chosen_vaguely(said) and (means_all or not said.acts_outside)
    head, after = said.words[pointer.last], said.words[pointer.last + 1 : pointer.last + 3]
    noun = (pointer.nouns or (head.lemma,))[0]
    is_changed = said.jobs[:1] in (["edit"], ["study"]) and not said.acts_outside
    if thing.is_loose and is_changed and not (pointer.nouns or case_of(head) == "by"):
        return True
    if thing.is_loose and pointer.nouns and noun in thing.words - thing.kinds - listed("choosable"):
        return not said.acts_outside
    if noun in listed("whole") or head.lemma.endswith(PLURAL) or pointer.kind == "turn":
        return True
    if any(is_in(word, "among") for word in (head, *after[:1])):
        return True
    counts = bool(pointer.nouns) and said.words[pointer.last - 1].kind == "number"  # 이 세 이름
    if counts or any(is_in(word, "each", "how_many") for word in after):
        return True
    if case_of(head) == "by" or (pointer.nouns and not said.works_on_something):
        return False
    as_list = any("format" in classes_of(word) and case_of(word) == "by" for word in said.words)
    as_list = as_list and listed("entry").isdisjoint(pointer.nouns)
    is_fresh = pointer.made and not said.acts_outside
    return as_list or is_fresh or any(is_in(word, "all") for word in after)


def together(
    pointer: Pointer, said: Utterance, found: list[Thing], pool: list[Thing]
) -> list[Thing]:
    """The things that are meant all at once, where `found` are those that the words fit."""
    joins = not {"비교", "병합"}.isdisjoint(said.tools)
    partners = [word.lemma.lower() for word in said.nouns if case_of(word) == "with"][:4]
    documents = [thing for thing in pool if thing.is_document]
    if not all(thing.is_document for thing in found):  # 공지랑 편지 합쳐줘
        spoken = [thing for _, thing in evidence.spoken_of(said, pool) if thing in found]
        is_pair = len(found) == 2 == len({thing.head for thing in spoken})
        return spoken if is_pair and any(thing.kinds & {*partners} for thing in found) else []
    if len(found) == 1:  # In 견적서랑 비교해줘, the one that is named is only the other party.
        if not (joins and any(evidence.fits(noun, found[0]) for noun in partners)):
            return []
        found = documents
    if evidence.count_spoken(said, documents) == len(documents):
        found = documents
    # Each has a word of its own in 3월이랑 5월 일지.
    hits = ([each for each in found if evidence.fits(term, each)] for term in evidence.terms(said))
    is_listed = len({hit[0].name for hit in hits if len(hit) == 1}) == len(found)
    is_joined = joins or bool(partners) or said.has("joining")
    is_all = _means_all(said, found, evidence.is_singular(pointer), joins)
    return found if len(found) > 1 and (is_all or (is_listed and is_joined)) else []


def _means_all(said: Utterance, documents: list[Thing], singular: bool, joins: bool) -> bool:
    """In 이 파일 오타 다 고쳐줘 and 학부모들 보기 쉽게, 다 and 들 say nothing of the documents."""
    if said.has("vague_set") and said.acts_outside:
        return False
    if (count := evidence.count_spoken(said, documents)) is not None:
        return count == len(documents)
    words = said.words[:60]
    plurals = [word for word in words if word.kind == "noun" and word.lemma.endswith(PLURAL)]
    if said.has("each") or any(evidence.is_one_of(word, documents) for word in plurals):
        return True
    if joins and not any(case_of(word) == "with" for word in words[:-1] if singular):
        return len(documents) == 2 or not singular
    every = any(
        before is word or before.kind != "noun" or word.kind == "determiner"
        for before, word in pairwise([words[0], *words])
        if is_in(word, "every")
    )
    pairs = (one for one, other in pairwise(words) if is_in(other, "every"))
    every = every or any(is_in(one, "other") or evidence.is_one_of(one, documents) for one in pairs)
    weighs = said.has("across") and not said.works_on_something
    return not singular and (every or weighs)
