"""Finding what a line names among the things that someone holds."""

from collections.abc import Sequence

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.words import Word, text_of
from session_tui.commands.verbs.goods.item_words import numbered_stack, take_count, take_stack_number
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters.model import Character
from session_tui.game.goods import items
from session_tui.game.goods.model import Item
from session_tui.structs import replace


def _pick_stacks(call: Call, who: Character, words: Sequence[Word]) -> list[Item]:
    """The stacks that these words name, the plainest first."""
    call.words.offer(item.name for item in who.items if not words)
    if not who.items:
        raise Refusal(f"{who.name} has no items.")
    if not words:
        raise Incomplete("Give the item.")
    text, wanted = text_of(words), []
    if words[1:] and not items.named(who, text):
        wanted = [word.keyword for word in words if word.keyword in ("masterwork", "damaged")]
        text = text_of(word for word in words if word.keyword not in wanted)
    held = [(item.name, names.fold(item.name)) for item in who.items]
    name = next(filter(None, (names.find(each, held) for each in (text, *items.singulars(text)[1:]))), "")
    stacks = [
        item
        for item in sorted(who.items, key=items.plainness)
        if names.fold(item.name) == name and all(item.damage if w == "damaged" else item.masterwork for w in wanted)
    ]
    if not stacks:
        hint = names.suggestion(text, (item.name for item in who.items))
        raise Refusal(f"{who.name} has no {' '.join([*wanted, f'“{text}”'])}.{hint}")
    return stacks


def take_held(call: Call, who: Character) -> list[Item]:
    """The rest of the line as so many of something that they hold, or `all` of it.

    Of several stacks of one name it takes the plainest, and those that differ from it only in price. #N picks one.
    """
    count, is_all, number = take_count(call), bool(call.words.flag("all")), take_stack_number(call)
    if count and is_all:
        raise Refusal("Give a count or all, not both.")
    stacks = _pick_stacks(call, who, call.words.remaining())
    first = stacks[0] if number is None else numbered_stack(who, stacks[0], number)
    alike = [first] if number else [each for each in stacks if items.are_alike(replace(each, price=first.price), first)]
    held = sum(each.count for each in alike)
    left, lots = held if is_all else count or 1, []
    if left > held:
        others = " Name one of another kind with #N, as inventory shows it." if len(alike) < len(stacks) else ""
        raise Refusal(f"{who.name} has only {held:,} {first.name}, which is {left - held:,} short.{others}")
    for stack in alike:
        if taken := min(left, stack.count):
            lots.append(replace(stack, count=taken))
            left -= taken
    return lots
