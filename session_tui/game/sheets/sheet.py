"""What a character's sheet says, before anything modifies it."""

from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.sheets import classes
from session_tui.game.terms import Term
from session_tui.rules.formula import Lookup, NotGiven, evaluate
from session_tui.rules.model import Ruleset, Skill, Use

RANKS = "ranks"


def plain_score(rules: Ruleset) -> int:
    """What an ability that is not on the sheet counts as."""
    return 10 if rules.abilities.are_scores else 0


def ability_bonus(rules: Ruleset, who: Character, ability: str) -> int:
    if ability not in who.abilities:
        return 0
    return evaluate(rules.abilities.bonus, lambda _: who.abilities[ability], rules.tables)


def casting_ability(rules: Ruleset, who: Character, spell: str = "") -> str:
    """The best that they can cast it with."""
    among = classes.casting_abilities(rules, who, spell)
    return max(among, key=lambda each: ability_bonus(rules, who, each), default="")


def basics(rules: Ruleset, who: Character) -> Lookup:
    """The names that caps, defaults and healing times can use."""

    def lookup(name: str) -> int:
        if name == "level":
            return who.level
        if (key := name.replace("_", "-")) in rules.abilities.names:
            return ability_bonus(rules, who, key)
        if name == "casting":
            return ability_bonus(rules, who, casting_ability(rules, who))
        if key.startswith("level."):
            return dict(who.classes).get(key.removeprefix("level."), 0)
        raise NotGiven(name)

    return lookup


def stat(rules: Ruleset, who: Character, key: str) -> int | None:
    default = rules.stats[key].default if key in rules.stats else None
    if key in who.stats or default is None:
        return who.stats.get(key)
    if who.classes and key == rules.levels.hit_die and (sides := classes.next_hit_die(rules, who)):
        return sides
    return evaluate(default, basics(rules, who), rules.tables)


def specialities_of(who: Character, skill: Skill) -> list[str]:
    """Those that the character has picked, or has ranks in."""
    return [key.partition("/")[2] for key in (*who.ranks, *who.picks) if key.startswith(skill.key + "/")]


def ranks_in(who: Character, skill: Skill, speciality: str = "") -> int:
    if speciality and skill.specialities and skill.specialities.own_ranks:
        return who.ranks.get(f"{skill.key}/{speciality}", 0)
    picks = specialities_of(who, skill) if speciality else []
    return 0 if picks and speciality not in picks else who.ranks.get(skill.key, 0)


def given_ranks(rules: Ruleset, who: Character, skill: Skill) -> Term:
    """What being listed on the sheet is worth, as with proficiency."""
    tier = classes.tier_of(rules, who, skill.key) or skill.tier
    if tier not in rules.ranks.gives:
        return Term("")
    return Term(tier, evaluate(rules.ranks.gives[tier], basics(rules, who), rules.tables))


def is_trained(rules: Ruleset, who: Character, skill: Skill, speciality: str = "") -> bool:
    return who.improvised or ranks_in(who, skill, speciality) > 0 or given_ranks(rules, who, skill).value > 0


def key_ability(rules: Ruleset, who: Character, use: Use, named: str = "") -> str:
    return named or use.default_ability or max(use.abilities, key=lambda a: ability_bonus(rules, who, a), default="")


def stated_total(who: Character, skill: Skill, use: Use, check: Check) -> Term | None:
    """A number on the sheet that already includes ranks, ability, race and armor."""
    if check.stated is not None:
        return Term(check.weapon, check.stated)
    if use.total in who.stats:
        return Term(use.total, who.stats[use.total])
    if use.stat in who.stats:
        return Term(use.stat, who.stats[use.stat])
    if not who.improvised or skill.key in who.abilities:
        return None
    total = who.ranks.get(f"{skill.key}/{check.speciality}", who.ranks.get(skill.key, None if use.flat else who.bonus))
    return None if total is None else Term("skill", total)


def built_terms(rules: Ruleset, who: Character, skill: Skill, use: Use, check: Check, ability: str) -> list[Term]:
    return [
        Term(RANKS, ranks_in(who, skill, "" if use.any_speciality else check.speciality)),
        given_ranks(rules, who, skill),
        Term(ability.title(), ability_bonus(rules, who, ability)),
        Term("armor", -who.armor * use.armor),
    ]


def is_dead(rules: Ruleset, who: Character) -> bool:
    limit = 0 if rules.health.dying_at_zero and who.npc and not who.stable else rules.health.dead_at
    return who.dead or (who.hp is not None and limit is not None and who.hp <= limit)


def is_felled(rules: Ruleset, who: Character) -> bool:
    """Dying, or stable after it."""
    health = rules.health
    is_low = who.hp is not None and (who.hp <= 0 if health.dying_at_zero else who.hp < 0 and health.dead_at is not None)
    return is_low and not is_dead(rules, who)


def battered(rules: Ruleset, who: Character) -> str:
    """The condition that their nonlethal damage leaves them in, if any."""
    rule = rules.health.nonlethal
    if not (who.nonlethal and rule) or who.hp is None or who.nonlethal < who.hp or is_dead(rules, who):
        return ""
    return rule.equal if who.nonlethal == who.hp else rule.above


def is_standing(who: Character) -> bool:
    """Whether they have hit points left to fight with, or count none."""
    return who.hp is None or who.hp >= max(1, who.nonlethal)


def is_dying(rules: Ruleset, who: Character) -> bool:
    return is_felled(rules, who) and not who.stable


def is_out(rules: Ruleset, who: Character) -> bool:
    """Whether their turns are skipped."""
    return who.down or is_dead(rules, who)
