"""Make 5e's list of spells, and the effects that they leave, from its reference document.

    python tools/make_spells.py spells.md

The document gives each spell's level, school, classes, times, range and area. What it does is in spells_5e.txt and
spell_effects_5e.yaml. Names and numbers are kept, and sentences are not.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from session_tui.rules import library

HERE = Path(__file__).parent
SENTENCES = {
    "AREA": "Cast it again on whoever enters it or ends a turn there, once a turn.",
    "AURA": "Without zones, cast it again on whoever enters it or ends a turn there, once a turn.",
    "FREE": "Whoever is stuck can try to Escape.",
    "SEEN": "Investigation against the spell's DC sees through it.",
    "FOUGHT": "Add adv if the caster's side is fighting it.",
    "MORE": "Each higher slot adds one.",
}
NOT_SPELLS = {"Uncanny Dodge": {"words": "when=hit reduces=half action=reaction"}}
"""Listed with them, so that a sheet with no class can have it by name."""
_ENTRY = re.compile(
    r"^#### (?P<name>.+)\n\n_(?:Level (?P<level>\d) )?(?P<school>\w+)(?: Cantrip)? \((?P<classes>.+)\)_\n"
    r"(?P<text>(?s:.*?))(?=^#### .+\n\n_(?:Level \d \w+|\w+ Cantrip) \(|\Z)",
    re.MULTILINE,
)
_AREA = re.compile(r"(\d+)-foot(?!-tall)(-radius)?[^.]{0,32}? (Sphere|Cone|Cube|Cylinder|Emanation|square)\b")
_LINE = re.compile(r"(\d+)-foot-long(?:, 5-foot-wide)? Line")
_SPAN = re.compile(r"(\d+) (r|m|h|d)(?:ound|inute|our|ay)")
_OWN_KEYS = re.compile(r"\b(?:lasts|stays)=|^effect")


def key_of(name: str) -> str:
    return re.sub(r"[^a-z]+", "-", name.lower().replace("'", ""))


def span_in(text: str) -> str:
    found = _SPAN.search(text)
    return found[1] + found[2] if found else ""


def facts_of(text: str) -> dict[str, str]:
    facts = {label: value.strip() for label, value in re.findall(r"^\*\*([\w ]+):\*\* (.+)$", text, re.MULTILINE)}
    parts = facts.get("Components") or facts["Component"]
    cost = re.search(r"([\d,]+)\+? GP", parts)
    material = f" ({cost[1]} gp{', used up' if 'consume' in parts else ''})" if cost else ""
    area, line = _AREA.search(text.partition("\n## ")[0]), _LINE.search(text)
    shape = f"{area[1]}-foot{area[2] or ''} {area[3].lower()}" if area else f"{line[1]}-foot line" if line else ""
    found = {
        "Casting time": facts["Casting Time"].partition(", which")[0],
        "Range": facts["Range"],
        "Area": shape,
        "Components": parts.partition(" (")[0] + material,
        "Duration": facts["Duration"],
    }
    return {label: value for label, value in found.items() if value}


def words_of(name: str, own: str, level: int, facts: dict[str, str], forms: list[str]) -> str:
    """The hand-written words in full, with those that follow from the facts."""
    time, duration, key = facts["Casting time"], facts["Duration"], key_of(name)
    lasts = span_in(duration) or ("always" if duration.startswith("Until") else "")
    words = own.replace("@*", ",".join(f"{key}-{form}" for form in forms)).replace("=*", f"={','.join(forms)}")
    words = words.replace("@", key).replace("$", lasts)
    words = re.sub(r"save=(\w\w\w)\b", r"save=\1-save dc={spell_dc}", words)
    words = words.replace(" melee", " roll=spell-attack").replace(" ranged", " roll=spell-attack ranged")
    more, goes_on = [f"level={level}"] if level else [], "at-once" not in words
    if lasts and goes_on and "again=" in words and "stays=" not in words:
        more.append(f"stays={lasts}")
    elif lasts and goes_on and not _OWN_KEYS.search(words):
        more += [f"stays={lasts}"] if "inflicts=" not in words else [f"lasts={lasts}"] * (lasts != "always")
    more += ["concentration"] if goes_on and duration.startswith("Concentration") else []
    more += [f"action={kind}" for kind in ("bonus", "reaction") if time.lower().startswith(kind)]
    more += [f"takes={span_in(time)}"] if time[0].isdecimal() else []
    more += ["ritual"] if "Ritual" in time else []
    return " ".join([*words.replace("at-once", "").split(), *more])


def hand_written() -> Iterator[tuple[str, tuple[str, str, str]]]:
    for line in (HERE / "spells_5e.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, words, text = [*map(str.strip, line.split("|")), ""][:3]
            note, _, about = re.sub("|".join(SENTENCES), lambda found: SENTENCES[found[0]], text).partition("~")
            yield name, (words, note.strip(), about.strip())


def for_each(rule: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """A rule once for each word in its `each`, or else as it is."""
    text = json.dumps({key: value for key, value in rule.items() if key != "each"})
    return ((word, json.loads(text.replace("%", word))) for word in rule.get("each", [""]))


def effects_of(rules: dict[str, Any], names: dict[str, str]) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, written in rules.items():
        at = {
            moment: [one for step in steps for _, one in for_each(step)]
            for moment, steps in written.get("at", {}).items()
        }
        for word, rule in for_each(written | ({"at": at} if at else {})):
            name = (rule.get("name") or names[key]) + (f" ({word.replace('-', ' ')})" if word else "")
            yield f"{key}-{word}" if word else key, {**rule, "name": name}


def write(part: str, entries: dict[str, Any]) -> None:
    lines = (f"{json.dumps(key)}: {json.dumps(entries[key], ensure_ascii=False)}" for key in sorted(entries))
    (library.FOLDER / f"5e.{part}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main(document: Path) -> None:
    written, spells, tally = dict(hand_written()), dict[str, Any](NOT_SPELLS), Counter[str]()
    rules = yaml.safe_load((HERE / "spell_effects_5e.yaml").read_text(encoding="utf-8"))
    for entry in _ENTRY.finditer(document.read_text(encoding="utf-8").replace("’", "'")):
        name, level, facts = entry["name"], int(entry["level"] or 0), facts_of(entry["text"])
        own, note, about = written.pop(name)
        if re.search(r"@(?!\*)", own):
            rules.setdefault(key_of(name), {"about": note})
        words = words_of(name, own, level, facts, rules.get(key_of(name), {}).get("each", []))
        spell = {
            "words": f'{words} note="{note}"'.strip() if note else words,
            "level": level,
            "school": entry["school"],
        }
        spell |= {"classes": entry["classes"].split(", "), "facts": facts, "about": about}
        spells[name] = {key: value for key, value in spell.items() if value}
        has_numbers = re.sub(r"(?:aim|stays)=\S+", "", own).strip()
        tally["notes" if not has_numbers else "computed in part" if note else "computed wholly"] += 1
    if written:
        sys.exit(f"The document lacks {', '.join(written)}.")
    others = json.loads(library.read("5e", "effects") or "{}")
    write("spells", spells)
    write("effects", others | dict(effects_of(rules, {key_of(name): name for name in spells})))
    print(f"{tally.total()} spells:", ", ".join(f"{count} {how}" for how, count in tally.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
