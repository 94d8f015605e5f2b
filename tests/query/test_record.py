"""The tree's nodes behave as frozen dataclasses would."""

import pytest

from hangyeol.tools.query.record import replace
from hangyeol.tools.query.tree import Aggregate, Key, Literal, Window

ONE = Literal(1)


def test_records_are_equal_by_class_and_values():
    assert len({Key(ONE), Key(ONE, False), Key(descending=False, value=ONE)}) == 1
    assert Key(ONE) != Key(ONE, True)
    assert Aggregate("sum") != Window("sum")
    assert repr(Key(ONE)) == "Key(value=Literal(value=1), descending=False)"


def test_a_record_changes_only_by_copy():
    key = Key(ONE)
    assert replace(key, descending=True) == Key(ONE, True)
    with pytest.raises(AttributeError):
        key.descending = True
    assert not key.descending


@pytest.mark.parametrize(
    ("values", "named"),
    [((), {}), ((ONE, True, 3), {}), ((ONE,), {"value": ONE}), ((ONE,), {"way": True})],
)
def test_wrong_fields_are_refused(values, named):
    with pytest.raises(TypeError):
        Key(*values, **named)
