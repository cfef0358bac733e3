"""Who is on stage, the story of an evening, and taking back one step of it."""

import pytest


def known(game):
    return list(game.status("Mira")["characters"])[3:]


def test_a_scene_decides_who_is_there_and_copies_are_numbered_as_they_are_met(game):
    game.do("npc Rat x2 +0 in=Cellar\nnpc Rat +0 hp=3 in=Attic\nnpc Mule +0 in=party\nnpc Ghost +0 hidden in=Attic")
    assert known(game) == ["Guard", "Mule"]
    game.do("scene Attic\nnpc Cat +1")
    assert known(game) == ["Rat", "Mule", "Cat"]
    game.do("scene Cellar\neffect npcs wet")
    assert known(game) == ["Rat 2", "Rat 3", "Mule"]
    assert [name for name, who in game.status()["characters"].items() if who["effects"]] == known(game)
    game.do("scene none\nreveal Cat")
    assert known(game) == ["Guard", "Mule", "Cat"]


def test_nobody_is_left_in_a_fight_from_off_stage(game):
    game.do("npc Rat +0\nfight\nnpc Bat +0 in=Attic\nset Rat in=Cellar")
    assert sorted(game.status()["fight"]["order"]) == ["Brann", "Guard", "Mira", "Teth"]
    assert "not over" in game.refusal("scene Attic")
    game.do("scene Attic force")
    assert known(game) == ["Guard", "Bat"]


def test_players_know_a_scenes_title_only_once_they_are_shown_its_page(game):
    game.do('scene "The Trap"')
    assert game.status("Mira")["scene"] is None
    assert "Trap" not in game.text("as Mira log")
    game.do("show trap Mira")
    assert (game.status("Mira")["scene"], game.status("Brann")["scene"]) == ("The Trap", None)


def test_a_scenes_page_has_its_cast_encounters_and_treasure(game):
    game.do("keep Guard\nencounter Ambush guard x2\npage Mill An [[Ambush]].\nnote @Mill Treasure: 1,200 sp, Ring")
    text = game.text("npc Miller +1 in=mill\nscene mill")
    assert "Cast: Miller\nEncounters: Ambush (Guard ×2)\nTreasure: 1,200 sp; Ring" in text


EVENING = """
set Mira hp=20
session The mill
page Mill Wheel.
show Mill
npc Rat x2 +0 hp=1 in=Mill
scene Mill
fight
hp rat* -5
end
check Mira dex 10 die=13
pay Mira +47sp
pay Mira +99gp
retract 99 gp
note The miller lies
remind 3d The barge
"""


def test_a_recap_is_the_story_and_then_what_lies_ahead(game, tmp_path):
    game.do(EVENING)
    told = game.do("session Next\nrecap")["text"]
    starts = [
        "Session 2: The mill",
        "Day 1",
        "Mill is shown",
        "Scene: Mill",
        "Met Rat ×2",
        "A fight",
        "Mira gets 47 sp",
    ]
    starts += ["Note: The miller lies", "Ahead", "Day 4, 00:00: The barge"]
    assert [line[: len(start)] for line, start in zip(told, starts, strict=True)] == starts
    assert "typed 13" in game.text("recap session=2 full")
    game.do(f'export recap "{tmp_path}/story.md" session=2\nexport recap "{tmp_path}/all.md" session=2 full')
    story, whole = ((tmp_path / name).read_text(encoding="utf-8") for name in ("story.md", "all.md"))
    assert "## Scene: Mill\n\n- Met Rat ×2" in story
    assert ("typed 13" in story, "typed 13" in whole, "lies" in story + whole) == (False, True, False)


def test_a_returning_player_is_told_what_they_missed_once(game):
    def sit_down():
        mira = game.connect("Mira")
        story = [line.text for line in mira.previously()[1]]
        mira.catch_up()
        mira.close()
        return " ".join(story)

    game.do("pay Mira +1sp")
    assert sit_down() == ""
    game.do(EVENING)
    missed = sit_down()
    assert ("47 sp" in missed, "gets 1 sp" in missed, "lies" in missed, "barge" in missed) == (
        True,
        False,
        False,
        False,
    )
    assert sit_down() == ""


@pytest.mark.parametrize(
    ("mistake", "later", "words"),
    [
        ("hp Mira -7", "hp Mira -17\nhp Mira +3", "7 damage"),
        ("hp Guard -9", "hp Guard -2", "9 damage"),
        ("wound Mira light", "advance 1h\nwound Mira light\nsession Next", "@FIRST"),
        ("effect Mira cursed -2 1h", "end\neffect Mira blessed +1", "cursed"),
        ("pay Mira -3sp", "pay Mira +1gp\npay Mira -2sp", "pays 3 sp"),
        ("give Mira Brann Rope x2", "give Mira stash Rope\nitem Brann Lamp", "Brann rope"),
        ("give Mira stash 4sp", "give Mira stash 1sp", "4 sp"),
    ],
)
def test_a_retracted_step_leaves_the_game_as_if_it_had_never_been(new_game, mistake, later, words):
    start = "add Mira hp=40 purse=9sp\nadd Brann\nnpc Guard +1 hp=9\nitem Mira Rope x5\nfight die=3,2,1"
    start += "\nend" if "advance" in later else ""
    game, without = new_game(f"{start}\n{mistake}"), new_game(f"{start}\n{later}")
    words = words.replace("FIRST", str(game.table.campaign.head.seq))
    game.do(later)
    before = game.status()
    game.reopen()
    game.do(f"retract {words}")
    assert game.status() == without.status()
    game.do("undo")
    assert game.status() == before


def test_a_step_is_retracted_only_once_and_the_ledger_books_it(game):
    game.do("pay Mira +5cp\npay Mira +9cp\nretract 5 cp")
    assert "No step" in game.refusal("retract gets 5 cp")
    assert "(undone)" in game.text("as Brann log gets 5")
    assert sum(m.coins["cp"] for e in game.table.campaign.newest_first() for m in e.moves if "cp" in m.coins) == 9
    assert "Retracted" in game.text("undo\nretract gets 5 cp")


@pytest.mark.parametrize(
    ("lines", "words", "obstacle"),
    [
        ("pay Mira +5gp\npay Mira -4gp", "gets 5 gp", "Mira has spent it since"),
        ("item Mira Rope\nuse Mira Rope", "item Mira Rope", "parted with or changed 1 Rope"),
        ("wound Guard light\nremove Guard", "light wound", "Guard has been removed"),
        ("advance 3d\nnote later", "advance", "moved the clock"),
        ("effect Mira dazed 1h\nadvance 2h", "gains dazed", "nothing is left"),
    ],
)
def test_what_stands_in_the_way_of_a_retraction_is_named(game, lines, words, obstacle):
    game.do(lines)
    assert obstacle in game.refusal(f"retract {words}")


def test_treasure_that_is_handed_out_is_no_longer_offered(new_game):
    game = new_game("add Mira\npage Crypt Treasure: 47 sp, Jade idol\nscene Crypt\nloot 47 sp")
    assert game.do("page Crypt")["text"][-2:] == ["Treasure: Jade idol", "Handed out: 47 sp"]
