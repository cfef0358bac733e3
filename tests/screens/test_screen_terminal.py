"""The installed program in a real pseudo-terminal."""

import os
import select
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pyte
import pytest

from session_tui import lobby
from session_tui.table import Table
from support.game import Game, told

fcntl, pty, termios = (pytest.importorskip(name) for name in ("fcntl", "pty", "termios"))
LAUNCH = "from session_tui.cli import main; main()"
LEFT_BUTTON, WHEEL_DOWN = 0, 65
CRASH = "from session_tui.screens import own_keys; own_keys.OwnKeys._help = lambda keys: 1 / 0; "

SUSPEND_WHILE_WRITING = """
import signal
from session_tui.screens import own_keys
def suspend(keys):
    with keys._screen.app._driver._writer_thread._queue.mutex:
        signal.raise_signal(signal.SIGTSTP)
own_keys.OwnKeys._help = suspend
"""


class Terminal:
    def __init__(self, folder, before=""):
        self.fd, inner = pty.openpty()
        fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        env = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        command = [sys.executable, "-c", before + LAUNCH, "play", str(folder)]
        self.process = subprocess.Popen(
            command, stdin=inner, stdout=inner, stderr=inner, env=env, start_new_session=True
        )
        os.close(inner)
        self.screen, self.raw = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)

    def until(self, text):
        deadline = time.monotonic() + 30
        while text not in "\n".join(self.screen.display):
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self.read()

    def read(self):
        if select.select([self.fd], [], [], 0.1)[0]:
            data = os.read(self.fd, 65536)
            self.raw += data
            self.stream.feed(data)

    def exit_code(self):
        """What it writes is read meanwhile, since it cannot end while that waits."""
        deadline = time.monotonic() + 30
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                if select.select([self.fd], [], [], 0.1)[0]:
                    self.raw += os.read(self.fd, 65536)
        return self.process.poll()

    def send(self, text):
        os.write(self.fd, text.encode())


@pytest.fixture
def launch():
    terminals = []

    def start(folder, before=""):
        terminals.append(Terminal(folder, before))
        terminals[-1].until("? help")
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.process.kill()
        terminal.process.wait()


def test_one_read_of_keys_is_applied_in_order_and_quitting_exits_0(launch):
    folder = lobby.create_demo()
    terminal = launch(folder)
    terminal.send(
        ":note ab\x7fc\rnote two\r\x1bn:\x1bf:\x1b2n\x1b[A\rdelay\r:note a line that runs past thirty-two letters\r"
    )
    terminal.send("\x1b[200~end\nend\n\x1b[201~")
    terminal.until("1 more pasted line")
    terminal.send("\x1bq\r")
    assert terminal.exit_code() == 0
    game = Game(folder)
    texts = [told(entry)[0].text for entry in game.table.campaign.newest_first()][6::-1]
    game.close()
    assert texts == [
        "Note: ac",
        "Note: two",
        "Teth's turn",
        "Teth takes a full action",
        "Bandit 1's turn",
        "Bandit 1 delays",
        "Note: a line that runs past thirty-two letters",
    ]


def test_a_bare_shift_a_bad_byte_and_a_bad_sequence_are_no_keys(launch):
    terminal = launch(lobby.create_demo())
    terminal.send(":zzz\r")
    terminal.until("to mend this line")
    os.write(terminal.fd, b"\x1b[57441;2u\xff\x1b[9999999u")
    terminal.send("Note é\r")
    terminal.until("Note: é")


def test_the_screen_is_drawn_again_after_suspending_in_the_midst_of_a_write(launch):
    terminal = launch(lobby.create_demo(), SUSPEND_WHILE_WRITING)
    terminal.send("?")
    deadline = time.monotonic() + 30
    while os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG) == (0, 0):
        assert time.monotonic() < deadline
        terminal.read()
    while select.select([terminal.fd], [], [], 0)[0]:
        os.read(terminal.fd, 65536)
    terminal.screen.reset()
    terminal.process.send_signal(signal.SIGCONT)
    terminal.until("[2 Fight]")
    terminal.until("? help")
    terminal.send("n")
    terminal.until("Teth's turn")


