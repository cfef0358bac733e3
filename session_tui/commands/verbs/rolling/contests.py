"""Commands for contests."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.checks import added_to, to_roll
from session_tui.commands.parameters.contests import Rivalry, require_a_side, usual_opposition
from session_tui.commands.parameters.people import OR_ONLY_ACTOR, OneCharacter
from session_tui.commands.parameters.sides import TOO_MANY_SIDES, Entrants, SidesInTurn
from session_tui.commands.parameters.skills import SKILL, SkillAndUse, bare_check
from session_tui.commands.parameters.titled import Titled
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.checks import checking
from session_tui.game.checks.preparing import prepare
from session_tui.game.contests import exchanges, standing
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.contests import MAX_SIDES, Contest
from session_tui.game.model.ids import CharacterId, ContestId
from session_tui.game.plans.legality import why_unable
from session_tui.game.plans.plan import Plan, aimed_at
from session_tui.game.requests import additions, joint
from session_tui.game.sheets.skills import skill_and_use
from session_tui.grammar.declaring import ANYWHERE, NEVER_IMPLIED, Form, Implied, Key, Label
from session_tui.grammar.kinds import Flag, OrWord, Several
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.own_words import Phrase
from session_tui.grammar.setting import Context
from session_tui.structs import replace

MAX_APPROACHES, MAX_STAKE = 6, 40


def _is_gms(at: Context[Scope]) -> bool:
    return at.scope.seat.is_gm


Approaches = Annotated[
    tuple[SkillAndUse, ...], Several(SKILL, MAX_APPROACHES), Key("allow"), Label("Players may also roll", when=_is_gms)
]
NewApproaches = Annotated[
    tuple[SkillAndUse, ...] | None,
    OrWord(Several(SKILL, MAX_APPROACHES), none=()).labelled(none="No other skills"),
    Key("allow"),
    Label("Players may also roll"),
]
Stakes = Annotated[
    str,
    Phrase("what each side wins", "TEXT,...", MAX_STAKE * MAX_SIDES),
    Key("stakes"),
    Label("What each wins", "escapes, catches him", when=_is_gms),
]


def _second_check(call: Call, rivalry: Rivalry) -> Check:
    usual = usual_opposition(call.rules, rivalry.check)
    theirs = to_roll(call, rivalry.opposing or usual)
    if call.seat.is_gm:
        # What bars someone from beginning a check does not bar them from resisting with it.
        only_resists = skill_and_use(call.rules, rivalry.check)[1].one_sided and not rivalry.opposing
        can_act = not any(why_unable(call.rules, call.tx.character(who)) for who in rivalry.opponents)
        return replace(theirs, forced=True) if only_resists and can_act else theirs
    if theirs not in (usual, Check(skill=theirs.skill, ability=theirs.ability)):
        raise Refusal("Only the GM can give the other side words or modifiers.")
    if rivalry.wins_needed > 1 or rivalry.title or rivalry.time:
        raise Refusal("Only the GM can start a contest of several exchanges.")
    return replace(theirs, forced=True, openly=True)  # The player has said what the other side does.


def _holds_the_helpless(call: Call, rivalry: Rivalry) -> bool:
    """Whether the other side would only resist, as someone does who is being tied up, and none of it can."""
    only_resists = skill_and_use(call.rules, rivalry.check)[1].one_sided and not (rivalry.opposing or rivalry.further)
    others = map(call.tx.character, rivalry.opponents)
    return only_resists and all(why_unable(call.rules, who, secrets=call.seat.is_gm) for who in others)


def _unlike_dice(plans: list[Plan]) -> list[str]:
    """What speaks against a contest in which one side's use has dice of its own, such as a reaction roll's 2d6."""
    return [
        f"{one.title} rolls {one.dice.text}, so it cannot be set against {other.dice.text}."
        for one in plans
        for other in plans
        if one.use.dice not in (one.skill.dice, other.use.dice)
    ][:1]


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
    """Roll one skill against another, once or as a chase or long talks.

    Each side takes the words of check. Leave out B's skill, and it is the one that opposes A's. wins=3, or (3), makes
    it first to three: one exchange is rolled now, and again rolls the next. With time=, the later ones come as the
    clock moves. Against several, A rolls once, and each of them must meet that total. If A is several too, their worst
    total counts. With vs again, or with wins= against several, up to 8 sides race, and the highest roll takes each
    exchange. A connected player rolls their own side, and with ask any player does. allow= names other skills that they
    may choose for an exchange. stakes= says what each side wins, in order, and players read it.
    """

    rivalry: Rivalry
    stakes: Stakes = ""
    allow: Approaches = ()
    ask: Annotated[bool, Flag(), ANYWHERE, Label("Players roll, even if not connected", when=_is_gms)] = False

    def run(self, call: Call) -> None:
        from session_tui.game.contests import crowds

        tx, rivalry = call.tx, self.rivalry
        band = checking.among_the_able(tx, rivalry.who, rivalry.check)
        call.require_own(band)
        first, second = to_roll(call, rivalry.check), _second_check(call, rivalry)
        wins, every = rivalry.wins_needed, call.seconds(rivalry.time) if rivalry.time else None
        has_terms = bool(self.stakes or self.allow or self.ask)
        has_sides = bool(has_terms or wins > 1 or every or rivalry.title)
        if has_terms or rivalry.further:
            call.require_gm("a third side, stakes=, allow= or ask")
        if not has_sides and len(band) == 1 and _holds_the_helpless(call, rivalry):
            lead = prepare(tx, band[0], aimed_at(call.rules, first, rivalry.opponents), "opposed")
            additions.note(tx, additions.of_check(first))
            crowds.set_against_the_helpless(tx, lead, rivalry.opponents)
            return
        shared = partial(standing.with_shared_words, call.rules, sides=(first, second, *dict(rivalry.further).values()))
        first, second = shared(first), shared(second)
        others = tuple(checking.among_the_able(tx, rivalry.opponents, second))
        sides = 1 + len(rivalry.further) + (len(others) if has_sides else 1)
        if has_sides and band[1:]:
            raise Refusal(
                "A group rolls only once, so it takes no wins, title, time or other terms. "
                "For a race, name one runner first, and the others against them."
            )
        if sides > MAX_SIDES:
            raise Refusal(TOO_MANY_SIDES)
        own, theirs = standing.roles_for(call.rules, first, every, sides)
        first, second = aimed_at(call.rules, first, others), aimed_at(call.rules, second, band)
        lead = prepare(tx, band[0], first.without_aid_of(band[0]), own)
        rivals = [prepare(tx, who, second, theirs) for who in others]
        further = [prepare(tx, who, shared(to_roll(call, check)), theirs) for who, check in rivalry.further]
        tx.insist(_unlike_dice([lead, rivals[0], *further]))
        unusual = second.skill != usual_opposition(call.rules, first).skill
        additions.note(tx, [*additions.of_check(first), *([f"vs {second.skill}"] if unusual else [])])
        if joint.needed(tx, first, others):
            joint.ask(tx, lead, others, second)
        elif has_sides or len(others) == len(band) == 1:
            contest = replace(self._drafted(call, [lead, *rivals, *further]), wins=wins, every=every)
            exchanges.start(tx, contest, "players" if call.seat.is_gm else "nobody")
        else:
            companions = [prepare(tx, who, first.without_aid_of(who), own) for who in band[1:]]
            crowds.set_against(tx, [lead, *companions], rivals)

    def _drafted(self, call: Call, plans: list[Plan]) -> Contest:
        """With fewer stakes than sides, the last goes for the rest too, as in a chase. One alone is the first's."""
        contest = exchanges.drafted(call.tx, plans, self.rivalry.title)
        given = [each.strip() for each in self.stakes.split(",")]
        if len(given) > len(plans):
            raise Refusal(f"There are {len(plans)} sides and {len(given)} stakes. A comma parts one from the next.")
        if max(map(len, given)) > MAX_STAKE:
            raise Refusal(f"What a side wins can have at most {MAX_STAKE} characters.")
        if self.ask and contest.secret:
            raise Refusal("Players know nothing of this contest, so they cannot be asked to roll. Leave out ask.")
        stakes = given + [given[-1] if given[1:] else ""] * len(plans)
        sides = tuple(replace(side, stake=stakes[place]) for place, side in enumerate(contest.sides))
        return replace(contest, sides=sides, asks=self.ask, approaches=tuple(map(bare_check, self.allow)))


