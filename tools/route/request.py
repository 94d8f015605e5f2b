"""A request as route needs it: its words, which of them ask, and what holds a call back."""

from collections.abc import Container, Iterator, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import NamedTuple

from hangyeol.tools.korean import affixes, passages, sentence
from hangyeol.tools.korean.clauses import Clause
from hangyeol.tools.korean.closed import PREDICATIVE, group
from hangyeol.tools.korean.word import Word
from hangyeol.tools.route import vocabulary
from hangyeol.tools.route.vocabulary import listed
from hangyeol.tools.values import spoken
from hangyeol.tools.values.chart import Piece

_LONGEST_PHRASE = 4
_WISHES = frozenset({"wish", "intend", "hope", "order"})
_FILLERS = ("filler", "diligence", "degree", "exclamation", "speaker", "hearer")


class Token:
    """A word, or one part of a compound."""

    def __init__(self, word: Word, text: str) -> None:
        self.word = word
        self.start, self.stop, self.end, self.kind = word.start, word.stop, word.end, word.kind
        self.lemma = word.lemma.lower()
        self.typed = text[word.start : word.end].lower()
        self.is_verb = word.kind in PREDICATIVE
        tails = listed("requests", "light_tails") if self.is_verb else ()
        noun = next((self.lemma.removesuffix(t) for t in tails if self.lemma.endswith(t)), "")
        self.key = noun if len(noun) > 1 else self.lemma  # 예약 for 예약하다
        self.keys = () if word.kind == "quote" else (self.key, self.lemma, self.typed)
        self.stance = "background"  # or request, question or fragment
        self.clause = -1
        self.is_auxiliary = False

    def among(self, words: Container[str]) -> bool:
        return any(key in words for key in self.keys)


class Phrase(NamedTuple):
    """Tokens that may be one word of a vocabulary."""

    key: str
    places: range


class _Verbs:
    """The verbs that have a tool, as the grammar asks for them."""

    def __contains__(self, verb: object) -> bool:
        tails = listed("requests", "light_tails")
        return any(vocabulary.deeds(str(verb).removesuffix(tail)) for tail in ("", *tails))


class Request:
    def __init__(self, text: str, known: Container[str], now: datetime) -> None:
        """`text` is clean and folded. A compound of `known` words is taken apart."""
        self.text, self.now = text, now
        reading = sentence.read(text, _Verbs(), pasted=passages.pasted(text, _Verbs()))
        self.tokens: list[Token] = []
        firsts = []
        for word in reading.words:
            firsts.append(len(self.tokens))
            self.tokens += (Token(part, text) for part in _parts(word, text, known))
        firsts.append(len(self.tokens))
        self.stops: dict[int, str] = {}  # a word that holds a call back, and why
        self._weigh(reading, firsts)
        self.phrases = list(self._phrases())

    def _weigh(self, reading: sentence.Reading, firsts: list[int]) -> None:
        has_asked, start = False, 0
        for number, clause in enumerate(reading.clauses):
            verb = clause.predicate
            last = max([verb.last if verb else 0, *(unit.last for unit in clause.units)])
            stop = firsts[last + 1] if clause is not reading.clauses[-1] else len(self.tokens)
            stance = _stance(clause, reading.words, start, has_asked)
            for token in self.tokens[firsts[start] : stop]:
                token.stance, token.clause = stance, number
            if verb:
                at = firsts[verb.first + 1] - 1
                for token in self.tokens[at + 1 : firsts[verb.last + 1]]:
                    token.is_auxiliary = True
                if why := _holds_back(clause):
                    self.stops[at] = why
            has_asked, start = has_asked or stance in ("request", "question"), last + 1
        if not any(t.stance in ("request", "question") for t in self.tokens):
            is_told = any(token.stance == "background" for token in self.tokens)
            self.stops |= {-1: "statement"} if is_told or not self.tokens else {}
        asked = next((at for at, t in enumerate(self.tokens) if t.stance == "request"), None)
        for at, token in enumerate(self.tokens):
            is_after = asked is not None and token.clause > self.tokens[asked].clause
            if token.among(listed("requests", "ruling_out")) and not token.is_auxiliary:
                self.stops.setdefault(at, "ruled_out")
            elif is_after and token.stance != "request" and token.among(listed("requests", "taking_back")):
                self.stops.setdefault(at, "taken_back")

    def _phrases(self) -> Iterator[Phrase]:
        """Every key of every run of a few tokens, the longer first."""
        tokens = self.tokens
        for size in range(_LONGEST_PHRASE, 1, -1):
            for at in range(len(tokens) - size + 1):
                run = tokens[at : at + size]
                if all(token.keys and token.kind != "mark" for token in run):
                    lemmas = "".join(token.lemma for token in run[:-1])
                    typed = "".join(token.typed for token in run[:-1])
                    keys = {head + key for head in (lemmas, typed) for key in run[-1].keys}
                    yield from (Phrase(key, range(at, at + size)) for key in sorted(keys))
        for at, token in enumerate(tokens):
            yield from (Phrase(key, range(at, at + 1)) for key in dict.fromkeys(token.keys))

    def find(self, words: Container[str]) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.key in words]

    def places(self, words: Container[str]) -> set[int]:
        return {at for phrase in self.find(words) for at in phrase.places}

    def within(self, start: int, end: int) -> range:
        """The tokens that share a character with a stretch of the text."""
        inside = [at for at, t in enumerate(self.tokens) if t.start < end and t.end > start]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    def typed(self, places: Sequence[int]) -> str:
        """The words as they were typed, less the last one's particles."""
        first, last = self.tokens[places[0]], self.tokens[places[-1]]
        return self.text[first.start : last.end if last.is_verb else last.stop]

    def particles(self, end: int) -> tuple[str, ...]:
        """The particles that follow a place in the text."""
        tail = self.text[end : end + 6].split(" ")[0].rstrip(",.?!~")
        return next(filter(None, (affixes.particles(tail[:n]) for n in (5, 4, 3, 2, 1))), ())

    @cached_property
    def pieces(self) -> list[Piece]:
        return spoken.pieces(self.text)

    @cached_property
    def idle(self) -> frozenset[int]:
        """The tokens that narrow nothing, whatever the tool."""
        found = {
            at
            for at, token in enumerate(self.tokens)
            if token.is_auxiliary
            or token.kind in ("mark", "interjection", "copula")
            or token.among(_idle())
        }
        how = (at for at, token in enumerate(self.tokens[:-1]) if token.among(group("how")))
        return frozenset(found | {at for at in how if self.tokens[at + 1].among(group("passive"))})

    @cached_property
    def is_past(self) -> bool:
        return any(
            token.word.past or (token.kind == "verb" and token.word.ending in group("past_modifier"))
            for token in self.tokens
        )


