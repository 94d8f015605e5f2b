"""The third guard: an outside or irreversible action whose object or destination is not certain.

The first two, on past and singular references, are marked where references are resolved.
"""

import re

from hangyeol.tools.clarify.analysis import Analysis
from hangyeol.tools.clarify.conversation import Conversation
from hangyeol.tools.clarify.jobs import OUTSIDE
from hangyeol.tools.clarify.references.pointers import is_titled
from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.clarify.vocabulary import DO, PLURAL, is_in, is_information, listed, quoted, say
from hangyeol.tools.korean import numerals
from hangyeol.tools.korean.closed import PREDICATIVE, case_of, group
from hangyeol.tools.korean.nouns import classes, is_surname
from hangyeol.tools.korean.phrases import classes_of
from hangyeol.tools.korean.word import Word

[_HONORIFIC] = group("honorific_suffix")
_ADDRESS = re.compile(
    r"[A-Za-z0-9._+-]{1,64}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+|01\d-\d{3,4}-\d{4}"
)


def check(said: Utterance, talk: Conversation, analysis: Analysis) -> None:
    jobs = set(said.jobs)
    transfers = said.moves_money
    vague = (
        word
        for at, word in enumerate(said.words)
        if is_in(word, "vague_set") and not _gives_a_reason(said, at)
    )
    if "delete" in jobs and (first := next(vague, None)):
        last = next((w for w in said.words if w.start > first.start and w.kind == "noun"), first)
        part = quoted(said.text[first.start : last.stop], "은")
        if not any(finding.type == "scope" for finding in analysis.findings):
            analysis.doubt("scope", say("scope", said=part), guarded=True)
    if jobs & {"send", "publish"} or transfers:
        _check_destination(said, talk, analysis, "where" if "publish" in jobs else "recipient")
    if transfers and not _sums(said) and len(set().union(*map(_sums, talk.said[-3:]))) != 1:
        analysis.doubt("missing", say("amount"), guarded=True)
    elif "pay" in jobs and not (
        transfers or said.objects or analysis.materials or analysis.findings
    ):
        analysis.doubt("missing", say("what_outside"), guarded=True)


def _gives_a_reason(said: Utterance, at: int) -> bool:
    """필요 없으니 says why, where 필요 없는 거 and 필요 없으면 leave open which."""
    words = said.words[at : at + 12]
    if is_in(words[0], "vague_amount"):
        return False
    typed = (said.text[w.start : w.end] for w in words[:2] if w.kind in PREDICATIVE)
    ends = any(piece.endswith(tuple(listed("reason_ending"))) for piece in typed)
    return ends and not any(word.use in ("adnominal", "if") for word in words)


def _sums(said: Utterance) -> set[str]:
    """5만 원 and a bare 50000 are sums, and 3시 is none."""
    words = said.words
    return {
        word.lemma
        for word, after in zip(words, [*words[1:], None], strict=False)
        if word.kind == "number" and "-" not in word.lemma
        if word.lemma not in group("one") | group("how_many")
        if after is None
        or after.kind != "noun"
        or is_in(after, "currency")
        or after.start not in said.noun_starts
        and not numerals.counter_kind(after.lemma)
    }


def _check_destination(said: Utterance, talk: Conversation, analysis: Analysis, key: str) -> None:
    if any(f"{label}:" in said.whole.replace(" :", ":") for label in listed("recipient_label")):
        return  # 받는 사람: 김민수
    if not _goals(said, key) and talk.pending and talk.pending.acts_outside:
        said = talk.pending  # The assistant asked for something else about it.
    name, is_open = "", said.has("superior")
    for at in _goals(said, key)[-1:]:
        word, before = said.words[at], said.words[max(at - 1, 0)]
        if word.kind == "literal" or _ADDRESS.search(said.text):
            return
        is_open = is_in(before, "vague_goal") or is_in(word, "asking", "superior")
        points = is_in(word, "someone") or is_in(before, "pointer", "past")
        # 담당자 alone could be anyone's, unlike 인사팀 담당자.
        is_described = at > 0 and before.start in said.noun_starts and not before.particles
        is_described = (is_described and not is_information(before)) or before.kind == "number"
        is_anyone = word.lemma.removesuffix(PLURAL) in listed("unnamed") and not is_described
        if not (is_open or is_anyone or (points and not is_titled(before, word))):
            name = f"{before.lemma} {word.lemma}" if at and len(before.lemma) == 1 else word.lemma
    addresses = _addresses(talk, name)
    if name and _has_namesake(name, said, talk):
        question = say("which_person", said=quoted(name, "은"))
        analysis.doubt("reference", question, addresses, guarded=True)
    elif not name and len(addresses) == 1 and key == "recipient" and not is_open:
        analysis.assumptions.append(say("assume_recipient", address=addresses[0]))
    elif not name:
        analysis.doubt("missing", say(key), addresses, guarded=True)