def _pending(at: Context[Scope]) -> list[Contest]:
    return [each for each in at.scope.known.contests.values() if each.is_open]


PendingContest = Annotated[ContestId, Titled("pending contest", _pending)]


def _still_pending(call: Call, key: ContestId) -> Contest:
    contest = call.known.contests.get(key)
    if contest is None or not contest.is_open:
        raise Refusal("There is no such pending contest.")
    return contest


def _contestants(at: Context[Scope]) -> Iterator[Character]:
    known = at.scope.known
    contest = known.contests.get(at.earlier("contest"))
    return (known.characters[side.who] for side in contest.sides if not side.gave_in) if contest else iter(())


class Contestant(OneCharacter):
    """One of those in the contest that the line has named."""

    noun, is_independent = "side", False

    def lexicon(self, at: Context[Scope]) -> Lexicon[CharacterId]:
        return Lexicon((who.name, who.id) for who in _contestants(at))


def _usual_check(at: Context[Scope], who: CharacterId) -> Check:
    contest = at.scope.known.contests[at.earlier("contest")]
    check = contest.sides[contest.place_of(who)].check
    return bare_check((check.skill, check.use))


@verb("again", "again Drinking", secret=True)
class RollExchange(Command, frozen=True, kw_only=True):
    """Roll a contest's next exchange, or all that remain.

    After a side's name, another skill or any words of check count for this exchange only, as in again Chase Mira
    acrobatics +2. allow= replaces the skills that players may choose, and none takes them away. With all, no player is
    asked to roll.
    """

    contest: Annotated[PendingContest, Implied(lambda at: _pending(at)[0].id if len(_pending(at)) == 1 else None)]
    changed: Annotated[
        Entrants,
        SidesInTurn(Contestant("a side", offering=_contestants), _contestants, _usual_check),
        Label("Change this roll for", up_front=True),
    ] = ()
    allow: NewApproaches = None
    to_the_end: Annotated[bool, Flag("all"), ANYWHERE, Label("Roll to the end")] = False

    def run(self, call: Call) -> None:
        pending = _still_pending(call, self.contest)
        if call.tx.secret and not pending.secret:
            raise Refusal("Players see this contest's score, so its exchanges cannot be secret.")
        changed = {who: _changed_check(call, pending, who, check) for who, check in self.changed}
        if len(changed) < len(self.changed):
            raise Refusal("Name each side once, with all its words after it.")
        if self.allow is not None:
            pending = replace(pending, approaches=tuple(map(bare_check, self.allow)))
        exchanges.again(call.tx, pending, changed, self.to_the_end)


