"""What screens are given. For a player it is built from `known_state`, and `backstage` is None.

Times are in seconds on the campaign's clock.
"""

from typing import Literal

from msgspec import Struct

from session_tui.game.deeds.lines import Tone
from session_tui.game.model.downtime import Status
from session_tui.game.model.ids import (
    CharacterId,
    ContestId,
    EncounterId,
    PageId,
    ReminderId,
    RequestId,
    RoutineId,
    TaskId,
    TotalId,
)
from session_tui.rules.model import Calendar

RequestKind = Literal["roll", "defence", "die", "proposal", "hit", "joint", "resist", "reaction"]


class View(Struct, frozen=True, kw_only=True):
    """Plain data for a screen. Equal views look alike, so a screen can tell what needs drawing again."""


class EffectView(View, frozen=True, kw_only=True):
    name: str
    modifier: str
    left: str
    """Such as 2r or 10m. Empty if it lasts until cleared."""
    burns: bool = False


class WoundView(View, frozen=True, kw_only=True):
    kind: str
    penalty: int | None = None
    heals: int | None = None


class ItemView(View, frozen=True, kw_only=True):
    name: str
    count: int
    price: str
    qualities: str
    """Such as “masterwork, +2 to Sneak”."""
    notes: str
    secret: bool
    damaged: bool


class HoldingsView(View, frozen=True, kw_only=True):
    """What a character or the stash has."""

    id: CharacterId
    name: str
    purse: dict[str, int]
    purse_text: str
    worth: int
    """Of the coins, in the smallest."""
    worth_text: str
    is_untidy: bool = False
    """Whether it has several kinds of coin, one of them in a heap, so that its worth is easier to read."""
    owes: int
    owes_text: str
    items: tuple[ItemView, ...]


class RoutineView(View, frozen=True, kw_only=True):
    id: RoutineId
    title: str
    period: int
    due: int
    how_often: str
    """What follows “every”."""


class RecipeView(View, frozen=True, kw_only=True):
    id: str
    title: str
    needs: str
    """The ingredients, such as “Herb ×2”."""


class PoolView(View, frozen=True, kw_only=True):
    name: str
    title: str
    """What a screen calls it, such as “1st-level slots”."""
    left: int
    """Of a tally, such as failed death saves, how many have been taken."""
    is_tally: bool
    size: int
    text: str
    """Such as “2 of 3, each long rest”."""


class PowerView(View, frozen=True, kw_only=True):
    """A saved attack or spell. `attack A B NAME` and `cast A NAME B` both use it."""

    name: str
    is_spell: bool
    text: str
    note: str
    ready: bool
    """False if its pool is too low."""
    usual: bool
    """`attack` uses it when none is named."""
    needs_target: bool
    is_extra: bool = False
    """It is added to another attack's hit."""
    needs_turn: bool = False


class CharacterView(View, frozen=True, kw_only=True):
    """The numbers of an NPC are None for a player."""

    id: CharacterId
    name: str
    npc: bool
    benched: bool
    down: bool
    condition: str
    """Health in words."""
    wounds: tuple[WoundView, ...]
    effects: tuple[EffectView, ...]
    busy: str
    """The task that they are working on, such as “Fireweave 1/2”."""
    zone: str = ""
    casting: str = ""
    """That task's title, if each attempt takes an action or a round, as a spell's does."""
    concentrating: tuple[str, ...] = ()
    """The names of what they keep up, such as Bless."""
    defence: tuple[str, str] = ("", "")
    """What an attack must beat, such as ("AC", "15") or ("parry", "+5")."""
    watch: tuple[str, str] = ("", "")
    """How well they notice things, such as ("Perceive", "+5")."""
    level: int | None = None
    is_monster: bool = False
    """An NPC who was given no level, so that theirs is only the default."""
    race: str = ""
    classes: str = ""
    """Such as “Fighter 3, Wizard 2”."""
    bonus: int | None = None
    """An improvised NPC's one number."""
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int | None = None
    nonlethal: int | None = None
    xp: int | None = None
    pools: tuple[PoolView, ...] = ()
    purse: dict[str, int] = {}
    goods: HoldingsView | None = None
    """None for an NPC who has nothing, and for any NPC to a player."""
    away_until: int = 0
    granted_until: int = 0
    """Until this time, their player may start tasks without asking the GM."""


