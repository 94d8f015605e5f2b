"""A column read as dates. One cell may have several readings, so the whole column decides."""

import re
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from hangyeol.tools import lexicon
from hangyeol.tools.table import names
from hangyeol.tools.values import cells

_WORDS = lexicon.load("tables/cells")
_CENTURY_TURNS = 50  # 49 is 2049, and 50 is 1950

_YEAR = "(?P<y>(?:1[89]|2[01])[0-9]{2})"
_HALF = "|".join(_WORDS["morning"] + _WORDS["afternoon"])
_CLOCK = (
    rf"(?:[ T:_]+(?P<before>{_HALF})? ?(?P<H>[0-9]{{1,2}})(?:{_WORDS['hour']}|"
    rf"(?:{_WORDS['hour']} ?|:|)(?P<M>[0-9]{{2}}|[0-9](?={_WORDS['minute']})){_WORDS['minute']}?"
    rf"(?:[: ]?(?P<S>[0-9]{{2}}){_WORDS['second']}?)?)? ?(?P<after>{_HALF})?)?"
)
_DAY_END = rf" ?[.{_WORDS['day']}]?(?: ?\(?{_WORDS['weekday']}\)?)?{_CLOCK}"
_AFTER_YEAR = rf" ?[-./{_WORDS['year']}] ?"
_MONTH_DAY = rf"(?P<m>[0-9]{{1,2}}) ?[-./{_WORDS['month']}] ?(?P<d>[0-9]{{1,2}}){_DAY_END}"
_SHORT_YEAR = rf"'?(?P<y>[0-9]{{2}}) ?{_WORDS['year']} ?"
_QUARTER = _WORDS["quarter"]
_SOON = _WORDS["provisional"]

# Each spelling with how sure it is to be a date: 2 by itself, 1 unless the header says that it
# is a code, 0 only where the header or the request says so.
_SPELLINGS = [
    (2, rf"{_YEAR}(?:[.{_WORDS['year']}-] ?| )(?P<q>[1-4])/4 ?(?:{_QUARTER})?{_SOON}"),
    (2, rf"{_YEAR}[-./{_WORDS['year']}]? ?(?P<q>[1-4]) ?(?:{_QUARTER}|Q){_SOON}"),
    (2, rf"{_YEAR}[-./]? ?Q(?P<q>[1-4])"),
    (2, rf"{_SHORT_YEAR}(?P<q>[1-4])(?:/4)? ?{_QUARTER}"),
    (2, _YEAR + _AFTER_YEAR + _MONTH_DAY),
    (2, _SHORT_YEAR + _MONTH_DAY),
    (2, rf"{_YEAR}{_AFTER_YEAR}(?P<m>[0-9]{{1,2}}) ?{_WORDS['month']}{_SOON}"),
    (2, rf"{_SHORT_YEAR}(?P<m>[0-9]{{1,2}}) ?{_WORDS['month']}"),
    (0, rf"{_YEAR}\.(?P<m>[0-9]{{1,2}})"),
    (1, rf"{_YEAR}(?:[-/]|\. ?)(?P<m>[0-9]{{2}})\.?{_SOON}"),
    (0, rf"{_YEAR}(?:[-/]|\. ?)(?P<m>[0-9])\.?"),
    (0, rf"{_YEAR}(?P<m>[0-9]{{2}})"),
    (0, rf"{_YEAR}(?P<m>[0-9]{{2}})(?P<d>[0-9]{{2}})(?:\.0|{_CLOCK})"),
    (0, _YEAR + "(?P<m>@)(?P<d>@)(?P<H>@)(?P<M>@)?(?P<S>@)?".replace("@", "[0-9]{2}")),
    (2, rf"(?P<name>[A-Za-z]{{3,9}})\.?[ -](?:(?P<d>[0-9]{{1,2}}),? )?{_YEAR}{_CLOCK}"),
    (2, rf"(?P<d>[0-9]{{1,2}})[ -](?P<name>[A-Za-z]{{3,9}}),?[ -]{_YEAR}{_CLOCK}"),
]
_UNORDERED = (
    r"'?(?P<a>[0-9]{1,2})(?P<by>[-./]) ?(?P<b>[0-9]{1,2})(?P=by) ?(?P<c>[0-9]{4}|[0-9]{1,2})"
    + _DAY_END
)
_SIX_DIGITS = re.compile("(?P<a>[0-9]{2})(?P<b>[0-9]{2})(?P<c>[0-9]{2})")
_DOTTED_MONTH = re.compile(r"[0-9]{4}\.([0-9]{1,2})")
# How the long patterns open. A text that opens otherwise is not worth compiling them for.
_OPENS_SPELLING = re.compile("['0-9]|[A-Za-z]{3}")
_OPENS_UNORDERED = re.compile("'?[0-9]{1,2}[-./]")
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T](?:[01][0-9]|2[0-3]):[0-9]{2}(?::[0-9]{2})?)?")


class Moment(NamedTuple):
    start: datetime
    grain: str
    sureness: int


