"""The one dialog, worked as a hurried GM would."""

import pytest
from session_tui.screens import link
from session_tui.screens.forms.command import CommandDialog
from sitting import as_gm

PARTY = "add Mira hp=20 ac=12\nadd Brann hp=20 ac=12"


@pytest.fixture
def camp(new_game):
    return new_game(PARTY, "5e")


def is_open(seat):
    return isinstance(seat.app.screen, CommandDialog)


def newest(game):
    return next(game.connect().rows())


async def go_to(seat, label):
    """With ↓ alone."""
    for _ in range(40):
        if f"│ › {label}" in seat.text:
            return
        await seat.press("<down>")
    raise AssertionError(seat.text)


async def test_damage_is_a_key_a_number_and_enter_in_one_burst(camp):
    async with as_gm(camp) as gm:
        await gm.press("d", "7", "<enter>", "<down>", "d", "2", "<enter>")
        assert (camp.character("Mira").hp, camp.character("Brann").hp) == (13, 18)
        assert not is_open(gm)


async def test_enter_sends_nothing_while_an_answer_lacks_and_esc_changes_nothing(camp):
    seq = camp.table.campaign.head.seq
    async with as_gm(camp) as gm:
        await gm.press("d", "<down>", "<enter>")
        assert "│ › Damage" in gm.text
        assert "It still needs: Damage" in gm.text
        await gm.press("7", "<escape>")
        assert not is_open(gm)
    assert camp.table.campaign.head.seq == seq


async def test_a_check_with_a_target_a_tick_and_a_real_die_needs_only_arrows_and_enter(camp):
    async with as_gm(camp) as gm:
        await gm.press("c", "steal")
        await go_to(gm, "DC")
        await gm.press("11")
        assert "50%" in gm.rows[-3]
        while "[ ] Secret" not in gm.row("│ › "):
            await gm.press("<down>")
        await gm.press("secret", "<enter>")
        assert "[✓] Secret" in gm.text
        await go_to(gm, "Real dice")
        await gm.press("14", "<enter>")
    row = newest(camp)
    assert (row.who, row.what, row.numbers, row.lines[0].gm_only) == ("Mira", "Stealth", "14 v 11", True)


async def test_enter_stops_at_each_required_field_until_it_is_ready(camp):
    async with as_gm(camp) as gm:
        await gm.press("4", "+", "mira", "<enter>", "<enter>", "athl", "<enter>", "bra", "<enter>", "<enter>")
        assert not is_open(gm)
    assert "Mira · Athletics" in " ".join(line.text for line in newest(camp).lines)


async def test_a_new_character_keeps_what_was_typed_beside_a_mistake(new_game):
    game = new_game("", "5e")
    async with as_gm(game) as gm:
        await gm.press("+", "add a char", "<enter>", "Old Zed", "<down>", "4.5", "<down>", "<down>", "9", "<enter>")
        assert "✗" in gm.text
        assert "│ › Level" in gm.text
        await gm.press("3", "<enter>", "<enter>")
    assert (game.character("Old Zed").level, game.character("Old Zed").hp) == (3, 9)


async def test_a_mistake_that_the_rules_find_is_beside_its_field_and_no_key_is_shown(new_game):
    async with as_gm(new_game("", "5e")) as gm:
        await gm.press("+", "<enter>", "Zed", "<down>", "4", "<down>", "<down>")
        assert "=" not in gm.text
        await gm.press("lots", "<enter>")
        assert "✗" in gm.rows[gm.rows.index(gm.row("│ › Hit points")) + 1]


async def test_editing_a_sheet_sends_only_what_changed(camp):
    async with as_gm(camp) as gm:
        await gm.press("<enter>", "edit", "<enter>")
        await go_to(gm, "Level")
        await gm.press("5", "<enter>")
    assert next(camp.table.campaign.newest_first()).command == "set Mira level=5"


async def test_a_name_that_matches_nothing_is_not_dropped(camp):
    async with as_gm(camp) as gm:
        await gm.press("c", "stealthy", "<enter>")
        assert "Nothing here has that name" in gm.text
        await gm.press("<backspace>", "<enter>")
    assert newest(camp).what == "Stealth"


