"""The jobs that a request asks for: its verbs' usual ones, unless its other words show others."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from hangyeol.tools.catalog import Catalog
from hangyeol.tools.clarify.vocabulary import DO, is_genre, is_in, kind_of, listed
from hangyeol.tools.korean.closed import PREDICATIVE, case_of, group
from hangyeol.tools.korean.phrases import classes_of
from hangyeol.tools.korean.word import Word

if TYPE_CHECKING:
    from hangyeol.tools.clarify.utterance import Utterance

# edit changes a text; study makes something else from one; the last four act on the world.
Job = Literal["edit", "study", "create", "empty", "other", "send", "publish", "pay", "delete"]
OUTSIDE = frozenset({"send", "publish", "pay", "delete"})

_LISTED: tuple[Job, ...] = ("publish", "pay", "send", "delete", "empty", "edit", "create", "study")
_TOOL_JOBS: dict[str, Job] = {
    "고쳐쓰기": "edit",
    "작성": "create",
    "결과_전송": "send",
    "삭제": "delete",
    "검색": "other",
    "결과_표시": "other",
    "모델_학습": "other",
}


class Verbs:
    """The verbs that name a job: the catalog's, and clarify's own."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog

    def __contains__(self, verb: object) -> bool:
        return verb in self.catalog.verbs or (
            isinstance(verb, str) and len(verb) > 3 and self.job(verb) not in ("other", "empty")
        )

    def job(self, verb: str) -> Job:
        if verb in self.catalog.declared:
            return "other"
        tool = self.catalog.verbs.get(verb)
        by_tool = _TOOL_JOBS.get(tool, "study") if tool else "other"
        return next((job for job in _LISTED if verb in listed(f"{job}_verb")), by_tool)


def read(said: "Utterance") -> list[Job]:
    named = [word for word in said.objects if not is_in(word, "thing")]
    of_verb = {verb: _of_verb(said, verb, named) for verb in set(said.asked_verbs)}
    jobs = [of_verb[verb] for verb in said.asked_verbs]
    return jobs or ([job] if (job := _of_fragment(said, named)) else [])


def moves_money(said: "Utterance") -> bool:
    named = "pay" in said.jobs and any(noun + DO in listed("transfer_verb") for noun in said.lemmas)
    return named or any(_deposits(said, verb) for verb in set(said.asked_verbs))


def _of_verb(said: "Utterance", verb: str, named: Sequence[Word]) -> Job:
    """`named` holds the objects that say more than 거."""
    job = said.verbs.job(verb)
    if verb not in said.verbs.catalog.declared and (hidden := _hidden(said, verb, named)):
        return hidden
    if job in ("publish", "edit") and verb in listed("entering") and _is_an_entry(said):
        return "other"
    if job in OUTSIDE:
        return _stays_inside(said, verb, named) or job
    only_styles = said.is_styled and not named
    if job == "other" and only_styles and not said.is_question:
        return "study"  # 표로 보여줘
    mends = bool(named) and all(is_in(word, "flaw") for word in named)
    # 보고서 문체로 한 문단 써줘 names nothing new.
    only_styles = said.is_styled and all(is_in(w, "passage") or w not in said.heads for w in named)
    if job == "create" and (mends or only_styles or said.has("anew")):
        return "edit"
    if job == "create" and verb in listed("add_verb") and _rewrites(said, named):
        return "edit"
    if job == "empty" and any(w.use == "manner" and not is_in(w, "how") for w in said.words):
        return "edit"
    if job == "empty" and said.is_styled and not said.has("standing"):
        return job if said.has("how") else "edit"
    if verb in group("requesting") and named and is_genre(named[-1]) and not said.points():
        return "create"
    return job


def _is_an_entry(said: "Utterance") -> bool:
    """3시에 면담 일정 등록해줘 spells out what goes into the speaker's own calendar."""
    books = [word for word in said.words if word.lemma.startswith(tuple(listed("own_book")))]
    rest = [word for word in said.nouns if word not in books]
    if said.points() or any(_is_a_site(word) or kind_of(word.lemma) == "text" for word in rest):
        return False
    is_dated = any(word.kind == "number" or "time" in classes_of(word) for word in said.words)
    is_the_place = any(case_of(word) in ("at", "from") for word in books)
    is_new = books and (is_dated or said.material) and not (said.names and said.adds)
    return bool(rest and is_the_place or is_new) and not said.has("earlier")


