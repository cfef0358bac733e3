"""The commands that start a task, from its own words or from a recipe."""

from contextlib import suppress
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.people import OR_OWN, OneCharacter
from session_tui.commands.parameters.recipes import (
    RecipeAdditions,
    RecipeToFollow,
    known_recipes,
    recipe_by_key,
    terms_of,
)
from session_tui.commands.parameters.work import WorkTerms
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.downtime.recipes import recipe_told
from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.downtime import drafting
from session_tui.game.downtime.drafting import DraftTask
from session_tui.game.goods.money import price_text
from session_tui.game.model.changes import NewTask
from session_tui.game.model.downtime import MAX_PIECES, Task
from session_tui.game.model.ids import CharacterId
from session_tui.game.requests import additions, grants
from session_tui.game.rolls import narration
from session_tui.game.tasks import tasks
from session_tui.game.tasks.products import lacking_for_all, materials_of, product_of
from session_tui.game.titles import free_title
from session_tui.grammar.declaring import UNLISTED
from session_tui.grammar.kinds import WholeNumber
from session_tui.grammar.own_words import NewName
from session_tui.names import fold
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import counted, listed
from session_tui.views.narrator.goods import recipe_words

Worker = Annotated[CharacterId, OneCharacter("the worker"), OR_OWN]


def _unused_title(scope: Scope, title: str) -> str:
    return free_title(title, (each.title for each in scope.known.tasks.values() if each.is_open))


def draft_from_recipe(call: Call, who: CharacterId, key: str, more: RecipeAdditions) -> DraftTask:
    recipe = recipe_by_key(call.scope, key)
    terms = more.onto(call.scope, terms_of(call.scope, recipe, who))
    return terms.draft(call, _unused_title(call.scope, recipe.title), who, makes=recipe.title)


def _as_written(call: Call, who: CharacterId, key: str) -> Task | None:
    """The task that a recipe gives with nothing added, if there is such a recipe and this worker could begin it."""
    with suppress(Refusal):
        return draft_from_recipe(replace(call, tx=call.tx.trial(force=True)), who, key, RecipeAdditions()).task
    return None


def _demands(call: Call, task: Task) -> tuple[object, ...]:
    plan = tasks.plan_task(call.tx.state, call.rules, task)
    return task.length, task.needed, task.goal, task.needs, plan.target, materials_of(plan)


@verb("task", "task Tunnel Brann str 15 time=1d successes=3", access="players", secret=True)
class StartTask(Command, frozen=True, kw_only=True):
    """Start work that takes time on the clock.

    It takes the words of check. time= is the length of one attempt, for= repeats attempts for that long, and manual
    waits for a real die. A character works on one task at a time, and the rest queue. A player's task is a proposal.
    Work that makes a thing pays for its materials as each piece begins, and delivers it under the task's title or
    makes=. xN is a batch. with= names others who work on it and roll too. item=NAME is what a repair mends.
    """

    title: Annotated[str, NewName("title")]
    who: Worker
    terms: WorkTerms

    def draft(self, call: Call) -> DraftTask:
        return self.terms.draft(call, self.title, self.who)

    def run(self, call: Call) -> None:
        call.require_own([self.who])
        drafting.require_free_title(call.known, self.title)
        new = self.draft(call)
        usual = _as_written(call, self.who, key := fold(new.task.makes)) if new.task.makes else None
        if usual and _demands(call, usual) != _demands(call, new.task):
            recipe = known_recipes(call.scope)[key]
            told = recipe_words(recipe_told(call.scope, recipe))
            call.tx.warn(f"This differs from the recipe for {recipe.title} ({told}).", "For that, type make.")
        _propose(call, new, usual)


@verb("make", "make Mira Rope x2", access="players", secret=True)
class FollowRecipe(Command, frozen=True, kw_only=True):
    """Start a task from a recipe. It takes more words of task, and is refused without the ingredients."""

    who: Worker
    count: Annotated[int | None, WholeNumber(1, MAX_PIECES, "The count"), UNLISTED] = None
    """As in 2 ropes. Once the line is read, it is among the additions, as x2 is."""
    recipe: Annotated[str, RecipeToFollow()]
    more: RecipeAdditions = RecipeAdditions()

    def settled(self, scope: Scope) -> Self:
        details = self.more.details
        if self.count is None:
            return self
        if details.effort.pieces not in (None, self.count):
            raise Refusal("The line gives the count twice.")
        details = replace(details, effort=replace(details.effort, pieces=self.count))
        return replace(self, count=None, more=replace(self.more, details=details))

    def draft(self, call: Call) -> DraftTask:
        return draft_from_recipe(call, self.who, self.recipe, self.more)

    def run(self, call: Call) -> None:
        call.require_own([self.who])
        _propose(call, self.draft(call), _as_written(call, self.who, self.recipe))


def _propose(call: Call, new: DraftTask, recipe: Task | None) -> None:
    """Start it, or from a player ask the GM to, unless it fits their granted days.

    `recipe` is the task as the GM wrote it, if there is one for what it makes.
    """
    task, plan, _ = new
    if call.previewing:
        parts = [counted(task.needed, "success", "successes") if task.needed > 1 else ""]
        parts += [f"makes {task.makes}{f' ×{task.pieces}' if task.pieces > 1 else ''}"] if task.makes else []
        parts += [f"materials {price_text(materials)}"] if (materials := materials_of(plan)) else []
        call.forecast(" · ".join(filter(None, [tasks.forecast(call.tx, plan), *parts])))
        each = f"{long_span(plan.seconds)} an attempt"
        needs = listed(f"{name} ×{count}" for name, count in task.needs.items())
        stake = ", ".join(filter(None, [each, *parts, needs and f"uses up {needs} for each"]))
        narration.foresee(call.tx, plan, tasks.is_unrolled(plan), stake=stake)
    if short := lacking_for_all(call.known, task):
        raise Refusal(f"{task.title} needs {short}.")
    if task.makes and call.rules.trade.masterwork in task.check.words and not product_of(call.tx, task, plan).on:
        call.tx.warn(
            "A masterwork gives its bonus to the checks that it is for, and none are named.",
            "Name them with on=, here or later with item.",
        )
    if not call.seat.is_gm and not plan.involves_npc:  # By what they know, since a secret may be the cause.
        call.tx.warnings += filter(None, [tasks.hopelessness(task, tasks.plan_task(call.known, call.rules, task))])
    if not call.seat.is_gm:
        additions.note(call.tx, grants.made_up(call.tx, call.known, task, recipe))
    is_granted = not call.seat.is_gm and grants.has_days(call.known, task.who)
    if is_granted and (obstacle := grants.obstacle(call.tx, call.known, task, recipe)):
        call.show(f"{obstacle}, so it waits for the GM.", "note")
        is_granted = False
    start = [NewTask(who=task.who, task=replace(task, by_grant=is_granted))]
    is_trusted = call.seat.character in call.known.trusted and not call.known.turn
    if is_granted or (is_trusted and not grants.beyond_the_book(call.tx, call.known, task, recipe)):
        changes.bring_about(call.tx, start, is_granted)
    else:
        changes.ask_for(call.tx, start)
