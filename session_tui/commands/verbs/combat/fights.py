"""Verbs for fights."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.own_words import take_note
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.errors import Refusal
from session_tui.game.characters import roster, sheet
from session_tui.game.combat import actions, fight, turns
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.requests import hits
from session_tui.grammar.readers import whole_number
from session_tui.structs import replace
from session_tui.views.narrator.secrecy import known_to


def _require_own_turn(call: Call) -> None:
    """Checked against the real turn, so that a doubled or late key never ends someone else's."""
    turns.current(call.known)  # A fight among hidden creatures is no fight to a player.
    if not call.seat.is_gm and not actions.has_turn(call.tx, call.seat.character):
        raise Refusal("It is not your turn.")


@verb("fight [WHO] [surprised=WHO] [together|apart]", "fight party,gob*", first="character")
def fight_(call: Call) -> None:
    """Start a fight with everyone who is not benched, off stage or dead, and roll initiative.

    The surprised lose their first turn, or suffer what the ruleset says. With together, copies of an NPC share a roll.
    """
    startled, how = call.words.option("surprised", call.name_options(groups=True)), call.words.flag("together", "apart")
    call.words.offer(call.name_options(groups=True))
    named = [who for word in call.words.remaining() for who in call.characters(word)]
    everyone = [
        who.id
        for who in call.known.characters.values()
        if not (who.benched or who.off_stage or sheet.is_dead(call.rules, who))
    ]
    people, surprised = list(dict.fromkeys(named)) or everyone, call.characters(startled) if startled else []
    if startled and set(surprised).isdisjoint(people):
        raise Refusal(f"{startled.text} would not be in this fight.")
    roster.bring_on(call.tx, named)
    fight.start(call.tx, people, how == "together" if how else None, surprised)


def _require_turn_meant(call: Call) -> None:
    """A key names the turn that its user was shown, so that one pressed a moment late ends no other."""
    _require_own_turn(call)
    if call.words and (meant := call.take_character()).id != turns.current(call.known).who:
        now = call.known.characters[turns.current(call.known).who]
        raise Refusal(f"It is {now.name}'s turn now, not {meant.name}'s, so nothing was done.")


@verb("next [WHO]", access="players", aliases=("n",))
def next_(call: Call) -> None:
    """End this turn and begin the next. The downed and the dead are skipped.

    With a name, it does nothing unless the turn is theirs.
    """
    _require_turn_meant(call)
    turns.pass_turn(call.tx)
    if not known_to(call.tx.deeds, call.seat):
        call.show("Your turn is over.")


@verb("act [WHO] ACTION [NOTE]", "act half draws a bow", access="players", free_text=True, first="character")
def act(call: Call) -> None:
    """Spend an action.

    A check or an attack on one's own turn spends its own. Overspending warns the GM and is refused to a player.
    """
    tx, kinds = call.tx, call.rules.actions.kinds
    who, first = call.seat.character or turns.current(tx.state).who, call.words.peek()
    is_kind_next = (call.words.peek(1) or Word("")).could_mean(kinds)
    if first and first.keyword not in kinds and call.is_someone(first) and (is_kind_next or len(first.text) > 1):
        who = call.take_character().id
        call.require_own([who])
    turns.current(call.known)
    kind = names.pick_name(call.words.take("an action", kinds).text, kinds, "action")
    if not kinds[kind].off_turn:
        _require_own_turn(call)
    fight.place_of(tx, who)
    if sheet.is_dead(call.rules, tx.character(who)):
        tx.insist([f"{tx.character(who).name} is dead."])
    actions.declare(tx, who, kind)
    if (call.words.peek() or Word("")).keyword in ("attack", "attacks") and call.is_someone(call.words.peek(1)):
        tx.warn("That spends the action, and rolls nothing. To roll it, undo and type attack WHO TARGET.")
    tx.record(Deed("acted", tx.actor(who), how=kind, text=take_note(call)))


