"""Second thoughts: later words that cancel, correct, narrow or precede an action already spoken."""

from itertools import pairwise

from hangyeol.tools.korean.clauses import Clause
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.phrases import OBJECT_CASES, Phrase
from hangyeol.tools.korean.sentence import Reading
from hangyeol.tools.parse import kinds
from hangyeol.tools.parse.action import Action

_REACH = 8  # actions of one sentence


def opens_with_no(clause: Clause) -> bool:
    spoken = [unit.kind for unit in clause.units[:3] if unit.kind not in ("comma", "filler")]
    return spoken[:1] == ["no"]


def cancels(clause: Clause, reading: Reading) -> bool:
    """Whether the clause says only no: 아니다, 아니 취소, 하지 마, 그러지 말고."""
    said = {reading.words[unit.first].lemma for unit in clause.units if unit.kind != "comma"}
    idle = {reading.words[unit.first].lemma for unit in clause.units if unit.kind == "filler"}
    if not said <= idle | group("cancelling"):
        return False
    if not clause.predicate:
        return not said.isdisjoint(group("cancelling"))
    if clause.mood == "forbid":
        return clause.predicate.lemma in group("doing_so")
    return clause.closes and clause.predicate.lemma in group("cancelling") and bool(said)


def last_sentence(actions: list[Action]) -> list[Action]:
    return [action for action in actions[-_REACH:] if action.sentence == actions[-1].sentence]


def corrects(replaced: list[Phrase], earlier: Action, tool: str, reading: Reading) -> bool:
    """In a.txt 지워줘. a.txt 말고 b.txt 지워줘, what is turned down is the earlier request's."""
    held = {reading.value(phrase) for phrase in earlier.phrases.values() if earlier.tool == tool}
    return any(
        reading.value(phrase) in held or reading.head(phrase).lemma in group("pronoun")
        for phrase in replaced
    )


def hands_over(action: Action, phrases: list[Phrase], reading: Reading) -> bool:
    """Whether these are the very words that 다음 문장 or 이거 stood for."""
    if len(phrases) != 1 or "대상" not in action.phrases:
        return False
    points = group("below") | group("near_pointer") | group("pronoun")
    is_named = reading.head(phrases[0]).kind in ("quote", "literal")
    opening = reading.words[action.phrases["대상"].first].lemma
    return is_named and phrases[0].case in OBJECT_CASES and opening in points


def says_beforehand(clause: Clause, reading: Reading) -> bool:
    """그 전에, which puts this action ahead of the last."""
    opening = [unit for unit in clause.units[:3] if unit.kind == "filler"]
    return any(reading.words[unit.last].lemma in group("beforehand") for unit in opening)


def absorbs_delete(keep: Action, delete: Action, reading: Reading) -> bool:
    """In 이것만 남기고 나머지는 지워줘, the second verb acts on what the first did not keep.

    A table's filter has dropped those rows already. Any other is turned round to hand them on.
    """
    if (keep.tool, delete.tool) != ("필터링", "삭제") or keep.forbidden or delete.forbidden:
        return False
    rest = delete.phrases.get("대상")
    is_rest = not rest or reading.words[rest.first].lemma in group("rest")
    if not is_rest or keep.predicate.lemma not in group("keeping"):
        return False
    keep.spent += [delete.phrases.pop("대상")] if rest else []
    data = keep.phrases.get("대상")
    found = kinds.of(data, reading) if data else frozenset()
    # 로그 3개만 남기고 지워줘 counts files as likely as rows.
    if not data or ("data" in found and ("literal" in found or "선별조건" in keep.phrases)):
        return True
    if "선별조건" in keep.phrases:
        keep.phrases["제외조건"] = keep.phrases.pop("선별조건")
    else:
        delete.doubt("지시대상불명", "original_or_result")
    return False


def put_provisos_first(actions: list[Action], reading: Reading) -> None:
    """저장하되 취소는 빼줘, and 저장해줘. 취소는 빼고, change what is saved."""
    for main, proviso in pairwise(action for action in actions if not action.forbidden):
        if not main.delivers or "changes" not in proviso.frame.traits or not proviso.wants_input:
            continue
        opens = reading.words[main.predicate.last].ending in group("proviso")
        if opens or (proviso is actions[-1] and proviso.predicate.link in ("and", "then")):
            main.predicate, main.has_proviso = main.predicate._replace(link="before"), True
            proviso.sentence = main.sentence
            left_out = proviso.phrases.get("제외조건")
            found = kinds.of(left_out, reading) if left_out else {"information"}
            if main.tool == "결과_전송" and "information" not in found:
                proviso.doubt("역할모호", "content_or_recipient", left_out, ("대상", "도착점"))


def spare_forbidden(actions: list[Action], reading: Reading) -> None:
    """a랑 b 지워줘. b는 지우지 마: a prohibition takes its own item out of a list."""
    banned = {
        (ban.tool, role, reading.value(member))
        for ban in actions
        if ban.forbidden and len(ban.phrases) == 1
        for role, phrase in ban.phrases.items()
        for member in phrase.members or (phrase,)
    }
    for action in (action for action in actions if banned and not action.forbidden):
        for role, phrase in action.phrases.items():
            kept = [
                m for m in phrase.members if (action.tool, role, reading.value(m)) not in banned
            ]
            if kept and len(kept) < len(phrase.members):
                action.spent.append(phrase)
                action.phrases[role] = phrase._replace(members=tuple(kept)) if kept[1:] else kept[0]


def labelled_role(phrases: list[Phrase], reading: Reading) -> str:
    """The role that a trailing 받는 사람은 최 팀장님 fills, or ""."""
    if len(phrases) != 2 or phrases[0].case != "topic" or phrases[1].case:
        return ""
    label = reading.value(phrases[0]).replace(" ", "")
    return "도착점" if label in group("recipient_label") else ""
