"""Tells the time of an action (내일 3시에 보내줘) from one that describes a thing (내일 날씨)."""

from collections.abc import Sequence
from functools import lru_cache

from hangyeol.tools.korean import text as texts
from hangyeol.tools.korean.closed import PREDICATIVE, group
from hangyeol.tools.korean.phrases import Phrase, classes_of
from hangyeol.tools.korean.sentence import Reading
from hangyeol.tools.korean.word import Word

_TIME_PART = group("time_part")
_RELATIVE_TIME = group("relative_time")


def take_time(phrase: Phrase, reading: Reading, acts_later: bool, needed: bool) -> list[Phrase]:
    """The phrase, with the time of the action as a phrase of its own.

    A time before a noun is that noun's modifier (내일 날씨), unless `acts_later` says that the
    verb is one that people schedule. 내일 회의 is one name, unless a time is `needed`.
    """
    words = reading.words
    if phrase.case in ("", "at", "until", "by", "topic", "manner", "since"):
        first = _time_start(phrase, reading)
        if first is not None:
            time = Phrase(first, phrase.head, phrase.last, "time", phrase.joint)
            rest = [Phrase(phrase.first, first - 1, first - 1, "")] if first > phrase.first else []
            return [*rest, time]
    last = _lead_end(phrase, reading)
    lead, following = words[phrase.first : last + 1], words[last + 1]
    later = any("future_time" in classes_of(word) for word in lead)
    if lead and (following.kind == "literal" or lead[-1].lemma in _TIME_PART):
        is_hour = "clock_time" in classes_of(lead[0]) and any(w.kind == "number" for w in lead)
        later = later or is_hour  # 오후 3시 반쯤 a.txt
    if later and following.kind in ("noun", "literal", "determiner", "quote", "number"):
        modifies = following.lemma in group("event") or "time" in classes_of(following)
        if needed or (not modifies and (acts_later or following.kind == "literal")):
            return [Phrase(phrase.first, last, last, "time"), phrase._replace(first=last + 1)]
    return [phrase]


def take_leading_time(phrase: Phrase, reading: Reading) -> list[Phrase]:
    words, last = reading.words, _lead_end(phrase, reading)
    following = words[last + 1]
    if last < phrase.first or following.kind in PREDICATIVE or following.lemma in group("event"):
        return [phrase]
    return [Phrase(phrase.first, last, last, "time"), phrase._replace(first=last + 1)]


def is_all_time(phrase: Phrase, reading: Reading) -> bool:
    inside = range(phrase.first, phrase.head + 1)
    return phrase.case == "time" or all(_is_time(reading, at) for at in inside)


def corrected(old: Phrase, new: Phrase, reading: Reading) -> Phrase:
    """금요일 3시 말고 4시 is 금요일 4시, and 금요일 3시 말고 토요일 is 토요일 3시."""
    before, after = (_day_and_clock(phrase, reading) for phrase in (old, new))
    if not (before[0] and before[2]):  # There is only one part to correct.
        before = ("", before[1], "")
    half = after[1] or (before[1] if not after[2] or not after[0] else "")
    parts = after[0] or before[0], half, after[2] or before[2]
    said = " ".join(filter(None, parts))
    return new._replace(said=said) if parts != after and (after[0] or after[2]) else new


def _day_and_clock(phrase: Phrase, reading: Reading) -> tuple[str, str, str]:
    """A time as its day, its part of the day, and its hour."""
    words, end = reading.words, reading.words[phrase.head].stop
    inside = range(phrase.first, phrase.head + 1)
    hours = (
        at
        for at in inside[:-1]
        if words[at].kind == "number" and words[at + 1].lemma[:1] in group("hour")
    )
    hour = next((words[at].start for at in hours), end)
    halves = (words[at].start for at in inside if words[at].lemma in group("part_of_day"))
    half = min(next(halves, hour), hour)
    text = reading.text
    return text[words[phrase.first].start : half].strip(), text[half:hour].strip(), text[hour:end]


def _lead_end(phrase: Phrase, reading: Reading) -> int:
    words, last = reading.words, phrase.first - 1
    while last + 1 < phrase.head and _is_time(reading, last + 1) and not words[last + 1].particles:
        last += 1
    return last


def _time_start(phrase: Phrase, reading: Reading) -> int | None:
    words, first = reading.words, phrase.head + 1
    while first > phrase.first and (_is_time(reading, first - 1) or _is_relative(words[first - 1])):
        first -= 1
    if first > phrase.head:
        return None
    marked = phrase.case in ("at", "until")
    if _is_relative(words[first]):
        # 회의 끝난 뒤에, 퇴근 전까지: the noun before names the moment.
        first = max(first - 1, phrase.first)
        while first > phrase.first and _is_time(reading, first - 1):  # 월요일 회의 전까지
            first -= 1
        return first if marked else None
    part = words[first : phrase.head + 1]
    classes = [classes_of(word) for word in part]
    if any("past_time" in found for found in classes) or words[first - 1].use == "adnominal":
        return None if first > phrase.first or "past_time" in classes[0] else first
    later = any("future_time" in found for found in classes) or _is_next(part)
    clock = any("clock_time" in found for found in classes)
    counted = any(word.kind == "number" for word in part)
    delayed = counted and _is_relative(part[-1])
    by_then = phrase.case == "by" and part[-1].lemma in _TIME_PART
    if phrase.case == "by" and not by_then and not (counted and (later or clock)):
        return None
    # After a table's name, 월요일 may say which rows.
    is_table = words[first - 1].lemma.endswith(tuple(group("table_extension")))
    opens = first == phrase.first or (words[first - 1].kind == "literal" and not is_table)
    return (
        first
        if later
        or delayed
        or (clock and (marked or by_then or counted or opens))
        or (counted and marked)
        else None
    )


def _is_next(part: Sequence[Word]) -> bool:
    return "future_time" in classes_of(part[0]._replace(lemma="".join(w.lemma for w in part[:2])))


def _is_relative(word: Word) -> bool:
    return word.lemma in _RELATIVE_TIME


def _is_time(reading: Reading, index: int) -> bool:
    word = reading.words[index]
    if word.kind == "number" or (index and reading.words[index - 1].kind == "number"):
        hedge = next((one for one in group("roughly") if word.lemma[1:].endswith(one)), "")  # 3시쯤
        return word.start in _timed(reading.text) and word.stop - 1 - len(hedge) in _timed(
            reading.text
        )
    if (
        index > 1
        and reading.words[index - 2].kind == "number"
        and word.start in _timed(reading.text)
    ):
        return True  # the 사이 of 2시부터 4시 사이
    return word.lemma in _TIME_PART or "time" in classes_of(word)


@lru_cache(maxsize=1)
def _timed(text: str) -> frozenset[int]:
    """The offsets that lie in a date, a time or a duration."""
    from hangyeol.tools.values import prose  # A request with no number never waits for it.

    origins = texts.origins(text)
    spans = prose.times(texts.fold(text))
    return frozenset(origins[at] for start, end in spans for at in range(start, end))
