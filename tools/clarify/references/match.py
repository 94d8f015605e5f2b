"""Matches what a request points at with the things of the conversation."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, get_args

from hangyeol.tools.clarify.references import entries, evidence, pointers, unsaid
from hangyeol.tools.clarify.references.pointers import Pointer
from hangyeol.tools.clarify.references.things import Thing, is_code
from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.clarify.vocabulary import is_person, kind_of, listed
from hangyeol.tools.korean.closed import case_of

if TYPE_CHECKING:
    from hangyeol.tools.clarify.conversation import Conversation

_MOST_POINTERS = 8
_KINDS = get_args(pointers.Kind)


class Referent(NamedTuple):
    said: str  # empty where no word points
    candidates: Sequence[Thing]
    reason: str = ""  # a key of lexicon/messages/clarify.json. With none, it is to be asked.
    entries: tuple[str, ...] = ()  # of its one candidate: the one that is meant, or those to offer
    guarded: bool = True  # one of the first two guards covers it, if it is not settled
    is_a_guess: bool = False  # good enough not to ask, and not to put into the prompt

    @property
    def thing(self) -> Thing | None:
        return self.candidates[0] if self.reason else None


def of_proposal(said: Utterance, talk: "Conversation") -> list[Referent]:
    """A yes takes the assistant's last message, and the draft that a short one is about."""
    assert talk.reply is not None
    drafts = [each for each in talk.results[-1:] if each.turn != talk.reply.turn]
    found = [Referent("", [each], "by_latest") for each in drafts if said.works_on_something]
    return [*found, Referent("", [talk.reply._replace(origin="proposal")], "by_proposal")]


