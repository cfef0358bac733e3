"""Reading who attacks whom, and what lands on a hit."""

import re
from collections.abc import Iterator
from itertools import pairwise

from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import pick_wound
from session_tui.commands.parsing.dice_words import looks_like_dice, pick_out_dice
from session_tui.commands.parsing.modifier_words import is_signed_dice
from session_tui.commands.parsing.words import Word, Words
from session_tui.dice.model import Dice
from session_tui.errors import Refusal
from session_tui.game.characters import sheet
from session_tui.game.characters.model import Character
from session_tui.game.checks import checking
from session_tui.game.combat.model import Blow
from session_tui.game.harm.damage import read as read_damage
from session_tui.game.powers import arsenal
from session_tui.game.powers.model import Power
from session_tui.game.powers.notation import tokens
from session_tui.names import suggestion


def take_sides(call: Call, keywords: list[str]) -> tuple[Character, list[str]]:
    """The attacker and the targets. The attacker may be left out: a player's own character, or whoever has the turn."""
    implied = call.actor
    word = call.words.take("who attacks, or whom", _first_names(call))
    call.words.pattern("vs")
    following = call.words.peek()
    own = [each.name for each in arsenal.powers_of(call.rules, implied)] if implied else []
    is_an_attack = following is not None and following.spells(own)
    names_second = following and following.keyword not in keywords and not is_an_attack and call.is_someone(following)
    if implied is None or names_second or call.characters(word) == [implied.id]:
        first = call.character(word)
        return first, _targets(call, first, call.words.take("whom they attack", likely_targets(call, first)))
    call.words.offer(likely_targets(call, call.known.characters[call.characters(word)[0]]) if following is None else ())
    return implied, _targets(call, implied, word)


def likely_targets(call: Call, attacker: Character) -> Iterator[str]:
    """Everyone else's name. Those who are in the fight and stand come first, and among them the foes."""

    def remoteness(who: Character) -> tuple[bool, ...]:
        is_away = who.off_stage or who.benched or (call.known.turn is not None and who.id not in call.known.combatants)
        return is_away, who.down or sheet.is_dead(call.rules, who), who.npc == attacker.npc

    yield from (who.name for who in sorted(call.known.characters.values(), key=remoteness) if who.id != attacker.id)


def _first_names(call: Call) -> Iterator[str]:
    yield from (*likely_targets(call, call.actor), call.actor.name) if call.actor else call.name_options()


def _targets(call: Call, attacker: Character, word: Word) -> list[str]:
    """The targets that the word names. A group leaves out the attacker, and its dead."""
    if len(word.parts()) == 1 and not call.is_someone(word):
        hint = suggestion(word.text, likely_targets(call, attacker))
        raise Refusal(f"There is no character “{word.text}”.{hint}")
    named = call.characters(word)
    return list(checking.among_the_living(call.tx, [who for who in named if who != attacker.id] or named))


def read_blow(call: Call) -> Blow:
    """What lands on a hit. It is read before the check's words, where `light` would pass for the start of another."""
    words, kinds = call.words, call.rules.health.wounds
    _refuse_loose_bonus(list(words))
    wound, damage = words.option("wound", kinds), words.option("damage")
    bare = None if damage else _bare_damage(words)
    dice = tokens(damage.text) if damage else [bare.text] if bare else []
    kind = words.keywords(call.rules.damage.types, most=1) if dice else []
    qualities = tuple(words.keywords(call.rules.damage.qualities))
    return Blow(
        wound=pick_wound(call, wound) if wound else words.flag(*kinds),
        damage=read_damage(call.rules, [*dice, *kind]),
        power=Power(name="", qualities=qualities) if qualities else None,
        dr=call.words.number("dr") if call.rules.health.keep_focus else None,
    )


def _bare_damage(words: Words) -> Dice | None:
    """Dice with a sign before any without one are a bonus on the attack roll, and are left for it."""
    left = list(words)
    start = next((at for at, word in enumerate(left) if looks_like_dice(word) and not is_signed_dice(word)), None)
    if start is None:
        return None
    tail = Words("", left[start - 1 if start and left[start - 1].keyword.isdecimal() else start :], None)
    before = list(tail)
    dice = pick_out_dice(tail)
    words.split_off([word for word in before if word not in list(tail)])
    return dice


def _refuse_loose_bonus(words: list[Word]) -> None:
    for word, following in pairwise(words):
        dice = word.value if word.key == "damage" else word
        if re.fullmatch("[0-9]*d[0-9]+", dice.keyword) and re.fullmatch("[+-][0-9]+", following.keyword):
            raise Refusal(
                f"Is {following.text} for the damage or for the attack roll? "
                f"Write {dice.text}{following.text}, or put {following.text} before the dice."
            )
