"""Reading a new task from a line."""

from itertools import pairwise

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.check_words import MAX_HELPERS, read_check
from session_tui.commands.parsing.modifier_words import read_aim
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.skill_words import names_a_skill
from session_tui.commands.parsing.words import Word, text_of
from session_tui.commands.verbs.goods.item_words import read_needs, take_pieces
from session_tui.errors import Refusal
from session_tui.game.checks import checking
from session_tui.game.checks.model import Check
from session_tui.game.checks.plan import Plan
from session_tui.game.checks.skills import skill_and_use
from session_tui.game.downtime import tasks
from session_tui.game.downtime.model import MAX_PIECES, MAX_SUCCESSES, Task
from session_tui.game.goods import ledger, prices
from session_tui.rules.model import Use
from session_tui.rules.spans import is_span
from session_tui.structs import replace


def open_tasks(call: Call) -> list[Task]:
    return [task for task in call.known.tasks.values() if task.is_open]


def read_title(call: Call, word: Word, own_id: str = "") -> str:
    title = read_name(call, [word], "title")
    if any(names.fold(task.title) == names.fold(title) and task.id != own_id for task in open_tasks(call)):
        raise Refusal(f"A task called {title} is under way. Pick another title, or change that one with set.")
    return title


def take_worker(call: Call) -> str:
    is_implied = call.seat.role == "player" and not call.is_someone(call.words.peek())
    who = call.seat.character if is_implied else call.take_character("who does the work").id
    call.require_own([who])
    return who


def read_task(call: Call) -> tuple[Task, Plan, int | None]:
    """A task that has no id yet, its plan, and the successes that the line asks for."""
    word, following = call.words.take("a title"), call.words.peek()
    if (
        call.seat.is_gm
        and call.is_someone(word)
        and names_a_skill(call.rules, following)
        and not call.is_someone(following)
    ):
        raise Refusal(f"Give the task a title first: task TITLE {word.raw} {text_of(call.words)}")
    title = read_title(call, word)
    return read_work(call, title, take_worker(call))


def read_partners(call: Call, who: str, word: Word) -> tuple[str, ...]:
    partners = tuple(each for each in ([] if word.keyword == "none" else call.characters(word)) if each != who)
    if not partners and word.keyword != "none":
        raise Refusal(f"{call.known.characters[who].name} needs someone else to work with.")
    if len(partners) > MAX_HELPERS:
        raise Refusal(f"At most {MAX_HELPERS} can work beside one worker.")
    if not call.seat.is_gm and any(call.known.characters[each].npc for each in partners):
        raise Refusal("Only the GM can put an NPC to work.")
    return partners


def require_able(call: Call, task: Task) -> None:
    if both := set(task.partners) & set(task.check.aid):
        raise Refusal(f"{call.known.characters[min(both)].name} can either aid or work with them, not both.")
    for partner in task.partners:
        checking.prepare(call.tx, partner, replace(task.check, aid=(), forced=False), "task")


def _with_known_price(call: Call, check: Check, name: str, improves: bool) -> Check:
    wanted = [key for key, given in skill_and_use(call.rules, check)[1].inputs.items() if given.kind == "price"]
    is_fine = call.rules.trade.masterwork in check.words
    if not name or not wanted or check.prices or (is_fine and improves):
        return check
    ware = (prices.masterwork_ware if is_fine else prices.ware)(call.tx, name)
    return replace(check, prices={wanted[0]: ware.price}) if ware and ware.price else check


def _item_to_improve(call: Call, task: Task, use: Use, named: Word | None) -> str:
    """The one that item= names, or for a repair the one that the title does, if there is such a thing."""
    worker = call.known.characters[task.who]
    holders = [worker, *(who for who in ledger.holders(call.known).values() if not who.npc and not worker.npc)]
    held = [(item.name, item.name) for who in holders for item in who.items]
    if named is None:
        return next(
            (name for name, _ in held if use.product == "repair" and names.fold(name) == names.fold(task.title)), ""
        )
    if use.product != "repair" and call.rules.trade.masterwork not in task.check.words:
        raise Refusal(
            f"item= goes with a repair, or with {call.rules.trade.masterwork}. To name what is made, use makes=."
        )
    return names.pick(named.text, held, "item among the party's")


def _take_span(call: Call) -> Word | None:
    """for=3w, or for 3w."""
    for word, following in pairwise(call.words):
        if word.keyword == "for" and is_span(following.keyword, call.rules.time):
            return call.words.split_off([word, following]).remaining()[1]
    return call.words.option("for")


def read_work(call: Call, title: str, who: str, makes: str = "") -> tuple[Task, Plan, int | None]:
    """All that follows the worker's name."""
    words, tx = call.words, call.tx
    manual, successes, span, pieces = False, None, None, None
    given: dict[str, Word | None] = dict.fromkeys(("with", "makes", "item", "needs", "on"))
    if words:  # Until the skill is there, only skills are to be offered as completions.
        manual, successes = bool(words.flag("manual")), words.number("successes", 1, MAX_SUCCESSES)
        span = read_span(call, time) if (time := _take_span(call)) else None
        pieces = take_pieces(call, 1, MAX_PIECES)
        given = {key: words.option(key, call.name_options() if key == "with" else ()) for key in given}
    if named := given["makes"]:
        makes = "" if named.keyword == "none" else read_name(call, [named], "name")
    thing = given["item"].text if given["item"] else makes or title
    plan = checking.prepare(tx, who, _with_known_price(call, read_check(call, who), thing, bool(given["item"])), "task")
    if span and (successes or pieces):
        raise Refusal(
            f"for= repeats attempts whatever they bring, so leave out {'successes=' if successes else 'the count'}."
        )
    task = Task(
        id="",
        title=title,
        who=who,
        check=checking.allowed(plan),
        length=0,
        span=span,
        manual=manual,
        secret=tx.secret or plan.is_secret,
        pieces=pieces or 1,
        partners=read_partners(call, who, given["with"]) if given["with"] else (),
        needs=read_needs(given["needs"]) if given["needs"] else {},
        product_on=tuple(read_aim(call.rules, part) for part in given["on"].parts()) if given["on"] else (),
    )
    improves = _item_to_improve(call, task, plan.use, given["item"])
    if not given["makes"] and not improves:
        makes = makes or plan.use.gathers or (title or "It" if plan.use.product == "item" else "")
    task = replace(task, makes=makes, improves=improves)
    if improves and (pieces or span or makes):
        raise Refusal(f"Work on {improves} takes no count, for= or makes=.")
    if task.product_on and not (makes or improves):
        raise Refusal("on= says what a thing is gear for, and this task makes none. Add makes=NAME.", ["makes="])
    if tasks.is_unrolled(plan) and (manual or plan.check.aid or plan.check.take is not None):
        raise Refusal(f"{plan.title} needs no roll, so it takes no manual, aid= or take10. Helpers go in with=.")
    require_able(call, task)
    return tasks.shaped(tx, task, plan, successes), plan, successes
