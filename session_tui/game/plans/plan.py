"""Everything about a check that is known before its die is rolled."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from session_tui.dice.model import Dice
from session_tui.dice.notation import parse_dice
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import CharacterId
from session_tui.game.plans import repeats, under
from session_tui.game.plans.adjustments import Adjustments, adjustments
from session_tui.game.plans.duration import CheckDuration, doubts_about, duration
from session_tui.game.sheets import modifiers, places, sheet
from session_tui.game.sheets.facts import Situation
from session_tui.game.sheets.formula_scope import FormulaScope
from session_tui.game.sheets.skills import check_title, is_defence, named_check, skill_and_use
from session_tui.game.state import State
from session_tui.game.terms import Term, advantage_of, dice_among, stacked, total_of
from session_tui.rules.formula import NotGiven
from session_tui.rules.model import FAILURE, NO_ACTION, OPPONENT, SUCCESS, Aid, Ruleset, Skill, Use
from session_tui.structs import replace

Role = Literal["check", "task", "opposed", "steady-opposed", "aid", "prelude"]
"""Why a check is rolled.

A `prelude` is called for by another check or a rule, and calls for no rolls before itself. `opposed` is a side of a
contest, and `steady-opposed` is a side that need not pass a steadying check first, even when wounded.
"""
_OPPOSED = ("opposed", "steady-opposed")


class Reading(NamedTuple):
    """What one result means."""

    outcome: str
    success: bool
    amount: int | None = None


class Plan(Struct):
    """One character's check, worked out as far as it can be without dice. Previews, odds and rolls all start here."""

    who: Character
    check: Check
    skill: Skill
    use: Use
    role: Role
    scope: FormulaScope
    title: str
    dice: Dice
    terms: tuple[Term, ...]
    modifier: int
    advantage: int
    bonus_dice: tuple[Term, ...]
    """`modifier`, `advantage` and `bonus_dice` are worked out from `terms`."""
    target: int | None
    target_terms: tuple[Term, ...]
    missing: str
    """The input without which the rules give no target."""
    duration: CheckDuration
    seconds: int
    """The shortest that it can take."""
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    must_roll: str
    forbidden: tuple[str, ...]
    """`warnings`, `must_roll` and `forbidden` come from `Adjustments`."""
    loses_ties: bool
    """It must beat its target, as a defence must beat the attack."""
    doomed: Term | None = None
    """The condition that makes it fail."""
    is_assured: bool = False
    needs_steadying: bool = False
    """Something other than a wound calls for `steadying`."""
    makes_critical: bool = False
    """It is an attack on someone who takes any hit as a critical one."""
    miss_chance: int = 0
    """In 100, for an attack on someone's number that would otherwise hit."""
    rerolled_by: str = ""
    """The feature by which a lowest face is rolled again."""
    least_die: Term | None = None
    """The least that the die counts as, under the name of the feature that says so."""
    uses_up: tuple[Effect, ...] = ()
    """The effects of either side that are good for this roll only."""
    steadying: "Plan | None" = None
    """What a wounded character must pass to begin at all."""
    first: "Plan | None" = None
    """What must succeed beforehand for their ranks to count."""
    aid: tuple["Plan", ...] = ()
    _readings: dict[tuple[int, int, int], Reading] = {}

    @property
    def rules(self) -> Ruleset:
        return self.scope.rules

    @property
    def is_opposed(self) -> bool:
        return self.role in _OPPOSED

    @property
    def is_secret(self) -> bool:
        is_covert = self.use.covert and self.who.npc and not self.check.openly
        return self.use.secret or is_covert or self.involves_hidden

    @property
    def involves_hidden(self) -> bool:
        return self.who.unseen or any(other.unseen for other in self.scope.others.values())

    @property
    def involves_npc(self) -> bool:
        return any(each.npc for each in (self.who, *self.scope.others.values(), *(plan.who for plan in self.aid)))

    @property
    def action(self) -> str:
        """What it spends of a turn."""
        kinds, is_work = self.rules.actions.kinds, self.seconds > 0 or self.role == "task"
        if self.seconds > self.rules.time.round or (self.use.action == NO_ACTION and is_work):
            return next(iter(kinds))
        return self.use.action

    @property
    def seen_modifier(self) -> int:
        """Without what comes from secrets."""
        return total_of(term for term in self.terms if not term.secret)

    @property
    def successes(self) -> int:
        """How many it takes to be done."""
        return 1 if self.use.successes == 1 else max(1, self.scope.number_or(self.use.successes, 1))

    @property
    def aid_bonus(self) -> int:
        return (self.rules.aid or Aid()).bonus

    @property
    def ranks(self) -> int:
        return sum(term.value for term in self.terms if term.label == sheet.RANKS)

    def scope_after(self, total: int, target: int) -> FormulaScope:
        """For the formulas of a result that it might have."""
        return self.scope.plus(total=total, target=target, margin=total - target)

    def read(self, die: int, modifier: int, target: int) -> Reading:
        """What this die would mean, with natural rolls, ties and certain failure taken into account."""
        key = (die, modifier, target)
        if key not in self._readings:
            margin = die + modifier - target or -self.loses_ties
            if self.use.naturals and self.check.take is None and die in (self.dice.lowest, self.dice.highest):
                margin = max(margin, 0) if die == self.dice.highest else min(margin, -1)
            if self.use.shifts and self.check.take is None and die in (self.dice.lowest, self.dice.highest):
                margin = self._shifted(margin, 1 if die == self.dice.highest else -1)
            margin = max(margin, 0) if self.is_assured else margin
            self._readings[key] = self.read_margin(min(margin, -1) if self.doomed else margin, die + modifier, target)
        return self._readings[key]

    def lost_tie(self, die: int, modifier: int, target: int) -> Reading | None:
        """If this die ties with a stored total of the same modifier, so that both roll again, what losing means."""
        is_level = self.rules.ties == "higher-modifier" and self.check.rival_modifier == self.modifier
        is_tied = is_level and die + modifier == target and self.read(die, modifier, target).success
        return self.read_margin(-1, target, target) if is_tied and self.dice.lowest < self.dice.highest else None

    def _shifted(self, margin: int, step: int) -> int:
        """A margin in the next band up or down."""
        edges = sorted(-band.fail_by if band.fail_by else band.beat_by or 0 for band in self.use.outcomes.values())
        own = max(e for e in edges if e <= margin) if margin >= 0 else min(e for e in edges if e >= margin)
        at = edges.index(own) + step
        return edges[at] if 0 <= at < len(edges) else margin

    def read_margin(self, margin: int, total: int, target: int) -> Reading:
        success = margin >= 0
        if self.role == "aid":
            return Reading(SUCCESS if success else FAILURE, success)
        reached = {}
        for key, band in self.use.outcomes.items():
            edge = band.beat_by if success else band.fail_by
            if edge is not None and edge <= abs(margin):
                reached[edge] = key
        outcome = reached[max(reached)] if reached else SUCCESS if success else FAILURE
        if not success or self.use.yields is None:
            return Reading(outcome, success)
        scope = self.scope.plus(total=total, target=target, margin=margin)
        return Reading(outcome, success, scope.number_or(self.use.yields, None))


