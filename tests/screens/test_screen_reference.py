"""The Library's creatures, encounters and rules, on a real screen."""

from sitting import as_gm, as_guest

from support.game import told

WIDE = (140, 40)
BLOCK = """Bog Hag
Medium fey, neutral evil
Armor Class 15 (natural armor)
Hit Points 52 (8d8 + 16)
Speed 30 ft.
STR DEX CON INT WIS CHA
16 (+3) 12 (+1) 14 (+2) 12 (+1) 13 (+1) 10 (+0)
Challenge 2 (450 XP)
Mire Walk. She leaves no tracks in mud.
Actions
Claws. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) slashing damage.
"""


def do(words):
    return "<enter>", words, "<enter>"


async def test_a_pasted_block_is_previewed_kept_and_shown(new_game):
    async with as_gm(new_game("", "5e"), WIDE) as gm:
        await gm.press("5")
        await gm.paste(BLOCK.replace("\n", "\r"))
        assert "2d6+3" in gm.row("rule  Claws")
        assert "no tracks" in gm.row("text  Mire Walk")
        await gm.press("<ctrl+s>")
        assert "Bog Hag" in gm.selected
        assert "Claws. +5 to hit, 2d6+3 slashing" in gm.text


async def test_the_page_keys_scroll_a_long_preview(new_game):
    async with as_gm(new_game("", "5e")) as gm:
        await gm.press("5", "<down>", "<down>", "+", "paste", "<enter>")
        await gm.paste(BLOCK + "\n" + BLOCK.replace("Bog Hag", "Fen Hag"))
        await gm.appears("Bog Hag · Medium")
        await gm.press("<pagedown>")
        assert "Bog Hag · Medium" not in gm.text


async def test_an_entry_is_written_and_changed(game):
    async with as_gm(game, WIDE) as gm:
        await gm.press("5", "<down>", "<down>", "+", "<enter>", "Wolf")
        await gm.click("Hit points")
        await gm.press("2d6", "<enter>")
        assert "Wolf" in gm.selected and "HP 2d6" in gm.text
        await gm.press(*do("change"))
        await gm.click("Hit points")
        await gm.press("<end>", "<ctrl+u>", "3d6", "<enter>")
        assert "Wolf" in gm.selected and "HP 3d6" in gm.text


async def test_an_encounter_is_prepared_beside_its_odds_and_brought_in(new_game):
    game = new_game("add Kira hp=30 ac=15\nweapon Kira Sword +5 1d8", "5e")
    async with as_gm(game, WIDE) as gm:
        await gm.press("5/wolf", "<enter>", *do("add to"), "Den", "<enter>", *do("add one"), *do("add one"))
        await gm.press(*do("take one"))
        await gm.appears("Den: The party wins")
        await gm.press("/den", "<enter>")
        assert "2 × Wolf" in gm.text
        await gm.press("<enter>", "<enter>")
        assert list(game.status()["characters"]) == ["Kira", "Wolf 1", "Wolf 2"]


async def test_rules_are_searched_ticked_and_rolled(game):
    async with as_gm(game, WIDE) as gm:
        await gm.press("5/sneak", "<enter>")
        await gm.click("noisy")
        await gm.press("<end>", "<up>", "<up>", " 18", "<enter>")
        assert "−5 noisy" in gm.text and "vs TN 18 · 30%" in gm.text
        await gm.press("<left>", "<enter>", "<enter>")
        assert "vs TN 18" in told(next(game.table.campaign.newest_first()))[0].text


async def test_a_house_ruling_is_marked(game):
    async with as_gm(game) as gm:
        await gm.press("5/craft", "<enter>", "<right>")
        assert "House ruling" in gm.text


async def test_a_skill_compares_the_party_for_the_gm_alone(demo):
    async with as_gm(demo, WIDE) as gm:
        await gm.press("5/acrobatics", "<enter>", *do("tick"), "average", "<enter>")
        assert "vs TN 10 · 55%" in gm.row("( ) Teth")
        await gm.click("( ) Teth")
        assert "(•) Teth" in gm.text
    async with as_guest(demo, demo.seat("Mira"), WIDE) as mira:
        await mira.press("5/acrobatics", "<enter>")
        assert "(•) Mira" in mira.text and ") Teth" not in mira.text


async def test_a_skill_is_planned_as_a_task(game):
    async with as_gm(game, WIDE) as gm:
        await gm.press("5/acrobatics balance", "<enter>", *do("plan"))
        assert gm.app.screen.filling.view.line.startswith('task "Acrobatics balance" Mira acrobatics balance')
