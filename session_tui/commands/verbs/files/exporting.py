"""The export verb. The writers are imported only when it runs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.commands.verbs.files import vaults
from session_tui.commands.verbs.files.file_words import early_keywords, file_name, keyword_among, leading_file
from session_tui.commands.world import World
from session_tui.errors import Incomplete, Refusal
from session_tui.exchange import paths
from session_tui.game.characters.field_table import KEYS_FOR_THE_GM
from session_tui.game.characters.fields import fields_of
from session_tui.game.seat import GM
from session_tui.game.time.calendar import calendar_of
from session_tui.grammar.readers import whole_number
from session_tui.text import clean, counted, listed
from session_tui.views import story
from session_tui.views.overview import Viewer

EXPORTS = ("party", "npcs", "bestiary", "recap", "notes")


@verb(
    "export party|npcs|bestiary|recap|notes FILE [gm] [overwrite]", "export recap evening.md", access="local", slow=True
)
def export(call: Call) -> None:
    """Write sheets as CSV, TSV or YAML, an evening's story as Markdown, or the notebook as an Obsidian vault.

    A recap has only what all players saw, and the party's sheets have no notes or secret items, unless you add gm.
    session=N picks an earlier evening, and full tells it roll by roll. A vault is a folder, and has all your secrets.
    A file that exists is replaced only if you add overwrite.
    """
    what = call.words.take("party, npcs, bestiary, recap or notes", EXPORTS).text
    # By itself, n would be both npcs and notes.
    what = "npcs" if what.lower() == "n" else names.pick_name(what, EXPORTS, "export")
    if not call.words:
        raise Incomplete("Give a folder." if what == "notes" else "Give a file.")
    if what == "recap":
        _export_recap(call)
    elif what == "notes":
        vaults.export_notes(call)
    else:
        _export_sheets(call, what)


def _destination(call: Call, early: list[str], leading: str, suffixes: Sequence[str]) -> tuple[Path, bool]:
    overwrite = bool(keyword_among(call.words, early, "overwrite")) or call.tx.force
    return paths.destination(file_name(call.words, leading), suffixes, overwrite), overwrite


def _export_sheets(call: Call, what: str) -> None:
    state, rules = call.tx.state, call.rules
    early = early_keywords(call.words, "overwrite", *(["gm"] if what == "party" else []))
    leading = leading_file(call.words, paths.SHEETS)
    # The party's file is the one that gets handed round.
    with_notes = what != "party" or bool(keyword_among(call.words, early, "gm"))
    path, overwrite = _destination(call, early, leading, paths.SHEETS)
    people = [who for who in state.characters.values() if who.npc == (what == "npcs")]
    creatures = call.services.bestiary.whole(state.bestiary).own if what == "bestiary" else []
    count = len(creatures if what == "bestiary" else people)
    if not count:
        raise Refusal(f"There is nothing in the {'NPCs' if what == 'npcs' else what} to export.")
    told = f"{counted(count, 'sheet')} to {clean(str(path.absolute()))}"

    def content() -> bytes:
        from session_tui.exchange.exporting import sheet_files

        if what == "bestiary":
            sheets = sheet_files.of_creatures(rules, creatures)
        else:
            sheets = sheet_files.of_people(rules, people, state.stash if what == "party" else None, with_notes)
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


def _export_recap(call: Call) -> None:
    words, campaign = call.words, call.services.campaign
    given = words.option("session")
    early = early_keywords(words, "gm", "overwrite", "full")
    leading, latest = leading_file(words, paths.TEXTS), campaign.head.session
    for_gm = bool(keyword_among(words, early, "gm"))
    is_full = bool(keyword_among(words, early, "full"))
    session = whole_number(given.text, "session", 1, latest) if given else latest
    path, overwrite = _destination(call, early, leading, paths.TEXTS)
    told = f"session {session}, {'with its secrets' if for_gm else 'as all players saw it'}, to "
    told += clean(str(path.absolute()))

    def content() -> bytes:
        from session_tui.exchange.exporting import recap

        entries, calendar = story.evening(campaign.newest_first(), session), calendar_of(call.known, call.rules)
        around, seat = call.services.surroundings, GM if for_gm else recap.EVERYONE
        title, lines = story.title_of(session, entries), [] if is_full else story.told(entries, seat, calendar)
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
