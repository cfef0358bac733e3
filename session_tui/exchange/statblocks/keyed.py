"""Finding a creature's fields in YAML or JSON: Open5e's, the 5e SRD API's, Improved Initiative's, Fantasy Statblocks'.

They name the same things a little differently, so each field is looked for under all of its names.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from session_tui.dice.notation import parse_dice
from session_tui.dice.odds import mean
from session_tui.errors import Refusal
from session_tui.exchange.statblocks import form as labels
from session_tui.exchange.statblocks.form import MAX_PARAGRAPH, Paragraph, WrittenCreature, bare_key, label_for
from session_tui.exchange.statblocks.lines import plain_text
from session_tui.exchange.statblocks.paragraphs import paragraphs_of_cell
from session_tui.game.model.bestiary import CHALLENGE, SECTIONS
from session_tui.structs import replace

_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_TEXT_KEYS = ("desc", "description", "content", "text")
_OTHER_SECTIONS = ("lairactions", "mythicactions", "regionaleffects")
_ACTION_TYPES = {bare_key(each).removesuffix("s"): each for each in SECTIONS}
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
_OPEN5E_KEYS = ("challenge_rating", "challenge_rating_text", "resistances_and_immunities")
_REPEATS = ("modifiers", "savingthrowsall", "skillbonusesall", "speedall")
"""Open5e works these out from its other keys."""


def words(value: Any) -> str:
    """Any value as plain text. An object with a name stands for that name."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(words, value)))
    if isinstance(value, dict):
        named = next((each for key, each in value.items() if bare_key(key) in ("asstring", "name")), None)
        if named is not None and not any(bare_key(key) in _TEXT_KEYS and len(value) == 2 for key in value):
            return words(named)
        given = ((key.replace("_", " "), each) for key, each in value.items() if each)
        return ", ".join(key if each is True else f"{key} {words(each)}" for key, each in given)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else plain_text(value) if isinstance(value, str) else str(value).lower()


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


class _Keys:
    """An object's keys, from which each field is taken once. What is left over is in `rest`."""

    def __init__(self, data: Any) -> None:
        self.rest: dict[str, Any] = dict(data) if isinstance(data, dict) else {}
        self._spelt = {bare_key(key): key for key in self.rest}

    def see(self, *keys: str) -> Any:
        values = (self.rest.get(self._spelt.get(key, "")) for key in keys)
        return next((each for each in values if each not in (None, "", [])), None)

    def take(self, *keys: str) -> Any:
        """The first of these that has a value. The others go too, since they say the same."""
        value = self.see(*keys)
        for key in keys:
            self.rest.pop(self._spelt.get(key, ""), None)
        return value

    def text(self, *keys: str) -> str:
        return words(self.take(*keys))


def _is_paragraph(item: Any) -> bool:
    return isinstance(_Keys(item).see(*_TEXT_KEYS), str)


def is_a_creature(data: Any) -> bool:
    """Whether an object has hit points, and lists that only a monster's stat block has."""
    keys = _Keys(data)
    lists = (value for key, value in keys.rest.items() if label_for(key) in SECTIONS)
    has_actions = any(_is_paragraph(item) for each in lists for item in as_list(each))
    has_marks = not keys.rest.keys().isdisjoint(_OPEN5E_KEYS) and "weapons" not in keys.rest
    has_lists = has_actions or has_marks or isinstance(keys.see("stats"), list)
    return has_lists and isinstance(keys.see("hp", "hitpoints"), int | float | str)


def _hit_points(keys: _Keys, form: WrittenCreature) -> str:
    """Some files give the dice without their bonus, so they count only if their average is the stated number."""
    stated, dice = keys.text("hp", "hitpoints"), keys.text("hitpointsroll", "hitdice").strip("()")
    with suppress(Refusal, ValueError):
        average = mean(parse_dice(dice))
        if not stated or abs(average - int(stated)) < 1:
            return f"{stated or int(average)} ({dice})"
    form.stats |= {"HP notes": dice} if dice else {}
    return stated


