"""The command that changes a sheet."""

from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.fields import SheetFields
from session_tui.commands.parameters.people import OR_ONLY_OWN, DeadOrAlive, for_the_gm
from session_tui.commands.parameters.spells import with_ids
from session_tui.commands.parameters.whereabouts import InScene
from session_tui.commands.scope import Scope
from session_tui.errors import Incomplete, Refusal
from session_tui.game import roster, scenes
from session_tui.game.changes import changes
from session_tui.game.characters import editing, fields, limits
from session_tui.game.model.changes import SheetEdit
from session_tui.game.sheets.field_table import KEYS_FOR_THE_GM
from session_tui.grammar.declaring import Key, Label
from session_tui.grammar.own_words import NewName
from session_tui.structs import replace
from session_tui.text import listed


@verb("set", "set Mira level=6", aliases=("edit",), secret=True, access="players")
class ChangeSheet(Command, frozen=True, kw_only=True):
    """Change a sheet or a task.

    A sheet takes name=, in=SCENE and the fields of add. An empty value clears a field, and max-hp= changes the maximum
    without healing the damage. A sign changes a count, as in level=+1; for a negative value, write ac="-1". += and -=
    change a list, as in gear+=climb. A player's set me is a proposal.
    """

    who: Annotated[DeadOrAlive, OR_ONLY_OWN]
    fields: SheetFields = ()
    name: Annotated[str, NewName(), Key(), for_the_gm("name="), Label(folded=True)] = ""
    scene: InScene = None

    def settled(self, scope: Scope) -> Self:
        if not (self.fields or self.name) and self.scene is None:
            raise Incomplete("Nothing is changed yet.", advice="Give a FIELD=VALUE to change.")
        if self.name and self.who[1:]:
            raise Refusal("name= renames one character, so name only one.")
        return self

    def run(self, call: Call) -> None:
        tx = call.tx
        if not call.seat.is_gm:
            self._propose(call)
            return
        if tx.secret:
            private = listed(f"{key}=" for key in KEYS_FOR_THE_GM)
            raise Refusal(f"Players see the party's sheets, but for {private}. A secret effect can carry a modifier.")
        scene = self.scene.scene_id(call) if self.scene else None
        if self.name:
            roster.rename(tx, self.who[0], self.name)
        if scene is not None:
            scenes.send(tx, self.who, scene)
        for who in self.who if self.fields else ():
            editing.edit(tx, who, self.fields)

    def _propose(self, call: Call) -> None:
        """Dice are rolled now, so that the GM accepts the very numbers that they are shown."""
        tx, rules = call.tx, call.rules
        call.require_own(self.who)
        if self.name or self.scene is not None:
            call.require_gm("name=" if self.name else "in=")
        if private := next((each.key for each in self.fields if each.key in KEYS_FOR_THE_GM), None):
            call.require_gm(f"{private}=")
        before = call.known.characters[call.seat.character]
        steps = editing.steps_in(tx, before, self.fields)
        values = editing.values_after(rules, before, self.fields, steps)
        after = fields.with_fields(rules, before, values.items(), tx.roller("hit points"))
        limits.require_allowed(tx, after, before)
        if after == before:
            raise Refusal("Your sheet already says so.")
        # Those whom a spell names may be renamed before the GM accepts it.
        after = replace(after, powers=tuple(with_ids(call.scope, after.id, each) for each in after.powers))
        fixed = {
            "spells": fields.fields_of(rules, after).get("spells", ""),
            "hp": fields.fields_of(rules, after).get("hp", ""),
            "max-hp": "" if after.max_hp is None else str(after.max_hp),
        }
        edited = {key: fixed.get(key, text) for key, text in values.items()}
        steps = {key: step for key, step in steps.items() if key in edited}
        changes.ask_for(tx, [SheetEdit(who=before.id, fields=edited, steps=steps)])
