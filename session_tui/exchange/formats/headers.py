"""What a header means. Only a whole name counts, never a prefix: Speed is not Spellcraft, nor Dex Save Dex."""

import re
from contextlib import suppress
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.game.characters import fields
from session_tui.game.goods.coins import coin_names
from session_tui.game.sheets.field_table import keys_in
from session_tui.game.sheets.skills import skill_aliases, skill_names, speciality_key
from session_tui.names import fold
from session_tui.rules.aims import INITIATIVE
from session_tui.rules.model import Ruleset, Skill

COIN = "coin "
"""Begins the key of a column that counts one coin."""
MAX_HEADER = 200
SAVES = ("saves", "savingthrows")


class HeaderMeaning(NamedTuple):
    """What a column holds, to judge by its header."""

    key: str
    """A sheet's field, or one of the keys of `EVERYDAY`."""
    kind: str = ""
    """What the header says of its numbers: scores, modifiers, ranks or penalty."""
    rank: int = 0
    """Among columns that could hold the name, the lowest wins."""


PLAYER = HeaderMeaning("name", rank=2)
EVERYDAY = (
    (HeaderMeaning("name"), "name, names, character, characters, character name, char, char name, pc, pc name"),
    (HeaderMeaning("name"), "monster name, creature name, npc name, hero name, party member, party member name"),
    (
        HeaderMeaning("name", rank=1),
        "monster, monsters, creature, creatures, npc, npcs, pcs, hero, enemy, combatant, who",
    ),
    (PLAYER, "player, players, player name"),
    (HeaderMeaning("level"), "lvl, lv, character level, total level"),
    (HeaderMeaning("race"), "species, ancestry"),
    (HeaderMeaning("hp"), "health, hit points, hit point, hit pts, hps, health points"),
    (HeaderMeaning("max-hp"), "hit point maximum"),
    (HeaderMeaning("hit-dice"), "hit dice, hd, hp dice, hit points roll"),
    (HeaderMeaning("armor"), "armour"),
    (
        HeaderMeaning("armor", "penalty"),
        "armor penalty, armour penalty, armor check penalty, armour check penalty, acp",
    ),
    (HeaderMeaning("picks"), "specialities, specialties"),
    (HeaderMeaning("purse"), "money, coins"),
    (HeaderMeaning("notes"), "note, comment, comments, remarks, gm notes"),
    (HeaderMeaning("skills"), "skills"),
    (HeaderMeaning("benched"), "benched"),
    (HeaderMeaning("full-sheet"), "full sheet"),
)
_GOODS = (
    (HeaderMeaning("items"), "items, inventory, equipment, possessions, belongings"),
    (HeaderMeaning("owes"), "owes"),
)
_HIT_POINTS = {
    **dict.fromkeys(("max", "maximum", "total"), "max-hp"),
    **dict.fromkeys(("current", "cur", "curr", "now", "left", "remaining"), "current-hp"),
}
_MODIFIER = ("mod", "modifier", "bonus")


def _plain(header: str) -> str:
    return re.sub(r"[.:*#?()\[\]]", "", fold(header))


def _speciality(skill: Skill, word: str) -> str:
    """Stat blocks say “the planes” and “engineering” for planes and architecture-and-engineering."""
    word = re.sub("^the ", "", word, flags=re.IGNORECASE)
    known = skill.specialities.names if skill.specialities else ()
    holding = [name for name in known if word.lower() in name.split("-")]
    return holding[0] if len(holding) == 1 else speciality_key(skill, word)


