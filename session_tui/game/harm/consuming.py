"""Using a thing up, and what that does."""

from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.characters import actions, effects
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.goods import dealing, items
from session_tui.game.harm import blows, moments
from session_tui.game.model.changes import Deal
from session_tui.game.model.characters import Effect
from session_tui.game.model.goods import STASH, Item
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.powers.damage import read_plain
from session_tui.game.sheets import wares
from session_tui.game.sheets.formula_scope import sheet_scope
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ware
from session_tui.structs import replace

MAX_DOSES = 20


def _use_fuel(tx: Transaction, who: CharacterId, item: Item, fuel: str) -> None:
    holder = tx.holder(who)
    if stacks := items.named(holder, fuel, secrets=holder.npc):
        dealing.use(tx, who, replace(stacks[0], count=item.count), NO_ONE)
    else:
        tx.insist([f"{holder.name} has no {fuel} for the {item.name}."])


def use(tx: Transaction, who: CharacterId, item: Item, patient: CharacterId) -> None:
    """Use a thing up, or its fuel. It heals or burns if that is known of it, and otherwise its notes are shown."""
    ware = wares.named(tx.rules, item.name) or Ware()
    if ware.fuel:
        _use_fuel(tx, who, item, ware.fuel)
    else:
        dealing.use(tx, who, item, patient)
    dice, action, user = ware.heals, ware.action, tx.holder(who)
    seconds = item.lasts or (tx.span(ware.lasts, who) if ware.lasts else 0)
    with tx.secretly(item.secret or user.unseen):
        for _ in range(min(item.count, MAX_DOSES)):
            actions.spend_on_own_turn(tx, who, action, item.name)
        if seconds and (bearer := patient or who) != STASH:
            effects.give(tx, bearer, Effect(name=item.name, burns=True), seconds)
        elif seconds:
            raise Refusal(f"Somebody must carry the {item.name}.", advice="Add on and their name.")
        if ware.used and (taker := patient or who) != STASH:
            if item.count > MAX_DOSES:
                raise Refusal(f"At most {MAX_DOSES} {item.name} can be taken at once.")
            tx.costs += [] if dice or seconds else [Deal(who=who, item=item)]
            for _ in range(item.count):
                moments.carry_out(tx, taker, ware.used, sanctioned=False)
        if dice and (healed := patient or who) != STASH:
            if item.count > MAX_DOSES:
                raise Refusal(f"At most {MAX_DOSES} {item.name} can be taken at once.")
            text = read_plain(sheet_scope(tx.rules, user).text(dice))
            doses = [blows.roll_once(tx, text, user, heals=True) for _ in range(item.count)]
            tx.costs.append(Deal(who=who, item=item))
            healing = [replace(dose, who=healed) for dose in doses]
            if not tx.seat.is_gm and who in tx.state.combatants and action not in tx.rules.actions.kinds:
                changes.propose(tx, healing, took_no_action=True)
            else:
                changes.bring_about(tx, healing)
        elif item.notes:
            tx.record(Deed("remarked", actor(user), text=item.notes))
        elif not (seconds or ware.used) and (patient or "potion" in item.name.lower()):
            tx.warn(f"The rules do not say what {item.name} does.", advice="If it heals, type heal WHO and its dice.")
