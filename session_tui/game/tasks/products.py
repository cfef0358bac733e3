"""What a task uses up and what it brings: materials, ingredients, and the thing that is made or mended."""

from collections import Counter
from collections.abc import Callable

from session_tui.game.deeds.model import Deed, actor
from session_tui.game.goods import items, ledger, money, prices
from session_tui.game.goods.purses import cost_of, in_coins, price_worth, worth
from session_tui.game.model.downtime import Supplies, Task
from session_tui.game.model.goods import STASH, Item, Price
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.plans.plan import Plan
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.formula import Number
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import listed


def price_of(plan: Plan) -> Price | None:
    return next(iter(plan.check.prices.values()), None)


def materials_of(plan: Plan) -> Price | None:
    """What was typed, or the share of the price that the rules give."""
    price, progress = price_of(plan), plan.use.progress
    share = progress.materials if progress else plan.use.materials
    if plan.check.materials or not price or not share:
        return plan.check.materials
    return money.share_of(plan.rules, price, plan.scope.exactly(share))


def supplies_for(task: Task, plan: Plan, share: Number = 1) -> Supplies | None:
    """The materials and ingredients of one piece, or of the share of it that was wasted."""
    materials = materials_of(plan)
    if materials and share != 1:
        materials = money.share_of(plan.rules, materials, share)
    needs = {name: wanted for name, count in task.needs.items() if (wanted := int(count * share))}
    return Supplies(materials=materials, items=needs) if needs or (materials and materials.amount) else None


def _sources(state: State, task: Task) -> list[CharacterId]:
    """The workers' own things, and for the party the stash."""
    return [*task.workers, *([] if state.characters[task.who].npc else [STASH])]


def shortfall(state: State, task: Task, wanted: dict[str, int]) -> dict[str, int]:
    """How many more are needed of each ingredient that is short."""
    return shortfall_among(state, _sources(state, task), wanted)


def shortfall_among(state: State, sources: list[CharacterId], wanted: dict[str, int]) -> dict[str, int]:
    holders = [ledger.holders(state)[who] for who in sources]
    held = {name: sum(items.count_of(who, name, secrets=who.npc) for who in holders) for name in wanted}
    return {name: count - held[name] for name, count in wanted.items() if held[name] < count}


def more_of(short: dict[str, int]) -> str:
    return listed(f"{count:,} more {name}" for name, count in short.items())


def lacking(state: State, task: Task, wanted: dict[str, int]) -> str:
    """Which ingredients are short, in words."""
    return more_of(shortfall(state, task, wanted))


def still_to_use(task: Task) -> Counter[str]:
    later = task.pieces - task.made - 1
    return Counter({name: count * later for name, count in task.needs.items()}) + Counter(
        task.due.items if task.due else {}
    )


def lacking_for_all(state: State, task: Task) -> str:
    """Which ingredients a whole new task is short of, once its worker's other tasks have had what they need."""
    wanted = Counter({name: count * task.pieces for name, count in task.needs.items()})
    for other in state.tasks.values():
        if other.is_open and other.who == task.who and not other.secret:
            promised = {fold(name): count for name, count in still_to_use(other).items()}
            wanted.update({name: promised.get(fold(name), 0) for name in task.needs})
    return lacking(state, task, wanted)


def _means(state: State, rules: Ruleset, who: CharacterId) -> int:
    return worth(rules, state.characters[who].purse) - state.characters[who].owes


def _cost(rules: Ruleset, materials: Price | None) -> int:
    return int(price_worth(rules, materials))


def _cost_due(rules: Ruleset, task: Task) -> int:
    return _cost(rules, task.due.materials) if task.due else 0


def still_to_pay(rules: Ruleset, task: Task, materials: Price | None) -> int:
    """What the materials that a task has yet to buy will cost, in the smallest coin. `materials` is for one piece."""
    return _cost(rules, materials) * (task.pieces - task.made - 1) + _cost_due(rules, task)


def coins_lacking(state: State, rules: Ruleset, task: Task) -> dict[str, int]:
    """The coins that a task is short of for what is due. Only work that a player began unasked gets no credit."""
    cost = _cost_due(rules, task) if task.by_grant else 0
    return in_coins(rules, max(0, cost - _means(state, rules, task.who))) if cost else {}


