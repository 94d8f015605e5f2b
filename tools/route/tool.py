"""One tool of the app: what it does, and the words that speak for it."""

import re
from functools import cached_property

from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons import schema
from hangyeol.tools.jsons.tool_lists import Definition
from hangyeol.tools.korean import words as korean
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.morphology import DICTIONARY_ENDING
from hangyeol.tools.route import slots, vocabulary
from hangyeol.tools.route.vocabulary import listed

# How strongly a word speaks for a tool.
NAMED, DESCRIBED, NEAR, EXCUSED = 3.0, 2.0, 1.0, 0.25
_LONGEST = 400  # characters of a description that are read


class Tool:
    def __init__(self, definition: Definition) -> None:
        self.name, self._schema = definition.name, definition.schema
        self.description = korean.clean(definition.description[:_LONGEST])
        self._summary = re.split(r"\.(?:\s|$)|\n", self.description)[0]
        spelt = vocabulary.english(self.name)
        verbs = [word for word in spelt if vocabulary.deeds(word)]
        # The first is the verb, unless it is a noun before one that only looks: gift_search.
        is_noun = verbs[1:] and verbs[1] in listed("deeds", "never_nouns")
        self._verb = verbs[bool(is_noun)] if verbs else ""
        named = vocabulary.terms(self.name)
        self.things = [term for term in named if term.word != self._verb]
        self.core = vocabulary.said(self.things)
        self.verb_words = vocabulary.verbs_for(self._verb)
        self.own_verb = (
            frozenset[str]() if not spelt or spelt[:1] == verbs[:1] else self._own_verb(spelt[0])
        )
        described, rest = vocabulary.terms(self._summary), self.description[len(self._summary) :]
        self.slots = slots.of(self._schema, self.core)
        self.weights = dict.fromkeys(vocabulary.said(vocabulary.terms(rest)), NEAR)
        self.weights |= {word: NEAR for term in named + described for word in term.near}
        self.weights |= dict.fromkeys(vocabulary.said(described), DESCRIBED)
        self.weights |= dict.fromkeys(vocabulary.said(named), NAMED)
        # From past calls: verbs, and for each slot the words for its values.
        self.learnt_verbs: set[str] = set()
        self.learnt_values: dict[str, dict[str, object]] = {}

    def _own_verb(self, first: str) -> frozenset[str]:
        """A verb of the app's own trade, as in deploy_service, if the description bears it out."""
        if self._verb:
            return frozenset()
        same = vocabulary.term(first).same
        if self._summary.isascii():
            is_order = vocabulary.english(self._summary)[1:2] in (["a"], ["an"], ["the"])
            is_borne_out = is_order and not vocabulary.deeds(first)
        else:
            is_borne_out = not same.isdisjoint(vocabulary.korean(self._summary)[-1:])
        return same if is_borne_out else frozenset()

    @cached_property
    def _verbs(self) -> list[str]:
        """The verbs of its description. Only a tool that may fit pays for the analyzer."""
        if self._summary.isascii():
            return []
        words = korean.read(self._summary)
        found = [
            self._summary[w.start : w.stop]
            if w.stop < w.end
            and w.lemma.startswith(self._summary[w.start : w.stop])
            and w.stop - w.start > 1
            else w.lemma
            for w in words
            if w.kind == "verb"
        ]
        last = words[-1].lemma if words and words[-1].kind == "noun" else ""
        nominal = last[:-1] + DICTIONARY_ENDING if last[-1:] in group("to_do") else last  # 담기
        ending = "".join(vocabulary.korean(self._summary.split()[-1])[:1])
        return found + [word for word in (nominal, ending) if vocabulary.deeds(word)]

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(self._verbs)

    @cached_property
    def last_word(self) -> frozenset[str]:
        """What a Korean description calls the verb of the name: the 검사 of 맞춤법 검사."""
        last = frozenset(vocabulary.korean("".join(self._summary.split()[-1:]))[:1])
        return frozenset() if not self._verb or last & self.core else last

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(slot.kind for slot in self.slots)

    @cached_property
    def is_grave(self) -> bool:
        return bool(self.deeds & listed("deeds", "grave"))

    @cached_property
    def is_undoing(self) -> bool:
        return bool(self.deeds & listed("deeds", "undoing")) and "set" not in self.deeds

    @cached_property
    def deeds(self) -> frozenset[str]:
        if self.own_verb:
            return frozenset({"own"})
        named = vocabulary.deeds(self._verb)
        first = vocabulary.deeds("".join(vocabulary.english(self._summary)[:1]))
        if named and named.isdisjoint(listed("deeds", "open")):
            last = vocabulary.own_deeds(self._verbs[-1]) if self._verbs else first
            agrees = named.isdisjoint(_looking()) == last.isdisjoint(_looking())
            return named | self._thing_deeds() | (last if agrees else frozenset())
        verbs = self._verbs or vocabulary.korean(self._summary)[-1:]
        found = named | first | self._thing_deeds()
        found = found.union(
            *(
                vocabulary.own_deeds(verb) - listed("deeds", "telling")
                if named
                else vocabulary.own_deeds(verb)
                for verb in verbs
            )
        )
        return found - _looking() if named else found or frozenset(() if self._verbs else {"look"})

    def _thing_deeds(self) -> frozenset[str]:
        """set_alarm reminds, place_order buys, and send_money transfers."""
        named = vocabulary.deeds(self._verb)
        if not named.isdisjoint({"change", *listed("deeds", "undoing")}) or "look" in named:
            return frozenset()
        own = frozenset().union(*(vocabulary.deeds(term.word) for term in self.things))
        nouns = (
            word
            for word in self.core
            if not word.isascii() and not word.endswith(DICTIONARY_ENDING)
        )
        found = own.union(*map(vocabulary.own_deeds, nouns)) & listed("deeds", "telling")
        return found | (own - _looking() if "set" in named else frozenset())

    @cached_property
    def only_looks(self) -> bool:
        return not self.deeds.isdisjoint(_looking())

    @cached_property
    def is_backward(self) -> bool:
        words = vocabulary.english(self.name) + vocabulary.korean(self._summary)
        return not listed("slots", "backward").isdisjoint(words)

    @cached_property
    def schema(self) -> schema.Schema:
        try:
            return schema.compile(self._schema)
        except HangyeolError as error:
            raise HangyeolError(error.code, f"{self.name}: {error.message}", error.hint) from None


def _looking() -> frozenset[str]:
    return listed("deeds", "looking")
