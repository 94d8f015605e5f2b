"""A request as route needs it: its words, which of them ask, and what holds a call back."""

import re
from collections.abc import Container, Iterator, Sequence, Set
from datetime import datetime
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.korean import affixes, nouns, passages, sentence
from hangyeol.tools.korean.clauses import Clause, subject_of
from hangyeol.tools.korean.closed import NOMINAL, PREDICATIVE, case_of, group
from hangyeol.tools.korean.word import Word
from hangyeol.tools.route import vocabulary
from hangyeol.tools.route.vocabulary import listed
from hangyeol.tools.values import spoken, units
from hangyeol.tools.values.chart import Piece

FOREIGN = re.compile(r"(?<![!-~])[A-Za-z][A-Za-z',-]*+(?: [!-~]++){2,}")  # three words or more
_LONGEST_PHRASE = 4
_WISHES = frozenset({"wish", "intend", "hope", "order"})
_ASKING = frozenset({"request", "question"})
_EMBEDDED = ("adnominal", "nominal", "question", "manner", "reported", "aside")
_WAITING = ("if", "before", "after")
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
        self.keys: tuple[str, ...] = (
            () if word.kind == "quote" else (self.key, self.lemma, self.typed)
        )
        if self.keys and word.kind == "noun" and word.end - word.stop > 1:  # 충전대 + 로
            self.keys += (self.typed[: word.stop - word.start + 1],)
        self.stance = "background"  # or request, question or fragment
        self.clause = -1
        self.is_auxiliary = False
        self.deeds = frozenset().union(
            *(vocabulary.deeds(k) for k in self.keys[:2] if not k.isascii())
        )

    @property
    def is_aside(self) -> bool:
        return self.stance == "background"

    def among(self, words: Set[str]) -> bool:
        return not words.isdisjoint(self.keys)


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
    def __init__(self, text: str, known: Container[str], verbs: Set[str], now: datetime) -> None:
        """`text` is clean and folded. A compound of `known` words is taken apart.

        `verbs` are those of the app's own trade.
        """
        self.text, self.now, self.verbs = text, now, verbs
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
        self._spans: dict[str, set[int]] = {}
        for phrase in self.phrases:
            self._spans.setdefault(phrase.key, set()).update(phrase.places)
        self._keys = frozenset(self._spans)
        self.has_question = any(token.stance == "question" for token in self.tokens)

    def _weigh(self, reading: sentence.Reading, firsts: list[int]) -> None:
        start, stances = 0, list[str]()
        for number, clause in enumerate(reading.clauses):
            verb = clause.predicate
            last = max([verb.last if verb else 0, *(unit.last for unit in clause.units)])
            stop = firsts[last + 1] if clause is not reading.clauses[-1] else len(self.tokens)
            stances.append(_stance(clause, reading.words, start, stances))
            for token in self.tokens[firsts[start] : stop]:
                token.clause = number
            if verb:
                at = firsts[verb.first + 1] - 1
                for token in self.tokens[at + 1 : firsts[verb.last + 1]]:
                    token.is_auxiliary = not (verb.kind == "noun" and token.deeds)
                if why := _holds_back(clause, reading.words):
                    self.stops[at] = why
            start = last + 1
        # A wish is the request, unless it only leads up to one: 가려고 하는데 차 예약해줘.
        for number, stance in enumerate(stances):
            if stance == "wish":
                leads_up = not _ASKING.isdisjoint(stances[number + 1 :])
                stances[number] = "background" if leads_up else "request"
        for token in self.tokens:
            token.stance = stances[token.clause] if token.clause >= 0 else "fragment"
        self._find_bare_order()
        self._set_reasons_aside()
        self._lend_object()
        self._find_stops()

    def _find_bare_order(self) -> None:
        """With no stop, the 돌려 of 청소기 돌려 애 자니까 seems to lead to the next verb."""
        tokens = self.tokens
        if any(token.stance in _ASKING for token in tokens):
            return
        for at, token in enumerate(tokens[:-1]):
            if token.word.past or "subject" == case_of(token.word):
                return
            is_alone = not (tokens[at + 1].is_verb or tokens[at + 1].is_auxiliary)
            if token.word.use == "bare" and token.deeds and is_alone and not token.is_auxiliary:
                for each in tokens[: at + 1]:
                    each.stance, each.clause = "request", -1
                return

    def _set_reasons_aside(self) -> None:
        """감기 때문에 is background, though it is no clause."""
        for at, token in enumerate(self.tokens):
            if token.among(listed("requests", "because")):
                token.stance = "background"
                while at and not self.tokens[at - 1].is_auxiliary:
                    at -= 1
                    self.tokens[at].stance = "background"
                    if at and case_of(self.tokens[at - 1].word) != "with":
                        break

    def _lend_object(self) -> None:
        """In 잔고가 궁금한데 알려줘, what is asked for stands in the clause before."""
        live = [token for token in self.tokens if not token.is_aside]
        is_bare = all(
            t.is_verb or t.kind not in NOMINAL or t.is_auxiliary or t.among(_idle()) for t in live
        )
        if live and is_bare and live[0].clause > 0:
            for token in self.tokens:
                if (
                    token.clause == live[0].clause - 1
                    and token.kind == "noun"
                    and case_of(token.word) == "subject"
                ):
                    token.stance = "fragment"

    def _find_stops(self) -> None:
        tokens = self.tokens
        if not any(token.stance in _ASKING for token in tokens):
            told = [at for at, token in enumerate(tokens) if token.is_aside]
            named = [t for t in tokens[told[-1] + 1 :] if t.kind != "mark"] if told else tokens
            if len(named) < (2 if told else 1):
                self.stops[-1] = "statement"
        asked = next((token.clause for token in tokens if token.stance == "request"), len(tokens))
        for at, token in enumerate(tokens):
            is_after = token.clause > asked and token.stance != "request"
            is_live = not token.is_aside or is_after or token.word.use == "reported"
            is_contrast = token.word.use in ("and", "reported") or not token.is_verb
            if (
                token.word.use == "reported"
                and token.stance == "request"
                and at < len(tokens) - 1
                and tokens[at + 1].kind != "mark"
            ):
                self.stops.setdefault(at, "statement")  # 보내 달라고 해줘, unless it is a message
            if token.word.use == "must" and any(
                t.among(listed("requests", "musing")) for t in tokens[at + 1 : at + 2]
            ):
                self.stops.setdefault(at, "unsure")
            if token.among(listed("requests", "taking_back" if is_after else "giving_up")):
                self.stops.setdefault(at, "taken_back")
            elif token.among(listed("requests", "ruling_out")) and not token.is_auxiliary:
                if is_live or is_contrast:
                    self.stops.setdefault(at, "ruled_out")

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

    def places(self, words: frozenset[str]) -> set[int]:
        return {at for key in self._keys & words for at in self._spans[key]}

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
        pairs = enumerate(pairwise(self.tokens), 1)  # 내가, read as two words
        found |= {
            at
            for at, (one, other) in pairs
            if one.among(group("speaker"))
            and one.end == other.start
            and affixes.particles(other.typed)
        }
        how = (at for at, token in enumerate(self.tokens[:-1]) if token.among(group("how")))
        return frozenset(found | {at for at in how if self.tokens[at + 1].among(group("passive"))})

    @cached_property
    def deeds(self) -> list[int]:
        """The tokens that say what is to be done, unless they turn out to be in a message."""
        return [at for at in range(len(self.tokens)) if self._is_asked(at)]

    def _is_asked(self, at: int) -> bool:
        token = self.tokens[at]
        if token.stance not in ("request", "fragment") or token.is_auxiliary:
            return False
        if token.lemma in listed("requests", "light"):
            return False
        rest = [p for p in range(at + 1, len(self.tokens)) if self.tokens[p].clause == token.clause]
        is_last = self.idle.issuperset(rest)
        if token.kind != "verb":
            return is_last and bool(
                token.deeds or (token.among(self.verbs) and not token.key.isascii())
            )
        has_auxiliary = bool(rest) and self.tokens[rest[0]].is_auxiliary
        return has_auxiliary or (
            token.word.use != "if" and (is_last or token.word.use not in _EMBEDDED)
        )

    @cached_property
    def foreign(self) -> set[int]:
        """The tokens of sentences in Latin letters, which are no words of a tool."""
        return {at for match in FOREIGN.finditer(self.text) for at in self.within(*match.span())}

    @cached_property
    def measured(self) -> frozenset[int]:
        """The tokens of days, and of numbers with a unit that is no part of an address."""
        found: set[int] = set()
        for piece in self.pieces:
            said, places = self.text[piece.start : piece.end], self.within(piece.start, piece.end)
            is_amount = (
                piece.kind != "amount"
                or units.measure(piece.value.unit)
                or piece.value.unit in lexicon.load("route/slots")["loose_units"]
            )
            is_value = is_amount and piece.kind != "ordinal" and not piece.is_doubtful
            if is_value and places and not said.isdigit() and self.typed(places) == said:
                found.update(places)
        return frozenset(found)

    def is_modifier(self, at: int) -> bool:
        """Whether a verb, with those that follow it at once, describes a noun."""
        if at >= len(self.tokens) or self.tokens[at].kind != "verb":
            return False
        while self.tokens[at].word.use == "bare" and any(
            t.is_verb for t in self.tokens[at + 1 :][:1]
        ):
            at += 1
        return self.tokens[at].word.use == "adnominal" and "".join(
            t.lemma for t in self.tokens[at + 1 :][:1]
        ) not in listed("requests", "able")

    def is_past(self, start: int) -> bool:
        """Whether the clause at a place in the text tells of the past."""
        clause = next(token.clause for token in self.tokens if token.end > start)
        return any(
            token.word.past
            or (token.kind == "verb" and token.word.ending in group("past_modifier"))
            for token in self.tokens
            if token.clause == clause
        )


