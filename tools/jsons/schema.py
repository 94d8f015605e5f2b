"""Compile a JSON Schema once, and ask it for the violations of any number of values."""

from __future__ import annotations

import os
import sys
from _thread import RLock  # The lock of `threading`, without the cost of importing that.

from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons.dialects import KEYWORDS, bad_schema, listed
from hangyeol.tools.jsons.exact import kind_of
from hangyeol.tools.jsons.nodes import Compiler, Node
from hangyeol.tools.jsons.references import Index
from hangyeol.tools.jsons.validate import Violation, violations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

__all__ = ["KEYWORDS", "Schema", "Violation", "compile"]

_REFERENCES_AND_ALL = ("$ref", "$dynamicRef", "allOf")
_ALTERNATIVES = ("anyOf", "oneOf")
_DEEP_FRAMES = 20_000  # A hundred for each level of the deepest document that is read.
_DEEP_LOCK = RLock()


class Schema:
    """`types` are the type names that the root asks for (none if any will do), and `keys` the
    names of its properties, required or not. Both look through references and branches.
    `places` are its subschemas by pointer, and `shape` the short form it came from, if any.
    `files` are the other files that it read, each with its time and size."""

    __slots__ = ("_check", "files", "keys", "places", "shape", "source", "types")

    def __init__(self, source: object, formats: bool, folder: str | None) -> None:
        index = Index(source, folder)
        compiler = Compiler(index, formats=formats)
        root = compiler.compile()
        used = {node.place for node in compiler.nodes.values()}
        self.places = {at: p for at, p in index.places.items() if p in used or not p.file}
        self.files = {path: stamp(path) for path in index.files}
        self.shape: object = None
        self.source = source
        self.types = _types(root, {}) or frozenset()
        self.keys = _keys(root)
        self._check = root.check

    def errors(self, value: object) -> list[Violation]:
        """Every violation: a value's own come before its members', which are in their order."""
        try:
            return _with_room(self._errors, value)
        except RecursionError:
            raise HangyeolError("too_deep", "the value is nested too deeply to check") from None

    def _errors(self, value: object) -> list[Violation]:
        faults = self._check(value, {}, None)
        return violations(faults) if faults else []


def stamp(path: str) -> tuple[int, int] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


def compile(source: object, *, formats: bool = False, folder: str | None = None) -> Schema:
    """Raises HangyeolError("bad_schema") with the pointer of what is wrong.

    `formats` asserts `format`. A `$ref` may name a file only if `folder` says where the schema is.
    """
    try:
        return _with_room(lambda value: Schema(value, formats, folder), source)
    except RecursionError:
        raise bad_schema("", "it is nested too deeply") from None


def _with_room(work: Callable[[object], T], value: object) -> T:
    """A level of nesting takes several frames, so a deep value is tried again with more."""
    try:
        return work(value)
    except RecursionError:
        pass
    with _DEEP_LOCK:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _DEEP_FRAMES)
        try:
            return work(value)
        finally:
            sys.setrecursionlimit(limit)


def _types(node: Node, known: dict[Node, frozenset[str] | None]) -> frozenset[str] | None:
    """None where any type will do."""
    if node in known:
        return known[node]
    rules = node.place.rules
    demands = [_types(inner, known) for key, inner in node.applied if key in _REFERENCES_AND_ALL]
    for keyword in _ALTERNATIVES:
        branches = [_types(inner, known) for key, inner in node.applied if key == keyword]
        if branches and None not in branches:
            demands.append(frozenset(name for branch in branches for name in branch or ()))
    if "type" in rules:
        demands.append(frozenset(listed(rules["type"])))
    elif "const" in rules or "enum" in rules:
        demands.append(frozenset(map(kind_of, rules.get("enum", [rules.get("const")]))))
    types = frozenset[str]() if node.place.schema is False else None
    for demand in demands:
        if demand is not None:
            types = demand if types is None else _common(types, demand)
    if types is not None and rules.get("nullable"):
        types |= {"null"}
    known[node] = types
    return types


def _common(left: frozenset[str], right: frozenset[str]) -> frozenset[str]:
    """Every integer is a number too."""
    narrowed = any("integer" in a and "number" in b for a, b in ((left, right), (right, left)))
    return left & right | {"integer"} if narrowed else left & right


def _keys(root: Node) -> frozenset[str]:
    keys: set[str] = set()
    reached, waiting = {root}, [root]
    while waiting:
        node = waiting.pop()
        keys.update(node.place.rules.get("properties", ()), node.place.rules.get("required", ()))
        for keyword, inner in node.applied:
            if keyword != "not" and inner not in reached:
                reached.add(inner)
                waiting.append(inner)
    return frozenset(keys)
