"""Reading sums of money as people write them, and as a purse is shown."""

import re
from collections.abc import Iterable

from session_tui import names
from session_tui.errors import Incomplete, Refusal
from session_tui.rules.model import Ruleset
from session_tui.text import plain_signs

MAX_COINS = 10**15

_AMOUNT = re.compile(
    r"([+-]?)\s*([0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,16})\s*([^\W\d](?:[^\W\d]|-(?=[^\W\d]))*)[\s,;·]*(?:and\s+)?"
)
_METALS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}


def _coin_aliases(rules: Ruleset) -> list[tuple[str, str]]:
    return [(metal, coin) for metal, coin in _METALS.items() if coin in rules.coins]


def coin_names(rules: Ruleset) -> dict[str, str]:
    """Each coin by every folded name that it goes by."""
    metals = {metal + end: coin for metal, coin in _coin_aliases(rules) for end in ("", "piece", "pieces")}
    return metals | {names.fold(coin): coin for coin in rules.coins}


def require_within_limit(amounts: Iterable[int]) -> None:
    for amount in amounts:
        if abs(amount) > MAX_COINS:
            raise Refusal(f"A purse holds at most {MAX_COINS:,} of a coin.")


def begins_with_coins(rules: Ruleset, text: str) -> bool:
    found = _AMOUNT.match(plain_signs(text).lower())
    return found is not None and found[3] in (*rules.coins, *dict(_coin_aliases(rules)))


def read_coins(rules: Ruleset, text: str, signs_carry: bool = False) -> dict[str, int]:
    """Each coin's amount in text such as “1,250 gp 3sp”. A sign that carries covers the coins after it too."""
    plain, at, sign = re.sub(r"(?i)(?<=[a-z]) (?:piece|coin)s?\b", "", plain_signs(text)).strip(" ,;"), 0, ""
    amounts: dict[str, int] = {}
    while at < len(plain):
        found = _AMOUNT.match(plain, at)
        if not found or (found[3].lower() == "d" and plain[found.end(3) :][:1].isdigit()):
            error = Incomplete if re.fullmatch(r"[+-]?[ 0-9,]*", plain[at:]) else Refusal
            raise error(f"“{plain[at:]}” is not an amount of money. Write it like 20{next(iter(rules.coins), 'gp')}.")
        at, sign = found.end(), found[1] or (sign if signs_carry else "")
        coin = names.pick(found[3], ((coin, coin) for coin in rules.coins), "coin", _coin_aliases(rules))
        amounts[coin] = amounts.get(coin, 0) + int(sign + found[2].replace(",", ""))
    return amounts


def read_one_coin(rules: Ruleset, text: str) -> tuple[str, int]:
    """The coin and the amount of text such as -20cp."""
    amounts = read_coins(rules, text)
    require_within_limit(amounts.values())
    if len(amounts) != 1:
        raise Refusal(f"“{text}” is not an amount of one coin. Write it like 20{next(iter(rules.coins), 'gp')}.")
    return amounts.popitem()
