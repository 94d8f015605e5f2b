"""What analysis finds, and the decision, which is a pure function of the findings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hangyeol.tools.clarify.documents import QuestionType, Resolved
from hangyeol.tools.clarify.references.things import Thing
from hangyeol.tools.clarify.vocabulary import listed

_MOST_OPTIONS = 8
_RISK = {"reference": 80, "missing": 70, "conflict": 75, "scope": 60, "action": 65}
_GUARDED = 90
_MOST_QUESTIONS = 2


class Finding(NamedTuple):
    id: str
    type: QuestionType
    question: str
    options: tuple[str, ...]
    guarded: bool  # no model may wave it through
    answer: str | None


class Analysis:
    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.findings: list[Finding] = []
        self.resolved: list[Resolved] = []
        self.materials: list[Thing] = []  # what the request is about
        self.shown: list[tuple[Thing, str]] = []  # those that are sure, each with its chosen entry
        self.assumptions: list[str] = []

    def doubt(
        self,
        kind: QuestionType,
        question: str,
        options: Sequence[str] = (),
        *,
        guarded: bool = False,
    ) -> str | None:
        """Notes a doubt, and gives its answer if there is one. A number stands for its option.

        Doubts are always raised in the same order, so an id means the same question in each call.
        """
        number = f"q{len(self.findings) + 1}"
        shown = tuple(options[:_MOST_OPTIONS])
        answer = self._answers.get(number, "").strip() or None
        if answer and answer.startswith(tuple(listed("no_answer"))) and guarded:
            answer = None
        if answer and shown and answer not in shown and (place := _place(answer)) is not None:
            answer = shown[place - 1] if 0 < place <= len(shown) else None
        self.findings.append(Finding(number, kind, question, shown, guarded, answer))
        return answer

    def reopen(self) -> None:
        """The answer to the last doubt has settled nothing."""
        self.findings[-1] = self.findings[-1]._replace(answer=None)


def _place(answer: str) -> int | None:
    digits = answer.rstrip("".join(listed("ordinal")) + ".) ")
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 3 else None


def risk(findings: Sequence[Finding], inferred: int) -> int:
    """From 0 to 100. `inferred` counts what was settled without being said outright."""
    unanswered = [finding for finding in findings if finding.answer is None]
    if not unanswered:
        return min(10 * inferred, 30)
    gravest = max(_GUARDED if each.guarded else _RISK[each.type] for each in unanswered)
    return min(gravest + 5 * (len(unanswered) - 1), 100)


def questions(findings: Sequence[Finding]) -> list[Finding]:
    """The fewest that unblock the work. With none, the request proceeds."""
    unanswered = [finding for finding in findings if finding.answer is None]
    guarded = [finding for finding in unanswered[1:] if finding.guarded]
    return [*unanswered[:1], *guarded][:_MOST_QUESTIONS]