@cache
def _idle() -> frozenset[str]:
    return listed("requests", "idle").union(*map(group, _FILLERS))


def _parts(word: Word, text: str, known: Container[str]) -> list[Word]:
    """거래내역 is 거래 and 내역, and 예약취소해 is 예약 and 취소해."""
    stem = text[word.start : word.stop]
    is_light = word.kind == "verb" and word.stop < word.end and word.lemma.startswith(stem)
    if not (word.kind == "noun" or is_light) or stem.isascii():
        return [word]
    wider = vocabulary.Known(known)
    if stem not in wider and (meant := vocabulary.respelt(stem, wider)):
        word, stem = word._replace(lemma=word.lemma.replace(stem, meant)), meant
    if len(stem) < 2 or vocabulary.deeds(stem) or (len(stem) < 4 and stem in known):
        return [word]
    if stem in vocabulary.places() or stem[:-1] in vocabulary.places():
        return [word]
    pieces = vocabulary.parts(stem, known if stem in wider else wider)
    if stem in wider and not _idle().isdisjoint(pieces[:1]):  # 하나은행
        return [word]
    if (
        not pieces
        and stem not in known
        and stem[-1] in listed("requests", "suffixes")
        and stem[:-1] in known
    ):
        is_other_word = stem[:-1] in _idle() or "time" in nouns.classes(stem)  # 내일 is no 내 + 일.
        pieces = () if is_other_word else (stem[:-1], stem[-1])
    found, at = [], word.start
    for head in pieces[:-1]:
        found.append(Word("noun", head, at, at + len(head), at + len(head)))
        at += len(head)
    return [*found, word._replace(lemma=word.lemma[at - word.start :], start=at)]


