"""The one menu: a short list of things to do, which narrows as one types."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen

from session_tui.names import fold
from session_tui.text import width as text_width

from ..drawing.boxes import SIDES, boxed
from ..drawing.lines import Callback, Hint, Span, TextLine, clickable, clip, paragraph, spread, styled, width_of
from ..entries import MenuItem, as_a_hint
from ..narrowing import narrowed
from ..shell import BaseScreen
from ..widgets.footer import hints_line
from ..widgets.panel import FAR, Panel

MIN_WIDTH, MAX_WIDTH = 40, 76
MAX_TYPED = 60
MAX_NAMED_RARE = 3


def narrowed_menu(entries: Iterable[MenuItem], text: str) -> list[MenuItem]:
    """The entries that have the typed words: in their labels, or else in their odds or their ids."""
    return narrowed(entries, text, lambda entry: f"{fold(entry.odds)} {entry.name.partition('.')[2]}")


class Menu(ModalScreen[None], BaseScreen[None], inherit_bindings=False):
    """A list of things to do, which closes and then does the chosen one. Letters narrow it, the rare entries too."""

    DEFAULT_CSS = """
    Menu, Menu:ansi { background: transparent; }
    Menu > .keys { dock: bottom; height: 1; }
    """
    BINDINGS = [
        Binding("enter", "choose"),
        Binding("right", "unfold"),
        Binding("escape,ctrl+c,left", "close"),
        Binding("up,shift+tab", "move(-1)"),
        Binding("down,tab", "move(1)"),
        Binding("pageup", "move(-10)"),
        Binding("pagedown", "move(10)"),
        Binding("home", f"move({-FAR})"),
        Binding("end", f"move({FAR})"),
        Binding("backspace", "erase(1)"),
        Binding("ctrl+u,ctrl+w", f"erase({FAR})"),
    ]
    HINT = "type to narrow"

    def __init__(
        self,
        title: str,
        entries: Sequence[MenuItem],
        text: str = "",
        shortcuts: Sequence[str] = (),
        row: int | None = None,
    ) -> None:
        """`shortcuts` has a stroke or nothing for each entry. It opens clear of this `row` of the screen."""
        super().__init__()
        self._heading, self._text, self._row = title, text, row
        self.entries, self.typed = list(entries), ""
        self._shortcuts = {id(entry): stroke for entry, stroke in zip(self.entries, shortcuts, strict=False)}
        rare = [entry for entry in entries if entry.is_rare]
        briefest = sorted({entry.label for entry in rare}, key=lambda label: (len(label), label))[:MAX_NAMED_RARE]
        self._more = MenuItem(
            f"More: {', '.join(each[:1].lower() + each[1:] for each in briefest)}…", self.action_unfold
        )
        self._is_folded = 0 < len(rare) < len(entries)
        self.shown = self.matching()
        self._index = self._top = 0
        self._panel = Panel(self._lines)
        self._room = 0
        """How many entries are in sight."""

    def matching(self) -> list[MenuItem]:
        if self.typed.strip():
            asks_for_more = self._is_folded and "more".startswith(fold(self.typed).strip())
            return narrowed_menu(self.entries, self.typed) + [self._more] * asks_for_more
        common = [entry for entry in self.entries if not entry.is_rare]
        return common + ([self._more] if self._is_folded else [entry for entry in self.entries if entry.is_rare])

    @property
    def current(self) -> MenuItem | None:
        return self.shown[self._index] if self.shown else None

    def compose(self) -> ComposeResult:
        self._place()
        keys = [Hint("enter", "do it", self.action_choose), Hint("↑↓", "select")]
        yield self._panel
        yield Panel(lambda width: [hints_line(keys, [Hint("esc", "close", self.action_close)], width)], classes="keys")

    def on_resize(self) -> None:
        self.redraw()

    def wanted_size(self) -> tuple[int, int]:
        """Its width, and how many entries it has room for. Neither changes as it narrows."""
        longest = max((text_width(each.label + each.odds) + 8 for each in (*self.entries, self._more)), default=0)
        width = max(MIN_WIDTH, longest + SIDES, text_width(self._heading + self.HINT) + 9, min(len(self._text), 60))
        count = sum(not entry.is_rare for entry in self.entries) + 1 if self._is_folded else len(self.entries)
        return min(MAX_WIDTH, width), max(1, count)

    def _place(self) -> None:
        screen, (width, count), row = self.app.size, self.wanted_size(), self._row
        width = min(width, screen.width)
        frame = 2 + len(paragraph(self._text, width - SIDES))
        height = min(count + frame, screen.height - 2)
        if row is None:
            x, y = (screen.width - width) // 2, max(1, (screen.height - height) // 3)
        else:
            below, above = screen.height - row - 2, row - 1
            height = min(height, max(below, above))
            x, y = min(3, screen.width - width), row + 1 if height <= below else row - height
        self._room = max(1, height - frame)
        styles = self._panel.styles
        styles.width, styles.height, styles.offset = width, self._room + frame, (x, y)

    def redraw(self) -> None:
        self._place()
        super().redraw()

    def _entry_line(self, index: int, width: int) -> TextLine:
        entry, is_selected = self.shown[index], index == self._index
        label = [Span("› " if is_selected else "  "), Span(entry.label)]
        stroke = [Span(f" {self._shortcuts.get(id(entry), ''):>2}", "bold")]
        room = width - width_of(stroke)
        odds = clip([Span(entry.odds, "dim")], max(room // 3, room - width_of(label) - 2))
        line = [*spread(label, odds if entry.odds else [], room), *stroke]
        return clickable(styled(line, "selected") if is_selected else line, partial(self._click, index))

    def _lines(self, width: int) -> list[TextLine]:
        inner, room = width - SIDES, self._room
        self._top = max(0, min(self._top, self._index, len(self.shown) - room), self._index - room + 1)
        rows = [self._entry_line(index, inner) for index in range(len(self.shown))[self._top : self._top + room]]
        rows = rows or [[Span(f"  {self.nothing()}", "dim")]]
        rows = [*paragraph(self._text, inner), *rows, *[[]] * (room - len(rows))]
        typed = Span(f"{self.typed}▏", "bold") if self.typed else Span(self.HINT, "dim")
        title = [*clip([Span(self._heading, "bold")], max(4, inner - text_width(typed.text) - 5)), Span(" · ", "dim")]
        below = len(self.shown) - self._top - room
        line = self.current.line if self.current else ""
        foot = "  ".join(filter(None, [f"↓ {below} more" if below > 0 else "", as_a_hint(line)]))
        return boxed([*title, typed], rows, width, foot=[Span(foot, "dim")] if foot else [])

    def nothing(self) -> str:
        return "Nothing matches."

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            event.stop()
            self.retype(self.typed + event.character)

    def on_paste(self, event: events.Paste) -> None:
        self.retype(self.typed + " ".join(event.text.split()))

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def retype(self, text: str) -> None:
        self.typed, self._index = text[:MAX_TYPED], 0
        self.shown = self.matching()
        self.redraw()

    def action_erase(self, count: int) -> None:
        self.retype(self.typed[:-count])

    def action_move(self, step: int) -> None:
        self._index = max(0, min(len(self.shown) - 1, self._index + step))
        self.redraw()

    def action_unfold(self) -> None:
        if self.current is self._more:
            self._is_folded, self.typed = False, ""
            self.shown = self.matching()
            self._index = sum(not entry.is_rare for entry in self.entries)
            self.redraw()

    def _click(self, index: int) -> None:
        self._index = index
        self.action_choose()

    def action_choose(self) -> None:
        if self.current is self._more:
            self.action_unfold()
        elif self.current and self.is_active:
            self.dismiss()
            self.app.call_later(self.current.action)

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


class Confirmation(Menu):
    """A question with two answers, which y and x give as they do at the table."""

    HINT = "y or x"

    async def intercepts(self, key: events.Key) -> bool:
        if key.character in ("y", "x"):
            self._click("yx".index(key.character))
            self.app.ignore_rest("es" if key.character == "y" else "")
        elif key.character == "n":
            self.action_move(1)  # Whoever types “no” and Enter must not have said yes.
        return key.is_printable


def confirmation(question: str, yes: str, no: str, action: Callback, text: str = "") -> Menu:
    return Confirmation(question, [MenuItem(yes, action), MenuItem(no, lambda: None)], text, ("y", "x"))
