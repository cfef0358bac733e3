"""The ways in which a line can be read, the likeliest first: by its verb, or as a short form."""

import re
from collections.abc import Iterator, Sequence

from session_tui import names
from session_tui.commands.call import GROUPS, is_someone, names_in
from session_tui.commands.parsing import pointers
from session_tui.commands.parsing.dice_words import looks_like_dice
from session_tui.commands.parsing.skill_words import is_a_use, names_a_skill
from session_tui.commands.parsing.words import Word, split, text_of
from session_tui.commands.registry import VERBS
from session_tui.commands.verb import Verb
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import conditions
from session_tui.game.checks.skills import skill_aliases, skill_names
from session_tui.game.goods.coins import begins_with_coins
from session_tui.game.powers import arsenal, pools
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.quoting import quoted
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import looks_like_span

ALSO_CHECKS = ("cast", "item", "use", "spell")
"""Verbs that after a name, or from a player, are checks where the rest of the line reads as one."""
_PAYING = {"pay": "", "pays": "-", "spends": "-", "gets": "+", "earns": "+"}
_AS_TOLD = {
    **{f"{name}s": name for name in ("attack", "cast", "use", "buy", "sell", "give", "make", "rest", "travel")},
    **{"joins": "join", "leaves": "leave", "flees": "leave", "drinks": "use", "eats": "use", "takes": "damage"},
}
"""The commands for what someone is said to do, as in Mira attacks gob1."""
_SIGNED = re.compile(r"[+-](?:[0-9d(].*)?")


def readings(line: str, known: State, rules: Ruleset, seat: Seat) -> Iterator[tuple[Verb, str]]:
    """Each as a verb and the text that follows it."""
    for verb, text in _readings(line, known, rules, seat):
        as_check = _roll_as_check(text, known, rules, seat) if verb.name == "roll" else None
        yield as_check or (verb, text)


def _first_name(word: Word) -> Word:
    return word.parts()[0] if word.parts() else word


def _is_exactly_someone(word: Word, known: State) -> bool:
    return word.spells(who.name for who in known.characters.values())


def _readings(line: str, known: State, rules: Ruleset, seat: Seat) -> Iterator[tuple[Verb, str]]:
    first, *rest = split(line)
    after = line[rest[0].start :] if rest else ""
    is_own_skill = seat.role == "player" and _is_skill(rules, first.keyword)
    if verb := VERBS.get(first.keyword):
        if (is_own_skill and not verb.allows(seat)) or (seat.role == "player" and _may_be_a_check(rules, first)):
            yield VERBS["check"], line
        yield verb, after
        if not rest and first.keyword in rules.actions.kinds:
            yield VERBS["act"], line
        if _is_exactly_someone(first, known):
            yield from _about_someone(first, rest, line, known, rules)
        return
    allowed = [(name, verb) for name, verb in VERBS.items() if verb.allows(seat)]
    found = list(_shortcuts(first, line, after, rules))
    own_check = []
    if seat.role == "player" and (names_a_skill(rules, first) or is_a_use(rules, first)):
        is_contest = any(word.keyword == "vs" for word in rest)
        own_check = [(VERBS["contest"], f"me {line}") if is_contest else (VERBS["check"], line)]
    about = list(_about_someone(first, rest, line, known, rules)) if is_someone(first, known, seat) else []
    head = _first_name(first)
    begins_a_name = head.keyword in (*GROUPS, "me") or names.matches_from_start(head.text.rstrip("*"), names_in(known))
    if about and begins_a_name and (not is_own_skill or _is_exactly_someone(first, known)):
        found += about + own_check
    else:
        # A later word of a name counts only after all that begins so.
        verbs = list(names.matches(first.keyword, allowed))
        by_verb = [(verbs[0], after)] if len(verbs) == 1 and not found and not own_check else []
        found += by_verb + own_check + about
    if found:
        yield from found
        return
    names.find(first.keyword, allowed)  # Refuses a prefix of several.
    known_words = [name for name, _ in (*allowed, *names_in(known))]
    hint = (
        pointers.for_command(rules, first.keyword)
        or _who_rolls(rules, first)
        or names.suggestion(first.text, known_words)
    )
    hint = hint or " Type help for the commands."
    raise Refusal(f"There is no command or character “{first.text}”.{hint}")


