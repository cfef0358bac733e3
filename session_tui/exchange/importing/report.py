"""Telling the GM what an import did or would do, and how it understood the file."""

from collections import Counter
from collections.abc import Iterator, Sequence

from session_tui.errors import Refusal
from session_tui.exchange.formats.headers import COIN, HeaderMeaning
from session_tui.exchange.importing import ability_scores
from session_tui.exchange.importing.columns import RANKS_UNUSED
from session_tui.exchange.importing.creature_cells import label_of
from session_tui.exchange.importing.faults import advised
from session_tui.exchange.importing.into_campaign import RowResult
from session_tui.exchange.importing.read_file import ReadFile
from session_tui.exchange.statblocks.form import ACTIONS
from session_tui.game.bestiary.creatures import OF_ITS_BODY
from session_tui.game.deeds.lines import Tone
from session_tui.names import fold
from session_tui.text import capitalised, columns, counted, listed

MAX_ROWS = 40
MAX_SKIPPED = 200
MAX_PLACES = 8
Said = tuple[str, Tone]
_FIGHTING = "attacks and defences, where its words are plain"
_PLACES = {"party": "the party", "npcs": "the NPCs", "bestiary": "the bestiary"}


def report(reading: ReadFile, results: Sequence[RowResult], is_preview: bool) -> Iterator[Said]:
    options, tally = reading.options, Counter(result.action for result in results)
    words = ("to add", "to update", "to skip") if is_preview else ("added", "updated", "skipped")
    counts = zip(
        (tally["add"], tally["update"], len(reading.skipped), tally["same"]), (*words, "unchanged"), strict=True
    )
    yield f"{options.file} into {_PLACES[options.target]}: {', '.join(f'{n:,} {w}' for n, w in counts if n)}", "heading"
    yield from skipped(reading.skipped)
    if is_preview:
        yield from _table(results)
        yield "How the columns are read", "heading"
        yield from ((line, "detail") for line in columns(_understanding(reading)))
    elif options.target == "bestiary":  # A character's changes are in the log.
        yield from _table([each for each in results if each.action == "update"])
    yield from ((note, "note") for note in _notes(reading, is_preview))
    yield from ((line, "note") for line in _partly_read(reading))


def skipped(faults: Sequence[Refusal]) -> Iterator[Said]:
    yield from ((f"Skipped {fault}", "bad") for fault in faults[:MAX_SKIPPED])
    if faults[MAX_SKIPPED:]:
        yield f"Skipped {counted(len(faults) - MAX_SKIPPED, 'more row')}.", "bad"


def suggestions(reading: ReadFile) -> list[str]:
    """The words that the report advises adding to the line."""
    return [
        *reading.listing.suggestions,
        *advised(reading.skipped[:MAX_SKIPPED]),
        *(["ranks"] if _could_be_ranks(reading) else []),
    ]


def _could_be_ranks(reading: ReadFile) -> bool:
    """Whether there are skills, and nothing says that they are not totals."""
    understood = (meaning.key for meaning in reading.columns.used.values())
    has_skills = any(map(reading.vocabulary.is_skill, understood)) and not reading.listing.has_totals
    has_skills = has_skills or RANKS_UNUSED in reading.columns.unused.values()
    return has_skills and not reading.options.full_sheets and not reading.columns.having("full-sheet")


def _partly_read(reading: ReadFile) -> Iterator[str]:
    listing, imported = reading.listing, {row.place for row in reading.rows}
    remarks = [(key, [place for place in places if place in imported]) for key, places in listing.remarks.items()]
    remarks = sorted((each for each in remarks if each[1]), key=lambda each: (each[0][0], -len(each[1])))
    for (column, remark), places in remarks[:MAX_SKIPPED]:
        yield f"Partly read: {listing.column_name(column)}, {listed(places, most=MAX_PLACES)}: {remark}."
    if remarks[MAX_SKIPPED:]:
        yield f"Partly read: {counted(sum(len(places) for _, places in remarks[MAX_SKIPPED:]), 'more cell')}."
    if reading.options.target == "bestiary" and (remarks or reading.columns.unused):
        yield "Each entry keeps its unused and partly read cells as text, to read and to search."


def _table(results: Sequence[RowResult]) -> Iterator[Said]:
    rows = [
        (each.action, each.name, each.text)
        for each in sorted(results, key=lambda each: each.action == "same")[:MAX_ROWS]
    ]
    yield from ((line, "plain") for line in columns(rows))
    if results[MAX_ROWS:]:
        yield f"and {len(results) - MAX_ROWS:,} more", "plain"


def _understanding(reading: ReadFile) -> list[tuple[str, str]]:
    meanings = {column: _field(reading, meaning) for column, meaning in reading.columns.used.items()}
    meanings |= {column: "not used" + (why and f": {why}") for column, why in reading.columns.unused.items()}
    meanings |= dict.fromkeys(reading.listing.taken_apart, "split into its figures")
    fighting = (column for column in meanings if label_of(reading.listing.headers[column]) == ACTIONS)
    meanings |= dict.fromkeys([*reading.columns.fighting, *(reading.listing.taken_apart & set(fighting))], _FIGHTING)
    bodily = (column for column in reading.columns.fighting if fold(reading.listing.headers[column]) in OF_ITS_BODY)
    meanings |= dict.fromkeys(bodily, "size and kind, where it names them")
    return [(reading.listing.label(column), meanings[column]) for column in sorted(meanings)]


def _field(reading: ReadFile, meaning: HeaderMeaning) -> str:
    key, rules = meaning.key, reading.vocabulary.rules
    if key in rules.abilities.names:
        return f"{key}, as a {ability_scores.wanted_kind(rules).removesuffix('s')}"
    if reading.vocabulary.is_skill(key):
        is_ranks = reading.options.full_sheets and key not in reading.columns.totals
        return f"{key}, as {'ranks' if is_ranks else 'a total'}"
    if key == "hp" and reading.columns.having("max-hp"):
        return "current-hp"
    return "armor penalty" if key == "armor" else key.replace(COIN, "purse, in ")


def _notes(reading: ReadFile, is_preview: bool) -> Iterator[str]:
    options, listing, settled, vocabulary = reading.options, reading.listing, reading.columns, reading.vocabulary
    yield from listing.notes
    if options.abilities and not settled.having(*vocabulary.rules.abilities.names):
        yield f"It has no abilities, so the word {options.abilities} changes nothing."
    elif options.abilities not in ("", ability_scores.wanted_kind(vocabulary.rules)):
        yield ability_scores.conversion(vocabulary.rules)
    skills = dict.fromkeys(meaning.key for meaning in settled.used.values() if vocabulary.is_skill(meaning.key))
    if _could_be_ranks(reading):
        yield "Skills are read as totals. For ranks, add the word ranks."
    elif skills.keys() - settled.totals and options.full_sheets and not is_preview:
        yield "Skills are read as ranks."
    for key in skills:
        if len(labels := [listing.label(column) for column in settled.having(key)]) > 1:
            yield f"{listed(labels)} are one skill here, {key}. The highest counts."
    if bare := [
        row.name
        for row in reading.rows
        if len(settled.used) > 1 and not (row.fields or row.items or any(row.hit_points))
    ]:
        yield f"With nothing but a name: {listed(bare)}."
    unused = sorted(each for each in settled.unused.items() if each[0] not in settled.fighting)
    if unused and not is_preview:
        labels = [listing.label(column) + (why and f" ({why})") for column, why in unused]
        yield capitalised(f"{'columns' if labels[1:] else 'column'} not used: {listed(labels, most=len(labels))}.")
