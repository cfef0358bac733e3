"""“Is it worth it?”: the ways to go about a task, side by side."""

from collections.abc import Iterator, Mapping

from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of, when
from session_tui.game.downtime import estimates, wages
from session_tui.game.downtime.drafting import DraftTask
from session_tui.game.downtime.estimates import Estimate
from session_tui.game.goods import items, ledger, prices
from session_tui.game.goods.purses import price_worth, worth_text
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import Task
from session_tui.game.model.ids import TaskId
from session_tui.game.plans.legality import objections
from session_tui.game.plans.plan import Plan, plan_check
from session_tui.game.rolls import narration
from session_tui.game.sheets.skills import skill_and_use
from session_tui.game.state import State
from session_tui.game.tasks import products, schedule, tasks
from session_tui.game.transaction import Transaction
from session_tui.quoting import quoted
from session_tui.rules.model import Earn, Ruleset, Waste
from session_tui.rules.spans import DAY, short_span
from session_tui.structs import replace
from session_tui.text import percent
from session_tui.views.plan_option import PlanOption

EASE = "ease"
"""The input that trades time for an easier target, in a ruleset that has one."""
EASE_STEPS = 4
HEADINGS = ("Way", "Target", "Attempt", "Success", "Ruin", "Expected", "90% by")
IN_TIME = "In time"
MONEY_HEADINGS = ("Cost", "Waste", "Profit a day", "Wages a day")


def legend(rules: Ruleset) -> str:
    """What the headings leave unsaid."""
    text = "Success is for one attempt. Ruin is the chance of a mishap in any attempt before the work is done."
    classes = rules.time_classes
    return (
        f"{text} A number in brackets is the {classes.term}, which says how long an attempt takes." if classes else text
    )


def _ways(tx: Transaction, task: Task) -> Iterator[tuple[str, str, Check]]:
    """Without aid on the line, it tries the party's best helper."""
    state, rules, check = tx.state, tx.rules, task.check
    alone = replace(check, take=None, aid=())
    if skill_and_use(rules, check)[1].roll == "never":
        yield "no roll", "", alone
        return
    helpers = check.aid
    if not helpers:
        party = [who for who in state.characters.values() if not (who.npc or who.benched or who.id in task.workers)]
        plans = [
            plan_check(state, rules, tx.character(task.who), replace(alone, aid=(who.id,)), "task") for who in party
        ]
        able = [plan.aid[0] for plan in plans if not any(objections(state, plan))]
        helpers = (max(able, key=lambda plan: plan.modifier).who.id,) if able else ()
    names = [tx.character(helper).name for helper in helpers]
    has_ease = EASE in skill_and_use(rules, check)[1].inputs
    for ease in range(max(EASE_STEPS, int(check.numbers.get(EASE, 0)) + 1) if has_ease else 1):
        eased = replace(alone, numbers=check.numbers | {EASE: ease}) if has_ease else alone
        label, words = (f", {EASE} {ease}", f" {EASE}={ease}") if ease else ("", "")
        yield f"roll{label}", words.strip(), eased
        yield f"take 10{label}", f"take10{words}", replace(eased, take=10)
        if helpers:
            aid = f"aid={quoted(names)}{words}"
            yield f"aid: {', '.join(names)}{label}", aid, replace(eased, aid=helpers)


def plan_options(tx: Transaction, new: DraftTask) -> list[tuple[PlanOption, Check]]:
    """The ways that the rules allow, each with its check. More ease is left out once nothing can go wrong."""
    state, rules, (task, typed, successes) = tx.state, tx.rules, new
    if narration.is_veiled(tx, typed):
        raise Refusal("Only the GM knows the odds of this, since they depend on an NPC.")
    options: list[tuple[PlanOption, Check]] = []
    is_sure, best = False, wages.best_wage(state, rules, tx.character(task.who))
    for label, words, check in _ways(tx, task):
        is_plain = check.take is None and not check.aid
        if is_plain and is_sure:
            break
        try:
            plan = plan_check(state, rules, tx.character(task.who), check, "task")
            shaped = tasks.shaped(tx, replace(task, check=check), plan, successes)
        except Refusal:
            continue
        if check.take is None or not any(objections(state, plan)):
            option = _option(tx, label, words, shaped, tasks.as_worked(plan), best.a_day if best else 0)
            options.append((option, check))
            is_sure |= is_plain and option.chance == 1
    return options


