"""Looks over the finished actions for what a person should be told."""

from itertools import pairwise

from hangyeol.tools import graph
from hangyeol.tools.korean import numerals
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.particles import attach
from hangyeol.tools.korean.phrases import Phrase
from hangyeol.tools.korean.sentence import Reading
from hangyeol.tools.parse import carry, kinds
from hangyeol.tools.parse.action import UNREGISTERED_FRAME, Action

_CONCRETE = frozenset({"human", "person", "group", "thing", "place", "location"})


def withdraw_forbidden(actions: list[Action], reading: Reading) -> list[Action]:
    """Drops a request that a prohibition elsewhere in the text covers, and says so."""
    bans: dict[str, list[Action]] = {}
    for action in actions:
        if action.forbidden:
            bans.setdefault(action.tool, []).append(action)
    kept = []
    for action in actions:
        rivals = [] if action.forbidden else bans.get(action.tool, [])[:20]
        if ban := next((ban for ban in rivals if _covers(ban, action, reading)), None):
            ban.doubt("도구모호", "asked_and_forbidden", None, (action.tool,))
            ban.findings[-1] = ban.findings[-1]._replace(
                first=action.predicate.first, last=action.predicate.last
            )
        else:
            kept.append(action)
    return kept


def _covers(ban: Action, action: Action, reading: Reading) -> bool:
    instead = ban.predicate.link == "and" and ban.predicate.first < action.predicate.first
    if (instead and ban.sentence == action.sentence) or ban.condition != action.condition:
        return False
    return all(
        role in action.phrases and reading.value(action.phrases[role]) == reading.value(phrase)
        for role, phrase in ban.phrases.items()
    )


def doubt_lost_results(nodes: list[Action], used: set[str]) -> None:
    """In 합계 구하고 평균도 구해서 저장해줘, the save may mean both figures, and gets one."""
    for first, second, taker in zip(nodes, nodes[1:], nodes[2:], strict=False):
        twins = first.tool == second.tool != taker.tool and first.condition == second.condition
        makes = not first.frame.traits.isdisjoint(("reads", "changes")) or first.tool == "검색"
        unsaid = {role: v for role, v in taker.values.items() if role not in taker.phrases}
        if twins and makes and first.number not in used:
            if second.number in graph.referents(unsaid):
                options = (graph.reference(first.number), graph.reference(second.number))
                taker.doubt("지시대상불명", "one_or_both", None, options)


def doubt_undelivered(nodes: list[Action], used: set[str], reading: Reading) -> None:
    """요약해서 제목만 보내줘 sends something that nothing ties to the summary."""
    for maker, action in pairwise(nodes):
        spoken = action.phrases.get("대상")
        if not spoken or not action.frame.allows("도착점") or maker.number in used:
            continue
        if "changes" not in maker.frame.traits or maker.sentence != action.sentence:
            continue
        if graph.referents(action.values):
            continue
        made = maker.phrases.get("대상")
        if made and reading.head(made).lemma == reading.head(spoken).lemma:
            continue
        is_named = "literal" in kinds.of(spoken, reading)
        if (maker.leads_to(action) and not is_named) or carry.bare_goal(action, reading):
            action.doubt("지시대상불명", "unused_result", spoken, phrase=reading.value(spoken))


def doubt_bare_figures(nodes: list[Action], reading: Reading) -> None:
    """서울 금액 합계 구하고 건수도 세어줘 may count all the rows, or those of 서울.

    So may 취소된 행이 있으면 몇 건인지 알려줘.
    """
    for before, action in zip([None, *nodes], nodes, strict=False):
        wanted = action.phrases.get("대상")
        if not wanted or action.tool not in ("집계", "결과_표시"):
            continue
        opening = reading.words[wanted.first]
        is_lone = wanted.first == wanted.head and "statistic" in kinds.of_word(opening)
        if not is_lone and opening.lemma not in group("how_many_asked"):
            continue
        narrowed = action.condition.subject if action.condition else None
        if narrowed and not kinds.is_condition(narrowed, reading):
            narrowed = None
        if (
            before
            and before.tool == "집계"
            and before.values.get("출발점") == action.values.get("출발점")
        ):
            # A column and its statistic are two words, so a third says which rows.
            other = before.phrases.get("대상")
            narrowed = other if other and other.head - other.first > 1 else narrowed
        if narrowed:
            action.doubt("역할모호", "all_or_some", wanted, phrase=reading.value(narrowed))


