"""One seat at the table: what follows from its commands, and the keys that work on every tab."""

from collections.abc import Sequence

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from session_tui.commands.reply import Reply
from session_tui.connection import Connection
from session_tui.quoting import Syntax, command, quoted
from session_tui.text import listed
from session_tui.views.model import LogLine

from .body import TableBody
from .drawing.lines import Span, TextLine, clickable, fit, styled
from .keyboard.keys import BY_ID, MAX_ACTS, BoundKey, bindings
from .keyboard.sentences import SentenceCatcher
from .link import Drafted, Heard, OddsWanted, Replied, TableLink
from .shell import BaseScreen, Shell
from .tabs.tab import TableTab
from .widgets.footer import KeyFooter, KeyHint
from .widgets.header import TableHeader
from .widgets.outcome import by_key
from .widgets.panel import MOVES, Panel
from .widgets.prompt import Prompt, PromptMoved
from .widgets.prompt_bar import CompletionList, PromptBar

SHORT_ANSWER = 2
"""An answer of more lines than this opens in the reader."""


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
        self.prompt = Prompt(self.table)
        self.body = TableBody(self.table, self.prompt)
        self._completions: CompletionList | None = None
        self._offers: list[KeyHint] | None = None
        self._mapped = self.table.keys
        self._sentences = SentenceCatcher(self.table)

    def compose(self) -> ComposeResult:
        yield TableHeader(self.table, [entry.title for entry in self.body.entries], lambda: self.body.index)
        yield self.body
        yield PromptBar(self.table, self.prompt, lambda: self._offers)
        yield (
            KeyFooter(lambda: self._offers)
            if self.table.connection.present
            else Panel(self._onlooker_row, id="onlooker")
        )

    def on_mount(self) -> None:
        self.table.listen()
        self.body.arrange_for(self.app.size)
        self.watch(self.prompt, "value", self.body.outcome.redraw, init=False)
        self.set_focus(self.tab.main, scroll_visible=False)
        self.redraw()
        if notices := self.table.connection.notices():
            self._read("About this campaign's files", [LogLine(text=text) for text in notices], must_be_seen=True)
        elif self.table.connection.present:
            self.call_after_refresh(self._welcome_back)

    def _welcome_back(self) -> None:
        table = self.table
        title, story = table.connection.previously()
        if (drafts := table.connection.desk.drafts()) and not table.reply.warnings:
            table.warn(f"A draft of {listed((each.title for each in drafts), most=3)} is waiting in the Notebook.")
        if story and self.is_active and not self.prompt.is_open:
            covered = [LogLine(text=warning, tone="alert") for warning in table.reply.warnings]
            self._read(title, [*covered, *story])

    def on_unmount(self) -> None:
        self.table.connection.close()

    @property
    def tab(self) -> TableTab:
        return self.body.tab

    @property
    def live_keys(self) -> list[BoundKey]:
        return self.table.keys.among(("table", *self.tab.PLACES))

    def on_resize(self, event: events.Resize) -> None:
        self.body.arrange_for(event.size)
        self.redraw()

    def _onlooker_row(self, width: int) -> list[TextLine]:
        whose = self.table.me.name if self.table.me else "A watcher"
        notice = fit([Span(f" This is what {whose} sees. It is read-only. Press esc to go back.")], width)
        return [clickable(styled(notice, "chip"), self.action_leave)]

    def _keys_of_use(self) -> list[KeyHint] | None:
        """For the footer. While text is typed, it shows that widget's own bindings."""
        if isinstance(self.focused, Input):
            return None
        keys = self.table.keys
        labelled = ((key, self.tab.label(key)) for key in self.live_keys if key.label and keys.strokes(key.id))
        return [KeyHint(keys.stroke(key.id), label, key.action) for key, label in labelled if label]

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
        if (page := reply.extra.get("page")) and page.get("seat") == table.seat.role:  # Not what `as` has read.
            await self._open_page(page["title"])
            table.reply = Reply(logged=reply.logged, warnings=reply.warnings)
        self.body.follow(event.before)
        if self.prompt.is_open:
            self.set_focus(self.prompt)
        if event.then:
            event.then(reply)
        elif not reply.ok and (wanted := [word for word in reply.additions if word.endswith("=")]):
            table.draft(command(event.line, Syntax(wanted[0])))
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
            self._read(line.replace('"', "").strip(), [*covered, *reply.shown])

    def _read(self, title: str, lines: Sequence[LogLine], must_be_seen: bool = False) -> None:
        from .dialogs.reader import TextReader

        self.app.push_screen(TextReader(title, lines, not must_be_seen, over_prompt=self.prompt.is_open))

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
            self._completions.follow_prompt(lift=2 + self.body.outcome.count(self.body.outcome.room.width))

    def on_paste(self, event: events.Paste) -> None:
        if self.table.connection.present:
            self.prompt.paste(event.text)

    async def on_key(self, event: events.Key) -> None:
        """It sees each key before the bindings do, except for letters that are typed into something."""
        table, letter = self.table, event.character or ""
        if table.alerts:
            table.alerts = [alert for alert in table.alerts if alert[0] > self.app.pressed_at]
            self.body.outcome.redraw()
        if not (event.is_printable and letter.isalpha()):
            return
        if key := table.keys.find(letter, ("table", *self.tab.PLACES)):
            if key.name.startswith("act") and int(key.name.removeprefix("act")) >= MAX_ACTS:
                await self.action_use(key.action)  # The ruleset has more actions than a fight has bindings for.
        elif table.seat.is_gm:
            homes = {place: entry.title for entry in self.body.entries for place in entry.load().PLACES}
            homes["character"] = "Party or Fight"
            if key := table.keys.find(letter, homes):
                table.warn(f"{letter} does nothing here. On {homes[key.place]}: {key.help}.")

    async def intercepts(self, key: events.Key) -> bool:
        if self.focused is self.prompt:
            return self._sentences.catches_in_line(key, self.prompt.value)
        if not (self.table.me and self.table.connection.present) or isinstance(self.focused, Input):
            return False
        if is_caught := await self._sentences.catches(
            key.character or "", ("table", *self.tab.PLACES), self.body.index
        ):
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
        if number - 1 == self.body.index or number > len(self.body.entries):
            return
        table, selected = self.table, self.tab.character
        table.last_selected = selected.id if selected else table.last_selected
        table.reply = Reply(shown=table.reply.shown)
        with self.app.batch_update():
            await self.body.show(number - 1)
            if self.focused is not self.prompt:
                self.set_focus(self.tab.main, scroll_visible=False)
            self.redraw()

    async def action_next_tab(self) -> None:
        await self.action_tab((self.body.index + 1) % len(self.body.entries) + 1)

    async def action_previous_tab(self) -> None:
        await self.action_tab((self.body.index - 1) % len(self.body.entries) + 1)

    async def action_search(self) -> None:
        if self.tab.search is None:
            await self.action_tab(self.body.number_of("Log"))
        self.tab.begin_search()

    async def _open_page(self, title: str) -> None:
        from .notebook.tab import NotebookTab

        await self.action_tab(self.body.number_of("Notebook"))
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
        self.body.close_odds()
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

        self._read("Help", help_lines(self.table, self.tab.PLACES, len(self.body.entries)))

    def action_palette(self) -> None:
        from .dialogs.guide import command_palette

        titles = [entry.title for entry in self.body.entries]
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
