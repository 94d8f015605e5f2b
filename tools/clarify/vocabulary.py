"""clarify's classes of words, its sentences, and what a noun says of the thing that it names."""

from functools import cache
from typing import Any

from hangyeol.tools import lexicon
from hangyeol.tools.korean import nouns
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.particles import attach
from hangyeol.tools.korean.phrases import classes_of
from hangyeol.tools.korean.word import Word

FILES = ("verbs", "pointers", "nouns", "essentials", "guards", "rules")
_MEDIA = ("text", "data", "program", "media")

[PLURAL] = group("plural_suffix")
[DO] = group("do")


@cache
def entry(name: str) -> Any:
    """A key of any file in lexicon/clarify/."""
    books = (lexicon.load("clarify/" + file) for file in FILES)
    return next(book[name] for book in books if name in book)


@cache
def listed(*names: str) -> frozenset[str]:
    """The words of these lists. `passages:above` stands for that list of parse's."""
    found: set[str] = set()
    for word in (word for name in names for word in entry(name)):
        file, shares, key = word.partition(":")
        found.update(lexicon.load(file)[key] if shares else [word])
    return frozenset(found)


def say(key: str, /, **values: object) -> str:
    return lexicon.say("clarify", key, **values)


def quoted(said: str, particle: str) -> str:
    """Someone's words, short enough for a question, with the particle that fits them."""
    said = " ".join(said.split())
    return attach(f"'{said if len(said) <= 16 else '…' + said[-15:]}'", particle)


def is_in(word: Word, *names: str) -> bool:
    return word.lemma in listed(*names)


def is_person(noun: str) -> bool:
    return "human" in nouns.classes(noun)


def is_genre(word: Word) -> bool:
    return "text" in classes_of(word) or needs_topic(word)


def needs_topic(word: Word) -> bool:
    """Whether the noun names a kind of text and nothing of its content: 보고서, 공지글."""
    lemma, genres = word.lemma.lower(), listed("needs_topic")
    cuts = range(2, min(len(lemma), 8))
    return lemma in genres or any(lemma[:at] in genres and lemma[at:] in genres for at in cuts)


def is_information(word: Word) -> bool:
    generic = word.lemma.lower() in listed("thing", "file", "needs_topic")
    return generic or word.kind == "literal" or "information" in classes_of(word)


def kind_of(noun: str) -> str:
    """text, data, program or media for a noun that names a whole work, and otherwise nothing."""
    if noun in listed("aspect", "passage", "inside_text", "thing", "file", "generic"):
        return ""
    classes = nouns.classes(noun)
    return next((c for c in _MEDIA if c in classes), "text" * (noun in listed("needs_topic")))


def are_kin(noun: str, name: str) -> bool:
    """Whether people call the one by the other: 공지 and 안내문."""
    return any(noun.endswith(kin) and name.endswith(kin) for kin in map(tuple, entry("kin")))


def matches(noun: str, word: str) -> bool:
    """Whether two nouns name the same kind: 책 and 과학책, 자소서 and 자기소개서."""
    if word.endswith(noun) or (min(len(noun), len(word)) > 1 and (noun in word or word in noun)):
        return True
    short, long = sorted((noun, word), key=len)
    letters = iter(long)
    ends_alike = short[:1] == long[:1] and short[-1:] == long[-1:]
    return len(short) > 2 and ends_alike and all(letter in letters for letter in short)