class Style(NamedTuple):
    """How one column writes its dates."""

    order: str = ""  # of 03/04/26 and the like: "ymd", "mdy" or "dmy"
    has_short_days: bool = False  # six digits are 240302, and not 202403
    drops_zero: bool = False  # it was kept as numbers, so 2024.1 is October

    def read(self, text: str) -> Moment | None:
        try:
            if _ISO.fullmatch(text):
                return Moment(datetime.fromisoformat(text), "minute" if text[10:] else "day", 2)
            return self._read(text) if len(text) < 50 else None
        except (ValueError, OverflowError):  # 2026-02-30
            return None

    def _read(self, text: str) -> Moment | None:
        if self.has_short_days and (found := _SIX_DIGITS.fullmatch(text)):
            return _moment(dict(zip("ymd", found.groups(), strict=True)), 0)
        if self.drops_zero and text[4:] == ".1":
            text += "0"
        if self.order and (found := _unordered(text)):
            parts = dict(zip(self.order, found.group("a", "b", "c"), strict=True))
            if len(parts["y"]) == 1:
                return None
            return _moment(found.groupdict("") | parts, len(parts["y"]) // 4)
        for sureness, pattern in _spellings() if _OPENS_SPELLING.match(text) else ():
            if found := pattern.fullmatch(text):
                return _moment(found.groupdict(""), sureness)
        moment = cells.date(text)  # with a time zone, or a fraction of a second
        return Moment(moment, "minute" if ":" in text else "day", 2) if moment else None


class Survey(NamedTuple):
    style: Style
    grain: str
    strays: frozenset[str]  # the texts that are no dates, or not of that grain
    is_said: bool  # the header or the spelling says that these are dates
    rivals: str  # a text that the column lets be read in two ways, if there is one


def may_be(text: str) -> bool:
    """Whether some column could hold this text as a date."""
    if not any(map(str.isdigit, text)):
        return False
    return any(style.read(text) for style in (Style("ymd"), Style("mdy"), Style("dmy", True)))


def survey(texts: Collection[str], name: str) -> Survey:
    """Of a column's different texts, with no null mark among them."""
    tried = [(_tried(style, texts), style) for style in _styles(texts, name)]
    (grain, strays, sureness), style = min(tried, key=lambda each: len(each[0][1]))
    others = [other for (_, left, _), other in tried if other != style and len(left) == len(strays)]
    rivals = (t for other in others for t in texts if other.read(t) != style.read(t))
    is_said = names.says(name, "date") or sureness > names.says(name, "code")
    return Survey(style, grain, strays, is_said, next(rivals, ""))


def _tried(style: Style, texts: Collection[str]) -> tuple[str, frozenset[str], int]:
    by_grain: dict[str, list[str]] = {"day": [], "minute": [], "month": [], "quarter": [], "": []}
    sureness = 0
    for text in texts:
        moment = style.read(text)
        by_grain[moment.grain if moment else ""].append(text)
        if moment and moment.sureness > sureness:
            sureness = moment.sureness
    strays = by_grain.pop("")
    if by_grain["minute"]:  # midnight is often written as its day alone
        by_grain["minute"] += by_grain.pop("day")
    grain = max(by_grain, key=lambda each: len(by_grain[each]))
    del by_grain[grain]
    return grain, frozenset(strays).union(*by_grain.values()), sureness


def _styles(texts: Collection[str], name: str) -> list[Style]:
    short = [text for text in texts if not text[:4].isdigit()]
    orders = _orders([found for text in short if (found := _unordered(text))], name)
    sixes = [False, True] if names.says(name, "day") and 6 in map(len, texts) else [False]
    zeros = _zeros({m[1] for t in texts if len(t) < 8 and (m := _DOTTED_MONTH.fullmatch(t))})
    return [Style(order, six, zero) for order in orders for six in sixes for zero in zeros]


def _orders(found: list[re.Match[str]], name: str) -> list[str]:
    """The orders that the column's writer may have meant."""
    if not found:
        return [""]
    is_dotted = all(each["by"] == "." for each in found)
    if any(len(each["c"]) == 4 for each in found):
        return ["mdy", "dmy"]
    orders = ["ymd"] if is_dotted else ["ymd", "mdy"]
    # Korean puts the year first, as in 24.03.02, but a year varies less than a day does.
    firsts, lasts = ({each[part] for each in found} for part in "ac")
    return orders + ["dmy"] * (name.isascii() or len(firsts) > 2 * len(lasts))


def _zeros(months: set[str]) -> list[bool]:
    """Whether 2024.1 is October, as beside 2024.09, or January, as beside 2024.9."""
    if "1" not in months or "10" in months:
        return [False]
    if any(month.startswith("0") for month in months):
        return [True]
    return [False] if max(map(int, months)) in range(5, 10) else [False, True]


def _moment(parts: dict[str, str], sureness: int) -> Moment | None:
    year = int(parts["y"])
    if len(parts["y"]) == 2:
        year += 2000 if year < _CENTURY_TURNS else 1900
    if quarter := parts.get("q"):
        return Moment(datetime(year, 3 * int(quarter) - 2, 1), "quarter", sureness)
    month = _month(parts["name"]) if "name" in parts else int(parts["m"])
    if not parts.get("d"):
        return Moment(datetime(year, month, 1), "month", sureness)
    day = datetime(year, month, int(parts["d"]))
    if not parts.get("H"):
        return Moment(day, "day", sureness)
    hour, minute, second = (int(parts.get(part) or 0) for part in "HMS")
    if (half := parts.get("before") or parts.get("after")) and hour <= 12:
        hour = hour % 12 + (12 if half in _WORDS["afternoon"] else 0)
    if (hour, minute, second) == (24, 0, 0):  # hourly measurements run from 1 to 24
        return Moment(day + timedelta(days=1), "minute", sureness)
    return Moment(day.replace(hour=hour, minute=minute, second=second), "minute", sureness)


def _month(name: str) -> int:
    """From 1, or 0 for a word that is no month."""
    fits = (at for at, month in enumerate(_WORDS["months"], 1) if month.startswith(name.lower()))
    return next(fits, 0)


# These are compiled on first use, since most files have only ISO dates or none.
@cache
def _spellings() -> list[tuple[int, re.Pattern[str]]]:
    return [(sureness, re.compile(pattern)) for sureness, pattern in _SPELLINGS]


def _unordered(text: str) -> re.Match[str] | None:
    return re.fullmatch(_UNORDERED, text) if _OPENS_UNORDERED.match(text) else None
