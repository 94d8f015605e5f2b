"""What a conversation holds: the things that a request may point at, and standing instructions."""

import re
from collections.abc import Iterable, Sequence

from hangyeol.tools.clarify.jobs import Verbs
from hangyeol.tools.clarify.references import match, things
from hangyeol.tools.clarify.references.things import Thing
from hangyeol.tools.clarify.utterance import Utterance, is_foreign
from hangyeol.tools.clarify.vocabulary import is_genre, listed, say
from hangyeol.tools.korean.closed import NOMINAL
from hangyeol.tools.messages import Turn

_SUBSTANTIAL = 120  # characters: a reply this long is a result, whatever was said before it
_ENDS = 200  # characters that are read at each end of a long message
_OPENING, _RECENT, _RECALLED = 1000, 4000, 1500  # characters that are read, by where they stand
_LEAST_COST = 80  # of a message, so that many short ones count too


class Conversation:
    def __init__(self, verbs: Verbs) -> None:
        self.verbs = verbs
        self.documents: list[Thing] = []
        self.results: list[Thing] = []  # oldest first
        self.fresh: list[Thing] = []  # the documents that were attached since the last reply
        self.standing: list[Utterance] = []
        self.said: list[Utterance] = []  # the user's messages
        self.remarks: list[Utterance] = []  # those that asked for nothing
        self.names: set[str] = set()  # the kinds of the results
        self.reply: Thing | None = None  # the assistant's last message, be it a result or not
        self.question: Thing | None = None  # and the user's
        self.pending: Utterance | None = None  # the request that no reply has met yet

    @property
    def things(self) -> list[Thing]:
        return [*self.documents, *self.results]

    @property
    def is_waiting(self) -> bool:
        """Whether the assistant's last message ends in a question."""
        return self.reply is not None and self.reply.text.rstrip().endswith("?")

    def read(self, turns: Sequence[Turn], nouns: Iterable[str]) -> None:
        """Reads the exchanges that a request with these nouns may need."""
        wanted, is_read = _wanted(turns, nouns), True
        for at, turn in enumerate(turns):
            self.attach(at, turn)
            if turn.role == "user" and turn.text.strip():
                is_read = at in wanted
            if turn.role == "system":
                lines = filter(str.strip, re.split(r"(?<=[.!?])\s|\n", turn.text[:5000]))
                rules = (Utterance(line, self.verbs) for line in lines if _may_rule(line))
                self.standing += (rule for rule in rules if rule.is_standing)
            elif not (is_read and turn.text.strip()):
                continue
            elif turn.role == "user":
                self._hear(at, turn.text)
            elif turn.role == "tool":
                self._fetch(at, turn.text)
            else:
                self._answer(at, turn.text)

    def attach(self, at: int, turn: Turn) -> None:
        for medium, name, text in turn.attachments:
            name = name or say(medium, number=len(self.documents) + 1)
            self.documents.append(things.document(name, text, listed(medium), at))
            self.fresh.append(self.documents[-1])
        if turn.result.strip():
            self._fetch(at, turn.result)

    def _hear(self, at: int, text: str) -> None:
        is_long = len(text) > 2 * _ENDS
        said = Utterance(_ends(text), self.verbs, self.names)
        said.whole = text
        reply = self.reply
        if reply and self.pending and reply.asks_about(self.pending) and "create" in said.jobs:
            self._add_result(reply.first_turn, reply.text)  # Unanswered, it was the draft itself.
        self.said.append(said)
        self.question = Thing(say("question"), text, at, "said")
        if said.is_standing:
            self.standing.append(said)
            if said.has("from_now") or not said.jobs:
                self.pending = None
                return
        asks = (said.jobs and (said.jobs != ["other"] or said.nouns)) or said.is_question
        # 정규식 휴대폰번호 asks as a search does, unless it answers the assistant's question.
        is_terse = (
            said.nouns
            and not said.material
            and said.spoken[-1:]
            and said.spoken[-1].kind in NOMINAL
        )
        is_social = said.has("praise") or said.words[:1] != said.spoken[:1]
        asks = asks or (is_terse and not (self.pending or is_social))
        if not said.hands_over and re.match(r"[^:\n?]{5,30}: .{60}", text):
            asks, is_long = False, True  # 고객이 이렇게 보냈어: and then the customer's words
        is_a_text = said.material and not (asks and said.material == said.background)
        is_cut = is_long and len(text) > 10 * _ENDS  # No request is so long without a text in it.
        if is_a_text or is_cut or (is_long and not asks):
            pasted = things.named(said, text if is_long or not asks else said.material, at, "said")
            self.results.append(pasted if asks else pasted._replace(name=say("pasted")))
        if not asks:
            self.remarks.append(said)
        elif not (self.pending and "edit" in said.jobs and not self.results):
            self.pending = said

    def _fetch(self, at: int, text: str) -> None:
        """A tool's result answers the request, until the assistant has put it into words."""
        if self.pending is None and self.said:  # 찾아볼게요 came with the call, and met nothing.
            self.pending = self.said[-1]
            self.results[-1:] = [
                each
                for each in self.results[-1:]
                if each.first_turn != at - 1 or each.origin != "reply"
            ]
        made = things.named(self.pending or Utterance("", self.verbs), text, at, "tool")
        self.results.append(made if made.head else made._replace(name=say("fetched")))

    def _answer(self, at: int, text: str) -> None:
        asked = self.said[-1].whole if self.said else ""
        self.reply = Thing(say("reply"), text, at, "reply", first_turn=at, request=asked)
        if not (self.pending and self.reply.asks_about(self.pending)):
            self._add_result(at, text)
            self.fresh = []

    def _add_result(self, at: int, text: str) -> None:
        request, self.pending = self.pending, None
        latest = self.results[-1] if self.results else None
        if request is None:
            about = self.said[-1] if self.said else Utterance("", self.verbs)
            changes = any(self.verbs.job(word.lemma) == "edit" for word in about.words)
            if changes and latest and _repeats(text, latest):
                self._revise(latest, at, text)  # 모의고사로 바꿔요 reads as a remark
            elif _is_substantial(text, about) or (latest and about.carries_on):
                self.results.append(things.named(about, text, at, "reply"))
        elif _acknowledges(text) and not {"create", "edit"} & set(request.jobs):
            return
        elif original := self._changed_by(request):
            # A reply that is shorter after an addition holds only what was added.
            is_partial = request.adds and len(text) < len(original.text)
            self._revise(original, at, f"{original.text}\n\n{text}" if is_partial else text)
        else:
            while self.results and self.results[-1].origin == "tool":
                if len(text) < _SUBSTANTIAL < len(self.results[-1].text) / 2:
                    return  # 가져왔습니다 does not stand for what was fetched.
                self.results.pop()
            self.results.append(things.named(request, text, at, "reply", self.names))
            self.names |= self.results[-1].kinds

    def _changed_by(self, request: Utterance) -> Thing | None:
        changes = request.jobs[:1] == ["edit"] or (request.material and "study" in request.jobs)
        if not changes or not self.results:
            return None
        found = match.Search(request, self).find()
        thing = (found[0].thing if found else None) or self.results[-1]
        return thing if thing in self.results else None

    def _revise(self, original: Thing, at: int, text: str) -> None:
        """A revision is the same thing as its original, and the latest one."""
        self.results.remove(original)
        items = things.items_of(text, original.are_options)
        options = original.are_options and len(items) > 1
        revised = original._replace(text=text, turn=at, items=items, are_options=options)
        self.results.append(revised._replace(origin="reply", request=""))


