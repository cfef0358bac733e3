"""What a stretch of time came to for each character: made, earned, spent, learnt and healed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from session_tui.game.characters.model import Character
from session_tui.game.checks.skills import is_in_rules, skill_and_use
from session_tui.game.goods import ledger
from session_tui.game.goods.model import Move
from session_tui.game.goods.purses import coins_text, worth, worth_text
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.text import listed, with_count

_STORY = ("made", "learnt", "healed")
"""A statement goes into the recap only if it has one of these parts."""


def _things(moves: Sequence[Move], sign: int) -> str:
    counts = Counter[str]()
    for move in moves:
        counts[move.item] += max(0, sign * move.count)
    return listed((with_count(name, count) for name, count in counts.items() if count), most=6)


def _learnt(tx: Transaction, before: State, who: str, for_gm: bool) -> str:
    ended = (task for key, task in tx.state.tasks.items() if key in before.tasks and before.tasks[key].is_open)
    return listed(
        task.title
        for task in ended
        if task.who == who and task.status == "done" and task.successes and (for_gm or not task.secret)
        if is_in_rules(tx.rules, task.check) and skill_and_use(tx.rules, task.check)[1].product == "knowledge"
    )


def _income_text(rules: Ruleset, income: Move) -> str:
    """In the coins that reached the purse, unless some of it went to pay a debt."""
    if income.owed or min(income.coins.values(), default=0) < 0:
        return worth_text(rules, worth(rules, income.coins) - income.owed)
    return coins_text(rules, income.coins)


def _parts(tx: Transaction, before: State, was: Character, moves: Sequence[Move], for_gm: bool) -> dict[str, str]:
    rules, now = tx.rules, tx.holder(was.id)
    moves = [move for move in moves if for_gm or not (move.secret or move.why_is_secret)]
    values = [worth(rules, move.coins) - move.owed for move in moves]
    things = [move for move in moves if move.count]
    income = [move for move, value in zip(moves, values, strict=True) if value > 0]
    spent = -sum(value for value in values if value < 0)
    healed = [
        f"a {kind} wound" if count == 1 else f"{count} {kind} wounds"
        for kind, count in (Counter(w.kind for w in was.wounds) - Counter(w.kind for w in now.wounds)).items()
    ]
    healed += [f"{now.hp - was.hp} hp"] if now.hp is not None and was.hp is not None and now.hp > was.hp else []
    parts = {
        "made": _things([move for move in things if move.kind == "made"], 1),
        "got": _things([move for move in things if move.kind != "made"], 1),
        "earned": _income_text(rules, ledger.summed(income)) if income else "",
        "spent": worth_text(rules, spent) if spent else "",
        "used": _things(things, -1),
        "learnt": _learnt(tx, before, was.id, for_gm),
        "healed": listed(healed),
    }
    told = {key: text for key, text in parts.items() if text}
    return told | {"owes": worth_text(rules, now.owes)} if now.owes and told else told


def _concerned(tx: Transaction, before: State, moves: Sequence[Move]) -> Iterator[tuple[Character, list[Move]]]:
    """The party and the stash as they were, and any NPC whose goods have moved, each with their moves."""
    by_holder: dict[str, list[Move]] = {}
    for move in moves:
        by_holder.setdefault(move.who, []).append(move)
    holders = ledger.holders(tx.state)
    for who, was in ledger.holders(before).items():
        if who in holders and (who in by_holder or not was.npc):
            yield was, by_holder.get(who, [])


def rows(tx: Transaction, before: State) -> list[dict[str, str]]:
    """For the GM: each holder's name, with what the whole command came to for them."""
    found = ((was, _parts(tx, before, was, moves, for_gm=True)) for was, moves in _concerned(tx, before, tx.moves))
    return [{"name": was.name} | parts for was, parts in found if parts]


def _together(statements: Iterable[tuple[Character, str]]) -> list[str]:
    """Those of whom the same is said share a line."""
    groups: dict[str, list[str]] = {}
    for who, text in statements:
        groups.setdefault(text, []).append(who.name)
    return [
        f"{listed(people, most=len(people))}{', each' if people[1:] else ''}: {text}"
        for text, people in groups.items()
        if text
    ]


def tell(tx: Transaction, before: State, moves: Sequence[Move]) -> None:
    # The lines are grouped by what players are told, so that no secret moves anyone from one to another.
    by_shared: dict[str, list[tuple[Character, str]]] = {}
    stories = set[str]()
    for was, own in _concerned(tx, before, moves):
        is_private = was.npc or was.unseen
        parts = _parts(tx, before, was, own, for_gm=True), {} if is_private else _parts(tx, before, was, own, False)
        text, shared = (" · ".join(f"{key} {part}" for key, part in each.items()) for each in parts)
        stories.update(told for told, each in zip((text, shared), parts, strict=True) if each.keys() & _STORY)
        by_shared.setdefault(shared, []).append((was, text))
    unshared = by_shared.pop("", [])
    for shared, group in by_shared.items():
        (line,) = _together((who, shared) for who, _ in group)
        tx.announce("; ".join(_together(group)), shared=line, tone="note", topic="work" if shared in stories else "")
    for is_story in (True, False):
        for line in _together(each for each in unshared if (each[1] in stories) == is_story):
            tx.tell_gm(line, "note", "work" if is_story else "")
