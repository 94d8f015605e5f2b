"""Every word that a sentence may hold, typed, wherever it may stand. The rules choose."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from hangyeol.tools import lexicon
from hangyeol.tools.korean import hangul
from hangyeol.tools.query import names
from hangyeol.tools.query.read import lookup, nouns, verbs
from hangyeol.tools.query.read.chart import Item
from hangyeol.tools.query.read.parts import Deed, Word
from hangyeol.tools.query.read.scene import Scene
from hangyeol.tools.query.read.text import Text, script, squeezed
from hangyeol.tools.query.read.verbs import Verb
from hangyeol.tools.query.tree import Expr
from hangyeol.tools.values import spoken

WORDS = lexicon.load("query/words")
_QUOTE = re.compile(r"""(?<![A-Za-z0-9])['"‘’“”「`]([^'"‘’“”「」`]{0,80})['"’”‘“」`]""")
_FILE = re.compile(r"[^\s'\"‘’“”,()]+\.[A-Za-z][A-Za-z0-9]{1,4}(?![A-Za-z0-9])")
_LISTED = re.compile(r"(?<![0-9,.])[0-9]{1,4}(?=(?:, ?[0-9]{1,4})*, ?[0-9]{1,4} ?([^0-9\s,]{1,2}))")
_CLINGING = {"Mark", "Be", *WORDS["marks"], *WORDS["suffixes"]}
_IDLE = {"idle", "that", "all", "new", "which", "rest", "Flag", "whole"}
_NIEUN = 4
_PIECE = 0.15  # so that a longer word wins over its parts


def find(text: Text, scene: Scene, kinds: Collection[str]) -> list[Item]:
    """`kinds` are those that some rule can use."""
    known = [*_words(text), *_verbs(text), *_values(text), *_files(text, scene)]
    own = [*lookup.columns(text, scene), *lookup.cells(text, scene)]
    own += _quotes(text, own)
    own += _glosses(text, own)
    known += nouns.find(text, scene, own, known)
    known = nouns.unshadowed(known, own, text)
    found = [*known, *nouns.yielding(own, known), *nouns.guesses(text, [*known, *own])]
    placed = (_placed(item, text) for item in found if item.kind in kinds)
    return [item for item in placed if item]


def _placed(item: Item, text: Text) -> Item | None:
    """The piece, dearer where it sits badly among the spaces."""
    start, end = item.start, item.end
    cost = item.cost + _PIECE
    if item.value == "last" and text.keys[start:end] == WORDS["afterwards"] and start:
        if hangul.is_syllable(last := text.keys[start - 1]) and hangul.coda(last) == _NIEUN:
            return None  # 구한 '뒤' is no end of the table
    if item.kind.partition(".")[0] in _CLINGING or item.kind.startswith("be."):
        if start in text.spaced:
            is_word = item.kind in ("among", "Be") or item.value == "among"
            cost += 0.1 if is_word or text.keys[start - 1] < "가" or end in text.spaced else 1.2
        elif hangul.is_syllable(before := text.keys[start - 1]):
            coda, said = hangul.letters(before)[2], text.keys[start:end]
            cost += 1.5 * (said in _disagreeing(bool(coda)))
    elif item.kind in _IDLE and (
        start not in text.edges or end - start == 1 and end not in text.edges
    ):
        if item.kind != "Flag" or item.value != "each":  # 이전 is not 이 and 전.
            return None
    elif start not in text.edges:
        cost += 0.2 if end - start > 1 else 0.35
    if any(at in text.spaced for at in range(start + 1, end)):
        # 금액 '이 상품' must not hide 이상.
        if start not in text.edges and end not in text.edges and end - start < 3:
            return None
        cost += 0.1 if start in text.edges else 0.4
        cost += 0.6 * (end - start == 2) + 0.5 * (end - 1 in text.spaced and end not in text.edges)
    return item._replace(cost=cost)


@cache
def _disagreeing(has_coda: bool) -> set[str]:
    return set(WORDS["after_vowel" if has_coda else "after_coda"].split())


@cache
def _vocabulary() -> dict[str, list[tuple[str, str, object]]]:
    """By first character: each word, with a kind that it has and its value."""
    entries: list[tuple[str, str, object]] = []
    for mark, words in WORDS["marks"].items():
        entries += [(words, "Mark", mark), (words, mark, None)]
    for kind, words in (WORDS["suffixes"] | WORDS["plain"]).items():
        entries.append((words, kind, None))
    for kind, senses in WORDS["valued"].items():
        for sense, words in senses.items():
            entries += [(words, kind, sense), (words, f"{kind.lower()}.{sense}", None)]
    entries += [(word, "Compound", tuple(value)) for word, value in WORDS["compounds"].items()]
    entries.append((WORDS["one"], "Amount", spoken.Amount(1, WORDS["row_counters"].split()[0])))
    found: dict[str, list[tuple[str, str, object]]] = {}
    for words, kind, value in entries:
        for word in words.split():
            found.setdefault(word[0], []).append((word, kind, value))
    return found


def _words(text: Text) -> Iterator[Item]:
    for start, character in enumerate(text.keys):
        for word, kind, value in _vocabulary().get(character, ()):
            end = start + len(word)
            if text.keys.startswith(word, start) and text.may_cut(start) and text.may_cut(end):
                yield Item(start, end, kind, value)


def _verbs(text: Text) -> Iterator[Item]:
    for kind, senses in lexicon.load("query/verbs").items():
        for sense, found in verbs.find(text, senses) if kind != "about" else ():
            start, end, form, negated = found
            # Half of all syllables are some verb's bare stem.
            cost = 0.4 * (end - start == 1 and form in ("and", "end") and kind != "Be")
            if kind == "Deed":
                if not negated and form != "will":
                    yield Item(start, end, kind, Deed(form, sense=sense), cost + 0.25)
                elif negated:
                    yield Item(start, end, "Undeed", Verb(sense, form, negated), cost + 0.25)
                continue
            for name in (kind, f"{kind}.{form}"):
                yield Item(start, end, name, Verb(sense, form, negated), cost)
            for name in () if negated else (f"{sense}.{form}", f"{sense}.any"):
                yield Item(start, end, name, None, cost)
    yield from _elided_copulas(text)


def _elided_copulas(text: Text) -> Iterator[Item]:
    """After a vowel 이다 may lose its stem: 대구거나, 얼마고."""
    for form, endings in lexicon.load("query/endings")["bare_copula"].items():
        for ending in endings.split():
            for start in text.find(ending):
                if start not in text.spaced:
                    yield Item(start, start + len(ending), "Be", Verb("be", form), 0.2)
                    yield Item(start, start + len(ending), f"be.{form}", None, 0.2)


def _values(text: Text) -> Iterator[Item]:
    months = set()
    for found in spoken.readings(text.raw):
        start, end = text.span(found.start, found.end)
        if isinstance(when := found.value, spoken.When):
            if when.lacks == "month" and start in months:
                continue  # 2월 30일 is no day, and not the 30th of another month
            months |= {end} if when.grain == "month" else set()
        if text.may_cut(start):
            is_short = isinstance(when, spoken.When) and re.fullmatch(
                WORDS["short_year"], text.keys[start:end]
            )
            yield Item(start, end, type(found.value).__name__, found.value, 0.7 * bool(is_short))
    for listed in _LISTED.finditer(text.raw):  # the 3 of "3, 4월" is a month too
        said = listed[0] + listed[1]
        for found in spoken.readings(said):
            if not found.start and found.end > len(listed[0]) and type(found.value) is spoken.When:
                yield Item(*text.span(*listed.span()), "When", found.value, 0.1)


def _files(text: Text, scene: Scene) -> Iterator[Item]:
    for said, query in scene.files.items():
        key = squeezed(said)
        yield from (Item(at, at + len(key), "File", query, -0.1) for at in text.find(key))
    tables = map(scene.setting.engine.table, scene.files.values() if len(scene.files) > 1 else ())
    for key in {squeezed(names.bare(name)) for table in tables for name in table.columns}:
        yield from (Item(at, at + len(key), "KeyCol", key) for at in text.find(key))
    for found in _FILE.finditer(text.raw):
        yield Item(*text.span(*found.span()), "FileName", found[0])


def _quotes(text: Text, own: list[Item]) -> list[Item]:
    """A quotation is text as it stands, or a column or cell that it names in full."""
    found = []
    for quote in _QUOTE.finditer(text.raw):
        start, end = text.span(*quote.span())
        found.append(Item(start, end, "Quote", Word(quote[1], is_quoted=True), 0.3))
        for item in own:
            is_exact = item.cost < names.PART if item.kind == "Col" else item.cost < 0.9
            if (item.start, item.end) == (start + 1, end - 1) and is_exact:
                value = item.value
                if item.kind == "Cell":
                    value = value._replace(spoken=quote[0])
                found.append(item._replace(start=start, end=end, value=value, cost=item.cost / 4))
    return found


def _glosses(text: Text, own: list[Item]) -> list[Item]:
    """입사일(hire_date) and hire_date(입사일) are that column, whatever the other words are."""
    found = []
    keys = text.keys
    for item in own:
        if item.kind != "Col" or item.cost > names.BARE:
            continue
        if item.start > 1 and keys[item.start - 1] + keys[item.end : item.end + 1] == "()":
            starts = [at for at in sorted(text.edges) if at < item.start - 1][::-1]
            for count, start in enumerate(starts[:3]):
                if "sign" in map(script, keys[start : item.start - 1]):
                    break
                # One word is surely the gloss. A second is, if it can be nothing else.
                found.append(Item(start, item.end + 1, "Col", item.value, 2.2 * count - 0.2))
        elif "(" in keys and (gloss := re.match(r"\([가-힣]{1,12}\)", keys[item.end :])):
            if keys[item.start : item.end].isascii():
                found.append(item._replace(end=item.end + gloss.end(), cost=1.2))
    return found


def defined(item: Item, text: Text) -> tuple[str, Expr] | None:
    """The word that a gloss has tied to a column for the rest of the request."""
    word, bracket, rest = text.said(item.start, item.end).partition("(")
    if item.kind != "Col" or not bracket or not hasattr(item.value, "name"):
        return None
    if squeezed(rest[:-1]) == squeezed(item.value.name):
        return word.strip(), item.value
    return (rest[:-1], item.value) if squeezed(word) == squeezed(item.value.name) else None
