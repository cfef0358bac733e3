"""What a player adds to a deed beyond its roll, such as +30 or damage=12. The GM is shown it, and its results wait.

Each function takes what a line came to, and gives it back as words. The face of a die is no addition, and nor is
taking 10, which the rules allow or refuse.
"""

from collections import Counter
from collections.abc import Iterable

from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.checks import Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.downtime import Task
from session_tui.game.model.goods import Price
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.spans import short_span
from session_tui.structs import replace


def _keyed(**values: object) -> list[str]:
    return [f"{key}={value}" for key, value in values.items() if value not in (None, "")]


def _advantage(advantage: int) -> list[str]:
    return ["adv" if advantage > 0 else "dis"] if advantage else []


def of_price(price: Price | None, key: str = "price") -> list[str]:
    return [f"{key}={price.amount:.15g}{price.coin}"] if price else []


def of_check(check: Check) -> list[str]:
    words = [*(f"{number:+}" for number in check.modifiers), *check.bonus_dice, *check.words]
    words += [f"{key}={option}" for key, option in check.choices.items()]
    words += [f"{key}={number:g}" for key, number in check.numbers.items()]
    words += [word for key, price in check.prices.items() for word in of_price(price, key)]
    words += [*_advantage(check.advantage), *of_price(check.materials, "materials")]
    words += [] if check.target is None else [f"target {check.target}"]
    words += [] if check.time_class is None else [f"({check.time_class})"]
    return words + _keyed(time=short_span(check.time) if check.time else None)


def of_blow(blow: Blow) -> list[str]:
    return [*_keyed(damage=blow.damage, wound=blow.wound, dr=blow.dr), *(blow.power.qualities if blow.power else ())]


def of_task(task: Task) -> list[str]:
    """How many pieces are made is left out, since each is paid for and rolled."""
    return of_check(task.check) + _keyed(
        **{"for": short_span(task.span) if task.span else None},
        successes=task.needed,
        makes=task.makes,
        item=task.improves,
        on=",".join(task.product_on),
        needs=",".join(f"{name}:{count}" for name, count in task.needs.items()),
    )


def beyond(given: Iterable[str], saved: Iterable[str]) -> list[str]:
    """The words of a line that are not among those that the GM or the rules had given."""
    return list((Counter(given) - Counter(saved)).elements())


def of_answer(state: State, added: Check, asked: Check | None) -> list[str]:
    """What an answer adds to the roll that was asked for. A modifier counts again, even if the GM gave the same."""

    def words(check: Check) -> list[str]:
        people = [*check.characters.items(), *(("aid", who) for who in check.aid)]
        return of_check(check) + [
            f"{key}={state.characters[who].name}" for key, who in people if who in state.characters
        ]

    return beyond(words(added), words(replace(asked, modifiers=(), bonus_dice=())) if asked else ())


def note(tx: Transaction, words: Iterable[str]) -> None:
    """Have these marked, if a player typed them. Do so before anything comes of them."""
    if not tx.seat.is_gm:
        tx.typed = tuple(words)


def tell(tx: Transaction) -> None:
    """Give the GM a line with what was noted, under all that came of it."""
    if tx.typed and tx.deeds:
        tx.record(Deed("typed", who=actor(tx.character(tx.seat.character)), names=tx.typed))
    tx.typed = ()
