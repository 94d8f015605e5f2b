"""clarify --llm: a model adds to the findings. It decides nothing."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.clarify.analysis import Analysis, Finding, questions
from hangyeol.tools.clarify.documents import QuestionType
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons import schema
from hangyeol.tools.parse import consult
from hangyeol.tools.parse.consult import say, section
from hangyeol.tools.quoting import inline

if TYPE_CHECKING:
    from hangyeol.tools.connectors import Model

_RISKY = 50
_OWN_ID = "m1"  # apart from the rules' ids, which must mean the same with or without a model
_MOST_TEXTS, _MOST_CHARACTERS = 20, 2000
# Anything else that a model may miss, such as length or tone, is assumed and never asked.
_ESSENTIALS: dict[str, QuestionType] = {
    "object": "reference",
    "topic": "missing",
    "recipient": "missing",
    "language": "missing",
    "part": "scope",
    "job": "action",
    "contradiction": "conflict",
}


class Case(NamedTuple):
    request: str
    context: Sequence[tuple[str, str]]  # role and text
    documents: Sequence[tuple[str, str]]  # name and content
    answers: Mapping[str, str]
    acts_outside: bool
    analyze: Callable[[Analysis], Analysis]  # the rules


class Review(NamedTuple):
    analysis: Analysis
    route: str
    score: int = 0  # the light model's, where that was the last word
    warning: str | None = None


def review(model: "Model", case: Case, analysis: Analysis) -> Review:
    """`analysis` is the rules' own."""
    try:
        found = _route(model, case, analysis)
    except HangyeolError as error:
        warning = f"the model failed, so the rules alone decided: {error.message}"
        found = Review(analysis, "rules", warning=warning)
    if answer := case.answers.get(_OWN_ID, "").strip():
        # No state is kept, so the wording of the question is gone.
        found.analysis.findings.append(_own("missing", say("own_question"), answer))
    return found


def _route(model: "Model", case: Case, analysis: Analysis) -> Review:
    route = "precise"
    if questions(analysis.findings):
        route = "rules+precise"
    elif model.has_light:
        prompt = _prompt("score_task", case, analysis)
        score = consult.answer(partial(model.ask, light=True), prompt, _schema("score"))["risk"]
        if score < _RISKY:
            return Review(analysis, "light", int(score))
        route = "light+precise"
    reply = consult.answer(model.ask, _prompt("analysis_task", case, analysis), _schema("analysis"))
    analysis = _settled(reply["settled"], case, analysis)
    if not case.answers.get(_OWN_ID, "").strip():
        analysis.findings += _gaps(reply["missing"], analysis)[:1]
    return Review(analysis, route)


@cache
def _schema(name: str) -> schema.Schema:
    return schema.compile(lexicon.load("schemas/model_replies")[name])


def _prompt(task: str, case: Case, analysis: Analysis) -> str:
    def recent(texts: Sequence[tuple[str, str]], label: str) -> list[dict[str, str]]:
        return [{label: key, "content": t[:_MOST_CHARACTERS]} for key, t in texts[-_MOST_TEXTS:]]

    asked = [
        {"id": f.id, "question": f.question, "options": list(f.options), "answer": f.answer}
        for f in analysis.findings
    ]
    given = {
        "context": recent(case.context, "role"),
        "documents": recent(case.documents, "name"),
        "request": case.request,
        "resolved": analysis.resolved,
        "questions": asked,
    }
    return "\n\n".join([say("clarify_rules"), section("input", given), say(task)])


def _own(kind: QuestionType, question: str, answer: str | None = None) -> Finding:
    # It has no options: the next call could not tell which one a number stood for.
    return Finding(_OWN_ID, kind, question, (), False, answer)


def _gaps(missing: Any, analysis: Analysis) -> list[Finding]:
    """The essentials among what the model misses. What is settled already is not asked."""
    answered = {finding.type for finding in analysis.findings}
    return [
        _own(kind, " ".join(gap["question"].split()))
        for gap in missing
        if (kind := _ESSENTIALS.get(gap["about"]))
        and kind not in answered
        and not (gap["about"] == "object" and analysis.resolved)
    ]


def _settled(claims: Any, case: Case, analysis: Analysis) -> Analysis:
    """The analysis with the model's answers, if they close every question, or else as it was.

    An answer can raise a new question, so settling only some would shift the ids of the rest.
    """
    unanswered = {f.id: f for f in analysis.findings if f.answer is None}
    if case.acts_outside or any(finding.guarded for finding in unanswered.values()):
        return analysis
    hints = {
        finding.question: claim
        for claim in claims
        if (finding := unanswered.get(claim["id"])) and _is_founded(claim, finding, case)
    }
    if not hints:
        return analysis
    hinted = _Hinted(case.answers, {question: c["answer"] for question, c in hints.items()})
    case.analyze(hinted)
    if questions(hinted.findings):
        return analysis
    # The task prompt must not pass the model's reading off as the speaker's word.
    hinted.findings = [f for f in hinted.findings if f.question not in hints]
    hinted.assumptions += [
        say("assumed", question=question, answer=inline(c["answer"]), quote=inline(c["evidence"]))
        for question, c in hints.items()
    ]
    for entry in hinted.resolved:
        if entry not in analysis.resolved:
            entry["evidence"] = say("by_model")
    return hinted


def _is_founded(claim: Any, finding: Finding, case: Case) -> bool:
    """Whether the claim quotes the conversation, and answers with an option or from the quote."""
    quote, answer = claim["evidence"].strip(), claim["answer"].strip()
    is_quoted = any(quote in text for _, text in (*case.context, *case.documents))
    fits = answer in finding.options or (answer in quote and finding.type == "missing")
    return is_quoted and fits


class _Hinted(Analysis):
    """Takes the model's answer, but never to a guarded doubt or over the speaker's own."""

    def __init__(self, answers: Mapping[str, str], hints: Mapping[str, str]) -> None:
        super().__init__(answers)
        self._hints = hints

    def doubt(
        self,
        kind: QuestionType,
        question: str,
        options: Sequence[str] = (),
        *,
        guarded: bool = False,
    ) -> str | None:
        answer = super().doubt(kind, question, options, guarded=guarded)
        if answer is None and not guarded and question in self._hints:
            answer = self._hints[question].strip()
            self.findings[-1] = self.findings[-1]._replace(answer=answer)
        return answer
