"""Reading one more word of a check: a use, a circumstance, an input, a target or a modifier."""

import re
from collections.abc import Iterator
from typing import Any

from session_tui import names
from session_tui.commands.parameters.check_vocabulary import Meaning, vocabulary_of
from session_tui.commands.parameters.modifiers import ADVANTAGE_WORD
from session_tui.commands.parameters.people import OneCharacter, SomeCharacters
from session_tui.commands.parameters.prices import OnePrice
from session_tui.commands.parameters.titled import Titled
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import NO_ONE, CharacterId, TotalId
from session_tui.game.powers.damage_words import WOUND_KIND
from session_tui.game.sheets import sheet
from session_tui.game.sheets.skills import SAVES, speciality_key
from session_tui.grammar.amounts import BonusDice
from session_tui.grammar.fit import OWN, SHAPE, SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind
from session_tui.grammar.kinds import Choice, Decimal, Signed, WholeNumber
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.own_words import NewName
from session_tui.grammar.readers import MAX_NUMBER, whole_number
from session_tui.grammar.vocabulary import ADVANTAGE, BEFORE_A_TARGET, FILLERS
from session_tui.rules.spans import is_unit
from session_tui.structs import replace

MAX_HELPERS = 20
MAX_MODIFIERS = 30
MAX_BONUS_DICE = 3

PERSON, HELPERS, PRICE, TITLE = OneCharacter(aimed=True), SomeCharacters(), OnePrice(), NewName("title")
_MODIFIER, _BONUS_DICE = Signed(), BonusDice()
_STORED_TOTAL = Titled("stored total", lambda at: at.scope.known.totals.values())
_BRACKETED = re.compile(r"\(\s*([0-9]+)\s*\)")
_TARGET = re.compile(r"(tn|dc)?([0-9]+)")


