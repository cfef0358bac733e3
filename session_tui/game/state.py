"""Everything that a campaign saves. Each subject's own records are in `model/`."""

from typing import Any

from msgspec import Struct

from session_tui.game.model.bestiary import Encounter
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import StoredTotal
from session_tui.game.model.combat import Combatant, Turn
from session_tui.game.model.contests import Contest
from session_tui.game.model.downtime import Reminder, Routine, Task
from session_tui.game.model.goods import STASH, Recipe
from session_tui.game.model.ids import (
    UNSHELVED,
    CharacterId,
    ContestId,
    EncounterId,
    PageId,
    RecipeId,
    ReminderId,
    RequestId,
    RoutineId,
    ShelfId,
    TaskId,
    TotalId,
    ZoneId,
)
from session_tui.game.model.notebook import Stage
from session_tui.game.model.requests import AnyRequest
from session_tui.game.model.zones import Zone
from session_tui.rules.model import Calendar
from session_tui.structs import replace


class State(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The whole game at one moment. A command changes only its own draft of it."""

    ruleset: str
    """The name of a shipped ruleset, or the shelf id of the campaign's copy of a GM's own."""
    clock: int = 0
    heading: int | None = None
    """Where an advance that stopped early was going."""
    next_night: int | None = None
    """In an older save, when the party next rests by itself. The first advance turns it into `disturbed_at`."""
    calendar: Calendar | None = None
    serial: int = 0
    numbers: dict[str, int] = {}
    """The last number given to a copy, by folded name."""
    bestiary: tuple[ShelfId, ...] = ()
    """Shelf ids of its volumes. A later entry replaces an earlier one of the same name."""
    price_list: ShelfId = UNSHELVED
    """The shelf id of the GM's own."""
    wording: ShelfId = UNSHELVED
    """The shelf id of the rules' full text, if the GM has imported any."""
    notebook: tuple[ShelfId, ...] = ()
    """Shelf ids of the parts of its index."""
    own_notes: dict[CharacterId, tuple[ShelfId, ...]] = {}
    """As `notebook`, for each player's own pages, by character id."""
    scene: Stage | None = None
    apart: dict[PageId, Stage] = {}
    """While the party is split, the other scenes in which any of it are. One with no page stands for no scene."""
    handed_out: dict[PageId, tuple[str, ...]] = {}
    """By the id of a scene's page, the folded words of what `loot` has entered there."""
    effect_names: tuple[str, ...] = ()
    """The GM's own effects that have been given, the latest last. Only a known one can follow a bare name."""
    trusted: tuple[CharacterId, ...] = ()
    """Those whose players need no leave for what they do by the book."""
    stash: Character = Character(id=STASH, name="The stash")
    turn: Turn | None = None
    shown_turn: Turn | None = None
    """What players take to be the turn, while a hidden creature has it."""
    order: tuple[CharacterId, ...] = ()
    characters: dict[CharacterId, Character] = {}
    combatants: dict[CharacterId, Combatant] = {}
    zones: dict[ZoneId, Zone] = {}
    tasks: dict[TaskId, Task] = {}
    contests: dict[ContestId, Contest] = {}
    totals: dict[TotalId, StoredTotal] = {}
    reminders: dict[ReminderId, Reminder] = {}
    encounters: dict[EncounterId, Encounter] = {}
    routines: dict[RoutineId, Routine] = {}
    recipes: dict[RecipeId, Recipe] = {}
    requests: dict[RequestId, AnyRequest] = {}

    def draft(self) -> "State":
        copies: dict[str, Any] = {name: dict(getattr(self, name)) for name in COLLECTIONS}
        return replace(self, **copies)


COLLECTIONS = (
    "characters",
    "combatants",
    "zones",
    "tasks",
    "contests",
    "totals",
    "reminders",
    "encounters",
    "routines",
    "recipes",
    "requests",
)
"""The fields that map ids to entities, in the order of their serials."""
