"""What one cell means: a number, a date, a text or nothing.

A cell is kept as its file gave it: always a str from CSV, any JSON value from JSON (with
Decimal for fractions). These functions read it and never change it.
"""

import json
import re
import unicodedata
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from functools import cache
from typing import Any

from hangyeol.tools import lexicon

Cell = str | int | Decimal | bool | list[Any] | dict[str, Any] | None
Number = int | Decimal

# A longer run of bare digits is a card or account number, which a double would round.
MAX_DIGITS = 15
# Exact sums cost as many digits as their terms lie apart, and Python prints no int beyond 4,300.
MAX_EXPONENT = 4000
_BOUND = 10**MAX_EXPONENT

_WORDS = lexicon.load("tables/cells")
_NUMBER = re.compile(
    rf"(?!\+[0-9]{{8}})([-+]?)(?:{'|'.join(_WORDS['currency_before'])})? ?"  # +82... is a phone
    rf"(0|[1-9][0-9]{{0,{MAX_DIGITS - 1}}}|[1-9][0-9]{{0,2}}(?:,[0-9]{{3}}){{1,9}})(\.[0-9]+)?"
    rf" ?(?:{'|'.join(_WORDS['currency_after'])})?"
)
_HALF = "|".join(_WORDS["morning"] + _WORDS["afternoon"])
_DATE = re.compile(
    rf"([0-9]{{4}}) ?[-./{_WORDS['year']}] ?([0-9]{{1,2}}) ?[-./{_WORDS['month']}] ?([0-9]{{1,2}})"
    rf" ?[.{_WORDS['day']}]?(?: ?\(?{_WORDS['weekday']}\)?)?"
    rf"(?:[ T](?:({_HALF}) ?)?([0-9]{{1,2}}):([0-9]{{2}})(?::([0-9]{{2}})(\.[0-9]+)?)?"
    rf"(?: ?({_HALF}))? ?(Z|[-+][0-9]{{2}}:?[0-9]{{2}})?)?"
)
_COMPACT_DATE = re.compile(r"((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})")
_WON: str = _WORDS["currency_after"][0]
_CURRENCIES = tuple(_WORDS["currencies"])
_NULLS = frozenset(["", *_WORDS["nulls"]])
_SMALL: dict[str, int] = _WORDS["small_powers"]
_LARGE: dict[str, int] = _WORDS["large_powers"]
_FIGURE = (
    rf"(?:[1-9][0-9]{{0,2}}(?:,[0-9]{{3}}){{1,9}}|[1-9][0-9]{{0,{MAX_DIGITS - 1}}}|0)(?:\.[0-9]+)?"
)
_POWERS = "".join(_SMALL | _LARGE)
_NARROW = str.maketrans("０１２３４５６７８９，．％（）＋\xa0\u3000", "0123456789,.%()+  ")


def is_empty(cell: Cell) -> bool:
    """Whether the cell is null, or nothing but spaces."""
    return cell is None or (isinstance(cell, str) and not cell.strip())


def is_null(cell: Cell) -> bool:
    """Whether the cell is empty where it stands among numbers or dates: blank, -, NA, NaN."""
    return cell is None or (isinstance(cell, str) and cell.strip().casefold() in _NULLS)


def text(cell: Cell) -> str:
    """The cell as text to compare with speech: NFC, without spaces around it, "" if empty."""
    return unicodedata.normalize("NFC", spelling(cell)).strip()


def spelling(cell: Cell) -> str:
    """The cell as it is written in a text file."""
    if isinstance(cell, str):
        return cell
    return "" if cell is None else as_json(cell)


def as_json(value: object) -> str:
    """One line of JSON in which a Decimal keeps its digits."""
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, list):
        return "[" + ", ".join(map(as_json, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_json(k)}: {as_json(v)}" for k, v in value.items()) + "}"
    return _encode(value)


_encode = json.JSONEncoder(ensure_ascii=False).encode


def number(cell: Cell) -> Number | None:
    """The exact number in the cell, with thousands commas or a won sign too, or None.

    Codes with leading zeros, phone numbers, booleans and absurd magnitudes are not numbers.
    """
    if not isinstance(cell, str):
        if isinstance(cell, Decimal):
            return cell if abs(cell.adjusted()) < MAX_EXPONENT else None
        return cell if type(cell) is int and abs(cell) < _BOUND else None
    if cell.isdigit() and cell.isascii() and cell[0] != "0" and len(cell) <= MAX_DIGITS:
        return int(cell)
    found = _NUMBER.fullmatch(cell.strip())
    if not found:
        return None
    sign, whole, fraction = found.groups()
    digits = sign + whole.replace(",", "")
    return number(Decimal(digits + fraction)) if fraction else int(digits)


