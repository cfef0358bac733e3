"""What repeats on the clock: rent, wages, rations and the like."""

from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game import earshot
from session_tui.game.calendar import calendar_of, moment
from session_tui.game.characters import health
from session_tui.game.checks import checking
from session_tui.game.deeds.model import Deed, actors, given
from session_tui.game.goods import items, money, purses
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import Routine
from session_tui.game.model.goods import STASH
from session_tui.game.model.ids import CharacterId, RoutineId
from session_tui.game.plans.legality import unable
from session_tui.game.plans.plan import plan_check
from session_tui.game.sheets import sheet
from session_tui.game.state import State
from session_tui.game.time import repeats
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace

MAX_ROUTINES = 100
MAX_FORESEEN = 200
"""How many repeats ahead a shortage is looked for."""


def people_of(state: State, rules: Ruleset, routine: Routine) -> list[CharacterId]:
    """The party is whoever is in it when the time comes."""
    named = [who for who in routine.who if who in state.characters or who == STASH]
    return list(dict.fromkeys([*(health.living_party(state, rules) if routine.party else ()), *named]))


def record(tx: Transaction, routine: Routine, deed: Deed) -> None:
    """Log a deed about a routine, for the players who know of it."""
    state = tx.state
    if state.apart:
        deed = replace(deed, heard_by=earshot.hearers(state, earshot.locales_of_routine(state, routine)))
    tx.record(deed, not repeats.is_public(state, routine))


def start(tx: Transaction, routine: Routine, minor: bool = False) -> None:
    """Set a routine going. A `minor` one only comes with something else, and is logged as a detail of that."""
    state = tx.state
    if len(state.routines) >= MAX_ROUTINES:
        raise Refusal(f"At most {MAX_ROUTINES} things can repeat. Drop some first.")
    state.routines[routine.id] = routine
    calendar = calendar_of(state, tx.rules)
    facts = given(until=None if routine.ends is None else moment(calendar, routine.ends))
    facts |= given(every=repeats.how_often(routine) if routine.cycle else None)
    deed = Deed(
        "repeating", name=routine.title, seconds=routine.period, date=moment(calendar, routine.due), facts=facts
    )
    record(tx, routine, replace(deed, minor=minor))


def carry_out(tx: Transaction, routine: Routine) -> Deed | None:
    """Do it once, and set its next time. Gives what went wrong, if anything, in words for the GM."""
    due = repeats.after(calendar_of(tx.state, tx.rules), routine, routine.due)
    if routine.ends is not None and due > routine.ends:
        del tx.state.routines[routine.id]
    else:
        tx.state.routines[routine.id] = replace(routine, due=due)
    people = people_of(tx.state, tx.rules, routine)
    with tx.secretly(routine.secret):
        if routine.item and routine.uses:
            shortage = _consume(tx, routine, people)
            if following := tx.state.routines.get(routine.id):
                tx.state.routines[routine.id] = replace(following, ran_out=bool(shortage))
            return shortage
        if routine.page:
            return _draw(tx, routine)
        if routine.check:
            return _check(tx, routine, routine.check, people)
        if routine.dice:
            total = tx.cup.throw(parse_dice(routine.dice)).total
            return Deed("routine-came-up", name=routine.title, amount=total) if total <= routine.stops_on else None
        if routine.note:
            _record_date(tx, routine.note)
        if routine.damage:
            return _harm(tx, routine, people)
        for who in people:
            if routine.coins:
                money.pay(tx, who, routine.coins, routine.why, may_owe=True)
            if routine.item and items.has_room(tx.holder(who), routine.item):
                items.add(tx, who, routine.item, routine.why or "a regular supply")
    return None


def cost_until(state: State, rules: Ruleset, goal: int) -> int:
    """What routines will take from the party and the stash up to that clock, in the smallest coin."""
    cost = 0
    for routine in state.routines.values():
        last = goal if routine.ends is None else min(goal, routine.ends)
        if routine.due <= last and (each := -purses.worth(rules, routine.coins)) > 0:
            payers = sum(who == STASH or not state.characters[who].npc for who in people_of(state, rules, routine))
            cost += each * payers * repeats.count_until(calendar_of(state, rules), routine, last)
    return cost


