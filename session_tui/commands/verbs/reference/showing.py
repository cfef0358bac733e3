"""Commands that show where the game stands, and a character's sheet."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.people import OR_OWN, Someone
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.powers import arsenal
from session_tui.game.sheets import classes
from session_tui.grammar.declaring import NEVER_IMPLIED, Form
from session_tui.text import signed
from session_tui.views import status
from session_tui.views.overview import Viewer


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
    from session_tui.game.characters import fields
    from session_tui.views.sheets import sheet_view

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
