"""What can be done with a character, and with what they hold and know."""

from collections.abc import Iterator

from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.bestiary.entries import KeepInBestiary
from session_tui.commands.verbs.characters import effects, health, party, sheets
from session_tui.commands.verbs.combat import attacks, fights
from session_tui.commands.verbs.downtime.starting import StartTask
from session_tui.commands.verbs.goods import accounts, dealing, purses
from session_tui.commands.verbs.reference.lookups import ShowSheet
from session_tui.commands.verbs.requests.answering import AskForRoll
from session_tui.commands.verbs.rolling.checks import MakeCheck
from session_tui.commands.verbs.rolling.contests import StartContest
from session_tui.commands.verbs.story.messages import WhisperTo
from session_tui.game.goods import ledger
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import STASH
from session_tui.game.model.ids import CharacterId
from session_tui.game.powers import arsenal
from session_tui.game.sheets import sheet


def for_character(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    """`actor` is whoever would do it to them."""
    who = scope.known.characters[CharacterId(thing.key)]
    is_theirs = scope.seat.is_gm or who is scope.own
    if actor and actor.id != who.id and scope.rules.attack and not sheet.is_dead(scope.rules, who):
        aimed = {"who": actor.id, "targets": (who.id,)}
        attack = Offer("character.attack", f"{actor.name} attacks {who.name}", attacks.MakeAttack, aimed, asks=True)
        yield attack if actor.npc != who.npc else Offer(attack.name, attack.label, attack.command, aimed, True, True)
    if is_theirs:
        yield from _in_their_turn(scope, who)
        yield from _health(scope, who)
        yield from _otherwise(scope, who)
        yield from _in_the_order(scope, who)
        yield from _coming_and_going(who)
    elif not who.npc:
        yield Offer("character.whisper", "Whisper", WhisperTo, {"who": (who.id,)})
        yield Offer("fight.sheet", "Sheet", ShowSheet, {"who": who.id})


def _in_their_turn(scope: Scope, who: Character) -> Iterator[Offer]:
    known, one = scope.known, {"who": who.id}
    if who.id in known.combatants and known.combatants[who.id].holding:
        yield Offer("fight.go", "Act now", fights.TakeHeldTurn, one)
    if known.turn and known.turn.who == who.id:
        if scope.rules.attack:
            yield Offer("fight.attack", "Attack", attacks.MakeAttack, one)
        yield Offer("fight.spend", "Spend an action", fights.SpendAction, one)
    if any(each.is_spell for each in arsenal.powers_of(scope.rules, who)):
        yield Offer("character.cast", "Cast a spell", attacks.CastSpell, one)


def _health(scope: Scope, who: Character) -> Iterator[Offer]:
    them = {"who": (who.id,)}
    if who.hp is not None:
        yield Offer("character.damage", "Damage", health.DealDamage, them)
    if scope.rules.health.wounds:
        yield Offer("character.wound", "Wound", health.InflictWound, them)
    yield Offer("character.check", "Roll a check", MakeCheck, them)
    yield Offer("character.effect", "Effect or condition", effects.GiveNamedEffect, them)
    for name in dict.fromkeys(each.name for each in who.effects):
        yield Offer("character.clear", f"End {name}", effects.EndEffect, them | {"name": name})
    is_hurt = who.hp is not None and who.hp < (who.max_hp or 0)
    if is_hurt:
        yield Offer("character.restore", "Restore hit points", health.RestoreHitPoints, them)
    if is_hurt or who.wounds:
        yield Offer("character.heal", "Heal fully", health.HealHarm, them)


def _otherwise(scope: Scope, who: Character) -> Iterator[Offer]:
    one, them = {"who": who.id}, {"who": (who.id,)}
    yield Offer("fight.sheet", "Sheet", ShowSheet, one)
    yield Offer("party.edit", "Change the sheet", sheets.ChangeSheet, them, asks=True)
    yield Offer("character.contest", "Start a contest", StartContest, them)
    yield Offer("character.task", "Start a task", StartTask, one)
    yield from for_holder(scope, Thing("character", who.id), None)
    if not who.npc and scope.seat.is_gm:
        yield Offer("character.ask", "Ask the player to roll", AskForRoll, them, is_rare=True)
        yield Offer("character.whisper", "Whisper", WhisperTo, them, is_rare=True)


def _in_the_order(scope: Scope, who: Character) -> Iterator[Offer]:
    known, one, them = scope.known, {"who": who.id}, {"who": (who.id,)}
    if known.turn and known.turn.who == who.id:
        yield Offer("fight.delay", "Delay", fights.DelayTurn, one, is_rare=True)
        yield Offer("fight.ready", "Ready an action", fights.ReadyAction, is_rare=True, asks=True)
        yield Offer("table.next", "End turn", fights.EndTurn, one)
    if who.id in known.combatants:
        yield Offer("fight.initiative", "Set initiative", fights.SetInitiative, them, is_rare=True)
        yield Offer("fight.leave", "Leave the fight", fights.LeaveFight, them, is_rare=True)
    elif known.turn:
        yield Offer("fight.join", "Join the fight", fights.JoinFight, them)
    label, command = ("Up again", fights.MarkUp) if who.down else ("Mark as down", fights.MarkDown)
    yield Offer("character.down", label, command, them, is_rare=not (who.down or who.npc))


def _coming_and_going(who: Character) -> Iterator[Offer]:
    one, them = {"who": who.id}, {"who": (who.id,)}
    if who.unseen:
        yield Offer("character.hide", "Reveal", party.RevealNpcs, them)
    elif who.npc:
        yield Offer("character.hide", "Hide from players", party.HideNpcs, them, is_rare=True)
    if who.npc:
        yield Offer("bestiary.keep", "Keep in the bestiary", KeepInBestiary, one, is_rare=True)
    label, command = ("Bring back", party.UnbenchCharacters) if who.benched else ("Bench", party.BenchCharacters)
    yield Offer("party.bench", label, command, them, is_rare=not who.benched)
    yield Offer("party.rename", "Rename", party.RenameCharacter, one, is_rare=True)
    yield Offer("party.remove", "Remove", party.RemoveCharacters, them, is_rare=True)


def for_holder(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    """A purse and a pack: a character's, or the stash."""
    key = CharacterId(thing.key) or STASH
    them, is_rare = {"who": (key,)}, key != STASH
    if scope.seat.is_gm or key == scope.seat.character:
        yield Offer("character.pay", "Pay or receive coins", purses.PayCoins, them, is_rare)
        yield Offer("inventory.add", "Add an item", dealing.AddThings, them, is_rare)
        yield Offer("inventory.buy", "Buy", dealing.BuyThings, them, is_rare)
        if ledger.holders(scope.known)[key].purse:
            yield Offer("inventory.give_coins", "Give coins", dealing.GiveCoins, {"who": key}, is_rare)
    yield Offer("inventory.ledger", "Ledger", accounts.ShowLedger, them, is_rare)


def for_item(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    holder, name = thing.holder, thing.key
    if scope.seat.is_gm or holder == scope.seat.character:
        yield Offer("inventory.use", "Use one", dealing.UseThings, {"who": (holder,), "name": name})
        yield Offer("inventory.give", "Give", dealing.GiveThings, {"who": holder, "name": name})
        yield Offer("inventory.sell", "Sell", dealing.SellThings, {"who": holder, "name": name}, True, True)


def for_power(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    """A saved attack or spell."""
    if scope.seat.is_gm or thing.holder == scope.seat.character:
        yield Offer("character.cast", "Use", attacks.CastSpell, {"who": thing.holder, "name": thing.key}, asks=True)