def _armor_class(keys: _Keys) -> str:
    first, *others = as_list(keys.take("ac", "armorclass")) or [None]
    own = _Keys(first)
    number = own.text("value", "ac") or words(first)
    aside = keys.text("acclass", "armordesc", "armordetail") or own.text("armor", "type")
    aside = re.sub("[()]", "", "; ".join(filter(None, [aside, words(others)])))
    return f"{number} ({aside})" if number and aside else number


def _short(name: str) -> str:
    return name[:3].capitalize() if name.lower() in _ABILITIES else name.replace("_", " ")


def _abilities(keys: _Keys) -> str:
    scores = keys.see("stats")
    if isinstance(scores, list) and len(scores) == len(_ABILITIES):
        scores = keys.take("stats")
    else:
        grouped = ("abilityscores", "abilities")
        own = _Keys(keys.take(*grouped)) if _Keys(keys.see(*grouped)).see("strength", "str") else keys
        scores = [own.take(name, name[:3]) for name in _ABILITIES]
    given = zip(_ABILITIES, map(words, scores), strict=True)
    return ", ".join(f"{_short(name)} {score}" for name, score in given if score)


def _signed(value: Any) -> str:
    return f"+{text}" if (text := words(value)).isdecimal() else text


def _totals(value: Any) -> Iterator[str]:
    """Such as “Dex +5”, from numbers under names, a list of those, or objects with a name and a number."""
    for item in as_list(value):
        own = _Keys(item)
        if name := own.text("name", "proficiency"):
            yield f"{_short(name)} {_signed(own.take('modifier', 'value', 'bonus', *_TEXT_KEYS))}"
        elif isinstance(item, dict):
            yield from (f"{_short(words(key))} {_signed(each)}" for key, each in item.items() if each is not None)
        else:
            yield words(item)


def _saves_and_skills(keys: _Keys) -> tuple[str, str]:
    saves = [*_totals(keys.take("saves", "savingthrows")), *_totals({n: keys.take(f"{n}save") for n in _ABILITIES})]
    skills = list(_totals(keys.take("skillsaves", "skillbonuses", "skills")))
    for each in _totals(keys.take("proficiencies")):
        (saves if each.startswith("Saving Throw") else skills).append(each.rpartition(": ")[2])
    return ", ".join(saves), ", ".join(skills)


def _challenge(keys: _Keys) -> str:
    rating = keys.text(*(bare_key(key) for key in keys.rest if label_for(key) == CHALLENGE))
    rating = re.sub(r"(\.\d*?)0+$", r"\1", rating).removesuffix(".")
    points = keys.text("xp", "experiencepoints") if rating else ""
    return _FRACTIONS.get(rating, rating) + (f" ({points} XP)" if points and "(" not in rating else "")


def _usage(value: Any) -> str:
    """How often an action can be used, as a stat block's title says it."""
    own = _Keys(value)
    kind, number = bare_key(own.text("type")), own.text("param", "times", "minvalue")
    if kind in ("recharge", "rechargeonroll"):
        return f"Recharge {number}" + ("" if number == "6" else "-6")
    if kind == "rechargeafterrest":
        return f"Recharges after a {'' if own.text('resttypes') == 'long' else 'Short or '}Long Rest"
    return f"{number}/Day" if kind == "perday" else words(value)


def _paragraph(section: str, item: Any) -> Paragraph:
    own = _Keys(item)
    if not own.see("name", *_TEXT_KEYS):  # Text under its title.
        title, text = next(iter(own.rest.items())) if len(own.rest) == 1 else ("", item)
        return Paragraph(section, words(title), words(text))
    name, cost = own.text("name").rstrip(".:"), own.text("legendaryactioncost")
    remarks = [_usage(own.take("usage", "usagelimits")), own.text("limitedtoform")]
    remarks.append(f"Costs {cost} Actions" if cost not in ("", "0", "1") else "")
    name, _, aside = name.partition("(")
    new = (each.strip("()") for each in remarks if bare_key(each) not in bare_key(aside))
    aside = "; ".join(filter(None, [aside.rstrip(")"), *new]))
    text = own.text(*_TEXT_KEYS).removeprefix(f"{name.strip()}. ")
    if kind := bare_key(own.text("actiontype")):
        section = _ACTION_TYPES.get(kind, labels.OTHER_TEXT)
    return Paragraph(section, f"{name.strip()} ({aside})" if aside else name.strip(), text)


