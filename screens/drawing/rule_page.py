"""How a page of the rule book reads."""

from collections.abc import Sequence

from session_tui.text import width as text_width
from session_tui.views.rulebook import Option, Page

from .lines import Span, TextLine, labelled, paragraph

MAX_LABEL = 16


def _pairs(page: Page, pairs: Sequence[tuple[str, str]], width: int, style: str) -> list[TextLine]:
    size = min(MAX_LABEL, max((text_width(label) for label, _ in (*page.facts, *page.outcomes)), default=0))
    return [row for label, text in pairs for row in labelled(Span(f"{label:<{size}}  ", style), text, width)]


def summary_rows(page: Page, width: int) -> list[TextLine]:
    house = paragraph(f"* House ruling: {page.house}", width, "warn", 2) if page.house else []
    return [*paragraph(page.about, width, "italic"), *house, *_pairs(page, page.facts, width, "dim")]


def outcome_rows(page: Page, width: int) -> list[TextLine]:
    notes = [row for note in page.notes for row in paragraph(note, width, "dim")]
    return [*_pairs(page, page.outcomes, width, "primary"), *notes]


def option_rows(option: Option, given: str | None, width: int) -> list[TextLine]:
    """Round brackets are for options that exclude each other."""
    mark = ("(•) " if given else "( ) ") if option.group else ("[x] " if given else "[ ] ")
    word = (given or option.word) + (" *" if option.house else "")
    label = Span(f"{mark}{word:<{MAX_LABEL}} ", "accent bold" if given else "")
    return labelled(label, option.effect or option.kind, width, "dim")