def as_entered(tx: Transaction, new: DraftTask) -> PlanOption:
    """The figures of the task just as it is."""
    check, best = new.task.check, wages.best_wage(tx.state, tx.rules, tx.character(new.task.who))
    parts = (
        f"take {check.take}" if check.take else "roll",
        check.aid and f"aid: {', '.join(tx.character(helper).name for helper in check.aid)}",
        check.numbers.get(EASE) and f"{EASE} {check.numbers[EASE]:g}",
    )
    label = ", ".join(map(str, filter(None, (*parts, "as entered"))))
    return _option(tx, label, "", new.task, tasks.as_worked(new.plan), best.a_day if best else 0)


def _next_deadline(state: State, task: Task, starts: Mapping[TaskId, int]) -> tuple[int, str]:
    """The clock and title of the next reminder, or for open work of the earliest that any secret work can end."""
    dates = [(each.due, each.title) for each in state.reminders.values()]
    for each in () if tasks.is_private(state, task) else state.tasks.values():
        if each.id in starts and each.span is None and tasks.is_private(state, each):
            dates.append((schedule.end_of(each, starts[each.id]), f"{each.title} at its earliest"))
    return min(dates, default=(state.clock, ""))


def _option(tx: Transaction, label: str, words: str, task: Task, plan: Plan, wage: float) -> PlanOption:
    state, calendar = tx.state, calendar_of(tx.state, tx.rules)
    starts = schedule.earliest_starts(schedule.with_queued(state, [task]))
    due, deadline = _next_deadline(state, task, starts) if tx.seat.is_gm else (state.clock, "")
    outlook = estimates.estimate(task, [plan, *tasks.plan_partners(state, tx.rules, task)], due - starts[task.id])
    sure = None if outlook.sure is None else starts[task.id] + outlook.sure
    unknown = "too long" if outlook.attempt else "never"
    expected = unknown if outlook.expected is None else short_span(round(outlook.expected))
    if outlook.earnings is not None:
        paid = (one for band in plan.use.outcomes.values() for one in band.then if isinstance(one, Earn))
        expected = f"earns {outlook.earnings:,.0f} {next((one.coin for one in paid), '')}".strip()
    target = "" if tasks.is_unrolled(plan) else narration.target_text(plan)
    cells = (
        label,
        target,
        short_span(task.length),
        percent(float(outlook.attempt)),
        "?" if outlook.ruin is None else percent(outlook.ruin),
        expected,
        unknown if sure is None else when(calendar, state.clock, sure),
    )
    option = PlanOption(
        label=label,
        words=words,
        target=target,
        chance=float(outlook.attempt),
        ruin=outlook.ruin,
        length=task.length,
        expected=outlook.expected,
        sure=sure,
        earnings=outlook.earnings,
        cells=cells,
        deadline=deadline and f"{deadline}, {when(calendar, state.clock, due)}",
        in_time=float(outlook.in_time) if deadline and outlook.in_time is not None else None,
    )
    return _with_money(tx, option, task, plan, outlook, wage)


def _with_money(
    tx: Transaction, option: PlanOption, task: Task, plan: Plan, outlook: Estimate, wage: float
) -> PlanOption:
    rules = tx.rules
    ingredients = sum(_worth_of_one(tx, name) * count for name, count in task.needs.items())
    each = float(price_worth(rules, products.materials_of(plan))) + ingredients
    spoilt = (one for band in plan.use.outcomes.values() for one in band.then if isinstance(one, Waste))
    share = float(max((plan.scope.exactly(one.share) for one in spoilt), default=0))
    cost, waste = each * (outlook.pieces if task.makes else 1), each * share * outlook.mishaps
    income = None
    if task.makes and (price := products.product_of(tx, task, plan).price):
        income = float(price_worth(rules, price) * prices.selling_share(rules)) * outlook.pieces
    elif task.span and tasks.pays(plan.use):
        team = (plan, *tasks.plan_partners(tx.state, rules, task))
        income = sum(map(wages.mean_pay, team)) * estimates.attempts_in(task, plan, task.span)
    if not (each or income is not None):
        return option
    profit = None if income is None or not outlook.expected else (income - cost - waste) / outlook.expected * DAY
    cells = tuple(
        "–" if value is None else worth_text(rules, round(value), most=2) for value in (cost, waste, profit, wage)
    )
    return replace(option, cost=cost, waste=waste, profit=profit, wages=wage, money_cells=cells)


def _worth_of_one(tx: Transaction, name: str) -> float:
    held = (item for who in ledger.holders(tx.state).values() for item in items.named(who, name) if item.price)
    item = next(held, None) or prices.ware(tx, name)
    return float(price_worth(tx.rules, item.price)) if item else 0
