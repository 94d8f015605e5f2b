"""What people say for the words of a tool's definition, English or Korean."""

import os
import re
import unicodedata
from collections.abc import Container, Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.korean import affixes
from hangyeol.tools.korean.morphemes import table

_ENGLISH = re.compile(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*|[0-9]+")
_HANGUL = re.compile(r"[^\W\d_a-zA-Z]+")
_INFLECTIONS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
)


class Term(NamedTuple):
    """One word of a definition."""

    word: str
    same: frozenset[str]  # itself and its synonyms; a phrase has no spaces
    near: frozenset[str]  # what people say about it


@cache
def listed(book: str, *keys: str) -> frozenset[str]:
    """A list of lexicon/route/BOOK.json."""
    found: Any = lexicon.load("route/" + book)
    for key in keys:
        found = found[key]
    return frozenset(found.replace("_", "").split())


@cache
def pattern(book: str, name: str) -> re.Pattern[str]:
    source: str = lexicon.load("route/" + book)["patterns"][name]
    # Python takes a millisecond to compile the range of syllables.
    return re.compile(source.replace("가-힣", r"\uac00-\ud7a3"))


@cache
def places() -> frozenset[str]:
    return listed("places", "korea") | listed("places", "world")


@cache
def proper_names() -> frozenset[str]:
    classes = lexicon.load("route/words/names").values()
    return frozenset(word for each in classes for words in each.values() for word in words.split())


def english(text: str) -> list[str]:
    """The English words of a name or a sentence, in lower case: getUserID gives three."""
    return [word.lower() for word in _ENGLISH.findall(text)]


def korean(text: str) -> list[str]:
    """The Korean words of a description, less particles and light verbs.

    The analyzer would read them better, but a list may have a thousand tools.
    """
    return [word for run in _HANGUL.findall(text) for word in _stems(run)]


@lru_cache(maxsize=8192)
def _stems(run: str) -> tuple[str, ...]:
    if is_word(run):
        return (run, *_long_parts(run))
    bare = [run[:cut] for cut in range(len(run) - 1, 0, -1) if affixes.particles(run[cut:])]
    light = pattern("slots", "tail").sub("", run)
    stems = [*bare, light] if light != run else bare
    if known := next(filter(is_word, stems), None):
        return (known, *_long_parts(known))
    stem = min((stem for stem in stems if len(stem) > 1), key=len, default=run)
    return (stem, *parts(stem, _senses())) if len(stem) > 1 else ()


def _long_parts(word: str) -> tuple[str, ...]:
    found = parts(word, _senses())
    return found if all(len(part) > 1 for part in found) else ()


def parts(word: str, known: Container[str]) -> tuple[str, ...]:
    """The known words of a compound: 거래 + 내역. Only the last may be one syllable."""
    for cut in range(len(word) - 1, 1, -1) if len(word) < 16 else ():
        if word[:cut] in known:
            rest = word[cut:]
            if found := (rest,) if rest in known else parts(rest, known):
                return word[:cut], *found
    return ()


def is_word(word: str) -> bool:
    return word in _senses() or word in _deeds()[1] or word in listed("slots", "plain")


def terms(text: str) -> list[Term]:
    """The telling words of a name or a description."""
    words, found, at = english(text), [], 0
    while at < len(words):
        size = next((n for n in (3, 2) if base("".join(words[at : at + n])) in _senses()), 1)
        found.append("".join(words[at : at + size]))
        at += size
    runs = _HANGUL.findall(text)
    phrases = [one + other for one, two in pairwise(runs) for other in _stems(two)]
    found += [*korean(text), *(phrase for phrase in phrases if phrase in _senses())]
    plain = listed("slots", "plain")  # but IT and US are no pronouns
    return [term(w) for w in dict.fromkeys(found) if w not in plain or _is_capitals(w, text)]


def _is_capitals(word: str, text: str) -> bool:
    return len(word) == 2 and word.isascii() and word.upper() in text.split()


@lru_cache(maxsize=8192)
def term(word: str) -> Term:
    same, near = {word}, set()
    for entry in {*_senses().get(word, ()), *_senses().get(base(word), ())}:
        synonyms, _, related = entry.partition("|")
        same.update(synonyms.split())
        near.update(related.split())
    if len(same) == 1:
        same.update(_headers().get(word) or _headers().get(base(word), ()))
    return Term(word, frozenset(same), frozenset(near - same))


