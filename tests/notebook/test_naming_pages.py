"""Where a page's title ends in a line, and who is to read what follows."""

import pytest

from session_tui.commands.parser import parse
from session_tui.commands.scope import scope_of
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from session_tui.grammar.writing import written

PAGES = """
add Mira
add "Brann Ash"
add Page
npc Miller +1
page "The Mill" A wheel.
page Letter Come at once.
page "Letter Mira" For her.
page "Salt Quay" A wharf.
page "Salt Quarry" A pit.
page "Salt, Iron" Trade.
page "Secret Door" Behind the arras.
page "C# tunes" - A reel
page Road - Wolves
"""


@pytest.fixture
def game(new_game):
    return new_game(PAGES)


def scope(game):
    return scope_of(game.table, GM)


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("page", {"title": ""}),
        ("page the mi", {"title": "The Mill"}),
        ('page Inn  a = b,  "c" force', {"title": "Inn", "text": 'a = b,  "c" force'}),
        ("note @Salt, Iron is dear", {"page": "Salt, Iron", "text": "is dear"}),
        ("note @Inn  x=1 ,secret", {"page": "Inn", "text": "x=1 ,secret"}),
        ("rewrite Letter Mira is gone", {"title": "Letter Mira", "text": "is gone"}),
        ("rename page Letter to Arms", {"new": "Arms"}),
        ("rename page Letter To Arms", {"new": "To Arms"}),
        ("remove page Secret Door", {"title": "Secret Door", "secret": False}),
        ("scene mill secret", {"title": "The Mill", "secret": True}),
        ('scene "none"', {"title": "none"}),
        ("scene none", {"title": ""}),
        ("show with=trap mill to everyone", {"title": "The Mill", "readers": (), "release": ("trap",)}),
        ("whisper Brann a door opens", {"text": "a door opens"}),
        ("whisper Mira, come here", {"text": "come here"}),
        ("rules survival forage", {"skill": ("survival", "forage")}),
    ],
)
def test_a_line_is_read_and_written_back(game, line, values):
    command = parse(line, scope(game))
    assert {name: getattr(command, name) for name in values} == values
    for careful in (False, True):
        assert parse(written(command, scope(game), careful), scope(game)) == command


@pytest.mark.parametrize(
    ("line", "table"), [("draw C# tunes", ("C# tunes", "")), ("draw ro#By night die=1", ("Road", "By night"))]
)
def test_a_heading_follows_a_sign_that_is_no_part_of_the_title(game, line, table):
    drawn = parse(line, scope(game)).table
    assert (drawn.title, drawn.heading) == table


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("show Letter Mira", "could mean"),
        ("page salt qua", "could be"),
        ("scene Secret Cave", "in quotes"),
        ("note @Lettr is forged", "Did you mean Letter?"),
        ("note @ is forged", "title"),
        ("rename page Letter", "new title"),
        ("rename page Lettr Note", "There is no page"),
        ("whisper Mira, Brann is the traitor", "Who is to read this?"),
        ("as Mira sheet Brnn", "There is no character"),
    ],
)
def test_a_line_that_could_reach_the_wrong_page_or_reader_is_refused(game, line, cause):
    assert cause in game.refusal(line)


@pytest.mark.parametrize("line", ["Mira", "Mira sneak 15", "note The miller lies", "npc Guard +1", "remove Miller"])
def test_a_line_about_no_page_leaves_the_notebook_shut(game, line):
    known = scope(game)
    known.open_pages = lambda: pytest.fail("The notebook was opened.")
    parse(line, known)


def test_the_title_of_a_page_to_write_is_checked(game):
    reader = game.connect().notebook()
    assert [reader.title_to_write(name) for name in ("the mill", " New  Inn")] == ["The Mill", "New Inn"]
    with pytest.raises(Refusal, match="no link could name it"):
        reader.title_to_write("a|b")
