"""What a fighter does with a turn. docs/odds.md states the same for the GM."""

import random
from collections.abc import Sequence

from session_tui.game.attacks import extras, paying, reacting, reactions, using
from session_tui.game.changes import changes, hits
from session_tui.game.characters import actions, effects
from session_tui.game.harm import moments
from session_tui.game.model.changes import NewWound, UseOptions
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.model.requests import HitRequest, ReactionRequest
from session_tui.game.plans.legality import why_unable
from session_tui.game.powers import arsenal, damage
from session_tui.game.requests import asking
from session_tui.game.sheets import sheet, wares
from session_tui.game.simulation.model import Lineup, UsablePower
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset

CAUGHT_IN_A_BLAST = 2
MAX_USES_IN_A_TURN = 20


def wound_limit(rules: Ruleset) -> int:
    """The penalties at which someone counts as fallen: those of the worst kind of wound."""
    return max((kind.penalty for kind in rules.health.wounds.values()), default=0)


def summary(rules: Ruleset) -> str:
    text = "All use their most harmful attack, from anywhere: the party on the weakest foe, and foes at random."
    wounds = (
        f" For these odds only, every hit wounds, and someone is out once their wounds come to −{wound_limit(rules)}."
    )
    return text + wounds if rules.health.wounds else text


def is_standing(rules: Ruleset, who: Character) -> bool:
    if who.down or who.dead or not sheet.is_standing(who):
        return False
    return not (who.wounds and 0 < wound_limit(rules) <= who.penalties)


def lacks_slots(rules: Ruleset, who: Character, power: Power) -> bool:
    """Whether it is a hero's spell that their sheet gives no way to count. A creature's is cast at will."""
    return bool(power.level) and not who.npc and not arsenal.costs_of(rules, who, power)


def answer_requests(tx: Transaction) -> None:
    """A hit that says nothing of its harm is the lightest wound, and whatever can be spent to pass a save is."""
    reacting.settle(tx)
    while tx.state.requests:
        request, wounds = next(iter(tx.state.requests.values())), tx.rules.health.wounds
        if isinstance(request, HitRequest):
            hits.remove_one(tx, request)
            if wounds and is_standing(tx.rules, tx.character(request.who)):
                kind = request.wound or min(wounds, key=lambda each: wounds[each].penalty)
                changes.apply(tx, NewWound(who=request.who, kind=kind, dr=0))
        elif isinstance(request, ReactionRequest):
            _react(tx, request)
        else:
            asking.answer(tx, request)
        moments.settle(tx)
        reacting.settle(tx)


def _react(tx: Transaction, request: ReactionRequest) -> None:
    """With the first reaction that would help."""
    own = (each for each in reacting.choices(tx, request) if not lacks_slots(tx.rules, tx.character(request.who), each))
    helpful = (each for each in own if reactions.would_help(each, request.hit))
    if power := next(helpful, None):
        reacting.answer_unasked(tx, request, power.name)
    else:
        reacting.let_pass(tx, request, aloud=False)


def _can_use(tx: Transaction, who: Character, option: UsablePower, affordable: Sequence[str]) -> bool:
    is_affordable = all(kind in affordable for kind in option.actions)
    return is_affordable and (not option.is_limited or arsenal.is_ready(tx.rules, who, option.power))


def _lacks_ammunition(rules: Ruleset, who: Character, option: UsablePower) -> bool:
    return any(wares.lacking_for(rules, who, step.name) for step, _ in arsenal.steps_of(rules, who, option.power))


def _is_wasted_on(option: UsablePower, target: Character) -> bool:
    parts = damage.parts_of(option.power.damage) if target.immune else ()
    return bool(parts) and all(part.type in target.immune for part in parts)


def _choose(
    tx: Transaction, lineup: Lineup, who: Character, enemies: list[Character], used: Sequence[UsablePower]
) -> tuple[UsablePower, list[Character]] | None:
    rules, fighter, options = tx.rules, tx.state.combatants[who.id], lineup.options[who.id]
    if who.shot_last:
        options = tuple(each for each in options if not _lacks_ammunition(rules, who, each))
    if fighter.routine:
        return next(((each, enemies[:1]) for each in options if each.power.name == fighter.routine), None)
    affordable = actions.affordable(rules, fighter.spent)
    usable = [each for each in options if _can_use(tx, who, each, affordable)]
    for option in (each for each in usable if each.gives is not None and each not in used):
        if not (option.gives and effects.named(who, option.gives)):
            return option, []
    usable = [each for each in usable if each.gives is None]
    # Of what takes no action, such as legendary actions, only the least harmful is repeated in a turn.
    once = [each for each in usable if not each.actions][:-1]
    usable = [each for each in usable if not ((each in once or each.power.again) and each in used)]
    if cure := next((each for each in usable if each.power.heals), None):
        for friend in map(tx.character, lineup.foes if who.npc else lineup.party):
            if friend.hp is not None and friend.hp <= 0 and not sheet.is_dead(rules, friend):
                return cure, [friend]
    for option in usable:
        if not option.power.heals and (targets := [each for each in enemies if not _is_wasted_on(option, each)]):
            return option, targets[: option.targets]
    return None


def _is_spent(tx: Transaction, lineup: Lineup, who: CharacterId) -> bool:
    """Whether their turn surely affords nothing more."""
    fighter = tx.state.combatants[who]
    left = {*actions.affordable(tx.rules, fighter.spent), *fighter.spare}
    has_begun = fighter.routine or fighter.attacks_left
    return not has_begun and not any(left.issuperset(each.actions) for each in lineup.options[who])


def take_turn(tx: Transaction, lineup: Lineup, who: CharacterId, chance: random.Random) -> None:
    """The party sets on the foe who is nearest to falling, and foes pick at random."""
    rules, character = tx.rules, tx.character(who)
    if who not in lineup.options or not is_standing(rules, character) or why_unable(rules, character):
        return
    if character.effects:
        shed = [key for key, rule in rules.conditions.items() if rule.ends_at_will]
        effects.end_where(tx, lambda effect: effect.condition in shed, only=who)
    used: list[UsablePower] = []
    while len(used) < MAX_USES_IN_A_TURN and not (used and _is_spent(tx, lineup, who)):
        character = tx.character(who)
        others = map(tx.character, lineup.party if character.npc else lineup.foes)
        enemies = [each for each in others if is_standing(rules, each)]
        if character.npc:
            chance.shuffle(enemies)
        else:
            enemies.sort(key=lambda each: (each.hp or 0, -each.penalties))
        if not (enemies and is_standing(rules, character)):
            return
        if (choice := _choose(tx, lineup, character, enemies, used)) is None:
            return
        option, targets = choice
        used.append(option)
        unused = (each for each in option.extras if targets and not extras.is_used(tx.state, who, each))
        added = tuple(
            e for e in unused if not paying.against_adding(tx, who, option.power, targets[0].id, UseOptions(), e)
        )
        using.use(tx, who, option.power, [each.id for each in targets], UseOptions(extras=added))
        answer_requests(tx)
