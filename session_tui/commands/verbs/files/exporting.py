"""Commands that export sheets and recaps. The writers are imported only when they run."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.files import Exported, FileName, Overwrite
from session_tui.commands.scope import Scope
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.exchange import paths
from session_tui.game.calendar import calendar_of
from session_tui.game.characters.fields import fields_of
from session_tui.game.powers import arsenal
from session_tui.game.seat import GM
from session_tui.game.sheets.field_table import KEYS_FOR_THE_GM
from session_tui.grammar.declaring import ANYWHERE, EARLY, Key, Label
from session_tui.grammar.kinds import Flag, WholeNumber
from session_tui.text import counted, listed
from session_tui.views import story
from session_tui.views.overview import Viewer


@verb("export", "export recap evening.md", access="files", slow=True)
class ExportSheets(Command, frozen=True, kw_only=True):
    """Write sheets as CSV, TSV or YAML, an evening's story as Markdown, or the notebook as an Obsidian vault.

    A recap has only what all players saw, and the party's sheets have no notes or secret items, unless you add gm.
    A file that exists is replaced only if you add overwrite.
    """

    what: Annotated[str, Exported("party", "npcs", "bestiary", aliases={"n": "npcs"})]
    file: Annotated[str, FileName(paths.SHEETS)]
    gm: Annotated[bool, Flag(), ANYWHERE, EARLY, Label("With secrets")] = False
    overwrite: Overwrite = False

    def settled(self, scope: Scope) -> Self:
        if self.gm and self.what != "party":
            raise Refusal("Only the party's sheets and a recap hold anything back. Leave out gm.")
        return self

    def run(self, call: Call) -> None:
        state, rules, what, overwrite = call.tx.state, call.rules, self.what, self.overwrite or self.force
        with_notes = what != "party" or self.gm  # The party's file is the one that gets handed round.
        path = call.scope.files.destination(self.file, paths.SHEETS, overwrite)
        people = [who for who in state.characters.values() if who.npc == (what == "npcs")]
        creatures = call.services.bestiary.whole(state.bestiary).own if what == "bestiary" else []
        count = len(creatures if what == "bestiary" else people)
        if not count:
            raise Refusal(f"There is nothing in the {'NPCs' if what == 'npcs' else what} to export.")
        told = f"{counted(count, 'sheet')} to {call.scope.files.shown(path)}"

        def content() -> bytes:
            from session_tui.exchange.exporting import sheet_files

            if what == "bestiary":
                sheets = sheet_files.of_creatures(rules, creatures)
            else:
                named = [arsenal.with_names(state, who) for who in people]
                sheets = sheet_files.of_people(rules, named, state.stash if what == "party" else None, with_notes)
            return sheet_files.encode(rules, what, sheets, path.suffix.lower())

        _write(call, path, overwrite, told, content)
        has_secrets = any(item.secret for who in (*people, state.stash) for item in who.items)
        kept_back = [key for key in KEYS_FOR_THE_GM if any(key in fields_of(rules, who) for who in people)]
        kept_back += ["secret items"] if has_secrets else []
        if not with_notes and kept_back:
            call.show(f"Your {listed(kept_back)} are not in the file. To include them, add gm.", "note")
            call.reply.additions.append("gm")
        if what != "bestiary" and any(who.wounds or who.effects for who in people):
            call.show("Wounds and effects run on this campaign's clock, and are not in the file.", "note")


@verb("export", access="files", slow=True)
class ExportRecap(Command, frozen=True, kw_only=True):
    """session=N picks an earlier evening for a recap, and full tells it roll by roll."""

    what: Annotated[str, Exported("recap")]
    file: Annotated[str, FileName(paths.TEXTS)]
    session: Annotated[int | None, WholeNumber(1), Key(), EARLY] = None
    full: Annotated[bool, Flag(), ANYWHERE, EARLY] = False
    gm: Annotated[bool, Flag(), ANYWHERE, EARLY, Label("With secrets")] = False
    overwrite: Overwrite = False

    def run(self, call: Call) -> None:
        campaign, for_gm, overwrite = call.services.campaign, self.gm, self.overwrite or self.force
        latest = campaign.head.session
        if (session := self.session or latest) > latest:
            raise Refusal(f"session must be from 1 to {latest:,}.")
        path = call.scope.files.destination(self.file, paths.TEXTS, overwrite)
        told = f"session {session}, {'with its secrets' if for_gm else 'as all players saw it'}, to "
        told += call.scope.files.shown(path)

        def content() -> bytes:
            from session_tui.exchange.exporting import recap

            entries, calendar = story.evening(campaign.newest_first(), session), calendar_of(call.known, call.rules)
            around, seat = call.services.surroundings, GM if for_gm else recap.EVERYONE
            title, lines = story.title_of(session, entries), [] if self.full else story.told(entries, seat, calendar)
            if lines:
                ahead = story.ahead(Viewer(seat).view(call.tx.state, call.rules, around)) if session == latest else ()
                text = recap.as_story(around.campaign, title, [*lines, *ahead], for_gm)
            else:  # An evening may be all dice, or have been played before lines were marked for the story.
                text = recap.roll_by_roll(around.campaign, title, story.in_order(entries, seat), calendar, for_gm)
            if not text:
                earlier = f" For the evening before, add session={session - 1}." if session > 1 else ""
                raise Refusal(
                    f"Session {session} has nothing{'' if for_gm else ' that all players saw'} to recap.{earlier}"
                )
            return text.encode()

        _write(call, path, overwrite, told, content)


def _write(call: Call, path: Path, overwrite: bool, told: str, content: Callable[[], bytes]) -> None:
    def prepare(_: World) -> None:
        data = content()
        call.after_save.append(lambda world: world.write(path, data, overwrite))

    call.forecast(f"Write {told}")
    call.when_sent.append(prepare)
    call.show(f"Wrote {told}", "good")
