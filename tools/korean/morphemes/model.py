"""The word model: a perceptron that chooses among the edges of a run that the table left open.

Scores are whole numbers, so every machine chooses alike. teach.py makes the weights.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.korean import affixes, hangul, morphology
from hangyeol.tools.korean.morphemes import edges, table
from hangyeol.tools.korean.morphemes.edges import APART, Part
from hangyeol.tools.korean.morphemes.morpheme import NOUN_MASK, NUMBER_MASK, Morpheme

_BEAM = 6
_BEHIND, _HOPELESS = 40, 110
_SCORE = itemgetter(0)
_OPEN = ("NNG", "UN", "XR", "VV", "VA", "MAG", "IC", "NR")
_COMMON_WORD = 62  # Up to this cost, a word is a class of its own.
_NOMINAL = ("NNG", "UN", "NNB", "NP", "NR", "XSN", NOUN_MASK, NUMBER_MASK, ")")
_ENDINGS = ("EC", "EF", "ETN", "ETM")
# What a bound morpheme can lean on. "_" is a space after a protected piece: a.md 를.
_HOSTS = {
    "JX": (*_NOMINAL, *_ENDINGS, "JX", "MAG", "MAJ", "XSM", "_", APART),
    "VCP": (*_NOMINAL, *_ENDINGS, "JX", "MAG", "_", APART),
    "XSN": (*_NOMINAL, "MAG"),
    "XSV": (*_NOMINAL, "XR", "MAG"),
    "XSA": (*_NOMINAL, "XR", "MAG"),
    "XSM": ("XR", "NNG", "UN"),
}


class Around(NamedTuple):
    """All that the model sees of a run's neighbours."""

    host: str  # what the run touches or follows: a mask, "_" or APART
    before: str  # the class of what came last
    tail: str  # the end of the word before
    head: str  # the start of the word after


class Step(NamedTuple):
    """An edge as the model weighs it. A key is a tag, with the form where that tells more."""

    size: int
    first: str
    last: str
    cost: int
    features: tuple[str, ...]
    parts: edges.Edge


Path = tuple[Step, ...]
# A score, the last step, and the trail before it.
_Trail = tuple[int, Step | None, "_Trail | None"]


def around(masked: str, start: int, end: int, last: Morpheme | None) -> Around:
    """`last` is the last morpheme of the run before."""
    before = masked[max(0, start - 4) : start]
    tail = before.rstrip(" ").rpartition(" ")[2][-2:]
    host = APART
    if tail[-1:] in (NOUN_MASK, NUMBER_MASK, ")", "]"):
        host = "_" if before[-1] == " " else tail[-1].replace("]", ")")
    is_word = last is not None and bool(tail) and not tail[-1].isascii()
    after = masked[end : end + 4]
    head = after[:1] + after[1:].partition(" ")[0][:2] if after[:1] == " " else after[:1]
    return Around(host, _class(last) if last and is_word else tail[-1:], tail, head)


def _class(morpheme: Morpheme) -> str:
    if morpheme.tag[0] == "J":
        return "J" + (affixes.particles(morpheme.form) or ("",))[-1]
    if morpheme.tag[0] == "E":
        return "E" + affixes.ending(morpheme.form)[1]
    return "NNG" if morpheme.tag in ("NNP", "XSN", "UN") else morpheme.tag


@lru_cache(maxsize=8192)
def read(run: str, neighbours: Around) -> tuple[Morpheme, ...]:
    """The likeliest morphemes of a run, counted from its start."""
    _, path = _taught().best(run, neighbours)[0]
    found, at = [], 0
    for step in path:
        for form, tag, start, end, _ in step.parts:
            is_name = tag == "UN"
            found.append(Morpheme(form, "NNG" if is_name else tag, at + start, at + end, is_name))
        at += step.size
    return tuple(found)


@cache
def _taught() -> "Model":
    saved = lexicon.load("table/model")
    derives = dict.fromkeys(morphology.action_nouns(), "XSV")
    derives |= {noun: tag for tag, nouns in saved["derives"].items() for noun in nouns.split()}
    model = Model(saved["weights"], derives, table.entries)
    model.steps = lru_cache(maxsize=2048)(model.steps)
    model.step = lru_cache(maxsize=16384)(model.step)
    model.link = lru_cache(maxsize=16384)(model.link)
    return model


