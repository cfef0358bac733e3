"""A stat block's paragraphs as traits, pools, saved attacks and spells."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.exchange.statblocks import casting
from session_tui.exchange.statblocks import form as labels
from session_tui.exchange.statblocks.actions import A_ROUND, ActionReader
from session_tui.exchange.statblocks.figures import key_for
from session_tui.exchange.statblocks.form import MAX_PARAGRAPH, Paragraph
from session_tui.exchange.statblocks.phrases import Prose, loose
from session_tui.exchange.statblocks.routines import RoutineReader
from session_tui.game.model.powers import HIT, MELEE_HIT, TURN, TURN_END, Power
from session_tui.game.powers import arsenal, notation, pools
from session_tui.game.powers.kinds import MAX_NOTE
from session_tui.game.sheets import conditions
from session_tui.game.sheets.field_table import MAX_TRAITS
from session_tui.grammar.readers import tidy_name
from session_tui.names import fold
from session_tui.rules.model import NO_ACTION, Ruleset
from session_tui.structs import replace
from session_tui.text import brief, plain_signs

_ONCE_A_ROUND = (
    r"(?:failure or success : )?the [a-z\s-]{1,30} can't take this action again until the start of its next turn"
)
_ADDS_TO_ARMOR = (
    r"the [a-z\s-]{1,30} adds ([1-9]) to its AC against (?:that|the|one melee) attack"
    r"(?: that would hit it|, possibly causing (?:it|the attack) to miss)?"
)
_OFFERS_A_CHOICE = re.compile(r"one of the following (?!spell)[a-z ]{1,30}[.:]$")
_ACTIONS = {labels.BONUS_ACTIONS: "bonus", labels.REACTIONS: "reaction"}
USUAL_LEGENDARY_ACTIONS = 3
"""For files that list them without the opening sentence, which has their number."""

Retelling = Callable[[str, str], str]
"""From a paragraph's title and its unread text, the note that its attack is to carry."""


class BlockPart(NamedTuple):
    """One line or paragraph of a stat block, for the preview."""

    section: str
    name: str
    rule: str
    """How it is played. Empty if nothing in it was read as a rule."""
    text: str
    """What was not read as a rule."""


class _Title(NamedTuple):
    """A paragraph's title, taken apart into its name and what its brackets say."""

    name: str
    limit: list[str]
    """The words for how often it can be used."""
    cost: str
    remark: str


def _read_title(title: str) -> _Title:
    name, _, aside = title.partition("(")
    prose = Prose(aside.rstrip(") "))
    limit = []
    if found := prose.pluck(r"recharge ([1-6])(?: - 6)?(?! \d| -)"):
        limit = [f"recharge={found[1]}"]
    elif found := prose.pluck(r"(\d{1,2}) / (day|turn)"):
        limit = [f"uses={found[1]}", f"per={found[2].lower()}"]
    elif found := prose.pluck("recharges? after a (short or )?long rest"):
        limit = ["uses=1", f"per={'rest' if found[1] else 'long'}"]
    cost = prose.pluck(r"costs (\d) actions")
    name = re.sub("(?<=[a-z])(?=[A-Z])", " ", name.replace(",", " ").replace(";", " "))  # Its spaces may be lost.
    return _Title(" ".join(name.split()), limit, cost[1] if cost else "", prose.unread)


