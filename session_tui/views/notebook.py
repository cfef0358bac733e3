"""The notebook as one seat may read it. Every look-up, link, search and completion goes through `Reader`."""

import re
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import quote

from session_tui.game.binder import Binder, PageIndex, Unshelve, text_of
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.notebook import EVERYONE, WITH_PARTY, NotebookPage, readers_text
from session_tui.game.notebook import markup
from session_tui.game.notebook.links import MARKDOWN_LINK, with_wiki_links
from session_tui.game.notebook.pages import tidy_title
from session_tui.game.notebook.received import Received, received_by
from session_tui.game.page_names import PagesByName, counting_order, last_name
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.names import fold
from session_tui.views.model import View
from session_tui.views.overview import encounter_text
from session_tui.views.reflow import with_meant_breaks

PAGE_LINK = "page:"
"""How a link's address begins, in `rendered`, if it leads to a page."""
MAX_TREASURES = 30

_ANY_LINK = rf"{markup.LINK.pattern}|{MARKDOWN_LINK.pattern}|\[[^\[\]\n]{{1,400}}\](?:\[[^\[\]\n]{{0,100}}\])?(?!:)"
_SECRET = r"(?s:%%.*?%%)"
_CALLOUT = r"\[![A-Za-z]+\][+-]?.*"
_TREASURE_LINE = re.compile(r"(?<![^\W_])(?:treasure|loot)[*_]*:[*_]*(.+)$", re.IGNORECASE | re.MULTILINE)
_LIST_ITEM = re.compile(r"^[ >]*(?:[-*+]|[0-9]+[.)]) +(?:\[ \] )?(?!\[x\] )(.+)$", re.MULTILINE)


class PageView(View, frozen=True, kw_only=True):
    """All that a seat has under one title."""

    title: str
    text: str
    """The GM's page: whole for the GM, and for a player what they have been shown of it."""
    own: str = ""
    """A player's own notes."""
    notes: str = ""
    """For the GM, a character's notes, with which their page begins."""
    backlinks: tuple[str, ...] = ()
    character: CharacterId = NO_ONE
    """The id of the one whose page it is."""
    scenes: tuple[str, ...] = ()
    """The scenes that this character is in, or that link to them."""
    shown_to: str = ""
    is_changed_since_shown: bool = False
    is_scene: bool = False
    cast: tuple[CharacterId, ...] = ()
    """Ids."""
    zones: tuple[tuple[str, str], ...] = ()
    """The name of each, and its circumstances."""
    encounters: tuple[tuple[str, str], ...] = ()
    """The title of each, and who is in it."""
    treasure: tuple[str, ...] = ()
    handed_out: tuple[str, ...] = ()
    """Treasure that has been entered as loot, and so is not among the rest."""

    @property
    def showing(self) -> str:
        """Who can read it, in words for the GM."""
        since = ", and changed since" if self.is_changed_since_shown else ""
        return f"shown to {self.shown_to}{since}" if self.shown_to else "yours alone"


