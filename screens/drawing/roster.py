"""The rows of the Party tab, and the card of one character."""

from collections.abc import Iterable, Sequence

from session_tui.game.calendar import when
from session_tui.text import signed, with_count
from session_tui.views.model import CharacterView, HoldingsView, ItemView, TableView
from session_tui.views.sheets import SheetView

from .columns import GridColumn, TextGrid, grid
from .lines import HIDDEN, Span, TextLine, fit, flow, joined, paragraph
from .people import defence_cell, defence_title, effects_of, health_cell, kind_text, name_cell
from .stat_block import stat_block

MAX_COINS_WIDTH = 18
MAX_ATTACKS_TOLD = 2
"""A card under the list has few rows, so more attacks than this are only named."""
LABEL_WIDTH = 11
LABELS_FROM = 50
"""On a narrower card, blank lines set the parts apart, in place of labels."""


def purse_cell(held: HoldingsView | None) -> TextLine:
    """The coins, or where they are too long or untidy to read, what they come to. Neither is ever cut short."""
    if held is None:
        return []
    coins = " ".join(f"{amount:,} {coin}" for coin, amount in held.purse.items() if amount)
    shown = coins if len(coins) <= MAX_COINS_WIDTH and not held.is_untidy else f"worth {held.worth_text}"
    return joined([[Span(shown)], [Span(held.owes_text and f"owes {held.owes_text}")]], ", ") or [Span("empty", "dim")]


def busy_cell(view: TableView, who: CharacterView) -> TextLine:
    """When their last task ends, at best."""
    active = (task for task in view.tasks if task.status in ("working", "queued") and not task.alongside)
    ends = [task.ends or view.clock for task in active if who.id in (task.who, *task.partners, *task.helpers)]
    until = max([who.away_until, *ends])
    if until > view.clock:
        return [Span(when(view.calendar, view.clock, until))]
    return [Span("now")] if ends else [] if who.npc or who.condition == "dead" else [Span("free", "dim")]


def roster_grid(view: TableView, rows: Sequence[tuple[CharacterView, str]], width: int) -> TextGrid:
    """The party's rows, lined up. Each row is a character, and the mark that says whether their gear is open."""
    people = [who for who, _ in rows]
    columns = (
        GridColumn("    Name", least=14, keeps_end=True),
        GridColumn(optional=True),
        GridColumn("Health", least=0 if any(who.nonlethal for who in people) else 11),
        GridColumn(defence_title(people)),
        GridColumn(next((who.watch[0] for who in people if who.watch[0]), ""), optional=True),
        GridColumn("Purse"),
        GridColumn("Busy until"),
        GridColumn("Effects", least=9),
    )
    cells = [
        [
            [Span(f"{fold_mark or ' '} ", "dim"), *name_cell(view, who)],
            [Span(kind_text(who), "dim")],
            health_cell(who),
            defence_cell(who),
            [Span(who.watch[1])],
            purse_cell(who.goods),
            busy_cell(view, who),
            joined(effects_of(view, who, is_brief=True), " · "),
        ]
        for who, fold_mark in rows
    ]
    return grid(columns, cells, width)


def item_name(item: ItemView) -> Span:
    name = with_count(item.name, item.count)
    return Span(f"{HIDDEN} {name}", "dim") if item.secret else Span(name)


def item_line(item: ItemView, indent: int) -> TextLine:
    about = " · ".join(filter(None, [item.price, item.qualities, item.notes]))
    return [Span(" " * indent), item_name(item), Span(f"  {about}", "dim")]


def holdings_line(held: HoldingsView) -> TextLine:
    return joined(
        [purse_cell(held) if held.worth or not held.items else [], *([item_name(i)] for i in held.items)], ", "
    )


def _part(label: str, pieces: Iterable[TextLine], width: int, gap: str = "   ") -> list[TextLine]:
    if width < LABELS_FROM:
        return flow(pieces, width, gap)
    lines = flow(pieces, width - LABEL_WIDTH, gap)
    return [[*fit([Span("" if at else label, "dim")], LABEL_WIDTH), *line] for at, line in enumerate(lines)]


def _figures(facts: Iterable[tuple[str, str]]) -> list[TextLine]:
    return [[Span(f"{label} {value}")] for label, value in facts]


def _standing(view: TableView, who: CharacterView) -> list[TextLine]:
    """What their row has no room for."""
    heals = (
        [Span(f"{wound.kind} wound heals {when(view.calendar, view.clock, wound.heals)}")]
        for wound in who.wounds
        if wound.heals is not None
    )
    pools = ((pool.title, f"{pool.left}/{pool.size}") for pool in who.pools if not pool.is_tally)
    return [*effects_of(view, who), *heals, *_figures(pools), [Span("" if who.casting else who.busy)]]


def character_lines(view: TableView, who: CharacterView, sheet: SheetView | None, width: int) -> list[TextLine]:
    """The lines of a character's card.

    For a hero, the totals of trained skills only. An NPC has a stat block, if this seat may see it.
    """
    standing = _standing(view, who)
    if sheet is None:
        return flow([health_cell(who), *standing], width, " · ")
    notes = paragraph(sheet.notes, width, "italic")
    carried = [[item_name(item)] for item in who.goods.items] if who.goods else []
    if who.npc:
        block = [*flow(standing, width, " · "), *stat_block(sheet, width)]
        return [*block, *_part("Carries", carried, width, ", "), *notes]
    is_brief = width >= LABELS_FROM and len(sheet.powers) > MAX_ATTACKS_TOLD
    attacks = (
        [Span(power.name, "" if power.ready else "dim strike"), Span("" if is_brief else f" {power.text}", "dim")]
        for power in sheet.powers
    )
    others = [*sheet.stats, *sheet.defences, *([("XP", f"{who.xp:,}")] if who.xp else [])]
    parts = (
        _part("Now", standing, width, " · "),
        _part("Abilities", _figures(sheet.abilities), width, "  "),
        _part("Attacks", attacks, width),
        _part("Trained", _figures((row.name, signed(row.modifier)) for row in sheet.skills if row.trained), width),
        _part("Carries", carried, width, ", "),
        _part("Also", _figures(others), width),
        notes,
    )
    gap: list[TextLine] = [[]] if width < LABELS_FROM else []
    return [line for part in parts if part for line in (*gap, *part)][len(gap) :]
