"""One user message, read with parse's grammar: what it asks for, and what text it hands over."""

import re
from collections.abc import Container
from functools import cached_property

from hangyeol.tools.clarify import asides, jobs
from hangyeol.tools.clarify.genres import is_genre
from hangyeol.tools.clarify.spelling import part_name, respell
from hangyeol.tools.clarify.verbs import OUTSIDE, Job, Verbs
from hangyeol.tools.clarify.vocabulary import listed
from hangyeol.tools.errors import MAX_UTTERANCE
from hangyeol.tools.korean import numerals, passages, sentence
from hangyeol.tools.korean.clauses import Clause
from hangyeol.tools.korean.closed import case_of, group
from hangyeol.tools.korean.hangul import is_syllable
from hangyeol.tools.korean.phrases import classes_of
from hangyeol.tools.korean.word import Word

_STYLES = frozenset({"language", "tone", "format"})
_POINTS = group("pronoun") | listed("pointer")
_BREAK = re.compile(r"\n|:(?!//|[0-9])")
_FOREIGN = re.compile(r"[^\W\d_가-힣ㄱ-ㅣ]")
_LONGEST_INSTRUCTION = 400
_LONGEST_ASIDE = 60


class Utterance:
    def __init__(
        self, text: str, verbs: Verbs, names: Container[str] = (), *, quick: bool = False
    ) -> None:
        """`quick` marks an earlier message, of which less is asked.

        `names` are nouns that the conversation has taught.
        """
        self.names = names
        self.whole, self.verbs, self.is_skimmed = text, verbs, quick
        self.material = ""
        text = _without_courtesies(text)
        self._read(text if len(text) <= _LONGEST_INSTRUCTION and not _BREAK.search(text) else "")
        if not self.text:
            self._part_lines(text)
        # Anything less than this may be the speaker's own background, and not a text to work on.
        self.hands_over = len(self.material) > _LONGEST_ASIDE or bool(self.material) and ":" in text
        self.material = self.material or self._inline_material()

    def _read(self, text: str) -> None:
        self.typed, self.text = text, respell(text)
        pasted = passages.pasted(self.text, self.verbs)
        self.reading = sentence.read(self.text, self.verbs, pasted=pasted)
        self.words: list[Word] = self.reading.words
        if self.names:
            self.words[:] = [part_name(word, self.text, self.names) for word in self.words]
        clauses = self.reading.clauses
        self.asked = [clause for clause in clauses if clause.mood in ("request", "unsure")]
        if self.asked and self._is_reported(self.asked[-1]):
            self.asked.pop()
        if len(self.asked) == 2 and self._is_an_occasion(*self.asked):
            del self.asked[0]
        self.bans = [clause for clause in clauses if clause.mood == "forbid"]

    def _is_reported(self, clause: Clause) -> bool:
        """바꿔 달라고 보낼 메일 좀 asks for the mail, and not for the change."""
        last = clause.predicate.last if clause.predicate else 0
        return self.words[last].use == "reported" and any(map(is_genre, self.words[last + 1 :]))

    def _is_an_occasion(self, first: Clause, second: Clause) -> bool:
        """보내기 전에 맞춤법 봐줘 asks for no sending, since it says nothing of where to."""
        if not (first.predicate and second.predicate and first.predicate.link == "before"):
            return False
        goes_out = self.verbs.job(first.predicate.lemma) in ("send", "publish")
        prepares = self.verbs.job(second.predicate.lemma) in ("edit", "study")
        has_goal = any(case_of(word) in ("to", "at", "by") for word in self.inside(first))
        return goes_out and prepares and not has_goal

    def _part_lines(self, text: str) -> None:
        """The instruction is the first line or the last, and the rest is handed over."""
        text = text.strip()
        breaks = [match.span() for match in _BREAK.finditer(text)]
        if not breaks:
            breaks = [match.span() for match in re.finditer(r"(?<=[.?!])\s", text)] or [(0, 0)]
        head, after = text[: breaks[0][0]], text[breaks[0][1] :]
        before, tail = text[: breaks[-1][0]], text[breaks[-1][1] :]
        for instruction, rest in (head, after), (tail, before):
            self._read(instruction[-_LONGEST_INSTRUCTION:])
            if self.asked or self.points():
                if not self._goes_on(rest):
                    self.material = rest.strip()
                elif len(text) <= MAX_UTTERANCE:
                    self._read(text)
                else:  # Only a message of the context can be so long, and it is a pasted text.
                    self.material = text
                return
        self._read(head[:_LONGEST_INSTRUCTION])
        self.material = after.strip()

    def points(self) -> bool:
        return len(self.words) < 12 and any(word.lemma in _POINTS for word in self.words)

    def _goes_on(self, rest: str) -> bool:
        """Whether the other lines are more of the instruction."""
        if len(rest) > _LONGEST_INSTRUCTION // 4 or self.points() or ":" in self.whole:
            return False
        clauses = sentence.read(rest, self.verbs).clauses
        return all(clause.mood != "none" for clause in clauses if clause.closes)

    def _inline_material(self) -> str:
        words = self.words
        if quotes := [word for word in words if word.kind == "quote"]:
            quote = max(quotes, key=lambda word: len(word.lemma))
            if " " in quote.lemma or case_of(quote) in ("", "object", "quote"):
                return quote.lemma
        foreign = [word for word in words if word.kind == "noun" and _FOREIGN.match(word.lemma)]
        if len(foreign) > 3 or any(len(w.lemma) > 5 and not w.lemma.isascii() for w in foreign):
            return self.text[foreign[0].start : foreign[-1].end]
        stated = [c.predicate for c in self.reading.clauses if c.closes and c.mood == "none"]
        formal = [p for p in stated if p and p.link == "statement"]
        if formal and (len(stated) > 1 or self._points_in_request()) and len(self.text) > 40:
            return self.typed
        return ""

    def _points_in_request(self) -> bool:
        return any(word.lemma in _POINTS for clause in self.asked for word in self.inside(clause))

    def inside(self, clause: Clause) -> list[Word]:
        """The words before the clause's predicate."""
        return self.words[clause.units[0].first : clause.units[-1].last + 1] if clause.units else []

    def has(self, lemmas: frozenset[str]) -> bool:
        return not lemmas.isdisjoint(self.lemmas)

    @cached_property
    def lemmas(self) -> frozenset[str]:
        return frozenset(word.lemma.lower() for word in self.words if word.kind != "quote")

    @cached_property
    def asked_verbs(self) -> list[str]:
        return [clause.predicate.lemma for clause in self.asked if clause.predicate]

    @cached_property
    def adds(self) -> bool:
        return not listed("add_verb").isdisjoint(self.asked_verbs)

    @cached_property
    def may_be_an_aside(self) -> bool:
        """Whether the material could as well be a remark: 회의 중입니다. 이거 요약해줘."""
        is_marked = self.hands_over or any(word.kind == "quote" for word in self.words)
        return not is_marked and not is_foreign(self.material)

    @cached_property
    def tools(self) -> frozenset[str | None]:
        return frozenset(self.verbs.catalog.verbs.get(verb) for verb in self.asked_verbs)

    @cached_property
    def dismissed(self) -> frozenset[int]:
        """Where the words start that the speaker sets aside."""
        return asides.dismissed(self.words)

    @cached_property
    def nouns(self) -> list[Word]:
        """The nouns that name something: not counters, pronouns, or nouns used as the verb."""
        verbs = {c.predicate.first for c in self.reading.clauses if c.predicate}
        return [
            word
            for at, word in enumerate(self.words)
            if word.kind in ("noun", "literal")
            and at not in verbs
            and word.start not in self.dismissed
            and not (word.lemma in listed("able") and self.words[at - 1].use == "adnominal")
            and not (at and self.words[at - 1].kind == "number" and _is_counter(word.lemma))
            and word.lemma not in group("pronoun")
            and word.lemma not in group("filler")
            and word.lemma not in listed("request_tail")
            and _is_spelt(word.lemma)
        ]

    @cached_property
    def objects(self) -> list[Word]:
        """The nouns that could be what is asked for or worked on, without styles and people."""
        return [
            word
            for word in self.nouns
            if case_of(word) not in ("by", "to", "until", "like", "than", "quote")
            and classes_of(word).isdisjoint(("time", "language"))
            and word.lemma not in listed("past") | listed("recent") | group("hedge")
        ]

    @cached_property
    def heads(self) -> list[Word]:
        """The objects that are no part of a style or a recipient: not 보고서 in 보고서 말투로."""
        found: list[Word] = []
        for at, word in enumerate(self.words):
            if word.start in self.object_starts and not _modifies_oblique(
                word, self.words[at : at + 4]
            ):
                found.append(word)
        return found

    @cached_property
    def head_starts(self) -> frozenset[int]:
        return frozenset(word.start for word in self.heads)

    @cached_property
    def nominal_starts(self) -> frozenset[int]:
        """Those of the nouns, with the pronouns and the words that are set aside."""
        pronouns = {word.start for word in self.words if word.lemma in group("pronoun")}
        return self.noun_starts | self.dismissed | pronouns

    def is_source(self, at: int) -> bool:
        """Whether something is to be drawn from this word: 표에서, 표 보고, 표를 바탕으로."""
        after = self.words[at + 1 : at + 2]
        marks = any(w.lemma in listed("source_marker") and w.use != "adnominal" for w in after)
        holds = any(w.lemma in group("holds") and w.use == "adnominal" for w in after)
        marks = marks or (holds and case_of(self.words[at]) == "at")
        return case_of(self.words[at]) == "from" or (marks and at + 2 < len(self.words))

    @cached_property
    def noun_starts(self) -> frozenset[int]:
        return frozenset(word.start for word in self.nouns)

    @cached_property
    def object_starts(self) -> frozenset[int]:
        return frozenset(word.start for word in self.objects)

    @cached_property
    def first_link(self) -> int:
        """The place of the first verb that leads on to another clause, or the end."""
        links = (
            at
            for at, word in enumerate(self.words)
            if word.kind == "verb" and word.use in ("and", "then", "if")
            if word.lemma not in listed("dismissing")
        )
        return next(links, len(self.words))

    @cached_property
    def is_question(self) -> bool:
        asks = any(c.predicate and c.predicate.link == "question" for c in self.reading.clauses)
        return asks or "?" in self.text or self.has(group("asking") | listed("wondering"))

    @cached_property
    def is_styled(self) -> bool:
        return any(
            word.use == "manner"
            or (case_of(word) == "by" and not _STYLES.isdisjoint(classes_of(word)))
            for word in self.words
        )

    @cached_property
    def jobs(self) -> list[Job]:
        return jobs.read(self)

    @cached_property
    def acts_outside(self) -> bool:
        return not OUTSIDE.isdisjoint(self.jobs)

    @cached_property
    def works_on_something(self) -> bool:
        works = not {"edit", "study", "empty", *OUTSIDE}.isdisjoint(self.jobs)
        return works and self.jobs[0] != "create"

    @cached_property
    def moves_money(self) -> bool:
        return jobs.moves_money(self)


