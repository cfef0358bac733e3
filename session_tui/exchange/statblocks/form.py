"""A creature as any file gives it: text under fixed labels. Readers of files fill it in, and `entries.py` reads it."""

from dataclasses import dataclass, field
from typing import Any

from session_tui.game.model.bestiary import BETWEEN_PARAGRAPHS, CHALLENGE, SECTIONS

TRAITS, ACTIONS, BONUS_ACTIONS, REACTIONS, LEGENDARY_ACTIONS, OTHER_TEXT = SECTIONS
ARMOR_CLASS, HIT_POINTS, INITIATIVE, PROFICIENCY = "Armor Class", "Hit Points", "Initiative", "Proficiency Bonus"
SAVES, SKILLS = "Saving Throws", "Skills"
DEFENCES = RESISTANCES, IMMUNITIES, VULNERABILITIES = "Resistances", "Immunities", "Vulnerabilities"
ATTACK, FULL_ATTACK, SPECIAL_QUALITIES = "Attack", "Full Attack", "Special Qualities"
"""The third edition's lines."""
MAX_PARAGRAPH = 4000
"""A longer one is kept as text, and not searched for rules."""

_SPELLINGS = {
    TRAITS: "traits specialabilities specialtraits",
    ACTIONS: "actions attacks",
    BONUS_ACTIONS: "bonusactions",
    REACTIONS: "reactions",
    LEGENDARY_ACTIONS: "legendaryactions",
    RESISTANCES: "resistances resistance damageresistances damageresistance",
    IMMUNITIES: "immunities immunity damageimmunities damageimmunity conditionimmunities conditionimmunity",
    VULNERABILITIES: "vulnerabilities vulnerability damagevulnerabilities damagevulnerability",
    CHALLENGE: "challenge challengerating challengeratingtext challengeratingdecimal cr",
    ATTACK: "attack",
    FULL_ATTACK: "fullattack",
    SPECIAL_QUALITIES: "specialqualities",
}
_LABELS = {spelling: label for label, spellings in _SPELLINGS.items() for spelling in spellings.split()}


@dataclass
class Paragraph:
    """One trait or action, or a piece of text between them, which has no title."""

    section: str
    title: str
    text: str

    def __str__(self) -> str:
        return f"{self.title}. {self.text}" if self.title else self.text


@dataclass
class WrittenCreature:
    """One creature, cut into its parts and still all text."""

    name: str
    kind: str = ""
    """Its line of size, type and alignment."""
    stats: dict[str, str] = field(default_factory=dict)
    """By label, each as a stat block would word it."""
    abilities: str = ""
    paragraphs: list[Paragraph] = field(default_factory=list)
    others: dict[str, Any] = field(default_factory=dict)
    """The keys of YAML or JSON that have no place above."""
    base: str = ""
    """The name of an entry from which it takes whatever it does not say."""

    @property
    def sections(self) -> dict[str, str]:
        """The text of each section that it has, as an entry keeps it."""
        own = {section: [str(each) for each in self.paragraphs if each.section == section] for section in SECTIONS}
        return {section: BETWEEN_PARAGRAPHS.join(texts) for section, texts in own.items() if texts}

    def add(self, label: str, text: str) -> None:
        """Give a line, or more of one, as when immunities to damage and to conditions are listed apart."""
        self.stats[label] = f"{self.stats[label]}; {text}".strip() if self.stats.get(label) else text


def bare_key(header: str) -> str:
    """A header or a key without its case and separators, so that hit_points and Hit Points are one."""
    return "".join(filter(str.isalnum, header.lower()))


def label_for(header: str) -> str:
    """The section, or the line about fighting, that a column or a key stands for. Empty for any other."""
    return _LABELS.get(bare_key(header), "")
