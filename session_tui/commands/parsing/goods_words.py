"""Reading holders, items and counts."""

import re
from collections.abc import Callable, Sequence

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_price
from session_tui.commands.parsing.modifier_words import read_modifier
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.words import Word
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters.fields import whole_number
from session_tui.game.characters.model import Character
from session_tui.game.goods import items, ledger, prices
from session_tui.game.goods.coins import begins_with_coins, read_coins
from session_tui.game.goods.model import STASH, Item, Price
from session_tui.rules.spans import is_span
from session_tui.structs import replace
from session_tui.text import clean, listed

MAX_ITEM_NOTES = 300
MAX_INGREDIENTS = 20
COUNT = r"[x×]([0-9]+)|([0-9]+)[x×]"
_NOT_A_REASON = re.compile(rf"[+-]?[0-9]*d[0-9]+|[+-][0-9].*|{COUNT}|.*=.*")


def is_holder(call: Call, word: Word | None) -> bool:
    return word is not None and (word.keyword == STASH or call.is_someone(word))


def holders_named(call: Call, word: Word) -> list[str]:
    found = [
        who for part in word.parts() or [word] for who in ([STASH] if part.keyword == STASH else call.characters(part))
    ]
    return list(dict.fromkeys(found))


def take_holders(call: Call, what: str = "a character, or stash") -> list[str]:
    return holders_named(call, call.words.take(what, [*call.name_options(groups=True), STASH]))


def take_holder(call: Call, what: str = "a character, or stash") -> Character:
    """As this seat knows them."""
    word = call.words.take(what, [*call.name_options(), STASH])
    return call.known.stash if word.keyword == STASH else call.character(word)


def take_own_holders(call: Call) -> list[str]:
    """A player may leave out their own name."""
    first = call.words.peek()
    if call.seat.role == "player":
        own = call.known.characters[call.seat.character]
        is_named = first is not None and call.words.peek(1) is not None and is_holder(call, first)
        is_a_thing = first is not None and names.matches(first.text, [(item.name, 0) for item in own.items])
        if not is_named or (
            is_a_thing and first and first.keyword != "me" and names.fold(first.text) != names.fold(own.name)
        ):
            return [own.id]
    people = take_holders(call)
    call.require_own(people)
    return people


def known_holder(call: Call, who: str) -> Character:
    return ledger.holders(call.known)[who]


def _join_pairs(call: Call, belong_together: Callable[[str, str], bool]) -> None:
    """A name takes every word that is left over, so a space too many must be closed up before it is read."""
    joined: list[Word] = []
    for word in call.words:
        if joined and belong_together(joined[-1].keyword, word.keyword):
            joined[-1] = Word(joined[-1].raw + word.raw)
        else:
            joined.append(word)
    if len(joined) < len(list(call.words)):
        call.words = call.words.like(joined)


def _is_coin(call: Call, word: str) -> bool:
    return word.isalpha() and begins_with_coins(call.rules, f"1{word}")


def take_price(call: Call) -> Price | None:
    """price=30sp anywhere, or the bare amount where no count makes it doubtful whether it is for one or for all."""
    _join_pairs(call, lambda first, second: bool(re.fullmatch("(price=)?[0-9.,]+", first)) and _is_coin(call, second))
    if given := call.words.option("price"):
        return read_price(call.rules, given)
    last = list(call.words)[-1] if call.words.peek(1) else Word("")
    amount = re.fullmatch("[0-9][0-9.,]*([a-z]+)", last.keyword)
    if not amount or not _is_coin(call, amount[1]):
        return None
    first = call.words.peek()
    if any(re.fullmatch(f"{COUNT}|[x×]|all", word.keyword) for word in call.words) or (
        first and first.keyword.isdecimal()
    ):
        raise Refusal(f"Is {last.text} for one or for all? Give the price of one with price=.")
    return read_price(call.rules, call.words.split_off([last]).take("a price"))


def read_item_name(call: Call, words: Sequence[Word]) -> str:
    for word in words:
        if "=" in word.keyword:
            raise Refusal(f"“{word.text}” does not belong here. Put a name in quotes if it has an equals sign.")
        if begins_with_coins(call.rules, word.keyword) or (len(words) == 1 and word.keyword in call.rules.coins):
            raise Refusal(f"“{word.text}” is money. Use price= for what a thing costs, pay for coins, or quotes.")
    if words[1:] and words[-1].keyword.isdecimal():
        raise Refusal(f"For a count, write x{words[-1].text}. If the number is part of the name, put it all in quotes.")
    return read_name(call, words, "name")


