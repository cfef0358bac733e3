"""Commands for effects."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.effects import AnyEffect, EffectTakenAway, EffectTerms, HeldEffect, KnownEffect
from session_tui.commands.parameters.people import OR_ONLY_OWN, Characters, DeadOrAlive
from session_tui.commands.parameters.secrecy import Openly, keeps_secret
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.characters import effects
from session_tui.game.combat import fight
from session_tui.game.sheets import conditions
from session_tui.grammar.declaring import Form, Label
from session_tui.grammar.kinds import OrWord
from session_tui.grammar.vocabulary import BEING
from session_tui.names import fold

MAX_NAMES_KEPT = 100


def _is_no_slip(command: "GiveNamedEffect", scope: Scope) -> bool:
    """After a bare name, an effect needs its time unless it is one of the game's conditions."""
    return bool(command.terms.time or command.terms.until or conditions.key_named(scope.rules.conditions, command.name))


@verb(
    "effect",
    "effect gob2 shaken 3r -2",
    Form("{who} {name}", _is_no_slip, name=KnownEffect()),
    Form(f"{{who}} {'|'.join(BEING)} {{name}}", _is_no_slip, name=KnownEffect()),
    secret=True,
)
class GiveNamedEffect(Command, frozen=True, kw_only=True):
    """Give an effect or a condition, with or without a time. gob2 prone is short for a condition.

    A condition brings its own rules, and a modifier that you type replaces the condition's. A modifier counts for all
    checks, unless on= names skills, checks, stats such as ac, abilities, damage, or attackers (whoever attacks them),
    or max-hp. With once, the first roll that it counts for uses it up. resists=fire halves that damage.
    until=Mira lasts to the end of Mira's next turn. damage= and heals= come at the start of each of their turns, and
    save= with dc= gives a roll to end it at the end of each. With by=Teth it ends if Teth falls. Add concentration, and
    it also ends if Teth loses that. Effects of one name do not add up: the strongest counts. One that they have
    only in secret stays secret, unless you add openly.
    """

    who: Characters
    name: Annotated[str, AnyEffect(), Label("Effect")]
    terms: EffectTerms = EffectTerms()
    openly: Openly = False

    def run(self, call: Call) -> None:
        tx, new = call.tx, self.terms.effect(call.rules, self.name)
        self.terms.bonus.require_hideable(tx.secret)
        if new.until:
            fight.place_of(tx, new.until)
        if all(effects.is_spared(tx, who, new) for who in self.who):
            tx.insist(f"{tx.character(who).name} is immune to being {new.name}." for who in self.who)
        for who in map(tx.character, self.who):
            is_secret = keeps_secret(call, effects.has_only_in_secret(tx.rules, who, self.name), self.openly)
            if is_secret and not tx.secret:
                tx.warn(f"{who.name}'s {new.name} is secret, and so is this. For players to see it, add openly.")
            with tx.secretly(is_secret):
                seconds = call.seconds(self.terms.time) if self.terms.time else None
                effects.give(tx, who.id, new, seconds, may_lower=True)
        if not new.condition and new.name not in tx.state.effect_names:
            tx.state.effect_names = (*tx.state.effect_names[1 - MAX_NAMES_KEPT :], new.name)


@verb("clear", "clear gob2 shaken", Form("{who} {name}", name=EffectTakenAway()), access="players")
class EndEffect(Command, frozen=True, kw_only=True):
    """End an effect now.

    A player can end one that their character keeps up, or a condition that ends at will, as by standing up.
    """

    who: Annotated[DeadOrAlive, OR_ONLY_OWN]
    name: Annotated[str | None, OrWord(HeldEffect(), all=None).labelled(all="All of them"), Label("Effect")]

    def run(self, call: Call) -> None:
        from session_tui.game.characters import letting_go

        if not any(call.known.characters[who].effects for who in self.who):
            raise Refusal("There is no effect to clear.")
        if not call.seat.is_gm:
            if self.name is None:
                raise Refusal("Only the GM can clear all. Name the effect.")
            for who in self.who:
                letting_go.end(call.tx, call.known, who, self.name)
            return
        for who in self.who:
            effects.end_where(call.tx, lambda each: self.name is None or fold(each.name) == fold(self.name), only=who)