@dataclass
class Features:
    """The traits, pools, attacks and spells of one creature, gathered from its paragraphs."""

    rules: Ruleset
    actions: ActionReader
    retell: Retelling
    fields: dict[str, str]
    _powers: dict[str, tuple[Power, str]] = field(default_factory=dict)
    _pools: dict[str, str] = field(default_factory=dict)
    _traits: list[str] = field(default_factory=list)
    _menus: list[str] = field(default_factory=list)
    """The limited actions that only introduce a choice of others."""
    _free: list[str] = field(default_factory=list)
    """The actions with no attack roll that a Multiattack may include: those with no limit and no condition to meet."""

    def read(self, paragraphs: Sequence[Paragraph]) -> list[BlockPart]:
        """Attacks and lists of spells are read first, since the other paragraphs speak of them."""
        parts: dict[int, BlockPart] = {}
        places: dict[str, int] = {}
        menus = (_read_title(each.title) for each in paragraphs if _OFFERS_A_CHOICE.search(each.text[:MAX_PARAGRAPH]))
        self._menus = [title.name for title in menus if title.limit]
        legendary = [each for each in paragraphs if each.section == labels.LEGENDARY_ACTIONS]
        if legendary and all(each.title for each in legendary):
            self._pool(labels.LEGENDARY_ACTIONS, f"{USUAL_LEGENDARY_ACTIONS} per=turn")
        for step in (self._direct, self._derived):
            for at, each in enumerate(paragraphs):
                with suppress(Refusal):
                    if at not in parts and len(each.text) <= MAX_PARAGRAPH and (part := step(each)):
                        parts[at] = part
                places |= {key: at for key in self._powers if key not in places}
        ordered = [self._powers[key] for key in sorted(places, key=lambda key: places[key])]
        ordered.sort(key=lambda each: each[0].action == (NO_ACTION,))
        lists = {
            "weapons": "; ".join(entry for power, entry in ordered if not power.is_spell),
            "spells": "; ".join(entry for power, entry in ordered if power.is_spell),
            "pools": "; ".join(notation.entry_of(name, words) for name, words in self._pools.items()),
            "traits": ",".join(self._traits),
        }
        self.fields |= {key: text for key, text in lists.items() if text}
        return [parts.get(at) or BlockPart(p.section, p.title, "", p.text) for at, p in enumerate(paragraphs)]

    @property
    def can_act(self) -> bool:
        """Whether any action that was read does something that the rules can play."""
        powers = (power for power, _ in self._powers.values())
        return any(each.damage or each.save or each.heals or each.inflicts or each.is_spell for each in powers)

    def _note(self, *remarks: str) -> list[str]:
        note = "; ".join(filter(None, remarks)).replace('"', "”")
        return [f'note="{brief(note, MAX_NOTE)}"'] if note else []

    def _pool(self, name: str, words: str) -> str:
        notation.read_pool(self.rules, tidy_name(name), words)
        if len(self._pools) >= pools.MAX_POOLS:
            raise Refusal("There are too many pools.")
        self._pools[name] = words
        return notation.entry_of(name, words)

    def _add(self, name: str, words: Sequence[str], spell: str = "") -> str:
        """Gives its words without the note. `spell` is the one in the ruleset's list that they add to."""
        if len(self._powers) >= arsenal.MAX_POWERS:
            raise Refusal("There are too many attacks.")
        copies = (name if n == 1 else f"{name} {n}" for n in range(1, arsenal.MAX_POWERS + 2))
        name = tidy_name(next(each for each in copies if fold(each) not in self._powers))
        base = (arsenal.from_lists(self.rules, spell, True) if spell else None) or Power(
            name=name, is_spell=bool(spell)
        )
        power = notation.read_power(self.rules, replace(base, name=name), " ".join(words))
        written = " ".join(words) if fold(name) == fold(spell) else notation.power_words(power)
        self._powers[fold(name)] = power, notation.entry_of(name, written)
        return notation.power_words(replace(power, note=""))

    def _timing(self, paragraph: Paragraph, title: _Title, prose: Prose) -> list[str]:
        """What it spends, and how often it can be used."""
        words = list(title.limit) or self._shared_limit(paragraph, title)
        if not words and prose.pluck(_ONCE_A_ROUND):
            words = ["uses=1", "per=turn"]
        if paragraph.section == labels.LEGENDARY_ACTIONS and labels.LEGENDARY_ACTIONS in self._pools:
            words += [f'pool="{labels.LEGENDARY_ACTIONS}"', *([f"cost={title.cost}"] if title.cost else [])]
            words.append(f"when={TURN_END}")
        if paragraph.section in (labels.TRAITS, labels.LEGENDARY_ACTIONS):
            return [*words, f"action={NO_ACTION}"]
        kind = _ACTIONS.get(paragraph.section)
        return [*words, f"action={kind}"] if kind in self.rules.actions.kinds else words

    def _shared_limit(self, paragraph: Paragraph, title: _Title) -> list[str]:
        """Fire Breath spends the uses of the Breath Weapons that it is a choice of."""
        kind = title.name.rpartition(" ")[2]
        menus = (name for name in self._menus if name != title.name and kind and kind in name)
        return [f'pool="{name}"' for name in menus if paragraph.section == labels.ACTIONS][:1]

    def _direct(self, paragraph: Paragraph) -> BlockPart | None:
        """A paragraph that can be understood by itself. None for one that must wait for the others."""
        section, prose, title = paragraph.section, Prose(paragraph.text), _read_title(paragraph.title)
        if section == labels.LEGENDARY_ACTIONS and not title.name:
            found = prose.has(r"uses : (\d)(?!\d)|can take (\d) legendary action")
            rule = self._pool(section, f"{found[1] or found[2]} per=turn") if found else ""
            return BlockPart(section, "", rule, paragraph.text)
        if section == labels.OTHER_TEXT or not title.name:
            return BlockPart(section, paragraph.title, "", paragraph.text)
        if prose.has(r"(?:at will|/day|/day each|slots?\)) :") and (part := self._spells(paragraph, title)):
            return part
        if section == labels.REACTIONS and (part := self._guard(paragraph, title)):
            return part
        action = self.actions.read(prose)
        trait = self._trait(title, paragraph.text) if section == labels.TRAITS else None
        if not action.words:
            return None if trait is None else BlockPart(section, paragraph.title, trait, paragraph.text)
        if action.lasts == A_ROUND and section not in (labels.ACTIONS, labels.BONUS_ACTIONS):
            action.lasts = TURN  # It is used in someone else's turn, from which a round would be too long.
            action.facts.append("over as its own next turn starts")
        timing, after = self._timing(paragraph, title, prose), f"{title.name} Save"
        remarks = [*action.facts, *([f"on a hit, use {after}"] if action.follow_up else []), title.remark]
        note = self._note(*remarks, self.retell(title.name, prose.unread))
        rule = self._add(title.name, [*action.words, *timing, *note])
        if action.follow_up:
            words = [*action.follow_up.words, f"action={NO_ACTION}", *self._note(*action.follow_up.facts)]
            rule += f", then {self._add(after, words)}"
        if not timing and not self.actions.names_a_condition(re.split("(?i)failure", paragraph.text)[0]):
            self._free += [] if action.roll else [title.name]
        return BlockPart(section, paragraph.title, rule, prose.unread)

    def _guard(self, paragraph: Paragraph, title: _Title) -> BlockPart | None:
        """A reaction that adds to its user's armor class against one hit."""
        prose = Prose(paragraph.text)
        if not (found := prose.pluck(_ADDS_TO_ARMOR)):
            return None
        when = MELEE_HIT if prose.has("melee attack") else HIT
        prose.pluck(r"trigger : the [a-z\s-]{1,30} is hit by an? (?:melee )?attack roll")
        prose.pluck("response :")
        words = [f"when={when}", f"guard={found[1]}", *self._timing(paragraph, title, prose)]
        rule = self._add(title.name, [*words, *self._note(title.remark, self.retell(title.name, prose.unread))])
        return BlockPart(paragraph.section, paragraph.title, rule, prose.unread)

    def _trait(self, title: _Title, text: str) -> str:
        """Gives what the ruleset makes of it, if anything."""
        if title.limit and title.limit[0].startswith("uses=") and pools.rule_of(self.rules, title.name):
            return self._pool(title.name, " ".join(title.limit).removeprefix("uses="))
        name, key = tidy_name(title.name), conditions.key_named(self.rules.traits, title.name)
        if key and self.rules.traits[key].valued:
            if not (value := loose(r"regains (\d{1,3}) hit points at the start").search(plain_signs(text))):
                return ""
            name += f" {value[1]}"
            self._what_stops(Prose(text))
        if len(self._traits) >= MAX_TRAITS:
            return ""
        self._traits.append(name)
        return name if key else ""

    def _what_stops(self, prose: Prose) -> None:
        """The damage that keeps it from regenerating, and whether it can die only then."""
        found = prose.has(r"if the [a-z\s]{1,30}? takes ([a-z\s,]{1,100}), (?:this|that) trait does(?:n't| not)")
        if kinds := [kind for kind in self.rules.damage.types if found and kind in found[1].lower()]:
            self.fields.setdefault("stopped-by", ",".join(kinds))
        if prose.has("(?:dies|is destroyed) only if it starts its turn with 0"):
            self._traits += [each.name for each in self.rules.traits.values() if each.lingers and each.at.turn_start][
                :1
            ]

    def _derived(self, paragraph: Paragraph) -> BlockPart:
        """One that may speak of the others, as Multiattack does."""
        section, prose, title = paragraph.section, Prose(paragraph.text), _read_title(paragraph.title)
        if part := self._spells(paragraph, title):
            return part
        own = [power for power, _ in self._powers.values() if not (power.is_spell or power.action or power.uses)]
        attacks = [power for power in own if power.bonus is not None]
        routines = RoutineReader(attacks, self._free).read(prose)
        timing = self._timing(paragraph, title, prose)
        if not routines:
            note = self._note(title.remark, self.retell(title.name, paragraph.text)) or self._note(title.name)
            self._add(title.name, [*timing, *note])
            return BlockPart(section, paragraph.title, "", paragraph.text)
        note, rules = self._note(title.remark, self.retell(title.name, prose.unread)), []
        for routine in routines if not title.limit else routines[:1]:
            differs = next((step for step in routine if step not in routines[0]), routine[0])
            name = title.name if routine is routines[0] else f"{title.name} ({differs})"
            rules.append(self._add(name, [f'makes="{",".join(routine)}"', *timing, *note]))
        return BlockPart(section, paragraph.title, " or ".join(rules), prose.unread)

    def _spells(self, paragraph: Paragraph, title: _Title) -> BlockPart | None:
        prose = Prose(paragraph.text)
        if not (cast := casting.read(self.rules, prose, self.fields)):
            return None
        self.fields |= {key: text for key, text in cast.fields.items() if key not in self.fields}
        timing = [] if paragraph.section == labels.TRAITS else self._timing(paragraph, title, prose)
        timing = timing or list(title.limit)
        is_legendary = paragraph.section == labels.LEGENDARY_ACTIONS
        if title.limit and cast.spells[1:] and not is_legendary:  # They share their uses.
            size = title.limit if title.limit[1:] else ["1", *title.limit]
            self._pool(title.name, " ".join(size).removeprefix("uses="))
            timing = [f'pool="{title.name}"', *timing[len(title.limit) :]]
        for pool in cast.pools.items():
            self._pool(*pool)
        told = self.retell(title.name, prose.unread) if not cast.spells[1:] else ""
        usual_dc, names = self.fields.get(key_for(self.rules, "Spell DC"), ""), []
        for spell in cast.spells:
            listed = arsenal.from_lists(self.rules, spell.name, True)
            name = title.name if is_legendary and not cast.spells[1:] else listed.name if listed else spell.name
            name = f"{name} ({title.name})" if fold(name) in self._powers else name
            dc = [f"dc={cast.dc}"] if listed and listed.save and cast.dc not in ("", usual_dc) else []
            remarks = [
                "" if fold(spell.name) == fold(name.partition("(")[0]) else spell.name,
                listed.note if listed else "" if cast.dc in ("", usual_dc) else f"DC {cast.dc}",
                *(title.remark, self.retell(spell.name, spell.remark), told),
            ]
            is_noted = not listed or any(each != listed.note for each in filter(None, remarks))
            keys = {word.partition("=")[0] for word in spell.words}
            keys |= {"when"} if listed and (listed.words or listed.extra) else set()  # Those cannot be reactions.
            words = [*spell.words, *(word for word in timing if word.partition("=")[0] not in keys), *dc]
            with suppress(Refusal):
                self._add(name, [*words, *(self._note(*remarks) if is_noted else ())], spell.name)
                names.append(spell.name)
        rule = "casts " + ", ".join(names) if names else ""
        return BlockPart(paragraph.section, paragraph.title, rule, prose.unread if names else paragraph.text)
