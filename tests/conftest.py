import pytest
from hypothesis import HealthCheck, settings

from support.game import PARTY, Game

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data folder."""
    monkeypatch.setenv("SESSION_TUI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def new_game():
    games = []

    def make(script="", ruleset="worldgate", seed=1):
        games.append(Game.new(script, ruleset, seed))
        return games[-1]

    yield make
    for game in games:
        game.close()


@pytest.fixture
def game(new_game):
    """Worldgate, with Mira, Brann, Teth and a Guard."""
    return new_game(PARTY)
