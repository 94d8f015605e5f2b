"""Tells a request from its background and from pasted material, in linear time."""

from collections.abc import Container, Iterator
from functools import cache, cached_property
from typing import Literal, NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.korean import blocks, nouns, sentence, stances, stops
from hangyeol.tools.korean.closed import case_of
from hangyeol.tools.korean.stances import listed
from hangyeol.tools.korean.text import fold, origins
from hangyeol.tools.korean.word import Word

Kind = Literal["request", "background", "material", "unclear"]

_LONGEST_ARGUMENT = 4  # words after a colon that may still be a goal: 보내줘: 김 팀장한테


class Passage(NamedTuple):
    start: int
    end: int
    kind: Kind


def split(text: str, known: Container[str] | None = None) -> list[Passage]:
    """One passage for each sentence or pasted block of cleaned text, in order.

    They cover all but white space and invisible characters. `known` holds the verbs that have a
    tool, by default the built-in ones.
    """
    folded = fold(text.replace("\r\n", " \n"))
    parts = list(_parts(folded, _builtin_verbs() if known is None else known))
    # 안녕하세요 before 이거 요약해줘 is no text to work on, unless a letter goes on from it.
    greets = len(parts) > 1 and parts[0].is_greeting and parts[1].asks
    _follow_pointers(parts[greets:])
    found = list(_joined(parts))
    if len(folded) == len(text):
        return found
    offsets = origins(text)
    return [Passage(offsets[start], offsets[end - 1] + 1, kind) for start, end, kind in found]


def pasted(text: str, known: Container[str] | None = None) -> list[blocks.Span]:
    """The spans that must not be read as orders."""
    found = [] if is_one_sentence(text) else split(text, known)
    return [(start, end) for start, end, kind in found if kind in ("material", "unclear")]


def is_one_sentence(text: str) -> bool:
    """Whether nothing can stand beside the request. It reads no word, so it costs next to none."""
    folded = fold(text).strip()
    return "\n" not in folded and len(list(stops.sentences(folded, colons=True))) < 2


@cache
def _builtin_verbs() -> frozenset[str]:
    return frozenset(verb for verbs in lexicon.load("verbs").values() for verb in verbs)


class _Part:
    """A block, or a sentence, or as much of one as stands before or after a colon."""

    def __init__(self, text: str, span: blocks.Span, after: int, known: Container[str]) -> None:
        self.start, self.end = span
        self.said, self.known = text[self.start : self.end], known
        self.breaks = text.count("\n", after, self.start)  # line ends before it
        self.is_block = False
        self.settled: Kind | None = None  # by its place, whatever its words say

    @cached_property
    def reading(self) -> sentence.Reading:
        return sentence.read(self.said.rstrip(":") or self.said, self.known)

    @property
    def kind(self) -> Kind:
        return self.settled or self._own_kind

    @cached_property
    def _own_kind(self) -> Kind:
        if not blocks.has_hangul(self.said):
            plain = [word for word in self.reading.words if word.kind == "noun"]
            # Names in a row, such as columns, have a comma for each.
            is_prose = len(plain) > 2 + 2 * self.said.count(",")
            has_name = any(word.kind == "literal" for word in self.reading.words)
            return "material" if is_prose and not has_name else "request"
        return "background" if stances.only_states(self.reading, self.known) else "request"

    @property
    def asks(self) -> bool:
        return self.kind == "request" and stances.asks(self.reading)

    @property
    def orders(self) -> bool:
        return self.kind == "request" and stances.orders(self.reading)

    @property
    def is_greeting(self) -> bool:
        return all(word.startswith(tuple(listed("courtesy"))) for word in self.said.split())

    @property
    def has_known_verb(self) -> bool:
        return any(c.predicate and c.predicate.lemma in self.known for c in self.reading.clauses)

    @property
    def goes_on(self) -> bool:
        """Whether its first word ties it to a request before it: 그리고, 단."""
        return self.kind == "request" and (
            stances.opening(self.reading) in listed("riders")
            or (stances.opening(self.reading) in listed("openers") and self.orders)
        )

    @property
    def ending(self) -> str:
        return self.said.rstrip(".?!~: ")[-2:]

    @property
    def is_addressed(self) -> bool:
        return self.said.rstrip(".?!~: ").endswith(tuple(listed("addressing")))

    @property
    def is_argument(self) -> bool:
        """Names of files, or a few words with a goal's particle: 영어로, a.txt에."""
        if self.is_block:
            return False
        words = [word for word in self.reading.words if word.kind != "mark"]
        if not words or all(word.kind == "literal" for word in words):
            return bool(words)
        return len(words) <= _LONGEST_ARGUMENT and case_of(words[-1]) in ("by", "to", "at")


