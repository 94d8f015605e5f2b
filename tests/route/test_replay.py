"""What a replay counts, and when two calls are the same."""

import pytest

import hangyeol
from hangyeol.tools.route.replay import same

SEND, DAY = "엄마한테 5만원 보내줘", "어제 거래 내역 보여줘"
SENT = {"name": "transfer", "arguments": {"to": "엄마", "amount": 50000}}


def test_only_calls_are_answers(bank):
    other = {"name": "transfer", "arguments": {"to": "엄마", "amount": 5}}
    log = [
        {"text": SEND, **SENT},
        {"text": SEND, "name": "transfer", "arguments": '{"amount": 5e4, "to": "엄마", "a": null}'},
        {"text": SEND, **other},
        {"text": SEND, "name": None},
        {"text": "엄마한테 송금해줘", **SENT},
        {"text": "송금하지 마", "name": None},
        {"text": "", **SENT},
        {"text": "가" * 20_001, **SENT},
    ]
    differences = [
        {"line": 3, "text": SEND, "logged": [other], "routed": [SENT]},
        {"line": 4, "text": SEND, "logged": [], "routed": [SENT]},
    ]
    found = hangyeol.Router(bank).replay(log)
    assert found == {"total": 8, "answered": 4, "agreed": 2, "differences": differences}


def test_each_call_has_its_own_moment(bank):
    call = {"text": DAY, "name": "list_transactions"}
    log = [
        call | {"arguments": {"date": "2020-02-29"}, "now": "2020-03-01T00:10+09:00"},
        call | {"arguments": {"date": "2026-03-01"}},
    ]
    assert hangyeol.Router(bank).replay(log, now="2026-03-02")["agreed"] == 2


def test_it_learns_only_from_the_log_that_it_was_given(bank, bank_log):
    plain, taught = hangyeol.Router(bank), hangyeol.Router(bank, learn=bank_log)
    assert [each.replay(bank_log[:2])["agreed"] for each in (plain, taught)] == [0, 2]


def test_an_empty_log(bank):
    empty = {"total": 0, "answered": 0, "agreed": 0, "differences": []}
    assert hangyeol.Router(bank).replay([]) == empty


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (1, 1.0, True),
        (True, 1, False),
        ({"a": [False]}, {"a": [0]}, False),
        ("1", 1, False),
        ({"a": {"b": None}}, {"a": {}, "c": None}, True),
        ({"a": 0}, {}, False),
        ([None], [], False),
        ([1, 2], [2, 1], False),
    ],
)
def test_equality_is_that_of_json(one, other, expected):
    assert same(one, other) is same(other, one) is expected
