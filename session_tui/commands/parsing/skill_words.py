"""Reading the word that names a skill."""

from session_tui import names
from session_tui.commands.parsing.words import Word
from session_tui.errors import Refusal
from session_tui.game.characters.fields import field_keys
from session_tui.game.checks.model import Check
from session_tui.game.checks.skills import rollables, skill_aliases, skill_names
from session_tui.rules.model import Ruleset, Skill
from session_tui.text import listed


def skill_options(rules: Ruleset) -> list[str]:
    return list(rollables(rules))


def use_names(skill: Skill) -> list[tuple[str, str]]:
    return [(name, key) for key, use in skill.uses.items() for name in (key, *use.aliases)]


def names_a_skill(rules: Ruleset, word: Word | None) -> bool:
    return (
        word is not None
        and not word.key
        and bool(names.matches_from_start(word.text, skill_names(rules) + skill_aliases(rules)))
    )


def read_skill(rules: Ruleset, word: Word) -> Check:
    """A use can stand for its skill, as in `mira forage`, and so can an alias that is one, as in `mira climb`."""
    skills, own = rollables(rules), skill_names(rules)
    typed = names.fold(word.text)
    field = next((key for key in field_keys(rules) if names.fold(key) == typed), "")
    spelt_out = (name for name, _ in (*own, *skill_aliases(rules), *(u for s in skills.values() for u in use_names(s))))
    if field and typed not in map(names.fold, spelt_out):
        rolled = [key for key, skill in skills.items() if skill.stat == field]
        how = f"Roll it with {listed(rolled, 'or')}, or change" if rolled else "Change"
        raise Refusal(f"{field} is a field of a sheet, not a skill. {how} it with set WHO {field}=….")
    if not names_a_skill(rules, word):
        uses = [(f"{name} ({key})", (key, use)) for key, skill in skills.items() for name, use in use_names(skill)]
        if len(word.text) > 2 and (found := names.find(word.text, uses)):
            return Check(skill=found[0], use=found[1])
    skill = skills[names.pick(word.text, own, "skill", skill_aliases(rules))]
    if names.matches_from_start(word.text, [(skill.key, 0), (skill.name, 0)]):
        return Check(skill=skill.key)
    as_use = names.matches(word.text, use_names(skill))
    return Check(skill=skill.key, use=next(iter(as_use)) if len(as_use) == 1 else "")


def is_a_use(rules: Ruleset, word: Word) -> bool:
    return any(word.keyword in skill.uses for skill in rollables(rules).values())
