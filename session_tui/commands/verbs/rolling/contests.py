"""Verbs for contests."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.check_words import CheckReader
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.skill_words import names_a_skill, read_skill, skill_options
from session_tui.commands.parsing.words import Words
from session_tui.commands.verb import verb
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters.model import Character
from session_tui.game.checks import checking
from session_tui.game.checks.model import Check
from session_tui.game.checks.skills import named_check, skill_and_use
from session_tui.game.contests import crowds, exchanges
from session_tui.game.contests.model import MAX_WINS, Contest
from session_tui.game.requests import additions, joint
from session_tui.rules.model import OPPONENT
from session_tui.structs import replace


def _read_side(call: Call, words: Words, who: Character, default: Check | None) -> Check:
    """A first word that suits the default skill, as `wis` suits Resist, is not taken for another skill."""
    rules, first = call.rules, words.peek()
    words.offer(skill_options(rules) if first is None else ())
    if default is None:
        base = read_skill(rules, words.take(f"the skill that {who.name} rolls"))
    elif first and names_a_skill(rules, first) and not CheckReader(call, words, who, default).knows_exactly(first):
        base = read_skill(rules, words.take("a skill"))
    else:
        base = default
    check = CheckReader(call, words, who, base).read()
    if check.target is not None:
        raise Refusal("In a contest the other side's total is the target. A modifier needs its sign, as in +2.")
    if OPPONENT in check.characters:
        raise Refusal("In a contest, the opponent is the one named after vs.")
    if check.keep:
        raise Refusal("keep= goes with check, not with a contest.")
    return check


def _opposing(call: Call, check: Check) -> Check:
    """Where the rules name no opposing skill, like meets like."""
    opposed_by = skill_and_use(call.rules, check)[1].opposed_by
    return named_check(call.rules, opposed_by) if opposed_by else Check(skill=check.skill, ability=check.ability)


@verb(
    "contest A SKILL ... vs B [SKILL] ... [wins=N] [title=T] [time=T]",
    "contest Brann str vs Guard",
    access="players",
    secret=True,
    first="character",
)
def contest(call: Call) -> None:
    """Roll one skill against another.

    Each side takes the words of check. Leave out B's skill, and it is the one that opposes A's. wins=3, or (3), makes
    it first to three: one exchange is rolled now, and again rolls the next. With time=, the later ones come as the
    clock moves. Against several, A rolls once, and each of them must meet that total. If A is several too, their worst
    total counts.
    """
    tx, words = call.tx, call.words
    band = checking.among_the_living(tx, call.take_characters())
    call.require_own(band)
    one = call.known.characters[band[0]]
    is_whole = any(word.keyword == "vs" for word in words)
    title, time = (words.option(key) if is_whole else None for key in ("title", "time"))
    wins = call.words.number("wins", 1) if is_whole else None
    left = words.before("vs")
    first = _read_side(call, words if left is None else left, one, None)
    if left is None:
        words.offer(["vs"])
        raise Incomplete("Give vs and an opponent.")
    others = [who for who in call.take_characters("an opponent") if who not in band]
    if not others:
        raise Refusal(f"{one.name} needs someone else to contest.")
    second = _read_side(call, words, call.known.characters[others[0]], _opposing(call, first))
    if len({wins, first.time_class, second.time_class} - {None}) > 1:
        raise Refusal("The line gives more than one number of wins.")
    wins = max(1, wins or first.time_class or second.time_class or 1)
    if not call.seat.is_gm:
        _require_plain(second, _opposing(call, first), wins > 1 or title is not None or time is not None)
        second = replace(second, forced=True, openly=True)  # The player has said what the other side does.
    if wins > MAX_WINS:
        raise Refusal(f"A contest can need at most {MAX_WINS} wins.")
    every = read_span(call, time) if time else None
    own, theirs = exchanges.roles_for(call.rules, first, every)
    others = list(checking.among_the_living(tx, others))
    plans = [checking.prepare(tx, one.id, first, own), *(checking.prepare(tx, who, second, theirs) for who in others)]
    if plans[0].use.dice not in (plans[0].skill.dice, plans[1].use.dice):
        tx.insist([f"{plans[0].title} rolls {plans[0].dice.text}, so it cannot be set against {plans[1].dice.text}."])
    additions.note(tx, additions.of_check(first))
    if joint.needed(tx, first, tuple(others)):
        joint.ask(tx, plans[0], tuple(others), second)
    elif len(others) == len(band) == 1:
        exchanges.start(tx, plans[0], plans[1], read_name(call, [title], "title") if title else "", wins, every)
    elif wins > 1 or every or title:
        raise Refusal("Against several there is one roll each, so leave out the wins, the title and the time.")
    else:
        companions = [checking.prepare(tx, who, first.without_aid_of(who), own) for who in band[1:]]
        crowds.set_against(tx, [plans[0], *companions], plans[1:])


def _require_plain(theirs: Check, usual: Check, is_pending: bool) -> None:
    if theirs not in (usual, Check(skill=theirs.skill, ability=theirs.ability)):
        raise Refusal("Only the GM can give the other side words or modifiers.")
    if is_pending:
        raise Refusal("Only the GM can start a contest of several exchanges.")


def _take_pending(call: Call) -> Contest:
    pending = [each for each in call.known.contests.values() if each.is_open]
    following = call.words.peek()
    if len(pending) == 1 and (following is None or following.keyword == "all"):
        call.words.offer([] if following else [pending[0].title])
        return pending[0]
    return call.take_titled(pending, "pending contest")


@verb("again [TITLE] [all]", "again Drinking", secret=True)
def again(call: Call) -> None:
    """Roll a contest's next exchange, or all that remain."""
    pending = _take_pending(call)
    if call.tx.secret and not pending.secret:
        raise Refusal("Players see this contest's score, so its exchanges cannot be secret.")
    exchanges.again(call.tx, pending, bool(call.words.flag("all")))


@verb("concede TITLE WHO", "concede Drinking Guard", first="title")
def concede(call: Call) -> None:
    """End a contest with one side giving in."""
    pending = call.take_titled((each for each in call.known.contests.values() if each.is_open), "pending contest")
    sides = [(call.tx.character(side.who).name, index) for index, side in enumerate(pending.sides)]
    loser = names.pick(call.words.take("who gives in", (name for name, _ in sides)).text, sides, "side")
    exchanges.concede(call.tx, pending, loser)
