"""Pages, their links and their random tables."""

import pytest

from session_tui.commands.world import Manuscript
from session_tui.game.notebook import pages
from session_tui.game.notebook.markup import MAX_PAGE
from session_tui.game.seat import GM


def write(game, title, text, **more):
    reply = game.table.send(GM, f'rewrite "{title}"', Manuscript(text, **more))
    assert reply.ok, reply.error


def page(game, title, player=None):
    return game.connect(player).notebook().page(title)


def test_a_characters_page_begins_as_their_notes_which_stay_on_the_sheet(game):
    game.do('set Guard notes="Takes bribes"\nnote @guard Let us through\ncheck Guard dex 5')
    text = game.text("page guard")
    assert text.index("Takes bribes") < text.index("Day 1: Let us through") < text.index("Guard · ")
    assert game.do("sheet Guard")["sheet"]["notes"] == "Takes bribes"


def test_links_survive_renames_of_pages_and_of_characters(game):
    game.do('page Mill A wheel\npage Town See [[Mill]] and [[guard|the watch]]\nrename page Mill to "Old Mill"')
    game.do("rename Guard Aldous")
    game.reopen()
    assert (page(game, "Old Mill").backlinks, page(game, "Aldous").backlinks) == (("Town",), ("Town",))
    assert "[the watch](page:Aldous)" in game.connect().notebook().rendered(page(game, "Town").text)


def test_a_removed_character_leaves_their_notes_on_their_page(game):
    game.do('set Guard notes="Takes bribes"\nnote @guard Drowned\nremove Guard\nshow Guard')
    assert "Takes bribes" in game.text("find bribes")
    assert "Day 1: Drowned" in page(game, "Guard").text
    assert page(game, "Guard", "Mira").text == ""


def test_no_slip_begins_or_replaces_a_page(game):
    game.do("page Reedford Eels.")
    assert "Did you mean Reedford?" in game.refusal("note @Reedfrod Otters")
    assert "in quotes" in game.refusal("page The Mill has a wheel")
    assert "has text already" in game.refusal("page Reedford Otters.")
    assert "a new page" in game.text('note @"Reedfrod" Otters')


def test_a_word_of_a_title_is_not_taken_for_the_start_of_another(game):
    game.do('npc Miller +1\npage "The Mill" A wheel')
    assert game.text("show mill").startswith("The Mill is shown")
    game.do('rename page mill "Old Mill"\nrename page "Old Mill" "Ruined Mill"')
    assert "could be Miller or Ruined Mill" in game.refusal("note @mill Burnt")


def test_many_edits_keep_the_state_small_and_can_all_be_undone(game):
    game.do("page Gone Soon.\npage UpcomingDates Begun.\nremove page Gone")
    for number in range(2 * pages.MAX_PARTS + 3):
        game.do(f"note @UpcomingDates line{number}")
    game.reopen()
    assert len(game.state.notebook) <= pages.MAX_PARTS
    assert page(game, "UpcomingDates").text.count("line") == 2 * pages.MAX_PARTS + 3
    game.refusal("page Gone")
    game.do("undo\n" * (2 * pages.MAX_PARTS + 4))
    assert (page(game, "UpcomingDates").text, page(game, "Gone").text) == ("Begun.", "Soon.")


def test_an_editor_cannot_overwrite_what_was_added_meanwhile(game):
    game.do("page Mill A wheel\nnote @Mill It turns")
    reply = game.table.send(GM, "rewrite Mill", Manuscript("A big wheel", replaces="A wheel"))
    assert "has changed since" in reply.error


def test_text_stays_text_and_has_a_limit(game):
    write(game, "Odd", "\x1b]0;title\x07 \u202eback\r\n\tnext &#8238;")
    assert page(game, "Odd").text == " �back\n\tnext &#8238;"
    assert "&amp;#8238;" in game.connect().notebook().rendered(page(game, "Odd").text)
    assert "at most 100,000" in game.table.send(GM, "rewrite Odd", Manuscript("x" * (MAX_PAGE + 1))).error


def test_a_players_notes_are_their_own_and_no_step_of_the_gms(game):
    game.do(
        "page Mill A wheel\nshow Mill\npay Mira +5cp\nas Mira note @Mill Smells odd\nas Mira note Trust nobody\nundo"
    )
    assert not any(game.status()["characters"]["Mira"]["purse"].values())
    assert (page(game, "Mill", "Mira").own, page(game, "My notes", "Mira").own) == (
        "Day 1: Smells odd",
        "Day 1: Trust nobody",
    )
    for line in ("find smells", "as Brann find smells", "log smells", "recap", "page Mill", "as Brann page Mill"):
        assert "Smells" not in game.text(line)


def test_one_search_reaches_everything(game):
    game.do('page Mill Eels.\nitem Mira "Eel spear"\ntask "Eel traps" Brann str 5 time=1d\nkeep Guard "Giant eel"')
    game.do('set Guard notes="Fears eels"')
    assert {each["kind"] for each in game.do("find EEL")["found"]} >= {
        "page",
        "character",
        "item",
        "task",
        "bestiary",
        "log",
    }
    assert "rules" in {each["kind"] for each in game.do("find sneak")["found"]}


@pytest.mark.parametrize(
    ("table", "dice", "result"),
    [
        ("| d100 | x |\n|-|-|\n| 01-95 | no |\n| 96–00 | yes |", "100", "yes"),
        ("Roll (2d6) | x\n--|--\n≤6 | low\n7, 8 | mid\n9+ | high", "4,4", "mid"),
        ("Roll (2d6) | x | y\n--|--|--\n2 to 8 | low\n9+ | high | wind", "6,5", "high · wind"),
        ("Prose.\n\n1. one\n   - more\n2. 2d4+1 wolves", "2,3,4", "8 wolves"),
        ("| d2 | x |\n|-|-|\n| 1-2 | [[Beasts|some]] near [[Guard|him]] |", "1,2", "owls near him"),
        ("- [[#Night]]\n# Night\n- dark\n- darker", "2", "darker"),
    ],
)
def test_a_draw_reads_tables_as_people_write_them(game, table, dice, result):
    write(game, "Beasts", "# Beasts\n- rats\n- owls")
    write(game, "Guard", "- tall\n- tired")
    write(game, "Road", table)
    assert game.do(f"draw Road die={dice}")["text"][0] == f"Road: {result}"
    assert "Road" not in game.text("as Mira log")


def test_a_table_that_cannot_give_a_result_says_why(game, capped):
    write(game, "Ping", "- [[Pong]] [[Pong]]")
    write(game, "Pong", "- [[Ping]] [[Ping]]")
    write(game, "Gap", "d6 | x\n--|--\n1-5 | a")
    assert "calling each other" in game.refusal("draw Ping")
    assert "no row for 6" in game.refusal("draw Gap die=6")
    assert "no table" in game.refusal("draw Mira")
