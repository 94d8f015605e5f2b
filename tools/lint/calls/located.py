"""Texts and JSON values that know where they stand in the original, however they were packed."""

import re
from bisect import bisect_right
from functools import cache
from itertools import accumulate

from hangyeol.tools.jsons.faults import step
from hangyeol.tools.jsons.read import Document

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# An escape is one character of the string, and so is a pair of surrogates.
_ESCAPE = r"(?is)\\(?:ud[89ab]..\\ud[c-f]..|(?-i:u.{4}|x..|U.{8})|.)"


class Text:
    """`origin` turns an offset in `chars` into one in the original. Only a finding calls it."""

    __slots__ = ("chars", "origin")

    def __init__(self, chars: str, origin: "Callable[[int], int]" = int) -> None:
        self.chars = chars
        self.origin = origin

    def part(self, start: int, end: int) -> "Text":
        return Text(self.chars[start:end], lambda at: self.origin(start + at))


def joined(pieces: list[Text]) -> Text:
    pieces = [piece for piece in pieces if piece.chars] or pieces[:1]
    if len(pieces) == 1:
        return pieces[0]
    starts = [0, *accumulate(len(piece.chars) for piece in pieces[:-1])]

    def origin(at: int) -> int:
        index = bisect_right(starts, at) - 1
        return pieces[index].origin(at - starts[index])

    return Text("".join(piece.chars for piece in pieces), origin)


class Node:
    """A part of a document that was read from `text`. A part that is not there holds None."""

    __slots__ = ("document", "path", "text", "value")

    def __init__(self, value: "Any", document: Document, text: Text, path: str = "") -> None:
        self.value = value
        self.document = document
        self.text = text
        self.path = path

    def get(self, *spellings: str) -> "Node":
        """The first of these members that is not null, as SDKs dump absent fields as null."""
        key, value = self._member(spellings)
        return Node(value, self.document, self.text, self.path + step(key))

    def has(self, *spellings: str) -> bool:
        return self._member(spellings)[1] is not None

    def word(self, *spellings: str) -> str:
        value = self._member(spellings)[1]
        return value if isinstance(value, str) else ""

    def _member(self, spellings: tuple[str, ...]) -> tuple[str, object]:
        if isinstance(self.value, dict):
            for key in spellings:
                if (value := self.value.get(key)) is not None:
                    return key, value
        return spellings[0], None

    def items(self) -> "list[Node]":
        """An array's items. Anything else stands for itself, so that it is judged and not lost."""
        if not isinstance(self.value, list):
            return [] if self.value is None else [self]
        return [
            Node(item, self.document, self.text, f"{self.path}/{index}")
            for index, item in enumerate(self.value)
        ]

    def offset(self, path: str = "", key: bool = False) -> int:
        return self.text.origin(self.document.offset_of(self.path + path, key))

    def content(self) -> Text:
        """What a string holds."""

        @cache
        def steps() -> tuple[list[int], list[int]]:
            """Where each run between escapes starts, in the string and in its literal."""
            inner, outer = [0], [self.document.offset_of(self.path) + 1]
            for escape in re.compile(_ESCAPE).finditer(self.text.chars, outer[0]):
                at = inner[-1] + escape.start() - outer[-1]
                if at >= len(self.value):
                    break
                inner.append(at + 1)
                outer.append(escape.end())
            return inner, outer

        def origin(at: int) -> int:
            inner, outer = steps()
            index = bisect_right(inner, at) - 1
            return self.text.origin(outer[index] + at - inner[index])

        return Text(self.value, origin)
