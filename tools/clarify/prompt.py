"""The task prompt: the request, with what a model needs to do it with no conversation."""

from hangyeol.tools.clarify.analysis import Analysis
from hangyeol.tools.clarify.conversation import Conversation
from hangyeol.tools.clarify.references.things import Thing
from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.clarify.vocabulary import say
from hangyeol.tools.quoting import fenced, inline

_DEFAULTS = ("assume_length", "assume_tone", "assume_format")
_LONGEST_RULE, _LONGEST_REQUEST = 200, 1000  # characters


def write(said: Utterance, talk: Conversation, analysis: Analysis) -> str:
    """A request that needs nothing, or whose needs are not sure, passes through unchanged."""
    answers = [each for each in analysis.findings if each.answer]
    if analysis.shown:
        answers = [each for each in answers if each.type != "reference"]
    # Any model chooses a length and a tone unasked, and blanks matter once a topic was given.
    idle = {say(key) for key in (*_DEFAULTS, *["assume_blanks"] * (not answers))}
    sections = {
        "head_chosen": [f"- {inline(item)}" for _, item in analysis.shown if item],
        "head_answers": [f"- {inline(f.question)}\n{fenced(f.answer or '')}" for f in answers],
        "head_standing": [f"- {inline(rule)}" for rule in _rules(said, talk, analysis)],
        "head_assumptions": [f"- {each}" for each in analysis.assumptions if each not in idle],
    }
    blocks = ["\n".join([say(head), *lines]) for head, lines in sections.items() if lines]
    shown = {id(thing): thing for thing, _ in analysis.shown if thing.text.strip()}
    blocks += map(_material, shown.values())
    request = f"{say('head_request')}\n{fenced(said.whole)}"
    return "\n\n".join([request, *blocks]) if blocks else said.whole


def _material(thing: Thing) -> str:
    """It is called by where it came from: a name that was guessed from its nouns may be wrong."""
    lines = [say("head_" + thing.origin, name=inline(thing.name))]
    if thing.origin != "said" and 0 < len(thing.request) <= _LONGEST_REQUEST:
        lines.append(say("in_answer_to", request=inline(thing.request)))
    return "\n".join([*lines, say("material_note"), fenced(thing.text)])


def _rules(said: Utterance, talk: Conversation, analysis: Analysis) -> list[str]:
    """Those that were given for good and still hold: not the 반드시 of one request."""
    if said.opens_a_word("waiver") or any(each.type == "conflict" for each in analysis.findings):
        return []
    lifted = max((at for at, s in enumerate(talk.said) if s.opens_a_word("lifting")), default=-1)
    rules = (
        rule.text
        for rule in talk.standing
        if len(rule.text) <= _LONGEST_RULE and rule not in talk.said[: lifted + 1]
        if rule.opens_a_word("lasting") or (rule.bans and rule.has("absolute"))
        if "create" not in rule.jobs or not rule.heads or rule.has("from_now")
    )
    return list(dict.fromkeys(rules))
