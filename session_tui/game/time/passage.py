"""Resolving what falls due as the clock moves, in time order. The cost follows the rolls, not the seconds."""

import heapq
from collections.abc import Collection
from typing import Any

from session_tui.game.attacks.long_castings import land_castings
from session_tui.game.changes import changes
from session_tui.game.characters import effects, health, wounds
from session_tui.game.contests import exchanges
from session_tui.game.deeds.model import Deed, actors
from session_tui.game.downtime import attempts
from session_tui.game.goods import charges
from session_tui.game.harm import moments
from session_tui.game.model.changes import HitPoints
from session_tui.game.model.characters import Character
from session_tui.game.model.downtime import Routine, Status, Task
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import NO_ONE, CharacterId, ContestId, ReminderId, RoutineId, TaskId
from session_tui.game.plans.legality import why_unable
from session_tui.game.plans.roll import Roll
from session_tui.game.rolls import narration
from session_tui.game.sheets import features, sheet
from session_tui.game.sheets.skills import is_in_rules
from session_tui.game.tasks import halting, tasks
from session_tui.game.time import recovery, upkeep
from session_tui.game.time.bruises import Bruises
from session_tui.game.time.cycles import BEGINS, ENDS, UPKEEP, Cycle, Instant
from session_tui.game.time.dates import Dated, UpcomingDates, is_on_clock
from session_tui.game.time.digest import Digest
from session_tui.game.time.nights import DailyPools, Nights
from session_tui.game.time.rounds import Rounds
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace, replace_struct

MAX_ROLLS = 500_000
"""One command pauses after this many, so that its time and memory are bounded."""
TURNS_BETWEEN_REPORTS = 500
"""A report of progress is also where a command learns that it has been stopped."""

CYCLES: tuple[type[Cycle], ...] = (Rounds, Nights, DailyPools, Bruises)
"""All that recurs for each character. Those of one instant come in this order, after its tasks and routines."""


def _worked_on(task: Task, seconds: int) -> Task:
    rested = min(task.resting, seconds)
    worked = min(task.attempt_length, task.worked + seconds - rested)
    return replace_struct(task, worked=worked, resting=task.resting - rested, elapsed=task.elapsed + seconds)


def _gear(rules: Ruleset, who: Character) -> list[Item]:
    return [replace(e.item, count=1) for e in features.of(rules, who).held if e.item and (e.modifiers or e.item.on)]


def _depth_of_fall(rules: Ruleset, who: Character) -> int:
    """0 for someone who is standing, 1 at no hit points, 2 for the dying and 3 for the dead."""
    if not who.dead and (who.hp is None or who.hp > 0):
        return 0
    return 3 if sheet.is_dead(rules, who) else 1 + sheet.is_dying(rules, who)


def _is_untroubled_npc(who: Character) -> bool:
    return who.npc and not (who.effects or who.spent or who.wounds) and who.hp == who.max_hp


