"""The rule book's pages for things, and for what anyone can do."""

from collections.abc import Mapping

from session_tui.names import fold
from session_tui.rules import library
from session_tui.rules.model import Casting, PowerRule, Ruleset, Ware, once_per_ruleset
from session_tui.text import counted
from session_tui.views.rulebook import Page


def _page(kind: str, title: str, about: str, facts: Mapping[str, str], notes: tuple[str, ...] = ()) -> Page:
    given, index = tuple(each for each in facts.items() if each[1]), "|".join(map(fold, [title, kind, about]))
    return Page(words="", title=title, about=about, facts=given, notes=notes, house="", index=index)


@once_per_ruleset
def things(rules: Ruleset) -> Mapping[str, Ware]:
    """Those of which more is known than a price, by name."""
    return {ware.title(key): ware for key, ware in library.wares(rules) if ware.notes or ware.about or ware.attack}


def _casting(name: str, how: Casting) -> str:
    cost = f"{how.charges} to {how.most} charges" if how.most else counted(how.charges, "charge")
    return f"{name}{f' at level {how.level}' if how.level else ''} ({cost if how.charges else 'at will'})"


def _without_formulas(words: str) -> str:
    return " ".join(word.partition("+{")[0] for word in words.split() if "=" not in word)


def thing_page(rules: Ruleset, name: str) -> Page:
    ware = things(rules)[name]
    facts = {
        "Price": ware.price,
        "Attack": _without_formulas(ware.attack),
        "Charges": f"{ware.charges}{ware.regains and f', and {ware.regains} return at dawn'}" if ware.charges else "",
        "Casts": ", ".join(_casting(spell, how) for spell, how in ware.casts.items()),
        rules.target_term: str(max((how.dc for how in ware.casts.values()), default=0) or ""),
    }
    return _page("items", name, ware.notes or ware.about, facts)


def actions(rules: Ruleset) -> Mapping[str, PowerRule]:
    return {rule.name: rule for rule in rules.everyone.powers.values() if rule.quiet}


def action_page(rules: Ruleset, name: str) -> Page:
    return _page("actions", name, actions(rules)[name].about, {})
