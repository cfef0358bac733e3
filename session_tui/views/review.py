"""A page as players would read it if it were shown now, with each part that looks secret in its place."""

from collections.abc import Sequence

from session_tui.game.binder import Binder, Unshelve
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.notebook import guesses, handouts
from session_tui.game.notebook.markup import with_labels
from session_tui.game.notebook.sifting import HeldBlock, places_in_reading, sift
from session_tui.game.seat import GM, Seat
from session_tui.game.state import State
from session_tui.names import fold
from session_tui.views.model import View
from session_tui.views.notebook import Reader


class Review(View, frozen=True, kw_only=True):
    """What the GM looks over before showing a page."""

    parts: tuple[str | HeldBlock, ...]
    """The texts are all that players will read. Each block comes where it would begin."""
    releases: tuple[str, ...]
    """The names to give `show`, in this order."""
    private_field: str
    """Front matter which says that the page is not for players."""


def review(
    state: State, binder: Binder, unshelve: Unshelve, title: str, people: Sequence[CharacterId], chosen: Sequence[str]
) -> Review:
    """For these characters, or for everyone. `chosen` has the texts of the blocks that the GM would release."""
    gm = Reader(state, GM, binder, unshelve)
    page = gm.pages.get(fold(title))
    text, releases = gm.text(page), []
    sifted = sift(text, handouts.released_to(page, people, unshelve) if page else ())
    while block := next((each for each in sifted.withheld if each.text in chosen), None):
        releases.append(block.name)
        sifted = sift(text, (*sifted.released, block.text))
    party = people or [NO_ONE, *(key for key, who in state.characters.items() if not who.npc)]
    readers = [Reader(state, Seat("player", who), binder, unshelve) for who in party]

    def read(piece: str) -> str:
        """Readers differ only in embeds of other handouts, so the fullest is given."""
        return max((with_labels(reader.linked(piece)) for reader in readers), key=len)

    parts: list[str | HeldBlock] = []
    start = 0
    for block, place in zip(sifted.blocks, places_in_reading(text, sifted), strict=True):
        parts += [read(sifted.text[start:place]), block]
        start = place
    parts.append(read(sifted.text[start:]))
    return Review(
        parts=tuple(filter(None, parts)), releases=tuple(releases), private_field=guesses.private_field(text) or ""
    )
