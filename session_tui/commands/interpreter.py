"""Running a command against a draft of the state. Nothing here saves anything."""

from collections.abc import Callable
from dataclasses import dataclass

from session_tui.commands.call import Call
from session_tui.commands.command import Command
from session_tui.commands.parameters.spells import give_ids_to_spells
from session_tui.commands.parser import LineReader, not_allowed
from session_tui.commands.registry import SECTIONS
from session_tui.commands.scope import Scope, scope_of
from session_tui.commands.services import Services
from session_tui.commands.verb_info import is_allowed
from session_tui.dice.cup import Chance, Cup, middle_face
from session_tui.errors import Missing, Refusal
from session_tui.game.attacks import reacting
from session_tui.game.attacks.long_castings import land_castings
from session_tui.game.combat import surrounding, turns
from session_tui.game.harm import moments
from session_tui.game.model.ids import CharacterId
from session_tui.game.requests import additions, costs
from session_tui.game.seat import Seat
from session_tui.game.tasks import halting
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


@dataclass
class Interpreter:
    """Runs what one seat asks for, for a preview as for real."""

    services: Services
    seat: Seat
    chance: Chance
    previewing: bool = False
    on_progress: Callable[[float], None] | None = None
    surveying: bool = False
    """The cup is to list the dice that could be typed."""
    taken_for: type[Command] | None = None
    """The kind of command that was asked for, even if it was then refused."""

    def run(self, asked: str | Command) -> Call:
        """Run a command, or the one that a line means."""
        scope = scope_of(self.services, self.seat)
        if self.seat.role == "player" and scope.own is None:
            raise Refusal("Your character is no longer in this game.")
        command = self._parse(asked, scope) if isinstance(asked, str) else asked.settled(scope)
        self.taken_for = type(command)
        if self._is_players_own_roll and (command.faces or command.totals):
            # Which rolls come about can depend on secrets, so their dice are judged by what the player knows.
            replace(self, chance=middle_face, previewing=True)._perform(command, scope)
        return self._follow(self._perform(command, scope))

    def _parse(self, line: str, scope: Scope) -> Command:
        reader = LineReader(line, scope)
        try:
            return reader.command()
        finally:
            self.taken_for = reader.taken_for

    @property
    def _is_players_own_roll(self) -> bool:
        return not self.seat.is_gm and not self.previewing

    def _follow(self, call: Call) -> Call:
        """The call itself or, after `as`, the one that it hands to another seat."""
        if call.handover is None:
            return call
        seat, line = call.handover
        other = replace(self, seat=seat)
        try:
            return other.run(line)
        finally:
            self.taken_for = other.taken_for or self.taken_for

    def _perform(self, command: Command, scope: Scope) -> Call:
        if not is_allowed(command.declared.access, self.seat, scope.has_folder):
            raise not_allowed(type(command), self.seat)
        services, scope.sections = self.services, SECTIONS
        state = scope.known if self.previewing else services.campaign.head.state
        tx = Transaction(
            state.draft(),
            services.rules,
            Cup(self.chance, command.faces, command.totals, None if self.seat.is_gm else self.seat.character),
            self.seat,
            force=command.force,
            secret=command.secret,
            previewing=self.previewing,
            present=services.present,
            on_progress=self.on_progress,
            unshelve=services.campaign.unshelve,
            binder=services.binder,
        )
        tx.cup.lenient = self._is_players_own_roll
        if self.surveying:
            tx.cup.begin_survey()
        call = Call(tx, scope, services)
        _judge_general_words(call, command)
        try:
            command.run(call)
        except Refusal as refusal:
            if tx.missing and not self.previewing and not isinstance(refusal, Missing):
                raise Missing(f"{refusal} {tx.missing}") from None
            raise
        call.is_deferred = bool(call.when_sent or call.after_save)
        if call.reverses is None:
            land_castings(tx, state)
            reacting.settle(tx)
            additions.tell(tx)
            costs.attach(tx, state)
            moments.settle(tx)
            surrounding.catch_newcomers(tx, state)
            reacting.settle(tx)
            halting.halt_the_unable(tx)
            if tx.state.apart:
                from session_tui.game import scenes

                scenes.settle(tx, state)
            turns.settle_shown_turn(tx.state)
        if tx.missing and tx.state != state:
            raise Missing(tx.missing)
        if call.reverses is None:
            call.when_sent.append(lambda _: give_ids_to_spells(tx, state.characters))
        call.when_sent.append(lambda _: _warn_of_unused_dice(tx))
        return call


def _judge_general_words(call: Call, command: Command) -> None:
    if command.force or command.secret:
        call.require_gm("force" if command.force else "secret")
    if command.secret and not command.declared.secret:
        raise Refusal(f"{command.opening} cannot be kept secret. A check, roll, effect, task or contest can be.")
    call.require_own(CharacterId(each.owner) for each in (*command.faces, *command.totals) if each.owner)


def _warn_of_unused_dice(tx: Transaction) -> None:
    for key, unused in (("die", tx.cup.faces), ("total", tx.cup.totals)):
        if unused:
            tx.warnings.append(f"No roll took {key}={','.join(str(each.number) for each in unused)}.")
