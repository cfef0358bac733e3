"""The one source of modifiers. Each feature that a character has gives terms with aims, and all rolls ask here."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.checks import Check
from session_tui.game.sheets import facts, features, places, sheet, weapons
from session_tui.game.sheets.facts import NOWHERE, Situation
from session_tui.game.sheets.features import HeldFeature
from session_tui.game.sheets.skills import named_check, skill_and_use
from session_tui.game.terms import Term, advantage_of, stacked, total_of
from session_tui.rules.aims import (
    ALL_CHECKS,
    ATTACKERS,
    DAMAGE,
    DAMAGE_TAKEN,
    INITIATIVE,
    MAX_HP,
    SKILLS,
    on_ability,
    on_group,
    on_stat,
)
from session_tui.rules.formula import Lookup, NotGiven, evaluate, evaluate_exactly, fill
from session_tui.rules.model import Condition, Formula, Modifier, Ruleset, Skill, Use
from session_tui.structs import replace

PASSIVE_ADVANTAGE = 5
_READS_THE_UNSEEN = re.compile(r"other\.(?!source\b|size\b|effect\.|npc\b)")


class Applied(NamedTuple):
    """A feature's modifier that counts in some situation, and the terms that it gives there."""

    held: HeldFeature
    rule: Modifier
    terms: tuple[Term, ...]
    base: int | None = None


def terms_of(rule: Modifier, blank: Term, lookup: Lookup, rules: Ruleset) -> tuple[Term, ...]:
    """Its number, its dice and its advantage, each as a term of its own with the blank one's label and type."""
    terms = [blank._replace(value=evaluate(rule.add, lookup, rules.tables))] if rule.add else []
    if rule.dice:
        dice = fill(rule.dice, lookup, rules.tables)
        terms.append(
            blank._replace(dice=dice if dice[0] in "+-" else f"+{dice}", type=blank.type and f"{blank.type} dice")
        )
    return (*terms, blank._replace(advantage=rule.advantage)) if rule.advantage else tuple(terms)


def _blank_term(who: Character, held: HeldFeature, index: int, at: Situation) -> Term:
    """Without a type of its own it has its feature's, so of two effects or items with one name the stronger counts."""
    rule = held.modifiers[index]
    label = rule.label or (f"{held.name} {rule.type}".strip() if held.source == "race" else held.name)
    # Players do not know what an NPC is, so they are not told what comes of that. A second die cannot be hidden.
    tells_of_npc = (who.npc and held.source in ("trait", "kind", "class")) or bool(
        at.other and at.other.npc and _READS_THE_UNSEEN.search(f"{rule.when} {rule.add}")
    )
    secret = held.secret or (tells_of_npc and not rule.advantage)
    return Term(label, 0, rule.type or f"{'item' if held.item else 'own'} {held.key} {index}", secret)


def _with_word(word: str) -> str:
    return f"word:{word}"


def _words_of(check: Check | None) -> list[str]:
    words = (*check.words, check.speciality, *facts.attack_words(check)) if check else ()
    return [_with_word(word) for word in words if word]


def _aimed_at(rules: Ruleset, who: Character, aims: Collection[str]) -> Iterator[tuple[HeldFeature, int]]:
    own = features.of(rules, who)
    if own.by_aim:
        for place, index in sorted({each for aim in aims for each in own.by_aim.get(aim, ())}):
            yield own.held[place], index


def _apply(rules: Ruleset, who: Character, held: HeldFeature, index: int, at: Situation) -> Applied | None:
    rule, lookup = held.modifiers[index], partial(facts.read, rules, who, at, held)
    try:
        if rule.when is not True and not evaluate_exactly(rule.when, lookup, rules.tables):
            return None
        base = None if rule.base is None else evaluate(rule.base, lookup, rules.tables)
        return Applied(held, rule, terms_of(rule, _blank_term(who, held, index, at), lookup, rules), base)
    except NotGiven:
        return None


