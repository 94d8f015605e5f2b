"""The morpheme, as every reader of a run gives it."""

from typing import NamedTuple

# What stands for a protected piece while the Hangul around it is read.
NOUN_MASK, NUMBER_MASK = "X", "5"


class Morpheme(NamedTuple):
    """Spans overlap where two morphemes share a syllable."""

    form: str
    tag: str  # a Sejong tag, or the kind of a protected piece
    start: int
    end: int
    guessed: bool = False  # in no dictionary

    def moved(self, by: int) -> "Morpheme":
        return Morpheme(self.form, self.tag, self.start + by, self.end + by, self.guessed)


# The start and end of a run of Hangul or a protected piece, and its morphemes counted from there.
Stretch = tuple[int, int, tuple[Morpheme, ...]]
