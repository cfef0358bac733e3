"""The Library's rules: each skill with its circumstances to tick and its odds, and all else that can be looked up."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from session_tui.commands.dialogs.model import Draft
from session_tui.game.model.ids import CharacterId
from session_tui.quoting import Syntax, command, quoted
from session_tui.text import width as text_width
from session_tui.views import reference
from session_tui.views.model import CharacterView
from session_tui.views.reference import Entry
from session_tui.views.rulebook import Page, RuleOption

from ..drawing.lines import Span, TextLine, clip, labelled, paragraph
from ..entries import MenuItem
from ..tabs.tree import ListRow
from .shelf import LibraryShelf, Listed, RowReading, ShelfHolder

TARGET, MODIFIER = "(number)", "(modifier)"
MAX_COMPARED, MAX_LABEL = 7, 16


def page_lines(page: Page, width: int) -> list[TextLine]:
    pairs = (*page.facts, *page.outcomes)
    size = min(MAX_LABEL, max((text_width(label) for label, _ in pairs), default=0))
    return [
        *paragraph(page.about, width, "italic"),
        *paragraph(page.house and f"* House ruling: {page.house}", width, "", 2),
        *(row for label, text in pairs for row in labelled(Span(f"{label:<{size}}  ", "dim"), text, width)),
        *paragraph("\n".join(page.notes), width, "", 2),
        *([[], [Span(reference.WORDING, "dim")]] if page.wording else []),
        *paragraph(page.wording, width, "", 2),
    ]


class RuleShelf(LibraryShelf):
    """The Library's rules. What is ticked belongs to the page that was last read."""

    def __init__(self, tab: ShelfHolder) -> None:
        super().__init__(tab)
        self._page: Page | None = None
        self._ticked: dict[str, str] = {}
        """Each ticked option's word, and what it puts on the line."""

    def edition(self) -> object:
        return self.table.connection.reference()

    def sections(self, wanted: str) -> list[ListRow]:
        return [self.folder("Rules", self.table.connection.rules.name, cache(partial(self._sections, wanted)))]

    def _sections(self, wanted: str) -> list[ListRow]:
        book = self.table.connection.reference()
        if wanted:
            return self._rows(book.search(wanted))
        rows = [
            self.folder(title, str(len(entries)), cache(partial(self._rows, entries)))
            for title, entries in book.subjects.items()
            if title != reference.HOUSE
        ]
        adding = [self.adding("Import the full wording")] if self.offered_for_library("rules.import") else []
        return [*rows, *self._rows(book.subjects.get(reference.HOUSE, ())), *adding]

    def _rows(self, entries: Sequence[Entry]) -> list[ListRow]:
        return [ListRow(("rule", e.subject, e.key), e.title, data=Listed(self, e.summary, e)) for e in entries]

    def _page_of(self, row: ListRow) -> Page | None:
        entry = row.data.subject
        return self.table.connection.reference().page(entry) if isinstance(entry, Entry) else None

    def _turn_to(self, page: Page) -> None:
        if page != self._page:
            self._page, self._ticked = page, {}

    def reading(self, row: ListRow) -> RowReading:
        if not (page := self._page_of(row)):
            advice = "The rules of this game. On a skill, tick what applies to see everyone's odds, and roll it."
            return RowReading([partial(paragraph, advice, style="dim")])
        self._turn_to(page)
        if not page.words:
            return RowReading([partial(page_lines, page)])
        return RowReading([partial(page_lines, page), self._odds, self._option_lines], self._outlook())

    @property
    def _who(self) -> CharacterView | None:
        people = self.table.view.characters
        chosen = people.get(self.table.last_selected) or next(iter(people.values()), None)
        return chosen if self.table.seat.is_gm else self.table.me

    @property
    def _words(self) -> str:
        return " ".join([self._page.words, *self._ticked.values()]) if self._page else ""

    def _outlook(self) -> str:
        """It is beside the title, and so stays in sight while the options scroll."""
        return self._chances_of(self._who) if self._who else ""

    def _chances_of(self, who: CharacterView) -> str:
        """Without the skill's name, which is the page's title."""
        chances = self.table.check_chances(who.id, self._words)
        text = chances.text.replace(f" · {self._page.title} ", " ", 1) if self._page else ""
        return text or f"{who.name}: {chances.obstacle}"

    def _odds(self, width: int) -> list[TextLine]:
        """For whoever would roll, and for the GM those who could instead."""
        chosen, everyone = self._who, self.table.view.characters.values()
        party = [who for who in everyone if who is chosen or not (who.npc or who.benched)]
        lines: list[TextLine] = []
        for who in party if self.table.seat.is_gm and len(party) <= MAX_COMPARED else [chosen] if chosen else []:
            chances = self.table.check_chances(who.id, self._words)
            text = self._chances_of(who)
            if who is chosen:
                mark = Span("(•) ", "bold", partial(self._choose, who.id))
                lines += labelled(mark, "\n".join([text, *(f"! {each}" for each in chances.warnings)]), width)
            else:
                lines.append(clip([Span("( ) ", "", partial(self._choose, who.id)), Span(text, "dim")], width))
        return lines

    def _options(self) -> list[RuleOption]:
        own = [
            RuleOption(kind="input", word=TARGET, effect=f"your own {self.table.connection.rules.target_term}"),
            RuleOption(kind="input", word=MODIFIER, effect="to the roll, such as +2"),
        ]
        return [*self._page.options, *own] if self._page else []

    def _option_lines(self, width: int) -> list[TextLine]:
        """Round brackets are for options that exclude each other."""
        lines = []
        for option in self._options():
            given = self._ticked.get(option.word)
            mark = ("(•) " if given else "( ) ") if option.group else ("[x] " if given else "[ ] ")
            word = (given or option.word) + (" *" if option.house else "")
            label = Span(f"{mark}{word:<{MAX_LABEL}} ", "bold" if given else "", partial(self._tick, option))
            lines += labelled(label, option.effect or option.kind, width, "dim")
        return lines

    def _tick(self, option: RuleOption) -> None:
        if option.word in self._ticked:
            del self._ticked[option.word]
        elif option.kind == "input":
            self.ask(option.word.strip("()="), option.effect, partial(self._give, option))
        else:
            self._set(option, option.word)
        self.tab.read_anew()

    def _give(self, option: RuleOption, value: str) -> None:
        if option.word == MODIFIER and value[:1].isdigit():
            value = f"+{value}"
        key = option.word if option.word.endswith("=") else ""
        self._set(option, key + (quoted(value) if {" ", '"'} & {*value} else value))
        self.tab.read_anew()

    def _set(self, option: RuleOption, text: str) -> None:
        def group(each: RuleOption) -> str:
            return "target" if each.word == TARGET else each.group

        for other in self._options():
            if group(option) and group(other) == group(option):
                self._ticked.pop(other.word, None)
        self._ticked[option.word] = text

    def _choose(self, who: CharacterId) -> None:
        self.table.last_selected = who
        self.tab.read_anew()

    def _plan(self, who: CharacterView) -> None:
        """The planner begins with the skill and its use. With more ticked, the whole line goes to the prompt."""
        title = self._page.title if self._page else ""
        if self._ticked:
            self.table.draft(command("task", title, who.name, Syntax(self._words)))
            return
        skill, _, use = self._words.partition(" ")
        answers = {"title": title, "who": who.id, "check": skill, f"check.use-{skill}": use}
        self.table.ask(Draft("StartTask", "Start a task", answers=answers))

    def entries(self, row: ListRow, offered: list[MenuItem]) -> list[MenuItem]:
        if not (page := self._page_of(row)):
            return self.offered_for_library("table.rules", "rules.import")
        self._turn_to(page)
        return [*(self._rolling() if page.words else ()), self.read_entry()]

    def _rolling(self) -> Iterator[MenuItem]:
        table, who = self.table, self._who
        if who:
            line = command("check", who.name, Syntax(self._words))
            yield table.sending(f"Roll for {who.name}", line, "rules.roll", self._outlook())
        ticks = [MenuItem(each.word, partial(self._tick, each), odds=each.effect) for each in self._options()]
        yield MenuItem("Tick what applies", partial(table.offer, "Tick, or take away", ticks), "rules.tick")
        if who and table.seat.is_gm:
            people = [MenuItem(each.name, partial(self._choose, each.id)) for each in table.view.characters.values()]
            yield MenuItem("Choose who rolls", partial(table.offer, "Who rolls?", people), "rules.who")
        if who:
            yield MenuItem("Plan it as a task", partial(self._plan, who), "rules.task")
            yield MenuItem("Put it in the prompt", partial(table.draft, line), "rules.check", is_rare=True)
