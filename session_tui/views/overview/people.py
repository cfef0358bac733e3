"""Views of characters and of the fight."""

from collections.abc import Iterable
from typing import NamedTuple

from session_tui.game.attacks import aiming
from session_tui.game.characters import actions, effects, experience, health
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.combat import Combatant
from session_tui.game.model.downtime import Task
from session_tui.game.model.ids import CharacterId
from session_tui.game.plans.plan import plan_check
from session_tui.game.sheets import classes, modifiers, places
from session_tui.game.sheets.skills import named_check
from session_tui.game.state import State
from session_tui.rules.model import Ruleset
from session_tui.text import signed
from session_tui.views.goods import holdings_view, largest_first
from session_tui.views.model import ActionView, CharacterView, EffectView, FighterView, FightView, WoundView
from session_tui.views.powers import pool_views


def effect_views(state: State, rules: Ruleset, among: Iterable[Effect]) -> tuple[EffectView, ...]:
    return tuple(
        EffectView(
            name=effects.title(e),
            modifier=effects.modifier_text(rules, e),
            left=effects.time_left(state, rules, e),
            burns=e.burns,
        )
        for e in among
    )


class Occupation(NamedTuple):
    """What a character is busy with, as their view gives it."""

    busy: str = ""
    casting: str = ""
    concentrating: tuple[str, ...] = ()


def _occupations(state: State, rules: Ruleset) -> dict[CharacterId, Occupation]:
    """What each character is working on. A task begun in a fight is the more pressing."""
    working = sorted((task for task in state.tasks.values() if task.status == "working"), key=lambda t: t.in_fight)
    helping = {helper: Occupation(f"aids {task.title}") for task in working for helper in task.check.aid}
    return helping | {who: _occupation(rules, task) for task in working for who in task.workers}


def _occupation(rules: Ruleset, task: Task) -> Occupation:
    if task.needed > 1 or task.in_fight:
        is_quick = task.in_fight or task.length <= rules.time.round
        return Occupation(f"{task.title} {task.successes}/{task.needed}", task.title if is_quick else "")
    return Occupation(task.title)


def _defence(state: State, rules: Ruleset, who: Character) -> tuple[str, str]:
    if rules.attack and rules.attack.defences:
        key, plan = aiming.best_defence(state, rules, who, ranged=False)
        return key, signed(plan.modifier)
    if rules.attack and (number := modifiers.stat(rules, who, rules.attack.against)) is not None:
        return rules.stats[rules.attack.against].name, str(number)
    return "", ""


def _watch(state: State, rules: Ruleset, who: Character) -> tuple[str, str]:
    if not rules.travel.watch:
        return "", ""
    plan = plan_check(state, rules, who, named_check(rules, rules.travel.watch), "prelude")
    return plan.skill.name, signed(plan.modifier)


def _character_view(state: State, rules: Ruleset, who: Character, doing: Occupation, for_gm: bool) -> CharacterView:
    numbers = for_gm or not who.npc
    race = rules.races.get(who.race)
    return CharacterView(
        id=who.id,
        name=who.name,
        npc=who.npc,
        benched=who.benched,
        down=who.down,
        condition=health.in_words(rules, who),
        wounds=tuple(
            WoundView(kind=w.kind, penalty=w.penalty, heals=w.heals) if numbers else WoundView(kind=w.kind)
            for w in who.wounds
        ),
        effects=effect_views(state, rules, (e for e in who.effects if not e.secret)) if who.effects else (),
        busy=doing.busy,
        zone=zone.name if (zone := places.zone_of(state, who)) else "",
        casting=doing.casting,
        concentrating=doing.concentrating,
        defence=_defence(state, rules, who) if numbers else ("", ""),
        watch=("", "") if who.npc else _watch(state, rules, who),
        level=who.level if numbers else None,
        is_monster=who.npc and who.level == 1,
        race=race.name if race else who.race,
        classes=classes.title(rules, who) if who.classes else "",
        bonus=who.bonus,
        hp=who.hp if numbers else None,
        max_hp=who.max_hp if numbers else None,
        temp_hp=who.temp_hp if numbers else None,
        nonlethal=who.nonlethal if numbers else None,
        xp=experience.points_of(rules, who) if numbers else None,
        pools=pool_views(rules, who) if numbers else (),
        purse=largest_first(rules, who.purse),
        goods=holdings_view(rules, who) if not who.npc or who.purse or who.items or who.owes else None,
        away_until=who.away_until,
        granted_until=who.granted_until,
    )


class CharacterViews:
    """An unchanged character keeps the very same view, which spares a screen from drawing them again."""

    def __init__(self, for_gm: bool) -> None:
        self._for_gm = for_gm
        self._kept: dict[CharacterId, tuple[object, CharacterView]] = {}

    def of(self, state: State, rules: Ruleset) -> dict[CharacterId, CharacterView]:
        before, self._kept, busy, idle = self._kept, {}, _occupations(state, rules), Occupation()
        casters = {each.by for who in state.characters.values() for each in who.effects if each.concentration}
        for key, who in state.characters.items():
            doing = busy.get(key, idle)
            if key in casters:
                doing = doing._replace(concentrating=tuple(effects.concentrating_on(state, key)))
            left = [effects.time_left(state, rules, effect) for effect in who.effects] if who.effects else None
            tries = state.combatants[key].repeats if key in state.combatants else {}
            basis, kept = (who, rules, doing, left, tries, who.zone and places.zone_of(state, who)), before.get(key)
            if kept is None or kept[0] != basis:
                kept = basis, _character_view(state, rules, who, doing, self._for_gm)
            self._kept[key] = kept
        return {key: view for key, (_, view) in self._kept.items()}


def _fighter_view(rules: Ruleset, fighter: Combatant, pips: tuple[int, int], round_: int) -> FighterView:
    taken = actions.places_taken(rules, fighter.spent) if fighter.spent else []
    return FighterView(
        id=fighter.id,
        spent=tuple(
            ActionView(kind=kind, what=what, boxes=tuple(boxes))
            for (kind, what), boxes in zip(fighter.actions, taken, strict=True)
        ),
        pips=pips,
        targets=fighter.targets,
        has_acted=fighter.acted == round_,
        holding=fighter.holding,
        note=fighter.note,
    )


def fight_view(state: State, rules: Ruleset) -> FightView | None:
    if state.turn is None:
        return None
    acting = state.combatants[state.turn.who]
    fighters = [state.combatants[who] for who in state.order]
    pips = {spent: actions.pips(rules, spent) for spent in {fighter.spent for fighter in fighters}}
    return FightView(
        round=state.turn.round,
        turn=state.turn.who,
        can=tuple(kind for kind in actions.affordable(rules, acting.spent) if not rules.actions.kinds[kind].off_turn),
        boxes=actions.usual_turn(rules),
        off_turn=tuple(kind for kind, action in rules.actions.kinds.items() if action.off_turn),
        order=tuple(_fighter_view(rules, fighter, pips[fighter.spent], state.turn.round) for fighter in fighters),
    )
