"""The command for checks."""

from collections.abc import Sequence
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.checks import TypedCheck
from session_tui.commands.parameters.people import OR_ONLY_ACTOR, OR_ONLY_OWN, Characters
from session_tui.errors import Incomplete
from session_tui.game.checks import checking
from session_tui.game.checks.preparing import prepare
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import CharacterId
from session_tui.game.requests import additions, asking, joint
from session_tui.game.sheets.skills import skill_and_use
from session_tui.grammar.declaring import NEVER_IMPLIED, Form
from session_tui.rules.model import OPPONENT
from session_tui.structs import replace
from session_tui.text import listed


def _refuse_a_die_for_a_target(call: Call, people: Sequence[CharacterId], typed: Check) -> None:
    """Where the rules fix the target of a roll that waits, as of a death save, a bare number is likelier the die."""
    if call.seat.is_gm and typed.target is not None and isinstance(skill_and_use(call.rules, typed)[1].target, int):
        call.tx.insist(
            f"{call.known.characters[who].name} is asked for this roll, and its {call.rules.target_term} is fixed. "
            f"For what the die shows, write die={typed.target}."
            for who in people
            if asking.asked_for(call.known, who, typed)
        )


def _as_a_contest(call: Call, people: Sequence[CharacterId], typed: Check) -> Command | None:
    """A check that names an opponent and has no target is rolled against them, if the rules say what with."""
    use = skill_and_use(call.rules, typed)[1]
    if not (OPPONENT in typed.characters and use.opposed_by) or (use.target, typed.target) != (None, None):
        return None
    if typed.keep or typed.time is not None or typed.time_class is not None:
        return None
    from session_tui.commands.parameters.contests import Rivalry  # The launch can do without contests.
    from session_tui.commands.verbs.rolling.contests import StartContest

    check = replace(typed, characters={key: who for key, who in typed.characters.items() if key != OPPONENT})
    return StartContest(rivalry=Rivalry(who=tuple(people), check=check, opponents=(typed.characters[OPPONENT],)))


def _refuse_an_opponent_in_vain(call: Call, typed: Check) -> None:
    """With nothing to beat, a check does nothing to the one whom it names."""
    skill, use = skill_and_use(call.rules, typed)
    if OPPONENT in typed.characters and use.target is None and typed.target is None:
        name, ways = call.known.characters[typed.characters[OPPONENT]].name, [f"Give a {call.rules.target_term}"]
        ways += ["put vs before the name"] if use.opposed_by else []
        ways += [f"say what is done: {listed(skill.uses, 'or')}"] if use is skill and skill.uses else []
        raise Incomplete(f"This would do nothing to {name}. {', or '.join(ways)}.")


@verb(
    "check",
    "check Mira dex 15",
    Form("{who} {check}"),
    Form("roll {who} {check}", who=OR_ONLY_ACTOR),
    Form("roll {check} {who}", who=NEVER_IMPLIED),
    access="players",
    secret=True,
    rolls=True,
)
class MakeCheck(Command, frozen=True, kw_only=True):
    """Roll a skill or an ability.

    15, or a word for a difficulty, is the number to meet. +2 or +1d4 adds to the roll, and adv or dis rolls twice.
    Other words pick a use, a speciality, another ability or a circumstance, and rules SKILL lists them. take10 and
    take20 stand for the die, and aid=A,B names helpers. keep=Disguise stores the total, so that a later check can be
    against=Disguise. A check says how long it takes, but does not move the clock. If you had asked for this roll, it
    answers that request.
    """

    who: Annotated[Characters, OR_ONLY_OWN]
    roll: TypedCheck

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        tx, typed = call.tx, self.roll.to_roll(call)
        if contest := _as_a_contest(call, self.who, typed):
            contest.run(call)
            return
        _refuse_a_die_for_a_target(call, self.who, typed)
        # The GM's own target makes it another roll, and so does secrecy.
        is_apart = call.seat.is_gm and (typed.target is not None or tx.secret)
        asked = {who: each for who in self.who if not is_apart and (each := asking.asked_for(call.known, who, typed))}
        for who, request in asked.items():
            asking.answer(tx, tx.state.requests[request.id], typed.without_aid_of(who))
        if rest := [who for who in self.who if who not in asked]:
            additions.note(tx, additions.of_check(typed))
            _refuse_an_opponent_in_vain(call, typed)
            if joint.needed(tx, typed):
                joint.ask(tx, prepare(tx, rest[0], typed))
            else:
                checking.make_checks(tx, rest, typed)
