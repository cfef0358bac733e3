"""Commands for reactions: using one that is on offer, and saying whether to be asked."""

from collections.abc import Iterable
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.people import OR_OWN, Characters, Someone, first_named
from session_tui.commands.parameters.requests import WaitingRequests, chosen
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.combat import casting
from session_tui.errors import Refusal
from session_tui.game.attacks import reactions
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.changes import UseOptions
from session_tui.game.model.ids import RequestId
from session_tui.game.model.powers import ALWAYS, ASK, NEVER
from session_tui.game.model.requests import ReactionRequest
from session_tui.grammar.asking import Pick
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import Label
from session_tui.grammar.kinds import Named, OneOf
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.names import fold
from session_tui.structs import replace

OFFERS = WaitingRequests("reaction to answer", ReactionRequest)


class ReactionName(Named[Scope, str]):
    """One of some reactions, which each subclass lists."""

    usage, what, noun = "REACTION", "a reaction", "reaction"

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        return ((Option(name, name), name) for name in self.options(at))


def _offers_to(scope: Scope, keys: Iterable[RequestId]) -> list[ReactionRequest]:
    """Those requests, and then the others that wait for the same characters."""
    first = [each for each in chosen(scope, list(keys)) if isinstance(each, ReactionRequest)]
    return [*first, *(each for each in reactions.waiting(scope.known) if each.who in {own.who for own in first})]


class OfferedReaction(ReactionName):
    """A reaction that the character is being offered."""

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        offers = _offers_to(at.scope, at.earlier("requests", ()))
        return Lexicon.of(dict.fromkeys(name for each in offers for name in each.powers))


class OwnReaction(ReactionName):
    """Any reaction that the character has."""

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        return Lexicon.of(reactions.settable(at.rules, who) if (who := first_named(at)) else ())


@verb("answer", access="players", rolls=True)
class UseReaction(Command, frozen=True, kw_only=True):
    """With the name of a reaction that is on offer, it uses that, on whoever set it off unless you name targets."""

    requests: Annotated[tuple[RequestId, ...], OFFERS, OFFERS.or_oldest]
    name: Annotated[str, OfferedReaction(), Label("Reaction")]
    targets: Annotated[Characters, Label("On", "whoever set it off")] = ()

    def run(self, call: Call) -> None:
        offers = (each for each in _offers_to(call.scope, self.requests) if self.name in each.powers)
        if self.requests[1:] or (request := next(offers, None)) is None:
            raise Refusal("Name one character who is offered that reaction.")
        casting.react(call, request, self.name, self.targets, UseOptions())


@verb("react", "react Teth Shield always", access="players")
class SetReaction(Command, frozen=True, kw_only=True):
    """Say whether someone is asked about a reaction, always uses it, or never does. A player can for their own.

    With always, a defence is used only when it would help. Each reaction asks until it is set otherwise.
    """

    who: Annotated[Someone, OR_OWN]
    name: Annotated[str, OwnReaction(), Label("Reaction")]
    setting: Annotated[str, OneOf({each: each for each in (ASK, ALWAYS, NEVER)}), Label("Use it")]

    def run(self, call: Call) -> None:
        call.require_own([self.who])
        who = call.tx.character(self.who)
        if self.name not in reactions.settable(call.rules, who):
            raise Refusal(f"{who.name} has no reaction called {self.name}.")
        settings = {key: how for key, how in (who.reacts | {fold(self.name): self.setting}).items() if how != ASK}
        call.tx.update(replace(who, reacts=settings))
        call.tx.record(Deed("reaction-set", actor(who), name=self.name, how=self.setting))
