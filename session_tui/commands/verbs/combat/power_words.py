"""Reading which saved attack, spell or pool a line names, whose it is, and how it is used."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.check_words import CheckReader
from session_tui.commands.parsing.modifier_words import ADVANTAGE
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.skill_words import is_a_use, names_a_skill
from session_tui.commands.parsing.words import Word, text_of
from session_tui.commands.verbs.bestiary.entry_words import index_of, name_length
from session_tui.commands.verbs.combat.attack_words import read_blow
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters.model import Character
from session_tui.game.checks.skills import check_title, circumstances_of, named_check, skill_and_use
from session_tui.game.combat import attacks
from session_tui.game.powers import arsenal, notation, using
from session_tui.game.powers.model import Power
from session_tui.quoting import Syntax, command
from session_tui.rules.model import Ruleset

MAX_NAME_WORDS = 8
PLAIN = "plain"


def take_whole_name(call: Call, known: Iterable[str], anywhere: bool = False) -> str:
    """The longest run of words that spells out one of these names."""
    by_key, left = {names.fold(name): name for name in known}, list(call.words)
    for start in range(len(left) if anywhere else min(1, len(left))):
        for end in range(min(len(left), start + MAX_NAME_WORDS), start, -1):
            run = left[start:end]
            if not any(word.key for word in run) and (name := by_key.get(names.fold("".join(w.text for w in run)))):
                call.words.split_off(run)
                return name
    return ""


def attack_keywords(call: Call) -> list[str]:
    rule = attacks.attack_rules(call.rules)
    return [*rule.defences, "ranged", "melee", PLAIN, "ask"]


def _all_keywords(call: Call) -> Collection[str]:
    rules, rule = call.rules, attacks.attack_rules(call.rules)
    uses = (skill_and_use(rules, named_check(rules, name))[1] for name in (rule.melee, rule.ranged))
    words = (word for use in uses for word in circumstances_of(rules, use))
    return {*attack_keywords(call), *ADVANTAGE, *rules.health.wounds, *rules.damage.types, *words}


def take_attack_name(call: Call, own: Sequence[Power]) -> Power | None:
    """The saved attack that the line names, by any part of its name that is no other word of `attack`."""
    by_name = {each.name: each for each in own}
    name = take_whole_name(call, by_name, anywhere=True) if own else ""
    for word in list(call.words) if own and not name else ():
        if word.key or not word.text[:1].isalpha() or word.keyword in _all_keywords(call):
            continue
        if found := names.find(word.text, ((each, each) for each in by_name)):
            if rival := next(
                (each for each in _all_keywords(call) if word.keyword and each.startswith(word.keyword)), ""
            ):
                raise Incomplete(f"“{word.text}” could be {found} or {rival}. Type more of it.")
            call.words.split_off([word])
            name = found
            break
    call.words.offer(() if name else by_name)
    return by_name.get(name)


def take_reach(call: Call) -> bool | None:
    """Whether the line says ranged or melee."""
    typed = [word for word in call.words if len(word.keyword) > 2 and names.is_prefix(word.keyword, "ranged")]
    melee = call.words.flag("melee")
    if typed and melee:
        raise Refusal("Give either ranged or melee, not both.")
    return True if typed else False if melee else None


def read_manner(
    call: Call, user: Character, power: Power, ranged: bool | None, extras: Sequence[Power] = ()
) -> using.UseOptions:
    """All the rest of a line that uses a power."""
    slot = call.words.number("slot", 1, 20) if any(each.level for each in (power, *extras)) else None
    first = arsenal.first_step(power, arsenal.powers_of(call.rules, user))
    blow = read_blow(call) if first.has_result and not first.heals else using.UseOptions().blow
    if not first.rolls_to_hit:
        if extras:
            raise Refusal(f"{extras[0].name} is added to a hit, and {power.name} has no attack roll.")
        if ranged is not None:
            raise Refusal(f"{power.name} has no attack roll, so it is neither ranged nor melee.")
        return using.UseOptions(blow=blow, ask=bool(first.save and call.words.flag("ask")), slot=slot or 0)
    rule = attacks.attack_rules(call.rules)
    own_words = [*rule.defences, "ranged", *(["ask"] if rule.defences or first.save else [])]
    reader = CheckReader(call, call.words, user, using.attack_check(call.rules, first, ranged), own_words)
    number = next((word.text for word in call.words if word.keyword.isdecimal()), "")
    check = reader.read()
    if number and not rule.defences:
        call.tx.warn(
            f"{number} is taken as the number to hit. For what was rolled, write die={number} or total={number}."
        )
    named = [key for key in rule.defences if key in reader.found_extras]
    if len(named) > 1:
        raise Refusal(f"Name one defence, not both {named[0]} and {named[1]}.")
    if "ranged" in reader.found_extras and not ranged:
        raise Incomplete("Type at least “ran” for ranged.")
    if named or check.target is not None:
        call.require_gm("the defender's side of an attack")
    if check.keep or check.time_class is not None or (check.target is not None and rule.defences):
        raise Refusal(f"{check_title(call.rules, check)} takes no target or keep= here. A modifier needs its sign.")
    return using.UseOptions(check, blow, ranged, "".join(named), "ask" in reader.found_extras, slot or 0, tuple(extras))


def take_owners(call: Call) -> list[Character]:
    if call.seat.is_gm and (first := call.words.peek()) and not call.is_someone(first):
        _refuse_an_entry(call)
    people = call.take_characters()
    call.require_own(people)
    if call.words:
        call.require_gm("this to change a sheet")
    return [call.known.characters[who] for who in people]


def _refuse_an_entry(call: Call) -> None:
    index, typed = index_of(call), list(call.words)
    length = name_length(typed, lambda text: bool(index.get(text)))
    if typed[length:] and (entry := index.get(text_of(typed[:length]))):
        how = command("creature", entry.name, Syntax("weapon Club 1d6"))
        raise Refusal(f"{entry.name} is in the bestiary, and not yet in the game. Arm the entry like this: {how}")


def words_after_a_name(rules: Ruleset) -> tuple[str, ...]:
    """The plain words that say what a power does, and so are no part of its name."""
    return (*notation.VERBS, *notation.FLAGS, *rules.damage.qualities, *rules.health.wounds, "damage", "heal", "none")


def take_power_name(call: Call, known: Sequence[str]) -> str:
    """A new name of several words needs no quotes if a number or dice follow it, as in Second Wind 3."""
    typed, rules = list(call.words), call.rules
    own = words_after_a_name(rules)

    def is_plain(word: Word) -> bool:
        is_a_check = names_a_skill(rules, word) or is_a_use(rules, word)
        return (
            word.keyword.isalpha()
            and not names.nearest(word.keyword, own)
            and (word.keyword == "attack" or not is_a_check)
        )

    more = list(takewhile(is_plain, typed[1:MAX_NAME_WORDS]))
    if more and typed[0].keyword and re.match("[+]?[0-9]|d[0-9]", (call.words.peek(len(more) + 1) or more[0]).keyword):
        name = read_name(call, call.words.split_off(typed[: len(more) + 1]).remaining())
        return next((each for each in known if names.fold(each) == names.fold(name)), name)
    return take_whole_name(call, known) or read_name(call, [call.words.take("a name", known)])
