"""One seat at the table: its tabs, its prompt, and the keys that work on every tab."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.widgets import Input

from session_tui.commands.reply import Reply
from session_tui.connection import Connection
from session_tui.quoting import Syntax, command, quoted
from session_tui.text import listed
from session_tui.views.model import LogLine

from .drawing.agenda import agenda
from .drawing.key_card import key_card
from .drawing.lines import Hint, Span, TextLine, clickable, fit, styled
from .keyboard.keys import BY_ID, MAX_ACTS, Key, bindings
from .keyboard.sentences import SentenceCatcher
from .link import Drafted, Heard, OddsWanted, Replied, TableLink
from .shell import BaseScreen, Redrawn, Shell
from .tabs.catalog import tabs_for
from .tabs.tab import TableTab
from .widgets.footer import KeyFooter, Offer
from .widgets.header import TableHeader
from .widgets.outcome import OutcomeRows, Surrounds, by_key
from .widgets.panel import MOVES, Panel
from .widgets.prompt import Prompt, PromptMoved
from .widgets.prompt_bar import CompletionList, PromptBar
from .widgets.recent import RecentLog
from .widgets.stack import Stack, wanted_height

if TYPE_CHECKING:
    from .widgets.odds import OddsPanel

WIDE_FROM = 120
"""From this width on, the log is at the side."""
SMALL_BELOW = 24
"""On a shorter screen a player's own numbers give way to the order."""
BARS_HEIGHT = 4
SHORT_ANSWER = 2
"""An answer of more lines than this opens in the reader."""


class TableBody(Redrawn):
    BLANK = True


