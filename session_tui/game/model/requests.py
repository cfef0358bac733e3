"""Requests, and the changes that can wait in them, as they are saved."""

from typing import NamedTuple

from session_tui.game.model.characters import Effect, Wound
from session_tui.game.model.checks import Attempt, Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.downtime import Task
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import NO_ONE, CharacterId, ContestId, RequestId, TaskId
from session_tui.game.model.powers import Power
from session_tui.game.model.records import Entity, Record
from session_tui.structs import replace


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
    """The targets whose spell resistance has stopped it."""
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


class Request(Entity, frozen=True, kw_only=True, tag=True):
    """Something that waits for a person, and blocks nothing else."""

    id: RequestId
    who: CharacterId
    secret: bool = False
    typed: tuple[str, ...] = ()
    """What a player added beyond the roll, as `additions.py` words it."""
    cost: tuple[PoolChange | Deal, ...] = ()
    """What gives back the slot or the potion that a player has paid for it."""


class RollRequest(Request, frozen=True, kw_only=True):
    check: Check
    blind: bool = False
    """The player is asked, but only the GM sees the roll."""
    threat: Threat | None = None
    reason: str = ""
    """What the GM says that it is for, which players read."""
    contest: ContestId = ContestId("")
    """The contest whose exchange waits for it."""
    instead: tuple[Check, ...] = ()
    """The other approaches that its player can choose."""

    def by_way_of(self, check: Check) -> "RollRequest":
        """The request as if it asked for whichever of its approaches has this skill and use."""
        fitting = (each for each in (self.check, *self.instead) if (each.skill, each.use) == (check.skill, check.use))
        alike = (each for each in (self.check, *self.instead) if each.skill == check.skill and not check.use)
        return replace(self, check=next(fitting, None) or next(alike, self.check))


class ResistRequest(Request, frozen=True, kw_only=True):
    """A failed save, which the GM may turn into a success by spending from a pool."""

    threat: Threat
    pool: str


class DefenceRequest(Request, frozen=True, kw_only=True):
    attacker: CharacterId
    check: Check
    attempt: Attempt
    ranged: bool
    blow: Blow
    by_player: bool = False
    """The attack is a player's, so its blow needs the GM's word."""


class DieRequest(Request, frozen=True, kw_only=True):
    task: TaskId


class Proposal(Request, frozen=True, kw_only=True):
    """Changes that come of a player's line, waiting for the GM to accept them."""

    changes: tuple[AnyChange, ...]
    basis: str = ""
    """The check that it came of."""
    source: str = ""
    """The name of the thing or the spell that was used for it."""
    typed_faces: tuple[int, ...] = ()
    """Those of its other dice, such as the damage, that were typed."""
    took_no_action: bool = False
    """It was done in a fight, and the rules do not say which action it takes."""
    is_final: bool = False
    """Dice were rolled for it, or it took something that does not come back, such as an action."""
    answers: RollRequest | DefenceRequest | None = None
    """The request to which its player answered with more than a roll. It is asked again if this is declined."""

    @property
    def can_be_withdrawn(self) -> bool:
        """What a roll has brought about is not its roller's to take back, or they could roll until they liked it."""
        return not (self.basis or self.is_final)

    @property
    def is_a_deed(self) -> bool:
        """Whether it is something done in play, which a fight should not pass by, and not just bookkeeping."""
        books = (each for each in self.changes if isinstance(each, Payment | Deal | Withdrawal | SheetEdit | NewTask))
        return not self.changes or len(list(books)) < len(self.changes)

    def joined_by(self, other: "Proposal") -> "Proposal":
        return replace(
            self,
            changes=self.changes + other.changes,
            basis=self.basis if other.basis in self.basis else "; ".join(filter(None, [self.basis, other.basis])),
            source=self.source or other.source,
            typed_faces=max(self.typed_faces, other.typed_faces, key=len),
            is_final=self.is_final or other.is_final,
        )


class HitRequest(Request, frozen=True, kw_only=True):
    """A hit on `who`, for the GM to say what it does."""

    attacker: str = ""
    """A name, which outlasts the character."""
    wound: str = ""
    """The kind, if only the damage rating is still wanted."""
    penalty: int | None = None
    """That wound's, if it is not the usual one."""
    count: int = 1


class JointRequest(Request, frozen=True, kw_only=True):
    """One player's roll, waiting for another's to aid or oppose it."""

    asker: CharacterId
    check: Check
    opponents: tuple[CharacterId, ...] = ()
    opposing: Check | None = None
    blow: Blow | None = None
    """For an attack, on the check's defender."""
    ranged: bool = False
    also: tuple[CharacterId, ...] = ()
    """Those who are asked after this one."""
    faces: tuple[tuple[int, str], ...] = ()
    totals: tuple[tuple[int, str], ...] = ()
    """What has been typed so far, each with its owner."""


class HeldHit(Record, frozen=True, kw_only=True):
    """A hit that has been rolled, with all that it brings."""

    lands: tuple[AnyChange, ...] = ()
    turned_by: int | None = None
    """The least that the defender must add for it to miss. None if the die alone decided it."""
    ranged: bool = False
    is_bare: bool = False
    """The GM has yet to say what it does."""
    by_player: bool = False
    sanctioned: bool = False
    attack: Check | None = None
    attempt: Attempt | None = None
    """The attack roll, if a better defence could make it a lesser hit."""
    lowered_by: int | None = None
    """The least that the defender must add for that."""
    of_outcome: int = 0
    """How many of `lands`, from the first, come of the roll's outcome."""


class ReactionRequest(Request, frozen=True, kw_only=True):
    """The offer of a reaction to `who`, with whatever deed waits for the answer."""

    other: CharacterId
    """Whoever set it off."""
    moment: str
    powers: tuple[str, ...]
    name: str = ""
    """Of the weapon or the spell that it would answer."""
    always: str = ""
    """The one of `powers` that is used unasked, before the command ends."""
    hit: HeldHit | None = None
    use: HeldUse | None = None
    landed: Landed | None = None
    """Set if the deed did not wait."""
    is_before_turn: bool = False
    """It answers what was done as the last turn ended, though `who` has the turn by now."""


AnyRequest = (
    RollRequest | DefenceRequest | DieRequest | Proposal | HitRequest | JointRequest | ResistRequest | ReactionRequest
)


def contest_of(request: AnyRequest) -> ContestId | None:
    """The contest whose exchange waits for this request, if one does."""
    asked = request.answers if isinstance(request, Proposal) else request
    return asked.contest or None if isinstance(asked, RollRequest) else None


def involved_in(request: AnyRequest) -> tuple[CharacterId, ...]:
    """The characters that it needs. It is dropped if one of them is removed."""
    if isinstance(request, Proposal) and request.answers:
        return request.who, *involved_in(request.answers)
    if isinstance(request, ReactionRequest):
        return request.who, request.other
    if isinstance(request, JointRequest):
        return request.who, request.asker, request.check.defender, *request.opponents, *request.also
    return (request.who, request.attacker) if isinstance(request, DefenceRequest) else (request.who,)
