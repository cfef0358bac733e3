"""What can be done with a character, and with what they know."""

from collections.abc import Iterator

from session_tui.commands.offers import zones
from session_tui.commands.offers.goods import for_holder
from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.offers.requests import answers_to, for_hits_on
from session_tui.commands.offers.scenes import for_someone
from session_tui.commands.offers.treating import to_treat
from session_tui.commands.parameters.recipes import recipes_within_reach
from session_tui.commands.parameters.targets import foes_of, helps
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.bestiary.entries import KeepInBestiary
from session_tui.commands.verbs.characters import effects, health, levels, party, sheets
from session_tui.commands.verbs.combat import attacks, fights, powers
from session_tui.commands.verbs.combat.pools import AdjustPool, GivePool
from session_tui.commands.verbs.combat.together import AttackTogether
from session_tui.commands.verbs.combat.using import UsePool, UsePower
from session_tui.commands.verbs.combat.zones import MoveInOrder
from session_tui.commands.verbs.downtime import living, starting, tasks
from session_tui.commands.verbs.goods import dealing
from session_tui.commands.verbs.goods.charges import UseCharges
from session_tui.commands.verbs.reference.lookups import LookUpOwn
from session_tui.commands.verbs.reference.showing import ShowSheet
from session_tui.commands.verbs.requests.answering import AskForRoll
from session_tui.commands.verbs.requests.reacting import SetReaction
from session_tui.commands.verbs.requests.trusting import TrustPlayers
from session_tui.commands.verbs.rolling.checks import MakeCheck
from session_tui.commands.verbs.rolling.contests import StartContest
from session_tui.commands.verbs.story.messages import WhisperTo
from session_tui.commands.verbs.story.undoing import UndoStep
from session_tui.game.attacks import extras, reactions, strikes
from session_tui.game.characters import actions, letting_go
from session_tui.game.combat import together
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, granted, pools
from session_tui.game.requests import grants
from session_tui.game.sheets import sheet
from session_tui.rules import library
from session_tui.structs import replace
from session_tui.text import listed


