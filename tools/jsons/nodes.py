"""Compiles an indexed schema to closures.

A subschema is compiled once for each dynamic scope that reaches it, so `$dynamicRef` is settled
here and costs nothing when a value is checked.
"""

from __future__ import annotations

from hangyeol.tools.jsons.applicators import APPLICATORS
from hangyeol.tools.jsons.assertions import ASSERTIONS, format_check, type_checks
from hangyeol.tools.jsons.dialects import TYPES, bad_schema
from hangyeol.tools.jsons.exact import KINDS, NOT_JSON, kind_of
from hangyeol.tools.jsons.faults import FORBIDDEN, Fault, step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hangyeol.tools.jsons.faults import Check, Faults, Memo, Seen
    from hangyeol.tools.jsons.references import Index, Place

_ALL_KINDS = (*TYPES, NOT_JSON)
_MAX_NODES_PER_PLACE = 100


class Node:
    """A subschema in a scope. `applied` lists the nodes that get the very same value from it."""

    __slots__ = ("applied", "check", "compiler", "place", "scope")
    check: Check

    def __init__(self, compiler: Compiler, place: Place, scope: dict[str, str]) -> None:
        self.compiler = compiler
        self.place = place
        self.scope = scope
        self.applied: list[tuple[str, Node]] = []

    def member(self, keyword: str, *keys: str | int) -> Check:
        """The check of a subschema that is for a key, a member or an item of the value."""
        return self._check_of(self._child(keyword, keys), keyword)

    def apply(self, keyword: str, *keys: str | int) -> Check:
        """The check of a subschema that is for the value itself."""
        child = self._child(keyword, keys)
        self.applied.append((keyword, child))
        return self._check_of(child, keyword)

    def refer(self, keyword: str) -> Node:
        """The target of a reference. It may have no check yet, as references can be circular."""
        place = self.compiler.index.resolve(self.place, keyword, self.scope)
        target = self.compiler.node(place, self.scope)
        self.applied.append((keyword, target))
        return target

    def forbid(self, keyword: str) -> Check:
        place = self.place
        return lambda value, memo, seen: [Fault(keyword, place, value, FORBIDDEN)]

    def _child(self, keyword: str, keys: tuple[str | int, ...]) -> Node:
        pointer = f"{self.place.pointer}/{keyword}{''.join(map(step, keys))}"
        return self.compiler.node(self.compiler.index.places[pointer], self.scope)

    def _check_of(self, child: Node, keyword: str) -> Check:
        return self.forbid(keyword) if child.place.schema is False else child.build()

    def build(self) -> Check:
        if not hasattr(self, "check"):
            self.check = self.forbid("not") if self.place.schema is False else self._combine()
        return self.check

    def _combine(self) -> Check:
        place, rules = self.place, self.place.rules
        built = [
            (kinds, make(place, key)) for key, (kinds, make) in ASSERTIONS.items() if key in rules
        ] + [(kinds, make(self, key)) for key, (kinds, make) in APPLICATORS.items() if key in rules]
        if self.compiler.formats and "format" in rules:
            built.append((("string",), format_check(place)))
        typed = type_checks(place, _ALL_KINDS) if "type" in rules else {}
        by_kind = {kind: [typed[kind]] if kind in typed else [] for kind in _ALL_KINDS}
        for kinds, check in built:
            if check:
                for kind in kinds or _ALL_KINDS:
                    by_kind[kind].append(check)
        if rules.get("nullable"):
            by_kind["null"] = []
        combined = _dispatch(by_kind)
        tracks = "unevaluatedProperties" in rules or "unevaluatedItems" in rules
        return _tracking(combined) if tracks else combined


def _dispatch(by_kind: dict[str, list[Check]]) -> Check:
    by_type = {python: by_kind[kind] for python, kind in KINDS.items()}

    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        checks = by_type.get(type(value))
        faults: Faults | None = None
        for one in by_kind[kind_of(value)] if checks is None else checks:
            if found := one(value, memo, seen):
                faults = faults + found if faults else found
        return faults

    return check


def _tracking(inner: Check) -> Check:
    """`unevaluated*` sees what its own schema evaluated, and nothing of its cousins'."""

    def check(value: Any, memo: Memo, seen: Seen) -> Faults | None:
        own: set[Any] = set()
        faults = inner(value, memo, own)
        if seen is not None:
            seen |= own
        return faults

    return check


class Compiler:
    __slots__ = ("formats", "index", "nodes", "waiting")

    def __init__(self, index: Index, *, formats: bool) -> None:
        self.formats = formats
        self.index = index
        self.nodes: dict[object, Node] = {}
        self.waiting: list[Node] = []

    def node(self, place: Place, scope: dict[str, str]) -> Node:
        scope = self.index.dynamic.get(place.base, {}) | scope
        key = (place.pointer, frozenset(scope.items()))
        if key not in self.nodes:
            if len(self.nodes) > _MAX_NODES_PER_PLACE * len(self.index.places):
                raise bad_schema(place.pointer, "the dynamic anchors combine in too many ways")
            self.nodes[key] = Node(self, place, scope)
            self.waiting.append(self.nodes[key])
        return self.nodes[key]

    def compile(self) -> Node:
        root = self.node(self.index.places[""], {})
        self._build_waiting()
        cleared: set[Node] = set()
        for node in self.nodes.values():
            _refuse_loop(node, set(), cleared)
        # A definition that nothing uses must still have sound patterns and references.
        # Another file is a library, of which only what is taken matters.
        used = {node.place for node in self.nodes.values()}
        for place in list(self.index.places.values()):
            if place not in used and not place.file:
                self.node(place, {})
        self._build_waiting()
        return root

    def _build_waiting(self) -> None:
        while self.waiting:
            self.waiting.pop().build()


def _refuse_loop(node: Node, entered: set[Node], cleared: set[Node]) -> None:
    entered.add(node)
    for keyword, target in node.applied:
        if target in cleared:
            continue
        if target in entered:
            raise bad_schema(
                f"{node.place.pointer}/{keyword}",
                f"it loops back to {target.place.pointer or 'the root'} with the same value",
                'A schema may refer to itself only from under "properties", "items" or the like.',
            )
        _refuse_loop(target, entered, cleared)
    cleared.add(node)
