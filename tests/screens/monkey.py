"""A seeded monkey at one seat's real screen, while the other seats change the game under it."""

import re
from contextlib import closing

from session_tui.screens.keyboard.keys import KEYS
from session_tui.screens.widgets.header import MIN_HEIGHT, MIN_WIDTH
from sitting import as_guest
from textual import events

from session_tui import lobby
from session_tui.game.seat import Seat
from session_tui.quoting import quoted
from session_tui.rules.load import SHIPPED
from session_tui.text import width
from support.game import Game
from support.improviser import Improviser

ODD_NAMES = [
    "[/]",
    "[@click=app.quit]x",
    "灰色の魔法使いガンダルフの弟子の弟子",
    "Æthelflæd of the Most Remarkably Long Name",
]
STROKES = sorted({stroke.replace("space", " ") for key in KEYS for stroke in key.default.split()} - {"q"})
MOVES = ["up", "down", "down", "left", "right", "enter", "enter", "tab", "shift+tab", "end", "pagedown", "backspace"]
PASTES = ["", "\n\n", "李明 🎲 e\u0301", '"', "\x1b[2J\t", "x" * 5000, "sneak 15", "str 12 time=1d", "12", "next\nnext"]
SIZES = [(MIN_WIDTH, MIN_HEIGHT), (60, 17), (80, 24), (100, 30), (120, MIN_HEIGHT), (MIN_WIDTH, 50), (160, 50)]


def check_frame(sitter):
    """Every row is as wide as the screen, and every frame is closed and has something in it."""
    picture = f"{sitter.app.size}\n{sitter.text}"
    assert [width(row) for row in sitter.rows] == [sitter.app.size.width] * sitter.app.size.height, picture
    screen = sitter.app.screen
    if not (screen.is_modal or any(options.display for options in screen.query("CompletionList"))):
        assert picture.count("╭") == picture.count("╰"), picture
        assert not re.search("^╭.*\n╰", picture, re.MULTILINE), picture


class Monkey(Improviser):
    def __init__(self, game, sitter, seed):
        super().__init__(game, seed)
        self.sitter, self.app = sitter, sitter.app

    def press(self, *keys):
        self.sitter.post(*(key if len(key) == 1 else f"<{key}>" for key in keys))

    def point(self, *kinds):
        x, y = self.number(0, self.app.size.width - 1), self.number(0, self.app.size.height - 1)
        for kind in kinds:
            self.sitter.point(kind, x, y)

    def type_a_line(self):
        me = self.sitter.table.table.me
        line = self.players_line(quoted(me.name)) if me else self.any(self.line, self.line, self.mangled)()
        self.press("escape", "escape", ":")
        self.app.post_message(events.Paste(line))
        self.press(*self.any(["enter", "escape"], ["enter"], ["backspace", "tab"]))

    def upheaval(self):
        """What takes away the thing that a pane or a dialog is showing."""
        state = self.game.state
        return self.any(
            f"{self.any('remove', 'hide', 'bench', 'leave')} {self.any(self.who(), self.who(), '*')}",
            f"drop {self.title(state.tasks | state.contests)}",
            f"rules reload {self.any(*SHIPPED)} force",
            f'rename {self.who()} "{self.any(*ODD_NAMES)}"',
            self.any("end", "fight"),
            "undo",
            "undo",
        )

    def size(self):
        return self.any(self.any(*SIZES), (self.number(MIN_WIDTH, 200), self.number(MIN_HEIGHT, 60)))

    async def step(self):
        if self.random.random() < 0.1:
            await self.sitter.resize(*self.size())
        self.any(
            *[lambda: self.press(self.any(*STROKES))] * 2,
            *[lambda: self.press("enter", *["down"] * self.number(0, 9), "enter")] * 3,
            *[lambda: self.press(*self.random.choices(MOVES, k=self.number(1, 3)))] * 3,
            lambda: self.press("escape", "escape", self.any(*"12345")),
            *[lambda: self.press("escape")] * 2,
            *[lambda: self.point(events.MouseDown, events.MouseUp)] * 3,
            lambda: self.point(self.any(events.MouseScrollUp, events.MouseScrollDown)),
            lambda: self.app.post_message(events.Paste(self.any(*PASTES))),
            self.type_a_line,
            *[lambda: self.game.send(self.line())] * 2,
            *[lambda: self.game.send(self.upheaval())] * 2,
        )()
        await self.sitter.settle()
        assert self.app.is_running
        check_frame(self.sitter)


async def rampage(ruleset, role, seed, steps):
    """Without a ruleset the campaign is new. Every seat is remote, so that none can reach a file or open a port."""
    with closing(Game(lobby.create_demo(ruleset)) if ruleset else Game.new("add Ada")) as game:
        for name in ODD_NAMES if ruleset else ():
            game.do(f'add "{name}" hp=5\ntask "{name} {name[:9]}" "{name}" str 10 time=9d')
            game.do(f'join "{name}"' if game.state.turn else "fight")
        seat = Seat(role, next(iter(game.state.characters)) if role == "player" else "", remote=True)
        async with as_guest(game, seat) as sitter:
            sitter.app.exit = lambda: None
            monkey = Monkey(game, sitter, f"{ruleset} {role} {seed}")
            for _ in range(steps):
                await monkey.step()
