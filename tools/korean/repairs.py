"""Mends readings that only the neighbouring words show to be wrong."""

from hangyeol.tools.korean import affixes, morphology, nouns, numerals
from hangyeol.tools.korean.closed import PREDICATIVE, case_of, group
from hangyeol.tools.korean.morphemes import table
from hangyeol.tools.korean.word import Use, Word

[_COPULA] = group("copula")
[_IS] = group("copula_modifier")
[_ENDING] = group("copula_ending")
[_MAY_BE] = group("copula_prospective")
[_WILL_BE] = group("prospective")
_PART = group("particle_and_suffix")
[_BUT] = group("backgrounding")
[_BEING] = group("copula_nominal")
[_AS_NOUN] = group("nominal_ending")
[_DO] = group("do")
_AFTER_VERB = group("after_go")
_REACH = 6


def mend(text: str, words: list[Word]) -> list[Word]:
    mended: list[Word] = []
    for index, word in enumerate(words):
        following = words[index + 1] if index + 1 < len(words) else None
        if mended and _is_detached(word, mended[-1]):
            keys = affixes.particles(word.lemma) or ()
            mended[-1] = mended[-1]._replace(end=word.end, particles=keys)
        elif mended and _ends_intention(text, word, mended[-1]):
            mended[-1] = mended[-1]._replace(end=word.end, ending=_BUT, use="aside")
        elif word.kind == "noun":
            mended += _mend_noun(text, word, mended, following)
        elif word.kind == "copula" and mended and _ends_a_noun(word, mended, following):
            noun = mended.pop()  # 클레 + 임
            whole = text[noun.start : word.stop]
            mended.append(
                noun._replace(lemma=whole, stop=word.stop, end=word.end, particles=word.particles)
            )
        elif word.kind == "number" and mended and (whole := _one_number(text, mended[-1], word)):
            mended[-1] = word._replace(lemma=whole, start=mended[-1].start)
        elif word.kind == "verb":
            mended.append(_mend_verb(text, word, following))
        elif word.lemma in group("one_or_did") and mended and mended[-1].lemma in group("negation"):
            mended.append(word._replace(kind="verb", lemma=_DO, ending=_ENDING, use="adnominal"))
        else:
            mended.append(word)
    return mended


def _one_number(text: str, before: Word, word: Word) -> str:
    """1억 5천만 is one number, though it is spaced."""
    if before.kind != "number" or before.particles or before.lemma[-1].isdigit():
        return ""
    whole = text[before.start : word.stop]
    return whole if numerals.value(whole) is not None else ""


def _mend_verb(text: str, word: Word, following: Word | None) -> Word:
    noun = text[word.start : word.stop]
    if word.lemma != noun + _DO or following is None or noun in morphology.action_nouns():
        return word
    tail = text[word.stop : word.end]
    is_thing = not nouns.classes(noun).isdisjoint(("information", "human"))
    keys = affixes.particles(tail)
    if is_thing and keys and len(noun) > 2 and following.lemma not in _AFTER_VERB:
        return Word("noun", noun, word.start, word.stop, word.end, keys)  # 발주서하고
    return word


def _ends_intention(text: str, word: Word, before: Word) -> bool:
    """쓰려는데 is 쓰려고 하는데, and no modifier of 데."""
    is_joined = before.use == "adnominal" and before.end == word.start and word.stop == word.end
    return is_joined and text.endswith(tuple(group("about_to")), 0, word.end)


def _is_detached(word: Word, before: Word) -> bool:
    """위임장 을: the particle was typed apart. In 확인좀요 it was read apart."""
    if word.kind == "determiner" and before.kind == "adverb" and word.start == before.end:
        return word.lemma in group("polite")
    if word.kind != "noun" or word.particles or word.lemma not in group("detached_particle"):
        return False
    is_bare = before.kind == "noun" and not before.particles and len(before.lemma) > 1
    return is_bare and affixes.agrees(before.lemma[-1], word.lemma)


def _ends_a_noun(copula: Word, before: list[Word], following: Word | None) -> bool:
    if copula.ending in group("joining_copula_ending") and copula.end - copula.start == 1:
        # 현재고 is a noun, where 지역이 대구고 has a subject for its copula.
        return before[-1].kind == "noun" and not _has_subject(before, ("subject", "topic"))
    noun_follows = following is not None and following.kind == "noun" and not copula.particles
    may_be_noun = copula.use == "nominal" or copula.ending in group("linking_copula_ending")
    return may_be_noun and copula.end - copula.start == 1 and noun_follows


def _mend_noun(text: str, word: Word, before: list[Word], following: Word | None) -> list[Word]:
    if len(word.particles) > 1 and text[word.stop] in _PART and case_of(word) == "with":
        if case_of(word._replace(particles=word.particles[1:])) in ("at", "from", "object", "by"):
            # Two case particles do not stack, so the first is a suffix: 기획예산과에.
            stop = word.stop + 1
            return [
                word._replace(
                    lemma=text[word.start : stop], stop=stop, particles=word.particles[1:]
                )
            ]
    tail = text[word.stop : word.end]
    if word.lemma and tail in group("price_suffix") and not affixes.agrees(word.lemma[-1], tail):
        # After a consonant the particle would be 이, so this is a suffix: 견적가.
        return [word._replace(lemma=word.lemma + tail, stop=word.end, particles=())]
    if word.lemma[-1:] == _BEING and word.particles and _is_awaited(word, before):
        return _split_copula(word, word.stop, _AS_NOUN, "nominal")  # 2가 무리수임을
    if following is None or word.particles:
        return [word]
    if word.lemma[:-1] in morphology.listed("bounds") and word.lemma[-1:] == _MAY_BE:
        # 3건 미만일 경우: no day is named after a bound.
        return _split_copula(word, word.end, _WILL_BE, "adnominal")
    if (
        word.lemma.endswith(_IS)
        and following.kind == "noun"
        and _hides_copula(word, before, following)
    ):
        return _split_copula(word, word.end, _ENDING, "adnominal")
    return [word]


def _split_copula(word: Word, stop: int, ending: str, use: Use) -> list[Word]:
    """The noun without its last syllable, and the copula which that syllable is."""
    cut = stop - 1
    stem = word._replace(lemma=word.lemma[:-1], stop=cut, end=cut, particles=())
    copula = Word("copula", _COPULA, cut, stop, word.end, word.particles, ending, use)
    return [stem, copula] if cut > word.start else [copula]


def _hides_copula(word: Word, before: list[Word], following: Word) -> bool:
    """판정이 불합격인 행: a subject is still waiting for its predicate."""
    if word.lemma != _IS:
        return _is_awaited(word, before)
    counts_people = following.lemma in group("comparison")  # 5인 이상
    if not before or before[-1].kind != "number" or counts_people:
        return False
    return _has_subject(before, ("subject",))


def _is_awaited(word: Word, before: list[Word]) -> bool:
    """Whether a long word that no list has stands where a subject awaits its predicate."""
    is_unlisted = len(word.lemma) > 2 and not table.entries(word.lemma)
    return is_unlisted and _has_subject(before, ("subject",))


def _has_subject(before: list[Word], cases: tuple[str, ...]) -> bool:
    for earlier in reversed(before[-_REACH:]):
        if earlier.kind in PREDICATIVE:
            break
        if case_of(earlier) in cases:
            return True
    return False
