"""How errors, warnings and previews read."""

from collections.abc import Iterable

from session_tui.commands.reply import Preview, Reply

from .lines import Span, TextLine, labelled, paragraph

MAX_PREVIEW_LINES = 20


def error_rows(error: str | None, width: int) -> list[TextLine]:
    return labelled(Span("✗ ", "bold"), error, width, "bold") if error else []


def _warning_rows(warnings: Iterable[str], width: int) -> list[TextLine]:
    return [row for text in warnings for row in labelled(Span("! ", "bold"), text, width)]


def trouble_rows(reply: Reply, width: int) -> list[TextLine]:
    return error_rows(reply.error, width) + _warning_rows(reply.warnings, width)


def preview_rows(preview: Preview, width: int) -> list[TextLine]:
    if preview.incomplete:
        return [*paragraph(preview.error, width), *paragraph(preview.usage, width, "dim", 2)]
    if preview.error:
        return error_rows(preview.error, width)
    rows = [row for text in preview.lines[:MAX_PREVIEW_LINES] for row in paragraph(text, width, "", 2)]
    return _warning_rows(preview.warnings, width) + rows
