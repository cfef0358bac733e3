"""How a page of the rule book reads."""

from session_tui.text import width as text_width
from session_tui.views.rulebook import Option, Page

from .lines import Span, TextLine, labelled, paragraph

MAX_LABEL = 16


def page_rows(page: Page, width: int) -> list[TextLine]:
    pairs = [*((*fact, "dim") for fact in page.facts), *((*outcome, "primary") for outcome in page.outcomes)]
    size = min(MAX_LABEL, max((text_width(label) for label, _, _ in pairs), default=0))
    return [
        *paragraph(page.about, width, "italic"),
        *paragraph(page.house and f"* House ruling: {page.house}", width, "warn", 2),
        *(row for label, text, style in pairs for row in labelled(Span(f"{label:<{size}}  ", style), text, width)),
        *paragraph("\n".join(page.notes), width, "dim"),
    ]


def option_rows(option: Option, given: str | None, width: int) -> list[TextLine]:
    """Round brackets are for options that exclude each other."""
    mark = ("(•) " if given else "( ) ") if option.group else ("[x] " if given else "[ ] ")
    word = (given or option.word) + (" *" if option.house else "")
    label = Span(f"{mark}{word:<{MAX_LABEL}} ", "accent bold" if given else "")
    return labelled(label, option.effect or option.kind, width, "dim")
