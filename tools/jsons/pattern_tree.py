"""Reads an ECMA-262 pattern, as JSON Schema has them, into a tree whose leaves are Python's `re`.

The two differ in silence: in Python `$` matches before a last newline, and `\\d` and `\\w` take
every script. What Python and Rust add (`(?P<name>`, `(?i)`, `\\A`, `\\pL`, `\\x{AC00}`) is read
too, for Pydantic's sake.
"""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    Ranges = list[tuple[int, int]]

LAST = 0x10FFFF
ENDLESS = 1 << 62
START = r"\A"
_DEEPEST = 100
_ESCAPE = (
    r"\\(?:[pP](?:\{[^}]*\}|[A-Z])|[ux]\{[0-9a-fA-F]+\}"
    r"|u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"
    r"|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|c[A-Za-z]|k<[^>]+>|[0-9]+|.)"
)
_OPENING = r"\(\?(?:<?[=!]|>|P?<[^>]+>|P=[^)]+\)|#[^)]*\)|[a-z]*(?:-[a-z]+)?[:)]|)"
_TOKEN = re.compile(
    rf"{_ESCAPE}|\[(?:\\.|[^\]\\])*\]|{_OPENING}|(?:[*+?]|\{{[0-9]+(?:,[0-9]*)?\}})[?+]?|.",
    re.DOTALL,
)
_MEMBER = rf"(?s){_ESCAPE}|."
_EDGES = {
    "^": START,
    "$": r"\Z",
    r"\b": r"(?a:\b)",
    r"\B": r"(?!(?a:\b))",
    r"\A": START,
    r"\Z": r"\Z",
    r"\z": r"\Z",
}
_COUNTS = {"*": (0, ENDLESS), "+": (1, ENDLESS), "?": (0, 1)}
_CONTROLS = {"t": 9, "n": 10, "v": 11, "f": 12, "r": 13, "b": 8, "0": 0}
_CLASSES = {
    "d": "30-39",
    "w": "30-39 41-5A 5F 61-7A",
    "s": "9-D 20 A0 1680 2000-200A 2028-2029 202F 205F 3000 FEFF",
}


class Unsupported(ValueError):
    """The pattern may well be right: the limit is ours."""


class Part:
    """`kind` is one of:

    char, edge  one character, or a test of the position such as `^`; `text` is its `re`
    row, any    `parts` one after another, or one of them
    repeat      `least` to `most` times; `text` is "?" if it is lazy
    group, ref  a capture, and a backreference to it, by `number`; `text` is "i" to ignore case
    look        a lookaround; `text` is "=", "!", "<=" or "<!"
    atomic      a part that is not backtracked into
    """

    __slots__ = ("kind", "least", "most", "number", "parts", "text")

    def __init__(self, kind: str, text: str = "", *parts: Part) -> None:
        self.kind, self.text, self.parts = kind, text, parts
        self.least = self.most = self.number = 0

    def walk(self) -> list[Part]:
        found = [self]
        for part in found:
            found += part.parts
        return found


def parse(source: str) -> Part:
    """Raises ValueError for a pattern that is wrong, and Unsupported for one that may not be."""
    reader = _Reader(source)
    tree = reader.alternatives(frozenset(), 0)
    if reader.at < len(source):
        raise ValueError("a ) closes nothing")
    for ref, name in reader.refs.items():
        if name not in reader.numbers:
            raise ValueError(f"it refers to group {name}, which is not there")
        if name in reader.shared:
            raise Unsupported(f"it refers to {name}, which names several groups")
        ref.number = reader.numbers[name]
    return tree


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.at, self.groups = source, 0, 0
        self.numbers: dict[str, int] = {}
        self.shared: set[str] = set()
        self.refs: dict[Part, str] = {}

    def alternatives(self, flags: frozenset[str], depth: int) -> Part:
        """Reads up to the `)` that closes them, or to the end."""
        if depth > _DEEPEST:
            raise Unsupported(f"its groups are nested more than {_DEEPEST} deep")
        rows: list[list[Part]] = [[]]
        can_repeat = False
        while (match := _TOKEN.match(self.source, self.at)) and (token := match[0]) != ")":
            self.at = match.end()
            if token.startswith("(?#") or ("x" in flags and token.isspace()):
                continue
            if "x" in flags and token == "#":
                self.at = self.source.find("\n", self.at) + 1 or len(self.source)
            elif token[0] in _COUNTS or (token[0] == "{" and token != "{"):
                if not can_repeat:
                    raise ValueError(f"{token} has nothing to repeat")
                rows[-1][-1], can_repeat = _repeat(rows[-1][-1], token), False
            elif token == "|":
                rows.append([])
                can_repeat = False
            elif token.startswith("(?") and token[-1] == ")" and token[2] != "P":
                flags, can_repeat = _switched(flags, token), False
            else:
                rows[-1].append(self._atom(token, flags, depth))
                can_repeat = token not in _EDGES
        parts = [row[0] if len(row) == 1 else Part("row", "", *row) for row in rows]
        return parts[0] if len(parts) == 1 else Part("any", "", *parts)

    def _atom(self, token: str, flags: frozenset[str], depth: int) -> Part:
        if token in _EDGES:
            is_by_line = "m" in flags and token in "^$"
            return Part("edge", f"(?m:{token})" if is_by_line else _EDGES[token])
        if token.startswith((r"\k<", "(?P=")):
            return self._ref(token[3 + (token[0] == "(") : -1], flags)
        if token[0] == "\\" and "1" <= token[1:2] <= "9":
            return self._ref(token[1:], flags)
        if token[0] == "(":
            return self._group(token, flags, depth)
        text = _character(token, flags)
        return Part("char", f"(?{'a' * ('a' in flags)}i:{text})" if "i" in flags else text)

    def _ref(self, name: str, flags: frozenset[str]) -> Part:
        """Its group may come later, so `parse` looks it up."""
        ref = Part("ref", "i" * ("i" in flags))
        self.refs[ref] = name
        return ref

    def _group(self, opening: str, flags: frozenset[str], depth: int) -> Part:
        mark = opening[2:]
        if opening == "(?":
            if self.source.startswith("(", self.at):
                raise Unsupported("it has a conditional group")
            raise ValueError("unknown group after (?")
        if mark.endswith(":"):
            return self._closed(_switched(flags, opening), depth)
        if mark in ("=", "!", "<=", "<!", ">"):
            return Part("atomic" if mark == ">" else "look", mark, self._closed(flags, depth))
        number = self.groups = self.groups + 1
        self.numbers[str(number)] = number
        if name := mark.partition("<")[2][:-1]:
            if not name.replace("$", "_").isidentifier():
                raise ValueError(f"{name} cannot be the name of a group")
            if self.numbers.setdefault(name, number) != number:
                self.shared.add(name)
        group = Part("group", "", self._closed(flags, depth))
        group.number = number
        return group

    def _closed(self, flags: frozenset[str], depth: int) -> Part:
        inner = self.alternatives(flags, depth + 1)
        if self.at == len(self.source):
            raise ValueError("a ( is not closed")
        self.at += 1
        return inner


