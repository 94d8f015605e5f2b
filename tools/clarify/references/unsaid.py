"""What a request with no pointing word may still need: its object, or a source that it names."""

from itertools import pairwise

from hangyeol.tools.clarify.jobs import OUTSIDE
from hangyeol.tools.clarify.references import entries, evidence
from hangyeol.tools.clarify.references.pointers import Pointer
from hangyeol.tools.clarify.references.things import Thing
from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.clarify.vocabulary import (
    DO,
    PLURAL,
    is_in,
    is_information,
    kind_of,
    listed,
    needs_topic,
)
from hangyeol.tools.korean.closed import case_of
from hangyeol.tools.korean.phrases import classes_of
from hangyeol.tools.korean.word import Word

_MATERIAL = ("text", "data", "file", "program", "media")
_NO_OBJECT = ("thing", "all", "asking", "passage", "part")


def find(said: Utterance, pool: list[Thing]) -> Pointer:
    """It is sure if the work cannot be done without some thing, and else takes only a named one."""
    if absent := _absent(said, pool):
        return Pointer("source", absent, -1, needs_name=True)
    if not said.works_on_something or _searches_first(said):
        return _source(said, pool)
    objects = [word for word in said.objects if not is_in(word, "aspect")]
    if said.acts_outside:  # 거래처에 says where to, and names no 거래처 메일
        objects = [word for word in objects if case_of(word) != "at" or is_information(word)]
    dated = [word for word in said.nouns if "time" in classes_of(word) and not word.particles]
    found = Pointer("object", "", -1, tuple(word.lemma.lower() for word in objects + dated))
    if said.acts_outside:
        return _acted_on(found, said, objects, pool)
    return found._replace(sure=not _brings_its_own(said, objects, pool))


def _absent(said: Utterance, pool: list[Thing]) -> str:
    """What is to be looked at and never came: 사진에 있는 대로, 링크 내용, 답장 보고."""
    if said.has("how_to") or any(thing.origin != "reply" for thing in pool):
        return ""
    for at, (word, after) in enumerate(pairwise(said.words[:40])):
        is_marked = said.is_source(at) and case_of(word) != "from"
        is_shown = is_in(word, "shown") and (is_marked or is_in(after, "contents"))
        is_text = is_marked and pool and said.asked and kind_of(word.lemma)
        is_at_hand = evidence.named([word.lemma], pool) or any(t.mentions(word.lemma) for t in pool)
        if (
            (is_shown or is_text)
            and not is_at_hand
            and not any(w.kind == "literal" for w in said.words)
        ):
            return word.lemma
    return ""


def _searches_first(said: Utterance) -> bool:
    """반도체 뉴스 찾아서 요약해줘 finds its own material. Nothing found is deleted or bought."""
    first = [said.verbs.catalog.verbs.get(verb) for verb in said.asked_verbs[:1]]
    end = said.words[min(said.first_link, len(said.words) - 1)].start
    is_described = sum(word.start < end for word in said.objects) > 1
    return first == ["검색"] and is_described and {"delete", "pay"}.isdisjoint(said.jobs)


def _source(said: Utterance, pool: list[Thing]) -> Pointer:
    """A question or a new text needs no material, but may name some: 회의록 보고 메일 써줘."""
    job = said.jobs[0] if said.jobs else ""
    sources = [
        w for at, w in enumerate(said.words) if w.start in said.noun_starts and said.is_source(at)
    ]
    needed = [word for word in sources if case_of(word) != "from" and is_information(word)]
    files = listed("file_only") - listed("file_type")
    if job == "other":  # a verb that we do not know may still work on a result
        heads = {thing.head for thing in pool}
        sources += [word for word in said.objects if word.lemma in heads]
        needed += [word for word in said.heads[-1:] if word.lemma in files]
    found = Pointer("source", "", -1, tuple(word.lemma.lower() for word in sources), sure=False)
    if said.has("how_to"):
        return found
    documents = [thing for thing in pool if thing.is_document]
    made = (
        said.heads[-1:] if job == "create" else []
    )  # It is new, even if a document is of its kind.
    nouns = (
        word.lemma.lower().removesuffix(PLURAL) for word in said.nouns[:24] if word not in made
    )
    names = {name for each in documents for name in each.words}
    filed = [n for n in nouns if n[1:] and (n in files or any(name.endswith(n) for name in names))]
    if documents and filed:
        return found._replace(nouns=(*found.nouns, *filed), sure=True)
    if all(is_in(word, "thing", "asking", "about_a_reply") for word in said.objects):
        # 이어서 써줘 and 어느 게 나아? have no subject of their own.
        leans = [word for word in said.words if is_in(word, "leaning")]
        if leans and not said.background and (job or said.is_question or len(said.spoken) < 3):
            return found._replace(said=said.text[leans[0].start : leans[0].end], sure=True)
        if pool and (
            not listed("explaining").isdisjoint(said.asked_verbs) or (job and said.objects)
        ):
            return found._replace(sure=True)
    if len(documents) < len(pool):
        return found._replace(sure=said.carries_on or (job == "create" and not said.nouns))
    if documents:
        return found._replace(sure=bool(needed) or _rests_on(said, documents))
    is_missing = bool(job and needed) and not _brings_its_own(said, needed, pool)
    return found._replace(said=needed[-1].lemma, sure=True) if is_missing else found


