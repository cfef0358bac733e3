"""Requests, and the changes that can wait in them, as they are saved."""

from session_tui.game.characters.model import Effect
from session_tui.game.checks.model import Attempt, Check
from session_tui.game.combat.model import Blow
from session_tui.game.downtime.model import Task
from session_tui.game.records import Entity, Record


class Change(Record, frozen=True, kw_only=True, tag=True):
    """Something that a roll brings about. It is data, so that it can wait for the GM as a proposal."""

    who: str


class Payment(Change, frozen=True, kw_only=True):
    coin: str
    amount: int


class NewEffect(Change, frozen=True, kw_only=True):
    effect: Effect
    seconds: int | None = None


class HitPoints(Change, frozen=True, kw_only=True):
    amount: int


class Stabilizing(Change, frozen=True, kw_only=True):
    pass


class FreshStart(Change, frozen=True, kw_only=True):
    counter: str
    """The key in `repeats` that starts from zero."""


class Treatment(Change, frozen=True, kw_only=True):
    margin: int


class NewWound(Change, frozen=True, kw_only=True):
    kind: str
    penalty: int | None = None
    dr: int | None = None


class NewTask(Change, frozen=True, kw_only=True):
    task: Task


AnyChange = Payment | NewEffect | HitPoints | Stabilizing | FreshStart | Treatment | NewWound | NewTask


class Request(Entity, frozen=True, kw_only=True, tag=True):
    """Something that waits for a person, and blocks nothing else."""

    who: str
    secret: bool = False


class RollRequest(Request, frozen=True, kw_only=True):
    check: Check
    blind: bool = False
    """The player is asked, but only the GM sees the roll."""


class DefenceRequest(Request, frozen=True, kw_only=True):
    attacker: str
    check: Check
    attempt: Attempt
    ranged: bool
    blow: Blow


class DieRequest(Request, frozen=True, kw_only=True):
    task: str


class Proposal(Request, frozen=True, kw_only=True):
    changes: tuple[AnyChange, ...]


AnyRequest = RollRequest | DefenceRequest | DieRequest | Proposal
