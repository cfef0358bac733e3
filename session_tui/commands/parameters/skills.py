"""The kind of parameter that names a skill."""

from collections.abc import Iterable

from session_tui.commands.scope import Scope
from session_tui.errors import Incomplete, Refusal
from session_tui.game.model.checks import Check
from session_tui.game.sheets.field_table import keys_in
from session_tui.game.sheets.skills import check_label, rollables, skill_aliases, skill_names
from session_tui.grammar.asking import Pick
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import SLIGHT, Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.kinds import Named
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.grammar.vocabulary import REGAINING
from session_tui.names import fold
from session_tui.rules.model import Ruleset, Skill, once_per_ruleset
from session_tui.structs import replace
from session_tui.text import listed

SkillAndUse = tuple[str, str]


def use_names(skill: Skill) -> list[tuple[str, str]]:
    """Each name of each of a skill's uses, with the use's key."""
    return [(name, key) for key, use in skill.uses.items() for name in (key, *use.aliases)]


@once_per_ruleset
def skill_lexicon(rules: Ruleset) -> Lexicon[SkillAndUse]:
    """The words for a check: a skill, told of someone too as in `mira sneaks`, an alias, or a use as in `mira forage`.

    The use that keeps one's focus is named for what befalls the roller, so it needs its skill before it.
    """
    skills = rollables(rules)
    own = [(name, (key, "")) for name, key in skill_names(rules)]
    uses = [(name, (key, use)) for key, skill in skills.items() for name, use in use_names(skill)]
    uses = [(name, meant) for name, meant in uses if " ".join(meant) != rules.health.keep_focus]
    as_use = {(fold(name), key): use for name, (key, use) in uses}
    aliases = [(name, (key, as_use.get((fold(name), key), ""))) for name, key in skill_aliases(rules)]
    told = [(name + ("es" if name.endswith(("s", "ch", "sh")) else "s"), meant) for name, meant in own]
    return Lexicon(own, aliases, uses, whole=told)


@once_per_ruleset
def _field_words(rules: Ruleset) -> frozenset[str]:
    return frozenset(map(fold, keys_in(rules, "basics")))


def _is_as_much_a_verb(at: Cursor[Scope], match: Match[SkillAndUse]) -> bool:
    """A skill's own name and its uses come before a command that is spelt the same.

    An alias ties with that, and the start of one, as move is of Move Silently, gives way.
    """
    word = at.word.keyword
    if match.end > at.index + 1 or match.value[1] or word in rollables(at.rules):
        return False
    verbs = at.scope.once(_is_as_much_a_verb, lambda: {v.name for each in at.scope.sections.values() for v in each})
    return word in verbs or word in REGAINING


class SkillNamed(Named[Scope, SkillAndUse]):
    """A skill, an ability or one of a skill's uses. The value is the skill's key, and the use's if one was named."""

    usage, what, noun = "SKILL", "a skill", "skill"
    is_independent = True

    def lexicon(self, at: Context[Scope]) -> Lexicon[SkillAndUse]:
        return skill_lexicon(at.rules)

    def read(self, at: Cursor[Scope]) -> Iterable[Match[SkillAndUse]]:
        # A sheet's ac is a whole word, and so is not short for acrobatics.
        found = at.look_up(self.lexicon(at), whole_only=fold(at.word.text) in _field_words(at.rules))
        if (hit := self.lexicon(at).whole(at.word.text)) and len(hit.found) > 1:  # Several skills have this use.
            readings = listed((" ".join(filter(None, each)) for each in hit.found), "or")
            doubt = Incomplete(f"“{at.word.text}” could be {readings}. Say which.")
            return [replace(each, doubt=each.doubt and doubt) for each in found]
        found = [each for each in found if not (each.cost and _is_as_much_a_verb(at, each))]
        return [each.giving(each.value, SLIGHT) if _is_as_much_a_verb(at, each) else each for each in found]

    def missed(self, at: Cursor[Scope]) -> Refusal:
        if at.word.is_plain and fold(at.word.text) in _field_words(at.rules):
            return Refusal(f"{at.word.text} is a field of a sheet, not a skill. Change it with set.")
        return super().missed(at)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return rollables(at.rules)

    def write(self, value: SkillAndUse, pen: Pen[Scope]) -> str:
        return " ".join(filter(None, value))

    def picks(self, at: Context[Scope]) -> Iterable[Pick[SkillAndUse]]:
        return ((Option(key, check_label(at.rules, Check(skill=key))), (key, "")) for key in rollables(at.rules))


SKILL = SkillNamed()


def bare_check(named: SkillAndUse) -> Check:
    return Check(skill=named[0], use=named[1])
