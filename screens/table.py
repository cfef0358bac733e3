"""One seat at the table: its screen, its keys, and what follows from its commands."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from inspect import isawaitable
from typing import TYPE_CHECKING, cast

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding

from session_tui.commands.offers.model import Thing
from session_tui.commands.reply import Reply
from session_tui.connection import Connection
from session_tui.text import listed
from session_tui.views.model import LogLine

from .body import TableBody
from .drawing.lines import Callback, Hint, Span, TextLine, clickable, fit, styled
from .entries import MenuItem
from .forms.opening import dialog_for
from .keyboard.keymap import stroke_of
from .keyboard.keys import BY_ID
from .keyboard.shortcuts import Shortcuts
from .link import Drafted, Heard, OddsWanted, Replied, SearchWanted, TableLink
from .row_menus import RowMenus
from .shell import BaseScreen, Shell
from .tabs.catalog import FIGHT, LIBRARY, PARTY, TABS, TASKS
from .tabs.tab import TableTab
from .tabs.tree import LeftTheList
from .widgets.footer import KeyFooter, hints_line
from .widgets.header import TableHeader
from .widgets.panel import MOVES
from .widgets.prompt import Prompt, PromptMoved
from .widgets.prompt_bar import CompletionList, PromptBar

if TYPE_CHECKING:
    from .tabs.tasks import TasksTab

SHORT_ANSWER = 2
"""An answer of more lines than this opens in the reader."""
_IN_LOG = (Hint("enter", "menu"), Hint("↑↓", "entry"), Hint("→", "open"), Hint("←", "fold"))
_IN_QUESTION = (Hint("enter", "answer"), Hint("←→", "choose"))
_ALWAYS_NAMED = ("table.undo", "table.prompt", "table.help")


class TableScreen(BaseScreen[None]):
    """With a connection that is only looking on, it shows the GM another seat's screen, where only moving works."""

    BLANK = True
    BINDINGS = [
        Binding("escape", "close_one", show=False),
        Binding("ctrl+c,super+c", "copy_or_leave", show=False),
        Binding("ctrl+d", "leave", show=False),
    ]

    def __init__(self, app: Shell, connection: Connection, problems: Sequence[str] = ()) -> None:
        super().__init__()
        self.table = TableLink(app, self, connection, dialog_for)
        self.table.reply = Reply(warnings=list(problems))
        self.prompt = Prompt(self.table)
        self.body = TableBody(self.table, self.prompt)
        self._header = TableHeader(self.table, [entry.title for entry in TABS], lambda: self.body.index)
        self._completions: CompletionList | None = None
        self._menus = RowMenus(self.table, self.body, self._mail_entries)
        self._shortcuts = Shortcuts(self.table, self.body, self.own_keys, self.rowless_entries)
        self._asked = ""
        """The id of the request that this seat was last seen to be asked."""
        self._keys_line = lru_cache(1)(self._make_keys_line)

    def compose(self) -> ComposeResult:
        yield from (self._header, self.body, PromptBar(self.prompt), KeyFooter(self._bottom_line))

    def on_mount(self) -> None:
        self.table.listen()
        self.watch(self.prompt, "value", self.body.status.redraw, init=False)
        self._select_own_row()
        self.action_to_list()
        self._follow_question()
        self.redraw()
        if notices := self.table.connection.notices():
            self.read("About this campaign's files", [LogLine(text=text) for text in notices], must_be_seen=True)
        elif self.table.connection.present:
            self.call_after_refresh(self._welcome_back)

    def _select_own_row(self) -> None:
        if self.table.me and self.body.index <= FIGHT:
            self.tab.reveal(Thing("character", self.table.me.id))

    def _welcome_back(self) -> None:
        table = self.table
        title, story = table.connection.previously()
        if (drafts := table.connection.desk.drafts()) and not table.reply.warnings:
            table.warn(f"A draft of {listed((each.title for each in drafts), most=3)} is waiting in the Library.")
        if story and self.is_active and not self.prompt.is_open:
            covered = [LogLine(text=warning, tone="alert") for warning in table.reply.warnings]
            self.read(title, [*covered, *story], then=table.connection.catch_up)

    def on_unmount(self) -> None:
        self.table.connection.close()

    @property
    def tab(self) -> TableTab:
        return self.body.tab

    @property
    def _is_typing(self) -> bool:
        return self.focused is not None and self.focused.check_consume_key("a", "a")

    def on_resize(self) -> None:
        self.tab.fit_width()
        self.redraw()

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
        return None if self._is_typing else self._keys_line(self.tab.KEYS, width)

    def _make_keys_line(self, ids: Sequence[str], width: int) -> TextLine:
        keys = self.table.keys

        def hints(*ids: str) -> list[Hint]:
            strokes = ((key_id, keys.stroke(key_id)) for key_id in ids)
            return [Hint(each, BY_ID[key_id].label, partial(self._press, each)) for key_id, each in strokes if each]

        talk = [Hint("a…z", "talk")] if self.table.me else []
        return hints_line([*hints("table.menu", *ids), *talk], hints(*_ALWAYS_NAMED), width)

    def on_descendant_focus(self) -> None:
        if self.prompt.is_open and self.focused is not self.prompt and self.table.progress is None:
            self.prompt.action_leave()  # For a field that was clicked.
        if self.focused is not self.prompt:
            self.body.enter_log(self.focused is self.body.log_panel)
        self.redraw()

    @on(Heard)
    def _hear(self) -> None:
        if self.table.progress is not None and self.focused is self.prompt and not self.prompt.stays:
            self.action_to_list()
        self._follow_question()
        self.app.redraw()

    def _follow_question(self) -> None:
        """A player has no y or x, so a new question takes the keys from their list."""
        question, asked = self.table.question, self._asked
        self._asked = question.id if question and question.kind != "proposal" else ""
        if self.focused is self.body.question and (question is None or (asked and not self._asked and self.table.me)):
            self.action_to_list()
        elif self._asked not in ("", asked) and self.table.me and self.focused is self.tab.main:
            self.set_focus(self.body.question)

    @on(Replied)
    async def _follow(self, event: Replied) -> None:
        """Only this seat's own commands move its tab or its selection."""
        table, reply = self.table, event.reply
        if table.seat.is_gm and table.view.fight and not event.before.fight:
            await self.action_tab(FIGHT)
            table.reply = reply
        if (page := reply.extra.get("page")) and page.get("seat") == table.seat.role:  # Not what `as` has read.
            await self.open_page(page["title"])
            table.reply = Reply(logged=reply.logged, warnings=reply.warnings)
        self.body.follow(event.before)
        self._follow_question()
        if self.prompt.is_open:
            self.set_focus(self.prompt)
        if event.then:
            event.then(reply)
        self._show_answer(event.line, table.reply)
        self.app.redraw()

    @on(OddsWanted)
    async def _show_odds(self, event: OddsWanted) -> None:
        await self.body.show_odds(event.encounter)
        self.redraw()

    def _show_answer(self, line: str, reply: Reply) -> None:
        page_text = reply.extra.get("page", {}).get("text", "")
        if reply.leave:
            self.app.exit()
        elif reply.fight_odds_of is not None:
            self.post_message(OddsWanted(reply.fight_odds_of))
        elif invites := reply.extra.get("invites"):
            from .dialogs.invite import InviteDialog

            self.app.push_screen(InviteDialog(invites, over_prompt=self.prompt.is_open))
            self.table.reply = Reply(warnings=reply.warnings)  # The passphrase goes when its dialog does.
        elif reply.ok and (len(reply.shown) > SHORT_ANSWER or len(page_text) > self.size.width):
            covered = [LogLine(text=warning, tone="alert") for warning in reply.warnings if page_text]
            self.read(line.replace('"', "").strip(), [*covered, *reply.shown])
            self.table.reply = Reply(warnings=reply.warnings)

    def read(
        self, title: str, lines: Sequence[LogLine], must_be_seen: bool = False, then: Callable[[], None] | None = None
    ) -> None:
        """`then` follows when the reader is closed."""
        from .dialogs.reader import TextReader

        reader = TextReader(title, lines, not must_be_seen, over_prompt=self.prompt.is_open)
        self.app.push_screen(reader, (lambda _: then()) if then else None)

    @on(Drafted)
    def _draft(self, event: Drafted) -> None:
        self.prompt.open(event, stays=self.prompt.is_open and self.prompt.stays)

    @on(PromptMoved)
    async def _follow_prompt(self) -> None:
        self.query_one(PromptBar).display = self.prompt.is_open
        if self.prompt.is_open:
            self.set_focus(self.prompt, scroll_visible=False)
        elif self.focused in (self.prompt, None):
            self.set_focus(self.body.log_panel if self.body.is_in_log else self.tab.main, scroll_visible=False)
        self.redraw()
        if self.prompt.cycle and self._completions is None:
            self._completions = CompletionList(self.prompt)
            await self.mount(self._completions)
        if self._completions:
            self._completions.follow_prompt(lift=2 + self.body.status.count(self.body.status.room.width))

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

    @cached_property
    def own_keys(self) -> dict[str, Callback]:
        """What the screen itself does, by the key's id."""
        table = self.table
        return {
            "table.menu": self._menus.open,
            "table.next": partial(table.end_turn, "next"),
            "table.undo": self._undo,
            "table.redo": partial(table.send, "redo"),
            "table.yes": partial(self._answer, self.body.question.say_yes),
            "table.no": partial(self._answer, self.body.question.say_no),
            **{f"table.answer{n}": partial(self._answer, partial(self.body.question.give, n)) for n in (1, 2, 3, 4)},
            "table.result": self.body.log_panel.read_newest,
            "log.retract": self._choose_step,
            "table.add": self._menus.add,
            "character.mark": self._menus.mark,
            "table.advance": self._pass_time,
            **{f"table.tab{index + 1}": partial(self.action_tab, index) for index in range(len(TABS))},
            "table.tab6": self._enter_log,
            **dict.fromkeys(("table.tab7", "table.tab8"), partial(self.action_tab, LIBRARY)),
            "table.tab9": partial(self.action_tab, PARTY),
            "character.aim": self._menus.open,
            **dict.fromkeys(("table.find", "table.palette"), partial(self._find, SearchWanted(""))),
            "table.next_tab": partial(self.action_step_tab, 1),
            "table.previous_tab": partial(self.action_step_tab, -1),
            "table.panel": partial(self._step_panel, 1),
            "table.previous_panel": partial(self._step_panel, -1),
            "table.search": self._search,
            "table.prompt": self.action_prompt,
            "table.help": self._help,
            "table.leave": self.action_leave,
        }

    def rowless_entries(self) -> list[MenuItem]:
        """What can be done that is about no row."""
        from .dialogs.questions import rowless_entries

        own, shared = self.tab.rowless_entries(), rowless_entries(self.table, self.own_keys, self._look_through)
        return [
            *self._mail_entries(),
            *own,
            *(each for each in shared if each.name not in {e.name for e in own if e.name}),
        ]

    def _look_through(self, other: Connection) -> None:
        self.app.push_screen(TableScreen(self.app, other))

    def _choose_step(self) -> None:
        if self.body.is_in_log:
            self.body.log_panel.action_offer()
        else:
            self._enter_log()

    def _enter_log(self) -> None:
        self.set_focus(self.body.log_panel, scroll_visible=False)

    def _answer(self, give: Callback) -> None:
        if self.table.question:
            give()
        else:
            self.table.warn("No question is waiting.")

    def on_row_activated(self) -> None:
        self._menus.open()

    def _mail_entries(self) -> list[MenuItem]:
        sealed = self.table.mail.sealed
        entries = [
            MenuItem(f"Read {each.page}", partial(self.open_page, each.page), odds="handout")
            for each in sealed
            if each.page
        ]
        return [MenuItem("Read what was whispered", self._read_whispers)] * (len(entries) < len(sealed)) + entries

    def _read_whispers(self) -> None:
        letters = self.table.mail.open(lambda letter: not letter.page)
        self.read("Whispers", [LogLine(text=letter.text) for letter in letters])
        self.redraw()

    @on(LeftTheList)
    def _leave_list(self, event: LeftTheList) -> None:
        if event.step < 0:
            self.set_focus(self._header)
        elif not event.step:
            self.action_to_list()
        elif self.table.question:
            self.set_focus(self.body.question)

    def action_to_list(self) -> None:
        self.body.enter_log(False)
        self.set_focus(self.tab.main, scroll_visible=False)

    def _step_panel(self, step: int) -> None:
        """The list, the question, the log, and then whatever of the tab can be scrolled."""
        body, main = self.body, self.tab.main
        shown = (each for each in self.tab.query("*") if each.display and each.region and each.focusable)
        question = [body.question] if self.table.question else []
        panels = [main, *question, body.log_panel, *(each for each in shown if each is not main)]
        at = panels.index(self.focused) if self.focused in panels else 0
        self.set_focus(panels[(at + step) % len(panels)], scroll_visible=False)

    async def action_tab(self, index: int) -> None:
        is_new = not self.body.has_shown(index)
        with self.app.batch_update():
            await self.body.show(index)
            if is_new:
                self._select_own_row()
            self.body.enter_log(False)
            if self.focused is not self.prompt:
                self.action_to_list()
            self.redraw()

    async def action_step_tab(self, step: int) -> None:
        stays = self.focused is self._header
        await self.action_tab((self.body.index + step) % len(TABS))
        if stays:
            self.set_focus(self._header)

    async def _pass_time(self) -> None:
        """On the Tasks tab, whose agenda will tell what came of it."""
        if self.table.view.fight:
            self.table.warn("In a fight the clock moves by rounds. End the fight first.")
        else:
            await self.action_tab(TASKS)
            cast("TasksTab", self.tab).pass_time()

    async def open_page(self, title: str) -> None:
        await self.action_tab(LIBRARY)
        self.tab.reveal(Thing("page", title))
        self.table.mail.open(lambda letter: letter.page == title)
        self.redraw()

    def _search(self) -> None:
        if not self.tab.begin_search():
            self._find(SearchWanted(""))

    @on(SearchWanted)
    def _find(self, event: SearchWanted) -> None:
        from .dialogs.finder import Finder

        self.app.push_screen(finder := Finder(self.table, self.tab.findable(), self.rowless_entries(), self.open_page))
        if event.words:
            finder.call_later(finder.retype, event.words)

    def action_prompt(self) -> None:
        self.prompt.open(Drafted(""))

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

    def _help(self) -> None:
        from .dialogs.guide import help_lines

        self.read("Help", help_lines(self.table))

    def _undo(self) -> None:
        from .dialogs.questions import undo

        undo(self.table)

    def action_leave(self) -> None:
        from .dialogs.questions import offer_to_leave

        if self.table.connection.present:
            offer_to_leave(self.table)
        elif self.is_active:
            self.dismiss()
