"""The verb for checks."""

from collections.abc import Sequence

from session_tui.commands.call import Call
from session_tui.commands.parsing.check_words import read_check
from session_tui.commands.parsing.skill_words import names_a_skill, skill_options
from session_tui.commands.verb import verb
from session_tui.errors import Incomplete
from session_tui.game.checks import checking
from session_tui.game.checks.model import Check
from session_tui.game.checks.skills import skill_and_use
from session_tui.game.requests import additions, asking, joint
from session_tui.rules.model import OPPONENT
from session_tui.text import listed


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


def _refuse_a_die_for_a_target(call: Call, people: Sequence[str], typed: Check) -> None:
    """Where the rules fix the target of a roll that waits, as of a death save, a bare number is likelier the die."""
    if call.seat.is_gm and typed.target is not None and isinstance(skill_and_use(call.rules, typed)[1].target, int):
        call.tx.insist(
            f"{call.known.characters[who].name} is asked for this roll, and its {call.rules.target_term} is fixed. "
            f"For what the die shows, write die={typed.target}."
            for who in people
            if asking.asked_for(call.known, who, typed)
        )


def _refuse_a_name_in_vain(call: Call, typed: Check, keys: Sequence[str]) -> None:
    """With nothing to beat, a check does nothing to the one whom it names."""
    skill, use = skill_and_use(call.rules, typed)
    for role, who in typed.characters.items() if use.target is None else ():
        if role == OPPONENT or not any(role.startswith(key) for key in keys):
            name, ways = call.known.characters[who].name, [f"Give a {call.rules.target_term}"]
            ways += ["put vs before the name"] if use.opposed_by else []
            ways += [f"say what is done: {listed(skill.uses, 'or')}"] if use is skill and skill.uses else []
            raise Incomplete(f"This would do nothing to {name}. {', or '.join(ways)}.")


@verb(
    "check WHO SKILL [WORDS] [TARGET] [(DC)] [+N] [KEY=VALUE] [take10|take20] [aid=A,B]",
    "check Mira dex 15",
    access="players",
    secret=True,
    first="character",
)
def check(call: Call) -> None:
    """Roll a skill or an ability.

    15, or a word for a difficulty, is the number to meet. +2 or +1d4 adds to the roll, and adv or dis rolls twice.
    Other words pick a use, a speciality, another ability or a circumstance, and rules SKILL lists them. keep=Disguise
    stores the total, so that a later check can be against=Disguise. A check says how long it takes, but does not move
    the clock. If you had asked for this roll, it answers that request.
    """
    people = take_rollers(call)
    call.require_own(people)
    keys = [word.key for word in call.words if word.key]
    tx, typed = call.tx, read_check(call, people[0])
    _refuse_a_die_for_a_target(call, people, typed)
    # The GM's own target makes it another roll, and so does secrecy.
    is_apart = call.seat.is_gm and (typed.target is not None or tx.secret)
    asked = {who: request for who in people if not is_apart and (request := asking.asked_for(call.known, who, typed))}
    for who, request in asked.items():
        asking.answer(tx, tx.state.requests[request.id], typed.without_aid_of(who))
    rest = [who for who in people if who not in asked]
    additions.note(tx, additions.of_check(typed) if rest else ())
    if rest and typed.target is None:
        _refuse_a_name_in_vain(call, typed, keys)
    if rest and joint.needed(tx, typed):
        joint.ask(tx, checking.prepare(tx, rest[0], typed))
    elif rest:
        checking.make_checks(tx, rest, typed)
