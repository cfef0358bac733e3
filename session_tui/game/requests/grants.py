"""The leave that the GM gives a player beforehand: days to fill as they like, and trust."""

from collections.abc import Sequence

from session_tui.game.calendar import calendar_of, moment
from session_tui.game.deeds.model import Deed, actors
from session_tui.game.goods import prices
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import Task
from session_tui.game.model.goods import Price
from session_tui.game.model.ids import CharacterId
from session_tui.game.plans.plan import Plan
from session_tui.game.requests import additions
from session_tui.game.state import State
from session_tui.game.tasks import schedule, tasks
from session_tui.game.tasks.products import can_pay_for, materials_of, price_of
from session_tui.game.transaction import Transaction
from session_tui.rules.spans import long_span
from session_tui.structs import replace


def grant(tx: Transaction, people: Sequence[CharacterId], span: int) -> None:
    """Grant days from now, in place of any earlier grant. A span of 0 takes the grant back."""
    until = tx.state.clock + span if span else 0
    granted = [tx.update(replace(tx.character(who), granted_until=until)) for who in people]
    date = moment(calendar_of(tx.state, tx.rules), until) if span else ""
    tx.record(Deed("granted", whom=actors(granted), seconds=span, date=date))


def trust(tx: Transaction, people: Sequence[CharacterId], is_given: bool = True) -> None:
    """Let what these players do by the book land at once, or no longer. Each is told only of their own standing."""
    others = tuple(who for who in tx.state.trusted if who not in people)
    tx.state.trusted = (*others, *people) if is_given else others
    for who in people:
        tx.record(Deed("trusted" if is_given else "untrusted", tx.actor(who), to=(who,)))


def is_open(state: State, who: CharacterId) -> bool:
    return state.turn is None and has_days(state, who)


def has_days(state: State, who: CharacterId) -> bool:
    return state.characters[who].granted_until > state.clock


def _is_wages(task: Task, plan: Plan) -> bool:
    return tasks.pays(plan.use) and not task.makes


def _idle_words(tx: Transaction, known: State, task: Task, plan: Plan) -> tuple[str, ...]:
    """Its circumstances, if they make it neither easier nor quicker, as the name of a tool does not."""
    plain = tasks.plan_task(known, tx.rules, replace(task, check=replace(task.check, words=())))
    gains = plan.modifier - plain.modifier, plan.advantage - plain.advantage, plain.seconds - plan.seconds
    return () if max(*gains, (plain.target or 0) - (plan.target or 0)) > 0 else task.check.words


def _known_price(tx: Transaction, task: Task) -> Price | None:
    is_masterwork = tx.rules.trade.masterwork in task.check.words
    ware = (prices.masterwork_ware if is_masterwork else prices.ware)(tx, task.makes) if task.makes else None
    return ware.price if ware else None


def made_up(tx: Transaction, known: State, task: Task, recipe: Task | None) -> list[str]:
    """What a player has put into a task beyond its recipe, or without one beyond the rules and the price lists."""
    plan = tasks.plan_task(known, tx.rules, task)
    price = _known_price(tx, task)
    usual = recipe or replace(
        task,
        check=Check(skill="", prices=dict.fromkeys(task.check.prices, price) if price else {}),
        span=task.span if _is_wages(task, plan) else None,
        needed=plan.successes,
        makes=plan.use.gathers or (task.title if plan.use.product == "item" else ""),
        product_on=(),
        needs={},
    )
    allowed = additions.of_task(usual) + ([] if recipe else list(_idle_words(tx, known, task, plan)))
    lost = ["makes=none"] if usual.makes and not task.makes else []
    return additions.beyond(additions.of_task(task), allowed) + lost


def _is_by_the_book(tx: Transaction, task: Task, plan: Plan) -> bool:
    """Where a craft takes no price, a suit of armor would be as quick and as cheap to make as a spoon."""
    price = _known_price(tx, task)
    return _is_wages(task, plan) or (plan.use.product == "item" and price is not None and price == price_of(plan))


def _leaves_out(task: Task, recipe: Task) -> bool:
    kinds = {(each.check.skill, each.check.use, each.check.speciality) for each in (task, recipe)}
    return len(kinds) > 1 or bool(additions.beyond(additions.of_task(recipe), additions.of_task(task)))


def obstacle(tx: Transaction, known: State, task: Task, recipe: Task | None) -> str:
    """Why granted days do not cover a task. It is judged by what the player knows, and as if every roll went well."""
    if not is_open(known, task.who):
        return "A fight is on" if has_days(known, task.who) else "No days are granted"
    if reason := beyond_the_book(tx, known, task, recipe):
        return reason
    planned = schedule.with_queued(known, [task])
    over = schedule.end_of(task, schedule.earliest_starts(planned)[task.id]) - known.characters[task.who].granted_until
    return f"It would end {long_span(over)} after your granted days" if over > 0 else ""


def beyond_the_book(tx: Transaction, known: State, task: Task, recipe: Task | None) -> str:
    """Why a player's task needs the GM's word, however much time they have."""
    if {*task.participants, *task.check.characters.values()} != {task.who}:
        return "It involves someone else"
    if tx.typed:
        return f"You typed {' '.join(tx.typed)}"
    if recipe and _leaves_out(task, recipe):
        return f"It differs from the recipe for {recipe.title}"
    if not recipe and not _is_by_the_book(tx, task, tasks.plan_task(known, tx.rules, task)):
        return "It is not wages, a recipe, or making a thing at its known price"
    if not can_pay_for(known, tx.rules, task, lambda each: materials_of(tasks.plan_task(known, tx.rules, each))):
        return "You cannot pay for all its materials"
    return ""


def may_drop(state: State, task: Task, who: CharacterId) -> bool:
    """Whether a player can abandon a task unasked: one begun in granted days, or if trusted any that they do alone.

    Not once it has used ingredients, which may be the party's.
    """
    has_used_things = bool(task.needs) and (task.due is None or not task.due.items or task.attempts > 0)
    is_trusted = who in state.trusted and state.turn is None and {*task.participants} == {who}
    has_leave = is_trusted or (task.by_grant and is_open(state, who))
    return task.is_open and task.who == who and has_leave and not has_used_things
