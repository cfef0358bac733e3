"""Views of tasks and contests."""

from typing import Any, NamedTuple

from session_tui.errors import Refusal
from session_tui.game.checks import narration, odds
from session_tui.game.checks.model import Attempt
from session_tui.game.checks.skills import check_title
from session_tui.game.contests import exchanges
from session_tui.game.contests.model import Contest
from session_tui.game.downtime import estimates, tasks
from session_tui.game.downtime.clock import seconds_to_roll
from session_tui.game.downtime.model import Task
from session_tui.game.downtime.products import materials_of
from session_tui.game.goods.money import price_text
from session_tui.game.state import State
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import DAY, HOUR, MINUTE, long_span
from session_tui.text import signed
from session_tui.views.model import AttemptView, ContestView, SideView, TaskView


class Figures(NamedTuple):
    target: str = ""
    chance: float | None = None
    materials: str = ""


def attempt_views(history: tuple[Attempt, ...], numbers: bool = True) -> tuple[AttemptView, ...]:
    return tuple(
        AttemptView(
            clock=each.clock,
            success=each.success,
            outcome=each.outcome,
            text=f"{each.total} ({each.die}{signed(each.modifier)})" if numbers else "",
            target=each.target if numbers else None,
        )
        for each in history
    )


def _part_of(done: int, whole: int) -> str:
    """Such as “3 of 5 days”."""
    units = (("days", DAY), ("hours", HOUR), ("minutes", MINUTE), ("seconds", 1))
    name, size = next(((name, size) for name, size in units if whole >= 2 * size), units[-1])
    return f"{done // size:,} of {round(whole / size, 1):,g} {name}"


def _progress(task: Task, round_seconds: int) -> tuple[float, str]:
    if task.status == "done":
        return 1, f"took {long_span(task.elapsed)}" if task.elapsed else ""
    if task.span is not None:
        return task.elapsed / task.span, _part_of(task.elapsed, task.span)
    if task.goal is not None:
        return task.progress / task.goal, f"{task.progress:,}{f' +{task.gain:,}' if task.gain else ''} of {task.goal:,}"
    if task.needed > 1 or task.length <= round_seconds:
        share = (task.successes + task.worked / task.length) / task.needed
        return share, f"{task.successes} of {task.needed} success{('es' if task.needed > 1 else '')}"
    return task.worked / task.length, _part_of(task.worked, task.length)


class WorkViews:
    """Odds and histories are slow to work out and seldom change, so each is kept until what it rests on does."""

    def __init__(self, for_gm: bool) -> None:
        self._for_gm = for_gm
        self._kept: dict[tuple[str, str], tuple[object, Any]] = {}

    def _recall(self, kind: str, key: str, basis: object) -> Any:
        kept = self._kept.get((kind, key))
        return kept[1] if kept and kept[0] == basis else None

    def of_tasks(self, state: State, rules: Ruleset) -> tuple[TaskView, ...]:
        self._kept = {
            key: kept for key, kept in self._kept.items() if key[1] in state.tasks or key[1] in state.contests
        }
        starts = estimates.earliest_starts(state)
        waiting = tasks.waiting_for_die(state)
        return tuple(
            self._task(state, rules, task, starts.get(key), key in waiting) for key, task in state.tasks.items()
        )

    def _figures(self, state: State, rules: Ruleset, task: Task) -> Figures:
        people = [state.characters.get(who) for who in (*task.hands, *task.check.characters.values())]
        basis = (task.check, rules, people if task.is_open else None)
        figures: Figures | None = self._recall("figures", task.id, basis)
        if figures is None:
            figures = self._work_out(state, rules, task) if task.who in state.characters else Figures()
            self._kept["figures", task.id] = basis, figures
        return figures

    def _work_out(self, state: State, rules: Ruleset, task: Task) -> Figures:
        try:
            plan = tasks.plan_task(state, rules, task)
            materials = price_text(price) if (price := materials_of(plan)) else ""
            is_open_to_them = self._for_gm or (task.check.open_target and not plan.involves_npc)
            if plan.target is None or tasks.is_unrolled(plan) or not is_open_to_them:
                return Figures(materials=materials)
            chance = float(odds.success_chance(plan)) if task.is_open else None
            return Figures(narration.target_text(plan), chance, materials)
        except Refusal:  # An edited ruleset can leave a task with no rule. It stalls when it falls due.
            return Figures()

    def _task(self, state: State, rules: Ruleset, task: Task, starts: int | None, waits: bool) -> TaskView:
        history = self._recall("history", task.id, task.history)
        if history is None:
            history = attempt_views(task.history)
            self._kept["history", task.id] = task.history, history
        figures, (share, progress_text) = self._figures(state, rules, task), _progress(task, rules.time.round)
        if task.pieces > 1 and task.is_open:
            share, progress_text = (
                (task.made + share) / task.pieces,
                f"piece {task.made + 1} of {task.pieces}: {progress_text}",
            )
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
            worked=task.worked,
            length=task.length,
            successes=task.successes,
            needed=task.needed,
            progress=None if task.goal is None else task.progress,
            goal=task.goal,
            share=min(1, share),
            progress_text=progress_text,
            starts=starts,
            rolls_at=None if starts is None else starts + seconds_to_roll(task),
            ends=None if starts is None else estimates.end_of(task, starts),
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
            basis = (contest, rules, people, helpers)
            view = self._recall("contest", contest.id, basis) or self._contest(state, rules, contest)
            self._kept["contest", contest.id] = basis, view
            views.append(view)
        return tuple(views)

    def _first_side_chance(self, state: State, rules: Ruleset, contest: Contest) -> float | None:
        if not contest.is_open:
            return None
        try:
            first, second = exchanges.plans_of(state, rules, contest)
            if not self._for_gm and (first.involves_npc or second.involves_npc):
                return None
            scores = (contest.sides[0].score, contest.sides[1].score)
            return float(exchanges.first_side_chance(first, second, contest.wins, scores))
        except Refusal:
            return None

    def _contest(self, state: State, rules: Ruleset, contest: Contest) -> ContestView:
        chance = self._first_side_chance(state, rules, contest)
        first, second = (
            SideView(
                name=state.characters[side.who].name if contest.is_open else side.name,
                check=check_title(rules, side.check),
                score=side.score,
                chance=None if chance is None else 1 - chance if index else chance,
                history=attempt_views(side.history, self._for_gm or not side.npc),
            )
            for index, side in enumerate(contest.sides)
        )
        return ContestView(
            id=contest.id,
            title=contest.title,
            wins=contest.wins,
            sides=(first, second),
            winner=None if contest.winner is None else (first, second)[contest.winner].name,
            every=contest.every,
            due=contest.due,
        )
