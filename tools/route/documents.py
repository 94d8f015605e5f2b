"""What route gives back."""

from typing import Any, Literal, TypedDict


class ToolCall(TypedDict):
    name: str
    arguments: dict[str, Any]


class Reason(TypedDict):
    code: str
    words: list[str]


class Routing(TypedDict):
    decision: Literal["call", "ask", "pass"]
    calls: list[ToolCall]
    missing: list[str]
    question: str | None
    reason: Reason | None
    candidates: list[str]


class Difference(TypedDict):
    line: int
    text: str
    logged: list[ToolCall]
    routed: list[ToolCall]


class Replay(TypedDict):
    total: int
    answered: int
    agreed: int
    differences: list[Difference]