async def test_an_error_is_beside_its_field_and_loses_nothing(camp):
    async with as_gm(camp) as gm:
        await gm.press("c", "steal")
        await go_to(gm, "Real dice")
        await gm.press("25", "<enter>")
        y = gm.rows.index(gm.row("│ › Real dice"))
        assert "✗" in gm.rows[y] + gm.rows[y + 1]
        await gm.press("<backspace>", "<enter>")
    assert (newest(camp).what, newest(camp).numbers) == ("Stealth", "2")


@pytest.mark.parametrize(("keys", "name"), [(["pro"], "prone"), (["pro", "<backspace>"], "pro"), (["proud"], "proud")])
async def test_a_known_name_is_completed_and_any_other_is_kept(camp, keys, name):
    async with as_gm(camp) as gm:
        await gm.press("e", *keys, "<enter>")
    assert newest(camp).what.lower().split()[:2] == ["gains", name]


async def test_typing_on_more_goes_to_a_folded_field(camp):
    async with as_gm(camp) as gm:
        await gm.press("e", "lucky")
        await go_to(gm, "More…")
        await gm.press("modif", "<enter>", "+2")
        assert "+2" in gm.row("│ › Modifier")
        await gm.press("<enter>")
    assert "lucky (+2" in newest(camp).what


async def test_a_refusal_by_the_rules_keeps_it_open_and_can_be_overruled(demo):
    demo.do("effect Mira stunned")
    async with as_gm(demo) as gm:
        await gm.press("a", "<enter>")
        assert is_open(gm)
        assert "cannot act" in gm.text
        await gm.press("<enter>", "<enter>")
        assert "[ ] Overrule" in gm.row("│ › ")
        await gm.press("<right>", "<enter>", "<enter>")
        assert not is_open(gm)
    assert newest(demo).what.startswith("Longbow")


@pytest.mark.parametrize("steps", [0, 5, 9, 13])
async def test_it_never_covers_its_target(new_game, steps):
    game = new_game("\n".join(f"add Hero{letter} hp=9" for letter in "ABCDEFGHIJKLMN"))
    async with as_gm(game) as gm:
        await gm.press(*["<down>"] * steps)
        target = gm.selected
        await gm.press("c")
        await go_to(gm, "More…")
        await gm.press("<right>", "<pagedown>", "<pagedown>")
        assert target in gm.rows
        assert "│ › " in gm.text


async def test_enter_does_nothing_just_after_another_seat_changed_what_it_would_send(camp, monkeypatch):
    async with as_gm(camp) as gm:
        await gm.press("d", "7")
        monkeypatch.setattr(link, "REACTION_SECONDS", 60)
        camp.do("rename Mira Myra")
        await gm.settle()
        await gm.press("<enter>")
        assert "a moment ago" in gm.text
        monkeypatch.setattr(link, "REACTION_SECONDS", 0)
        await gm.press("<enter>")
    assert camp.character("Myra").hp == 13


async def test_enter_after_a_new_name_goes_on_through_the_empty_boxes(new_game):
    game = new_game("", "5e")
    async with as_gm(game) as seat:
        await seat.press("+", "<enter>", "Zed", "<enter>", "4", "<enter>", "rogue", "<enter>", "30", "<enter>")
        assert not is_open(seat)
    assert (game.character("Zed").level, game.character("Zed").max_hp) == (4, 30)


async def test_a_menu_entry_that_the_rules_refuse_opens_its_dialog_to_be_overruled(camp):
    camp.do("contest Mira athletics vs Brann athletics wins=5\nset Mira hp=5\ndamage Mira 50")
    async with as_gm(camp) as gm:
        await gm.press("4", "<enter>", "<enter>")
        assert is_open(gm)
        assert "Overrule" in gm.text


async def test_an_arrow_steps_from_the_number_that_an_empty_box_shows(new_game):
    game = new_game("add Dorn", "5e")
    async with as_gm(game) as gm:
        await gm.press("<enter>", "change the sheet", "<enter>")
        await go_to(gm, "Constitution")
        await gm.press("<right>")
        assert "[11 " in gm.row("│ › ")


async def test_a_name_typed_among_ticks_is_ticked_on_moving_on(camp):
    async with as_gm(camp) as gm:
        await gm.press("4", "<enter>", "bra", "<down>")
        assert "[✓] Brann" in gm.text
        await gm.press("<up>", "bra", "<down>")
        assert "[✓] Brann" in gm.text