def _who_rolls(rules: Ruleset, word: Word) -> str:
    return f" To roll it, put a name first: WHO {word.raw}." if _is_skill(rules, word.keyword) else ""


def _roll_as_check(text: str, known: State, rules: Ruleset, seat: Seat) -> tuple[Verb, str] | None:
    """`roll sneak` and `roll Mira sneak 15`. With dice of its own, as in `roll sneak 2d6`, the word is a label."""
    typed = split(text)
    words = [word for word in typed if word.keyword not in ("force", "secret") and not word.key]
    has_dice = any(word.keyword == "d" or (looks_like_dice(word) and word.keyword[0] not in "+-") for word in words)
    if has_dice or not words:
        return None
    first, second = words[0], words[1] if words[1:] else Word("")
    if first.keyword in ("init", "initiative"):
        raise Refusal("fight rolls initiative for everyone, and join for a latecomer.")
    verb = VERBS["contest" if any(word.keyword == "vs" for word in words) else "check"]
    is_skill = names_a_skill(rules, first) or is_a_use(rules, first)
    is_spelt_out = _is_skill(rules, first.keyword) and not _is_exactly_someone(first, known)
    if is_someone(first, known, seat) and not is_spelt_out:
        return verb, text
    if not is_skill:
        return None
    if not seat.is_gm:
        return verb, text
    if _is_exactly_someone(_first_name(second), known) or second.keyword in GROUPS:
        return verb, " ".join(word.raw for word in (second, *(each for each in typed if each != second)))
    if known.turn is None:
        raise Incomplete(f"Say who rolls, as in roll WHO {first.raw}.")
    return verb, f"{quoted(known.characters[known.turn.who].name)} {text}"


def _is_skill(rules: Ruleset, keyword: str) -> bool:
    return any(names.fold(name) == keyword for name, _ in skill_names(rules) + skill_aliases(rules))


def _shortcuts(first: Word, line: str, after: str, rules: Ruleset) -> Iterator[tuple[Verb, str]]:
    if first.keyword in rules.actions.kinds:
        yield VERBS["act"], line
    if (looks_like_dice(first) and first.keyword[0] in "(d0123456789") or re.match(r"[0-9]+ d[0-9%]", line.lower()):
        yield VERBS["roll"], line
    if first.keyword in rules.rests and after.lower().split()[:1] == ["rest"]:
        yield VERBS["rest"], first.raw + after[len("rest") :]
    if copies := re.fullmatch(r"\+([0-9]+)", first.keyword):
        yield VERBS["spawn"], f"{after} x{copies[1]}" if after else ""


def _has_a_time(words: Sequence[Word]) -> bool:
    return any(looks_like_span(word.keyword) or word.key == "until" for word in words)


