"""Whatever the size, the names and the keys, a screen draws whole lines and never fails."""

import random
from itertools import cycle

import pytest
from monkey import ODD_NAMES, SIZES, STROKES, check_frame
from sitting import as_gm, as_guest

from session_tui import lobby
from session_tui.game.seat import Seat
from session_tui.rules.load import SHIPPED
from support.game import Game

MOVES = ["up", "down", "down", "left", "right", "enter", "enter", "escape", "escape", "escape", "tab", "end", " "]


@pytest.mark.parametrize(("ruleset", "role"), [*zip(SHIPPED, cycle(["gm", "player", "watcher"])), ("", "gm")])
async def test_random_keys_at_every_size(ruleset, role, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    game = Game(lobby.create_demo(ruleset) if ruleset else lobby.create("Empty"))
    for name in ODD_NAMES if ruleset else ODD_NAMES[:1] * (role == "player"):
        game.do(
            f'add "{name}" hp=5\ntask "{name} {name[:9]}" "{name}" str 10 time=9d' + f'\njoin "{name}"' * bool(ruleset)
        )
    seat = Seat(role, next(iter(game.state.characters)) if role == "player" else "", remote=True)
    chance = random.Random(f"{ruleset} {role}")
    async with as_guest(game, seat) as sitter:
        for step in range(50):
            stroke = chance.choice(chance.choice([STROKES, MOVES, "1234567"] if step % 3 else [MOVES]))
            sitter.post(stroke if len(stroke) == 1 else f"<{stroke}>")
            if step % 5 == 0:
                await sitter.resize(*chance.choice(SIZES))
                check_frame(sitter)
    game.close()
    assert not caplog.text


async def test_names_are_text_and_an_escape_code_never_reaches_the_terminal(new_game):
    game = new_game("\n".join(f'add "{name}"' for name in ODD_NAMES))
    async with as_gm(game, (100, 30)) as gm:
        await gm.click("[@click=app.quit]x")
        assert "[@click=app.quit]x" in gm.selected
        assert "[/]" in gm.text
        await gm.paste("note \x1b[31mred")
        assert gm.prompt == "note �[31mred"


async def test_a_long_name_gives_way_before_its_number(new_game):
    game = new_game(f'npc "{ODD_NAMES[-1]}" x2 +1\nfight\neffect æth* "{ODD_NAMES[-1]}"')
    async with as_gm(game) as gm:
        assert "… 1 " in gm.text
        assert "… 2 " in gm.text


async def test_without_colour_the_selection_and_the_tab_are_still_marked(demo, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with as_gm(demo) as gm:
        segments = [segment for strip in gm.strips for segment in strip]
        colours = {colour for segment in segments for colour in (segment.style.color, segment.style.bgcolor)}
        assert all(colour is None or colour.is_default for colour in colours)
        reversed_text = "".join(segment.text for segment in segments if segment.style.reverse)
        assert "Fight" in reversed_text
        assert "Mira" in reversed_text
        await gm.press("w")
        assert "light" in "".join(part.text for strip in gm.strips for part in strip if part.style.reverse)


async def test_the_side_log_comes_and_goes_with_the_width(demo):
    async with as_gm(demo, (140, 40)) as gm:
        assert "╮╭─ Log" in gm.rows[2]
        await gm.resize(80, 24)
        await gm.appears("\n╭─ Log")
        assert gm.rows[-1].rstrip().endswith("? help")
