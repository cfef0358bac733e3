"""The one shape of a modifier, whether a skill has it, or a feature, or the line that gives an effect."""

from typing import Annotated

from msgspec import Meta

from session_tui.rules.model.base import Formula, Rule, Template, TimeTemplate


class Modifier(Rule, frozen=True, kw_only=True, omit_defaults=True):
    """A change to some rolls or numbers. Under `circumstances` it waits for its word."""

    to: tuple[str, ...] = ()
    """In a feature, what it is aimed at, and by default all checks. In a skill it is aimed at that skill.

    It takes checks, a skill with one of its words, groups, stats, abilities, `checks`, `skills`, `damage`, `max-hp`,
    `extra-attacks` and `critical-range`. `spell-damage` and `spell-healing` can name `slot`. For `damage-die` and
    `damage-face`, `base` is the least that a weapon's die has, or shows. `attackers` and `damage-taken` are for whoever
    attacks the bearer.
    """
    when: Formula = True
    """It applies only while this is true."""
    word: str = ""
    """It applies only with this circumstance, or only in a `melee` or a `ranged` attack."""
    in_totals: bool = False
    """A total that is typed on the sheet includes it already. That is always so for a race, a size and a kind."""
    any_weapon: bool = False
    """On a weapon: it counts whatever the attack is made with."""

    add: Formula = 0
    """Added to the roll or the number."""
    dice: Template = ""
    """Added to the roll, such as +1d4."""
    advantage: Annotated[int, Meta(ge=-1, le=1)] = 0
    """1 for advantage, and -1 for disadvantage."""
    type: str = ""
    """Of those with one type, only the best bonus and the worst penalty count."""
    base: Formula | None = None
    """In place of a stat's default, or the least that an ability is. The best counts, and a typed stat wins."""
    least: Formula | None = None
    """The least that a stat is, with all else counted, or that a check's die counts as."""
    rerolls: bool = False
    """A check's die is rolled again, once, if it shows its lowest face. For `damage-face`, once in a turn a hit's own
    dice are rolled twice, and the better counts.
    """
    halves: bool = False
    """For `spell-damage`: a miss or a successful save still deals half."""
    deals: str = ""
    """For `dice` of damage: their type, if not the weapon's."""
    fails: bool = False
    """The check fails whatever is rolled."""
    passes: bool = False
    """The check meets its target whatever is rolled, unless something `fails` it."""
    evades: bool = False
    """Where this save is for half the damage, a success takes none and a failure half."""
    misses: Annotated[int, Meta(ge=0, le=100)] = 0
    """The chance in 100 that an attack which would hit misses after all. Of several, the highest counts."""
    critical: bool = False
    """For `attackers`: any hit is a critical hit."""

    target: Formula = 0
    """Added to the target. In a contest it counts against the roll."""
    target_times: Formula = 1
    """Multiplies the base target, before anything is added."""
    time: TimeTemplate = ""
    """In place of the use's time."""
    time_times: Formula = 1
    """Multiplies the time."""
    forbids: Template = ""
    """Why the check cannot be made at all. The GM can overrule it."""
    action: str = ""
    """With a `word` that is typed in an attack: the kind of action that it takes instead. The last of several wins."""
    must_roll: bool = False
    """Rules out taking 10 or 20."""
    steadying: bool = False
    """`health.steadying` must be passed first, as if they were wounded."""

    aliases: tuple[str, ...] = ()
    """Other words for a circumstance, which count when they are typed in full."""
    implied: Formula = False
    """A circumstance applies without its word while this is true, unless a stronger one of its group does."""
    group: str = ""
    """Circumstances of one group exclude each other."""
    shared: bool = False
    """In a contest, it counts too for each side that makes the same check and has no word of its group."""

    label: str = ""
    """Its name in the arithmetic, in place of its key or its feature's name."""
    about: str = ""
    """What the Library says in place of its formulas."""
    note: Template = ""
    """Shown with the result."""
    house: bool = False
    """Marks it as a house ruling."""

    @property
    def gives_terms(self) -> bool:
        """Whether it adds a number, dice or advantage."""
        return bool(self.add or self.dice or self.advantage)

    @property
    def adjusts_check(self) -> bool:
        """Whether it bears on a check's target, its time, or whether it may be made."""
        is_scaled = self.target_times != 1 or self.time_times != 1
        is_ruled = self.forbids or self.must_roll or self.steadying or self.passes
        return bool(self.target or self.time or self.note or is_ruled or is_scaled)
