"""What a screen gets of a menu and of a dialog. It can be imported without the verbs."""

from collections.abc import Mapping

from msgspec import Struct

from session_tui.grammar.controls import Field


class Draft(Struct, frozen=True):
    """A command that is yet to be filled in. It may come back from a phone, so nothing in it is trusted."""

    command: str
    """The name of its class, such as MakeCheck."""
    title: str = ""
    given: Mapping[str, str] = {}
    """The words of the parameters that are settled, and so have no field."""
    answers: Mapping[str, str] = {}
    """The answers that its fields begin with."""

    @property
    def is_planned(self) -> bool:
        """Whether it starts a task, so that its dialog compares the ways to go about it."""
        return self.command in ("StartTask", "FollowRecipe")


class MenuEntry(Struct, frozen=True):
    """One thing that can be done with a row."""

    name: str
    """What a keymap knows it by, such as character.attack."""
    label: str
    odds: str
    """Such as 62%, a modifier or a price. It is shown after the label."""
    is_rare: bool
    line: str
    """The whole line, if it can run as it stands."""
    needs_dialog: bool
    draft: Draft


class DialogView(Struct, frozen=True, kw_only=True):
    """A dialog as it stands with some answers. Its fields can change with each of them."""

    title: str
    fields: tuple[Field, ...] = ()
    outlook: tuple[str, ...] = ()
    """The odds and the cost, in a few short lines."""
    cost: str = ""
    """The part of the outlook that tells of coins, ingredients and debts."""
    warnings: tuple[str, ...] = ()
    error: str = ""
    """Why it cannot be done, where that is no one field's fault."""
    line: str = ""
    """What to send."""
    is_ready: bool = False
    is_of_its_turn: bool = False
    """It does something in the game's time, so in a fight it counts only in the turn in which it was opened."""
