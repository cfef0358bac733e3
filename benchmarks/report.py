"""A figure beside its target."""

from collections.abc import Iterable
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    target: str
    figure: str
    is_met: bool


def report(rows: Iterable[Row]) -> bool:
    """Print each row as it comes, and say whether all targets were met."""
    met = True
    for row in rows:
        print(f"{row.what:<34}{row.target:<12}{'met' if row.is_met else 'MISSED':<8}{row.figure}", flush=True)
        met &= row.is_met
    return met
