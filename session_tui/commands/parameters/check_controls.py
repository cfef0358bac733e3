"""The controls of a check in a dialog: its skill, and then whatever the ruleset lets one say of that."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from session_tui.commands.parameters import check_words
from session_tui.commands.parameters.check_vocabulary import CheckPurpose, vocabulary_of
from session_tui.commands.parameters.modifiers import ADVANTAGE_WORD
from session_tui.commands.parameters.people import is_away, people_picks
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.plans.legality import why_unable
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers.damage_words import WOUND_KIND
from session_tui.game.sheets import classes, sheet
from session_tui.game.sheets.skills import check_label, rollables, speciality_key
from session_tui.grammar.amounts import BonusDice
from session_tui.grammar.asking import Asking, Pick
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.kinds import Decimal, Signed, WholeNumber
from session_tui.grammar.readers import MAX_NUMBER
from session_tui.rules.model import OPPONENT, Ruleset, Skill, once_per_ruleset
from session_tui.structs import replace
from session_tui.text import signed

FEW_CIRCUMSTANCES = 4
"""More than this many of one sort are all folded."""
_BONUS, _BONUS_DICE = Signed(), BonusDice()


def ask_skill(at: Asking[Scope], who: Character | None, is_work: bool = False) -> Check | None:
    """A skill and its use. The usual value, if there is one, is a whole check."""
    usual: Check | None = at.usual
    skills = (pick for pick in _skill_picks(at.scope, who) if _open_uses(at.scope, who, pick[1]))
    key = at.but(usual=usual and usual.skill).choice(skills)
    if key is None:
        return None
    open_uses, named = _open_uses(at.scope, who, key), rollables(at.rules)[key].uses
    if not (usual and usual.skill == key):
        usual = Check(skill=key, use=_making_use(rollables(at.rules)[key], open_uses) if is_work else "")
    uses = ((Option(each, plain_label(named[each].name)), each) for each in open_uses if each)
    place = at.part(f"use-{key}", "Their use" if at.usual else "Use", "" not in open_uses, usual=usual.use)
    use = place.choice(uses, "General") or ""
    return Check(skill=key, use=use, ability=usual.ability if use == usual.use else "")


def _making_use(skill: Skill, open_uses: list[str]) -> str:
    """The use that makes a thing, if the general one does not. Work called Helmet would else end with no helmet."""
    making = (key for key in open_uses if (skill.uses[key] if key else skill).product == "item")
    return next(making, "")


def _open_uses(scope: Scope, who: Character | None, key: str) -> list[str]:
    """The uses of a skill to offer, with "" for the general one. A player gets none that their training rules out."""
    skill = rollables(scope.rules)[key]
    is_held_back = (
        who is not None
        and who.id == scope.seat.character
        and key in scope.rules.skills
        and not (
            sheet.is_trained(scope.rules, who, skill) or sheet.ranks_in(who, skill) or sheet.specialities_of(who, skill)
        )
    )
    uses = {"": skill, **skill.uses}
    return [name for name, use in uses.items() if not is_held_back or use.untrained is not False]


@once_per_ruleset
def _skill_labels(rules: Ruleset) -> dict[str, str]:
    return {key: check_label(rules, Check(skill=key)) for key in rollables(rules)}


def _skill_picks(scope: Scope, who: Character | None) -> list[Pick[str]]:
    """Those that they are trained in come first, and among those their best."""
    rules, modifiers = scope.rules, dict[str, int]()
    for key in rollables(rules) if who else ():
        with suppress(Refusal):
            assert who
            modifiers[key] = plan_check(scope.known, rules, who, Check(skill=key), "prelude").seen_modifier

    def remoteness(key: str) -> tuple[bool, bool, int]:
        skill = rollables(rules)[key]
        is_trained = who is not None and bool(sheet.ranks_in(who, skill) or classes.tier_of(rules, who, key))
        return not is_trained, skill.quiet, -modifiers.get(key, 0) if is_trained else 0

    labels = _skill_labels(rules)
    notes = {key: signed(modifier) for key, modifier in modifiers.items()}
    return [(Option(key, labels[key], notes.get(key, "")), key) for key in sorted(labels, key=remoteness)]


@once_per_ruleset
def _has_advantage(rules: Ruleset) -> bool:
    return any(each.advantage for condition in rules.conditions.values() for each in condition.modifiers)


class CheckControls:
    """The controls for all that can be said of a check whose skill and use are known."""

    def __init__(self, at: Asking[Scope], check: Check, who: Character | None, purpose: CheckPurpose) -> None:
        self._at = at.but(is_folded=True) if purpose == "opposing" else at
        self._check, self._who, self._purpose = check, who, purpose
        self._known = vocabulary_of(at.rules, check)
        self._has_target = purpose in ("check", "work")
        self._is_added = purpose in ("attack", "addition")

    def _place(self, name: str, label: str, folded: bool = False, **more: Any) -> Asking[Scope]:
        return self._at.part(name, f"{label} (theirs)" if self._purpose == "opposing" else label, False, folded, **more)

    def _set(self, **values: Any) -> None:
        self._check = replace(self._check, **{key: value for key, value in values.items() if value not in (None, ())})

    def filled(self) -> Check:
        if not self._is_added:
            self._ask_for_the_branch()
            self._ask_for_inputs()
        if self._has_target:
            self._ask_for_the_target()
        bonus = _BONUS.ask(self._place("bonus", "Bonus", hint="+0"))
        self._set(modifiers=(bonus,) if bonus else None)
        self._set(
            advantage=ADVANTAGE_WORD.ask(self._place("advantage", "Advantage", not _has_advantage(self._at.rules)))
        )
        self._set(words=(*self._check.words, *self._circumstances()))
        self._ask_for_the_rest()
        return self._check

    def _ask_for_the_branch(self) -> None:
        rules, skill, use = self._at.rules, self._known.skill, self._known.use
        if rule := skill.specialities:
            own = sheet.specialities_of(self._who, skill) if self._who else []
            names = [name for name in dict.fromkeys([*own, *rule.names]) if name]
            place = self._place(f"speciality-{skill.key}", "Speciality")
            if rule.names and not rule.own_ranks:
                self._set(speciality=place.choice((Option(name, plain_label(name)), name) for name in names))
            elif text := place.text(Option(plain_label(name), plain_label(name)) for name in names):
                with place.refusals():
                    self._set(speciality=speciality_key(skill, text))
        if use.abilities[1:]:
            abilities = ((Option(key, rules.abilities.names[key]), key) for key in use.abilities)
            place = self._place(f"ability-{skill.key}", "Ability", True, usual=self._check.ability)
            self._check = replace(self._check, ability=place.choice(abilities, "As usual") or "")

    def _ask_for_inputs(self) -> None:
        use, values = self._known.use, dict[str, dict[str, Any]](choices={}, numbers={}, prices={}, characters={})
        for key, choice in use.choices.items():
            options = ((Option(each, plain_label(each)), each) for each in choice.options)
            values["choices"][key] = self._place(key, plain_label(key)).choice(options, "Any")
        for key, given in sorted(use.inputs.items(), key=lambda each: each[1].kind != "price"):
            place = self._place(key, plain_label(key), given.default is not None, hint=given.about)
            if given.kind == "price":
                values["prices"][key] = check_words.PRICE.ask(place)
            elif given.kind != "character":
                kind = WholeNumber(called=place.label) if given.kind == "count" else Decimal(place.label)
                values["numbers"][key] = kind.ask(place)
        for key in self._known.people:
            if key != OPPONENT or self._has_target:
                values["characters"][key] = check_words.PERSON.ask(self._place(key, plain_label(key)))
        self._set(**{part: {k: v for k, v in given.items() if v is not None} for part, given in values.items()})
        if "wound" in self._known.own_keys:
            self._set(wound=WOUND_KIND.ask(self._place("wound", "Wound to treat", True)))

    def _ask_for_the_target(self) -> None:
        rules, known = self._at.rules, self._known
        hint = "" if known.use.target is None else "by the rules"
        typed = WholeNumber(-MAX_NUMBER, called=rules.target_term).ask(
            self._place("target", rules.target_term, hint=hint)
        )
        self._set(target=typed)
        if typed is None:
            named = (
                (Option(word, plain_label(word), str(n)), word)
                for word, n in (known.use.targets | known.targets).items()
            )
            place = self._place(
                f"difficulty-{self._check.skill}-{self._check.use}", "Difficulty", not known.use.targets
            )
            if word := place.choice(named, "Any"):
                self._set(target=known.targets[word], words=(word,) if word == rules.trade.masterwork else None)

    def _circumstances(self) -> Iterator[str]:
        """One that excludes others is a choice among them."""
        known, groups = self._known, dict[str, list[str]]()
        for word, rule in known.circumstances.items():
            if word not in known.targets:
                groups.setdefault(rule.group or word, []).append(word)
        own = [words for words in groups.values() if words[0] in known.use.circumstances]
        for group, words in groups.items():
            alike = len(own) if words in own else len(groups) - len(own)
            is_folded = alike > FEW_CIRCUMSTANCES or (words in own and self._is_added)
            # One that changes nothing by itself matters only to someone with a trait that waits for it.
            is_folded |= not any(known.circumstances[word].add or known.circumstances[word].target for word in words)
            labels = {word: plain_label(known.circumstances[word].label or word) for word in words}
            if words[1:]:
                options = ((Option(word, label), word) for word, label in labels.items())
                yield from filter(None, [self._place(f"among-{group}", plain_label(group), is_folded).choice(options)])
            elif self._place(f"is-{words[0]}", labels[words[0]], is_folded).switch():
                yield words[0]
        if known.use.gear and self._place("is-gear", "With masterwork gear", True).switch():
            yield "gear"

    def _ask_for_the_rest(self) -> None:
        scope, rules, use, who = self._at.scope, self._at.rules, self._known.use, self._who
        dice = _BONUS_DICE.ask(self._place("dice", "Bonus dice", True))
        self._set(bonus_dice=(dice,) if dice else None)
        if rules.aid and use.aid and who:
            able = (each for each in scope.known.characters.values() if each.npc == who.npc and each.id != who.id)
            helpers = people_picks(each for each in able if not is_away(scope, each) and not why_unable(rules, each))
            self._set(aid=self._place("aid", "Helpers", True).several(helpers))
        if rules.taking and self._purpose in ("check", "work", "addition"):
            faces = [face for face, is_allowed in ((10, use.take10), (20, use.take20)) if is_allowed]
            takes = ((Option(str(face), f"Take {face}"), face) for face in faces)
            self._set(take=self._place("take", "Instead of rolling", True).choice(takes, "Roll"))
        if rules.time_classes and self._has_target:
            classes = ((Option(name, plain_label(name)), n) for n, name in enumerate(rules.time_classes.names))
            self._set(time_class=self._place("time-class", "Time class", True).choice(classes, "As usual"))
        if self._purpose == "work":
            self._set(materials=check_words.PRICE.ask(self._place("materials", "Cost of materials", True)))
        if scope.seat.is_gm and use.covert and who and who.npc:
            self._set(openly=self._place("openly", "Players see it", True).switch())
        if scope.seat.is_gm and self._purpose == "check":
            self._set(keep=check_words.TITLE.ask(self._place("keep", "Keep the total as", True)))