def _applied(rules: Ruleset, who: Character, aims: Collection[str], at: Situation, has_total: bool) -> list[Applied]:
    found: list[Applied] = []
    for held, index in _aimed_at(rules, who, aims):
        rule = held.modifiers[index]
        is_counted = has_total and (rule.in_totals or held.source in features.INBORN)
        is_idle = held.is_weapon and at.check and weapons.is_idle(rules, who, held, at.check, aims)
        is_idle = is_idle and not rule.any_weapon
        if not (is_counted or is_idle or (rule.word and _with_word(rule.word) not in aims)):
            found += filter(None, [_apply(rules, who, held, index, at)])
    return found


def applied(
    rules: Ruleset, who: Character, aims: Collection[str], at: Situation = NOWHERE, has_total: bool = False
) -> list[Applied]:
    """Their modifiers that reach any of these aims. `has_total` leaves out what a stated total includes."""
    if features.of(rules, who).by_aim.keys().isdisjoint(aims):
        return []
    return _applied(rules, as_changed(rules, who), aims, at, has_total)


def terms_in(found: list[Applied]) -> list[Term]:
    """Not yet stacked."""
    return [term for each in found for term in each.terms]


def aims_of(rules: Ruleset, use: Use, check: Check) -> set[str]:
    """Every aim that reaches this check."""
    names = {f"{check.skill} {word}".strip() for word in ("", check.use, check.speciality, check.ability, *check.words)}
    groups = (on_group(key) for key, members in rules.groups.items() if not names.isdisjoint(members))
    general = (ALL_CHECKS, SKILLS) if check.skill in rules.skills else (ALL_CHECKS,)
    return {*names, *groups, *_words_of(check), *(() if use.flat else general), on_stat(use.stat), on_stat(use.total)}


def _changed_abilities(rules: Ruleset, who: Character, secrets: bool) -> tuple[Character, str]:
    """The sheet as it stands under whatever changes its abilities, and the names of those things."""
    keys = features.of(rules, who).changed_abilities
    if not keys:
        return who, ""
    abilities, labels = dict(who.abilities), dict[str, None]()
    for key in keys:
        found = _applied(rules, who, [on_ability(key)], NOWHERE, False)
        found = [each for each in found if secrets or not each.held.secret]
        own, terms = who.abilities.get(key, sheet.plain_score(rules)), terms_in(found)
        abilities[key] = max([own, *(each.base for each in found if each.base is not None)]) + total_of(stacked(terms))
        labels |= {each.held.name: None for each in found if each.held.secret == secrets}
    return (replace(who, abilities=abilities) if abilities != who.abilities else who), ", ".join(labels)


def as_changed(rules: Ruleset, who: Character, secrets: bool = False) -> Character:
    """The sheet with what their features do to its abilities, for formulas that name an ability."""
    return _changed_abilities(rules, who, secrets)[0] if features.of(rules, who).changed_abilities else who


def _through_abilities(rules: Ruleset, who: Character, formula: Formula) -> list[Term]:
    """What changes to abilities add to a number that is worked out from them."""
    if not formula or not features.of(rules, who).changed_abilities:
        return []
    seen, seen_label = _changed_abilities(rules, who, secrets=False)
    real, real_label = _changed_abilities(rules, who, secrets=True)
    plain, shown, whole = (evaluate(formula, sheet.basics(rules, each), rules.tables) for each in (who, seen, real))
    return [Term(seen_label, shown - plain), Term(real_label, whole - shown, secret=True)]


def _passive_terms(rules: Ruleset, who: Character, name: str, at: Situation) -> list[Term]:
    check = named_check(rules, name)
    terms = stacked(brought_to(rules, who, *skill_and_use(rules, check), at._replace(check=check), True).terms)
    return [*(term for term in terms if term.value), Term("advantage", PASSIVE_ADVANTAGE * advantage_of(terms))]


