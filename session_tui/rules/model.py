"""What a ruleset can say. Each class is a YAML mapping, whose keys are the fields with hyphens for underscores."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Formula = bool | int | str
"""A number, or arithmetic on names. A rule whose formula names an input that was not given is passed over."""
Template = str
"""Text in which each {formula} is worked out."""
TimeTemplate = str
"""A template that gives a time, such as 1d, (1d4)m or {pages}m."""
CheckName = str
"""A skill's key, then optionally the key of a use or an ability: `resist wis`."""
Count = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Points = Annotated[int, Meta(ge=-1000, le=1000)]
Size = Annotated[int, Meta(ge=1)]

SUCCESS, FAILURE, MISHAP = "success", "failure", "mishap"
NO_ACTION = "none"
SELF, OPPONENT = "self", "opponent"


class Rule(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    pass


class Input(Rule, frozen=True, kw_only=True):
    """A value typed as KEY=VALUE, which formulas can name."""

    kind: Literal["number", "count", "price", "character"] = "number"
    """A number may have decimals; a count is whole. Neither is negative."""
    default: Count | None = None
    """Counts when none is typed."""
    unit: TimeTemplate = ""
    """For a count of time, such as hours: when it is not typed, `time=` gives it."""
    about: str = ""
    """What to type, such as its unit."""


class Modifier(Rule, frozen=True, kw_only=True):
    """A change to a check. Under `circumstances` it waits for its word; under `modifiers` it always applies."""

    label: str = ""
    """Its name in the arithmetic, in place of its key."""
    aliases: tuple[str, ...] = ()
    """Other words for a circumstance, which count when they are typed in full."""
    when: Formula = True
    """It applies only while this is true."""
    implied: Formula = False
    """A circumstance applies without its word while this is true, unless a stronger one of its group does."""
    forbids: Template = ""
    """Why the check cannot be made at all. The GM can overrule it."""
    roll: Formula = 0
    """Added to the roll."""
    target: Formula = 0
    """Added to the target. In a contest it counts against the roll."""
    target_times: Formula = 1
    """Multiplies the base target, before anything is added."""
    time: TimeTemplate = ""
    """In place of the use's time."""
    time_times: Formula = 1
    """Multiplies the time."""
    type: str = ""
    """Of roll modifiers with one type, only the best bonus and the worst penalty count."""
    group: str = ""
    """Circumstances of one group exclude each other."""
    must_roll: bool = False
    """Rules out taking 10 or 20."""
    note: Template = ""
    """Shown with the result."""
    house: bool = False
    """Marks it as a house ruling."""


class Choice(Rule, frozen=True, kw_only=True):
    """A table from which KEY=OPTION takes one row. Formulas can name the row's number by KEY."""

    options: dict[str, int]
    """Each row's name and number."""
    aliases: dict[str, str] = {}
    """Other words for rows, each with the row's name."""
    to: Literal["roll", "target", "formulas"] = "target"
    """What the number is added to. With `formulas` it is only named."""
    about: str = ""
    """What the table is for."""


class Consequence(Rule, frozen=True, kw_only=True, tag_field="do"):
    """A change that an outcome makes."""

    who: str = SELF
    """`self`, `opponent`, or the key of a character input."""
    when: Formula = True
    """It happens only if this is true."""


class Earn(Consequence, frozen=True, kw_only=True, tag="earn"):
    """Pay the check's yield into the purse."""

    coin: str
    dice: Template = ""
    """Rolled in place of the yield."""


class GiveEffect(Consequence, frozen=True, kw_only=True, tag="effect"):
    """Give an effect."""

    name: str
    time: TimeTemplate = ""
    """Without one, it lasts until it is cleared."""
    modifier: Points = 0
    """Added to checks while it lasts."""
    check: CheckName = ""
    """The one skill or use that the modifier applies to."""
    once: bool = False
    """The first check that it applies to uses it up."""
    until_rest: bool = False
    """A rest ends it."""
    restores: Count = 0
    """Hit points that come back when its time is up."""
    value: Count = 0
    """For a condition that has one."""


class ClearEffect(Consequence, frozen=True, kw_only=True, tag="clear"):
    """End an effect, or lower a condition's value."""

    name: str
    by: Positive | None = None


class ChangePool(Consequence, frozen=True, kw_only=True, tag="pool"):
    """Add to one of the ruleset's pools, or take from it."""

    name: str
    amount: Formula


class Die(Consequence, frozen=True, kw_only=True, tag="die"):
    """Kill."""


class Note(Consequence, frozen=True, kw_only=True, tag="note"):
    """Tell the GM what the rules call for and the program cannot do."""

    text: Template


class AskForCheck(Consequence, frozen=True, kw_only=True, tag="ask"):
    """Call for a check, which waits to be rolled or typed."""

    check: CheckName


class ChangeHitPoints(Consequence, frozen=True, kw_only=True, tag="hp"):
    """Deal damage or heal."""

    amount: Template
    """Dice or a number. Negative for damage."""
    type: str = ""
    """Of the damage."""
    least: Points | None = None
    """The amount is never less, so that healing with a penalty does no harm."""


class Stabilize(Consequence, frozen=True, kw_only=True, tag="stabilize"):
    """Stop a dying character from getting worse."""


class Treat(Consequence, frozen=True, kw_only=True, tag="treat"):
    """Apply the `treatment` of the wound named with wound=, or else of the worst one that is not yet treated."""


class Waste(Consequence, frozen=True, kw_only=True, tag="waste"):
    """Spoil a share of the materials."""

    share: Formula


class ResetRepeats(Consequence, frozen=True, kw_only=True, tag="reset"):
    """Start counting this use's repeats from zero."""


class Forfeit(Consequence, frozen=True, kw_only=True, tag="forfeit"):
    """Lose the rest of this turn's actions."""


class FollowUp(Consequence, frozen=True, kw_only=True, tag="check"):
    """Roll another check, which cannot have follow-ups of its own. Without a target it takes this check's."""

    check: CheckName
    target: Formula | None = None


class RollDice(Consequence, frozen=True, kw_only=True, tag="roll"):
    """Roll dice for the GM to read. The text can name `rolled`."""

    dice: Template
    text: Template


AnyConsequence = (
    Earn
    | GiveEffect
    | ChangeHitPoints
    | Stabilize
    | Treat
    | Waste
    | ResetRepeats
    | Forfeit
    | FollowUp
    | RollDice
    | ClearEffect
    | ChangePool
    | Die
    | Note
    | AskForCheck
)
Consequences = tuple[AnyConsequence, ...]


class Outcome(Rule, frozen=True, kw_only=True):
    """A band of margins. `success` begins at 0, `failure` at -1 and `mishap` at -5, unless they say otherwise."""

    beat_by: Count | None = None
    """A success by this much or more."""
    fail_by: Positive | None = None
    """A failure by this much or more."""
    text: Template = ""
    """What it means, to follow “succeeds:” or “fails by 6:”."""
    then: tuple[AnyConsequence, ...] = ()
    """The changes that it makes."""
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
    """A check that long effort calls for, again and again."""

    every: TimeTemplate
    check: CheckName


class Use(Rule, frozen=True, kw_only=True):
    """One way to use a skill. Whatever it leaves out, it takes from its skill."""

    key: str = ""
    """Set by the loader."""
    name: str = ""
    """By default it comes from the key."""
    aliases: tuple[str, ...] = ()
    """Other names that can be typed or imported."""
    about: str = ""
    """Shown on the Rules screen."""
    house: str = ""
    """What in this use is a house ruling."""
    notes: tuple[Template, ...] = ()
    """What cannot be computed. Shown with the result."""

    dice: str = "d20"
    """What it rolls."""
    abilities: tuple[str, ...] = ()
    """The best of these counts, unless the line names one."""
    default_ability: str = ""
    """Counts in place of the best."""
    stat: str = ""
    """A sheet field which, where it is filled in, is the whole modifier."""
    speciality: str = ""
    """The speciality that it draws on, unless the line names one."""
    armor: Count = 0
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
    time_class: Count | None = None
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
    """As a task, each success brings its yield of this item."""
    progress: Progress | None = None
    finish: tuple[AnyConsequence, ...] = ()
    """What completing it as a task does."""

    inputs: dict[str, Input] = {}
    """Values typed as KEY=VALUE."""
    circumstances: dict[str, Modifier] = {}
    """Modifiers that apply when their word is typed."""
    choices: dict[str, Choice] = {}
    """Tables typed as KEY=OPTION."""
    modifiers: dict[str, Modifier] = {}
    """Modifiers that apply by themselves."""
    yields: Formula | None = None
    """What a success produces. Texts can name it as `amount`."""
    outcomes: dict[str, Outcome] = {}
    """The loader adds `success` and `failure`, and sets `beat-by` or `fail-by` on every band."""


class Specialities(Rule, frozen=True, kw_only=True):
    """The branches of a skill."""

    names: tuple[str, ...] = ()
    own_ranks: bool = False
    """Each has ranks of its own, and any name will do. Otherwise a character picks some and has one rank total."""
    picks: Positive | None = None
    """How many a character may pick."""


class Skill(Use, frozen=True, kw_only=True):
    """A skill, which is also its own plain use."""

    tier: str = ""
    """The tier that caps its ranks, unless a sheet lists it under another."""
    quiet: bool = False
    """It is listed only on the sheet of someone who has it."""
    specialities: Specialities | None = None
    uses: dict[str, Use] = {}


class RaceModifier(Rule, frozen=True, kw_only=True):
    """What a race adds to one skill."""

    skill: str
    roll: Points
    word: str = ""
    """The use, circumstance or speciality that it needs."""
    type: str = "racial"


class Race(Rule, frozen=True, kw_only=True):
    name: str = ""
    aliases: tuple[str, ...] = ()
    modifiers: tuple[RaceModifier, ...] = ()


class Abilities(Rule, frozen=True, kw_only=True):
    """The abilities on every sheet."""

    names: dict[str, str]
    """Each ability's key and full name."""
    bonus: Formula = "score"
    """From the `score` on the sheet."""
    lowest: Points = -10
    """The least that a sheet may hold."""
    highest: Points = 10
    """The most that a sheet may hold."""
    are_scores: bool = False
    """False where the sheet holds the modifier itself."""


class Stat(Rule, frozen=True, kw_only=True):
    """A number on the sheet."""

    name: str = ""
    aliases: tuple[str, ...] = ()
    default: Formula | None = None
    """From `level` and the abilities."""
    passive: CheckName = ""
    """A check whose modifier is added to the default, with 5 more or less for advantage or disadvantage."""


class Ranks(Rule, frozen=True, kw_only=True):
    """Limits on ranks, each from `level`."""

    cap: Formula | None = None
    """The most ranks in one skill."""
    tiers: dict[str, Formula] = {}
    """Sheet fields that list skills with another cap."""
    gives: dict[str, Formula] = {}
    """In a game without ranks to spend: sheet fields that list skills and checks, and what each of those gets."""
    default_tier: str = ""
    """The tier of every skill on a sheet that lists none."""
    budget: Formula | None = None
    """The most ranks in all skills together."""


class ActionKind(Rule, frozen=True, kw_only=True):
    """One kind of action."""

    seconds: Annotated[int, Meta(ge=0, le=86_400)] = 0
    unlimited: bool = False
    """A turn affords any number."""
    off_turn: bool = False
    """A reaction: it is spent at any time, and comes back as one's own turn begins. Leave it out of `turns`."""
    house: bool = False


class Actions(Rule, frozen=True, kw_only=True):
    """What a turn affords."""

    kinds: dict[str, ActionKind]
    """The longest first: it is what anything slower spends of a turn."""
    turns: tuple[tuple[str, ...], ...]
    """Each way to fill a turn."""


class Initiative(Rule, frozen=True, kw_only=True):
    """The roll that orders a fight."""

    dice: str = "d20"
    ability: str = ""
    together: bool = False
    """Copies of one NPC share a roll."""
    each_round: bool = False
    """It is rolled anew for every round."""
    surprise: Literal["lose-turn", "disadvantage"] = "lose-turn"
    """What the surprised suffer: no turn in the first round, or disadvantage on this roll."""
    house: str = ""


class Critical(Rule, frozen=True, kw_only=True):
    """A hit that does more."""

    threat: Positive | None = None
    """The least natural roll that makes a hit one, unless the weapon says otherwise. By default the die's highest."""
    outcome: str = ""
    """The attack's outcome that is one, in place of a natural roll."""
    confirm: bool = False
    """It counts only if a second attack roll hits too."""
    times: Positive = 2
    multiplies: Literal["dice", "weapon", "total"] = "dice"
    """Roll all the dice again, or the first part of the damage with its bonuses, or multiply what was rolled."""


class Defence(Rule, frozen=True, kw_only=True):
    """One way to oppose an attack."""

    check: CheckName
    ranged: bool = True
    """Whether it works against ranged attacks."""
    automatic: bool = True
    """Whether it is considered when no defence is named."""


class Attack(Rule, frozen=True, kw_only=True):
    """The checks that `attack` rolls, and what they must beat."""

    melee: CheckName
    ranged: CheckName
    defences: dict[str, Defence] = {}
    """Opposed rolls, of which the attacker wins ties."""
    against: str = ""
    """The defender's stat that is the target, in a game without defences."""
    critical: Critical | None = None
    reaction: str = ""
    """The kind of action that an attack off one's own turn spends."""
    house: str = ""


class WoundKind(Rule, frozen=True, kw_only=True):
    """One degree of wound."""

    penalty: Count
    """Taken off checks while it lasts."""
    heals: TimeTemplate
    """It can name the wounded character's abilities."""
    treatment: TimeTemplate = ""
    """The time that treatment saves, from `margin`. Without it, treatment removes the wound."""


class DamageRules(Rule, frozen=True, kw_only=True):
    """The types of damage, and what a creature's defences do to them."""

    types: tuple[str, ...] = ()
    physical: tuple[str, ...] = ()
    """The types that damage reduction works on, as it does on a weapon's damage that has no type."""
    qualities: tuple[str, ...] = ()
    """What a weapon can be, such as silver, to get past damage reduction."""
    vulnerable: Formula = 2
    """What a vulnerability multiplies by."""
    least: Count = 1
    """What a hit does at the least, before any resistance."""
    house: str = ""


class Moments(Rule, frozen=True, kw_only=True):
    """Consequences that come by themselves. None happens twice from one cause, so they cannot loop."""

    gained: Consequences = ()
    """The condition is given, or its value rises."""
    turn_start: Consequences = ()
    turn_end: Consequences = ()
    harmed: Consequences = ()
    """Formulas can name `damage`, `critical`, `was_felled`, and `excess`, the damage beyond 0 hit points."""
    falls: Consequences = ()
    """Hit points go from above 0 to 0 or less. Formulas can name the same."""
    recovers: Consequences = ()
    """Someone who was dying is stable, or has hit points again."""


class Influence(Rule, frozen=True, kw_only=True):
    """What a condition or a trait does to some rolls or numbers."""

    to: tuple[str, ...]
    """What on= can name in a command: checks, skills, groups, stats, abilities, damage or attackers."""
    add: Formula = 0
    """From `value`, `level` and the abilities."""
    dice: str = ""
    """Added to the roll, such as +1d4."""
    advantage: Annotated[int, Meta(ge=-1, le=1)] = 0
    """1 for advantage, and -1 for disadvantage."""
    fails: bool = False
    """The check fails whatever is rolled."""
    critical: bool = False
    """For `attackers`: any hit is a critical hit."""
    word: str = ""
    """It counts only with this circumstance, or only in a `melee` or a `ranged` attack."""
    type: str = ""
    """Of those with one type, only the best bonus and the worst penalty count."""


class Condition(Rule, frozen=True, kw_only=True):
    """A state with rules of its own. As a trait, it is something that a creature always has."""

    name: str = ""
    aliases: tuple[str, ...] = ()
    about: str = ""
    """Its rule, which the GM is shown as the bearer's turn begins."""
    valued: bool = False
    """It has a number, which formulas name as `value`."""
    stacks: bool = False
    """Given again without a number, its value rises by 1."""
    implies: tuple[str, ...] = ()
    """The conditions that come with it."""
    helpless: bool = False
    """The bearer cannot act, and whatever they sustain ends."""
    modifiers: tuple[Influence, ...] = ()
    resists: tuple[str, ...] = ()
    """Types of damage that it halves, or `all`."""
    at: Moments = field(default_factory=Moments)
    house: str = ""


class PoolRule(Rule, frozen=True, kw_only=True):
    """Something that every sheet counts."""

    name: str = ""
    size: Formula = 0
    """From `level` and the abilities. With 0, only a sheet that is given the pool has it."""
    per: str = ""
    """What refills it: a rest, `day`, `fight` or `turn`."""
    tally: bool = False
    """It is shown as how many have been taken, and only once one has."""
    saves: bool = False
    """One can be spent to turn a failed save into a success, and the GM is asked."""
    used: Consequences = ()
    """What `use` does with each one."""
    empty: Consequences = ()
    """What follows when the last is taken."""


class Rest(Rule, frozen=True, kw_only=True):
    """One kind of rest. It also refills whatever a shorter one does."""

    time: TimeTemplate
    then: Consequences = ()
    house: str = ""


class Concentration(Rule, frozen=True, kw_only=True):
    """What someone who is hurt must pass to keep up what they concentrate on."""

    check: CheckName
    target: Formula
    """From `damage`."""


class Spells(Rule, frozen=True, kw_only=True):
    """What `cast` knows."""

    slots: str = ""
    """A spell of level 3 takes one from the pool of this name with a 3 after it, or from a higher one."""
    word: str = ""
    """The circumstance that a save against a spell has."""
    known: dict[str, str] = {}
    """Spells that need only be named, each with the words of `spell`."""


class Experience(Rule, frozen=True, kw_only=True):
    """Experience points, and how hard a fight is."""

    levels: dict[int, int]
    """The points that each level needs."""
    budgets: dict[str, dict[int, int]] = {}
    """For each difficulty from the lowest, by level, the most points of foes for each character in the party."""


class Health(Rule, frozen=True, kw_only=True):
    """Wounds and dying."""

    wounds: dict[str, WoundKind] = {}
    """The lightest first."""
    steadying: CheckName = ""
    """What the wounded must pass before they act."""
    steadying_below: Size = 3600
    """Work of this many seconds or more needs no steadying."""
    keep_focus: CheckName = ""
    """What someone wounded during a `focus` task must pass. It gets the input `dr`."""
    dead_at: Annotated[int, Meta(ge=-1000, le=0)] | None = None
    """Between 0 hit points and this, a character is dying."""
    dying_at_zero: bool = False
    """Hit points stop at 0, where a player's character is dying and an NPC is dead."""
    felled: tuple[str, ...] = ()
    """The conditions of someone who is dying or stable."""
    concentration: Concentration | None = None
    at: Moments = field(default_factory=Moments)
    """For everyone."""
    dying_note: str = ""
    """Shown when a dying character's turn comes."""
    house: str = ""


class Aid(Rule, frozen=True, kw_only=True):
    """Each helper who reaches the target adds the bonus."""

    target: Points = 10
    bonus: Points = 2


class Taking(Rule, frozen=True, kw_only=True):
    """Taking 10 and 20."""

    times: Positive = 20
    """How much longer taking 20 is."""
    action_times: dict[str, TimeTemplate] = {}
    """The time to take 20 on a check that is just an action, or `none`, in place of `times`."""


class TimeClasses(Rule, frozen=True, kw_only=True):
    """The number in brackets after a target, which multiplies time or counts a contest's wins."""

    term: str
    names: tuple[str, ...]
    """From class 0 up."""
    factor: Positive = 10
    """Each class takes this many times as long as the one before."""


class Time(Rule, frozen=True, kw_only=True):
    """All in seconds."""

    round: Annotated[int, Meta(ge=1, le=3600)] = 6
    workday: Annotated[int, Meta(ge=1, le=86_400)] = 28_800
    """How much of a day repeated short attempts fill."""
    increments: Positive = 10
    """An interruption loses the unfinished one of this many parts of an attempt."""
    units: dict[str, Size] = {}
    """The game's own units of time."""
    house: str = ""


class Calendar(Rule, frozen=True, kw_only=True):
    """Without months, days are only counted."""

    months: dict[str, int] = {}
    """Each month's name and number of days."""
    weekdays: tuple[str, ...] = ()
    """The campaign begins on the first, unless `weekday` names another."""
    weekday: str = ""
    day: int = 1
    month: str = ""
    year: int = 1


class Ware(Rule, frozen=True, kw_only=True):
    """Something that can be bought."""

    name: str = ""
    aliases: tuple[str, ...] = ()
    price: str = ""
    """Such as 15gp."""
    on: tuple[CheckName, ...] = field(default=(), name="helps")
    """The checks that it is gear for."""
    modifier: Points = 0
    """What it adds to those checks while it is held."""
    attack: str = ""
    """The words of `weapon`, if whoever holds it can attack with it."""
    notes: str = ""


class RecipeRule(Rule, frozen=True, kw_only=True):
    """Something that `make` knows how to make."""

    name: str = ""
    task: str
    """What follows the worker's name in a task's line, such as: medicine 10 time=4h"""
    needs: dict[str, Positive] = {}
    """The items that each piece uses up."""


class Trade(Rule, frozen=True, kw_only=True):
    """Buying, selling and making."""

    sells_for: Formula = "1 / 2"
    """The share of its price that a thing sells for."""
    masterwork: str = "masterwork"
    """The circumstance or target whose word makes a task's product a masterwork."""
    house: str = ""


class Travel(Rule, frozen=True, kw_only=True):
    """The checks of a journey."""

    food: str = "Ration"
    """The item of which a traveller eats one a day."""
    forage: CheckName = ""
    navigate: CheckName = ""
    watch: CheckName = ""
    """What someone on watch rolls."""


class Ruleset(Rule, frozen=True, kw_only=True):
    """A game's rules."""

    name: str
    abilities: Abilities
    actions: Actions
    extends: str = ""
    """A shipped ruleset, or a YAML file in this folder, that this one changes."""
    credit: str = ""
    """Whose rules these are, and their licence."""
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
    library: str = ""
    """The shipped ruleset whose long lists, such as its prices, this one has too."""
    recipes: dict[str, RecipeRule] = {}
    trade: Trade = field(default_factory=Trade)
    travel: Travel = field(default_factory=Travel)
    tables: dict[str, dict[int, int]] = {}
    """Formulas call one by name, and get the last row that their number has reached."""
    stats: dict[str, Stat] = {}
    ranks: Ranks = field(default_factory=Ranks)
    races: dict[str, Race] = {}
    difficulties: dict[str, Points] = {}
    """Names for base targets."""
    circumstances: dict[str, Modifier] = {}
    """Those that any check can take."""
    groups: dict[str, tuple[CheckName, ...]] = {}
    """Names for several checks at once, such as saves, for a modifier to be aimed at."""
    ties: Literal["reroll", "higher-modifier"] = "reroll"
    """How a tied contest is settled. Equal modifiers are rolled again too."""
    aid: Aid | None = None
    taking: Taking | None = None
    initiative: Initiative = field(default_factory=Initiative)
    attack: Attack | None = None
    health: Health = field(default_factory=Health)
    damage: DamageRules = field(default_factory=DamageRules)
    conditions: dict[str, Condition] = {}
    traits: dict[str, Condition] = {}
    pools: dict[str, PoolRule] = {}
    rests: dict[str, Rest] = {}
    """The shortest first."""
    spells: Spells = field(default_factory=Spells)
    experience: Experience | None = None
    skills: dict[str, Skill] = {}
    checks: dict[str, Skill] = {}
    """Rolled like skills, but taking no ranks. The loader adds one for each ability."""

    def rollable(self, key: str) -> Skill | None:
        return self.skills.get(key) or self.checks.get(key)
