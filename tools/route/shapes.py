"""Whether a word looks like the name of a person or of a place."""

from functools import lru_cache

from hangyeol.tools.korean import nouns
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.morphemes import table
from hangyeol.tools.route import vocabulary
from hangyeol.tools.route.request import Token
from hangyeol.tools.route.vocabulary import listed


def is_common(word: str) -> bool:
    return vocabulary.is_word(word) or any(entry.tag == "NNG" for entry in table.entries(word))


def is_place(token: Token) -> bool:
    word = token.word.lemma
    if not vocabulary.places().isdisjoint((word, word[:-1], token.typed)):
        return True
    is_shaped = vocabulary.pattern("requests", "place").fullmatch(word)
    return bool(is_shaped) and (not is_common(word) or "place" in nouns.classes(word))


def is_person(token: Token) -> bool:
    word = token.word.lemma
    if word in listed("requests", "kin") or word in listed("requests", "honorifics"):
        return True
    return has_name(token) or "person" in nouns.classes(word)


def has_name(token: Token) -> bool:
    return is_name(without_honorific(token.word.lemma)) or is_name(token.typed)


def without_honorific(word: str) -> str:
    names = (word.removesuffix(one).strip() for one in sorted(listed("requests", "honorifics")))
    is_full = (
        len(word) == 4 and nouns.is_surname(word[0]) and word[3] in listed("requests", "honorifics")
    )
    return word[:3] if is_full and not is_common(word[1:3]) else next(filter(is_name, names), word)


@lru_cache(maxsize=4096)
def is_name(word: str) -> bool:
    is_full = len(word) == 3 and nouns.is_surname(word[0]) and not vocabulary.is_word(word)
    return nouns.is_given_name(word) or (is_full and nouns.is_given_name(word[1:]))


def is_one_word(token: Token) -> bool:
    """Whether what was read as a particle is the end of a name: 김유나, 제주도, 안과."""
    tail, stem = token.typed[token.stop - token.start :], token.lemma
    if len(tail) != 1 or stem.isascii():
        return False
    if token.typed in vocabulary.places():
        return True
    if tail in group("particle_and_suffix") and vocabulary.is_word(token.typed[-2:]):
        return True
    is_cut_name = len(stem) < 3 and is_name(token.typed) and not is_name(stem)
    return (is_cut_name or tail in listed("requests", "name_ends")) and not vocabulary.is_word(stem)