def stat_terms(rules: Ruleset, who: Character, key: str, at: Situation = NOWHERE) -> tuple[Term, ...]:
    """What is added to the number on the sheet. Against an attack, the situation has its check and the attacker."""
    rule, is_typed = rules.stats.get(key), key in who.stats
    found = applied(rules, who, [on_stat(key), *_words_of(at.check)], at, is_typed)
    bases = [each for each in found if each.base is not None and not each.held.secret]
    if is_typed:  # A typed total has what they always have, but no spell.
        bases = [each for each in bases if each.held.source == "effect" and (each.base or 0) > who.stats[key]]
    if best := max(bases, key=lambda each: each.base or 0, default=None):
        own = [Term(best.rule.label or best.held.name, (best.base or 0) - (sheet.stat(rules, who, key) or 0))]
    elif rule and rule.passive and not is_typed:
        own = _passive_terms(rules, who, rule.passive, at)
    else:
        own = _through_abilities(rules, who, (rule.default if rule else None) or 0)
    terms = stacked([*own, *terms_in(found)])
    for each in (each for each in found if each.rule.least is not None and not each.held.secret):
        least = evaluate(each.rule.least or 0, partial(facts.read, rules, who, at, each.held), rules.tables)
        lacking = least - (sheet.stat(rules, who, key) or 0) - total_of(term for term in terms if not term.secret)
        terms += (Term(each.held.name, lacking),) if lacking > 0 else ()
    return terms


def stat(rules: Ruleset, who: Character, key: str, at: Situation = NOWHERE) -> int | None:
    on_sheet = sheet.stat(rules, who, key)
    return None if on_sheet is None else on_sheet + total_of(stat_terms(rules, who, key, at))


def added_hit_points(rules: Ruleset, who: Character) -> int:
    """What their features add to the most hit points that they can have. A secret adds none, since it would show."""
    found = applied(rules, who, [MAX_HP], has_total=True)
    return total_of(stacked(terms_in([each for each in found if not each.held.secret])))


def for_a_power(rules: Ruleset, who: Character, aim: str, at: Situation) -> list[Applied]:
    """Their modifiers to one number of the situation's attack or spell, such as how many attacks its action makes."""
    if aim not in features.of(rules, who).by_aim:
        return []
    at = with_ability(rules, who, skill_and_use(rules, at.check)[1], at) if at.check else at
    return applied(rules, who, [aim, *_words_of(at.check)], at)


def added_to(rules: Ruleset, who: Character, aim: str, at: Situation) -> int:
    return total_of(stacked(terms_in(found))) if (found := for_a_power(rules, who, aim, at)) else 0


class Brought(NamedTuple):
    """All that the roller and whoever they attack bring to a check."""

    terms: list[Term]
    """Not yet stacked."""
    applied: list[Applied]


def _for_attackers(rules: Ruleset, attacker: Character, at: Situation, aim: str) -> list[Applied]:
    """What the defender's features do to an attack on them. An NPC's numbers are secret, but not dice or advantage."""
    if (defender := at.other) is None or at.check is None or at.check.defender != defender.id:
        return []

    if aim not in features.of(rules, defender).by_aim:
        return []

    def theirs(term: Term) -> Term:
        secret = term.secret or (defender.npc and bool(term.value))
        return term._replace(label=f"{defender.name}'s {term.label}", secret=secret)

    found = applied(rules, defender, [aim, *_words_of(at.check)], at._replace(other=attacker))
    return [each._replace(terms=tuple(map(theirs, each.terms))) for each in found]


def _from_auras(rules: Ruleset, who: Character, aims: Collection[str], at: Situation) -> list[Applied]:
    """They are worked out from their bearer's sheet."""
    found = []
    for bearer, aura in places.auras_on(at.state, rules, who):
        for each in (each for each in applied(rules, bearer, aims, at) if each.held.key == aura.key):
            terms = (
                term._replace(label=f"{bearer.name}'s {term.label}", secret=term.secret or bearer.npc)
                for term in each.terms
            )
            found.append(each._replace(terms=tuple(terms)))
    return found


