"""A campaign's remembered ways in. They are no part of its save, which may be a stranger's and must open no tunnel."""

import logging
from functools import cached_property

import msgspec

from session_tui.commands.hosting import Entrances
from session_tui.files import refusing, write_atomically
from session_tui.remote.invites import private_file

logger = logging.getLogger(__name__)


class EntranceFile:
    """Where one campaign's web=, address= and via= are kept between evenings."""

    def __init__(self, campaign_id: str) -> None:
        self._path = private_file("entrances", campaign_id)

    @cached_property
    def entrances(self) -> Entrances:
        """A file that cannot be read opens nothing."""
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=Entrances)
        except FileNotFoundError:
            pass
        except (OSError, msgspec.MsgspecError, UnicodeError):
            logger.exception("The remembered web=, address= and via= cannot be read")
        return Entrances()

    def keep(self, entrances: Entrances) -> None:
        if entrances != self.entrances:
            with refusing("That could not be remembered.", self._path.parent):
                write_atomically(self._path, msgspec.json.encode(entrances), private=True)
            self.entrances = entrances
