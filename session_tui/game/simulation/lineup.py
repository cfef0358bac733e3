"""Who would fight, with what, and what has to be left out."""

from collections import defaultdict
from collections.abc import Sequence

from session_tui.dice.cup import Cup, middle_face
from session_tui.errors import Refusal
from session_tui.game.attacks import aiming, paying
from session_tui.game.bestiary import creatures
from session_tui.game.bestiary.volumes import Index
from session_tui.game.characters import experience
from session_tui.game.model.bestiary import Encounter
from session_tui.game.model.changes import UseOptions
from session_tui.game.model.characters import Character
from session_tui.game.model.combat import Combatant, Turn
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import LEAVES, TURN_END, Power
from session_tui.game.powers import arsenal, granted
from session_tui.game.sheets import conditions, features, places, sheet
from session_tui.game.simulation import tactics
from session_tui.game.simulation.model import FightOdds, Lineup, UsablePower
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules import library
from session_tui.rules.model import NO_ACTION, GainAction, GiveEffect, PowerRule, Ruleset
from session_tui.structs import replace
from session_tui.text import listed

NO_SLOTS = "Not used, since the sheet has no slots"
MAX_FIGHTERS = 60
MAX_NAMED = 6


IGNORES_ZONES = "Zones are ignored: everyone can reach everyone, and nobody has cover"


class _Omissions:
    """Names, gathered under the reason for leaving them out."""

    def __init__(self) -> None:
        self._names: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def add(self, reason: str, name: str) -> None:
        self._names[reason][name] = None

    def sentences(self) -> tuple[str, ...]:
        return tuple(f"{reason}: {listed(names, most=MAX_NAMED)}" for reason, names in self._names.items())


def _on_stage(state: State, rules: Ruleset, encounter: Encounter | None, index: Index) -> Transaction:
    """Only the fighters, with nothing that the clock could set going."""
    tx = Transaction(State(ruleset=state.ruleset, clock=state.clock, serial=state.serial), rules, Cup(middle_face))
    is_under_way = state.turn is not None and encounter is None
    for who in state.characters.values():
        is_here = not (who.benched or who.off_stage or (encounter and who.npc) or sheet.is_dead(rules, who))
        if who.id in state.combatants if is_under_way else is_here:
            tx.update(replace(who, hidden=False, off_stage=False))
    if is_under_way:
        tx.state.turn, tx.state.order, tx.state.combatants = state.turn, state.order, dict(state.combatants)
    _require_few(len(tx.state.characters) + sum(group.count for group in (encounter.groups if encounter else ())))
    for group in encounter.groups if encounter else ():
        if (creature := index.get(group.name)) is None:
            raise Refusal(f"{group.name} is no longer in the bestiary.")
        creatures.spawn(tx, creature, group.count, hidden=False, average=True)
    return tx


def _require_few(fighters: int) -> None:
    if fighters > MAX_FIGHTERS:
        raise Refusal(f"The odds can be played out for at most {MAX_FIGHTERS} fighters, and this is {fighters:,}.")


def _why_absent(rules: Ruleset, who: Character) -> str:
    rule = aiming.attack_rules(rules)
    if who.hp is None and not rules.health.wounds:
        return "No hit points, so not in the fight"
    if not rule.defences and sheet.stat(rules, who, rule.against) is None:
        return f"No {rule.against}, so not in the fight"
    return ""


def _actions_spent(tx: Transaction, who: Character, power: Power) -> tuple[str, ...]:
    trial = tx.trial()
    trial.state.turn = Turn(round=1, who=who.id)
    trial.update(Combatant(id=who.id, serial=0, initiative=0, modifier=0))
    paying.spend_action(trial, who.id, power, UseOptions())
    return trial.state.combatants[who.id].spent


def _readies(rules: Ruleset, rule: PowerRule, spent: tuple[str, ...]) -> str | None:
    """The name of the effect with which it strengthens its user for the fight, or nothing for a further action."""
    match rule.then:
        case (GainAction(),) if not spent:
            return ""
        case (GiveEffect(who="self", name=name, time=time),) if time:
            effect = features.lasting(rules, conditions.key_named(library.effects(rules), name))
            return name if effect and (effect.modifiers or effect.resists) else None
    return None


def _is_free_extra(rules: Ruleset, who: Character, power: Power) -> bool:
    return power.once and not power.action and not arsenal.costs_of(rules, who, power)


