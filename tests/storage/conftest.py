import ledger
import pytest

from session_tui.storage import catalog
from session_tui.storage.campaign import Campaign


@pytest.fixture(autouse=True)
def scratch_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SESSION_TUI_HOME", str(tmp_path / "home"))


@pytest.fixture
def folder(scratch_home):
    return catalog.create("Ferry", ledger.opening())


@pytest.fixture
def campaign(folder):
    with Campaign.open(folder) as opened:
        yield opened
