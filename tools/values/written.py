"""Dates and times in digits and marks: 2026-03-02, 202403, 07:30, 1/4분기."""

import re
from collections.abc import Iterator
from functools import cache

from hangyeol.tools import lexicon
from hangyeol.tools.values import dates, times
from hangyeol.tools.values.chart import Piece
from hangyeol.tools.values.figures import Figure
from hangyeol.tools.values.when import When, within

_YEAR = r"(?P<year>[12][0-9]{3})"
_COMPACT_YEAR = r"(?P<year>(?:19|20)[0-9]{2})"
_MONTH = r"(?P<month>1[0-2]|0?[1-9])"
_DAY = r"(?P<day>3[01]|[12][0-9]|0?[1-9])"
_TWO = r"(?=[0-9]{2})"
_TIME = r"(?P<hour>2[0-4]|[01]?[0-9]):(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9]))?"
_END = r"(?![0-9]|[-./:][0-9])"
_END_OR_RANGE = r"(?![0-9]|[./:][0-9])"
# How every form opens. Most digits open none, and then the forms need not be compiled.
_OPENING = re.compile(r"[0-9]{1,4}(?:[-/.:] ?[0-9]|[- ]?Q)|[0-9]{6}")


def starting_at(text: str, at: int) -> Iterator[Piece]:
    """The dates and times that begin with the digit at `at`."""
    if not _OPENING.match(text, at):
        return
    is_inside = at > 1 and text[at - 1] in "./:-" and text[at - 2].isdigit()
    for kind, pattern in _patterns():
        # Only a time follows a hyphen (09:00-18:00): the rest of 2021-10-03 is no date of its own.
        if is_inside and (kind != "clock" or text[at - 1] != "-"):
            continue
        if found := pattern.match(text, at):
            parts = {name: said for name, said in found.groupdict().items() if said}
            value = _clock(parts) if kind == "clock" else _date(parts)
            yield Piece(at, found.end(), kind, value)


def _clock(parts: dict[str, str]) -> times.Clock:
    seconds = int(parts["minute"]) * 60 + int(parts.get("second", 0))
    grain = "second" if "second" in parts else "minute"
    time = times.on_the_clock(int(parts["hour"]), parts["hour"], seconds, grain)
    return time._replace(is_either_half=False) if parts.keys() & {"second", "year"} else time


def _date(parts: dict[str, str]) -> When:
    if "quarter" in parts:
        when = dates.months(int(parts["quarter"]) * 3 - 2, "quarter")
    else:
        when = dates.months(int(parts["month"]))
    if said := parts.get("year"):
        when = within(dates.year(dates.full_year(Figure(int(said), "digits", said)) or 0), when)
    if "day" in parts:
        when = within(when, dates.day(int(parts["day"])))
    return within(when, times.at(_clock(parts))) if "hour" in parts else when


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    roles = lexicon.load("values/dates")["calendar_units"]
    month, day, quarter = (
        "|".join(unit for unit in roles if roles[unit] == role)
        for role in ("month", "day", "quarter")
    )
    full = rf"{_YEAR}(?P<mark>[-/]|\. ?){_MONTH}(?:(?P=mark)|\. ?){_DAY}"
    forms = (
        rf"{full}{_END}",
        rf"{full}(?:{day}|\.(?![0-9]))",
        rf"{full}(?:T| ){_TIME}{_END_OR_RANGE}",
        rf"(?P<year>[0-9]{{2}})(?P<mark>[-/.]){_TWO}{_MONTH}(?P=mark){_TWO}{_DAY}{_END}(?:{day})?",
        rf"{_COMPACT_YEAR}[-./]{_MONTH}{_END}(?:{month})?",
        rf"{_COMPACT_YEAR}(?P<month>1[0-2]|0[1-9])(?P<day>3[01]|[12][0-9]|0[1-9])?{_END}",
        rf"{_MONTH}/{_DAY}{_END}(?! ?(?:{quarter}))(?:{day})?",
        rf"(?P<quarter>[1-4])(?:/4 ?(?:{quarter})|Q(?![A-Za-z0-9]))",
        rf"{_YEAR}[- ]?Q(?P<quarter>[1-4]){_END}",
    )
    clock = re.compile(_TIME + _END_OR_RANGE)
    return [("clock", clock), *(("when", re.compile(form)) for form in forms)]
