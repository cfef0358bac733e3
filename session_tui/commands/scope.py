"""All that reading a line may look at: the rules, and the campaign as one seat knows it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from session_tui.commands.services import Services
from session_tui.commands.verb_info import VerbInfo
from session_tui.errors import Refusal
from session_tui.exchange.paths import FileReach
from session_tui.game.bestiary.volumes import Bestiary, Index
from session_tui.game.binder import Binder
from session_tui.game.earshot import heroes_elsewhere
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, ShelfId
from session_tui.game.seat import GM, Seat
from session_tui.game.state import State
from session_tui.grammar.setting import Setting
from session_tui.rules.model import Ruleset
from session_tui.views.known import known_state

if TYPE_CHECKING:
    from session_tui.views.notebook import Reader


@dataclass
class Scope(Setting):
    """What one seat can name. Nothing here changes anything, and the shelf is read only when a word needs it."""

    seat: Seat
    known: State
    unshelve: Callable[[ShelfId], bytes]
    open_pages: Callable[[], "Reader"]
    open_bestiary: Callable[[], Index]
    sections: Mapping[str, Sequence[VerbInfo]] = field(default_factory=dict)
    """The verbs of the language. The parser fills it in, since they are declared above this."""
    invited: Callable[[], Mapping[Seat, str]] = dict
    """For the GM: the seats that have an invite, with their user names."""
    reach: FileReach | None = None
    """Where this seat's files may be, if it can name any."""
    elsewhere: tuple[str, ...] = ()
    """For a player: the names of the heroes who are in another scene, and so not in `known`."""

    @property
    def has_folder(self) -> bool:
        """Whether it is the GM's SSH seat at a server that has a folder of files."""
        return bool(self.reach and self.reach.folder)

    @property
    def files(self) -> FileReach:
        """For a command that reads or writes a file."""
        if self.reach is None:
            raise Refusal("This seat cannot read or write files.")
        return self.reach

    @cached_property
    def pages(self) -> "Reader":
        """The pages that this seat may read."""
        return self.open_pages()

    @cached_property
    def bestiary(self) -> Index:
        return self.open_bestiary()

    @property
    def own(self) -> Character | None:
        """A player's own character."""
        return self.known.characters.get(self.seat.character)

    @property
    def actor(self) -> Character | None:
        """Who is meant if a line names nobody: a player's own character, or else whoever has the turn."""
        return self.known.characters.get(self.seat.character or (self.known.turn.who if self.known.turn else NO_ONE))


def scope_of(services: Services, seat: Seat) -> Scope:
    """The scope of a seat at the table, as things stand."""
    campaign = services.campaign
    scope = _scope(services.rules, campaign.head.state, seat, campaign.unshelve, services.binder, services.bestiary)
    if seat.is_gm:
        scope.invited = lambda: services.hosting.invited() if services.hosting else {}
        if seat.remote and services.files_folder:
            scope.reach = FileReach(services.files_folder)
    return scope


def scope_in(
    rules: Ruleset, state: State, seat: Seat = GM, unshelve: Callable[[ShelfId], bytes] | None = None
) -> Scope:
    """The scope of any state, which need not be saved anywhere."""
    unshelve = unshelve or _no_shelf
    return _scope(rules, state, seat, unshelve, Binder(), Bestiary(unshelve, lambda _: None, lambda: rules.library))


def _scope(
    rules: Ruleset, state: State, seat: Seat, unshelve: Callable[[ShelfId], bytes], binder: Binder, bestiary: Bestiary
) -> Scope:
    def open_pages() -> "Reader":
        from session_tui.views.notebook import Reader  # Most lines name no page.

        return Reader(state, seat, binder, unshelve)

    known = known_state(state, rules, seat)
    return Scope(
        rules,
        seat,
        known,
        unshelve,
        open_pages,
        lambda: bestiary.index(known.bestiary),
        reach=FileReach() if seat.is_gm and not seat.remote else None,
        elsewhere=() if seat.is_gm else heroes_elsewhere(state, seat),
    )


def _no_shelf(key: ShelfId) -> bytes:
    raise Refusal("That needs the campaign's saved files, which are not at hand here.")
