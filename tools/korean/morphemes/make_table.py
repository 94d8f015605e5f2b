"""Makes the text of words.json and affixes.json in lexicon/table from Kiwi's dictionary.

No score of Kiwi's model is used, so every machine makes the same table.
"""

import json
import math
import re
from collections.abc import Iterator

from hangyeol.tools import lexicon
from hangyeol.tools.korean.hangul import SYLLABLES, is_syllable
from hangyeol.tools.korean.morphemes import analyzer, conjugation
from hangyeol.tools.korean.morphology import listed

_UNINFLECTED = ("NNG", "NNP", "NNB", "NP", "NR", "MM", "MAG", "MAJ", "IC", "XR")
_INFLECTED = ("VV", "VA", "VX", "VCN")
_WORD = re.compile(f"[{SYLLABLES}]{{1,8}}")
_STANDARD_WORDS = 73_000  # Dialect and obsolete words follow, unranked.
_AFFIX = re.compile(f"[ㄴㄹㅁㅂ]?[{SYLLABLES}]{{0,6}}(?<=.)")
_USED_AFFIXES = 30_000
_VARIANTS = 70_400  # From here come the variants of common affixes: 가 for 이, 를 for 을.
_VARIANT_COST = 80
_COMMONEST = 50  # Ranks are shifted, so that the first few words are not free.


def words() -> str:
    """The table as JSON: for each first syllable, one string of entries."""
    buckets: dict[str, list[str]] = {}
    for entry in sorted(_entries()):
        buckets.setdefault(entry[0], []).append(" " + entry[1:])
    table = {first: "".join(entries) for first, entries in buckets.items()}
    return json.dumps(table, ensure_ascii=False, indent=0) + "\n"


def affixes() -> str:
    """The bound morphemes as JSON: for what is typed, one string of entries."""
    typed: dict[str, list[str]] = {}
    for shape, entry in sorted(_affixes()):
        typed.setdefault(shape, []).append(entry)
    table = {shape: " ".join(entries) for shape, entries in typed.items()}
    return json.dumps(table, ensure_ascii=False, indent=0) + "\n"


def _affixes() -> Iterator[tuple[str, str]]:
    grammar = lexicon.load("edges")
    found: dict[tuple[str, str], tuple[str, int]] = {}
    every = set()
    for rank, form, tag in analyzer.dictionary():
        if rank >= _STANDARD_WORDS:
            break
        form = grammar["jamo"].get(form[:1], form[:1]) + form[1:]
        if tag[0] == "E":
            every.add(form)
        if tag[0] in "EJX" and tag not in ("EP", "XR") and _AFFIX.fullmatch(form):
            if not _USED_AFFIXES <= rank < _VARIANTS or (tag[0] == "E" and len(form) > 2):
                cost = min(_cost(rank), _VARIANT_COST) if rank >= _VARIANTS else _cost(rank)
                found.setdefault((form, tag if tag[0] == "X" else tag[0]), (tag, cost))
    for forms in lexicon.load("endings").values():
        for form in forms:
            found.setdefault((form, "E"), ("EC", _VARIANT_COST))
    for (form, kind), (tag, cost) in found.items():
        if kind[:3] in ("XSV", "XSA"):
            for shape, joints in conjugation.shapes(form, irregular=kind.endswith("-I")).items():
                yield shape, f"{kind[:3]}/{cost}/{joints}/{form}"
        elif kind != "E":
            if is_syllable(form[0]):
                yield form, f"{'JX' if kind == 'J' else tag}/{cost}//{form}"
        elif form[0] not in grammar["variant_onsets"] or form in grammar["joint_of"]:
            joints = _joints(form, every)
            yield form[1:] if joints == "I" else form, f"{tag}/{cost}/{joints}/{form}"


def _joints(ending: str, every: set[str]) -> str:
    """The shapes of a stem that an ending follows. 으면 beside 면 shows that it takes a link."""
    grammar = lexicon.load("edges")
    if fixed := grammar["joint_of"].get(ending):
        return str(fixed)
    joints = lexicon.load("reading")["joints"]
    joint = next((joint for joint, firsts in joints.items() if ending[0] in firsts), "C")
    if joint == "N" and grammar["link"] + ending in every:
        return "NU"  # 먹니, 먹으니
    return joint


def _cost(rank: int) -> int:
    return round(10 * math.log(rank + _COMMONEST))


def _costs() -> dict[tuple[str, str], int]:
    """Kiwi numbers its morphemes by frequency, so the log of the number is a cost."""
    costs: dict[tuple[str, str], int] = {}
    for rank, form, tag in analyzer.dictionary():
        if rank >= _STANDARD_WORDS:
            break
        if _WORD.fullmatch(form) and tag.partition("-")[0] in _UNINFLECTED + _INFLECTED:
            costs.setdefault((form, tag), _cost(rank))
    return costs


def _entries() -> Iterator[str]:
    costs = _costs()
    light = lexicon.load("reading")["light_verb"]
    bases = {
        (form, tag): conjugation.shapes(form, irregular=tag.endswith("-I"))
        for form, tag in costs
        if tag not in _UNINFLECTED
    }
    infinitives = {base for found in bases.values() for base in found if "I" in found[base]}
    for (form, full_tag), cost in costs.items():
        tag = full_tag.partition("-")[0]
        if tag in _UNINFLECTED:
            yield f"{form}/{tag}/{cost}"
        elif form.endswith(light) and form != light:
            yield f"{form[:-1]}/{tag}+/{cost}"
        elif tag == "VA" or not _has_auxiliary(form, infinitives):
            for base, joints in bases[form, full_tag].items():
                yield f"{base}/{tag}/{cost}/{joints}/{form}"


def _has_auxiliary(stem: str, infinitives: set[str]) -> bool:
    return stem not in listed("not_auxiliary") and any(
        stem.endswith(auxiliary) and stem.removesuffix(auxiliary) in infinitives
        for auxiliary in listed("auxiliaries")
    )
