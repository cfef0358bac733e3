"""Verbs that read and write the GM's own files. The readers and writers are imported only when they run."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.words import Words
from session_tui.commands.verb import verb
from session_tui.commands.world import World
from session_tui.dice.cup import Cup, middle_face
from session_tui.errors import Incomplete, Refusal
from session_tui.exchange import paths
from session_tui.game.bestiary.model import Volume
from session_tui.game.characters.fields import whole_number
from session_tui.game.downtime.calendar import calendar_of
from session_tui.structs import replace
from session_tui.text import clean, counted, listed

if TYPE_CHECKING:
    from session_tui.exchange.formats.listing import Target
    from session_tui.exchange.importing.into_campaign import RowResult
    from session_tui.exchange.importing.read_file import ReadFile

TARGETS = ("party", "npcs", "bestiary")
EXPORTS = (*TARGETS, "recap")


def _leading_file(words: Words, suffixes: Sequence[str]) -> str:
    """A name that has spaces but no quotes runs to its suffix, whatever keywords are in it."""
    texts = [word.text for word in words]
    end = next((at + 1 for at, text in enumerate(texts) if text.lower().rstrip("'").endswith(tuple(suffixes))), 0)
    return " ".join(words.take("a file").text for _ in range(end))


def _early(words: Words, *keywords: str) -> list[str]:
    """Keywords before the file's name, unless a file of that whole name exists, such as party list.csv."""
    texts, found = [word.text for word in words], []
    if not any(paths.exists(" ".join(texts[:end])) for end in range(2, min(len(texts), 8) + 1)):
        while (word := words.peek()) and word.keyword in keywords and words.peek(1):
            found.append(words.take("a keyword").keyword)
    return found


def _flag(words: Words, early: list[str], *keywords: str) -> str:
    given = {words.flag(*keywords), *early} & set(keywords)
    if len(given) > 1:
        raise Refusal(f"Give only one of {listed(sorted(given))}.")
    return next(iter(given), "")


def _file(words: Words, leading: str) -> str:
    """Once the keywords are taken, a name with no usual suffix is all that is left. This ends the line."""
    text = leading or words.text()
    words.finish()
    if not text:
        raise Incomplete("Give a file.")
    return text


@verb("import FILE [npcs|bestiary] [preview]", "import party.csv preview", access="local", slow=True)
def import_(call: Call) -> None:
    """Bring in a party, NPCs or a bestiary from CSV, TSV, xlsx or YAML.

    Importing again updates. preview shows what would happen and how each column is read. sheet=NAME picks a sheet, and
    scores or modifiers says what the abilities are. NPCs' skills are totals unless you add ranks; hidden hides them.
    """
    words = call.words
    if not words:
        words.offer(paths.readable_here())
        raise Incomplete("Give a file.")
    sheet, early = words.option("sheet"), _early(words, *TARGETS, "preview")
    leading = _leading_file(words, paths.READABLE)
    target, is_preview = _flag(words, early, *TARGETS), bool(_flag(words, early, "preview"))
    kind, ranks = words.flag("scores", "modifiers"), bool(words.flag("ranks"))
    hidden = target == "npcs" and bool(words.flag("hidden"))
    path = paths.source(_file(words, leading))
    what = {"npcs": "NPCs", "bestiary": "bestiary entries"}.get(target, "the party")
    call.forecast(f"{'Preview' if is_preview else 'Import'} {what} from {clean(str(path))}")

    def bring_in(world: World) -> None:
        from session_tui.exchange.importing import read_file, report

        order = read_file.Order(
            path, cast("Target", target or "party"), kind, ranks, hidden, sheet.text if sheet else ""
        )
        read = world.read_import(order, call.rules)
        outcomes = (_into_bestiary if target == "bestiary" else _into_game)(call, read, is_preview)
        for text, tone in report.report(read, outcomes, is_preview):
            call.show(text, tone)
        call.reply.suggestions += report.suggestions(read)

    call.when_sent.append(bring_in)