def _wanted(turns: Sequence[Turn], nouns: Iterable[str]) -> set[int]:
    """The user's first messages, the last, and between them those with a noun or a rule."""
    spoken = [at for at, turn in enumerate(turns) if turn.role == "user" and turn.text.strip()]
    found = _within(_RECENT, reversed(spoken), turns) | _within(_OPENING, spoken, turns)
    unread = [n for n in reversed(range(len(spoken))) if spoken[n] not in found]
    ends = {n: _ends(turns[spoken[n]].text).lower() for n in unread}
    # What follows a request may be its revision.
    for noun in sorted(nouns)[:8]:
        hits = (at for n in unread if noun in ends[n] for at in spoken[n : n + 3])
        found |= _within(_RECALLED // 3, hits, turns)
    return found | _within(_RECALLED, (spoken[n] for n in unread if _may_rule(ends[n])), turns)


def _within(budget: int, places: Iterable[int], turns: Sequence[Turn]) -> set[int]:
    found: set[int] = set()
    for at in places:
        if budget <= 0:
            break
        found.add(at)
        budget -= min(max(len(turns[at].text), _LEAST_COST), 2 * _ENDS)
    return found


def _ends(text: str) -> str:
    return text if len(text) <= 2 * _ENDS else f"{text[:_ENDS]}\n{text[-_ENDS:]}"


def _may_rule(text: str) -> bool:
    return any(word in text for word in listed("standing", "banning"))


def _is_substantial(reply: str, about: Utterance) -> bool:
    is_drafted = "\n" in reply.strip() and any(map(is_genre, about.nouns))
    is_long = len(reply) > _SUBSTANTIAL or things.is_code(reply)
    is_translated = bool(about.material) and is_foreign(reply)
    return is_drafted or is_long or is_translated or len(things.items_of(reply, False)) > 1


def _repeats(reply: str, result: Thing) -> bool:
    """Whether the reply keeps most of the result's words."""
    old, new = (set(text[:2000].split()) for text in (result.text, reply))
    return result.origin == "reply" and len(old & new) > max(len(old) / 2, 3)


def _acknowledges(reply: str) -> bool:
    """네, 읽었습니다 is no new version of the text that was read."""
    first = re.split(r"[ ,.!]", reply.strip(), maxsplit=1)[0]
    agrees = any(first == w or (w[1:] and first.startswith(w)) for w in listed("acknowledging"))
    return agrees and len(reply) < 16
