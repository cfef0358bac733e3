"""Adding, naming, hiding and removing characters."""

from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game.combat import fight
from session_tui.game.deeds.model import Deed, actor, actors, given
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, NO_PAGE, CharacterId, PageId
from session_tui.game.model.notebook import WITH_PARTY
from session_tui.game.model.requests import involved_in
from session_tui.game.notebook import pages
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.structs import replace

MAX_CHARACTERS = 1000
MAX_COPIES = 200


def named(state: State, name: str) -> Character | None:
    return next((each for each in state.characters.values() if fold(each.name) == fold(name)), None)


def _require_free(state: State, name: str, owner: CharacterId = NO_ONE) -> None:
    if (other := named(state, name)) and other.id != owner:
        raise Refusal(f"There is already a character called {other.name}. Change them with set, or pick another name.")


def _next_numbered_name(state: State, base: str, taken: set[str], mark: str = "") -> str:
    key = fold(base) + mark
    number = max(state.numbers.get(key, 0), int(not mark and fold(base) in taken)) + 1
    while fold(f"{base} {mark}{number}") in taken:
        number += 1
    state.numbers = state.numbers | {key: number}
    return f"{base} {mark}{number}"


def _name_for_copy(tx: Transaction, base: str, numbered: bool, hidden: bool) -> str:
    """A free name such as Goblin 2. Hidden copies are Goblin ?1 and so on, so that no gap in the numbers shows."""
    state = tx.state
    everyone = {fold(each.name) for each in state.characters.values()}
    taken = everyone if hidden else {fold(each.name) for each in state.characters.values() if not each.copy_of}
    name = base
    if numbered or fold(base) in taken or fold(base) in state.numbers:
        name = _next_numbered_name(state, base, taken, "?" if hidden else "")
    if not hidden and fold(name) in everyone and (lurker := named(state, name)):
        renamed = tx.update(replace(lurker, name=_next_numbered_name(state, lurker.copy_of, everyone, "?")))
        tx.record(Deed("renumbered", actor(lurker), name=renamed.name))
    return name


def _enter(tx: Transaction, sheet: Character) -> Character:
    if len(tx.state.characters) >= MAX_CHARACTERS:
        raise Refusal(f"A campaign can have at most {MAX_CHARACTERS:,} characters. Remove some first.")
    character = replace(sheet, **tx.identity(CharacterId))
    tx.state.characters[character.id] = character
    return character


def _players_see_a_fight(tx: Transaction) -> bool:
    """Outside a fight the GM is likely to be preparing, so players are not told of NPCs who are added."""
    return any(not tx.character(who).unseen for who in tx.state.order)


def _announce_arrival(tx: Transaction, newcomers: Sequence[Character]) -> None:
    first = newcomers[0]
    facts = given(hidden=first.hidden, off_stage=first.off_stage, in_fight=first.npc and _players_see_a_fight(tx))
    tx.record(Deed("added", whom=actors(newcomers), facts=facts))
    for character in newcomers:
        if tx.state.turn and character.npc and not character.off_stage:
            fight.join(tx, character.id)


def _present_scene(state: State) -> PageId:
    return state.scene.page if state.scene else NO_PAGE


def _is_elsewhere(state: State, who: Character) -> bool:
    return who.npc and who.scene not in (_present_scene(state), WITH_PARTY)


def _in_scene(state: State, sheet: Character, scene: PageId | None) -> Character:
    """A new sheet in its scene, which is the present one unless another is given."""
    if sheet.npc:
        sheet = replace(sheet, scene=_present_scene(state) if scene is None else scene)
    sheet = replace(sheet, off_stage=_is_elsewhere(state, sheet))
    return replace(sheet, copy_of=sheet.name if sheet.unseen else "")


def add(tx: Transaction, sheet: Character, scene: PageId | None = None) -> Character:
    """Add one character under exactly the sheet's name."""
    _require_free(tx.state, sheet.name)
    character = _enter(tx, _in_scene(tx.state, sheet, scene))
    _announce_arrival(tx, [character])
    return character


def add_copies(tx: Transaction, sheets: Sequence[Character], scene: PageId | None = None) -> list[Character]:
    """Add NPCs that share a name, numbering them where it takes that to tell them apart."""
    newcomers = []
    for sheet in (_in_scene(tx.state, sheet, scene) for sheet in sheets):
        name = _name_for_copy(tx, sheet.name, len(sheets) > 1, sheet.unseen)
        newcomers.append(_enter(tx, replace(sheet, name=name)))
    _announce_arrival(tx, newcomers)
    return newcomers


