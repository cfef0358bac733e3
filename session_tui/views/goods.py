"""Views of what people hold, and of the ledger."""

from collections import Counter
from collections.abc import Iterable, Sequence

from session_tui.game.calendar import short_date
from session_tui.game.earshot import is_among
from session_tui.game.goods import items, ledger, money
from session_tui.game.goods.purses import coins_text, is_hard_to_read, worth, worth_text
from session_tui.game.journal import JournalEntry, with_undone
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Move
from session_tui.game.model.ids import CharacterId
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.rules.model import Calendar, Ruleset
from session_tui.text import signed
from session_tui.views.model import HoldingsView, ItemView, View

MAX_LEDGER_ROWS = 200


class LedgerRow(View, frozen=True, kw_only=True):
    when: str
    who: str
    change: str
    why: str
    worth: int = 0
    """What it adds to the holder's coins less their debt, in the smallest coin."""
    item: str = ""
    count: int = 0


def purse_text(rules: Ruleset, who: Character) -> str:
    coins = coins_text(rules, who.purse) if any(who.purse.values()) else "no coins"
    if is_hard_to_read(rules, who.purse):
        coins += f" ({worth_text(rules, worth(rules, who.purse))} in all)"
    return coins + (f", owes {worth_text(rules, who.owes)}" if who.owes else "")


def largest_first(rules: Ruleset, purse: dict[str, int]) -> dict[str, int]:
    return {coin: purse[coin] for coin in (*reversed(rules.coins), *purse) if coin in purse}


def holdings_view(rules: Ruleset, who: Character) -> HoldingsView:
    return HoldingsView(
        id=who.id,
        name=who.name,
        purse=largest_first(rules, who.purse),
        purse_text=purse_text(rules, who),
        worth=worth(rules, who.purse),
        worth_text=worth_text(rules, worth(rules, who.purse)),
        is_untidy=sum(map(bool, who.purse.values())) > 1 and is_hard_to_read(rules, who.purse),
        owes=who.owes,
        owes_text=worth_text(rules, who.owes) if who.owes else "",
        items=tuple(
            ItemView(
                name=item.name,
                count=item.count,
                price=money.price_text(item.price) if item.price else "",
                qualities=", ".join(items.qualities(rules, item)),
                notes=item.notes,
                secret=item.secret,
                damaged=bool(item.damage),
            )
            for item in who.items
        ),
    )


def _row(rules: Ruleset, move: Move, when: str, for_gm: bool) -> LedgerRow:
    value = worth(rules, move.coins) - move.owed
    is_plain = not move.owed and len(move.coins) == 1 and not is_hard_to_read(rules, move.coins)
    amount = (
        coins_text(rules, {coin: abs(n) for coin, n in move.coins.items()})
        if is_plain
        else worth_text(rules, abs(value))
    )
    change = f"{signed(move.count)} {move.item}" if move.item else f"{'−' if value < 0 else '+'}{amount}"
    notes = ["" if move.why_is_secret and not for_gm else move.why, f"{move.times:,} times" if move.times > 1 else ""]
    notes += (
        [f"{worth_text(rules, abs(move.owed))} {'owed' if move.owed > 0 else 'of debt repaid'}"] if move.owed else []
    )
    why = ", ".join(filter(None, [*notes, "secret" if move.secret else ""]))
    return LedgerRow(when=when, who=move.name, change=change, why=why, worth=value, item=move.item, count=move.count)


def ledger_rows(
    newest_first: Iterable[JournalEntry],
    known: State,
    rules: Ruleset,
    calendar: Calendar,
    people: Sequence[CharacterId] | None,
    seat: Seat,
) -> list[LedgerRow]:
    """The latest lines, oldest first. Whatever they do not account for is brought forward, so they add up."""
    found: list[Move] = []
    for_gm = seat.is_gm
    for entry, is_undone in with_undone(newest_first):
        for move in () if is_undone else sorted(entry.moves, key=lambda move: move.clock)[::-1]:
            is_wanted = not move.private if people is None else move.who in people
            is_known = for_gm or (not (move.private or move.secret) and is_among(move.heard_by, seat.character))
            if is_wanted and is_known and (move.coins or move.owed or move.count):
                found.append(move)
        if len(found) >= MAX_LEDGER_ROWS:
            break
    found, rows = found[:MAX_LEDGER_ROWS], []
    for key, who in ledger.holders(known).items():
        if not who.npc if people is None else key in people:
            rest: Counter[ledger.Holding] = ledger.holdings(who)
            rest.subtract(ledger.sum_of(move for move in found if move.who == key))
            rows += [_row(rules, move, "Before", for_gm) for move in ledger.explaining(who, 0, "brought forward", rest)]
    return rows + [_row(rules, move, short_date(calendar, move.clock), for_gm) for move in reversed(found)]
