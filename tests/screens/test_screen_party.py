"""The Party tab: heroes, their gear, and what each game leaves out."""

import re

from sitting import as_gm, as_guest

from session_tui import lobby
from support.game import Game


async def test_heroes_come_first_and_the_rest_are_folded(demo):
    async with as_gm(demo) as gm:
        await gm.press("1")
        names = ["▎ Mira", "▎ Brann", "▎ Teth", "Stash", "Also here", "Elsewhere", "+ Add someone"]
        assert [gm.place_of(name)[1] for name in names] == list(range(3, 10))
        assert re.search(r"light −1 +parry \+5 .*3 gp 19 sp 5 cp +Day 14", gm.row("▎ Brann"))
        assert "Cutthroat ×2" in gm.row("Elsewhere")
        assert "Sneak +8" in gm.text and "Athletics" not in "\n".join(gm.rows[10:17])


async def test_a_long_purse_shows_what_it_comes_to(new_game):
    game = new_game("add Ada hp=9\npay Ada +1000gp\npay Ada +2000sp\npay Ada +3000cp", "d20-3.5")
    async with as_gm(game) as gm:
        assert "worth 1,230 gp" in gm.row("▎ Ada")


async def test_gear_opens_under_its_holder_who_is_selected_when_it_is_gone(new_game):
    game = new_game("add Ada\nitem Ada Apple\nitem Ada Pear")
    async with as_gm(game) as gm:
        await gm.press("<right>", "<down>")
        assert "Apple" in gm.selected
        await gm.press("<enter>", "use", "<enter>")
        assert game.status()["characters"]["Ada"]["items"] == {"Pear": 1}
        assert "Ada" in gm.selected


async def test_of_two_stacks_with_one_name_the_selected_one_is_meant(new_game):
    game = new_game("add Ada\nitem Ada Dagger price=2sp\nitem Ada Dagger x1 masterwork price=9sp")
    async with as_gm(game) as gm:
        await gm.press("<right>", "<down>", "<down>", "<enter>", "use one", "<enter>")
        assert [item.masterwork for item in game.state.characters[game.id_of("Ada")].items] == [False]


async def test_an_npcs_card_is_a_stat_block(new_game):
    game = new_game("npc Orc +1 ac=13 hp=25 immune=cold spot=9\nweapon Orc Falchion +4 5 slashing", "d20-3.5")
    async with as_gm(game) as gm:
        await gm.press("<down>", "<right>", "<down>")
        assert all(part in gm.text for part in ("Falchion. +4 to hit, 5 slashing", "Immune cold", "Skills Spot +9"))
        assert "Climb" not in gm.text


async def test_a_new_npc_is_selected_in_its_fold(new_game):
    async with as_gm(new_game("add Ada")) as gm:
        await gm.press(":npc Miller +1", "<enter>", "<escape>")
        assert "Miller" in gm.selected and "▾" in gm.row("Also here")


async def test_a_player_begins_on_their_own_row_and_sees_no_secret(demo):
    async with as_guest(demo, demo.seat("Teth")) as teth:
        await teth.press("1")
        assert "Teth" in teth.selected
        await teth.press("<home>", "<right>")
        assert "Longbow" in teth.text
        assert not re.search("Warden's token|Lurker|Elsewhere|Add ", teth.text)


async def test_worldgate_has_no_hit_points_or_ac_until_someone_does(new_game):
    game = new_game("add Ada level=2")
    async with as_gm(game, (140, 40)) as gm:
        assert not re.search(r"\bAC\b|\bhp\b|■", gm.text + game.text("sheet Ada"))
        await gm.press(":set Ada hp=9 ac=14", "<enter>", "<escape>")
        assert "9/9" in gm.row("▎ Ada") and "AC 14" in gm.text


async def test_5e_shows_only_its_own_parts_in_plain_words():
    game = Game(lobby.create_demo("5e"))
    game.do("effect Dorn Ward +1 on=wis-save\ncast Wren missile goblin1")
    seen = {}
    async with as_gm(game, (140, 60)) as gm:
        await gm.press("1")
        for name in ("Kira", "Dorn", "Wren", "Odile"):
            seen[name] = gm.text + game.text(f"sheet {name}")
            await gm.press("<down>")
    monster = game.text("sheet goblin2")
    game.close()
    assert not re.search(r"slot\d|\w-save|wound", "".join(seen.values()))
    assert [name for name, text in seen.items() if "Spell DC" in text] == ["Wren", "Odile"]
    assert "1st-level slots 3/4" in seen["Wren"]
    assert "level" not in monster.lower()


async def test_a_heap_of_wages_beside_other_coins_shows_what_it_comes_to(new_game):
    game = new_game("add Ada purse=42sp\npay Ada +1075cp\nadd Bo purse=120sp")
    async with as_gm(game) as gm:
        assert "worth 14 gp 9 sp 5 cp" in gm.row("▎ Ada") and "120 sp" in gm.row("▎ Bo")
