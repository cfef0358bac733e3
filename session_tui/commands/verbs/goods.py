"""Verbs for money."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.errors import Incomplete
from session_tui.game.goods import money
from session_tui.game.goods.coins import read_coins


@verb("pay WHO +N|-N COIN...", "pay Mira +20cp", first="character")
def pay(call: Call) -> None:
    """Add coins to a purse, or take them out. Each coin is kept apart.

    A sign covers the coins after it, so -1gp 2sp takes both.
    """
    tx, people = call.tx, call.take_characters()
    amounts = read_coins(call.rules, call.words.text(), signs_carry=True)
    if not amounts:
        raise Incomplete("Give an amount, such as +20cp.")
    for coin, amount in amounts.items():
        for who in map(tx.character, people):
            if (held := who.purse.get(coin, 0)) + amount < 0 and amount < 0:
                tx.insist([f"{who.name} has only {held:,} {coin}."])
            money.pay(tx, who.id, coin, amount)