def _place_in(call: Call, contest: Contest, who: CharacterId) -> int:
    if not any(side.who == who and not side.gave_in for side in contest.sides):
        raise Refusal(f"{call.tx.character(who).name} is not in that contest.")
    return contest.place_of(who)


def _changed_check(call: Call, contest: Contest, who: CharacterId, typed: Check) -> Check:
    """Words for a side's usual skill add to those that it has. Another skill starts afresh."""
    usual = contest.sides[_place_in(call, contest, who)].check
    require_a_side(typed)
    if typed.time_class is not None:
        raise Refusal("The wins that are needed are set when a contest starts.")
    is_usual = (typed.skill, typed.use) == (usual.skill, usual.use)
    others = [side.who for side in contest.sides if side.who != who]
    check = added_to(call.rules, usual, typed) if is_usual else aimed_at(call.rules, typed, others)
    return to_roll(call, replace(check, forced=False))


@verb("concede", "concede Drinking Guard")
class Concede(Command, frozen=True, kw_only=True):
    """Let one side give in. The last that is left wins the contest."""

    contest: PendingContest
    who: Annotated[CharacterId, Contestant("who gives in", offering=_contestants)]

    def run(self, call: Call) -> None:
        pending = _still_pending(call, self.contest)
        exchanges.concede(call.tx, pending, _place_in(call, pending, self.who))
