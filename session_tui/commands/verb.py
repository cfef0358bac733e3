"""Declaring a verb: a function, with what the parser and the help need to know about it."""

from collections.abc import Callable
from dataclasses import dataclass

from session_tui.commands.call import Call
from session_tui.commands.verb_info import Access, First, VerbInfo

Handler = Callable[[Call], None]


@dataclass(frozen=True)
class Verb(VerbInfo):
    """One command of the language, such as `attack`."""

    run: Handler


def verb(
    usage: str,
    example: str = "",
    *,
    access: Access = "gm",
    aliases: tuple[str, ...] = (),
    first: First = "",
    free_text: bool = False,
    secret: bool = False,
    slow: bool = False,
    typed_damage: bool = False,
) -> Callable[[Handler], Verb]:
    """The function's name is the verb's. Its docstring's first line is the summary, and the rest the details."""

    def declare(run: Handler) -> Verb:
        summary, _, details = (run.__doc__ or "").strip().partition("\n")
        return Verb(
            name=run.__name__.removesuffix("_"),
            usage=usage,
            summary=summary,
            details=" ".join(details.split()),
            example=example,
            access=access,
            aliases=aliases,
            first=first,
            free_text=free_text,
            secret=secret,
            slow=slow,
            typed_damage=typed_damage,
            run=run,
        )

    return declare