def _rewrites(said: "Utterance", named: Sequence[Word]) -> bool:
    """쓰다 and 적다 change a result that is named as the place, or with nothing but a style."""
    result = next((word for word in named if word.lemma in said.names), None)
    if result is None:
        return False
    place, *after = said.words[said.words.index(result) :]
    if not place.particles and after and is_in(after[0], "front", "back"):
        place, *after = after  # 공지 끝에
    if case_of(place) == "at":  # but 메일에 답장 써줘 and 공지에 쓸 표어 ask for a new text
        last = said.objects[-1]
        is_new = last is not result and is_genre(last) and group("too").isdisjoint(last.particles)
        return not is_new and not any(word.use == "adnominal" for word in after[:1])
    is_another = said.has("one") or any(case_of(word) == "to" for word in said.words)
    is_shaped = said.is_styled or said.has("length_unit")
    return is_shaped and [*named] == said.words[:1] and not is_another


def _goes_into(said: "Utterance", name: str) -> bool:
    return any(w.lemma in listed(name) and case_of(w) in ("at", "by") for w in said.words)


def _deposits(said: "Utterance", verb: str) -> bool:
    """돈 보내줘, 5만 원 쏴줘, 계좌로 넣어줘."""
    if verb in listed("transfer_verb"):
        return True
    if verb not in listed("deposit_verb") or any(w.use == "reported" for w in said.words):
        return False
    if said.verbs.job(verb) != "send":  # 넣다 and 내다 mostly work on a text
        return _goes_into(said, "account") and not any(map(is_genre, said.nouns))
    paid = [w for w in said.words if is_in(w, "money", "currency")]
    return bool(paid) and not any(is_genre(w) and w.start > paid[0].start for w in said.heads)


def _hidden(said: "Utterance", verb: str, named: Sequence[Word]) -> Job | None:
    """An outside action behind a verb that does not name it."""
    if _deposits(said, verb):
        return "pay"
    if verb in listed("fling_verb"):  # 메일 날려줘, 팀원들한테 돌려줘, 공개로 돌려줘
        is_sent = any(case_of(w) == "to" or "channel" in classes_of(w) for w in said.nouns)
        if is_sent or said.has("everyone"):
            return "send"
        if said.has("public"):
            return "publish"
    if verb in listed("lowering"):
        return "edit" if said.has("degree") or said.is_styled else "delete"
    if verb in listed("exporting") and not any(map(_says_how_to_save, said.nouns)):
        return "publish"
    if verb in listed("deposit_verb") and _goes_into(said, "bin"):
        return "delete"
    if said.verbs.job(verb) == "other" and (job := _by_its_goal(said, verb)):
        return job
    if verb not in listed("empty_verb", "pressing") or verb in listed("add_verb"):
        return None
    if any(is_in(w, "goes_out") and w.use == "manner" for w in said.words[-4:]):
        return "send" if all(map(is_genre, named)) else None  # 이거 나가게 해줘
    # 입금 처리 부탁해, 발송 버튼 눌러줘
    nouns = [w for w in said.objects if not is_in(w, "work", "control")]
    job = said.verbs.job(nouns[-1].lemma + DO) if nouns and not is_genre(nouns[-1]) else None
    return job if job in OUTSIDE else None


def _by_its_goal(said: "Utterance", verb: str) -> Job | None:
    """Whatever the verb, it reaches others if it has a recipient: 걔한테 찔러줘, 위에 보고해줘."""
    tool = said.verbs.catalog.verbs.get(verb)
    if verb in listed("teaching") or tool not in (None, "결과_표시"):
        return None
    clause = next(c for c in said.asked if c.predicate and c.predicate.lemma == verb)
    if clause.predicate and said.words[clause.predicate.last].kind == "copula":
        return None  # 회사 분들한테 보여줄 거라 only gives a reason
    for word in reversed(said.inside(clause)):
        if word.kind in PREDICATIVE and word.use != "manner":
            break  # 고양이한테 좋은 음식 알려줘
        if word.lemma in group("asking") | listed("for_whom"):
            break  # the table reads the 줄 of 신입한테 줄 과제 as a noun
        if is_in(word, "agent", "screen"):
            continue
        case, kinds = case_of(word), classes_of(word)
        if case == "to":
            return "send"
        if case == "at" and tool is None:
            if is_in(word, "superior") or not kinds.isdisjoint(("human", "channel")):
                return "send"
            if "site" in kinds or is_in(word, "there"):
                return "publish"
    return None


def _says_how_to_save(word: Word) -> bool:
    return word.kind == "literal" or "format" in classes_of(word) or case_of(word) == "by"


