"""Verbs for looking things up."""

from typing import NamedTuple

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.skill_words import names_a_skill, read_skill, skill_options
from session_tui.commands.reloading import reload_rules
from session_tui.commands.verb import verb
from session_tui.errors import Refusal
from session_tui.game.characters import conditions
from session_tui.game.checks.skills import rollables
from session_tui.game.seat import Seat
from session_tui.text import columns, signed
from session_tui.views import rulebook, status
from session_tui.views.overview import Viewer
from session_tui.views.sheets import sheet_view

GENERAL_HELP = (
    ("mira dex 15", "A line that starts with a name is a check; gob2 -7 is damage, and gob2 shaken 3r an effect."),
    ("gob2  A,B  party  gob*", "The start of a name, or any word of it, is enough. Commas and * name several."),
    ("die=14,3  total=17", "Real dice, in the order of the rolls, or a total as it was called out."),
    ("3r 10m 2h 3d 2w 1mo", "Times. They add up, as in 1d12h, and dice go in brackets: (1d4)r."),
)
GM_HELP = (
    ("force", "Overrule a refusal that comes from the game's rules."),
    ("secret", "Keep a roll, effect, task or contest from the players."),
)


class Basic(NamedTuple):
    """One of the first things to learn: a line that works in every ruleset, and the id of its key."""

    line: str
    meaning: str
    key: str


GM_BASICS: dict[str, tuple[Basic, ...]] = {
    "A party (tab 1)": (
        Basic("add Mira level=3 hp=20", "Add a player character", "party.add"),
        Basic("npc Goblin x3 +1 hp=7", "Add three foes who roll at +1", "character.npc"),
        Basic("mira dex 15", "Roll a skill or ability against 15", "character.check"),
    ),
    "A fight (tab 2)": (
        Basic("fight", "Roll initiative and begin", "fight.begin"),
        Basic("attack Mira gob1", "Attack Goblin 1", "character.attack"),
        Basic("gob1 -4", "Deal 4 damage", "character.damage"),
        Basic("next", "Pass the turn", "table.next"),
        Basic("end", "End the fight", "fight.begin"),
    ),
    "A task (tab 3)": (
        Basic("task Dig Mira str 10 time=1d", "Start work that takes a day", "tasks.new"),
        Basic("advance 1w", "Pass a week, and roll the work", "table.advance"),
        Basic("undo", "Take back any change", "table.undo"),
    ),
}
PLAYER_BASICS: dict[str, tuple[Basic, ...]] = {
    "To begin with": (
        Basic("roll dex", "Roll a skill or an ability", "character.check"),
        Basic("attack gob1", "Attack Goblin 1, in your turn", "character.attack"),
        Basic("next", "End your turn", "table.next"),
        Basic("say Hello", "Speak to the table", "table.say"),
    ),
}


def basics_for(seat: Seat) -> dict[str, tuple[Basic, ...]]:
    return GM_BASICS if seat.is_gm else PLAYER_BASICS if seat.role == "player" else {}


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
    call.show(status.character_text(table, table.characters[who.id]).removeprefix(f"{who.name}: "))
    call.show("  ".join(f"{label} {value}" for label, value in (*view.abilities, *view.stats)))
    powers = [(each.name, " · ".join(dict.fromkeys(filter(None, [each.text, each.note])))) for each in view.powers]
    for line in columns([*view.defences, *view.traits, *powers, *([("Tactics", who.tactics)] if who.tactics else [])]):
        call.show(line)
    rows = [row for row in view.skills if not who.improvised or row.stated or who.bonus not in (None, row.modifier)]
    for line in columns([(row.name, signed(row.modifier) if row.usable else "–", row.explanation) for row in rows]):
        call.show(line)
    if who.notes:
        call.show(who.notes, "note")
    call.reply.extra["sheet"] = view.fields


@verb("help [VERB|all]", "help task", access="anyone", aliases=("?",), free_text=True)
def help_(call: Call) -> None:
    """Show the basics and list the commands, or explain one. help all says what each does."""
    sections = {title: [each for each in verbs if each.allows(call.seat)] for title, verbs in call.sections.items()}
    allowed = [(name, each) for verbs in sections.values() for each in verbs for name in (each.name, *each.aliases)]
    word = call.words.maybe([*(each.name for _, each in allowed), "all"])
    if word and word.keyword != "all":
        chosen = names.pick(word.text, allowed, "command")
        call.show(chosen.usage, "heading")
        call.show(f"{chosen.summary} {chosen.details}".strip())
        if example := chosen.example_in(call.rules):
            call.show(f"For example: {example}", "detail")
        return
    if word:
        rows = {title: [(each.name, each.summary) for each in verbs] for title, verbs in sections.items() if verbs}
    else:
        rows = {title: [(each.line, each.meaning) for each in part] for title, part in basics_for(call.seat).items()}
        rows["The rest: help NAME explains one, and help all every one"] = [
            (title, " ".join(each.name for each in verbs)) for title, verbs in sections.items() if verbs
        ]
    rows["On any line"] = [*GENERAL_HELP, *(GM_HELP if call.seat.is_gm else ())]
    for title, section in () if call.previewing else rows.items():
        call.show(title, "heading")
        for row in columns(section):
            call.show(row)


@verb("exit", access="anyone", aliases=("quit",))
def exit_(call: Call) -> None:
    """Leave the table, or end a script. Everything is already saved."""
    call.reply.leave = True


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
    for line in columns(options):
        call.show(line, "detail")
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
