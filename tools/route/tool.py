"""One tool of the app: what it does, and the words that speak for it."""

import re
from functools import cached_property

from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.jsons import schema
from hangyeol.tools.jsons.tool_lists import Definition
from hangyeol.tools.korean import words as korean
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
        self._verb = next((word for word in spelt if vocabulary.deeds(word)), "")
        named = vocabulary.terms(self.name)
        self.things = [term for term in named if term.word != self._verb]
        self.core = vocabulary.said(self.things)
        self.slots = slots.of(self._schema, self.core)
        summary, rest = self._summary, self.description[len(self._summary) :]
        described = vocabulary.terms(summary)
        self.weights = dict.fromkeys(vocabulary.said(vocabulary.terms(rest)), NEAR)
        self.weights |= {word: NEAR for term in named + described for word in term.near}
        self.weights |= dict.fromkeys(vocabulary.said(described), DESCRIBED)
        self.weights |= dict.fromkeys(vocabulary.said(named), NAMED)
        # From past calls: verbs, and for each slot the words for its values and those beside them.
        self.learnt_verbs: set[str] = set()
        self.learnt_values: dict[str, dict[str, object]] = {}
        self.learnt_labels: dict[str, set[str]] = {}

    @cached_property
    def verbs(self) -> list[str]:
        """The verbs of its description. Only a tool that may fit pays for the analyzer."""
        if self._summary.isascii():
            return []
        found = (word for word in korean.read(self._summary) if word.kind == "verb")
        return [self._summary[w.start : w.stop] if w.stop < w.end else w.lemma for w in found]

    @cached_property
    def deeds(self) -> frozenset[str]:
        named = vocabulary.deeds(self._verb)
        first = vocabulary.deeds("".join(vocabulary.english(self._summary)[:1]))
        if named and named.isdisjoint(listed("deeds", "open")):
            last = vocabulary.own_deeds(self.verbs[-1]) if self.verbs else first
            agrees = named.isdisjoint(_looking()) == last.isdisjoint(_looking())
            return named | self._thing_deeds() | (last if agrees else frozenset())
        verbs = self.verbs or vocabulary.korean(self._summary)[-1:]
        found = named | first | self._thing_deeds()
        found = found.union(*map(vocabulary.own_deeds, verbs))
        return found - _looking() if named else found or frozenset({"look"} if not verbs else ())

    def _thing_deeds(self) -> frozenset[str]:
        """set_alarm reminds, place_order buys, and send_money transfers."""
        named = vocabulary.deeds(self._verb)
        if not named.isdisjoint({"change", *listed("deeds", "undoing")}) or "look" in named:
            return frozenset()
        nouns = {word for term in self.things for word in term.same}
        found = (vocabulary.deeds(w) if w.isascii() else vocabulary.own_deeds(w) for w in nouns)
        return frozenset().union(*found) & listed("deeds", "telling")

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
