"""The Fight tab, as the GM, a player and a watcher see it."""

import re

import pytest
from sitting import as_gm, as_guest

from session_tui.game.seat import Seat

HEROES = ("Ada", "Bo", "Cy", "Di", "Ed")


def in_order(game, *names):
    """Start a fight in this order, with the first to act."""
    game.do("\n".join(["fight", *(f'init "{name}" {90 - at}' for at, name in enumerate(names))]))
    while game.status()["fight"]["turn"] != names[0]:
        game.do("next")
    return game


@pytest.fixture
def skirmish(new_game):
    """5e: Ada, three goblins and Bo."""
    party = "add Ada hp=20 ac=15\nadd Bo hp=20 ac=12\nweapon Ada Sword +5 1d4\nnpc Goblin x3 +2 hp=40 ac=13"
    return in_order(new_game(party, "5e"), "Ada", "Goblin 1", "Goblin 2", "Goblin 3", "Bo")


def in_turn(game):
    return [game.state.combatants[key] for key in game.state.order]


def hit_points(game):
    return [who.hp for who in game.state.characters.values() if who.npc]


async def test_a_deed_is_written_in_its_box_and_on_the_card(skirmish):
    skirmish.do("attack Ada goblin1 die=2\nact move runs\nact free shouts")
    async with as_gm(skirmish) as gm:
        assert gm.row("Init").split() == ["Init", "Name", "Health", "AC", "Act", "Bonus", "Move", "React"]
        assert [box.strip() for box in re.findall(r"\[(.*?)\]", gm.row("▎ Ada"))] == ["Sword", "", "runs", ""]
        assert re.search("Act: Sword +Bonus: not spent +Move: runs +Free: shouts", gm.text)
        assert "hits Goblin 65%" in gm.text


async def test_long_names_and_effects_leave_the_boxes_their_room(skirmish):
    skirmish.do('rename Bo "Bo the Exceedingly Long of Name"\neffect Ada Unaccountably-Blessed +1\nhp Ada temp=10')
    async with as_gm(skirmish) as gm:
        assert gm.row("▎ Bo").count("]") == 4


async def test_a_full_action_fills_both_halves_and_the_next_round_empties_them(new_game):
    game = in_order(new_game("add Ada dex=2\nnpc Orc +3"), "Orc", "Ada")
    game.do("next\nact full waits")
    async with as_gm(game) as gm:
        assert re.search(r"evade \+2 +\[ +waits +\]", gm.row("▎ Ada"))
        await gm.press("n")
        assert re.search(r"\[ +\]\[ +\]", gm.row("▎ Ada"))


async def test_copies_share_a_row_and_the_turn_steps_through_those_standing(skirmish):
    skirmish.do("hp goblin2 -40\nhp goblin3 -25")
    async with as_gm(skirmish) as gm:
        assert "▉×▄ 2 up" in gm.row("▸ Goblin ×3")
        await gm.press("n")
        assert "▶" in gm.row("Goblin ×3") and "Goblin 1's turn · then Goblin 3" in gm.text
        await gm.press("n", "<down>", "<right>")
        assert "▶" not in gm.row("▾ Goblin ×3") and "▶" in gm.row("15/40")


async def test_a_new_turn_selects_the_likely_target(skirmish):
    skirmish.do("next\nattack goblin1 Bo die=2\nnext\nnext\nnext\nnext")
    async with as_gm(skirmish) as gm:
        assert "Goblin ×3" in gm.selected
        await gm.press("n")
        assert "Bo" in gm.selected
        await gm.press("n")
        assert "Ada" in gm.selected


async def test_aiming_at_a_closed_group_asks_which_one_or_all(skirmish):
    skirmish.do("hp goblin* -5")
    async with as_gm(skirmish) as gm:
        await gm.press("<enter>", "heal fully", "<enter>")
        assert hit_points(skirmish) == [35, 35, 35]
        await gm.press("goblin 2", "<enter>")
        assert hit_points(skirmish) == [35, 40, 35]
        await gm.press("<enter>", "heal fully", "<enter>", "all", "<enter>")
        assert hit_points(skirmish) == [40, 40, 40]


@pytest.mark.parametrize("name", [None, "Ada", "Ed"])
async def test_a_crowded_fight_shows_the_turn_the_next_ones_own_row_and_two_deeds(new_game, name):
    foes = [f"{letter}ork" for letter in "FGHJKLMNPQRSTVW"]
    people = [*(f"add {hero} hp=20" for hero in HEROES), *(f"npc {foe} +1 hp=9" for foe in foes)]
    order = [*HEROES[:4], *foes, HEROES[4]]
    game = in_order(new_game("\n".join(people), "5e"), *order)
    async with as_guest(game, game.seat(name)) if name else as_gm(game) as seat:
        for acting, following in zip(order, [*order[1:], order[0]], strict=True):
            game.do(f"act move runs-{acting}\nact bonus ducks-{acting}")
            await seat.settle()
            assert [acting in row for row in seat.rows[1:] if "▶" in row] == [True]
            heading = seat.row(f"turn · then {following}")
            assert ("Your" if acting == name else acting) in heading
            assert not name or "20/20" in seat.row(f"▎ {name}")
            log = "\n".join(seat.rows[seat.place_of("─ Log")[1] :])
            assert f"runs-{acting}" in log and f"ducks-{acting}" in log
            game.do("next")


