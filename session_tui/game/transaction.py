"""One command in progress: the draft that it changes, its dice, and its deeds."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Generic, TypedDict, TypeVar

from msgspec import Struct, field

from session_tui.dice.cup import Cup, middle_face
from session_tui.dice.model import Dice
from session_tui.errors import Refusal
from session_tui.game import earshot
from session_tui.game.binder import Binder
from session_tui.game.deeds.model import NOBODY, Actor, Deed, actor
from session_tui.game.model.changes import Deal, HeldUse, PoolChange, Threat
from session_tui.game.model.characters import Character, LastRoll
from session_tui.game.model.checks import Prospect
from session_tui.game.model.combat import Combatant
from session_tui.game.model.goods import STASH, Move
from session_tui.game.model.ids import NO_ONE, AnyId, CharacterId, ShelfId
from session_tui.game.model.moments import Moment
from session_tui.game.model.records import shelf_id
from session_tui.game.model.requests import AnyRequest
from session_tui.game.plans.plan import Plan
from session_tui.game.plans.roll import Roll
from session_tui.game.seat import GM, Seat
from session_tui.game.state import State
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import parse_span
from session_tui.structs import replace, replace_struct

Rehearsed = dict[tuple[object, ...], tuple[Plan | None, object]]
_AS_IT_IS = nullcontext()
Changed = TypeVar("Changed", Character, Combatant)


class Identity(TypedDict, Generic[AnyId]):
    id: AnyId
    serial: int


class Transaction(Struct):
    """One command's changes to the game: a draft of the state, the dice, and the deeds to log. It saves nothing."""

    state: State
    """A draft. If the command is refused, it is thrown away."""
    rules: Ruleset
    cup: Cup
    seat: Seat = GM
    force: bool = False
    secret: bool = False
    previewing: bool = False
    present: frozenset[CharacterId] = frozenset()
    """The characters whose players are connected."""
    on_progress: Callable[[float], None] | None = None
    """A long command calls it with the share that is done. It raises if the command has been stopped."""

    unshelve: Callable[[ShelfId], bytes] | None = None
    """Reads what earlier commands have shelved."""
    binder: Binder = field(default_factory=Binder)
    deeds: list[Deed] = []
    alerts: list[Deed] = []
    """The deeds that a GM who sent the command is warned of too."""
    rolls: list[Roll] = []
    warnings: list[str] = []
    advice: list[str] = []
    """The ends of its warnings and notes that say what to type."""
    forecasts: list[str] = []
    """What a preview shows in place of a result that dice will decide."""
    prospects: list[Prospect] = []
    """The odds in those forecasts, as numbers."""
    moves: list[Move] = []
    pending: list[Threat | Moment] = []
    """What has been set going, for `harm/moments.py` to settle before the command ends."""
    harmed: list[tuple[CharacterId, CharacterId]] = []
    released: list[tuple[HeldUse, bool]] = []
    """For `attacks/reacting.py`: each victim with who harmed them, and whether a spell that hung on a save goes on."""
    is_reacting: bool = False
    """A reaction that was offered is being used, and what it does needs no proposal."""
    touched: set[CharacterId] = field(default_factory=set)
    """The characters that `update` has changed since the clock last looked. Coins alone do not count."""
    shelved: list[bytes] = []
    missing: str = ""
    """Why something that it has read is incomplete, if it is. It may then answer, but not change the game."""
    winner: str | None = None
    """The name of whoever won the latest contest or attack."""
    hits: int = 0
    """How many attacks have hit."""
    others_follow: bool = False
    """More attackers are to come, so typed dice that an attack does not need are theirs."""
    out_of_reach: dict[str, tuple[str, ...]] = {}
    """By the name of a zone, the names of those who have struck into it from outside."""
    typed: tuple[str, ...] = ()
    """What the player has added beyond a roll. With any, all that comes of their line waits for the GM."""
    answering: AnyRequest | None = None
    """The request whose roll is being made."""
    costs: list[PoolChange | Deal] = []
    """What would give back the slots and things that have been spent."""
    retrying: LastRoll | None = None
    """The roll whose die the next main roll throws again."""
    is_paid_for: bool = False
    """The action for this roll was spent when it was asked for."""
    rehearsed: Rehearsed | None = None
    """Only in a trial fight: the plans that it shares with the other trials, as `attacks/rehearsing.py` keeps them."""
    tells_payments: bool = True
    """False for wages and upkeep on the clock, which a statement sums up."""

    locales: set[earshot.Locale] = field(default_factory=set)
    """While the party is split, where the latest deed happened."""

    @property
    def is_logged(self) -> bool:
        """Nobody reads how a roll was made up in a trial fight."""
        return self.rehearsed is None

    def trial(self, state: State | None = None, force: bool = False) -> "Transaction":
        """A throwaway copy with stand-in dice, for finding out what something would do."""
        return Transaction(
            (state or self.state).draft(),
            self.rules,
            Cup(middle_face),
            self.seat,
            force=self.force or force,
            secret=self.secret,
            previewing=self.previewing,
            present=self.present,
            unshelve=self.shelf_item,
            binder=self.binder,
        )

    def identity(self, kind: Callable[[str], AnyId]) -> Identity[AnyId]:
        """The id and serial of a new entity, given the type of its id."""
        self.state.serial += 1
        return {"id": kind(secrets.token_hex(6)), "serial": self.state.serial}

    def character(self, who: CharacterId) -> Character:
        return self.state.characters[who]

    def holder(self, who: CharacterId) -> Character:
        """A character, or the stash."""
        return self.state.stash if who == STASH else self.state.characters[who]

    def update(self, changed: Changed) -> Changed:
        """Put a changed copy in place of the character or combatant that has its id."""
        if isinstance(changed, Character) and changed.id == STASH:
            self.state.stash = changed
        elif isinstance(changed, Character):
            self.state.characters[changed.id] = changed
            self.touched.add(changed.id)
        else:
            self.state.combatants[changed.id] = changed
        return changed

    def update_purse(self, who: Character, purse: dict[str, int], owes: int) -> Character:
        """Change only a holder's coins and debt. No rule reads those, so nobody is `touched`."""
        if who.id == STASH:
            return self.update(replace(who, purse=purse, owes=owes))
        changed = self.state.characters[who.id] = replace_struct(who, purse=purse, owes=owes)
        return changed

    def shelve(self, data: bytes) -> ShelfId:
        """Have something large kept beside the state when this is saved, and give the id to refer to it by."""
        self.shelved.append(data)
        return shelf_id(data)

    def shelf_item(self, key: ShelfId) -> bytes:
        """What a state's shelf id stands for, even if this very command has shelved it."""
        if data := next((each for each in self.shelved if shelf_id(each) == key), None):
            return data
        if self.unshelve is None:
            raise Refusal("That needs the campaign's saved files, which are not at hand here.")
        return self.unshelve(key)

    def roller(self, purpose: str, owner: CharacterId = NO_ONE) -> Callable[[Dice], int]:
        """A function that throws some dice and gives their total."""
        return lambda dice: self.cup.throw(dice, owner, purpose).total

    def span(self, text: str, owner: CharacterId = NO_ONE) -> int:
        return parse_span(text, self.rules.time, self.roller("the time", owner))

    def actor(self, who: CharacterId) -> Actor:
        """A character or the stash, for a deed. With no id it is the GM."""
        return actor(self.holder(who)) if who else NOBODY

    def record(self, deed: Deed, secret: bool = False) -> None:
        """Put a deed in the log. What players get of it is up to the narrator, unless it is secret."""
        if not (secret or self.secret):
            self.deeds.append(self._with_hearers(deed) if self.state.apart else deed)
        elif not deed.players_only:
            self.deeds.append(replace(deed, secret=True))

    def record_for_players(self, deed: Deed) -> None:
        """Log what players take to happen in place of something secret, which the GM reads in another deed."""
        self.deeds.append(replace(self._with_hearers(deed) if self.state.apart else deed, players_only=True))

    def _with_hearers(self, deed: Deed) -> Deed:
        """One that names nobody happens where the last did, or else in its sender's scene, which is the GM's stage."""
        state, locales = self.state, earshot.where_it_happens(self.state, deed)
        if len(locales) > 1 and deed.who.id and deed.heard_by is None:
            self.warn(f"{deed.who.name} is not in the same scene as all whom this names, so each scene is told of it.")
        self.locales = locales or self.locales or earshot.locales_of(state, [self.seat.character]) or {None}
        return earshot.with_hearers(state, deed, self.locales)

    def alert(self, deed: Deed) -> None:
        """Log something that the GM must not miss, whoever's command brought it about."""
        self.record(deed)
        self.alerts.append(deed)

    def warn(self, text: str, advice: str = "") -> None:
        """Only the GM is warned, since a warning may rest on what players cannot see."""
        if self.seat.is_gm:
            self.warnings.append(self.advised(text, advice))

    def advised(self, text: str, advice: str) -> str:
        """The text with advice on what to type, which a menu or a dialog takes off again."""
        self.advice += filter(None, [advice])
        return f"{text} {advice}" if text and advice else text or advice

    def warn_sender(self, text: str) -> None:
        """For a warning about the line itself, which a player may read too."""
        self.warnings.append(text)

    def insist(self, objections: Iterable[str]) -> None:
        """Refuse what the rules object to, unless the GM overrules them."""
        for objection in objections:
            if not self.force:
                raise (
                    Refusal(objection, ["force"], advice="Add force to overrule.")
                    if self.seat.is_gm
                    else Refusal(objection)
                )
            self.record(Deed("forced", text=objection))

    def secretly(self, secret: bool) -> AbstractContextManager[None]:
        """If `secret`, players are told nothing of what is done within."""
        if secret and not self.seat.is_gm:
            return self._secretly_for_a_player()
        return _Secrecy(self, True) if secret and not self.secret else _AS_IT_IS

    @contextmanager
    def _secretly_for_a_player(self) -> Iterator[None]:
        """A player's typed dice never reach a secret roll: they could set it, or learn that it was made."""
        with _Secrecy(self, True), self.cup.withholding_typed():
            yield

    def openly(self) -> AbstractContextManager[None]:
        """Lift secrecy for a while, for what is plain to see even when its cause is not, such as harm."""
        return _Secrecy(self, False)

    @contextmanager
    def paid_for(self, is_paid: bool = True) -> Iterator[None]:
        """For a while, rolls spend no action, because it has been spent already."""
        before, self.is_paid_for = self.is_paid_for, is_paid
        try:
            yield
        finally:
            self.is_paid_for = before

    @contextmanager
    def on_behalf_of(self, who: CharacterId) -> Iterator[None]:
        """Act as this player for a while, for a roll of theirs that had to wait. Its results are their proposal."""
        before = self.seat, self.is_paid_for
        self.seat, self.is_paid_for = Seat("player", who), True
        try:
            yield
        finally:
            self.seat, self.is_paid_for = before

    def as_the_world(self) -> AbstractContextManager[None]:
        """Act as the GM for a while, for what a player's command sets off but the player does not do or hear of."""
        return _AS_IT_IS if self.seat.is_gm else self._as_the_gm()

    @contextmanager
    def _as_the_gm(self) -> Iterator[None]:
        seat, warnings, winner = self.seat, self.warnings, self.winner
        self.seat, self.warnings = GM, []
        try:
            with self.cup.withholding_typed():
                yield
        finally:
            self.seat, self.warnings, self.winner = seat, warnings, winner


class _Secrecy:
    """Sets `secret` for a while. Every roll enters several, and one made with `contextmanager` is far slower."""

    def __init__(self, tx: Transaction, secret: bool) -> None:
        self._tx, self._secret = tx, secret

    def __enter__(self) -> None:
        self._before, self._tx.secret = self._tx.secret, self._secret

    def __exit__(self, *_: object) -> None:
        self._tx.secret = self._before
