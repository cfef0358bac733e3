"""Days on the road, and nights on watch."""

from collections.abc import Sequence

from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.calendar import time_of_day
from session_tui.game.checks import checking
from session_tui.game.checks.preparing import prepare
from session_tui.game.contests import crowds, standing
from session_tui.game.deeds.model import Deed, actor, actors
from session_tui.game.goods import items
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import Routine, Task
from session_tui.game.model.goods import STASH, Item
from session_tui.game.model.ids import NO_TASK, CharacterId, RoutineId
from session_tui.game.plans.legality import cannot_act, why_unable
from session_tui.game.sheets.skills import named_check, skill_and_use
from session_tui.game.tasks import tasks
from session_tui.game.time import clock, resting, upkeep
from session_tui.game.titles import free_title
from session_tui.game.transaction import Transaction
from session_tui.rules.spans import DAY
from session_tui.structs import replace
from session_tui.text import listed


def _named(tx: Transaction, name: str, what: str) -> Check:
    if not name:
        raise Refusal(f"{tx.rules.name} has no check for {what}.")
    return named_check(tx.rules, name)


def _daily(tx: Transaction, title: str, who: CharacterId, check: Check, days: int, makes: str = "") -> None:
    """Start a task of one roll a day, which does not keep them from other work."""
    plan = prepare(tx, who, replace(check, time=DAY), "task")
    title = free_title(title, (task.title for task in tx.state.tasks.values() if task.is_open))
    task = Task(
        id=NO_TASK, title=title, who=who, check=checking.allowed(plan), length=DAY, span=days * DAY, alongside=True
    )
    tasks.start(tx, replace(tasks.shaped(tx, task, plan), makes=makes))


def _plan_meals(tx: Transaction, people: Sequence[CharacterId], arrival: int, is_foraging: bool) -> None:
    """Have each traveller eat a ration a day, unless an `every` line feeds them already."""
    state, food = tx.state, tx.rules.travel.food
    meals = (each for each in state.routines.values() if each.uses and each.item and items.is_called(each.item, food))
    fed = {who for each in meals for who in upkeep.people_of(state, tx.rules, each)}
    hungry = tuple(who for who in people if who not in fed)
    if not hungry:
        return
    if is_foraging or any(items.count_of(tx.holder(who), food, secrets=False) for who in (*people, STASH)):
        blank = Routine(
            title="Meals on the road", period=DAY, due=state.clock + DAY, ends=arrival, **tx.identity(RoutineId)
        )
        routine = replace(blank, who=hungry, item=Item(name=food), uses=True, why="eaten on the road")
        upkeep.start(tx, routine, minor=True)
    else:
        tx.record(Deed("unfed", name=food))


def travel(
    tx: Transaction,
    span: int,
    people: Sequence[CharacterId],
    foragers: Sequence[CharacterId],
    guide: CharacterId,
    place: str,
) -> None:
    state, rules, days = tx.state, tx.rules.travel, span // DAY
    if not people:
        raise Refusal("There is nobody to travel.")
    if (foragers or guide) and not days:
        raise Refusal("Foraging and finding the way are rolled by the day, and this is less than one.")
    clock.require_no_fight(state)
    people = list(dict.fromkeys([*people, *foragers, *filter(None, [guide])]))
    arrival = state.clock + span
    tx.record(Deed("set-out", whom=tuple(map(tx.actor, people)), name=place, seconds=span))
    for who in people:
        tx.update(replace(tx.character(who), away_until=arrival))
    tasks.assign_work(tx)
    for who in foragers:
        _daily(tx, f"Foraging by {tx.character(who).name}", who, _named(tx, rules.forage, "foraging"), days, rules.food)
    if guide:
        _daily(tx, "Finding the way", guide, _named(tx, rules.navigate, "finding the way"), days)
    if days:
        _plan_meals(tx, people, arrival, is_foraging=bool(foragers))
    costs = (
        each for each in state.routines.values() if each.due <= arrival and min(each.coins.values(), default=0) < 0
    )
    if paid := [each.title for each in costs if not set(people).isdisjoint(upkeep.people_of(state, tx.rules, each))]:
        tx.warn(f"Still paid on the road, until you drop it: {listed(paid)}.")
    clock.advance(tx, arrival)


def keep_watch(
    tx: Transaction, people: Sequence[CharacterId], span: int, intruders: Sequence[CharacterId], sense: str
) -> None:
    """Share a night among those who can act. If nothing breaks it, it is a night's rest for them all."""
    sleepers, people = people, [who for who in people if tx.force or not why_unable(tx.rules, tx.character(who))]
    if not people:
        tx.insist(reason for who in sleepers for reason in cannot_act(tx.rules, tx.character(who)))
        raise Refusal("There is nobody to keep watch.")
    start, each = tx.state.clock, span // len(people)
    watchers = [tx.character(who) for who in people]
    times = tuple(time_of_day(start + index * each) for index in range(len(watchers)))
    tx.record(Deed("watches", whom=actors(watchers), names=times))
    if not intruders:
        resting.sleep_until(tx, sleepers, resting.kind_that_fits(tx, span), start + span, can_go_on=True)
        return
    noticing = _named(tx, tx.rules.travel.watch, "keeping watch")
    opposed_by = skill_and_use(tx.rules, noticing)[1].opposed_by
    sneaking = _named(tx, opposed_by, "getting past a watch")
    index = tx.cup.throw(parse_dice(f"d{len(people)}"), purpose="whose watch").total - 1 if people[1:] else 0
    moment = start + index * each + each // 2
    clock.advance(tx, moment)
    if tx.state.clock < moment:
        return
    tx.state.heading = start + span
    tx.record(Deed("intruded", actor(watchers[index]), tuple(map(tx.actor, intruders))))
    roles = standing.roles_for(tx.rules, sneaking, None)
    able = checking.among_the_able(tx, intruders, sneaking)
    coming = [prepare(tx, who, replace(sneaking, forced=True), roles[0]) for who in able]
    ways = [replace(noticing, words=(each,)) for each in ([sense] if sense else tx.rules.travel.senses)] or [noticing]
    plans = (prepare(tx, people[index], way, roles[1]) for way in ways)
    crowds.set_against(tx, coming, [max(plans, key=lambda plan: plan.seen_modifier)])
