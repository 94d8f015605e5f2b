"""Builds noun phrases, each with the modifiers and relative clauses that belong to it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hangyeol.tools.korean import nouns
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.predicates import Predicate
from hangyeol.tools.korean.units import Unit
from hangyeol.tools.korean.word import Word

OBJECT_CASES = frozenset({"", "object", "topic", "since"})
_HEAD_CASES = {"manner": "manner", "reported": "quote"} | dict.fromkeys(
    ("before", "after", "and"), "time"
)
_DEGREE = group("degree")
_PRONOUN = group("pronoun")
_DISCOURSE = group("discourse")
_NOTHING: frozenset[str] = frozenset()
_EITHER_VERB = frozenset({"from", "at", "to", "by", "with"})

# From a syntax connector: for the offsets of some text, those of the token that it depends on.
HeadOf = Callable[[int, int], tuple[int, int] | None]


class Phrase(NamedTuple):
    first: int
    head: int  # the value ends with this word's stem
    last: int  # after any marker
    case: str
    joint: str = ""  # the comma, conjunction or correction that follows
    members: tuple["Phrase", ...] = ()  # of a coordination
    said: str = ""  # its value, where that is no one stretch of the text

    @property
    def opens_list(self) -> bool:
        return self.case == "with" or (self.case == "" and self.joint in ("comma", "and"))


class Demands(NamedTuple):
    """What the main verb needs, which a relative clause must not take from it."""

    cases: frozenset[str]
    has_goal: Callable[[str], bool | None]  # whether a verb takes -에게; None if unknown
    head_of: HeadOf | None = None


def covers(head: tuple[int, int], predicate: Predicate, words: Sequence[Word]) -> bool:
    return head[0] < words[predicate.last].end and words[predicate.first].start < head[1]


def classes_of(word: Word) -> frozenset[str]:
    return nouns.classes(word.lemma) if word.kind in ("noun", "adverb") else _NOTHING


def build(units: Sequence[Unit], words: Sequence[Word], demands: Demands) -> list[Phrase]:
    """The phrases among the units of one clause, in order."""
    phrases: list[Phrase] = []
    index, joint = len(units) - 1, ""
    while index >= 0:
        unit = units[index]
        if unit.kind in ("noun", "predicate", "adverb") or _closes_exception(units, index):
            left = _Grower(units, words, demands, index).left_edge()
            head = unit.first if unit.kind == "noun" else unit.last
            phrases.append(Phrase(units[left].first, head, unit.last, _case(unit), joint))
            index, joint = left, ""
        elif unit.kind in ("and", "or", "instead", "no") or (unit.kind == "comma" and not joint):
            joint = unit.kind
        index -= 1
    return phrases[::-1]


def _closes_exception(units: Sequence[Unit], index: int) -> bool:
    return units[index].kind == "filler" and index > 0 and units[index - 1].kind == "except"


def _case(unit: Unit) -> str:
    if unit.predicate:
        return _HEAD_CASES.get(unit.predicate.link, unit.case)
    return "manner" if unit.kind == "adverb" else unit.case


class _Grower:
    """Grows one phrase leftward from its head."""

    def __init__(
        self, units: Sequence[Unit], words: Sequence[Word], demands: Demands, head: int
    ) -> None:
        self.units, self.words, self.demands = units, words, demands
        self.head = units[head]
        self.at = head
        self.governor = self.head.predicate  # the innermost clause that is still taking arguments
        self.outer: list[Predicate] = []
        self.taken: set[str] = set()
        self.possessed = False
        self.excepts = False  # the words to the right are an exception, which a list may lengthen

    def left_edge(self) -> int:
        while self.at > 0 and (step := self._reach()):
            self.at -= step
            unit = self.units[self.at]
            if unit.predicate:
                self.outer += [self.governor] if self.governor else []
                self.governor, self.taken = unit.predicate, set()
            elif unit.kind == "noun":
                self.taken.add(unit.case)
                self.possessed = self.possessed or unit.case == "of"
        return self.at

    def _reach(self) -> int:
        """How many units to the left join the phrase: none, one, or a joint and its word."""
        left, right = self.units[self.at - 1], self.units[self.at]
        beyond = self.units[self.at - 2] if self.at > 1 else None
        if left.predicate:
            return int(self._takes_clause(left.predicate))
        if left.kind == "noun":
            return int(self._takes_noun(left, right))
        if left.kind == "adverb":
            lemma, after = self.words[left.first].lemma, self.words[right.first].lemma
            dates_it = lemma in group("just_now") and after in group("thing")  # 방금 거
            return int(bool(self.governor) or lemma in _DEGREE or dates_it)
        if left.kind == "filler":
            lemma = self.words[left.first].lemma
            if self.governor and self.governor.link != "manner" and lemma in group("aspect"):
                return 1  # 아직 배송되지 않은 주문
            return int(self._inside_verb_clause() and lemma not in _DISCOURSE)
        if beyond is None:
            return 0
        if left.kind == "except":
            self.excepts = True
            return 2
        if self.excepts and left.kind in ("comma", "and"):  # a, b 빼고 다 leaves out both
            return 2 if beyond.kind == "noun" and not beyond.case else 0
        if left.kind == "bracket":
            return 2 if beyond.kind == "noun" and not beyond.case else 0
        if beyond.predicate:
            return 2 if left.kind in ("comma", "or") and self.governor else 0
        inside = bool(self.governor) and (bool(self.taken) or self._is_copula())
        return 2 if inside and beyond.kind == "noun" and self._coordinates(beyond) else 0

    def _is_copula(self) -> bool:
        return self.governor is not None and self.governor.kind == "copula"

    def _inside_verb_clause(self) -> bool:
        governor = self.governor
        return governor is not None and not governor.stative and governor.link != "manner"

    def _coordinates(self, left: Unit) -> bool:
        return left.case in ("", "with", "either") and self.words[left.first].kind != "literal"

    def _takes_clause(self, predicate: Predicate) -> bool:
        if predicate.link == "manner":
            return self.governor is not None and self.units[self.at].kind == "predicate"
        return predicate.link == "adnominal" or self.governor is not None

    def _takes_noun(self, left: Unit, right: Unit) -> bool:
        word, following = self.words[left.first], self.words[right.first]
        if self.head.kind == "adverb":
            return False
        if following.kind == "copula" or left.case == "of":
            return True
        if left.case == "":
            return self._takes_bare(word, following, right)
        if self._opens_range(left, following):
            return True
        if left.case in ("with", "either"):
            if self.excepts or (self.governor and self.governor.lemma in group("excluding")):
                return True
            if right.kind == "noun" and (self.taken or self._is_copula()) and self.governor:
                return self._coordinates(left)
            if self.possessed and not self.governor:
                return self._coordinates(left) and not self._parallels_head(word)
        if self.governor and self._governs(self.governor, left, right):
            return True
        while self.outer and not self.taken - {"", "of"}:
            # 계약서를 [쉬운 말로] 고친 파일: the inner clause is complete, the outer goes on.
            self.governor = self.outer.pop()
            if self._governs(self.governor, left, right):
                return True
        return False

    def _parallels_head(self, word: Word) -> bool:
        return word.lemma == self.words[self.head.first].lemma

    def _takes_bare(self, word: Word, following: Word, right: Unit) -> bool:
        if word.kind == "literal" and (following.kind == "literal" or right.kind == "predicate"):
            return right.predicate is not None and self._acts_on_file(right.predicate)
        if word.lemma in _PRONOUN:
            return False
        if self.head.predicate and self.head.predicate.link == "manner":
            if right.predicate:
                # 인덱스 타게 is one phrase, and 보고서 돋보이게 is two.
                is_its_own = (
                    not right.predicate.stative
                    and word.kind == "noun"
                    and right.predicate.lemma in group("takes_bare_object")
                )
                is_its_own = is_its_own or self._follows_subject()
                return is_its_own or right.predicate.lemma in group("needs_complement")
            return word.lemma in _DEGREE or bool(self.taken - {""})
        return right.kind != "adverb" or self._inside_verb_clause() or self.governor is not None

    def _acts_on_file(self, predicate: Predicate) -> bool:
        """a.csv 여는 방법 is one phrase, and a.csv 중복된 행 is two."""
        is_thing = self.at + 1 < len(self.units) and (
            self.words[self.units[self.at + 1].first].lemma in group("thing")
        )
        is_glued = is_thing and self.head.case == "to"  # a.txt 요약한 거 민수한테
        is_object = self.head.case in OBJECT_CASES or is_glued
        is_object = is_object and "from" not in self.demands.cases
        return predicate.link == "question" or (is_object and not predicate.stative)

    def _opens_range(self, left: Unit, following: Word) -> bool:
        """3월 2일부터 3월 10일까지, 4천만 원에서 5천만 원 사이."""
        if left.case == "until":
            if self.head.case == "by":
                return False  # 3쪽부터 5쪽까지 영어로
            earlier = self.units[max(0, self.at - 8) : self.at]
            return any(unit.case == "since" for unit in earlier) or self.governor is not None
        counted = any(
            w.kind == "number" for w in self.words[max(0, left.first - 1) : left.last + 1]
        )
        counted = counted or self.words[left.first].lemma in group("top") | group("position")
        is_literal = self.words[left.first].kind == "literal"
        ranges = left.case in ("since", "from") and counted and not is_literal
        return ranges and following.kind == "number"

    def _governs(self, governor: Predicate, left: Unit, right: Unit) -> bool:
        """Whether a phrase is an argument of the relative clause and not of the main verb."""
        word, case = self.words[left.first], left.case
        adjacent = not self.taken - {"", "of"} and "past_time" not in classes_of(
            self.words[right.first]
        )
        if self.demands.head_of and (attached := self._by_syntax(governor, left)) is not None:
            return attached
        if governor.link == "reported":
            return self._is_quoted(left)
        if governor.link in ("before", "after"):
            return case == "subject"
        if case in ("subject", "than", "since", "like", "as", "quote") or self._follows_subject():
            return True
        if case == "from" and word.lemma in group("place_in_talk"):
            return True  # 위에서 언급한
        if case == "at" and "time" in self._classes(left):
            return "future_time" not in classes_of(word) or not self._is_past(governor)
        if case == "topic" and governor.lemma in group("is_not"):
            return adjacent  # 부산도 아닌
        if case == "topic":
            return governor.link == "manner" and not governor.stative
        if case == "object":
            return "object" not in self.taken and self._takes_object(governor, word)
        if word.kind == "literal" and case == "from" and governor.link != "question":
            return False
        if case == "from":
            brings = governor.lemma in group("comes_from") or governor.link == "question"
            if "site" in classes_of(word) and not (brings or right.predicate):
                return False  # 네이버에서 아이와 갈 만한 숙소 검색해줘
            needed = "from" in self.demands.cases and not self._another(("from",))
            active = brings or not (governor.stative or needed)
            return active and (adjacent or not needed) and not self._is_container(word, needed)
        if case == "with":
            return adjacent and (governor.lemma in group("takes_partner") or self._is_human(word))
        return self._takes_oblique(governor, case, adjacent)

    def _follows_subject(self) -> bool:
        """What stands between a subject and its verb is theirs: 달러가 원화로 얼마인지."""
        if "subject" in self.taken:
            return False
        for unit in reversed(self.units[max(0, self.at - 8) : self.at - 1]):
            if unit.kind not in ("noun", "adverb", "filler"):
                return False
            if unit.case == "subject":
                return self.words[unit.first].lemma not in group("hearer")
        return False

    def _by_syntax(self, governor: Predicate, left: Unit) -> bool | None:
        """What the connector says of a phrase that either verb could take, if anything."""
        assert self.demands.head_of is not None
        word = self.words[left.first]
        if governor.link != "adnominal" or governor.stative or left.case not in _EITHER_VERB:
            return None
        if word.kind == "literal" and left.case == "from":
            return None  # a file is where the main verb works, whatever a treebank would say
        head = self.demands.head_of(word.start, self.words[left.last].end)
        if head and covers(head, governor, self.words):
            refused = left.case == "to" and self.demands.has_goal(governor.lemma) is False
            return None if refused else True
        return False if head and head[0] >= self.words[self.units[-1].last].end else None

    def _classes(self, unit: Unit) -> frozenset[str]:
        if unit.first > 0:
            before = self.words[unit.first - 1]
            is_dated = not before.particles and "past_time" in classes_of(before)  # 작년 가을
            if before.kind == "number" or is_dated:
                return frozenset({"time"})
        return classes_of(self.words[unit.first])

    def _is_past(self, governor: Predicate) -> bool:
        return self.words[governor.last].ending in group("past_modifier")

    def _is_human(self, word: Word) -> bool:
        return "human" in classes_of(word) or nouns.is_given_name(word.lemma)

    def _is_container(self, word: Word, needed: bool) -> bool:
        classes = classes_of(word)
        return "data" in classes or ("store" in classes and needed)

    def _is_quoted(self, left: Unit) -> bool:
        channel = left.case in ("by", "at") and not classes_of(self.words[left.first]).isdisjoint(
            ("channel", "human")
        )
        return left.case != "to" and not channel

    def _takes_object(self, governor: Predicate, word: Word) -> bool:
        if governor.stative and governor.lemma not in group("describes_rows"):
            return False
        if governor.link == "manner" or (
            self.head.predicate and self.head.predicate.link == "manner"
        ):
            return self._another(("object",))
        if self.head.case in OBJECT_CASES or self.head.case in ("subject", "about"):
            return True
        return word.kind != "literal" and self.head.case == "from" or self._another(("object",))

    def _takes_oblique(self, governor: Predicate, case: str, adjacent: bool) -> bool:
        if case in ("at", "to"):
            needed = "to" in self.demands.cases and not self._another(("at", "to"))
            if governor.lemma in group("topic_verb") or governor.link == "question":
                return True
            if governor.lemma in group("takes_place"):
                return adjacent or (governor.stative and case == "at") or not needed
            allows = self.demands.has_goal(governor.lemma)
            if allows is None:
                return not needed and governor.kind not in ("adjective", "copula")
            return allows and not (needed and self._is_past(governor))
        if governor.kind in ("adjective", "copula") or governor.link == "manner":
            return False
        needed = "by" in self.demands.cases and not self._another(("by",))
        return adjacent and not (needed and not governor.stative and self._serves_main())

    def _serves_main(self) -> bool:
        word = self.words[self.units[self.at - 1].first]
        return not classes_of(word).isdisjoint(("language", "format", "order"))

    def _another(self, cases: tuple[str, ...]) -> bool:
        """Whether the main verb has such a phrase even without the one being weighed."""
        nearby = range(max(0, self.at - 30), min(len(self.units), self.at + 30))
        return any(self.units[at].case in cases for at in nearby if at != self.at - 1)
