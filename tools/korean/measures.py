"""Finds the quantity inside a phrase."""

from collections.abc import Sequence

from hangyeol.tools.documents import Quantity
from hangyeol.tools.korean import numerals
from hangyeol.tools.korean.closed import PREDICATIVE, case_of, group
from hangyeol.tools.korean.phrases import OBJECT_CASES, Phrase
from hangyeol.tools.korean.word import Word

_TOP = group("top")
_HEDGE = group("hedge")
_COUNTS_ALONE = group("one") | group("how_many")
_POSITION = group("position")
_RELATIVE_TIME = group("relative_time")
_QUANTITY_CASES = OBJECT_CASES | {"by", "until", "at"}


def quantity(phrase: Phrase, words: Sequence[Word]) -> Quantity:
    """The value of a phrase whose case is "quantity"."""
    at = next(i for i in range(phrase.first, phrase.head + 1) if words[i].kind == "number")
    number = numerals.value(words[at].lemma)
    assert number is not None
    value = number if isinstance(number, int) else float(number)
    return {"값": value, "단위": words[at + 1].lemma} if _counts(words, at + 1) else {"값": value}


def _counts(words: Sequence[Word], index: int) -> bool:
    return index < len(words) and numerals.counter_kind(words[index].lemma) in ("items", "length")


def take_quantity(phrase: Phrase, words: Sequence[Word]) -> list[Phrase]:
    """The phrase, with a quantity at either end of it as a phrase of its own."""
    if phrase.case not in _QUANTITY_CASES:
        return [phrase]
    numbers = [at for at in range(phrase.first, phrase.head + 1) if words[at].kind == "number"]
    if not numbers:
        return [phrase]
    for at in dict.fromkeys((numbers[-1], numbers[0])):
        if not (bounds := _bounds(phrase, words, at)):
            continue
        first, last = bounds
        if last == phrase.head and (phrase.case != "at" or last > at + 1):
            amount = Phrase(first, last, phrase.last, "quantity", phrase.joint)
            if first == phrase.first:
                return [amount]
            if words[first - 1].kind not in PREDICATIVE:
                return [Phrase(phrase.first, first - 1, first - 1, ""), amount]
        elif first == phrase.first and _leads(phrase, words, at, last):
            return [Phrase(first, last, last, "quantity"), phrase._replace(first=last + 1)]
    return [phrase]


def _bounds(phrase: Phrase, words: Sequence[Word], at: int) -> tuple[int, int] | None:
    if numerals.value(words[at].lemma) is None:
        return None
    if words[at].lemma in group("how_many") and any(
        w.lemma in group("all") for w in words[at + 1 :][:1]
    ):
        return None  # 둘 다 points back.
    first = last = at
    while first > phrase.first and words[first - 1].lemma.lower() in _TOP:
        first -= 1
    before = words[first - 1] if first > phrase.first else None
    if before and before.lemma == "~":
        return None  # 3~5편 is a range
    # 하위 5개 and 제3장 say which ones, and a bare number would lose that.
    if before and (before.lemma in _POSITION or before.lemma in group("ordinal")):
        return None
    if at < phrase.head and _counts(words, at + 1):
        last += 1
    elif first == at and (at < phrase.head or words[at].lemma not in _COUNTS_ALONE):
        return None  # 전화 열만 names a column, and not ten of anything
    while last < phrase.head and words[last + 1].lemma in _HEDGE:
        last += 1
    names_a_place = words[last].lemma in group("place_in_text") and words[at].lemma.isdigit()
    if names_a_place and first == at and phrase.case in ("", "object", "topic", "until"):
        return None
    compared = any(
        word.particles and case_of(word) == "subject" for word in words[phrase.first : at]
    )
    return None if compared and at == phrase.head else (first, last)


def _leads(phrase: Phrase, words: Sequence[Word], at: int, last: int) -> bool:
    """세 편의 논문, 상위 5개 상품, 세 줄 요약."""
    rest = words[last + 1 : phrase.head + 1]
    if not rest or rest[0].kind != "noun" or rest[0].lemma in group("comparison"):
        return False
    return last > at and phrase.case in OBJECT_CASES and rest[0].lemma not in _RELATIVE_TIME