def read_reason(call: Call, words: Sequence[Word]) -> str:
    why = " ".join(word.text for word in words)
    last = words[-1].keyword if words else ""
    if _NOT_A_REASON.fullmatch(last) or is_span(last, call.rules.time):
        raise Refusal(
            f"“{words[-1].text}” would only be part of the reason. If that is meant, put the reason in quotes."
        )
    if len(why) > MAX_ITEM_NOTES:
        raise Refusal(f"A reason can have at most {MAX_ITEM_NOTES} characters.")
    return why


def take_count(call: Call, most: int = items.MAX_COUNT) -> int | None:
    """x3 anywhere, or a plain number before the name."""
    _join_pairs(call, lambda first, second: first in ("x", "×") and second.isdecimal())
    found = call.words.pattern(COUNT)
    first = call.words.peek()
    if found is None and first and first.keyword.isdecimal() and call.words.peek(1):
        return whole_number(call.words.take("a count").text, "The count", 1, most)
    return whole_number(found[1] or found[2], "The count", 1, most) if found else None


def pick_held(call: Call, who: Character, words: Sequence[Word]) -> Item:
    """The stack that these words name. Where one name has several, the plainest, unless a quality is named too."""
    call.words.offer(item.name for item in who.items if not words)
    if not who.items:
        raise Refusal(f"{who.name} has no items.")
    if not words:
        raise Incomplete("Give the item.")
    wanted = [word.keyword for word in words if word.keyword in ("masterwork", "damaged")] if words[1:] else []
    text = " ".join(word.text for word in words)
    if wanted and not any(names.fold(item.name) == names.fold(text) for item in who.items):
        text = " ".join(word.text for word in words if word.keyword not in wanted)
    else:
        wanted = []
    held = [(item.name, names.fold(item.name)) for item in who.items]
    name = names.find(text, held) or (text.endswith("s") and names.find(text[:-1], held))
    stacks = [
        item
        for item in items.named(who, name or "")
        if all(item.damage if each == "damaged" else item.masterwork for each in wanted)
    ]
    if not stacks:
        hint = names.suggestion(text, (item.name for item in who.items))
        raise Refusal(f"{who.name} has no {' '.join([*wanted, f'“{text}”'])}.{hint}")
    return stacks[0]


def take_held(call: Call, who: Character) -> Item:
    """The rest of the line as so many of something that they hold. `all` is the whole stack."""
    count, is_all = take_count(call), bool(call.words.flag("all"))
    if count and is_all:
        raise Refusal("Give a count or all, not both.")
    stack = pick_held(call, who, call.words.remaining())
    return stack if is_all else replace(stack, count=count or 1)


def take_item(call: Call, like: Sequence[Item] = ()) -> tuple[Item, Item | None]:
    """The rest of the line as an item, and the one among `like` that it changes, if it gives qualities but no count.

    What the line leaves out comes from one of that name among `like`, or else from the price lists.
    """
    price, count = take_price(call), take_count(call)
    words = call.words
    notes = words.option("notes")
    damage = words.number("damaged", 0, 100)
    state, fine, openly = words.flag("damaged", "mended"), words.flag("masterwork"), words.flag("openly")
    typed = read_modifier(call, needs_number=False)
    words.offer(() if words else (item.name for item in (*like, *prices.catalogue(call.tx).values())))
    if not words:
        raise Incomplete("Give the item's name.")
    name = read_item_name(call, words.remaining())
    held = next((item for item in like if names.fold(item.name) == names.fold(name)), None)
    item = base = held or prices.ware(call.tx, name) or Item(name=name)
    if notes and len(notes.text) > MAX_ITEM_NOTES:
        raise Refusal(f"An item's notes can have at most {MAX_ITEM_NOTES} characters.")
    has_modifier = bool(typed.value or typed.dice or typed.advantage or typed.is_zero)
    item = replace(
        item,
        count=count or 1,
        price=price or base.price,
        notes=clean(notes.text) if notes else base.notes,
        modifier=typed.value if has_modifier else base.modifier,
        dice=typed.dice if has_modifier else base.dice,
        advantage=typed.advantage if has_modifier else base.advantage,
        on=typed.on or base.on,
        masterwork=bool(fine) or base.masterwork,
        damage=damage if damage is not None else {"damaged": base.damage or 2, "mended": 0}.get(state, base.damage),
        secret=call.tx.secret or (base.secret and not openly and count is None),
    )
    is_change = held is not None and count is None and not items.are_alike(held, item)
    return item, held if is_change else None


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


def take_coins(call: Call) -> tuple[dict[str, int], str]:
    """The rest of the line as coins, and any reason after `for`."""
    amounts = call.words.before("for")
    coins = read_coins(call.rules, (call.words if amounts is None else amounts).text(), signs_carry=True)
    why = read_reason(call, call.words.remaining())
    if not any(coins.values()):
        raise Incomplete(f"Give an amount, such as 20{next(iter(call.rules.coins), 'gp')}.")
    if amounts is not None and not why:
        raise Incomplete("Give the reason after for.")
    return coins, why