def _stance(clause: Clause, words: Sequence[Word], start: int, before: Sequence[str]) -> str:
    verb = clause.predicate
    if verb is None:
        end = max((unit.last for unit in clause.units), default=start)
        if words[end].lemma in listed("requests", "seeming"):
            return "background"
        return "question" if _wonders(words[start : end + 1]) else "fragment"
    last = words[verb.last]
    if clause.mood != "none" and (clause.mood == "request" or _holds_back(clause, words)):
        is_wish = clause.mood == "request" and not {"wish", "intend", "must"}.isdisjoint(
            verb.meanings
        )
        return "wish" if is_wish and "favor" not in verb.meanings else "request"
    if verb.lemma in listed("requests", "curious") and not verb.past:
        return "question" if clause.closes else "background"
    wants = verb.lemma in listed("requests", "wanting") or not _WISHES.isdisjoint(verb.meanings)
    is_own = any(
        w.lemma in group("speaker") and (case_of(w) == "subject" or n.start == w.end)
        for w, n in pairwise(words[start : verb.last + 1])
    )  # 내가 할게
    plans = (verb.link == "promise" and not is_own) or words[verb.first].use == "purpose"
    # 연차를 신청합니다 does what it says.
    declares = last.ending in listed("requests", "declaring") and (
        verb.lemma in _Verbs() or last.future
    )
    declares = declares and set(verb.meanings) <= {"order"} and subject_of(clause.units) is None
    is_reported = last.ending in group("hearsay") or verb.link == "reported"
    begs = "favor" in verb.meanings or any(
        w.lemma.startswith(tuple(listed("requests", "wanting_nouns")))
        for w in words[verb.first : verb.last + 1]
    )
    wants = wants or (
        begs
        and clause.closes
        and last.lemma not in group("begging")
        and "state" not in verb.meanings
        and verb.link not in ("offer", "question")
        and subject_of(clause.units) is None
    )
    is_done = verb.past or last.past or is_reported or "not" in verb.meanings
    if (wants or plans or declares) and not is_done:
        return "wish" if clause.closes or verb.link != "then" else "background"
    following = words[verb.last + 1].lemma if verb.last + 1 < len(words) else ""
    wonders = _wonders(words[start : verb.last + 1])
    if last.ending in listed("requests", "explaining"):
        return "background"
    if "?" in following or verb.link == "question" or (clause.closes and wonders):
        return "question"
    if verb.link == "if" and not clause.closes:
        return "fragment"
    # 사유는 가족 여행입니다 goes on with the request before it.
    has_asked = not _ASKING.isdisjoint(before)
    is_rider = (
        verb.kind == "verb"
        and not verb.stative
        and not last.past
        and verb.link in ("then", "and", "manner")
    )  # 첨부해서
    return "fragment" if has_asked and (verb.kind == "copula" or is_rider) else "background"


def _wonders(words: Sequence[Word]) -> bool:
    return any(
        w.lemma in group("asking") or w.lemma in listed("requests", "wondering") for w in words
    )


def _holds_back(clause: Clause, words: Sequence[Word]) -> str:
    verb = clause.predicate
    if verb is None:
        return ""
    last = words[verb.last]
    if clause.mood == "forbid":  # 작동 안 하는데 only tells.
        is_told = verb.link == "aside" or any(
            w.lemma in listed("requests", "unable") for w in words[verb.first - 1 : verb.last + 1]
        )
        return (
            ""
            if (is_told and set(verb.meanings) <= {"not", "do"}) or verb.kind == "adjective"
            else "prohibition"
        )
    if last.ending in listed("requests", "explaining") and (last.past or clause.closes):
        return ""
    if clause.mood == "condition" or (clause.mood == "none" and verb.link in _WAITING):
        return "condition"
    # 보낼까? and 보내야 하나 only think aloud.
    muses = last.ending in group("exploring") and set(verb.meanings) <= {"do", "try"}
    muses = muses or ("must" in verb.meanings and last.use in ("question", "offer"))
    return "unsure" if clause.mood == "unsure" or (muses and clause.mood == "request") else ""
