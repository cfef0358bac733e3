"""Finding the keys of a GM's own ruleset that are sound, but could never have any effect where they stand."""

from collections.abc import Iterator

from session_tui.rules import aims, library, model
from session_tui.rules.model import Condition, Consequences, Feature, Modifier, Ruleset, Use
from session_tui.rules.yamlfile import Place

Idle = tuple[Place, str]
"""A key's place, and why it does nothing."""

_OF_A_CIRCUMSTANCE = ("aliases", "implied", "group")
_OF_A_CHECK = (
    "target",
    "target-times",
    "time",
    "time-times",
    "forbids",
    "must-roll",
    "fails",
    "misses",
    "note",
    "passes",
    "steadying",
)
_OF_WHAT_IS_GIVEN = ("stacks", "several", "spares", "once", "ends-at-will", "sustained", "personal")
_BLANK = Modifier()
_HAVE_A_BASE = ("stat:", "ability:", aims.DAMAGE_DIE, aims.DAMAGE_FACE)


def _given(modifier: Modifier, keys: tuple[str, ...]) -> Iterator[str]:
    return (key for key in keys if getattr(modifier, key.replace("-", "_")) != getattr(_BLANK, key.replace("-", "_")))


def _in_a_check(place: Place, modifier: Modifier, is_circumstance: bool) -> Iterator[Idle]:
    for key in _given(modifier, ("to", "in-totals", "base", "critical")):
        yield (*place, key), "only a feature's modifier takes it"
    for key in () if is_circumstance else _given(modifier, _OF_A_CIRCUMSTANCE):
        yield (*place, key), "only a circumstance takes it"


def _is_rolled(rules: Ruleset, aim: str) -> bool:
    uses = (use for skill in (rules.skills | rules.checks).values() for use in (skill, *skill.uses.values()))
    kind, _, key = aim.partition(":")
    if kind == "stat":
        return key == aims.INITIATIVE or any(key in (use.stat, use.total) for use in uses)
    return kind != "ability" and aim not in (aims.MAX_HP, aims.DAMAGE, aims.DAMAGE_TAKEN)


def _in_a_feature(rules: Ruleset, place: Place, written: Modifier) -> Iterator[Idle]:
    (modifier,) = aims.resolved(rules, (written,))
    is_rolled = not modifier.to or any(_is_rolled(rules, aim) for aim in modifier.to)
    is_damage = not {aims.DAMAGE, aims.DAMAGE_TAKEN}.isdisjoint(modifier.to)
    for key in _given(modifier, _OF_A_CIRCUMSTANCE):
        yield (*place, key), "only a circumstance takes it"
    for key in () if is_rolled else _given(modifier, (*_OF_A_CHECK, "advantage", *(() if is_damage else ("dice",)))):
        yield (*place, key), "nothing that it is aimed at is a check"
    if modifier.critical and aims.ATTACKERS not in modifier.to:
        yield (*place, "critical"), "it is not aimed at attackers"
    if modifier.base is not None and not any(aim.startswith(_HAVE_A_BASE) for aim in modifier.to):
        yield (*place, "base"), "it is not aimed at a stat or an ability"


def _in_consequences(rules: Ruleset, place: Place, listed: Consequences, use: Use | None = None) -> Iterator[Idle]:
    lasting = {**library.effects(rules), **rules.conditions}
    for index, each in enumerate(listed):
        here = (*place, index)
        if isinstance(each, model.GiveEffect):
            rule = lasting.get(each.name.lower().replace(" ", "-"))
            if each.value and rule and not rule.valued:
                yield (*here, "value"), f"{each.name} is not valued"
            if each.restores and not each.time:
                yield (*here, "restores"), "the effect has no time to run out"
            if each.once and not (each.modifiers or rule):
                yield (*here, "once"), "the effect has no modifier to use up"
            for at, modifier in enumerate(each.modifiers):
                yield from _in_a_feature(rules, (*here, "modifiers", at), modifier)
        elif isinstance(each, model.ClearEffect) and each.value and not each.time:
            yield (*here, "value"), "no time is taken off"
        elif isinstance(each, model.ResetRepeats) and not (use and use.repeats):
            yield (*here, "do"), "no repeats are counted here"
        elif isinstance(each, model.Treat) and not (use and rules.health.wounds):
            yield (*here, "do"), "it needs a roll, and a game with wounds"