def _parts(text: str, known: Container[str]) -> Iterator[_Part]:
    position = after = 0
    for start, end in (*blocks.find(text), (len(text), len(text))):
        for first, last in stops.sentences(text[position:start], colons=True):
            yield _Part(text, (position + first, position + last), after, known)
            after = position + last
        if span := stops.trimmed(text, start, end):
            block = _Part(text, span, after, known)
            block.is_block, block.settled, after = True, "material", span[1]
            yield block
        position = end


def _settle(parts: list[_Part], kind: Kind) -> None:
    for part in parts:
        part.settled = "material" if part.is_block else kind


def _follow_pointers(parts: list[_Part]) -> None:
    """Settles the text that a sentence points at. There is one at most, besides the blocks."""
    if len(parts) < 2:
        return
    has_block, has_asked = any(part.is_block for part in parts), False
    for at, part in enumerate(parts):
        if part.kind == "material":
            continue
        direction, noun = stances.pointer(part.reading.words)
        has_asked = has_asked or part.asks
        if direction == "steps":
            return
        if direction == "above" and at and part.asks and not has_block:
            return _take_above(parts[:at], part, noun)
        following = parts[at + 1] if at + 1 < len(parts) else None
        if following and _is_label(part):
            part.settled = "material"
        if following is None or following.is_block:
            continue
        if (direction == "below" and not has_block) or _hands_over(part, following):
            return _take_below(part, noun, parts[at + 1 :], has_asked)
    if not has_block:
        _weigh_lines(parts)


def _is_label(part: _Part) -> bool:
    """본문:, 에러 로그:."""
    words = part.reading.words
    is_name = 0 < len(words) <= 2 and all(word.kind == "noun" for word in words)
    return is_name and part.said.endswith(":") and stances.names_text(words[-1].lemma)


def _hands_over(part: _Part, following: _Part) -> bool:
    """Whether it closes with a colon that gives a text: 번역해줘:, or the label 본문:."""
    if not part.said.endswith(":") or _is_label(part):
        return _is_label(part)
    # 정리해줘: 1. 읽고 2. 저장 lists steps, and 번역해줘: "안녕" gives an argument.
    is_list = following.said.startswith(("1.", "1)"))
    is_quote = [word.kind for word in following.reading.words[:1]] == ["quote"]
    return part.asks and not is_list and not is_quote


def _take_below(head: _Part, noun: str, rest: list[_Part], has_asked: bool) -> None:
    first = 0
    if not head.said.endswith(":") or rest[0].is_argument:
        line = next((at for at, part in enumerate(rest) if part.breaks), 0)
        # More of the request may stand between the pointer and its text.
        while first < len(rest) and (
            rest[first].goes_on or rest[first].is_argument or (first < line and rest[first].asks)
        ):
            first += 1
    if not (text := rest[first:]):
        return
    line = max((at for at, part in enumerate(text) if part.breaks), default=0)
    if not has_asked:  # 다음은 회의록입니다. ... 요약해줘
        last = line or len(text) - 1
        _settle(text[:last] if any(part.asks for part in text[last:]) else text, "material")
        return
    is_given = head.said.endswith(":") or noun in listed("wording")
    if not is_given and all(part.orders for part in text):
        _settle(text, "unclear")  # 다음 메일 지워줘. 첨부는 지우지 마
        return
    tail = text[line:] if line else text[1:][-1:]
    is_ours = any(
        part.goes_on or (part.asks and (part.is_addressed or part.ending == head.ending))
        for part in tail
    )
    _settle(text, "material")
    if is_ours:
        _settle(tail, "unclear")


