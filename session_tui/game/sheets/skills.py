"""Finding skills and their uses in a ruleset."""

import re
from collections.abc import Mapping

from session_tui import names
from session_tui.errors import Refusal
from session_tui.game.model.checks import Check
from session_tui.grammar.readers import tidy_name
from session_tui.rules.model import CheckName, Modifier, Ruleset, Skill, Use, once_per_ruleset, remembered
from session_tui.structs import replace

_AMOUNT = re.compile(r"(?:dc|tn|vs|x|take|[0-9]*d)[0-9].*")


SAVES = "saves"


@once_per_ruleset
def rollables(rules: Ruleset) -> Mapping[str, Skill]:
    """The skills, and the checks that take no ranks."""
    return rules.skills | rules.checks


def skill_names(rules: Ruleset) -> list[tuple[str, str]]:
    return [(name, key) for key, skill in rollables(rules).items() for name in (key, skill.name)]


def skill_aliases(rules: Ruleset) -> list[tuple[str, str]]:
    return [(alias, key) for key, skill in rollables(rules).items() for alias in skill.aliases]


def pick_skill(rules: Ruleset, word: str) -> Skill:
    return rollables(rules)[names.pick(word, skill_names(rules), "skill", skill_aliases(rules))]


def skill_and_use(rules: Ruleset, check: Check) -> tuple[Skill, Use]:
    skill = rules.rollable(check.skill)
    if skill is None or (check.use and check.use not in skill.uses):
        raise Refusal(f"The ruleset no longer has “{f'{check.skill} {check.use}'.strip()}”.")
    return skill, skill.uses.get(check.use, skill)


def is_in_rules(rules: Ruleset, check: Check) -> bool:
    """A saved check can outlive its skill, when a ruleset is edited."""
    skill = rules.rollable(check.skill)
    return skill is not None and (not check.use or check.use in skill.uses)


@remembered
def named_check(rules: Ruleset, name: CheckName) -> Check:
    """The check that a ruleset refers to, such as `resist wis`."""
    key, *words = name.split()
    uses = rollables(rules)[key].uses
    return Check(
        skill=key,
        use=next((word for word in words if word in uses), ""),
        ability=next((word for word in words if word not in uses), ""),
    )


def is_defence(rules: Ruleset, check: Check) -> bool:
    name = f"{check.skill} {check.use or check.ability}".strip()
    return rules.attack is not None and any(each.check == name for each in rules.attack.defences.values())


def circumstances_of(rules: Ruleset, use: Use) -> dict[str, Modifier]:
    general = {} if use.flat else rules.circumstances
    return use.circumstances | {word: rule for word, rule in general.items() if word not in use.circumstances}


@once_per_ruleset
def weapon_words(rules: Ruleset) -> Mapping[str, str]:
    """All that a weapon can carry into its attack roll, each with a name for the group of which it can have one."""
    found = dict.fromkeys(rules.attack.properties if rules.attack else (), "")
    for name in (rules.attack.melee, rules.attack.ranged) if rules.attack else ():
        skill, use = skill_and_use(rules, named_check(rules, name))
        found |= dict.fromkeys(skill.specialities.names if skill.specialities else (), f"speciality of {skill.key}")
        found |= {word: rule.group for word, rule in circumstances_of(rules, use).items()}
    return found


def speciality_among(rules: Ruleset, check: Check, words: tuple[str, ...]) -> str:
    """The one of a weapon's words that is a speciality of this check's skill, if any is."""
    branches = skill_and_use(rules, check)[0].specialities
    return next((word for word in words if branches and word in branches.names), "")


def with_weapon_words(rules: Ruleset, words: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    """Both sets of words. Of two that exclude each other, the later one is kept."""
    groups = weapon_words(rules)
    return tuple({groups.get(word) or f"word {word}": word for word in (*words, *more)}.values())


def check_title(rules: Ruleset, check: Check) -> str:
    """Such as “Craft item (pottery)”."""
    if not is_in_rules(rules, check):
        return f"{check.skill} {check.use}".strip()
    skill, use = skill_and_use(rules, check)
    title = skill.name if use is skill else f"{skill.name} {use.name}"
    aside = check.speciality or check.ability.title()
    return f"{title} ({aside})" if aside else title


def check_label(rules: Ruleset, check: Check) -> str:
    """Its title with any ability spelt out, as in “Wisdom save”."""
    names = rules.abilities.names
    return re.sub(r"\w+", lambda word: names.get(word[0].lower(), word[0]), check_title(rules, check))


def pick_check(rules: Ruleset, text: str, saves_first: bool = False) -> CheckName:
    """From text such as `reflex` or `resist/wis`. With `saves_first`, an ability stands for the save that uses it."""
    name, _, word = text.replace("/", " ").strip().partition(" ")
    skill = pick_skill(rules, name)
    if word:
        return f"{skill.key} {names.pick_name(word, [*skill.uses, *skill.abilities], f'use of {skill.name}')}"
    for save in rules.groups.get(SAVES, ()) if saves_first and skill.key in rules.abilities.names else ():
        abilities = skill_and_use(rules, named_check(rules, save))[1].abilities
        if skill.key in abilities:
            return f"{save} {skill.key}" if abilities[1:] else save
    return skill.key


def against_a_spell(rules: Ruleset, save: Check) -> Check:
    """The save with the circumstance that the ruleset gives one against a spell."""
    is_known = rules.spells.word in circumstances_of(rules, skill_and_use(rules, save)[1])
    return replace(save, words=(*save.words, rules.spells.word)) if is_known else save


def speciality_key(skill: Skill, word: str) -> str:
    """The ruleset's name for a speciality, or else the word itself."""
    known = skill.specialities.names if skill.specialities else ()
    own = "-".join(re.sub(r"[,/=]", " ", tidy_name(word, "speciality")).lower().split())
    found = names.find(word, ((name, name) for name in known))
    if not found and _AMOUNT.fullmatch(own):
        raise Refusal(f"“{word}” is no speciality of {skill.name}.")
    return found or own