def _of_feature(rules: Ruleset, place: Place, feature: Feature) -> Iterator[Idle]:
    is_given = place[0] in ("conditions", "effects")
    for index, modifier in enumerate(feature.modifiers):
        yield from _in_a_feature(rules, (*place, "modifiers", index), modifier)
    for field in feature.at.__struct_fields__:
        inner, listed = (*place, "at", field.replace("_", "-")), getattr(feature.at, field)
        yield from _in_consequences(rules, inner, listed)
        if listed and field in ("gained", "ends") and not is_given:
            yield inner, "only a condition or an effect is gained and ends"
    for key, power in feature.powers.items():
        yield from _in_consequences(rules, (*place, "powers", key, "then"), power.then)
    if isinstance(feature, Condition):
        for key in () if is_given else (key for key in _OF_WHAT_IS_GIVEN if getattr(feature, key.replace("-", "_"))):
            yield (*place, key), "a trait is not given, and does not end"
        if is_given and feature.stacks and not feature.valued:
            yield (*place, "stacks"), "it is not valued"
        elif is_given and feature.stacks and feature.several:
            yield (*place, "stacks"), "each of several keeps its own number"
        if feature.ending_takes and not feature.ends_at_will:
            yield (*place, "ending-takes"), "it does not end at will"


def _of_use(rules: Ruleset, place: Place, use: Use, own: list[Use]) -> Iterator[Idle]:
    """`own` are the use and any that inherit from it. A key does something if it does so in any of them."""
    for key, modifier in use.circumstances.items():
        yield from _in_a_check((*place, "circumstances", key), modifier, is_circumstance=True)
    for key, modifier in use.modifiers.items():
        yield from _in_a_check((*place, "modifiers", key), modifier, is_circumstance=False)
    counting = next((each for each in own if each.repeats), use)
    for key, outcome in use.outcomes.items():
        yield from _in_consequences(rules, (*place, "outcomes", key, "then"), outcome.then, counting)
    yield from _in_consequences(rules, (*place, "finish"), use.finish, counting)
    if not counting.repeats:
        yield from (((*place, key), "no repeats are counted") for key in ("counter", "lapses"))


def _of_misses(rules: Ruleset, key: str, word: str) -> Iterator[Idle]:
    """For a check that attacks are rolled with."""
    if skill := rules.rollable(key):
        place = ("skills" if key in rules.skills else "checks", key, *(("uses", word) if word in skill.uses else ()))
        for name, band in skill.uses.get(word, skill).outcomes.items():
            if band.fail_by and band.damage is not None:
                yield (*place, "outcomes", name, "damage"), "a miss rolls no damage"


def idle_keys(rules: Ruleset) -> Iterator[Idle]:
    """Each place where a key would do nothing, and why. One that no file has written is no fault."""
    for place, feature in rules.features():
        yield from _of_feature(rules, place, feature)
    for key, modifier in rules.circumstances.items():
        yield from _in_a_check(("circumstances", key), modifier, is_circumstance=True)
    for section, skills in (("skills", rules.skills), ("checks", rules.checks)):
        for key, skill in skills.items():
            yield from _of_use(rules, (section, key), skill, [skill, *skill.uses.values()])
            for name, use in skill.uses.items():
                yield from _of_use(rules, (section, key, "uses", name), use, [use])
            if skill.specialities and skill.specialities.own_ranks:
                yield (section, key, "specialities", "picks"), "each speciality has its own ranks"
    for key, rest in rules.rests.items():
        yield from _in_consequences(rules, ("rests", key, "then"), rest.then)
    for name in dict.fromkeys((rules.attack.melee, rules.attack.ranged)) if rules.attack else ():
        yield from _of_misses(rules, *name.partition(" ")[::2])
    if rules.attack and rules.attack.defences:
        yield ("attack", "against"), "attacks are met by defences"
        yield ("attack", "critical", "confirm"), "there is no number for a second roll to reach"
    if rules.health.dead_at is None and not rules.health.dying_at_zero:
        for key in ("felled", "dying-note", "healing-stabilizes"):
            yield ("health", key), "nobody can be dying without dead-at or dying-at-zero"
