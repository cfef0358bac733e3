"""One seat at the table: its screen, with the footer and the way that each key takes."""

from collections.abc import Sequence
from functools import lru_cache, partial
from inspect import isawaitable

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding

from session_tui.commands.reply import Reply
from session_tui.connection import Connection
from session_tui.views.model import LogLine

from . import replies
from .drawing.lines import Hint, Span, TextLine, clickable, fit, styled
from .frame import TableFrame
from .keyboard.keymap import stroke_of
from .keyboard.keys import BY_ID
from .keyboard.shortcuts import Shortcuts
from .messages import OddsWanted, Replied, SearchWanted
from .own_keys import OwnKeys
from .shell import Shell
from .widgets.footer import KeyFooter, hints_line
from .widgets.panel import MOVES
from .widgets.prompt_bar import PromptBar

_IN_LOG = (Hint("enter", "menu"), Hint("↑↓", "entry"), Hint("→", "open"), Hint("←", "fold"))
_IN_QUESTION = (Hint("enter", "answer"), Hint("←→", "choose"))
_ALWAYS_NAMED = ("table.undo", "table.prompt", "table.help")


class TableScreen(TableFrame):
    """A seat's whole screen.

    With a connection that is only looking on, it shows the GM another seat's screen, where only moving works.
    """

    BINDINGS = [
        Binding("escape", "close_one", show=False),
        Binding("ctrl+c,super+c", "copy_or_leave", show=False),
        Binding("ctrl+d", "leave", show=False),
    ]

    def __init__(self, app: Shell, connection: Connection, problems: Sequence[str] = ()) -> None:
        super().__init__(app, connection)
        self.table.reply = Reply(warnings=list(problems))
        self.own_keys = OwnKeys(self, self._look_through)
        self._shortcuts = Shortcuts(self.table, self.body, self.own_keys.by_id, self.own_keys.rowless_entries)
        self._keys_line = lru_cache(1)(self._make_keys_line)

    def compose(self) -> ComposeResult:
        yield from (self._header, self.body, PromptBar(self.prompt), KeyFooter(self._bottom_line))

    def on_mount(self) -> None:
        self.table.listen()
        self.watch(self.prompt, "value", self.body.status.redraw, init=False)
        self.select_own_row()
        self.action_to_list()
        self.follow_question()
        self.redraw()
        if notices := self.table.connection.notices():
            self.read("About this campaign's files", [LogLine(text=text) for text in notices], must_be_seen=True)
        elif self.table.connection.present:
            self.call_after_refresh(replies.welcome_back, self)

    def on_unmount(self) -> None:
        self.table.connection.close()

    @property
    def _is_typing(self) -> bool:
        return self.focused is not None and self.focused.check_consume_key("a", "a")

    def _bottom_line(self, width: int) -> TextLine | None:
        """While text is typed, the footer shows that widget's own keys."""
        if not self.table.connection.present:
            whose = self.table.me.name if self.table.me else "a watcher"
            notice = fit([Span(f" This is what {whose} sees. It is read-only. Press esc to go back.")], width)
            return clickable(styled(notice, "chip"), self.action_leave)
        if self.focused is self.body.log_panel:
            return hints_line(_IN_LOG, [Hint("esc", "back", self.action_to_list)], width)
        if self.focused is self.body.question:
            return hints_line(_IN_QUESTION, [Hint("esc", "back", self.action_to_list)], width)
        return None if self._is_typing else self._keys_line(self.tab.footer_keys(), width)

    def _make_keys_line(self, ids: Sequence[str], width: int) -> TextLine:
        keys = self.table.keys

        def hints(*ids: str) -> list[Hint]:
            strokes = ((key_id, keys.stroke(key_id)) for key_id in ids)
            return [Hint(each, BY_ID[key_id].label, partial(self._press, each)) for key_id, each in strokes if each]

        talk = [Hint("a…z", "talk")] if self.table.me else []
        return hints_line([*hints("table.menu", *ids), *talk], hints(*_ALWAYS_NAMED), width)

    @on(Replied)
    async def _follow(self, event: Replied) -> None:
        await replies.follow(self, event)

    @on(SearchWanted)
    def _find(self, event: SearchWanted) -> None:
        self.own_keys.find(event.words)

    @on(OddsWanted)
    async def _show_odds(self, event: OddsWanted) -> None:
        await self.body.show_odds(event.subject)
        self.redraw()

    def on_paste(self, event: events.Paste) -> None:
        if self.table.connection.present:
            self.prompt.paste(event.text)

    async def intercepts(self, key: events.Key) -> bool:
        """It has each key before any widget does."""
        table = self.table
        if self._is_typing:
            return False
        if key.key != "escape":
            self._dismiss_status()
        if table.me and table.connection.present and key.is_printable and (key.character or "").isalpha():
            table.draft(f"say {key.character}", is_mid_word=True)
            return True
        return await self._press(stroke_of(key))

    def _dismiss_status(self) -> bool:
        """What the last key was told goes with the next one. It says whether there was any."""
        table, reply = self.table, self.table.reply
        alerts = [alert for alert in table.alerts if alert[0] > self.app.pressed_at]
        if had_any := bool(reply.error or reply.warnings or reply.shown or alerts != table.alerts):
            table.reply, table.alerts = Reply(), alerts
            self.body.status.redraw()
        return had_any

    async def _press(self, stroke: str) -> bool:
        if action := self._shortcuts.meaning(stroke):
            if isawaitable(result := action()):
                await result
        elif len(stroke) == 1 and stroke not in MOVES and self.table.connection.present:
            menu, search = map(self.table.keys.stroke, ("table.menu", "table.search"))
            self.table.warn(f"{stroke} is no key. {menu} shows what can be done here, and {search} finds the rest.")
        return action is not None

    def only_looks_about(self, key: events.Key) -> bool:
        changes_tab = any(each.startswith("table.tab") for each in self.table.keys.ids_on(stroke_of(key))[:1])
        return not self._is_typing and (key.key in MOVES or changes_tab)

    def _look_through(self, other: Connection) -> None:
        self.app.push_screen(TableScreen(self.app, other))

    def on_row_activated(self) -> None:
        self.own_keys.menus.open()

    def action_close_one(self) -> bool:
        """Close the one thing on top, or else clear the marks. It says whether there was anything."""
        table, tree = self.table, self.tab.tree_list
        if self.get_selected_text():
            self.clear_selection()
        elif self._dismiss_status() or self.tab.close_top():
            pass
        elif self.focused is not self.tab.main:
            self.action_to_list()
        elif not table.connection.present:
            self.action_leave()
        elif table.mail.in_sight:
            table.mail.dismiss()
        elif not self.body.close_odds():
            if not tree.marked:
                return False
            tree.marks.clear()
        self.redraw()
        return True

    def action_copy_or_leave(self) -> None:
        if text := self.get_selected_text():
            self.clear_selection()
            self.table.reply = Reply(shown=[LogLine(text=self.app.offer_to_clipboard(text))])
            self.redraw()
        else:
            self.action_leave()
