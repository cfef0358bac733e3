"""What a character's sheet contributes to a roll."""

from typing import NamedTuple

from session_tui.game.characters.model import Character, Effect
from session_tui.game.checks.model import Check
from session_tui.rules.formula import Lookup, NotGiven, evaluate
from session_tui.rules.model import Ruleset, Skill, Use

RANKS = "ranks"
INITIATIVE = "initiative"


class Term(NamedTuple):
    """One labelled part of a modifier or a target."""

    label: str
    value: int
    type: str = ""
    secret: bool = False
    counts: bool = True
    """False if a better one of its type overrides it. It stays listed, so that the total explains itself."""


def stacked(terms: list[Term]) -> tuple[Term, ...]:
    """The terms that are not zero. Of each type, only the best bonus and the worst penalty count."""
    strongest: dict[tuple[str, bool], int] = {}
    for index, term in sorted(enumerate(terms), key=lambda item: -abs(item[1].value)):
        strongest.setdefault((term.type, term.value > 0), index)
    return tuple(
        term._replace(counts=False) if term.type and strongest[term.type, term.value > 0] != index else term
        for index, term in enumerate(terms)
        if term.value
    )


def total_of(terms: tuple[Term, ...]) -> int:
    return sum(term.value for term in terms if term.counts)


def ability_bonus(rules: Ruleset, who: Character, ability: str) -> int:
    if ability not in who.abilities:
        return 0
    return evaluate(rules.abilities.bonus, lambda _: who.abilities[ability], rules.tables)


def basics(rules: Ruleset, who: Character) -> Lookup:
    """The names that caps, defaults and healing times can use."""

    def lookup(name: str) -> int:
        if name == "level":
            return who.level
        if name in rules.abilities.names:
            return ability_bonus(rules, who, name)
        raise NotGiven(name)

    return lookup


def stat(rules: Ruleset, who: Character, key: str) -> int | None:
    default = rules.stats[key].default if key in rules.stats else None
    if key in who.stats or default is None:
        return who.stats.get(key)
    return evaluate(default, basics(rules, who), rules.tables)


def specialities_of(who: Character, skill: Skill) -> list[str]:
    """Those that the character has picked, or has ranks in."""
    return [key.partition("/")[2] for key in (*who.ranks, *who.picks) if key.startswith(skill.key + "/")]


def ranks_in(who: Character, skill: Skill, speciality: str = "") -> int:
    if speciality and skill.specialities and skill.specialities.own_ranks:
        return who.ranks.get(f"{skill.key}/{speciality}", 0)
    picks = specialities_of(who, skill) if speciality else []
    return 0 if picks and speciality not in picks else who.ranks.get(skill.key, 0)


def is_trained(who: Character, skill: Skill, speciality: str = "") -> bool:
    return who.improvised or ranks_in(who, skill, speciality) > 0


def key_ability(rules: Ruleset, who: Character, use: Use, named: str = "") -> str:
    return named or use.default_ability or max(use.abilities, key=lambda a: ability_bonus(rules, who, a), default="")


def affects(effect: Effect, skill: str, use: str = "") -> bool:
    return effect.skill in ("", skill) and effect.use in ("", use)


def effect_terms(who: Character, skill: str, use: str = "") -> list[Term]:
    return [Term(e.name, e.modifier, secret=e.secret) for e in who.effects if affects(e, skill, use)]


def _whole_modifier(who: Character, skill: Skill, use: Use, check: Check) -> Term | None:
    """A number on the sheet that already includes ranks, ability, race and armor."""
    if use.stat in who.stats:
        return Term(use.stat, who.stats[use.stat])
    if not who.improvised or skill.key in who.abilities:
        return None
    total = who.ranks.get(f"{skill.key}/{check.speciality}", who.ranks.get(skill.key, who.bonus))
    return None if total is None else Term("skill", total)


def _built_terms(rules: Ruleset, who: Character, skill: Skill, use: Use, check: Check) -> list[Term]:
    ability = key_ability(rules, who, use, check.ability)
    words = {"", check.use, check.speciality, *check.words}
    race = rules.races.get(who.race)
    return [
        Term(RANKS, ranks_in(who, skill, check.speciality)),
        Term(ability.title(), ability_bonus(rules, who, ability)),
        *(
            Term(f"{race.name} {rule.type}".strip(), rule.roll, rule.type)
            for rule in (race.modifiers if race else ())
            if race and rule.skill == skill.key and rule.word in words
        ),
        Term("armor", -who.armor * use.armor),
    ]


def sheet_terms(rules: Ruleset, who: Character, skill: Skill, use: Use, check: Check) -> list[Term]:
    whole = _whole_modifier(who, skill, use, check)
    terms = [whole] if whole else _built_terms(rules, who, skill, use, check)
    if "gear" in check.words or skill.key in who.gear:
        terms.append(Term("gear", use.gear, "gear"))
    if use.wound_penalty:
        terms.append(Term("wounds", -who.penalties))
    return terms + effect_terms(who, skill.key, check.use)


def initiative_terms(rules: Ruleset, who: Character) -> tuple[Term, ...]:
    if INITIATIVE in who.stats or who.bonus is not None:
        own = Term(INITIATIVE, who.stats.get(INITIATIVE, who.bonus or 0))
    else:
        own = Term(rules.initiative.ability.title(), ability_bonus(rules, who, rules.initiative.ability))
    return stacked([own, *effect_terms(who, INITIATIVE)])


def is_dead(rules: Ruleset, who: Character) -> bool:
    return who.hp is not None and rules.health.dead_at is not None and who.hp <= rules.health.dead_at


def is_dying(rules: Ruleset, who: Character) -> bool:
    below_zero = who.hp is not None and who.hp < 0
    return below_zero and rules.health.dead_at is not None and not is_dead(rules, who) and not who.stable
