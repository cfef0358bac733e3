"""What a ruleset can say. Each class is a YAML mapping, whose keys are the fields with hyphens for underscores."""

from typing import Literal

from msgspec import Struct, field

Formula = bool | int | str
"""A number, or arithmetic on names. A rule whose formula names an input that was not given is passed over."""
Template = str
"""Text in which each {formula} is worked out."""
Span = str
"""A template that gives a time, such as 1d, (1d4)m or {pages}m."""
CheckName = str
"""A skill's key, then optionally the key of a use or an ability: `resist wis`."""

SUCCESS, FAILURE, MISHAP = "success", "failure", "mishap"
NO_ACTION = "none"
SELF, OPPONENT = "self", "opponent"


class Rule(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    pass


class Input(Rule, kw_only=True):
    """A value typed as KEY=VALUE, which formulas can name."""

    kind: Literal["number", "count", "price", "character"] = "number"
    """A number may have decimals; a count is whole. Neither is negative."""
    default: int | None = None
    about: str = ""


class Modifier(Rule, kw_only=True):
    """A change to a check. Under `circumstances` it waits for its word; under `modifiers` it always applies."""

    label: str = ""
    when: Formula = True
    roll: Formula = 0
    target: Formula = 0
    target_times: Formula = 1
    """Multiplies the base target, before anything is added."""
    time: Span = ""
    time_times: Formula = 1
    type: str = ""
    """Of roll modifiers with one type, only the best bonus and the worst penalty count."""
    group: str = ""
    """Circumstances of one group exclude each other."""
    must_roll: bool = False
    """Rules out taking 10 or 20."""
    note: Template = ""
    house: bool = False


class Choice(Rule, kw_only=True):
    """A table from which KEY=OPTION takes one row. Formulas can name the row's number by KEY."""

    options: dict[str, int]
    to: Literal["roll", "target", "formulas"] = "target"
    about: str = ""


class Verb(Rule, kw_only=True, tag_field="do"):
    """A change that an outcome makes."""

    who: str = SELF
    """`self`, `opponent`, or the key of a character input."""
    when: Formula = True


class Earn(Verb, kw_only=True, tag="earn"):
    """Pay the check's yield into the purse."""

    coin: str


class GiveEffect(Verb, kw_only=True, tag="effect"):
    name: str
    time: Span = ""
    modifier: int = 0
    check: CheckName = ""
    """The one skill or use that the modifier applies to."""
    once: bool = False
    """The first check that it applies to uses it up."""


class ChangeHitPoints(Verb, kw_only=True, tag="hp"):
    amount: Template
    """Dice or a number. Negative for damage."""


class Stabilize(Verb, kw_only=True, tag="stabilize"):
    pass


class Treat(Verb, kw_only=True, tag="treat"):
    """Apply the `treatment` of the worst wound."""


class Waste(Verb, kw_only=True, tag="waste"):
    """Spoil a share of the materials."""

    share: Formula


class ResetRepeats(Verb, kw_only=True, tag="reset"):
    """Start counting this use's repeats from zero."""


class FollowUp(Verb, kw_only=True, tag="check"):
    """Roll another check, which cannot have follow-ups of its own. Without a target it takes this check's."""

    check: CheckName


class RollDice(Verb, kw_only=True, tag="roll"):
    """Roll dice for the GM to read. The text can name `rolled`."""

    dice: Template
    text: Template


AnyVerb = Earn | GiveEffect | ChangeHitPoints | Stabilize | Treat | Waste | ResetRepeats | FollowUp | RollDice


class Outcome(Rule, kw_only=True):
    """A band of margins. `success` begins at 0, `failure` at -1 and `mishap` at -5, unless they say otherwise."""

    beat_by: int | None = None
    fail_by: int | None = None
    text: Template = ""
    """What it means, to follow “succeeds:” or “fails by 6:”."""
    then: tuple[AnyVerb, ...] = ()
    stalls: bool | None = None
    """Whether a task stops for the GM's decision. By default only a mishap does."""


class Progress(Rule, kw_only=True):
    """Work that adds up. Each attempt is rolled as it begins, and gaining N times the goal takes an Nth of its time."""

    goal: Formula
    gain: Formula
    materials: Formula = 0
    """The share of `price` that materials cost."""


class Use(Rule, kw_only=True):
    """One way to use a skill. Whatever it leaves out, it takes from its skill."""

    key: str = ""
    """Set by the loader."""
    name: str = ""
    aliases: tuple[str, ...] = ()
    about: str = ""
    house: str = ""
    """What in this use is a house ruling."""
    notes: tuple[Template, ...] = ()
    """What cannot be computed. Shown with the result."""

    dice: str = "d20"
    abilities: tuple[str, ...] = ()
    """The best of these counts, unless the line names one."""
    default_ability: str = ""
    """Counts in place of the best."""
    stat: str = ""
    """A sheet field which, where it is filled in, is the whole modifier."""
    armor: int = 0
    """How many times the armor penalty applies."""
    gear: int = 0
    """The bonus for masterwork gear."""
    untrained: Formula = True
    """Whether someone with no ranks may try. It can name `target`."""
    first: CheckName = ""
    """A check rolled beforehand. Ranks count only if it succeeds."""

    target: Formula | None = None
    targets: dict[str, int] = {}
    """This use's own names for base targets."""
    opposed_by: CheckName = ""
    naturals: bool = False
    """The die's highest face always succeeds and its lowest always fails."""

    action: str = NO_ACTION
    time: Span = ""
    """In place of the action's time."""
    time_class: int | None = None
    """The use's own time class. Its time is then never multiplied."""
    class_times: tuple[Span, ...] = ()
    """The time for each time class from 0, in place of multiplying."""

    take10: bool = True
    take20: bool = True
    aid: bool = True
    secret: bool = False
    wound_penalty: bool = True
    steadying: bool = True
    """Whether the wounded must pass `health.steadying` first."""
    repeats: Literal["", "rest", "round"] = ""
    """Count earlier tries as `repeats`, until a rest or the next round."""

    successes: Formula = 1
    focus: bool = False
    """As a task, a wound can break it."""
    progress: Progress | None = None
    finish: tuple[AnyVerb, ...] = ()
    """What completing it as a task does."""

    inputs: dict[str, Input] = {}
    circumstances: dict[str, Modifier] = {}
    choices: dict[str, Choice] = {}
    modifiers: dict[str, Modifier] = {}
    yields: Formula | None = None
    """What a success produces. Texts can name it as `amount`."""
    outcomes: dict[str, Outcome] = {}
    """The loader adds `success` and `failure`, and sets `beat-by` or `fail-by` on every band."""


class Specialities(Rule, kw_only=True):
    names: tuple[str, ...] = ()
    own_ranks: bool = False
    """Each has ranks of its own, and any name will do. Otherwise a character picks some and has one rank total."""
    picks: int | None = None
    """How many a character may pick."""


class Skill(Use, kw_only=True):
    """A skill, which is also its own plain use."""

    specialities: Specialities | None = None
    uses: dict[str, Use] = {}


class RaceModifier(Rule, kw_only=True):
    skill: str
    roll: int
    word: str = ""
    """The use, circumstance or speciality that it needs."""
    type: str = "racial"


class Race(Rule, kw_only=True):
    name: str = ""
    aliases: tuple[str, ...] = ()
    modifiers: tuple[RaceModifier, ...] = ()


class Abilities(Rule, kw_only=True):
    names: dict[str, str]
    bonus: Formula = "score"
    """From the `score` on the sheet."""
    lowest: int = -10
    highest: int = 10
    are_scores: bool = False
    """False where the sheet holds the modifier itself."""


class Stat(Rule, kw_only=True):
    """A number on the sheet."""

    name: str = ""
    aliases: tuple[str, ...] = ()
    default: Formula | None = None
    """From `level` and the abilities."""


class Ranks(Rule, kw_only=True):
    """Limits on ranks, each from `level`."""

    cap: Formula | None = None
    tiers: dict[str, Formula] = {}
    """Sheet fields that list skills with another cap."""
    default_tier: str = ""
    """The tier of every skill on a sheet that lists none."""
    budget: Formula | None = None


class Action(Rule, kw_only=True):
    seconds: int = 0
    unlimited: bool = False
    house: bool = False


class Actions(Rule, kw_only=True):
    kinds: dict[str, Action]
    """The longest first: it is what anything slower spends of a turn."""
    turns: tuple[tuple[str, ...], ...]
    """Each way to fill a turn."""


class Initiative(Rule, kw_only=True):
    dice: str = "d20"
    ability: str = ""
    house: str = ""


class Defence(Rule, kw_only=True):
    check: CheckName
    ranged: bool = True
    """Whether it works against ranged attacks."""
    automatic: bool = True
    """Whether it is considered when no defence is named."""


class Attack(Rule, kw_only=True):
    melee: CheckName
    ranged: CheckName
    defences: dict[str, Defence] = {}
    """Opposed rolls, of which the attacker wins ties."""
    against: str = ""
    """The defender's stat that is the target, in a game without defences."""
    house: str = ""


class WoundKind(Rule, kw_only=True):
    penalty: int
    heals: Span
    """It can name the wounded character's abilities."""
    treatment: Span = ""
    """The time that treatment saves, from `margin`. Without it, treatment removes the wound."""


class Health(Rule, kw_only=True):
    wounds: dict[str, WoundKind] = {}
    """The lightest first."""
    steadying: CheckName = ""
    """What the wounded must pass before they act."""
    keep_focus: CheckName = ""
    """What someone wounded during a `focus` task must pass. It gets the input `dr`."""
    dead_at: int | None = None
    """Between 0 hit points and this, a character is dying."""
    dying_note: str = ""
    """Shown when a dying character's turn comes."""
    house: str = ""


class Aid(Rule, kw_only=True):
    target: int = 10
    bonus: int = 2


class Taking(Rule, kw_only=True):
    """Taking 10 and 20."""

    times: int = 20
    """How much longer taking 20 is."""
    action_times: dict[str, Span] = {}
    """The time to take 20 on a check that is just an action, or `none`, in place of `times`."""


class TimeClasses(Rule, kw_only=True):
    """The number in brackets after a target, which multiplies time or counts a contest's wins."""

    term: str
    names: tuple[str, ...]
    factor: int = 10


class Time(Rule, kw_only=True):
    """All in seconds."""

    round: int = 6
    workday: int = 28_800
    increments: int = 10
    """An interruption loses the unfinished one of this many parts of an attempt."""
    units: dict[str, int] = {}
    house: str = ""


class Calendar(Rule, kw_only=True):
    """Without months, days are only counted."""

    months: dict[str, int] = {}
    """Each month's name and number of days."""
    weekdays: tuple[str, ...] = ()
    """The campaign begins on the first, unless `weekday` names another."""
    weekday: str = ""
    day: int = 1
    month: str = ""
    year: int = 1


class Ruleset(Rule, kw_only=True):
    name: str
    abilities: Abilities
    actions: Actions
    extends: str = ""
    credit: str = ""
    target_term: str = "DC"
    time_classes: TimeClasses | None = None
    time: Time = field(default_factory=Time)
    calendar: Calendar = field(default_factory=Calendar)
    coins: dict[str, int] = {}
    """Each coin's worth in the smallest, from the smallest up."""
    tables: dict[str, dict[int, int]] = {}
    """Formulas call one by name, and get the last row that their number has reached."""
    stats: dict[str, Stat] = {}
    ranks: Ranks = field(default_factory=Ranks)
    races: dict[str, Race] = {}
    difficulties: dict[str, int] = {}
    circumstances: dict[str, Modifier] = {}
    """Those that any check can take."""
    ties: Literal["reroll", "higher-modifier"] = "reroll"
    aid: Aid | None = None
    taking: Taking | None = None
    initiative: Initiative = field(default_factory=Initiative)
    attack: Attack | None = None
    health: Health = field(default_factory=Health)
    skills: dict[str, Skill] = {}
    checks: dict[str, Skill] = {}
    """Rolled like skills, but taking no ranks. The loader adds one for each ability."""

    def rollable(self, key: str) -> Skill | None:
        return self.skills.get(key) or self.checks.get(key)
