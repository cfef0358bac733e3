"""The attacks and spells that a character has: on the sheet, in their hands, and in the ruleset's lists."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import MAX_STEPS, AttackStep, Pool, Power
from session_tui.game.powers import damage, granted, improving, item_spells, pools
from session_tui.game.sheets import classes, features, sheet, wares
from session_tui.game.sheets.formula_scope import sheet_scope
from session_tui.game.state import State
from session_tui.names import fold
from session_tui.quoting import quoted
from session_tui.rules import library
from session_tui.rules.formula import PLACEHOLDER
from session_tui.rules.model import Ruleset, once_per_ruleset
from session_tui.structs import replace

_MAY_HOLD_FORMULAS = ("damage", "heals", "dc", "count", "lasts", "stays", "reduces")
MAX_POWERS = 100
FREE = "Free"
"""With a spell's name after it, the name of a pool that casts that spell with no slot."""
NOT_HERE = "someone not here"
"""Stands for a character whom a spell names, and who has been removed or is out of sight."""
_ID_OR_QUOTES = re.compile(r'"[^"]*"|(?<![^\s=,])@(\w+)')


@once_per_ruleset
def _listed_spells(rules: Ruleset) -> Mapping[str, str]:
    listed = {name: library.fitted(rules, spell.words) for name, spell in library.spells(rules.library).items()}
    return {**listed, **rules.spells.known}


@once_per_ruleset
def _listed_weapons(rules: Ruleset) -> Mapping[str, str]:
    plain = (Item(name=ware.title(key), attack=ware.attack) for key, ware in library.wares(rules) if not ware.of)
    return {item.name: wares.attack_words(rules, item) for item in plain if item.attack}


def listed_words(rules: Ruleset, is_spell: bool) -> Mapping[str, str]:
    """The words of each weapon or spell that the ruleset knows, by its name."""
    return _listed_spells(rules) if is_spell else _listed_weapons(rules)


def from_lists(rules: Ruleset, name: str, is_spell: bool) -> Power | None:
    listed, wanted = listed_words(rules, is_spell), fold(name)
    known = next((each for each in listed if fold(each) == wanted), None)
    if known is None:
        return None
    return granted.read(rules, Power(name=known, is_spell=is_spell), listed[known])


def mended(rules: Ruleset, power: Power, even_if_unlisted: bool = False) -> Power:
    """A spell that still does what an earlier release listed for it, with today's rule. What its owner changed stays.

    A creature may have it under another name, with the spell's own at the start of the note. With `even_if_unlisted`,
    one that was saved as only a name and a cost, since that release did not list it, gets its rule too.
    """
    former = library.former_spells(rules.library) if power.is_spell else {}
    names = (power.name.partition(" (")[0], power.note.partition(";")[0]) if former else ()
    name = next((each for each in former if fold(each) in map(fold, names)), power.name * even_if_unlisted)
    if not (former and name) or name in rules.spells.known or not (new := from_lists(rules, name, is_spell=True)):
        return power
    old = granted.read(rules, Power(name=name, is_spell=True), former.get(name, ""))
    if any(getattr(power, key) != getattr(old, key) for key in ("words", "inflicts", "lasts", "stays", "takes", "aim")):
        return power
    if (bool(power.damage), bool(power.heals), power.save) != (bool(old.damage), bool(old.heals), old.save):
        return power
    usual = (key for key in Power.__struct_fields__ if key != "name" and getattr(power, key) == getattr(old, key))
    changed: dict[str, Any] = {key: getattr(new, key) for key in usual}
    today = replace(power, **changed)
    if old.note in ("", power.note):
        return today
    return replace(today, note="; ".join(filter(None, today.note.replace(old.note, new.note).split("; "))))


def read_entry(rules: Ruleset, entry: str, is_spell: bool) -> Power:
    """One of a sheet's list. Words that do not say what it does add to the ruleset's weapon or spell of that name."""
    from session_tui.game.powers.notation import split_entry

    name, words = split_entry(entry)
    with suppress(Refusal):
        own = granted.read(rules, Power(name=name, is_spell=is_spell), words)
        if (today := mended(rules, own)) is not own or own.damage or own.heals or own.words or own.makes or own.save:
            return today
    base = from_lists(rules, name, is_spell) or Power(name=name, is_spell=is_spell)
    return granted.read(rules, replace(base, name=name), words)


