"""The command that uses a thing which has charges or casts spells, such as a wand."""

from collections.abc import Iterable
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.held_things import HeldName
from session_tui.commands.parameters.manner import Manner
from session_tui.commands.parameters.people import OR_ACTOR, OneCharacter, first_named
from session_tui.commands.parameters.powers import OwnPower, power_pick
from session_tui.commands.parameters.targets import people_aimed_at
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.combat import casting
from session_tui.commands.verbs.combat.attacks import SpellTargets
from session_tui.errors import Incomplete, Refusal
from session_tui.game.attacks import paying, using
from session_tui.game.characters import actions
from session_tui.game.checks import checking
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, granted, item_spells, pools
from session_tui.game.sheets import wares
from session_tui.grammar.asking import Asking, Pick
from session_tui.grammar.declaring import ANYWHERE, Label
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor
from session_tui.grammar.kinds import Count
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.quoting import command
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import listed

MAX_CHARGES_USED = 100


def _powers_in(rules: Ruleset, who: Character | None, thing: str) -> list[Power]:
    return [each for each in arsenal.powers_of(rules, who) if each.pool == thing] if who else []


class ChargedThing(HeldName):
    """Something held that has charges or casts spells."""

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        names = super().lexicon(at).names
        return Lexicon.of(name for name in names if wares.is_charged(at.rules, name))

    def read(self, at: Cursor[Scope]) -> list[Match[str]]:
        return at.look_up(self.lexicon(at), whole_only=at.word.keyword in at.keywords)

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        return (each for each in super().picks(at) if wares.is_charged(at.rules, each[1]))


class PowerOfThing(OwnPower):
    """One of the spells or powers of the thing that was named."""

    usage, what, noun = "SPELL", "its spell", "spell"

    def _among(self, at: Context[Scope]) -> list[Power]:
        return _powers_in(at.rules, first_named(at), at.earlier("thing"))

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        ware = wares.named(at.rules, at.earlier("thing") or "")
        return Lexicon.of([each.name for each in self._among(at)] or (ware.casts if ware else ()))

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return self.lexicon(at).names

    def ask(self, at: Asking[Scope]) -> str | None:
        among = self._among(at)
        return at.but(is_required=True, usual=among[0].name).choice([*map(power_pick, among)]) if among else None


@verb("use", access="players", secret=True, rolls=True)
class UseCharges(Command, frozen=True, kw_only=True):
    """A wand or the like casts its spell and spends charges, as in use Wren wand x2 on Ogre. Dawn brings some back."""

    who: Annotated[CharacterId, OneCharacter("who uses it"), OR_ACTOR]
    thing: Annotated[str, ChargedThing(), Label("Item")]
    name: Annotated[str, PowerOfThing(), Label("Spell", up_front=True)] = ""
    count: Annotated[int | None, Count(MAX_CHARGES_USED), ANYWHERE, Label("Charges", "the least", up_front=True)] = None
    targets: Annotated[tuple[CharacterId, ...], SpellTargets(), Label("On", up_front=True)] = ()
    manner: Manner = Manner()

    def settled(self, scope: Scope) -> Self:
        user = scope.known.characters[self.who]
        among = [each for each in _powers_in(scope.rules, user, self.thing) if self.name in ("", each.name)]
        if len(among) != 1:
            return self
        self.manner.require_fit(scope, user, among[0])
        return replace(self, name=among[0].name)

    def _at_level(self, call: Call, user: Character, power: Power) -> Manner:
        """Each charge beyond the least raises the spell by a level."""
        if self.count is None or self.count == power.cost:
            return self.manner
        how = item_spells.casting_of(call.rules, user, power)
        if self.manner.slot or not (how and power.cost < self.count <= how.most):
            most = f" to {how.most}" if how and how.most else ""
            raise Refusal(f"{power.name} takes {power.cost}{most} of the charges of {self.thing}.")
        return replace(self.manner, slot=power.level + self.count - power.cost)

    def _spend_alone(self, call: Call, user: Character) -> None:
        """For a thing whose effect is left to the GM."""
        ware, pool = wares.named(call.rules, self.thing), pools.named(call.rules, user, self.thing)
        if not (ware and pool):
            raise Refusal(f"{self.thing} casts nothing that {call.rules.name} lists.")
        if self.targets or self.manner != Manner():
            raise Refusal(f"The GM judges what {self.thing} does, so give only how many charges, such as x2.")
        using.require_able(call.tx, user)
        actions.spend_on_own_turn(call.tx, user.id, ware.action, self.thing)
        paying.spend(call.tx, user.id, pool, self.count or 1)
        call.tx.record(Deed("remarked", actor(user), text=ware.notes), user.unseen)

    def run(self, call: Call) -> None:
        call.require_own([self.who])
        user = call.known.characters[self.who]
        stacks = [each for each in user.items if each.name == self.thing]
        if all(each.secret for each in stacks) and not user.npc:
            raise Refusal(f"{user.name} does not know of {self.thing} yet.", advice="Repeat its item line with openly.")
        if all(wares.is_dormant(call.rules, each) for each in stacks):
            advice = f"First: {command('wear', user.name, self.thing)}"
            raise Refusal(f"{self.thing} works only for someone who wears it or is attuned to it.", advice=advice)
        among = _powers_in(call.rules, user, self.thing)
        if not among:
            self._spend_alone(call, user)
        elif power := next((each for each in among if each.name == self.name), None):
            targets = checking.among_the_living(call.tx, people_aimed_at(call, user, self.targets, power, False))
            if granted.takes_an_amount(call.rules, user, power):
                casting.cast(call, user, replace(power, cost=self.count or 1), targets, self.manner)
            else:
                casting.cast(call, user, power, targets, self._at_level(call, user, power))
        else:
            raise Incomplete(f"Say which: {listed([each.name for each in among], 'or', most=20)}.")
