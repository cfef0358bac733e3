"""A whole ruleset."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial, wraps
from typing import Concatenate, Literal, ParamSpec, TypeVar

from msgspec import field

from session_tui.rules.model.base import CheckName, Points, Rule, Size
from session_tui.rules.model.calendar import Calendar
from session_tui.rules.model.classes import CharacterClass, Feat, Levels, Species
from session_tui.rules.model.downtime import RecipeRule, Time, Trade, Travel, Ware
from session_tui.rules.model.features import Condition, Feature, Race
from session_tui.rules.model.fights import Actions, Attack, Initiative, Spells
from session_tui.rules.model.health import (
    DamageRules,
    Health,
    Rest,
)
from session_tui.rules.model.modifiers import Modifier
from session_tui.rules.model.sheets import Abilities, Experience, PoolRule, Ranks, Stat
from session_tui.rules.model.skills import (
    Aid,
    Skill,
    Taking,
    TimeClasses,
)

T = TypeVar("T")
P = ParamSpec("P")
MAX_REMEMBERED = 1024
FEATURE_SECTIONS = ("races", "sizes", "kinds", "conditions", "effects", "traits")
"""The parts of a ruleset that list features by key, beside `goods`."""
CLASS_SECTIONS = ("classes", "species", "feats")
"""Those whose entries have grants."""


class Ruleset(Rule, frozen=True, kw_only=True, dict=True):
    """A game's rules."""

    name: str
    abilities: Abilities
    actions: Actions
    extends: str = ""
    """A shipped ruleset, or a YAML file in this folder, that this one changes."""
    credit: str = ""
    """Whose rules these are, and their licence."""
    optional: tuple[str, ...] = ()
    """In a shipped ruleset, the paths of parts that are left out if yours takes away something that they need."""
    examples: dict[str, str] = {}
    """By command, the line that its help shows as an example."""
    target_term: str = "DC"
    """The game's word for the number to reach."""
    time_classes: TimeClasses | None = None
    time: Time = field(default_factory=Time)
    calendar: Calendar = field(default_factory=Calendar)
    coins: dict[str, Size] = {}
    """Each coin's worth in the smallest, from the smallest up."""
    goods: dict[str, Ware] = {}
    """Things with known prices."""
    wearing: dict[str, Size] = {}
    """The most that can be worn at once, of each sort that `worn` names. Other sorts have no limit."""
    library: str = ""
    """The shipped ruleset whose long lists of prices, recipes, spells and creatures this one has too."""
    recipes: dict[str, RecipeRule] = {}
    trade: Trade = field(default_factory=Trade)
    travel: Travel = field(default_factory=Travel)
    tables: dict[str, dict[int, int]] = {}
    """Formulas call one by name, and get the last row that their number has reached."""
    stats: dict[str, Stat] = {}
    ranks: Ranks = field(default_factory=Ranks)
    everyone: Feature = field(default_factory=Feature)
    """What all characters have."""
    races: dict[str, Race] = {}
    sizes: dict[str, Feature] = {}
    """The smallest first."""
    kinds: dict[str, Feature] = {}
    """The kinds of creature, such as undead."""
    usual_size: str = ""
    """It counts where neither a sheet nor its race gives a size."""
    usual_kind: str = ""
    """It counts where neither a sheet nor its race gives a kind."""
    difficulties: dict[str, Points] = {}
    """Names for base targets."""
    circumstances: dict[str, Modifier] = {}
    """Those that any check can take."""
    groups: dict[str, tuple[CheckName, ...]] = {}
    """Names for several checks at once, for a modifier to be aimed at. save=dex is the one in `saves` that uses Dex."""
    ties: Literal["reroll", "higher-modifier"] = "reroll"
    """How a tied contest is settled. Equal modifiers are rolled again too."""
    aid: Aid | None = None
    """Without it, nobody can aid."""
    taking: Taking | None = None
    initiative: Initiative = field(default_factory=Initiative)
    attack: Attack | None = None
    health: Health = field(default_factory=Health)
    damage: DamageRules = field(default_factory=DamageRules)
    conditions: dict[str, Condition] = {}
    effects: dict[str, Condition] = {}
    """What spells and powers give. Each is like a condition, but is not listed among them.

    Its formulas can name `slot`, the level at which it was cast.
    """
    traits: dict[str, Condition] = {}
    pools: dict[str, PoolRule] = {}
    rests: dict[str, Rest] = {}
    """The shortest first."""
    spells: Spells = field(default_factory=Spells)
    classes: dict[str, CharacterClass] = {}
    species: dict[str, Species] = {}
    feats: dict[str, Feat] = {}
    """One with the key of a class, a species or a feat in the library changes only what it says."""
    levels: Levels = field(default_factory=Levels)
    experience: Experience | None = None
    skills: dict[str, Skill] = {}
    checks: dict[str, Skill] = {}
    """Rolled like skills, but taking no ranks. Each ability is one already."""
    left_out: tuple[str, ...] = ()
    """Set by the loader: the faults of a campaign's own copy, whose parts are not in force."""

    def features(self) -> Iterator[tuple[tuple[str, ...], Feature]]:
        """Each feature that it declares, after the keys that lead to it."""
        yield ("everyone",), self.everyone
        for section in (*FEATURE_SECTIONS, "goods"):
            yield from (((section, key), each) for key, each in getattr(self, section).items())
        yield from ((("feats", key), each) for key, each in self.feats.items())
        for section in CLASS_SECTIONS:
            for key, each in getattr(self, section).items():
                yield from (((section, key, "grants", name), grant) for name, grant in each.grants.items())

    def rollable(self, key: str) -> Skill | None:
        return self.skills.get(key) or self.checks.get(key)


def once_per_ruleset(work: Callable[[Ruleset], T]) -> Callable[[Ruleset], T]:
    """Keeps the result with the ruleset, which never changes. `functools.cache` would need one that can be hashed."""
    key = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def remembering(rules: Ruleset) -> T:
        kept: dict[str, T] = rules.__dict__
        return kept[key] if key in kept else kept.setdefault(key, work(rules))

    return remembering


def remembered(work: Callable[Concatenate[Ruleset, P], T]) -> Callable[Concatenate[Ruleset, P], T]:
    """As `functools.lru_cache`, for a function of a ruleset and of values that can be hashed."""
    key = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def remembering(rules: Ruleset, /, *args: P.args, **kwargs: P.kwargs) -> T:
        kept = rules.__dict__
        cached = kept.get(key) or kept.setdefault(key, lru_cache(MAX_REMEMBERED)(partial(work, rules)))
        found: T = cached(*args, **kwargs)
        return found

    return remembering
