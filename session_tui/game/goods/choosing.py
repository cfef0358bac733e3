"""Finding the things that a description means, among those that someone holds and in the price lists."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from session_tui.errors import Incomplete, Refusal
from session_tui.game.goods import items, prices
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.structs import replace
from session_tui.text import counted


class Description(Struct, frozen=True):
    """What is said of a thing. The rest comes from a plain one of that name that is held, or from the price lists."""

    name: str
    count: int | None
    qualities: Mapping[str, Any]
    """The fields of `Item` that are given."""

    @property
    def is_secret(self) -> bool:
        return bool(self.qualities.get("secret"))

    def given_to(self, base: Item) -> Item:
        item = replace(base, **self.qualities)
        if item.has_modifier and not item.on:
            raise Incomplete(
                "Say what the modifier counts for, as in on=ac or on=checks.",
                ["on="],
                advice="If it is part of the name, use quotes.",
            )
        return item


def listed_ware(tx: Transaction, name: str, is_masterwork: bool) -> Item | None:
    return (prices.masterwork_ware if is_masterwork else prices.ware)(tx, name)


def _ware_and_name(tx: Transaction, who: Character | None, said: Description) -> tuple[Item | None, str]:
    """A ware goes by the name in its list, unless they hold some under the name that was given."""
    ware = listed_ware(tx, said.name, "masterwork" in said.qualities)
    return ware, ware.name if ware and not (who and items.named(who, said.name, said.is_secret)) else said.name


def new_item(tx: Transaction, who: Character | None, said: Description, is_bought: bool = False) -> Item:
    """The item to add to a holder's. For one that `is_bought`, the price lists come before what they hold."""
    ware, name = _ware_and_name(tx, who, said)
    stacks = items.named(who, name, secrets=said.is_secret) if who else []
    if who and not stacks and (kept := items.named(who, name)):
        tx.warn(f"Players see this {name}. The secret {kept[0].name} that {who.name} has is a separate one.")
    like = next(
        (
            replace(each, damage=0, worn=False, spent=0)
            for each in stacks
            if each.masterwork == ("masterwork" in said.qualities)
        ),
        None,
    )
    base = ((ware or like) if is_bought else (like or ware)) or Item(name=stacks[0].name if stacks else name)
    return said.given_to(replace(base, count=said.count or 1))


def to_change(tx: Transaction, who: Character, said: Description, number: int | None) -> Item | None:
    """The plainest stack of that name that the description would change, or one piece of it for damage and mending."""
    name = _ware_and_name(tx, who, said)[1]
    stacks, names_secrecy = items.named(who, name), "secret" in said.qualities
    if number and stacks:
        stacks = [numbered_stack(who, stacks[0], number)]
    else:  # Without a number, a secret line never touches an open stack, and an open one a secret stack only if alone.
        is_meant_secret = names_secrecy or all(each.secret for each in stacks)
        stacks = [each for each in stacks if each.secret == is_meant_secret]
    old = next((each for each in stacks if said.given_to(each) != each), None)
    if old is None and stacks and stacks[0].secret and not (names_secrecy or number):
        raise Refusal(
            f"{who.name}'s {stacks[0].name} is secret. Add secret for another like it, openly to show it, "
            "or x1 for one that players see.",
            ["secret", "openly", "x1"],
        )
    if old is None and (number or (names_secrecy and not said.is_secret) or said.qualities.get("damage") == 0):
        raise Refusal(f"{who.name} has no “{name}” that this would change. To add one, give a count, as in x1.")
    return replace(old, count=1) if old and "damage" in said.qualities else old


def numbered_stack(who: Character, stack: Item, number: int) -> Item:
    stacks = items.namesakes(who, stack)
    if number > len(stacks):
        raise Refusal(f"{who.name} has {counted(len(stacks), 'kind')} of {stack.name}, so there is no #{number}.")
    return stacks[number - 1]


def held_stacks(who: Character, name: str, masterwork: bool, damaged: bool) -> list[Item]:
    """Their stacks of that name, the plainest first: all of them, or only the masterwork or damaged ones."""
    named = items.named(who, name)
    named = [each for each in named if fold(each.name) == fold(name)] or named
    stacks = [each for each in named if (each.masterwork or not masterwork) and (each.damage or not damaged)]
    if not stacks:
        raise Refusal(f"{who.name} has no {'masterwork ' * masterwork}{'damaged ' * damaged}“{name}”.")
    return stacks


def lots_from(who: Character, stacks: list[Item], count: int | None, number: int | None) -> list[Item]:
    """So many, or with None all, from the first stack and those that differ only in price or use, or from #number."""
    first = stacks[0] if number is None else numbered_stack(who, stacks[0], number)
    alike = [
        each
        for each in stacks
        if items.are_alike(replace(each, price=first.price, worn=first.worn, spent=first.spent), first)
    ]
    alike = [first] if number else alike
    held = sum(each.count for each in alike)
    left, lots = count or held, []
    if left > held:
        others = " Name one of another kind with #N, as inventory shows it." if len(alike) < len(stacks) else ""
        raise Refusal(f"{who.name} has only {held:,} {first.name}, which is {left - held:,} short.{others}")
    for stack in alike:
        if taken := min(left, stack.count):
            lots.append(replace(stack, count=taken))
            left -= taken
    return lots
