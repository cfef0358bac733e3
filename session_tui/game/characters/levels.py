"""Gaining a level: what it gives, the choices that it opens, and whether those that were made are allowed."""

from collections.abc import Iterator, Mapping
from functools import partial

from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import class_fields, editing, fields, limits, maximum
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.model.characters import Character
from session_tui.game.powers import arsenal, pools
from session_tui.game.sheets import classes, sheet
from session_tui.game.sheets.choices import opened
from session_tui.game.sheets.field_table import KEYS_FOR_THE_GM
from session_tui.game.sheets.skills import rollables
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules import library
from session_tui.rules.formula import evaluate
from session_tui.rules.model import Choosing, Feat, Ruleset
from session_tui.structs import replace
from session_tui.text import counted, listed


def one_level_up(who: Character, key: str) -> dict[str, str]:
    """The fields of their next level, which is in the class of that key, or else in their only one."""
    if not key and who.classes[1:]:
        own = listed((each for each, _ in who.classes), "or")
        raise Incomplete(f"{who.name} has several classes. Name the one that gains the level: {own}.")
    if not (key or who.classes):
        return {"level": str(who.level + 1)}
    levels, key = dict(who.classes) or {key: who.level}, key or who.classes[0][0]
    levels[key] = levels.get(key, 0) + 1
    return {"level": str(who.level + 1), "class": class_fields.classes_text(replace(who, classes=(*levels.items(),)))}


def risen(rules: Ruleset, who: Character, values: Mapping[str, str], rolled: int | None = None) -> Character:
    """The sheet with the fields of a level. Hit points that were typed rise by as many as the level gives."""
    after = fields.with_fields(rules, who, values.items(), lambda _: 0)
    if not after.classes or not values.keys().isdisjoint(("hp", "max-hp")):
        return after
    was = who if who.classes else replace(who, classes=((after.classes[0][0], who.level),))
    own, is_typed = maximum.by_class(rules, after), class_fields.has_typed_hit_points(rules, who)
    if own is None:
        return after
    luck = 0 if rolled is None else maximum.beyond_the_fixed(rules, after, die_gained(rules, was, after), rolled)
    if is_typed:
        own += (who.max_hp or 0) - who.added_hp - (maximum.by_class(rules, was) or 0)
    return class_fields.with_maximum(replace(after, rolled_hp=after.rolled_hp + luck), own + luck)


def die_gained(rules: Ruleset, before: Character, after: Character) -> int:
    """The sides of the hit die of the class that has risen. 0 if it has none."""
    had = dict(before.classes)
    return next((rule.hit_die for key, rule, level in classes.held_by(rules, after) if level > had.get(key, 0)), 0)


def feats_for(rules: Ruleset, who: Character, choice: Choosing) -> dict[str, Feat]:
    """Those of a choice that they lack and may take."""
    own, known = classes.chosen_feats(rules, who), library.classes(rules).feats
    offered = ((key, feat) for key, feat in known.items() if feat.group in choice.feats and key not in own)
    return {key: feat for key, feat in offered if limits.may_take(rules, who, feat)}


def spells_for(rules: Ruleset, who: Character, key: str) -> dict[str, int]:
    """The level of each spell of a class that they lack and could learn at their level in it."""
    rule, level = library.classes(rules).classes[key], dict(who.classes)[key]
    highest = len(classes.slots_at(rules, classes.caster_level(rules, rule, level)))
    if rule.highest_spell is not None:
        highest = evaluate(rule.highest_spell, lambda _: level, rules.tables)
    own = {fold(each.name) for each in arsenal.learnt(rules, who)}
    spells = (
        arsenal.from_lists(rules, name, is_spell=True)
        for name in classes.spells_of(rules, rule)
        if fold(name) not in own
    )
    return {each.name: each.level for each in spells if each and each.level <= highest}