def _without_courtesies(text: str) -> str:
    """A greeting or thanks on a line of its own, around a request of one line, is no material."""
    lines = [line for line in text[:_LONGEST_INSTRUCTION].splitlines() if line.strip()]
    if len(lines) < 2 or len(text) > _LONGEST_INSTRUCTION or ":" in text:
        return text
    openings = tuple(listed("courtesy"))
    kept = [line for line in lines if not all(w.startswith(openings) for w in line.split())]
    return kept[0] if len(kept) == 1 else text


def _is_counter(lemma: str) -> bool:
    """A hedge may be left on it: 자쯤."""
    bare = next((lemma.removesuffix(h) for h in listed("roughly") if lemma.endswith(h)), lemma)
    return bool(numerals.counter_kind(lemma) or numerals.counter_kind(bare))


def _modifies_oblique(word: Word, run: list[Word]) -> bool:
    """보고서 말투로 and 김민수 대리한테 are one phrase each, but 보고서 표로 is two."""
    for each in run:
        if each.kind != "noun":
            return False
        if each.particles:
            case = case_of(each)
            is_name = case == "to" and "information" not in classes_of(word) and not is_genre(word)
            is_style = (
                case in ("by", "like") and each in run[1:] and each.lemma in group("generic_head")
            )
            return each is not word and (is_name or is_style)
    return False


def _is_spelt(lemma: str) -> bool:
    return is_syllable(lemma[0]) or lemma[0].isascii()


def is_foreign(text: str) -> bool:
    """Whether the text is mostly in another script. Code and addresses are not prose."""
    sample = re.sub(r"\S*[@/]\S*", "", text[:20_000])
    return len(_FOREIGN.findall(sample)) > 2 * sum(map(is_syllable, sample))
