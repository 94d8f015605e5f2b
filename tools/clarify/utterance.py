"""One user message, read with parse's grammar: what it asks for, and what text it hands over."""

import re
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import pairwise

from hangyeol.tools.clarify import jobs
from hangyeol.tools.clarify.jobs import OUTSIDE, Job, Verbs
from hangyeol.tools.clarify.vocabulary import is_genre, is_in, listed
from hangyeol.tools.korean import numerals, passages, sentence
from hangyeol.tools.korean.clauses import Clause
from hangyeol.tools.korean.closed import NOMINAL, case_of, group
from hangyeol.tools.korean.hangul import is_syllable
from hangyeol.tools.korean.phrases import classes_of
from hangyeol.tools.korean.word import Word

_STYLES = frozenset({"language", "tone", "format"})
_FOREIGN = re.compile(r"[^\W\d_가-힣ㄱ-ㅣ]")
_LONGEST_ASIDE = 60  # characters: less than this may be the speaker's own background


class Utterance:
    def __init__(self, whole: str, verbs: Verbs, names: Container[str] = ()) -> None:
        """`names` are the kinds of the results that the conversation holds."""
        self.whole, self.verbs, self.names = whole, verbs, names
        self.text, pasted, self._stated = _apart(whole, verbs)
        self.background = " ".join(self._stated)
        self.reading = sentence.read(self.text, verbs)
        self.words = self.reading.words
        clauses = self.reading.clauses
        self.asked = [clause for clause in clauses if clause.mood in ("request", "unsure")]
        if self.asked and self._is_reported(self.asked[-1]):
            self.asked.pop()
        if len(self.asked) == 2 and self._is_an_occasion(*self.asked):
            del self.asked[0]
        self.bans = [clause for clause in clauses if clause.mood == "forbid"]
        self.hands_over = bool(pasted)
        self.material = pasted or self._inline_material()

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

    def _inline_material(self) -> str:
        """A quotation, a run of foreign words, or statements enough to be a text."""
        if quotes := [word for word in self.words if word.kind == "quote"]:
            quote = max(quotes, key=lambda word: len(word.lemma))
            if " " in quote.lemma or case_of(quote) in ("", "object", "quote"):
                return quote.lemma
        foreign = [w for w in self.words if w.kind == "noun" and _FOREIGN.match(w.lemma)]
        if len(foreign) > 3 or any(len(w.lemma) > 5 and not w.lemma.isascii() for w in foreign):
            return self.text[foreign[0].start : foreign[-1].end]
        if [word.kind for word in self.words[-2:]] == ["verb", "number"] and self.has("at_hand"):
            return self.words[-1].lemma  # 이걸로 바꿔줘 010-1234-5678
        # Notes on the lines below a request end in nouns, and so pass for more of it.
        ends = [
            self.words[c.predicate.last].end
            for c in self.asked
            if c.predicate and c.mood == "request"
        ]
        notes = self.text[ends[-1] :].partition("\n")[2].strip() if ends and not self.bans else ""
        if len(notes) > _LONGEST_ASIDE / 3 and notes[-10:] not in self.background:
            return notes
        return self.background if len(self.background) > _LONGEST_ASIDE / 2 else ""

    def points(self) -> bool:
        return len(self.words) < 12 and self.has("pointer", "pronoun")

    def inside(self, clause: Clause) -> list[Word]:
        """The words before the clause's predicate."""
        return self.words[clause.units[0].first : clause.units[-1].last + 1] if clause.units else []

    def has(self, *names: str) -> bool:
        """Whether it has a word of these lists."""
        return not listed(*names).isdisjoint(self.lemmas)

    def opens_a_word(self, name: str) -> bool:
        """Whether some word, as typed, begins with one of this list."""
        openings = tuple(listed(name))
        return any(piece.startswith(openings) for piece in self.text.split())

    def is_background(self, word: Word) -> bool:
        stretch = self.text[max(word.start - 4, 0) : word.end].rpartition("\n")[2].strip()
        return stretch in self.background or any(
            s.startswith(self.text[word.start : word.end + 3]) for s in self._stated[:20]
        )

    def is_source(self, at: int) -> bool:
        """Whether something is to be drawn from this word: 표에서, 표 보고, 표를 바탕으로."""
        after = self.words[at + 1 : at + 2]
        marks = any(is_in(w, "source_marker") and w.use != "adnominal" for w in after)
        holds = any(w.lemma in group("holds") and w.use == "adnominal" for w in after)
        marks = marks or (holds and case_of(self.words[at]) == "at")
        return case_of(self.words[at]) == "from" or (marks and at + 2 < len(self.words))

    @cached_property
    def lemmas(self) -> frozenset[str]:
        return frozenset(word.lemma.lower() for word in self.words if word.kind != "quote")

    @cached_property
    def spoken(self) -> list[Word]:
        """Without marks, laughter and softeners."""
        words = (word for word in self.words if word.kind not in ("mark", "interjection"))
        return [word for word in words if not is_in(word, "softening")]

    @property
    def is_brief(self) -> bool:
        return len(self.words) < 17 and not (self.material or self.background)

    @cached_property
    def carries_on(self) -> bool:
        """Whether it is a fragment that leans on the last reply: 이모지 넣어서, 딴 거."""
        if not self.spoken or self.material or len(self.spoken) > 8:
            return False
        last, is_free = self.spoken[-1], all(is_in(w, "thing", "aspect") for w in self.heads)
        is_hanging = last.use in ("then", "and", "manner") or case_of(last) in ("by", "like")
        is_shaped = self.has("other", "more") or any(case_of(w) == "by" for w in self.words)
        # 너무 길어 and 좀 딱딱한데 judge it.
        judges = self.has("excess") and not (self.nouns[1:] or self.asked or self.is_question)
        return is_hanging or ((judges or (is_shaped and is_free)) and not self.has("praise"))

    @cached_property
    def asked_verbs(self) -> list[str]:
        return [clause.predicate.lemma for clause in self.asked if clause.predicate]

    @cached_property
    def adds(self) -> bool:
        return not listed("add_verb").isdisjoint(self.asked_verbs)

    @cached_property
    def may_be_an_aside(self) -> bool:
        """Whether the material could as well be a remark: 회의 중입니다. 이거 요약해줘."""
        return self.material == self.background and len(self.material) < 2 * _LONGEST_ASIDE

    @cached_property
    def tools(self) -> frozenset[str | None]:
        return frozenset(self.verbs.catalog.verbs.get(verb) for verb in self.asked_verbs)

    @cached_property
    def dismissed(self) -> frozenset[int]:
        """Where the words start that the speaker sets aside: 회의록 말고, 첫 번째 빼고 다."""
        return frozenset(word.start for word in _dismissed(self.words))

    @cached_property
    def nouns(self) -> list[Word]:
        """The nouns that name something: not counters, pronouns, or nouns used as the verb."""
        verbs = {c.predicate.first for c in self.reading.clauses if c.predicate}
        return [
            word
            for at, word in enumerate(self.words)
            if word.kind in ("noun", "literal") and at not in verbs
            if word.start not in self.dismissed and not is_in(word, "nameless")
            if not (is_in(word, "able") and self.words[at - 1].use == "adnominal")
            if not (at and self.words[at - 1].kind == "number" and _is_counter(word.lemma))
            if is_syllable(word.lemma[0]) or word.lemma[0].isascii()
        ]

    @cached_property
    def objects(self) -> list[Word]:
        """The nouns that could be what is asked for or worked on, without styles and people."""
        return [
            word
            for word in self.nouns
            if case_of(word) not in ("by", "to", "until", "like", "than", "quote")
            and classes_of(word).isdisjoint(("time", "language"))
            and not is_in(word, "past", "recent", "hedge")
        ]

    @cached_property
    def heads(self) -> list[Word]:
        """The objects that are no part of a style or a recipient: not 보고서 in 보고서 말투로."""
        return [
            word
            for at, word in enumerate(self.words)
            if word.start in self.object_starts and not _modifies_oblique(self.words[at : at + 4])
        ]

    @cached_property
    def noun_starts(self) -> frozenset[int]:
        return frozenset(word.start for word in self.nouns)

    @cached_property
    def object_starts(self) -> frozenset[int]:
        return frozenset(word.start for word in self.objects)

    def is_nominal(self, word: Word) -> bool:
        """A noun that names something, a pronoun, or a word that is set aside."""
        is_kept = word.start in self.noun_starts or is_in(word, "pronoun")
        return is_kept or word.start in self.dismissed

    @cached_property
    def first_link(self) -> int:
        """The place of the first verb that leads on to another clause, or the end."""
        links = (
            at
            for at, word in enumerate(self.words)
            if word.kind == "verb" and word.use in ("and", "then", "if")
            if not is_in(word, "dismissing")
        )
        return next(links, len(self.words))

    @cached_property
    def is_question(self) -> bool:
        asks = any(c.predicate and c.predicate.link == "question" for c in self.reading.clauses)
        return asks or "?" in self.text or self.has("asking", "wondering")

    @cached_property
    def is_styled(self) -> bool:
        return any(
            word.use == "manner"
            or self.text[word.start : word.end].endswith(tuple(listed("likening")))
            or (case_of(word) == "by" and not _STYLES.isdisjoint(classes_of(word)))
            or (case_of(word) == "by" and is_in(word, "rewording"))
            for word in self.words
        )

    @cached_property
    def is_standing(self) -> bool:
        """Whether it sets a rule: 앞으로 존댓말로 해줘, 이모지는 쓰지 마."""
        must = any(c.predicate and "must" in c.predicate.meanings for c in self.reading.clauses)
        rules = self.opens_a_word("standing") and bool(self.asked or self.bans or must)
        return rules or (bool(self.bans) and not self.jobs)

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


