"""Characters, as they are saved."""

from session_tui.game.model.checks import Check
from session_tui.game.model.combat import Blow, Turn
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import NO_ONE, NO_PAGE, NO_ZONE, CharacterId, PageId, ZoneId
from session_tui.game.model.powers import Pool, Power
from session_tui.game.model.records import Entity, Record
from session_tui.rules.model import Modifier

CRITICAL = "critical"
"""Among a character's immunities: no hit on them is a critical one."""
HEALING, TEMPORARY = "healing", "temp-hp"
"""Among a feature's immunities: its bearer regains no hit points, and gains no temporary ones."""


class Wound(Record, frozen=True, kw_only=True):
    kind: str
    penalty: int
    taken: int
    heals: int
    """The clock at which it heals."""
    saved: int = 0
    """The seconds that the best treatment so far took off."""
    treated: bool = False


class Effect(Record, frozen=True, kw_only=True):
    """Something that lasts on a character for a while, and may modify their rolls."""

    name: str
    modifiers: tuple[Modifier, ...] = ()
    """Its own, in place of any that its condition has. Their aims are as `rules/aims.py` makes them."""
    resists: tuple[str, ...] = ()
    once: bool = False
    until_rest: bool = False
    restores: int = 0
    """Hit points that come back if it runs its course."""
    secret: bool = False
    ends: int | None = None
    burns: bool = False
    """It is a light or the like: the header shows what is left of it, and the clock stops when it ends."""
    anchor: CharacterId = NO_ONE
    """In a fight, the character at whose place in the order it ends."""
    until: CharacterId = NO_ONE
    """The character whose next turn is its last."""
    early: bool = False
    """It ends as that turn begins instead."""
    last_turn: bool = False
    condition: str = ""
    """The key of the ruleset's condition or effect whose rules it brings."""
    value: int = 0
    damage: str = ""
    heals: str = ""
    """The dice of `damage` and `heals` are rolled as each of the bearer's turns begins."""
    outside_fights: bool = False
    """What it does each turn goes on outside a fight, even if it has no end. Only an older save has any without."""
    save: str = ""
    dc: int = 0
    """The bearer rolls `save` against `dc` as each of their turns ends, and a success ends the effect.

    Without `save`, `dc` is what it takes to escape a hold.
    """
    worsens: str = ""
    worse_lasts: str = ""
    """The condition that replaces it if that save fails, and how long that lasts, as a power has them."""
    by: CharacterId = NO_ONE
    """Whoever sustains it."""
    concentration: str = ""
    """The name of what they concentrate on to keep it up, if they must."""
    giver: CharacterId = NO_ONE
    """Whoever gave it, if its rule asks."""
    slot: int | None = None
    """The level at which it was cast, if a spell gave it."""
    choice: str = ""
    """What its caster chose, for a spell that can be used again."""
    part_of: str = ""
    """The name of the effect that came with it from one attack or spell, and with which it ends."""

    @property
    def has_modifier(self) -> bool:
        return any(each.gives_terms or each.adjusts_check or each.fails for each in self.modifiers)


class LastRoll(Record, frozen=True, kw_only=True):
    """A check or a missed attack that has changed nothing, and whose die can still be rolled again."""

    check: Check
    blow: Blow | None = None
    """What it lands, if it is an attack."""
    modifier: int = 0
    """All that was openly added to the die."""
    ceiling: int | None = None
    """With disadvantage, the die that is not rolled again."""
    clock: int = 0
    turn: Turn | None = None
    their_hp: int | None = None
    """The target's, as it was rolled."""