@cache
def _idle() -> frozenset[str]:
    return listed("requests", "idle").union(*map(group, _FILLERS))


def _parts(word: Word, text: str, known: Container[str]) -> list[Word]:
    """거래내역 is 거래 and 내역, and 예약취소해 is 예약 and 취소해."""
    stem = text[word.start : word.stop]
    is_light = word.kind == "verb" and word.stop < word.end and word.lemma.startswith(stem)
    if not (word.kind == "noun" or is_light) or len(stem) < 3 or vocabulary.deeds(stem):
        return [word]
    *heads, _ = vocabulary.parts(stem, known) or (stem,)
    found, at = [], word.start
    for head in heads:
        found.append(Word("noun", head, at, at + len(head), at + len(head)))
        at += len(head)
    return [*found, word._replace(lemma=word.lemma[at - word.start :], start=at)]


def _stance(clause: Clause, words: Sequence[Word], start: int, has_asked: bool) -> str:
    verb = clause.predicate
    if verb is None:
        return "fragment"
    if clause.mood != "none":
        return "request"
    last = words[verb.last]
    if verb.lemma in listed("requests", "curious") and not verb.past:
        return "question"
    wants = verb.lemma in listed("requests", "wanting") or not _WISHES.isdisjoint(verb.meanings)
    plans = verb.link == "promise" or words[verb.first].use == "purpose"
    is_reported = last.ending in group("hearsay") or verb.link == "reported"
    if (wants or plans) and not (verb.past or last.past or is_reported or "not" in verb.meanings):
        return "request" if clause.closes or verb.link != "then" else "background"
    following = words[verb.last + 1].lemma if verb.last + 1 < len(words) else ""
    wonders = any(
        word.lemma in group("asking") or word.lemma in listed("requests", "wondering")
        for word in words[start : verb.last + 1]
    )
    if "?" in following or verb.link == "question" or (clause.closes and wonders):
        return "question"
    if verb.link == "if" and not clause.closes:
        return "fragment"
    # 사유는 가족 여행입니다 goes on with the request before it.
    return "fragment" if has_asked and verb.kind == "copula" else "background"


def _holds_back(clause: Clause) -> str:
    verb = clause.predicate
    if clause.mood == "forbid":
        return "prohibition"
    if clause.mood == "condition" or (verb and verb.link == "if" and clause.mood == "none"):
        return "condition"
    if verb and verb.link in ("before", "after") and clause.mood == "none":
        return "condition"
    return "unsure" if clause.mood == "unsure" else ""
