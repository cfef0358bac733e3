from sitting import as_gm


async def test_it_opens_on_the_fight_with_its_marks(demo):
    async with as_gm(demo) as gm:
        assert "Round 2 · Mira's turn" in gm.text
        assert "▶" in gm.selected
        assert "◆◇" in gm.selected
        assert "Fireweave 1/3" in gm.row("▎ Teth")
        assert "shaken −2 3r" in gm.row("11    Bandit 2")
        assert "hidden" in gm.row("8    Lurker")
        await gm.press("6/lurker", "<enter>")
        assert "◌" in gm.row("Lurker's turn")


async def test_next_act_and_undo_are_one_key_each(demo):
    async with as_gm(demo) as gm:
        await gm.press("n")
        assert "Teth" in gm.selected
        await gm.press("f")
        assert "◇◇" in gm.selected
        await gm.press("u")
        assert "◆◆" in gm.selected
        await gm.press("y", "D")
        assert "delayed" in gm.row("▎ Teth")
        assert "down" in gm.row("▶ Bandit 1")


async def test_each_rulesets_actions_get_keys(new_game):
    game = new_game("add Oda hp=9\nfight", "d20-3.5")
    async with as_gm(game, (100, 30)) as gm:
        assert "f full  s standard  m move  i swift" in gm.rows[-1]
        assert "wound" not in gm.rows[-1]
        await gm.press("sm")
        assert game.status()["fight"]["can"] == ["swift", "free"]
        await gm.press("w4", "<enter>")
        assert "5/9" in gm.selected


async def test_whoever_has_the_turn_attacks_the_selected_row(demo):
    async with as_gm(demo) as gm:
        await gm.press("<end>", "adie=20,1 damage=5", "<enter>")
        assert "7/12" in gm.selected
        assert "Bandit 3" in gm.selected


async def test_a_players_command_leaves_the_selection_and_the_line_alone(demo):
    async with as_gm(demo) as gm:
        await gm.press("<end>", ":note half a")
        demo.send("next", demo.seat("Mira"))
        await gm.press(" line")
        assert "Teth's turn" in gm.text
        assert "Bandit 3" in gm.selected
        assert gm.prompt == "note half a line"


async def test_undoing_another_seats_command_asks_first(demo):
    demo.send("next", demo.seat("Mira"))
    async with as_gm(demo) as gm:
        await gm.press("u")
        assert "Undo what Mira did?" in gm.text
        await gm.press("n")
        assert demo.status()["fight"]["turn"] == "Teth"
        await gm.press("u")
        demo.send("act half", demo.seat("Teth"))
        await gm.press("y")
        assert "Undo what Teth did?" in gm.text
        await gm.press("y", "uy")
        assert demo.status()["fight"]["turn"] == "Mira"


async def test_the_turn_stays_in_sight_among_200(new_game):
    game = new_game("npc Goblin x100 +1\nnpc Orc x100 +1\nfight")
    async with as_gm(game) as gm:
        await gm.press("n" * 32)
        assert "▶" in gm.selected
        assert f"{game.status()['fight']['turn']} " in gm.selected
        assert gm.selected == gm.rows[4]


async def test_starting_a_fight_goes_to_it_and_rows_can_be_reordered(game):
    async with as_gm(game) as gm:
        await gm.press(":fight die=20,15,10,1", "<enter>", "<escape>", "J")
        assert game.status()["fight"]["order"][:2] == ["Brann", "Mira"]
        await gm.press("FF")
        assert game.status()["fight"]
        await gm.press("y")
        assert "No fight is under way" in gm.text


async def test_the_mouse_picks_rows_keys_answers_and_tabs(demo):
    async with as_gm(demo) as gm:
        await gm.click("Lurker")
        assert "Lurker" in gm.selected
        await gm.click("w wound")
        await gm.click("critical")
        assert demo.status()["characters"]["Lurker"]["wounds"][0]["kind"] == "critical"
        await gm.click("Contests")
        assert "Mira 2–1 Ferryman" in gm.text


async def test_a_row_follows_what_only_the_gm_knows(demo):
    async with as_gm(demo) as gm:
        for line, shown in (
            ("hide bandit3", "hidden"),
            ("effect bandit3 cursed secret", "cursed (secret)"),
            ("init bandit3 5", " 5 "),
        ):
            demo.do(line)
            await gm.settle()
            assert shown in gm.row("  Bandit 3")
