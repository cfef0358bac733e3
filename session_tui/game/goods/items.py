"""Things coming to a holder and leaving them."""

from collections.abc import Iterable

from session_tui.errors import Refusal
from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.goods import money
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import describing, wares
from session_tui.game.transaction import Transaction
from session_tui.names import are_one_name, fold
from session_tui.rules.aims import aim_name
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import counted, signed, with_count

MAX_KINDS = 200
"""On one holder. Secret ones are counted apart, so that the limit tells a player nothing."""
MAX_COUNT = 1_000_000
MAX_NOTES = 300
USUAL_DAMAGE = 2


def are_alike(one: Item, other: Item) -> bool:
    return fold(one.name) == fold(other.name) and replace(one, name=other.name, count=other.count) == other


def is_called(item: Item, name: str) -> bool:
    return are_one_name(item.name, name)


def plainness(item: Item) -> tuple[bool, ...]:
    return item.secret, item.worn, item.masterwork, item.has_modifier, bool(item.notes)


def named(who: Character, name: str, secrets: bool = True) -> list[Item]:
    """The stacks of that name, the plainest first, so that a masterwork is the last to be used up."""
    return sorted((item for item in who.items if is_called(item, name) and (secrets or not item.secret)), key=plainness)


def namesakes(who: Character, item: Item) -> list[Item]:
    """In the order of the sheet, which is how #2 counts them."""
    return [each for each in who.items if fold(each.name) == fold(item.name)]


def number_of(who: Character, item: Item) -> str:
    """Such as “#2”, where the holder has several stacks of one name."""
    stacks = namesakes(who, item)
    return f"#{stacks.index(item) + 1}" if stacks[1:] else ""


def count_of(who: Character, name: str, secrets: bool = True) -> int:
    return sum(item.count for item in named(who, name, secrets))


def label(item: Item, count: int | None = None) -> str:
    """Such as “Dagger ×3”."""
    count = item.count if count is None else count
    return with_count(item.name, count)


def qualities(rules: Ruleset, item: Item) -> list[str]:
    aims, terms = ", ".join(aim_name(rules, aim) for aim in item.on), describing.item_terms(rules, item)
    charges = ware.charges if (ware := wares.named(rules, item.name)) else 0
    return [
        *(["worn"] if item.worn else []),
        *([f"{max(0, charges - item.spent)} of {counted(charges, 'charge')}"] if charges else []),
        *(["masterwork" + (f" for {aims}" if aims and not terms else "")] if item.masterwork else []),
        *terms,
        *([f"damaged {signed(-item.damage)}"] if item.damage else []),
        *([f"lasts {long_span(item.lasts)}"] if item.lasts else []),
    ]


def _particulars(rules: Ruleset, item: Item) -> tuple[str, ...]:
    return (*qualities(rules, item), *([money.price_text(item.price)] if item.price else []))


def described(rules: Ruleset, item: Item) -> str:
    details = [*_particulars(rules, item), item.notes]
    return label(item) + (f" ({', '.join(filter(None, details))})" if any(details) else "")


def deed_with(rules: Ruleset, what: Act, who: Character, item: Item) -> Deed:
    """A deed that holds all that there is to say of an item. It is as secret as the item."""
    names = _particulars(rules, item)
    return Deed(what, actor(who), name=item.name, text=item.notes, amount=item.count, names=names, secret=item.secret)


def _book(tx: Transaction, who: Character, item: Item, count: int, why: str, kind: str = "") -> None:
    tx.moves.append(replace(money.move(tx, who, why, {}), item=item.name, count=count, secret=item.secret, kind=kind))


def has_room(who: Character, item: Item) -> bool:
    if stack := next((each for each in who.items if are_alike(each, item)), None):
        return stack.count + item.count <= MAX_COUNT
    return sum(each.secret == item.secret for each in who.items) < MAX_KINDS and item.count <= MAX_COUNT


def add(tx: Transaction, who: CharacterId, item: Item, why: str, kind: str = "") -> tuple[int, int]:
    """Put it with any like it. Gives how many such they had, and now have."""
    holder = tx.holder(who)
    at = next((index for index, each in enumerate(holder.items) if are_alike(each, item)), None)
    held, had = list(holder.items), 0 if at is None else holder.items[at].count
    if not has_room(holder, item):
        raise Refusal(f"{holder.name} can hold at most {MAX_KINDS} kinds of thing, and {MAX_COUNT:,} of each.")
    if at is None:
        held.append(item)
    else:
        held[at] = replace(held[at], count=had + item.count)
    _book(tx, holder, held[-1 if at is None else at], item.count, why, kind)
    tx.update(replace(holder, items=tuple(held)))
    return had, had + item.count


def remove(tx: Transaction, who: CharacterId, item: Item, why: str) -> tuple[int, int]:
    """Take `item.count` from the stack that is like it. Gives how many they had, and now have."""
    holder = tx.holder(who)
    stack = next((each for each in holder.items if are_alike(each, item)), None)
    if stack is None or stack.count < item.count:
        had = f"only {stack.count:,}" if stack else "no"
        raise Refusal(
            f"{holder.name} has {had} {item.name}, which is {item.count - (stack.count if stack else 0):,} short."
        )
    left = stack.count - item.count
    kept = (
        each if each is not stack else replace(stack, count=left) for each in holder.items if each is not stack or left
    )
    _book(tx, holder, stack, -item.count, why)
    tx.update(replace(holder, items=tuple(kept)))
    return stack.count, left


def use_up(tx: Transaction, sources: Iterable[CharacterId], name: str, count: int, why: str) -> int:
    """Take from each of these holders in turn, but nothing secret from the party. Gives how many were lacking."""
    for who in sources:
        for stack in named(tx.holder(who), name, secrets=tx.holder(who).npc):
            if taken := min(count, stack.count):
                remove(tx, who, replace(stack, count=taken), why)
                count -= taken
    return count


def change_one(tx: Transaction, who: CharacterId, stack: Item, new: Item) -> None:
    """Change how one piece of a stack is, such as whether it is worn. It keeps its place, and is in no ledger."""
    holder, held = tx.holder(who), list[Item]()
    for each in holder.items:
        pieces = (replace(each, count=each.count - 1), replace(new, count=1)) if are_alike(each, stack) else (each,)
        for piece in (piece for piece in pieces if piece.count):
            at = next((at for at, other in enumerate(held) if are_alike(other, piece)), len(held))
            held[at : at + 1] = [replace(piece, count=piece.count + held[at].count) if held[at:] else piece]
    tx.update(replace(holder, items=tuple(held)))


def exchange(tx: Transaction, who: CharacterId, old: Item, new: Item, why: str) -> None:
    """Turn `old.count` of a stack into as many of another kind. Only a new name or secrecy goes in the ledger."""
    moves = len(tx.moves)
    remove(tx, who, old, why)
    add(tx, who, replace(new, count=old.count), why)
    if (tx.moves[moves].item, old.secret) == (tx.moves[-1].item, new.secret):
        del tx.moves[moves:]