class Reader:
    """One seat's reading of the notebooks at one moment. A player's begins from the pages that they have been shown."""

    def __init__(self, state: State, seat: Seat, binder: Binder, unshelve: Unshelve) -> None:
        self.seat, self.binder = seat, binder
        self._state, self.unshelve = state, unshelve
        self._open: NotebookPage | None = None
        """The page that was last asked for. A link such as ../index.md is followed from there."""

    @cached_property
    def _index(self) -> PageIndex:
        return self.binder.index(self._state.notebook, self.unshelve)

    @property
    def missing(self) -> str:
        """Why some pages cannot be read for now, if that is so. Only the GM is told what to do about it."""
        reason = self._index.missing or self.own.missing
        return reason if self.seat.is_gm or not reason else "Part of the notebook is missing for now."

    @cached_property
    def received(self) -> Received:
        return received_by(self._index, self.seat.character)

    @cached_property
    def pages(self) -> PagesByName:
        """Those of the GM's that this seat may read, by folded title. A player's have the titles that were shown."""
        return self._index.by_title if self.seat.is_gm else self.received.by_title

    @cached_property
    def own(self) -> PageIndex:
        own = self.binder.index(self._state.own_notes.get(self.seat.character, ()), self.unshelve)
        return self.received.with_notes_following(own) if own.pages else own

    @cached_property
    def people(self) -> dict[str, Character]:
        """Those who have a page for this seat even before anything is written on it, by folded name."""
        everyone = self._state.characters.values()
        return {fold(who.name): who for who in everyone if self.seat.is_gm or who.id == self.seat.character}

    def titles(self) -> list[str]:
        """The GM's pages that are scenes come first, the present one ahead of them, and unwritten pages last."""
        if self.seat.is_gm:
            titles = [page.title for page in self._index.in_order]
            if (scene := self._state.scene) and scene.title in titles:
                titles.insert(0, titles.pop(titles.index(scene.title)))
        else:
            titles = self.received.titles
        own = [page.title for key, page in self.own.by_title.items() if key not in self.pages]
        unwritten = (who.name for key, who in self.people.items() if key not in self.pages and not self.own.titled(key))
        return [*titles, *own, *unwritten]

    def aliases(self) -> list[tuple[str, str]]:
        """Each alias with its page's title. Players get none, since a page's front matter is secret."""
        return self._index.other_names if self.seat.is_gm else []

    def title_of(self, name: str) -> str | None:
        """As the page spells it, if this seat has one of exactly that title."""
        key = fold(name)
        page = self.pages.named(name) or self.own.titled(name)
        return page.title if page else self.people[key].name if key in self.people else None

    def title_to_write(self, name: str) -> str:
        """The title of the page that has exactly that title or alias, or else the name as a new page's title."""
        aliased = (title for alias, title in self.aliases() if fold(alias) == fold(name))
        return self.title_of(name) or next(aliased, "") or tidy_title(name)

    def follow(self, target: str) -> str | None:
        """The title that a link on the open page leads to."""
        return self._followed(target, self._open)

    def _followed(self, target: str, on: NotebookPage | None) -> str | None:
        if self.seat.is_gm:
            return self.title_of(self._index.title_behind(target, on))
        # A handout's links have been given their titles already.
        page = self.own.behind(target) or self.received.behind(target, "")
        return self.title_of(target) or (page.title if page else self.title_of(last_name(target)))

    def text(self, page: NotebookPage | None) -> str:
        """What this seat may read of one of its `pages`."""
        if page is None or self.seat.is_gm:
            return text_of(page, self.unshelve)
        texts, words = self.received.texts, self.binder.shown_texts
        if page.id not in texts and (copy := page.copy_for(self.seat.character)):
            from session_tui.game.notebook import copies  # Only a handout pays for importing the sifting.

            if not copy.body or copy.body not in words:
                words[copy.body] = copies.read(page, copy, self.unshelve).text
            texts[page.id] = self.linked(words[copy.body], page)
        return texts.get(page.id, "")

    def readers_of(self, title: str) -> tuple[str, ...]:
        """For the GM: the ids of the only characters who have been shown a page. None if everyone has."""
        page = self.pages.named(title) if self.seat.is_gm else None
        return page.readers if page and EVERYONE not in page.readers else ()

    def own_text(self, title: str) -> str:
        return text_of(self.own.titled(title), self.unshelve)

    def linked(self, text: str, on: NotebookPage | None = None) -> str:
        """A link to anything but a handout of this player's is only its words, and such an embed leaves no gap."""

        def link(found: re.Match[str]) -> str:
            target, label, is_embed = markup.read_link(found)
            if page := self.received.behind(target, label, on):
                return f"[[{page.title}]]" if label == page.title or is_embed else f"[[{page.title}|{label}]]"
            return "\0" if is_embed else label

        text = re.sub(r"(?m)^\0[ \0]*(?:\n|\Z)| ?\0", "", markup.LINK.sub(link, text))
        return re.sub(r"\n{3,}", "\n\n", text).strip()

    def edition(self) -> object:
        """Differs from one moment to another only if something that this seat can read does."""
        state = self._state
        if self.seat.is_gm:
            return state.notebook, [(who.name, who.notes, who.scene) for who in state.characters.values()]
        return state.own_notes.get(self.seat.character), {page.title: self.text(page) for page in self.pages.values()}

    def page(self, title: str) -> PageView:
        key, who = self.pages.key_of(title), self.people.get(fold(title))
        page = self._open = self.pages.get(key)
        title, text, backlinks = self.title_of(title) or title, self.text(page), self._backlinks(key)
        if not self.seat.is_gm:
            own = self.own_text(title)
            return PageView(title=title, text=text, own=own, backlinks=backlinks, character=who.id if who else NO_ONE)
        is_scene, everyone = bool(page and page.is_scene), self._state.characters.values()
        linked = {fold(title), *(fold(last_name(target)) for target in (page.links if page else ()))}
        treasure = tuple(_treasure_in(text))[:MAX_TREASURES] if is_scene else ()
        entered = self._state.handed_out.get(page.id, ()) if page else ()
        encounters = (each for each in self._state.encounters.values() if fold(each.title) in linked)
        return PageView(
            title=title,
            text=text,
            notes=who.notes if who else "",
            backlinks=backlinks,
            character=who.id if who else NO_ONE,
            scenes=self._scenes_of(who) if who else (),
            shown_to=readers_text(self._state.characters, page.readers) if page else "",
            is_changed_since_shown=bool(page and any(copy.is_behind for copy in page.copies)),
            is_scene=is_scene,
            cast=tuple(each.id for each in everyone if page and each.scene == page.id),
            zones=tuple(
                (z.name, ", ".join(z.words)) for z in self._state.zones.values() if page and z.scene == page.id
            ),
            encounters=tuple((each.title, encounter_text(each)) for each in encounters),
            treasure=tuple(thing for thing in treasure if fold(thing) not in entered),
            handed_out=tuple(thing for thing in treasure if fold(thing) in entered),
        )

    def _backlinks(self, key: str) -> tuple[str, ...]:
        if self.seat.is_gm:
            found = [page.title for page in self._index.linking.get(key, ())]
            texts = [(who.name, who.notes) for who in self.people.values() if "[" in who.notes]
        else:
            linking = self.received.linking.get(self.pages[key].id, ()) if key in self.pages else ()
            found = [page.title for page in linking]
            texts = [(page.title, self.own_text(page.title)) for page in self.own.pages]
        for title, text in texts:
            targets = (self._followed(link.target, None) or link.target for link in markup.links_in(text))
            found += [title] if key in map(self.pages.key_of, targets) else []
        return tuple(sorted({title for title in found if self.pages.key_of(title) != key}, key=counting_order))

    def _scenes_of(self, who: Character) -> tuple[str, ...]:
        """The scene that the character is in, and the scenes that link to their page."""
        home = self._index.by_id.get(who.scene)
        scenes = [*([home] if home else []), *self._index.linking.get(fold(who.name), ())]
        titles = dict.fromkeys(page.title for page in scenes if page.is_scene)
        return (*(["with the party"] if who.scene == WITH_PARTY else []), *titles)

    def rendered(self, text: str) -> str:
        """As plain Markdown, with no block ids. A dead link is words to a player, and for the GM begins that page."""

        def link(written: str) -> str:
            if not (read := next(markup.links_in(with_wiki_links(written, definitions)), None)):
                return written
            unwritten = self._index.title_behind(read.target, self._open) if self.seat.is_gm else ""
            title = self.follow(read.target) or unwritten
            label = re.sub(r"([\\`*_<>|])", r"\\\1", read.label)
            return f"[{label}]({PAGE_LINK}{quote(title, safe='')})" if title else label

        front, rest = markup.split_front_matter(text)
        definitions = "\n".join(line for line in rest.split("\n") if "]:" in line)
        fields = "".join(f"    {line}\n" for line in front.strip().split("\n")[1:-1])
        rest = with_meant_breaks(markup.without_block_ids(rest))
        rest = markup.replaced_outside_code(_CALLOUT, _titled_callout, rest)
        rest = markup.replaced_outside_code(_SECRET, _marked_secret, rest) if self.seat.is_gm else rest
        rest = markup.replaced_outside_code(_ANY_LINK, link, rest)
        # Markdown would turn &#27; into a control character, which `clean` had no chance to take out.
        return (f"{fields}\n" if fields else "") + rest.replace("&#", "&amp;#")


def _titled_callout(opening: str) -> str:
    kind, _, title = opening[2:].partition("]")
    return f"**{kind.capitalize()}:**{re.sub('^[+-]', '', title)}  "


def _marked_secret(written: str) -> str:
    """With the sign that the log has for what players do not see. Italics cannot span paragraphs, or other italics."""
    inside = written[2:-2]
    if not (secret := inside.strip()):
        return written
    if re.search(r"[\n*_`\\]", inside):
        return f"◌ *(secret from here)* {inside} ◌ *(to here)*"
    return f"◌ *{secret}*"


def _treasure_in(text: str) -> Iterator[str]:
    """What follows “Treasure:” on a line, and the list under a heading Treasure. Loot will do for either."""
    things = [thing for line in _TREASURE_LINE.findall(text) for thing in re.split(r";|,(?![0-9])", line)]
    for heading in (word for word in ("treasure", "loot") if word in text.lower()):
        things += _LIST_ITEM.findall(markup.section(text, heading) or "")
    return filter(None, (markup.with_labels(thing).replace("%%", "").strip(" .*_") for thing in things))
