import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mutation import mutant

from session_tui.errors import Refusal
from session_tui.rules.files import decode
from session_tui.rules.load import Bundle, Source, build

PIECES = [
    *"{}[]:,-?&*!|>'\"#%\t\r\x00\x85\u2028\ufeff",
    ": ",
    "\n",
    "\n  ",
    "---",
    "<<",
    "&a ",
    "*a",
    "null",
    "skills",
    "9",
]


def built_or_refused(text):
    try:
        return build(Bundle("own.yaml", (Source("own.yaml", text),)))
    except Refusal as refusal:
        for line in str(refusal).split("\n"):
            assert re.fullmatch(r"[\w.-]+\.yaml:[1-9][0-9]*: \S.*[.?]", line)
            assert line.isprintable() or "\ufeff" in line
        return None


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_is_a_ruleset_or_a_list_of_faults(text):
    built_or_refused(f"time: {{}}\n{text}")


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.binary(max_size=40))
def test_any_bytes_are_text_or_refused(content):
    try:
        text = decode(content, "own.yaml")
    except Refusal as refusal:
        assert str(refusal) == "own.yaml is not text. Save it as UTF-8."
    else:
        assert built_or_refused(text) is None


@pytest.mark.parametrize("seed", range(60))
def test_a_damaged_ruleset_is_a_ruleset_or_a_list_of_faults(seed):
    built_or_refused(mutant(seed)[0])