def _into_game(call: Call, read: "ReadFile", is_preview: bool) -> "list[RowResult]":
    from session_tui.exchange.importing import into_campaign

    tx = call.tx
    if is_preview:
        tx = replace(tx, state=tx.state.draft(), cup=Cup(middle_face), lines=[], rolls=[], previewing=True)
    return into_campaign.bring_in(tx, read)


def _into_bestiary(call: Call, read: "ReadFile", is_preview: bool) -> "list[RowResult]":
    from session_tui.exchange.importing import into_campaign

    state, bestiary = call.tx.state, call.services.bestiary
    creatures, outcomes = into_campaign.as_creatures(read, bestiary.index(state.bestiary))
    bestiary.require_room(state.bestiary, creatures)
    if creatures and not is_preview:
        bestiary.change(call.tx, Volume(tuple(creatures)))
        call.tx.tell_gm(f"Imported {counted(len(creatures), 'entry', 'entries')} from {read.order.file}", "note")
    return outcomes


@verb("export party|npcs|bestiary|recap FILE [gm] [overwrite]", "export recap evening.md", access="local", slow=True)
def export(call: Call) -> None:
    """Write sheets as CSV, TSV or YAML, or an evening's log as Markdown.

    A recap has only what all players saw, unless you add gm; session=N picks an earlier evening. A file that exists is
    replaced only if you add overwrite.
    """
    what = names.pick_name(call.words.take("party, npcs, bestiary or recap", EXPORTS).text, EXPORTS, "export")
    if not call.words:
        raise Incomplete("Give a file.")
    if what == "recap":
        _export_recap(call)
    else:
        _export_sheets(call, what)


def _destination(call: Call, early: list[str], leading: str, suffixes: Sequence[str]) -> tuple[Path, bool]:
    overwrite = bool(_flag(call.words, early, "overwrite")) or call.tx.force
    return paths.destination(_file(call.words, leading), suffixes, overwrite), overwrite


def _export_sheets(call: Call, what: str) -> None:
    state, rules = call.tx.state, call.rules
    early = _early(call.words, "overwrite")
    path, overwrite = _destination(call, early, _leading_file(call.words, paths.SHEETS), paths.SHEETS)
    people = [who for who in state.characters.values() if who.npc == (what == "npcs")]
    creatures = call.services.bestiary.index(state.bestiary).creatures if what == "bestiary" else []
    count = len(creatures if what == "bestiary" else people)
    if not count:
        raise Refusal(f"There is nothing in the {'NPCs' if what == 'npcs' else what} to export.")
    told = f"{counted(count, 'sheet')} to {clean(str(path.absolute()))}"

    def content() -> bytes:
        from session_tui.exchange.exporting import sheet_files

        if what == "bestiary":
            sheets = sheet_files.of_creatures(rules, creatures)
        else:
            sheets = [sheet_files.of_character(rules, who) for who in people]
        return sheet_files.encode(rules, what, sheets, path.suffix.lower())

    _write(call, path, overwrite, told, content)
    if what != "bestiary" and any(who.wounds or who.effects for who in people):
        call.show("Wounds and effects run on this campaign's clock, and are not in the file.", "note")


def _export_recap(call: Call) -> None:
    words, campaign = call.words, call.services.campaign
    given = words.option("session")
    early = _early(words, "gm", "overwrite")
    leading, latest = _leading_file(words, paths.TEXTS), campaign.head.session
    for_gm = bool(_flag(words, early, "gm"))
    session = whole_number(given.text, "session", 1, latest) if given else latest
    path, overwrite = _destination(call, early, leading, paths.TEXTS)
    told = f"session {session}, {'with its secrets' if for_gm else 'as all players saw it'}, to "
    told += clean(str(path.absolute()))

    def content() -> bytes:
        from session_tui.exchange.exporting import recap

        entries, calendar = recap.evening(campaign.newest_first(), session), calendar_of(call.known, call.rules)
        text = recap.recap(call.services.surroundings.campaign, session, entries, calendar, for_gm)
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
