"""Views of tasks and contests."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from session_tui.errors import Refusal
from session_tui.game.contests import standing
from session_tui.game.goods.ledger import holders
from session_tui.game.goods.money import price_text
from session_tui.game.model.changes import NewTask
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Attempt
from session_tui.game.model.contests import Contest
from session_tui.game.model.downtime import Task
from session_tui.game.model.ids import TaskId
from session_tui.game.model.requests import Proposal
from session_tui.game.plans import odds
from session_tui.game.rolls import narration
from session_tui.game.sheets.skills import check_title
from session_tui.game.state import State
from session_tui.game.tasks import schedule, tasks
from session_tui.game.tasks.products import materials_of
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import DAY, HOUR, MINUTE, long_span
from session_tui.structs import replace
from session_tui.text import signed
from session_tui.views.model import AttemptView, ContestView, SideView, TaskView

T = TypeVar("T")


class Figures(NamedTuple):
    """The parts of a task's view that are slow to work out, because they need its check to be planned."""

    target: str = ""
    chance: float | None = None
    materials: str = ""
    is_rolled: bool = True


def _attempt_views(history: tuple[Attempt, ...], numbers: bool = True) -> tuple[AttemptView, ...]:
    return tuple(
        AttemptView(
            clock=each.clock,
            success=each.success,
            outcome=each.outcome,
            text=f"{each.total} ({each.die}{signed(each.modifier)})" if numbers else "",
            total=each.total if numbers else None,
            target=each.target if numbers else None,
        )
        for each in history
    )


class HowFar(NamedTuple):
    """A task's progress as a share of the whole, in words, and in as few as will do."""

    share: float
    text: str
    brief: str


def _out_of(share: float, done: str, whole: str, unit: str = "") -> HowFar:
    return HowFar(share, f"{done} of {whole} {unit}".strip(), f"{done}/{whole} {unit}".strip())


def _time_spent(done: int, whole: int) -> HowFar:
    units = (("days", DAY), ("hours", HOUR), ("minutes", MINUTE), ("seconds", 1))
    name, size = next(((name, size) for name, size in units if whole >= 2 * size), units[-1])
    return _out_of(done / whole, f"{done // size:,}", f"{round(whole / size, 1):,g}", name)


def _progress_of_one(task: Task, round_seconds: int) -> HowFar:
    if task.status == "done":
        took = long_span(task.elapsed) if task.elapsed else ""
        return HowFar(1, took and f"took {took}", took)
    if task.span is not None:
        return _time_spent(task.elapsed, task.span)
    if task.goal is not None:
        gain = f" +{task.gain:,}" if task.gain else ""
        return _out_of(task.progress / task.goal, f"{task.progress:,}{gain}", f"{task.goal:,}")
    if task.needed > 1 or task.length <= round_seconds:
        share = (task.successes + task.worked / task.length) / task.needed
        noun = "successes" if task.needed > 1 else "success"
        return HowFar(share, f"{task.successes} of {task.needed} {noun}", f"{task.successes}/{task.needed}")
    return _time_spent(task.worked, task.length)


def _progress(task: Task, round_seconds: int) -> HowFar:
    one = _progress_of_one(task, round_seconds)
    if task.pieces <= 1 or not task.is_open:
        return one
    piece = _out_of((task.made + one.share) / task.pieces, f"piece {task.made + 1}", str(task.pieces))
    return piece._replace(text=f"{piece.text}: {one.text}")


def _involved(state: State, task: Task) -> list[Character | None]:
    """Those whose sheets bear on a task. Anyone may hold the thing that it improves."""
    named = [state.characters.get(who) for who in (*task.participants, *task.check.characters.values())]
    return [*named, *holders(state).values()] if task.improves else named


