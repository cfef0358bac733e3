"""A sheet as a stat block: only what sets this creature apart."""

from collections.abc import Iterable

from session_tui.text import signed
from session_tui.views.sheets import SheetView

from .lines import Span, TextLine, flow, wrap


def pairs(facts: Iterable[tuple[str, str]], width: int) -> list[TextLine]:
    return flow(([Span(f"{label} ", "dim"), Span(value, "bold")] for label, value in facts), width)


def run_in(name: str, text: str, width: int, style: str = "bold", text_style: str = "") -> list[TextLine]:
    """A paragraph that begins with its name."""
    first, *rest = wrap(f"{name} {text}".strip(), width, 2)
    opening = [Span(first[: len(name)], style), Span(first[len(name) :], text_style)]
    return [opening, *([Span(row, text_style)] for row in rest)]


def power_lines(sheet: SheetView, width: int) -> list[TextLine]:
    lines = []
    for power in sheet.powers:
        text = ". ".join(dict.fromkeys(filter(None, [power.text, power.note])))
        lines += run_in(f"{power.name}.", text, width, *(("bold", "") if power.ready else ("dim strike", "dim")))
    return lines


def stat_block(sheet: SheetView, width: int, first: Iterable[tuple[str, str]] = ()) -> list[TextLine]:
    """The lines of a stat block. What it does comes before what it is, for a panel with few rows."""
    stated = (row for row in sheet.skills if row.stated and row.name not in dict(sheet.stats))
    skills = ", ".join(f"{row.name} {signed(row.modifier)}" for row in stated)
    lines = pairs((*first, *sheet.stats), width) + power_lines(sheet, width)
    lines += run_in("Tactics", sheet.tactics, width, "dim", "") if sheet.tactics else []
    lines += [line for label, text in sheet.defences for line in run_in(label, text, width, "dim")]
    lines += [line for name, text in sheet.traits if text for line in run_in(f"{name}.", text, width, "italic")]
    unruled = ", ".join(name for name, text in sheet.traits if not text)
    lines += run_in("Traits", unruled, width, "dim") if unruled else []
    lines += pairs(sheet.abilities if sheet.has_abilities else (), width)
    return lines + (run_in("Skills", skills, width, "dim") if skills else [])
