"""Choosing among saved attacks and spells. The last one used is selected, so Enter is usually enough."""

from collections.abc import Callable, Sequence

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from session_tui import names
from session_tui.quoting import Syntax, command
from session_tui.text import listed
from session_tui.views.model import CharacterView, PowerView

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span, TextLine, clip, joined
from ..drawing.people import health_cell, marks_cell, name_cell
from ..link import TableLink
from ..widgets.inputs import LineInput
from ..widgets.panel import Panel
from ..widgets.rows import RowActivated, RowList
from .form import CommandForm, FormField

_COLUMNS = (GridColumn(), GridColumn(least=18), GridColumn(least=10))
_PLAIN = PowerView(
    name="plain",
    is_spell=False,
    text="an attack that is not saved",
    note="",
    ready=True,
    usual=False,
    needs_target=True,
    takes_many=False,
)


class MoreWords(LineInput):
    """While it is empty, a digit picks a row."""

    def __init__(self, pick: Callable[[int], None]) -> None:
        super().__init__(placeholder="Any more words, such as adv, +2 or die=14")
        self._pick = pick

    def on_key(self, event: events.Key) -> None:
        if not self.value and event.key in tuple("123456789"):
            event.stop().prevent_default()
            self._pick(int(event.key))


class AttackForm(CommandForm):
    """Letters go to the line of further words. While that is empty, a digit picks a row and ← → another target."""

    BINDINGS = [
        Binding("enter", "submit", "roll", priority=True),
        Binding("down,tab", "step(1)", "or 1-9 choose", key_display="↑↓", priority=True),
        Binding("up,shift+tab", "step(-1)", show=False, priority=True),
        Binding("right", "aim(1)", "target", key_display="←→", priority=True),
        Binding("left", "aim(-1)", show=False, priority=True),
    ]

    def __init__(
        self,
        table: TableLink,
        user: CharacterView,
        others: Sequence[CharacterView],
        targets: Sequence[CharacterView],
        is_aimed: bool,
        last_used: dict[str, str],
    ) -> None:
        """Unless it `is_aimed`, the targets are only the likeliest, and what needs none is cast on the user."""
        super().__init__(table, f"{user.name} attacks or casts")
        self._user, self._others, self._targets, self._is_aimed = user, others, targets, is_aimed
        self._last_used = last_used
        own = sheet.powers if (sheet := table.sheet(user.id)) else ()
        self._powers = [*own, _PLAIN]
        self._list = RowList(lambda: self._powers, lambda power: power.name, self._lay_out)
        self._list.has_headings = self._list.can_focus = False
        last = (p for p in own if p.name == last_used.get(user.id) and p.is_spell)
        casting = filter(self._is_under_way, own)
        likeliest = [*casting, *(p for p in (*last, *(p for p in own if p.usual), *own, _PLAIN) if p.ready)]
        self._list.select(min(likeliest, key=lambda p: bool(targets[1:]) and not p.takes_many).name)
        self._words = MoreWords(lambda number: self.action_step(number - 1 - self._powers.index(self._power)))

    def fields(self) -> ComposeResult:
        yield from (Panel(self._target_row), self._list, FormField("More", self._words))

    @property
    def _power(self) -> PowerView:
        return self._typed_spell()[0] or self._list.current or _PLAIN

    @on(Input.Changed)
    def _choose_by_name(self) -> None:
        if spell := self._typed_spell()[0]:
            self._list.select(spell.name)

    def _typed_spell(self) -> tuple[PowerView | None, str]:
        """The spell with whose whole name the further words begin, and the words after it."""
        words = self._words.value.split()
        spells = {names.fold(power.name): power for power in self._powers if power.is_spell and not power.is_extra}
        for length in range(len(words), 0, -1):
            if spell := spells.get(names.fold("".join(words[:length]))):
                return spell, " ".join(words[length:])
        return None, self._words.value.strip()

    @property
    def _is_target_typed(self) -> bool:
        first = self._typed_spell()[1].partition(" ")[0].partition(",")[0].rstrip("*")
        people = [(who.name, who.id) for who in self.table.view.characters.values()]
        return not self._is_aimed and first not in ("", "adv", "dis") and bool(names.matches(first, people))

    def _aimed_at(self) -> Sequence[CharacterView]:
        is_wanted = self._is_aimed or (self._power.needs_target and not self._is_under_way(self._power))
        return self._targets if is_wanted and not self._is_target_typed else ()

    def _is_under_way(self, power: PowerView) -> bool:
        """A casting of several turns, which remembers its targets."""
        return power.is_spell and self._user.casting == power.name

    def _target_row(self, width: int) -> list[TextLine]:
        view, targets = self.table.view, self._aimed_at()
        if len(targets) == 1:
            about = joined([name_cell(view, targets[0]), health_cell(targets[0]), marks_cell(view, targets[0])])
        else:
            usual = "none: ← → choose one" if self._power.needs_target else self._user.name
            usual = "as before" if self._is_under_way(self._power) else usual
            about = [Span(listed(who.name for who in targets) or ("as typed" if self._is_target_typed else usual))]
        return [clip([Span("Target "), *about], width)]

    def _lay_out(self, shown: Sequence[PowerView], width: int) -> TextGrid:
        cells = [
            [
                [Span(str(number) if (number := self._powers.index(power) + 1) < 10 else " ", "accent bold")],
                [Span(power.name, "bold" if power.ready else "dim strike")],
                [Span(power.text, "" if power.ready else "dim")],
            ]
            for power in shown
        ]
        return grid(_COLUMNS, cells, width)

    def line(self) -> str:
        power, user, more = self._power, self._user.name, self._typed_spell()[1]
        targets: Syntax | list[str] = [who.name for who in self._aimed_at()]
        if self._is_target_typed:
            first, _, more = more.partition(" ")
            targets = Syntax(first)
        if power is _PLAIN and not targets:
            return command("attack", user)
        if power.is_spell or not targets:
            return command("cast", user, power.name, targets, Syntax(more))
        return command("attack", user, targets, Syntax(power.name) if power is _PLAIN else power.name, Syntax(more))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._words.value if action == "aim" else super().check_action(action, parameters)

    def action_step(self, step: int) -> None:
        self._list.action_move(step)

    def action_aim(self, step: int) -> None:
        ids, aimed = [who.id for who in self._others], self._aimed_at()
        now = (aimed[0] if aimed else self._user).id
        self._targets = [self._others[((ids.index(now) if now in ids else -1) + step) % len(ids)]]
        self._is_aimed = True
        self.redraw()

    def on_row_activated(self, event: RowActivated) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        self._last_used[self._user.id] = self._power.name
        super().action_submit()
