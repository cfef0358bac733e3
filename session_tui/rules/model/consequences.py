"""What a ruleset can make happen, under `then` and the like."""

from typing import Annotated, Literal

from msgspec import Meta

from session_tui.rules.model.base import (
    CheckName,
    Formula,
    Rule,
    Template,
    TimeTemplate,
)
from session_tui.rules.model.modifiers import Modifier

SELF, OPPONENT = "self", "opponent"


class Consequence(Rule, frozen=True, kw_only=True, tag_field="do"):
    """A change that the program makes, of the kind that `do` names. Every kind takes `who` and `when`.

    Each in a list sees what those before it have done. One that takes money, things or points that are not there ends
    the list, with a warning.
    """

    who: str = SELF
    """`self`, `opponent`, or the key of a character input. Outside a contest, opponent= names the opponent."""
    when: Formula = True
    """It happens only if this is true."""


class Earn(Consequence, frozen=True, kw_only=True, tag="earn"):
    """Pay the check's yield into the purse, or with a minus take money from it."""

    coin: str
    """One of the ruleset's `coins`."""
    dice: Template = ""
    """Rolled in place of the yield. Dice that begin with a minus are a cost."""


class GiveEffect(Consequence, frozen=True, kw_only=True, tag="effect"):
    """Give an effect."""

    name: str
    """One of the ruleset's conditions or effects, or a new name."""
    time: TimeTemplate = ""
    """Without one, it lasts until it is cleared."""
    until: Literal["", "self", "opponent"] = ""
    """In place of a time: it lasts to the end of that one's next turn."""
    secret: bool = False
    """Only the GM sees it."""
    early: bool = False
    """With `until`: it ends as that turn begins."""
    modifiers: tuple[Modifier, ...] = ()
    """What it does, if it is not one of the ruleset's conditions or effects. `add` and `dice` are worked out now."""
    once: bool = False
    """The first check that it applies to uses it up."""
    until_rest: bool = False
    """A rest ends it."""
    restores: Formula = 0
    """Hit points that come back when its time is up."""
    value: Formula = 0
    """For a condition that has one. A higher one that they have already stays."""


class ClearEffect(Consequence, frozen=True, kw_only=True, tag="clear"):
    """End an effect, lower its value, or shorten it."""

    name: str = ""
    """By default, the one whose moment this is."""
    by: Formula | None = None
    """What is taken off its value."""
    time: TimeTemplate = ""
    """What is taken off the time that it has left."""
    value: Formula = 0
    """Of `several`, the time comes off the one with this number, or else off the one with the highest."""
    spells: Formula | None = None
    """In place of a name: all that spells of up to this level have left on them."""


class ChangePool(Consequence, frozen=True, kw_only=True, tag="pool"):
    """Add to a pool, or take from it."""

    name: str
    """The pool."""
    amount: Formula | None = None
    """With a minus, it takes."""
    dice: Template = ""
    """Rolled in place of the amount. With a minus they take as much as there is."""


class ChangeItem(Consequence, frozen=True, kw_only=True, tag="item"):
    """Give things, or with a minus use them up."""

    name: str
    """The thing."""
    amount: Formula = 1
    """How many."""


class GiveTemporary(Consequence, frozen=True, kw_only=True, tag="temp-hp"):
    """Give temporary hit points, unless they have more."""

    amount: Template
    """Dice or a number."""


class GiveWound(Consequence, frozen=True, kw_only=True, tag="wound"):
    """Give a wound."""

    kind: str
    """One of `health.wounds`."""


class Die(Consequence, frozen=True, kw_only=True, tag="die"):
    """Kill."""


class Note(Consequence, frozen=True, kw_only=True, tag="note"):
    """Tell the GM what the rules call for and the program cannot do."""

    text: Template
    """What the GM is told."""


class AskForCheck(Consequence, frozen=True, kw_only=True, tag="ask"):
    """Call for a check, which waits to be rolled or typed."""

    check: CheckName
    """The check to ask for."""


class ChangeHitPoints(Consequence, frozen=True, kw_only=True, tag="hp"):
    """Deal damage or heal."""

    amount: Template
    """Dice or a number. Negative for damage."""
    type: str = ""
    """Of the damage. With the nonlethal type, healing takes off only that."""
    least: Formula | None = None
    """The amount is never less, so that healing with a penalty does no harm."""
    revives: bool = False
    """They have this many hit points afterwards, even if they were dead."""


class Stabilize(Consequence, frozen=True, kw_only=True, tag="stabilize"):
    """Stop a dying character from getting worse."""


class Treat(Consequence, frozen=True, kw_only=True, tag="treat"):
    """Apply the `treatment` of the wound named with wound=, or else of the worst one that is not yet treated."""


class Waste(Consequence, frozen=True, kw_only=True, tag="waste"):
    """Spoil a share of the materials."""

    share: Formula
    """Such as `1 / 2`."""


class ResetRepeats(Consequence, frozen=True, kw_only=True, tag="reset"):
    """Start counting this use's repeats from zero."""


class Forfeit(Consequence, frozen=True, kw_only=True, tag="forfeit"):
    """Lose the rest of this turn's actions."""

    kind: str = ""
    """Lose only one, of this kind."""


class GainAction(Consequence, frozen=True, kw_only=True, tag="action"):
    """Give one more action in this turn."""

    kind: str
    """One of `actions.kinds`."""


class FollowUp(Consequence, frozen=True, kw_only=True, tag="check"):
    """Roll another check, which cannot call for more. Later consequences can name `passed`."""

    check: CheckName
    """The check to roll."""
    target: Formula | None = None
    """Without any, it takes this check's."""
    advantage: Annotated[int, Meta(ge=-1, le=1)] = 0
    """1 for advantage, and -1 for disadvantage."""


class RollDice(Consequence, frozen=True, kw_only=True, tag="roll"):
    """Roll dice for the GM to read."""

    dice: Template
    """What is rolled."""
    text: Template
    """What the GM is told. It can name `rolled`."""


AnyConsequence = (
    Earn
    | GiveEffect
    | ChangeHitPoints
    | Stabilize
    | Treat
    | Waste
    | ResetRepeats
    | Forfeit
    | GainAction
    | FollowUp
    | RollDice
    | ClearEffect
    | ChangePool
    | ChangeItem
    | GiveTemporary
    | GiveWound
    | Die
    | Note
    | AskForCheck
)
Consequences = tuple[AnyConsequence, ...]