def _stays_inside(said: "Utterance", verb: str, named: Sequence[Word]) -> Job | None:
    """The harmless job behind a verb that mostly names an outside action."""
    head = named[-1].lemma if named else ""
    is_a_part = head in listed("aspect", "passage")
    if said.verbs.job(verb) == "delete":
        postpones = verb in listed("postponing") and said.has("back")
        return "edit" if is_a_part or postpones else None
    if verb in listed("raising"):  # 난이도 올려줘, 150만 원으로 올려줘, 결론을 위로 올려줘
        has_place = any(case_of(w) == "at" and "place" in classes_of(w) for w in said.nouns)
        to_amount = any(a.kind == "number" and case_of(b) == "by" for a, b in pairwise(said.words))
        changes = to_amount or head in listed("degree") or _goes_into(said, "front")
        return "edit" if changes and not has_place else None
    if verb in listed("displaying") and not any(map(_is_a_site, said.nouns)):
        if is_a_part:
            return "edit"  # 문단 띄워줘
        if said.is_styled:
            return "study"  # 표로 띄워줘
        return "other" if said.has("screen", "length_unit") else None
    if verb in listed("sharing") and head in listed("knowledge") and not said.points():
        is_sent = any(case_of(word) == "to" or _is_a_site(word) for word in said.nouns)
        return None if is_sent else "create"  # 팁 좀 공유해 주세요 asks to be told
    if verb in listed("spending") and _wishes_well(said):
        return "other"
    # 안내 문자 부탁해 asks for a text, and 엄마한테 문자 좀 sends one.
    nouns = (word for word in said.words if word.kind == "noun" and word.lemma + DO == verb)
    is_sent = said.points() or any(case_of(word) == "to" for word in said.words)
    return "create" if named and not is_sent and any(map(is_genre, nouns)) else None


def _is_a_site(word: Word) -> bool:
    return not classes_of(word).isdisjoint(("site", "channel"))


def _wishes_well(said: "Utterance") -> bool:
    """주말 잘 보내 sends nothing."""
    spent = ("time" in classes_of(w) or is_in(w, "spent") for w in said.nouns)
    wishes = said.has("well") and not said.has("recent_thing")
    return wishes and bool(said.nouns) and all(spent) and not said.points()


def _of_fragment(said: "Utterance", named: Sequence[Word]) -> Job | None:
    """좀 더 짧게, 영어로, and 안내문도 ask with no verb."""
    breaks = ("mark", "interjection")
    words = [word for word in said.words if word.kind not in breaks]
    if not words or said.bans:
        return None
    last = words[-1]
    tail = next((w for w in reversed(words[-4:]) if not is_in(w, "softening")), last)
    if tail.use == "manner" or case_of(tail) == "by":
        return None if said.has("asking") else "edit"
    if any(a.use == "manner" and b.kind in breaks for a, b in pairwise(said.words)):
        return None if said.is_question else "edit"  # 더 길게. 급해요
    if tail.lemma in group("anew"):
        return "edit"  # 이모지 넣어서 다시
    versions = (one for one, other in pairwise(words[-4:]) if is_in(other, "thing"))
    if is_in(last, "need") and any("language" in classes_of(word) for word in versions):
        return "edit"  # 영어 버전도 필요해
    if is_in(last, "need") and said.objects:
        return "create" if is_genre(said.objects[-1]) else None
    if last.use in ("then", "and") and (
        said.verbs.job(last.lemma) == "edit" or is_in(last, "source_marker")
    ):
        return "edit" if said.is_brief else None  # 이모지 좀 넣어서
    if last.kind in PREDICATIVE or said.is_question:
        return None
    if not tail.particles and tail.lemma + DO in listed("empty_verb"):
        return "empty"  # 처리 좀
    if len(words) < 3 and not named[1:] and not (tail.particles or is_genre(tail)):
        if (job := said.verbs.job(tail.lemma + DO)) in OUTSIDE:
            return job  # 센드
    if not tail.particles and said.verbs.job(tail.lemma[-2:] + DO) == "study":
        return "study" if tail.lemma[:-2] in listed("length_unit") else None  # 3줄요약
    if not group("too").isdisjoint(last.particles) or is_in(last, "request_tail"):
        styled = any({"language", "tone"} & classes_of(word) for word in words[-2:])
        styled = styled or (bool(named) and is_in(named[-1], "slot"))  # 주석도
        is_a_part = bool(named) and is_in(named[-1], "aspect")
        inserts = is_a_part and any(case_of(word) == "at" for word in named)  # 함수에 주석 좀
        return "edit" if styled or inserts else "create" if said.objects else "empty"
    return "create" if is_in(last, "needs_topic") and len(words) < 8 else None
