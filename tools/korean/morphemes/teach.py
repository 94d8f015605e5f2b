"""Makes the text of lexicon/table/model.json: an averaged perceptron, taught by Kiwi.

Our own word lists take no part, so a new noun or verb in the lexicon needs no new weights.
"""

import hashlib
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path as FilePath
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.korean import affixes
from hangyeol.tools.korean.hangul import SYLLABLES
from hangyeol.tools.korean.morphemes import analyzer, by_kiwi, model, table
from hangyeol.tools.korean.morphemes.model import Around, Model, Path
from hangyeol.tools.korean.morphemes.morpheme import NOUN_MASK, NUMBER_MASK, Morpheme

_EPOCHS, _STEP, _MARGIN, _SMALLEST = 5, 5, 40, 7
_CONTEXTS = 12  # of one run with one reading
_JOINED = 0.2  # the share of neighbouring runs that are also taught unspaced
_RUN = re.compile(f"[{SYLLABLES}]+")
_MASKS = (
    (
        re.compile(r"""'[^']+'|"[^"]+"|[A-Za-z0-9_./@#:-]*[A-Za-z](?:[\w./@#:-]*\w)?""", re.ASCII),
        NOUN_MASK,
    ),
    (re.compile(r"\d(?:[\d,.:-]*\d)?"), NUMBER_MASK),
    (re.compile(f"[^ -~{SYLLABLES}]+"), ","),
)
_CLASSES = {"NNP": "NNG", "UN": "NNG", "MAJ": "MAG"}
_NOUNS = ("NNG", "XSN", "XPN", "XR")
_SOURCES = ("by_kiwi", "edges", "model", "teach")
_GRAMMAR = ("edges", "endings", "particles", "reading", "table/affixes", "table/words")
_MORPHOLOGY = ("ending_variants", "ending_onsets", "tenses", "contracted", "auxiliaries")

Token = tuple[str, str]  # a morpheme's class and form, spelt alike for Kiwi and for the edges


class Lesson(NamedTuple):
    run: str
    neighbours: Around
    tokens: tuple[Token, ...]


def lines(folder: str) -> list[str]:
    texts = (path.read_text(encoding="utf-8") for path in sorted(FilePath(folder).glob("*.txt")))
    return [line for text in texts for line in text.splitlines()]


def fingerprint(sentences: list[str]) -> str:
    """A digest of what the weights are made from."""
    code = [FilePath(__file__).with_stem(name).read_text(encoding="utf-8") for name in _SOURCES]
    grammar = [lexicon.load(name) for name in _GRAMMAR]
    grammar += [lexicon.load("morphology")[key] for key in _MORPHOLOGY]
    release = analyzer.version().split(".")[:2]
    return hashlib.sha256(json.dumps([sentences, release, code, grammar]).encode()).hexdigest()


def render(sentences: list[str]) -> str:
    chance = random.Random(0)
    taught = [lesson for sentence in sentences for lesson in _lessons(sentence, chance)]
    derives = _derives(taught)
    seen: Counter[tuple[str, tuple[Token, ...]]] = Counter()
    lessons = []
    for lesson in dict.fromkeys(taught):
        seen[lesson.run, lesson.tokens] += 1
        if seen[lesson.run, lesson.tokens] <= _CONTEXTS * (4 if len(lesson.run) < 3 else 1):
            lessons.append(lesson)
    saved = {
        "made_from": fingerprint(sentences),
        "derives": {
            tag: " ".join(sorted(noun for noun in derives if derives[noun] == tag))
            for tag in ("XSV", "XSA")
        },
        "weights": dict(sorted(_train(lessons, derives, chance).items())),
    }
    return json.dumps(saved, ensure_ascii=False, indent=0, separators=(",", ":")) + "\n"


def _lessons(sentence: str, chance: random.Random) -> Iterator[Lesson]:
    masked = sentence
    for pattern, mask in _MASKS:
        masked = pattern.sub(mask, masked)
    runs = [match.span() for match in _RUN.finditer(masked)]
    readings = by_kiwi.read(masked, runs, knows_our_words=False) if runs else []
    for first, (start, end) in enumerate(runs):
        last: Morpheme | None = readings[first - 1][-1] if first else None
        tokens: tuple[Token, ...] = ()
        for at in range(first, len(runs)):
            end = runs[at][1]
            tokens += tuple(token for part in readings[at] for token in _tokens(*part[:2]))
            yield Lesson(
                masked[start:end].replace(" ", ""), model.around(masked, start, end, last), tokens
            )
            if not _RUN.match(masked, end + 1) or masked[end] != " " or chance.random() > _JOINED:
                break


