"""The kinds of parameter for a check, whose words depend on its skill, its use and who rolls."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Self

from session_tui.commands.call import Call
from session_tui.commands.parameters.check_vocabulary import CheckPurpose, vocabulary_of
from session_tui.commands.parameters.check_words import HELPERS, NOBODY, PERSON, PRICE, TITLE, CheckReader, rivals_of
from session_tui.commands.parameters.moments import KeyedTime
from session_tui.commands.parameters.money import MAX_REASON
from session_tui.commands.parameters.people import first_named
from session_tui.commands.parameters.skills import SKILL, bare_check
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.checks import Check
from session_tui.game.sheets import sheet
from session_tui.game.sheets.skills import rollables
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import Group, Key, Label, Lead
from session_tui.grammar.fit import SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.own_words import Phrase
from session_tui.grammar.setting import Context
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


class CheckWords(Kind[Scope, Check]):
    """A skill, and then the words that say how it is rolled, which can stand among the command's other words."""

    usage, what = "SKILL [WORDS] [TARGET] [+N] [KEY=VALUE]", "a skill"

    purpose: CheckPurpose = "check"

    def __init__(self, roller: str = "who", usage: str = "") -> None:
        """`roller` is the name of the earlier parameter that says who rolls."""
        self._roller, self.usage = roller, usage or self.usage

    def read(self, at: Cursor[Scope]) -> Iterator[Match[Check]]:
        for match in SKILL.read(at):
            yield from self.with_uses(at.rules, match.giving(bare_check(match.value)))

    def with_uses(self, rules: Ruleset, match: Match[Check]) -> Iterator[Match[Check]]:
        """The check, and each of its uses. One that is not named counts only if the plain skill lacks a later word."""
        yield match
        uses = () if match.value.use or match.doubt else rollables(rules)[match.value.skill].uses
        yield from (match.giving(replace(match.value, use=use), SLIGHT) for use in uses)

    def more(self, at: Cursor[Scope], value: Check) -> Iterator[Match[Check]]:
        return iter(()) if at.is_end else self.reader(at, value).read()

    def reader(self, at: Cursor[Scope], check: Check) -> CheckReader:
        return CheckReader(at, check, first_named(at, self._roller))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return SKILL.options(at)

    def more_options(self, at: Context[Scope], value: Check) -> Iterator[str]:
        known, who = vocabulary_of(at.rules, value), first_named(at, self._roller)
        yield from known.offered
        yield from sheet.specialities_of(who, known.skill) if who and known.skill.specialities else ()
        for use in ("", *(known.skill.uses if known.use is known.skill else ())):
            yield from (f"{key}=" for key in vocabulary_of(at.rules, replace(value, use=use or value.use)).own_keys)
        yield "aid="
        if at.scope.seat.is_gm:
            yield from ["openly"] if known.use.covert and who and who.npc else ()
            yield from ("keep=", "against=")

    def more_what(self, at: Context[Scope], value: Check) -> Iterator[str]:
        yield from [f"a {at.rules.target_term}"] if value.target is None else ()
        yield from ("a modifier such as +2", f"a word from “rules {value.skill}”")

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return SKILL.missed(at)

    def write(self, value: Check, pen: Pen[Scope]) -> str:
        return " ".join([value.skill, *_words_of(value, pen, with_use=True)])

    def ask(self, at: Asking[Scope]) -> Check | None:
        from session_tui.commands.parameters.check_controls import CheckControls, ask_skill

        who = first_named(at, self._roller)
        check = ask_skill(at, who, self.purpose == "work")
        return check and CheckControls(at, check, who, self.purpose).filled()


class MoreCheckWords(CheckWords):
    """Words that are added to a check which is already known, such as one that was asked for or saved.

    The value has that check's skill and use, and only what these words say. `added_to` puts the two together.
    """

    usage, what = "WORDS", "a word of the check"
    purpose: CheckPurpose = "addition"

    def __init__(self, bases: Callable[[Context[Scope]], Iterable[Check]], roller: str = "who") -> None:
        """`bases` gives the check, or each of several that the rest of the line has yet to choose between."""
        super().__init__(roller)
        self._bases = bases

    def bare(self, at: Context[Scope]) -> list[Check]:
        return [bare_check(key) for key in dict.fromkeys((each.skill, each.use) for each in self._bases(at))]

    def read(self, at: Cursor[Scope]) -> Iterator[Match[Check]]:
        return (match for base in self.bare(at) for match in self.more(at, base))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (word for base in self.bare(at) for word in self.more_options(at, base))

    def write(self, value: Check, pen: Pen[Scope]) -> str:
        has_own_use = bare_check((value.skill, value.use)) not in self.bare(pen)
        return " ".join(_words_of(value, pen, has_own_use)) or "+0"

    def ask(self, at: Asking[Scope]) -> Check | None:
        return next((self.ask_about(at, base) for base in self.bare(at)), None)

    def ask_about(self, at: Asking[Scope], base: Check) -> Check | None:
        from session_tui.commands.parameters.check_controls import CheckControls

        check = CheckControls(at, base, first_named(at, self._roller), self.purpose).filled()
        return None if check == base else check


