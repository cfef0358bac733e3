"""A ware as a page to look up."""

from collections.abc import Iterator

from session_tui.advice import spelt_out
from session_tui.game.characters.actions import an_action
from session_tui.names import fold
from session_tui.rules import library, variants
from session_tui.rules.model import PowerRule, Ruleset, Ware
from session_tui.text import counted, listed
from session_tui.views import featurebook
from session_tui.views.formula_words import FormulaWords, with_units
from session_tui.views.rulebook import Page, sentence


def _spells(rules: Ruleset, ware: Ware) -> Iterator[str]:
    for name, how in ware.casts.items():
        terms = [
            counted(how.charges, "charge") + f" to {how.most}" * bool(how.most) if ware.charges else "",
            f"level {how.level}" if how.level else "",
            f"{rules.target_term} {how.dc}" if how.dc else "",
            f"+{how.bonus} to hit" if how.bonus else "",
        ]
        yield f"{name} ({', '.join(filter(None, terms))})" if any(terms) else name


def _facts(rules: Ruleset, ware: Ware, say: FormulaWords) -> Iterator[tuple[str, str]]:
    yield "Price", ware.price
    yield "Attack", ware.attack and featurebook.power_text(rules, PowerRule(words=ware.attack), say)
    bonus, _, more = ware.adds.partition(" ") if ware.adds[:1] in "+-" else ("", "", ware.adds)
    yield "Adds", ", ".join(filter(None, [bonus and f"{bonus} to its damage", spelt_out(say.template(more))]))
    yield "Properties", ", ".join(ware.properties)
    yield "Ammunition", ware.ammunition
    yield "Worn as", (ware.worn and f"{listed(ware.worn).replace('-', ' ')}. It counts only then.") or ""
    yield "Gear for", listed(ware.on).replace("-", " ")
    if ware.charges:
        ending = [ware.regains and f"{ware.regains} back at dawn", "gone with the last" * ware.crumbles]
        yield "Charges", ", ".join(filter(None, [str(ware.charges), *ending]))
    yield "Casts", ", ".join(_spells(rules, ware))
    yield "Takes", ware.action and an_action(ware.action)
    yield "Heals", say.template(ware.heals)
    yield "Lasts", with_units(ware.lasts)
    yield "Burns", ware.fuel.replace("-", " ")
    yield "When used", sentence(featurebook.steps_text(rules, ware.used, say))


def page(rules: Ruleset, key: str, ware: Ware) -> Page:
    say = FormulaWords(rules)
    return Page(
        title=ware.title(key),
        about=sentence(ware.about or ware.notes),
        facts=tuple(fact for fact in _facts(rules, ware, say) if fact[1]),
        notes=tuple(featurebook.lines(rules, ware, say, ware.used)),
        house=ware.house,
    )


def general_names(declared: Ware) -> list[str]:
    """What a variant is called with no base, and on each sort of base: Vicious, and Vicious weapon."""
    names = (name for name in (declared.name, *declared.aliases) if variants.BASE in name)
    return [name.replace(variants.BASE, sort).strip() for name in names for sort in ("", *declared.of)]


def variant_key(rules: Ruleset, ware: Ware) -> str:
    """The key of the variant that a ware was made with."""
    declared = library.declared_wares(rules).items()
    alike = (key for key, each in declared if each.of and ware.of and ware.notes.startswith(each.notes))
    names = ((key, library.declared_wares(rules)[key].name.replace(variants.BASE, ware.of[0])) for key in alike)
    return next((key for key, name in names if fold(name) == fold(ware.name)), "")
