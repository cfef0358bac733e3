"""Verbs for money."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.game.characters import fields
from session_tui.game.goods import money


@verb("pay WHO +N|-N COIN...", "pay Mira +20cp", first="character")
def pay(call: Call) -> None:
    """Add coins to a purse, or take them out. Each coin is kept apart."""
    tx, people = call.tx, call.take_characters()
    amounts = [call.words.take("an amount, such as +20cp"), *call.words.remaining()]
    for coin, amount in (fields.coins(call.rules, part.text) for word in amounts for part in word.parts()):
        for who in map(tx.character, people):
            if (held := who.purse.get(coin, 0)) + amount < 0 and amount < 0:
                tx.insist([f"{who.name} has only {held:,} {coin}."])
            money.pay(tx, who.id, coin, amount)
