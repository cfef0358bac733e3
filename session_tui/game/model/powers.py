"""Attacks, spells and pools, as they are saved on a sheet."""

from session_tui.game.model.records import Record

NO_ROLL = "none"
MAX_STEPS = 20
"""The attacks that one action can make."""
TURN, FIGHT, DAY, REST = "turn", "fight", "day", "rest"
"""What refills a pool, beside the ruleset's own rests."""
SAVE, THEIR_TURN, THEIR_START = "save", "their-turn", "their-start"
UNTIMED = (SAVE, TURN, THEIR_TURN, THEIR_START)
"""The ways for a power's conditions to end other than by the clock.

They are a save, the end of the user's next turn, the end of the target's, and its start.
"""
DRAINED = "drained"
"""The name of the effect that holds what has been taken off someone's maximum hit points."""
HIT, MELEE_HIT, HARMED, SPELL, TURN_END, LEAVES = "hit", "melee-hit", "harmed", "spell", "turn-end", "leaves"
TRIGGERS = (HIT, MELEE_HIT, HARMED, SPELL, TURN_END, LEAVES)
"""The moments that can allow a reaction: its owner is hit or harmed, a foe casts or leaves, or another's turn ends."""
READY = "ready"
"""The moment of a readied action, which any attack or spell can be used at."""
ASK, ALWAYS, NEVER = "ask", "always", "never"
HALF = "half"
SELF, FRIENDS = "self", "friends"
"""Whom a power can be meant for, other than foes."""
CASES = ADVANTAGE, BLOODIED, FOE_BLOODIED, HOLDING = "advantage", "bloodied", "foe-bloodied", "holding"
"""When a hit can deal other dice: with advantage, with its user or its target at half hit points, or on one held."""


class Pool(Record, frozen=True, kw_only=True):
    """Something counted, such as spell slots or a wand's charges. How much is spent is kept apart, on the sheet."""

    name: str
    size: int
    per: str = ""
    recharge: int = 0
    """The least roll of a d6, as a turn begins, that refills it."""
    dawn: str | None = None
    """For the charges of the things of its name, which keep their own count: the dice of those that return at dawn."""


class AttackStep(Record, frozen=True, kw_only=True):
    """One attack of several that are made in one action."""

    name: str
    modifier: int = 0


class Power(Record, frozen=True, kw_only=True):
    """A saved attack or spell. `notation.py` reads and writes it as words."""

    name: str
    is_spell: bool = False
    bonus: int | None = None
    """The whole modifier of its attack roll. Without one, the sheet's counts."""
    roll: str = ""
    """The check that it attacks with, or NO_ROLL."""
    against: str = ""
    """The defender's stat that it must reach, if not the usual one."""
    ranged: bool = False
    damage: str = ""
    """As `powers/damage.py` writes it. Like `heals`, `dc` and `count`, it may hold a {formula}."""
    heals: str = ""
    instead: str = ""
    case: str = ""
    """A hit deals `instead` in place of its first dice, in the one of CASES that `case` names."""
    qualities: tuple[str, ...] = ()
    """What it counts as against damage reduction, such as silver."""
    properties: tuple[str, ...] = ()
    """The words that its attack roll always has: a speciality, circumstances, and the ruleset's properties."""
    threat: int | None = None
    times: int | None = None
    """`threat` is the least natural roll for a critical hit and `times` its multiplier, if not the ruleset's."""
    wound: str = ""
    dr: int | None = None
    save: str = ""
    """A check's name. With an attack roll, it is only against what the hit inflicts."""
    or_save: str = ""
    """Another check, which a target makes in its place if they are better at that."""
    dc: str = ""
    half: bool = False
    inflicts: tuple[str, ...] = ()
    """Conditions."""
    escape: int = 0
    """What it takes to escape a hold that it inflicts, if not its `dc`."""
    only: tuple[str, ...] = ()
    """Whom it inflicts them on, in the words of `sheets/bodies.py`."""
    lasts: str = ""
    """A time, one of UNTIMED, or one of each with a comma between them. A time may hold a {formula}."""
    worsens: str = ""
    worse_lasts: str = ""
    """The condition that replaces what it inflicts if the save to end that fails, and its `lasts`."""
    drains: str = ""
    """The type of its damage that also comes off the target's maximum hit points."""
    stays: str = ""
    """How long it goes on itself, whatever it inflicts: a time, or ALWAYS. An effect of its name stands for it."""
    again: str = ""
    """While it stays, it can be used again for this kind of action alone."""
    aim: str = ""
    """SELF or FRIENDS. With no target named it is then for its user, and their side makes no save against it."""
    choose: tuple[str, ...] = ()
    """The words of which its user picks one: one for each thing that it inflicts, or else types of damage."""
    takes: str = ""
    """How long it takes to cast, if that is more than a turn."""
    ritual: bool = False
    concentration: bool = False
    extra: bool = False
    """Its damage is added to that of another attack's hit."""
    once: bool = False
    """It can be added only once in a turn, whoever's it is."""
    count: str = ""
    """How many times one action uses it."""
    makes: tuple[AttackStep, ...] = ()
    action: tuple[str, ...] = ()
    """What it spends of a turn, if not the usual."""
    pool: str = ""
    cost: int = 1
    uses: int = 0
    per: str = ""
    recharge: int = 0
    """With `uses`, it has a pool of its own name, which `per` or `recharge` refills."""
    level: int = 0
    """The least spell slot that it takes."""
    words: str = ""
    """A command line for a check or task that must succeed first, or for the effect that it gives."""
    note: str = ""
    when: str = ""
    """One of TRIGGERS, which makes it a reaction."""
    guard: int = 0
    """What it adds to the number that a hit on its user must reach: for that one hit, or for the time in `lasts`."""
    reduces: str = ""
    """What it takes off the damage of that hit: HALF, or dice."""
    cancels: bool = False
    """The spell that it answers does nothing, unless its caster makes the `save`."""
    refunds: bool = False
    """A spell that it cancels takes no slot."""
    is_aimed: bool = False
    """The feature that gives it does something to each target."""

    @property
    def time(self) -> str:
        """How long it lasts on the clock, if that is what ends it."""
        return self.lasts.removeprefix(self.ending).removeprefix(",")

    @property
    def ending(self) -> str:
        """The one of UNTIMED that ends what it inflicts, if any does."""
        first = self.lasts.partition(",")[0]
        return first if first in UNTIMED else ""

    @property
    def chooses_effect(self) -> bool:
        return bool(self.choose) and len(self.choose) == len(self.inflicts)

    @property
    def needs_target(self) -> bool:
        return bool(self.makes or (self.has_result and not (self.heals or self.aim or self.again)))

    @property
    def is_an_attack(self) -> bool:
        return self.rolls_to_hit or bool(self.save)

    @property
    def gives_effect(self) -> bool:
        return self.words.lower().startswith("effect")

    @property
    def has_result(self) -> bool:
        """Whether it does anything to a target, apart from what its `words` do."""
        return (
            bool(self.damage or self.heals or self.wound or self.inflicts or self.save or self.is_aimed)
            or self.rolls_to_hit
        )

    @property
    def rolls_to_hit(self) -> bool:
        if self.roll or self.bonus is not None:
            return self.roll != NO_ROLL
        is_other = self.is_spell or self.save or self.heals or self.makes or self.words or self.extra
        is_other = is_other or (self.when and not (self.damage or self.wound))
        return not is_other and bool(self.damage or self.wound or not (self.note or self.inflicts))
