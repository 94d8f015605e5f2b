"""Chooses among the tools, and decides to call, to ask or to pass."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.jsons import tool_lists
from hangyeol.tools.korean import particles
from hangyeol.tools.korean import text as texts
from hangyeol.tools.route import faults, vocabulary
from hangyeol.tools.route.documents import Reason, Routing, ToolCall
from hangyeol.tools.route.fit import Fit
from hangyeol.tools.route.learning import Teacher
from hangyeol.tools.route.log import Entry
from hangyeol.tools.route.offers import MARKED, Offer
from hangyeol.tools.route.request import Request
from hangyeol.tools.route.slots import Slot
from hangyeol.tools.route.tool import DESCRIBED, EXCUSED, NEAR, Tool
from hangyeol.tools.route.vocabulary import listed

_TRIED, _SHOWN = 8, 5  # candidates that are fitted, and that are reported
_WORTH_TRYING = 0.5  # of the words that the best candidate shares with the request
_MARGIN = 1.0  # by which the chosen tool must beat every other
_LONGEST, _MOST_WORDS, _MOST_CALLS = 5000, 120, 4


class Outcome(NamedTuple):
    fits: list[Fit]  # none in a pass
    reason: Reason | None = None
    candidates: Sequence[str] = ()


class _Trial(NamedTuple):
    score: float
    fit: Fit
    fault: faults.Fault | None


class Engine:
    """Holds the tools and the log. Routing changes neither, so threads may share one."""

    def __init__(self, source: object, log: Sequence[Entry] = ()) -> None:
        self._teacher = Teacher(log, self.read)
        self.tools = [Tool(definition) for definition in tool_lists.read(source)]
        self._verbs = frozenset().union(*(tool.own_verb for tool in self.tools))
        self._index: dict[str, dict[int, float]] = {}
        self._known = {*vocabulary.deed_words(), *listed("requests", "idle")}
        self._known |= listed("requests", "idle_in_looking") | listed("requests", "suffixes")
        for number, tool in enumerate(self.tools):
            cues = [o.same for slot in tool.slots if slot.type != "boolean" for o in slot.options]
            cues += [slot.members for slot in tool.slots]
            hints = frozenset().union(tool.verb_words, *(slot.words for slot in tool.slots))
            weights = (
                dict.fromkeys(hints, EXCUSED)
                | dict.fromkeys(frozenset().union(*cues), NEAR)
                | tool.weights
            )
            self._known.update(weights)
            for word, weight in (
                dict.fromkeys(self._teacher.words(tool.name), NEAR) | weights
            ).items():
                self._index.setdefault(word, {})[number] = weight

    def read(self, text: str, now: datetime) -> Request:
        return Request(texts.fold(text).strip(), self._known, self._verbs, now)

    def route(self, text: str, now: datetime, turns: Sequence[tuple[str, str]] = ()) -> Routing:
        """`turns` are the roles and texts of the messages before it."""
        if len(text) > _LONGEST:
            return _document(Outcome([], Reason(code="too_long", words=[])))
        pending = _pending(turns)
        try:
            outcome = self._alone(text, now)
            if pending:
                outcome = self._answered([*pending, text], now, outcome)
        except OverflowError:  # a day beyond the calendar
            outcome = Outcome([], Reason(code="invalid_value", words=[]))
        return _document(outcome)

    def _ranked(self, request: Request) -> list[tuple[float, Tool]]:
        """The tools that share a word with the request, best first."""
        best: dict[tuple[int, int], float] = {}
        for phrase in request.find(self._index):
            if not request.idle.issuperset(phrase.places):
                users = self._index[phrase.key]
                for number, weight in users.items():
                    key = number, phrase.places[0]
                    best[key] = max(best.get(key, 0), weight * (1 + 1 / len(users)))
        # Its values alone may tell, and trying a few tools costs little.
        scores = dict.fromkeys(range(len(self.tools) if len(self.tools) <= _TRIED else 0), 0.0)
        for (number, _), weight in best.items():
            scores[number] = scores.get(number, 0) + weight
        order = sorted(scores, key=lambda number: (-scores[number], number))
        return [(scores[number], self.tools[number]) for number in order[:_TRIED]]

    def _alone(self, text: str, now: datetime, calls: int = _MOST_CALLS) -> Outcome:
        request = self.read(text, now)
        if len(request.tokens) > _MOST_WORDS:
            return Outcome([], Reason(code="too_long", words=[]))
        outcome = self.choose(request)
        if outcome.fits or calls == 1 or request.stops:
            return outcome
        for cut in _cuts(request):
            first = self.choose(self.read(_as_order(request, cut), now))
            if first.fits and not first.fits[0].missing:
                rest = self._alone(
                    request.text[request.tokens[cut].end :].lstrip(",.!? "), now, calls - 1
                )
                if rest.fits and not any(fit.missing for fit in rest.fits):
                    return outcome._replace(fits=first.fits + rest.fits, reason=None)
        return outcome

    def choose(self, request: Request) -> Outcome:
        ranked = self._ranked(request)
        tried: list[_Trial] = []
        for shared, tool in ranked:
            if shared < ranked[0][0] * _WORTH_TRYING - NEAR:
                break
            fit = Fit(request, self._teacher.taught(tool, request))
            tried.append(_Trial(fit.score(), fit, faults.first(fit)))
        tried.sort(key=lambda trial: -trial.score)
        chosen = next((trial for trial in tried if not trial.fault), None)
        likely = [
            trial for trial in (chosen, *tried) if trial and (trial is chosen or trial.score > 0)
        ]
        names = [trial.fit.tool.name for trial in likely]
        names += [tool.name for shared, tool in ranked[len(tried) :] if shared >= NEAR]
        names = list(dict.fromkeys(names))[:_SHOWN]
        if self._teacher.refuses(request):
            return Outcome([], Reason(code="no_tool", words=[]), names)
        if not chosen:
            stops = ((why, [at] * (at >= 0)) for at, why in request.stops.items())
            fault = tried[0].fault if tried else next(stops, None)
            return Outcome([], _reason(request, *(fault or ("no_tool", []))), names)
        if rival := next((trial for trial in tried if _blocks(trial, chosen)), None):
            return Outcome([], _reason(request, *(rival.fault or ("several_tools", []))), names)
        return _checked(chosen.fit, names)

    def _answered(self, said: list[str], now: datetime, alone: Outcome) -> Outcome:
        """A request that lacked values, and the answers to the assistant's questions since."""
        outcome = self._alone(said[0], now)
        if len(outcome.fits) != 1 or not outcome.fits[0].missing:
            if len(said) > 2:
                return self._answered(said[1:], now, alone)
            # What was asked about is not understood here, so the answer is not either.
            is_own = outcome.fits or (
                outcome.reason and outcome.reason["code"] in ("no_tool", "statement")
            )
            return (
                alone if is_own or not alone.fits else outcome._replace(candidates=alone.candidates)
            )
        fit = outcome.fits[0]
        if alone.fits and alone.fits[0].tool.name != fit.tool.name and alone.fits[0].deeds:
            return alone
        for text in said[1:]:
            answer = Fit(self.read(text, now), fit.tool, fit)
            lacking = fit.missing
            if len(lacking) == 1 and lacking[0].kind == "text" and not answer.taken:
                tokens = answer.request.tokens
                if not any(token.among(listed("requests", "taking_back")) for token in tokens[:3]):
                    everything = frozenset(range(len(tokens)))
                    answer.take(Offer(lacking[0], text.strip(), everything, MARKED))
            if fault := faults.first(answer):
                is_whole = alone.fits and not alone.fits[0].missing and not fit.filled
                return (
                    alone
                    if is_whole
                    else Outcome([], _reason(answer.request, *fault), outcome.candidates)
                )
            fit = answer
        return _checked(fit, outcome.candidates)


