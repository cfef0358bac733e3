import pytest
from hosted import Hosted, Probe
from openssh import Clients
from session_tui.screens import link

from session_tui.remote.host import Host


@pytest.fixture(autouse=True)
def quick_eyes(monkeypatch):
    """A test sees another seat's change the moment that it is made."""
    monkeypatch.setattr(link, "REACTION_SECONDS", 0)


@pytest.fixture
async def clients(tmp_path):
    started = Clients(tmp_path)
    yield started
    started.close()


@pytest.fixture
def hostable(game):
    """A game that could host, and does not."""
    game.table.hosting = Host(game.table, Probe)
    return game


@pytest.fixture
async def hosted(game, clients):
    yield Hosted(game, clients)
    await game.table.wind_down()
