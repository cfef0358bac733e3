"""Players read a page as it was shown to them, whatever has become of it since."""

import shutil
from pathlib import Path

import pytest

from session_tui.commands.world import Manuscript
from session_tui.game.seat import GM
from support.game import Game

INN = "A sign.\n\n## Secret Garden Inn\nRooms are cheap. Ale is dear.\n\n## Treasure\nAn idol"


def write(game, title, text):
    reply = game.table.send(GM, f'rewrite "{title}"', Manuscript(text))
    assert reply.ok
    return reply


def read(game, who="Mira"):
    reader = game.connect(who).notebook()
    return {page.title: reader.text(page) for page in reader.pages.values()}


def test_show_replies_with_all_that_players_read_and_names_what_is_held_back(game):
    lines = [f"Line {n}" for n in range(40)]
    write(game, "Inn", "\n".join([*lines, INN]))
    reply = game.do("show Inn")
    assert reply["page"]["withheld"] == ["Secret Garden Inn", "Treasure"]
    assert reply["text"][-41:] == [*lines, "A sign."] == read(game)["Inn"].split("\n")
    assert "withheld" not in game.do("as Mira page Inn")["page"]


def test_a_release_is_for_those_named_and_lasts_until_the_block_gains_a_word(game):
    write(game, "Inn", INN)
    game.do('show Inn\nshow Inn Mira with="garden inn"')
    assert ("Rooms" in read(game)["Inn"], "Rooms" in read(game, "Brann")["Inn"]) == (True, False)
    write(game, "Inn", INN.replace(" Ale is dear.", ""))
    game.reopen()
    assert game.do("show Inn Mira")["page"]["withheld"] == ["Treasure"]
    assert read(game)["Inn"].endswith("Rooms are cheap.")
    write(game, "Inn", INN.replace("Ale is dear", "The host kills"))
    assert game.do("show Inn Mira")["page"]["withheld"] == ["Secret Garden Inn", "Treasure"]


def test_words_that_fit_no_block_or_several_release_nothing(game):
    write(game, "Inn", "%%A hag%%\n\nTreasure: a gold idol\n\nTreasure: a gold ring")
    assert "Treasure (2)" in game.refusal("show Inn with=gold")
    game.refusal("show Inn with=hag")
    game.refusal("show Inn with=*")
    assert game.do('show Inn with="Treasure (2)"')["page"]["text"] == "Treasure: a gold ring"


@pytest.mark.parametrize(
    ("edited", "expected", "is_behind"),
    [
        ("Come by night. %%Bring the [[Idol|box]].%%", "Come by night.", False),
        ("Come. Bring the [[Idol|box]].", "Come. Bring the box.", False),
        ("Come by night. Bring the [[Idol|box]]. %%A trap%%", "Come by night. Bring the box.", False),
        ("Come by night. Bring the [[Idol]].", "Come by night. Bring the box.", True),
        ("Come by night. Bring the [[Idol|box]]. A trap", "Come by night. Bring the box.", True),
    ],
)
def test_only_an_edit_that_removes_or_marks_reaches_players_at_once(game, edited, expected, is_behind):
    game.do("page Letter Come by night. Bring the [[Idol|box]].\nshow Letter")
    assert bool(write(game, "Letter", edited).warnings) == is_behind
    assert read(game) == {"Letter": expected}
    assert game.connect().notebook().page("Letter").is_changed_since_shown == is_behind


def test_marking_takes_effect_even_while_another_edit_waits(game):
    game.do("page Letter Come by night. Hobb lies. Farewell.\nshow Letter")
    game.do("rewrite Letter Come by day. Hobb lies. Farewell.\nrewrite Letter Come by day. %%Hobb lies.%% Farewell.")
    assert read(game) == {"Letter": "Come by night. Farewell."}
    game.do("undo")
    assert read(game) == {"Letter": "Come by night. Hobb lies. Farewell."}


def test_an_import_waits_to_be_shown(game, tmp_path):
    (vault := tmp_path / "vault").mkdir()
    (vault / "Letter.md").write_text("Come.")
    game.do(f'import "{vault}" notes\nshow Letter')
    (vault / "Letter.md").write_text("Come. It is a trap.")
    assert game.do(f'import "{vault}" notes')["warnings"]
    assert read(game) == {"Letter": "Come."}


