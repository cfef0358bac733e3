"""A campaign's bestiary, kept in volumes outside the live file so that its size never slows a save."""

from collections.abc import Callable


class Bestiary:
    def __init__(self, shelve: Callable[[bytes], str], unshelve: Callable[[str], bytes]) -> None:
        self._shelve, self._unshelve = shelve, unshelve