def accepts(said: Utterance, talk: Conversation) -> bool:
    """Whether it only says yes to the assistant's proposal, or asks for the same sending again."""
    is_plain = not (said.bans or said.dismissed or said.has("past", "other", "attached"))
    if talk.reply is None or not 0 < len(said.words) <= 12 or not is_plain:
        return False
    reply = talk.reply.text.strip()[-300:]
    again = said.has("anew") and said.jobs == ["send"] and bool(said.nouns)
    heard = Utterance(reply if again else re.split(r"(?<=[.!?])\s|\n", reply)[-1], said.verbs)
    if said.acts_outside and not _repeats(said, heard):
        return False
    if again:
        return any(word.past for word in heard.words) and not heard.has("currency", "money")
    picks = said.has("pronoun", "ordinal") and any(t.are_options for t in talk.results[-1:])
    is_open = picks or heard.has("asking", "alternative") or heard.text.count(", ") > 1
    says_yes = is_in(said.words[0], "assent") or said.has("as_proposed")
    says_yes = says_yes or said.text.startswith(tuple(listed("going_ahead")))
    return says_yes and reply.endswith(tuple(listed("proposing"))) and not is_open


def _repeats(said: Utterance, heard: Utterance) -> bool:
    """Whether an outside action is the one that the assistant spelt out, with nothing new in it."""
    jobs = {said.verbs.job(word.lemma + DO * (word.kind == "noun")) for word in heard.words}
    if heard.has("currency") and jobs & {"send", "pay"}:
        jobs |= {"send", "pay"}  # 5만 원을 보낼까요?
    details = [word for word in said.words if word in said.nouns or word.kind == "number"]
    is_known = all(word.lemma in heard.text or is_in(word, "assent", "work") for word in details)
    has_goal = {"send", "publish"}.isdisjoint(said.jobs) or bool(_goals(heard, "where"))
    return is_known and has_goal and jobs >= OUTSIDE.intersection(said.jobs)


def _goals(said: Utterance, key: str) -> list[int]:
    goals = (at for at, word in enumerate(said.words) if _is_goal(word, key))
    return [at for at in goals if case_of(said.words[at]) != "at" or _is_a_place(said, at)]


def _is_goal(word: Word, key: str) -> bool:
    case, kinds = case_of(word), classes_of(word)
    if case == "to" or (case == "at" and "time" not in kinds and not is_in(word, "past")):
        return True
    if case != "by":
        return word.kind == "literal" and "@" in word.lemma
    is_place = word.lemma in group("room") | listed("unnamed") or "human" in kinds
    is_medium = key == "where" and not kinds.isdisjoint(("channel", "site"))
    return is_place or is_medium or word.kind in ("literal", "number")


def _is_a_place(said: Utterance, at: int) -> bool:
    """에 also marks a time (3시에, 오전 중에), and the text that an earlier clause changes."""
    word = said.words[at]
    if word.kind == "literal":
        return True
    if is_in(word, "not_a_goal") or not said.is_nominal(word):
        return False
    verb = next((w.lemma for w in said.words[at : at + 8] if w.kind == "verb"), "")
    is_changed = said.verbs.job(verb) == "edit" and not said.moves_money
    return not is_changed or not classes_of(word).isdisjoint(("human", "site"))


def _addresses(talk: Conversation, name: str) -> list[str]:
    texts = [said.whole for said in talk.said if name.rpartition(" ")[2] in said.whole]
    return list(dict.fromkeys(found for text in texts for found in _ADDRESS.findall(text[:20_000])))


def _has_namesake(name: str, said: Utterance, talk: Conversation) -> bool:
    """Whether the conversation knows two people whom these words fit."""
    title = name.split()[-1].removesuffix(_HONORIFIC)
    surname = name[0] if " " in name else ""
    if not surname and is_surname(title[:1]) and "person" in classes(title[1:]):
        surname, title = title[0], title[1:]  # 김대리
    for earlier in talk.said:
        if earlier.whole.count(title) < 2 or surname not in earlier.whole:
            continue
        # A word beside the name that stands just once there, such as a team, tells the two apart.
        others = [
            word.lemma for word in said.nouns if title not in word.lemma and len(word.lemma) > 1
        ]
        if not any(earlier.whole.count(lemma) == 1 for lemma in others):
            return True
    return False