def with_ability(rules: Ruleset, who: Character, use: Use, at: Situation) -> Situation:
    if at.ability:
        return at
    who, named = as_changed(rules, who), at.check.ability if at.check else ""
    if not named and use.abilities and use.abilities == rules.spells.abilities:
        named = sheet.casting_ability(rules, who, at.check.weapon if at.check else "")
    return Situation(at.state, at.check, at.other, sheet.key_ability(rules, who, use, named))


def brought_to(rules: Ruleset, who: Character, skill: Skill, use: Use, at: Situation, hindered: bool) -> Brought:
    """For the situation's check. `hindered` says whether wounds count."""
    check, at = at.check, with_ability(rules, who, use, at)
    assert check is not None
    total, aims = sheet.stated_total(who, skill, use, check), aims_of(rules, use, check)
    terms = [total] if total else sheet.built_terms(rules, who, skill, use, check, at.ability)
    if "gear" in check.words or skill.key in who.gear:
        terms.append(Term("gear", use.gear, "gear"))
    terms += weapons.quality_terms(rules, who, use, check, aims) if who.items else []
    terms += [Term("wounds", -who.penalties)] if hindered and who.wounds and not use.flat else []
    own, theirs = applied(rules, who, aims, at, total is not None), _for_attackers(rules, who, at, ATTACKERS)
    theirs += _from_auras(rules, who, aims, at) if who.zone else []
    through = _through_abilities(rules, who, at.ability.replace("-", "_"))
    return Brought([*terms, *terms_in(own), *through, *terms_in(theirs)], own + theirs)


def initiative_terms(rules: Ruleset, who: Character, at: Situation = NOWHERE) -> tuple[Term, ...]:
    ability, is_typed = rules.initiative.ability, INITIATIVE in who.stats or who.bonus is not None
    if is_typed:
        own = Term(INITIATIVE, who.stats.get(INITIATIVE, who.bonus or 0))
    else:
        own = Term(ability.title(), sheet.ability_bonus(rules, who, ability))
    found = applied(rules, who, [ALL_CHECKS, INITIATIVE, on_stat(INITIATIVE)], at._replace(ability=ability), is_typed)
    return stacked([own, *terms_in(found), *_through_abilities(rules, who, ability.replace("-", "_"))])


def rerolled_by(found: list[Applied]) -> str:
    """The feature among these that rolls a lowest face again. A secret one does not, since that would show."""
    return next((each.held.name for each in found if each.rule.rerolls and not each.held.secret), "")


def rerolls_initiative(rules: Ruleset, who: Character) -> str:
    return rerolled_by(applied(rules, who, [ALL_CHECKS, INITIATIVE, on_stat(INITIATIVE)]))


def on_damage(rules: Ruleset, who: Character, at: Situation) -> list[Applied]:
    """What both sides add to the damage of a hit with the situation's attack."""
    attack = at.check
    assert attack is not None
    if not (features.of(rules, who).by_aim or (at.other and features.of(rules, at.other).by_aim)):
        return []
    at = with_ability(rules, who, skill_and_use(rules, attack)[1], at)
    own = applied(rules, who, [DAMAGE, *_words_of(attack)], at, attack.stated is not None)
    return own + _for_attackers(rules, who, at, DAMAGE_TAKEN)


def used_up(found: list[Applied]) -> list[Effect]:
    """The effects among these that are good for one roll."""
    held = (each.held for each in found)
    return [
        each.effect
        for each in held
        if each.effect and (each.effect.once or (isinstance(each.rule, Condition) and each.rule.once))
    ]


def awaiting_words(rules: Ruleset, who: Character, use: Use, check: Check) -> Iterator[tuple[Term, str]]:
    """Each term that would count if one more circumstance were typed, with that word."""
    if not features.of(rules, who).by_aim:
        return

    def terms(words: tuple[str, ...]) -> list[Term]:
        with_words = replace(check, words=words)
        return terms_in(applied(rules, who, aims_of(rules, use, with_words), Situation(check=with_words)))

    now = terms(check.words)
    for word in (each for each in (*use.circumstances, *rules.circumstances) if each not in check.words):
        yield from ((term, word) for term in terms((*check.words, word)) if term not in now and not term.secret)
