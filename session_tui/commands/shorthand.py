"""The ways in which a line can be read, the likeliest first: by its verb, or as a short form."""

import re
from collections.abc import Iterator, Sequence

from session_tui import names
from session_tui.commands.call import GROUPS
from session_tui.commands.parsing.skill_words import is_a_use, names_a_skill
from session_tui.commands.parsing.words import Word, split
from session_tui.commands.registry import VERBS
from session_tui.commands.verb import Verb
from session_tui.errors import Refusal
from session_tui.game.checks.skills import skill_aliases, skill_names
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import looks_like_span

_SIGNED = re.compile(r"[+-](?:[0-9d].*)?")
_DICE = re.compile(r"[0-9]*d[0-9%].*")


def readings(line: str, known: State, rules: Ruleset, seat: Seat) -> Iterator[tuple[Verb, str]]:
    """Each as a verb and the text that follows it."""
    first, *rest = split(line)
    after = line[rest[0].start :] if rest else ""
    people = [(who.name, who.id) for who in known.characters.values()]
    head = first.parts()[0] if first.parts() else first
    someone = names.matches(head.text.removesuffix("*"), people)
    if verb := VERBS.get(first.keyword):
        if seat.role == "player" and not verb.allows(seat) and _is_skill(rules, first.keyword):
            yield VERBS["check"], line
        yield verb, after
        if not rest and first.keyword in rules.actions.kinds:
            yield VERBS["act"], line
        if any(names.fold(name) == names.fold(first.text) for name in someone.values()):
            yield from _about_someone(first, rest, line, rules)
        return
    found = list(_shortcuts(first, line, after, rules))
    if someone or head.keyword in GROUPS or (head.keyword == "me" and seat.role == "player"):
        found += _about_someone(first, rest, line, rules)
    if seat.role == "player" and (names_a_skill(rules, first) or is_a_use(rules, first)):
        found.append((VERBS["check"], line))
    allowed = [(name, verb) for name, verb in VERBS.items() if verb.allows(seat)]
    if found:
        yield from found
    elif first.keyword and (verb := names.find(first.keyword, allowed)):
        yield verb, after
    else:
        known_words = [name for name, _ in (*allowed, *people)]
        hint = names.suggestion(first.text, known_words) or " Type help for the commands."
        raise Refusal(f"There is no command or character “{first.text}”.{hint}")


def _is_skill(rules: Ruleset, keyword: str) -> bool:
    return any(names.fold(name) == keyword for name, _ in skill_names(rules) + skill_aliases(rules))


def _shortcuts(first: Word, line: str, after: str, rules: Ruleset) -> Iterator[tuple[Verb, str]]:
    if first.keyword in rules.actions.kinds:
        yield VERBS["act"], line
    if _DICE.fullmatch(first.keyword):
        yield VERBS["roll"], line
    if copies := re.fullmatch(r"\+([0-9]+)", first.keyword):
        yield VERBS["spawn"], f"{after} x{copies[1]}" if after else ""


def _about_someone(who: Word, rest: Sequence[Word], line: str, rules: Ruleset) -> Iterator[tuple[Verb, str]]:
    """So that a typo cannot pass for one, hit points need their sign and an effect its time."""
    if not rest:
        yield VERBS["check"] if line.endswith(" ") else VERBS["sheet"], line
        return
    second = rest[0].keyword
    if _SIGNED.fullmatch(second):
        yield VERBS["pay" if second.lstrip("+-0123456789") in rules.coins else "hp"], line
    elif not _is_skill(rules, second) and any(looks_like_span(w.keyword) or w.key == "until" for w in rest[1:]):
        yield VERBS["effect"], line
    else:
        if second in rules.health.wounds:
            yield VERBS["wound"], line
        if second in rules.actions.kinds:
            yield VERBS["act"], line
        verb = VERBS.get(second)
        takes_someone = verb is not None and verb.first == "character"
        by_verb = [(verb, f"{who.raw} {line[rest[0].start + len(second) :]}")] if verb and takes_someone else []
        as_check = [(VERBS["contest" if any(word.keyword == "vs" for word in rest) else "check"], line)]
        yield from as_check + by_verb if _is_skill(rules, second) and second != "attack" else by_verb + as_check
