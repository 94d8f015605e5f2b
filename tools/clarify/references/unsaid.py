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
    is_genre,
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
_NO_OBJECT = ("thing", "all", "asking", "passage", "part", "first", "last")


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
    is_given = any(t.origin != "reply" for t in pool) or any(
        w.kind == "literal" for w in said.words
    )
    if is_given or said.has("how_to") or not said.jobs:
        return ""
    for at, (word, after) in enumerate(pairwise(said.words[:40])):
        is_marked = said.is_source(at) and case_of(word) != "from"
        is_shown = is_in(word, "shown") and (is_marked or is_in(after, "contents"))
        if is_shown or (is_marked and pool and kind_of(word.lemma)):
            if not evidence.named([word.lemma], pool) and not any(
                t.mentions(word.lemma) for t in pool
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
    marked = (word for at, word in enumerate(said.words) if said.is_source(at))
    sources = [word for word in marked if word.start in said.noun_starts]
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
    # What is to be written is new, even if a document is of its kind.
    made = said.heads[-1:] if job == "create" else []
    nouns = (w.lemma.lower().removesuffix(PLURAL) for w in said.nouns[:24] if w not in made)
    names = {name for each in documents for name in each.words}
    filed = [n for n in nouns if n[1:] and (n in files or any(name.endswith(n) for name in names))]
    if documents and filed:
        return found._replace(nouns=(*found.nouns, *filed), sure=True)
    if all(is_in(word, "thing", "asking", "about_a_reply") for word in said.objects):
        # 이어서 써줘 and 어느 게 나아? have no subject of their own.
        leans = [word for word in said.words if is_in(word, "leaning")]
        if leans and not said.background and (job or said.is_question or len(said.spoken) < 2):
            return found._replace(said=said.text[leans[0].start : leans[0].end], sure=True)
        explains = not listed("explaining").isdisjoint(said.asked_verbs)
        if (explains and (pool or not said.nouns)) or (pool and job and said.objects):
            return found._replace(sure=True)
    if len(documents) < len(pool):
        # 살 거 목록으로 뽑아줘 gives the latest result a new shape.
        is_reshaped = job == "create" and (said.is_styled or not said.nouns)
        is_reshaped = is_reshaped and not any(map(is_genre, said.heads)) and not said.heads[1:]
        return found._replace(sure=said.carries_on or is_reshaped)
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
    things = (w for w in said.heads if w.kind != "literal" and case_of(w) != "at")
    own = [w for w in things if not (is_in(w, *_NO_OBJECT) or {"human", "site"} & classes_of(w))]
    if not deletes:  # 문자 보내줘 and 송금 해줘 name the way, and no object
        own = [w for w in own if "channel" not in classes_of(w)]
        own = [w for w in own if said.verbs.job(w.lemma + DO) not in OUTSIDE]
    if not own:
        is_offered = latest and (latest.items or latest.is_document)
        return spelt_out if pays and not is_offered else found
    head = next(filter(is_information, reversed(own)), own[-1]) if deletes else own[-1]
    if latest and (not latest.is_document or len(pool) == 1):
        if pays and latest.items[1:] and (entries.named(said, latest.items) or len(objects) < 2):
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
    if has_clause and all("channel" in classes_of(w) or not kind_of(w.lemma) for w in texts):
        return True
    is_fetched = len(topics) > 1 and head.lemma.endswith(tuple(listed("fetchable")))
    return head not in texts or is_fetched


def _is_spelt_out(said: Utterance) -> bool:
    """5km 마일로 바꿔줘, 고맙습니다 영어로 번역해줘, or words to search by: 엑셀 빈 칸 제거."""
    first, *rest = said.words
    is_an_amount = first.kind == "number" and len(rest) > 1 and case_of(rest[0]) in ("", "object")
    if is_an_amount and rest[1].kind == "noun" and is_in(rest[1], "unit"):
        return True
    quoted = (one for one, other in pairwise(said.words) if "language" in classes_of(other))
    if any(word.use == "statement" or word.kind == "copula" for word in quoted):
        return True
    return first.lemma.lower() in listed("software") and len(rest) > 2 and rest[-1].kind == "noun"


def _is_material(word: Word) -> bool:
    return not classes_of(word).isdisjoint(_MATERIAL) or is_in(word, "needs_topic", "file")