def _blocks(rival: _Trial, chosen: _Trial) -> bool:
    why = rival.fault[0] if rival.fault else ""
    if rival is chosen:
        return False
    # A name that is a word of the rival's definition may be no name at all.
    guessed = (
        at
        for offer in chosen.fit.taken
        if offer.is_free
        for at in offer.places
        if at not in chosen.fit.weights
    )
    if (
        any(rival.fit.weights.get(at, 0) >= DESCRIBED for at in guessed)
        and rival.score > chosen.score - _MARGIN
    ):
        return True
    # Where the word that tells two siblings apart was not spoken, a small lead proves nothing.
    is_sibling = chosen.fit.unsaid and not rival.fit.tool.core.isdisjoint(chosen.fit.tool.core)
    is_sibling = is_sibling and rival.fit.unsaid <= chosen.fit.unsaid
    if why in ("", "unclear_value"):
        return rival.score > chosen.score - _MARGIN * (2 if is_sibling else 1)
    if is_sibling and why == "leftover" and rival.score >= chosen.score:
        return True
    # A tool that explains more, though not all, is likelier meant than one that swallows.
    tokens = chosen.fit.request.tokens
    is_unsure = rival.fault and why == "other_action" and not tokens[rival.fault[1][0]].deeds
    swallows = bool(is_unsure) and any(offer.is_free for offer in chosen.fit.taken)
    return rival.score > chosen.score + _MARGIN / 2 and (why == "leftover" or swallows)


