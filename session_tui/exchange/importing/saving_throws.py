"""Telling from the totals that a file gives which saving throws a character is proficient in."""

from collections.abc import Mapping

from session_tui.game.model.characters import Character
from session_tui.game.sheets import sheet
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def with_totals(tx: Transaction, who: Character, totals: Mapping[str, int]) -> Character:
    """The sheet with whichever training comes nearer to each total. The GM is warned of any that still differs."""
    rules = tx.rules
    for key, total in totals.items():
        check = rules.checks[key]
        plain = max((sheet.ability_bonus(rules, who, each) for each in check.abilities), default=0)
        untrained = replace(who, tiers={each: tier for each, tier in who.tiers.items() if each != key})
        trained = replace(who, tiers=who.tiers | {key: who.tiers.get(key) or next(iter(rules.ranks.gives))})
        choices = {plain + sheet.given_ranks(rules, each, check).value: each for each in (trained, untrained)}
        _, nearest = min((abs(each - total), each) for each in choices)
        who = choices[nearest]
        if nearest != total:
            tx.warn(f"{who.name}'s {check.name} comes to {nearest:+}, not {total:+}. Give the rest as an effect.")
    return who