class TableScreen(BaseScreen[None]):
    """With a connection that is only looking on, it shows the GM another seat's screen, where only moving works."""

    BLANK = True
    BINDINGS = [
        *bindings("table"),
        Binding("escape", "clear", show=False),
        Binding("ctrl+c,super+c", "copy_or_leave", show=False),
        Binding("ctrl+d", "leave", show=False),
    ]

    def __init__(self, app: Shell, connection: Connection, problems: Sequence[str] = ()) -> None:
        super().__init__()
        self.table = TableLink(app, self, connection)
        self.table.reply = Reply(warnings=list(problems))
        self.entries = tabs_for(connection.seat)
        self.index = int(connection.seat.is_gm and self.table.view.fight is not None)
        self._tabs = {self.index: self.entries[self.index].load()(self.table)}
        self.prompt = Prompt(self.table)
        self._odds: OddsPanel | None = None
        self._completions: CompletionList | None = None
        self._logs = RecentLog(self.table.recent, id="under", classes="spare"), RecentLog(self.table.recent, id="side")
        self._outcome = OutcomeRows(self.table, self.prompt, self._logs[0], self._surrounds)
        self._aids = (
            Panel(lambda width: agenda(self.table.view, width), "Coming up", id="agenda", classes="spare"),
            Panel(lambda width: self.tab.reference(width), id="reference", classes="spare"),
            Panel(self._key_card, "Keys", id="keys", classes="spare"),
        )
        self._offers: list[Offer] | None = None
        self._mapped = self.table.keys
        self._sentences = SentenceCatcher(self.table)

    def compose(self) -> ComposeResult:
        yield TableHeader(self.table, [entry.title for entry in self.entries], lambda: self.index)
        main = Stack(self.tab, self._logs[0], self._outcome, id="main")
        yield TableBody(main)
        yield PromptBar(self.table, self.prompt, lambda: self._offers)
        yield (
            KeyFooter(lambda: self._offers)
            if self.table.connection.present
            else Panel(self._onlooker_row, id="onlooker")
        )

    def on_mount(self) -> None:
        self.table.listen()
        self._arrange_for(self.app.size)
        self.watch(self.prompt, "value", self._outcome.redraw, init=False)
        self.set_focus(self.tab.main, scroll_visible=False)
        self.redraw()
        if notices := self.table.connection.notices():
            self._read("About this campaign's files", [LogLine(text=text) for text in notices], must_be_seen=True)
        elif self.table.connection.present:
            self.call_after_refresh(self._welcome_back)

    def _welcome_back(self) -> None:
        table = self.table
        title, story = table.connection.previously()
        if story and self.is_active and not self.prompt.is_open:
            self._read(title, story)
        if (drafts := table.connection.desk.drafts()) and not table.reply.warnings:
            table.warn(f"A draft of {listed((each.title for each in drafts), most=3)} is waiting in the Notebook.")

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They are up to date, and applying them again is a tenth of the launch.

    def on_unmount(self) -> None:
        self.table.connection.close()

    @property
    def tab(self) -> TableTab:
        return self._tabs[self.index]

    @property
    def live_keys(self) -> list[Key]:
        return self.table.keys.among(("table", *self.tab.PLACES))

    def _arrange_for(self, size: Size) -> None:
        """The log is under the tab, or on a wide screen beside it, and then what the tab can spare has other uses."""
        is_wide, (under, side) = size.width >= WIDE_FROM, self._logs
        under.display, side.display = self.tab.WANTS_LOG and not is_wide, self.tab.WANTS_LOG and is_wide
        side.styles.width = max(0, min(70, size.width - 80, size.width * 36 // 100))
        for aid in self._aids:
            aid.display = side.display
        self._aids[1].title = self.tab.REFERENCE_TITLE
        self.set_class(is_wide, "wide")
        self.set_class(size.height < SMALL_BELOW, "small")
        if is_wide and side.parent is None:  # A narrow screen launches sooner without them.
            self.query_one("#main").mount_all(self._aids)
            self.query_one(TableBody).mount(side)

    def on_resize(self, event: events.Resize) -> None:
        self._arrange_for(event.size)
        self.redraw()

    def _surrounds(self) -> Surrounds:
        size, (under, side) = self.app.size - (0, BARS_HEIGHT), self._logs
        size -= 0, wanted_height(self._odds, size) if self._odds and self._odds.display else 0
        log_rows = size.height - wanted_height(self.tab, size) - under.styles.gutter.height if under.display else 0
        # A digest for the whole party may take half the screen, but never from the order of a fight.
        is_fighting = self.table.view.fight and "fight" in self.tab.PLACES
        return Surrounds(size.height, log_rows, side.display, 0 if is_fighting else size.height // 2)

    def _key_card(self, width: int) -> list[TextLine]:
        table = self.table
        keys = sorted((key for key in self.live_keys if not key.is_numbered), key=lambda key: key.place == "table")
        hints = [Hint(table.keys.stroke(key.id), key.help, partial(self.action_use, key.action)) for key in keys]
        return key_card(hints, width) if table.seat.is_gm else []

    def _onlooker_row(self, width: int) -> list[TextLine]:
        whose = self.table.me.name if self.table.me else "A watcher"
        notice = fit([Span(f" This is what {whose} sees. It is read-only. Press esc to go back.")], width)
        return [clickable(styled(notice, "chip"), self.action_leave)]

    def _keys_of_use(self) -> list[Offer] | None:
        """For the footer. While text is typed, it shows that widget's own bindings."""
        if isinstance(self.focused, Input):
            return None
        keys = self.table.keys
        labelled = ((key, self.tab.label(key)) for key in self.live_keys if key.label and keys.strokes(key.id))
        return [Offer(keys.stroke(key.id), label, key.action) for key, label in labelled if label]

    def redraw(self) -> None:
        offers = self._keys_of_use()
        if offers != self._offers or self._mapped is not self.table.keys:
            self._offers, self._mapped = offers, self.table.keys
            self.app.set_keymap(self.table.keys.keymap)
        super().redraw()

    def on_descendant_focus(self) -> None:
        if self.prompt.is_open and self.focused is not self.prompt and self.table.progress is None:
            self.prompt.action_leave()  # For a search box that was clicked.
        self.redraw()

    @on(Heard)
    def _hear(self) -> None:
        if self.table.progress is not None and self.focused is self.prompt and not self.prompt.stays:
            self.set_focus(self.tab.main)
        self.app.redraw()

    @on(Replied)
    async def _follow(self, event: Replied) -> None:
        """Only this seat's own commands move its tab or its selection."""
        table, reply = self.table, event.reply
        if table.seat.is_gm and table.view.fight and not event.before.fight:
            await self.action_tab(2)
            table.reply = reply
        if (page := reply.extra.get("page")) and page["seat"] == table.seat.role:  # Not what `as` has read.
            await self._open_page(page["title"])
            table.reply = Reply(logged=reply.logged, warnings=reply.warnings)
        for tab in self._tabs.values():
            tab.follow(event.before)
        for log in self._logs:
            log.back = 0
        if self.prompt.is_open:
            self.set_focus(self.prompt)
        if event.then:
            event.then(reply)
        elif not reply.ok and (wanted := [word for word in reply.suggestions if word.endswith("=")]):
            table.draft(command(event.line, Syntax(wanted[0])))
        self._show_answer(event.line, table.reply)
        self.app.redraw()

    @on(OddsWanted)
    async def _show_odds(self, event: OddsWanted) -> None:
        from .widgets.odds import OddsPanel

        if self._odds is None:
            self._odds = OddsPanel(self.table)
            await self.query_one("#main").mount(self._odds, before=self._logs[0])
        self._odds.start(event.encounter)
        self.redraw()

    def _show_answer(self, line: str, reply: Reply) -> None:
        if reply.leave:
            self.app.exit()
        elif reply.fight_odds_of is not None:
            self.post_message(OddsWanted(reply.fight_odds_of))
        elif invites := reply.extra.get("invites"):
            from .dialogs.invite import InviteDialog

            self.app.push_screen(InviteDialog(invites, over_prompt=self.prompt.is_open))
            self.table.reply = Reply(warnings=reply.warnings)  # The passphrase goes when its dialog does.
        elif len(reply.shown) > SHORT_ANSWER and reply.ok:
            self._read(line.replace('"', "").strip(), reply.shown)

    def _read(self, title: str, lines: Sequence[LogLine], message: str = "", must_be_seen: bool = False) -> None:
        from .dialogs.reader import TextReader

        self.app.push_screen(TextReader(title, lines, message, not must_be_seen, over_prompt=self.prompt.is_open))

    @on(Drafted)
    def _draft(self, event: Drafted) -> None:
        self.prompt.open(event, stays=self.prompt.is_open and self.prompt.stays)

    @on(PromptMoved)
    async def _follow_prompt(self) -> None:
        self.query_one(PromptBar).set_class(self.prompt.is_open, "open")
        if self.prompt.is_open or self.focused is self.prompt:
            self.set_focus(self.prompt if self.prompt.is_open else self.tab.main, scroll_visible=False)
        self.redraw()
        if self.prompt.cycle and self._completions is None:
            self._completions = CompletionList(self.prompt)
            await self.mount(self._completions)
        if self._completions:
            self._completions.follow_prompt(lift=2 + self._outcome.count(self._outcome.room.width))

    def on_paste(self, event: events.Paste) -> None:
        if self.table.connection.present:
            self.prompt.paste(event.text)

    async def on_key(self, event: events.Key) -> None:
        """It sees each key before the bindings do, except for letters that are typed into something."""
        table, letter = self.table, event.character or ""
        if table.alerts:
            table.alerts = [alert for alert in table.alerts if alert[0] > self.app.pressed_at]
            self._outcome.redraw()
        if not (event.is_printable and letter.isalpha()):
            return
        if key := table.keys.find(letter, ("table", *self.tab.PLACES)):
            if key.name.startswith("act") and int(key.name.removeprefix("act")) >= MAX_ACTS:
                await self.action_use(key.action)  # The ruleset has more actions than a fight has bindings for.
        elif table.seat.is_gm:
            homes = {place: entry.title for entry in self.entries for place in entry.load().PLACES} | {
                "character": "Party or Fight"
            }
            if key := table.keys.find(letter, homes):
                table.warn(f"{letter} does nothing here. On {homes[key.place]}: {key.help}.")

    async def intercepts(self, key: events.Key) -> bool:
        if self.focused is self.prompt:
            return self._sentences.catches_in_line(key, self.prompt.value)
        if not (self.table.me and self.table.connection.present) or isinstance(self.focused, Input):
            return False
        if is_caught := await self._sentences.catches(key.character or "", ("table", *self.tab.PLACES), self.index):
            await self.action_tab(self._sentences.begun_on + 1)
        return is_caught

    def only_looks_about(self, key: events.Key) -> bool:
        found = self.table.keys.find(key.character if key.is_printable and key.character else key.key, ["table"])
        return not isinstance(self.focused, Input) and (key.key in MOVES or bool(found and found.changes_tab))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.table.connection.present:
            return action in ("tab", "next_tab", "previous_tab", "leave", "clear", "copy_or_leave")
        return not self.table.keys.forbids(["table"], action, parameters)

    async def action_use(self, action: str) -> None:
        """Do what one of the live keys does."""
        key = next((key for key in self.live_keys if key.action == action), None)
        if key:
            await self.app.run_action(action, self if key.place == "table" else self.tab)

    async def action_tab(self, number: int) -> None:
        """A tab is mounted when it is first shown."""
        if number - 1 == self.index or number > len(self.entries):
            return
        old, table = self.tab, self.table
        table.last_selected = old.character.id if old.character else table.last_selected
        table.reply = Reply(shown=table.reply.shown)
        with self.app.batch_update():
            if number - 1 not in self._tabs:
                new = self.entries[number - 1].load()(table)
                await self.query_one("#main").mount(new, before=0)
                self._tabs[number - 1] = new
            self.index, old.display = number - 1, False
            self.tab.display = True
            self._arrange_for(self.app.size)
            if self.focused is not self.prompt:
                self.set_focus(self.tab.main, scroll_visible=False)
            self.redraw()

    async def action_next_tab(self) -> None:
        await self.action_tab((self.index + 1) % len(self.entries) + 1)

    async def action_previous_tab(self) -> None:
        await self.action_tab((self.index - 1) % len(self.entries) + 1)

    async def action_search(self) -> None:
        if self.tab.search is None:
            await self.action_tab([entry.title for entry in self.entries].index("Log") + 1)
        self.tab.begin_search()

    async def _open_page(self, title: str) -> None:
        from .notebook.tab import NotebookTab

        await self.action_tab([entry.title for entry in self.entries].index("Notebook") + 1)
        if isinstance(self.tab, NotebookTab):
            self.tab.open(title)

    def action_find(self) -> None:
        from .dialogs.finder import Finder

        self.app.push_screen(Finder(self.table, self._open_page))

    def action_jot(self) -> None:
        tab, table = self.tab, self.table
        page = tab.subjects().get("IT") if "notebook" in tab.PLACES else table.view.scene
        page = page or (tab.character.name if tab.character and table.seat.is_gm else "")
        table.draft(f"note @{quoted(page)}" if page else "note")

    def action_send(self, key_id: str) -> None:
        self.table.use_line(BY_ID[key_id].line, {})

    def action_next(self) -> None:
        self.table.end_turn("next")

    def action_prompt(self) -> None:
        self.prompt.open(Drafted(""))

    def action_answer(self, number: int) -> None:
        if self.table.question and (answer := by_key(self.table.question.answers).get(number)):
            self.table.answer(answer)

    def action_clear(self) -> None:
        if not self.table.connection.present:
            self.action_leave()
        self.clear_selection()
        self.table.news, self.table.is_new = None, False
        self.table.whispers.clear()
        if self._odds:
            self._odds.close()
        self.table.warn("")

    def action_copy_or_leave(self) -> None:
        if text := self.get_selected_text():
            self.clear_selection()
            self.table.reply = Reply(shown=[LogLine(text=self.app.offer_to_clipboard(text))])
            self.redraw()
        else:
            self.action_leave()

    def action_result(self) -> None:
        reply = self.table.reply
        trouble = [LogLine(text=text, tone="bad") for text in (reply.error, *reply.warnings) if text]
        nothing = [LogLine(text="There is no result to show.")]
        self._read("The last result", [*trouble, *reply.logged, *reply.shown] or nothing)

    def action_help(self) -> None:
        from .dialogs.guide import help_lines

        self._read("Help", help_lines(self.table, self.tab.PLACES, len(self.entries)))

    def action_palette(self) -> None:
        from .dialogs.guide import command_palette

        titles = [entry.title for entry in self.entries]
        self.app.push_screen(command_palette(self.table, self.live_keys, titles, self.action_use))

    def action_undo(self) -> None:
        from .dialogs.questions import undo

        undo(self.table)

    def action_waiting(self) -> None:
        from .dialogs.questions import choose_answer

        choose_answer(self.table)

    def action_look(self) -> None:
        from .dialogs.questions import choose_seat

        choose_seat(self.table, lambda other: self.app.push_screen(TableScreen(self.app, other)))

    def action_theme(self) -> None:
        from .dialogs.palette import ThemeChooser

        self.app.push_screen(ThemeChooser(self.app, self.table.warn))

    def action_leave(self) -> None:
        from .dialogs.questions import offer_to_leave

        if self.table.connection.present:
            offer_to_leave(self.table)
        elif self.is_active:
            self.dismiss()
