"""Cuts units into sentences and clauses, and gives each clause its mood."""

from collections.abc import Container, Sequence
from itertools import pairwise
from typing import NamedTuple

from hangyeol.tools.korean import mentions, moods, waits
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.phrases import classes_of
from hangyeol.tools.korean.predicates import DO, Predicate
from hangyeol.tools.korean.units import Unit
from hangyeol.tools.korean.word import Word

_FINAL = frozenset({"command", "suggest", "offer", "question", "promise", "statement", "end"})
_SEQUENCE = frozenset({"and", "then", "bare", "while", "before", "after", "or", "with"})
_EMBEDDED_QUESTION = group("embedded_question")
_HEARER = group("hearer") | group("we")
_SPEAKER = group("speaker")
_DESCRIBING = group("habit") | group("asking")
_WARNING = group("warning")
_CONTRAST = group("contrast")
_TOO = group("too")
_PRESENT = group("present_modifier")


class Clause(NamedTuple):
    units: list[Unit]  # all that stands before the predicate, relative clauses included
    predicate: Predicate | None  # None in a fragment that follows the last predicate
    mood: str  # request, unsure, forbid, condition, none, or fragment
    closes: bool  # it ends its sentence


def split(units: Sequence[Unit], words: Sequence[Word], known: Container[str]) -> list[Clause]:
    clauses: list[Clause] = []
    start = 0
    for index in range(len(units) + 1):
        if index == len(units) or units[index].kind == "stop":
            stop = words[units[index].first] if index < len(units) else None
            asked = stop is not None and "?" in stop.lemma
            before = clauses[-1].mood if clauses else "none"
            clauses += _Sentence(units[start:index], words, known).clauses(asked, before)
            start = index + 1
    return clauses


def subject_of(units: Sequence[Unit]) -> int | None:
    """Where the clause's own subject is. One before a relative clause belongs to that."""
    for index in range(len(units) - 1, -1, -1):
        if units[index].predicate:
            return None
        if units[index].case == "subject":
            return index
    return None


