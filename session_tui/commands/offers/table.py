"""What can be done with a whole list, with the fight and with the clock, and the deeds that belong to no row."""

from collections.abc import Iterator

from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.characters import party
from session_tui.commands.verbs.combat import fights
from session_tui.commands.verbs.downtime import clock, starting
from session_tui.commands.verbs.rolling import contests, dice
from session_tui.commands.verbs.story import pages
from session_tui.game.model.characters import Character


def for_party(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    yield Offer("party.add", "Add a character", party.AddCharacter)
    yield Offer("character.npc", "Improvise NPCs", party.ImproviseNpcs)


def for_fight(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    if scope.known.turn:
        yield Offer("fight.begin", "End the fight", fights.EndFight)
    else:
        yield Offer("fight.begin", "Start a fight", fights.StartFight, asks=True)


def for_tasks(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    yield Offer("tasks.new", "Start a task", starting.StartTask)


def for_contests(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    yield Offer("contests.new", "Start a contest", contests.StartContest)


def for_library(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    yield Offer("notebook.new", "Begin a page", pages.BeginPage)


def for_clock(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    yield Offer("tasks.onward", "Go on to what is due next", clock.AdvanceToNext)
    yield Offer("table.advance", "Pass time", clock.AdvanceClock, asks=True)


def for_table(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    yield Offer("table.dice", "Roll dice", dice.ThrowDice)
