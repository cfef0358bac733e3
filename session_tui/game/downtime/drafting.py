"""Working out a task that is asked for, before it is begun or changed: its check, its workers and what it makes."""

from collections.abc import Sequence
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.game.checks import checking
from session_tui.game.checks.preparing import prepare
from session_tui.game.goods import ledger, prices
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import Task
from session_tui.game.model.ids import NO_TASK, CharacterId, TaskId
from session_tui.game.plans.plan import Plan
from session_tui.game.sheets.skills import skill_and_use
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.structs import replace

MAX_PARTNERS = 20


class DraftTask(NamedTuple):
    """A task that has no id yet."""

    task: Task
    plan: Plan
    successes: int | None
    """How many were asked for, in place of the rules' number."""


def require_free_title(known: State, title: str, own_id: TaskId = NO_TASK) -> None:
    if any(task.is_open and fold(task.title) == fold(title) and task.id != own_id for task in known.tasks.values()):
        raise Refusal(f"A task called {title} is under way. Pick another title, or change that one with set.")


def partners_of(tx: Transaction, who: CharacterId, named: Sequence[CharacterId]) -> tuple[CharacterId, ...]:
    """Those named to work beside someone, who can be among them, as in with=party."""
    partners = tuple(each for each in named if each != who)
    if named and not partners:
        raise Refusal(f"{tx.character(who).name} needs someone else to work with.")
    if len(partners) > MAX_PARTNERS:
        raise Refusal(f"At most {MAX_PARTNERS} can work beside one worker.")
    if not tx.seat.is_gm and any(tx.character(each).npc for each in partners):
        raise Refusal("Only the GM can put an NPC to work.")
    return partners


def require_able_partners(tx: Transaction, task: Task) -> None:
    if both := set(task.partners) & set(task.check.aid):
        raise Refusal(f"{tx.character(min(both)).name} can either aid or work with them, not both.")
    for partner in task.partners:
        prepare(tx, partner, replace(task.check, aid=(), forced=False), "task")


def things_at_hand(known: State, who: CharacterId) -> list[str]:
    """The names of the items that someone could work on: their own, and for a hero the party's."""
    worker = known.characters[who]
    holders = [worker, *(each for each in ledger.holders(known).values() if not each.npc and not worker.npc)]
    return list(dict.fromkeys(item.name for each in holders for item in each.items))


def _with_known_price(tx: Transaction, check: Check, name: str, improves: bool) -> Check:
    wanted = [key for key, given in skill_and_use(tx.rules, check)[1].inputs.items() if given.kind == "price"]
    is_fine = tx.rules.trade.masterwork in check.words
    if not name or not wanted or check.prices or (is_fine and improves):
        return check
    ware = (prices.masterwork_ware if is_fine else prices.ware)(tx, name)
    return replace(check, prices={wanted[0]: ware.price}) if ware and ware.price else check


def _item_to_improve(tx: Transaction, known: State, task: Task, is_repair: bool) -> str:
    """The one that is named, or for a repair the one that the title names, if there is such a thing."""
    masterwork = tx.rules.trade.masterwork
    if task.improves and not is_repair and masterwork not in task.check.words:
        raise Refusal(f"item= goes with a repair, or with {masterwork}.", advice="To name what is made, use makes=.")
    titled = (name for name in things_at_hand(known, task.who) if fold(name) == fold(task.title))
    return task.improves or (next(titled, "") if is_repair else "")


def draft(tx: Transaction, known: State, asked: Task, successes: int | None, names_its_product: bool) -> DraftTask:
    """The task as the rules shape it. Unless it `names_its_product`, its use and title say what it makes."""
    thing = asked.improves or asked.makes or asked.title
    plan = prepare(tx, asked.who, _with_known_price(tx, asked.check, thing, bool(asked.improves)), "task")
    improves, makes = _item_to_improve(tx, known, asked, plan.use.product == "repair"), asked.makes
    if not names_its_product and not improves:
        makes = makes or plan.use.gathers or (asked.title or "It" if plan.use.product == "item" else "")
    if improves and (asked.pieces > 1 or asked.span or makes):
        raise Refusal(f"Work on {improves} takes no count, for= or makes=.")
    if asked.product_on and not (makes or improves):
        raise Refusal(
            "on= says what a thing is gear for, and this task makes none.", ["makes="], advice="Add makes=NAME."
        )
    if tasks.is_unrolled(plan) and (asked.manual or plan.check.aid or plan.check.take is not None):
        raise Refusal(
            f"{plan.title} needs no roll, so it takes no manual, aid= or take10.", advice="Helpers go in with=."
        )
    task = replace(asked, check=checking.allowed(plan), secret=tx.secret or plan.is_secret, makes=makes)
    task = replace(task, improves=improves, partners=partners_of(tx, asked.who, asked.partners))
    require_able_partners(tx, task)
    return DraftTask(tasks.shaped(tx, task, plan, successes), plan, successes)
