"""What a seat's link and widgets tell its screen."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.message import Message

from session_tui.commands.reply import Reply
from session_tui.views.model import TableView

OnReply = Callable[[Reply], object]


class Heard(Message):
    """Another seat has changed the game, or a long command has got further."""


@dataclass
class Replied(Message):
    """A command of this seat's has come to an end."""

    line: str
    reply: Reply
    before: TableView
    then: OnReply | None


@dataclass
class OddsWanted(Message):
    """A wish to have something played out, as `Connection.odds` takes it."""

    subject: str | int


@dataclass
class SearchWanted(Message):
    """Everything is to be searched for these words."""

    words: str


@dataclass
class Drafted(Message):
    """A line is to be finished at the prompt, with the cursor between these two parts."""

    start: str
    end: str = ""
