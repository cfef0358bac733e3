"""Reading a modifier and what it is aimed at, as in +1d4 on=attack,saves."""

from typing import NamedTuple

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.dice_words import looks_like_dice
from session_tui.commands.parsing.skill_words import names_a_skill, read_skill, skill_options
from session_tui.commands.parsing.words import Word
from session_tui.errors import Incomplete, Refusal
from session_tui.game.readers import bonus_dice, whole_number
from session_tui.rules import aims
from session_tui.rules.aims import INITIATIVE
from session_tui.rules.model import Ruleset

ADVANTAGE = {"adv": 1, "advantage": 1, "dis": -1, "disadv": -1, "disadvantage": -1}
MAX_AIMS = 20


class TypedModifier(NamedTuple):
    value: int
    dice: str
    advantage: int
    on: tuple[str, ...]
    is_zero: bool = False
    """+0 was typed."""


def is_signed_dice(word: Word) -> bool:
    return word.keyword.startswith(("+", "-")) and looks_like_dice(word)


def read_aim(rules: Ruleset, word: Word) -> str:
    """A name that is spelt out wins over one that only begins so."""
    named = aims.named_aims(rules)
    if exact := next((aim for name, aim in named.items() if names.fold(name) == names.fold(word.text)), None):
        return exact
    if not names_a_skill(rules, word) and (aim := names.find(word.text, named.items())):
        return aim
    try:
        check = read_skill(rules, word)
    except Incomplete:
        raise
    except Refusal:
        hint = names.suggestion(word.text, [*named, *skill_options(rules)])
        raise Refusal(f"on= takes skills, checks, stats and abilities, and “{word.text}” is none.{hint}") from None
    is_ability = check.skill in rules.abilities.names and not check.use
    return aims.on_ability(check.skill) if is_ability else f"{check.skill} {check.use}".strip()


def _require_fit(rules: Ruleset, typed: TypedModifier) -> None:
    rolled = {
        INITIATIVE,
        *(use.stat for skill in (rules.skills | rules.checks).values() for use in (skill, *skill.uses.values())),
    }
    for aim in typed.on:
        kind, _, key = aim.partition(":")
        is_fixed = kind == "ability" or (kind == "stat" and key not in rolled)
        if (is_fixed and (typed.dice or typed.advantage)) or (aim == aims.DAMAGE and typed.advantage):
            checks = f" For its checks, write on={key}-checks." if kind == "ability" else ""
            raise Refusal(f"{aims.aim_name(rules, aim)} is not a check, so it takes only a number.{checks}")


def read_modifier(call: Call, needs_number: bool = True) -> TypedModifier:
    """Takes its words from wherever they are in the rest of the line."""
    words, rules = call.words, call.rules
    general = [name for name in aims.named_aims(rules) if name.islower() and name != "init"]
    given = words.option("on", [*skill_options(rules), *general])
    if given and len(given.parts()) > MAX_AIMS:
        raise Refusal(f"on= can name at most {MAX_AIMS} things.")
    number = words.pattern(r"[+-][0-9]+")
    dice = words.where(is_signed_dice, most=1)
    advantage = words.pattern("|".join(ADVANTAGE))
    typed = TypedModifier(
        value=whole_number(number[0], "The modifier") if number else 0,
        dice=bonus_dice(dice[0].keyword) if dice else "",
        advantage=ADVANTAGE[advantage[0]] if advantage else 0,
        on=tuple(dict.fromkeys(read_aim(rules, part) for part in given.parts())) if given else (),
        is_zero=number is not None and not int(number[0]),
    )
    if given and not typed.on:
        raise Incomplete("Give a value after on=.")
    if typed.advantage and call.tx.secret:
        raise Refusal("Players would see the second die, so advantage cannot be secret. A number or dice can.")
    if needs_number and typed.on and not (typed.value or typed.dice or typed.advantage):
        raise Incomplete("Give the modifier that on= is for, such as +2.")
    _require_fit(rules, typed)
    return typed
