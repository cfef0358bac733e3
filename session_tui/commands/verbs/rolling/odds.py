"""The verb that gives the chances of a check, a contest, an attack or a whole fight."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.check_words import read_check
from session_tui.commands.parsing.skill_words import names_a_skill
from session_tui.commands.parsing.words import text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.combat import attacks
from session_tui.commands.verbs.rolling import contests
from session_tui.commands.verbs.rolling.checks import take_rollers
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.game.checks import checking, narration, odds
from session_tui.game.checks.plan import Plan
from session_tui.game.combat.model import Turn
from session_tui.rules.model import FAILURE, MISHAP, SUCCESS
from session_tui.structs import replace


def _odds_fields(plan: Plan) -> dict[str, float | None]:
    fields: dict[str, float | None] = {"modifier": plan.modifier, "target": plan.target}
    if plan.target is not None:
        chances = odds.outcome_chances(plan, plan.target)
        fields |= {key: float(chances.get(key, 0)) for key in (SUCCESS, FAILURE, MISHAP, *plan.use.outcomes)}
    return fields


def _is_about_a_fight(call: Call) -> bool:
    """Unless it is a check by someone who is called Fight."""
    first = call.words.peek()
    if first is None or first.keyword != "fight":
        return False
    return not (call.is_full_name(first) and names_a_skill(call.rules, call.words.peek(1)))


def _names_only_an_encounter(call: Call) -> bool:
    titles = ((each.title, each.id) for each in call.known.encounters.values())
    return not call.is_someone(call.words.peek()) and bool(call.words and names.matches(text_of(call.words), titles))


def _fight_odds(call: Call) -> None:
    call.require_gm("odds fight")
    state, encounter = call.tx.state, None
    call.words.offer(() if call.words else (each.title for each in state.encounters.values()))
    if call.words:
        typed, titles = call.words.text(), state.encounters.items()
        encounter = state.encounters[names.pick(typed, ((each.title, key) for key, each in titles), "encounter")]
    call.forecast(f"Play out {encounter.title if encounter else 'the fight'} many times. Nothing changes.")

    def play(_: World) -> None:
        from session_tui.game.simulation import lineup, running  # Only this verb pays for loading them.
        from session_tui.views.fight_odds import odds_lines

        sides = lineup.line_up(state, call.rules, encounter, call.services.bestiary.index(state.bestiary))
        if call.services.has_screen(call.seat):  # It shows the figure as it grows, and nobody waits.
            call.reply.fight_odds_of = sides.known.title
            return
        figure = running.OddsRun(sides).wait()
        call.reply.shown += odds_lines(figure)
        call.reply.extra["fight_odds"] = figure

    call.when_sent.append(play)


@verb("odds WHO SKILL ...", "odds Brann str 15", access="players", secret=True, first="character")
def odds_(call: Call) -> None:
    """Give the exact chances of a check, a contest (with vs) or an attack (odds attack A B), and change nothing.

    For the GM, odds fight plays out the fight many times, and odds ENCOUNTER a prepared one.
    """
    if (_is_about_a_fight(call) and call.words.skip("fight")) or _names_only_an_encounter(call):
        _fight_odds(call)
        return
    tx = replace(call.tx.trial(call.known), previewing=True, secret=False, present=frozenset())
    is_attack = call.words.skip("attack")
    if is_attack or any(word.keyword == "vs" for word in call.words):
        # Whoever asks is given the turn, since odds do not wait for it.
        if tx.state.turn and call.seat.character in tx.state.combatants:
            tx.state.turn = Turn(round=tx.state.turn.round, who=call.seat.character)
            tx.update(replace(tx.state.combatants[call.seat.character], spent=()))
        (attacks.attack if is_attack else contests.contest).run(replace(call, tx=tx))
        call.words.finish()
        if not tx.forecasts:
            raise Refusal("That needs no roll, so it has no odds.")
        for line in tx.forecasts:
            call.show(line)
        return
    people = take_rollers(call)
    asked = read_check(call, people[0])
    for who in people:
        if not call.seat.is_gm and tx.character(who).npc:
            raise Refusal("Only the GM knows an NPC's odds.")
        plan = checking.prepare(tx, who, asked.without_aid_of(who))
        call.show(narration.forecast(tx, plan))
        if who == people[0]:
            call.reply.extra["odds"] = (
                {"modifier": plan.modifier} if narration.is_veiled(tx, plan) else _odds_fields(plan)
            )