def _apart(whole: str, verbs: Verbs) -> tuple[str, str, list[str]]:
    """The speaker's own words, what was pasted, and the background among the former."""
    if passages.is_one_sentence(whole):
        return whole, "", []
    found = passages.split(whole, verbs)
    asking = [each for each in found if each.kind == "request"]
    stated = [each for each in found if each.kind == "background"]
    pasted = [each for each in found if each.kind in ("material", "unclear")]
    if asking and not pasted:  # 요약해줘 needs no pointer for the prose on the lines beside it.
        first, last = whole.rfind("\n", 0, asking[0].start), whole.find("\n", asking[-1].end)
        beside = [each for each in stated if each.end <= first or 0 < last <= each.start]
        pasted = beside if sum(end - start for start, end, _ in beside) > _LONGEST_ASIDE else []
    edges = [0, *(edge for start, end, _ in pasted for edge in (start, end)), len(whole)]
    pieces = [whole[start:end].strip() for start, end in pairwise(edges)]
    background = [whole[start:end] for start, end, _ in sorted({*stated} - {*pasted})]
    own = "\n".join(piece.rstrip(":") for piece in pieces[::2] if piece)
    return own, "\n".join(pieces[1::2]), background


def _dismissed(words: list[Word]) -> Iterator[Word]:
    for at, (head, word) in enumerate(pairwise(words)):
        if head.kind not in NOMINAL or not _dismisses(word, head, words[at + 2 : at + 4]):
            continue
        yield head
        # In 공지 반말 말고, the 공지 is still what is worked on.
        if {"tone", "language"} & classes_of(head) or is_in(head, "aspect", "passage"):
            continue
        for each in reversed(words[max(at - 3, 0) : at]):
            is_apart = each.particles or is_in(each, "pronoun", "bare_thing")
            if is_apart or each.kind not in (*NOMINAL, "determiner"):
                break
            yield each