def coming_shortages(trial: Transaction) -> dict[RoutineId, int]:
    """The clock at which each routine that uses something up would run short, if only routines moved goods.

    It carries them out, so the transaction is one to throw away.
    """
    state, found = trial.state, dict[RoutineId, int]()
    watched = {key for key, each in state.routines.items() if each.uses and not each.ran_out}
    for _ in range(MAX_FORESEEN):
        if not (watched := watched & state.routines.keys() - found.keys()):
            break
        routine = min((each for each in state.routines.values() if each.item), key=lambda r: (r.due, r.serial))
        if carry_out(trial, routine) and routine.id in watched:
            found[routine.id] = routine.due
    return found


def _record_date(tx: Transaction, note: str = "") -> None:
    tx.record(Deed("routine-note", text=note, date=moment(calendar_of(tx.state, tx.rules), tx.state.clock)))


def _harm(tx: Transaction, routine: Routine, people: list[CharacterId]) -> Deed | None:
    """One roll for all. The clock stops for anyone who falls, is dying or dies of it, and the dead take none."""
    rules, damage = tx.rules, max(0, tx.cup.throw(parse_dice(routine.damage)).total)
    fallen = []
    for before in map(tx.holder, people):
        if damage and before.hp is not None and not sheet.is_dead(rules, before):
            health.change_hit_points(tx, before.id, -damage)
            after = tx.character(before.id)
            if before.hp > 0 >= (after.hp or 0) or sheet.is_dying(rules, after) or sheet.is_dead(rules, after):
                fallen.append(after)
    return Deed("fell-to", whom=actors(fallen), name=routine.title) if fallen else None


def _check(tx: Transaction, routine: Routine, check: Check, people: list[CharacterId]) -> Deed | None:
    """Each who can rolls it. Gives who failed, if anyone did."""
    people = [who for who in people if not sheet.is_dead(tx.rules, tx.character(who))]
    try:
        plans = (plan_check(tx.state, tx.rules, tx.character(who), check) for who in people)
        rolls = [checking.make_check(tx, plan, with_notes=False) for plan in plans if not any(unable(plan, True))]
    except Refusal as lost:  # The rules have been edited since.
        return _give_up(tx, routine, lost)
    failed = [roll.plan.who for roll in rolls if roll and roll.reading and not roll.success]
    return Deed("routine-check-failed", whom=actors(failed), name=routine.title) if failed else None


def _give_up(tx: Transaction, routine: Routine, why: Refusal) -> Deed:
    tx.state.routines.pop(routine.id, None)
    return Deed("routine-failed", name=routine.title, text=str(why))


def _draw(tx: Transaction, routine: Routine) -> Deed | None:
    from session_tui.game.notebook import tables  # The launch does not wait for the readers of tables.

    _record_date(tx)
    try:
        tables.draw(tx, routine.page, routine.heading)
    except Refusal as lost:
        return _give_up(tx, routine, lost)
    return None


def _consume(tx: Transaction, routine: Routine, people: list[CharacterId]) -> Deed | None:
    """Each uses their own first. Those in the party then draw on the stash, and on the others who eat with them."""
    assert routine.item is not None
    name, why = routine.item.name, routine.why or "used"
    lacking = {who: items.use_up(tx, [who], name, routine.item.count, why) for who in people}
    shared = [STASH, *(who for who in people if not tx.holder(who).npc)]
    short = [
        who
        for who, count in lacking.items()
        if count and (tx.holder(who).npc or items.use_up(tx, shared, name, count, why))
    ]
    how = "shared" if len(shared) > 2 and any(who in shared for who in short) else ""
    return Deed("ran-short", whom=tuple(map(tx.actor, short)), name=name, how=how) if short else None
