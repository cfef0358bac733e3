import ledger
import pytest

from session_tui.storage import catalog
from session_tui.storage.campaign import Campaign


@pytest.fixture
def folder():
    return catalog.create("Ferry", ledger.opening())


@pytest.fixture
def campaign(folder):
    with Campaign.open(folder) as opened:
        yield opened
