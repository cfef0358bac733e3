"""The words and keys that can follow one use of one skill."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from session_tui.commands.parameters.skills import use_names
from session_tui.game.model.checks import Check
from session_tui.game.sheets.skills import circumstances_of, skill_and_use
from session_tui.grammar.lexicon import Lexicon
from session_tui.rules.model import OPPONENT, Ruleset, Treat, once_per_ruleset

Meaning = tuple[Literal["use", "circumstance", "target", "speciality", "ability", "take", "choice", "openly"], str]


class CheckVocabulary:
    """What the ruleset lets one say of a check."""

    def __init__(self, rules: Ruleset, check: Check) -> None:
        self.rules = rules
        self.skill, self.use = skill_and_use(rules, check)
        self.circumstances = circumstances_of(rules, self.use)
        self.targets = rules.difficulties | self.use.targets

    @cached_property
    def words(self) -> Lexicon[Meaning]:
        return Lexicon(self._shortenable(), whole=self._whole_only())

    def _shortenable(self) -> Iterator[tuple[str, Meaning]]:
        skill, use = self.skill, self.use
        yield from ((name, ("use", key)) for name, key in use_names(skill) if use is skill or key == use.key)
        yield from (
            (word, ("circumstance", word)) for word in (*self.circumstances, "gear") if word not in self.targets
        )
        yield from ((word, ("target", word)) for word in self.targets)
        yield from ((name, ("speciality", name)) for name in (skill.specialities.names if skill.specialities else ()))
        for ability in use.abilities if len(use.abilities) > 1 else ():
            yield from ((name, ("ability", ability)) for name in (ability, self.rules.abilities.names[ability]))
        yield from ((f"take{face}", ("take", face)) for face in ("10", "20"))

    def _whole_only(self) -> Iterator[tuple[str, Meaning]]:
        """These would crowd the starts of the rest."""
        use = self.use
        if use.covert:
            yield "openly", ("openly", "")
        for key, choice in use.choices.items():
            yield from ((word, ("choice", f"{key}={word}")) for word in (*choice.options, *choice.aliases))
        for key, rule in self.circumstances.items():
            yield from ((alias, ("circumstance", key)) for alias in rule.aliases)

    @cached_property
    def target_keys(self) -> list[str]:
        terms = dict.fromkeys([self.rules.target_term.lower(), "tn", "dc"])
        return [term for term in terms if term != self.time_key]

    @cached_property
    def time_key(self) -> str:
        return self.rules.time_classes.term.lower() if self.rules.time_classes else ""

    @cached_property
    def own_keys(self) -> list[str]:
        """Those that only some checks have."""
        then = [each for band in self.use.outcomes.values() for each in band.then]
        aims = [OPPONENT] if any(each.who == OPPONENT for each in then) else []
        aims += ["wound"] if any(isinstance(each, Treat) for each in then) else []
        return [*self.use.inputs, *self.use.choices, *aims]

    @cached_property
    def keys(self) -> Lexicon[str]:
        common = ("aid", "materials", "keep", "against", *self.target_keys, self.time_key)
        return Lexicon.of(filter(None, dict.fromkeys((*self.own_keys, *common))))

    @cached_property
    def people(self) -> list[str]:
        """The keys whose values are characters."""
        inputs = [key for key, given in self.use.inputs.items() if given.kind == "character"]
        return [OPPONENT, *inputs] if OPPONENT in self.own_keys else inputs

    @cached_property
    def offered(self) -> list[str]:
        """One word for each meaning that does something here."""
        unwanted = {*(() if self.use.gear else ["gear"]), *(() if self.rules.taking else ["take10", "take20"])}
        return [name for name, (_, key) in self._shortenable() if name not in unwanted and name.endswith(key)]


@once_per_ruleset
def _vocabularies(rules: Ruleset) -> dict[tuple[str, str], CheckVocabulary]:
    return {}


def vocabulary_of(rules: Ruleset, check: Check) -> CheckVocabulary:
    known, key = _vocabularies(rules), (check.skill, check.use)
    if key not in known:
        known[key] = CheckVocabulary(rules, check)
    return known[key]


CheckPurpose = Literal["check", "work", "side", "opposing", "attack", "addition"]
"""What the check is for. The last two add to one whose skill and target are settled."""
