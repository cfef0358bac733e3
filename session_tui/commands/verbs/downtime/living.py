"""Verbs for the days between adventures: free time, wages, the road and its watches."""

from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.words import Word, Words, text_of
from session_tui.commands.verb import verb
from session_tui.commands.verbs.downtime.clock import add_statements
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import health
from session_tui.game.downtime import grants, journeys, wages
from session_tui.rules.spans import HOUR, is_unit, long_span, looks_like_span
from session_tui.text import listed


@verb("downtime [WHO] TIME|none", "downtime party 1w", first="character")
def downtime(call: Call) -> None:
    """Give the players free days, starting now, to plan their own work in.

    Wages, a recipe, and making a thing at its known price start without your accept, if they fit in those days, involve
    nobody else, and the player has typed no target, time or the like. Only you move the clock. downtime none takes the
    days back, and work that has begun goes on.
    """
    call.words.offer(() if call.words else call.name_options(groups=True))
    is_named = _is_name_next(call.words) and text_of(call.words).lower() != "none"
    people = call.take_characters() if is_named else call.characters(Word("party"))
    if npcs := [call.known.characters[who].name for who in people if call.known.characters[who].npc]:
        raise Refusal(f"Downtime is for players to fill, so leave out {listed(npcs)}.")
    if not call.words:
        call.words.offer(["none"])
        raise Incomplete("Give a time, such as 1w.")
    grants.grant(call.tx, people, 0 if call.words.flag("none") else read_span(call, Word(call.words.text())))


def _is_name_next(words: Words) -> bool:
    """Whether the next word is meant as a name, in a place where a time could come instead."""
    first = words.peek()
    return first is not None and not looks_like_span(first.keyword) and not first.keyword.isdecimal()


@verb("fill [WHO] [TIME]", "fill party 1w", access="players", first="character")
def fill(call: Call) -> None:
    """Put each character to their best-paid work on the days when they have no task.

    It covers that long from now, or else until the party's last planned task can be done. Any other task comes before
    this work. A player can fill the days that downtime gave them.
    """
    words = call.words
    words.offer(call.name_options(groups=True))
    usual = health.living_party(call.known, call.rules) if call.seat.is_gm else [call.seat.character]
    people = call.take_characters() if _is_name_next(words) else usual
    call.require_own(people)
    span = read_span(call, Word(words.text())) if words else None
    if not call.seat.is_gm:
        if not grants.is_open(call.known, call.seat.character):
            raise Refusal("No days are granted to you now. Propose paid work with task.")
        granted = call.known.characters[call.seat.character].granted_until - call.known.clock
        if span and span > granted:
            raise Refusal(f"You have only {long_span(granted)} to fill.")
        span = span or granted
    wages.fill(call.tx, call.known, people, span)


@verb("travel TIME [WHO] [to PLACE] [forage=WHO] [guide=WHO]", "travel 3d forage=Mira", slow=True)
def travel(call: Call) -> None:
    """Spend days on the road. Each day the foragers gather, the guide keeps to the way, and everyone eats.

    The travellers' other work waits until they arrive. If something such as a reminder stops the clock on the way, type
    advance to go on.
    """
    words, options = call.words, list(call.name_options(groups=True))
    foragers, guide = words.option("forage", options), words.option("guide", options)
    place = ""
    if (head := words.before("to")) is not None:
        if not words:
            raise Incomplete("Give the place after to.")
        if not head:
            raise Refusal("Give the time first, as in travel 3d to Highmoor.")
        place = read_name(call, words.remaining(), "place")
        words.read_instead(head)
    named = words.maybe() if _is_name_next(words) and call.is_someone(words.peek()) else None
    typed = words.remaining()
    words.offer(options if typed and not named else ())
    if not named and typed[1:] and call.is_someone(typed[-1]) and not is_unit(typed[-1].keyword, call.rules.time):
        named = typed.pop()
    if not typed:
        raise Incomplete("Give a time, such as 7d.")
    journeys.travel(
        call.tx,
        read_span(call, Word(text_of(typed))),
        call.characters(named) if named else health.living_party(call.known, call.rules),
        call.characters(foragers) if foragers else [],
        call.character(guide).id if guide else "",
        place,
    )
    add_statements(call)


@verb("watches [WHO] [TIME] [vs NPC]", "watches party 8h", slow=True)
def watches(call: Call) -> None:
    """Share a night, by default of 8 hours, into equal watches, and rest through it.

    vs names NPCs who come in the night. The dice pick the watch, the clock moves to it, and they try to sneak past
    whoever is awake.
    """
    words = call.words
    words.offer([*call.name_options(groups=True), "vs"])
    head = words.before("vs")
    intruders = call.take_characters("who comes in the night") if head is not None else []
    own = words if head is None else head
    people = (
        call.characters(own.take("who keeps watch"))
        if _is_name_next(own)
        else health.living_party(call.known, call.rules)
    )
    journeys.keep_watch(call.tx, people, read_span(call, Word(own.text())) if own else 8 * HOUR, intruders)
    add_statements(call)
