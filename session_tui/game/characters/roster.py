"""Adding, naming, hiding and removing characters."""

import re
from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game.characters.model import Character
from session_tui.game.combat import fight
from session_tui.game.downtime import tasks
from session_tui.game.requests.model import involved_in
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.structs import replace
from session_tui.text import clean, listed

MAX_CHARACTERS = 1000
MAX_COPIES = 200
MAX_NAME = 80


def tidy_name(text: str, what: str = "name") -> str:
    """A name that a command line can quote."""
    name = " ".join(re.sub('["“„]', "”", clean(text)).split())
    if not fold(name):
        raise Refusal(f"A {what} needs at least one letter or digit.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A {what} can have at most {MAX_NAME} characters.")
    return name


def named(state: State, name: str) -> Character | None:
    return next((each for each in state.characters.values() if fold(each.name) == fold(name)), None)


def _require_free(state: State, name: str, owner: str = "") -> None:
    if (other := named(state, name)) and other.id != owner:
        raise Refusal(f"There is already a character called {other.name}. Change them with set, or pick another name.")


def _number(state: State, base: str, taken: set[str], mark: str = "") -> str:
    key = fold(base) + mark
    number = max(state.numbers.get(key, 0), int(not mark and fold(base) in taken)) + 1
    while fold(f"{base} {mark}{number}") in taken:
        number += 1
    state.numbers = state.numbers | {key: number}
    return f"{base} {mark}{number}"


def _name_for_copy(tx: Transaction, base: str, numbered: bool, hidden: bool) -> str:
    """Names that players see never depend on hidden creatures, which carry stand-in numbers until revealed."""
    state = tx.state
    everyone = {fold(each.name) for each in state.characters.values()}
    taken = everyone if hidden else {fold(each.name) for each in state.characters.values() if not each.copy_of}
    name = base
    if numbered or fold(base) in taken or fold(base) in state.numbers:
        name = _number(state, base, taken, "?" if hidden else "")
    if not hidden and fold(name) in everyone and (lurker := named(state, name)):
        renamed = tx.update(replace(lurker, name=_number(state, lurker.copy_of, everyone, "?")))
        tx.tell_gm(f"The hidden {lurker.name} is now {renamed.name}", "note")
    return name


def _enter(tx: Transaction, sheet: Character) -> Character:
    if len(tx.state.characters) >= MAX_CHARACTERS:
        raise Refusal(f"A campaign can have at most {MAX_CHARACTERS:,} characters. Remove some first.")
    character = replace(sheet, **tx.identity())
    tx.state.characters[character.id] = character
    return character


def _players_see_a_fight(tx: Transaction) -> bool:
    """Outside one, the GM is likely to be preparing, and what NPCs come and go is no news."""
    return any(not tx.character(who).hidden for who in tx.state.order)


def _arrive(tx: Transaction, newcomers: Sequence[Character]) -> None:
    first = newcomers[0]
    who = listed((each.name for each in newcomers), most=6)
    verb = "added, hidden" if first.hidden else "added" if first.npc else "added to the party"
    appear = f"{who} {'appear' if newcomers[1:] else 'appears'}" if _players_see_a_fight(tx) else ""
    tx.announce(f"{who} {verb}", first, shared=appear if first.npc else None)
    for character in newcomers:
        if tx.state.turn and character.npc:
            fight.join(tx, character.id)


def add(tx: Transaction, sheet: Character) -> Character:
    """Add one character under exactly the sheet's name."""
    _require_free(tx.state, sheet.name)
    character = _enter(tx, replace(sheet, copy_of=sheet.name if sheet.hidden else ""))
    _arrive(tx, [character])
    return character


def add_copies(tx: Transaction, sheets: Sequence[Character]) -> list[Character]:
    """Add NPCs that share a name, numbering them where it takes that to tell them apart."""
    newcomers = []
    for sheet in sheets:
        name = _name_for_copy(tx, sheet.name, len(sheets) > 1, sheet.hidden)
        newcomers.append(_enter(tx, replace(sheet, name=name, copy_of=sheet.name if sheet.hidden else "")))
    _arrive(tx, newcomers)
    return newcomers


def rename(tx: Transaction, who: str, name: str) -> None:
    before = tx.character(who)
    _require_free(tx.state, name, who)
    tx.update(replace(tx.character(who), name=name, copy_of=name if before.hidden else ""))
    tx.announce(f"{before.name} is now called {name}", before)


def hide(tx: Transaction, who: str) -> None:
    character = tx.character(who)
    if not character.npc:
        raise Refusal(f"{character.name} is in the party, which players always see. Only an NPC can be hidden.")
    tx.announce(f"{character.name} is hidden", character, shared=f"{character.name} is out of sight")
    tx.update(replace(tx.character(who), hidden=True))


def reveal(tx: Transaction, who: str, with_namesakes: bool = False) -> None:
    """A copy is numbered only among those that players see, or its number would tell of more to come."""
    before = tx.character(who)
    if not before.hidden:
        tx.warn(f"{before.name} is not hidden.")
        return
    name = before.name
    if before.copy_of:
        tx.update(replace(tx.character(who), name=before.id))
        name = _name_for_copy(tx, before.copy_of, numbered=with_namesakes, hidden=False)
    tx.update(replace(tx.character(who), name=name, hidden=False, copy_of=""))
    as_whom = f" as {name}" if name != before.name else ""
    tx.announce(f"{before.name} is revealed{as_whom}", shared=f"{name} appears")


def withdraw_from_fight(tx: Transaction, people: Sequence[str]) -> None:
    if fighting := [who for who in people if who in tx.state.combatants]:
        fight.leave(tx, fighting)


def remove(tx: Transaction, people: Sequence[str]) -> None:
    state = tx.state
    for who in people:
        gone = tx.character(who)
        tx.announce(f"{gone.name} is removed", gone, shared="" if gone.npc and who not in state.combatants else None)
    withdraw_from_fight(tx, people)
    for who in people:
        for task in [task for task in state.tasks.values() if task.is_open and who in task.hands]:
            if task.who == who:
                tasks.set_status(tx, state.tasks[task.id], "dropped")
            else:
                state.tasks[task.id] = replace(state.tasks[task.id], check=task.check.without_aid_of(who))
        for contest in list(state.contests.values()):
            if contest.is_open and any(side.who == who for side in contest.sides):
                del state.contests[contest.id]
        for request in list(state.requests.values()):
            if who in involved_in(request):
                del state.requests[request.id]
        _keep_secrets_of(state, tx.character(who))
        del state.characters[who]
    tasks.fill_hands(tx)


def _keep_secrets_of(state: State, gone: Character) -> None:
    """A task that was private because of a hidden creature stays so without it."""
    for task in list(state.tasks.values()) if gone.hidden else ():
        if gone.id in task.check.characters.values():
            state.tasks[task.id] = replace(task, secret=True)
