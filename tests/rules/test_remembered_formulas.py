"""A formula that has been worked out before gives what it would give afresh."""

import pytest

from session_tui.rules.formula import NotGiven, evaluate


def given(**values):
    def lookup(name):
        if name not in values:
            raise NotGiven(name)
        return values[name]

    return lookup


def test_it_follows_the_values_and_asks_only_for_what_it_needs():
    for _ in range(2):
        assert evaluate("a if c else b", given(c=1, a=5), {}) == 5
        assert evaluate("a if c else b", given(c=0, b=7), {}) == 7
        assert evaluate("a if c else b", given(c=1, a=0), {}) == 0
        with pytest.raises(NotGiven):
            evaluate("a if c else b", given(c=0, a=5), {})


def test_it_follows_the_tables():
    assert [evaluate("rank(level)", given(level=1), {"rank": {1: each}}) for each in range(5)] == [0, 1, 2, 3, 4]