@pytest.mark.parametrize("role", ["player", "watcher"])
async def test_a_guest_sees_none_of_an_npcs_numbers(skirmish, role):
    skirmish.do("set goblin* ac=17 tactics=flees\nnpc Shade +1 hidden\nnext")
    seat = skirmish.seat("Ada") if role == "player" else Seat("watcher", "", True)
    async with as_guest(skirmish, seat, (140, 40)) as guest:
        await guest.press("<home>", "<down>", "<right>", "<down>")
        assert "unhurt" in guest.selected and "Goblin 1" in guest.selected
        tab = "\n".join(guest.rows[1:20])
        assert not re.search(r"\b17\b|\b40\b|%|flees|Shade|End the fight", tab)


async def test_a_player_can_end_their_turn_from_a_foes_row(skirmish):
    async with as_guest(skirmish, skirmish.seat("Ada")) as ada:
        assert "Ada" in ada.selected
        await ada.press("<down>", "<enter>", "end t", "<enter>")
        assert skirmish.status()["fight"]["turn"] == "Goblin 1"


async def test_a_turn_takes_three_keys_and_a_groups_attack_asks_for_the_target(skirmish):
    async with as_gm(skirmish) as gm:
        await gm.press("a")
        assert all(f"Goblin {n}" in gm.row("Target") for n in (1, 2, 3))
        await gm.press("<right>", "<enter>", "n", "a", "<enter>", "n")
        aims = [[skirmish.state.characters[key].name for key in each.targets] for each in in_turn(skirmish)]
        assert aims[:2] == [["Goblin 2"], ["Ada"]] and "Goblin 2's turn" in gm.text


async def test_rows_start_and_end_a_fight_and_move_someone_in_it(new_game):
    game = new_game("add Ada hp=9 initiative=40\nnpc Orc +1 hp=9", "5e")
    async with as_gm(game) as gm:
        await gm.press("2", "<enter>", "<enter>", "<enter>")
        assert game.status()["fight"]["order"] == ["Ada", "Orc"] and "Orc" in gm.selected
        await gm.press("<enter>", "move up", "<enter>")
        assert game.status()["fight"]["order"] == ["Orc", "Ada"]
        await gm.press("<end>", "<up>", "<enter>", "<enter>")
        assert game.status()["fight"] is None and "Start a fight" in gm.selected


async def test_the_odds_show_beside_play_until_esc(skirmish):
    async with as_gm(skirmish) as gm:
        await gm.press("<end>", "<up>", "<enter>", "odds", "<enter>")
        await gm.appears("The party wins")
        run = gm.table.query_one("#odds")._run
        await gm.press("n")
        assert all(part in gm.text for part in ("Goblin 1's turn", "from before the last change"))
        await gm.press("<escape>")
        assert "The party wins" not in gm.text
        assert all(worker.wait(10) is not None for worker in (run.workers if run else ()))


async def test_a_row_counts_death_saves_and_the_card_has_tactics(skirmish):
    skirmish.do("hp Bo 0\ncheck Bo death-save die=3\nset goblin* tactics=Flees\nnext")
    async with as_gm(skirmish, (140, 40)) as gm:
        assert "1/3 fail" in gm.row(" 0/20")
        assert "Flees" in "".join(row[:90] for row in gm.rows[gm.place_of("Goblin 1's turn ·")[1] :][:4])


async def test_marked_rows_share_a_deed_and_the_next_turn_clears_the_marks(skirmish):
    async with as_gm(skirmish) as gm:
        await gm.press("<right>", "<down>", " ", "<down>", " ", "d", "7", "<enter>")
        assert hit_points(skirmish) == [33, 40, 33]
        await gm.press("n")
        assert "✓" not in gm.text


async def test_a_player_attacks_with_arrows_and_enter(skirmish):
    async with as_guest(skirmish, skirmish.seat("Ada")) as ada:
        await ada.press("<down>", "<enter>", "<enter>", "<enter>")
        assert "[Sword" in ada.row("▎ Ada")
        assert in_turn(skirmish)[0].targets == (skirmish.id_of("Goblin 1"),)


async def test_a_round_of_five_heroes_against_eleven_goblins_takes_few_keys(new_game):
    party = "\n".join(f"add {name} hp=90 ac=15\nweapon {name} Sword +5 1d4" for name in HEROES)
    game = new_game(f"{party}\nnpc Goblin x11 +2 hp=40 ac=13\nweapon gob* Knife +4 1d4", "5e")
    game.do("fight die=20,19,18,17,16,1")
    keys = ["a", "<enter>", "n"] * 5 + ["<down>"] * 5 + ["<enter>"] * 3 + ["n"]
    async with as_gm(game) as gm:
        await gm.press(*keys)
        assert re.search(r"Goblin ×11 +Knife → 5 +\d+ of 11 hit", gm.text)
    assert len(keys) <= 35
    assert [each.spent_on for each in in_turn(game)] == [(), *[("Sword",)] * 4, *[("Knife",)] * 11]
    assert (game.state.turn.round, game.status()["fight"]["turn"]) == (2, "Ada")


async def test_zones_show_only_once_someone_is_moved(skirmish):
    async with as_gm(skirmish) as gm:
        assert "Zone" not in gm.text
        assert "m move" not in gm.rows[-1]
        await gm.choose_row("Ada")
        await gm.press("m", "Bridge", "<enter>")
        assert re.search("─ Bridge ─+\n  Ada", gm.text)
        assert "Zone" in gm.row("Init")
        assert "m move" in gm.rows[-1]
        await gm.choose_row("Bo")
        await gm.press("m", "br", "<enter>")
        assert "Ada, Bo" in gm.text
        await gm.press("u", "u")
        assert "Zone" not in gm.row("Init")