@verb("delay [WHO]", access="players")
def delay(call: Call) -> None:
    """Step out of the order until go, and pass the turn on."""
    _require_turn_meant(call)
    fight.hold(call.tx, "delay")


@verb("ready [NOTE]", "ready shoot whoever opens the door", access="players", free_text=True)
def ready(call: Call) -> None:
    """Hold an action until go, and pass the turn on."""
    _require_own_turn(call)
    fight.hold(call.tx, "ready", take_note(call))


@verb("go WHO", "go Mira", access="players", first="character")
def go(call: Call) -> None:
    """Let someone who has delayed or readied act now. They keep that place in the order."""
    who = call.take_character().id if call.seat.is_gm or call.words else call.seat.character
    call.require_own([who])
    turns.current(call.known)
    fight.place_of(call.tx, who)
    if not call.seat.is_gm and not call.tx.state.combatants[who].holding:
        raise Refusal("You can go only after you delay or ready an action.")
    if not call.seat.is_gm and call.tx.character(who).down:
        raise Refusal("You are down.")
    fight.go(call.tx, who)


@verb("join WHO", "join Teth", first="character")
def join(call: Call) -> None:
    """Bring characters into the fight, rolling their initiative."""
    tx, outside = call.tx, (name for name, who in call.names if who not in call.known.combatants)
    people = call.characters(call.words.take("a character", outside))
    roster.bring_on(tx, people)
    for who in [who for who in people if who not in tx.state.combatants] or people:
        fight.join(tx, who)


@verb("leave WHO", "leave gob2", first="character")
def leave(call: Call) -> None:
    """Take characters out of the fight."""
    tx, people = call.tx, call.take_characters()
    leaving = [who for who in people if who in tx.state.combatants] or people
    for who in map(tx.character, leaving):
        tx.record(Deed("left", actor(who)))
    fight.leave(tx, leaving)


@verb("init WHO N|+N|-N", "init Mira 17", aliases=("initiative",), first="character")
def init(call: Call) -> None:
    """Set an initiative by hand, or with a sign change it. Whose turn it is does not change.

    A negative one goes in quotes: init Ogre "-1".
    """
    people = call.take_characters()
    word = call.words.take("the initiative")
    number, is_change = whole_number(word.text, "Initiative"), word.keyword.startswith(("+", "-"))
    with fight.warning_of_lost_turns(call.tx):
        for who in people:
            fight.place_of(call.tx, who)
            fight.set_initiative(call.tx, who, number + (call.tx.state.combatants[who].initiative if is_change else 0))


@verb("move WHO before|after WHO", "move Brann before Mira", first="character")
def move(call: Call) -> None:
    """Set a place in the order by hand. Whose turn it is does not change."""
    who, sides = call.take_character(), ("before", "after")
    side = names.pick_name(call.words.take("before or after", sides).text, sides, "side")
    neighbour = call.take_character()
    with fight.warning_of_lost_turns(call.tx):
        fight.move(call.tx, who.id, neighbour.id, after=side == "after")
    call.tx.record(Deed("moved", actor(who), (actor(neighbour),), how=side))


def _set_down(call: Call, down: bool) -> None:
    for who in call.take_characters():
        character = call.tx.update(replace(call.tx.character(who), down=down))
        call.tx.record(Deed("downed" if down else "raised", actor(character)))
        if down:
            hits.settle(call.tx, who)
        elif sheet.is_dead(call.rules, character):
            call.tx.warn(f"{character.name} is dead, and takes no turns without more hit points.")


@verb("down WHO", "down gob2", first="character")
def down(call: Call) -> None:
    """Mark characters as down, so that their turns are skipped."""
    _set_down(call, True)


@verb("up WHO", "up Brann", first="character")
def up(call: Call) -> None:
    """Give the downed their turns back."""
    _set_down(call, False)


@verb("end")
def end(call: Call) -> None:
    """End the fight. Wounds and effects outlast it."""
    fight.end(call.tx)
