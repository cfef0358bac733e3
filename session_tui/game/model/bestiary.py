"""Creatures and encounters, as they are saved."""

from msgspec import Struct

from session_tui.game.model.ids import EncounterId
from session_tui.game.model.records import Entity, Record

CHALLENGE, TYPE = "Challenge", "Type"
CHALLENGE_HEADERS = ("challenge", "challenge rating", "cr")
SECTIONS = ("Traits", "Actions", "Bonus Actions", "Reactions", "Legendary Actions", "Other text")
"""The details that hold a stat block's paragraphs, with BETWEEN_PARAGRAPHS between them."""
BETWEEN_PARAGRAPHS = " ¶ "


class CreatureGroup(Record, frozen=True, kw_only=True):
    name: str
    count: int = 1
    hidden: bool = False


class Encounter(Entity, frozen=True, kw_only=True):
    id: EncounterId
    title: str
    groups: tuple[CreatureGroup, ...]


class Creature(Struct, frozen=True, omit_defaults=True):
    """An entry of the bestiary, from which any number of NPCs can be made."""

    name: str
    fields: dict[str, str] = {}
    """As `characters/fields.py` reads them. The hit points are a number."""
    dice: str = ""
    """For each copy's hit points."""
    details: dict[str, str] = {}
    """What no rule uses, such as its habitat."""
    full_sheet: bool = False

    def _detail(self, *headers: str) -> str:
        return next((text for header, text in self.details.items() if header.lower() in headers), "")

    @property
    def challenge(self) -> str:
        return self._detail(*CHALLENGE_HEADERS)

    @property
    def kind(self) -> str:
        """Such as Large Dragon."""
        return self._detail(TYPE.lower())

    @property
    def shown(self) -> dict[str, str]:
        """The fields, with the hit points and their dice first."""
        stated = self.fields.get("hp", "")
        hp = f"{stated} ({self.dice})" if stated and self.dice else stated or self.dice
        return ({"hp": hp} if hp else {}) | {key: text for key, text in self.fields.items() if key != "hp"}


class Volume(Struct, frozen=True, omit_defaults=True):
    """One change to the bestiary: the entries that it adds or replaces, and the names that it takes out."""

    creatures: tuple[Creature, ...] = ()
    forgotten: tuple[str, ...] = ()
