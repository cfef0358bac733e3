"""Skills, their uses, and all that bears on one check."""

from typing import Literal

from session_tui.rules.model.base import (
    CheckName,
    Formula,
    Points,
    Positive,
    PositiveCount,
    Rule,
    Template,
    TimeTemplate,
)
from session_tui.rules.model.consequences import (
    Consequences,
)
from session_tui.rules.model.modifiers import Modifier

SUCCESS, FAILURE, MISHAP = "success", "failure", "mishap"
NO_ACTION = "none"


class Input(Rule, frozen=True, kw_only=True):
    """A value typed as KEY=VALUE, which formulas can name."""

    kind: Literal["number", "count", "price", "character"] = "number"
    """A number may have decimals; a count is whole. Neither is negative."""
    default: PositiveCount | None = None
    """Counts when none is typed."""
    unit: TimeTemplate = ""
    """For a count of time, such as `1h`: time= can then give it, and it adds up over the attempts of a task."""
    about: str = ""
    """What to type, such as its unit."""


class UseChoice(Rule, frozen=True, kw_only=True):
    """A table from which KEY=OPTION takes one row. Formulas can name the row's number by KEY."""

    options: dict[str, int]
    """Each row's name and number."""
    aliases: dict[str, str] = {}
    """Other words for rows, each with the row's name."""
    to: Literal["roll", "target", "formulas"] = "target"
    """What the number is added to. With `formulas` it is only named."""
    default: int | None = None
    """What formulas read when no row is named."""
    about: str = ""
    """What the table is for."""


class Outcome(Rule, frozen=True, kw_only=True):
    """A band of margins. `success` begins at 0, `failure` at -1 and `mishap` at -5, unless they say otherwise."""

    beat_by: PositiveCount | None = None
    """A success by this much or more."""
    fail_by: Positive | None = None
    """A failure by this much or more."""
    text: Template = ""
    """What it means, to follow “succeeds:” or “fails by 6:”."""
    then: Consequences = ()
    """The changes that it makes. Those of a hit wait for any reaction, whose `guard` can put it in a lower band."""
    damage: Formula | None = None
    """What damage is multiplied by: that of an attack which hits so, or that which this saves against for half."""
    stalls: bool | None = None
    """Whether a task stops for the GM's decision. By default only a mishap does."""


class Progress(Rule, frozen=True, kw_only=True):
    """Work that adds up. Each attempt is rolled as it begins, and gaining N times the goal takes an Nth of its time."""

    goal: Formula
    """The progress that completes the task."""
    gain: Formula
    """The progress that one success makes."""
    materials: Formula = 0
    """The share of `price` that materials cost."""


class Strain(Rule, frozen=True, kw_only=True):
    """A check against tiring, which long work calls for until one is failed. An attempt of a day or more has none."""

    every: TimeTemplate
    """How much work comes before each, such as 1h."""
    check: CheckName
    """What is rolled."""


