import pytest

from session_tui import lobby
from support.game import Game


@pytest.fixture(autouse=True)
def coloured(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def demo():
    """Worldgate's demo: round 2, and Mira's turn."""
    game = Game(lobby.create_demo())
    yield game
    game.close()
