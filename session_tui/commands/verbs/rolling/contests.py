"""Commands for contests."""

from collections.abc import Iterator
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.checks import to_roll
from session_tui.commands.parameters.contests import Rivalry, usual_opposition
from session_tui.commands.parameters.people import OR_ONLY_ACTOR, OneCharacter
from session_tui.commands.parameters.titled import Titled
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.checks import checking
from session_tui.game.contests import crowds, exchanges
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.contests import Contest
from session_tui.game.model.ids import CharacterId, ContestId
from session_tui.game.plans.plan import aimed_at
from session_tui.game.requests import additions, joint
from session_tui.grammar.declaring import NEVER_IMPLIED, Form, Implied, Label
from session_tui.grammar.kinds import Flag
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.setting import Context
from session_tui.structs import replace


def _second_check(call: Call, rivalry: Rivalry) -> Check:
    usual = usual_opposition(call.rules, rivalry.check)
    theirs = to_roll(call, rivalry.opposing or usual)
    if call.seat.is_gm:
        return theirs
    if theirs not in (usual, Check(skill=theirs.skill, ability=theirs.ability)):
        raise Refusal("Only the GM can give the other side words or modifiers.")
    if rivalry.wins_needed > 1 or rivalry.title or rivalry.time:
        raise Refusal("Only the GM can start a contest of several exchanges.")
    return replace(theirs, forced=True, openly=True)  # The player has said what the other side does.


@verb(
    "contest",
    "contest Brann str vs Guard",
    Form("{who} {check}"),
    Form("roll {who} {check}", who=OR_ONLY_ACTOR),
    Form("roll {check} {who}", who=NEVER_IMPLIED),
    access="players",
    secret=True,
)
class StartContest(Command, frozen=True, kw_only=True):
    """Roll one skill against another.

    Each side takes the words of check. Leave out B's skill, and it is the one that opposes A's. wins=3, or (3), makes
    it first to three: one exchange is rolled now, and again rolls the next. With time=, the later ones come as the
    clock moves. Against several, A rolls once, and each of them must meet that total. If A is several too, their worst
    total counts.
    """

    rivalry: Rivalry

    def run(self, call: Call) -> None:
        tx, rivalry = call.tx, self.rivalry
        band = checking.among_the_able(tx, rivalry.who, rivalry.check)
        call.require_own(band)
        first, second = to_roll(call, rivalry.check), _second_check(call, rivalry)
        wins, every = rivalry.wins_needed, call.seconds(rivalry.time) if rivalry.time else None
        own, theirs = exchanges.roles_for(call.rules, first, every)
        others = tuple(checking.among_the_able(tx, rivalry.opponents, second))
        first, second = aimed_at(call.rules, first, others), aimed_at(call.rules, second, band)
        lead = checking.prepare(tx, band[0], first.without_aid_of(band[0]), own)
        rivals = [checking.prepare(tx, who, second, theirs) for who in others]
        if lead.use.dice not in (lead.skill.dice, rivals[0].use.dice):
            tx.insist([f"{lead.title} rolls {lead.dice.text}, so it cannot be set against {rivals[0].dice.text}."])
        unusual = second.skill != usual_opposition(call.rules, first).skill
        additions.note(tx, [*additions.of_check(first), *([f"vs {second.skill}"] if unusual else [])])
        if joint.needed(tx, first, others):
            joint.ask(tx, lead, others, second)
        elif len(others) == len(band) == 1:
            exchanges.start(tx, lead, rivals[0], rivalry.title, wins, every)
        elif wins > 1 or every or rivalry.title:
            raise Refusal("Against several there is one roll each, so leave out the wins, the title and the time.")
        else:
            companions = [checking.prepare(tx, who, first.without_aid_of(who), own) for who in band[1:]]
            crowds.set_against(tx, [lead, *companions], rivals)


def _pending(at: Context[Scope]) -> list[Contest]:
    return [each for each in at.scope.known.contests.values() if each.is_open]


PendingContest = Annotated[ContestId, Titled("pending contest", _pending)]


def _still_pending(call: Call, key: ContestId) -> Contest:
    contest = call.known.contests.get(key)
    if contest is None or not contest.is_open:
        raise Refusal("There is no such pending contest.")
    return contest


@verb("again", "again Drinking", secret=True)
class RollExchange(Command, frozen=True, kw_only=True):
    """Roll a contest's next exchange, or all that remain."""

    contest: Annotated[PendingContest, Implied(lambda at: _pending(at)[0].id if len(_pending(at)) == 1 else None)]
    to_the_end: Annotated[bool, Flag("all"), Label("Roll to the end")] = False

    def run(self, call: Call) -> None:
        pending = _still_pending(call, self.contest)
        if call.tx.secret and not pending.secret:
            raise Refusal("Players see this contest's score, so its exchanges cannot be secret.")
        exchanges.again(call.tx, pending, self.to_the_end)


def _contestants(at: Context[Scope]) -> Iterator[Character]:
    known = at.scope.known
    return (known.characters[side.who] for side in known.contests[at.earlier("contest")].sides)


class Contestant(OneCharacter):
    """One of those in the contest that the line has named."""

    noun, is_independent = "side", False

    def lexicon(self, at: Context[Scope]) -> Lexicon[CharacterId]:
        return Lexicon((who.name, who.id) for who in _contestants(at))


@verb("concede", "concede Drinking Guard")
class Concede(Command, frozen=True, kw_only=True):
    """End a contest with one side giving in."""

    contest: PendingContest
    who: Annotated[CharacterId, Contestant("who gives in", offering=_contestants)]

    def run(self, call: Call) -> None:
        pending = _still_pending(call, self.contest)
        sides = [side.who for side in pending.sides]
        if self.who not in sides:
            raise Refusal(f"{call.tx.character(self.who).name} is not in that contest.")
        exchanges.concede(call.tx, pending, sides.index(self.who))