class WorkViews:
    """Odds and histories are slow to work out and seldom change, so each is kept until what it rests on does."""

    def __init__(self, for_gm: bool) -> None:
        self._for_gm = for_gm
        self._kept: dict[tuple[str, str], tuple[object, Any]] = {}

    def _recall(self, kind: str, key: str, basis: object, make: Callable[..., T], *given: object) -> T:
        """What `make` gave for this kind and id, if the basis is as it was then. If not, it is called again."""
        kept = self._kept.get((kind, key))
        made: T = kept[1] if kept and kept[0] == basis else make(*given)
        self._kept[kind, key] = basis, made
        return made

    def of_tasks(self, state: State, rules: Ruleset) -> tuple[TaskView, ...]:
        self._kept = {
            key: kept for key, kept in self._kept.items() if key[1] in state.tasks or key[1] in state.contests
        }
        starts = schedule.earliest_starts(state)
        waiting = tasks.waiting_for_die(state)
        views = []
        for key, task in state.tasks.items():
            parts = (rules, task, _involved(state, task), starts.get(key), key in waiting)
            views.append(self._recall("task", key, parts, self._task, state, *parts))
        return tuple(views)

    def of_proposed_tasks(self, state: State, rules: Ruleset) -> tuple[TaskView, ...]:
        """Laid out in time as if they had all been accepted. Each has the id of its proposal."""
        proposed = {
            TaskId(request.id): replace(change.task, id=TaskId(request.id))
            for request in state.requests.values()
            if isinstance(request, Proposal)
            for change in request.changes
            if isinstance(change, NewTask)
        }
        if not proposed:
            return ()
        views = self.of_tasks(schedule.with_queued(state, proposed.values()), rules)
        return tuple(view for view in views if view.id in proposed)

    def _figures(self, state: State, rules: Ruleset, task: Task) -> Figures:
        if task.who not in state.characters:
            return Figures()
        try:
            plan = tasks.plan_task(state, rules, task)
            materials = price_text(price) if (price := materials_of(plan)) else ""
            is_open_to_them = self._for_gm or (task.check.open_target and not plan.involves_npc)
            if plan.target is None or tasks.is_unrolled(plan) or not is_open_to_them:
                return Figures(materials=materials, is_rolled=not tasks.is_unrolled(plan))
            chance = float(odds.success_chance(plan)) if task.is_open else None
            return Figures(narration.target_text(plan), chance, materials)
        except Refusal:  # An edited ruleset can leave a task with no rule. It stalls when it falls due.
            return Figures()

    def _task(
        self, state: State, rules: Ruleset, task: Task, involved: object, starts: int | None, waits: bool
    ) -> TaskView:
        history = self._recall("history", task.id, task.history, _attempt_views, task.history)
        basis = (task.check, rules, involved if task.is_open else None)
        figures = self._recall("figures", task.id, basis, self._figures, state, rules, task)
        progress = _progress(task, rules.time.round)
        worker = state.characters.get(task.who)
        return TaskView(
            id=task.id,
            title=task.title,
            who=task.who,
            name=worker.name if worker else "",
            helpers=task.check.aid,
            check=check_title(rules, task.check),
            status=task.status,
            target=figures.target,
            chance=None if task.rolled else figures.chance,
            is_rolled=figures.is_rolled and not task.rolled,
            repeats=task.span is not None,
            worked=task.worked,
            length=task.length,
            successes=task.successes,
            needed=task.needed,
            progress=None if task.goal is None else task.progress,
            goal=task.goal,
            share=min(1, progress.share),
            progress_text=progress.text,
            progress_brief=progress.brief,
            starts=starts,
            rolls_at=None if starts is None else starts + task.seconds_to_roll,
            ends=None if starts is None else schedule.end_of(task, starts),
            waits_for_die=waits,
            manual=task.manual,
            materials=figures.materials,
            earned=task.earned,
            wasted=task.wasted,
            attempts=task.attempts,
            partners=task.partners,
            makes=task.makes,
            made=task.made,
            pieces=task.pieces,
            in_fight=task.in_fight,
            alongside=task.alongside,
            history=history,
        )

    def of_contests(self, state: State, rules: Ruleset) -> tuple[ContestView, ...]:
        views = []
        for contest in state.contests.values():
            people = [state.characters.get(side.who) for side in contest.sides] if contest.is_open else None
            helpers = [state.characters.get(who) for side in contest.sides for who in side.check.aid]
            basis = (contest, rules, people, helpers, standing.awaited(state, contest))
            views.append(self._recall("contest", contest.id, basis, self._contest, state, rules, contest))
        return tuple(views)

    def _outlook(self, state: State, rules: Ruleset, contest: Contest) -> tuple[dict[int, int], dict[int, float]]:
        """Each side's modifier and chance, by its place, as far as this seat may know them."""
        if contest.is_open:
            with suppress(Refusal):
                plans = standing.plans_of(state, rules, contest, is_usual=True)
                modifiers = {at: each.modifier for at, each in plans.items() if self._for_gm or not each.involves_npc}
                if len(modifiers) < len(plans) or not plans:
                    return modifiers, {}
                return modifiers, dict.fromkeys(range(len(contest.sides)), 0.0) | standing.chances(contest, plans)
        return {}, {}

    def _contest(self, state: State, rules: Ruleset, contest: Contest) -> ContestView:
        modifiers, chances = self._outlook(state, rules, contest)
        awaited = {each.who for each in standing.awaited(state, contest)}
        awaited |= {side.who for side in contest.sides if side.is_awaited}
        sides = tuple(
            SideView(
                name=state.characters[side.who].name if contest.is_open else side.name,
                npc=side.npc,
                check=check_title(rules, side.check),
                modifier=modifiers.get(index),
                score=side.score,
                chance=chances.get(index),
                stake=side.stake,
                gave_in=side.gave_in,
                setback=side.setback,
                is_awaited=side.who in awaited,
                rolled=side.rolled.total if side.rolled and awaited else None,
                history=_attempt_views(side.history, self._for_gm or not side.npc),
            )
            for index, side in enumerate(contest.sides)
        )
        return ContestView(
            id=contest.id,
            title=contest.title,
            wins=contest.wins,
            sides=sides,
            winner=None if contest.winner is None else sides[contest.winner].name,
            every=contest.every,
            due=contest.due,
        )
