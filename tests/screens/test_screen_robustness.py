"""Whatever the size, the names and the keys, a screen draws whole lines and never fails."""

import random
from itertools import cycle

import pytest
from monkey import ODD_NAMES, SIZES, STROKES, check_frame
from session_tui.screens.styles import HUES, Palette, contrast
from sitting import as_gm, as_guest
from textual.color import Color
from textual.theme import BUILTIN_THEMES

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
            stroke = chance.choice(chance.choice([STROKES, MOVES, "12345"] if step % 3 else [MOVES]))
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


async def test_without_colour_the_selection_is_still_marked(demo, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with as_gm(demo) as gm:
        segments = [segment for strip in gm.strips for segment in strip]
        colours = {colour for segment in segments for colour in (segment.style.color, segment.style.bgcolor)}
        assert all(colour is None or colour.is_default for colour in colours)
        assert "›" in "".join(segment.text for segment in segments if segment.style.reverse)
        await gm.press("<home>", "<enter>", "dela")
        assert "Delay" in "".join(part.text for strip in gm.strips for part in strip if part.style.reverse)


async def test_the_card_is_at_the_side_from_120_columns(demo):
    async with as_gm(demo, (120, 32)) as gm:
        await gm.press("1")
        assert gm.place_of("─ Mira")[0] > 70
        await gm.resize(119, 32)
        assert gm.place_of("─ Mira")[0] == 0


@pytest.mark.parametrize("theme", [name for name, theme in BUILTIN_THEMES.items() if not theme.ansi])
def test_every_style_can_be_read_in_every_theme_and_none_is_green(theme):
    chosen = BUILTIN_THEMES[theme]
    styles = Palette(chosen, chosen.to_color_system().generate(), colourless=False, has_256=False)
    for letters in ("", "dim", *HUES):
        for ground in ("", "selected", "marked", "chip"):
            style = styles[f"{letters} {ground}"]
            assert contrast(Color.from_rich_color(style.color), Color.from_rich_color(style.bgcolor)) >= 4.5
    assert not [name for name in HUES if 70 < Color.from_rich_color(styles[name].color).hsl.h * 360 < 170]


@pytest.mark.parametrize("size", [(40, 12), (120, 12)])
async def test_the_smallest_screen_still_shows_a_player_their_row(demo, size):
    async with as_guest(demo, demo.seat("Mira"), size) as mira:
        assert "Mira" in mira.selected
        await mira.press(":check")
        check_frame(mira)
