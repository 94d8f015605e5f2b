"""One stream of morphemes: the protected pieces, and a reading of each run of Hangul."""

from collections.abc import Iterable
from functools import cache

from hangyeol.tools import lexicon, preference
from hangyeol.tools.korean import affixes, hangul, morphology
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.morphemes import known
from hangyeol.tools.korean.morphemes.morpheme import NOUN_MASK, NUMBER_MASK, Morpheme, Stretch
from hangyeol.tools.korean.protect import Piece

_RUN = morphology.masked_pattern(f"[{hangul.SYLLABLES}]+")
_COPULA = "이"  # after a name it may be the particle too
_MASKS = {"number": NUMBER_MASK, "interjection": " "}
_NOMINAL = ("literal", "quote", "noun")


def split(text: str, pieces: Iterable[Piece]) -> list[Stretch]:
    """The morphemes of folded text. A piece is one morpheme, whose tag is its kind."""
    masked, offsets, kept = _mask(text, pieces)
    masked = _respell(masked)
    runs = [match.span() for match in _RUN.finditer(masked)]
    readings = [_known(masked, start, end, kept) for start, end in runs]
    if not all(readings):
        readings = _settled(masked, runs, readings)
    stretches = [
        (offsets[start], offsets[end], reading)
        for (start, end), reading in zip(runs, readings, strict=True)
    ]
    stretches += [(offsets[at], offsets[at + 1], (piece,)) for at, piece in kept.items()]
    return sorted(stretches)


def _settled(
    masked: str, runs: list[tuple[int, int]], readings: list[tuple[Morpheme, ...]]
) -> list[tuple[Morpheme, ...]]:
    """The readings with the doubtful ones filled in. Only such a text pays for these imports."""
    if preference.KIWI.get():
        from hangyeol.tools.korean.morphemes import by_kiwi

        pairs = zip(readings, by_kiwi.read(masked, runs), strict=True)
        return [ours or theirs for ours, theirs in pairs]
    from hangyeol.tools.korean.morphemes import model

    settled: list[tuple[Morpheme, ...]] = []
    for (start, end), reading in zip(runs, readings, strict=True):
        last = settled[-1][-1] if settled else None
        settled.append(
            reading or model.read(masked[start:end], model.around(masked, start, end, last))
        )
    return settled


def _mask(text: str, pieces: Iterable[Piece]) -> tuple[str, list[int], dict[int, Morpheme]]:
    """The text with one character for each piece, each offset's origin, and the pieces."""
    parts: list[str] = []
    offsets: list[int] = []
    kept: dict[int, Morpheme] = {}
    position = 0
    for kind, start, end in pieces:
        offsets += range(position, start + 1)
        kept[len(offsets) - 1] = Morpheme(text[start:end], kind, 0, end - start)
        mask = text[start] if text[start].isascii() else ","
        parts += text[position:start], mask if kind == "mark" else _MASKS.get(kind, NOUN_MASK)
        position = end
    offsets += range(position, len(text) + 1)
    return "".join(parts) + text[position:], offsets, kept


@cache
def _spellings() -> dict[str, list[dict[str, str]]]:
    """The rules by their signs. Only a text that has a rule's sign pays for compiling it."""
    rules: dict[str, list[dict[str, str]]] = {}
    for rule in lexicon.load("spelling")["rules"]:
        for sign in rule["signs"]:
            rules.setdefault(sign, []).append(rule)
    return rules


def _respell(text: str) -> str:
    """Standard spelling. Each rule keeps the number of syllables, so no offset moves."""
    spellings = _spellings()
    for sign in [sign for sign in spellings if sign in text]:
        for rule in spellings[sign]:
            text = morphology.masked_pattern(rule["typed"]).sub(rule["standard"], text)
    return text


def _is_detached(run: str, name_follows: bool) -> bool:
    """a.md 와 b.md: the particle of a name was typed apart from it."""
    if affixes.unmistakable(run) or run in group("spaced_after_name"):
        return True
    return name_follows and run in group("spaced_between_names")


def _known(masked: str, start: int, end: int, kept: dict[int, Morpheme]) -> tuple[Morpheme, ...]:
    """The reading of a run of Hangul, counted from its start, if it needs no analyzer."""
    run = masked[start:end]
    if morphology.pattern("after_doing").fullmatch(masked, start, end):
        return Morpheme(run[0], "VX", 0, 1), Morpheme("어" + run[1:], "EC", 1, len(run))
    spaced = masked[start - 1 : start] == " "
    piece = kept.get(start - 1 - spaced)
    if piece is None:
        return known.read(masked, start, end, "")
    if piece.tag in _NOMINAL and (
        _is_detached(run, end + 1 in kept) if spaced else affixes.particles(run)
    ):
        return (Morpheme(run, "JX", 0, len(run)),)
    # In a.txt로저장해, the particle is certain once what follows it is a word.
    for cut in (2, 1) if piece.tag == "literal" and not spaced and len(run) > 3 else ():
        if (
            run[0] != _COPULA
            and affixes.particles(run[:cut])
            and (rest := known.read(masked, start + cut, end, ""))
        ):
            moved = (part._replace(start=part.start + cut, end=part.end + cut) for part in rest)
            return Morpheme(run[:cut], "JX", 0, cut), *moved
    return known.read(masked, start, end, _before(piece, spaced))


def _before(piece: Morpheme, spaced: bool) -> known.Before:
    if piece.tag == "number":
        return "spaced number" if spaced else "number"
    return "nominal" if not spaced and (piece.tag in _NOMINAL or piece.form[0] in ")]}") else ""
