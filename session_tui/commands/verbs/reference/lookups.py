"""Commands for looking things up."""

from collections.abc import Iterable
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.people import OR_OWN, Someone
from session_tui.commands.parameters.skills import SKILL, SkillAndUse
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.characters import fields
from session_tui.game.model.characters import Character
from session_tui.game.powers import arsenal
from session_tui.game.sheets import classes
from session_tui.game.sheets.skills import rollables
from session_tui.grammar.asking import Pick
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.declaring import NEVER_IMPLIED, Form, Label
from session_tui.grammar.fit import LATER, Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.kinds import Choice, Named
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.names import fold
from session_tui.rules.model import Ruleset, once_per_ruleset
from session_tui.structs import replace
from session_tui.text import columns, signed
from session_tui.views import reference, rulebook, status
from session_tui.views.overview import Viewer
from session_tui.views.sheets import sheet_view


@verb("status", access="anyone")
class ShowStatus(Command, frozen=True, kw_only=True):
    """Show where everything stands."""

    def run(self, call: Call) -> None:
        call.when_sent.append(lambda _: _show_status(call))


def _show_status(call: Call) -> None:
    view = Viewer(call.seat).view(call.services.campaign.head.state, call.rules, call.services.surroundings)
    call.reply.extra["state"] = status.status_fields(view)
    for line in status.status_lines(view):
        call.show(line)


@verb("sheet", "sheet Mira", Form("{who}", who=NEVER_IMPLIED), access="anyone")
class ShowSheet(Command, frozen=True, kw_only=True):
    """Show a sheet, with what makes up each modifier."""

    who: Annotated[Someone, OR_OWN]

    def run(self, call: Call) -> None:
        who = call.known.characters.get(self.who)
        if who is None or (who.npc and not call.seat.is_gm):
            raise Refusal(
                "That character is no longer in the game." if call.seat.is_gm else "Only the GM sees an NPC's sheet."
            )
        if call.previewing:
            call.show(f"{who.name}'s sheet. Or go on with a skill, -N for damage, or an effect and its time.")
        else:
            _show_sheet(call, who)


def _show_sheet(call: Call, who: Character) -> None:
    view = sheet_view(call.known, call.rules, who)
    table = Viewer(call.seat).view(call.tx.state, call.rules, call.services.surroundings)
    level = "" if table.characters[who.id].is_monster else classes.title(call.rules, who) or f"level {who.level}"
    kind = f"{level} {who.race}".strip() if who.bonus is None else f"{signed(who.bonus)} to every roll"
    call.show(" · ".join(filter(None, [who.name, kind])), "heading")
    call.show(status.standing_text(table, table.characters[who.id]))
    call.show("  ".join(f"{label} {value}" for label, value in (*view.abilities, *view.stats)))
    powers = [(each.name, " · ".join(dict.fromkeys(filter(None, [each.text, each.note])))) for each in view.powers]
    call.show_rows([*view.defences, *view.traits, *powers, *([("Tactics", who.tactics)] if who.tactics else [])])
    rows = [row for row in view.skills if not who.improvised or row.stated or who.bonus not in (None, row.modifier)]
    call.show_rows([(row.name, signed(row.modifier) if row.usable else "–", row.explanation) for row in rows])
    if who.notes:
        call.show(who.notes, "note")
    call.reply.extra["sheet"] = fields.fields_of(call.rules, arsenal.with_names(call.known, who))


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


def _uses(at: Context[Scope]) -> Iterable[str]:
    skill = at.earlier("skill")
    return rollables(at.rules)[skill[0]].uses if skill and not skill[1] else ()


@verb("rules", "rules dex", access="anyone")
class LookUpSkill(Command, frozen=True, kw_only=True):
    """Look up a skill or a condition, or apply edits to your own ruleset."""

    skill: Annotated[SkillAndUse | None, SKILL] = None
    use: Annotated[str, Choice("use", _uses, "USE")] = ""

    def settled(self, scope: Scope) -> Self:
        return replace(self, skill=(self.skill[0], self.use), use="") if self.skill and self.use else self

    def run(self, call: Call) -> None:
        rules = call.rules
        if self.skill:
            _show_page(call, rulebook.page(rules, *self.skill))
            return
        call.show(rules.name, "heading")
        for line in filter(None, [", ".join(rollables(rules)), ", ".join(rules.conditions), rules.credit]):
            call.show(line)
        for ruling in rulebook.house_rulings(rules):
            call.show(f"House ruling: {ruling}", "note")


@once_per_ruleset
def _entries(rules: Ruleset) -> Lexicon[tuple[str, str]]:
    """Of two with one name, the earlier subject's is found."""
    named, aliases = dict[str, tuple[str, tuple[str, str]]](), []
    for title, subject in reference.SUBJECTS.items():
        for key in subject.keys(rules):
            named.setdefault(fold(key), (key, (title, key)))
            aliases += [(alias, (title, key)) for alias in subject.aliases(rules, key)]
    return Lexicon(named.values(), aliases)


class EntryNamed(Named[Scope, tuple[str, str]]):
    """Anything that can be looked up, as its subject and its key. The start of a skill's name comes before its own."""

    usage, what, noun = "NAME", "a condition or a spell", "condition or spell"

    def lexicon(self, at: Context[Scope]) -> Lexicon[tuple[str, str]]:
        return _entries(at.rules)

    def read(self, at: Cursor[Scope]) -> Iterable[Match[tuple[str, str]]]:
        return [each.giving(each.value, LATER if each.cost else 0) for each in at.look_up(self.lexicon(at))]

    def write(self, value: tuple[str, str], pen: Pen[Scope]) -> str:
        return pen.name(value[1])

    def picks(self, at: Context[Scope]) -> Iterable[Pick[tuple[str, str]]]:
        found = ((title, key) for title, subject in reference.SUBJECTS.items() for key in subject.keys(at.rules))
        return ((Option(f"{title} {key}", plain_label(key)), (title, key)) for title, key in found)


@verb("rules", access="anyone")
class LookUpEntry(Command, frozen=True, kw_only=True):
    """A trait or a spell is looked up as a condition is."""

    entry: Annotated[tuple[str, str], EntryNamed(), Label("Name")]

    def run(self, call: Call) -> None:
        title, key = self.entry
        _show_page(call, reference.SUBJECTS[title].page(call.rules, key))
