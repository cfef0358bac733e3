"""Adding, naming, hiding and removing characters."""

from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game import earshot
from session_tui.game.combat import fight
from session_tui.game.contests import exchanges
from session_tui.game.deeds.model import Deed, actor, actors, given
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, CharacterId, PageId
from session_tui.game.model.notebook import WITH_PARTY
from session_tui.game.model.requests import (
    AnyRequest,
    DefenceRequest,
    HitRequest,
    Proposal,
    ReactionRequest,
    involved_in,
)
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
    state = tx.state
    joins = bool(state.order) and first.npc and earshot.are_together(state, first, tx.character(state.order[0]))
    facts = given(hidden=first.hidden, off_stage=first.off_stage, in_fight=joins and _players_see_a_fight(tx))
    tx.record(Deed("added", whom=actors(newcomers), facts=facts))
    for character in newcomers if joins else ():
        fight.join(tx, character.id)


def _in_scene(state: State, sheet: Character, scene: PageId | None) -> Character:
    """A new sheet in its scene, which is the present one unless another is given."""
    if sheet.npc:
        sheet = replace(sheet, scene=earshot.present_scene(state) if scene is None else scene)
    off_stage = sheet.npc and sheet.scene not in (earshot.present_scene(state), WITH_PARTY)
    sheet = replace(sheet, off_stage=off_stage, apart=sheet.scene if off_stage and sheet.scene in state.apart else None)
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
    from session_tui.game.notebook import pages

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
    if before.off_stage and before.apart is None:
        tx.update(replace(before, off_stage=False, scene=earshot.present_scene(tx.state)))
    tx.update(replace(tx.character(who), hidden=False))
    tx.record(Deed("revealed", actor(rename_for_players(tx, who, with_namesakes)), name=before.name))


def rename_for_players(tx: Transaction, who: CharacterId, with_namesakes: bool) -> Character:
    """A copy that comes into sight gets a true number for its stand-in."""
    from session_tui.game.notebook import pages

    before = tx.character(who)
    if not before.copy_of:
        return before
    tx.update(replace(before, name=before.id))
    name = _name_for_copy(tx, before.copy_of, numbered=with_namesakes, hidden=False)
    after = tx.update(replace(tx.character(who), name=name, copy_of=""))
    if name != before.name and pages.Notebook(tx).index.titled(before.name):
        pages.follow_name(tx, before.name, name)
    return after


def withdraw_from_fight(tx: Transaction, people: Sequence[CharacterId]) -> None:
    if fighting := [who for who in people if who in tx.state.combatants]:
        fight.leave(tx, fighting)


def remove(tx: Transaction, people: Sequence[CharacterId]) -> None:
    from session_tui.game.notebook import pages

    state = tx.state
    for who in people:
        tx.record(Deed("removed", tx.actor(who), facts=given(in_fight=who in state.combatants)))
    withdraw_from_fight(tx, people)
    for contest in list(state.contests.values()):
        if contest.is_open and any(side.who in people for side in contest.sides):
            exchanges.go_on_without(tx, contest, people)
    for who in people:
        for task in [task for task in state.tasks.values() if task.is_open and who in task.participants]:
            if task.who == who:
                tasks.set_status(tx, state.tasks[task.id], "dropped")
            else:
                state.tasks[task.id] = state.tasks[task.id].without(who)
        _drop_requests_of(tx, who)
        _keep_secrets_of(state, tx.character(who))
        pages.keep_notes(tx, tx.character(who).name, tx.character(who).notes)
        del state.characters[who]
    tasks.assign_work(tx)


def _what_waits(tx: Transaction, request: AnyRequest, gone: CharacterId) -> str:
    """The deed that is lost with this request, if any is."""
    name = tx.character(request.who).name
    match request:
        case ReactionRequest(landed=None) if request.hit:
            return f"{tx.character(request.other).name}'s hit on {name}"
        case ReactionRequest(landed=None) if request.use and request.use.who == gone:
            return f"{tx.character(gone).name}'s {request.name}"
        case ReactionRequest():
            return ""
        case DefenceRequest():
            return f"{tx.character(request.attacker).name}'s attack on {name}"
        case Proposal():
            return f"{name}'s proposal"
    return f"A hit on {name}" if isinstance(request, HitRequest) else f"A roll by {name}"


def _drop_requests_of(tx: Transaction, gone: CharacterId) -> None:
    """Say what is lost. Someone else's spell or attack that waited for their reaction goes on."""
    for request in [each for each in tx.state.requests.values() if gone in involved_in(each)]:
        del tx.state.requests[request.id]
        if what := _what_waits(tx, request, gone):
            tx.warn(f"{what} was still waiting, and is dropped.")
        if isinstance(request, ReactionRequest) and request.use and not request.landed:
            tx.released.append((request.use, True))


def _keep_secrets_of(state: State, gone: Character) -> None:
    """A task that was private because of a hidden creature stays so without it."""
    for task in list(state.tasks.values()) if gone.unseen else ():
        if gone.id in task.check.characters.values():
            state.tasks[task.id] = replace(task, secret=True)
