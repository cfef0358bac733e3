"""Lines in the third edition's words, such as “2 claws +9 melee (1d6+5)” or “damage reduction 5/silver”."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from session_tui.dice.notation import DICE_WORD
from session_tui.errors import Refusal
from session_tui.exchange.statblocks.form import ARMOR_CLASS, ATTACK, FULL_ATTACK, SPECIAL_QUALITIES
from session_tui.game.bestiary import creatures
from session_tui.game.model.characters import CRITICAL
from session_tui.game.model.powers import MAX_STEPS, AttackStep, Power
from session_tui.game.powers import arsenal, damage, notation
from session_tui.game.sheets import conditions
from session_tui.game.sheets.field_table import keys_in
from session_tui.grammar.readers import tidy_name
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import plain_signs

MAX_CELL = 2000
_OUTSIDE = r"(?![^()]*\))"
_DICE = rf"(?:{DICE_WORD}|[0-9]+)(?: ?[+-] ?[0-9]+)?"
TOUCH = "touch"
_ATTACK = re.compile(
    r"(?:(?P<count>[0-9]{1,2}) )?(?P<name>(?:\+[0-9] )?[a-z][a-z0-9+' -]*?)(?: ?\([^()]*\))? ?"
    r"(?P<bonuses>[+-] ?[0-9]+(?:/[+-][0-9]+)*) ?(?P<kind>melee|ranged)?(?P<touch> touch)?,? ?"
    r"(?:\((?P<damage>[^()]*)\))?(?P<crit>/x[0-9])?",
    re.IGNORECASE,
)
_SURE = re.compile(rf"(?P<name>[a-z ]+) \((?P<damage>{_DICE}[^()]*)\)", re.IGNORECASE)
"""A swarm's, which needs no roll."""
_DAMAGE = re.compile(rf"({_DICE})(?:/([0-9]+)-20)?(?:/[x×]?([2-9]))?(?: (\w+))?")
_NATURAL = {
    "piercing": ("bite", "gore", "sting", "horn", "spike", "quill"),
    "slashing": ("claw", "talon", "rake", "whip"),
    "bludgeoning": ("slam", "slap", "tentacle", "hoof", "tail", "wing", "stamp", "butt", "ram", "rock"),
}


class _Swing(NamedTuple):
    """One attack of a line such as “2 claws +9 melee”."""

    power: Power
    bonuses: list[int]
    """One for each time that it is made."""


def _usual_type(rules: Ruleset, name: str) -> str:
    """The type of damage that the ruleset's weapon of that name deals, or else that part of the body."""
    words = name.lower().split()
    listed = {fold(known): words for known, words in arsenal.listed_words(rules, is_spell=False).items()}
    endings = (listed.get(fold("".join(words[at:])), "") for at in range(len(words)))
    natural = (kind for kind, parts in _NATURAL.items() if words[-1] in parts)
    kinds = [*(word for each in endings for word in each.split()), *natural]
    harmless = (
        rules.health.nonlethal.type if rules.health.nonlethal and words[1:] else ""
    )  # A fiend's flaming whip kills.
    return next((kind for kind in kinds if kind in rules.damage.physical and kind != harmless), "")


def _harm(rules: Ruleset, name: str, text: str) -> tuple[list[str], list[str]]:
    """The words for its damage, and what is left for the GM, such as poison or a loss of Strength."""
    parts: list[damage.DamagePart] = []
    words, left = [], []
    for at, piece in enumerate(re.split(r" plus | and (?=[0-9])", text.partition(", ")[0].strip())):
        found = _DAMAGE.fullmatch(piece)
        kind = (found[4] or "").lower() if found else ""
        if found and not at and (not kind or kind in rules.damage.types):
            parts.append(damage.DamagePart(found[1].replace(" ", ""), kind or _usual_type(rules, name)))
            crit = "/".join(filter(None, [found[2], found[3] and f"x{found[3]}"]))
            words += [f"crit={crit}"] if crit else []
        elif found and kind in rules.damage.types and all(part.type for part in parts):
            parts.append(damage.DamagePart(found[1].replace(" ", ""), kind))
        elif piece:
            left.append(f"plus {piece}" if at else piece)
    others = text.partition(", ")[2]
    return [*damage.written(parts).split(), *words], [*left, *([f"off hand {others}"] if others else [])]


def _swing(rules: Ruleset, text: str) -> _Swing | None:
    found = _ATTACK.fullmatch(text) or _SURE.fullmatch(text)
    if not found:
        return None
    given = found.groupdict("")
    name, count = given["name"].strip(), int(given.get("count") or 1)
    if count > 1:
        name = re.sub("(?<!s)s$", "", name.replace("hooves", "hoof"))
    own = f" {name.lower()} ".replace("cold iron", "cold-iron")
    qualities = [each for each in rules.damage.qualities if f" {each} " in own or (each == "magic" and "+" in own)]
    name = tidy_name(re.sub(r"\+[0-9] ", "", name)).capitalize()
    harm, left = _harm(rules, name, given["damage"] + given.get("crit", ""))
    bonuses = [int(each) for each in given.get("bonuses", "").replace(" ", "").split("/") if each]
    words = [f"{bonuses[0]:+}" if bonuses else "roll=none", *harm, *qualities]
    words += ["ranged"] if given.get("kind", "").lower() == "ranged" else []
    is_touch = bool(given.get("touch"))
    words += [f"against={TOUCH}"] if is_touch and TOUCH in rules.stats else []
    note = "; ".join([*(["a touch attack"] if is_touch and TOUCH not in rules.stats else []), *left])
    try:
        power = notation.read_power(rules, Power(name=name, note=note), " ".join(words))
    except Refusal:
        return None
    return _Swing(power, (bonuses or [0]) * count)


