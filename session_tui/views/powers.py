"""Views of what a character fights with, and of what matters as their turn begins."""

from itertools import islice

from session_tui.advice import spelt_out
from session_tui.errors import Refusal
from session_tui.game.attacks import strikes
from session_tui.game.characters import effects
from session_tui.game.characters.actions import action_name, an_action
from session_tui.game.model.characters import Character
from session_tui.game.model.powers import (
    ALWAYS,
    HALF,
    HARMED,
    HIT,
    LEAVES,
    MELEE_HIT,
    SAVE,
    SPELL,
    THEIR_START,
    THEIR_TURN,
    TURN,
    TURN_END,
    Pool,
    Power,
)
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers import arsenal, pools
from session_tui.game.sheets import bodies, choices, conditions, features
from session_tui.game.sheets.skills import check_title, named_check
from session_tui.game.state import State
from session_tui.rules.model import NO_ACTION, Feature, Ruleset
from session_tui.structs import replace
from session_tui.text import listed, signed, with_count
from session_tui.views.model import PoolView, PowerView

MAX_NOTES_SHOWN = 100
MAX_POWERS_SHOWN = 3
MAX_CHOICES_SHOWN = 7
_CASES = {
    "advantage": "with advantage",
    "bloodied": "at half its hit points",
    "foe-bloodied": "if the target is at half their hit points",
    "holding": "if it holds the target",
}
_TRIGGERS = {
    HIT: "when hit",
    MELEE_HIT: "when hit in melee",
    HARMED: "when harmed",
    SPELL: "when a foe casts",
    TURN_END: "after another's turn",
    LEAVES: "when a foe moves away",
}


def pool_text(rules: Ruleset, who: Character, pool: Pool) -> str:
    return ", ".join(
        filter(None, [f"{pools.as_shown(rules, pool, pools.left(who, pool))} of {pool.size}", pools.refilled_by(pool)])
    )


def pool_views(rules: Ruleset, who: Character) -> tuple[PoolView, ...]:
    if not (who.pools or who.spent or who.powers or who.classes or who.items or (rules.pools and not who.npc)):
        return ()
    return tuple(
        PoolView(
            name=pool.name,
            title=pools.title(rules, pool.name),
            left=pools.as_shown(rules, pool, pools.left(who, pool)),
            is_tally=bool((rule := pools.rule_of(rules, pool.name)) and rule.tally),
            size=pool.size,
            text=pool_text(rules, who, pool),
        )
        for pool in pools.shown(rules, who)
    )


def _to_hit(state: State, rules: Ruleset, who: Character, power: Power) -> str:
    if not power.rolls_to_hit or rules.attack is None:
        return ""
    modifier = plan_check(state, rules, who, strikes.attack_check(rules, power), "prelude").seen_modifier
    against = f" against {power.against}" if power.against else ""
    return f"{signed(modifier)} {'ranged' if power.ranged else 'to hit'}{against}"


def _steps_text(power: Power) -> str:
    steps = [f"{step.name} {signed(step.modifier)}" if step.modifier else step.name for step in power.makes]
    return listed(with_count(name, steps.count(name)) for name in dict.fromkeys(steps))


def power_text(state: State, rules: Ruleset, who: Character, power: Power, slot: int = 0) -> str:
    """Such as “+5 to hit, 1d8+2 slashing, critical 19/×2”."""
    try:
        power = replace(arsenal.worked_out(rules, who, power, slot), cost=arsenal.cost_at(rules, who, power, slot))
        to_hit = _to_hit(state, rules, who, power)
        return terms_text(rules, power, arsenal.words_with_names(state, power), to_hit) or power.note
    except (Refusal, KeyError):
        return "no longer fits the rules"


def _given_text(rules: Ruleset, power: Power) -> str:
    """What it inflicts, and for how long. Its own effect needs no naming."""
    ruled = ((key, features.lasting(rules, key)) for key in power.inflicts if not power.chooses_effect)
    names = (key if key in rules.conditions or not rule else rule.name for key, rule in ruled)
    ending = {SAVE: "until it saves", TURN: "through the next turn", THEIR_TURN: "through its next turn"}
    ending[THEIR_START] = "until its next turn"
    lasts = " or ".join(filter(None, [ending.get(power.ending), power.time and f"for {power.time}"]))
    return f"{listed(name for name in names if name != power.name)} {lasts}".strip()


