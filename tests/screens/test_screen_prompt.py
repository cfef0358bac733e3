from sitting import as_gm

from support.game import told


def notes(game):
    return [line.text for entry in game.table.campaign.newest_first() for line in told(entry) if "Note:" in line.text]


async def test_a_line_is_previewed_with_its_odds_and_then_rolled(game):
    async with as_gm(game) as gm:
        await gm.press(":mira sne 15")
        assert "vs TN 15 · 70%" in gm.text
        await gm.press(" die=9", "<enter>")
        assert "Sneak 17 vs TN 15: succeeds by 2" in gm.text


async def test_an_unfinished_line_gets_a_hint_and_a_wrong_one_an_error(game):
    async with as_gm(game) as gm:
        await gm.press(":wound mira ")
        assert "wound WHO KIND" in gm.text
        assert "✗" not in gm.text
        await gm.press("zzz")
        assert "✗" in gm.text


async def test_a_refused_line_stays_for_mending(game):
    async with as_gm(game) as gm:
        await gm.press(":wound mira lightt", "<enter>")
        assert gm.prompt == "wound mira lightt"
        assert "Did you mean light" in gm.text
        await gm.press("<backspace>", "<enter>")
        assert game.status()["characters"]["Mira"]["wounds"][0]["kind"] == "light"


async def test_the_prompt_keeps_the_keyboard_until_escape(demo):
    async with as_gm(demo) as gm:
        await gm.press(":note one", "<enter>", "nnu3q")
        assert gm.prompt == "nnu3q"
        assert demo.status()["fight"]["turn"] == "Mira"
        await gm.press("<escape>", "n")
        assert demo.status()["fight"]["turn"] == "Teth"


async def test_completion_opens_upwards_and_cycles(demo):
    async with as_gm(demo) as gm:
        await gm.press(":hp ban", "<tab>")
        assert gm.text.rindex("│ Bandit 3") < gm.text.rindex("│ Bandit 2") < gm.text.rindex("│ Bandit 1")
        await gm.press("<tab>", " -2", "<enter>")
        assert demo.status()["characters"]["Bandit 2"]["hp"] == 5


async def test_history_recalls_lines_that_begin_alike(game):
    async with as_gm(game) as gm:
        await gm.press(":note one", "<enter>", "say two", "<enter>", "<up>")
        assert gm.prompt == "say two"
        await gm.press("<down>", "no", "<up>")
        assert gm.prompt == "note one"


async def test_a_burst_is_applied_in_order_across_every_hand_over(demo):
    async with as_gm(demo) as gm:
        await gm.press(
            *(":note ab", "<backspace>", "c", "<enter>", "status", "<enter>", "note two", "<enter>", "<escape>"),
            *("nn", "d3", "<enter>", "ws", ":note three", "<enter>"),
        )
        bandit = demo.status()["characters"]["Bandit 1"]
        assert (bandit["hp"], bandit["wounds"][0]["kind"]) == (2, "serious")
        assert notes(demo)[:3] == ["Note: three", "Note: two", "Note: ac"]


async def test_a_slow_command_shows_progress_and_later_keys_wait_for_it(game, slow):
    async with as_gm(game) as gm:
        gm.post(">2d", "<enter>", "#after", "<enter>")
        await gm.appears("40%")
        assert not notes(game)
        slow.set()
        await gm.settle()
        assert next(game.table.campaign.newest_first()).clock == 2 * 86_400
        assert notes(game) == ["Note: after"]


async def test_each_pasted_line_waits_for_its_own_enter(demo):
    async with as_gm(demo) as gm:
        await gm.paste("next\r\nnext\nend\n")
        assert demo.status()["fight"]["turn"] == "Mira"
        assert "2 more pasted lines" in gm.text
        await gm.press("<enter>", "<escape>", ":", "<enter>")
        assert demo.status()["fight"]["turn"] == "Teth"


async def test_a_long_answer_scrolls_and_can_be_copied(game):
    async with as_gm(game) as gm:
        await gm.press(":help", "<enter>")
        assert "On any line" not in gm.text
        await gm.press("<end>", "<tab>")
        assert "On any line" in gm.text
        assert "Add a player character" in gm.app.clipboard
        await gm.click("Real dice")
        assert gm.app.clipboard.startswith("die=14,3")


async def test_the_wound_after_a_hit_is_one_key_in_or_out_of_the_prompt(game):
    async with as_gm(game) as gm:
        await gm.press(":attack mira guard die=20,1", "<enter>")
        assert "f2 serious wound" in gm.text
        await gm.press("<f2>", "attack teth brann die=20,1", "<enter>", "<escape>")
        assert "z light wound" in gm.text
        await gm.press("z", "z")
        people = game.status()["characters"]
        assert [[wound["kind"] for wound in people[name]["wounds"]] for name in ("Guard", "Brann")] == [
            ["serious"],
            ["light"],
        ]


async def test_a_result_and_its_warning_are_in_sight_on_every_tab(demo):
    async with as_gm(demo) as gm:
        for tab in "1234567":
            await gm.press(tab, f":act full shouts {tab}", "<enter>", "<escape>")
            assert f"shouts {tab}" in gm.text
            assert "no full action left" in gm.text


async def test_the_palette_and_the_help_come_from_the_registry_and_the_keys(demo):
    async with as_gm(demo) as gm:
        await gm.press(";remi", "<enter>")
        assert gm.prompt == "remind"
        await gm.press("<escape>", ";end this turn and", "<enter>", "?", "<tab>")
        for verbs in demo.connect().verbs().values():
            assert all(verb.usages[0] in gm.app.clipboard for verb in verbs)
        assert "Spend one half action" in gm.app.clipboard