class Passage:
    """One movement of the clock. A task's `worked` is brought up to date only when something happens to it."""

    def __init__(self, tx: Transaction, fighting: bool, apart: Collection[CharacterId] = ()) -> None:
        """No cycle comes for those who are `apart`."""
        self.tx, self.state, self.fighting = tx, tx.state, fighting
        self.digest = Digest(tx.state)
        self.needs_gm = self.stops_for_lights = False
        self._due: list[tuple[int, int, int, str]] = []
        self._since: dict[TaskId, int] = {}
        self.plans: dict[TaskId, tuple[list[Any], attempts.Team]] = {}
        """Each task's, with what they rest on. A passage that goes on from this one can take them over."""
        self._dates = UpcomingDates(tx)
        self._cycles, self._apart = [kind(tx, self.digest) for kind in CYCLES], apart
        self._reached: Instant = (tx.state.clock, UPKEEP)
        self._fallen = {key: _depth_of_fall(tx.rules, who) for key, who in tx.state.characters.items()}
        self._able = {key: not why_unable(tx.rules, tx.character(key)) for key in self._workers()}

    def run(self, goal: int) -> None:
        tx, state, start = self.tx, self.state, self.state.clock
        halting.halt_the_unable(tx)
        deeds, pending, tx.pending = tx.deeds, tx.pending, []
        self._schedule()
        # A fight's rounds must not slow with the number of NPCs elsewhere who have nothing wrong with them.
        everyone = state.characters.values()
        self._tell_cycles_of([who.id for who in everyone if not (self.fighting and _is_untroubled_npc(who))])
        turns = reported = 0
        while (instant := self._next_instant()) <= (goal, UPKEEP):
            state.clock, self._reached = instant[0], max(self._reached, instant)
            turns += self._deal_with(instant)
            self._take_stock()
            if tx.on_progress and turns >= reported + TURNS_BETWEEN_REPORTS:
                tx.on_progress((state.clock - start) / max(1, goal - start))
                reported = turns
            must_stop = self.needs_gm or len(tx.rolls) + len(tx.moves) >= MAX_ROLLS or turns >= MAX_ROLLS
            if must_stop and not self.fighting and self._next_instant() > (state.clock, UPKEEP):
                break
        else:
            state.clock = goal
        self._catch_up()
        for cycle in self._cycles:
            cycle.sum_up()
        tx.deeds = self.digest.deeds_for(NO_ONE)
        charges.regain_since(tx, start)
        tx.deeds, tx.pending = deeds, pending

    def _next_instant(self) -> Instant:
        date = min((max(self._dates.next, self.state.clock), ENDS), *[cycle.next for cycle in self._cycles])
        return min(date, self._due[0][:2]) if self._due else date

    def _deal_with(self, instant: Instant) -> int:
        """Do all that is due then, and give how many things that was."""
        turns = self._pass_dates() if instant[1] >= ENDS and self._dates.next <= instant[0] else 0
        while self._due and self._due[0][:2] == instant:
            key = heapq.heappop(self._due)[3]
            if instant[1] == UPKEEP:
                turns += self._run_routine(self.state.routines[RoutineId(key)])
            else:
                self._resolve(TaskId(key))
            turns += 1
        for cycle in [each for each in self._cycles if each.next == instant]:
            self._catch_up()  # It may break someone's work, as harm can.
            turns += cycle.take_due()
            self.needs_gm |= cycle.needs_gm
            self._schedule()
        return turns

    def _take_stock(self) -> None:
        """After each instant, see to what follows for those whom it has changed."""
        tx = self.tx
        if tx.pending:
            tx.deeds = self.digest.deeds_for(tx.pending[0].who)
            moments.settle(tx)
        changed = [tx.character(who) for who in tx.touched if who in self.state.characters]
        for who in sorted(changed, key=lambda who: who.serial):
            self._stop_if_fallen(who)
            if who.id in self._able and self._able[who.id] == bool(why_unable(tx.rules, who)):
                self._able[who.id] = not self._able[who.id]
                tx.deeds = self.digest.deeds_for(who.id)
                self._catch_up()
                halting.halt_the_unable(tx)
                self._schedule()
        self._tell_cycles_of(tx.touched)

    def _workers(self) -> set[CharacterId]:
        return {task.who for task in self.state.tasks.values() if task.is_open and task.who in self.state.characters}

    def _tell_cycles_of(self, people: Collection[CharacterId]) -> None:
        for who in [who for who in people if who in self.state.characters and who not in self._apart]:
            for cycle in self._cycles:
                cycle.notice(self.state.characters[who], self._reached)

    def _stop_if_fallen(self, who: Character) -> None:
        tx = self.tx
        was, self._fallen[who.id] = self._fallen.get(who.id, 0), _depth_of_fall(tx.rules, who)
        if self._fallen[who.id] <= was:
            return
        self.needs_gm = True
        if sheet.is_dying(tx.rules, who) and not who.npc:
            tx.deeds = self.digest.deeds_for(who.id)
            tx.alert(Deed("dying", whom=actors([who])))
        else:
            tx.warn(f"{who.name} is {health.in_words(tx.rules, who)}.")

    def _catch_up(self) -> None:
        for key, since in self._since.items():
            self.state.tasks[key] = _worked_on(self.state.tasks[key], self.state.clock - since)
        self._since.clear()

    def _schedule(self) -> None:
        """Begin again from the state, after anything that may have changed who works on what."""
        self._catch_up()
        self._due.clear()
        recovery.rouse_the_busy(self.tx)
        waiting = tasks.waiting_for_die(self.state)
        for task in self.state.tasks.values():
            # In a fight, an attempt that fits a turn takes that turn's action, so it waits for `work`.
            takes_action = self.fighting and task.length <= self.tx.rules.time.round
            if task.status == "working" and task.id not in waiting and not takes_action:
                self._enter(task)
        for routine in self.state.routines.values():
            self._enter_routine(routine)

    def _enter_routine(self, routine: Routine) -> None:
        heapq.heappush(self._due, (max(routine.due, self.state.clock), UPKEEP, routine.serial, routine.id))

    def _run_routine(self, routine: Routine) -> int:
        """Gives how many rolls it made on tables."""
        tx = self.tx
        tx.deeds, tx.tells_payments = self.digest.deeds_for_routine(routine), False
        trouble, tx.tells_payments = upkeep.carry_out(tx, routine), True
        draws = sum(len(deed.parts) for deed in tx.deeds if deed.what == "drew")
        if trouble and routine.uses:
            self.digest.count_shortage(routine)
        if trouble and not routine.ran_out:
            own, tx.deeds = tx.deeds, self.digest.deeds_for(NO_ONE)
            if routine.check:  # The digest would only count these rolls, if they are not among the first.
                tx.deeds[:], own[:] = own, []
            tx.alert(trouble)
            self.needs_gm = True
        if following := self.state.routines.get(routine.id):
            self._enter_routine(following)
        return draws

    def _enter(self, task: Task) -> None:
        now = self._since[task.id] = self.state.clock
        left = task.seconds_to_roll if task.span is None else min(task.seconds_to_roll, task.span - task.elapsed)
        instant = (now, BEGINS) if attempts.rolls_at_start(task) else (now + max(0, left), ENDS)
        # Idle days' wages come first, so that the day is paid before the start of other work sets them aside.
        heapq.heappush(self._due, (*instant, task.serial if task.until is None else -task.serial, task.id))

    def _pass_dates(self) -> int:
        """Deal with the wounds, effects, arrivals, contests and reminders that are due. Gives how many there were."""
        due, arrived = self._dates.take_due(), False
        for who in (CharacterId(key) for kind, key in due if kind == Dated.CHARACTER):
            arrived |= self._bring_up_to_date(who)
        tx, state = self.tx, self.state
        tx.deeds = self.digest.deeds_for(NO_ONE)
        if arrived:
            self._catch_up()
            tasks.assign_work(tx)
            self._schedule()
        for kind, key in due:
            if kind == Dated.CONTEST and (contest := state.contests.get(ContestId(key))):
                still_in = (tx.character(side.who) for side in contest.sides if not side.gave_in)
                if sum(not why_unable(tx.rules, who, contest.secret) for who in still_in) < 2:
                    state.contests[contest.id] = replace(contest, every=None, due=None)
                    tx.warn(f"{contest.title} waits for you, since one side cannot act.")
                    self.needs_gm = True
                elif all(is_in_rules(tx.rules, side.check) for side in contest.sides):
                    exchanges.exchange(tx, contest, on_clock=True)
                else:
                    state.contests[contest.id] = replace(contest, every=None, due=None)
                self._dates.note_contest(contest.id)
            elif kind == Dated.REMINDER:
                # In a fight the clock does not stop for it, so it could scroll by.
                reminder = state.reminders.pop(ReminderId(key))
                (tx.alert if self.fighting else tx.record)(Deed("reminded", text=reminder.title))
                self.needs_gm = True
        return len(due)

    def _bring_up_to_date(self, who: CharacterId) -> bool:
        """Heal the wounds and end the effects that are due. Gives whether their journey has just ended."""
        tx, now = self.tx, self.state.clock
        tx.deeds = self.digest.deeds_for(who)
        if tx.character(who).wounds:
            wounds.heal_due(tx, who)
        over = [each for each in tx.character(who).effects if is_on_clock(each) and (each.ends or 0) <= now]
        effects.end_where(tx, over.__contains__, only=who)
        for light in (each for each in over if each.burns):
            tx.warn(f"{tx.character(who).name}'s {light.name} has run out.")
            self.needs_gm |= self.stops_for_lights
        if (restored := sum(each.restores for each in over)) and not sheet.is_dead(tx.rules, tx.character(who)):
            changes.apply(tx, HitPoints(who=who, amount=restored))
        has_arrived = 0 < tx.character(who).away_until <= now
        tx.update(replace(tx.character(who), away_until=0) if has_arrived else tx.character(who))
        return has_arrived

    def _involved_in(self, task: Task) -> list[Character]:
        people = self.state.characters
        return [people[who] for who in (*task.participants, *task.check.characters.values()) if who in people]

    def _team(self, task: Task) -> attempts.Team:
        """The task's plans, made anew only when something that bears on them has changed."""
        stamp: list[Any] = [
            (
                who.wounds,
                who.effects,
                who.repeats,
                who.hp,
                who.stable,
                who.down,
                who.items and _gear(self.tx.rules, who),
            )
            for who in self._involved_in(task)
        ]
        stamp.append(self.state.characters[task.who].repeats and self.state.clock)  # A count can lapse.
        known = self.plans.get(task.id)
        stamp.append(known is not None and known[1].accrues and task.attempts)
        if known is None or known[0] != stamp:
            known = self.plans[task.id] = stamp, attempts.team_of(self.tx, task)
        return known[1]

    def _resolve(self, key: TaskId) -> None:
        tx, state = self.tx, self.state
        task = state.tasks[key] = _worked_on(state.tasks[key], state.clock - self._since.pop(key))
        status: Status = "working"
        if not is_in_rules(tx.rules, task.check) or sheet.is_dead(tx.rules, state.characters[task.who]):
            status = "stalled"
        elif attempts.rolls_at_start(task) or not task.seconds_to_roll:
            wants_die = task.manual and task.rolled is None and attempts.needs_die(task, self._team(task).plans[0])
            if wants_die and not tx.cup.has_face_for(task.who):
                tx.deeds = self.digest.deeds_for(task.who)
                attempts.ask_for_die(tx, task)
                self.needs_gm = True
                return
            task, status = self._attempt(task)
        if status == "working" and task.has_run_its_span:
            status = "done"
        if status == "working":
            state.tasks[key] = task
            self._enter(task)
            return
        tx.deeds = self.digest.deeds_for(task.who)
        self._catch_up()
        stalled = {key for key, each in state.tasks.items() if each.status == "stalled"}
        before = state.draft() if task.spell and not self.fighting else None
        attempts.store(tx, task, status)
        if before and status == "done":  # It lands now, and not again as the command ends.
            land_castings(tx, before)
            state.tasks[task.id] = replace(state.tasks[task.id], spell="")
        for each in (each for key, each in state.tasks.items() if each.status == "stalled" and key not in stalled):
            tx.warn(f"{each.title} has stalled.")
            self.needs_gm = True
        if status == "done" and not self.fighting and (task.secret or state.characters[task.who].npc):
            tx.warn(f"{task.title} is done. Players have not been told.")
            self.needs_gm = True
        self._schedule()

    def _attempt(self, task: Task) -> tuple[Task, Status]:
        tx, team, run = self.tx, self._team(task), self.digest.rolls_of(task)
        is_beginning = attempts.rolls_at_start(task)
        rolls: list[Roll] = []
        run.rolls += task.rolled is None
        tx.deeds = run.deeds_at(self.state.clock)
        before, is_told = task, run.is_told_in_full
        if task.rolled is None:
            task, rolls = attempts.roll_attempt(tx, task, team, aloud=is_told)
            run.successes += any(roll.success for roll in rolls)
        status: Status = "working"
        if not (is_beginning and rolls):
            tx.tells_payments = is_told or task.span is None
            task, status = attempts.conclude(tx, task, team, rolls)
            tx.tells_payments = True
        run.last = task
        if tx.deeds:
            run.saved += sum(deed.seconds or 0 for deed in tx.deeds if deed.what == "treated")
        if status != "working" and not is_told:
            aftermath, tx.deeds = tx.deeds, self.digest.deeds_for(task.who)
            for roll in (roll for roll in rolls if attempts.needs_die(before, roll.plan)):
                narration.narrate(tx, roll, task.title)
            tx.deeds += aftermath
        return task, status
