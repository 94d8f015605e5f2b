"""The careful reader: where each value stands, what needs repair, and why a text is not JSON.

It always reads leniently and notes the edits that this took, so that one grammar serves both
modes. Only text that the C scanner refuses, or whose offsets are wanted, comes here.
"""

import json
import re

from hangyeol.tools.errors import MAX_DEPTH, HangyeolError
from hangyeol.tools.jsons.number import Number
from hangyeol.tools.jsons.strings import CLOSERS, Stop, respell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # The offsets of a value and of its key, and the places of its members by pointer token.
    Place = tuple[int, int, "dict[str, Place] | None"]

# What each repair says when it is made, and when it was not asked for.
REPAIRS = {
    "trailing_comma": ("removed a trailing comma", "a trailing comma is not allowed"),
    "comment": ("removed a comment", "comments are not allowed"),
    "single_quotes": ("replaced single quotes", "strings take double quotes, not single ones"),
    "curly_quotes": ("replaced curly quotes", "strings take straight double quotes"),
    "unquoted_key": ("put a key in quotes", "keys must be in double quotes"),
    "python_literal": ("replaced a Python literal", "write true, false and null, as JSON does"),
    "raw_newline": (
        "escaped raw line breaks or tabs in a string",
        "a raw line break or tab in a string; close the string, or write \\n or \\t",
    ),
}

_LITERALS = {"true": True, "false": False, "null": None}
_PYTHON = {"True": "true", "False": "false", "None": "null"}
# Python can be set to refuse any longer integer.
_INTEGER_DIGITS = 640

_GAP = re.compile(r"[ \t\r\n]*")
_COMMENT = re.compile(r"(?://|#(?!\S))[^\r\n]*|/\*.*?\*/", re.DOTALL)
_PLAIN_STRING = re.compile(r'"([^"\\\x00-\x1f]*)"')
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_WORD = re.compile(r"[\w$][\w$-]*")
_CUT_NUMBER = r"-|-?(?:0|[1-9][0-9]*)(?:\.|(?:\.[0-9]+)?[eE][-+]?)"


def integer(digits: str) -> int | Number:
    """An int, unless that would lose the spelling or take quadratic time."""
    return Number(digits) if len(digits) > _INTEGER_DIGITS or digits == "-0" else int(digits)


def too_deep() -> HangyeolError:
    return HangyeolError("too_deep", f"the JSON is nested more than {MAX_DEPTH} levels deep")


def value_end(text: str, start: int) -> int:
    """The end of the value that opens at `start`, whatever follows it. Raises Stop."""
    scanner = Scanner(text)
    scanner.at = start
    scanner._value(start)
    return scanner.at


def members_end(text: str, start: int, closer: str) -> int:
    """The end of an object or array that is already open at `start`. Raises Stop."""
    scanner = Scanner(text)
    scanner.at, scanner.path = start, [""]
    if closer == "}":
        scanner._object({})
    else:
        scanner._array({})
    return scanner.at + 1


class Edit:
    """text[start:end] must become `new`; `offset` is where to point the reader."""

    __slots__ = ("code", "end", "new", "offset", "start")

    def __init__(self, code: str, start: int, end: int, new: str, offset: int) -> None:
        self.code = code
        self.start = start
        self.end = end
        self.new = new
        self.offset = offset