def _checked(fit: Fit, candidates: Sequence[str]) -> Outcome:
    errors = fit.tool.schema.errors(fit.arguments())
    if errors and not (fit.missing and all(error.code == "required" for error in errors)):
        words = [fit.request.typed(sorted(offer.places)) for offer in fit.taken]
        return Outcome([], Reason(code="invalid_value", words=words), candidates)
    return Outcome([fit], None, candidates)


def _pending(turns: Sequence[tuple[str, str]]) -> list[str]:
    """The user's messages that the assistant has only met with questions, oldest first."""
    found: list[str] = []
    rest = list(turns[-12:])
    while len(rest) > 1 and [role for role, _ in rest[-2:]] == ["user", "assistant"]:
        if not vocabulary.pattern("requests", "asks").search(rest[-1][1][-300:]):
            break
        if not rest[-2][1].strip() or len(rest[-2][1]) > _LONGEST:
            break
        found.insert(0, rest[-2][1])
        del rest[-2:]
    return found


def _cuts(request: Request) -> Iterable[int]:
    """The last token of each clause that asks, where more that asks follows."""
    tokens, asking = request.tokens, ("request", "question")
    for at, token in enumerate(tokens[:-1]):
        if token.stance in asking and tokens[at + 1].clause != token.clause:
            is_closed = token.word.use == "and" or token.is_auxiliary or token.kind == "mark"
            if (
                is_closed
                and token.word.use not in ("or", "then")
                and any(t.stance in asking for t in tokens[at + 1 :])
            ):
                yield at


def _as_order(request: Request, cut: int) -> str:
    """The text up to a cut. A clause that ends in -고 borrows the mood of the one after it."""
    token = request.tokens[cut]
    text = request.text[: token.end]
    closing: str = lexicon.load("route/requests")["closing"]
    return text + closing if token.word.use == "and" else text


def _reason(request: Request, code: str, places: list[int]) -> Reason:
    tokens = request.tokens
    return Reason(
        code=code, words=[request.text[tokens[at].start : tokens[at].end] for at in places]
    )


def _document(outcome: Outcome) -> Routing:
    missing = outcome.fits[0].missing if outcome.fits else []
    return Routing(
        decision="ask" if missing else "call" if outcome.fits else "pass",
        calls=[ToolCall(name=fit.tool.name, arguments=fit.arguments()) for fit in outcome.fits],
        missing=list(dict.fromkeys(_missing_name(slot, outcome.fits[0]) for slot in missing)),
        question=_question(missing) if missing else None,
        reason=outcome.reason,
        candidates=list(outcome.candidates),
    )


def _missing_name(slot: Slot, fit: Fit) -> str:
    """An object of which nothing was said is missing as a whole."""
    is_begun = any(other.path[0] == slot.path[0] for other in fit.filled)
    return slot.name if is_begun else slot.path[0]


def _question(missing: list[Slot]) -> str:
    names = ", ".join(dict.fromkeys(map(_asked_as, missing)))
    return lexicon.say(
        "route", "missing", names=particles.attach(names, lexicon.say("route", "object"))
    )


def _asked_as(slot: Slot) -> str:
    name: str = slot.label
    if name.isascii() or len(name) > 20 or "," in name:
        name = vocabulary.korean_name(slot.key) or lexicon.load("route/slots")["names"].get(
            slot.kind, slot.key
        )
    offered = [option.name for option in slot.options if not option.name.isascii()]
    if slot.kind == "choice" and 1 < len(offered) == len(slot.options) <= 6:
        return lexicon.say("route", "choices", name=name, choices="/".join(offered))
    return name
