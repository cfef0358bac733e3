"""What a stretch of time came to for each character: made, earned, spent, learnt and healed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from session_tui.game.deeds.model import Deed, actor, given
from session_tui.game.goods import ledger
from session_tui.game.goods.purses import in_coins, largest_first, worth
from session_tui.game.model.characters import Character
from session_tui.game.model.downtime import Task
from session_tui.game.model.goods import Move
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets.skills import is_in_rules, skill_and_use
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import OPPONENT, Ruleset
from session_tui.structs import replace

_STORY = {"made", "learnt", "wounds", "hp"}
"""A statement goes into the recap only if it has one of these parts."""


def _things(moves: Sequence[Move], sign: int) -> dict[str, int]:
    counts = Counter[str]()
    for move in moves:
        counts[move.item] += max(0, sign * move.count)
    return dict(+counts)


def _learner(task: Task) -> CharacterId:
    """Whoever does it, unless it is done to another, as when an animal is taught."""
    return next((who for key, who in task.check.characters.items() if key != OPPONENT), task.who)


def _learnt(tx: Transaction, before: State, who: CharacterId, with_secrets: bool) -> tuple[str, ...]:
    ended = (task for key, task in tx.state.tasks.items() if key in before.tasks and before.tasks[key].is_open)
    return tuple(
        task.title
        for task in ended
        if who == _learner(task) and task.status == "done" and task.successes and (with_secrets or not task.secret)
        if is_in_rules(tx.rules, task.check) and skill_and_use(tx.rules, task.check)[1].product == "knowledge"
    )


def _income(rules: Ruleset, income: Move) -> dict[str, int]:
    """In the coins that reached the purse, unless some of it went to pay a debt."""
    if income.owed or min(income.coins.values(), default=0) < 0:
        return in_coins(rules, worth(rules, income.coins) - income.owed)
    return largest_first(rules, income.coins)


def _statement(tx: Transaction, before: State, was: Character, moves: Sequence[Move], with_secrets: bool) -> Deed:
    rules, now = tx.rules, tx.holder(was.id)
    moves = [move for move in moves if with_secrets or not (move.secret or move.why_is_secret)]
    values = [worth(rules, move.coins) - move.owed for move in moves]
    things = [move for move in moves if move.count]
    income = [move for move, value in zip(moves, values, strict=True) if value > 0]
    facts = given(
        made=_things([move for move in things if move.kind == "made"], 1),
        got=_things([move for move in things if move.kind != "made"], 1),
        earned=_income(rules, ledger.summed(income)) if income else None,
        spent=in_coins(rules, -sum(value for value in values if value < 0)),
        used=_things(things, -1),
        learnt=_learnt(tx, before, was.id, with_secrets),
        wounds=dict(Counter(w.kind for w in was.wounds) - Counter(w.kind for w in now.wounds)),
        hp=max(0, now.hp - was.hp) if now.hp is not None and was.hp is not None else None,
    )
    return Deed("statement", actor(was), facts=facts and facts | given(owes=in_coins(rules, now.owes)))


def _concerned(tx: Transaction, before: State, moves: Sequence[Move]) -> Iterator[tuple[Character, list[Move]]]:
    """The party and the stash as they were, and any NPC whose goods have moved, each with their moves."""
    by_holder: dict[str, list[Move]] = {}
    for move in moves:
        by_holder.setdefault(move.who, []).append(move)
    holders = ledger.holders(tx.state)
    for who, was in ledger.holders(before).items():
        if who in holders and (who in by_holder or not was.npc):
            yield was, by_holder.get(who, [])


def whole(tx: Transaction, before: State) -> list[Deed]:
    """For the GM: what the whole command came to for each holder."""
    found = (_statement(tx, before, was, moves, with_secrets=True) for was, moves in _concerned(tx, before, tx.moves))
    return [each for each in found if each.facts]


def _alike(tx: Transaction, pairs: Iterable[tuple[Deed, Deed]]) -> Iterable[list[tuple[Deed, Deed]]]:
    """Grouped by what the first of each pair says, and by scene."""
    groups: dict[str, list[tuple[Deed, Deed]]] = {}
    for pair in pairs:
        groups.setdefault(repr((pair[0].facts, tx.holder(pair[0].who.id).apart)), []).append(pair)
    return groups.values()


def tell(tx: Transaction, before: State, moves: Sequence[Move]) -> None:
    """Log the statements. They are grouped as they would be without secrets, so that no secret moves anyone."""
    plain, secret = [], []
    for was, own in _concerned(tx, before, moves):
        true = _statement(tx, before, was, own, with_secrets=True)
        seen = None if was.npc or was.unseen else _statement(tx, before, was, own, with_secrets=False)
        if seen and seen.facts:
            plain.append((seen, true))
        elif true.facts:
            secret.append((true, true))
    secret.sort(key=lambda pair: _STORY.isdisjoint(pair[0].facts))
    for is_secret, pairs in ((False, plain), (True, secret)):
        for group in _alike(tx, pairs):
            parts: list[Deed] = []
            for told, true in group:
                parts += [true] if told == true else [replace(true, secret=True), replace(told, players_only=True)]
            tx.record(Deed("statements", parts=tuple(parts), minor=_STORY.isdisjoint(group[0][0].facts)), is_secret)
