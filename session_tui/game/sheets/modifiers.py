"""The one source of modifiers. Whatever a character has gives terms, each with its aim, and all rolls ask here."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.checks import Check
from session_tui.game.model.goods import Item
from session_tui.game.sheets import conditions, sheet
from session_tui.game.sheets.skills import named_check, skill_and_use
from session_tui.game.terms import Term, advantage_of, stacked, total_of
from session_tui.names import fold
from session_tui.rules.aims import (
    ALL_CHECKS,
    ATTACKERS,
    DAMAGE,
    INITIATIVE,
    SKILLS,
    named_aims,
    on_ability,
    on_group,
    on_stat,
)
from session_tui.rules.formula import evaluate
from session_tui.rules.model import Influence, Ruleset, Skill, Use
from session_tui.structs import replace

MELEE, RANGED = "melee", "ranged"
PASSIVE_ADVANTAGE = 5
_HINDERED_BY_WOUNDS = "group:hindered by wounds"


class AimedTerm(NamedTuple):
    """A term, and what it is aimed at."""

    term: Term
    on: tuple[str, ...]
    in_totals: bool = False
    """Whether a whole modifier that is written on a sheet includes it already, as it does a racial bonus."""
    word: str = ""
    """It counts only where this is among the aims, as a circumstance or the kind of attack."""
    rule: Influence | None = None

    def reaches(self, aims: Collection[str]) -> bool:
        return any(aim in aims for aim in self.on) and (not self.word or _with_word(self.word) in aims)


def _with_word(word: str) -> str:
    return f"word:{word}"


def _attack_word(ranged: bool) -> str:
    return _with_word(RANGED if ranged else MELEE)


def _terms_of(source: Effect | Item, kind: str, aims: tuple[str, ...]) -> list[AimedTerm]:
    """The name is their stacking type, so of two effects or items with one name only the stronger counts."""
    term = Term(source.name, type=f"{kind} {fold(source.name)}", secret=source.secret)
    terms = [term._replace(value=source.modifier)] if source.modifier else []
    terms += [term._replace(dice=source.dice, type=f"{term.type} dice")] if source.dice else []
    terms += [term._replace(advantage=source.advantage)] if source.advantage else []
    return [AimedTerm(each, aims or (ALL_CHECKS,)) for each in terms]


def effect_terms(effect: Effect) -> list[AimedTerm]:
    return _terms_of(effect, "effect", effect.on)


def item_terms(item: Item) -> list[AimedTerm]:
    """Its modifier and, if it is damaged, a penalty on the checks that it is for."""
    damage = Term(f"damaged {item.name}", -item.damage, f"damaged {fold(item.name)}", item.secret)
    return _terms_of(item, "item", item.on) + ([AimedTerm(damage, item.on)] if item.damage and item.on else [])


def condition_terms(rules: Ruleset, who: Character, held: conditions.HeldCondition) -> Iterator[AimedTerm]:
    if held.is_replaced or not held.rule.modifiers:
        return
    named, basics = named_aims(rules), sheet.basics(rules, who)
    for index, rule in enumerate(held.rule.modifiers):
        value = evaluate(rule.add, lambda name: held.value if name == "value" else basics(name), rules.tables)
        # Players do not know what an NPC is, so they are not told what its traits add.
        secret = held.secret or (held.is_trait and who.npc and not rule.advantage)
        term = Term(held.name, value, rule.type or f"{held.key} {index}", secret, True, rule.dice, rule.advantage)
        yield AimedTerm(term, tuple(named.get(aim, aim) for aim in rule.to), word=rule.word, rule=rule)


def _all_terms(rules: Ruleset, who: Character) -> Iterator[AimedTerm]:
    if race := rules.races.get(who.race):
        for rule in race.modifiers:
            term = Term(f"{race.name} {rule.type}".strip(), rule.roll, rule.type)
            yield AimedTerm(term, (f"{rule.skill} {rule.word}".strip(),), in_totals=True)
    if who.wounds:
        yield AimedTerm(Term("wounds", -who.penalties), (_HINDERED_BY_WOUNDS,))
    for effect in who.effects:
        yield from effect_terms(effect)
    for held in conditions.held_by(rules, who):
        yield from condition_terms(rules, who, held)
    for item in who.items:
        if item.is_gear:
            yield from item_terms(item)


def terms_on(rules: Ruleset, who: Character, aims: Collection[str], has_total: bool = False) -> list[Term]:
    """The terms that reach any of these aims, not yet stacked. `has_total` leaves out what a stated total includes."""
    return [
        aimed.term for aimed in _all_terms(rules, who) if not (has_total and aimed.in_totals) and aimed.reaches(aims)
    ]


def aims_of(rules: Ruleset, use: Use, check: Check) -> set[str]:
    """Every aim that reaches this check."""
    names = {f"{check.skill} {word}".strip() for word in ("", check.use, check.speciality, check.ability, *check.words)}
    groups = (on_group(key) for key, members in rules.groups.items() if not names.isdisjoint(members))
    words = [*map(_with_word, check.words), *([_attack_word(check.ranged)] if check.defender else [])]
    return {
        *names,
        *groups,
        *words,
        ALL_CHECKS,
        on_stat(use.stat),
        SKILLS if check.skill in rules.skills else ALL_CHECKS,
    }


def _changed_abilities(rules: Ruleset, who: Character, secrets: bool) -> tuple[Character, str]:
    """The sheet as it stands under whatever changes its abilities, and the names of those things."""
    abilities, labels = dict(who.abilities), dict[str, None]()
    for aimed in _all_terms(rules, who) if who.effects or who.items else ():
        for key in (aim.partition(":")[2] for aim in aimed.on if aim.startswith(on_ability(""))):
            terms = [term for term in terms_on(rules, who, [on_ability(key)]) if secrets or not term.secret]
            abilities[key] = who.abilities.get(key, sheet.plain_score(rules)) + total_of(stacked(terms))
            labels |= {term.label: None for term in terms if term.secret == secrets}
    return (replace(who, abilities=abilities) if abilities != who.abilities else who), ", ".join(labels)


def as_changed(rules: Ruleset, who: Character, secrets: bool = False) -> Character:
    """The sheet with what effects and items add to its abilities, for formulas that name an ability."""
    return _changed_abilities(rules, who, secrets)[0]


def _through_abilities(rules: Ruleset, who: Character, formula: bool | int | str) -> list[Term]:
    """What changes to abilities add to a number that is worked out from them."""
    if not (who.effects or who.items) or not formula:
        return []
    seen, seen_label = _changed_abilities(rules, who, secrets=False)
    real, real_label = _changed_abilities(rules, who, secrets=True)
    if seen is who and real is who:
        return []
    plain, shown, whole = (evaluate(formula, sheet.basics(rules, each), rules.tables) for each in (who, seen, real))
    return [Term(seen_label, shown - plain), Term(real_label, whole - shown, secret=True)]


def _passive_terms(rules: Ruleset, who: Character, name: str) -> list[Term]:
    check = named_check(rules, name)
    terms = stacked(check_terms(rules, who, *skill_and_use(rules, check), check, hindered=True))
    return [*(term for term in terms if term.value), Term("advantage", PASSIVE_ADVANTAGE * advantage_of(terms))]


def stat_terms(rules: Ruleset, who: Character, key: str, ranged: bool | None = None) -> tuple[Term, ...]:
    """What is added to the number on the sheet. `ranged` says what kind of attack it is wanted against."""
    rule = rules.stats.get(key)
    if rule and rule.passive and key not in who.stats:
        own = _passive_terms(rules, who, rule.passive)
    else:
        own = _through_abilities(rules, who, (rule.default if rule else None) or 0)
    aims = [on_stat(key), *([] if ranged is None else [_attack_word(ranged)])]
    return stacked([*own, *terms_on(rules, who, aims)])


def stat(rules: Ruleset, who: Character, key: str, ranged: bool | None = None) -> int | None:
    on_sheet = sheet.stat(rules, who, key)
    return None if on_sheet is None else on_sheet + total_of(stat_terms(rules, who, key, ranged))


def doomed_by(rules: Ruleset, who: Character, use: Use, check: Check) -> Term | None:
    """The condition under which this check fails whatever is rolled."""
    if not (who.effects or who.traits or (who.hp is not None and who.hp <= 0)):
        return None
    aims = aims_of(rules, use, check)
    return next(
        (each.term for each in _all_terms(rules, who) if each.rule and each.rule.fails and each.reaches(aims)), None
    )


def makes_hits_critical(rules: Ruleset, defender: Character, ranged: bool) -> bool:
    aims = [ATTACKERS, _attack_word(ranged)]
    return any(aimed.rule and aimed.rule.critical and aimed.reaches(aims) for aimed in _all_terms(rules, defender))


def check_terms(rules: Ruleset, who: Character, skill: Skill, use: Use, check: Check, hindered: bool) -> list[Term]:
    """All that the roller brings to a check, not yet stacked. `hindered` says whether wounds count."""
    ability = sheet.key_ability(rules, as_changed(rules, who), use, check.ability)
    total = sheet.stated_total(who, skill, use, check)
    terms = [total] if total else sheet.built_terms(rules, who, skill, use, check, ability)
    if "gear" in check.words or skill.key in who.gear:
        terms.append(Term("gear", use.gear, "gear"))
    aims = aims_of(rules, use, check) | ({_HINDERED_BY_WOUNDS} if hindered else set())
    fine = (item for item in who.items if item.masterwork and not item.damage and not aims.isdisjoint(item.on))
    terms += [Term(f"masterwork {item.name}", use.gear, "gear", item.secret) for item in fine]
    given = terms_on(rules, who, aims, has_total=total is not None)
    return [*terms, *given, *_through_abilities(rules, who, ability.replace("-", "_"))]


def initiative_terms(rules: Ruleset, who: Character) -> tuple[Term, ...]:
    ability = rules.initiative.ability
    if INITIATIVE in who.stats or who.bonus is not None:
        own = Term(INITIATIVE, who.stats.get(INITIATIVE, who.bonus or 0))
    else:
        own = Term(ability.title(), sheet.ability_bonus(rules, who, ability))
    given = terms_on(rules, who, [ALL_CHECKS, INITIATIVE, on_stat(INITIATIVE)])
    return stacked([own, *given, *_through_abilities(rules, who, ability.replace("-", "_"))])


def damage_terms(rules: Ruleset, who: Character, attack: Check) -> tuple[Term, ...]:
    """What is added to the damage of a hit with this attack."""
    return stacked(terms_on(rules, who, [DAMAGE, _attack_word(attack.ranged), *map(_with_word, attack.words)]))


def for_attackers(rules: Ruleset, defender: Character, ranged: bool) -> list[Term]:
    """What the defender's effects add to an attack on them. An NPC's numbers are secret, but not dice or advantage."""
    return [
        term._replace(
            label=f"{defender.name}'s {term.label}", secret=term.secret or (defender.npc and bool(term.value))
        )
        for term in terms_on(rules, defender, [ATTACKERS, _attack_word(ranged)])
    ]


def awaiting_words(rules: Ruleset, who: Character, use: Use, check: Check) -> Iterator[tuple[Term, str]]:
    """Each term that would count if one more circumstance were typed, with that word."""
    aims = aims_of(rules, use, check)
    for aimed in _all_terms(rules, who):
        is_typable = aimed.word in use.circumstances or aimed.word in rules.circumstances
        if is_typable and not aimed.term.secret and not aimed.reaches(aims) and not aims.isdisjoint(aimed.on):
            yield aimed.term, aimed.word
        for skill, _, word in (aim.partition(" ") for aim in aimed.on):
            if skill == check.skill and word in use.circumstances and word not in check.words and not aimed.term.secret:
                yield aimed.term, word