def _with_options(paragraph: Paragraph) -> list[Paragraph]:
    """An action may have others inside its text, each under a title, as a dragon's breaths are."""
    if not re.search(r"following (?!spell|\w+ spell)|\bbelow\b", paragraph.text[:MAX_PARAGRAPH]):
        return [paragraph]
    parts = paragraphs_of_cell(paragraph.section, paragraph.text)
    return [replace(paragraph, text=str(parts[0])), *parts[1:]] if parts else [paragraph]


def _paragraphs(keys: _Keys) -> list[Paragraph]:
    found = []
    if opening := keys.text("legendarydesc", "legendarydescription"):
        found.append(Paragraph(labels.LEGENDARY_ACTIONS, "", opening))
    for key, value in list(keys.rest.items()):
        section = labels.OTHER_TEXT if bare_key(key) in _OTHER_SECTIONS else label_for(key)
        items = as_list(value)
        # Fantasy Statblocks takes things away with actions-, and a list of bare names is a sheet's own field.
        is_own_field = key == "traits" and items and not any(isinstance(each, dict) for each in items)
        if section in SECTIONS and not key.endswith("-") and not is_own_field:
            del keys.rest[key]
            for item in items:
                is_text = isinstance(item, str)
                found += paragraphs_of_cell(section, item) if is_text else _with_options(_paragraph(section, item))
    spells = [each if isinstance(each, dict) else {"": each} for each in as_list(keys.see("spells"))]
    lines = [f"{key}: {words(each)}" if key else words(each) for line in spells for key, each in line.items()]
    if any(re.match(r"(?i)at will|cantrips|\d", line) for line in lines):
        keys.take("spells")
        found.append(Paragraph(labels.TRAITS, "Spellcasting", " ".join(lines)))
    return sorted((each for each in found if each.title or each.text), key=lambda each: SECTIONS.index(each.section))


def _defences(keys: _Keys, form: WrittenCreature) -> None:
    """Where Open5e gives both a list and its wording, only the wording says which weapons get through."""
    for own in (keys, _Keys(keys.take("resistancesandimmunities"))):
        for key in dict.fromkeys(bare_key(each).removesuffix("display") for each in own.rest):
            if label_for(key) in labels.DEFENCES and (text := own.text(f"{key}display", key)):
                form.add(label_for(key), text)


def form_of(data: dict[str, Any]) -> WrittenCreature:
    keys = _Keys(data)
    keys.take(*_REPEATS)
    form = WrittenCreature(keys.text("name"), base=keys.text("extends", "monster", "creature"))
    size, kind, subtype = keys.text("size"), keys.text("type"), keys.text("subtype")
    kind = " ".join(filter(None, [size.capitalize(), kind, subtype and f"({subtype})"]))
    form.kind = f"{kind}, {alignment}" if (alignment := keys.text("alignment")) else kind
    form.abilities = _abilities(keys)
    saves, skills = _saves_and_skills(keys)
    if "perception" in skills.lower():
        keys.take("perception")
    passive = keys.text("passiveperception")
    stats = {
        labels.ARMOR_CLASS: _armor_class(keys),
        labels.HIT_POINTS: _hit_points(keys, form),
        labels.INITIATIVE: _signed(keys.take("initiativebonus", "initiative", "modifier")),
        "Speed": keys.text("speed"),
        labels.SAVES: saves,
        labels.SKILLS: skills,
        "Senses": ", ".join(filter(None, [keys.text("senses"), passive and f"passive Perception {passive}"])),
        "Languages": keys.text("languages"),
        CHALLENGE: _challenge(keys),
    }
    form.stats = {label: text for label, text in stats.items() if text} | form.stats
    _defences(keys, form)
    form.paragraphs = _paragraphs(keys)
    form.others = keys.rest
    return form
