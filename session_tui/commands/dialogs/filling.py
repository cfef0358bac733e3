"""A command's dialog: a field or several for each parameter, and the command that the answers come to."""

import re
from collections.abc import Mapping
from typing import Any

from session_tui.advice import without_advice
from session_tui.commands.command import Command
from session_tui.commands.dialogs.dice_boxes import ask_for_faces
from session_tui.commands.dialogs.model import DialogView, Draft
from session_tui.commands.dialogs.trial import Trial, tried
from session_tui.commands.parameters.people import OneCharacter, SomeCharacters
from session_tui.commands.parser import line_for, not_allowed, parse
from session_tui.commands.registry import COMMAND_INFOS, SECTIONS
from session_tui.commands.scope import scope_of
from session_tui.commands.services import Services
from session_tui.commands.verb_info import is_allowed
from session_tui.commands.verbs.characters.sheets import ChangeSheet
from session_tui.errors import Incomplete, Refusal
from session_tui.game.seat import Seat
from session_tui.grammar.controls import plain_label
from session_tui.grammar.interview import Interview, read_alone
from session_tui.grammar.setting import Context
from session_tui.grammar.shapes import shape_of
from session_tui.structs import replace
from session_tui.text import brief, clean

MAX_TITLE = 120
_BY_NAME = {each.name: each for each in COMMAND_INFOS}
_ANY_KEY = re.compile(r"\b([a-z][a-z0-9-]*)=")
_SPEND_A_TURN = ("act", "ready", "move", "use")
_FORCE = "Overrule the rules"


def dialog(services: Services, seat: Seat, draft: Draft, answers: Mapping[str, str]) -> DialogView:
    sort = _BY_NAME[draft.command].load() if draft.command in _BY_NAME else None
    title = brief(clean(draft.title), MAX_TITLE) or plain_label(sort.opening if sort else "")
    if sort is None:
        return DialogView(title=title, error="There is no such command.")
    if not is_allowed(sort.declared.access, seat):
        return DialogView(title=title, error=str(not_allowed(sort, seat)))
    view = _Filling(services, seat, sort, draft, answers).view(title)
    is_a_deed = sort.declared.rolls or sort.opening in _SPEND_A_TURN
    return replace(view, is_of_its_turn=is_a_deed and sort.opening != "answer")


class _Filling:
    """One dialog with one set of answers."""

    def __init__(
        self, services: Services, seat: Seat, sort: type[Command], draft: Draft, answers: Mapping[str, str]
    ) -> None:
        self._services, self._sort, self._draft, self._is_untouched = services, sort, draft, not answers
        self._scope = scope_of(services, seat)
        self._scope.sections = SECTIONS
        self._at = Interview(Context(self._scope, {}), {**draft.answers, **answers}, {}).but(is_required=True)

    def view(self, title: str) -> DialogView:
        try:
            given = self._given()
        except Refusal as refusal:
            return DialogView(title=title, error=str(refusal))
        view = DialogView(title=title)
        try:
            if (command := self._command(given)) and not self._has_errors:
                view = self._tried(view, command)
        except Refusal as refusal:
            view = self._refused(view, refusal)
        fields = (
            replace(each, error=self._plain_message(each.error)) if each.error else each
            for each in self._at.fields.values()
        )
        return replace(view, fields=tuple(fields))

    @property
    def _has_errors(self) -> bool:
        return any(each.error for each in self._at.fields.values())

    def _given(self) -> dict[str, Any]:
        """The values that have no field: those of the draft, and for a player who does it."""
        scope, values = self._scope, dict[str, Any]()
        if scope.seat.role == "player" and scope.own is None:
            raise Refusal("Your character is no longer in this game.")
        doer = scope.seat.character if self._sort.declared.access == "players" else ""
        for each in shape_of(self._sort).parameters:
            if each.name in self._draft.given:
                values[each.name] = read_alone(each.kind, self._draft.given[each.name], Context(scope, values))
            elif each.name == "who" and doer and isinstance(each.kind, OneCharacter | SomeCharacters):
                values["who"] = doer if isinstance(each.kind, OneCharacter) else (doer,)
        return values

    def _command(self, given: Mapping[str, Any]) -> Command | None:
        at, declared = self._at, self._sort.declared
        values, general = at.values_for(self._sort, given), dict[str, Any]()
        if self._scope.seat.is_gm and not declared.free_text:
            if declared.secret and self._sort is not ChangeSheet:
                general["secret"] = at.part("secret", "Secret", folded=not declared.rolls).switch()
            if "force" in at.answers:
                general["force"] = at.part("force", _FORCE).switch()
        if values is None:
            return None
        command = shape_of(self._sort).build(values | general, self._scope)
        assert isinstance(command, Command)
        return replace(command, **general).settled(self._scope)

    def _tried(self, view: DialogView, command: Command) -> DialogView:
        trial = self._trial(command)
        if not self._sort.declared.free_text and (faces := ask_for_faces(self._at, trial.dice)):
            # What a die showed can call for more of them, as a critical hit does.
            dice, trial = trial.dice, self._trial(replace(command, faces=faces))
            if more := [die for die in trial.dice if die not in dice]:
                faces = ask_for_faces(self._at, [*dice, *more])
            command = replace(command, faces=faces)
        view = replace(view, outlook=trial.outlook, warnings=tuple(map(self._plain_message, trial.warnings)))
        view = replace(view, cost=trial.cost)
        if self._has_errors:
            return view
        line = line_for(command, self._scope)
        if parse(line, self._scope) != command:
            raise Refusal("That cannot be told apart from another command. Word it a little differently.")
        return replace(view, line=line, is_ready=True)

    def _trial(self, command: Command) -> Trial:
        return tried(self._services, self._scope.seat, command)

    def _refused(self, view: DialogView, refusal: Refusal) -> DialogView:
        """What is merely lacking is no error, and nor is anything before the first answer."""
        at, text = self._at, self._plain_message(refusal.cause)
        if "force" in refusal.additions and self._scope.seat.is_gm:
            at.part("force", _FORCE).switch()
        keys = _ANY_KEY.findall(" ".join([*refusal.additions, str(refusal)]))
        named = (at.keys.get(key, "") for key in keys)
        quoting = (each for each in at.fields.values() if each.control == "text" and f"“{each.value}”" in text)
        field = next((at.fields[name] for name in named if name in at.fields), None) or next(quoting, None)
        is_lacking = self._is_untouched or isinstance(refusal, Incomplete)
        if field:
            at.fields[field.name] = replace(field, is_folded=False, error=field.error or ("" if is_lacking else text))
        if self._has_errors:
            return view
        return replace(view, outlook=(text,)) if is_lacking else replace(view, error=text)

    def _plain_message(self, text: str) -> str:
        fields = self._at.fields
        return without_advice(
            text, (), {key: fields[name].label for key, name in self._at.keys.items() if name in fields}
        )