@cache
def _tokens(form: str, tag: str) -> tuple[Token, ...]:
    words = lexicon.load("morphology")
    if tag[0] == "J":
        return tuple(("J", key) for key in affixes.particles(form) or (form,))
    if tag == "EP":
        return (("EP", words["tenses"].get(form, "")),) * (
            len(form) if form in words["tenses"] else 1
        )
    if tag[0] == "E":
        ending, _, particles = affixes.ending(form)
        return ("E", ending), *(("J", key) for key in particles)
    return ((_CLASSES.get(tag, tag), words["contracted"].get(form, form)),)


def _derives(lessons: list[Lesson]) -> dict[str, str]:
    """The nouns that take 하다. Those seen once are left out, and teach what an unseen one does."""
    light = lexicon.load("reading")["light_verb"]
    counts = Counter(
        (noun, tag)
        for lesson in lessons
        for (kind, noun), (tag, form) in zip(lesson.tokens, lesson.tokens[1:2], strict=False)
        if kind == "NNG" and tag in ("XSV", "XSA") and form == light
    )
    found = {noun: tag for (noun, tag), count in reversed(counts.most_common()) if count > 1}
    return found | dict.fromkeys(lexicon.load("reading")["adjective_nouns"], "XSA")


def _paths(pupil: Model, lesson: Lesson, at: int, done: int, before: str) -> Iterator[Path]:
    """The paths from a place that spell the rest of Kiwi's reading."""
    if at == len(lesson.run):
        yield from [()] * (done == len(lesson.tokens))
        return
    for step in pupil.steps(*model.window(lesson.run, at, lesson.neighbours)):
        tokens = _spelt((step,))
        if lesson.tokens[done : done + len(tokens)] == tokens and model.can_follow(
            before, step.first
        ):
            for rest in _paths(pupil, lesson, at + step.size, done + len(tokens), step.last):
                yield step, *rest


def _spelt(path: Path) -> tuple[Token, ...]:
    return tuple([token for step in path for part in step.parts for token in _tokens(*part[:2])])


def _outline(tokens: tuple[Token, ...]) -> list[Token]:
    """What matters of a reading. The pieces of a compound become one word anyway."""
    outline: list[Token] = []
    for kind, form in tokens:
        if kind in _NOUNS and outline and outline[-1][0] == "NNG":
            form = outline.pop()[1] + form
        outline.append(("NNG" if kind in _NOUNS else "VV" if kind == "VX" else kind, form))
    return outline


def _train(lessons: list[Lesson], derives: dict[str, str], chance: random.Random) -> dict[str, int]:
    weights: dict[str, int] = {}
    aged: Counter[str] = Counter()  # each change times its moment, which gives the average
    pupil = Model(weights, derives, cache(table.standard))
    pupil.steps, pupil.step = cache(pupil.steps), cache(pupil.step)
    links = pupil.link = lru_cache(maxsize=None)(pupil.link)
    # A reading that no path spells, such as one with a dialect's ending, teaches nothing.
    spelt = (
        (one, list(islice(_paths(pupil, one, 0, 0, one.neighbours.host), 16))) for one in lessons
    )
    course = [(lesson, paths) for lesson, paths in spelt if paths]
    moment = 1
    for _ in range(_EPOCHS):
        course.sort(key=lambda _: chance.random())  # Only random() is promised to stay the same.
        for lesson, paths in course:
            moment += 1
            if changes := _corrections(pupil, lesson, paths):
                for feature, change in changes.items():
                    weights[feature] = weights.get(feature, 0) + change * _STEP
                    aged[feature] += change * _STEP * moment
                links.cache_clear()
    means = {
        name: (2 * (weights[name] * moment - aged[name]) + moment) // (2 * moment)
        for name in weights
    }
    return {name: weight for name, weight in means.items() if abs(weight) >= _SMALLEST}


def _corrections(pupil: Model, lesson: Lesson, paths: list[Path]) -> Counter[str]:
    """How the features of Kiwi's reading differ from those of a rival that comes too close."""

    def score(path: Path) -> int:
        return pupil.total(model.features(path, lesson.neighbours)) - sum(s.cost for s in path)

    right = max(paths, key=score)
    floor, outline = score(right) - _MARGIN, _outline(lesson.tokens)
    changes: Counter[str] = Counter()
    for points, rival in pupil.best(lesson.run, lesson.neighbours):
        if points <= floor:
            break
        if _outline(_spelt(rival)) != outline:
            changes.update(model.features(right, lesson.neighbours))
            changes.subtract(model.features(rival, lesson.neighbours))
            break
    return changes
