import json

import pytest
from session_tui.screens import settings
from session_tui.screens.app import LocalApp
from sitting import as_gm, sitting
from textual.theme import BUILTIN_THEMES

from session_tui import lobby
from session_tui.game.seat import GM
from session_tui.table import Table


def opened(gm):
    view = gm.table.table.view
    return view.around.campaign, view.ruleset


async def test_resuming_shows_where_it_left_off_and_leaving_frees_the_campaign():
    folder = lobby.create_demo()
    with Table.open(folder) as table:
        table.send(GM, "say Until next week")
    async with sitting(LocalApp(None)) as gm:
        assert "round 2, Mira's turn" in gm.text
        assert "Until next week" in gm.text
        await gm.press("<enter>", "n", "qc", "<enter>")
        assert "round 2, Teth's turn" in gm.text
        with Table.open(folder):
            await gm.press("<enter>")
            assert "✗" in gm.text


async def test_creating_a_campaign_and_trying_a_demo():
    async with sitting(LocalApp(None)) as gm:
        await gm.press("+AC/DC", "<enter>")
        assert "without a slash" in gm.text
        await gm.press("<ctrl+u>", "Salt", "<tab>", "<right>", "<enter>")
        assert opened(gm) == ("Salt", "OnceWas")
        await gm.press("qc", "<enter>", "<end>", "<up>", "<up>", "<up>", "<enter>")
        assert opened(gm)[0] == "The Salt Mine"


async def test_a_campaign_with_ones_own_ruleset(tmp_path):
    (tmp_path / "house.yaml").write_text("extends: worldgate\nname: Our Table\n")
    async with sitting(LocalApp(None)) as gm:
        await gm.press("+Salt", "<tab>", "y", "<enter>")
        await gm.paste(str(tmp_path / "house.yaml"))
        await gm.press("<enter>")
        assert opened(gm) == ("Salt", "Our Table")


async def test_a_damaged_campaign_says_why():
    for file in lobby.create("Torn").rglob("*.json"):
        file.write_text("{")
    async with sitting(LocalApp(None), (140, 40)) as gm:
        assert "cannot be opened" in gm.selected
        assert lobby.campaigns()[0].problem[:20] in gm.text


async def test_keys_are_rebound_and_the_theme_is_remembered_beside_them(demo, home):
    own = {"keys": {"table.next": "space", "rules.tick": "y", "act.half": "."}}
    (home / "settings.json").write_text(json.dumps(own))
    async with as_gm(demo) as gm:
        assert "space next" in gm.rows[-1]
        await gm.press("n .", "/theme", "<enter>", "gruv", "<escape>", "/theme", "<enter>", "nord", "<enter>")
        assert demo.status()["fight"]["turn"] == "Teth"
    assert json.loads((home / "settings.json").read_text()) == own | {"theme": "nord"}
    assert LocalApp(None).theme == "nord"


async def test_bad_settings_are_reported_and_never_overwritten(demo, home):
    (home / "settings.json").write_text('{"theme": "nord",\n}')
    async with as_gm(demo, (160, 50)) as gm:
        assert "JSON" in gm.text
        await gm.press("/theme", "<enter>", "gruv", "<enter>")
        assert "will not be remembered" in gm.text
    assert (home / "settings.json").read_text() == '{"theme": "nord",\n}'


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[]", "must be an object"),
        ('{"theme": "nrod"}', "Did you mean nord"),
        ('{"theme": 3}', "no theme"),
        ('{"colour": 3}', "no setting"),
        ('{"keys": []}', "keys must be an object"),
        ('{"keys": {"table.nxt": "m"}}', "Did you mean table.next"),
        ('{"keys": {"table.next": 4}}', "needs text"),
        ('{"keys": {"table.next": "spcae"}}', "is not a key"),
        ('{"keys": {"table.next": "up"}}', "for moving about"),
        ('{"keys": {"table.undo": "z", "table.next": "z"}}', "which table.undo has"),
        ('{"keys": {"table.prompt": ""}}', "needs a key"),
        ('{"keys": {"table.next": "m", "table.next": "l"}}', "given twice"),
        pytest.param("[" * 50_000, "cannot be read", id="deep"),
    ],
)
def test_a_fault_in_settings_is_named_and_leaves_the_default(tmp_path, text, problem):
    (tmp_path / "settings.json").write_text(text)
    loaded = settings.load(tmp_path / "settings.json", BUILTIN_THEMES)
    assert problem in loaded.problems[0]
    assert loaded.theme == settings.DEFAULT_THEME
    assert loaded.keys.keys() <= {"table.undo"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_windows_editors_save_them(tmp_path, encoding):
    (tmp_path / "settings.json").write_text('{\r\n"theme": "Nord", "keys": {"table.next": "F5"}}', encoding)
    assert settings.load(tmp_path / "settings.json", BUILTIN_THEMES) == settings.Settings("nord", {"table.next": "f5"})


async def test_a_ruleset_is_chosen_by_any_word_of_its_name():
    async with sitting(LocalApp(None)) as gm:
        await gm.press("+Crypt", "<tab>", "3.5", "<enter>")
        assert opened(gm) == ("Crypt", "d20 3.5")
