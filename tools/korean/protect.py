"""Finds all that is not ordinary Hangul: literals, quotes, numbers, Latin words and marks."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.korean import affixes, morphology
from hangyeol.tools.korean.hangul import SYLLABLES, is_syllable
from hangyeol.tools.korean.text import fold
from hangyeol.tools.korean.word import Kind

_JAMO = "\u1100-\u11ff\u3131-\u318e"
_LETTER = rf"[^\W{SYLLABLES}{_JAMO}]"  # also digits and the underscore
_EDGE = r"(?![A-Za-z0-9_])"
_HANGUL = re.compile(rf"([{SYLLABLES}]++)([.,?!]{{0,9}}+(?: (?!\()|$))?")  # and a word's end
_LAST_HANGUL = f"(?<![{SYLLABLES}])[{SYLLABLES}]+$"
_EMOJI = "\u2600-\u27bf\u2b50\u2b55\U0001f000-\U0001faff"
_INTERJECTION = rf"[{_JAMO}]+(?:[._][\u3160\u315c]+)?|\^[_.\-]*\^;*|~+|[{_EMOJI}]+|:-?[)D](?!\w)"
_MARK = re.compile(r"[<>!]=|[-=]>|(.)\1*", re.DOTALL)
# Every repeat that can fail is bounded, so that a long unspaced text takes linear time.
_URL = r"(?:[A-Za-z][A-Za-z0-9+]{1,15}://|www\.)[^\s<>\"'`“”‘’「」『』]{1,2000}"
_EMAIL = r"(?a)[A-Za-z0-9][\w.%+\-]{0,63}@[A-Za-z0-9\-]+(?:\.[A-Za-z0-9\-]+)+"
_HANDLE = r"(?<![A-Za-z0-9])[#@]\w[\w.\-]{0,99}"
_LITERAL_SIGNS = frozenset(".:/\\@#*")
_LONGEST_NAME = 300
_SEGMENT = r"[\w.\-*]"
_PATH = (
    rf"(?:[A-Za-z]:[\\/]|\\\\|(?:~|\.\.?)[\\/]|(?<![\w)/])/(?=[^\W\d]|\.))[\w.\-*\\/]{{0,255}}"
    rf"|(?<!{_SEGMENT})(?:{_SEGMENT}{{1,99}}+[\\/]){{1,20}}+(?:\*{_SEGMENT}{{0,99}}|(?!\w))"
    rf"|[a-z_.][a-z0-9_.\-]{{1,99}}+[\\/][\w.\-*\\/]{{0,255}}"
    rf"|[A-Za-z0-9_\-]{{2,99}}+\*[A-Za-z0-9_.*]*|\*\.\w{{1,20}}"
    rf"|(?<!\S)\.[a-z]{{2}}[a-z0-9_.\-]{{0,99}}"
)
_LATIN = rf"(?:--?(?=[A-Za-z]))?(?=\w)(?:(?:(?<=\w)[.\-/&'’])?{_LETTER}+)+(?:\+\+|#{_EDGE})?"


_compiled = cache(re.compile)  # on demand: compiling all of them would double a cold start


class Piece(NamedTuple):
    """A stretch of folded text that is read without the analyzer."""

    kind: Kind
    start: int
    end: int


class _Patterns(NamedTuple):
    file: str
    site: str
    number: str
    quote: str


@cache
def _patterns() -> _Patterns:
    data = lexicon.load("literals")
    extension = rf"\.(?i:{'|'.join(data['extensions'])}){_EDGE}"
    part = r"[\w.\-+&*~\\/]|(?<=[\w*])\?| ?\(\d{1,3}\)|\([\w.,\- ]{1,40}\)|\[[\w.\- ]{1,40}\]"
    magnitude = f"(?:{morphology.pattern('magnitude').pattern})"
    digits = r"\d++(?:[,.:/\-]\d++)*+"
    quotes = (
        rf"(?<![A-Za-z0-9]){opening}(?:[^{opening}{closing}]|(?<=[A-Za-z]){closing}(?=[a-z]))*+"
        + closing
        if opening in "'‘"
        else f"{opening}[^{opening}{closing}]*+{closing}"
        for opening, closing in data["quotes"].items()
    )
    return _Patterns(
        file=(
            rf"(?!\.\.[^\\/]|~[^\\/]|[-+& ])(?:[A-Za-z]:(?=[\\/]))?(?>{part}){{1,200}}?"
            rf"(?:{extension})+(?:\.\d+)?(?![\\/][\w*]{{1,99}}+(?![.]))"
        ),
        site=(
            rf"(?:(?:[a-z0-9\-]{{1,63}}+\.){{1,5}}(?:{'|'.join(data['domains'])}){_EDGE}(?::\d+)?"
            r"|localhost:\d+)(?:/[^\s<>\"']{0,2000})?"
        ),
        number=(rf"(?:(?<![^\s(=<>])[-+])?{digits}(?:{magnitude}+(?:{digits}{magnitude}+)*\d*)?"),
        quote="(?s)```.{1,4000}?```|" + "|".join(quotes),
    )


def find(text: str, names: Collection[str] = ()) -> Iterator[Piece]:
    """The pieces of folded text, in order. Only Hangul syllables and spaces lie between them."""
    known = _index(names)
    position = 0
    after_literal = False
    while position < len(text):
        plain = _HANGUL.match(text, position)
        if plain and plain[2] is not None and text[position] not in known:
            position, after_literal = plain.end() if plain[2] == " " else plain.end(1), False
        elif text[position].isspace() and text[position] != "\n":
            position, after_literal = position + 1, False
        elif skip := _before_file(text, position, after_literal):
            position, after_literal = position + skip, False
            if text[position - 1] == ".":
                yield Piece("mark", position - 1, position)
        elif piece := _piece(text, position, known):
            yield piece
            position, after_literal = piece.end, piece.kind == "literal"
        else:
            position, after_literal = position + len(_hangul_at(text, position)), False


def _hangul_at(text: str, position: int) -> str:
    match = _HANGUL.match(text, position)
    return match[1] if match else ""


def _before_file(text: str, start: int, after_literal: bool) -> int:
    """How many characters here belong to the sentence, though a file name follows unspaced."""
    run = _hangul_at(text, start)
    if not run:
        return 0
    if after_literal:
        if affixes.particles(run) or text[start + len(run) :][:1].isalpha():
            return len(run)
        for size in (2, 1):
            if affixes.particles(run[:size]):
                return size
    if not _compiled(r"[A-Za-z]|[.]\w").match(text, start + len(run)):
        return 0
    before_file = morphology.masked_pattern(lexicon.load("morphology")["before_file"])
    match = before_file.match(text, start, start + 200)
    return len(match[0]) if match and len(match[0]) <= len(run) + 1 else 0


def _piece(text: str, start: int, names: dict[str, dict[int, set[str]]]) -> Piece | None:
    name_end = _name_end(text, start, names)
    piece = _unnamed(text, start)
    if name_end and (piece is None or name_end >= piece.end):
        return Piece("literal", start, name_end)
    return piece


def _unnamed(text: str, start: int) -> Piece | None:
    if text[start] in ".,?!" and text[start + 1 : start + 2] in " ":
        return Piece("mark", start, start + 1)
    is_quote = text[start] in lexicon.load("literals")["quotes"]
    if is_quote and (match := _compiled(_patterns().quote).match(text, start)):
        return Piece("quote", start, match.end())
    if end := _literal_end(text, start):
        return Piece("literal", start, end)
    if is_syllable(text[start]):
        return _joined_name(text, start)
    match = _compiled(_patterns().number).match(text, start)
    if match and _HANGUL.match(text, match.end()):
        return Piece("number", start, match.end())
    latin = _compiled(_LATIN).match(text, start)
    if match:
        rest = text[match.end() : latin.end()] if latin else ""
        if not rest or rest.lower() in lexicon.load("literals")["units"]:
            return Piece("number", start, match.end())
    if latin:
        return Piece("noun", start, latin.end())
    if match := _compiled(_INTERJECTION).match(text, start):
        return Piece("interjection", start, match.end())
    if text[start] == "%" or unicodedata.category(text[start]) == "Sc":
        return Piece("noun", start, start + 1)
    match = _MARK.match(text, start)
    return Piece("mark", start, match.end() if match else start + 1)


def _joined_name(text: str, start: int) -> Piece | None:
    """An underscore makes one name of Hangul words, as in a folder or a column."""
    ahead = text[start : start + 60]
    match = _compiled(r"[^\W_]+_\w+").match(ahead) if "_" in ahead else None
    if match is None:
        return None
    return Piece("noun", start, start + len(affixes.without_particles(match[0])))


def _literal_end(text: str, start: int) -> int:
    """Where the address, file name or path that starts here ends, or 0."""
    ahead = text[start : start + _LONGEST_NAME]
    if _LITERAL_SIGNS.isdisjoint(ahead.rstrip(".")):
        return 0
    if text[start] == "@" and (end := _path_end(text, start + 1)):
        return end
    if "@" in ahead and (match := _compiled(_EMAIL).match(text, start)):
        return match.end()
    if match := _compiled(_URL).match(text, start) or _compiled(_patterns().site).match(
        text, start
    ):
        return start + len(_trim(_cut_at_tail(match.group())))
    if match := _compiled(_patterns().file).match(text, start):
        is_product = match.group().lower() in lexicon.load("literals")["not_files"]
        return 0 if is_product else match.end()
    if match := _compiled(_HANDLE).match(text, start) or _compiled(_PATH).match(text, start):
        return start + len(_trim(match.group()))
    return 0


def _path_end(text: str, start: int) -> int:
    """Where the path after an @ ends, or 0 where a handle follows it."""
    if match := _compiled(_patterns().file).match(text, start):
        return match.end()
    match = _compiled(_PATH).match(text, start)
    return start + len(_trim(match.group())) if match and "/" in match.group() else 0


def without_at(literal: str) -> str:
    """@docs/a.md is the path docs/a.md."""
    return literal[1:] if literal.startswith("@") and _path_end(literal, 1) else literal


def _cut_at_tail(url: str) -> str:
    """Hangul belongs to a URL only where a segment or a value starts with it."""
    match = re.search(rf"(?<=[A-Za-z0-9)])[{SYLLABLES}]++(?![\w\-]*[/=&])|,(?=\w+://)", url)
    return url[: match.start()] if match else url


def _trim(literal: str) -> str:
    """A literal with no fixed end, less the punctuation and particles that follow it."""
    literal = literal.rstrip(".,;!?~") or literal
    if literal.endswith(")") and literal.count(")") > literal.count("("):
        literal = literal[:-1]
    tail = _compiled(_LAST_HANGUL).search(literal)
    if tail is None or tail.start() == 0:
        return literal
    head = literal[: tail.start()]
    if head[-1].isalpha() or head[-1] == "*" or (len(head) > 1 and affixes.particles(tail.group())):
        return head
    return head + affixes.without_particles(tail.group())


def _index(names: Collection[str]) -> dict[str, dict[int, set[str]]]:
    """Names by first character and length. A bare number stays a number."""
    index: dict[str, dict[int, set[str]]] = {}
    for name in (fold(name).strip() for name in names):
        if any(map(str.isalpha, name)) and not _compiled(_patterns().number).fullmatch(name):
            index.setdefault(name[0], {}).setdefault(len(name), set()).add(name)
    return index


def _name_end(text: str, start: int, names: dict[str, dict[int, set[str]]]) -> int:
    """Where the longest name that starts here ends, or 0. It must not be part of a longer word."""
    for size, group in sorted(names.get(text[start], {}).items(), reverse=True):
        end = start + size
        if text[start:end] not in group:
            continue
        tail = _hangul_at(text, end)
        if not is_syllable(text[end - 1]) or affixes.particles(tail):
            return end
        if morphology.pattern("after_name").match(tail):
            return end
    return 0
