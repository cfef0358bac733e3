"""Rolls as a reply reports them."""

from msgspec import Struct, field

from session_tui.game.plans.roll import Roll
from session_tui.game.seat import Seat


class RollReport(Struct, kw_only=True, gc=False):
    """One of the `rolls` in a JSON reply. What the seat may not know is None."""

    who: str
    skill: str
    use: str | None = None
    die: int | None = None
    modifier: int | None = None
    total: int | None = None
    target: int | None = None
    margin: int | None = None
    success: bool | None = None
    outcome: str | None = None
    seconds: int | None = None
    amount: int | None = field(default=None, name="yield")
    typed: bool | None = None


def roll_reports(rolls: list[Roll], seat: Seat) -> list[RollReport]:
    return [_report(roll, seat.is_gm) for roll in rolls if seat.is_gm or not roll.secret]


def _report(roll: Roll, for_gm: bool) -> RollReport:
    plan, reading = roll.plan, roll.reading
    report = RollReport(who=plan.who.name, skill=plan.skill.name, use=plan.check.use or None)
    report.success = reading.success if reading else None
    if plan.who.npc and not for_gm:
        return report
    report.die, report.typed, report.seconds = roll.thrown.total, roll.thrown.typed, roll.seconds
    report.modifier = roll.modifier if for_gm else roll.modifier - roll.unseen
    report.total = report.die + report.modifier
    if reading:
        report.outcome, report.amount = reading.outcome, reading.amount
    if roll.target is not None and (for_gm or roll.open_target):
        report.target, report.margin = roll.target, report.total - roll.target
    if plan.use.under and not plan.is_opposed:
        report.die = report.total = roll.die
        report.target = None if report.target is None else report.modifier
    return report
