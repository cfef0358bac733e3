"""What an effect's or an item's modifiers do, in a few words."""

from session_tui.game.model.goods import Item
from session_tui.game.sheets import features, wares
from session_tui.game.terms import Term
from session_tui.rules.aims import aim_name
from session_tui.rules.model import Modifier, Ruleset


def terms_text(rules: Ruleset, modifier: Modifier, between: str = "to") -> str:
    """Such as “+4 to AC”. A number that depends on a formula is left to the rule book."""
    number = modifier.add if isinstance(modifier.add, int) else 0
    parts = (Term("", number), Term("", dice=modifier.dice), Term("", advantage=modifier.advantage))
    terms = " ".join(term.text for term in parts if term.value or term.dice or term.advantage)
    aims = ", ".join(aim_name(rules, aim) for aim in modifier.to)
    return f"{terms} {between} {aims}" if terms and aims else terms


def item_terms(rules: Ruleset, item: Item) -> list[str]:
    """Those that always count, whether they are its own or its ware's, unless its notes are there to say so."""
    ware = wares.named(rules, item.name)
    if item.notes and not item.modifiers and ware and (ware.worn or ware.of or ware.lasts):
        return []
    always = (each for each in features.of_item(rules, item).modifiers if each.when is True and not each.word)
    return list(filter(None, (terms_text(rules, each) for each in always)))