def amount(cell: Cell, *, has_falls: bool = False) -> tuple[Number, str] | None:
    """The number in the cell however it is spelt, with its mark ("%", "$", "kg", "원"), or None.

    △1,000 and (1,000) are negative. With `has_falls`, the column has ▼ too, and △ is a rise.
    """
    if (plain := number(cell)) is not None:
        is_bare = not isinstance(cell, str) or cell.strip().lstrip("+-")[0].isdigit()
        return plain, "" if is_bare and str(cell).rstrip()[-1].isdigit() else _WON
    if not isinstance(cell, str) or len(cell) > 60:
        return None
    spelt = text(cell).translate(_NARROW)
    # Words and ISO dates are in most tables, and need not wait for the pattern to compile.
    is_word = spelt[:1].isalpha() and not spelt.startswith(_CURRENCIES)
    if is_word or spelt[4:5] == "-" and spelt[:4].isdigit():
        return None
    is_bracketed = spelt[:1] + spelt[-1:] == "()"
    if not (found := _amount_pattern().fullmatch(spelt[1:-1].strip() if is_bracketed else spelt)):
        return None
    sign, currency, inner_sign, figure, unit = found.groups("")
    sign += inner_sign
    mark = _WORDS["currencies"].get(currency, unit)
    if len(sign) + is_bracketed > 1 or unit not in ("", mark):
        return None
    if (value := _figure(figure, mark)) is None or sign == "+" and len(figure) > 7 and not mark:
        return None  # +82... is a phone
    if sign in ("", "+") or has_falls and sign in _WORDS["rise"]:
        is_negative = is_bracketed
    elif not (is_negative := sign in _WORDS["minus"] + _WORDS["fall"]):
        return None  # ▲ with no ▼ is a rise to some, and a loss to others
    if is_negative and value:
        return (-value if isinstance(value, int) else value.copy_negate()), mark
    return value, mark


@cache
def _amount_pattern() -> re.Pattern[str]:
    sign = f"([+{re.escape(_WORDS['minus'] + _WORDS['rise'] + _WORDS['fall'])}])? ?"
    currency, unit = ("|".join(map(re.escape, _WORDS[key])) for key in ("currencies", "marks"))
    exponent = r"[0-9]\.[0-9]+[eE][-+]?[0-9]{1,3}|[0-9][eE][-+][0-9]{1,3}"  # 1E5 may be a code
    spoken = rf"(?:{_FIGURE} ?[{_POWERS}]{{1,2}} ?){{1,6}}(?:{_FIGURE})?"
    figure = rf"{exponent}|0[0-9]|\.[0-9]+|{spoken}|{_FIGURE}"
    return re.compile(rf"{sign}(?:({currency}) ?{sign})?({figure}) ?({unit})?")


def _figure(spelt: str, mark: str) -> Number | None:
    if spelt[0] == "0" and spelt[1:].isdigit() and not mark:
        return None  # 03월 is three, but 03 is a code
    if spelt.isascii():
        value = Decimal(spelt.replace(",", ""))
        if "." in spelt and "e" not in spelt.lower():
            return value
    elif spelt.endswith(_WORDS["team"]) and not mark or (value := _in_powers(spelt)) < 0:
        return None
    return int(value) if value == int(value) else value


def _in_powers(spelt: str) -> Decimal:
    """1만 2천, 3억 5,000만. It is -1 if the powers do not fall, or one is left unsaid."""
    total = group = figure = Decimal(0)
    large = small = 0
    for part in re.findall(rf"[0-9,.]+|[{_POWERS}]", spelt):
        if part in _SMALL:
            if not figure or 0 < small <= _SMALL[part]:
                return Decimal(-1)
            group, figure, small = group + figure * _SMALL[part], Decimal(0), _SMALL[part]
        elif part in _LARGE:
            if not group + figure or 0 < large <= _LARGE[part]:
                return Decimal(-1)
            large, small = _LARGE[part], 0
            total, group, figure = total + (group + figure) * large, Decimal(0), Decimal(0)
        else:
            figure = Decimal(part.replace(",", ""))
    # House prices are written 3억 5,000 for 3억 5,000만.
    if group + figure and large > min(_LARGE.values()):
        return Decimal(-1)
    return total + group + figure


def date(cell: Cell) -> datetime | None:
    """The moment in the cell (midnight where it has no time), or None.

    The year comes first and has four digits, since 03/04/26 has several readings.
    """
    spelt = text(cell)
    try:
        if found := _DATE.fullmatch(spelt):
            return _moment(*found.groups(""))
        if found := _COMPACT_DATE.fullmatch(spelt):
            return _moment(*found.groups(""))
    except (ValueError, OverflowError):  # 2026-02-30, or what rounds up to the year 10000
        pass
    return None


def _moment(*parts: str) -> datetime:
    year, month, day, *clock = parts
    moment = datetime(int(year), int(month), int(day))
    if not any(clock):
        return moment
    before, hours, minutes, seconds, fraction, after, offset = clock
    hour = int(hours)
    if (half := before or after) and hour <= 12:
        hour = hour % 12 + (12 if half in _WORDS["afternoon"] else 0)
    moment = moment.replace(hour=hour, minute=int(minutes), second=int(seconds or 0))
    moment += timedelta(seconds=float(fraction or 0))
    if not offset:
        return moment
    shift = timedelta(hours=int(offset[1:3] or 0), minutes=int(offset[1:][-2:] or 0))
    return moment.replace(tzinfo=timezone(-shift if offset[0] == "-" else shift))
