from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from browsers import browse, chromium
from phones import Served

__all__ = ["browse", "chromium"]


@asynccontextmanager
async def serving(game, caplog):
    """A hosted game. A fault that the host only logs fails the test too."""
    hosting = Served(game)
    yield hosting
    await hosting.close()
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
async def served(game, caplog):
    async with serving(game, caplog) as hosting:
        yield hosting


@pytest_asyncio.fixture(loop_scope="module")
async def site(game, caplog):
    """A hosted game on the browser's event loop."""
    async with serving(game, caplog) as hosting:
        yield hosting
