"""Groups morphemes into coarse words."""

from functools import lru_cache

from hangyeol.tools import lexicon
from hangyeol.tools.korean import affixes, morphology, protect
from hangyeol.tools.korean.morphemes.morpheme import Morpheme, Stretch
from hangyeol.tools.korean.morphology import DICTIONARY_ENDING, listed
from hangyeol.tools.korean.word import Kind, Use, Word

_KINDS: dict[str, Kind] = {
    "literal": "literal",
    "quote": "quote",
    "number": "number",
    "interjection": "interjection",
    "mark": "mark",
    "NR": "number",
    "MM": "determiner",
    "MAG": "adverb",
    "MAJ": "adverb",
    "IC": "interjection",
    "VV": "verb",
    "VX": "verb",
    "XSV": "verb",
    "VA": "adjective",
    "XSA": "adjective",
    "VCN": "adjective",
    "VCP": "copula",
}
_PREDICATES = ("verb", "adjective", "copula")
_NOMINALS = ("noun", "number", "literal", "quote")
_USE_OF_TAG: dict[str, Use] = {"ETM": "adnominal", "ETN": "nominal", "EF": "statement"}
_LONGEST_CACHED = 40  # characters
_LONGEST_ACTION = 4  # morphemes


def group(text: str, stretches: list[Stretch]) -> list[Word]:
    """The words that the morphemes make, with spans that do not overlap."""
    grouper = _Grouper(text)
    for at, end, morphemes in stretches:
        is_apart = text[at - 1 : at] in " " and text[end : end + 1] in " .,?!"
        if is_apart and end - at <= _LONGEST_CACHED and grouper.is_fresh(morphemes[0]):
            grouper.words += [
                Word(word[0], word[1], word[2] + at, word[3] + at, word[4] + at, *word[5:])
                for word in group_alone(text[at:end], morphemes)
            ]
            grouper.stem = [morphemes[-1]]
        else:
            for morpheme in morphemes:
                grouper.add(morpheme.moved(at))
    return grouper.words


@lru_cache(maxsize=8192)
def group_alone(text: str, morphemes: tuple[Morpheme, ...]) -> tuple[Word, ...]:
    """The words of a stretch that its neighbours have no bearing on."""
    grouper = _Grouper(text)
    for morpheme in morphemes:
        grouper.add(morpheme)
    return tuple(grouper.words)


