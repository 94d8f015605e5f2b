"""clarify: the conversation -> findings -> a decision."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NotRequired, cast

from hangyeol.tools import lexicon, messages
from hangyeol.tools.catalog import Catalog, builtin
from hangyeol.tools.clarify import conflicts, essentials, guards, prompt
from hangyeol.tools.clarify.analysis import Analysis, questions, risk
from hangyeol.tools.clarify.conversation import Conversation
from hangyeol.tools.clarify.documents import Clarification
from hangyeol.tools.clarify.jobs import Verbs
from hangyeol.tools.clarify.references import match, settle, things
from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.given import reply
from hangyeol.tools.jsons import schema, validate
from hangyeol.tools.jsons.exact import number_text
from hangyeol.tools.korean.text import checked, clean
from hangyeol.tools.messages import Turn

if TYPE_CHECKING:
    from hangyeol.tools.connectors import Model

_ROLES = ("user", "assistant", "system", "tool")


class Reviewed(Clarification):
    warning: NotRequired[str]  # why the model had no part in it


@cache
def _input_schema() -> schema.Schema:
    return schema.compile(lexicon.load("schemas/clarify"))


def clarify(
    given: dict[str, Any], catalog: Catalog | None = None, model: "Model | None" = None
) -> Clarification:
    """`given` is the input object, as it came."""
    # messages.py checks the messages, which may be an SDK's objects.
    rest: Any = {key: [] if key in ("context", "messages") else part for key, part in given.items()}
    validate.require(_input_schema(), rest, "invalid_input", "the input")
    *earlier, last = _turns(given)
    talk = Conversation(Verbs(catalog or builtin()))
    said = Utterance(checked(last.text), talk.verbs, talk.names)
    for each in given.get("documents") or ():
        talk.documents.append(things.document(each["name"], reply(each.get("content", ""))))
    talk.read(earlier, {word.lemma.lower() for word in said.nouns if word.lemma[1:]})
    talk.attach(len(earlier), last)
    answers = {each["id"]: _answer(each["answer"]) for each in given.get("answers") or ()}
    analysis = _analyze(said, talk, Analysis(answers))
    if model is None:
        return _decided(said, talk, analysis)
    from hangyeol.tools.clarify.model import Case, review

    case = Case(
        said.whole,
        [(turn.role, turn.text) for turn in earlier],
        [(document.name, document.text) for document in talk.documents],
        answers,
        said.acts_outside,
        lambda fresh: _analyze(said, talk, fresh),
    )
    found = review(model, case, analysis)
    result = cast(Reviewed, _decided(said, talk, found.analysis))
    result["route"] = found.route
    result["risk"] = max(result["risk"], found.score)
    if found.warning:
        result["warning"] = found.warning
    return result


def _turns(given: dict[str, Any]) -> list[Turn]:
    """The context, and then the request."""
    key = "messages" if "messages" in given else "context"
    if ("request" in given) == (key == "messages") or (key == "messages" and given.get("context")):
        cause = 'the input needs either "request", with any "context", or "messages"'
        raise HangyeolError("invalid_input", cause)
    turns = messages.turns(given.get(key), key)
    for at, turn in enumerate(turns):
        if turn.role not in _ROLES:
            raise HangyeolError("invalid_input", f"/{key}/{at}/role must be {', '.join(_ROLES)}")
    return _up_to_request(turns) if key == "messages" else [*turns, Turn("user", given["request"])]


def _up_to_request(turns: Sequence[Turn]) -> list[Turn]:
    """What follows the user's last message is work on it. Files may follow the words for them."""
    last = next((at for at in reversed(range(len(turns))) if turns[at].role == "user"), None)
    if last is None:
        raise HangyeolError("empty_input", "no message is the user's")
    *earlier, request = turns[: last + 1]
    while not request.text.strip() and earlier and earlier[-1].role == "user":
        before = earlier.pop()
        request = before._replace(attachments=before.attachments + request.attachments)
    return [*earlier, request]


def _analyze(said: Utterance, talk: Conversation, analysis: Analysis) -> Analysis:
    if said.is_standing and said.has("from_now") and not said.acts_outside:
        return analysis  # it sets a rule, and asks for no work yet
    if guards.accepts(said, talk):
        settle.record(match.of_proposal(said, talk), said, talk, analysis)
        return analysis
    settle.record(match.Search(said, talk).find(), said, talk, analysis)
    essentials.check_scope(said, talk, analysis)
    guards.check(said, talk, analysis)
    essentials.check_action(said, talk, analysis)
    essentials.check_topic(said, talk, analysis)
    essentials.check_roles(said, analysis)
    conflicts.check(said, talk, analysis)
    # Last, because an answer to the first question can bring it up or settle it.
    essentials.check_language(said, talk, analysis)
    return analysis


def _decided(said: Utterance, talk: Conversation, analysis: Analysis) -> Clarification:
    asked = questions(analysis.findings)
    return {
        "decision": "ask" if asked else "proceed",
        "request": said.whole,
        "questions": [
            {"id": each.id, "type": each.type, "text": each.question, "options": list(each.options)}
            for each in asked
        ],
        "resolved": analysis.resolved,
        "assumptions": [] if asked else analysis.assumptions,
        "prompt": None if asked else prompt.write(said, talk, analysis),
        "risk": risk(analysis.findings, len(analysis.resolved) + bool(analysis.assumptions)),
        "route": "rules",
    }


def _answer(given: str | int) -> str:
    return clean(given) if isinstance(given, str) else number_text(given)