def can_pay_for(state: State, rules: Ruleset, new: Task, materials: Callable[[Task], Price | None]) -> bool:
    """Whether a worker can buy the materials of a whole new task, and those that their other tasks have yet to buy."""
    cost = _cost(rules, materials(new)) * new.pieces
    promised = (
        still_to_pay(rules, task, materials(task))
        for task in state.tasks.values()
        if task.is_open and task.who == new.who
    )
    return not cost or cost + sum(promised) <= _means(state, rules, new.who)


def supply(tx: Transaction, task: Task) -> Task:
    """Pay what is due, owing it if need be. The ingredients must be there."""
    assert task.due is not None
    for name, count in task.due.items.items():
        items.use_up(tx, _sources(tx.state, task), name, count, f"for {task.title}")
    if task.due.items:
        tx.record(Deed("task-used", name=task.title, ref=task.id, facts={"needs": task.due.items}))
    if materials := task.due.materials:
        before, cost = tx.character(task.who), cost_of(tx.rules, materials)
        after = money.take(tx, task.who, cost, f"materials for {task.title}", may_owe=True)
        shifts = money.purse_shifts(tx.rules, before, after)
        tx.record(Deed("task-paid", actor(after), shifts=shifts, facts={"price": money.price_text(materials)}))
    return replace(task, due=None)


def product_of(tx: Transaction, task: Task, plan: Plan) -> Item:
    is_masterwork = tx.rules.trade.masterwork in plan.check.words
    ware = (prices.masterwork_ware if is_masterwork else prices.ware)(tx, task.makes) or Item(name=task.makes)
    return replace(
        ware,
        name=task.makes,
        price=(is_masterwork and ware.price) or price_of(plan) or ware.price,
        on=task.product_on or ware.on,
        masterwork=is_masterwork,
        secret=task.secret,
    )


def deliver(tx: Transaction, task: Task, product: Item, who: CharacterId = NO_ONE) -> None:
    """Give the product to the worker, or to `who`. If they have no room the GM is told, since the clock must go on."""
    holder = tx.character(who or task.who)
    if not items.has_room(holder, product):
        tx.alert(Deed("no-room", actor(holder), name=product.name, amount=product.count))
        return
    items.add(tx, holder.id, product, task.title if fold(task.title) != fold(product.name) else "made", "made")
    tx.record(items.deed_with(tx.rules, "made", holder, product))


def find_to_improve(state: State, task: Task) -> tuple[CharacterId, Item] | None:
    """Who holds what the task mends or makes a masterwork of, the worker first. The most damaged goes first."""
    worker = state.characters[task.who]
    at_hand = (who for who in ledger.holders(state).values() if who is state.stash or who.apart == worker.apart)
    holders = [worker, *(who for who in at_hand if not who.npc and not worker.npc)]
    found = [(who.id, item) for who in holders for item in items.named(who, task.improves, worker.npc or task.secret)]
    return max(found, key=lambda each: (each[1].damage, not each[1].masterwork), default=None)


def _added(tx: Transaction, price: Price | None, more: Price | None) -> Price | None:
    if not price or not more or more.coin not in tx.rules.coins:
        return price or more
    return Price(
        amount=float((price_worth(tx.rules, price) + price_worth(tx.rules, more)) / tx.rules.coins[more.coin]),
        coin=more.coin,
    )


def improve(tx: Transaction, task: Task, plan: Plan) -> None:
    found = find_to_improve(tx.state, task)
    if found is None:
        tx.warn(f"Nobody has {task.improves} any more, so {task.title} changes nothing.")
        return
    who, old = found[0], replace(found[1], count=1)
    is_masterwork = tx.rules.trade.masterwork in plan.check.words
    new = replace(old, damage=0)
    if is_masterwork and plan.use.product != "repair":
        new = replace(old, masterwork=True, on=task.product_on or old.on, price=_added(tx, old.price, price_of(plan)))
    items.exchange(tx, who, old, new, task.title)
    tx.record(
        Deed(
            "improved", tx.actor(who), name=old.name, how="mended" if new.masterwork == old.masterwork else "masterwork"
        )
    )
