"""The log: one line for each deed, and what can be done from inside it."""

import pytest
from session_tui.screens.recent import MAX_ROWS
from sitting import as_gm, as_guest

PARTY = "add Mira hp=20 ac=12\nadd Brann hp=20 ac=12\nnpc Goblin +2 hp=30 ac=10"


@pytest.fixture
def camp(new_game):
    return new_game(PARTY, "5e")


def log_of(seat):
    start = next(y for y, row in enumerate(seat.rows) if row[1:6] == " Log ")
    return [row.rstrip() for row in seat.rows[start + 1 : -1] if row.strip()]


def style_of(seat, row_text, text):
    y = next(y for y, row in enumerate(seat.rows) if row_text in row)
    return next(segment.style for segment in seat.strips[y] if text in segment.text)


def hp(game, name):
    return game.state.characters[game.id_of(name)].hp


async def test_an_attack_is_one_line_shown_once_and_opens_to_its_sums(camp):
    async with as_gm(camp) as gm:
        await gm.press(":attack Goblin Mira damage=1d6 die=15,4", "<enter>", "<escape>")
        assert log_of(gm)[-1].split() == ["Goblin", "attack", "→", "Mira", "hit", "17", "v", "12", "4", "damage"]
        assert gm.text.count("17") == 1
        await gm.press("<tab>", "<right>")
        assert gm.rows[2].startswith("━ Log")
        assert "15 +2" in gm.text
        assert "players saw this" in gm.text
        await gm.press("<left>")
        assert "15 +2" not in gm.text
        await gm.press("<escape>")
        assert "Log" not in gm.rows[2]


async def test_colour_says_whose_it_is_and_only_the_newest_is_bright(camp):
    camp.do("check Brann perception 5 die=10\nattack Goblin Mira damage=1d6 die=15,4")
    async with as_gm(camp) as gm:
        palette = gm.app.palette
        assert style_of(gm, "10 v 5", "Brann").color == palette["friend"].color
        assert style_of(gm, "10 v 5", "succeeds").color == palette["dim"].color
        assert style_of(gm, "17 v 12", "Goblin").color == palette["foe"].color
        assert style_of(gm, "17 v 12", "hit").bold
        assert style_of(gm, "17 v 12", "4 damage").color == palette["harm"].color


async def test_an_undone_entry_stays_struck_out(camp):
    async with as_gm(camp) as gm:
        camp.do("hp Mira -7")
        await gm.press("u")
        assert style_of(gm, "undone", "takes 7").strike
        await gm.press("U")
        assert "undone" not in gm.text


async def test_passing_a_turn_writes_no_line(camp):
    camp.do("fight")
    async with as_gm(camp) as gm:
        before, turn = log_of(gm), camp.state.turn
        await gm.press("n")
        assert camp.state.turn != turn
        assert log_of(gm) == before


async def test_an_entry_is_taken_back_alone_after_showing_what_would_change(camp):
    camp.do("hp Mira -7\nhp Mira -2")
    async with as_gm(camp) as gm:
        await gm.press("<tab>", "<up>", "<enter>")
        assert "11 → 18" in gm.row("Taking it back")
        assert hp(camp, "Mira") == 11
        await gm.press("<enter>")
        assert hp(camp, "Mira") == 18
        assert "takes 7" in gm.row("undone")


async def test_a_secret_roll_is_marked_and_can_be_shown_to_players(camp):
    camp.do("check Goblin stealth 12 die=17 secret")
    async with as_gm(camp) as gm, as_guest(camp, camp.seat("Mira")) as mira:
        assert gm.row("19 v 12").startswith(" ◌ Goblin")
        assert "19 v 12" not in mira.text
        await gm.press("<tab>", "<up>", "<enter>", "<enter>")
        await mira.appears("19 v 12")


async def test_a_player_can_only_read_an_entry(camp):
    camp.do("hp Mira -7")
    async with as_guest(camp, camp.seat("Mira")) as mira:
        await mira.press("<tab>", "<enter>")
        assert "Read or copy" in mira.text
        assert "Take it back" not in mira.text


async def test_the_whole_log_is_read_only_as_far_as_it_is_scrolled(camp):
    camp.do("\n".join(f"say word{n}." for n in range(MAX_ROWS + 50)))
    async with as_gm(camp) as gm:
        assert len(gm.table.table.recent) < 30
        await gm.press("<tab>", "<home>")
        assert "Mira added" in gm.selected
        camp.do("say news")
        await gm.settle()
        assert "Mira added" in gm.selected
        await gm.press("<end>")
        assert "news" in gm.selected
        await gm.press("<escape>")
        camp.do("say more")
        await gm.appears("says: more")
        assert len(gm.table.table.recent) < 30


async def test_long_talk_is_never_cut_off(camp):
    camp.do(f"say {'and so on ' * 15}the end\nhp Mira -1")
    async with as_gm(camp, (80, 30)) as gm:
        assert "the end" in gm.text
