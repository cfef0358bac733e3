"""The strip of zones over the order: each one's name, and under it who is there."""

from collections.abc import Sequence
from itertools import groupby

from session_tui.views.copies import has_fallen, kind_name
from session_tui.views.model import CharacterView, TableView, ZoneView

from .lines import HIDDEN, Span, TextLine, clip, fit, flow, joined, rule, width_of
from .people import is_hidden, side_style

NARROWEST = 13
MAX_LINES = 2
MAX_NUMBERS = 4
"""More copies than this are counted, and not numbered."""
_MARGINS = 3


def _title(zone: ZoneView) -> TextLine:
    name = [Span(f"{HIDDEN} " * zone.is_secret, "dim"), Span(zone.name, "dim" if zone.is_secret else "bold")]
    return joined([name, [Span(", ".join(zone.words), "dim")]], " · ")


def _people(view: TableView, zone: ZoneView, is_brief: bool = False) -> list[TextLine]:
    """The heroes, and then each kind of NPC that stands, as in “Bandit 2 3 5”. In brief, a name is one word."""

    def kind(who: CharacterView) -> tuple[bool, bool, str]:
        return who.npc, is_hidden(view, who.id), kind_name(who)

    there = (who for key in zone.people if not (has_fallen(who := view.characters[key]) and who.npc))
    parts = []
    for (_, hidden, name), run in groupby(sorted(there, key=kind), kind):
        copies = list(run)
        numbers = [who.name.removeprefix(name) for who in copies]
        which = (
            "".join(numbers) if len(copies) <= MAX_NUMBERS and all(numbers) else f" ×{len(copies)}" * bool(copies[1:])
        )
        label = name.partition(" ")[0] if is_brief else name
        parts.append([Span(f"{HIDDEN} " * hidden + label + which, side_style(view, copies[0], view.fight is not None))])
    return parts


def _shares(needed: Sequence[int], wanted: Sequence[int], width: int) -> list[int]:
    """Each gets what its widest name needs, the widest giving way first, and then what it wants for one line."""
    sizes = list(needed)
    while sum(sizes) > width:
        sizes[sizes.index(max(sizes))] -= 1
    for at in sorted(range(len(sizes)), key=lambda at: wanted[at] - sizes[at]):
        sizes[at] += max(0, min(wanted[at] - sizes[at], width - sum(sizes)))
    spare = (width - sum(sizes)) // len(sizes)
    return [*(size + spare for size in sizes[:-1]), width - sum(sizes[:-1]) - spare * (len(sizes) - 1)]


def _lines(view: TableView, zone: ZoneView, width: int) -> list[TextLine]:
    parts = _people(view, zone)
    if len(lines := flow(parts, width, ", ")) > MAX_LINES or any(width_of(each) > width for each in parts):
        lines = flow(_people(view, zone, is_brief=True), width, ", ")
    return [*lines[: MAX_LINES - 1], clip(joined(lines[MAX_LINES - 1 :], ", "), width)] if lines[1:] else lines


def zone_strip(view: TableView, width: int) -> list[TextLine]:
    """The lines of the strip of zones.

    Nothing until someone is in a zone. Where they do not all fit, the empty ones are the first to be left out.
    """
    if not any(zone.people for zone in view.zones):
        return []
    kept = sorted(view.zones, key=lambda zone: not zone.people)[: max(1, width // NARROWEST)]
    zones = [zone for zone in view.zones if zone in kept]
    titles, people = [*map(_title, zones)], [_people(view, zone) for zone in zones]
    needed = [
        max([width_of(title) + 1, *map(width_of, parts)]) + _MARGINS
        for title, parts in zip(titles, people, strict=True)
    ]
    sizes = _shares(
        [min(width, each) for each in needed], [width_of(joined(each, ", ")) + _MARGINS for each in people], width
    )
    columns = [_lines(view, zone, max(1, size - _MARGINS)) for zone, size in zip(zones, sizes, strict=True)]

    def row(at: int) -> TextLine:
        cells = ([Span("  "), *(lines[at] if lines[at:] else [])] for lines in columns)
        return [span for cell, size in zip(cells, sizes, strict=True) for span in fit(cell, size)]

    left_out = len(view.zones) - len(zones)
    return [
        [span for title, size in zip(titles, sizes, strict=True) for span in rule(title, size)],
        *map(row, range(max(1, *map(len, columns)))),
        rule("", width, f"and {left_out} more" if left_out else ""),
    ]
