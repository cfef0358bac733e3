import pytest
from browsers import browse
from phones import Served

__all__ = ["browse"]


@pytest.fixture
async def served(game, caplog):
    """A fault that the host only logs fails the test too."""
    hosting = Served(game)
    yield hosting
    await hosting.close()
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
