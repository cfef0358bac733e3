"""Attacks, spells and pools as words, in both directions. Commands, sheets, the bestiary and rulesets all use these."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from session_tui import names
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import conditions
from session_tui.game.checks.skills import pick_check
from session_tui.game.harm import damage
from session_tui.game.powers.model import DAY, FIGHT, NO_ROLL, REST, SAVE, TURN, UNTIMED, AttackStep, Pool, Power
from session_tui.grammar.readers import tidy_name, whole_number
from session_tui.rules.formula import PLACEHOLDER, NotGiven, fill
from session_tui.rules.model import NO_ACTION, Ruleset
from session_tui.rules.spans import parse_span
from session_tui.structs import replace
from session_tui.text import clean, listed, plain_signs

MAX_STEPS = 20
MAX_NOTE = 1000
MAX_POOL = 10_000
VERBS = ("check", "task", "effect")
FLAGS = ("ranged", "melee", "half", "concentration", "extra")
KEYS = (
    *("crit", "wound", "dr", "save", "dc", "inflicts", "lasts", "heals", "damage", "roll", "makes", "action"),
    *("pool", "cost", "uses", "per", "recharge", "level", "note", "against"),
)
_TOKEN = re.compile(r'(?:"[^"]*"?|\{[^{}]*\}|[^\s"])+')
_ENTRY = re.compile(r'(?:"[^"]*"?|[^;"])+')
_BEGINS_THE_WORDS = re.compile(r"\s(?:[+-][0-9]|[0-9]*d[0-9]|\{|[a-z]+=|[0-9]+\s+[a-z]+=)")
_CRIT = re.compile(r"(?:([0-9]+)(?:-[0-9]+)?)?/?(?:[x×]([0-9]+))?")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def entries(text: str) -> list[str]:
    """A sheet's field lists them with semicolons between."""
    return [each.strip() for each in _ENTRY.findall(text) if each.strip()]


def _quoted(text: str) -> str:
    return f'"{text}"' if re.search(r"[\s;:]", text) else text


def _template(rules: Ruleset, text: str) -> str:
    """Each {formula} may name only what every sheet has."""
    known = {"level", "slot", *(key.replace("-", "_") for key in (*rules.abilities.names, *rules.stats))}

    def lookup(name: str) -> int:
        if name not in known:
            raise NotGiven(name)
        return 1

    try:
        fill(text, lookup, rules.tables)
    except NotGiven as unknown:
        raise Refusal(f"“{unknown}” is not level, slot, an ability or a stat.") from None
    return text


def _number_or_formula(rules: Ruleset, text: str, what: str, most: int) -> str:
    if PLACEHOLDER.fullmatch(text):
        return _template(rules, text.replace(" ", ""))
    return str(whole_number(text, what, 1, most))


def refills(rules: Ruleset) -> list[str]:
    return [*rules.rests, REST, DAY, FIGHT, TURN]


def _read_per(rules: Ruleset, text: str) -> str:
    return names.pick(text, ((each, each) for each in refills(rules)), "time to refill", [("round", TURN)])


def _read_recharge(text: str) -> int:
    return whole_number(plain_signs(text).removesuffix("-6"), "recharge", 1, 6)


def _read_crit(text: str) -> dict[str, Any]:
    found = _CRIT.fullmatch(plain_signs(text).lower())
    if not found or not any(found.groups()):
        raise Refusal(f"Write crit= like 19, x3 or 19/x2, not “{text}”.")
    return {
        "threat": whole_number(found[1], "The roll for a critical hit", 2, 1000) if found[1] else None,
        "times": whole_number(found[2], "The multiplier", 1, 10) if found[2] else None,
    }


def _read_steps(text: str) -> tuple[AttackStep, ...]:
    steps = []
    for each in filter(None, map(str.strip, text.split(","))):
        found = re.fullmatch(r"(.*?)(?::([+-][0-9]+))?", plain_signs(each))
        assert found
        modifier = whole_number(found[2], "A modifier") if found[2] else 0
        steps.append(AttackStep(name=tidy_name(each[: found.end(1)]), modifier=modifier))
    if len(steps) > MAX_STEPS:
        raise Refusal(f"One action can make at most {MAX_STEPS} attacks.")
    return tuple(steps)


def _read_actions(rules: Ruleset, text: str) -> tuple[str, ...]:
    words = text.split(",")
    if len(words) > MAX_STEPS:
        raise Refusal(f"action= can list at most {MAX_STEPS} actions.")
    return tuple(names.pick_name(each, [*rules.actions.kinds, NO_ACTION], "action") for each in words)


