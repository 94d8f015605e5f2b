"""A text with its words, and what a stretch of them says."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from hangyeol.tools.korean import asides, clauses, predicates, units, words
from hangyeol.tools.korean.clauses import Clause
from hangyeol.tools.korean.closed import PREDICATIVE, case_of
from hangyeol.tools.korean.phrases import Phrase, classes_of
from hangyeol.tools.korean.text import fold
from hangyeol.tools.korean.word import Word


class Reading(NamedTuple):
    text: str
    words: list[Word]
    clauses: list[Clause]

    def value(self, phrase: Phrase) -> str:
        """The phrase as typed, less its last particle, quotes around it, and the @ of a path."""
        value = phrase.said or self._typed_value(phrase)
        for word in self.words[phrase.first : phrase.head + 1] if "@" in value else ():
            if word.kind == "literal":
                value = value.replace("@" + word.lemma, word.lemma)
        return value

    def _typed_value(self, phrase: Phrase) -> str:
        first, head = self.words[phrase.first], self.words[phrase.head]
        if head.use in ("nominal", "question") and case_of(head) == "object":  # 많음을
            return self._shown(first.start, head.end - 1, head._replace(end=head.end - 1))
        if head.kind in PREDICATIVE:
            return self._shown(first.start, head.stop if head.kind == "copula" else head.end, head)
        if phrase.first == phrase.head and head.kind in ("quote", "literal"):
            return head.lemma
        if head.particles and head.stop == head.end:  # contracted: 그걸
            return self._shown(first.start, head.start, head) + head.lemma
        return self._shown(first.start, head.stop, head)

    def _shown(self, start: int, end: int, head: Word) -> str:
        shown = self.text[start : max(end, head.end) if head.kind == "copula" else end]
        return shown if shown.isprintable() else fold(shown)

    def typed(self, first: int, last: int) -> str:
        return self.text[self.words[first].start : self.words[last].end]

    def span(self, first: int, last: int) -> list[int]:
        return [self.words[first].start, self.words[last].end]

    def lemmas(self, phrase: Phrase) -> list[str]:
        return [word.lemma for word in self.words[phrase.first : phrase.head + 1]]

    def head(self, phrase: Phrase) -> Word:
        return self.words[phrase.head]

    def classes(self, phrase: Phrase) -> frozenset[str]:
        return classes_of(self.words[phrase.head])


def read(text: str, known: Container[str], *, pasted: Sequence[tuple[int, int]] = ()) -> Reading:
    """`text` is cleaned. `known` holds the verbs that have a tool.

    Each span of `pasted` goes unread: it is one quotation, in a sentence of its own.
    """
    found = asides.fuse(text, words.read(_without(text, pasted)))
    found = predicates.open_compounds(found, known)
    if pasted:
        for start, end in pasted:
            found.append(Word("quote", text[start:end], start, end, end))
            found += [Word("mark", "\n", at, at, at) for at in (start, end)]
        found.sort(key=lambda word: (word.start, word.kind == "quote"))
    return Reading(text, found, clauses.split(units.group_words(text, found, known), found, known))


def _without(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """The text with spaces for each span, and for the colon that hands it over."""
    parts, position = [], 0
    for start, end in spans:
        parts.append(text[position:start].rstrip().rstrip(":：").ljust(end - position))
        position = end
    return "".join(parts) + text[position:]
