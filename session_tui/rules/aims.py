"""What a modifier can be aimed at. An aim is a string: a check's name (`sneak`, `sneak hide`), or one made here."""

from collections.abc import Mapping

from session_tui.rules.model import Modifier, Ruleset, once_per_ruleset
from session_tui.structs import replace

ALL_CHECKS, SKILLS, DAMAGE, ATTACKERS = "group:checks", "group:skills", "group:damage", "group:attackers"
DAMAGE_TAKEN, MAX_HP = "group:damage-taken", "group:max-hp"
EXTRA_ATTACKS, CRITICAL_RANGE = "group:extra-attacks", "group:critical-range"
DAMAGE_DIE, DAMAGE_FACE = "group:damage-die", "group:damage-face"
SPELL_DAMAGE, SPELL_HEALING = "group:spell-damage", "group:spell-healing"
INITIATIVE = "initiative"
AS_A_CHECK = "check:"
"""Before a name in a ruleset, it means the check of that name even where an ability or a stat has it too."""


def on_ability(key: str) -> str:
    return f"ability:{key}"


def on_stat(key: str) -> str:
    return f"stat:{key}"


def on_group(key: str) -> str:
    return f"group:{key}"


def is_a_number(aim: str) -> bool:
    """Whether it is an ability, a stat or damage, and not some of one's own checks."""
    return aim in (DAMAGE, ATTACKERS) or aim.startswith((on_ability(""), on_stat("")))


@once_per_ruleset
def named_aims(rules: Ruleset) -> Mapping[str, str]:
    """All that can be aimed at but single checks. Where two have a name, the later counts."""
    aims = {"checks": ALL_CHECKS, "skills": SKILLS, "damage": DAMAGE, "attackers": ATTACKERS}
    aims |= {"damage-taken": DAMAGE_TAKEN, "max-hp": MAX_HP}
    of_powers = (EXTRA_ATTACKS, CRITICAL_RANGE, DAMAGE_DIE, DAMAGE_FACE, SPELL_DAMAGE, SPELL_HEALING)
    aims |= {aim.removeprefix("group:"): aim for aim in of_powers}
    aims |= dict.fromkeys((INITIATIVE, "init"), on_stat(INITIATIVE))
    for key, stat in rules.stats.items():
        aims |= dict.fromkeys((key, stat.name, *stat.aliases), on_stat(key))
    aims |= {key: on_group(key) for key in rules.groups}
    for key, name in rules.abilities.names.items():
        aims |= dict.fromkeys((key, name), on_ability(key)) | {f"{key}-checks": key}
    return aims


def resolved(rules: Ruleset, modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """A ruleset's modifiers, with an aim for each name that they are aimed at."""
    named = named_aims(rules)
    return tuple(
        replace(each, to=tuple(named.get(name, name.removeprefix(AS_A_CHECK)) for name in each.to))
        for each in modifiers
    )


def aim_name(rules: Ruleset, aim: str) -> str:
    kind, _, key = aim.rpartition(":")
    if kind == "stat" and key in rules.stats:
        return rules.stats[key].name
    if kind:
        return key.title() if kind == "ability" else key
    key, _, use = aim.partition(" ")
    skill = rules.rollable(key)
    return f"{skill.name if skill else key} {use or ('checks' if key in rules.abilities.names else '')}".strip()