def _read_lasts(rules: Ruleset, text: str) -> str:
    if text.lower() not in UNTIMED:
        parse_span(text, rules.time, lambda dice: dice.highest)
    return text.lower()


def _read_note(text: str) -> str:
    if len(text) > MAX_NOTE:
        raise Refusal(f"A note can have at most {MAX_NOTE:,} characters.")
    return clean(text)


def _read_key(rules: Ruleset, key: str, text: str) -> dict[str, Any]:
    if text.lower() in ("", "none") and (key, text.lower()) not in (("roll", NO_ROLL), ("action", NO_ACTION)):
        blank = Power(name="")
        return {each: getattr(blank, each) for each in (("threat", "times") if key == "crit" else (key,))}
    if key == "crit":
        return _read_crit(text)
    readers: dict[str, Callable[[], object]] = {
        "wound": lambda: names.pick_name(text, rules.health.wounds, "kind of wound"),
        "against": lambda: names.pick_name(text, rules.stats, "stat"),
        "dr": lambda: whole_number(text, key, 0),
        "save": lambda: pick_check(rules, text, saves_first=True),
        "roll": lambda: NO_ROLL if text.lower() == NO_ROLL else pick_check(rules, text),
        "dc": lambda: _number_or_formula(rules, text, key, 1000),
        "inflicts": lambda: tuple(conditions.pick(rules, each) for each in text.split(",")),
        "lasts": lambda: _read_lasts(rules, text),
        "heals": lambda: _template(rules, damage.read_plain(text)),
        "makes": lambda: _read_steps(text),
        "action": lambda: _read_actions(rules, text),
        "pool": lambda: tidy_name(text),
        "cost": lambda: whole_number(text, key, 1, MAX_POOL),
        "uses": lambda: whole_number(text, key, 1, MAX_POOL),
        "per": lambda: _read_per(rules, text),
        "recharge": lambda: _read_recharge(text),
        "level": lambda: whole_number(text, key, 0, 20),
        "note": lambda: _read_note(text),
    }
    return {key: readers[key]()}


def _read_word(rules: Ruleset, word: str, follows_dice: bool) -> dict[str, Any] | None:
    """None for a piece of the damage."""
    plain = plain_signs(word).lower()
    if re.fullmatch(r"[+-][0-9]+", plain):
        if follows_dice:
            raise Refusal(f"Is {word} for the damage or the attack roll? Join it to the dice, or put it before them.")
        return {"bonus": whole_number(plain, "The modifier")}
    if found := re.fullmatch(r"[x×]([0-9]+|\{.*\})", plain):
        return {"count": _number_or_formula(rules, found[1], "The number of attacks", MAX_STEPS)}
    if plain in FLAGS:
        return {"ranged": False} if plain == "melee" else {plain: True}
    return {"wound": plain} if plain in rules.health.wounds else None


def read_power(rules: Ruleset, base: Power, words: Sequence[str]) -> Power:
    """The base, with whatever the words change."""
    given: dict[str, Any] = {}
    if words and words[0].lower() in VERBS:
        end = next((at for at, word in enumerate(words) if word.lower() == "then"), len(words))
        given["words"], words = " ".join(words[:end]), words[end + 1 :]
    dice: list[str] = []
    qualities: list[str] = []
    follows_dice = False
    for word in words:
        key, equals, value = word.partition("=")
        key, value = key.lower(), value.replace('"', "")
        if word.lower() in rules.damage.qualities:
            qualities.append(word.lower())
            continue
        if equals and key not in KEYS and "{" not in key:
            hint = names.suggestion(f"{key}=", [f"{each}=" for each in KEYS])
            raise Refusal(f"An attack or spell takes no {key}=.{hint}")
        if equals and key == "damage" and value.lower() not in ("", "none"):
            changes, pieces = None, tokens(value)
        else:
            is_keyed = equals and key in KEYS
            changes, pieces = (
                _read_key(rules, key, value) if is_keyed else _read_word(rules, word, follows_dice),
                [word],
            )
        if twice := next((each for each in changes or () if each in given), ""):
            raise Refusal(f"The line gives {twice} twice.")
        given |= changes or {}
        dice += pieces if changes is None else []
        follows_dice = changes is None and not damage.is_a_word(pieces[-1])
    if stray := next((w for w in dice if damage.is_a_word(w) and names.nearest(w, FLAGS, 0.75)), ""):
        raise Refusal(f"“{stray}” does not belong here.{names.suggestion(stray, FLAGS)}")
    if dice:
        given["damage"] = _template(rules, damage.read(rules, dice, damage.first_type(base.damage)))
    if qualities:
        given["qualities"] = tuple(dict.fromkeys(qualities))
    return _require_consistent(replace(base, **given))