class _Grouper:
    """Each morpheme either grows the last word or starts a new one."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[Word] = []
        self.stem: list[Morpheme] = []  # what the last word's lemma is made of

    def is_fresh(self, morpheme: Morpheme) -> bool:
        """Whether a spaced word that opens with this morpheme owes nothing to the last word."""
        if self.words and self.words[-1].kind in ("determiner", "number"):
            return False
        leans = morpheme.tag.startswith(("E", "J", "XSN", "VCP"))
        return not leans and morpheme.form not in listed("chained_then")

    def add(self, morpheme: Morpheme) -> None:
        if not (self.words and self._attach(morpheme)):
            self._start(morpheme)

    def _start(self, morpheme: Morpheme) -> None:
        kind, lemma = _KINDS.get(morpheme.tag, "noun"), morpheme.form
        if kind in _PREDICATES:
            kind = "verb" if lemma in listed("verbs") else kind
            kind = "adjective" if lemma in listed("adjectives") else kind
            lemma += DICTIONARY_ENDING
        elif kind == "literal":
            lemma = protect.without_at(lemma)
        elif kind == "quote":
            fence = 3 if lemma.startswith("```") else 1
            lemma = lemma[fence:-fence]
        elif kind == "noun" and lemma in listed("stuck_adverbs"):
            kind = "adverb"
        start = max(morpheme.start, self.words[-1].end if self.words else 0)
        end = max(start, morpheme.end)
        self.words.append(Word(kind, lemma, start, end, end))
        self.stem = [morpheme]

    def _attach(self, morpheme: Morpheme) -> bool:
        last, tag = self.words[-1], morpheme.tag
        kind = _KINDS.get(tag, "noun")
        touching = morpheme.start <= last.end
        if tag.startswith("E"):
            return self._add_ending(morpheme)
        mistagged = tag == "XSN" or (tag == "MM" and touching and last.kind in _NOMINALS)
        if tag.startswith("J") or (mistagged and affixes.particles(morpheme.form)):
            return self._add_particle(morpheme)
        if touching and (tag.startswith("Z") or (tag == "XSN" and last.particles)):
            self._grow(morpheme, last)
            return True
        if last.kind == "determiner" and kind in ("noun", "number"):
            self._count(morpheme)
        if not touching or last.particles:
            return False
        if kind in ("verb", "adjective"):
            return self._add_light_verb(morpheme, kind) or self._add_second_verb(morpheme)
        if tag == "XSM" and last.kind == "noun":
            self._lengthen(morpheme, "adverb")
            return True
        if self._continues(morpheme, kind):
            self._lengthen(morpheme, self.words[-1].kind)
            return True
        return False

    def _grow(self, morpheme: Morpheme, word: Word) -> None:
        """Makes `word` the last word, reaching to the end of the morpheme."""
        end = max(word.end, morpheme.end)
        stop = end if word.stop == word.end and not word.particles else word.stop
        self.words[-1] = word._replace(stop=stop, end=end)

    def _lengthen(self, morpheme: Morpheme, kind: Kind) -> None:
        last = self.words[-1]
        self._grow(morpheme, last._replace(kind=kind, lemma=last.lemma + morpheme.form))
        self.stem.append(morpheme)

    def _count(self, following: Morpheme) -> None:
        last = self.words[-1]
        is_numeral = morphology.pattern("counting_determiner").fullmatch(last.lemma)
        if is_numeral and following.tag != "number":
            self.words[-1] = last._replace(kind="number")

    def _continues(self, morpheme: Morpheme, kind: Kind) -> bool:
        """Whether the morpheme goes on with the noun or the numeral that it touches."""
        last = self.words[-1]
        if last.kind == "number":
            is_numeral = morphology.pattern("counting_determiner").fullmatch(morpheme.form)
            spelt_out = self.stem[-1].tag != "number"
            return spelt_out and (
                morpheme.tag == "NR" or (morpheme.tag == "MM" and bool(is_numeral))
            )
        if last.kind != "noun" or kind != "noun" or morpheme.form in listed("stuck_adverbs"):
            return False
        if morpheme.tag == "XSN":
            return True
        is_counter = (
            len(self.words) > 1
            and self.words[-2].kind == "number"
            and (self.stem[0].tag == "NNB" or morpheme.form in listed("bounds"))
        )
        return not is_counter and self.stem[-1].tag != "NP"

    def _add_particle(self, morpheme: Morpheme) -> bool:
        last = self.words[-1]
        closes = last.kind == "mark" and last.lemma[0] in ")]}>》〉】\"'”’"
        if last.kind == "mark" and not closes:
            return False
        if self._is_action_and(morpheme):
            self._add_light_verb(morpheme._replace(form=morpheme.form[0]), "verb")
            return self._add_ending(morpheme._replace(form=morpheme.form[1:], tag="EC"))
        keys = affixes.particles(morpheme.form) or (morpheme.form,)
        if morpheme.start < last.end:
            lemma = lexicon.load("morphology")["contracted"].get(last.lemma, last.lemma)
            last = last._replace(lemma=lemma)
        self._grow(morpheme, last._replace(particles=last.particles + keys))
        return True

    def _is_action_and(self, particle: Morpheme) -> bool:
        """Whether what looks like the particle -hago is one of our verbs with -go."""
        last = self.words[-1]
        return (
            last.kind == "noun"
            and not last.particles
            and particle.start == last.end
            and affixes.particles(particle.form) == ("와",)
            and last.lemma.lower() + particle.form[0] in morphology.verb_stems()
            and particle.form[0] in listed("light_verbs")
        )

    def _add_ending(self, morpheme: Morpheme) -> bool:
        last = self.words[-1]
        if last.kind not in _PREDICATES:
            return bool(affixes.particles(morpheme.form)) and self._add_particle(morpheme)
        if morpheme.tag == "EP":
            tense = lexicon.load("morphology")["tenses"].get(morpheme.form)
            past, future = last.past or tense == "past", last.future or tense == "future"
            self._grow(morpheme, last._replace(past=past, future=future))
        elif self._cites(morpheme):
            self.words.pop()
            self._add_particle(morpheme)
        elif last.ending and affixes.particles(morpheme.form):
            self._add_particle(morpheme)
        elif last.use == "must":  # What follows is a contracted "do", which adds nothing.
            self._grow(morpheme, last)
        else:
            self._inflect(morpheme)
        return True

    def _inflect(self, morpheme: Morpheme) -> None:
        ending, use, particles = affixes.ending(morpheme.form)
        use = use or _USE_OF_TAG.get(morpheme.tag, "aside")
        last = self.words[-1]
        if use == "and" and last.lemma[:-1] in listed("chained_then") and self._follows_bare():
            self.words.pop()
            last = self.words[-1]
            ending, use, _ = affixes.ending(lexicon.load("morphology")["chained_ending"])
        # A fused particle has a syllable of its own, but for the one that is all contracted.
        bare_end = morpheme.end - len("".join(particles))
        self._grow(morpheme._replace(end=bare_end), last._replace(ending=ending, use=use))
        self._grow(morpheme, self.words[-1]._replace(particles=last.particles + particles))

    def _follows_bare(self) -> bool:
        return len(self.words) > 1 and self.words[-2].use == "bare" and not self.words[-2].particles

    def _cites(self, ending: Morpheme) -> bool:
        """Whether the copula and this ending are really a particle of the noun before."""
        last = self.words[-1]
        return (
            last.kind == "copula"
            and not (last.past or last.future or last.ending)
            and ending.form in listed("citing_endings")
            and len(self.words) > 1
            and self.words[-2].kind in _NOMINALS
        )

    def _add_light_verb(self, morpheme: Morpheme, kind: Kind) -> bool:
        last = self.words[-1]
        derives = morpheme.tag in ("XSV", "XSA")
        if last.kind == "adverb":
            fits = derives and last.lemma not in listed("negations") | listed("stuck_adverbs")
        else:
            fits = last.kind == "noun" and self.stem[-1].tag not in ("NP", "NNB")
        if not fits or not (derives or morpheme.form in listed("light_verbs")):
            return False
        self._free_object()
        last = self.words[-1]
        noun = last.lemma.lower()
        kind = "verb" if noun in morphology.action_nouns() else kind
        lemma = noun + morpheme.form + DICTIONARY_ENDING
        self.words[-1] = Word(kind, lemma, last.start, last.end, max(last.end, morpheme.end))
        return True

    def _free_object(self) -> None:
        """Parts one of our action nouns from an object that was typed before it unspaced."""
        last = self.words[-1]
        if last.lemma.lower() in morphology.action_nouns():
            return
        for cut in range(max(1, len(self.stem) - _LONGEST_ACTION), len(self.stem)):
            action = "".join(part.form for part in self.stem[cut:])
            rest, at = last.lemma[: -len(action)], self.stem[cut].start
            if action.lower() in morphology.action_nouns() and self.stem[cut - 1].tag != "XPN":
                self.words[-1] = Word("noun", rest, last.start, at, at)
                self.words.append(Word("noun", action, at, last.end, last.end))
                return

    def _add_second_verb(self, morpheme: Morpheme) -> bool:
        """Joins the halves of one of our compound verbs, which the analyzer may cut."""
        last = self.words[-1]
        if morpheme.form in listed("auxiliaries"):
            return False
        stem = self.text[last.start : last.end] + morpheme.form
        if stem not in morphology.verb_stems():
            return False
        lemma = stem + DICTIONARY_ENDING
        self.words[-1] = Word("verb", lemma, last.start, morpheme.end, morpheme.end)
        return True
