"""The values of `format` that can be asserted, each by the grammar that JSON Schema names."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Kept as text, so that only the formats in use are compiled. None of them backtracks far.
_DATE = "([0-9]{4})-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
_CLOCK = "([01][0-9]|2[0-3]):([0-5][0-9])"
_TIME = rf"{_CLOCK}:([0-5][0-9]|60)(?:\.[0-9]+)?(?:[Zz]|([+-]){_CLOCK})"
_SPAN_OF_TIME = "T(?:#H(?:#M(?:#S)?)?|#M(?:#S)?|#S)"
_SPAN_OF_DAYS = "(?:#Y(?:#M(?:#D)?)?|#M(?:#D)?|#D)"
_DURATION = f"P(?:{_SPAN_OF_DAYS}(?:{_SPAN_OF_TIME})?|{_SPAN_OF_TIME}|#W)".replace("#", "[0-9]+")
_OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
_IPV4 = rf"{_OCTET}(?:\.{_OCTET}){{3}}"
_HEX = "[0-9A-Fa-f]"
_UUID = f"{_HEX}{{8}}(?:-{_HEX}{{4}}){{3}}-{_HEX}{{12}}"
_ATOM = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = "[A-Za-z0-9]+(?:-+[A-Za-z0-9]+)*"
_EMAIL = (
    rf'(?:{_ATOM}(?:\.{_ATOM})*|"(?:[ !#-\[\]-~]|\\[ -~])*")@(?:{_LABEL}(?:\.{_LABEL})*|\[(.+)\])'
)
_PLAIN = r"A-Za-z0-9._~!$&'()*+,;=\-"
_URI = (
    rf"[A-Za-z][A-Za-z0-9+.-]*:"
    rf"(?://(?:[{_PLAIN}%:]*@)?(?:\[([^\]]*)\]|[{_PLAIN}%]*)(?::[0-9]*)?(?![^/?#])|(?!//))"
    rf"[{_PLAIN}%:@/?]*(?:#[{_PLAIN}%:@/?]*)?"
)
_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_MINUTES_A_DAY = 24 * 60


def _date(text: str) -> bool:
    if not (match := re.fullmatch(_DATE, text)):
        return False
    year, month, day = map(int, match.groups())
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return day <= _DAYS[month - 1] + (month == 2 and is_leap)


def _time(text: str) -> bool:
    match = re.fullmatch(_TIME, text)
    if not match or match[3] != "60":
        return bool(match)
    # A leap second comes only in the last minute of a day in UTC.
    offset = int(match[5] or 0) * 60 + int(match[6] or 0)
    minute = int(match[1]) * 60 + int(match[2]) + (offset if match[4] == "-" else -offset)
    return (minute + 1) % _MINUTES_A_DAY == 0


def _date_time(text: str) -> bool:
    return text[10:11] in ("T", "t") and _date(text[:10]) and _time(text[11:])


def _ipv6(text: str) -> bool:
    head, colon, last = text.rpartition(":")
    if re.fullmatch(_IPV4, last):
        text = f"{head}{colon}0:0"
    left, gap, right = text.partition("::")
    groups = [group for side in (left, right) if side for group in side.split(":")]
    has_all = len(groups) < 8 if gap else len(groups) == 8
    return has_all and all(re.fullmatch(f"{_HEX}{{1,4}}", group) for group in groups)


def _email(text: str) -> bool:
    match = re.fullmatch(_EMAIL, text)
    if not match or not (address := match[1]):
        return bool(match)
    if address[:5].lower() == "ipv6:":
        return _ipv6(address[5:])
    # Unlike `ipv4`, RFC 5321 allows leading zeros.
    numbers = re.fullmatch(r"\.".join(["([0-9]{1,3})"] * 4), address)
    return numbers is not None and max(map(int, numbers.groups())) <= 255


def _uri(text: str) -> bool:
    match = re.fullmatch(_URI, text)
    if not match or re.search(f"%(?!{_HEX}{{2}})", text):
        return False
    host = match[1]
    return host is None or _ipv6(host) or bool(re.fullmatch(rf"[Vv]{_HEX}+\.[{_PLAIN}:]+", host))


def _matching(grammar: str) -> Callable[[str], bool]:
    return lambda text: bool(re.fullmatch(grammar, text))


# For each format, its test and an example for the message.
FORMATS: dict[str, tuple[Callable[[str], bool], str]] = {
    "date": (_date, "2025-01-31"),
    "time": (_time, "14:30:00+09:00"),
    "date-time": (_date_time, "2025-01-31T14:30:00+09:00"),
    "duration": (_matching(_DURATION), "P1DT2H30M"),
    "email": (_email, "name@example.com"),
    "uri": (_uri, "https://example.com/a%20b"),
    "uuid": (_matching(_UUID), "123e4567-e89b-12d3-a456-426614174000"),
    "ipv4": (_matching(_IPV4), "192.0.2.1"),
    "ipv6": (_ipv6, "2001:db8::1"),
}