class CheckReader:
    """The reader of the words at one place, which adds them to the check that the words before them made."""

    def __init__(self, at: Cursor[Scope], check: Check, who: Character | None) -> None:
        self._at, self._check, self._who, self._rules = at, check, who, at.rules
        self._known = vocabulary_of(at.rules, check)

    def read(self) -> Iterator[Match[Check]]:
        at = self._at
        for reader in (self._keyed,) if at.word.key else (self._amounts, self._words, self._keyed, self._people):
            yield from at.attempt(lambda _, reader=reader: reader())  # type: ignore[misc]

    def circumstances(self) -> Iterator[Match[Check]]:
        """Only the words that are circumstances, or options of a choice."""
        for match in self._at.look_up_among_others(self._known.words):
            if match.value[0] in ("circumstance", "choice"):
                yield match.giving(self._with_meaning(match.value))

    def _once(self, field: str, value: object, what: str) -> Check:
        """The check with a field that a line can give only one value."""
        if getattr(self._check, field) not in (value, getattr(Check(skill=""), field)):
            raise Refusal(f"The line gives more than one {what}.")
        changes: dict[str, Any] = {field: value}
        return replace(self._check, **changes)

    def _put(self, field: str, key: str, value: object) -> Check:
        given = getattr(self._check, field)
        if given.get(key, value) != value:
            raise Refusal(f"{key}= is given twice.")
        changes: dict[str, Any] = {field: given | {key: value}}
        return replace(self._check, **changes)

    def _with_target(self, target: int) -> Check:
        what = f"{self._rules.target_term}, as a number or as a word for one. A modifier needs its sign, as in +2"
        return self._once("target", target, what)

    def _amounts(self) -> Iterator[Match[Check]]:
        at, check = self._at, self._check
        yield from (
            m.giving(self._once("advantage", m.value, "of adv and dis, which cancel")) for m in at.read(ADVANTAGE_WORD)
        )
        for modifier in _MODIFIER.read(at):
            if len(check.modifiers) >= MAX_MODIFIERS:
                raise Refusal(f"A check can have at most {MAX_MODIFIERS} modifiers.")
            yield modifier.giving(replace(check, modifiers=tuple(filter(None, (*check.modifiers, modifier.value)))))
        for dice in _BONUS_DICE.read(at):
            if len(check.bonus_dice) >= MAX_BONUS_DICE:
                raise Refusal(f"A check can have at most {MAX_BONUS_DICE} sets of bonus dice.")
            yield dice.giving(replace(check, bonus_dice=(*check.bonus_dice, dice.value)))
        if bracketed := _BRACKETED.fullmatch(at.word.raw):
            number = whole_number(bracketed[1], "The number in brackets")
            yield at.match(self._once("time_class", number, "number in brackets"), cost=SHAPE)
        fillers = int(at.word.keyword in BEFORE_A_TARGET)
        found = _TARGET.fullmatch(at.peek(fillers).keyword)
        # Beside a target, the number in `3 days` is no second one.
        if found and not (check.target is not None and is_unit(at.peek(fillers + 1).keyword, at.rules.time)):
            number = whole_number(found[2], self._rules.target_term)
            is_time = found[1] == self._known.time_key
            given = self._once("time_class", number, f"{found[1]}=") if is_time else self._with_target(number)
            yield at.match(given, 1 + fillers, SHAPE + SLIGHT * fillers)

    def _words(self) -> Iterator[Match[Check]]:
        at, skill = self._at, self._known.skill
        found = at.look_up_among_others(self._known.words)
        own = sheet.specialities_of(self._who, skill) if self._who and skill.specialities else ()
        found += at.look_up_among_others(Lexicon[Meaning]((name, ("speciality", name)) for name in own)) if own else ()
        for match in found:
            # A use changes what the other words mean, so after them it is read as having been meant from the start.
            if match.value[0] != "use" or self._check in (
                Check(skill=skill.key),
                replace(self._check, use=match.value[1]),
            ):
                yield match.giving(self._with_meaning(match.value))
        if found:
            return
        # As in dex check, and fort save.
        if at.word.keyword == "check" or (at.word.keyword == "save" and skill.key in self._rules.groups.get(SAVES, ())):
            yield at.match(self._check, cost=SLIGHT)
        elif self._could_be_a_new_speciality():
            yield at.match(self._with_meaning(("speciality", speciality_key(skill, at.word.text))), cost=OWN)

    def _could_be_a_new_speciality(self) -> bool:
        """Where a skill takes any speciality, a slip in another word must not pass for one."""
        at, known = self._at, self._known
        rule = known.skill.specialities
        if rule is None or not (rule.own_ranks or not rule.names) or not at.word.text[:1].isalpha():
            return False
        if not at.word.keyword:
            return True
        others = [
            *known.words.all_names,
            *known.keys.names,
            *known.skill.uses,
            *at.keywords,
            *at.keys,
            *ADVANTAGE,
            "openly",
        ]
        at.reading.spend(20)
        return at.word.keyword not in FILLERS and not names.nearest(at.word.text, others, 0.75)

    def _with_meaning(self, meaning: Meaning) -> Check:
        kind, key = meaning
        match kind:
            case "use":
                return replace(self._check, use=key)
            case "circumstance":
                return self._with_circumstance(self._check, key)
            case "choice":
                key, _, word = key.partition("=")
                return self._put("choices", key, self._known.use.choices[key].aliases.get(word, word))
            case "openly":
                return replace(self._check, openly=True)
            case "target":
                check = self._with_target(self._known.targets[key])
                # The word is kept, since it says what is made.
                return self._with_circumstance(check, key) if key == self._rules.trade.masterwork else check
            case "take":
                return self._once("take", int(key), "of take10 and take20")
            case "speciality" | "ability":
                return self._once(kind, key, kind)

    def _with_circumstance(self, check: Check, word: str) -> Check:
        if rivals := rivals_of(self._known.circumstances, word, check.words):
            raise Refusal(f"{rivals[0]} and {word} exclude each other. Give one of them.")
        return replace(check, words=(*(each for each in check.words if each != word), word))

    def _people(self) -> Iterator[Match[Check]]:
        """A bare name is the opponent or the patient, where the check has one such place and something to beat."""
        known = self._known
        roles = known.people[:1] if known.people[:1] == ["opponent"] else known.people
        has_a_target = known.use.target is not None or self._check.target is not None or roles == ["opponent"]
        if len(roles) == 1 and has_a_target and self._at.word.keyword != "vs":  # That makes it a contest.
            yield from (m.giving(self._put("characters", roles[0], m.value), SLIGHT) for m in self._at.read(PERSON))

    def _keyed(self) -> Iterator[Match[Check]]:
        at = self._at
        if at.word.key in at.keys and not self._known.keys.whole(at.word.key):
            return
        for key in at.key(self._known.keys):
            if key.value in ("keep", "against") and not at.scope.seat.is_gm:
                raise Refusal(f"Only the GM can use {key.value}=.")
            if at.word.key or key.value != "keep":
                yield from (
                    key.followed_by(match, match.value) for match in self._value(key.value, at.moved_to(key.end))
                )

    def _value(self, key: str, at: Cursor[Scope]) -> Iterator[Match[Check]]:
        known, use = self._known, self._known.use
        if key in use.choices:
            choice = use.choices[key]
            options = Choice(key, lambda _: choice.options, aliases=choice.aliases)
            yield from (m.giving(self._put("choices", key, m.value)) for m in at.need(options))
        elif key in known.people:
            yield from (m.giving(self._put("characters", key, m.value)) for m in at.need(PERSON))
        elif key in use.inputs:
            kinds: dict[str, Kind[Scope, Any]] = {
                "price": PRICE,
                "count": WholeNumber(called=key),
                "number": Decimal(key),
            }
            field = "prices" if use.inputs[key].kind == "price" else "numbers"
            yield from (m.giving(self._put(field, key, m.value)) for m in at.need(kinds[use.inputs[key].kind]))
        elif key == "aid" and at.word.keyword == "none":
            yield at.match(self._once("aid", NOBODY, "aid="))
        elif key == "aid":
            yield from (m.giving(self._once("aid", self._helpers(m.value), "aid=")) for m in at.need(HELPERS))
        elif key == "against":
            yield from (m.giving(self._against(m.value)) for m in at.need(_STORED_TOTAL))
        elif key == known.time_key:
            assert self._rules.time_classes
            classes = {name: number for number, name in enumerate(self._rules.time_classes.names)}
            yield from (
                m.giving(self._once("time_class", m.value, f"{key}=")) for m in _number_or_name(at, key, classes)
            )
        elif key in known.target_keys:
            yield from (m.giving(self._with_target(m.value)) for m in _number_or_name(at, key, known.targets))
        else:
            plain: dict[str, Kind[Scope, Any]] = {"wound": WOUND_KIND, "materials": PRICE, "keep": TITLE}
            yield from (m.giving(self._once(key, m.value, f"{key}=")) for m in at.need(plain[key]))

    def _helpers(self, named: tuple[CharacterId, ...]) -> tuple[CharacterId, ...]:
        scope = self._at.scope
        helpers = tuple(who for who in named if self._who is None or who != self._who.id)
        if self._who and not helpers:
            raise Refusal(f"{self._who.name} needs someone else to give aid.")
        if len(helpers) > MAX_HELPERS:
            raise Refusal(f"At most {MAX_HELPERS} can aid one check.")
        if not scope.seat.is_gm and any(scope.known.characters[who].npc for who in helpers):
            raise Refusal("Only the GM can have an NPC give aid.")
        return helpers

    def _against(self, key: TotalId) -> Check:
        stored, use = self._at.scope.known.totals[key], self._known.use
        is_examined = use.examined_by and stored.skill in ("", self._check.skill)
        check = replace(self._with_target(stored.total), rival_modifier=stored.modifier)
        return replace(check, use=use.examined_by if is_examined else self._check.use)


NOBODY = (NO_ONE,)
"""The helpers of aid=none, which takes away those that a task had."""


def rivals_of(circumstances: dict[str, Any], word: str, words: tuple[str, ...]) -> list[str]:
    """Those of the words that cannot go with this one, being of its group."""
    group = circumstances[word].group if word in circumstances else ""
    return [
        each
        for each in words
        if group and each != word and each in circumstances and circumstances[each].group == group
    ]


def _number_or_name(at: Cursor[Scope], key: str, named: dict[str, int]) -> list[Match[int]]:
    if at.word.text[:1].isalpha() or at.is_end:
        return [match.giving(named[match.value]) for match in at.need(Choice(key, lambda _: named))]
    return at.need(WholeNumber(-MAX_NUMBER, called=key))