def _dismisses(word: Word, head: Word, after: list[Word]) -> bool:
    if case_of(head) not in ("", "topic", "subject", "object", "by"):
        return False
    if is_in(word, "dismissing"):
        return word.use in ("", "and", "adnominal", "then")
    if is_in(word, "excepting"):
        return any(each.lemma in group("rest") for each in after)
    return is_in(word, "enough") and word.use == "and" and is_in(head, "pronoun")


def _is_counter(lemma: str) -> bool:
    """A hedge may be left on it, or the job: 자쯤, 줄요약."""
    if lemma[:-2] in listed("length_unit"):
        return True
    bare = next((lemma.removesuffix(h) for h in listed("roughly") if lemma.endswith(h)), lemma)
    return bool(numerals.counter_kind(lemma) or numerals.counter_kind(bare))


def _modifies_oblique(run: list[Word]) -> bool:
    """보고서 말투로 and 김민수 대리한테 are one phrase each, but 보고서 표로 is two."""
    word = run[0]
    last = next((each for each in run if each.kind != "noun" or each.particles), word)
    if last is word or last.kind != "noun":
        return False
    if case_of(last) == "to":
        return "information" not in classes_of(word) and not is_genre(word)
    return case_of(last) in ("by", "like") and last.lemma in group("generic_head")


def is_foreign(text: str) -> bool:
    """Whether the text is mostly in another script. Code and addresses are not prose."""
    sample = " ".join(w for w in text[:20_000].split() if "@" not in w and "/" not in w)
    return len(_FOREIGN.findall(sample)) > 2 * sum(map(is_syllable, sample))
