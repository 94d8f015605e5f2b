"""Within a clause, a 말고 b either puts b in the place of a, or leaves a out of b."""

from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.phrases import OBJECT_CASES, Phrase
from hangyeol.tools.korean.sentence import Reading
from hangyeol.tools.parse import kinds, timing

# These name no rows of a table, so 말고 after one is a correction there too.
_CORRECTED = kinds.SHORT | {"literal", "column", "statistic", "order", "grouping"}


def apply(
    phrases: list[Phrase], reading: Reading, on_table: bool
) -> tuple[list[Phrase], list[Phrase]]:
    """The phrases that stand, and those that were replaced, which may have lent their particle.

    One that is left out and not replaced stands with the case "except", which no frame takes.
    """
    kept: list[Phrase] = []
    replaced: list[Phrase] = []
    for index, phrase in enumerate(phrases):
        if phrase.joint == "instead" and _excepts(
            phrase, phrases[index + 1 : index + 2], reading, on_table
        ):
            kept.append(phrase._replace(case="except", joint=""))
        elif phrase.joint in ("instead", "no") and index + 1 < len(phrases):
            replaced.append(phrase)
            while kept and (kept[-1].case == "with" and kinds.are_akin(kept[-1], phrase, reading)):
                replaced.append(kept.pop())
            if kept and phrase.joint == "instead" and kept[-1].opens_list:
                kept[-1] = kept[-1]._replace(case="except")  # a, b 말고 c may turn down both
            following = phrases[index + 1]
            if not following.case and phrase.case not in ("", "subject"):
                phrases[index + 1] = following._replace(case=phrase.case)
            if phrases[index + 1].case == "time" and timing.is_all_time(phrase, reading):
                phrases[index + 1] = timing.corrected(phrase, phrases[index + 1], reading)
        else:
            kept.append(phrase)
    return kept, replaced


def _excepts(phrase: Phrase, following: list[Phrase], reading: Reading, on_table: bool) -> bool:
    """Whether 말고 leaves something out, since nothing of its kind comes to take its place."""
    if not following:
        return True
    found, rival = kinds.of(phrase, reading), following[0]
    if not on_table or phrase.case not in OBJECT_CASES | {"subject"}:
        return _is_within(phrase, rival, reading)
    replaces = found & (kinds.of(rival, reading) | kinds.of_word(reading.words[rival.first]))
    replaces -= {"information"}  # too wide a class to show that two nouns are rivals
    is_key = rival.case == "basis" or kinds.of(rival, reading) & {"order", "grouping"}
    replaces |= found & {"abstract", "time"} if is_key else set()  # 금액 말고 날짜순으로
    return not (replaces or found & _CORRECTED or (rival.case == "to" and not found))


def _is_within(phrase: Phrase, rival: Phrase, reading: Reading) -> bool:
    """Whether dropping the phrase would widen the request: 오늘 온 거 말고 메일."""
    if reading.words[phrase.last + 1].particles:  # 김 팀장 말고는
        return True
    if not (group("rest") | group("everyone")).isdisjoint(reading.lemmas(rival)):
        return True
    mine = reading.words[phrase.first : phrase.head + 1]
    theirs = reading.words[rival.first : rival.head + 1]
    if any("store" in kinds.of_word(word) for word in mine[:-1]) != any(
        "store" in kinds.of_word(word) for word in theirs
    ) and "store" not in kinds.of(phrase, reading):
        return True
    is_kind = mine[-1].lemma in group("thing") | {theirs[-1].lemma}
    return is_kind and len(mine) > 1 and len(theirs) == 1 and theirs[0].kind == "noun"
