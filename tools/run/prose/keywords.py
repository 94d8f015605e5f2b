"""The sentences and key words of a text. Only the word table is used, for speed."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

from hangyeol.tools.korean import affixes, hangul
from hangyeol.tools.korean.morphemes import lattice
from hangyeol.tools.run.prose.wording import WORDS

_ADDRESS = re.compile(r"https?://\S+|(?<![\w.+-])[\w.+-]+@[\w.-]+")
_RUN = re.compile(r"(?<![0-9])[\uac00-\ud7a3]+|[A-Za-z][A-Za-z0-9]+")
_MARKER = re.compile(r"(?:[-*+>•·○□■※]|#{1,6}|[0-9]{1,2}[.)])\s+")
_STOP = re.compile(r"[.!?。][\"'”’)]*\s+")
_NOUN_TAGS = ("NNG", "NNP")
_LONGEST_WORD = 16
_LONGEST_HEADING = 40
_WRAPPED = 60  # a line this long that ends in mid-sentence was broken by an editor
_STOP_WORDS = frozenset(WORDS["stop_words"].split())


def terms(text: str) -> list[str]:
    """The nouns of the text without their particles, and its Latin words in lower case."""
    found = map(_term, _RUN.findall(_ADDRESS.sub(" ", text)))
    return [term for term in found if len(term) > 1 and term not in _STOP_WORDS]


def commonest(text: str, count: int) -> list[tuple[str, int]]:
    """The key words with their counts. Of equals, the one that comes first in the text leads."""
    return Counter(terms(text)).most_common(count)


def weights(texts: Sequence[str]) -> list[dict[str, float]]:
    """Each text as a TF-IDF vector of length one."""
    counts = [Counter(terms(text)) for text in texts]
    spread = Counter(term for count in counts for term in count)
    return [
        unit({t: (1 + math.log(n)) * math.log(1 + len(texts) / spread[t]) for t, n in c.items()})
        for c in counts
    ]


def unit(vector: Mapping[str, float]) -> dict[str, float]:
    size = math.hypot(*vector.values())
    return {term: weight / size for term, weight in vector.items()}


@lru_cache(maxsize=65536)
def _term(run: str) -> str:
    if not hangul.is_syllable(run[0]):
        return run.lower()
    if len(run) > _LONGEST_WORD or affixes.particles(run):
        return ""
    if readings := lattice.word(run):
        nouns = takewhile(lambda part: part[1] in _NOUN_TAGS, readings[0].parts)
        return "".join(part[0] for part in nouns)
    for cut in range(2, len(run)):
        forms = affixes.particle_forms(run[cut:])
        if forms and affixes.agrees(run[cut - 1], forms[0]):
            return run[:cut]
    return run


def is_heading(line: str) -> bool:
    """A Markdown heading, or a short line that is no sentence, list item or labelled value."""
    line = line.strip()
    if line.startswith("#"):
        return bool(_MARKER.match(line))
    is_item = bool(_MARKER.match(line)) and not line[0].isdigit()
    is_plain = not is_item and not re.search(r"[.!?。,]$|: ?\S|\|", line)
    return (
        0 < len(line) <= _LONGEST_HEADING and is_plain and line[-1] not in WORDS["last_syllables"]
    )


def bare(line: str) -> str:
    """The line without its bullet, number or heading mark."""
    line = line.strip()
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else line


def sentences(text: str) -> list[str]:
    """The sentences, in order. Headings count only in a text that has nothing else."""
    lines = [line for line in _unwrapped(text) if any(map(str.isalnum, line))]
    body = [line for line in lines if not is_heading(line)] or lines
    return [sentence for line in body for sentence in _split(bare(line))]


def _unwrapped(text: str) -> Iterator[str]:
    held: list[str] = []
    for line in map(str.strip, text.splitlines()):
        if held and (not line or _MARKER.match(line)):
            yield " ".join(held)
            held = []
        held.append(line)
        is_open = line[-1:].isalpha() and line[-1] not in WORDS["last_syllables"]
        if len(line) < _WRAPPED or line[0] in "#|" or not (is_open or line[-1] == ","):
            yield " ".join(held)
            held = []
    yield " ".join(held)


def _split(line: str) -> Iterator[str]:
    start = 0
    for stop in _STOP.finditer(line):
        word = line[max(start, stop.start() - 8) : stop.start()].rpartition(" ")[2]
        is_short_form = word.isascii() and (len(word) == 1 or word.lower() in WORDS["short_forms"])
        if not word.isdigit() and not is_short_form:  # "2026. 3. 2." and "et al." go on
            yield line[start : stop.end()].rstrip()
            start = stop.end()
    if start < len(line):
        yield line[start:]