def _words_of(check: Check, pen: Pen[Scope], with_use: bool) -> Iterator[str]:
    """What `CheckReader` reads back as the same check."""
    known = vocabulary_of(pen.rules, check)
    yield from filter(None, [with_use and check.use, check.speciality and pen.word(check.speciality), check.ability])
    yield from check.words
    if check.target is not None and not any(known.targets.get(word) == check.target for word in check.words):
        yield f"{known.target_keys[0]}={check.target}" if pen.careful or check.target < 0 else str(check.target)
    yield from [f"({check.time_class})"] if check.time_class is not None else ()
    yield from (f"{modifier:+}" for modifier in check.modifiers)
    yield from check.bonus_dice
    yield from {1: ["advantage"], -1: ["disadvantage"]}.get(check.advantage, ())
    yield from [f"take{check.take}"] if check.take else ()
    yield from ["openly"] if check.openly else ()
    keyed = {key: pen.word(option) for key, option in check.choices.items()}
    keyed |= {key: f"{number:.4f}".rstrip("0").rstrip(".") for key, number in check.numbers.items()}
    keyed |= {key: PRICE.write(price, pen) for key, price in check.prices.items()}
    keyed |= {key: PERSON.write(who, pen) for key, who in check.characters.items()}
    keyed["aid"] = "none" if check.aid == NOBODY else HELPERS.write(check.aid, pen)
    keyed["materials"] = PRICE.write(check.materials, pen) if check.materials else ""
    keyed |= {"wound": check.wound, "keep": check.keep and TITLE.write(check.keep, pen)}
    yield from (f"{key}={words}" for key, words in keyed.items() if words)


def added_to(rules: Ruleset, base: Check, more: Check | None) -> Check:
    """A check with later words put onto it. Modifiers add up, and anything else replaces what the check had."""
    if more is None:
        return base
    blank, circumstances = Check(skill=""), vocabulary_of(rules, more).circumstances
    said: dict[str, Any] = {
        key: getattr(more, key) for key in Check.__struct_fields__ if getattr(more, key) != getattr(blank, key)
    }
    replaced = {*more.words, *(rival for word in more.words for rival in rivals_of(circumstances, word, base.words))}
    said["words"] = (*(word for word in base.words if word not in replaced), *more.words)
    said |= {key: getattr(base, key) + getattr(more, key) for key in ("modifiers", "bonus_dice")}
    said |= {key: getattr(base, key) | getattr(more, key) for key in ("choices", "numbers", "prices", "characters")}
    return replace(base, **said)


def to_roll(call: Call, typed: Check, time: SpanText | None = None) -> Check:
    """A check as it was read, made ready for the game. Its time is rolled, and a player's own target is no secret."""
    people = call.known.characters
    # An NPC's wounds or race may add to what the player typed, and the sum would give them away.
    has_npc = any(who not in people or people[who].npc for who in typed.characters.values())
    is_open = typed.target is not None and not call.seat.is_gm and not has_npc
    check = replace(typed, open_target=is_open, aid=() if typed.aid == NOBODY else typed.aid)
    return replace(check, time=call.seconds(time)) if time else check


def require_time_class(rules: Ruleset, check: Check) -> None:
    """Outside a contest, where it counts the wins, the number in brackets is one of the ruleset's time classes."""
    classes = rules.time_classes
    if check.time_class is not None and classes is None:
        raise Refusal(f"{rules.name} has no time classes to put in brackets.", advice="Give any time with time=.")
    if classes and not 0 <= (check.time_class or 0) < len(classes.names):
        limit = f"{classes.term} is a time class, from 0 to {len(classes.names) - 1}"
        raise Refusal(f"In {rules.name}, {limit}. A target is a bare number, or {rules.target_term.lower()}=.")


AttemptTime = Annotated[SpanText | None, KeyedTime("h"), Key("time"), Label("Time for an attempt")]


class TypedCheck(Group, frozen=True, kw_only=True):
    """A check that no one opposes, and how long it takes if the line says."""

    check: Annotated[Check, CheckWords(), Label("Skill")]
    time: Annotated[AttemptTime, Label("Takes", folded=True)] = None

    def settled(self, scope: Scope) -> Self:
        require_time_class(scope.rules, self.check)
        return self

    def to_roll(self, call: Call) -> Check:
        return to_roll(call, self.check, self.time)


class WhyRolled(Phrase):
    """What a roll is for. Quotes end it, and without them it cannot end in a word that would change the roll."""

    def __init__(self) -> None:
        super().__init__("the reason", "REASON", MAX_REASON)

    def read(self, at: Cursor[Any]) -> Iterator[Match[str]]:
        if at.word.is_quoted and 0 < len(at.word.text.strip()) <= MAX_REASON:
            yield at.match(at.word.text.strip(), 1)
            return
        for match in super().read(at):
            last, check = at.after(match.end - at.index - 1), at.earlier("check")
            if check and any(CheckWords().more(last, check)):
                raise Refusal(f"“{last.word.text}” would only be part of the reason. Put the reason in quotes.")
            yield match


RollReason = Annotated[str, WhyRolled(), Lead("for"), Label("For", "the creak upstairs", up_front=True)]
