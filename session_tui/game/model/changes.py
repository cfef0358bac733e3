"""Changes to a character, as data that can wait in a request, and the attacks and spells that wait with them."""

from typing import NamedTuple

from session_tui.game.model.characters import Effect, Wound
from session_tui.game.model.checks import Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.downtime import Task
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.model.records import Record


class Change(Record, frozen=True, kw_only=True, tag=True):
    """Something that a roll brings about. It is data, so that it can wait for the GM as a proposal."""

    who: CharacterId


class Payment(Change, frozen=True, kw_only=True):
    coin: str
    amount: int
    why: str = ""


class Deal(Change, frozen=True, kw_only=True):
    """An item that is bought or sold, or with no coins simply gained or used up."""

    item: Item
    coins: dict[str, int] | None = None
    sells: bool = False


class Withdrawal(Change, frozen=True, kw_only=True):
    """An item, or else coins, that someone gets out of the party's stash."""

    item: Item | None = None
    coins: dict[str, int] = {}
    why: str = ""


class NewEffect(Change, frozen=True, kw_only=True):
    effect: Effect
    seconds: int | None = None


class HitPoints(Change, frozen=True, kw_only=True):
    amount: int
    unseen: int = 0
    """The part of the amount that comes from secrets."""
    parts: tuple[tuple[str, int], ...] = ()
    """Damage by type. Without any, no resistance counts."""
    weapon: tuple[str, ...] | None = None
    """Its qualities, if a weapon dealt it."""
    joins: int = 0
    """The damage of the hit that it is added to. What comes once of a hit does not come again."""
    critical: bool = False
    by: CharacterId = NO_ONE
    """Whose attack or spell it is."""
    dr: int | None = None
    with_wound: bool = False
    """It tests their focus by the attack's damage rating, `dr`, unless a wound comes with it and does so."""
    revives: bool = False
    drains: bool = False
    """Whoever it is `by` regains half of what gets through."""
    lowers_maximum: str = ""
    """The type of its damage that also comes off their maximum."""


class Stabilizing(Change, frozen=True, kw_only=True):
    pass


class FreshStart(Change, frozen=True, kw_only=True):
    counter: str
    """The key in `repeats` that starts from zero."""


class Treatment(Change, frozen=True, kw_only=True):
    margin: int
    kind: str = ""
    """Of the wound, if one was named."""


class NewWound(Change, frozen=True, kw_only=True):
    kind: str
    penalty: int | None = None
    dr: int | None = None


class NewTask(Change, frozen=True, kw_only=True):
    task: Task


class Lessening(Change, frozen=True, kw_only=True):
    """An effect ends, or its value or its time goes down."""

    name: str
    by: int | None = None
    seconds: int | None = None
    value: int = 0
    """Which of several the time comes off."""


class PoolChange(Change, frozen=True, kw_only=True):
    name: str
    amount: int


class SheetEdit(Change, frozen=True, kw_only=True):
    """New values for fields, as `characters/fields.py` reads them."""

    fields: dict[str, str]
    steps: dict[str, str] = {}
    """For those of the fields that were given a sign. They count from the sheet as it is when this is accepted."""
    is_level: bool = False
    """It is one more level, with what was chosen for it."""
    rolled: int | None = None
    """The face of that level's hit die, if it was rolled."""


class TemporaryPoints(Change, frozen=True, kw_only=True):
    amount: int


class Death(Change, frozen=True, kw_only=True):
    pass


class SaveWord(NamedTuple):
    """Something that a line says of its targets' saves: `adv`, `dis`, or a circumstance such as cover."""

    word: str
    whom: tuple[CharacterId, ...] = ()
    """With nobody named, it is for all."""


class UseOptions(NamedTuple):
    """What one line adds to a saved attack or spell."""

    check: Check | None = None
    """With the words and modifiers for each attack roll."""
    blow: Blow = Blow()
    """Damage or a wound in place of its own."""
    ranged: bool | None = None
    defence: str = ""
    ask: bool = False
    slot: int = 0
    extras: tuple[Power, ...] = ()
    """Added to the first hit, and paid for only then."""
    gives: tuple[NewEffect, ...] = ()
    """The effects that a spell's own words come to."""
    saves: tuple[SaveWord, ...] = ()
    is_again: bool = False
    """It is a spell that still goes on, and is not cast anew."""


class Toll(Record, frozen=True, kw_only=True):
    """What one deed has done to one character."""

    who: CharacterId
    hp: int = 0
    temp_hp: int = 0
    nonlethal: int = 0
    left: int | None = None
    """The hit points that it left them."""
    killed: bool = False
    gained: tuple[Effect, ...] = ()
    lost: tuple[Effect, ...] = ()
    wounds: tuple[Wound, ...] = ()


class Landed(Record, frozen=True, kw_only=True):
    """What came of a player's deed that did not wait for a reaction, so that the reaction can take it back."""

    tolls: tuple[Toll, ...] = ()
    serials: tuple[int, ...] = ()
    """Of the requests that it raised."""
    is_proposed: bool = False


class HeldUse(Record, frozen=True, kw_only=True):
    """An attack or a spell that is paid for, and waits for a reaction before it begins or goes on."""

    who: CharacterId
    power: Power
    targets: tuple[CharacterId, ...] = ()
    how: UseOptions = UseOptions()
    made: int = 0
    """How many of its attacks have been rolled."""
    first: int = 0
    """How many of those were made by an earlier line."""
    asked: tuple[CharacterId, ...] = ()
    """Those who have had their chance to stop it."""
    warded: tuple[CharacterId, ...] = ()
    """The targets whose guard or spell resistance has stopped it."""
    faces: tuple[tuple[int, str | None, str], ...] = ()
    totals: tuple[tuple[int, str | None, str], ...] = ()
    """The typed dice that no roll has taken yet."""
    typed: tuple[str, ...] = ()
    cost: tuple[PoolChange, ...] = ()
    by_player: bool = False
    is_reaction: bool = False
    forced: bool = False
    secret: bool = False
    refunds: bool = False
    landed: Landed | None = None
    """While it hangs on a save: whether its slot comes back if that fails, and what it has done already."""


class Threat(Change, frozen=True, kw_only=True):
    """A save that `who` must make, and what hangs on it."""

    name: str
    save: Check
    lands: tuple[HitPoints | NewWound | NewEffect, ...] = ()
    """On a failure."""
    half: bool = False
    """A success still takes half the damage."""
    share: tuple[int, int] | None = None
    """As a fraction, how much of the damage the save lets through, once it is rolled, if its outcome says."""
    ends: Effect | None = None
    """On a success."""
    concentration: bool = False
    """A failure ends what they concentrate on."""
    ask: bool = False
    """A player rolls it themselves even if they are not connected."""
    secret: bool = False
    is_evident: bool = False
    """Whoever must save can tell what against, so their player is told its name."""
    passed: bool | None = None
    """How the save went, if it has been rolled and only what hangs on it is left."""
    holds: HeldUse | None = None
    """A spell of theirs that a failure cancels."""
    is_second_try: bool = False


AnyChange = (
    Payment
    | Deal
    | Withdrawal
    | NewEffect
    | HitPoints
    | Stabilizing
    | FreshStart
    | Treatment
    | NewWound
    | NewTask
    | Lessening
    | PoolChange
    | SheetEdit
    | TemporaryPoints
    | Death
    | Threat
)