def _target(scope: FormulaScope, adjusted: Adjustments) -> tuple[tuple[Term, ...], int | None, str]:
    extras = tuple(term for term in adjusted.target if term.value)
    rule = scope.use.target if scope.check.target is None else scope.check.target
    if rule is None:
        return extras, None, ""
    try:
        base = scope.exactly(rule)
    except NotGiven as absent:
        return extras, None, str(absent) if str(absent) in (*scope.use.inputs, *scope.use.choices) else ""
    terms = (Term("", int(base * adjusted.target_times // 1)), *extras)
    return terms, total_of(terms), ""


def _counting_repeats(state: State, scope: FormulaScope) -> tuple[FormulaScope, Adjustments]:
    """The scope and adjustments with earlier tries counted. The penalty for secret tries is a secret term."""
    if not scope.use.repeats:
        return scope, adjustments(scope)
    seen, unseen = (repeats.count(state, scope.rules, scope.who, scope.use, scope.check, s) for s in (False, True))
    whole = scope.plus(repeats=seen + unseen)
    adjusted = adjustments(whole)
    if unseen:
        shown = adjustments(scope.plus(repeats=seen)).roll
        adjusted.roll = [*shown, Term("secret tries", total_of(adjusted.roll) - total_of(shown), secret=True)]
    return whole, adjusted


def _is_outclassed(rules: Ruleset, check: Check, modifier: int) -> bool:
    """Whether a tie goes to the stored total that is its target."""
    return check.rival_modifier is not None and rules.ties == "higher-modifier" and modifier < check.rival_modifier


def plan_check(state: State, rules: Ruleset, who: Character, check: Check, role: Role = "check") -> Plan:
    skill, use = skill_and_use(rules, check)
    if use.speciality and not check.speciality and sheet.specialities_of(who, skill):
        check = replace(check, speciality=use.speciality)
    if not check.speciality and skill.specialities and skill.specialities.own_ranks and skill.key not in who.ranks:
        own = sheet.specialities_of(who, skill)
        check = replace(check, speciality=own[0]) if len(own) == 1 else check
    others = {key: state.characters[other] for key, other in check.characters.items() if other in state.characters}
    other = state.characters.get(check.defender) or others.get(OPPONENT)
    # The plan keeps the check as it was asked for, since that may be rolled again somewhere else.
    placed = places.with_zone_words(state, rules, who, use, check) if state.zones else check
    at = modifiers.with_ability(rules, who, use, Situation(state, placed, other))
    scope, adjusted = _counting_repeats(state, FormulaScope(rules, who, use, at, others, {"repeats": 0}))
    hindered = bool(who.wounds and scope.number_or(use.wound_penalty, True))
    brought = modifiers.brought_to(rules, who, skill, use, at, hindered)
    for each in brought.applied:
        adjusted.add_feature(each, scope)
    terms = brought.terms + adjusted.roll
    opposed = role in _OPPOSED
    target_terms, target, missing = _target(scope, adjusted)
    if use.under and not missing:
        base = scope.number_or((use.target or 0) if check.target is None else check.target, 0)
        terms, target_terms, target = under.with_the_number(terms, base, adjusted), (), None if opposed else 0
    elif opposed:
        # The other side's total is the target, so what would raise it lowers this roll instead.
        terms += [term._replace(value=-term.value) for term in adjusted.target]
        target_terms, target, missing = (), None, ""
    elif role == "aid":
        target_terms, target, missing = (), (rules.aid or Aid()).target, ""
    counted, lasts = stacked(terms), duration(scope, adjusted, opposed)
    plan = Plan(
        who=who,
        check=check,
        skill=skill,
        use=use,
        role=role,
        scope=scope,
        title=check_title(rules, check),
        dice=under.negated(use.dice) if use.under else parse_dice(use.dice),
        terms=counted,
        modifier=total_of(counted),
        advantage=advantage_of(counted),
        bonus_dice=dice_among(counted),
        target=target,
        target_terms=target_terms,
        missing=missing,
        duration=lasts,
        seconds=lasts.seconds(rules),
        notes=(*use.notes, *adjusted.notes),
        warnings=(*adjusted.warnings, *doubts_about(scope, lasts, opposed)),
        must_roll=adjusted.must_roll,
        forbidden=tuple(adjusted.forbidden),
        loses_ties=role != "aid" and (is_defence(rules, check) or _is_outclassed(rules, check, total_of(counted))),
        doomed=adjusted.doomed,
        is_assured=adjusted.is_assured,
        needs_steadying=adjusted.needs_steadying,
        makes_critical=any(each.rule.critical for each in brought.applied),
        miss_chance=adjusted.misses if check.defender and not opposed else 0,
        uses_up=tuple(modifiers.used_up(brought.applied)),
    )
    if brought.applied and not use.under:
        plan.rerolled_by = modifiers.rerolled_by(brought.applied)
        floors = (
            Term(e.held.name, scope.number_or(e.rule.least, 0))
            for e in brought.applied
            if e.rule.least and not e.held.secret
        )
        plan.least_die = max(floors, key=lambda term: term.value, default=None)
    if role not in ("prelude", "aid"):
        _add_preludes(state, plan)
    return plan


def _add_preludes(state: State, plan: Plan) -> None:
    rules, check = plan.rules, plan.check
    # Helpers share the work but not the circumstances, which count once, on the main roll.
    helping = Check(skill=check.skill, use=check.use, speciality=check.speciality, ability=check.ability)
    helpers = [state.characters[helper] for helper in check.aid if helper in state.characters]
    plan.aid = tuple(plan_check(state, rules, helper, helping, "aid") for helper in helpers)
    if plan.use.first:
        plan.first = plan_check(state, rules, plan.who, named_check(rules, plan.use.first), "prelude")
    is_exempt = plan.role == "steady-opposed" or plan.seconds >= rules.health.steadying_below
    if rules.health.steadying and plan.use.steadying:
        for each in (plan, *plan.aid):
            if each.needs_steadying or (each.who.wounds and not is_exempt):
                steadying = named_check(rules, rules.health.steadying)
                each.steadying = plan_check(state, rules, each.who, steadying, "prelude")


def aimed_at(rules: Ruleset, check: Check, opponents: Sequence[CharacterId]) -> Check:
    """A side of a contest. If it rolls as an attack does, and against one, all counts that would in that attack."""
    rule = rules.attack
    if rule is None or len(opponents) != 1 or is_defence(rules, check):
        return check
    use = skill_and_use(rules, check)[1]
    for name, is_ranged in ((rule.ranged, rule.ranged != rule.melee), (rule.melee, False)):
        if named_check(rules, name).skill == check.skill and (use.opposed_by or use.stat):
            return replace(check, defender=opponents[0], ranged=is_ranged)
    is_kin = use.stat and use.stat == skill_and_use(rules, named_check(rules, rule.melee))[1].stat
    return replace(check, defender=opponents[0]) if is_kin else check


def first_wins_tie(first: Plan, second: Plan, lead: int) -> bool | None:
    """None if a tie between them is rolled again. `lead` is by how much the first one's modifier is the better."""
    if first.loses_ties != second.loses_ties:
        return second.loses_ties
    return lead > 0 if lead and first.rules.ties == "higher-modifier" else None
