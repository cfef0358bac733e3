"""Requests as they are saved: the rolls, defences, hits, reactions and proposals that wait for a person."""

from session_tui.game.model.changes import (
    AnyChange,
    Deal,
    HeldUse,
    Landed,
    NewTask,
    Payment,
    PoolChange,
    SheetEdit,
    Threat,
    Withdrawal,
)
from session_tui.game.model.checks import Attempt, Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.ids import CharacterId, ContestId, RequestId, TaskId
from session_tui.game.model.records import Entity, Record
from session_tui.structs import replace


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
