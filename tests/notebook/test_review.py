"""What the GM looks over before showing a page is what players then read."""

import pytest

from session_tui.commands.world import Manuscript
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from session_tui.quoting import command, field

TEXT = """An inn by [[Cult of the Eel|the ford]]. %%A hag.%%

Treasure: a gold ring, and a cup

It has a sign.

## Hidden cellar
Damp.

Trap: a pit

## Rooms
Six."""


@pytest.fixture
def inn(game):
    assert game.table.send(GM, "rewrite Inn", Manuscript(TEXT)).ok
    return game


def outline(review):
    return [part if isinstance(part, str) else (part.name, part.is_released) for part in review.parts]


def test_each_block_is_marked_in_its_place(inn):
    assert outline(inn.connect().review("Inn")) == [
        "An inn by the ford.",
        ("Treasure", False),
        "It has a sign.",
        ("Hidden cellar", False),
        "## Rooms\nSix.",
    ]


def test_several_blocks_are_released_in_one_step_and_players_read_what_was_reviewed(inn):
    chosen = [part.text for part in inn.connect().review("Inn").parts if not isinstance(part, str)]
    review = inn.connect().review("Inn", (), chosen)
    assert ("Trap", False) in outline(review)
    inn.do(command("show", "Inn", field("with", review.releases)))
    read = inn.connect("Mira").notebook().page("Inn").text
    assert read.split() == " ".join(part for part in review.parts if isinstance(part, str)).split()
    assert "gold ring" in read and "Damp" in read and "pit" not in read
    assert outline(inn.connect().review("Inn")) == outline(review)


def test_only_the_gm_has_a_review(inn):
    with pytest.raises(Refusal):
        inn.connect("Mira").review("Inn")
