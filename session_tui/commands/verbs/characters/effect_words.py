"""Reading what follows an effect's name."""

from session_tui.commands.call import Call
from session_tui.commands.parsing.modifier_words import read_modifier
from session_tui.commands.parsing.skill_words import names_a_skill
from session_tui.commands.parsing.words import Word
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import conditions
from session_tui.game.characters.model import Effect
from session_tui.game.checks.skills import pick_check, rollables
from session_tui.game.combat import fight
from session_tui.game.harm import damage
from session_tui.game.powers.notation import tokens
from session_tui.game.readers import whole_number
from session_tui.rules.aims import named_aims
from session_tui.rules.spans import is_unit
from session_tui.structs import replace

MAX_VALUE = 1000


def read_save(call: Call) -> tuple[str, int]:
    """The check's name and its target, or nothing."""
    save = call.words.option("save", rollables(call.rules))
    term = call.rules.target_term.lower()
    dc = call.words.number("dc" if term == "dc" or any(word.key == "dc" for word in call.words) else term, 1, 1000)
    if (save is None) != (dc is None):
        raise Incomplete("Give both save= and dc=.", ["dc=" if save else "save="])
    return (pick_check(call.rules, save.text, saves_first=True), dc) if save and dc else ("", 0)


def _read_harm(call: Call) -> tuple[str, str]:
    """The damage and the healing that come each turn."""
    harm, heals = call.words.option("damage"), call.words.option("heals")
    typed = [*tokens(harm.text), *call.words.keywords(call.rules.damage.types, most=1)] if harm else []
    return damage.read(call.rules, typed), damage.read_plain(heals.text) if heals else ""


def read_effect(call: Call, name: str, by: str = "") -> tuple[Effect, Word | None]:
    """The effect, and the word that gives its time. `by` is who sustains it, if it needs that and names nobody."""
    words, rules = call.words, call.rules
    (harm, heals), (save, dc), typed = _read_harm(call), read_save(call), read_modifier(call)
    until, sustainer = words.option("until", call.name_options()), words.option("by", call.name_options())
    concentration = words.flag("concentration")
    if concentration and not (sustainer or by):
        raise Incomplete("Say who concentrates on it, with by=.", ["by="])
    new = Effect(
        name=name,
        modifier=typed.value,
        dice=typed.dice,
        advantage=typed.advantage,
        on=typed.on,
        until=call.character(until).id if until else "",
        damage=harm,
        heals=heals,
        save=save,
        dc=dc,
        by=call.character(sustainer).id if sustainer else by if concentration else "",
        concentration=name if concentration else "",
    )
    new = new if typed.is_zero else conditions.recognised(rules, new)
    if new.condition and rules.conditions[new.condition].valued and (value := words.pattern("[0-9]+")):
        new = replace(new, value=whole_number(value[0], f"The value of {name}", 1, MAX_VALUE))
    if words.peek(1):
        words.skip("for")
    time = words.maybe()
    if time and time.keyword == "until":
        raise Refusal("To have it last through someone's next turn, write until=WHO.")
    if time and (unit := words.peek()) and is_unit(unit.keyword, rules.time):
        time = Word(f"{time.text} {words.take('a unit').text}")
    if time and time.text[:1].isalpha() and not time.key:
        is_an_aim = time.keyword in named_aims(rules) or names_a_skill(rules, time)
        how = (
            f"To aim it, write on={time.text}."
            if is_an_aim and new.has_modifier
            else "Put a name of several words in quotes."
        )
        raise Refusal(f"“{time.text}” is not a time. {how}")
    if time and until:
        raise Refusal("Give a time or until=, not both.")
    if new.until:
        fight.place_of(call.tx, new.until)
    return new, time
