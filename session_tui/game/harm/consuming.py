"""Using a thing up, and what that does."""

from collections.abc import Mapping

from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.characters import actions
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
def _usable(rules: Ruleset) -> Mapping[str, tuple[str, str]]:
    """What each ware heals and the action that it takes, by its folded names, if it has either."""
    wares = ((key, ware) for key, ware in library.wares(rules) if ware.heals or ware.action)
    return {fold(name): (ware.heals, ware.action) for key, ware in wares for name in (ware.title(key), *ware.aliases)}


def use(tx: Transaction, who: CharacterId, item: Item, patient: CharacterId) -> None:
    """One that the rules know to heal does so. What any other does is the GM's to say, so its notes are shown."""
    dealing.use(tx, who, item, patient)
    known, user = _usable(tx.rules), tx.holder(who)
    dice, action = next((known[name] for name in items.singulars(item.name) if name in known), ("", ""))
    with tx.secretly(item.secret or user.unseen):
        for _ in range(min(item.count, MAX_DOSES)):
            actions.spend_on_own_turn(tx, who, action, item.name)
        if dice and (healed := patient or who) != STASH:
            if item.count > MAX_DOSES:
                raise Refusal(f"At most {MAX_DOSES} {item.name} can be taken at once.")
            text = read_plain(sheet_scope(tx.rules, user).text(dice))
            doses = [blows.roll_once(tx, text, user, heals=True) for _ in range(item.count)]
            tx.costs.append(Deal(who=who, item=item))
            healing = [replace(dose, who=healed) for dose in doses]
            if tx.seat.is_gm:
                changes.bring_about(tx, healing)
            else:
                changes.propose(tx, healing, who in tx.state.combatants and action not in tx.rules.actions.kinds)
        elif item.notes:
            tx.record(Deed("remarked", actor(user), text=item.notes))
        elif patient or "potion" in item.name.lower():
            tx.warn(f"The rules do not say what {item.name} does.", advice="If it heals, type heal WHO and its dice.")
