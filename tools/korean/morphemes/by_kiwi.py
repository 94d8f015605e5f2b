"""Kiwi's reading of the runs of a masked text, mended where it is known to go wrong."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from hangyeol.tools import lexicon
from hangyeol.tools.korean import affixes, hangul, morphology
from hangyeol.tools.korean.morphemes import analyzer
from hangyeol.tools.korean.morphemes.morpheme import NOUN_MASK, Morpheme

Analyze = Callable[[str], list[Morpheme]]

_SHARD_TAGS = ("NNG", "NNP", "NNB", "NP", "NR", "MM", "MAG", "IC", "XPN")


def read(
    masked: str, runs: list[tuple[int, int]], *, knows_our_words: bool = True
) -> list[tuple[Morpheme, ...]]:
    """The reading of each run, counted from its start."""
    analyze = _analyzer(knows_our_words)
    starts = [start for start, _ in runs]
    readings: dict[int, list[Morpheme]] = {start: [] for start in starts}
    for found in analyze(masked):
        first = max(bisect_right(starts, found.start) - 1, 0)
        for start, end in runs[first : bisect_right(starts, found.end)]:
            low, high = max(start, found.start), min(end, found.end)
            if (low, high) == (found.start, found.end):
                readings[start] += _mend(found, analyze)
            elif low < high:  # The analyzer read across a mask or a space.
                readings[start].append(Morpheme(masked[low:high], "NNG", low, high))
    for start, end in runs:
        reading = readings[start] = _with_possessives(masked, readings[start])
        if not reading or reading[0].start > start or max(m.end for m in reading) < end:
            readings[start] = [Morpheme(masked[start:end], "NNG", start, end)]
        elif len(reading) > 1 and (reading[0].tag, reading[1].tag) == ("MAG", "NNG"):
            noun = masked[start : reading[1].end]
            is_suffix = len(reading[1].form) == 1 < len(reading[0].form)  # 현재 + 고
            if is_suffix or (knows_our_words and noun in morphology.nouns()):
                reading[:2] = [Morpheme(noun, "NNG", start, reading[1].end)]
        elif _is_shattered(reading):
            stop = _shards(reading)
            reading[:stop] = [Morpheme(masked[start : start + stop], "NNG", start, start + stop)]
    return [tuple(part.moved(-start) for part in readings[start]) for start in starts]


@cache
def _analyzer(knows_our_words: bool) -> Analyze:
    return partial(analyzer.analyze, knows_our_words=knows_our_words)


def _with_possessives(masked: str, reading: list[Morpheme]) -> list[Morpheme]:
    """내 and 제 are determiners to us, and 나 + 의 to Kiwi."""
    mended: list[Morpheme] = []
    for part in reading:
        if part.tag == "JKG" and mended and mended[-1].tag == "NP" and mended[-1].end == part.end:
            start = mended.pop().start
            part = Morpheme(masked[start : part.end], "MM", start, part.end)
        mended.append(part)
    return mended


def _shards(reading: list[Morpheme]) -> int:
    """How many morphemes at the start are lone syllables, each a word of its own."""
    start = reading[0].start
    for at, morpheme in enumerate(reading):
        lone = (morpheme.start, morpheme.end) == (start + at, start + at + 1)
        if not lone or morpheme.tag not in _SHARD_TAGS:
            return at
    return len(reading)


def _is_shattered(reading: list[Morpheme]) -> bool:
    """Whether the analyzer has made an unknown word of short ones that cannot go together."""
    shards = reading[: _shards(reading)]
    if any(shard.form in morphology.listed("stuck_adverbs") for shard in shards):
        return False
    return len(shards) > 2 and any(shard.tag in ("MAG", "IC", "MM") for shard in shards[1:])


def _mend(morpheme: Morpheme, analyze: Analyze) -> Iterator[Morpheme]:
    if morpheme.tag in ("VV", "VX"):
        parts = _open_auxiliary(morpheme.form, analyze)
    elif morpheme.guessed or morpheme.tag == "UN":
        parts = _open_guess(morpheme.form, analyze)
    else:
        parts = ()
    if not parts:
        yield morpheme
    for part in parts:
        start, end = (min(morpheme.start + at, morpheme.end) for at in (part.start, part.end))
        yield part._replace(start=start, end=end)


@lru_cache(maxsize=1024)
def _open_auxiliary(stem: str, analyze: Analyze) -> tuple[Morpheme, ...]:
    """The parts of a verb that the analyzer's dictionary has fused with an auxiliary."""
    if stem in morphology.listed("not_auxiliary"):
        return ()
    for auxiliary in morphology.listed("auxiliaries"):
        head = stem.removesuffix(auxiliary)
        if head in ("", stem) or not hangul.may_end_infinitive(head[-1]):
            continue
        # With a space and a verb after it, the head can only be read as a verb of its own.
        probe = analyze(head + lexicon.load("morphology")["infinitive_probe"])
        parts = [part for part in probe if part.start < len(head)]
        if len(parts) > 1 and parts[-1].tag == "EC" and affixes.ending(parts[-1].form)[1] == "bare":
            return (*parts, Morpheme(auxiliary, "VX", len(head), len(stem)))
    return ()


def _open_guess(form: str, analyze: Analyze) -> tuple[Morpheme, ...]:
    """The parts of an unknown noun that has swallowed a light verb, an adverb or particles."""
    if match := morphology.pattern("swallowed_tail").search(form, 2):
        cut = match.start()
        tail = [
            part._replace(start=part.start + cut - 1, end=part.end + cut - 1)
            for part in analyze(NOUN_MASK + form[cut:])
            if part.start > 0
        ]
        if tail and tail[0].start == cut:
            return (Morpheme(form[:cut], "NNG", 0, cut), *tail)
    cut = len(affixes.without_particles(form))
    if 1 < cut < len(form):
        return Morpheme(form[:cut], "NNG", 0, cut), Morpheme(form[cut:], "JX", cut, len(form))
    return ()