def test_a_closed_terminal_ends_the_process_and_frees_the_campaign(launch):
    """It is not the process's controlling terminal, so not even a signal says that it has gone."""
    folder = lobby.create_demo()
    terminal = launch(folder)
    os.close(terminal.fd)
    terminal.process.wait(30)
    Table.open(folder).close()


def test_a_crash_is_one_sentence_and_a_failing_exit_code(launch, home):
    terminal = launch(lobby.create_demo(), CRASH)
    terminal.send("?")
    terminal.until("The screen failed")
    assert terminal.exit_code() == 1
    assert b"Traceback" not in terminal.raw
    assert "ZeroDivisionError" in (home / "session-tui.log").read_text()


def test_a_terminals_own_mouse_codes_click_and_scroll(launch):
    terminal = launch(lobby.create_demo())

    def point(button, text):
        y, row = next((y, row) for y, row in enumerate(terminal.screen.display, 1) if text in row)
        place = f"\x1b[<{button};{row.index(text) + 1};{y}"
        terminal.send(f"{place}M" + f"{place}m" * (button == LEFT_BUTTON))

    assert b"\x1b[?1006h" in terminal.raw
    point(LEFT_BUTTON, "Party")
    terminal.until("› ▸ ▎ Mira")
    point(WHEEL_DOWN, "› ▸ ▎ Mira")
    terminal.until("› ▸ ▎ Brann")
    point(LEFT_BUTTON, "Teth")
    terminal.until("› ▸ ▎ Teth")


def with_editor(launch, tmp_path, script):
    """The program with the page Mill open, and an editor that notes which file it was given."""
    (editor := tmp_path / "editor.sh").write_text(f'echo "$1" > "{tmp_path}/given"\n{script}\n')
    game = Game.new("page Mill A wheel.")
    game.close()
    own_terminal = "import fcntl, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); "
    terminal = launch(game.folder, own_terminal + f"import os; os.environ['VISUAL'] = 'sh {editor}'; ")
    terminal.send(":page Mill\r\x1b")
    terminal.until("yours alone")
    terminal.send("\reditor\r")
    return terminal, game


def test_what_an_editor_writes_after_it_has_returned_is_saved_or_waits_as_a_draft(launch, tmp_path):
    terminal, game = with_editor(launch, tmp_path, "")
    terminal.until("Nothing has changed yet")
    path = Path((tmp_path / "given").read_text().strip())
    for text in ("A broken wheel.", "A mended wheel."):
        path.write_text(text)
        terminal.until(text)
    terminal.send("q\r")
    assert terminal.exit_code() == 0
    game = Game(game.folder)
    gm = game.connect()
    assert (gm.notebook().page("Mill").text, gm.desk.drafts()) == ("A mended wheel.", [])
    path.write_text("No wheel.")
    assert [(each.text, each.replaces) for each in gm.desk.drafts()] == [("No wheel.", "A mended wheel.")]
    game.close()


def test_ctrl_c_stops_the_editor_and_not_the_game(launch, tmp_path):
    terminal, _ = with_editor(launch, tmp_path, 'echo Half > "$1"; echo Waiting; exec sleep 60')
    terminal.until("Waiting")
    terminal.send("\x03")
    terminal.until("was stopped")
    terminal.send("\redit\r")
    terminal.until("Half")


def test_an_editor_that_waits_has_its_text_saved_and_leaves_no_file(launch, tmp_path):
    terminal, _ = with_editor(launch, tmp_path, 'echo "A new wheel." > "$1"')
    terminal.until("A new wheel.")
    assert not Path((tmp_path / "given").read_text().strip()).exists()
