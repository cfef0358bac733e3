"""What a button on the page comes to: the entry of a menu, its dialog, and the line that may be sent for it."""

from typing import NamedTuple

from session_tui.commands.dialogs.model import DialogView, MenuEntry
from session_tui.connection import Connection
from session_tui.grammar.controls import Field
from session_tui.remote.web.messages import Wish
from session_tui.structs import replace
from session_tui.views.plan_option import PlanOption

GONE = "That can no longer be done."
CONFIRMED = ("tasks.drop", "power.remove")
"""These cannot be taken back by a player, so one tap is not enough."""


class PhoneForm(NamedTuple):
    """A dialog as a phone shows it."""

    view: DialogView
    entry: MenuEntry | None = None
    fields: tuple[Field, ...] = ()
    """Those in sight, the folded ones last."""
    has_more: bool = False
    ways: tuple[PlanOption, ...] = ()
    chosen: int = 0

    @property
    def rolls(self) -> bool:
        return any(each.control == "die" for each in self.view.fields)


def is_at_once(entry: MenuEntry) -> bool:
    """Whether its button acts, where another opens a dialog."""
    return not entry.needs_dialog and entry.name not in CONFIRMED


def form_of(connection: Connection, wish: Wish) -> PhoneForm:
    offered = (each for each in connection.menu([wish.thing]) if each.name == wish.name)
    entry = next((each for each in offered if wish.label in ("", each.label)), None)
    if entry is None:
        return PhoneForm(DialogView(title=wish.label, error=GONE))
    view = connection.dialog(replace(entry.draft, answers={**entry.draft.answers, **wish.begun}), wish.answers)
    fields = [
        replace(each, is_folded=not (wish.real_dice or each.error)) if each.control == "die" else each
        for each in view.fields
    ]
    shown = (each for each in fields if wish.more or not each.is_folded or (each.value and each.name in wish.answers))
    in_sight = tuple(sorted(shown, key=lambda each: each.is_folded))
    form = PhoneForm(view, entry, in_sight, has_more=len(in_sight) < len(fields))
    if not entry.draft.is_planned:
        return form
    view, ways, chosen, *_ = connection.with_ways(view, {"": wish.way})
    return form._replace(view=view, ways=ways, chosen=chosen)


def line_to_send(form: PhoneForm, wish: Wish, cost_shown: str | None) -> str:
    """Empty if the player must see the dialog first: it lacks something, wants dice, or has a cost yet unseen."""
    view, entry = form.view, form.entry
    if entry is None or view.cost != (cost_shown or ""):
        return ""
    if cost_shown is None and wish.real_dice and form.rolls:
        return ""
    if cost_shown is None and not (wish.answers or wish.begun):
        return entry.line if is_at_once(entry) else ""
    return view.line if view.is_ready else ""
