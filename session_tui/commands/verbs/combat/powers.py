"""Commands that save an attack or a spell on a sheet, and list those that are saved."""

from collections.abc import Sequence
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.definitions import (
    WEAPON_NAME,
    ListedSpells,
    MoreNames,
    PowerDefinition,
    SpellDefinition,
)
from session_tui.commands.parameters.people import OR_ONLY_OWN, Characters
from session_tui.commands.parameters.spells import SpellCheck, SpellEffect, SpellTask
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.characters import editing
from session_tui.game.characters.editing import TypedField
from session_tui.game.deeds.model import Deed, Shift, actor, given
from session_tui.game.goods import items
from session_tui.game.model.changes import SheetEdit
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, notation, pools
from session_tui.grammar.declaring import ONLY_TYPED, RARE, Label
from session_tui.names import fold
from session_tui.structs import replace
from session_tui.views import powers


def _try_out(call: Call, who: Character, definition: PowerDefinition, power: Power) -> None:
    """Refuse now what could not be used, and not in the middle of a fight."""
    trial = replace(call, tx=call.tx.trial(force=True))
    match definition.start:
        case SpellEffect(terms=terms) if terms.time:
            trial.seconds(terms.time)
        case SpellCheck() as roll:
            roll.to_roll(trial)
        case SpellTask() as work:
            work.draft(trial, power.name, who.id)
    arsenal.steps_of(call.rules, who, power)
    if power.pool and not pools.named(call.rules, who, power.pool):
        call.tx.warn(f"{who.name} has no pool called {pools.title(call.rules, power.pool)} yet.", "Give one with pool.")


def _store(call: Call, who: Character, name: str, power: Power | None) -> None:
    """A weapon that they hold keeps its own numbers, and takes them along when it changes hands."""
    on_sheet = any(fold(each.name) == fold(name) for each in who.powers)
    if (held := items.named(who, name)) and not on_sheet and not (power and (power.is_spell or power.uses)):
        words = (notation.power_words(power) or "melee") if power else ""
        items.exchange(call.tx, who.id, held[0], replace(held[0], attack=words), "changed by the GM")
    else:
        call.tx.update(arsenal.with_powers(who, [power]) if power else arsenal.without(who, name))


def _save(call: Call, people: Sequence[CharacterId], first: PowerDefinition, others: Sequence[str]) -> None:
    for definition in (first, *(replace(first, name=name) for name in others)):
        for who in map(call.tx.character, people):
            name = definition.name
            old, new = arsenal.to_change(call.rules, who, name), definition.power_for(call.scope, who)
            if new:
                _try_out(call, who, definition, new)
            _store(call, who, name, new)
            was, now = (powers.power_text(call.known, call.rules, who, each) if each else None for each in (old, new))
            facts = given(unknown=any(each.secret for each in items.named(who, name)))
            how, shifts = "saved" if new else "gone", (Shift("", was, now),)
            call.tx.record(Deed("power-saved", actor(who), name=name, how=how, shifts=shifts, facts=facts))


def _require_names_alone(definition: PowerDefinition, others: Sequence[str]) -> None:
    if others and definition.says_something:
        raise Refusal("Several at once take no other words. Save one at a time to say what it does.")


def _show(call: Call, people: Sequence[CharacterId], is_spell: bool) -> None:
    call.require_own(people)
    views = (view for who in people for view in powers.power_views(call.known, call.rules, call.known.characters[who]))
    rows = [(each.name, each.text, each.note * (each.note != each.text)) for each in views if each.is_spell == is_spell]
    call.show_rows(rows, if_none=f"No {'spell' if is_spell else 'attack'} is saved.")


@verb("weapon", "weapon Mira Longbow 1d8+1 ranged", aliases=("weapons",), typed_damage=True)
class SaveWeapon(Command, frozen=True, kw_only=True):
    """Save an attack or change one. The word none after its name removes it.

    For one that the ruleset lists, the name is enough. +N is the whole bonus to hit, and without it the sheet's counts.
    wound= and dr= are for games with wounds. save= and dc= let the target resist, for half damage with half. inflicts=
    gives a condition, only= says to what size or kind, and lasts= for how long.
    extra marks damage that is added to another attack's hit.
    makes=Claw,Claw,Bite is several attacks in one action, and action= says which action it takes. uses= with per= or
    recharge= limits how often, or pool= spends from a pool. note= is shown when it is used. A weapon's group,
    or another word of its attack roll, counts whenever it is used; properties= replaces all of those.
    """

    who: Characters
    definition: PowerDefinition
    others: Annotated[tuple[str, ...], MoreNames(WEAPON_NAME), RARE, ONLY_TYPED] = ()

    def settled(self, scope: Scope) -> Self:
        _require_names_alone(self.definition, self.others)
        return self

    def run(self, call: Call) -> None:
        _save(call, self.who, self.definition, self.others)


@verb("weapon", access="players")
class ListWeapons(Command, frozen=True, kw_only=True):
    """With no name, this lists them."""

    who: Annotated[Characters, OR_ONLY_OWN]

    def run(self, call: Call) -> None:
        _show(call, self.who, is_spell=False)


@verb("spell", "spell Teth Sparks 2d6 uses=3 per=day", aliases=("spells",), typed_damage=True)
class SaveSpell(Command, frozen=True, kw_only=True):
    """Save a spell or a special power for cast to use.

    For one that the ruleset lists, the name is enough. Otherwise say what it does, in one of three ways. Damage takes
    the words of weapon, and also heals=, level= and concentration: “3d6 save=dex dc=13 half”. An effect takes the words
    of effect: “effect 1m +1 on=ac”. A check or a task can say what a success brings: “int 15 then 2d6”. The word none
    after its name removes it. stays= is how long it goes on, again= the action that repeats it meanwhile, takes= its
    time to cast, choose= what its caster picks from, and aim= says that it is for self or friends.
    """

    who: Characters
    definition: SpellDefinition

    def run(self, call: Call) -> None:
        _save(call, self.who, self.definition, ())


@verb("spell", access="players")
class AddSpells(Command, frozen=True, kw_only=True):
    """Commas add several that the ruleset lists. From a player that is a proposal."""

    who: Annotated[Characters, OR_ONLY_OWN]
    names: Annotated[tuple[str, ...], ListedSpells(), Label("Spells")]

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        if call.seat.is_gm:
            _save(call, self.who, SpellDefinition(name=self.names[0]), self.names[1:])
            return
        who, added = call.tx.character(self.who[0]), [TypedField("spells", f"+{','.join(self.names)}", True, True)]
        steps = editing.steps_in(call.tx, who, added)
        edit = SheetEdit(who=who.id, fields=editing.values_after(call.rules, who, added, steps), steps=steps)
        changes.apply(call.tx.trial(), edit)
        changes.ask_for(call.tx, [edit])


@verb("spell", access="players")
class ListSpells(Command, frozen=True, kw_only=True):
    """With no name, this lists them."""

    who: Annotated[Characters, OR_ONLY_OWN]

    def run(self, call: Call) -> None:
        _show(call, self.who, is_spell=True)
