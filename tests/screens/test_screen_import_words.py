import pytest
from sitting import as_gm


@pytest.mark.parametrize(
    ("ruleset", "sheet", "hint"),
    [
        ("worldgate", "Name,Level,Sneak\nZed,1,15\n", "f force"),
        ("oncewas", "Name,Str,Dex\nZed,+2,-1\n", "m modifiers"),
        ("worldgate", "Name,Str,Dex\nZed,16,14\n", "s scores"),
    ],
)
async def test_a_word_that_the_preview_asks_for_is_one_key(new_game, tmp_path, monkeypatch, ruleset, sheet, hint):
    (tmp_path / "heroes.csv").write_text(sheet)
    monkeypatch.chdir(tmp_path)
    game = new_game("", ruleset)
    async with as_gm(game) as gm:
        await gm.press("+import", "<enter>", "heroes", "<enter>")
        assert hint in gm.rows[-1]
        await gm.press(hint[0], "<enter>")
        assert "Zed" in game.status()["characters"]


async def test_a_file_of_creatures_is_picked_previewed_and_imported(game, tmp_path, monkeypatch):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "my [b]east.csv").write_text("Name,HP\nBoar,5\nWolf,9\n")
    monkeypatch.chdir(tmp_path)
    async with as_gm(game) as gm:
        await gm.press("5", "<down>", "<down>", "+import", "<enter>", "lis", "<enter>", "east", "<enter>")
        assert "Preview: my [b]east.csv as bestiary" in gm.text
        assert not game.state.bestiary
        await gm.press("<enter>")
        game.do("spawn Wolf")
        assert game.status()["characters"]["Wolf"]["hp"] == 9


async def test_the_preview_takes_a_file_as_a_price_list(game, tmp_path, monkeypatch):
    (tmp_path / "shop.csv").write_text("Item,Price\nKite,3 sp\n")
    monkeypatch.chdir(tmp_path)
    async with as_gm(game) as gm:
        await gm.press("/import from a file", "<enter>", "shop", "<enter>")
        assert "g as prices" in gm.rows[-1]
        await gm.press("g", "<enter>")
    assert "3 sp" in game.text("price kite")
