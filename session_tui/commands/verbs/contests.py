"""Verbs for contests and attacks."""

from msgspec.structs import replace

from session_tui import names
from session_tui.commands.amounts import read_span
from session_tui.commands.call import Call
from session_tui.commands.check_words import CheckReader
from session_tui.commands.skill_words import names_a_skill, read_skill, skill_options
from session_tui.commands.verb import verb
from session_tui.commands.verbs.conditions import pick_wound
from session_tui.commands.words import Words
from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game import attacks, checks, contests, roster
from session_tui.game.skills import check_title, named_check, skill_and_use
from session_tui.game.state import MAX_WINS, Blow, Character, Check, Contest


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
)
def contest(call: Call) -> None:
    """Roll one skill against another.

    Each side takes the words of check. B's skill defaults to the one that opposes A's. With wins= or (DC) above 1 it
    rolls one exchange and stays pending; with time=, further exchanges fall due on the clock. Against several, A rolls
    once, and each of them must meet that total.
    """
    play, words = call.play, call.words
    one = call.take_character()
    call.require_own([one.id])
    is_whole = any(word.keyword == "vs" for word in words)
    title, time = (words.option(key) if is_whole else None for key in ("title", "time"))
    wins = call.words.number("wins", 1) if is_whole else None
    left = words.before("vs")
    first = _read_side(call, words if left is None else left, one, None)
    if left is None:
        words.offer(["vs"])
        raise Incomplete("Give vs and an opponent.")
    others = [who for who in call.take_characters("an opponent") if who != one.id]
    if not others:
        raise Refusal(f"{one.name} needs someone else to contest.")
    second = _read_side(call, words, call.known.characters[others[0]], _opposing(call, first))
    wins = max(1, wins or first.time_class or second.time_class or 1)
    if not call.seat.is_gm:
        _require_plain(second, _opposing(call, first), wins > 1 or title is not None or time is not None)
        second = replace(second, forced=True)
    if wins > MAX_WINS:
        raise Refusal(f"A contest can need at most {MAX_WINS} wins.")
    every = read_span(call, time) if time else None
    role = contests.role_for(call.rules, every)
    plans = [checks.prepare(play, one.id, first, role), *(checks.prepare(play, who, second, role) for who in others)]
    if plans[0].use.dice not in (plans[0].skill.dice, plans[1].use.dice):
        play.insist([f"{plans[0].title} rolls {plans[0].dice.text}, so it cannot be set against {plans[1].dice.text}."])
    if len(others) == 1:
        contests.start(play, plans[0], plans[1], roster.tidy_name(title.text, "title") if title else "", wins, every)
    elif wins > 1 or every:
        raise Refusal("Against several there is one roll each, so leave out the wins and the time.")
    else:
        contests.one_against_many(play, plans[0], plans[1:])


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
    if call.play.secret and not pending.secret:
        raise Refusal("Players see this contest's score, so its exchanges cannot be secret.")
    contests.again(call.play, pending, bool(call.words.flag("all")))


@verb("concede TITLE WHO", "concede Drinking Guard")
def concede(call: Call) -> None:
    """End a contest with one side giving in."""
    pending = call.take_titled((each for each in call.known.contests.values() if each.is_open), "pending contest")
    sides = [(call.play.character(side.who).name, index) for index, side in enumerate(pending.sides)]
    loser = names.pick(call.words.take("who gives in", (name for name, _ in sides)).text, sides, "side")
    with call.play.secretly(contests.is_private(call.play.state, pending)):
        call.play.announce(f"{sides[loser][0]} concedes")
    contests.decide(call.play, pending, 1 - loser)


def _take_pair(call: Call, keywords: list[str]) -> tuple[Character, Character]:
    """The attacker may be left out: a player's own character, or whoever has the turn."""
    implied = call.seat.character or (call.known.turn.who if call.known.turn else "")
    first = call.take_character("who attacks, or whom")
    call.words.pattern("vs")
    following = call.words.peek()
    names_second = following is not None and following.keyword not in keywords and call.is_someone(following)
    if implied in ("", first.id) or names_second:
        others = (name for name, who in call.names if who != first.id)
        return first, call.character(call.words.take("whom they attack", others))
    call.words.offer(call.name_options() if following is None else ())
    return call.known.characters[implied], first


def _read_blow(call: Call) -> Blow:
    """A wound's kind and damage dice need no key. Otherwise `light` would pass for the start of another word."""
    words, kinds = call.words, call.rules.health.wounds
    wound, damage = words.option("wound", kinds), words.option("damage")
    bare_dice = None if damage else words.pattern("[0-9]*d[0-9].*")
    return Blow(
        wound=pick_wound(call, wound) if wound else words.flag(*kinds),
        damage=parse_dice(damage.text).text if damage else parse_dice(bare_dice[0]).text if bare_dice else "",
        dr=call.words.number("dr") if call.rules.health.keep_focus else None,
    )


@verb(
    "attack [A] B [DEFENCE] [ranged] ... [wound=KIND] [damage=DICE] [ask]",
    "attack Brann gob1 wound=light",
    access="players",
    secret=True,
)
def attack(call: Call) -> None:
    """Roll an attack and its defence, spend the action, and land the blow.

    A defaults to whoever has the turn. It takes the words of check. Without a defence named, a connected player chooses
    their own (ask makes any player), and anyone else uses their best.
    """
    play, rule = call.play, attacks.attack_rules(call.rules)
    extras = [*rule.defences, "ranged", *(["ask"] if rule.defences else [])]
    attacker, defender = _take_pair(call, extras)
    call.require_own([attacker.id])
    blow = _read_blow(call)
    ranged = any(len(word.keyword) > 2 and names.is_prefix(word.keyword, "ranged") for word in call.words)
    reader = CheckReader(
        call, call.words, attacker, named_check(call.rules, rule.ranged if ranged else rule.melee), extras
    )
    check = reader.read()
    named = [key for key in rule.defences if key in reader.found_extras]
    if len(named) > 1:
        raise Refusal(f"Name one defence, not both {named[0]} and {named[1]}.")
    if "ranged" in reader.found_extras and not ranged:
        raise Incomplete("Type at least “ran” for ranged.")
    if named or check.target is not None:
        call.require_gm("the defender's side of an attack")
    if check.keep or check.time_class is not None or (check.target is not None and rule.defences):
        raise Refusal(f"{check_title(call.rules, check)} takes no target or keep= here. A modifier needs its sign.")
    ask = "ask" in reader.found_extras
    attacks.attack(play, attacker.id, defender.id, check, blow, ranged, "".join(named), ask)
