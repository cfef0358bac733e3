"""Verbs for looking things up."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.skill_words import names_a_skill, read_skill, skill_options
from session_tui.commands.verb import verb
from session_tui.commands.verbs.reference.reloading import reload_rules
from session_tui.errors import Refusal
from session_tui.game.characters import conditions
from session_tui.game.checks.skills import rollables
from session_tui.text import columns, signed
from session_tui.views import rulebook, status
from session_tui.views.overview import Viewer
from session_tui.views.sheets import sheet_view


@verb("status", access="anyone")
def status_(call: Call) -> None:
    """Show where everything stands."""
    call.when_sent.append(lambda _: _show_status(call))


def _show_status(call: Call) -> None:
    view = Viewer(call.seat).view(call.services.campaign.head.state, call.rules, call.services.surroundings)
    call.reply.extra["state"] = status.status_fields(view)
    for line in status.status_lines(view):
        call.show(line)


@verb("sheet WHO", "sheet Mira", access="anyone", first="character")
def sheet(call: Call) -> None:
    """Show a sheet, with what makes up each modifier."""
    is_own = call.seat.role == "player" and not call.words
    who = call.known.characters[call.seat.character] if is_own else call.take_character()
    if who.npc and not call.seat.is_gm:
        raise Refusal("Only the GM sees an NPC's sheet.")
    if call.previewing:
        call.show(f"{who.name}'s sheet. Or go on with a skill, -N for damage, or an effect and its time.")
        return
    view = sheet_view(call.known, call.rules, who)
    table = Viewer(call.seat).view(call.tx.state, call.rules, call.services.surroundings)
    kind = f"level {who.level} {who.race}" if who.bonus is None else f"{signed(who.bonus)} to every roll"
    call.show(f"{who.name} · {kind}".strip(), "heading")
    call.show(status.standing_text(table, table.characters[who.id]))
    call.show("  ".join(f"{label} {value}" for label, value in (*view.abilities, *view.stats)))
    powers = [(each.name, " · ".join(dict.fromkeys(filter(None, [each.text, each.note])))) for each in view.powers]
    call.show_rows([*view.defences, *view.traits, *powers, *([("Tactics", who.tactics)] if who.tactics else [])])
    rows = [row for row in view.skills if not who.improvised or row.stated or who.bonus not in (None, row.modifier)]
    call.show_rows([(row.name, signed(row.modifier) if row.usable else "–", row.explanation) for row in rows])
    if who.notes:
        call.show(who.notes, "note")
    call.reply.extra["sheet"] = view.fields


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


@verb("rules [SKILL [USE]|reload [FILE]]", "rules dex", access="anyone")
def rules(call: Call) -> None:
    """Look up a skill or a condition, or apply edits to your own ruleset.

    rules reload reads the ruleset's file again. With a file or a shipped ruleset's name, it changes over to that. No
    sheet loses anything, and undo goes back.
    """
    known = call.rules.traits | call.rules.conditions
    word = call.words.maybe([*skill_options(call.rules), *known, *(["reload"] if call.seat.is_gm else [])])
    if word is None:
        call.show(call.rules.name, "heading")
        for line in filter(
            None, [", ".join(rollables(call.rules)), ", ".join(call.rules.conditions), call.rules.credit]
        ):
            call.show(line)
        for ruling in rulebook.house_rulings(call.rules):
            call.show(f"House ruling: {ruling}", "note")
    elif word.keyword == "reload":
        reload_rules(call)
    elif not names_a_skill(call.rules, word) and (key := conditions.key_named(known, word.text)):
        call.show(known[key].name, "heading")
        for line in rulebook.condition_lines(call.rules, known[key]):
            call.show(line)
    else:
        check = read_skill(call.rules, word)
        uses = rollables(call.rules)[check.skill].uses
        use = names.pick_name(named.text, uses, "use") if (named := call.words.maybe(uses)) else check.use
        _show_page(call, rulebook.page(call.rules, check.skill, use))