def said(found: Iterable[Term]) -> frozenset[str]:
    return frozenset().union(*(one.same for one in found))


@lru_cache(maxsize=8192)
def base(word: str) -> str:
    """An English word as the lexicon lists it: orders is order."""
    forms = (
        word.removesuffix(ending) + added
        for ending, added in _INFLECTIONS
        if word.endswith(ending) and len(word) > len(ending) + 2
    )
    known = (_senses(), _deeds()[0], _headers())
    return next((form for form in (word, *forms) if any(form in each for each in known)), word)


def deeds(word: str) -> frozenset[str]:
    """What a tool does whose definition has this verb, or what a request with it asks for."""
    by_english, by_korean = _deeds()
    return (
        by_korean.get(word)
        or by_english.get(word)
        or by_english.get(word.removesuffix("s"), frozenset())
    )


def own_deeds(word: str) -> frozenset[str]:
    """The deeds of a Korean verb in a definition: those that it is first named for."""
    rows = lexicon.load("route/deeds")["deeds"]
    places = {deed: rows[deed][1].split().index(word) for deed in _deeds()[1].get(word, ())}
    return frozenset(deed for deed in places if places[deed] == min(places.values()))


def verbs_for(word: str) -> frozenset[str]:
    """The Korean for the deed that an English verb is first named for."""
    rows = lexicon.load("route/deeds")["deeds"]
    forms = {word, word.removesuffix("d"), word.removesuffix("ed")}
    named = [deed for deed in rows if not forms.isdisjoint(rows[deed][0].split()[:2])]
    return deed_words(*named) if named else frozenset()


def deed_words(*names: str) -> frozenset[str]:
    rows = lexicon.load("route/deeds")["deeds"]
    return frozenset(word for name in names or rows for word in rows[name][1].split())


@cache
def _deeds() -> tuple[dict[str, frozenset[str]], dict[str, frozenset[str]]]:
    found: tuple[dict[str, frozenset[str]], dict[str, frozenset[str]]] = {}, {}
    for deed, languages in lexicon.load("route/deeds")["deeds"].items():
        for index, words in zip(found, languages, strict=True):
            for word in words.split():
                index[word] = index.get(word, frozenset()) | {deed}
    return found


@cache
def _senses() -> dict[str, list[str]]:
    """For each word of either language, the entries that have it as a synonym."""
    found: dict[str, list[str]] = {}
    for file in sorted(os.listdir(os.path.join(lexicon.FOLDER, "route", "words"))):
        for entries in lexicon.load("route/words/" + file.removesuffix(".json")).values():
            for key, words in entries.items():
                entry = f"{key} {words}".replace("_", "").lower()
                for word in entry.partition("|")[0].split():
                    found.setdefault(word, []).append(entry)
    return found


@cache
def _headers() -> dict[str, list[str]]:
    """run's words for the names of columns. They are looser, so they serve one way only."""
    return {
        word: korean_words.replace("-", "").split()
        for entries in lexicon.load("query/headers")["words"].values()
        for key, korean_words in entries.items()
        for word in key.replace("_", "").split()
    }


def korean_name(name: str) -> str:
    """An English name word by word, or "" if one of its words is unknown."""
    found = [
        next(
            (
                word
                for word in _senses().get(base(term.word), [""])[0].split()
                if not word.isascii()
            ),
            "",
        )
        for term in terms(name)
    ]
    return " ".join(found) if all(found) else ""


def respelt(word: str, known: Container[str]) -> str:
    """The known word that an unknown one sounds like, or "": 삭재 is 삭제."""
    letters = unicodedata.normalize("NFD", word)
    for group in sorted(listed("requests", "alike")) if 1 < len(word) < 8 else ():
        sounds = unicodedata.normalize("NFKD", group)
        for at in (at for at, letter in enumerate(letters) if letter in sounds):
            for other in sounds:
                meant = unicodedata.normalize("NFC", letters[:at] + other + letters[at + 1 :])
                if meant in known and not table.entries(word):
                    return meant
    return ""


class Known:
    """Some words, and all those of the lexicon."""

    def __init__(self, words: Container[str]) -> None:
        self._words = words

    def __contains__(self, word: object) -> bool:
        return word in self._words or word in _senses()