def _about_someone(
    who: Word, rest: Sequence[Word], line: str, known: State, rules: Ruleset
) -> Iterator[tuple[Verb, str]]:
    """A line that begins with a name. Hit points need their sign and an effect its time, or any typo would be one."""
    if not rest:
        yield VERBS["check"] if line.endswith(" ") else VERBS["sheet"], line
        return
    if plain := _plain_form(rules, rest[0].keyword):
        line = f"{who.raw} {plain}{line[rest[0].start + len(rest[0].raw) :]}"
        line = line.removesuffix(" damage") if plain == "damage" and rest[2:] else line
        who, *rest = split(line)
    second = rest[0].keyword
    if second and rest[1:] and rest[1].keyword.isalpha() and _is_skill(rules, names.fold(second + rest[1].keyword)):
        second = names.fold(second + rest[1].keyword)  # The first word of Move Silently is a command too.
    if _names_an_effect_to_end(rest[0]):
        yield VERBS["clear"], f"{who.raw} {line[rest[0].start + 1 :]}"
    elif _SIGNED.fullmatch(second):
        is_typed_damage = second[0] == "-" and any(word.keyword in rules.damage.types for word in rest)
        is_money = begins_with_coins(rules, line[rest[0].start :])
        yield VERBS["pay" if is_money else "damage" if is_typed_damage else "hp"], line
    elif second in _PAYING and begins_with_coins(rules, coins := " ".join(word.raw for word in rest[1:])):
        if second == "pay" and not coins.startswith(("+", "-")):
            raise Refusal(f"Say which way: {who.raw} pays {coins}, or {who.raw} gets {coins}.")
        yield VERBS["pay"], f"{who.raw} {_PAYING[second]}{coins}"
    elif (
        second in VERBS
        and VERBS[second].first != "character"
        and _has_a_time(rest[1:])
        and not _is_skill(rules, second)
    ):
        raise Refusal(f"{second} is a command, so it comes first. For an effect of that name, begin with effect.")
    elif pointer := _pointer_for_a_deed(rules, second):
        raise Refusal(f"There is no command or skill “{rest[0].text}”.{pointer}")
    elif not _is_skill(rules, second) and second not in VERBS and _has_a_time(rest[1:]):
        yield VERBS["effect"], line
    else:
        if second in rules.health.wounds:
            yield VERBS["wound"], line
        if second in rules.actions.kinds:
            yield VERBS["act"], line
        if conditions.key_named(rules.conditions, second) and not _is_skill(rules, second):
            yield VERBS["effect"], line
        verb = VERBS.get(second)
        takes_someone = verb is not None and verb.first == "character"
        by_verb = [(verb, f"{who.raw} {line[rest[0].start + len(second) :]}")] if verb and takes_someone else []
        as_check = [(VERBS["contest" if any(word.keyword == "vs" for word in rest) else "check"], line)]
        is_check_first = (_is_skill(rules, second) and second != "attack") or _may_be_a_check(rules, rest[0])
        if not by_verb and not names_a_skill(rules, rest[0]) and not is_a_use(rules, rest[0]):
            if _begins_a_power(who, second, known, rules):
                by_verb = [(VERBS["cast"], line)]
            elif _names_a_pool(who, rest, known, rules):
                by_verb = [(VERBS["use"], line)]
            elif pointer := pointers.for_command(rules, second):
                raise Refusal(f"There is no command or skill “{rest[0].text}”.{pointer}")
        yield from as_check + by_verb if is_check_first else by_verb + as_check


def _may_be_a_deed(rules: Ruleset, keyword: str) -> bool:
    """Whether it could tell what someone does. A command, a skill or a condition that ends in s comes first."""
    return keyword.endswith("s") and not (
        keyword in VERBS or _is_skill(rules, keyword) or conditions.key_named(rules.conditions, keyword)
    )


def _plain_form(rules: Ruleset, keyword: str) -> str:
    """“attack” for “attacks”, and “climb” for “climbs”. Empty for any other word."""
    if not _may_be_a_deed(rules, keyword):
        return ""
    stem = keyword[:-1]
    return _AS_TOLD.get(keyword) or (stem if _is_skill(rules, stem) or is_a_use(rules, Word(stem)) else "")


def _pointer_for_a_deed(rules: Ruleset, keyword: str) -> str:
    """For a word such as “works”, which with a time would pass for an effect."""
    return pointers.for_command(rules, keyword) if _may_be_a_deed(rules, keyword) else ""


def _names_an_effect_to_end(word: Word) -> bool:
    """As in gob1 -prone. In -d6 the minus is for damage."""
    return word.keyword[:1] == "-" and word.keyword[1:2].isalpha() and not looks_like_dice(word)


def _begins_a_power(who: Word, keyword: str, known: State, rules: Ruleset) -> bool:
    """Whether the word is the first of a saved attack's or spell's name, as in gob3 shortbow mira."""
    people = list(names.matches(who.text, names_in(known)))[:1]
    own = (power for key in people for power in arsenal.powers_of(rules, known.characters[key]))
    return any(keyword in (names.fold(power.name), names.fold(power.name.split()[0])) for power in own)


def _names_a_pool(who: Word, rest: Sequence[Word], known: State, rules: Ruleset) -> bool:
    people = list(names.matches(who.text, names_in(known)))[:1]
    return any(pools.named(rules, known.characters[key], text_of(rest)) for key in people)


def _may_be_a_check(rules: Ruleset, word: Word) -> bool:
    return word.keyword in ALSO_CHECKS and (names_a_skill(rules, word) or is_a_use(rules, word))
