"""Commands for attacking and casting."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.manner import PLAIN, Manner, power_called
from session_tui.commands.parameters.people import OR_ACTOR, OneCharacter, first_named, is_away
from session_tui.commands.parameters.powers import (
    CastablePower,
    ExtraDamage,
    OwnPower,
    PowerAfterName,
    anyones_powers,
    has_powers,
    own_powers,
    power_pick,
)
from session_tui.commands.parameters.targets import PeopleOrZones, ask_targets, helps, people_aimed_at, takes_several
from session_tui.commands.scope import Scope
from session_tui.game.attacks import aiming
from session_tui.game.characters import actions
from session_tui.game.checks import checking
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal
from session_tui.game.sheets import sheet
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option, ticked
from session_tui.grammar.declaring import ANYWHERE, RARE, Form, Label, Offered
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import OrWord
from session_tui.grammar.setting import Context
from session_tui.structs import replace


def _foes_first(at: Context[Scope], attacker: Character) -> list[Character]:
    """Everyone else. Those who are in the fight and stand come first, and among them the foes."""
    known = at.scope.known

    def remoteness(who: Character) -> tuple[bool, ...]:
        return is_away(at.scope, who), who.down or sheet.is_dead(at.rules, who), who.npc == attacker.npc

    return sorted((who for who in known.characters.values() if who.id != attacker.id), key=remoteness)


def _likely_targets(at: Context[Scope]) -> Iterable[Character]:
    """After the verb, a name is likelier a target than the attacker, if there is one to imply."""
    user = first_named(at) or at.scope.actor
    return [*_foes_first(at, user), user] if user else at.scope.known.characters.values()


class AttackTargets(PeopleOrZones):
    """Whom someone attacks. The attacker alone, straight after the verb, is a line that has yet to name them."""

    def __init__(self) -> None:
        super().__init__(
            OneCharacter("whom they attack", "B", aimed=True, offering=lambda at: [*_likely_targets(at)][:-1])
        )

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[CharacterId, ...]]]:
        who = at.earlier("who")
        for match in super().read(at):
            if at.index > 1 or match.value != (who,):
                yield match.giving(tuple(each for each in match.value if each != who) or match.value)

    def ask(self, at: Asking[Scope]) -> tuple[CharacterId, ...] | None:
        return ask_targets(at, may_be_the_user=False)


class SpellTargets(PeopleOrZones):
    """Whom a spell is cast on, with commas or spaces between them."""

    def __init__(self) -> None:
        super().__init__(OneCharacter("a target", "TARGETS", aimed=True, offering=_likely_targets))

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[CharacterId, ...]]]:
        """They can be left out, so a name that is a word of the command needs quotes."""
        return (each for each in super().read(at) if at.word.keyword not in at.keywords or each.end > at.index + 1)

    def more(self, at: Cursor[Scope], value: tuple[CharacterId, ...]) -> Iterator[Match[tuple[CharacterId, ...]]]:
        if at.values.keys().isdisjoint(Manner.__struct_fields__):
            yield from (match.giving(tuple(dict.fromkeys((*value, *match.value)))) for match in self.read(at))

    def ask(self, at: Asking[Scope]) -> tuple[CharacterId, ...] | None:
        return ask_targets(at, may_be_the_user=True)


class Weapon(OrWord[Scope]):
    """A saved attack, or plain for none."""

    def __init__(self) -> None:
        super().__init__(OwnPower(), plain="")

    def _own(self, at: Asking[Scope]) -> list[Power]:
        who = first_named(at)
        return [each for each in own_powers(at) if not each.extra and not helps(at.scope, who, each)] if who else []

    def attacks_to_pick(self, at: Asking[Scope]) -> list[tuple[Option, str]]:
        powers = (*sorted(self._own(at), key=lambda each: each.is_spell), *anyones_powers(at, attacks=True))
        return [*map(power_pick, powers), (Option("=other", "Other attack"), "")] if powers else []

    def ask(self, at: Asking[Scope]) -> str | None:
        who, own, picks = first_named(at), self._own(at), self.attacks_to_pick(at)
        if not (who and picks):
            return None
        usual = arsenal.usual_attack(at.rules, who, barred=actions.ruled_out(at.scope.known, at.rules, who.id))
        if ticked(at.answers.get("targets", ""))[1:] and not (usual and takes_several(usual)):
            usual = next(filter(takes_several, own), usual)
        chosen = at.but(is_required=True, usual=usual.name if usual else "").choice(picks)
        return chosen if own else chosen or None


_HAS_EXTRAS = Offered(lambda at: any(each.extra for each in own_powers(at)))


@verb("attack", "attack Brann gob1 wound=light", access="players", secret=True, rolls=True)
class MakeAttack(Command, frozen=True, kw_only=True):
    """Roll an attack and its defence, spend the action, and land the blow.

    Leave out A, and it is whoever has the turn. Leave out NAME, and it is the saved attack that they last used, or else
    their best; plain uses none. Name any saved extra damage too, such as a sneak attack. Modifiers and other words are
    as for check. If you name no defence, a connected player chooses their own, and anyone else uses their best; ask
    waits for a player who is not connected too. Several attacks in one action take the targets in turn. The faces in
    die= go to any check that must come first, as for a wounded attacker, then the attack, any defence or roll to
    confirm a critical, and the damage.
    """

    who: Annotated[CharacterId, OneCharacter("who attacks, or whom", "A", offering=_likely_targets), OR_ACTOR]
    targets: Annotated[tuple[CharacterId, ...], AttackTargets(), Label("Target", after="name")]
    name: Annotated[str | None, Weapon(), ANYWHERE, Offered(has_powers), Label("With", up_front=True)] = None
    """None for their usual attack, and empty for a plain one."""
    extras: Annotated[
        tuple[str, ...], ExtraDamage(), ANYWHERE, _HAS_EXTRAS, RARE, Label("Extra damage", up_front=True)
    ] = ()
    manner: Manner = Manner()

    def _meant(self, scope: Scope) -> tuple[Character, Power, Manner, list[Power]]:
        user, manner = scope.known.characters[self.who], self.manner
        extras = [power_called(scope, user, name) for name in self.extras]
        if self.name is not None:
            return user, power_called(scope, user, self.name), manner, extras
        barred = actions.ruled_out(scope.known, scope.rules, user.id)
        usual = scope.once(
            (MakeAttack, user.id, manner.ranged), lambda: arsenal.usual_attack(scope.rules, user, manner.ranged, barred)
        )
        # The word melee has done its work by picking the attack.
        return user, usual or PLAIN, replace(manner, ranged=None) if usual and not manner.ranged else manner, extras

    def settled(self, scope: Scope) -> Self:
        aiming.attack_rules(scope.rules)
        user, power, manner, extras = self._meant(scope)
        manner.require_fit(scope, user, power, extras)
        return self

    def run(self, call: Call) -> None:
        from session_tui.commands.verbs.combat import casting

        call.require_own([self.who])
        user, power, manner, extras = self._meant(call.scope)
        targets = checking.among_the_living(call.tx, people_aimed_at(call, user, self.targets, power))
        if power.words:
            casting.cast(call, user, power, targets, manner)
        else:
            casting.strike(call, user, power, targets, manner, extras)


@verb(
    "cast",
    "cast Teth Sparks gob*",
    Form("{who} {name}", name=(PowerAfterName(), Offered(has_powers))),
    access="players",
    secret=True,
    rolls=True,
    slow=True,
)
class CastSpell(Command, frozen=True, kw_only=True):
    """Use a saved spell, or one that the ruleset lists. WHO defaults to whoever has the turn.

    It spends the action and any slot, rolls once for all the targets, and has each make its save. A spell that needs
    several successes or turns goes on each time that you cast it, and remembers its targets. adv, dis or cover after
    the name counts for every save, and adv=Orc for that one. A spell may also take a choice, such as cold, or ritual.
    """

    who: Annotated[CharacterId, OneCharacter("who casts"), OR_ACTOR]
    name: Annotated[str, CastablePower(), Label("Spell")]
    targets: Annotated[tuple[CharacterId, ...], SpellTargets(), Label("On", up_front=True)] = ()
    manner: Manner = Manner()

    def settled(self, scope: Scope) -> Self:
        caster = scope.known.characters[self.who]
        self.manner.require_fit(scope, caster, power_called(scope, caster, self.name))
        return self

    def run(self, call: Call) -> None:
        from session_tui.commands.verbs.combat import casting

        call.require_own([self.who])
        power = power_called(call.scope, caster := call.known.characters[self.who], self.name)
        targets = people_aimed_at(call, caster, self.targets, power, spares_user=False)
        casting.cast(call, caster, power, checking.among_the_living(call.tx, targets), self.manner)