def _rests_on(said: Utterance, documents: list[Thing]) -> bool:
    """대본 써줘, 둘 중 누가 나아? and 이번 강의로 퀴즈 내줘 have only the documents to go by."""
    if "create" in said.jobs and all(needs_topic(w) or is_in(w, "no_topic") for w in said.nouns):
        return True
    weighs = said.has("across") and said.has("comparing")
    takes_all = "create" not in said.jobs and (weighs or is_in(said.words[0], "every"))
    builds = any(
        is_in(one, "current") and case_of(other) in ("by", "from")
        for one, other in pairwise(said.words)
        if "time" not in classes_of(other)
    )
    return takes_all or builds or evidence.count_spoken(said, documents) == len(documents)


def _acted_on(found: Pointer, said: Utterance, objects: list[Word], pool: list[Thing]) -> Pointer:
    """An outside action takes what is at hand or is spelt out. A bare 파일 is neither."""
    spelt_out = found._replace(sure=False)
    if any(w.kind == "literal" and w.lemma[0] != "#" and "@" not in w.lemma for w in objects):
        return spelt_out
    if said.moves_money or any(word.use == "reported" for word in said.words):
        return spelt_out
    deletes, pays, latest = "delete" in said.jobs, "pay" in said.jobs, pool[-1] if pool else None
    own = [
        word
        for word in said.heads
        if word.kind != "literal"
        and word.lemma not in listed(*_NO_OBJECT)
        and case_of(word) != "at"
        if classes_of(word).isdisjoint(("human", "site"))
        if deletes
        or not ("channel" in classes_of(word) or said.verbs.job(word.lemma + DO) in OUTSIDE)
    ]
    if not own:
        return (
            spelt_out if pays and not (latest and (latest.items or latest.is_document)) else found
        )
    head = own[-1]
    if latest and (not latest.is_document or len(pool) == 1):
        if pays and latest.items[1:] and (entries.named(said, latest) or len(objects) < 2):
            return found
        # 날짜 지워줘 takes something out of the text, and 사진 지워줘 may not.
        is_a_part = is_in(head, "removable") and not latest.is_document
        is_in_text = any(word.lemma in latest.text for word in own[:12])
        if deletes and not is_in(head, "file") and (is_in_text or is_a_part):
            return found
    is_exact = any(word.kind == "number" for word in said.words) or len(said.nouns) > 1
    is_stored = is_information(head) and not is_in(head, "appointment")
    if (deletes and is_in(head, "bin")) or (is_exact and not is_stored and (pays or deletes)):
        return spelt_out  # 내일 3시 회의 취소해줘
    return found._replace(said=head.lemma, needs_name=True)


def _brings_its_own(said: Utterance, objects: list[Word], pool: list[Thing]) -> bool:
    """전기차 장단점 비교해줘 names its subject, and needs no material."""
    if any(word.kind == "literal" and "@" not in word.lemma for word in objects):
        return True
    if pool and (pool[0].is_document or "edit" in said.jobs):
        return False
    objects = [word for word in objects if word.kind != "literal" and case_of(word) != "at"]
    topics = [word for word in objects if word.lemma not in listed(*_NO_OBJECT)]
    figures = sum(word.kind == "number" for word in said.words)
    # The clause of 늦는다고 남겨줘 or 왜 안 되는지 확인해줘 is the object.
    has_clause = any(word.use in ("reported", "question") for word in said.words[:-1] if topics)
    if (said.is_question and figures > 1) or _is_spelt_out(said):
        return True
    if not topics:
        return figures > 0 and "집계" in said.tools
    head = topics[-1]
    texts = [word for word in topics if _is_material(word)]
    if "edit" in said.jobs and not (said.background or has_clause):
        is_known = len(topics) > 1 and is_in(head, "recipe")
        return is_known or not (said.has("flawed") or texts or any(map(is_information, topics)))
    if has_clause and not any(
        kind_of(word.lemma) for word in texts if "channel" not in classes_of(word)
    ):
        return True
    is_fetched = len(topics) > 1 and head.lemma.endswith(tuple(listed("fetchable")))
    return head not in texts or is_fetched or "create" in said.jobs


def _is_spelt_out(said: Utterance) -> bool:
    """5km 마일로 바꿔줘, 고맙습니다 영어로 번역해줘, or words to search by: 엑셀 빈 칸 제거."""
    first, *rest = said.words
    is_an_amount = first.kind == "number" and len(rest) > 1 and case_of(rest[0]) in ("", "object")
    if is_an_amount and rest[1].kind == "noun" and is_in(rest[1], "unit"):
        return True
    pairs = pairwise(said.words)
    if "번역" in said.tools and any(
        a.use == "statement" and "language" in classes_of(b) for a, b in pairs
    ):
        return True
    return first.lemma.lower() in listed("software") and len(rest) > 2 and rest[-1].kind == "noun"


def _is_material(word: Word) -> bool:
    return not classes_of(word).isdisjoint(_MATERIAL) or is_in(word, "needs_topic", "file")