class _Sentence:
    """The text between two stops. People leave stops out, so it may hold several sentences."""

    def __init__(self, units: Sequence[Unit], words: Sequence[Word], known: Container[str]) -> None:
        self.units, self.words, self.known = waits.as_conditions(units, words), words, known
        self.open: set[int] = set()  # steps that may only be mentioned
        for index in range(len(self.units) - 1, -1, -1):
            if predicate := self.units[index].predicate:
                verdict = mentions.weigh(self.units, words, index)
                if verdict == "mention":
                    modifier = predicate._replace(link="adnominal")
                    self.units[index] = self.units[index]._replace(predicate=modifier)
                elif verdict == "open":
                    self.open.add(index)

    def clauses(self, asked: bool, mood_before: str) -> list[Clause]:
        main = self._main_predicates()
        starts = [0, *(index + 1 for index in main)]
        found: list[Clause] = []
        following: Clause | None = None
        for start, index in reversed(list(zip(starts, main, strict=False))):
            units, predicate = list(self.units[start:index]), self.units[index].predicate
            assert predicate is not None
            is_last = index == main[-1]
            if self._is_final(predicate, units, is_last):
                mood = self._final_mood(predicate, units, asked and is_last, mood_before)
                clause = Clause(units, predicate, mood, True)
            else:
                clause = Clause(units, predicate, self._mood(predicate, units, following), False)
            if clause.mood == "request" and index in self.open:
                clause = clause._replace(mood="unsure")
            found.append(clause)
            if clause.closes or clause.mood != "condition":
                following = clause if self._governs(clause) else following
        found.reverse()
        _extend_conditions(found, self.words)
        _end_conditions(found, self.words)
        if rest := list(self.units[starts[-1] :]):
            found.append(Clause(rest, None, "fragment", True))
        return found

    def _governs(self, clause: Clause) -> bool:
        """Whether the clauses before it take their mood from it: not from a mere description."""
        assert clause.predicate is not None
        describes = clause.predicate.stative or subject_of(clause.units) is not None
        return clause.closes or not (describes and clause.predicate.link in _SEQUENCE)

    def _main_predicates(self) -> list[int]:
        main: list[int] = []
        following: int | None = None  # the next predicate to the right
        for index in range(len(self.units) - 1, -1, -1):
            if predicate := self.units[index].predicate:
                inner = following if following is not None and following not in main[-1:] else None
                if not self._is_embedded(predicate, index, bool(main), inner):
                    main.append(index)
                following = index
        return main[::-1]

    def _is_embedded(self, predicate: Predicate, index: int, more: bool, inner: int | None) -> bool:
        """`more` is whether a main predicate follows, and `inner` an embedded one right after."""
        link, last = predicate.link, self.words[predicate.last]
        if link == "adnominal":
            return True
        if link == "manner":
            return more or predicate.kind == "adjective"
        if link in ("nominal", "reported"):
            return more and not self._is_note(predicate, index)
        if link in ("before", "after") or (
            link == "and" and predicate.lemma in group("ending_verb")
        ):
            # 회의가 끝난 뒤에 is a time, where 요약한 뒤에 is a step.
            return more and not predicate.meanings[1:] and self._describes_event(predicate, index)
        if link == "question":
            return more and last.ending in _EMBEDDED_QUESTION
        if inner is None or link not in ("and", "or", "then", "bare", "if", "with"):
            return False
        return self._joins_modifier(predicate, index, inner)

    def _is_note(self, predicate: Predicate, index: int) -> bool:
        """엑셀 또 깨짐 a.csv 변환해줘: -ㅁ ends a remark, though no stop follows."""
        last = self.words[predicate.last]
        if predicate.link != "nominal" or last.particles or last.ending in group("to_do"):
            return False
        following = self.words[predicate.last + 1] if index + 1 < len(self.units) else last
        return last.past or last.future or following.kind == "literal"

    def _joins_modifier(self, predicate: Predicate, index: int, inner: int) -> bool:
        """Whether a linked predicate is the first half of the modifier that follows it."""
        modifier = self.units[inner].predicate
        assert modifier is not None
        if "favor" in predicate.meanings or "forbid" in predicate.meanings:
            return False
        if (predicate.link, modifier.link) == ("if", "question") and not predicate.stative:
            return subject_of(self.units[max(0, index - 3) : index]) is None  # 지우면 어떻게 되는지
        if predicate.link in ("and", "or") and self._describes(predicate, index):
            return not self._sets_scene(index)
        if modifier.link != "adnominal":
            return False
        if self.words[modifier.last].ending in _PRESENT and not modifier.stative:
            return self._names_procedure(inner + 1)
        if predicate.link == "if" and inner == index + 1 and not predicate.stative:
            return modifier.lemma in group("arising")  # 지우면 생기는 문제
        touches = inner == index + 1 and predicate.link in ("then", "bare", "with")
        if touches and modifier.stative and predicate.lemma in group("preparing"):
            # 열어서 빈 행 describes the rows, where 검색해서 나온 결과 names what the verb made.
            active = modifier.lemma[:-2] + DO
            return modifier.lemma in group("resulting") or active in self.known
        return touches and modifier.kind in ("verb", "noun") and modifier.lemma != predicate.lemma

    def _sets_scene(self, index: int) -> bool:
        """우리 팀은 열 명이고, ...: a topic and a comma make a remark, and no modifier."""
        nearby = self.units[max(0, index - 4) : index]
        has_topic = _has_particle(nearby, self.words, _CONTRAST)
        return has_topic and self.units[index + 1].kind == "comma" and subject_of(nearby) is None

    def _describes(self, predicate: Predicate, index: int) -> bool:
        if predicate.stative or predicate.lemma in group("describes_rows"):
            return True
        nearby = self.units[max(0, index - 4) : index]
        return predicate.lemma not in self.known and subject_of(nearby) is not None

    def _describes_event(self, predicate: Predicate, index: int) -> bool:
        subject = subject_of(self.units[max(0, index - 3) : index])
        return predicate.stative or subject is not None

    def _names_procedure(self, index: int) -> bool:
        for unit in self.units[index : index + 3]:
            word = self.words[unit.first]
            if word.lemma in group("procedure") or "program" in classes_of(word):
                return True
            if unit.kind != "noun" or unit.case:
                break
        return False

    def _is_final(self, predicate: Predicate, units: list[Unit], is_last: bool) -> bool:
        if predicate.link in _FINAL:
            return True
        if is_last or predicate.link == "nominal":
            return True
        if predicate.link not in ("bare", "negatable"):
            return False
        marked = predicate.past or bool(self.words[predicate.last].particles)
        helped = bool(set(predicate.meanings) - {"do", "finish"})
        has_subject = subject_of(units) is not None
        return marked or helped or predicate.stative or has_subject or predicate.link != "bare"

    def _final_mood(self, predicate: Predicate, units: list[Unit], asked: bool, before: str) -> str:
        setting = self._setting(predicate, units, asked)
        if predicate.link == "if":
            return "afterthought" if before == "request" else "none"
        # A trailing -고 or -기 전에 goes on from the request before it.
        trails = predicate.link in ("and", "before") and before in ("request", "forbid")
        if trails and self._can_be_ordered(predicate, units) and not predicate.meanings[1:]:
            return "forbid" if moods.refuses(predicate) else "request"
        if predicate.meanings == ("can",) and self._has_other_agent(units):
            return "none"
        return moods.of_final(predicate, self.words, setting)

    def _has_other_agent(self, units: list[Unit]) -> bool:
        """고래는 먹이를 찾을 수 있나요? asks for a fact, and not for a search."""
        cases = [unit.case for unit in units]
        for at, unit in enumerate(units):
            word = self.words[unit.first]
            is_marked = unit.case == "subject" or not (_CONTRAST | _TOO).isdisjoint(word.particles)
            if word.kind == "noun" and is_marked and unit.case in ("subject", "topic"):
                is_ours = word.lemma in _HEARER | _SPEAKER | group("assistant") | group("pronoun")
                is_matter = not classes_of(word).isdisjoint(
                    ("information", "time", "place", "abstract")
                )
                is_own = not any(later.predicate for later in units[at:])
                return is_own and "object" in cases[at:] and not (is_ours or is_matter)
        return False

    def _setting(self, predicate: Predicate, units: list[Unit], asked: bool) -> moods.Setting:
        own = units
        for index, unit in enumerate(units):
            if unit.predicate:
                own = units[index + 1 :]
        said = [(self.words[unit.first].lemma, unit.case) for unit in own]
        subject = any(
            (case == "subject" and lemma not in _HEARER)
            or (lemma in _SPEAKER and case in ("topic", "subject"))
            for lemma, case in said
        )
        describing = _WARNING if "wrong" in predicate.meanings else _DESCRIBING
        describes = any(lemma in describing for lemma, _ in said)
        wonders = any(lemma in group("wondering") for lemma, _ in said)
        singles_out = _has_particle(own, self.words, _CONTRAST | _TOO)
        known = predicate.lemma in self.known
        return moods.Setting(known, asked, subject, describes, wonders, singles_out)

    def _can_be_ordered(self, predicate: Predicate, units: list[Unit]) -> bool:
        done = predicate.past or "state" in predicate.meanings or "can" in predicate.meanings
        return not (done or predicate.stative or self._setting(predicate, units, False).subject)

    def _mood(self, predicate: Predicate, units: list[Unit], following: Clause | None) -> str:
        """The mood of a clause that leans on the one after it."""
        main = following.mood if following else "none"
        if "forbid" in predicate.meanings and "forget" not in predicate.meanings:
            if following and main == "request" and self._adds_to(predicate, units, following):
                return "request"
            return "forbid" if predicate.link != "if" else "none"
        if predicate.link == "if":
            return "condition" if main != "none" else "none"
        if predicate.link not in _SEQUENCE:
            rules_out = moods.refuses(predicate) and predicate.meanings != ("not",)
            return (
                "forbid" if rules_out and predicate.link == "aside" and main != "none" else "none"
            )
        if predicate.lemma in group("for_the_sake"):
            return "none"  # 발표를 위해 is no step
        if main == "none" or not self._can_be_ordered(predicate, units):
            return "none"
        if moods.refuses(predicate):
            return "forbid" if predicate.link == "and" else "none"
        if "favor" in predicate.meanings and predicate.link == "then":
            return "none"
        if following and main == "forbid":
            return self._before_prohibition(predicate, units, following)
        return main

    def _adds_to(self, ban: Predicate, units: list[Unit], following: Clause) -> bool:
        """요약만 하지 말고 번역도 해줘 forbids stopping there, and so asks for both."""
        assert following.predicate is not None
        first = units[0].first if units else ban.first
        limited = self.words[first : ban.last + 1]
        added = self.words[ban.last + 1 : following.predicate.last + 1]
        even = not group("until").isdisjoint(self.words[following.predicate.first].particles)
        return (
            ban.link == "and"
            and any(_says_only(word) for word in limited)
            and (even or any(not _TOO.isdisjoint(word.particles) for word in added))
            and not _has_particle(following.units, self.words, _CONTRAST)
        )

    def _before_prohibition(self, predicate: Predicate, units: list[Unit], ban: Clause) -> str:
        """A prohibition may reach back over the verb before it: 복사해서 보내지 마."""
        assert ban.predicate is not None
        if predicate.link in ("or", "with"):
            return "forbid"
        if not ban.closes or "favor" in predicate.meanings:
            return "request"
        contrasts = any(unit.case == "topic" for unit in ban.units) or bool(
            self.words[ban.predicate.first].particles
        )
        contrasts = contrasts or _has_particle(ban.units, self.words, _CONTRAST)
        if contrasts or self.words[predicate.first].particles:
            return "request"
        return "unsure" if predicate.link == "and" else "none"


