"""How a page of the rule book reads."""

from collections.abc import Sequence

from session_tui.views.rulebook import Option, Page

from .lines import Line, Span, cells, labelled, paragraph

LONGEST_LABEL = 16


def _pairs(page: Page, pairs: Sequence[tuple[str, str]], width: int, ink: str) -> list[Line]:
    size = min(LONGEST_LABEL, max((cells(label) for label, _ in (*page.facts, *page.outcomes)), default=0))
    return [row for label, text in pairs for row in labelled(Span(f"{label:<{size}}  ", ink), text, width)]


def summary_rows(page: Page, width: int) -> list[Line]:
    house = paragraph(f"* House ruling: {page.house}", width, "warn", 2) if page.house else []
    return [*paragraph(page.about, width, "italic"), *house, *_pairs(page, page.facts, width, "dim")]


def outcome_rows(page: Page, width: int) -> list[Line]:
    notes = [row for note in page.notes for row in paragraph(note, width, "dim")]
    return [*_pairs(page, page.outcomes, width, "primary"), *notes]


def option_rows(option: Option, given: str | None, width: int) -> list[Line]:
    """Round brackets are for options that exclude each other."""
    mark = ("(•) " if given else "( ) ") if option.group else ("[x] " if given else "[ ] ")
    word = f"{given or option.word}{' *' * option.house}"
    label = Span(f"{mark}{word:<{LONGEST_LABEL}} ", "accent bold" if given else "")
    return labelled(label, option.effect or option.kind, width, "dim")
