import shutil
import threading

import pytest
from session_tui.screens import link

from session_tui import lobby
from support.game import Game


@pytest.fixture(autouse=True)
def coloured(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def quick_eyes(monkeypatch):
    """A test sees another seat's change the moment that it is made."""
    monkeypatch.setattr(link, "REACTION_SECONDS", 0)


@pytest.fixture(scope="session")
def built_demo(tmp_path_factory):
    """A data folder, and the demo in it. Playing its script takes longer than most tests do."""
    home = tmp_path_factory.mktemp("demo")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SESSION_TUI_HOME", str(home))
        return home, lobby.create_demo().relative_to(home)


@pytest.fixture
def demo(built_demo, home):
    """Worldgate's demo: round 2, and Mira's turn."""
    built_in, folder = built_demo
    game = Game(shutil.copytree(built_in, home, dirs_exist_ok=True) / folder)
    yield game
    game.close()


@pytest.fixture
def slow(game, monkeypatch):
    """An advance stays at 40% until this is set."""
    may_finish, work_out = threading.Event(), game.table.work_out

    def held(seat, line, on_progress=None, manuscript=None):
        if on_progress:
            on_progress(0.4)
            may_finish.wait(20)
        return work_out(seat, line, on_progress, manuscript)

    monkeypatch.setattr(game.table, "work_out", held)
    yield may_finish
    may_finish.set()


def clock(game):
    return game.table.campaign.head.state.clock
