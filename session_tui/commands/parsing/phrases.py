"""Reading a line that was typed as it would be said: goblin 2, sleight of hand, 3 rounds, tn 15."""

import re
from collections.abc import Iterator

from session_tui import names
from session_tui.commands.call import names_in
from session_tui.commands.parsing.words import Word, split
from session_tui.game.checks.skills import rollables
from session_tui.game.state import State
from session_tui.quoting import quoted
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import is_unit

MAX_PHRASE = 4


def _phrases(known: State, rules: Ruleset) -> Iterator[str]:
    yield from (who.name for who in known.characters.values())
    for titled in (known.tasks, known.contests, known.totals):
        yield from (each.title for each in titled.values())
    yield from (*rules.difficulties, "take10", "take20")
    for skill in rollables(rules).values():
        yield from skill.specialities.names if skill.specialities else ()
        for use in (skill, *skill.uses.values()):
            yield from (use.key, use.name, *use.aliases, *use.circumstances, *use.targets)


def _joined(run: list[Word], phrases: set[str], known: State, rules: Ruleset) -> str | None:
    """The one word that these stand for, if they do."""
    first, last = run[0].keyword, run[-1].keyword
    if len(run) == 2 and first in ("+", "-") and last.isdecimal():
        return first + last
    if not all(names.fold(word.keyword) for word in run):
        return None
    if names.fold("".join(word.keyword for word in run)) in phrases and last[0] not in "+-":
        return "-".join(word.raw for word in run).replace("take-", "take")
    if len(run) > 2:
        return None
    if re.fullmatch(r"[+-]?[0-9]+", first) and (last in rules.coins or is_unit(last, rules.time)):
        return run[0].raw + run[1].raw
    if not last.isdecimal():
        return None
    if first in ("tn", "dc", "vs"):
        return last if first == "vs" else f"{first}={last}"
    people = names_in(known)
    is_copy = len(names.matches(first, people)) > 1 and len(names.matches(first + last, people)) == 1
    return run[0].raw + last if is_copy else None


def _closed_up(line: str) -> str:
    """Without the spaces after a comma or around an equals sign."""
    text = ""
    for word in split(line):
        is_value = text.endswith("=") and not word.key
        text += word.raw if is_value or text.endswith(",") or re.match(",|[+-]?=", word.keyword) else f" {word.raw}"
    return text


def with_names_whole(line: str, known: State, starts: range) -> tuple[str, bool]:
    """The line with quotes around each name of several words that it spells out, from a word at one of `starts`.

    Also whether such a name ends in a number, which could be an amount instead.
    """
    words = split(line)
    folded = [names.fold(word.text) if word.keyword and not word.keyword.startswith("-") else "" for word in words]
    people = {names.fold(who.name): who.name for who in known.characters.values()}
    pieces, copied, at, is_numbered = [], 0, starts.start, False
    while at < min(starts.stop, len(words) - 1):
        for end in range(min(at + MAX_PHRASE, len(words)), at + 1, -1):
            run = folded[at:end]
            name = people.get("".join(run), "")
            if list(map(names.fold, name.split())) == run and all(run) and not all(each in people for each in run):
                pieces += [line[copied : words[at].start], quoted(name)]
                copied, at = words[end - 1].start + len(words[end - 1].raw), end - 1
                is_numbered |= run[-1].isdecimal()
                break
        at += 1
    return "".join([*pieces, line[copied:]]), is_numbered


def tightened(line: str, known: State, rules: Ruleset) -> str:
    """The line with each phrase closed up into the one word that it stands for: 3 rounds becomes 3rounds."""
    words, phrases = split(_closed_up(line)), set(map(names.fold, _phrases(known, rules)))
    tight: list[str] = []
    while words:
        runs = (words[:length] for length in range(min(MAX_PHRASE, len(words)), 1, -1))
        joins = ((joined, len(run)) for run in runs if (joined := _joined(run, phrases, known, rules)))
        word, length = next(joins, (words[0].raw, 1))
        tight.append(re.sub(r"(?i)^(tn|dc)([0-9]+)$", r"\1=\2", word))
        words = words[length:]
    return " ".join(tight)
