"""The rule book: search it, tick circumstances, see the odds and roll."""

from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList

from session_tui.game.model.ids import CharacterId
from session_tui.quoting import Syntax, command, quoted
from session_tui.rules.model import Ruleset
from session_tui.views import rulebook
from session_tui.views.model import CharacterView
from session_tui.views.rulebook import Option, Page

from ..drawing.lines import Span, TextLine, clickable, paragraph
from ..drawing.notices import chances_rows
from ..drawing.rule_page import option_rows, page_rows
from ..keyboard.keys import BoundKey, bindings
from ..link import TableLink
from ..styles import content
from ..widgets.inputs import Options
from ..widgets.panel import Labels, Panel
from ..widgets.rows import MARGIN, RowList
from ..widgets.stack import Stack
from .tab import SearchBox, TableTab

TARGET, MODIFIER = "(number)", "(modifier)"
MAX_COMPARED = 7


class RuleIndex(Options, inherit_bindings=False):
    """Enter is the tab's, and the page keys scroll the page."""

    BINDINGS = [*Options.BINDINGS, Binding("home", "first", show=False), Binding("end", "last", show=False)]


class RulePage(RowList[Option]):
    """A page's text over its options, of which one is selected and any can be ticked."""

    has_headings = False

    def __init__(self, table: TableLink) -> None:
        super().__init__(self._options, lambda option: option.word, lambda *_: ([], []))
        self._table = table
        self.page: Page | None = None
        self.ticked: dict[str, str] = {}
        """Each ticked option's word, and what it puts on the line."""
        self._rows_of: dict[str, range] = {}

    def turn_to(self, page: Page | None) -> None:
        if page != self.page:
            self.page, self.ticked = page, {}
            self.reset()
            self.scroll_home(animate=False, immediate=True)

    def _options(self) -> list[Option]:
        own = [
            Option(kind="input", word=TARGET, effect=f"your own {self._table.connection.rules.target_term}"),
            Option(kind="input", word=MODIFIER, effect="to the roll, such as +2"),
        ]
        return [*self.page.options, *own] if self.page and self.page.words else []

    def draw(self, width: int) -> list[TextLine]:
        if self.page is None:
            return paragraph("No skill or use has all those words. Esc clears the search.", width)
        self.shows_selection = self.has_focus
        lines = [*page_rows(self.page, width), []]
        for option in self._settled():
            first, *rest = option_rows(option, self.ticked.get(option.word), width - MARGIN)
            self._rows_of[option.word] = range(len(lines), len(lines) + 1 + len(rest))
            lines.append(self.row(option, clickable(first, partial(self._click, option)), width))
            lines += ([Span(" " * MARGIN), *row] for row in rest)
        return lines

    # It scrolls by lines of text, and not by options. Each click ticks, so two are no command.
    count, window, top_wanted, on_click = Panel.count, Panel.window, Panel.top_wanted, Panel.on_click

    def labels(self) -> Labels:
        return [Span(self.page.title if self.page else "")], []

    def show_options(self) -> None:
        """On a short screen the summary makes way for the table that is to be ticked."""
        if option := self.current:
            self.scroll_to(y=self._rows_of.get(option.word, [0])[0], animate=False)

    def action_move(self, step: int) -> None:
        """Past the first or the last option, the rest of the page scrolls into sight."""
        before = self.current
        super().action_move(step)
        if self.current == before:
            Panel.action_move(self, step)
        elif self.current and (rows := self._rows_of.get(self.current.word)):
            self.scroll_to(y=max(min(self.scroll_y, rows.start), rows.stop - self.room.height), animate=False)

    def action_turn_page(self, step: int) -> None:
        Panel.action_move(self, step * max(1, self.room.height - 1))

    def _click(self, option: Option) -> None:
        self.select(option.word)
        self.tick()

    def tick(self) -> None:
        from ..forms.form import ValueForm

        option = self.current
        if option and option.word in self.ticked:
            del self.ticked[option.word]
        elif option and option.kind == "input":
            self.app.push_screen(ValueForm(option.word.strip("()="), option.effect, partial(self._give, option)))
        elif option:
            self._set(option, option.word)
        self.app.redraw()

    def _give(self, option: Option, value: str) -> None:
        if option.word == MODIFIER and value[:1].isdigit():
            value = f"+{value}"
        if value:
            key = option.word if option.word.endswith("=") else ""
            self._set(option, key + (quoted(value) if {" ", '"'} & {*value} else value))
            self.app.redraw()

    def _set(self, option: Option, text: str) -> None:
        def group(each: Option) -> str:
            return "target" if each.word == TARGET else each.group

        for other in self._options():
            if group(option) and group(other) == group(option):
                self.ticked.pop(other.word, None)
        self.ticked[option.word] = text


