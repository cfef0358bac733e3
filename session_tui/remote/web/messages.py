"""What a browser may send. Anything else ends its connection."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from session_tui.commands.offers.model import Thing

Outgoing = dict[str, Any]
"""What goes the other way. static/page.js reads it."""
Short = Annotated[str, Meta(max_length=64)]
FieldAnswers = Annotated[dict[str, str], Meta(max_length=400)]


class PageMessage(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    """A message from a browser. Its `kind` says which of those below it is."""


class Hello(PageMessage, frozen=True, kw_only=True, tag="hello"):
    """The first message. Without a link's secret, the seat is that of the browser's cookie."""

    secret: Short = ""
    page: Short
    """Made up by the browser each time that it loads the page, and kept when it connects again."""
    tab: Short = "play"
    title: str = ""


class Ping(PageMessage, frozen=True, kw_only=True, tag="ping"):
    """A request for any answer, which shows that the link is alive."""


class Look(PageMessage, frozen=True, kw_only=True, tag="look"):
    """The player has gone to another tab, or to another page of the notebook."""

    tab: Short
    title: str = ""


class Dismiss(PageMessage, frozen=True, kw_only=True, tag="dismiss"):
    """The player has read what waited for them."""

    letters: tuple[Short, ...] = ()
    story: bool = False


class Browse(PageMessage, frozen=True, kw_only=True, tag="browse"):
    """A request for the menu of a row."""

    number: int
    thing: Thing


class Wish(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An entry of a row's menu, and the answers to its dialog. The entry is looked up anew each time."""

    thing: Thing
    name: Short
    label: str = ""
    """It tells apart entries of one name."""
    begun: FieldAnswers = {}
    """Those that the button gives, such as its skill."""
    answers: FieldAnswers = {}
    way: str = ""
    """For a task, the label of the way to go about it."""
    real_dice: bool = False
    more: bool = False
    """The folded fields are in sight."""


class Fill(PageMessage, frozen=True, kw_only=True, tag="fill"):
    """A request for a dialog as it stands."""

    number: int
    wish: Wish


class Typing(PageMessage, frozen=True, kw_only=True, tag="typing"):
    """A command that is being typed, which gets its preview and completions."""

    number: int
    line: str


class Tap(PageMessage, frozen=True, kw_only=True):
    """Something to do. A page numbers its taps, and no number runs twice."""

    number: int
    turn: Short | None = None
    """For a tap that belongs to a turn, the one that the page showed."""


class DoWish(Tap, frozen=True, kw_only=True, tag="do"):
    """A button of a menu or of a dialog."""

    wish: Wish
    cost: str | None = None
    """What its dialog said that it would cost. None if no dialog was shown."""


class SendLine(Tap, frozen=True, kw_only=True, tag="line"):
    """A typed command."""

    line: str


class SaveNotes(Tap, frozen=True, kw_only=True, tag="save"):
    """The player's own notes on a page."""

    title: str
    text: str
    replaces: str = ""
    """What they said when the editing began."""


Incoming = Ping | Look | Dismiss | Browse | Fill | Typing | DoWish | SendLine | SaveNotes