def test_a_new_title_and_text_reach_only_those_who_are_shown_them(game):
    game.do("page Barn Hay.\npage Road To the [[Barn]].\nshow Barn\nshow Road\nscene Barn")
    game.do("rewrite Barn Hay and a lich.\nrename page Barn Lair\nshow Lair Brann\nscene Road\nscene Lair")
    mira = game.connect("Mira")
    asked = ("page", "page Road", "page Barn", "status", "recap", "recap full", "log", "find hay", "find l")
    got = str([[game.do(f"as Mira {line}") for line in asked], mira.view(), mira.complete("page ")])
    assert ("Barn" in got, "Lair" in got, "lich" in got) == (True, False, False)
    assert (mira.view().scene, game.connect("Brann").view().scene) == ("Barn", "Lair")
    assert read(game, "Brann") == {"Lair": "Hay and a lich.", "Road": "To the [[Lair|Barn]]."}
    assert "Scene: Lair" in game.text("as Brann recap")


def test_a_title_that_players_know_cannot_be_given_to_a_second_handout(game):
    game.do('page Barn Hay.\nshow Barn\nrename page Barn Lair\npage "Barn" Straw.')
    assert "Lair" in game.refusal("show Barn")
    game.do("show Lair\nshow Barn")
    assert read(game) == {"Lair": "Hay.", "Barn": "Straw."}


def test_a_hidden_characters_new_name_stays_off_their_handout(game):
    game.do("page Guard A tall man.\nshow Guard\nhide Guard\nrename Guard Assassin")
    assert read(game) == {"Guard": "A tall man."}


@pytest.mark.parametrize("link", ["[[The Masked Man]]", "[[Mayor|The Masked Man]]", "[[Thief|The Masked Man]]"])
def test_an_alias_or_a_title_that_was_never_shown_makes_no_link(game, link):
    write(game, "Thief", "---\naliases: [The Masked Man]\n---\nA kindly man.")
    game.do(f"rename page Thief Mayor\npage Report Robbed by {link}.\nshow Report\nshow Mayor")
    assert read(game)["Report"] == "Robbed by The Masked Man."
    assert game.do("as Mira page Mayor")["page"]["backlinks"] == []


def test_a_players_notes_follow_a_renamed_handout_there_and_back(game):
    def notes():
        reader = game.connect("Mira").notebook()
        return {title: reader.own_text(title).count("Day 1") for title in reader.titles() if title != "Mira"}

    game.do("as Mira note @Letter Rumoured\npage Letter Come.\nshow Letter\nrename page Letter Trap")
    assert notes() == {"Letter": 1}
    game.do("show Trap\nas Mira note @Trap Forged")
    assert notes() == {"Trap": 2}
    game.do("undo")
    assert notes() == {"Letter": 2}
    game.do("hide page Trap\nrename page Trap Lure\nshow Lure")
    assert notes() == {"Lure": 2}


def test_pages_that_0_2_0_showed_stay_shown_and_the_gm_is_told_what_is_held_back(tmp_path):
    game = Game(shutil.copytree(Path(__file__).parent / "shown-by-0.2.0", tmp_path / "Old"))
    try:
        told = game.text("log")
        assert ("Notes for the GM" in told, "audience: dm" in told) == (True, True)
        assert "Notes for the GM" not in game.text("as Mira log")
        before = read(game)
        assert (sorted(before), sorted(read(game, "Brann"))) == (["Letter", "Plot", "Weir"], ["Letter", "Weir"])
        assert ("Reeds grow here" in before["Weir"], "LEAK" in before["Weir"]) == (True, False)
        assert game.connect("Mira").view().scene == "Weir"
        assert "Wet" in game.connect("Mira").notebook().page("Weir").own
        game.do("undo")
        assert read(game)["Letter"] == "First."
        game.do("redo\nrewrite Letter Third.")
        game.reopen()
        assert read(game) == before
    finally:
        game.close()
