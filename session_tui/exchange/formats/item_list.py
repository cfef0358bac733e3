"""What someone holds as one cell: Rope; Torch x3; Boots [price=4gp, modifier=+2, on=sneak]."""

import re
from collections.abc import Iterable

from session_tui.errors import Refusal
from session_tui.exchange.formats.listing import SeveralLines
from session_tui.game.goods import items
from session_tui.game.goods.thing_words import MEASURE, price_in, price_word
from session_tui.game.model.goods import Item, Price
from session_tui.game.model.powers import Power
from session_tui.game.powers import notation
from session_tui.game.sheets import wares
from session_tui.game.sheets.skills import rollables
from session_tui.grammar.readers import bonus_dice, tidy_name, whole_number
from session_tui.names import fold
from session_tui.quoting import quoted
from session_tui.rules.aims import named_aims
from session_tui.rules.model import Modifier, Ruleset
from session_tui.rules.spans import exact_span, parse_span
from session_tui.structs import replace
from session_tui.text import brief

_QUOTED = r'"(?:[^"]|"")*+"'
_ENTRY = re.compile(rf'(?:(?<![0-9]){_QUOTED}|\[(?:{_QUOTED}|[^]["])*+\]|\([^()]*\)|[0-9],(?=[0-9]{{3}})|[^,;])++')
_DETAILED = re.compile(rf'({_QUOTED}|[^["]*+)([^["]*+)\[((?:{_QUOTED}|[^]["])*+)\]')
_DETAIL = re.compile(rf' *([a-z]+)(?:=({_QUOTED}|[^,"]*))? *(?:,|$)')
_COUNT_AFTER = re.compile(r"(.+?) (?:[x×] ?([0-9][0-9,]*)|\([x×]?([0-9][0-9,]*)\))", re.IGNORECASE)
_COUNT_BEFORE = re.compile(rf"([0-9][0-9,]*) ?[x×]? (?!{MEASURE.pattern})(.+)", re.IGNORECASE)
_FLAGS = ("masterwork", "secret", "worn")
_KEYS = ("price", "modifier", "dice", "advantage", "on", "damaged", "lasts", "spent", "notes", "attack", *_FLAGS)


def _word(text: str) -> str:
    return text if re.fullmatch(r"[-+\w.:|]+", text) else quoted(text)


def _entry(item: Item) -> str:
    own = item.modifiers[0] if item.modifiers else Modifier()
    details = {
        "price": price_word(item.price) if item.price else "",
        "modifier": f"{own.add:+}" if own.add or (item.modifiers and not own.gives_terms) else "",
        "dice": own.dice,
        "advantage": f"{own.advantage:+}" if own.advantage else "",
        "on": "|".join(item.on),
        "damaged": str(item.damage or ""),
        "lasts": exact_span(item.lasts),
        "spent": str(item.spent or ""),
        "notes": item.notes,
        "attack": item.attack,
    }
    words = [f"{key}={_word(text)}" for key, text in details.items() if text]
    words += [flag for flag in _FLAGS if getattr(item, flag)]
    is_plain = re.fullmatch(r"[^\W\d_](?:[^\W\d]|[ '’-])*", item.name) and item.name.lower() not in ("none", "null")
    name = item.name if is_plain else quoted(item.name)
    return name + (f" x{item.count}" if item.count > 1 else "") + (f" [{', '.join(words)}]" if words else "")


def written(held: Iterable[Item]) -> str:
    return "; ".join(map(_entry, held))


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def _aim(rules: Ruleset, text: str) -> str:
    """What on= names: an aim as it is saved, or the name of a stat or a skill."""
    key = text.strip().lower()
    if re.fullmatch("(?:stat|ability|group):.+", key) or rules.rollable(key.partition(" ")[0]):
        return key
    known = {fold(name): aim for name, aim in named_aims(rules).items()}
    known |= {fold(skill.name): name for name, skill in rollables(rules).items()}
    if fold(key) not in known:
        raise Refusal(f"on= takes skills and stats, and “{brief(text)}” is neither.")
    return known[fold(key)]