def _take_above(before: list[_Part], part: _Part, noun: str) -> None:
    """In a.txt 읽어줘. 위 내용 요약해줘, it is a result that is pointed at."""
    if noun in listed("wording") or not any(other.orders for other in before):
        _settle(before, "material")
    elif part.breaks or not before[-1].orders:
        is_ours = all(other.kind == "request" for other in before) and before[-1].is_addressed
        if not is_ours:
            _settle(before, "unclear")


def _weigh_lines(parts: list[_Part]) -> None:
    """With no word to say so, prose on lines of its own beside a request may have been pasted."""
    starts = [at for at, part in enumerate(parts) if at and part.breaks]
    if not starts:
        return
    top, bottom = starts[0], starts[-1]
    if top == 1 and parts[1].breaks > 1 and _lacks_object(parts[0]):
        is_order = any(part.orders and part.has_known_verb for part in parts[1:])
        return _settle(parts[1:], "unclear" if is_order else "material")
    if top == 1 and parts[0].asks and not parts[0].orders:  # 이 두 문장 중에 뭐가 나아?
        direction, noun = stances.pointer(parts[0].reading.words)
        if direction == "near" and noun in listed("wording"):
            return _settle(parts[1:], "material")
    for own, other in (parts[:top], parts[top:]), (parts[bottom:], parts[:bottom]):
        if not (asking := [part for part in own if part.asks]):
            continue
        stated = sum(part.kind == "background" for part in other)
        orders = [part for part in other if part.orders]
        points = any(stances.pointer(part.reading.words)[0] == "near" for part in asking)
        # A letter says 보내 주세요 where its reader says 요약해줘.
        is_other_voice = asking[-1].is_addressed and not any(p.is_addressed for p in orders)
        if points and (stated or orders) and (is_other_voice or not orders):
            return _settle(other, "material" if stated else "unclear")
        if orders and stated and (is_other_voice or (points and stated > 1)):
            return _settle(other, "unclear")


def _lacks_object(part: _Part) -> bool:
    """더 공손하게 바꿔줘, 영어로 번역해줘: what follows a blank line is what it works on."""
    return part.orders and not any(
        word.kind in ("literal", "quote")
        or case_of(word) in ("object", "from")
        or (case_of(word) != "by" and word.kind == "noun" and not _is_in_manner(part.reading, word))
        for word in part.reading.words
    )


def _is_in_manner(reading: sentence.Reading, word: Word) -> bool:
    """The 아이도 of 아이도 알아듣게."""
    is_followed = any(other.use == "manner" and other.start > word.start for other in reading.words)
    return is_followed and "information" not in nouns.classes(word.lemma)


def _joined(parts: list[_Part]) -> Iterator[Passage]:
    """Pasted sentences are one passage, and a colon that gave nothing ends no sentence."""
    current: Passage | None = None
    before: _Part | None = None
    for part in parts:
        if current and before and (kind := _joint_kind(before, current.kind, part)):
            current = Passage(current.start, part.end, kind)
        else:
            if current:
                yield current
            current = Passage(part.start, part.end, part.kind)
        before = part
    if current:
        yield current


def _joint_kind(before: _Part, kind: Kind, part: _Part) -> Kind | None:
    if kind in ("material", "unclear") or part.kind in ("material", "unclear"):
        are_two_blocks = before.is_block and part.is_block
        return kind if kind == part.kind and not are_two_blocks else None
    if before.said.endswith(":") and not part.breaks:
        return "request" if before.asks else part.kind  # 참고: 금액은 원 단위야
    return None
