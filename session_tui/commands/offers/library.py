"""What can be done with a page, a creature of the bestiary and a prepared encounter."""

from collections.abc import Iterator
from contextlib import suppress

from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.offers.scenes import for_scene_page
from session_tui.commands.parameters.pages import TableOnPage
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.bestiary import creatures, encounters, entries
from session_tui.commands.verbs.requests.dropping import DropThing
from session_tui.commands.verbs.rolling.odds import TellFightOdds
from session_tui.commands.verbs.story import handouts, pages
from session_tui.commands.verbs.story.messages import WriteNote
from session_tui.commands.verbs.story.random_tables import DrawFromTable
from session_tui.commands.verbs.story.scenes import GoToScene
from session_tui.errors import Refusal
from session_tui.game.earshot import locale_of_the_fight
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ENCOUNTER, EncounterId
from session_tui.game.notebook import table_reading


def for_page(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    page, one = scope.pages.pages.named(thing.key), {"title": thing.key}
    if page and scope.seat.is_gm:
        with suppress(Refusal):
            if table_reading.table_in(scope.pages.text(page)):
                yield Offer("notebook.draw", "Draw from it", DrawFromTable, {"table": TableOnPage(thing.key)})
    yield Offer("notebook.follow", "Read", pages.ReadPage, one)
    yield Offer("table.jot", "Add a line", WriteNote, {"page": thing.key})
    if page and page.id in scope.known.apart:
        yield Offer("notebook.go", "Cut to it", GoToScene, one)
    elif page and (not scope.known.turn or locale_of_the_fight(scope.known) is not None):
        yield Offer("notebook.go", "Go there", GoToScene, one, is_rare=not page.is_scene)
    if page and page.is_scene and scope.seat.is_gm:
        yield from for_scene_page(page.title)
    if page:
        # Showing cannot be taken back once it is read, so it is never the first thing to be suggested.
        yield Offer("notebook.show", "Show to players", handouts.ShowPage, one, is_rare=True, asks=True)
        if page.readers:
            yield Offer("notebook.hide", "Take back from players", handouts.HidePage, one, is_rare=True)
        yield Offer("notebook.rename", "Rename", pages.RenamePage, one, is_rare=True)
        yield Offer("notebook.remove", "Remove", pages.RemovePage, one, is_rare=True)


def for_creature(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    copies: dict[str, object] = {"name": encounters.Spawnable(thing.key, NO_ENCOUNTER)}
    yield Offer("bestiary.spawn", "Bring in", encounters.SpawnCreatures, copies, asks=True)
    yield Offer("bestiary.hidden", "Bring in hidden", encounters.SpawnCreatures, copies | {"hidden": True}, asks=True)
    squad = {"squads.0.name": thing.key}
    yield Offer("bestiary.prepare", "Prepare an encounter", encounters.PrepareEncounter, answers=squad)
    yield Offer("bestiary.edit", "Change", creatures.EditEntry, {"name": thing.key}, asks=True)
    entry = {"entry": thing.key}
    yield Offer("bestiary.weapon", "Give it an attack", creatures.GiveEntryWeapon, entry, is_rare=True)
    yield Offer("bestiary.spell", "Give it a spell", creatures.GiveEntrySpell, entry, is_rare=True)
    if scope.bestiary.is_own(thing.key):
        yield Offer("bestiary.drop", "Forget", entries.ForgetEntry, {"name": thing.key}, is_rare=True)


def for_encounter(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    all_of_it: dict[str, object] = {"name": encounters.Spawnable("", EncounterId(thing.key))}
    one: dict[str, object] = {"title": scope.known.encounters[EncounterId(thing.key)].title}
    yield Offer("bestiary.spawn", "Bring in", encounters.SpawnCreatures, all_of_it)
    yield Offer("bestiary.hidden", "Bring in hidden", encounters.SpawnCreatures, all_of_it | {"hidden": True})
    yield Offer("bestiary.more", "Add a creature", encounters.ResizeEncounter, one | {"step": 1})
    yield Offer("bestiary.fewer", "Take one out", encounters.ResizeEncounter, one | {"step": -1})
    yield Offer("bestiary.odds", "Odds of the fight", TellFightOdds, {"encounter": thing.key})
    yield Offer("bestiary.drop", "Remove", DropThing, {"thing": thing.key}, is_rare=True)