class Character(Entity, frozen=True, kw_only=True):
    """A player's character or an NPC: the sheet, and how they are now."""

    id: CharacterId
    name: str
    npc: bool = False
    improvised: bool = False
    """An NPC without a full sheet. It counts as trained in everything, and `ranks` holds whole modifiers."""
    bonus: int | None = None
    """An improvised character's modifier for every other roll."""
    level: int = 1
    classes: tuple[tuple[str, int], ...] = ()
    """The key of each and their level in it, their first class first. Those levels add up to `level`."""
    feats: tuple[str, ...] = ()
    casting: str = ""
    """The ability that they cast with, in place of their class's."""
    race: str = ""
    size: str = ""
    kind: str = ""
    abilities: dict[str, int] = {}
    ranks: dict[str, int] = {}
    """By skill, or by skill/speciality."""
    tiers: dict[str, str] = {}
    picks: tuple[str, ...] = ()
    """Each as skill/speciality."""
    gear: tuple[str, ...] = ()
    armor: int = 0
    stats: dict[str, int] = {}
    notes: str = ""
    hp: int | None = None
    max_hp: int | None = None
    added_hp: int = 0
    """How much of `max_hp` comes from effects and things, and goes with them."""
    rolled_hp: int = 0
    """How much more the hit dice that they rolled for levels gave than the fixed values would have."""
    temp_hp: int = 0
    nonlethal: int = 0
    """Damage that knocks them out once it is more than their hit points."""
    stable: bool = False
    dead: bool = False
    """Killed outright. Death by hit points alone is worked out by `sheet.is_dead`."""
    resists: dict[str, int] = {}
    """By type of damage, how much is taken off. With 0, half is."""
    immune: tuple[str, ...] = ()
    """Types of damage, conditions and CRITICAL."""
    vulnerable: tuple[str, ...] = ()
    reduction: str = ""
    """Against weapons, such as 10/silver."""
    stopped_by: tuple[str, ...] = ()
    """The types of damage and qualities of weapon that their regeneration is no help against."""
    traits: tuple[str, ...] = ()
    tactics: str = ""
    powers: tuple[Power, ...] = ()
    last_attack: str = ""
    last_roll: LastRoll | None = None
    """Kept only while they have something to roll it again with."""
    shot_last: tuple[str, ...] = ()
    """The kinds of ammunition that they have run out of at some time, and so are known to count."""
    reacts: dict[str, str] = {}
    """By the folded name of a reaction, ALWAYS or NEVER. They are asked about any other."""
    pools: tuple[Pool, ...] = ()
    spent: dict[str, int] = {}
    """How much is spent from each pool, by its folded name."""
    xp: int = 0
    """An NPC's is what beating it is worth."""
    wounds: tuple[Wound, ...] = ()
    effects: tuple[Effect, ...] = ()
    purse: dict[str, int] = {}
    owes: int = 0
    """In the smallest coin. Income pays it off first."""
    items: tuple[Item, ...] = ()
    repeats: dict[str, int] = {}
    """Counts of checks that get harder, as `plans/repeats.py` keeps them."""
    repeated_at: dict[str, int] = {}
    disturbed_at: int | None = None
    """When they last fought, lost hit points or came round, spent from a pool, or got up from a night's rest."""
    drawn_at: dict[str, int] = {}
    """When each pool that lasts a day was first spent from, for someone who takes no nightly rest."""
    away_until: int = 0
    """The clock at which they come off the road. Their tasks wait until then."""
    granted_until: int = 0
    """The clock up to which their player can begin tasks without asking the GM."""
    zone: ZoneId = NO_ZONE
    """It counts only while they are in its scene, as `places.zone_of` knows."""
    benched: bool = False
    down: bool = False
    hidden: bool = False
    copy_of: str = ""
    """The name that a hidden copy is numbered under once it is revealed."""

    scene: PageId = NO_PAGE
    """The id of the scene's page, for an NPC who belongs to one."""
    off_stage: bool = False
    """They are in another scene than the present one."""
    apart: PageId | None = None
    """The id of that scene's page, if any of the party are there."""

    @property
    def unseen(self) -> bool:
        """Whether no player knows anything of them."""
        return self.hidden or (self.off_stage and self.apart is None)

    @property
    def plain_name(self) -> str:
        """An NPC's name without a number at its end, which is what its copies share."""
        base, _, number = self.name.rpartition(" ")
        return base if self.npc and base and number.lstrip("?").isdecimal() else self.name

    @property
    def penalties(self) -> int:
        return sum(wound.penalty for wound in self.wounds)
