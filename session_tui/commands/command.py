"""A command as data: typed values, declared once for parsing, help and completion, and a method that runs them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar

from session_tui.commands.call import Call
from session_tui.commands.parameters.real_dice import RealDice
from session_tui.commands.verb_info import Access
from session_tui.dice.cup import Typed
from session_tui.grammar.declaring import GENERAL, Form, Group, Key
from session_tui.grammar.kinds import Flag
from session_tui.grammar.shapes import plain_order


@dataclass(frozen=True)
class Declaration:
    """What `@verb` says of a command."""

    words: tuple[str, ...]
    """The verb, and any fixed words after it, as in rename page."""
    example: str
    access: Access
    aliases: tuple[str, ...]
    forms: tuple[Form, ...]
    """Its other orders of words, such as its short form."""
    free_text: bool
    """It ends in the user's own text, so it takes none of the general words: force, secret, die= and total=."""
    typed_damage: bool
    """It has nothing to overrule, so where force could be a type of damage, it is."""
    secret: bool
    """It can be kept from the players."""
    rolls: bool
    """It usually rolls dice, so die= is offered."""
    slow: bool
    """It may take long enough that the screen needs to stay alive meanwhile."""


class Command(Group, frozen=True, kw_only=True):
    """Something that a seat asks for, with every name resolved to an id or a key.

    A subclass's docstring is its help: the first line is the summary, and the rest the details.
    """

    declared: ClassVar[Declaration]
    opening: ClassVar[str]

    force: Annotated[bool, Flag(), GENERAL] = False
    secret: Annotated[bool, Flag(), GENERAL] = False
    faces: Annotated[tuple[Typed, ...], RealDice("die"), Key("die"), GENERAL] = ()
    totals: Annotated[tuple[Typed, ...], RealDice("total"), Key("total"), GENERAL] = ()

    def run(self, call: Call) -> None:
        """Change the draft and fill the reply, or raise `Refusal`. Whether the seat may do this is judged here."""
        raise NotImplementedError


C = TypeVar("C", bound=Command)


def verb(
    words: str,
    example: str = "",
    *forms: Form,
    access: Access = "gm",
    aliases: tuple[str, ...] = (),
    free_text: bool = False,
    typed_damage: bool = False,
    secret: bool = False,
    rolls: bool = False,
    slow: bool = False,
) -> Callable[[type[C]], type[C]]:
    """Declare a command. Several can share a verb, and the first of them gives its summary, example and aliases."""

    def declare(command: type[C]) -> type[C]:
        command.opening = words
        command.declared = Declaration(
            tuple(words.split()), example, access, aliases, forms, free_text, typed_damage, secret, rolls, slow
        )
        return command

    return declare


def usage_of(command: type[Command]) -> str:
    return plain_order(command).usage