def _options(rules: Ruleset, text: str) -> Iterator[list[_Swing | None]]:
    text = re.sub(r"(?<=/)\*", "x", plain_signs(text)).replace("*", "")
    for option in re.split(rf"[;,]? or {_OUTSIDE}", text):
        items = re.split(rf"(?:[,;]? and |; |, (?!\()){_OUTSIDE}", option)
        yield [_swing(rules, item.strip(" .;")) for item in items]


def _weapons(rules: Ruleset, single: str, full: str) -> str:
    saved: dict[str, Power] = {}

    def keep(power: Power) -> Power:
        """Save the attack, unless one that differs only in its bonus is saved already. Gives whichever is saved."""
        names = [power.name, *(f"{power.name} {n}" for n in range(2, len(saved) + 2))]
        fitting = (n for n in names if n not in saved or replace(saved[n], name=power.name, bonus=power.bonus) == power)
        name = next(fitting)
        return saved.setdefault(name, replace(power, name=name))

    for swing in filter(None, (swing for option in _options(rules, single) for swing in option)):
        keep(swing.power)
    action = tuple(kind for kind in rules.actions.kinds if kind == "full")
    routines: list[Power] = []
    for option in _options(rules, full):
        kept = [(keep(swing.power), swing.bonuses) for swing in option if swing]
        steps = tuple(AttackStep(name=p.name, modifier=bonus - (p.bonus or 0)) for p, each in kept for bonus in each)
        if 1 < len(steps) <= MAX_STEPS:
            name = f"{FULL_ATTACK} ({steps[0].name})" if routines else FULL_ATTACK
            name += f" {len(routines) + 1}" if any(each.name == name for each in routines) else ""
            note = "" if all(option) else "Part of it is only in the bestiary's text."
            routines.append(Power(name=name, makes=steps, action=action, note=note))
    return "; ".join(notation.entry_of(p.name, notation.power_words(p)) for p in (*saved.values(), *routines))


_WITHOUT_VITALS = r"(?:undead|construct|ooze|plant|elemental|swarm) traits|immun[a-z]+ to[a-z ,]* critical hits"


def _defences(rules: Ruleset, text: str) -> dict[str, str]:
    text, kinds = plain_signs(text).lower().replace("cold iron", "cold-iron"), "|".join(rules.damage.types) or "(?!)"
    joined = "(?:,? and |, )"

    def following(opening: str, item: str) -> list[str]:
        lists = re.findall(rf"(?:{opening}) to ({item}(?:{joined}{item})*)", text)
        return [each for found in lists for each in re.split(joined, found)]

    named = following("immunity|immune", r"[a-z]+\b(?! [0-9]| to| damage| vision| traits)")
    immune = [each if each in rules.damage.types else conditions.key_named(rules.conditions, each) for each in named]
    immune += [CRITICAL] if re.search(_WITHOUT_VITALS, text) else []
    reduction = re.search(r"(?:damage reduction|\bdr) ([0-9]+/[a-z-]+(?: (?:and|or) [a-z-]+)*)", text)
    traits = (
        f"{rule.name} {found[1]}"
        for rule in rules.traits.values()
        if rule.valued and (found := re.search(rf"{re.escape(rule.name.lower())} ([0-9]+)", text))
    )
    return {
        "reduction": reduction[1].replace(" and ", "+").replace(" or ", "/") if reduction else "",
        "resists": ",".join(each.replace(" ", ":") for each in following("resistance", f"(?:{kinds}) [0-9]+")),
        "immune": ",".join(dict.fromkeys(filter(None, immune))),
        "vulnerable": ",".join(following("vulnerability|vulnerable", rf"(?:{kinds})\b")),
        "traits": ",".join(traits),
    }


def fields_in(rules: Ruleset, stats: Mapping[str, str]) -> dict[str, str]:
    """The attacks and defences that a creature's lines state, as far as these rules have fields for them."""
    lines = {label: text for label, text in stats.items() if len(text) <= MAX_CELL}
    found = _defences(rules, lines[SPECIAL_QUALITIES]) if SPECIAL_QUALITIES in lines else {}
    with suppress(Refusal):
        if ATTACK in lines or FULL_ATTACK in lines:
            found["weapons"] = _weapons(rules, lines.get(ATTACK, ""), lines.get(FULL_ATTACK, ""))
    found = {key: text for key, text in found.items() if text and key in keys_in(rules, "fights")}
    if TOUCH in rules.stats and (touch := re.search(rf"{TOUCH} ([0-9]{{1,2}})\b", lines.get(ARMOR_CLASS, ""))):
        found[TOUCH] = touch[1]
    return {key: text for key, text in found.items() if creatures.fits(rules, key, text)}
