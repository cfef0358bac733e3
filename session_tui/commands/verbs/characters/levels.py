"""The command that gives a character their next level."""

from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.levels import ClassToRise, LevelChoices, RollsHitDie
from session_tui.commands.parameters.people import OR_ONLY_OWN, Characters
from session_tui.commands.scope import Scope
from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.characters import editing, fields, levels, limits
from session_tui.game.characters.editing import TypedField
from session_tui.game.deeds.model import Deed, actor, plain_sum
from session_tui.game.model.changes import SheetEdit
from session_tui.game.model.characters import Character
from session_tui.game.sheets import choices, sheet
from session_tui.game.sheets.field_table import KEYS_FOR_THE_GM
from session_tui.grammar.declaring import ANYWHERE, NEVER_IMPLIED, Form, Label, When
from session_tui.quoting import command
from session_tui.rules import library
from session_tui.text import counted, listed

_HAS_CLASSES = When(lambda at: library.has_classes(at.rules))


@verb(
    "level",
    "level Mira",
    Form("level up {who}"),
    Form("level {who} up"),
    Form("{who} level|levels up", who=NEVER_IMPLIED),
    access="players",
)
class GainLevel(Command, frozen=True, kw_only=True):
    """Gain one level, and see what it gives and allows.

    Name the CLASS if they have several, or to begin another. Add what is chosen as fields of set, such as sneak=+1,
    str=+2, feats=NAME or spells=NAME,NAME; a list is added to. The hit die gives its fixed value, unless you add roll
    or die=. A player's level is one proposal.
    """

    who: Annotated[Characters, OR_ONLY_OWN]
    key: Annotated[str, ClassToRise(), _HAS_CLASSES, Label("Class", up_front=True)] = ""
    rolls: Annotated[bool, RollsHitDie("roll"), ANYWHERE, _HAS_CLASSES, Label("Hit points", up_front=True)] = False
    fields: Annotated[tuple[TypedField, ...], LevelChoices(), ANYWHERE, Label(up_front=True)] = ()

    def settled(self, scope: Scope) -> Self:
        if key := next((each.key for each in self.fields if each.key in ("level", "class", "hp", "purse")), None):
            advice = "For the face of the hit die, write die=N." if key == "hp" else "Change that with set."
            raise Refusal(f"A level takes no {key}=.", advice=advice)
        return self

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        if private := next((each.key for each in self.fields if each.key in KEYS_FOR_THE_GM), None):
            call.require_gm(f"{private}=")
        for who in map(call.tx.character, self.who):
            edit = self._edit(call, who)
            trial = call.tx.trial()
            changes.apply(trial, edit)
            changes.ask_for(call.tx, [edit])
            editing.warn_of_typed_features(call.tx, trial.character(who.id))
            _tell_what_is_open(call, who, trial.character(who.id))

    def _edit(self, call: Call, who: Character) -> SheetEdit:
        tx, rules = call.tx, call.rules
        if self.key and not who.classes:
            giving = f"{command('set', who.name)} class={self.key}"
            raise Refusal(f"{who.name} has no class yet.", advice=f"Give them one first: {giving}")
        rise = levels.one_level_up(who, self.key)
        given = [self._as_added(call, who, each) for each in self.fields]
        steps = editing.steps_in(tx, who, given)
        values = editing.values_after(rules, who, given, steps)
        return SheetEdit(
            who=who.id, fields=rise | values, steps=steps, is_level=True, rolled=self._roll(call, who, rise)
        )

    def _as_added(self, call: Call, who: Character, field: TypedField) -> TypedField:
        """A level adds to a list, and a sign adds to a number, even one that can be negative."""
        row = fields.required(call.rules, who, field.key)
        if not field.is_signed and (row.kind == "list" or row.has_definitions):
            return TypedField(field.key, f"+{field.text}", is_signed=True, is_change=True)
        return field._replace(is_change=field.is_signed)

    def _roll(self, call: Call, who: Character, rise: dict[str, str]) -> int | None:
        if not (self.rolls or self.faces):
            return None
        if not (sides := levels.die_gained(call.rules, who, levels.risen(call.rules, who, rise))):
            raise Refusal(f"{who.name} has no class with a hit die to roll.")
        thrown = call.tx.cup.throw(dice := parse_dice(f"1d{sides}"), who.id, "hit points")
        call.tx.record(Deed("threw", actor(who), roll=plain_sum(thrown, dice.text)))
        return thrown.total


def _tell_what_is_open(call: Call, before: Character, after: Character) -> None:
    """What the level allows, and the line has not used."""
    rules, left = call.rules, list[str]()
    plain = sheet.plain_score(rules)
    has_raised = any(score > before.abilities.get(key, plain) for key, score in after.abilities.items())
    for choice in choices.opened(rules, before, after):
        rule = choice.rule
        is_made = (rule.points and (has_raised or (rule.feats and after.feats != before.feats))) or (
            rule.tier and after.tiers != before.tiers
        )
        ways = [f"{counted(rule.points * choice.number, 'point')} for abilities"] if rule.points else []
        ways += [f"{choice.number} for {key}+=" for key in ("feats" * bool(rule.feats), rule.tier) if key]
        left += [] if is_made or rule.usual else [f"{choice.name} ({listed(ways, 'or')})"]
    if (budget := limits.point_budget(rules, after)) is not None and (points := budget - sum(after.ranks.values())) > 0:
        left.append(counted(points, "skill point"))
    room = levels.room_for_ranks(rules, after)
    if below := [
        f"{rules.skills[key].name} to {cap}" for key, cap in room.items() if key in after.ranks and key in rules.skills
    ]:
        call.show(f"{after.name} can raise {listed(below, most=8)}.")
    if left:
        call.show(f"Still open for {after.name}: {listed(left)}.", advice="Change the sheet with set.")
