"""Makes one word of what a writer sets apart: a remark in brackets, or a list number."""

from collections.abc import Sequence

from hangyeol.tools.korean import waits
from hangyeol.tools.korean.closed import case_of, group
from hangyeol.tools.korean.word import Word

_LONGEST_REMARK = 12
_CITING = group("citing")
_SAYINGS = frozenset({"bare", "command", "suggest", "offer"})


def fuse(text: str, words: list[Word]) -> list[Word]:
    words = waits.mend_moments(_join_citations(text, words))
    if not any(word.kind == "mark" for word in words[:-1]):
        return words
    fused: list[Word] = []
    index, numbered = 0, 0
    while index < len(words):
        word = words[index]
        if _is_list_number(words, index, numbered + 1):
            numbered += 1
            word, index = Word("mark", "\n", word.start, word.end, word.end), index + 1
        elif (close := _formula_end(words, index)) > index:
            last, index = words[close], close
            said = text[word.start : last.stop]
            word = Word("noun", said, word.start, last.stop, last.end, last.particles)
        elif word.lemma == "(" and (close := _remark_end(words, index)):
            last, index = words[close], close
            word = fused.pop()._replace(stop=last.stop, end=last.end, particles=last.particles)
        fused.append(word)
        index += 1
    return fused


def _join_citations(text: str, words: list[Word]) -> list[Word]:
    """Gives 라는 and 라고 to the sentence that they cite, however they were spaced or cut."""
    joined: list[Word] = []
    for word in words:
        typed = text[word.start : word.end]
        if typed in _CITING and joined and joined[-1].use in _SAYINGS:
            word = joined.pop()._replace(end=word.end, particles=(typed,))
        elif word.use in _SAYINGS and (particle := text[word.stop : word.end]) in _CITING:
            word = word._replace(particles=(particle,))
        joined.append(word)
    return joined


def _is_list_number(words: Sequence[Word], index: int, expected: int) -> bool:
    word = words[index]
    if word.lemma != str(expected) or index + 2 >= len(words):
        return False
    opens = expected > 1 or index == 0 or words[index - 1].kind == "mark"
    return opens and words[index + 1].lemma in (".", ")") and words[index + 1].start == word.end


def _formula_end(words: Sequence[Word], index: int) -> int:
    """Where y = 5x^2 + 7 ends, whose + joins no list. 0 where no formula begins."""
    if words[index].kind not in ("noun", "number") or (index and _is_term(words[index - 1])):
        return 0
    last = index - 1
    while last + 1 < len(words) and _is_term(words[last + 1]):
        last += 1
        if words[last].particles:
            break
    signs = {word.lemma for word in words[index : last + 1] if word.kind == "mark"}
    return last if "^" in signs or ("=" in signs and signs & {"+", "*", "-"}) else 0


def _is_term(word: Word) -> bool:
    is_stop = word.lemma in ".,?!:\n"
    return word.lemma.isascii() and word.kind in ("noun", "number", "mark") and not is_stop


def _remark_end(words: Sequence[Word], index: int) -> int:
    """Where 보고서(초안) closes. A remark with a verb or a case in it is read as words."""
    before = words[index - 1]
    if index == 0 or before.kind != "noun" or before.particles:
        return 0
    for at in range(index + 1, min(index + _LONGEST_REMARK, len(words))):
        if words[at].lemma == ")":
            return at
        if words[at].kind == "verb" or case_of(words[at]) == "by":
            break
    return 0
