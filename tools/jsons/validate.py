"""Violations: the faults that a compiled schema found, each with its path and its message."""

from __future__ import annotations

from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons.faults import (
    FORBIDDEN,
    UNWANTED_KEY,
    Fault,
    brief,
    describe,
    step,
    wrong_type,
    wrong_value,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from hangyeol.tools.jsons.faults import Faults
    from hangyeol.tools.jsons.schema import Schema

    Found = list[tuple[str, Fault]]


class Violation:
    """One way in which a value fails a schema. The schema `false` has no keyword, so it takes
    the code of the keyword that applied it, and at the root that of `not`."""

    __slots__ = (
        "cause",
        "code",
        "example",
        "expected",
        "message",
        "on_key",
        "path",
        "schema",
        "suggestion",
    )

    def __init__(self, fault: Fault, path: str, message: str, suggestion: str | None) -> None:
        self.code = fault.code
        self.path = path
        self.message = message
        self.suggestion = suggestion
        self.on_key = fault.code in (*UNWANTED_KEY, "propertyNames")
        self.schema: Any = fault.place.schema
        self.expected: Any = (
            fault.detail if fault.code == "required" else fault.place.rules.get(fault.code, False)
        )
        self.example: str | None = fault.detail if fault.code == "format" else None
        self.cause: Violation | None = None

    def __repr__(self) -> str:
        return f"Violation({self.code!r}, {self.path!r}, {self.message!r})"


def require(schema: Schema, value: object, code: str, what: str) -> None:
    """Raise HangyeolError(code) for the first violation. `what` names the input in the message."""
    if found := schema.errors(value):
        where = f" at {found[0].path}" if found[0].path else ""
        more = f" (and {len(found) - 1} more)" if len(found) > 1 else ""
        raise HangyeolError(code, f"{what}{where}: {found[0].message}{more}")


def violations(faults: Faults) -> list[Violation]:
    return [_violation(fault, path) for path, fault in _flatten(faults, "")]


def _flatten(faults: Faults, path: str) -> Iterator[tuple[str, Fault]]:
    """References share their faults, so a list that is met twice at one path is read once."""
    read: set[tuple[int, str]] = set()
    stack = [(path, iter(faults))]
    while stack:
        path, rest = stack[-1]
        entry = next(rest, None)
        if entry is None:
            stack.pop()
        elif isinstance(entry, Fault):
            yield path, entry
        elif entry[0] is not None:
            stack.append((path + step(entry[0]), iter(entry[1])))
        elif (id(entry[1]), path) not in read:
            read.add((id(entry[1]), path))
            stack.append((path, iter(entry[1])))


def _violation(fault: Fault, path: str) -> Violation:
    if fault.code == "propertyNames":
        return _bad_name(fault, path)
    if _fits_no_branch(fault):
        return _closest(fault, path)
    return Violation(fault, path, *describe(fault))


def _fits_no_branch(fault: Fault) -> bool:
    return fault.code in ("anyOf", "oneOf") and isinstance(fault.detail, list)


def _bad_name(fault: Fault, path: str) -> Violation:
    inner = next(_flatten(fault.detail, path))[1]
    message = f"the key {brief(fault.value)} is not allowed"
    if inner.detail is FORBIDDEN:
        return Violation(fault, path, message, None)
    reason = _violation(inner, path)
    return Violation(fault, path, f"{message}: {reason.message}", reason.suggestion)


def _closest(fault: Fault, path: str) -> Violation:
    """The violation of `anyOf` or `oneOf`, explained by the branch that was probably meant."""
    branches = [list(_flatten(branch, path)) for branch in fault.detail]
    tags = _tags(fault, branches, path)
    best = min(branches, key=lambda found: _distance(found, path, tags))
    where, inner = next((pair for pair in best if _is_tag(*pair, tags)), best[0])
    cause = _violation(inner, where)
    rivals = [
        other
        for found in branches
        for at, other in found
        if at == where and other.place is not inner.place
    ]
    if inner.code == "type" and where == path:
        names = [
            name for other in (inner, *rivals) if other.code == "type" for name in other.detail
        ]
        cause.message = wrong_type(list(dict.fromkeys(names)), inner.value)
    elif _allowed(inner) and (where == path or where in tags):
        allowed = {brief(value): value for other in (inner, *rivals) for value in _allowed(other)}
        cause.message, cause.suggestion = wrong_value(list(allowed.values()), inner.value)
    last = cause
    while last.cause:
        last = last.cause
    at = "" if last.path == path else f"at {last.path}, "
    violation = Violation(fault, path, f"no alternative matches: {at}{last.message}", None)
    violation.cause, violation.suggestion = cause, last.suggestion
    return violation


def _allowed(fault: Fault) -> list[Any]:
    if fault.code not in ("const", "enum"):
        return []
    rule = fault.place.rules[fault.code]
    return list(rule) if fault.code == "enum" else [rule]


def _tags(fault: Fault, branches: list[Found], path: str) -> set[str]:
    """The paths of the keys that tell the branches apart: named by OpenAPI, or held to a value."""
    named = fault.place.rules.get("discriminator")
    if isinstance(named, dict) and "propertyName" in named:
        return {path + step(named["propertyName"])}
    return {
        at
        for found in branches
        for at, inner in found
        if at != path and at.rpartition("/")[0] == path and len(_allowed(inner)) == 1
    }


def _is_tag(path: str, fault: Fault, tags: set[str]) -> bool:
    return path in tags and fault.code in ("const", "enum")


def _distance(found: Found, path: str, tags: set[str]) -> tuple[bool, bool, int, int]:
    """A wrong type is farthest, then a wrong tag; then fewer faults and deeper ones are nearer."""
    here = [fault for at, fault in found if at == path]
    return (
        any(fault.code == "type" or fault.detail is FORBIDDEN for fault in here),
        any(_is_tag(at, fault, tags) for at, fault in found),
        len(found),
        len(here),
    )
