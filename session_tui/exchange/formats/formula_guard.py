"""Keeping text as text on its way through a spreadsheet, which would take it for a formula, a number or a date."""

import re

SUMMING_UP = r"(?:(?:grand|party|sub) ?)?(?:totals?|sum|average|avg)\W*"
"""What stands in place of a name in a row of totals."""
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_MISTAKEN = re.compile(
    rf"'*(?:[-+=@#＝＋－＠].*|//.*|true|false|{SUMMING_UP}|[$€£(.]*[0-9][-0-9.,:/%e+() ]*(?:[ap]m?)?"
    rf"|{_MONTH}[-/ .]*[0-9][-0-9/, ]*|[0-9]+[-/ .]*{_MONTH}[-0-9/, ]*)",
    re.IGNORECASE,
)


def guarded(text: str) -> str:
    """With an apostrophe in front, if it needs one."""
    return "'" + text if _MISTAKEN.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _MISTAKEN.fullmatch(text) else text
