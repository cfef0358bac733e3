"""The question that waits for this seat, with its answers."""

from functools import partial
from typing import NamedTuple

from textual.binding import Binding

from session_tui.commands.offers.model import Thing
from session_tui.views.model import RequestView

from ..drawing.boxes import SIDES, boxed
from ..drawing.lines import Span, TextLine, clickable, flow, paragraph, styled
from ..entries import MenuItem
from ..link import TableLink
from ..tabs.tree import LeftTheList
from .panel import Panel

MAX_TEXT_ROWS = 3
NO, WITH_DICE, TRUST = "request.drop", "request.dice", "request.trust"
_TITLES = {
    "roll": "Roll",
    "die": "Roll",
    "joint": "Joint roll",
    "defence": "Defence",
    "hit": "Hit",
    "resist": "Failed save",
    "reaction": "Reaction",
    "proposal": "Proposal",
}


class Answers(NamedTuple):
    """What can be said to one request."""

    yes: list[MenuItem]
    """Its forms, likeliest first."""
    with_dice: list[MenuItem]
    """The same through a dialog, which takes real dice."""
    no: list[MenuItem]
    aside: list[MenuItem]
    """A yes that does more, and so has no key."""
    odds: str = ""
    """The chance of its likeliest yes, if this seat may know it."""


def answers_to(table: TableLink, request: RequestView) -> Answers:
    answers, offered = Answers([], [], [], []), table.connection.menu([Thing("request", request.id)])
    for each in offered:
        give = partial(table.answer, request, each, each.name == WITH_DICE)
        entry = MenuItem(each.label, give, each.name, each.odds, line=each.line)
        {NO: answers.no, WITH_DICE: answers.with_dice, TRUST: answers.aside}.get(each.name, answers.yes).append(entry)
    has_one_roll = answers.with_dice and request.kind != "reaction"  # Each reaction shows its own odds.
    outlook = table.connection.dialog(offered[0].draft, {}).outlook if has_one_roll else ()
    return answers._replace(odds=next((text for text in outlook if "%" in text), ""))


def list_all(table: TableLink) -> None:
    """Every answer to all that waits, in one menu."""
    entries: list[MenuItem] = []
    for request in table.view.requests:
        yes, with_dice, no, aside, _ = answers_to(table, request)
        entries += (entry._replace(odds=request.text, name="") for entry in (*yes, *with_dice, *no, *aside))
    if entries:
        table.offer("Waiting for an answer", entries)
    else:
        table.warn("Nothing is waiting.")


class QuestionBox(Panel, can_focus=True):
    """The box with the question and its answers.

    It takes no room while nothing is asked. The screen gives it y, x and a keymap's numbered answers.
    """

    DEFAULT_CSS = "QuestionBox { overflow-y: hidden; }"
    BINDINGS = [
        Binding("left", "move(-1)", show=False),
        Binding("right", "move(1)", show=False),
        Binding("up", "leave", show=False),
        Binding("enter", "choose", show=False),
    ]

    def __init__(self, table: TableLink) -> None:
        super().__init__()
        self._table, self._index = table, 0
        self._kept: tuple[object, RequestView | None, Answers] = None, None, Answers([], [], [], [])

    @property
    def _answers(self) -> Answers:
        """They are worked out again only when they may differ, since a question can wait through many turns."""
        table, (basis, asked, _) = self._table, self._kept
        question, view = table.question, table.view
        if (now := (question, view.requests, question and view.characters.get(question.who))) != basis:
            self._index = self._index if asked == question else 0
            self._kept = now, question, answers_to(table, question) if question else Answers([], [], [], [])
        return self._kept[2]

    def _options(self) -> list[tuple[str, MenuItem]]:
        """All that the arrows go through, each with its key."""
        table, (yes, with_dice, no, aside, _) = self._table, self._answers
        keys = ("", "") if table.me else (table.keys.stroke("table.yes"), table.keys.stroke("table.no"))
        options = [("" if yes[1:] else keys[0], entry) for entry in yes]
        options += [("", entry._replace(label="Real dice…")) for entry in with_dice]
        options += [(keys[1], entry) for entry in no]
        options += [("", entry) for entry in aside]
        if others := len(table.view.requests[1:]):
            options.append(("", MenuItem(f"{others} more…", partial(list_all, table))))
        return options

    def draw(self, width: int) -> list[TextLine]:
        table, question = self._table, self._table.question
        if question is None:
            return []
        options, parts = self._options(), []
        for index, (stroke, entry) in enumerate(options):
            is_here = self.has_focus and index == min(self._index, len(options) - 1)
            key = Span(f"{stroke} " if stroke else "", "waiting bold")
            part = [Span("›" if is_here else " ", "bold"), key, Span(entry.label)]
            part += [Span(f" {entry.odds}" if entry.odds else "", "dim"), Span(" ")]
            parts.append(clickable(styled(part, "selected") if is_here else part, entry.action))
        stop = "" if question.text.endswith("?") else "."
        text = f"{question.text}{stop} {self._answers.odds}" if self._answers.odds else question.text
        rows = [[Span(" "), *row] for row in paragraph(text, width - SIDES - 1)]
        rows[MAX_TEXT_ROWS:] = [[Span(" …")]] if rows[MAX_TEXT_ROWS:] else []
        way_in = table.keys.stroke("table.yes" if self._answers.yes[1:] and not table.me else "table.panel")
        note = f"{way_in} to choose, or ↓ past the list" if options and not self.has_focus else ""
        title = [Span(_TITLES.get(question.kind, "Question"), "waiting bold")]
        style = "waiting" if options else "frame"
        return boxed(title, [*rows, *flow(parts, width - SIDES, " ")], width, style, [Span(note, "dim")] * bool(note))

    def say_yes(self) -> None:
        table, (yes, with_dice, *_) = self._table, self._answers
        if len(yes) == 1:
            yes[0].action()
        elif not (yes and table.question):
            table.warn("This question is not yours to say yes to.")
        elif not table.question_has_just_changed():
            table.offer(table.question.text, [*yes, *with_dice], row=self.region.y)

    def say_no(self) -> None:
        if self._answers.no:
            self._answers.no[0].action()
        else:
            self._table.warn("This question cannot be declined.")

    def give(self, number: int) -> None:
        """For a keymap's numbered answers. The fourth is always no, so that a habit never drops a request."""
        yes, with_dice, *_ = self._answers
        if number == 4:
            self.say_no()
        elif forms := [*yes, *with_dice][number - 1 : number]:
            forms[0].action()

    def action_move(self, step: int) -> None:
        count = len(self._options())
        self._index = max(0, min(count - 1, self._index + step))
        self.redraw()

    def action_leave(self) -> None:
        self.post_message(LeftTheList(0))

    def action_choose(self) -> None:
        if options := self._options():
            options[min(self._index, len(options) - 1)][1].action()