class ActionView(View, frozen=True, kw_only=True):
    """An action that has been spent."""

    kind: str
    what: str
    """What it went on, if this seat knows."""
    boxes: tuple[int, ...]
    """Which of the fight's `boxes` it fills. None for a free action, or for one too many."""


class FighterView(View, frozen=True, kw_only=True):
    """A character's part in the fight."""

    id: CharacterId
    spent: tuple[ActionView, ...]
    pips: tuple[int, int]
    """Actions left, out of the most that a turn holds."""
    targets: tuple[CharacterId, ...] = ()
    """The ids that their last attack or spell was aimed at."""
    has_acted: bool = False
    """They have used this round's turn together with others."""
    holding: Literal["", "delay", "ready"]
    note: str


class FightView(View, frozen=True, kw_only=True):
    round: int
    turn: CharacterId
    can: tuple[str, ...]
    boxes: tuple[str, ...]
    """The kinds of action that everyone has in a round, such as half and half."""
    off_turn: tuple[str, ...]
    """Those of them that are spent in others' turns."""
    order: tuple[FighterView, ...]


class AttemptView(View, frozen=True, kw_only=True):
    clock: int
    success: bool
    outcome: str
    text: str
    """Such as “22 (7+15)”. Empty for a roll whose numbers this seat may not see."""
    total: int | None
    target: int | None


class TaskView(View, frozen=True, kw_only=True):
    id: TaskId
    title: str
    who: CharacterId
    name: str
    helpers: tuple[CharacterId, ...]
    check: str
    status: Status
    target: str
    """Such as “TN 22 (3)”."""
    chance: float | None
    """That one attempt succeeds."""
    is_rolled: bool
    repeats: bool
    """Its attempts go on for a set time, whatever their outcome."""
    worked: int
    length: int
    successes: int
    needed: int
    progress: int | None
    goal: int | None
    share: float
    """How far along it is, from 0 to 1."""
    progress_text: str
    """Such as “3 of 5 days”."""
    progress_brief: str
    """Such as “3/5 days”."""
    starts: int | None
    rolls_at: int | None
    ends: int | None
    """The earliest. These three are None unless it is working or queued."""
    waits_for_die: bool
    manual: bool
    materials: str
    earned: dict[str, int]
    wasted: dict[str, int]
    attempts: int
    partners: tuple[CharacterId, ...]
    makes: str
    made: int
    pieces: int
    in_fight: bool
    alongside: bool
    history: tuple[AttemptView, ...]


class SideView(View, frozen=True, kw_only=True):
    name: str
    npc: bool
    check: str
    modifier: int | None
    score: int
    chance: float | None
    """To win the whole contest."""
    history: tuple[AttemptView, ...]
    stake: str = ""
    """What it wins."""
    gave_in: bool = False
    setback: str = ""
    """For the GM: what its last roll meant, if that could end the contest."""
    is_awaited: bool = False
    """The exchange waits for its roll."""
    rolled: int | None = None
    """Its total in an exchange that waits for others, if this seat may know it."""


class ContestView(View, frozen=True, kw_only=True):
    id: ContestId
    title: str
    wins: int
    sides: tuple[SideView, ...]
    winner: str | None
    every: int | None
    due: int | None


class RequestView(View, frozen=True, kw_only=True):
    id: RequestId
    kind: RequestKind
    who: CharacterId
    text: str
    can_answer: bool
    """False for a player's own proposal that can no longer be withdrawn."""
    is_a_deed: bool = False
    """It is something that a player did, which the GM should settle before the fight goes on."""


class TotalView(View, frozen=True, kw_only=True):
    id: TotalId
    title: str
    total: int
    source: str
    opposed_by: str


class ReminderView(View, frozen=True, kw_only=True):
    id: ReminderId
    text: str
    due: int


class EncounterView(View, frozen=True, kw_only=True):
    id: EncounterId
    title: str
    text: str
    groups: tuple[tuple[str, int, bool], ...] = ()
    """Each entry's name, the number of copies, and whether they are hidden."""


class SceneApartView(View, frozen=True, kw_only=True):
    """A scene that is off stage, with some of the party in it."""

    id: PageId
    title: str
    """Blank if they are in no scene."""
    heroes: tuple[CharacterId, ...]
    npcs: tuple[CharacterId, ...]


