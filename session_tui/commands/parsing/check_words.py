"""Reading the words that follow a skill: its use, circumstances, inputs, target and modifiers."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, Literal

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing import pointers
from session_tui.commands.parsing.amounts import pick_wound, read_decimal, read_price, read_span
from session_tui.commands.parsing.modifier_words import ADVANTAGE, is_signed_dice
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.skill_words import read_skill, skill_options, use_names
from session_tui.commands.parsing.words import Word, Words
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import sheet
from session_tui.game.characters.fields import speciality_key
from session_tui.game.characters.model import Character
from session_tui.game.checks.model import Check
from session_tui.game.checks.skills import SAVES, circumstances_of, skill_and_use
from session_tui.game.readers import bonus_dice, whole_number
from session_tui.rules.model import OPPONENT, Treat, Use
from session_tui.structs import replace
from session_tui.text import listed

Meaning = tuple[
    Literal["use", "circumstance", "target", "speciality", "ability", "take", "extra", "choice", "advantage", "openly"],
    str,
]

MAX_HELPERS = 20
MAX_WORDS = 30
MAX_BONUS_DICE = 3
_NUMBER = re.compile(r"[+-]?[0-9]+")
_BRACKETED = re.compile(r"\(\s*([0-9]+)\s*\)")


def _without_with(typed: list[Word]) -> list[Word]:
    """“with advantage” is advantage."""
    pairs = zip_longest(typed, typed[1:], fillvalue=Word(""))
    return [word for word, following in pairs if not (word.keyword == "with" and following.keyword in ADVANTAGE)]


class CheckReader:
    """Reads the rest of a line onto a check. `extras` are the verb's own words, of which it collects those found."""

    def __init__(self, call: Call, words: Words, who: Character, base: Check, extras: Sequence[str] = ()) -> None:
        self.call, self.rules, self.words, self.who, self.extras = call, call.rules, words, who, extras
        self.skill, self.use = skill_and_use(self.rules, base)
        self.base = base
        self.found_extras: set[str] = set()
        self._examined_by = ""
        self._fields: dict[str, Any] = {}

    def read(self) -> Check:
        typed = _without_with(self.words.remaining())
        if len(typed) > MAX_WORDS:
            raise Refusal(f"A check can have at most {MAX_WORDS} words.")
        if not self.base.use:
            self.use = self._use_meant(typed)
        self._offer()
        for word in typed:
            self._read_word(word)
        if self._examined_by:  # Its words mean what they do for that use.
            self.use, self._fields, self._examined_by = self.skill.uses[self._examined_by], {}, ""
            for word in typed:
                self._read_word(word)
        if len(self._fields.get("bonus_dice", ())) > MAX_BONUS_DICE:
            raise Refusal(f"A check can have at most {MAX_BONUS_DICE} sets of bonus dice.")
        use = "" if self.use is self.skill else self.use.key
        check = replace(self.base, **self._fields, use=use)
        # An NPC's wounds or race may add to what the player typed, and the sum would give them away.
        people = self.call.known.characters
        has_npc = any(who not in people or people[who].npc for who in check.characters.values())
        return replace(check, open_target=False) if has_npc else check

    def knows_exactly(self, word: Word) -> bool:
        return word.spells(name for name, _ in self._vocabulary(self.use))

    def _vocabulary(self, use: Use) -> Iterator[tuple[str, Meaning]]:
        skill = self.skill
        yield from ((word, ("extra", word)) for word in self.extras)
        yield from ((name, ("use", key)) for name, key in use_names(skill) if use is skill or key == use.key)
        yield from ((word, ("circumstance", word)) for word in (*circumstances_of(self.rules, use), "gear"))
        yield from ((word, ("target", word)) for word in use.targets | self.rules.difficulties)
        if skill.specialities:
            own = (*skill.specialities.names, *sheet.specialities_of(self.who, skill))
            yield from ((name, ("speciality", name)) for name in own)
        for ability in use.abilities if len(use.abilities) > 1 else ():
            yield from ((name, ("ability", ability)) for name in (ability, self.rules.abilities.names[ability]))
        yield from ((f"take{face}", ("take", face)) for face in ("10", "20"))

    def _whole_words(self, use: Use) -> dict[str, Meaning]:
        """Those that count only when typed in full, by their folded form. They would crowd the prefixes of the rest."""
        words: dict[str, Meaning] = {word: ("advantage", word) for word in ADVANTAGE}
        if use.covert:
            words["openly"] = ("openly", "")
        rows = [(word, key) for key, choice in use.choices.items() for word in (*choice.options, *choice.aliases)]
        words |= {word: ("choice", f"{key}={word}") for word, key in rows if [w for w, _ in rows].count(word) == 1}
        for key, rule in circumstances_of(self.rules, use).items():
            words |= dict.fromkeys(rule.aliases, ("circumstance", key))
        return {names.fold(word): meaning for word, meaning in words.items()}

    def _keys(self, use: Use) -> list[str]:
        classes = self.rules.time_classes
        terms = dict.fromkeys(
            [self.rules.target_term.lower(), *([classes.term.lower()] if classes else []), "tn", "dc"]
        )
        then = [each for band in use.outcomes.values() for each in band.then]
        aims = [OPPONENT] if any(each.who == OPPONENT for each in then) else []
        aims += ["wound"] if any(isinstance(each, Treat) for each in then) else []
        return [*use.inputs, *use.choices, "aid", "materials", "keep", "against", *terms, *aims]

    def _knows(self, use: Use, word: Word) -> bool:
        if word.key:
            return any(names.is_prefix(word.key, key) for key in self._keys(use))
        return names.fold(word.text) in self._whole_words(use) or bool(names.matches(word.text, self._vocabulary(use)))

    def _use_meant(self, typed: list[Word]) -> Use:
        """The use that is named, or else the only one that knows all the words."""
        skill = self.skill
        wordy = [
            word
            for word in typed
            if not (_NUMBER.fullmatch(word.keyword) or _BRACKETED.fullmatch(word.raw) or is_signed_dice(word))
        ]
        for word in wordy:
            found = {} if word.key else names.matches(word.text, self._vocabulary(skill))
            if len(found) == 1 and (meaning := next(iter(found)))[0] == "use":
                return skill.uses[meaning[1]]
        foreign = [word for word in wordy if not self._knows(skill, word)]
        foreign = [word for word in foreign if any(self._knows(use, word) for use in skill.uses.values())]
        fitting = [use for use in skill.uses.values() if all(self._knows(use, word) for word in foreign)]
        if foreign and len(fitting) > 1:
            raise Refusal(
                f"Say which use of {skill.name} “{foreign[0].text}” is for: {listed((u.key for u in fitting), 'or')}."
            )
        return fitting[0] if foreign and fitting else skill

    def _offer(self) -> None:
        words, use, seat = self.words, self.use, self.call.seat
        unwanted = {*(() if use.gear else ["gear"]), *(() if self.rules.taking else ["take10", "take20"])}
        words.offer(name for name, (_, key) in self._vocabulary(use) if name not in unwanted and name.endswith(key))
        for each in (use, *(self.skill.uses.values() if use is self.skill else ())):
            for key, choice in each.choices.items():
                words.offer_values(key, choice.options)
            for key, given in each.inputs.items():
                words.offer_values(key, self.call.name_options() if given.kind == "character" else ())
        words.offer_values("aid", self.call.name_options())
        if OPPONENT in self._keys(use):
            words.offer_values(OPPONENT, self.call.name_options())
        if "wound" in self._keys(use):
            words.offer_values("wound", self.rules.health.wounds)
        if seat.is_gm:
            words.offer(["openly"] if use.covert and self.who.npc else [])
            words.offer_values("keep")
            words.offer_values("against", (total.title for total in self.call.known.totals.values()))

    def _current(self, field: str) -> Any:
        return self._fields.get(field, getattr(self.base, field))

    def _set_once(self, field: str, value: object, what: str) -> None:
        if self._fields.setdefault(field, value) != value:
            raise Refusal(f"The line gives more than one {what}.")

    def _set_target(self, target: int) -> None:
        self._set_once(
            "target",
            target,
            f"{self.rules.target_term}, as a number or as a word for one. A modifier needs its sign, as in +2",
        )
        self._fields["open_target"] = not self.call.seat.is_gm

    def _read_word(self, word: Word) -> None:
        if word.key:
            self._read_keyed(word)
        elif bracketed := _BRACKETED.fullmatch(word.raw):
            self._set_once("time_class", whole_number(bracketed[1], "The number in brackets"), "number in brackets")
        elif is_signed_dice(word):
            self._fields["bonus_dice"] = (*self._fields.get("bonus_dice", ()), bonus_dice(word.keyword))
        elif self._only_says_what_it_is(word):
            return
        elif role := self._role_of(word):
            self._put("characters", role, self.call.character(word).id)
        elif not _NUMBER.fullmatch(word.keyword):
            self._read_meaning(self._meaning(word))
        elif word.keyword[0] not in "+-":
            self._set_target(whole_number(word.text, self.rules.target_term))
        else:
            modifiers = (*self._fields.get("modifiers", ()), whole_number(word.text, "A modifier"))
            self._fields["modifiers"] = tuple(filter(None, modifiers))

    def _only_says_what_it_is(self, word: Word) -> bool:
        """As in dex check, and fort save. But in a game with a Dex save, dex save is not a Dex check."""
        is_a_save = word.keyword == "save" and self.skill.key in self.rules.groups.get(SAVES, ())
        return (word.keyword == "check" or is_a_save) and not self._knows(self.use, word)

    def _role_of(self, word: Word) -> str:
        """The key that a bare name stands for, such as patient, where the check has only one place for it."""
        roles = [OPPONENT] if OPPONENT in self._keys(self.use) else self._character_inputs()
        is_free = not _NUMBER.fullmatch(word.keyword) and not self._knows(self.use, word)
        return roles[0] if len(roles) == 1 and is_free and self.call.is_someone(word) else ""

    def _character_inputs(self) -> list[str]:
        return [key for key, given in self.use.inputs.items() if given.kind == "character"]

    def _meaning(self, word: Word) -> Meaning:
        vocabulary = list(self._vocabulary(self.use))
        if not self.knows_exactly(word) and (whole := self._whole_words(self.use).get(names.fold(word.keyword))):
            rival = next((name for name, _ in vocabulary if names.is_prefix(word.text, name)), "")
            if rival and whole[0] == "advantage":
                spelt = "advantage" if ADVANTAGE[whole[1]] > 0 else "disadvantage"
                raise Incomplete(f"“{word.text}” could be {spelt} or {rival}. Type more of it.")
            return whole
        if meaning := names.find(word.text, vocabulary):
            return meaning
        known = [*(name for name, _ in vocabulary), *(f"{key}=" for key in self._keys(self.use)), *self.words.sought]
        known += ["secret", "force", "openly"]  # A slip in one of these must not pass for a speciality.
        specialities = self.skill.specialities
        is_open = specialities is not None and (specialities.own_ranks or not specialities.names)
        if is_open and word.text[:1].isalpha() and (not word.keyword or not names.nearest(word.text, known, 0.75)):
            return "speciality", speciality_key(self.skill, word.text)
        title = self.skill.name if self.use is self.skill else f"{self.skill.name} {self.use.name}"
        others = [use.key for use in self.skill.uses.values() if use is not self.use and self._knows(use, word)]
        people = self._character_inputs()
        if people and self.call.is_someone(word):
            raise Refusal(f"{title} names a character as {people[0]}={word.raw}.")
        if word.keyword in self.skill.uses:
            raise Refusal(f"{title} and {word.text} are different uses. Roll {word.text} with check or contest.")
        otherwise = f" For a bonus of your own, give its number, such as +2. See rules {self.skill.key}."
        if self.use.opposed_by and self.call.is_someone(word) and not names.nearest(word.text, known):
            raise Refusal(f"{title} has no word “{word.text}”. To roll it against someone, write vs {word.raw}.")
        hint = f" It goes with {listed(others, 'or')}." if others else pointers.for_check_word(self.rules, word.keyword)
        hint = hint or names.suggestion(word.text, known)
        raise Refusal(f"{title} has no word “{word.text}”.{hint or otherwise}")

    def _read_meaning(self, meaning: Meaning) -> None:
        kind, key = meaning
        match kind:
            case "extra":
                self.found_extras.add(key)
            case "use" if key != self.use.key:
                raise Refusal(f"Name one use of {self.skill.name}, not both {self.use.key} and {key}.")
            case "circumstance":
                self._add_circumstance(key)
            case "choice":
                self._read_keyed(Word(key))
            case "advantage":
                self._set_once("advantage", ADVANTAGE[key], "of adv and dis, which cancel")
            case "openly":
                self._fields["openly"] = True
            case "target":
                self._set_target((self.rules.difficulties | self.use.targets)[key])
                if key == self.rules.trade.masterwork:  # The word is kept, since it says what is made.
                    self._add_circumstance(key)
            case "take":
                self._set_once("take", int(key), "of take10 and take20")
            case "speciality" | "ability":
                self._set_once(kind, key, kind)

    def _add_circumstance(self, word: str) -> None:
        """It replaces another of its group that a task had, but two on one line are a contradiction."""
        rules = circumstances_of(self.rules, self.use)
        group = rules[word].group if word in rules else ""
        rivals = [
            each
            for each in self._current("words")
            if each != word and group and rules.get(each, rules[word]).group == group
        ]
        if typed := [each for each in rivals if each not in self.base.words]:
            raise Refusal(f"{typed[0]} and {word} exclude each other. Give one of them.")
        self._fields["words"] = (*(each for each in self._current("words") if each not in (word, *rivals)), word)

    def _put(self, field: str, key: str, value: object) -> None:
        if self._current(field).get(key, value) not in (value, getattr(self.base, field).get(key)):
            raise Refusal(f"{key}= is given twice.")
        self._fields[field] = self._current(field) | {key: value}

    def _read_keyed(self, word: Word) -> None:
        call, rules, value = self.call, self.rules, word.value
        key = names.find(word.key, ((key, key) for key in self._keys(self.use)))
        if key is None:
            known = [*(f"{key}=" for key in self._keys(self.use)), *self.words.sought]
            raise Refusal(f"{self.skill.name} takes no {word.key}= here.{names.suggestion(word.key + '=', known)}")
        if not value.raw:
            raise Incomplete(f"Give a value after {key}=.")
        if key in self.use.choices:
            choice = self.use.choices[key]
            options = ((option, option) for option in choice.options)
            self._put("choices", key, names.pick(value.text, options, key, list(choice.aliases.items())))
        elif key in self.use.inputs:
            self._read_input(key, value)
        elif key == OPPONENT:
            self._put("characters", key, call.character(value).id)
        elif key == "wound":
            self._set_once("wound", pick_wound(call, value), "wound=")
        elif key == "aid":
            self._read_aid(value)
        elif key == "materials":
            self._set_once("materials", read_price(rules, value), "materials=")
        elif key == "keep":
            call.require_gm("keep=")
            self._set_once("keep", read_name(call, [value], "title"), "keep=")
        elif key == "against":
            call.require_gm("against=")
            totals = ((total.title, total.id) for total in call.known.totals.values())
            stored = call.known.totals[names.pick(value.text, totals, "stored total")]
            self._set_target(stored.total)
            if self.use.examined_by and stored.skill in ("", self.skill.key):
                self._examined_by = self.use.examined_by
        elif rules.time_classes and key == rules.time_classes.term.lower():
            classes = rules.time_classes.names
            number = classes.index(names.pick_name(value.text, classes, key)) if value.text.isalpha() else None
            self._set_once("time_class", whole_number(value.text, key, 0) if number is None else number, f"{key}=")
        else:
            ladder = rules.difficulties | self.use.targets
            is_named = value.text[:1].isalpha()
            self._set_target(
                ladder[names.pick_name(value.text, ladder, key)] if is_named else whole_number(value.text, key)
            )

    def _read_input(self, key: str, value: Word) -> None:
        match self.use.inputs[key].kind:
            case "character":
                self._put("characters", key, self.call.character(value).id)
            case "price":
                self._put("prices", key, read_price(self.rules, value))
            case "count":
                self._put("numbers", key, whole_number(value.text, key, 0))
            case "number":
                self._put("numbers", key, read_decimal(key, value))

    def _read_aid(self, value: Word) -> None:
        named = [] if value.keyword == "none" else self.call.characters(value)
        helpers = tuple(who for who in named if who != self.who.id)
        if named and not helpers:
            raise Refusal(f"{self.who.name} needs someone else to give aid.")
        if len(helpers) > MAX_HELPERS:
            raise Refusal(f"At most {MAX_HELPERS} can aid one check.")
        if not self.call.seat.is_gm and any(self.call.known.characters[who].npc for who in helpers):
            raise Refusal("Only the GM can have an NPC give aid.")
        self._set_once("aid", helpers, "aid=")


def read_check(call: Call, who: str) -> Check:
    """SKILL and all that follows it, for a check that no one opposes."""
    base = read_skill(call.rules, call.words.take("a skill", skill_options(call.rules)))
    return read_onto(call, who, base, call.words)


def read_onto(call: Call, who: str, base: Check, words: Words) -> Check:
    """The words that follow a skill, added to a check that already names it."""
    time = words.option("time")
    check = CheckReader(call, words, call.known.characters[who], base).read()
    classes = call.rules.time_classes
    if check.time_class is not None and classes is None:
        raise Refusal(f"{call.rules.name} has no time classes to put in brackets. Give any time with time=.")
    if classes and (check.time_class or 0) >= len(classes.names):
        limit = f"{classes.term} is a time class, from 0 to {len(classes.names) - 1}"
        raise Refusal(
            f"In {call.rules.name}, {limit}. A target is a bare number, or {call.rules.target_term.lower()}=."
        )
    return check if time is None else replace(check, time=read_span(call, time))
