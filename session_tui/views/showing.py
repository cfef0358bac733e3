"""What the GM is told on showing a page: each part that is held back, and all that players will read."""

import re
from collections.abc import Iterator, Sequence

from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.notebook.markup import with_labels
from session_tui.game.notebook.sifting import Sifted, plain_words
from session_tui.game.seat import Seat
from session_tui.game.transaction import Transaction
from session_tui.text import brief, counted
from session_tui.views.model import LogLine
from session_tui.views.notebook import Reader

MAX_EXCERPT = 70


def read_by_players(tx: Transaction, title: str, people: Sequence[CharacterId]) -> str:
    """Through the players' own readers. They differ only in embeds of other handouts, so the fullest is given."""
    party = people or [NO_ONE, *(key for key, who in tx.state.characters.items() if not who.npc)]
    readers = (Reader(tx.state, Seat("player", who), tx.binder, tx.shelf_item) for who in party)
    return max((with_labels(reader.text(reader.pages.named(title))) for reader in readers), key=len)


def showing_lines(read: str, sifted: Sifted) -> Iterator[LogLine]:
    """What is held back comes first, since a long text would push it out of sight."""
    if held := sifted.withheld:
        parts = counted(len(held), "part that looks", "parts that look")
        yield LogLine(text=f"HeldFeature back: {parts} secret", tone="heading")
        for block in held:
            rest = plain_words(block.text).removeprefix(re.sub(r"…?(?: \([0-9]+\))?$", "", block.name)).lstrip(":. ")
            room = MAX_EXCERPT - len(block.name)
            yield LogLine(text=block.name + (f" · {brief(rest, room)}" if rest else ""), tone="detail")
        yield LogLine(text=f'To release one, show the page again with its words: with="{held[0].name}"', tone="note")
    if read:
        yield LogLine(text="Players read", tone="heading")
        yield from (LogLine(text=line.expandtabs(4)) for line in read.split("\n") if line.strip())
