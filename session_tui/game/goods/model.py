"""Money, as it is saved."""

from session_tui.game.records import Record


class Price(Record, frozen=True, kw_only=True):
    amount: float
    coin: str