def with_powers(who: Character, powers: Iterable[Power]) -> Character:
    """The sheet with these powers, each in place of any of its name."""
    kept = {fold(each.name): each for each in (*who.powers, *powers)}
    if len(kept) > MAX_POWERS:
        raise Refusal(f"A character can have at most {MAX_POWERS} attacks and spells.")
    return replace(who, powers=tuple(kept.values()))


def without(who: Character, name: str) -> Character:
    return replace(who, powers=tuple(each for each in who.powers if fold(each.name) != fold(name)))


def with_names(state: State, who: Character) -> Character:
    """The sheet for showing or exporting, with a name for each id in its spells."""
    if not any("@" in each.words for each in who.powers):
        return who
    return replace(who, powers=tuple(replace(each, words=words_with_names(state, each)) for each in who.powers))


def words_with_names(state: State, power: Power) -> str:
    """The check, task or effect of a spell, with the present name of each character in it."""
    return names_for_ids(state, power.words)


def names_for_ids(state: State, words: str) -> str:
    def name(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        who = state.characters.get(CharacterId(found[1]))
        text = who.name if who else NOT_HERE
        return text if text.isalpha() else quoted(text)

    return _ID_OR_QUOTES.sub(name, words)


@once_per_ruleset
def _spells_read(rules: Ruleset) -> dict[str, Power | None]:
    return {}


def _listed_spell(rules: Ruleset, name: str) -> Power | None:
    known = _spells_read(rules)
    return known[name] if name in known else known.setdefault(name, from_lists(rules, name, is_spell=True))


def _always_prepared(rules: Ruleset, who: Character) -> list[Power]:
    """The listed spells that their classes and feats give them."""
    names = [name for each in classes.grants_of(rules, who) for name in each.spells]
    return [power for name in names if (power := _listed_spell(rules, name))]


def powers_of(rules: Ruleset, who: Character) -> list[Power]:
    """Those on the sheet, then those of their things and their features."""
    found = {fold(each.name): each for each in who.powers}
    for power in granted.powers(rules, who):
        found.setdefault(fold(power.name), power)
    for power in _always_prepared(rules, who):
        found.setdefault(fold(power.name), power)
    own = [*found.values(), *_cast_by_things(rules, who, found)]
    return own + _full_attacks(rules, who, own) if who.stats else own


def _full_attacks(rules: Ruleset, who: Character, own: Sequence[Power]) -> list[Power]:
    """One for each weapon, if their stat allows more attacks. A creature, or a sheet with its own, has none."""
    rule = rules.attack and rules.attack.full
    count = min(rule.most, -(-who.stats.get(rule.stat, 0) // rule.step)) if rule else 0
    if not rule or count < 2 or who.improvised or any(each.makes for each in own):
        return []
    weapons = (p for p in own if not (p.is_spell or p.action or p.count) and is_ordinary(rules, who, p))
    return [
        Power(
            name=f"{each.name} Full Attack",
            makes=tuple(AttackStep(name=each.name, modifier=-n * rule.step) for n in range(count)),
            action=(rule.action,),
        )
        for each in weapons
    ]


def _cast_by_things(rules: Ruleset, who: Character, taken: Collection[str]) -> Iterable[Power]:
    return item_spells.of(rules, who, partial(_listed_spell, rules), taken) if who.items else ()


def reactions_of(rules: Ruleset, who: Character) -> list[Power]:
    """Those of their powers that answer something."""
    if not (who.items or who.classes or who.feats or features.of(rules, who).with_powers):
        return [each for each in who.powers if each.when]
    given = (*_always_prepared(rules, who), *granted.powers(rules, who, granted.REACTING))
    own = {fold(each.name): each for each in (*given, *who.powers)}
    return [each for each in (*own.values(), *_cast_by_things(rules, who, own)) if each.when]


def opening_step(rules: Ruleset, who: Character, power: Power) -> Power:
    return first_step(power, powers_of(rules, who)) if power.makes else power


def named(rules: Ruleset, who: Character, name: str) -> Power | None:
    return next((each for each in powers_of(rules, who) if fold(each.name) == fold(name)), None)


def learnt(rules: Ruleset, who: Character) -> list[Power]:
    """All that they have, but for the spells that only their things cast."""
    own = powers_of(rules, who)
    return [each for each in own if each in who.powers or not item_spells.casting_of(rules, who, each)]


def to_change(rules: Ruleset, who: Character, name: str) -> Power | None:
    """The power that saving one of that name would change. A wand's spell stays the wand's, beside their own."""
    return next((each for each in learnt(rules, who) if fold(each.name) == fold(name)), None)


def usable(rules: Ruleset, who: Character, name: str) -> Power | None:
    """Their own of that name, or else what anyone can do."""
    anyones = (each for each in granted.for_anyone(rules, who) if fold(each.name) == fold(name))
    return named(rules, who, name) or next(anyones, None)


def _filled_in(rules: Ruleset, who: Character, power: Power, slot: int = 0) -> Power:
    """With its formulas filled in for this character, and the level at which it is cast."""
    power = replace(power, level=slot) if power.level and slot else power
    if "{" not in power.damage + power.heals + power.dc + power.count + power.lasts + power.stays + power.reduces:
        return power
    if who.classes[1:]:
        who = replace(who, casting=sheet.casting_ability(rules, who, power.name))
    scope = sheet_scope(rules, who, slot=slot or power.level, spent=power.cost)

    def filled(template: str) -> str:
        if template and not (text := scope.text_or_nothing(template)):
            raise Refusal(f"{power.name} needs {PLACEHOLDER.findall(template)[0]}, which {who.name}'s sheet lacks.")
        return text.replace("+-", "-").replace("+0 ", " ").removesuffix("+0") if template else ""

    texts: dict[str, Any] = {field: getattr(power, field) for field in _MAY_HOLD_FORMULAS}
    texts = {field: filled(text) for field, text in texts.items() if "{" in text}
    return replace(power, **texts)


def chosen(power: Power, word: str) -> Power:
    """A power that has a choice, once that is made."""
    if word not in power.choose:
        return power
    if power.chooses_effect:
        return replace(power, choose=(word,), inflicts=(power.inflicts[power.choose.index(word)],))
    parts = damage.parts_of(power.damage)
    return replace(
        power, choose=(word,), damage=damage.written([*(e._replace(type=word) for e in parts[:1]), *parts[1:]])
    )


def worked_out(rules: Ruleset, who: Character, power: Power, slot: int = 0) -> Power:
    """With this character's own numbers."""
    power = _filled_in(rules, who, power, slot)
    return improving.improved(rules, who, power, slot or power.level) if who.classes or who.feats else power


def steps_of(rules: Ruleset, who: Character, power: Power, slot: int = 0) -> list[tuple[Power, int]]:
    """Each use that one action makes of it, worked out, with its own modifier."""
    power = worked_out(rules, who, power, slot)
    times = min(MAX_STEPS, max(1, int(power.count or 1)))
    if not power.makes:
        return [(power, 0)] * times
    own = {fold(each.name): each for each in powers_of(rules, who) if not each.makes and not each.words}
    if lacking := next((step.name for step in power.makes if fold(step.name) not in own), ""):
        raise Refusal(f"{power.name} makes {lacking}, and {who.name} has no such single attack.")
    steps = [(worked_out(rules, who, own[fold(step.name)]), step.modifier) for step in power.makes]
    return (steps * times)[:MAX_STEPS]


def slot_for(rules: Ruleset, who: Character, power: Power, slot: int = 0) -> Pool | None:
    """The spell slot that it takes: the one named, or else the lowest that is left. None for one who keeps no slots."""
    if not (rules.spells.slots and power.level) or power.uses or power.pool:
        return None
    if not slot and any(power.name in each.rule.at_will for each in classes.grants_of(rules, who)):
        return None
    own = pools.pools_of(rules, who)
    free = own.get(fold(f"{FREE} {power.name}"))
    if free and not slot and pools.left(who, free):
        return free
    # Of two with one level, those that come back sooner go first.
    longest = next(reversed(rules.rests), "")
    held = sorted((pools.slot_level(rules, pool.name), pool.per == longest, key) for key, pool in own.items())
    fitting = [own[key] for level, _, key in held if level and (level == slot or (not slot and level >= power.level))]
    if not fitting and free and not slot:
        return free
    if not fitting and (who.classes or any(level for level, _, _ in held)):
        return Pool(name=f"{rules.spells.slots}{slot or power.level}", size=0)
    return next((each for each in fitting if pools.left(who, each)), fitting[0]) if fitting else None


def cost_at(rules: Ruleset, who: Character, power: Power, slot: int) -> int:
    """How much it takes from its own pool. A wand's spell takes a charge more for each level above its own."""
    is_raised = power.cost and slot > power.level and item_spells.casting_of(rules, who, power)
    return power.cost + (slot - power.level if is_raised else 0)


def costs_of(rules: Ruleset, who: Character, power: Power, slot: int = 0) -> list[tuple[Pool, int]]:
    """What using it takes from their pools."""
    costs = [(pool, 1)] if power.uses and (pool := pools.named(rules, who, power.name)) else []
    if power.pool and power.cost:
        pool = pools.named(rules, who, power.pool) or Pool(name=power.pool, size=0)
        costs.append((pool, cost_at(rules, who, power, slot)))
    return costs + ([(taken, 1)] if (taken := slot_for(rules, who, power, slot)) else [])


def against_casting(rules: Ruleset, who: Character, power: Power) -> list[str]:
    """Why they cannot cast it now. A reaction that takes no slot is no spell, however it was saved."""
    is_cast = power.is_spell and (power.level or not power.when)
    bar = features.of(rules, who).stopping_spells if is_cast else ""
    return [f"{who.name} cannot cast a spell while {bar.lower()}."] if bar else []


def is_ready(rules: Ruleset, who: Character, power: Power) -> bool:
    return all(pools.left(who, pool) >= cost for pool, cost in costs_of(rules, who, power))


def is_second_slot(state: State, rules: Ruleset, who: Character, power: Power, slot: int = 0) -> bool:
    """Whether casting it now would spend a second slot in this turn, under rules that allow one."""
    fighter = state.combatants.get(who.id) if rules.spells.one_slot_a_turn and power.is_spell else None
    if fighter is None or fighter.slot_spent != (state.shown_turn or state.turn):
        return False
    taken = slot_for(rules, who, power, slot)
    return bool(taken and pools.slot_level(rules, taken.name))


def usual_damage(rules: Ruleset, who: Character, power: Power) -> float:
    """Its average damage, if every part of it lands on one target."""
    with suppress(Refusal):
        parts = (part for step, _ in steps_of(rules, who, power) for part in damage.parts_of(step.damage))
        return sum((dice.lowest + dice.highest) / 2 for dice in (parse_dice(part.dice) for part in parts))
    return 0


def first_step(power: Power, among: Sequence[Power]) -> Power:
    """The first attack that an action of several makes, or else the power itself."""
    return next((each for each in among if power.makes and fold(each.name) == fold(power.makes[0].name)), power)


def is_ordinary(rules: Ruleset, who: Character, power: Power) -> bool:
    """Whether it is an attack that they can make on every turn."""
    kinds = rules.actions.kinds
    is_limited = power.uses or power.pool or power.level or any(k in kinds and kinds[k].off_turn for k in power.action)
    return not is_limited and not (power.words or power.takes) and opening_step(rules, who, power).rolls_to_hit


def usual_attack(
    rules: Ruleset, who: Character, ranged: bool | None = None, barred: Collection[str] = ()
) -> Power | None:
    """The last one that they used, or else the one that does most.

    It is never one that is limited. One that takes a `barred` kind of action, or has nothing to shoot, is the
    last resort.
    """
    own = powers_of(rules, who)
    fitting = [each for each in own if is_ordinary(rules, who, each) and ranged in (None, first_step(each, own).ranged)]
    fitting = [each for each in fitting if not wares.lacking_for(rules, who, each.name)] or fitting
    fitting = [each for each in fitting if not any(kind in barred for kind in each.action)] or fitting
    last = next((each for each in fitting if each.name == who.last_attack), None)
    return last or max(fitting, key=lambda each: usual_damage(rules, who, each), default=None)