def _says_only(word: Word) -> bool:
    return word.ending in group("only_doing") or not group("only").isdisjoint(word.particles)


def _has_particle(units: Sequence[Unit], words: Sequence[Word], among: frozenset[str]) -> bool:
    return any(u.kind == "noun" and not among.isdisjoint(words[u.last].particles) for u in units)


def _end_conditions(clauses: list[Clause], words: Sequence[Word]) -> None:
    """In 승인 나면 보내고 회의록은 지금 보내줘, the last clause is a sentence of its own."""
    supposed = False
    for index, (clause, following) in enumerate(pairwise(clauses)):
        supposed = (supposed or clause.mood == "condition") and not clause.closes
        if supposed and clause.mood == "request" and waits.says_now(following.units, words):
            if _has_particle(following.units, words, _CONTRAST):
                clauses[index], supposed = clause._replace(closes=True), False
            elif following.mood == "request":
                clauses[index + 1] = following._replace(mood="unsure")


def _extend_conditions(clauses: list[Clause], words: Sequence[Word]) -> None:
    """In 금액이 크고 오류가 없으면, the first clause is part of the condition."""
    for index in range(len(clauses) - 2, -1, -1):
        clause, predicate = clauses[index], clauses[index].predicate
        joined = predicate is not None and predicate.link in ("and", "or", "then", "bare")
        if predicate and words[predicate.last].ending in group("midway"):
            joined = True  # 돌리다가 오류 나면
        if clause.mood == "none" and joined and clauses[index + 1].mood == "condition":
            clauses[index] = clause if clause.closes else clause._replace(mood="condition")
