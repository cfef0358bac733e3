import gc
import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support.game import PARTY, Game

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Python would spend a tenth of the run looking for garbage, mostly among the modules."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(300_000, 50)


def pytest_xdist_auto_num_workers():
    """Two more than there are cores, since many tests wait for a terminal, a client or a browser."""
    return (os.cpu_count() or 1) + 2


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data folder."""
    monkeypatch.setenv("SESSION_TUI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_waiting_for_the_drive(monkeypatch):
    """Only a power cut could tell. Saves are still real files, and the programs that tests start still wait."""
    monkeypatch.setattr("os.fsync", lambda _: None)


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


@pytest.fixture
def capped():
    """Fails a fuzz test that hangs or swells. The caps are far above normal use, so they do not time anything."""
    if sys.platform != "linux":
        yield
        return
    import resource

    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (in_use + 2**29, before[1]))
    signal.signal(signal.SIGPROF, lambda *_: pytest.fail("It used a minute of processor time"))
    signal.setitimer(signal.ITIMER_PROF, 60)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)
    resource.setrlimit(resource.RLIMIT_AS, before)
