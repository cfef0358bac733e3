"""Reading who attacks whom, and what lands on a hit."""

from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import pick_wound
from session_tui.dice.notation import parse_dice
from session_tui.game.characters.model import Character
from session_tui.game.combat.model import Blow


def take_pair(call: Call, keywords: list[str]) -> tuple[Character, Character]:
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


def read_blow(call: Call) -> Blow:
    """A wound's kind and damage dice need no key. Otherwise `light` would pass for the start of another word."""
    words, kinds = call.words, call.rules.health.wounds
    wound, damage = words.option("wound", kinds), words.option("damage")
    bare_dice = None if damage else words.pattern("[0-9]*d[0-9].*")
    return Blow(
        wound=pick_wound(call, wound) if wound else words.flag(*kinds),
        damage=parse_dice(damage.text).text if damage else parse_dice(bare_dice[0]).text if bare_dice else "",
        dr=call.words.number("dr") if call.rules.health.keep_focus else None,
    )
