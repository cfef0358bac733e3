"""Verbs for checks and their odds."""

from session_tui.commands.call import Call
from session_tui.commands.parsing.check_words import read_check
from session_tui.commands.parsing.skill_words import names_a_skill, skill_options
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.commands.verbs import attacks, contests
from session_tui.dice.cup import Cup, middle_face
from session_tui.errors import Refusal
from session_tui.game.checks import checking, narration, odds
from session_tui.game.checks.plan import Plan
from session_tui.game.combat.model import Turn
from session_tui.game.requests import asking, joint
from session_tui.game.transaction import Transaction
from session_tui.rules.model import FAILURE, MISHAP, SUCCESS
from session_tui.structs import replace


def take_rollers(call: Call) -> list[str]:
    """Who rolls. A player may leave out their own name."""
    word = call.words.peek()
    if call.seat.role == "player":
        if word is None:
            call.words.offer(skill_options(call.rules))
        is_skill_next = names_a_skill(call.rules, call.words.peek(1))
        if not call.is_someone(word) or (names_a_skill(call.rules, word) and not is_skill_next):
            return [call.seat.character]
    return call.take_characters()


@verb(
    "check WHO SKILL [WORDS] [TARGET] [(DC)] [+N] [KEY=VALUE] [take10|take20] [aid=A,B]",
    "check Mira dex 15",
    access="players",
    secret=True,
    first="character",
)
def check(call: Call) -> None:
    """Roll a skill or an ability.

    WORDS pick a use, speciality, key ability or circumstance; rules SKILL lists them. A bare number or a difficulty is
    the base target, and a signed number modifies the roll. keep=TITLE stores the total, and against=TITLE uses it as a
    target. A check reports the time that it takes, but does not move the clock. +1d4 adds dice, and adv or dis rolls
    twice. If the roll was asked for, this answers the request.
    """
    people = take_rollers(call)
    call.require_own(people)
    tx, typed = call.tx, read_check(call, people[0])
    # The GM's own target makes it another roll, and so does secrecy.
    is_apart = call.seat.is_gm and (typed.target is not None or tx.secret)
    asked = {who: request for who in people if not is_apart and (request := asking.asked_for(call.known, who, typed))}
    for who, request in asked.items():
        asking.answer(tx, tx.state.requests[request.id], typed.without_aid_of(who))
    rest = [who for who in people if who not in asked]
    if rest and joint.needed(tx, typed):
        joint.ask(tx, checking.prepare(tx, rest[0], typed))
    elif rest:
        checking.make_checks(tx, rest, typed)


def _odds_fields(plan: Plan) -> dict[str, float | None]:
    fields: dict[str, float | None] = {"modifier": plan.modifier, "target": plan.target}
    if plan.target is not None:
        chances = odds.outcome_chances(plan, plan.target)
        fields |= {key: float(chances.get(key, 0)) for key in (SUCCESS, FAILURE, MISHAP, *plan.use.outcomes)}
    return fields


@verb("odds WHO SKILL ...", "odds Brann str 15", access="players", secret=True, first="character")
def odds_(call: Call) -> None:
    """Give the exact chances of a check, a contest (with vs) or an attack (odds attack A B), and change nothing."""
    tx = Transaction(call.known.draft(), call.rules, Cup(middle_face), call.seat, call.tx.force, previewing=True)
    is_attack = (call.words.peek() or Word("")).keyword == "attack" and call.words.maybe() is not None
    if is_attack or any(word.keyword == "vs" for word in call.words):
        # Whoever asks is given the turn, since odds do not wait for it.
        if tx.state.turn and call.seat.character in tx.state.combatants:
            tx.state.turn = Turn(round=tx.state.turn.round, who=call.seat.character)
            tx.update(replace(tx.state.combatants[call.seat.character], spent=()))
        (attacks.attack if is_attack else contests.contest).run(replace(call, tx=tx))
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