def objections(rules: Ruleset, before: Character, plain: Character, after: Character) -> Iterator[str]:
    """Against the choices that make `after` of `plain`, which is the new level with none made."""
    if not after.classes:
        return
    if len(after.classes) > len(before.classes):
        held = (rule for _, rule, _ in classes.held_by(rules, after))
        if low := [each.name for each in held if not evaluate(each.needs, sheet.basics(rules, before), rules.tables)]:
            yield f"{after.name}'s abilities are too low to combine {listed(low)} with another class."
    choices, lowest = opened(rules, before, plain), sheet.plain_score(rules)
    raised = {key: score - plain.abilities.get(key, lowest) for key, score in after.abilities.items()}
    had = classes.chosen_feats(rules, plain)
    feats = [feat for key, feat in classes.chosen_feats(rules, after).items() if key not in had]
    own = [feat.choose for feat in feats if feat.choose and feat.choose.points]
    for choice in sorted(choices, key=lambda each: (bool(each.rule.points), len(each.rule.feats))):
        taken = [each for each in feats if each.group in choice.rule.feats][: choice.number]
        feats = [each for each in feats if each not in taken]
        own += [choice.rule] * (choice.number - len(taken)) if choice.rule.points else []
    yield from (f"This level does not give {after.name} {each.name}." for each in feats)
    points, spent = sum(each.points for each in own), sum(max(0, each) for each in raised.values())
    if spent > points:
        yield f"This level gives {after.name} {counted(points, 'point')} for abilities, not {spent}."
    highest = max((each.highest or rules.abilities.highest for each in own), default=rules.abilities.highest)
    if over := [key for key, rise in raised.items() if rise > 0 and after.abilities[key] > highest]:
        yield f"A level cannot raise {listed(over)} above {highest}."


def _rises(rules: Ruleset, before: Character, after: Character) -> Iterator[Shift]:
    """The limits that are higher than they were: the caps of skills, skill points and the sizes of pools."""
    by_caps: dict[tuple[int | None, int | None], list[str]] = {}
    for key in {**dict.fromkeys(after.ranks), **after.tiers} if not rules.ranks.gives else ():
        if skill := rollables(rules).get(key.partition("/")[0]):
            caps = limits.rank_cap(rules, before, key), limits.rank_cap(rules, after, key)
            by_caps.setdefault(caps, []).append(skill.name)
    usual = limits.rank_cap(rules, before, ""), limits.rank_cap(rules, after, "")
    by_caps[usual] = ["any other skill" if by_caps.keys() - {usual} else "a skill"]
    shifts = [Shift(f"most ranks in {listed(dict.fromkeys(names), most=6)}", *caps) for caps, names in by_caps.items()]
    shifts.append(Shift("skill points", *map(partial(limits.point_budget, rules), (before, after))))
    scaled = {(each.of, each.key): each.value for each in classes.grants_of(rules, before)}
    for each in classes.grants_of(rules, after):
        is_told = each.rule.values and "value" in each.rule.about and not (each.rule.pools or each.rule.choose)
        was = scaled.get((each.of, each.key))
        shifts += [Shift(each.rule.name, was, each.value)] if is_told and was else []
    had = pools.pools_of(rules, before)
    for key, pool in pools.pools_of(rules, after).items():
        shifts.append(Shift(pools.title(rules, pool.name), had[key].size if key in had else 0, pool.size))
    return (each for each in shifts if each.before != each.after)


def room_for_ranks(rules: Ruleset, who: Character) -> dict[str, int]:
    """For each skill that can take more ranks, its cap."""
    keys = {**dict.fromkeys(who.ranks), **who.tiers, **dict.fromkeys(rules.skills)} if not rules.ranks.gives else {}
    caps = {key: limits.rank_cap(rules, who, key) for key in keys}
    return {key: cap for key, cap in caps.items() if cap is not None and cap > who.ranks.get(key, 0)}


def gain(tx: Transaction, before: Character, values: Mapping[str, str], rolled: int | None) -> Character:
    """Raise someone by one level, with the fields that were chosen, if the rules allow those."""
    rules, level = tx.rules, int(values["level"])
    if level != before.level + 1:
        raise Refusal(f"{before.name} is level {before.level} by now, so level {level} is not the next.")
    plain = risen(rules, before, {key: values[key] for key in ("level", "class") if key in values})
    after = risen(rules, before, values, rolled)
    limits.require_allowed(tx, after, before)
    tx.insist(list(objections(rules, before, plain, after)) if before.classes else [])
    had = {(each.of, each.key) for each in classes.grants_of(rules, before)}
    new = (
        each.rule.name
        for each in classes.grants_of(rules, after)
        if (each.of, each.key) not in had and not each.rule.choose
    )
    changed = editing.shifts(rules, before, after)
    learnt = [each.name for each in after.powers if arsenal.named(rules, before, each.name) is None]
    tx.record(
        Deed(
            "levelled",
            actor(tx.update(after)),
            name=classes.title(rules, after),
            amount=level,
            names=(*filter(None, new), *learnt),
            shifts=(
                *(each for each in changed if each.name not in ("level", "class", "feats", "spells", *KEYS_FOR_THE_GM)),
                *_rises(rules, before, after),
            ),
        )
    )
    return after
