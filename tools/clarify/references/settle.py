"""Records what a request is about, and asks where that is open."""

from collections import Counter
from typing import TYPE_CHECKING

from hangyeol.tools.clarify.analysis import Analysis
from hangyeol.tools.clarify.documents import QuestionType, Resolved
from hangyeol.tools.clarify.references import evidence
from hangyeol.tools.clarify.references.match import Referent
from hangyeol.tools.clarify.references.things import Thing
from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.clarify.vocabulary import quoted, say

if TYPE_CHECKING:
    from hangyeol.tools.clarify.conversation import Conversation

_LONGEST_NAME = 40  # characters: a short answer names a thing, and a long one is the thing itself


def record(
    found: list[Referent], said: Utterance, talk: "Conversation", analysis: Analysis
) -> None:
    for referent in found:
        referent = referent._replace(guarded=referent.guarded or said.acts_outside)
        if referent.thing:
            _note(analysis, referent, referent.thing, referent.reason, "".join(referent.entries))
        elif referent.entries:
            _ask_for_entry(referent, analysis)
        else:
            _ask_for_thing(referent, talk, analysis)


def _ask_for_entry(referent: Referent, analysis: Analysis) -> None:
    question = say(
        "which_one" if referent.said else "which_thing", said=quoted(referent.said, "은")
    )
    options = [item[:_LONGEST_NAME] for item in referent.entries]
    if answer := analysis.doubt("reference", question, options, guarded=referent.guarded):
        whole = next((item for item in referent.entries if answer in item), answer)
        _note(analysis, referent, referent.candidates[0], "by_answer", whole)


def _ask_for_thing(referent: Referent, talk: "Conversation", analysis: Analysis) -> None:
    offered = [thing for thing in reversed(referent.candidates) if not thing.is_document]
    offered += [thing for thing in referent.candidates if thing.is_document]
    counts = Counter(thing.name for thing in offered)
    options = [
        f"{thing.name} ({' '.join(thing.text[:99].split())[:15]}…)"
        if counts[thing.name] > 1
        else thing.name
        for thing in offered
    ]
    if referent.said:
        question = say("which" if options else "not_here", said=quoted(referent.said, "은"))
    else:
        question = say("which_thing" if options else "object")
    kind: QuestionType = "reference" if referent.said or options else "missing"
    answer = analysis.doubt(kind, question, options, guarded=referent.guarded)
    if answer is None:
        return
    if answer in options:
        chosen = [offered[options.index(answer)]]
    else:
        words = Utterance(answer, talk.verbs).nouns if len(answer) <= _LONGEST_NAME else []
        chosen = evidence.named([word.lemma.lower() for word in words], offered or talk.things)
    if len(chosen) == 1:
        _note(analysis, referent, chosen[0], "by_answer")
    elif chosen and len(chosen) != len(offered):
        # An answer that fits several settles nothing, so those are offered anew.
        _ask_for_thing(referent._replace(candidates=chosen), talk, analysis)
    elif chosen:
        analysis.reopen()


def _note(
    analysis: Analysis, referent: Referent, thing: Thing, reason: str, item: str = ""
) -> None:
    resolved: Resolved = {
        "expression": referent.said or say("unsaid"),
        "value": item or thing.name,
        "evidence": say(reason),
    }
    if thing.turn is None:
        resolved["document"] = thing.name
    else:
        resolved["turn"] = thing.turn
    analysis.resolved.append(resolved)
    analysis.materials.append(thing)
    if not referent.is_a_guess:
        analysis.shown.append((thing, item))
