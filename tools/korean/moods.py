"""Decides what a predicate does: ask for something, forbid it, or neither."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.patterns import is_honorific
from hangyeol.tools.korean.predicates import DO, Predicate
from hangyeol.tools.korean.word import Word

# An unsure request is one that only intonation could tell from a prohibition or a report.
Mood = Literal["request", "unsure", "forbid", "none"]

_DESIRES = frozenset({"wish", "hope", "must", "advice", "order", "intend"})
_ASKING = frozenset({"offer", "question"})
_POLITE = group("polite")
_CONTRAST = group("contrast")
_HESITANT = group("hesitant")


class Setting(NamedTuple):
    """What the rest of the clause says about its predicate."""

    known: bool  # the verb has a tool
    asked: bool  # a question mark follows
    subject: bool  # somebody other than the hearer does it
    describes: bool  # a question word, or an adverb of habit
    wonders: bool  # why, when, how or by whom
    singles_out: bool  # a phrase is marked with 은 or 도


def refuses(predicate: Predicate) -> bool:
    """Whether the auxiliaries rule the action out, whatever the ending."""
    meanings = predicate.meanings
    if "forget" in meanings:
        return False
    if "forbid" in meanings or "needless" in meanings:
        return True
    return ("wrong" in meanings) != ("not" in meanings)


def of_final(predicate: Predicate, words: Sequence[Word], setting: Setting) -> Mood:
    meanings, last = predicate.meanings, words[predicate.last]
    asks = setting.asked or predicate.link in _ASKING
    if last.past and not last.future and not (predicate.kind == "noun" and "forbid" in meanings):
        return "none"
    if _only_tells(predicate, words, setting) or (asks and setting.wonders):
        return "none"
    if "forget" in meanings:
        return "request" if "forbid" in meanings or "wrong" in meanings else "none"
    if "forbid" in meanings or "needless" in meanings:
        return "forbid"
    if "wrong" in meanings:
        return _of_wrong(predicate, last, asks, setting)
    if predicate.stative and not (predicate.kind == "verb" and predicate.link == "command"):
        if not ("favor" in meanings and predicate.kind == "verb"):
            return "none"
    if "not" in meanings:
        return _of_negated(predicate, last, asks, setting)
    if not _requests(predicate, last, asks, setting):
        return "none"
    if last.ending in group("hearsay"):
        return "unsure"  # 지워야 한대 passes on what somebody else wants
    if asks:
        return _of_question(predicate, words, setting)
    # 지워 줄 수 없어 refuses, unless the voice rises.
    return "unsure" if "can" in meanings and last.lemma in group("absent") else "request"


def _only_tells(predicate: Predicate, words: Sequence[Word], setting: Setting) -> bool:
    """Whether it echoes, passes on or holds back an action, in words that could also ask for it."""
    last = words[predicate.last]
    if predicate.link == "reported":
        insists = last.ending in group("insisting") or refuses(predicate)
        return setting.asked or not insists
    if predicate.kind == "noun" and predicate.meanings == ("order",):
        trailing = (word.lemma for word in words[predicate.last + 1 : predicate.last + 3])
        return not _CONTRAST.isdisjoint(last.particles) or not _HESITANT.isdisjoint(trailing)
    if predicate.link == "nominal" and not predicate.meanings:
        return setting.asked or bool(last.particles)  # 지우기는 좀
    # 보내 달래 is short for 보내 달라고 해.
    return last.lemma in group("begging") and predicate.link in ("offer", "statement", "question")


def _of_question(predicate: Predicate, words: Sequence[Word], setting: Setting) -> Mood:
    """A question that has the form of a request may still want nothing but an answer."""
    meanings, link, last = predicate.meanings, predicate.link, words[predicate.last]
    if link == "statement" or (link == "negatable" and last.future):
        return "request" if "hope" in meanings or "wish" in meanings else "none"
    if "favor" in meanings:
        # 보내 줄까 offers, where 보내 주실까요 asks.
        offers = meanings[-1] == "favor" and last.ending in group("exploring")
        if offers and (last.lemma in group("humble") or not is_honorific(last)):
            return "unsure"
        if meanings[-1] == "favor" and link == "question" and not last.future:
            return "unsure"  # 지워 주나요? asks what usually happens
        return "unsure" if setting.subject and link != "offer" and not meanings[1:] else "request"
    if "can" in meanings or "able" in meanings:
        # To look or to write is the best answer to whether one can.
        shows = predicate.lemma in group("looking") | group("telling")
        probes = setting.singles_out or link == "negatable"
        return "unsure" if setting.subject or (probes and not shows) else "request"
    if "advice" in meanings and last.lemma not in group("proposing") and link != "command":
        return "none" if last.lemma in group("passive") else "unsure"
    if "wish" in meanings or "intend" in meanings:
        return "request" if link == "aside" else "none"
    if meanings == ("order",):
        return "unsure" if words[predicate.last + 1].kind == "mark" else "request"
    if meanings in ((), ("do",)) and setting.asked and (link == "command" or last.future):
        return "unsure"  # 삭제하시겠습니까? asks what the hearer wants
    return "none" if link == "must" else "request"


def _of_wrong(predicate: Predicate, last: Word, asks: bool, setting: Setting) -> Mood:
    """-면 안 돼: a prohibition, unless it is asked or negated once more."""
    meanings = predicate.meanings
    # 안 되죠? and 안 되잖아? expect agreement, where 안 될까? begs.
    begs = asks and predicate.link in ("bare", "offer", "question") and "state" not in meanings
    begs = begs and last.lemma.endswith(tuple(group("passive")))  # not 곤란할까요?
    if predicate.stative and (asks or "not" in meanings):
        return "none"
    if "not" in meanings:
        return "forbid" if begs else "none" if asks else "request"
    if begs and not setting.describes and not (setting.subject and "favor" not in meanings):
        return "request"
    if asks:
        return "unsure" if "favor" in meanings and not setting.describes else "none"
    if "favor" in meanings and predicate.link == "bare" and not setting.describes:
        return "unsure"
    return "forbid"


def _of_negated(predicate: Predicate, last: Word, asks: bool, setting: Setting) -> Mood:
    after = set(predicate.meanings[predicate.meanings.index("not") + 1 :])
    if after & _DESIRES or "permit" in after:
        return "forbid"
    favor = "favor" in predicate.meanings
    if "state" in predicate.meanings or not (predicate.link == "offer" or (asks and favor)):
        return "none"
    if favor and "can" in after:
        return "forbid"  # 안 보내 주실 수 있나요?
    if last.ending in group("exploring") or (setting.subject and not favor):
        return "unsure" if favor else "none"  # 보내지 않을까 is a guess
    if "favor" in after:
        return (
            "request" if setting.asked and (predicate.link == "offer" or last.future) else "unsure"
        )
    # 안 지울래 refuses, and 안 지울래? invites.
    return "request" if favor or (setting.asked and not setting.singles_out) else "unsure"


def _requests(predicate: Predicate, last: Word, asks: bool, setting: Setting) -> bool:
    meanings, link = predicate.meanings, predicate.link
    if link in ("command", "suggest"):
        return not (setting.subject and "favor" not in meanings and last.particles)
    if meanings == ("must", "state") and last.lemma in group("seeming") and not predicate.past:
        return setting.known and not (setting.subject or asks)  # 번역해야 할 것 같아
    if "state" in meanings or (predicate.past and "wish" not in meanings):
        return False
    favor = "favor" in meanings
    if predicate.lemma in group("requesting"):
        return not setting.subject
    if "hope" in meanings or "order" in meanings:
        return not (setting.subject and predicate.kind == "noun" and "order" in meanings)
    if link == "promise":
        return "keep" in meanings and setting.known and not setting.subject
    if favor and (not _DESIRES.isdisjoint(meanings) or link == "offer"):
        return True
    if "able" in meanings:
        return (asks or link == "bare") and not setting.describes
    if "can" in meanings:
        return (asks or (favor and link == "bare")) and not (setting.describes and not favor)
    if favor:
        return asks or link in ("bare", "negatable", "and", "reported", "must", "manner", "end")
    tries = meanings[-1:] == ("try",) and (link == "offer" or not asks)
    if setting.subject or (setting.describes and not tries):
        return False
    return _requests_plainly(predicate, last, asks, setting)


def _requests_plainly(predicate: Predicate, last: Word, asks: bool, setting: Setting) -> bool:
    """With no 주다 to show it, most endings ask only where the verb is a job to be done."""
    meanings, link = predicate.meanings, predicate.link
    is_job = setting.known or predicate.lemma.endswith(DO)
    if "advice" in meanings:
        return True
    if "must" in meanings:
        return link not in _ASKING and not setting.asked and (setting.known or not last.future)
    if "wish" in meanings or "intend" in meanings:
        return is_job
    if "permit" in meanings:
        return setting.known and not asks
    if link == "offer":
        return is_job or "try" in meanings
    if last.future:
        return asks
    if link == "bare" and not setting.asked:
        return setting.known or bool(meanings) or _POLITE.isdisjoint(last.particles)
    if link == "nominal":
        return setting.known and last.ending in group("to_do")
    if link == "negatable":
        return "try" in meanings
    return link in ("must", "reported") and (setting.known or last.ending in group("insisting"))