class Backstage(View, frozen=True, kw_only=True):
    """What only the GM has."""

    secret: frozenset[str]
    """The ids of hidden creatures, and of tasks, contests, requests, routines and recipes marked secret."""
    secret_effects: dict[CharacterId, tuple[EffectView, ...]]
    """By character id. They are not among the character's `effects`."""
    off_stage: frozenset[CharacterId] = frozenset()
    """The ids of all who are in another scene."""
    apart: tuple[SceneApartView, ...] = ()
    initiative: dict[CharacterId, int]
    briefing: tuple[str, ...] = ()
    """What matters for the turn under way: tactics, conditions, what has recharged."""
    totals: tuple[TotalView, ...]
    reminders: tuple[ReminderView, ...]
    encounters: tuple[EncounterView, ...]
    heading: int | None
    """Where an advance that stopped early was going."""


class Presence(View, frozen=True, kw_only=True):
    """A remote seat that is invited or connected."""

    name: str
    connected: bool


class Surroundings(View, frozen=True, kw_only=True):
    """What the table knows beside the state."""

    campaign: str = ""
    session: int = 1
    session_title: str = ""
    hosting: str = ""
    """The address, while hosting."""
    seats: tuple[Presence, ...] = ()
    relay: Literal["", "connecting", "up", "down"] = ""
    relay_text: str = ""
    """How the tunnel to a relay stands, and why. These two are the GM's alone."""


class ZoneView(View, frozen=True, kw_only=True):
    """A zone of the scene, with its circumstances and who is there."""

    name: str
    words: tuple[str, ...]
    people: tuple[CharacterId, ...]
    is_secret: bool
    """For the GM: players do not know of it."""


class TableView(View, frozen=True, kw_only=True):
    """The whole table as one seat sees it at one moment."""

    around: Surroundings
    ruleset: str
    clock: int
    date: str
    calendar: Calendar
    scene: str = ""
    """Its title, if this seat may read its page."""
    elsewhere: tuple[str, ...] = ()
    """While the party is split, the names of the heroes who are not in that scene."""
    characters: dict[CharacterId, CharacterView]
    fight: FightView | None
    zones: tuple[ZoneView, ...] = ()
    is_waiting: bool = False
    """This player is in the fight, and the turn is another's."""
    tasks: tuple[TaskView, ...]
    proposed: tuple[TaskView, ...] = ()
    """Tasks that wait for the GM, as if accepted. Each has the id of its request."""
    contests: tuple[ContestView, ...]
    requests: tuple[RequestView, ...]
    stash: HoldingsView
    routines: tuple[RoutineView, ...]
    recipes: tuple[RecipeView, ...] = ()
    backstage: Backstage | None

    @property
    def lights(self) -> str:
        """What the party has burning, with the time that is left of each, such as “Torch 40m”."""
        secret = self.backstage.secret_effects if self.backstage else {}
        party = (who for who in self.characters.values() if not who.npc)
        burning = (each for who in party for each in (*who.effects, *secret.get(who.id, ())) if each.burns)
        return ", ".join(dict.fromkeys(f"{each.name} {each.left}" for each in burning))


class LogLine(View, frozen=True, kw_only=True):
    """A line of the log or of a reply, in the words that this seat gets."""

    text: str
    tone: Tone = "plain"
    when: str = ""
    gm_only: bool = False
    seq: int = 0
    """For the GM: its entry, which `retract @SEQ` takes back."""
    whisper: bool = False
    undone: bool = False
    """It was taken back. The text says so too, and a screen strikes it out."""


class LogRow(View, frozen=True, kw_only=True):
    """An entry of the log as one line, in the words that this seat gets. Any of its five columns may be empty."""

    who: str
    what: str
    verdict: str = ""
    numbers: str = ""
    consequence: str = ""
    npc: bool = False
    """Whether `who` is none of the party."""
    actors: tuple[CharacterId, ...] = ()
    """The ids of `who`."""
    contest: str = ""
    """The id of the contest that it is a part of. `log.rows` gives one row for all of them."""
    is_attack: bool = False
    harms_party: bool = False
    text: str = ""
    """The entry as one line of running text, for where there are no columns."""
    lines: tuple[LogLine, ...] = ()
    """The entry in full. Each line says when it was, and whether it is secret or undone."""