def terms_text(rules: Ruleset, power: Power, words: str, to_hit: str) -> str:
    """All that a power's terms say, once they are worked out. `words` are those that it begins with."""
    save = " or ".join(check_title(rules, named_check(rules, each)) for each in (power.save, power.or_save) if each)
    save += f" {rules.target_term} {power.dc}" if power.dc else ""
    critical = "/".join(filter(None, [str(power.threat or ""), f"×{power.times}" if power.times else ""]))
    own_pool = Pool(name="", size=0, per=power.per, recharge=power.recharge)
    parts = [
        spelt_out(words.partition(" ")[2]),
        _TRIGGERS.get(power.when, ""),
        f"{signed(power.guard)} to the defence" if power.guard else "",
        power.reduces and ("halves the damage" if power.reduces == HALF else f"{power.reduces} less damage"),
        "cancels the spell" if power.cancels else "",
        _steps_text(power),
        f"×{power.count}" if power.count not in ("", "1") else "",
        to_hit,
        " ".join([power.damage, *power.qualities, "extra on a hit" if power.extra else ""]).strip(),
        "once a turn" if power.once else "",
        ", ".join(word.replace("-", " ") for word in power.properties),
        power.heals and f"heals {power.heals}",
        power.wound and f"{power.wound} wound",
        "" if power.dr is None else f"damage rating {power.dr}",
        critical and f"critical {critical}",
        save + (" for half" if power.half else ""),
        listed(power.choose, "or", most=MAX_CHOICES_SHOWN) if power.choose[1:] else "",
        _given_text(rules, power),
        power.worsens and f"{power.worsens} on a second failure",
        power.drains and f"the {power.drains} damage lowers maximum hp",
        f"lasts {power.stays}" if power.stays not in ("", ALWAYS, power.time) else "",
        power.again and f"again with {'no action' if power.again == NO_ACTION else an_action(power.again)}",
        power.takes and f"takes {power.takes}",
        "ritual" if power.ritual else "",
        f"only if {bodies.in_words(rules, power.only)}" if power.only else "",
        f"escape {rules.target_term} {power.escape}" if power.escape else "",
        power.instead and f"{power.instead} {_CASES[power.case]}",
        "concentration" if power.concentration else "",
        f"level {power.level}" if power.level else "",
        listed("no action" if kind == NO_ACTION else action_name(kind) for kind in power.action),
        power.pool and f"{f'costs {power.cost}' if power.cost else 'from'} {pools.title(rules, power.pool)}",
        (f"{power.uses} " if power.uses > 1 or (power.uses and not power.recharge) else "")
        + (pools.refilled_by(own_pool) or ("in all" if power.uses else "")),
    ]
    return ", ".join(filter(None, parts))


def power_views(state: State, rules: Ruleset, who: Character) -> tuple[PowerView, ...]:
    own, usual = arsenal.powers_of(rules, who), arsenal.usual_attack(rules, who)
    if who.classes:  # What they fight with comes before the many things that a class can do.
        own.sort(key=lambda each: not (each.rolls_to_hit or each.is_spell))
    told = dict(choices.lines(rules, who)) if who.classes or who.feats else {}
    return tuple(
        PowerView(
            name=power.name,
            is_spell=power.is_spell,
            text=power_text(state, rules, who, power),
            note=power.note or told.get(power.name, ""),
            ready=arsenal.is_ready(rules, who, power),
            usual=power == usual,
            needs_target=power.needs_target,
            is_extra=power.extra,
            needs_turn=strikes.needs_the_turn(rules, power),
        )
        for power in own
    )


def defences(who: Character) -> list[tuple[str, str]]:
    resists = ", ".join(f"{kind} {points}" if points else kind for kind, points in who.resists.items())
    rows = {"Resists": resists, "Immune": ", ".join(who.immune), "Vulnerable": ", ".join(who.vulnerable)}
    rows |= {"Damage reduction": who.reduction, "Regeneration stopped by": ", ".join(who.stopped_by)}
    rows = {"Creature": f"{who.size} {who.kind}".strip().replace("-", " ")} | rows
    return [(label, text) for label, text in rows.items() if text]


def traits(rules: Ruleset, who: Character) -> list[tuple[str, str]]:
    """Their traits, and the features of their classes, each with its rule. A power's is shown with the power."""
    keys = (features.trait_key(rules, each) for each in who.traits)
    own = [(name, rules.traits[key].about if key else "") for name, key in zip(who.traits, keys, strict=True)]
    if not (who.classes or who.feats):
        return own
    powers = {each.name for each in arsenal.powers_of(rules, who)}
    return own + [(name, text) for name, text in choices.lines(rules, who) if name not in powers]


def _gist(rules: Ruleset, rule: Feature) -> str:
    from session_tui.views import rulebook  # Most first frames can do without it.

    return rulebook.gist(rules, rule)


def briefing(state: State, rules: Ruleset, who: Character) -> tuple[str, ...]:
    """What the GM should have in mind during this character's turn."""
    lines = [who.tactics]
    for held in conditions.held_by(rules, who):
        told = held.rule.about if held.source == "trait" else _gist(rules, held.rule)
        lines += [f"{held.name}: {told}"] if told else []
    lines += [f"{each.name}: {text}" for each in who.effects if (text := effects.upkeep_text(rules, each))]
    lines += [f"concentrates on {name}" for name in effects.concentrating_on(state, who.id)]
    if who.powers or who.pools:
        ready = [pool.name for pool in pools.shown(rules, who) if pool.recharge and pools.left(who, pool)]
        lines += [f"{listed(ready)} {'are' if ready[1:] else 'is'} ready"] if ready else []
    # The GM chooses for an NPC, so its attacks matter more than its notes, which a screen may have no room for.
    attacks = (power for power in who.powers if who.npc and (power.makes or power.has_result))
    usable = (power for power in attacks if arsenal.is_ready(rules, who, power))
    lines += [f"{each.name}: {power_text(state, rules, who, each)}" for each in islice(usable, MAX_POWERS_SHOWN)]
    lines += [who.notes] if not who.tactics and len(who.notes) <= MAX_NOTES_SHOWN else []
    return tuple(filter(None, lines))