class Model:
    def __init__(
        self, weights: Mapping[str, int], derives: Mapping[str, str], entries: edges.Entries
    ) -> None:
        """`derives` says of a noun whether 하다 makes it a verb (XSV) or an adjective (XSA)."""
        self.weights, self.derives, self.entries = weights, derives, entries
        # These are attributes so that a caller can put a cache before those that it may.
        self.steps: Callable[[str, str], list[Step]] = self._steps
        self.step: Callable[[edges.Edge, str], Step] = self._step
        self.link: Callable[[str, str], int | None] = self._link

    def best(self, run: str, neighbours: Around) -> list[tuple[int, Path]]:
        """The paths that the beam kept, with their scores, best first."""
        trails: list[list[_Trail]] = [[] for _ in range(len(run) + 1)]
        link = self.link
        for step in self.steps(*window(run, 0, neighbours)):
            if (joined := link(neighbours.host, step.first)) is not None:
                score = self.weigh(step) + joined + self.total(_opening(step, neighbours))
                trails[step.size].append((score, step, None))
        for at in range(1, len(run)):
            kept = sorted(trails[at], key=_SCORE, reverse=True)[:_BEAM]
            trails[at] = []
            # A trail that is far behind one that has already gone further will not catch up.
            leads = [max(later, key=_SCORE)[0] for later in trails[at : at + edges.WINDOW] if later]
            floor = max([*(best[0] - _HOPELESS for best in kept[:1]), *leads], default=0) - _BEHIND
            kept = [trail for trail in kept if trail[0] >= floor]
            for step in self.steps(*window(run, at, neighbours)) if kept else ():
                ahead, first, score = trails[at + step.size], step.first, self.weigh(step)
                for trail in kept:
                    if trail[1] and (joined := link(trail[1].last, first)) is not None:
                        ahead.append((trail[0] + score + joined, step, trail))
        paths = []
        for trail in sorted(trails[-1], key=_SCORE, reverse=True)[: 2 * _BEAM]:
            path = _path(trail)
            paths.append((trail[0] + self.total(_closing(path, neighbours)), path))
        return sorted(paths, key=_SCORE, reverse=True)

    def total(self, features: Iterable[str]) -> int:
        return sum(filter(None, map(self.weights.get, features)))

    def weigh(self, step: Step) -> int:
        return sum(filter(None, map(self.weights.get, step.features))) - step.cost

    def _link(self, before: str, after: str) -> int | None:
        return self.total(_links(before, after)) if can_follow(before, after) else None

    def _steps(self, rest: str, last: str) -> list[Step]:
        cheapest: dict[tuple[object, ...], Step] = {}
        for edge in (*edges.free(rest, self.entries), *edges.bound(rest, last)):
            step = self.step(edge, last if edge[0].tag in _HOSTS else "")
            same = step.size, step.first, step.last, edge[0].form, len(edge)
            if step.size and (same not in cheapest or step.cost < cheapest[same].cost):
                cheapest[same] = step
        return list(cheapest.values())

    def _step(self, edge: edges.Edge, last: str) -> Step:
        keys = [self._key(part) for part in edge]
        features = [feature for part in edge for feature in _own(part)]
        for before, after in zip(keys, keys[1:], strict=False):
            features += _links(before, after)
        if last:
            features.append(f"{last}+{keys[0]}/{edge[0].end}")
        cost = sum([part.cost for part in edge])
        return Step(edge[-1].end, keys[0], keys[-1], cost, tuple(features), edge)

    def _key(self, part: Part) -> str:
        if part.tag not in _OPEN or part.cost <= _COMMON_WORD and part.tag != "NNG":
            return f"{part.tag} {part.form}"
        if part.tag == "NNG":
            return f"NNG {self.derives.get(part.form) or min(len(part.form), 2)}"
        return f"UN {min(len(part.form), 2)}" if part.tag == "UN" else part.tag


def window(run: str, at: int, neighbours: Around) -> tuple[str, str]:
    """What the edges from a place depend on: the syllables ahead, and the coda before."""
    rest = run[at : at + edges.WINDOW]
    if not at:
        return rest, APART if neighbours.host == APART else NOUN_MASK
    coda = hangul.coda(run[at - 1])
    return rest, hangul.compose(0, 0, coda if coda in (0, hangul.RIEUL) else hangul.NIEUN)


def can_follow(before: str, after: str) -> bool:
    hosts = _HOSTS.get(after.partition(" ")[0])
    return hosts is None or before.partition(" ")[0] in hosts


def features(path: Path, neighbours: Around) -> Iterator[str]:
    """Every feature that counts toward a path's score."""
    yield from _opening(path[0], neighbours)
    before = neighbours.host
    for step in path:
        yield from _links(before, step.first)
        yield from step.features
        before = step.last
    yield from _closing(path, neighbours)


def _path(trail: "_Trail | None") -> Path:
    steps = []
    while trail and trail[1]:
        steps.append(trail[1])
        trail = trail[2]
    return tuple(reversed(steps))


@lru_cache(maxsize=16384)
def _own(part: Part) -> tuple[str, ...]:
    form, tag = part.form, part.tag
    if tag == "UN":
        return tag, f"UN#{len(form)}", f"UN<{form[0]}", f"UN>{form[-1]}", f"UN>>{form[-2:]}"
    return tag, f"{tag}#{min(len(form), 4)}/{part.cost // 8}", f"{tag}={form}"


@lru_cache(maxsize=16384)
def _links(before: str, after: str) -> tuple[str, ...]:
    left, right = before.partition(" ")[0], after.partition(" ")[0]
    pairs = f"{left}|{right}", f"{before}|{right}", f"{left}|{after}", f"{before}|{after}"
    return tuple(dict.fromkeys(pairs))


def _opening(step: Step, neighbours: Around) -> tuple[str, ...]:
    form, tag = step.parts[0][:2]
    _, before, tail, _ = neighbours
    return (
        f"{before}~{tag}",
        f"{before}~{tag}={form}",
        f"{tail[-1:]}<{tag}",
        f"{tail}<<{step.first}",
    )


def _closing(path: Path, neighbours: Around) -> tuple[str, ...]:
    first, last, head = path[0].parts[0], path[-1].last, neighbours.head
    tag, ahead = last.partition(" ")[0], _ahead(head)
    return (
        f"{tag}$",
        f"{last}$$",
        f"{tag}${ahead}",
        f"{last}$${ahead}",
        f"{tag}>{head[:2]}",
        f"{last}>>{head}",
        f"{neighbours.before}~{last}$",
        f"{first.tag}={first.form}..{ahead}",
        f"{first.tag}..{tag}>{head[:2]}",
    )


@lru_cache(maxsize=4096)
def _ahead(head: str) -> str:
    """The likeliest class of the next word, by its first two syllables."""
    word = head.lstrip(" ")
    if not word or word[0].isascii():
        return word[:1] or "."
    word = word if hangul.is_syllable(word[-1]) else word[0]
    opened = word[:-1] + hangul.without_coda(word[-1])
    for form in (word, opened, word[0], hangul.without_coda(word[0])):
        if found := table.standard(form):
            return min(found, key=itemgetter(1)).tag
    return "UN"