def _require_consistent(power: Power) -> Power:
    if bool(power.save) != bool(power.dc):
        raise Incomplete("Give both save= and dc=.", ["dc=" if power.save else "save="])
    if (power.half or power.lasts == SAVE) and not power.save:
        raise Incomplete(f"{'half' if power.half else 'lasts=save'} needs save= and dc=.", ["save="])
    if power.lasts and not (power.inflicts or power.concentration):
        raise Incomplete("lasts= needs inflicts=, the condition that it is for.", ["inflicts="])
    if power.makes and (power.damage or power.save or power.heals or power.bonus is not None):
        raise Refusal("makes= lists other attacks, and takes no numbers of its own.")
    if power.extra and (not power.damage or power.save or power.makes or power.bonus is not None):
        raise Refusal("extra is for damage that is added to a hit, with no roll or save of its own.")
    if power.heals and power.damage:
        raise Refusal("Give damage or heals=, not both.")
    return replace(power, uses=power.uses or 1) if power.per or power.recharge else power


def power_words(power: Power) -> str:
    """What `read_power` reads back the same."""
    crit = "/".join(filter(None, [str(power.threat or ""), f"x{power.times}" if power.times else ""]))
    keyed: dict[str, object] = {
        "heals": power.heals,
        "roll": power.roll.replace(" ", "/"),
        "against": power.against,
        "crit": crit,
        "wound": power.wound,
        "dr": "" if power.dr is None else str(power.dr),
        "save": power.save.replace(" ", "/"),
        "dc": power.dc,
        "inflicts": ",".join(power.inflicts),
        "lasts": power.lasts,
        "makes": ",".join(step.name + (f":{step.modifier:+}" if step.modifier else "") for step in power.makes),
        "action": ",".join(power.action),
        "level": power.level,
        "pool": power.pool,
        "cost": power.cost if power.cost != 1 else "",
        "uses": power.uses if power.uses > 1 or not (power.per or power.recharge) else "",
        "per": power.per,
        "recharge": power.recharge,
        "note": power.note.replace('"', "”"),
    }
    words = [
        "" if power.bonus is None else f"{power.bonus:+}",
        power.damage,
        *power.qualities,
        f"x{power.count}" if power.count else "",
        *(flag for flag in ("ranged", "half", "concentration", "extra") if getattr(power, flag)),
        *(f"{key}={_quoted(str(value))}" for key, value in keyed.items() if value),
    ]
    return " then ".join(filter(None, [power.words, " ".join(filter(None, words))]))


@lru_cache(maxsize=1024)
def split_entry(entry: str) -> tuple[str, tuple[str, ...]]:
    """The name and the words of `Longbow: 1d8 ranged`."""
    found = re.fullmatch(r'\s*(?:"([^"]*)"|([^:]*))\s*:?(.*)', entry, re.DOTALL)
    assert found
    name, words = found[1] or found[2] or "", found[3]
    if not found[1] and (start := _BEGINS_THE_WORDS.search(name)):  # The colon was left out.
        name, words = entry[: found.start(2) + start.start()], entry[found.start(2) + start.start() :]
    return tidy_name(name), tuple(tokens(words))


def entry_of(name: str, words: str) -> str:
    name = f'"{name}"' if re.search("[;:]", name) or _BEGINS_THE_WORDS.search(name) else name
    return f"{name}: {words}" if words else name


def read_pool(rules: Ruleset, name: str, words: Sequence[str]) -> Pool:
    given: dict[str, Any] = {}
    for word in words:
        key, equals, value = word.lower().partition("=")
        if equals and key not in ("per", "recharge"):
            raise Refusal(f"A pool takes per= or recharge=, not {key}=.")
        if (key if equals else "size") in given:
            raise Refusal(f"“{word}” does not belong here. Put a name with spaces in quotes.")
        if equals:
            given[key] = _read_per(rules, value) if key == "per" else _read_recharge(value)
        else:
            given["size"] = whole_number(word, "A pool's size", 0, MAX_POOL)
    if "size" not in given:
        raise Incomplete(f"Give the size of {name}, and with per= what refills it: {listed(refills(rules), 'or')}.")
    return Pool(name=name, **given)


def pool_words(pool: Pool) -> str:
    keyed = {"per": pool.per, "recharge": pool.recharge}
    return " ".join([str(pool.size), *(f"{key}={value}" for key, value in keyed.items() if value)])