class Vocabulary:
    """The headers that a ruleset understands."""

    entry, example = "character", "Name, Level, Dex, HP"
    sole_field = ""
    """What a plain value under a name stands for, in YAML or JSON."""

    def __init__(self, rules: Ruleset, for_bestiary: bool = True) -> None:
        """A bestiary's entries hold no items.

        There a column of items is kept as text. So is one headed Traits or Spells, which usually holds prose, unless
        its header is in small letters, as an export writes it.
        """
        self.rules, self.fight_keys = rules, keys_in(rules, "fights")
        own = [*((key, key) for key in keys_in(rules, "basics")), *fields.field_aliases(rules)]
        known = [
            *((name, HeaderMeaning(key)) for name, key in own),
            *((key, HeaderMeaning(key)) for key in (() if for_bestiary else self.fight_keys)),
            *((name, HeaderMeaning(COIN + coin)) for name, coin in coin_names(rules).items()),
            *(
                (name, meaning)
                for meaning, spellings in (*EVERYDAY, *(() if for_bestiary else _GOODS))
                for name in spellings.split(",")
            ),
        ]
        self._whole = {_plain(name): meaning for name, meaning in reversed(known)}
        self._skills = {_plain(name): key for name, key in [*skill_aliases(rules), *skill_names(rules)]}
        self._seen: dict[str, HeaderMeaning | None] = {key: HeaderMeaning(key) for key in self.fight_keys}

    def meaning(self, header: str) -> HeaderMeaning | None:
        if header not in self._seen:
            is_possible = len(header) <= MAX_HEADER
            self._seen[header] = (self._whole.get(_plain(header)) or self._qualified(header)) if is_possible else None
        return self._seen[header]

    def key(self, header: str) -> str:
        return meaning.key if (meaning := self.meaning(header)) else ""

    def skill(self, name: str) -> str:
        return self._skills.get(_plain(name), "")

    def is_skill(self, key: str) -> bool:
        rules = self.rules
        return key not in rules.stats and key not in rules.abilities.names and bool(rules.rollable(key.split("/")[0]))

    def ungrouped(self, header: str) -> list[str]:
        """Knowledge (arcana, history) is two headers. Most are just themselves."""
        grouped = re.fullmatch(r"([^(]+)\((.+)\)", header) if len(header) <= MAX_HEADER else None
        skill = self.rules.skills.get(self.key(grouped[1].strip())) if grouped else None
        if not grouped or not skill or not skill.specialities:
            return [header]
        known = set(map(fold, skill.specialities.names))
        parts = [part.strip().removeprefix("and ") for part in re.split("[,;/]", grouped[2])]
        words = [word for part in parts for word in ([part] if fold(part) in known else part.split(" and "))]
        return [f"{grouped[1].strip()} ({word})" for word in words if word] or [header]

    def _qualified(self, header: str) -> HeaderMeaning | None:
        """A field with a word before or after it, as in Max HP, Dex mod, Sneak (Dex) or Craft: bowyer."""
        if aside := re.fullmatch(r"([^(:/]+)(?:\((.+)\)|[:/](.+))", header):
            base, word = self._whole.get(_plain(aside[1])), (aside[2] or aside[3]).strip()
            return base and (self._narrowed(base, _plain(word)) or self._with_aside(base, word))
        words = re.split(r"[\s_.-]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", header).strip(" .:"))
        for field, word in ((words[:-1], words[-1]), (words[1:], words[0])):
            if (base := self._whole.get(_plain("".join(field)))) and (meaning := self._narrowed(base, _plain(word))):
                return meaning
        return None

    def _narrowed(self, base: HeaderMeaning, word: str) -> HeaderMeaning | None:
        key = base.key
        if key == "hp" and word in _HIT_POINTS:
            return HeaderMeaning(_HIT_POINTS[word])
        if key in self.rules.abilities.names and word in ("score", *_MODIFIER):
            return HeaderMeaning(key, "scores" if word == "score" else "modifiers")
        if self.is_skill(key) and word in ("rank", "ranks", "total", *_MODIFIER):
            return HeaderMeaning(key, "ranks" if word.startswith("rank") else "modifiers")
        if key == INITIATIVE and word in _MODIFIER:
            return HeaderMeaning(key, "modifiers")
        return base if key in self.rules.stats and word == "total" else None

    def _with_aside(self, base: HeaderMeaning, word: str) -> HeaderMeaning | None:
        """The aside may repeat the field, give a skill's key ability, or be a speciality."""
        other = self._whole.get(_plain(word))
        if other == base or (other and other.key in self.rules.abilities.names and self.is_skill(base.key)):
            return base
        skill = self.rules.skills.get(base.key)
        if skill and skill.specialities:
            with suppress(Refusal):
                own = skill.specialities.own_ranks
                return HeaderMeaning(f"{base.key}/{_speciality(skill, word)}") if own else base
        return None
