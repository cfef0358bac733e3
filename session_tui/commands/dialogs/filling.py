"""A command's dialog: a field or several for each parameter, and the command that the answers come to."""

from collections.abc import Mapping
from typing import Any

from session_tui.commands.command import Command
from session_tui.commands.dialogs.model import DialogView, Draft
from session_tui.commands.parser import line_for, not_allowed
from session_tui.commands.prompting import preview
from session_tui.commands.registry import COMMANDS, SECTIONS
from session_tui.commands.scope import scope_of
from session_tui.commands.services import Services
from session_tui.commands.verb_info import is_allowed
from session_tui.errors import Refusal
from session_tui.game.seat import Seat
from session_tui.grammar.asking import Asking, read_alone
from session_tui.grammar.controls import Field, plain_label
from session_tui.grammar.kind import Context
from session_tui.grammar.shapes import shape_of

_COMMANDS = {each.__name__: each for each in COMMANDS}


def dialog(services: Services, seat: Seat, draft: Draft, answers: Mapping[str, str]) -> DialogView:
    sort, scope = _COMMANDS.get(draft.command), scope_of(services, seat)
    if sort is None:
        return DialogView(title=draft.title, error="There is no such command.")
    title, scope.sections = draft.title or plain_label(sort.opening), SECTIONS
    if not is_allowed(sort.declared.access, seat):
        return DialogView(title=title, error=str(not_allowed(sort, seat)))
    values: dict[str, Any] = {}
    fields: dict[str, Field] = {}
    at, shape = Asking(Context(scope, values), {**draft.answers, **answers}, fields), shape_of(sort)
    try:
        for each in shape.parameters:
            if each.name in draft.given:
                values[each.name] = read_alone(each.kind, draft.given[each.name], at)
            elif each.is_offered(at):
                place = at.part(each.name, plain_label(each.name), each.is_required, not each.is_required)
                if (value := each.kind.ask(place)) is not None:
                    values[each.name] = value
                elif each.is_required:
                    return DialogView(title=title, fields=tuple(fields.values()))
        command = shape.build(values, scope)
    except Refusal as refusal:
        return DialogView(title=title, fields=tuple(fields.values()), error=str(refusal))
    assert isinstance(command, Command)
    line = line_for(command, scope)
    tried = preview(services, seat, line)
    return DialogView(
        title=title,
        fields=tuple(fields.values()),
        outlook=tuple(tried.lines[:2]),
        warnings=tuple(tried.warnings),
        error=tried.error,
        line=line,
        is_ready=not tried.error and not any(field.error for field in fields.values()),
    )
