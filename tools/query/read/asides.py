"""Words beside a request that say nothing of the work: 회의가 코앞이라서요, [문제 3].

They are passed over only if nothing in them could narrow it, and the plan says that they were.
"""

import re

from hangyeol.tools import lexicon
from hangyeol.tools.query import names
from hangyeol.tools.query.read import pieces
from hangyeol.tools.query.read.chart import Item
from hangyeol.tools.query.read.parts import Thing
from hangyeol.tools.query.read.scene import Scene
from hangyeol.tools.query.read.text import Text
from hangyeol.tools.query.tree import Expr

_WORDS = lexicon.load("query/asides")
_NARROWING = ("Cell", "When", "Amount", "Cond", "Stat", "Way", "End", "File")
_TELLING = (*_NARROWING, "Col", "Thing")


def is_idle(said: str, scene: Scene) -> bool:
    """Whether it names none of the table's columns, values or things, and limits nothing."""
    said = re.sub(_WORDS["labels"], " ", said)
    said = re.sub(_WORDS["appointments"], " ", said)
    is_purpose = re.search(_WORDS["purposes"], said) and not re.search(_WORDS["grouping"], said)
    if len(scene.files) == 1 and is_purpose:
        said = said.replace(next(iter(scene.files)), " ")
    if _limits(said.replace(_WORDS["aim"], "") if is_purpose else said):
        return False
    text, kinds = Text(said), _NARROWING if is_purpose else _TELLING
    return not any(_tells(item, text) for item in pieces.find(text, scene, kinds))


def _limits(said: str) -> bool:
    return bool(re.search(_WORDS["limiting"], said))


def _has(pattern: str, said: str) -> bool:
    """Each range of syllables takes half a millisecond to compile, so a looser pattern goes first.

    It is looser only while no range is negated.
    """
    return bool(re.search(pattern.replace("가-힣", r"\w"), said) and re.search(pattern, said))


def _tells(item: Item, text: Text) -> bool:
    if item.start not in text.edges or item.end - item.start < 2 and item.kind != "Amount":
        return False
    if isinstance(item.value, Thing):
        return item.value.column is not None or item.value.group in ("people", "staff", "goods")
    return item.cost < names.PART


def describes(said: str, scene: Scene) -> tuple[bool, Expr | None]:
    """Whether a statement only says what the table holds, and the one column that it is about."""
    is_plain = _has(_WORDS["describing"], names.squeezed(said)) and not _limits(said)
    found = pieces.find(Text(said), scene, ("Col",))
    columns = {item.value for item in found if item.cost < names.SUFFIX}
    return is_plain, columns.pop() if len(columns) == 1 else None


def without_convention(said: str) -> str:
    """A rider may only ask for what is done anyway: 사분위수는 선형 보간으로 계산한다."""
    riders = "|".join(_WORDS["conventions"])
    return (re.sub(riders, " ", said) if _has(riders, said) else said).strip()


def openings(said: str) -> list[int]:
    """Where a sentence may turn from its reasons to its request, the latest first."""
    return [found.end() for found in re.finditer(_WORDS["reason_ends"], said)][::-1]


def is_remark(said: str) -> bool:
    """Whether it ends as a reason or a sigh does, and not as a request."""
    return bool(re.search(_WORDS["remark_ends"], said))
