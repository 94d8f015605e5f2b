"""The shapes that a stem takes before each kind of ending. Kiwi.join crashes on some stems."""

from hangyeol.tools import lexicon
from hangyeol.tools.korean.hangul import RIEUL, compose, letters

_DIGEUT, _BIEUP, _SIOT, _HIEUT = 7, 17, 19, 27  # codas
_SILENT = 11  # an onset
_A, _AE, _YA, _YAE, _EO, _YEO, _O, _WA, _WAE, _OE, _U, _WO, _EU, _I = (
    *(0, 1, 2, 3, 4, 6, 8, 9, 10, 11, 13, 14, 18, 20),
)
_ABSORBING = (_A, _AE, _EO, 5, _YEO)
_CONTRACTIONS = {_O: _WA, _U: _WO, _OE: _WAE, _I: _YEO}


def shapes(stem: str, irregular: bool) -> dict[str, str]:
    """Each shape with its joints: C before -go, N -neun, U -n, M -myeon, and I with -eo."""
    onset, vowel, coda = letters(stem[-1])
    opened = stem[:-1] + compose(onset, vowel)
    linked = stem + compose(_SILENT, _EU) if coda else stem
    infinitives = _infinitives(stem)
    if irregular and coda == _DIGEUT:
        softened = stem[:-1] + compose(onset, vowel, RIEUL)
        linked, infinitives = softened + linked[-1], _infinitives(softened)
    elif irregular and coda == _SIOT:
        linked, infinitives = opened + linked[-1], [opened + infinitives[0][-1]]
    elif irregular and coda == _BIEUP:
        glide = _WA if len(stem) == 1 and vowel == _O else _WO
        linked, infinitives = opened + compose(_SILENT, _U), [opened + compose(_SILENT, glide)]
    elif irregular and coda == _HIEUT:
        linked, infinitives = opened, [stem[:-1] + compose(onset, _YAE if vowel == _YA else _AE)]
    joints = [(stem, "CM"), (opened, "NU")] if coda == RIEUL else [(stem, "CN"), (linked, "UM")]
    found: dict[str, str] = {}
    for shape, joint in (*joints, *((infinitive, "I") for infinitive in infinitives)):
        found[shape] = found.get(shape, "") + joint
    return found


def _infinitives(stem: str) -> list[str]:
    data = lexicon.load("reading")
    if stem in data["infinitives"]:
        return list(data["infinitives"][stem])
    head, (onset, vowel, coda) = stem[:-1], letters(stem[-1])
    if vowel == _EU and not coda:
        harmony = _harmony(head[-1]) if head else _EO
        if head and stem[-1] == data["doubling"] and not letters(head[-1])[2]:
            head = head[:-1] + compose(*letters(head[-1])[:2], RIEUL)
        return [head + compose(onset, harmony)]
    full = stem + compose(_SILENT, _harmony(stem[-1]))
    if coda or vowel not in (*_ABSORBING, *_CONTRACTIONS):
        return [full]
    short = head + compose(onset, _CONTRACTIONS.get(vowel, vowel))
    return [short] if vowel in (_A, _EO) else [short, full]


def _harmony(syllable: str) -> int:
    return _A if letters(syllable)[1] in (_A, _YA, _O) else _EO
