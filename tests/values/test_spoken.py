"""Every reading of a text, as the reader of queries takes them."""

from datetime import datetime
from decimal import Decimal

import pytest

from hangyeol.tools.values.spoken import Amount, Interval, Ordinal, When, readings

NOW = datetime(2026, 3, 4, 9, 30)  # a Wednesday


def whole(text, kind):
    found = [one for one in readings(text) if one[:2] == (0, len(text))]
    return [one.value for one in found if isinstance(one.value, kind)]


def texts(text):
    return {text[one.start : one.end] for one in readings(text)}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("4천만 원", Amount(40_000_000, "원", True)),
        ("1억 5천", Amount(150_000_000, "", True)),
        ("5만 3000원", Amount(53_000, "원", True)),
        ("3천 시간", Amount(3000, "시간", True)),
        ("만 원", Amount(10_000, "원", True)),
        ("석 달", Amount(3, "개월")),
        ("스물 한 살", Amount(21, "세")),
        ("영하 15도", Amount(-15, "도")),
        ("-2.5%", Amount(Decimal("-2.5"), "%")),
        (".5", Amount(Decimal("0.5"))),
        ("85 m2", Amount(85, "㎡")),
        ("70Kg", Amount(70, "kg")),
        ("1m 80cm", Amount(Decimal("1.8"), "m")),
        ("1년 반", Amount(Decimal("1.5"), "년")),
        ("1시간 20분", Amount(80, "분")),
        ("나흘", Amount(4, "일")),
        ("4분의 3", Amount(Decimal("0.75"))),
        ("세 번째", Ordinal(3)),
        ("첫", Ordinal(1)),
        ("50~59세", Interval(Amount(50, "세"), Amount(59, "세"))),
        ("500g에서 1kg 사이", Interval(Amount(500, "g"), Amount(1, "kg"))),
    ],
)
def test_amounts(text, value):
    assert whole(text, type(value)) == [value]


@pytest.mark.parametrize(
    ("text", "low"),
    [
        ("100~300만원", 1_000_000),
        ("3~5천만원", 30_000_000),
        ("500~2천만원", 5_000_000),
        ("5천~1억", 50_000_000),
        ("5000~1만원", 5000),
        ("500원~3만원", 500),
    ],
)
def test_the_low_end_borrows_a_magnitude_only_where_it_fits(text, low):
    assert [one.low.number for one in whole(text, Interval)] == [low]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("2019년 3월", {"2019", "2019년", "2019년 3월", "3", "3월"}),
        ("5만 3천", {"5만 3천"}),
        ("100만 3개", {"100만", "3", "3개"}),
        ("3000초과 5만이상", {"3000", "5만"}),
        ("백만이 넘는 삼십이상", {"백만", "삼십"}),
        ("50위이내", {"50", "50위"}),
        ("3시간", {"3", "3시간"}),
        ("10만큼", {"10"}),
        ("A-7", {"7"}),
        ("3일 전체", {"3", "3일"}),
        ("1/4분기", {"1", "4", "1/4분기"}),
        ("이 사원 일 구 만 한도 세대 이월 안내일자 이 분", set()),
        ("음력 8월 15일", set()),
        ("9" * 5000, set()),
    ],
)
def test_where_readings_begin_and_end(text, found):
    assert texts(text) == found


@pytest.mark.parametrize(
    ("text", "traits", "start", "end"),
    [
        ("2005년도", "year", "2005-01-01", "2006-01-01"),
        ("03년", "year", "2003-01-01", "2004-01-01"),
        ("90년대 후반", "year", "1997-01-01", "2000-01-01"),
        ("2019.01", "month", "2019-01-01", "2019-02-01"),
        ("202412", "month", "2024-12-01", "2025-01-01"),
        ("03/12/31", "day", "2003-12-31", "2004-01-01"),
        ("2021-10-03일", "day", "2021-10-03", "2021-10-04"),
        ("2021-10-03 03:00:00", "second", "2021-10-03T03:00", "2021-10-03T03:00:01"),
        ("2025년 1~3월", "month range", "2025-01-01", "2025-04-01"),
        ("1940 ~ 1950년도", "year range", "1940-01-01", "1951-01-01"),
        ("11월부터 2020년 2월까지", "month range", "2019-11-01", "2020-03-01"),
        ("11월부터 2월까지", "month range lacks:year", "2026-11-01", "2027-03-01"),
        ("2/4분기", "quarter lacks:year", "2026-04-01", "2026-07-01"),
        ("하반기", "half lacks:year", "2026-07-01", "2027-01-01"),
        ("6월 말", "day lacks:year", "2026-06-21", "2026-07-01"),
        ("1일", "day lacks:month", "2026-03-01", "2026-03-02"),
        ("평일", "day lacks:week", "2026-03-02", "2026-03-07"),
        ("3시", "hour lacks:day", "2026-03-04T03:00", "2026-03-04T04:00"),
        ("9시부터 5시까지", "hour range lacks:day", "2026-03-04T09:00", "2026-03-04T17:00:01"),
        ("작년 3월", "month clock", "2025-03-01", "2025-04-01"),
        ("지난 3월 2일", "day clock", "2026-03-02", "2026-03-03"),
        ("최근 석 달", "day clock", "2025-12-05", "2026-03-05"),
        ("지난 7일", "day clock", "2026-02-26", "2026-03-05"),
    ],
)
def test_whens(text, traits, start, end):
    [when] = whole(text, When)
    said = [when.grain, "range" * when.is_range, "clock" * when.uses_clock]
    assert " ".join(filter(None, [*said, when.lacks and f"lacks:{when.lacks}"])) == traits
    assert when.span(NOW) == (datetime.fromisoformat(start), datetime.fromisoformat(end))


@pytest.mark.parametrize("text", ["2월 29일", "2월 다섯째 월요일", "99999999999일 후"])
def test_a_day_that_does_not_exist(text):
    [when] = whole(text, When)
    with pytest.raises(ValueError):
        when.span(NOW)


@pytest.mark.parametrize("piece", ["만", "1만 ", "1~", "1분의 ", "내일 3시부터 ", "1년 2일 후 "])
def test_the_work_grows_with_the_text(piece, calls):
    readings(piece)
    assert calls(lambda: readings(piece * 1600)) < 12 * calls(lambda: readings(piece * 200))
