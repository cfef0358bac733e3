"""The commands that compare the ways to go about a task before it is started."""

from collections.abc import Callable
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.recipes import RecipeAdditions, RecipeToFollow
from session_tui.commands.parameters.work import WorkTerms
from session_tui.commands.verbs.downtime.starting import Worker, draft_from_recipe
from session_tui.game.downtime.drafting import DraftTask
from session_tui.game.goods import prices
from session_tui.game.model.ids import CharacterId
from session_tui.grammar.declaring import Key
from session_tui.grammar.own_words import NewName
from session_tui.structs import replace
from session_tui.text import columns
from session_tui.views import planner


def _show_ways(call: Call, who: CharacterId, draft: Callable[[Call], DraftTask]) -> None:
    call.require_own([who])
    trial = replace(call, tx=replace(call.tx.trial(call.known), warnings=call.tx.warnings))
    new = draft(trial)
    options = call.reply.plans = [option for option, _ in planner.plan_options(trial.tx, new)]
    deadline = options[0].deadline if options else ""
    headings = (*planner.HEADINGS, planner.IN_TIME if deadline else "")
    tables = [[headings, *((*option.cells, option.in_time_cell) for option in options)]]
    if priced := [(option.label, *option.money_cells) for option in options if option.money_cells]:
        tables.append([(planner.HEADINGS[0], *planner.MONEY_HEADINGS), *priced])
    for index, row in (each for table in tables for each in enumerate(columns(table))):
        call.show(row, "plain" if index else "heading")
    if deadline:
        call.show(f"{planner.IN_TIME} for: {deadline}", "note")
    task = new.task
    fine = prices.masterwork_ware(trial.tx, task.makes) if task.makes else None
    if task.makes and call.rules.trade.masterwork in task.check.words and not (fine and fine.price):
        how = f"price masterwork {task.makes if task.title else 'NAME'} 60{next(iter(call.rules.coins), 'gp')}"
        call.show(
            "No price is known for a masterwork, so it is valued at the usual price.",
            "note",
            f"The GM can give one: {how}",
        )


@verb("plan", "plan Brann str 15 time=1d successes=3", access="players", secret=True)
class PlanTask(Command, frozen=True, kw_only=True):
    """Compare the ways to go about a task before starting it.

    Write what you would for task, without the title. Success is the chance that one attempt succeeds, and ruin the
    chance of a mishap before the work is done. The times assume that work goes on at once after a mishap. Profit is
    what the thing sells for, less its materials and the usual waste, and is shown beside what the worker could earn in
    wages. title= names the thing, so that its price can be looked up.
    """

    who: Worker
    terms: WorkTerms
    title: Annotated[str, NewName("title"), Key()] = ""

    def run(self, call: Call) -> None:
        _show_ways(call, self.who, lambda trial: self.terms.draft(trial, self.title, self.who))


@verb("plan", access="players", secret=True)
class PlanRecipe(Command, frozen=True, kw_only=True):
    """With recipe=, it compares the ways to follow that recipe."""

    who: Worker
    recipe: Annotated[str, RecipeToFollow(), Key()]
    more: RecipeAdditions = RecipeAdditions()

    def run(self, call: Call) -> None:
        _show_ways(call, self.who, lambda trial: draft_from_recipe(trial, self.who, self.recipe, self.more))
