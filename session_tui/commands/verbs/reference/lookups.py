"""Commands for looking up the rules."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.people import Someone
from session_tui.commands.parameters.skills import SKILL, SkillAndUse
from session_tui.commands.scope import Scope
from session_tui.game.powers import arsenal
from session_tui.game.sheets import classes, features, wares
from session_tui.game.sheets.skills import rollables
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import NEVER_IMPLIED, Label
from session_tui.grammar.fit import LATER, SLIGHT, Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import Choice, Named
from session_tui.grammar.lexicon import MAX_NAME_WORDS, Lexicon
from session_tui.grammar.setting import Context
from session_tui.grammar.words import text_of
from session_tui.names import fold
from session_tui.structs import replace
from session_tui.text import columns
from session_tui.views import reference, rulebook


def _show_page(call: Call, page: rulebook.Page) -> None:
    call.show(page.title, "heading")
    specialities = ", ".join(option.word for option in page.options if option.kind == "speciality")
    options = [
        (each.word, each.effect + (" (house)" if each.house else ""))
        for each in page.options
        if each.kind != "speciality"
    ]
    facts = [*page.facts, *page.outcomes, *([("Specialities", specialities)] if specialities else [])]
    for line in filter(None, [page.about, *columns(facts), *page.notes]):
        call.show(line)
    call.show_rows(options, "detail")
    if page.house:
        call.show(f"House ruling: {page.house}", "note")
    if page.wording:
        call.show(reference.WORDING, "note")
    for line in page.wording.splitlines():
        call.show(line)


def _book(scope: Scope) -> reference.Reference:
    return reference.of(scope.rules, scope.known.wording, scope.unshelve)


def _show_pages(call: Call, pages: Iterable[rulebook.Page]) -> None:
    for page in dict.fromkeys(pages):
        _show_page(call, page)


def _uses(at: Context[Scope]) -> Iterable[str]:
    skill = at.earlier("skill")
    return rollables(at.rules)[skill[0]].uses if skill and not skill[1] else ()


@verb("rules", "rules dex", access="anyone")
class LookUpSkill(Command, frozen=True, kw_only=True):
    """Look up a skill, a spell, a feature, an item or an action, or apply edits to your own ruleset."""

    skill: Annotated[SkillAndUse | None, SKILL] = None
    use: Annotated[str, Choice("use", _uses, "USE")] = ""

    def settled(self, scope: Scope) -> Self:
        return replace(self, skill=(self.skill[0], self.use), use="") if self.skill and self.use else self

    def run(self, call: Call) -> None:
        rules = call.rules
        if self.skill:
            book, (skill, use) = _book(call.scope), self.skill
            namesakes = (page for page in book.pages_named(use or skill) if not page.words)
            _show_pages(call, [rulebook.page(rules, skill, use), *namesakes])
            return
        call.show(rules.name, "heading")
        for line in filter(None, [", ".join(rollables(rules)), ", ".join(rules.conditions), rules.credit]):
            call.show(line)
        counts = (f"{title} {len(found)}" for title, found in _book(call.scope).subjects.items())
        call.show(f"Any of these can be looked up by name: {', '.join(counts)}.")
        for ruling in rulebook.house_rulings(rules):
            call.show(f"House ruling: {ruling}", "note")


@lru_cache(maxsize=4)
def _names(book: reference.Reference) -> Lexicon[str]:
    """Entries of one name are one value, and are shown together."""
    titles = {fold(entry.title): entry.title for entry in reversed(book.entries)}
    aliases = [(alias, titles[fold(entry.title)]) for entry in book.entries for alias in entry.aliases]
    return Lexicon(((title, title) for title in sorted(titles.values())), aliases)


class EntryNamed(Named[Scope, str]):
    """The title of anything that can be looked up. A skill that fits as well comes first."""

    usage, what, noun = "NAME", "something to look up", "rule for"

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        return _names(_book(at.scope))

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        found = [each.giving(each.value, LATER if each.cost else SLIGHT) for each in at.look_up(self.lexicon(at))]
        rest = at.rest()
        if all(each.end < len(at.words) or each.cost > SLIGHT for each in found) and len(rest) <= MAX_NAME_WORDS:
            ware = wares.named(at.rules, rest[0].text if len(rest) == 1 else text_of(rest))
            found += [at.match(ware.name, len(rest), SLIGHT)] if ware and ware.name else []
        return found

    def ask(self, at: Asking[Scope]) -> str | None:
        return at.own_words(self)


@verb("rules", access="anyone")
class LookUpEntry(Command, frozen=True, kw_only=True):
    """The start of a name is enough."""

    name: Annotated[str, EntryNamed(), Label("Name")]

    def run(self, call: Call) -> None:
        _show_pages(call, _book(call.scope).pages_named(self.name))


def title_for(scope: Scope, name: str) -> str:
    """The title under which something on a sheet can be looked up, if it can."""
    return _book(scope).title_of(name)


def _what_they_have(at: Context[Scope]) -> Iterable[str]:
    who = at.scope.known.characters.get(at.earlier("who"))
    if who is None or (who.npc and not at.scope.seat.is_gm):
        return ()
    names = (
        *(each.name for each in features.of(at.rules, who).held),
        *(each.name for each in arsenal.powers_of(at.rules, who)),
        *(each.name for each in who.items),
        *(rule.name for _, rule, _ in classes.held_by(at.rules, who)),
        who.race,
    )
    return sorted({title_for(at.scope, name) for name in names} - {""})


@verb("rules", access="anyone")
class LookUpOwn(Command, frozen=True, kw_only=True):
    """After a character, it is one of the things on their sheet."""

    who: Annotated[Someone, NEVER_IMPLIED]
    name: Annotated[str, Choice("such rule on the sheet as", _what_they_have, "NAME"), Label("Name")]

    def run(self, call: Call) -> None:
        _show_pages(call, _book(call.scope).pages_named(self.name))