def for_character(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    """The offers for a character. `actor` is whoever would do something to them."""
    who = scope.known.characters[CharacterId(thing.key)]
    if scope.seat.is_gm or who is scope.own:
        for request in scope.known.requests.values():
            yield from answers_to(scope, request) if request.who == who.id else ()
    yield from for_hits_on(scope, who)
    if actor and actor.id != who.id:
        yield from _aimed_at(scope, actor, who)
        yield from zones.to_close_in(scope, actor, who)
    if scope.seat.is_gm or who is scope.own:
        yield from _in_their_turn(scope, who)
        yield from _health(scope, who) if scope.seat.is_gm else _own_health(scope, who)
        yield from to_treat(scope, who)
        yield from zones.to_move(scope, who)
        yield from zones.to_slip_away(scope, who)
        yield from _at_any_time(scope, who)
        yield from _in_the_order(scope, who)
        yield from zones.for_zones(scope, who)
        yield from for_someone(scope, who)
        yield from _coming_and_going(who)
        return
    if (own := scope.own) and not (who.npc and who.down):
        yield from _theirs_to_end(scope, who)
        yield from () if who.npc else to_treat(scope, who)
        yield Offer("character.contest", "Start a contest", StartContest, {"opponents": (who.id,)})
        yield from [Offer("inventory.give", "Give an item", dealing.GiveThings, {"to": who.id})] if own.items else ()
        yield from [Offer("inventory.give_coins", "Give coins", dealing.GiveCoins, {"to": who.id})] if own.purse else ()
    if not who.npc:
        yield Offer("character.whisper", "Whisper", WhisperTo, {"who": (who.id,)})
        yield Offer("fight.sheet", "Sheet", ShowSheet, {"who": who.id})


def _cannot_act(scope: Scope, who: Character) -> bool:
    """Whether this seat is offered no deed of theirs. The GM may have the dying act, and a player may not."""
    return sheet.is_out(scope.rules, who) or (not scope.seat.is_gm and sheet.is_felled(scope.rules, who))


def _must_wait(scope: Scope, who: Character, power: Power) -> bool:
    """Whether that power must wait for their turn. The GM may have anyone act out of turn, and a player may not."""
    return (
        actions.is_waiting(scope.known, who.id) and not scope.seat.is_gm and strikes.needs_the_turn(scope.rules, power)
    )


def _may_attack(scope: Scope, who: Character) -> bool:
    return scope.rules.attack is not None and not _must_wait(scope, who, Power(name=""))


def _spells_at_hand(scope: Scope, who: Character) -> list[Power]:
    return [each for each in arsenal.powers_of(scope.rules, who) if each.is_spell and not _must_wait(scope, who, each)]


def _features_at_hand(scope: Scope, who: Character) -> list[Power]:
    usable = (each for each in granted.to_use(scope.rules, who) if not (each.extra or each.when))
    return [each for each in usable if arsenal.is_ready(scope.rules, who, each) and not _must_wait(scope, who, each)]


def _aimed_at(scope: Scope, actor: Character, who: Character) -> Iterator[Offer]:
    """The actor's attack on someone, and a spell that suits their side."""
    if sheet.is_dead(scope.rules, who) or _cannot_act(scope, actor):
        return
    yield from _after_a_hit(scope, actor, who)
    aimed, is_friend = {"who": actor.id, "targets": (who.id,)}, actor.npc == who.npc
    attack = Offer("character.attack", f"{actor.name} attacks {who.name}", attacks.MakeAttack, aimed, is_friend, True)
    attack = replace(attack, open=("targets",), label_for_all=f"{actor.name} attacks them")
    yield from [attack] if _may_attack(scope, actor) else ()
    yield from () if is_friend else _as_a_band(scope, actor, who)
    spells = [each for each in _spells_at_hand(scope, actor) if not each.extra]
    if spell := next((each for each in spells if helps(scope, actor, each) == is_friend), None):
        casts, values = f"{actor.name} casts {'on' if is_friend else 'at'}", aimed | {"name": spell.name}
        cast = Offer("character.cast_at", f"{casts} {who.name}", attacks.CastSpell, values, asks=True)
        yield replace(cast, open=("name", "targets"), label_for_all=f"{casts} them")


def _as_a_band(scope: Scope, leader: Character, target: Character | None = None) -> Iterator[Offer]:
    """The offer to have all the copies of an NPC attack, in their side's turn. At one target go those in the leader's
    zone, and else all.
    """
    if not (scope.seat.is_gm and leader.npc and scope.rules.attack and together.is_sides_turn(scope.known, leader.id)):
        return
    band = [who for who in together.band_of(scope.known, scope.rules, leader) if not target or who.zone == leader.zone]
    foes = [target] if target else [who for who in foes_of(scope, leader) if not sheet.is_felled(scope.rules, who)]
    if band[1:] and foes:
        values = {"who": tuple(who.id for who in band), "targets": tuple(who.id for who in foes)}
        they = f"{leader.plain_name} ×{len(band)} attack"
        label = f"{they} {target.name if target else 'together'}"
        yield Offer(
            "fight.together", label, AttackTogether, values, asks=True, open=("targets",), label_for_all=f"{they} them"
        )


def _after_a_hit(scope: Scope, who: Character, whom: Character | None = None) -> Iterator[Offer]:
    """The extra damage that they can add to the hit which they have just made, on `whom` if that is given."""
    if (hit := extras.last_hit(scope.known, who.id)) and (whom is None or whom.id == hit.whom):
        for power in arsenal.powers_of(scope.rules, who):
            is_open = power.extra and power.name not in hit.extras and not extras.is_used(scope.known, who.id, power)
            if is_open and arsenal.is_ready(scope.rules, who, power):
                values = {"who": who.id, "name": power.name, "targets": (hit.whom,)}
                yield Offer("character.extra", f"Add {power.name} to the hit", attacks.CastSpell, values, asks=True)


def _in_their_turn(scope: Scope, who: Character) -> Iterator[Offer]:
    """What they can do with their actions. Most of it is rare while another has the turn."""
    known, rules, one = scope.known, scope.rules, {"who": who.id}
    fighter, has_turn = known.combatants.get(who.id), known.turn is not None and known.turn.who == who.id
    if _cannot_act(scope, who):
        return
    yield from _after_a_hit(scope, who)
    if fighter and fighter.holding:
        yield Offer("fight.go", "Act now", fights.TakeHeldTurn, one)
    if fighter and (
        working := [task.id for task in known.tasks.values() if task.status == "working" and task.who == who.id]
    ):
        yield Offer("fight.work", "Go on with the work", tasks.WorkNow, {"named": tuple(working)}, not has_turn)
    yield from _as_a_band(scope, who)
    if _may_attack(scope, who) and known.characters.keys() - {who.id}:
        yield Offer("fight.attack", "Attack", attacks.MakeAttack, one, is_rare=not has_turn)
    if spells := _spells_at_hand(scope, who):
        first = {} if has_turn or not fighter else {"name": spells[0].name}
        yield Offer("character.cast", "Cast a spell", attacks.CastSpell, one | first, asks=True, open=("name",))
    if usable := _features_at_hand(scope, who):
        first = one | {"name": usable[0].name}
        yield Offer("character.feature", "Use a feature", UsePower, first, asks=True, open=("name",))
    common = (each for each in granted.for_anyone(rules, who) if not each.is_an_attack) if fighter else ()
    if names := [each.name for each in common if not _must_wait(scope, who, each)]:
        label, first = listed(names, "or", most=5).capitalize(), one | {"name": names[0]}
        yield Offer("fight.common", label, UsePower, first, not has_turn, True, ("name",))
    if fighter and has_turn:
        left = {"action": next(iter(actions.affordable(rules, fighter.spent)), "")}
        label = "Spend part of the turn"
        yield Offer("fight.spend", label, fights.SpendAction, one, not scope.seat.is_gm, answers=left)
    if not scope.seat.is_gm and not actions.obstacle_to_taking_back(known, who.id):
        yield Offer("table.undo", "Take back my last action", UndoStep)
    for kind in actions.affordable(rules, fighter.spent) if fighter else ():
        if has_turn or rules.actions.kinds[kind].off_turn:
            label = f"Spend {actions.an_action(kind)}"
            yield Offer(
                f"act.{kind}", label, fights.SpendAction, one | {"action": kind}, scope.seat.is_gm or not has_turn
            )


def _health(scope: Scope, who: Character) -> Iterator[Offer]:
    """What the GM can do to them: harm, a check, effects and healing."""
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
        yield Offer("character.restore", "Heal hit points", health.RestoreHitPoints, them)
    for kind in dict.fromkeys(each.kind for each in who.wounds) if who.wounds[1:] else ():
        yield Offer("character.heal_wound", f"Heal a {kind} wound", health.HealHarm, them | {"kind": kind}, True)
    if is_hurt or who.wounds:
        yield Offer("character.heal", "Heal fully", health.HealHarm, them)
    if who.hp is not None:
        yield Offer("character.temporary", "Temporary hit points", health.GiveTemporaryPoints, them, True)


def _theirs_to_end(scope: Scope, who: Character) -> Iterator[Offer]:
    """The effects on someone that this player may end."""
    own = scope.seat.character
    for name in dict.fromkeys(each.name for each in who.effects):
        if not letting_go.obstacle(scope.known, scope.rules, own, who.id, name):
            yield Offer("character.clear", f"End {name}", effects.EndEffect, {"who": (who.id,), "name": name})


def _own_health(scope: Scope, who: Character) -> Iterator[Offer]:
    """What a player can do to their own character: a check, ending effects, and hit points."""
    them = {"who": (who.id,)}
    yield Offer("character.check", "Roll a check", MakeCheck, them)
    yield from _theirs_to_end(scope, who)
    if who.hp is not None:
        yield Offer("character.damage", "Lose or regain hit points", health.AdjustHitPoints, them)
        yield Offer("character.temporary", "Temporary hit points", health.GiveTemporaryPoints, them, True)


def _at_any_time(scope: Scope, who: Character) -> Iterator[Offer]:
    """What needs no turn: pools, the sheet, work, goods, saving powers, and dealing with their player."""
    known, rules, one, them = scope.known, scope.rules, {"who": who.id}, {"who": (who.id,)}
    in_a_fight, shown = who.id in known.combatants, pools.shown(rules, who)
    for pool in shown:
        rule, left = pools.rule_of(rules, pool.name), pools.left(who, pool)
        if left and pool.dawn is None and not (rule and rule.tally) and not arsenal.named(rules, who, pool.name):
            label, is_rare = f"Spend: {pools.label(rules, pool.name)}", in_a_fight or not (rule and rule.used)
            yield Offer("character.use", label, UsePool, them | {"name": pool.name}, is_rare, True, note=f"{left} left")
    yield Offer("fight.sheet", "Sheet", ShowSheet, one)
    yield Offer("character.rules", "Look up a rule on the sheet", LookUpOwn, one, True, True)
    yield Offer("party.edit", "Change the sheet", sheets.ChangeSheet, them, in_a_fight, asks=True)
    if not who.improvised:
        yield Offer("character.level", "Gain a level", levels.GainLevel, them, is_rare=True, asks=True)
    yield Offer("character.contest", "Start a contest", StartContest, them)
    yield Offer("character.task", "Start a task", starting.StartTask, one, in_a_fight)
    if not in_a_fight and any(recipes_within_reach(scope)):
        yield Offer("tasks.make", "Make from a recipe", starting.FollowRecipe, one, scope.seat.is_gm)
    if not in_a_fight and not who.npc and (scope.seat.is_gm or grants.is_open(known, who.id)):
        yield Offer("tasks.fill", "Fill idle days with paid work", living.FillDays, them, True, True)
    for offer in for_holder(scope, Thing("character", who.id), None):
        yield replace(
            offer, is_rare=offer.is_rare or (in_a_fight and offer.command not in (dealing.UseThings, UseCharges))
        )
    yield Offer("character.weapon", "Save an attack", powers.SaveWeapon, them, True)
    if rules.spells.known or library.has_spells(rules.library):
        yield Offer("character.spells", "Add spells from the list", powers.AddSpells, them, True)
    yield Offer("character.spell", "Save a spell", powers.SaveSpell, them, True)
    if reactions.settable(rules, who):
        yield Offer("character.react", "Set when to use a reaction", SetReaction, one, True)
    yield Offer("character.pool", "Give a pool of uses", GivePool, them, True)
    if shown:
        yield Offer("character.refill", "Refill or drain a pool", AdjustPool, them, True)
    if not who.npc:
        yield Offer("character.experience", "Give experience", health.AwardExperience, them, True)
        yield Offer("character.ask", "Ask the player to roll", AskForRoll, them, is_rare=True)
        is_trusted = who.id in known.trusted
        label = "Stop trusting the player" if is_trusted else "Trust the player"
        values = them | {"is_withdrawn": True} if is_trusted else them
        yield Offer("character.trust", label, TrustPlayers, values, is_rare=True)
        hearers = them if scope.seat.is_gm else {}
        yield Offer("character.whisper", "Whisper", WhisperTo, hearers, is_rare=scope.seat.is_gm or in_a_fight)


def _in_the_order(scope: Scope, who: Character) -> Iterator[Offer]:
    """What changes their place in a fight, or takes them into or out of it."""
    known, one, them = scope.known, {"who": who.id}, {"who": (who.id,)}
    if known.turn and known.turn.who == who.id:
        yield Offer("fight.delay", "Delay", fights.DelayTurn, one, is_rare=True)
        yield Offer("fight.ready", "Ready an action", fights.ReadyAction, is_rare=True, asks=True)
        yield Offer("table.next", "End turn", fights.EndTurn, one)
    if who.id in known.combatants:
        yield Offer("fight.initiative", "Set initiative", fights.SetInitiative, them, is_rare=True)
        place = known.order.index(who.id)
        for name, way, side, step in (("earlier", "up", "before", -1), ("later", "down", "after", 1)):
            if 0 <= place + step < len(known.order):
                beside = one | {"side": side, "neighbour": known.order[place + step]}
                yield Offer(f"fight.{name}", f"Move {way} the order", MoveInOrder, beside, is_rare=True)
        yield Offer("fight.leave", "Leave the fight", fights.LeaveFight, them, is_rare=True)
    elif known.turn:
        yield Offer("fight.join", "Join the fight", fights.JoinFight, them)
    is_down = who.down or (who.dead and who.hp is None)
    label, command = ("Up again", fights.MarkUp) if is_down else ("Mark as down", fights.MarkDown)
    yield Offer("character.down", label, command, them, is_rare=not (is_down or who.npc))
    if not (who.npc or sheet.is_dead(scope.rules, who)):
        yield Offer("character.dead", "Mark as dead", fights.MarkDown, them | {"dead": True}, is_rare=True)


def _coming_and_going(who: Character) -> Iterator[Offer]:
    """What hides, keeps, benches, renames or removes them."""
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


def for_power(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    """The offers for a saved attack or spell."""
    who = scope.known.characters[thing.holder]
    power = arsenal.named(scope.rules, who, thing.key)
    if power is None or not (scope.seat.is_gm or who is scope.own):
        return
    if not _must_wait(scope, who, power):
        using = UsePower if power in granted.to_use(scope.rules, who) else attacks.CastSpell
        yield Offer("character.cast", "Use", using, {"who": who.id, "name": thing.key}, asks=True)
    if power in who.powers:
        saved = {"who": (thing.holder,), "name": thing.key}
        command = powers.SaveSpell if power.is_spell else powers.SaveWeapon
        yield Offer("power.edit", "Change", command, saved, asks=True)
        yield Offer("power.remove", "Remove", command, saved | {"is_removed": True}, is_rare=True)
