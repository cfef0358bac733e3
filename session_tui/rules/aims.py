"""What a modifier can be aimed at. An aim is a string: a check's name (`sneak`, `sneak hide`), or one made here."""

from collections.abc import Mapping

from session_tui.rules.model import Ruleset, once_per_ruleset

ALL_CHECKS, SKILLS, DAMAGE, ATTACKERS = "group:checks", "group:skills", "group:damage", "group:attackers"
INITIATIVE = "initiative"


def on_ability(key: str) -> str:
    return f"ability:{key}"


def on_stat(key: str) -> str:
    return f"stat:{key}"


def on_group(key: str) -> str:
    return f"group:{key}"


@once_per_ruleset
def named_aims(rules: Ruleset) -> Mapping[str, str]:
    """All that can be aimed at but single checks. Where two have a name, the later counts."""
    aims = {"checks": ALL_CHECKS, "skills": SKILLS, "damage": DAMAGE, "attackers": ATTACKERS}
    aims |= dict.fromkeys((INITIATIVE, "init"), on_stat(INITIATIVE))
    for key, stat in rules.stats.items():
        aims |= dict.fromkeys((key, stat.name, *stat.aliases), on_stat(key))
    aims |= {key: on_group(key) for key in rules.groups}
    for key, name in rules.abilities.names.items():
        aims |= dict.fromkeys((key, name), on_ability(key)) | {f"{key}-checks": key}
    return aims


def aim_name(rules: Ruleset, aim: str) -> str:
    kind, _, key = aim.rpartition(":")
    if kind == "stat" and key in rules.stats:
        return rules.stats[key].name
    if kind:
        return key.title() if kind == "ability" else key
    key, _, use = aim.partition(" ")
    skill = rules.rollable(key)
    return f"{skill.name if skill else key} {use or ('checks' if key in rules.abilities.names else '')}".strip()