class Scanner:
    """Reads a text that has no whitespace at either end."""

    __slots__ = ("at", "duplicates", "edits", "elision", "path", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.elision = 0
        self.path: list[str] = []
        self.edits: list[Edit] = []
        self.duplicates: list[tuple[list[str], int]] = []

    def document(self) -> "tuple[Any, Place]":
        """The value and its place. Raises Stop."""
        if not self._next():
            raise Stop("syntax", "expected a JSON value, found nothing", self.at)
        found = self._value(self.at)
        if self._next():
            raise Stop("syntax", "unexpected text after the JSON value", self.at)
        if self.elision:
            raise Stop("syntax", "a comment stands for data that was left out", self.elision)
        return found

    def _edit(self, code: str, start: int, end: int, new: str, offset: int | None = None) -> None:
        self.edits.append(Edit(code, start, end, new, start if offset is None else offset))

    def _next(self) -> str:
        """Moves past whitespace and comments to a character, or to "" at the end."""
        text = self.text
        while True:
            start = self.at
            char = text[start : start + 1]
            if char in " \t\r\n" and (gap := _GAP.match(text, start)):
                self.at = gap.end()
                char = text[self.at : self.at + 1]
            # Outside the brackets, # opens a Markdown heading.
            if char != "/" and not (char == "#" and self.path):
                return char
            comment = _COMMENT.match(text, self.at)
            if not comment:
                if self.path and text[self.at : self.at + 2] in ("/", "/*"):
                    raise Stop("truncated", "the text ends inside a comment", len(text))
                return char
            # "// ... 20 more" stands for data, and without it the rest would pass for the whole.
            if self.path and comment[0].lstrip("/*# \t").startswith(("...", "…")):
                self.elision = self.elision or self.at
            start += len(text[start : self.at].rstrip(" \t"))
            self._edit("comment", start, comment.end(), "", self.at)
            self.at = comment.end()

    def _expected(self, what: str) -> Stop:
        if self.at == len(self.text):
            return Stop("truncated", f"the text ends where {what} should follow", self.at)
        word = _WORD.match(self.text, self.at, self.at + 20)
        found = word.group() if word else self.text[self.at]
        return Stop("syntax", f"expected {what}, found {found!r}", self.at)

    def _value(self, key_at: int) -> "tuple[Any, Place]":
        start = self.at
        char = self.text[start : start + 1]
        if char not in ("{", "["):
            return self._string() if char in CLOSERS else self._bare(), (start, key_at, None)
        if len(self.path) == MAX_DEPTH:
            raise too_deep()
        places: dict[str, Place] = {}
        self.at += 1
        self.path.append("")
        value = self._object(places) if char == "{" else self._array(places)
        self.path.pop()
        self.at += 1
        return value, (start, key_at, places)

    def _array(self, places: "dict[str, Place]") -> "list[Any]":
        items: list[Any] = []
        more = self._next() != "]"
        while more:
            index = self.path[-1] = str(len(items))
            item, places[index] = self._value(self.at)
            items.append(item)
            more = self._more("]")
        return items

    def _object(self, places: "dict[str, Place]") -> "dict[str, Any]":
        members: dict[str, Any] = {}
        more = self._next() != "}"
        while more:
            key_at = self.at
            key = self.path[-1] = self._key()
            if key in members:
                self.duplicates.append((self.path.copy(), key_at))
            if self._next() != ":":
                raise self._expected("':'")
            self.at += 1
            self._next()
            members[key], places[key] = self._value(key_at)
            more = self._more("}")
        return members

    def _more(self, closer: str) -> bool:
        """Moves from the end of a member to the next one, or to the closing bracket."""
        char = self._next()
        if char == closer:
            return False
        if char != ",":
            raise self._expected(f"',' or '{closer}'")
        comma = self.at
        self.at += 1
        if self._next() != closer:
            return True
        self._edit("trailing_comma", comma, comma + 1, "")
        return False

    def _key(self) -> str:
        text, start = self.text, self.at
        if text[start : start + 1] in CLOSERS:
            return self._string()
        word = _WORD.match(text, start)
        # None could be "None" or "null", and the 250 of 1,250 belongs to the number before it.
        if (
            not word
            or (word.group() in _PYTHON and word.end() < len(text))
            or (text[start - 1] == "," and (text[start - 2] + text[start]).isdigit())
        ):
            raise self._expected("a key in double quotes")
        self.at = word.end()
        self._edit("unquoted_key", start, self.at, f'"{word.group()}"')
        return word.group()

    def _string(self) -> str:
        start = self.at
        if plain := _PLAIN_STRING.match(self.text, start):
            self.at = plain.end()
            return plain.group(1)
        quote = self.text[start]
        literal, self.at, first_raw = respell(self.text, start)
        if quote != '"':
            self._edit("single_quotes" if quote == "'" else "curly_quotes", start, self.at, literal)
            if first_raw:  # The edit above has escaped it; this one only lists it.
                self._edit("raw_newline", self.at, self.at, "", first_raw)
        elif first_raw:
            self._edit("raw_newline", start, self.at, literal, first_raw)
        return str(json.loads(literal))

    def _bare(self) -> "Any":
        """A number, true, false or null."""
        text, start = self.text, self.at
        number = _NUMBER.match(text, start)
        end = number.end() if number else start
        if 0 < len(text) - end <= 2 and re.compile(_CUT_NUMBER).fullmatch(text, start):
            raise Stop("truncated", "the text ends inside a number", len(text))
        if number:
            self.at = end
            return Number(number.group()) if number.lastindex else integer(number.group())
        match = _WORD.match(text, start)
        word = match.group() if match else ""
        end = start + len(word)
        if word in _PYTHON:
            word = _PYTHON[word]
            self._edit("python_literal", start, end, word)
        if word in _LITERALS:
            self.at = end
            return _LITERALS[word]
        if word and end == len(text) and any(w.startswith(word) for w in (*_LITERALS, *_PYTHON)):
            raise Stop("truncated", "the text ends inside a value", end)
        raise self._expected("a JSON value")