class Search:
    def __init__(self, said: Utterance, talk: "Conversation") -> None:
        self.said, self.talk, self.things = said, talk, talk.things
        self.documents, self.results = talk.documents, talk.results

    def find(self) -> list[Referent]:
        """Each thing that is meant, or one that is open, or none if the request stands alone."""
        said, found = self.said, self._pointers()
        kept = [each for each in found if said.words[each.last].start not in said.dismissed]
        places = sorted((each for each in kept if each.kind == "position"), key=lambda p: p.last)
        if referents := self._of_places(places, kept):
            return [each for each in referents if each.thing or self._insists(places[0])]
        gone = self._set_aside([each for each in found if each not in kept])
        pool = [thing for thing in self.things if thing not in gone]
        kept = [each for each in kept if each not in places and not (gone and each.kind == "other")]
        for pointer in kept if self._is_supplied() else [*kept, unsaid.find(said, pool)]:
            referents = self._of_pointer(pointer, pool)
            if referents and gone and referents[0].reason == "by_latest" and len(pool) > 1:
                return [Referent(pointer.said, pool)]
            if referents and (referents[0].thing or self._insists(pointer)):
                return referents
        return []

    def _case(self, pointer: Pointer) -> str:
        return case_of(self.said.words[pointer.last]) if pointer.is_spoken else ""

    def _pointers(self) -> list[Pointer]:
        """The strongest first, and one for each phrase."""
        found: dict[int, Pointer] = {}
        for pointer in pointers.find(self.said):
            if len(found) < 4 * _MOST_POINTERS and self._reaches_out(pointer):
                pointer = pointer._replace(sure=self._is_sure(pointer))
                found[pointer.last] = min(found.get(pointer.last, pointer), pointer, key=_weakness)
        return sorted(found.values(), key=_weakness)[:_MOST_POINTERS]

    def _reaches_out(self, pointer: Pointer) -> bool:
        """Beside a text that the request brings, 이거 is that text, but 아까 그거 is not."""
        said, is_here = self.said, pointer.said.startswith(tuple(listed("here")))
        if pointer.kind == "near" and evidence.is_a_filler(pointer, said):
            return any(thing.is_document or thing.are_options for thing in self.things[-1:])
        if (
            pointer.said.startswith(tuple(listed("upcoming")))
            and self.talk.reply
            and not said.works_on_something
        ):
            return False  # 다음 문제 goes on with a game.
        if said.words[pointer.last].kind == "literal" and not self.things:
            return False  # 어제 받은 a.pdf is named well enough.
        if not self.things and pointer.nouns and said.has("how_to"):
            return pointer.kind in ("turn", "position") or pointer.made
        if not said.material or pointer.kind == "past":
            return not said.material or pointer.made or pointer.sure
        if pointer.kind == "turn":
            return not (said.hands_over and pointer.said.startswith(tuple(listed("above"))))
        if said.may_be_an_aside and not self.things:  # 이 코드가 안 돌아갑니다 brings no code.
            is_remarked_on = pointer.sure and said.is_background(said.words[pointer.last])
            return is_remarked_on and bool(pointer.nouns) and self._case(pointer) != "topic"
        if said.may_be_an_aside:
            return bool(self.documents) or (pointer.sure and pointer.kind == "position")
        if not self.things or (said.hands_over and self._case(pointer) not in ("at", "by")):
            return False
        if pointer.kind == "near" and is_here:
            is_filed = pointer.says_file or evidence.named(pointer.nouns, self.documents)
            return bool(self.documents and is_filed) or (said.adds and not said.hands_over)
        return pointer.sure or pointer.kind == "near"

    def _is_sure(self, pointer: Pointer) -> bool:
        """Whether it must mean something that was said. 그 식당 may be an option just given."""
        heard = [each.whole for each in self.talk.said]
        if (
            pointer.kind in ("attached", "handed") and pointer.needs_name
        ):  # It may have been told earlier.
            is_told = any(pointer.nouns[0] in text and len(text) > 20 for text in heard)
            return not is_told and all(thing.origin == "reply" for thing in self.things)
        if pointer.is_inner or pointer.sure:
            return not pointer.is_inner
        if pointer.kind == "other":
            return len(self.documents) > 1 and not pointer.nouns  # 다음 것도 is another document
        if pointer.kind != "near":
            return pointer.kind in ("attached", "handed") and bool(self.documents)
        if not self.things:  # With nothing said before, 이 과정 has nothing to mean.
            is_known = any(n in text or is_person(n) for text in heard for n in pointer.nouns)
            is_pointed = pointer.said.split()[0] in listed("near_by") and bool(pointer.nouns)
            return is_pointed and not is_known and listed("surroundings").isdisjoint(pointer.nouns)
        latest = self.things[-1]
        if latest.is_document or self.documents[1:] or any(map(latest.mentions, pointer.nouns)):
            return True
        is_listed = bool(entries.listed_for(pointer, self.said, latest))
        is_recent = self.said.works_on_something and self.said.has("recent")
        return is_listed or is_recent or evidence.is_before_the_eyes(pointer)

    def _is_supplied(self) -> bool:
        """Whether the request brings its object, or answers what the assistant asked about one."""
        said, talk = self.said, self.talk
        if said.material and said.may_be_an_aside:  # 건배사가 밋밋하네요 is no text to work on.
            return not (
                said.acts_outside or self.documents or evidence.spoken_of(said, self.results)
            )
        if said.material or self.things or said.acts_outside:
            return bool(said.material)
        if talk.pending and talk.is_waiting:
            return not (talk.pending.works_on_something and said.objects)
        return bool(talk.said and not said.jobs)

    def _insists(self, pointer: Pointer) -> bool:
        """A remark is asked about only if it chooses or complains: 그걸로 할게, 아까 거 길어."""
        said = self.said
        if said.jobs or said.is_question or pointer.kind == "turn":
            return True
        if not pointer.is_spoken:
            return bool(pointer.said)
        if not (self.things or self.talk.pending):
            is_an_answer = pointer.needs_name and said.spoken[-1:] == [said.words[pointer.last]]
            return is_an_answer or (pointer.kind == "position" and not self.talk.said)
        # 있으면 좋겠다 is no praise.
        complains = any(word.use == "if" for word in said.words) or not said.has("praise")
        if pointer.kind == "past":
            return complains and (len(self.results) != 1 or pointer.needs_name)
        judges = complains and not listed("entry").isdisjoint(pointer.nouns)
        return judges or self._case(pointer) == "by" or not self.results

    def _set_aside(self, dismissed: list[Pointer]) -> list[Thing]:
        """What 말고 or 빼고 rules out. 그거 말고 다른 걸로 still changes the only result."""
        spoken = evidence.terms(self.said, dismissed=True)
        gone, named = (
            evidence.told_apart(spoken, self.documents),
            evidence.named(spoken, self.results),
        )
        gone += named if len(named) == 1 and len(self.results) > 1 else []
        for pointer in dismissed:
            if pointer.kind == "position" and (place := self._of_place(pointer)):
                gone += [place.thing] if place.thing and not place.entries else []
            elif pointer.kind == "near" and not pointer.nouns:
                gone += self.results[-1:] if self.results[1:] or self.said.has("past") else []
        return gone

    def _of_pointer(self, pointer: Pointer, pool: list[Thing]) -> list[Referent]:
        if pointer.kind in ("turn", "other"):
            return self._of_turn(pointer) if pointer.kind == "turn" else self._of_other(pointer)
        said, pool = self.said, _candidates(pointer, pool)
        latest = self._latest(pointer, pool)
        if latest and latest[0].are_options and not (pointer.sure or pointer.is_inner):
            chooses = (
                entries.is_chosen_vaguely(said) or len(entries.named(said, latest[0].items)) == 1
            )
            chooses = chooses or self._case(pointer) == "by"
            pointer = pointer._replace(sure=chooses and pointer.kind != "past")
        if not (fits := evidence.best(pointer, said, pool, latest)):
            lost = Referent(pointer.said, pool * said.acts_outside, guarded=pointer.is_spoken)
            return [lost] if pointer.sure else []
        fit, found = fits[0], [fit.thing for fit in fits]
        found += evidence.rivals(fit, pointer, said, pool) if len(fits) == 1 else []
        if several := entries.together(pointer, said, found, pool):
            return [Referent(pointer.said, [thing], "by_all") for thing in several]
        if len(found) > 1:
            is_idle = pointer.is_inner or (pointer.kind == "source" and not found[-1].is_document)
            return [] if is_idle else [Referent(pointer.said, [t for t in pool if t in found])]
        if evidence.is_doubtful(fit, pointer, said, pool):
            return [Referent(pointer.said, pool)]
        meant = () if pointer.is_inner else entries.meant(pointer, said, fit.thing)
        names = (w.lemma for w in said.objects if evidence.named([w.lemma.lower()], found))
        shown = pointer.said or " ".join(dict.fromkeys(names) if fit.reason == "by_name" else ())
        reason, is_a_guess = "" if meant[1:] else fit.reason, _is_a_guess(fit.thing, pointer, said)
        return [Referent(shown, found, reason, meant, is_a_guess=is_a_guess)]

    def _latest(self, pointer: Pointer, pool: list[Thing]) -> list[Thing]:
        """The latest result, unless files have come since. Options may be a turn or two back."""
        if self.talk.fresh or not pool or pool[-1].is_document:
            last = max((each.first_turn for each in pool if each.is_document), default=0)
            documents = (each for each in pool if each.is_document)
            return [
                each for each in documents if each in self.talk.fresh or each.first_turn == last
            ]
        if pointer.nouns and not pointer.sure and self._case(pointer) == "by":
            return [thing for thing in pool[-3:] if thing.are_options][-1:]
        return [] if pointer.kind in ("attached", "handed") else pool[-1:]

    def _of_turn(self, pointer: Pointer) -> list[Referent]:
        """이전 답변 is the assistant's last message, and 위의 질문 the user's."""
        is_made = any(pointer.nouns[0] in each.kinds for each in self.results[-1:])
        is_mine = pointer.nouns[0] in listed("question") and not is_made
        if (last := self.talk.question if is_mine else self.talk.reply) is None:
            return [Referent(pointer.said, self.documents, "by_only" * (len(self.documents) == 1))]
        thing = next((each for each in self.results if each.turn == last.turn), last)
        return [Referent(pointer.said, [thing], "by_latest")]

    def _of_other(self, pointer: Pointer) -> list[Referent]:
        """다른 파일 never says which."""
        documents = self.documents if len(self.documents) > 1 else []
        if pointer.says_file or evidence.named(pointer.nouns, self.documents):
            return [Referent(pointer.said, documents)]
        named = evidence.named(pointer.nouns, self.results)
        pool = (documents or self.results) if pointer.sure else named
        return [Referent(pointer.said, pool)] if len(pool) > 1 else []

    def _of_places(self, places: list[Pointer], found: list[Pointer]) -> list[Referent]:
        """Several positions mean several things, and share a noun: 첫 번째랑 세 번째 파일."""
        if not any(place.sure for place in places):
            is_inside = places and any(each.sure and each.last < places[0].last for each in found)
            if is_inside or not (self.said.jobs or self.said.is_question):
                return []  # 이 파일 두 번째 표
        referents: list[Referent] = []
        for place in places:
            if self._case(place) == "with" and not place.nouns:
                place = place._replace(nouns=places[-1].nouns)
            referents += filter(None, [self._of_place(place)])
        if referents and (first := referents[0]).thing and evidence.spans(self.said, first.thing):
            whole = first._replace(entries=())  # The list holds both of 1, 2번.
            return [whole if first.entries else Referent(first.said, self.things)]
        return [each for each in referents if not each.thing][:1] or referents

    def _of_place(self, place: Pointer) -> Referent | None:
        """A position counts among the documents, the entries of a list, or the results."""
        documents, named = self.documents, evidence.named(place.names, self.results)
        filed = evidence.named(place.names[:1], documents)
        is_a_file = not listed("file_only").isdisjoint(place.nouns) and not named
        if is_a_file or (documents and (place.says_file or len(filed) > len(named))):
            return _counted(place, filed if len(filed) > 1 else documents)
        if not (pool := named or self.results):
            return self._in_documents(place)
        # 2번 and B안 are labels, where 2번째 only counts.
        is_label = place.said[0].isascii() or not place.said[0].isalpha()
        is_label = is_label and not any(nth in place.said for nth in listed("nth"))
        is_entry = not listed("reply_part").isdisjoint(place.nouns) and not named[1:]
        is_inside = pool[-1].are_options or is_label or is_entry or len(pool) == 1
        lists = [thing for thing in pool if thing.items and is_inside]
        options = [thing for thing in lists if thing.are_options and not is_entry]
        if options and lists[-1] is not options[-1] and place.sure:
            return Referent(place.said, [options[-1], lists[-1]])
        if not (named or place.sure or options or (lists and self.said.works_on_something)):
            return None
        if not lists and len(pool) == 1 and not is_label and re.match(r"\S+, ", pool[0].text):
            lists = [pool[0]._replace(items=tuple(pool[0].text.split(", ")))]  # 봄, 가을이 있어요
        if lists and not (place.made and len(pool) > 1):
            items = (holder := (options or lists)[-1]).items
            if (at := _index(place, len(items))) is None:
                return Referent(place.said, [holder], entries=items)
            return Referent(place.said, [holder], "by_position", items[at : at + 1])
        if len(documents) > 1 and not (named or place.made):
            return Referent(place.said, [*documents, *pool])
        if len(pool) == 1 and (is_label or is_entry):  # A letter must stand in the text.
            is_absent = is_label and place.said[0].isalpha() and place.said[:2] not in pool[0].text
            return Referent(place.said, pool, "" if is_absent else "by_only")
        by_age = sorted(pool, key=lambda thing: thing.first_turn)
        return _counted(place, pool if place.position == -1 else by_age)

    def _in_documents(self, place: Pointer) -> Referent | None:
        """두 번째 지원자 is a document, and 두 번째 안건 is in one. 3번 may be a count."""
        said, documents = self.said, self.documents
        if not documents:
            is_a_child = place.said in listed("ordinals_short") and not said.works_on_something
            is_meant = not is_a_child and (said.jobs or place.nouns or not place.said[0].isdigit())
            return Referent(place.said, []) if place.sure and is_meant else None
        if len(documents) == 1:
            is_inside = place.sure or said.jobs[:1] not in ([], ["create"])
            return Referent(place.said, documents, "by_only") if is_inside else None
        if evidence.told_apart(evidence.terms(said), documents):
            return None
        noun = place.nouns[0] if place.nouns else ""
        is_one = noun and (is_person(noun) or all(evidence.fits(noun, d) for d in documents))
        if is_one or place.made or (place.sure and not noun):
            return _counted(place, documents)
        return Referent(place.said, documents) if said.works_on_something else None


