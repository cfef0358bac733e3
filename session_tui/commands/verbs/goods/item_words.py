"""Reading things: their names, counts, prices and qualities."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import ARTICLES, read_price
from session_tui.commands.parsing.modifier_words import TypedModifier, read_modifier
from session_tui.commands.parsing.own_words import read_name, refuse_a_slip_for_secret
from session_tui.commands.parsing.words import Word
from session_tui.errors import Incomplete, Refusal
from session_tui.exchange.formats.item_list import MEASURE
from session_tui.game.characters.model import Character
from session_tui.game.goods import items, prices
from session_tui.game.goods.coins import begins_with_coins
from session_tui.game.goods.model import Item, Price
from session_tui.grammar.readers import whole_number
from session_tui.structs import replace
from session_tui.text import clean, counted, listed

MAX_INGREDIENTS = 20
COUNT = r"[x×]([0-9]+)|([0-9]+)[x×]"


def _join_pairs(call: Call, belong_together: Callable[[str, str], bool]) -> None:
    """A name takes every word that is left over, so a space too many must be closed up before it is read."""
    joined: list[Word] = []
    for word in call.words:
        if joined and belong_together(joined[-1].keyword, word.keyword):
            joined[-1] = Word(joined[-1].raw + word.raw)
        else:
            joined.append(word)
    if len(joined) < len(list(call.words)):
        call.words.read_instead(joined)


def _is_coin(call: Call, word: str) -> bool:
    return word.isalpha() and begins_with_coins(call.rules, f"1{word}")


def take_price(call: Call) -> Price | None:
    """price=30sp anywhere, or at the end 30sp, worth 30 sp or (30 sp). Beside a count, those need the word each."""
    _join_pairs(call, lambda first, second: bool(re.fullmatch("(price=)?[0-9.,]+", first)) and _is_coin(call, second))
    if given := call.words.option("price"):
        return read_price(call.rules, given)
    typed = list(call.words)
    if typed and typed[-1].keyword.endswith(" each)"):
        typed[-1:] = [Word(typed[-1].keyword.replace(" each)", ")")), Word("each")]
    is_each = bool(typed) and typed[-1].keyword == "each"
    *name, last = (typed[:-1] if is_each else typed) or [Word("")]
    last = Word(last.raw[1:-1]) if re.fullmatch(r"\(.*\)", last.keyword) else last
    amount = re.fullmatch("[0-9][0-9.,]* ?([a-z]+)", last.keyword)
    if not name or not amount or not _is_coin(call, amount[1]):
        return None
    is_counted = name[0].keyword.isdecimal() or any(re.fullmatch(f"{COUNT}|[x×]|all", word.keyword) for word in name)
    if is_counted and not is_each:
        raise Refusal(f"Is {last.text} for one or for all? Give the price of one with price=, or put each after it.")
    call.words.read_instead(name[:-1] if name[1:] and name[-1].keyword in ("worth", "at", "for") else name)
    return read_price(call.rules, last)


def read_item_name(call: Call, words: Sequence[Word]) -> str:
    for word in words:
        if "=" in word.keyword:
            raise Refusal(f"“{word.text}” does not belong here. Put a name in quotes if it has an equals sign.")
        if begins_with_coins(call.rules, word.keyword) or (len(words) == 1 and word.keyword in call.rules.coins):
            raise Refusal(f"“{word.text}” is money. Use price= for what a thing costs, pay for coins, or quotes.")
    refuse_a_slip_for_secret(words)
    if words[1:] and words[-1].keyword.isdecimal():
        raise Refusal(f"For a count, write x{words[-1].text}. If the number is part of the name, put it all in quotes.")
    return read_name(call, words, "name")


def take_count(call: Call) -> int | None:
    """x3 anywhere, or before the name a plain number or a small “a”."""
    _join_pairs(call, lambda first, second: first in ("x", "×") and second.isdecimal())
    count, first, second = take_pieces(call, 1, items.MAX_COUNT), call.words.peek(), call.words.peek(1)
    if first is None or second is None:
        return count
    if first.raw in ARTICLES:
        call.words.maybe()
        return count or 1
    if count is None and first.keyword.isdecimal() and not (MEASURE.match(second.keyword) and call.words.peek(2)):
        return whole_number(call.words.take("a count").text, "The count", 1, items.MAX_COUNT)
    return count


def take_stack_number(call: Call) -> int | None:
    found = call.words.pattern("#([0-9]+)")
    return whole_number(found[1], "The number after #", 1, 2 * items.MAX_KINDS) if found else None


def numbered_stack(who: Character, stack: Item, number: int) -> Item:
    stacks = items.namesakes(who, stack)
    if number > len(stacks):
        raise Refusal(f"{who.name} has {counted(len(stacks), 'kind')} of {stack.name}, so there is no #{number}.")
    return stacks[number - 1]


class Qualities(NamedTuple):
    """What a line says of an item, besides its name and count."""

    price: Price | None
    notes: str | None
    modifier: TypedModifier
    masterwork: bool
    damage: int | None
    openly: bool
    secret: bool

    @property
    def has_modifier(self) -> bool:
        return bool(self.modifier.value or self.modifier.dice or self.modifier.advantage or self.modifier.is_zero)

    def given_to(self, base: Item) -> Item:
        typed = self.modifier
        if self.has_modifier:
            base = replace(base, modifier=typed.value, dice=typed.dice, advantage=typed.advantage)
        item = replace(
            base,
            price=self.price or base.price,
            notes=base.notes if self.notes is None else self.notes,
            on=typed.on or base.on,
            masterwork=self.masterwork or base.masterwork,
            damage=base.damage if self.damage is None else self.damage,
            secret=self.secret or (base.secret and not self.openly),
        )
        if (item.modifier or item.dice or item.advantage) and not item.on:
            raise Incomplete(
                "Say what the modifier counts for, as in on=ac or on=checks. If it is part of the name, use quotes.",
                ["on="],
            )
        return item


def _take_qualities(call: Call, price: Price | None) -> Qualities:
    words = call.words
    notes, damage = words.option("notes"), words.number("damaged", 0, 100)
    state, fine, openly = words.flag("damaged", "mended"), words.flag("masterwork"), words.flag("openly")
    # Before a comma it is no word of the whole line, but of this thing.
    if is_secret := bool(words.keywords(["secret"])):
        call.require_gm("secret")
    is_secret |= call.tx.secret
    if notes and "%%" in notes.text:
        raise Refusal("Players read all of an item's notes. Write a secret about it on a page, with note @TITLE.")
    if notes and len(notes.text) > items.MAX_NOTES:
        raise Refusal(f"An item's notes can have at most {items.MAX_NOTES} characters.")
    if (state and damage is not None) or (openly and is_secret):
        raise Refusal(f"Give either {'damaged= or ' + state if damage is not None else 'secret or openly'}, not both.")
    return Qualities(
        price=price,
        notes=clean(notes.text) if notes else None,
        modifier=read_modifier(call, needs_number=False),
        masterwork=bool(fine),
        damage={"damaged": items.USUAL_DAMAGE, "mended": 0}.get(state, damage),
        openly=bool(openly),
        secret=is_secret,
    )


def _to_change(who: Character, name: str, said: Qualities, number: int | None) -> Item | None:
    """The plainest stack of that name that the line would change, or one piece of it for damage and mending."""
    stacks = items.named(who, name)
    if number and stacks:
        stacks = [numbered_stack(who, stacks[0], number)]
    else:  # Without a number, a secret line never touches an open stack, and an open one a secret stack only if alone.
        is_meant_secret = said.secret or said.openly or all(each.secret for each in stacks)
        stacks = [each for each in stacks if each.secret == is_meant_secret]
    old = next((each for each in stacks if said.given_to(each) != each), None)
    if old is None and stacks and stacks[0].secret and not (said.secret or said.openly or number):
        raise Refusal(
            f"{who.name}'s {stacks[0].name} is secret. Add secret for another like it, openly to show it, "
            "or x1 for one that players see.",
            ["secret", "openly", "x1"],
        )
    if old is None and (number or said.openly or said.damage == 0):
        raise Refusal(f"{who.name} has no “{name}” that this would change. To add one, give a count, as in x1.")
    return replace(old, count=1) if old and said.damage is not None else old


def take_item(call: Call, who: Character | None = None, buys: bool = False) -> tuple[Item, Item | None]:
    """The rest of the line as an item, and the one that it replaces, if any.

    A line with qualities and no count changes an item that they hold.
    What the line leaves out comes from a plain one of that name that they hold, or from the price lists.
    """
    price, count = take_price(call), take_count(call)
    can_change = who is not None and count is None and not buys
    number, said = take_stack_number(call) if can_change else None, _take_qualities(call, price)
    wares = () if call.words else (*(who.items if who else ()), *prices.catalogue(call.tx).values())
    call.words.offer(item.name for item in wares)
    if not call.words:
        raise Incomplete("Give the item's name.")
    name = read_item_name(call, call.words.remaining())
    ware = (prices.masterwork_ware if said.masterwork else prices.ware)(call.tx, name)
    name = ware.name if ware and not (who and items.named(who, name, secrets=said.secret)) else name
    if who and can_change and (old := _to_change(who, name, said, number)):
        return said.given_to(old), old
    stacks = items.named(who, name, secrets=said.secret) if who else []
    if who and not stacks and (kept := items.named(who, name)):
        call.tx.warn(f"Players see this {name}. The secret {kept[0].name} that {who.name} has is a separate one.")
    like = next((each for each in stacks if each.masterwork == said.masterwork), None)
    like = like and replace(like, damage=0)
    base = ((ware or like) if buys else (like or ware)) or Item(name=stacks[0].name if stacks else name)
    return said.given_to(replace(base, count=count or 1)), None


def take_pieces(call: Call, lowest: int, highest: int) -> int | None:
    """x3 or 3x, anywhere in the rest of the line."""
    found = call.words.pattern(COUNT)
    return whole_number(found[1] or found[2], "The count", lowest, highest) if found else None


def read_needs(word: Word) -> dict[str, int]:
    """Such as Herb:2,Vial."""
    needs: dict[str, int] = {}
    for part in word.parts():
        name, colon, count = part.text.rpartition(":") if ":" in part.text else (part.text, "", "1")
        if not names.fold(name) or names.fold(name) in map(names.fold, needs):
            raise Refusal(f"Name each ingredient once, as in needs=Herb:2,Vial. Not “{word.text}”.")
        needs[" ".join(name.split())] = whole_number(count, f"The count of {name}", 1, 1000) if colon else 1
    if len(needs) > MAX_INGREDIENTS:
        raise Refusal(f"A recipe can need at most {MAX_INGREDIENTS} ingredients, not {listed(needs, most=3)}.")
    return needs
