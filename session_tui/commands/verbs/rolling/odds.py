"""The commands that give the chances of a check, a contest, an attack, a whole fight or the coming days."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.checks import TypedCheck
from session_tui.commands.parameters.contests import Rivalry
from session_tui.commands.parameters.moments import HowFarAhead
from session_tui.commands.parameters.people import OR_ONLY_OWN, Characters
from session_tui.commands.parameters.titled import Titled
from session_tui.commands.verbs.combat.attacks import MakeAttack
from session_tui.commands.verbs.rolling.contests import StartContest
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of, moment
from session_tui.game.checks.preparing import prepare
from session_tui.game.model.combat import Turn
from session_tui.game.model.ids import NO_ENCOUNTER, EncounterId
from session_tui.game.plans import odds
from session_tui.game.plans.plan import Plan
from session_tui.game.rolls import narration
from session_tui.game.transaction import Transaction
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.declaring import Form, Label
from session_tui.grammar.kinds import Nested
from session_tui.rules.model import FAILURE, MISHAP, SUCCESS
from session_tui.structs import replace


def _trial(call: Call) -> Transaction:
    """A draft of what the seat knows, in which nothing is rolled and nobody is asked."""
    return replace(call.tx.trial(call.known), previewing=True, secret=False, present=frozenset())


def _odds_fields(plan: Plan) -> dict[str, float | None]:
    fields: dict[str, float | None] = {"modifier": plan.modifier, "target": plan.target}
    if plan.target is not None:
        chances = odds.outcome_chances(plan, plan.target)
        fields |= {key: float(chances.get(key, 0)) for key in (SUCCESS, FAILURE, MISHAP, *plan.use.outcomes)}
    return fields


@verb("odds", "odds Brann str 15", access="players", secret=True)
class TellCheckOdds(Command, frozen=True, kw_only=True):
    """Give the exact chances of a check, a contest (with vs) or an attack (odds attack A B), and change nothing."""

    who: Annotated[Characters, OR_ONLY_OWN]
    roll: TypedCheck

    def run(self, call: Call) -> None:
        tx, asked = _trial(call), self.roll.to_roll(call)
        for who in self.who:
            if not call.seat.is_gm and tx.character(who).npc:
                raise Refusal("Only the GM knows an NPC's odds.")
            plan = prepare(tx, who, asked.without_aid_of(who))
            call.show(narration.forecast(tx, plan))
            if who == self.who[0]:
                is_veiled = narration.is_veiled(tx, plan)
                call.reply.extra["odds"] = {"modifier": plan.modifier} if is_veiled else _odds_fields(plan)


def _show_chances_of(call: Call, command: Command) -> None:
    tx, own = _trial(call), call.seat.character
    # Whoever asks is given the turn, since odds do not wait for it.
    if tx.state.turn and own in tx.state.combatants:
        tx.state.turn = Turn(round=tx.state.turn.round, who=own)
        tx.update(replace(tx.state.combatants[own], spent=()))
    command.run(replace(call, tx=tx))
    if not tx.forecasts:
        raise Refusal("That needs no roll, so it has no odds.")
    for line in tx.forecasts:
        call.show(line)


@verb("odds", access="players", secret=True)
class TellContestOdds(Command, frozen=True, kw_only=True):
    rivalry: Rivalry

    def run(self, call: Call) -> None:
        _show_chances_of(call, StartContest(rivalry=self.rivalry))


@verb("odds", access="players", secret=True)
class TellAttackOdds(Command, frozen=True, kw_only=True):
    attack: Annotated[MakeAttack, Nested(MakeAttack, usage="attack [A] B [WORDS]", what="attack")]

    def run(self, call: Call) -> None:
        _show_chances_of(call, self.attack)


@verb("odds fight", "", Form("odds {encounter}"), secret=True)
class TellFightOdds(Command, frozen=True, kw_only=True):
    """For the GM, odds fight plays out the fight many times, and odds ENCOUNTER a prepared one."""

    encounter: Annotated[EncounterId, Titled("encounter", lambda at: at.scope.known.encounters.values())] = NO_ENCOUNTER

    def run(self, call: Call) -> None:
        state = call.tx.state
        encounter = state.encounters[self.encounter] if self.encounter else None
        call.forecast(f"Play out {encounter.title if encounter else 'the fight'} many times. Nothing changes.")

        def play(_: World) -> None:
            from session_tui.game.simulation import lineup, playing, running  # Only this verb pays for loading them.
            from session_tui.views.fight_odds import odds_lines

            sides = lineup.line_up(state, call.rules, encounter, call.services.bestiary.index(state.bestiary))
            if call.services.has_screen(call.seat):  # It shows the figure as it grows, and nobody waits.
                call.reply.odds_of = sides.known.title
                return
            figure = running.OddsRun(playing.study(sides)).wait()
            call.reply.shown += odds_lines(figure)
            call.reply.extra["fight_odds"] = figure

        call.when_sent.append(play)


@verb("odds advance", "odds advance 3w")
class TellForecast(Command, frozen=True, kw_only=True):
    """odds advance is a forecast of that time: which tasks get done and when, and who runs out of money or food.

    It takes stalled work to be resumed at once, and runs past reminders.
    """

    time: Annotated[SpanText, HowFarAhead(), Label("How far ahead")]

    def run(self, call: Call) -> None:
        state, calendar = call.tx.state, calendar_of(call.tx.state, call.rules)
        goal = call.clock_after(self.time)
        call.forecast(f"Play out the time to {moment(calendar, goal)} many times. Nothing changes.")

        def play(_: World) -> None:
            from session_tui.game.simulation import forecast, running
            from session_tui.views.forecast import forecast_lines

            study = forecast.study(state, call.rules, goal, call.tx.shelf_item)
            if call.services.has_screen(call.seat):
                call.reply.odds_of = goal
                return
            figure = call.reply.extra["forecast"] = running.OddsRun(study).wait()
            call.reply.shown += forecast_lines(figure, calendar, state.clock)

        call.when_sent.append(play)
