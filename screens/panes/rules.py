"""The rule book: search it, tick circumstances, see the odds and roll."""

from functools import partial
from typing import TYPE_CHECKING

from session_tui.commands.reply import Preview
from session_tui.quoting import quoted
from session_tui.rules.model import Ruleset
from session_tui.views import rulebook
from session_tui.views.model import CharacterView, TableView
from session_tui.views.rulebook import Option, Page

from ..keys import Key
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, beside, box
from ..widgets.editor import Editor
from ..widgets.lines import Line, Span, clickable, paragraph
from ..widgets.listing import Listing, Scroll
from ..widgets.notices import preview_rows
from ..widgets.rule_page import option_rows, outcome_rows, summary_rows
from .pane import Pane

if TYPE_CHECKING:
    from ..table_scene import TableScene

TARGET, MODIFIER = "(number)", "(modifier)"
MOST_COMPARED = 7


class RulesPane(Pane):
    places = ("rules",)

    def __init__(self, table: "TableScene") -> None:
        super().__init__(table)
        self.search: Editor = Editor()
        self.pages = Listing(self._found, lambda page: page.words)
        self.options = Listing(self._options, lambda option: option.word)
        self._book: tuple[Ruleset | None, tuple[Page, ...]] = (None, ())
        self._matches: list[Page] | None = None
        self._ticks: tuple[str, dict[str, str]] = ("", {})
        self._scroll, self._is_on_page, self._follows_option = Scroll(), False, False
        self._shows_options = False
        self._previewed: tuple[TableView | None, str, dict[str, Preview]] = (None, "", {})

    def _found(self) -> list[Page]:
        if self._book[0] is not (rules := self.table.connection.rules):
            self._book, self._matches = (rules, rulebook.pages(rules)), None
        if self._matches is None:
            self._matches = rulebook.search(self._book[1], self.search.text)
        return self._matches

    def searched(self) -> None:
        self._matches, self._is_on_page = None, False
        self.pages.reset()

    def _options(self) -> list[Option]:
        page, term = self.pages.current, self.table.connection.rules.target_term
        own = [
            Option(kind="input", word=TARGET, effect=f"your own {term}"),
            Option(kind="input", word=MODIFIER, effect="to the roll, such as +2"),
        ]
        return [*page.options, *own] if page else []

    @property
    def ticked(self) -> dict[str, str]:
        """Each ticked option's word, and what it puts on the line. Turning the page clears them."""
        words = self.pages.current.words if self.pages.current else ""
        if self._ticks[0] != words:
            self._ticks, self._scroll.top = (words, {}), 0
            self.options.reset()
        return self._ticks[1]

    @property
    def who(self) -> CharacterView | None:
        known = [who for who in self.view.characters.values() if self.table.seat.is_gm or not who.npc]
        chosen = next((who for who in known if who.id == self.table.last_selected), next(iter(known), None))
        return self.table.me or (chosen if self.table.seat.is_gm else None)

    @property
    def words(self) -> str:
        return " ".join([self.pages.current.words, *self.ticked.values()]) if self.pages.current else ""

    def label(self, key: Key) -> str:
        if key.name == "tick" and not self._is_on_page:
            return "options"
        return "" if key.access != "anyone" and key.place == "rules" and not self.who else super().label(key)

    def move(self, key: str) -> bool:
        if key == "right" or (key in ("left", "escape") and self._is_on_page):
            self._is_on_page = self._follows_option = self._shows_options = key == "right"
            self._scroll.top = 0
        elif key in ("pageup", "pagedown"):
            self._follows_option = not self._scroll.press(key)
        elif self._is_on_page:
            before = self.options.current
            if not self.options.press(key):
                return False
            # Past the first or the last option, the rest of the page scrolls into sight.
            self._follows_option = self.options.current != before or not self._scroll.press(key)
        else:
            return self.pages.press(key)
        return True

    def _index(self, width: int, height: int) -> list[Line]:
        inner, shown = width - FRAME_WIDTH, self.pages.window(height - FRAME_HEIGHT - 1)
        texts = [
            [Span(self._short_title(page), "" if page.is_use else "bold"), Span(" *" * bool(page.house), "warn")]
            for page in shown
        ]
        rows = self.pages.rows(shown, texts, inner, not self._is_on_page, partial(self.move, "left"))
        lines = [self.search_row(inner, "Search"), *rows]
        foot = [Span("* house", "dim")]
        return box("Rules", lines, width, height, foot=foot, more=self.pages.scroll.more, active=not self._is_on_page)

    def _short_title(self, page: Page) -> str:
        return (
            "  " + page.words.partition(" ")[2].replace("-", " ")
            if page.is_use and not self.search.text
            else page.title
        )

    def _page(self, page: Page, width: int, height: int) -> list[Line]:
        inner, options, ticked = width - FRAME_WIDTH, self._options(), self.ticked
        lines, keep = [*summary_rows(page, inner), *outcome_rows(page, inner), []], None
        if self._shows_options:  # On a short screen the summary makes way for the table that is to be ticked.
            self._scroll.top, self._shows_options = len(lines), False
        current = self.options.current
        for option in options:
            rows = option_rows(option, ticked.get(option.word), inner - 2)
            marked = self.options.rows([option], rows[:1], inner, clicked=self._clicked, marked=self._is_on_page)
            lines += [*marked, *([Span("  "), *row] for row in rows[1:])]
            keep = len(lines) - 1 if option == current and self._is_on_page and self._follows_option else keep
        party = self._party_odds(width, height - FRAME_HEIGHT - len(lines))
        height -= len(party)
        shown = self._scroll.window(lines, height - FRAME_HEIGHT, keep)
        return box(page.title, shown, width, height, more=self._scroll.more, active=self._is_on_page) + party

    def _clicked(self) -> None:
        self._is_on_page = True
        self.do_tick()

    def _preview(self, who: CharacterView) -> Preview:
        """Kept until the check or the game changes, so that moving among the options works nothing out again."""
        if self._previewed[0] is not self.view or self._previewed[1] != self.words:
            self._previewed = self.view, self.words, {}
        previews = self._previewed[2]
        if who.id not in previews:
            previews[who.id] = self.table.connection.preview(f"check {who.ref} {self.words}")
        return previews[who.id]

    def _party_odds(self, width: int, room: int) -> list[Line]:
        """For the GM, if a short page leaves room for everyone: who else could try it."""
        chosen = self.who
        others = [who for who in self.view.characters.values() if not (who.npc or who.benched or who is chosen)]
        if not (self.table.seat.is_gm and 0 < len(others) <= min(MOST_COMPARED, room - FRAME_HEIGHT)):
            return []
        rows = []
        for who in others:
            preview = self._preview(who)
            text = Span(preview.lines[0]) if preview.lines else Span(f"{who.name}: {preview.error}", "dim")
            rows.append(clickable([text], partial(self._choose, who.id)))
        return box("The rest of the party", rows, width, len(rows) + FRAME_HEIGHT)

    def _choose(self, who: str) -> None:
        self.table.last_selected = who

    def _odds(self, width: int) -> list[Line]:
        if not (who := self.who):
            return []
        rows = preview_rows(self._preview(who), width - FRAME_WIDTH)[:3]
        title = clickable([Span(who.name, "primary bold"), Span(f" {self.words}")], self.do_who)
        return box(title, rows, width, max(2, len(rows)) + FRAME_HEIGHT)

    def draw(self, width: int, height: int) -> list[Line]:
        left, page = max(24, min(34, width // 4)), self.pages.current
        if page is None:
            text = paragraph("No skill or use has all those words. Esc clears the search.", width - left - FRAME_WIDTH)
            return beside(self._index(left, height), box("", text, width - left, height))
        odds = self._odds(width - left) if height > 9 else []
        return beside(self._index(left, height), self._page(page, width - left, height - len(odds)) + odds)

    def do_tick(self) -> None:
        from ..dialogs.form import ValueForm

        ticked, option = self.ticked, self.options.current
        if not self._is_on_page:
            self.move("right")
        elif option and option.word in ticked:
            del ticked[option.word]
        elif option and option.kind == "input":
            self.table.open(ValueForm(option.word.strip("()="), option.effect, partial(self._give, option)))
        elif option:
            self._tick(option, option.word)

    def _give(self, option: Option, value: str) -> None:
        if option.word == MODIFIER and value[:1].isdigit():
            value = f"+{value}"
        if value:
            self._tick(
                option, option.word * option.word.endswith("=") + (quoted(value) if {" ", '"'} & {*value} else value)
            )

    def _tick(self, option: Option, text: str) -> None:
        def group(each: Option) -> str:
            return "target" if each.word == TARGET else each.group

        for other in self._options():
            if group(option) and group(other) == group(option):
                self.ticked.pop(other.word, None)
        self.ticked[option.word] = text

    def do_who(self) -> None:
        from ..dialogs.picker import Item, Picker

        if self.table.seat.is_gm:
            people = [Item(who.name, "", partial(self._choose, who.id)) for who in self.view.characters.values()]
            self.table.open(Picker("Whose odds?", people, "Nobody has that name."))

    def do_roll(self) -> None:
        if self.who and self.words:
            self.table.send(f"check {self.who.ref} {self.words}")

    def do_check(self) -> None:
        if self.who and self.words:
            self.table.run(f"check {self.who.ref} {self.words} ")

    def do_task(self) -> None:
        from ..dialogs.task_form import TaskForm

        if self.who:
            self.table.open(TaskForm(self.table, self.who, self.words))
