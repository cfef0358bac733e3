"""Giving each open task or contest a title of its own, and forgetting the oldest finished ones."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from session_tui.game.model.contests import Contest
from session_tui.game.model.downtime import Task
from session_tui.game.model.ids import AnyId
from session_tui.names import fold
from session_tui.structs import replace

T = TypeVar("T", Task, Contest)


def free_title(title: str, taken: Iterable[str]) -> str:
    used = {fold(each) for each in taken}
    numbered = (f"{title} {number}" for number in range(2, len(used) + 2))
    return next(each for each in (title, *numbered) if fold(each) not in used)


def enter(collection: dict[AnyId, T], key: AnyId, new: T, is_private: Callable[[T], bool]) -> T:
    """Add it under a title that no open one has.

    If the title belongs to one that players do not know of, that one is renamed, since “Sword 2” would tell
    them that there is a “Sword”.
    """
    rivals: list[T] = [each for each in collection.values() if each.is_open]
    deferred = [] if is_private(new) else [each for each in rivals if is_private(each)]
    new = replace(new, title=free_title(new.title, (each.title for each in rivals if each not in deferred)))
    taken = [new.title, *(each.title for each in rivals)]
    for other, each in collection.items():
        if each in deferred and fold(each.title) == fold(new.title):
            collection[other] = replace(each, title=free_title(each.title, taken))
    collection[key] = new
    return new


def forget_oldest(collection: dict[AnyId, T], kept: int, sparing: AnyId) -> None:
    """Remove finished ones beyond the number kept, but never `sparing`. The log still has them all.

    Secret ones are counted apart, or each would push one that players know out of sight.
    """
    secret = collection[sparing].secret
    over = [key for key, each in collection.items() if not each.is_open and each.secret == secret and key != sparing]
    for key in over[: max(0, len(over) + 1 - kept)]:
        del collection[key]