def check(action: Action, reading: Reading) -> None:
    if action.frame is UNREGISTERED_FRAME:
        action.doubt("미등록도구", "no_tool", verb=action.predicate.lemma)
    for roles in action.frame.missing(action.values):
        action.doubt(
            "필수인자누락",
            "missing",
            None,
            roles,
            tool=action.tool,
            role=attach(" / ".join(roles), "이"),
        )
    alone = isinstance(action.values.get("대상"), str) and "동반주" not in action.values
    spoken = action.phrases.get("대상")
    if "plural" in action.frame.traits and alone and spoken and _is_one_file(action, reading):
        action.doubt(
            "필수인자누락",
            "missing",
            None,
            ("동반주",),
            tool=action.tool,
            role=attach("동반주", "이"),
        )
    for role, phrase in action.phrases.items():
        if (
            phrase.joint == "choice"
            and role not in ("선별조건", "제외조건")
            and action.tool != "검색"
        ):
            action.doubt("역할모호", "open_choice", phrase)
    if spoken and not graph.referents({"대상": action.values.get("대상", "")}):
        _check_selection(action, reading)
        _check_cut(action, spoken, reading)
    if "outside" in action.frame.traits:
        _check_repeats(action, reading)
    if spoken and action.tool == "삭제":
        _check_extent(action, spoken, reading)


def _check_cut(action: Action, spoken: Phrase, reading: Reading) -> None:
    """a.txt 요약 b.txt is no one file."""
    words = reading.words[spoken.first : spoken.head + 1]
    if len(words) < 3 or spoken.members or any(word.kind != "noun" for word in words[1:-1]):
        return
    is_bare = not any(word.particles for word in words[:-1])
    if is_bare and all(kinds.is_file_name(word) for word in (words[0], words[-1])):
        action.doubt("역할모호", "glued", spoken, phrase=reading.value(spoken))


def _check_repeats(action: Action, reading: Reading) -> None:
    """두 번 보내줘. With digits, 2번 is mostly a name."""
    for phrase in action.phrases.values():
        if phrase.first == phrase.head:
            continue
        words = reading.words[phrase.first : phrase.head + 1]
        for at, (number, counter) in enumerate(pairwise(words)):
            if number.kind != "number" or counter.lemma not in group("times"):
                continue
            is_modifier = any(word.use == "adnominal" for word in words[at:])
            if not (is_modifier or number.lemma.isdigit() or numerals.value(number.lemma) == 1):
                action.doubt("미배정", "repeats", phrase, phrase=reading.value(phrase))


def _check_extent(action: Action, spoken: Phrase, reading: Reading) -> None:
    """A deletion has to say how far it goes: 나머지 지워줘, 3월까지 로그 지워줘."""
    if set(reading.lemmas(spoken)) <= group("remainder") and "출발점" not in action.values:
        action.doubt("지시대상불명", "points_nowhere", spoken, phrase=reading.value(spoken))
    time = action.phrases.get("시간")
    if not time or time.last + 1 != spoken.first or not kinds.is_bound(time, reading):
        return
    is_ahead = "future_time" in kinds.of_word(reading.words[time.first])
    if not is_ahead and "literal" not in kinds.of(spoken, reading):
        shown = reading.typed(time.first, time.last)
        action.doubt("역할모호", "deadline_or_range", time, ("시간", "대상"), phrase=shown)


def _is_one_file(action: Action, reading: Reading) -> bool:
    head = reading.head(action.phrases["대상"])
    return head.kind == "literal" and "file" in kinds.of_word(head) and "*" not in head.lemma


def _check_selection(action: Action, reading: Reading) -> None:
    whole = action.phrases["대상"]
    for phrase in whole.members or (whole,):
        found = kinds.of(phrase, reading)
        is_list = "rows" in action.frame.traits and reading.head(phrase).lemma.endswith(
            tuple(group("plural_suffix"))
        )  # 도시들을 정렬해
        if found & action.frame.refuses and found <= _CONCRETE and not is_list:
            shown = attach(reading.value(phrase), "은")
            action.doubt("선택제약위반", "unfit_object", phrase, phrase=shown, tool=action.tool)
