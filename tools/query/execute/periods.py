"""Dates by the calendar. A grain is a year, half, quarter, month, week, day, hour or minute."""

import re
from collections.abc import Callable
from datetime import MAXYEAR, MINYEAR, datetime, timedelta

from hangyeol.tools.values.cells import Number

_MONTHS = {"year": 12, "half": 6, "quarter": 3, "month": 1}
_LENGTHS = {
    grain: timedelta(**{grain + "s": 1}) for grain in ("week", "day", "hour", "minute", "second")
}
_NAMES: dict[str, Callable[[datetime], str]] = {
    "year": lambda moment: str(moment.year),
    "half": lambda moment: f"{moment.year}-H{(moment.month + 5) // 6}",
    "quarter": lambda moment: f"{moment.year}-Q{(moment.month + 2) // 3}",
    "month": lambda moment: f"{moment.year}-{moment.month:02}",
    "week": lambda moment: (moment.date() - timedelta(moment.weekday())).isoformat(),
    "day": lambda moment: moment.date().isoformat(),
    "hour": lambda moment: moment.isoformat(" ", "hours") + ":00",
    "minute": lambda moment: moment.isoformat(" ", "minutes"),
}
_FIELD = re.compile("%[YymdHMS]")


def spelt(moment: datetime) -> str:
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def name(moment: datetime, grain: str) -> str:
    return _NAMES[grain](moment)


def number(moment: datetime, grain: str) -> int:
    if grain in _MONTHS:
        return (moment.year * 12 + moment.month - 1) // _MONTHS[grain]
    return (moment - datetime.min) // _LENGTHS[grain]  # the first day of year 1 is a Monday


def formatted(moment: datetime, pattern: str) -> str:
    # Only the fields go to strftime, whose handling of other text depends on the locale.
    return _FIELD.sub(lambda field: moment.strftime(field[0]), pattern)


def between(start: datetime, end: datetime, grain: str) -> int:
    """Whole grains, as an age is counted, and negative where `end` comes first."""
    if end < start:
        return -between(end, start, grain)
    if grain in _LENGTHS:
        return (end - start) // _LENGTHS[grain]
    months = number(end, "month") - number(start, "month")
    is_short = (end.day, end.time()) < (start.day, start.time())
    return (months - is_short) // _MONTHS[grain]


def shifted(moment: datetime, count: Number, grain: str) -> datetime | None:
    """A day that the month lacks becomes its last. Outside the years 1 to 9999, nothing."""
    if grain in _LENGTHS:
        try:
            return moment + timedelta(seconds=int(count * (_LENGTHS[grain] // _LENGTHS["second"])))
        except OverflowError:
            return None
    year, month = divmod(number(moment, "month") + int(count * _MONTHS[grain]), 12)
    if not MINYEAR <= year <= MAXYEAR:
        return None
    from calendar import monthrange  # It brings in locale, and few runs shift by months.

    return moment.replace(year, month + 1, min(moment.day, monthrange(year, month + 1)[1]))
