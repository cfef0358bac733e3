"""Using a thing up, and what that does."""

from collections.abc import Mapping

from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.goods import dealing, items
from session_tui.game.harm import blows
from session_tui.game.model.goods import STASH, Item
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.requests import Deal
from session_tui.game.powers.damage import read_plain
from session_tui.game.sheets.formula_scope import sheet_scope
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules import library
from session_tui.rules.model import Ruleset, once_per_ruleset
from session_tui.structs import replace

MAX_DOSES = 20


@once_per_ruleset
def _healing(rules: Ruleset) -> Mapping[str, str]:
    """The dice of each ware that heals, by its folded names."""
    wares = library.wares(rules)
    return {fold(name): ware.heals for key, ware in wares if ware.heals for name in (ware.title(key), *ware.aliases)}


def use(tx: Transaction, who: CharacterId, item: Item, patient: CharacterId) -> None:
    """One that the rules know to heal does so. What any other does is the GM's to say, so its notes are shown."""
    dealing.use(tx, who, item, patient)
    known, user = _healing(tx.rules), tx.holder(who)
    dice = next((known[name] for name in items.singulars(item.name) if name in known), "")
    with tx.secretly(item.secret or user.unseen):
        if dice and (healed := patient or who) != STASH:
            if item.count > MAX_DOSES:
                raise Refusal(f"At most {MAX_DOSES} {item.name} can be taken at once.")
            text = read_plain(sheet_scope(tx.rules, user).text(dice))
            doses = [blows.roll_once(tx, text, user, heals=True) for _ in range(item.count)]
            tx.costs.append(Deal(who=who, item=item))
            changes.bring_about(tx, [replace(dose, who=healed) for dose in doses])
        elif item.notes:
            tx.record(Deed("remarked", actor(user), text=item.notes))
        elif patient or "potion" in item.name.lower():
            tx.warn(f"The rules do not say what {item.name} does. If it heals, type heal WHO and its dice.")