class Use(Rule, frozen=True, kw_only=True):
    """One thing that a skill can do, as foraging is for Survival.

    It takes from its skill whatever it leaves out, except `name`, `aliases`, `about`, `house`, `notes`, `targets` and
    `examined-by`, and except `time` if it gives an `action`. Inputs, circumstances, choices, modifiers and outcomes
    come one by one: an entry replaces the skill's whole, and `null` removes it.
    """

    key: str = ""
    """Set by the loader."""
    name: str = ""
    """By default it comes from the key."""
    aliases: tuple[str, ...] = ()
    """Other names that can be typed or imported."""
    about: str = ""
    """Shown in the Library."""
    house: str = ""
    """What in this use is a house ruling."""
    notes: tuple[Template, ...] = ()
    """What cannot be computed. Shown with the result."""

    dice: str = "d20"
    """What it rolls."""
    under: bool = False
    """The dice must not be above a number: the target, if there is one, with all that a roll would have added.

    In a contest, the side that is further under wins.
    """
    flat: bool = False
    """It takes nothing that is aimed at all checks or all skills: no general circumstance, condition or wound.

    Nor does an NPC add their one number.
    """
    abilities: tuple[str, ...] = ()
    """The best of these counts, unless the line names one."""
    default_ability: str = ""
    """Counts in place of the best."""
    stat: str = ""
    """A sheet field which, where it is filled in, is the whole modifier."""
    total: str = ""
    """Another such stat, for this check alone, which counts first."""
    speciality: str = ""
    """The speciality that it draws on, unless the line names one."""
    any_speciality: bool = False
    """The skill's ranks count even for a speciality that was not picked."""
    armor: PositiveCount = 0
    """How many times the armor penalty applies."""
    gear: Points = 0
    """The bonus for masterwork gear."""
    untrained: Formula = True
    """Whether someone with no ranks may try. It can name `target`."""
    first: CheckName = ""
    """A check rolled beforehand. Ranks count only if it succeeds."""

    target: Formula | None = None
    """The base target when none is typed."""
    targets: dict[str, Points] = {}
    """This use's own names for base targets."""
    opposed_by: CheckName = ""
    """The other side's usual check in a contest."""
    one_sided: bool = False
    """Nothing follows from it for the side that only defends in a contest."""
    examined_by: str = ""
    """The use that this one becomes against a stored total of the same skill, as a forger's does to spot a forgery."""
    naturals: bool = False
    """The die's highest face always succeeds and its lowest always fails."""
    shifts: bool = False
    """The die's highest face makes the outcome one band better, and its lowest one band worse."""

    action: str = NO_ACTION
    """What it spends of a turn."""
    time: TimeTemplate = ""
    """In place of the action's time."""
    time_class: PositiveCount | None = None
    """The use's own time class. Its time is then never multiplied."""
    class_times: tuple[TimeTemplate, ...] = ()
    """The time for each time class from 0, in place of multiplying."""

    take10: bool = True
    """Whether one may take 10."""
    take20: bool = True
    """Whether one may take 20."""
    aid: bool = True
    """Whether others may help."""
    secret: bool = False
    """Only the GM sees the roll."""
    covert: bool = False
    """An NPC rolls it in secret, unless the line says `openly`."""
    wound_penalty: Formula = True
    """Whether wounds lower the roll."""
    steadying: bool = True
    """Whether the wounded must pass `health.steadying` first."""
    repeats: Literal["", "rest", "round"] = ""
    """Count earlier tries as `repeats`, until a rest or the next round."""
    counter: str = ""
    """A name for that count. Checks that give the same one count together."""
    lapses: TimeTemplate = "8h"
    """A count of `rest` also ends once the character has left off for this long."""
    strain: Strain | None = None
    successes: Formula = 1
    """How many it needs as a task."""
    roll: Literal["each", "once", "never"] = "each"
    """As a task: whether each attempt is rolled, or the first roll stands for all, or all succeed with no roll."""
    materials: Formula = 0
    """As a task without `progress`, the share of `price` that materials cost."""
    focus: bool = False
    """As a task, a wound can break it."""
    product: Literal["", "item", "repair", "knowledge"] = ""
    """What it brings as a task: an item, a damaged item mended, or something learnt."""
    gathers: str = ""
    """Each success brings its yield of this item."""
    progress: Progress | None = None
    finish: Consequences = ()
    """What completing it as a task does."""

    inputs: dict[str, Input] = {}
    """Values typed as KEY=VALUE."""
    circumstances: dict[str, Modifier] = {}
    """Modifiers that apply when their word is typed."""
    choices: dict[str, UseChoice] = {}
    """Tables typed as KEY=OPTION."""
    modifiers: dict[str, Modifier] = {}
    """Modifiers that apply by themselves."""
    yields: Formula | None = None
    """What a success produces. Texts can name it as `amount`."""
    outcomes: dict[str, Outcome] = {}
    """`success` and `failure` are there already."""


class Specialities(Rule, frozen=True, kw_only=True):
    """The branches of a skill."""

    names: tuple[str, ...] = ()
    """What each is called."""
    own_ranks: bool = False
    """Each has ranks of its own, and any name will do. Otherwise a character picks some and has one rank total."""
    picks: Positive | None = None
    """How many a character may pick."""


class Skill(Use, frozen=True, kw_only=True):
    """A skill, which is also its own plain use."""

    tier: str = ""
    """The tier that caps its ranks, or the list of `gives` that it is in, unless a sheet lists it under another."""
    quiet: bool = False
    """It is listed only on the sheet of someone who has it."""
    specialities: Specialities | None = None
    uses: dict[str, Use] = {}


class Aid(Rule, frozen=True, kw_only=True):
    """Help with a check."""

    target: Points = 10
    """What a helper must reach."""
    bonus: Points = 2
    """What each who does so adds."""


class Taking(Rule, frozen=True, kw_only=True):
    """Taking 10 and 20."""

    times: Positive = 20
    """How much longer taking 20 is."""
    action_times: dict[str, TimeTemplate] = {}
    """The time to take 20 on a check that is just an action, or `none`, in place of `times`."""


class TimeClasses(Rule, frozen=True, kw_only=True):
    """The number in brackets after a target, which multiplies time or counts a contest's wins."""

    term: str
    """The game's word for that number."""
    names: tuple[str, ...]
    """From class 0 up."""
    factor: Positive = 10
    """Each class takes this many times as long as the one before."""