def rename(tx: Transaction, who: CharacterId, name: str) -> None:
    before = tx.character(who)
    _require_free(tx.state, name, who)
    tx.update(replace(tx.character(who), name=name, copy_of=name if before.unseen else ""))
    tx.record(Deed("renamed", actor(before), name=name))
    pages.follow_name(tx, before.name, name)


def hide(tx: Transaction, who: CharacterId) -> None:
    character = tx.character(who)
    if not character.npc:
        raise Refusal(f"{character.name} is in the party, which players always see. Only an NPC can be hidden.")
    tx.record(Deed("hidden", actor(character)))
    tx.update(replace(tx.character(who), hidden=True))


def reveal(tx: Transaction, who: CharacterId, with_namesakes: bool = False) -> None:
    """Show a hidden NPC. A copy gets the next number that players have not seen."""
    before = tx.character(who)
    if not before.unseen:
        tx.warn(f"{before.name} is not hidden.")
        return
    scene = _present_scene(tx.state) if before.off_stage else before.scene
    tx.update(replace(before, hidden=False, off_stage=False, scene=scene))
    tx.record(Deed("revealed", actor(_rename_for_players(tx, who, with_namesakes)), name=before.name))


def _rename_for_players(tx: Transaction, who: CharacterId, with_namesakes: bool) -> Character:
    before = tx.character(who)
    if not before.copy_of:
        return before
    tx.update(replace(before, name=before.id))
    name = _name_for_copy(tx, before.copy_of, numbered=with_namesakes, hidden=False)
    after = tx.update(replace(tx.character(who), name=name, copy_of=""))
    if name != before.name and pages.Notebook(tx).index.titled(before.name):
        pages.follow_name(tx, before.name, name)
    return after


def settle_stage(tx: Transaction) -> None:
    """Put on stage those of the present scene, and take off all other NPCs."""
    state = tx.state
    moved = [who for who in state.characters.values() if who.off_stage != _is_elsewhere(state, who)]
    withdraw_from_fight(tx, [who.id for who in moved if not who.off_stage])
    for who in moved:
        tx.update(replace(tx.character(who.id), off_stage=not who.off_stage))
    if leaving := [who for who in moved if not who.off_stage]:
        tx.record(Deed("went", whom=actors(leaving)))
    coming = [who for who in moved if who.off_stage and not who.hidden]
    kinds = [who.copy_of for who in coming]
    if seen := [_rename_for_players(tx, who.id, kinds.count(who.copy_of) > 1) for who in coming]:
        with tx.openly():
            tx.record(Deed("came", whom=actors(seen)))


def place(tx: Transaction, people: Sequence[CharacterId], scene: PageId) -> None:
    """Move NPCs to a scene, by its page's id."""
    for who in map(tx.character, people):
        if not who.npc:
            raise Refusal(f"{who.name} is in the party, which is in every scene. bench leaves someone out.")
        tx.update(replace(who, scene=scene))
    settle_stage(tx)


def bring_on(tx: Transaction, people: Sequence[CharacterId]) -> None:
    """Those of them who are off stage come into the present scene."""
    if absent := [who for who in people if tx.character(who).off_stage]:
        place(tx, absent, _present_scene(tx.state))


def withdraw_from_fight(tx: Transaction, people: Sequence[CharacterId]) -> None:
    if fighting := [who for who in people if who in tx.state.combatants]:
        fight.leave(tx, fighting)


def remove(tx: Transaction, people: Sequence[CharacterId]) -> None:
    state = tx.state
    for who in people:
        tx.record(Deed("removed", tx.actor(who), facts=given(in_fight=who in state.combatants)))
    withdraw_from_fight(tx, people)
    for who in people:
        for task in [task for task in state.tasks.values() if task.is_open and who in task.participants]:
            if task.who == who:
                tasks.set_status(tx, state.tasks[task.id], "dropped")
            else:
                state.tasks[task.id] = state.tasks[task.id].without(who)
        for contest in list(state.contests.values()):
            if contest.is_open and any(side.who == who for side in contest.sides):
                del state.contests[contest.id]
        for request in list(state.requests.values()):
            if who in involved_in(request):
                del state.requests[request.id]
        _keep_secrets_of(state, tx.character(who))
        pages.keep_notes(tx, tx.character(who).name, tx.character(who).notes)
        del state.characters[who]
    tasks.assign_work(tx)


def _keep_secrets_of(state: State, gone: Character) -> None:
    """A task that was private because of a hidden creature stays so without it."""
    for task in list(state.tasks.values()) if gone.unseen else ():
        if gone.id in task.check.characters.values():
            state.tasks[task.id] = replace(task, secret=True)
