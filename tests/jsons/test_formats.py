import pytest

from hangyeol.tools.jsons.formats import FORMATS
from hangyeol.tools.lint import schemas
from hangyeol.tools.lint.check import Checker

CASES = {
    "date": (["2000-02-29", "2024-02-29"], ["2100-02-29", "2025-04-31", "2025-1-5", "２025-01-05"]),
    "time": (["08:59:60+09:00", "07:05:00.25z"], ["14:30:00", "14:30Z", "23:59:60+09:00"]),
    "date-time": (["2025-03-01t00:00:00Z"], ["2025-03-01 00:00:00Z", "2025-02-30T00:00:00Z"]),
    "duration": (["P3W", "PT90M", "P2M10D"], ["P3W1D", "P1DT", "PT1.5S", "3일"]),
    "email": (
        ["a.b+c@mail.co.kr", '"a b"@x', "a@[192.0.2.1]", "a@[IPv6:2001:db8::1]"],
        ["홍@x.kr", "a@x..kr", "a@-x.kr", "a@[192.0.2.256]", "a@" + "a" * 99 + "!"],
    ),
    "uri": (
        ["urn:isbn:1", "file:///a", "http://u:p@[2001:db8::1]:80/a?b#c", "x://[v1.a]"],
        ["example.com", "http://a/한", "http://a/%z1", "http://a:b", "http://[1]", "a:b#c#d"],
    ),
    "uuid": (["ABCDEF01-0000-0000-0000-00000000000f"], ["abcdef0100000000000000000000000f"]),
    "ipv4": (["0.0.0.0"], ["192.0.2", "192.0.2.01", "192.0.2.256", "192.0.2.0/24"]),
    "ipv6": (
        ["::", "1:2:3:4:5:6:7::", "::ffff:192.0.2.1"],
        ["1::2::3", ":::", "1:2:3:4:5:6:7", "1:2:3:4::5:6:7:8", "fe80::1%en0", "192.0.2.1"],
    ),
}


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_is_asserted_on_strings_when_asked(name):
    good, bad = CASES[name]
    example = FORMATS[name][1]
    schema = schemas.of({"format": name}, formats=True)
    assert [value for value in [*good, example, 1, None] if schema.errors(value)] == []
    assert [value for value in [*bad, "", example + "\n"] if not schema.errors(value)] == []
    assert not schemas.of({"type": "string", "format": name}).errors("")


def test_another_format_is_a_note():
    assert not schemas.of({"type": "string", "format": "phone"}, formats=True).errors("")


@pytest.mark.parametrize(("lang", "words"), [("ko", '"date" 형식'), ("en", "the format date")])
def test_the_healing_prompt_shows_an_example(lang, words):
    schema = schemas.of({"items": {"format": "date"}}, formats=True)
    result, _ = Checker(lang=lang).check('["내일"]', schema)
    assert [(error["code"], error["path"]) for error in result["errors"]] == [("format", "/0")]
    assert words in result["healing_prompt"]
    assert "2025-01-31" in result["healing_prompt"]