def _usable_power(tx: Transaction, who: Character, power: Power) -> UsablePower | str:
    """The power as the tactics will use it, or else the reason why they will not."""
    rules = tx.rules
    try:
        steps, spent = arsenal.steps_of(rules, who, power), _actions_spent(tx, who, power)
    except Refusal:
        return "Not used, for want of something on the sheet"
    is_limited, kinds = bool(arsenal.costs_of(rules, who, power)), [rules.actions.kinds[kind] for kind in spent]
    harms = any(step.damage or step.wound or (step.rolls_to_hit and rules.health.wounds) for step, _ in steps)
    found = granted.rule_for(rules, who, power)
    is_of_a_class = found is not None and found[0].source == "class"
    if found and is_of_a_class and is_limited and (gives := _readies(rules, found[1], spent)) is not None:
        return UsablePower(power, spent, 0, True, gives=gives)
    if not (harms or power.heals):
        return "Not used, since it neither harms a foe nor raises a friend"
    if power.extra or (is_of_a_class and not spent):
        return "Not used, since it only adds to a hit"
    if power.takes:
        return "Not used, since it takes more than a turn"
    if power.words:
        return "Not used, since it needs a check first"
    if any(kind.off_turn for kind in kinds) or not (is_limited or any(not kind.unlimited for kind in kinds)):
        return "Not used, since it is no action of their turn"
    if tactics.lacks_slots(rules, who, power):
        return NO_SLOTS
    extras: tuple[Power, ...] = ()
    if paying.is_one_attack(power) and power.rolls_to_hit:
        extras = tuple(each for each in arsenal.powers_of(rules, who) if _is_free_extra(rules, who, each))
        power = replace(power, count=str(more + 1)) if (more := paying.extra_attacks(tx, who, power)) else power
    # Stating its actions saves working them out at every use.
    power = replace(power, action=spent or (NO_ACTION,))
    return UsablePower(
        power, spent, tactics.CAUGHT_IN_A_BLAST if power.half and not steps[1:] else 1, is_limited, extras
    )


def _usable_powers(tx: Transaction, who: Character, omissions: _Omissions) -> tuple[UsablePower, ...]:
    rules, found = tx.rules, []
    for power in arsenal.powers_of(rules, who):
        if power.when not in ("", TURN_END, LEAVES):
            if tactics.lacks_slots(rules, who, power):  # Any other is played when it is offered.
                omissions.add(NO_SLOTS, power.name)
        elif _is_free_extra(rules, who, power):
            continue
        elif isinstance(option := _usable_power(tx, who, power), str):
            omissions.add(option, power.name)
        else:
            found.append(option)
    if all(each.power.heals or each.gives is not None for each in found):
        omissions.add("No saved attack, so only a target", who.name)

    def harm(option: UsablePower) -> tuple[float, int]:
        wound = rules.health.wounds.get(option.power.wound)
        return arsenal.usual_damage(rules, who, option.power) * option.targets, wound.penalty if wound else 0

    return tuple(sorted(found, key=harm, reverse=True))


def _side(rules: Ruleset, people: Sequence[Character], nobody: str, omissions: _Omissions) -> tuple[CharacterId, ...]:
    if not any(tactics.is_standing(rules, who) for who in people):
        raise Refusal(" ".join([nobody, *(f"{each}." for each in omissions.sentences())]))
    return tuple(who.id for who in people)


def line_up(state: State, rules: Ruleset, encounter: Encounter | None, index: Index) -> Lineup:
    """The party against an encounter, or else the fight under way, or else the one that `fight` would start."""
    tx, omissions = _on_stage(state, rules, encounter, index), _Omissions()
    everyone = list(tx.state.characters.values())
    for who in everyone:
        if reason := _why_absent(rules, who):
            omissions.add(reason, who.name)
    fighters = [who for who in everyone if not _why_absent(rules, who)]
    standing_foes = [who for who in fighters if who.npc and tactics.is_standing(rules, who)]
    party = _side(rules, [who for who in fighters if not who.npc], "Nobody in the party can fight.", omissions)
    foes = _side(rules, standing_foes, "There is no foe to fight. Bring in NPCs, or name an encounter.", omissions)
    options = {who: _usable_powers(tx, tx.character(who), omissions) for who in (*party, *foes)}
    xp = sum(who.xp for who in everyone if who.npc)
    levels = [who.level for who in everyone if not who.npc]
    known = FightOdds(
        title=encounter.title if encounter else "",
        xp=xp,
        difficulty=experience.difficulty(rules, levels, xp) if xp else "",
        left_out=(*omissions.sentences(), *([IGNORES_ZONES] if places.zones_around(state) else [])),
        tactics=tactics.summary(rules),
    )
    return Lineup(tx.state, rules, party, foes, options, known)
