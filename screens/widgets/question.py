"""The question that waits for this seat, with its answers."""

from functools import partial

from ..drawing.lines import Span, TextLine, flow, paragraph
from ..entries import Entry
from ..link import TableLink
from .panel import Panel


class QuestionBox(Panel, can_focus=True):
    """It takes no room while nothing is asked. The screen gives it y, x and a keymap's numbered answers."""

    def __init__(self, table: TableLink) -> None:
        super().__init__()
        self._table = table

    def draw(self, width: int) -> list[TextLine]:
        if (question := self._table.question) is None:
            return []
        answers = ([Span(each.label, "", partial(self._table.answer, each))] for each in question.answers)
        return [*paragraph(question.text, width, "waiting"), *flow(answers, width)]

    def say_yes(self) -> None:
        from ..dialogs.menu import Menu

        table = self._table
        if question := table.question:
            forms = [Entry(a.label, partial(table.answer, a)) for a in question.answers if not a.dismisses]
            if len(forms) == 1:
                forms[0].action()
            else:
                self.app.push_screen(Menu(question.text, forms))

    def say_no(self) -> None:
        if (question := self._table.question) and (no := next((a for a in question.answers if a.dismisses), None)):
            self._table.answer(no)