def _weakness(pointer: Pointer) -> tuple[bool, int]:
    return not pointer.sure, _KINDS.index(pointer.kind)


def _candidates(pointer: Pointer, pool: list[Thing]) -> list[Thing]:
    """What was attached is never a text that the assistant wrote."""
    documents = [thing for thing in pool if thing.is_document]
    is_given = pointer.kind in ("attached", "handed")
    media = [noun for noun in pointer.nouns if kind_of(noun) == "media"]
    if documents and (is_given or pointer.says_file or evidence.named(media, documents)):
        return documents
    pasted = [thing for thing in pool if thing.origin == "said"]
    return pasted if pointer.kind == "attached" or (is_given and pasted) else pool


def _is_a_guess(thing: Thing, pointer: Pointer, said: Utterance) -> bool:
    """No word points at it, and the request speaks of things that it does not."""
    if thing.is_document or pointer.is_spoken:
        return pointer.is_inner
    spoken = {word.lemma.lower() for word in said.objects}
    idle = listed("aspect", "thing", "passage", "generic", "removable", "no_topic")
    if thing.kinds & spoken or all(map(thing.mentions, spoken - idle)):
        return False
    is_a_draft = kind_of(thing.head) or is_code(thing.text) or thing.head in listed("choosable")
    return not (said.jobs[:1] == ["edit"] and is_a_draft)


def _index(place: Pointer, count: int) -> int | None:
    if place.position == 0:
        return 1 if count == 3 else None
    if abs(place.position) > count or (place.of_two and count != 2):
        return None
    return place.position - 1 if place.position > 0 else count + place.position


def _counted(place: Pointer, pool: Sequence[Thing]) -> Referent:
    if (at := _index(place, len(pool))) is None:
        return Referent(place.said, pool)
    # With one result, 처음 거 may mean its first version, which is not kept.
    is_a_version = len(pool) == 1 and pool[0].turn not in (None, pool[0].first_turn)
    return Referent(place.said, [pool[at]], "by_position", is_a_guess=is_a_version)
