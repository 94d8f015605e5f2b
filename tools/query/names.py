"""What people call a column: its header, a part of that, or Korean words for it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, product

from hangyeol.tools import lexicon
from hangyeol.tools.errors import HangyeolError
from hangyeol.tools.table.tables import Table
from hangyeol.tools.values import units

_WORDS = lexicon.load("query/headers")
_BRACKET = re.compile(r"\s*[(\[]([^)\]]*)[)\]]|\s+:\s.*$")
_TOKEN = re.compile(r"[가-힣]+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9][0-9.:~-]*")
_GAPS = re.compile(r"[\s_]+")
_LISTED = 40
_MOST_TOKENS = 6
_MOST_SPELLINGS = 400

# What each way of naming costs. Two columns that fit at one cost are a question.
BARE, SUFFIX, SYNONYM, PART = 0.1, 0.4, 0.6, 1.1


def squeezed(name: str) -> str:
    return _GAPS.sub("", unicodedata.normalize("NFC", name)).lower()


def bare(name: str) -> str:
    """The header without its unit or remark: 보증금(만원), 체중 : kg."""
    return _BRACKET.sub("", unicodedata.normalize("NFC", name)).strip() or name


@cache
def _dictionary() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for section in _WORDS["words"].values():
        for written, spoken in section.items():
            for word in written.split():
                found.setdefault(word, []).extend(spoken.split())
    return found


def _tokens(name: str) -> list[str]:
    """The header's words. Those that run together are parted: channelname, 측정나이."""
    found = [part for token in _TOKEN.findall(name) for part in _parted(token.lower())]
    return found if len(found) <= _MOST_TOKENS else []


def _parted(token: str) -> list[str]:
    known = _dictionary()
    if token in known:
        return [token]
    if token.isascii() and token.removesuffix("s") in known:
        return [token[:-1]]
    for cut in range(2, len(token) - 1):
        if token[cut:] in known and (token[:cut] in known or not token.isascii()):
            return [token[:cut], token[cut:]]
    return [token]


def _translations(tokens: list[str]) -> Iterator[str]:
    known = _dictionary()
    yield from known.get("_".join(tokens), ())
    choices = [[token, *known.get(token, ())] for token in tokens]
    yield from map("".join, islice(product(*choices), _MOST_SPELLINGS))
    if len(tokens) > 1 and tokens[0] in _WORDS["leading"].split():  # num_orders, is_active
        rest = [token for token in tokens[1:] if token != "of"]
        yield from _translations([*rest, tokens[0]]) if rest[:1] != tokens[:1] else ()


@lru_cache(maxsize=4096)
def full(name: str) -> tuple[str, ...]:
    """The spellings that say all of the header but its unit."""
    tokens = _tokens(bare(name))
    own = squeezed(bare(name))
    if not own.isascii():  # 잔액 may be called 금액, but what it is goes by its own name
        return (own,)
    said = (each.replace("-", "") for each in _translations(tokens)) if tokens else ()
    return tuple(dict.fromkeys([own, *said]))