def _price(rules: Ruleset, text: str) -> Price:
    if (price := price_in(rules, text)) is None:
        raise Refusal(
            f"“{brief(text)}” is not a price in {rules.name}. Write it like 15{next(iter(rules.coins), 'gp')}."
        )
    return price


def _details(text: str) -> dict[str, str] | None:
    """None if what stands in the brackets is only part of a name."""
    at, details = 0, {}
    while at < len(text):
        found = _DETAIL.match(text, at)
        if not found or found[1] not in _KEYS or found[1] in details or (found[1] in _FLAGS) != (found[2] is None):
            if "=" in text or "secret" in text.lower():
                raise Refusal(f"“{brief(text[at:].strip())}” is not understood. Between [ and ] go {', '.join(_KEYS)}.")
            return None
        at, details[found[1]] = found.end(), _unquoted((found[2] or "").strip())
    return details


def _modifier(given: dict[str, str]) -> Modifier:
    return Modifier(
        add=whole_number(given.get("modifier", "0"), "modifier"),
        dice=bonus_dice(given["dice"]) if given.get("dice") else "",
        advantage=whole_number(given.get("advantage", "0"), "advantage", -1, 1),
    )


def _with_details(rules: Ruleset, item: Item, given: dict[str, str]) -> Item:
    if any(len(text) > 2 * items.MAX_NOTES for text in given.values()) or len(given.get("notes", "")) > items.MAX_NOTES:
        raise Refusal(f"An item's notes can have at most {items.MAX_NOTES} characters.")
    if given.keys() & {"modifier", "dice", "advantage"} and not given.get("on"):
        raise Refusal(f"Say what the modifier of {item.name} counts for, as in on=ac or on=checks.")
    if attack := given.get("attack"):
        notation.read_power(rules, Power(name=item.name), attack)
    own, ware = _modifier(given), wares.named(rules, item.name)
    return replace(
        item,
        price=_price(rules, given["price"]) if "price" in given else None,
        modifiers=(own,) if own.gives_terms or (ware and ware.modifiers and "modifier" in given) else (),
        on=tuple(_aim(rules, part) for part in given.get("on", "").split("|") if part),
        damage=whole_number(given.get("damaged", "0"), "damaged", 0, 100),
        lasts=parse_span(given["lasts"], rules.time) if "lasts" in given else 0,
        spent=whole_number(given.get("spent", "0"), "spent", 0, 1000),
        notes=given.get("notes", ""),
        attack=given.get("attack", ""),
        masterwork="masterwork" in given,
        secret="secret" in given,
        worn="worn" in given,
    )


def _item(rules: Ruleset, text: str) -> Item | None:
    """None for a count of 0."""
    detailed = _DETAILED.fullmatch(text)
    details = _details(detailed[3]) if detailed else None
    name, count = (detailed[1] + detailed[2]).strip() if detailed and details is not None else text, "1"
    if not re.fullmatch(_QUOTED, name) and (found := _COUNT_AFTER.fullmatch(name)):
        name, count = found[1], found[2] or found[3]
    elif found := _COUNT_BEFORE.fullmatch(name):
        name, count = found[2], found[1]
    number = whole_number(count.replace(",", ""), f"The count of {brief(name)}", 0, items.MAX_COUNT)
    item = Item(name=tidy_name(_unquoted(name), "name of an item"), count=max(1, number))
    return _with_details(rules, item, details or {}) if number else None


def read(rules: Ruleset, text: str) -> list[Item]:
    """Commas, semicolons and new lines separate them, but not within brackets or quotes. Alike ones are added up."""
    text = ";".join(text.lines) if isinstance(text, SeveralLines) else text
    entries = [entry for found in _ENTRY.findall(text) if (entry := found.strip().removeprefix("and "))]
    if len(entries) > 2 * items.MAX_KINDS:
        raise Refusal(f"One holder can have at most {items.MAX_KINDS} kinds of thing.")
    stacks: list[Item] = []
    for item in filter(None, (_item(rules, entry) for entry in entries if fold(entry))):
        at = next((at for at, each in enumerate(stacks) if items.are_alike(each, item)), None)
        if at is None:
            stacks.append(item)
        else:
            stacks[at] = replace(stacks[at], count=min(items.MAX_COUNT, stacks[at].count + item.count))
    return stacks
