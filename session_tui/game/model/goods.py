"""Money and things, as they are saved."""

from typing import Annotated

from msgspec import Meta

from session_tui.game.model.ids import CharacterId, RecipeId
from session_tui.game.model.records import Entity, Record
from session_tui.rules.model import Modifier

STASH = CharacterId("stash")
"""The id of the party's common store, which holds things as a character does."""


class Price(Record, frozen=True, kw_only=True):
    amount: float
    coin: str


class Item(Record, frozen=True, kw_only=True):
    """A stack of things that are all alike."""

    name: str
    count: Annotated[int, Meta(ge=1)] = 1
    price: Price | None = None
    """The price of one."""
    notes: str = ""
    modifiers: tuple[Modifier, ...] = ()
    """Its own, in place of any that the ware of its name has."""
    on: tuple[str, ...] = ()
    """What its modifiers, its quality and its damage are aimed at, as `rules/aims.py` makes it."""
    masterwork: bool = False
    damage: int = 0
    """The penalty for using or repairing it while it is damaged."""
    secret: bool = False
    attack: str = ""
    """The words of `weapon`, if it can be attacked with."""
    lasts: int = 0
    """For how many seconds one burns once it is used, if it is a light or the like."""
    worn: bool = False
    """Its holder wears it, or is attuned to it."""
    spent: Annotated[int, Meta(ge=0)] = 0
    """How many of its ware's charges each one has used."""

    @property
    def has_modifier(self) -> bool:
        return any(each.gives_terms for each in self.modifiers)


class Move(Record, frozen=True, kw_only=True, gc=False):
    """A line of the ledger: coins or a thing that came to one holder, or with a minus went. It is kept in the log."""

    who: CharacterId
    name: str
    """The holder's, at the time."""
    clock: int
    why: str = ""
    coins: dict[str, int] = {}
    owed: int = 0
    """The change in the holder's debt, in the smallest coin."""
    item: str = ""
    count: int = 0
    times: int = 1
    """How many like moves it is the sum of. `clock` is that of the last."""
    kind: str = ""
    """`made`, if the holder made it."""
    secret: bool = False
    """Whether the item is a secret one."""
    private: bool = False
    """The holder is an NPC."""
    why_is_secret: bool = False
    heard_by: tuple[CharacterId, ...] | None = None
    """As a deed's."""


class Recipe(Entity, frozen=True, kw_only=True):
    id: RecipeId
    title: str
    words: str
    """What follows the worker's name in `task`."""
    needs: dict[str, int] = {}
    secret: bool = False