class RulesTab(TableTab):
    TITLE = "Rules"
    PLACES = ("rules",)
    BINDINGS = [
        *bindings(*PLACES),
        Binding("pageup", "turn_page(-1)", show=False),
        Binding("pagedown", "turn_page(1)", show=False),
    ]

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.search: SearchBox = self.search_box("Search")
        self.main = self._index = RuleIndex()
        self.aside = self._page = RulePage(table)
        self._book: tuple[Ruleset | None, tuple[Page, ...]] = (None, ())
        self._found: list[Page] = []

    def compose(self) -> ComposeResult:
        index = Vertical(self.search, self._index, id="index")
        index.border_title, index.border_subtitle = self.TITLE, "* house"
        party = Panel(self._party_odds, "The rest of the party", classes="spare snug")
        odds = Panel(self._own_odds, labels=self._whose_odds, classes="snug")
        yield Horizontal(index, Stack(self._page, party, odds))

    def redraw(self) -> None:
        if self._book[0] is not (rules := self.table.connection.rules):
            self._book = rules, rulebook.pages(rules) + rulebook.condition_pages(rules)
            self.searched()
        super().redraw()

    def searched(self) -> None:
        def entry(page: Page) -> TextLine:
            is_under_skill = page.is_use and not self.search.value
            title = "  " + page.words.partition(" ")[2].replace("-", " ") if is_under_skill else page.title
            return [Span(title, "" if page.is_use else "bold"), Span(" *" if page.house else "", "warn")]

        self._found = rulebook.search(self._book[1], self.search.value)
        self._index.show([content(entry(page)) for page in self._found])
        self._page.turn_to(next(iter(self._found), None))

    @on(OptionList.OptionHighlighted)
    def _turn(self) -> None:
        if self._index.highlighted is not None:
            self._page.turn_to(self._found[self._index.highlighted])
            self.app.redraw()

    @property
    def who(self) -> CharacterView | None:
        people = self.view.characters
        chosen = people.get(self.table.last_selected) or next(iter(people.values()), None)
        return chosen if self.table.seat.is_gm else self.table.me

    @property
    def words(self) -> str:
        return " ".join([self._page.page.words, *self._page.ticked.values()]) if self._page.page else ""

    def _line(self, who: CharacterView) -> str:
        return command("check", who.name, Syntax(self.words))

    def label(self, key: BoundKey) -> str:
        if key.place == "rules" and not self.words:  # A condition's page has nothing to roll.
            return ""
        if key.name == "tick" and not self.is_aside:
            return "options"
        return "" if key.access != "anyone" and key.place == "rules" and not self.who else super().label(key)

    def _party_odds(self, width: int) -> list[TextLine]:
        """For the GM: who else could try it."""
        chosen = self.who
        others = [who for who in self.view.characters.values() if not (who.npc or who.benched or who is chosen)]
        rows = []
        for who in others if self.table.seat.is_gm and self.words and len(others) <= MAX_COMPARED else ():
            chances = self.table.check_chances(who.id, self.words)
            text = Span(chances.text) if chances.text else Span(f"{who.name}: {chances.obstacle}", "dim")
            rows.append(clickable([text], partial(self._choose, who.id)))
        return rows

    def _whose_odds(self) -> Labels:
        return [Span(self.who.name if self.who else "", "primary"), Span(f" {self.words}", "not bold")], []

    def _own_odds(self, width: int) -> list[TextLine]:
        if not ((who := self.who) and self.words):
            return []
        rows = chances_rows(self.table.check_chances(who.id, self.words), width)[:3]
        return rows + [[]] * (2 - len(rows))

    def _choose(self, who: CharacterId) -> None:
        self.table.last_selected = who
        self.app.redraw()

    def action_go_right(self) -> None:
        super().action_go_right()
        self._page.show_options()

    def action_go_left(self) -> None:
        super().action_go_left()
        self._page.scroll_home(animate=False, immediate=True)

    def action_turn_page(self, step: int) -> None:
        self._page.action_turn_page(step)

    def action_tick(self) -> None:
        if self.is_aside:
            self._page.tick()
        else:
            self.action_go_right()

    def action_who(self) -> None:
        from ..dialogs.palette import Chooser, Pick

        people = [Pick(who.name, partial(self._choose, who.id)) for who in self.view.characters.values()]
        self.app.push_screen(Chooser("Whose odds?", people))

    def action_roll(self) -> None:
        if self.who and self.words:
            self.table.send(self._line(self.who))

    def action_check(self) -> None:
        if self.who and self.words:
            self.table.draft(self._line(self.who))

    def action_task(self) -> None:
        if self.who and self.words:
            self.plan_task(self.who, self.words)