@lru_cache(maxsize=4096)
def spellings(name: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for spelling, cost in _spellings(name):
        if spelling and cost < found.get(spelling, 9):
            found[spelling] = cost
    return found


def _spellings(name: str) -> Iterator[tuple[str, float]]:
    plain = bare(name)
    own = squeezed(plain)
    yield squeezed(name), 0
    yield own, BARE
    yield squeezed(name.partition(" : ")[0]), BARE
    yield squeezed(re.sub(r"[()\[\]]", "", name)), BARE
    if unit := re.search(r" : (.+)$", name):  # 교차윗몸일으키기 : 회
        yield from ((own + word, BARE) for word in _WORDS["counted_in"].get(unit[1], "").split())
    for remark in filter(None, _BRACKET.findall(name)):
        if own.isascii() and len(remark) > 1 and not remark.isascii() and not units.named(remark):
            yield from _varied(squeezed(remark), BARE)  # TEMP(실내온도)
        if not remark.isascii() and units.measure(remark) in ("time", "count"):  # 사용(일)
            yield from ((own + remark + ending, SUFFIX) for ending in ("", *_WORDS["counted"]))
        yield from _with_remark(own, squeezed(remark))
    if re.fullmatch(r"(?:19|20)[0-9]{2}", own.removesuffix(_WORDS["year"][0])):
        yield from ((own[:4] + ending, BARE) for ending in ("", *_WORDS["year"]))
    tokens = _tokens(plain)
    yield from _varied(own, BARE)
    if own[-1:].isascii() and (stem := re.sub(r"(?<=[가-힣]{2})[a-z]$", "", own)) != own:
        yield stem, SUFFIX
    for said in _translations(tokens) if tokens else ():
        yield from _varied(said.replace("-", ""), SYNONYM)
    words = _GAPS.split(plain)
    for size in range(1, min(len(words), 8)):
        yield from _varied(squeezed("".join(words[-size:])), PART, least=2)
        yield from _varied(squeezed("".join(words[:size])), PART + 0.2, least=2)
    for size in range(1, len(tokens)):
        for part, cost in ((tokens[-size:], PART + 0.2), (tokens[:size], PART + 0.5)):
            for said in _translations(part):
                if len(said) > 1 and not said[0].isdigit():
                    yield said.replace("-", ""), cost
    if len(own) < 16 and not own.isascii():  # 초미세, of 초미세먼지
        yield from ((own[:at], PART + 0.6) for at in range(3, len(own) - 1))
    if len(own) < 16:  # A compound's head is last: 고령자, of 65세이상고령자.
        yield from ((own[at:], PART + 0.2) for at in range(1, len(own) - 1) if own[at] >= "가")


def _with_remark(own: str, remark: str) -> Iterator[tuple[str, float]]:
    """인구수(남) is 남자 인구수 too, and 인구수(계) is what 인구수 alone means."""
    for said in _WORDS["remarks"].get(remark, "").split():
        for stem, cost in _varied(own, 0.05):
            yield said.strip("-") + stem, cost


def _varied(said: str, cost: float, least: int = 1) -> Iterator[tuple[str, float]]:
    """The name with its last syllable said otherwise, or not at all: 단지명, 단지 이름, 단지."""
    if len(said) < least:
        return
    yield said, cost
    for ending, others in _WORDS["endings"].items():
        stem = said.removesuffix(ending)
        if stem != said and len(stem) > (ending not in _WORDS["after_one"].split()):
            yield from ((stem + other.strip("-"), cost + SUFFIX) for other in others.split())


def stems(name: str) -> set[str]:
    """The words that a header begins with, which say what the table is about: 계약, of 계약일."""
    found = {said[:size] for said in full(name) for size in (2,) if len(said) > size}
    return {stem for stem in found if stem[0] >= "가" and stem[-1] >= "가"}


def matches(spoken: str, columns: Sequence[str]) -> list[str]:
    """The columns that a whole phrase fits best: none, one, or several that tie."""
    if spoken in columns:
        return [spoken]
    said = squeezed(spoken)
    forms = [said, *(said.removesuffix(head) for head in _WORDS["heads"].split())]
    costs = {name: min(spellings(name).get(form, 9) for form in forms) for name in columns}
    return [name for name, cost in costs.items() if cost == min(costs.values()) < 9]


def nearest(spoken: str, columns: Sequence[str]) -> list[str]:
    """The few columns that share two syllables or more with the words."""
    said = squeezed(spoken)
    pairs = {said[at : at + 2 + said.isascii()] for at in range(len(said) - 1 - said.isascii())}
    shared = {name: sum(pair in squeezed(name) for pair in pairs) for name in columns}
    return sorted(filter(shared.__getitem__, columns), key=lambda name: -shared[name])[:5]


def unknown(spoken: str, table: Table) -> HangyeolError:
    """The error for a column that is not there. It lists those that are."""
    listed = ", ".join(table.columns[:_LISTED]) + ", ..." * (len(table.columns) > _LISTED)
    message = f"{table.source} has no column {spoken!r}; its columns: {listed}"
    near = nearest(spoken, table.columns)
    return HangyeolError("unknown_column", message, f"did you mean {near[0]}?" if near else None)
