"""The Library's scenes and pages."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from session_tui.commands.offers.model import Thing
from session_tui.commands.reply import Reply
from session_tui.errors import Refusal
from session_tui.game.notebook.markup import links_in, split_front_matter
from session_tui.names import fold
from session_tui.quoting import Syntax, command, quoted
from session_tui.views.copies import counted_names
from session_tui.views.log import searchable
from session_tui.views.notebook import PageView
from session_tui.views.status import standing_text

from ..drawing.lines import Span, TextLine, clip, flow, paragraph
from ..entries import MenuItem
from ..tabs.tree import ListRow
from .reader import ReaderPart
from .shelf import LibraryShelf, Listed, RowReading, ShelfHolder

MAX_NAMED = 40
"""Of one kind of lead, in the reader. The menu has them all."""
LABEL = 13
NEW_SCENE, NEW_PAGE = "Add a scene", "Add a page"


def _lead_lines(label: str, leads: list[MenuItem], width: int) -> list[TextLine]:
    named = ([Span(e.label, "underline", e.action), Span(e.odds and f" {e.odds}", "dim")] for e in leads[:MAX_NAMED])
    more = [Span(f"and {len(leads) - MAX_NAMED:,} more", "dim")] if leads[MAX_NAMED:] else []
    rows = flow([*named, more], width - LABEL, " · ")
    return [[Span(("" if at else label).ljust(LABEL), "dim"), *row] for at, row in enumerate(rows)]


def _lead_table(leads: dict[str, list[MenuItem]], width: int) -> list[TextLine]:
    return [line for label, some in leads.items() for line in _lead_lines(label, some, width)]


class PageShelf(LibraryShelf):
    """The Library's scenes and pages. It reads the notebook again only when told of a change that it can read."""

    def __init__(self, tab: ShelfHolder) -> None:
        super().__init__(tab)
        self._changes = 0
        self._trail: list[str] = []
        self.read_again()

    def read_again(self) -> None:
        connection = self.table.connection
        self.notebook, self._changes = connection.notebook(), self._changes + 1
        self._drafts = {draft.title for draft in connection.desk.drafts()} if connection.present else set()

    def edition(self) -> object:
        return self._changes, self.table.view.scene, self._heroes_in(), self._unread

    def _heroes_in(self) -> dict[str, str]:
        """For the GM: who of a split party is in each scene that is off stage."""
        view = self.table.view
        apart = view.backstage.apart if view.backstage else ()
        return {each.title: counted_names(view.characters[key] for key in each.heroes) for each in apart}

    @property
    def _unread(self) -> list[str]:
        return [letter.page for letter in self.table.mail.sealed]

    def _is_scene(self, title: str) -> bool:
        """A player knows only of the present one."""
        page = self.notebook.pages.named(title) if self.table.seat.is_gm else None
        return title == self.table.view.scene or bool(page and page.is_scene)

    def sections(self, wanted: str) -> list[ListRow]:
        seat, here = self.table.seat, self.table.view.scene
        self.notebook = notebook = self.table.connection.notebook()
        titles = [*sorted(title for title in self._drafts if not notebook.title_of(title)), *notebook.titles()]
        if words := searchable(wanted).split():
            plain = notebook.binder.searchable_titles
            plain.update({title: searchable(title) for title in titles if title not in plain})
            for word in words:
                titles = [title for title in titles if word in plain[title]]
        staged = {here, *(page.title for page in notebook.pages.values() if seat.is_gm and page.is_scene)}

        def section(name: str, some: list[str], adding: str) -> ListRow:
            last = [self.adding(adding)] if adding and not wanted else []
            about = f"{len(some):,}" if some else "none yet"
            return self.folder(name, about, cache(lambda: [*map(self._row, some), *last]))

        scenes, pages = [each for each in titles if each in staged], [each for each in titles if each not in staged]
        return [
            *([section("Scenes", scenes, NEW_SCENE if seat.is_gm else "")] if scenes or seat.is_gm else []),
            section("Pages", pages, "" if seat.role == "watcher" else NEW_PAGE),
        ]

    def _row(self, title: str) -> ListRow:
        page = self.notebook.pages.get(key := self.notebook.pages.key_of(title))
        marks = (
            "here" if title == self.table.view.scene else self._heroes_in().get(title, ""),
            "character" if key in self.notebook.people else "",
            ("shown" if page and page.readers else "") if self.table.seat.is_gm else "handout" if page else "",
            "unread" if title in self._unread else "",
            "draft" if title in self._drafts else "",
        )
        return ListRow(
            ("page", key), title, [Thing("page", title)], Listed(self, ", ".join(filter(None, marks)), title)
        )

    def _page(self, title: str) -> PageView:
        return self.table.connection.notebook().page(title)

    def reading(self, row: ListRow) -> RowReading:
        if not row.data.subject:
            return RowReading([partial(paragraph, self._advice(row), style="dim")])
        try:
            page = self._page(row.title)
        except Refusal as refusal:
            why = str(refusal) if self.table.seat.is_gm else "This page cannot be read. Tell the GM."
            return RowReading([partial(paragraph, why)])
        front, rest = split_front_matter(page.text)
        text = (f"{front}\n" + f"{rest.lstrip()}\n".removeprefix(f"# {page.title}\n")).strip()  # The rule has it.
        own = f"### Your notes\n\n{page.own}" if text and page.own else page.own
        written: list[ReaderPart] = [each for each in (page.notes, text, own) if each]
        empty = "Your draft is not saved yet." if page.title in self._drafts else "Nothing is written here yet."
        parts = [
            partial(_lead_table, self._at_hand(page)),
            *(written or [partial(paragraph, empty, style="dim")]),
            partial(_lead_table, self._leading_here(page)),
            partial(self._mentions, page),
        ]
        return RowReading(parts, page.showing if self.table.seat.is_gm else "")

    def _advice(self, row: ListRow) -> str:
        if not self.table.seat.is_gm:
            own = "" if self.table.seat.role == "watcher" else " So are your own notes, which no other player reads."
            return f"What the GM shows you is here.{own}"
        if row.title in ("Scenes", NEW_SCENE):
            return "A scene is a page with its own cast, encounters and treasure. Prepare it now, and go there in play."
        return "People, places and handouts, in Markdown with [[links]]. Each page is yours alone until you show it."

    def _mentions(self, page: PageView, width: int) -> list[TextLine]:
        lines = reversed(self.table.connection.mentions(page.title) if page.character else [])
        return [clip([Span(f"{line.when}  {line.text}", "dim")], width) for line in lines]

    def _to(self, title: str, about: str = "") -> MenuItem:
        return MenuItem(title, partial(self.follow_link, title), odds=about)

    def _at_hand(self, page: PageView) -> dict[str, list[MenuItem]]:
        table, view = self.table, self.table.view
        people = [view.characters[key] for key in (page.character, *page.cast) if key in view.characters]
        hoard = [", ".join(page.treasure)] if page.treasure[1:] else []
        return {
            "Sheet": [
                MenuItem(who.name, partial(table.send, command("sheet", who.name)), odds=standing_text(view, who))
                for who in people
                if who.id == page.character
            ],
            "Cast": [self._to(who.name, standing_text(view, who)) for who in people if who.id in page.cast],
            "Zones": [
                MenuItem(
                    name, partial(table.draft, command("zone", name, Syntax(f"in={quoted(page.title)}"))), odds=words
                )
                for name, words in page.zones
            ],
            "Encounters": [MenuItem(title, partial(self._offer, title), odds=who) for title, who in page.encounters],
            "Treasure": [
                MenuItem("All of it" if thing in hoard else thing, partial(table.draft, command("loot", Syntax(thing))))
                for thing in dict.fromkeys((*page.treasure, *hoard))
            ],
        }

    def _leading_here(self, page: PageView) -> dict[str, list[MenuItem]]:
        return {
            "Scenes": [self._to(title) for title in page.scenes if self.notebook.title_of(title)],
            "Linked from": [self._to(title) for title in page.backlinks if title not in page.scenes],
        }

    def _choose_lead(self, page: PageView) -> None:
        targets = (self.notebook.follow(link.target) for link in links_in(f"{page.notes}\n{page.text}\n{page.own}"))
        links = {"Link": [self._to(title) for title in dict.fromkeys(targets) if title]}
        kinds = self._at_hand(page) | links | self._leading_here(page)
        entries = [each._replace(odds=kind.lower()) for kind, leads in kinds.items() for each in leads]
        if page.character:
            entries.append(MenuItem("In the log", partial(self.table.send, command("log", page.title))))
        if entries:
            self.table.offer(f"From {page.title}", entries)
        else:
            self.table.warn(f"{page.title} has no links, and nothing links to it.")

    def _offer(self, encounter: str) -> bool:
        """The menu of an encounter, if there is one of this title."""
        backstage = self.table.view.backstage
        found = next((e for e in (backstage.encounters if backstage else ()) if fold(e.title) == fold(encounter)), None)
        if found:
            self.table.offer(found.title, self.table.entries([Thing("encounter", found.id)]), found.text)
        return found is not None

    def follow_link(self, title: str) -> None:
        """Go to the page or the encounter of this title. A page that is yet to be written is begun."""
        if found := self.notebook.title_of(title):
            row = self.tab.current
            if row and row.data and row.data.shelf is self and row.data.subject and row.title != found:
                self._trail.append(row.title)
            self.open(found)
        elif self.table.connection.present and not self._offer(title):
            self._begin(title)

    def open(self, title: str, reads: bool = True) -> None:
        self.tab.go_to(
            ("page", self.notebook.pages.key_of(title)), "Scenes" if self._is_scene(title) else "Pages", reads=reads
        )

    def retrace(self) -> bool:
        """Go back to the page from which a link was followed, if one was."""
        if has_trail := bool(self._trail):
            self.open(self._trail.pop())
        return has_trail

    def forget_trail(self) -> None:
        self._trail.clear()

    def _begin(self, typed: str) -> None:
        try:
            self._edit(self.notebook.title_to_write(typed))
        except Refusal as refusal:
            self.table.warn(str(refusal))

    def _prepare(self, title: str) -> None:
        """The new scene is selected, so that its menu is the next key."""

        def select(reply: Reply) -> None:
            self.read_again()
            if reply.error is None and (found := self.notebook.title_of(title)):
                self.open(found, reads=False)

        self.table.send(command("scene prepare", title), select)

    def _edit(self, title: str) -> None:
        from .editor import edit

        if self.table.seat.role != "watcher":
            edit(self.table, title, self._after_editing(title))

    def _edit_outside(self, title: str) -> None:
        from .outside_editor import edit_outside

        self.table.app.work_on(edit_outside(self.table, title, self._after_editing(title)))

    def _after_editing(self, title: str) -> Callable[[], None]:
        """A shown page that has been changed is offered to its readers again."""
        before = self.table.connection.notebook().pages.named(title)

        def done() -> None:
            self.read_again()
            if self.notebook.title_of(title) or title in self._drafts:
                self.open(title, reads=self.tab.is_reading)
            page = self.notebook.pages.named(title) if self.table.seat.is_gm else None
            if page and before and page.readers and page.body != before.body:
                self._review(page.title, is_again=True)
            self.table.app.redraw()

        return done

    def _review(self, title: str, is_again: bool = False) -> None:
        from .review import ShowReview

        self.table.app.push_screen(ShowReview(self.table, title, is_again))

    def rowless(self) -> list[MenuItem]:
        """What adds to the notebook, or takes all of it out."""
        ask_title = partial(self.ask, "Title", "of the new page", self._begin)
        begin = MenuItem(f"{NEW_PAGE} or handout", ask_title, "notebook.new")
        vaults = self.offered_for_library("notebook.import", "notebook.export")
        return [] if self.table.seat.role == "watcher" else [begin, *vaults]

    def entries(self, row: ListRow, offered: list[MenuItem]) -> list[MenuItem]:
        table = self.table
        if row.adds and row.title == NEW_SCENE:
            return [MenuItem(NEW_SCENE, partial(self.ask, "Title", "of the new scene", self._prepare))]
        if not row.data.subject:
            return self.rowless() if row.adds else []
        by_name = {each.name: each for each in offered}
        try:
            page = self._page(row.title)
        except Refusal:
            return offered
        if page.title == table.view.scene:
            by_name.pop("notebook.go", None)
        first = by_name.get("notebook.go" if page.is_scene else "notebook.draw")
        own = [*([first] if first else []), *self._own_entries(page, by_name)]
        return own + [each for each in by_name.values() if not any(each.name == entry.name for entry in own)]

    def _own_entries(self, page: PageView, offered: dict[str, MenuItem]) -> Iterator[MenuItem]:
        table, seat, title = self.table, self.table.seat, page.title
        yield self.read_entry()
        if seat.role != "watcher":
            yield MenuItem(
                "Edit" if seat.is_gm else "Write your own notes", partial(self._edit, title), "notebook.edit"
            )
        if "notebook.show" in offered:
            label = "Show it again" if page.is_changed_since_shown else "Show to players"
            yield MenuItem(label, partial(self._review, title), "notebook.show", page.shown_to and page.showing)
        for name, who in page.encounters:
            yield MenuItem(f"Bring in {name}", partial(table.send, command("spawn", name)), odds=who)
        if treasure := self._at_hand(page)["Treasure"]:
            yield MenuItem(
                "Hand out treasure", partial(table.offer, "Hand out", treasure), odds=", ".join(page.treasure)
            )
        label = "Cast, links and backlinks" if page.cast else "Links and backlinks"
        yield MenuItem(label, partial(self._choose_lead, page), "notebook.leads")
        if self._trail:
            yield MenuItem(f"Back to {self._trail[-1]}", self.retrace, "notebook.retrace")
        else:
            yield MenuItem("Back to the list", self.tab.close_top, "notebook.retrace", is_rare=True)
        if seat.is_gm and not seat.remote:
            yield MenuItem("Open in $EDITOR", partial(self._edit_outside, title), "notebook.outside", is_rare=True)
        if remove := offered.get("notebook.remove"):
            yield remove._replace(action=partial(self._confirm_removal, title, remove.line))

    def _confirm_removal(self, title: str, line: str) -> None:
        from ..dialogs.menu import confirmation

        remove = partial(self.table.send, line)
        self.table.app.push_screen(confirmation(f"Remove {title}?", "Remove", "Keep", remove, "Undo brings it back."))