def _switched(flags: frozenset[str], token: str) -> frozenset[str]:
    on, _, off = token[2:-1].partition("-")
    if not {*on, *off} <= {*"aimsux"} or token == "(?)":
        raise ValueError(f"unknown flag in {token}")
    return (flags | {*on}) - {*off}


def _repeat(inner: Part, token: str) -> Part:
    manner = token[-1] if len(token) > 1 and token[-1] != "}" else ""
    part = Part("repeat", "?" * (manner == "?"), inner)
    if token[0] == "{":
        counts = token[1 : token.index("}")].split(",")
        part.least, part.most = int(counts[0]), int(counts[-1] or ENDLESS)
        if counts[-1] and part.most < part.least:
            raise ValueError(f"{token} runs backwards")
        part.least, part.most = min(part.least, ENDLESS), min(part.most, ENDLESS)
    else:
        part.least, part.most = _COUNTS[token[0]]
    return Part("atomic", ">", part) if manner == "+" else part


def _character(token: str, flags: frozenset[str]) -> str:
    if token in ("[", "\\"):
        raise ValueError(f"it ends inside {token}")
    if token == ".":
        return "(?s:.)" if "s" in flags else r"[^\n\r\u2028\u2029]"
    if token[0] == "[":
        return _character_class(token[1:-1])
    meaning = _meaning(token)
    return re.escape(chr(meaning)) if isinstance(meaning, int) else _written(meaning)


def _meaning(token: str) -> int | Ranges:
    """The character, or the set of them, that a character or an escape stands for."""
    if len(token) == 1:
        return ord(token)
    letter, rest = token[1], token[2:]
    if letter in "dwsDWS" or (letter in "pP" and rest):
        ranges = _property(rest.strip("{}")) if rest else read_ranges(_CLASSES[letter.lower()])
        return _complement(ranges) if letter.isupper() else ranges
    if letter in "ux" and rest:
        high, _, low = rest.strip("{}").partition(r"\u")
        code = int(high, 16)
        code = 0x10000 + (code - 0xD800 << 10) + int(low, 16) - 0xDC00 if low else code
        if code <= LAST:
            return code
    elif letter == "c" and rest:
        return ord(rest) % 32
    elif letter in _CONTROLS and not rest:
        return _CONTROLS[letter]
    elif not (letter.isascii() and letter.isalnum()):
        return ord(letter)
    raise ValueError(f"unknown escape {token}")


def _property(name: str) -> Ranges:
    from hangyeol.tools.jsons.unicode_sets import ranges_of

    return ranges_of(name)


def _character_class(body: str) -> str:
    if "[:" in body and re.search(r"\[:\^?[a-z]+:$", body):
        raise ValueError("POSIX classes such as [:alpha:] are not ECMA-262")
    tokens = re.findall(_MEMBER, body.removeprefix("^"))[::-1]
    ranges: Ranges = []
    while tokens:
        low = _meaning(tokens.pop())
        if not isinstance(low, int):
            ranges += low
            continue
        high = _meaning(tokens[-2]) if len(tokens) > 1 and tokens[-1] == "-" else None
        if isinstance(high, int):
            if high < low:
                raise ValueError("a character range runs backwards")
            del tokens[-2:]
        ranges.append((low, high if isinstance(high, int) else low))
    return _written(_complement(ranges) if body.startswith("^") else ranges)


def read_ranges(text: str) -> Ranges:
    ends = (part.split("-") for part in text.split())
    return [(int(pair[0], 16), int(pair[-1], 16)) for pair in ends]


def _complement(ranges: Ranges) -> Ranges:
    gaps, start = [], 0
    for low, high in [*sorted(ranges), (LAST + 1, LAST + 1)]:
        if low > start:
            gaps.append((start, low - 1))
        start = max(start, high + 1)
    return gaps


def _written(ranges: Ranges) -> str:
    gaps = _complement(ranges)
    if not ranges or not gaps:
        return "(?s:.)" if ranges else r"[^\s\S]"
    # `re` compiles a set one character at a time, so one that runs to the end is written negated.
    negated = gaps[-1][1] != LAST
    members = (rf"\U{low:08x}-\U{high:08x}" for low, high in (gaps if negated else ranges))
    return f"[{'^' * negated}{''.join(members)}]"
