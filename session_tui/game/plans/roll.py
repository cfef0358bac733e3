"""A check whose dice have fallen."""

from msgspec import Struct

from session_tui.dice.cup import Thrown
from session_tui.game.model.checks import Attempt
from session_tui.game.plans.plan import Plan, Reading
from session_tui.game.sheets.formula_scope import FormulaScope
from session_tui.game.terms import Term, total_of
from session_tui.rules.formula import Number
from session_tui.rules.model import Outcome


class Roll(Struct, gc=False):  # A long advance keeps many thousands, and none is part of a cycle.
    """A plan with its dice, and with what the result means once there is a target."""

    plan: Plan
    thrown: Thrown
    modifier: int
    extras: tuple[Term, ...] = ()
    """What the rolls before it added."""
    taken: bool = False
    seconds: int = 0
    secret: bool = False
    target: int | None = None
    reading: Reading | None = None
    open_target: bool = False
    """Whether players may know the target."""
    spare: int | None = None
    """With advantage or disadvantage, the roll that was not kept."""
    rerolled_by: str = ""
    """The feature by which a lowest face was rolled again."""
    bonus: tuple[Term, ...] = ()
    """What the plan's bonus dice came to."""
    counted: tuple[int, int] | None = None
    """In a task, the successes before this roll and those needed."""

    @property
    def total(self) -> int:
        return self.thrown.total + self.modifier

    @property
    def die(self) -> int:
        """What the dice showed."""
        return -self.thrown.total if self.plan.use.under else self.thrown.total

    @property
    def damage_share(self) -> Number | None:
        """What its outcome multiplies damage by, if the ruleset says."""
        share = self.band.damage if self.band else None
        return None if share is None else max(0, self.scope.exactly(share))

    @property
    def margin(self) -> int | None:
        return None if self.target is None else self.total - self.target

    @property
    def success(self) -> bool:
        return self.reading is not None and self.reading.success

    @property
    def is_natural(self) -> bool:
        """Whether the die decided it by itself."""
        dice = self.plan.dice
        return self.plan.use.naturals and not self.taken and self.thrown.total in (dice.lowest, dice.highest)

    @property
    def terms(self) -> tuple[Term, ...]:
        """With what the bonus dice came to in place of the dice."""
        fixed = self.plan.terms
        if self.plan.bonus_dice:
            fixed = tuple(term for term in fixed if term not in self.plan.bonus_dice)
        return fixed + self.bonus + self.extras

    @property
    def unseen(self) -> int:
        """The part of the modifier that comes from secrets."""
        secrets = [term for term in self.terms if term.secret]
        return total_of(secrets) if secrets else 0

    @property
    def steady_modifier(self) -> int:
        """Without bonus dice, for breaking a tie."""
        return self.modifier - total_of(self.bonus)

    @property
    def band(self) -> Outcome | None:
        return self.plan.use.outcomes.get(self.reading.outcome) if self.reading and self.plan.role != "aid" else None

    @property
    def scope(self) -> FormulaScope:
        scope, die = self.plan.scope, self.die
        return scope.plus(
            die=None if "die" in scope.rules.stats else die,
            total=self.total,
            target=self.target,
            margin=self.margin,
            amount=self.reading.amount if self.reading else None,
            natural=die if self.is_natural and self.success else None,
        )

    def attempt(self, clock: int) -> Attempt:
        outcome, success, _ = self.reading or Reading("", True)
        return Attempt(
            clock, self.thrown.total, self.modifier, self.target, outcome, success, self.unseen, self.thrown.typed
        )


def recalled(plan: Plan, attempt: Attempt) -> Roll:
    """A roll that was made by an earlier command."""
    roll = Roll(plan, Thrown(attempt.die, (attempt.die,), attempt.typed), attempt.modifier, target=attempt.target)
    roll.taken = plan.check.take == attempt.die and not attempt.typed
    seen = plan.seen_modifier
    unseen = plan.modifier - seen
    roll.extras = (
        Term("at the time", attempt.modifier - attempt.unseen - seen),
        Term("at the time", attempt.unseen - unseen, secret=True),
    )
    if attempt.target is not None:
        roll.reading = plan.read(attempt.die, attempt.modifier, attempt.target)
    roll.open_target = plan.check.open_target
    return roll
