"""Makes rulesets/5e.goods.json and 5e.recipes.json: python tools/goods_5e.py PATH/equipment.md (SRD 5.2.1)."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

RULESETS = Path(__file__).parents[1] / "rulesets"
COPPER = {"cp": 1, "sp": 10, "gp": 100}
Ware = dict[str, object]

THROWN = "save=dex-save dc={8+dex+proficiency(level)}"
GEAR_ATTACKS = {
    "Acid": f"2d6 acid {THROWN}",
    "Alchemist's Fire": f"1d4 fire {THROWN} inflicts=burning",
    "Holy Water": f'2d8 radiant {THROWN} note="It harms only fiends and undead."',
    "Net": f'{THROWN} inflicts=restrained note="Anything Huge or larger is unaffected."',
}
OIL_LIGHT: Ware = {"lasts": "6h", "fuel": "Oil"}
LIGHTS: dict[str, Ware] = {
    "Candle": {"lasts": "1h"},
    "Torch": {"lasts": "1h"},
    "Lamp": OIL_LIGHT,
    "Lantern, Bullseye": OIL_LIGHT,
    "Lantern, Hooded": OIL_LIGHT,
}
# The source prints this table in two interleaved columns, so it is not read from there.
STANDARDS = ("Squalid", "Poor", "Modest", "Comfortable", "Wealthy", "Aristocratic")
INN_STAYS = ("7cp", "1sp", "5sp", "8sp", "2gp", "4gp")
MEALS = ("1cp", "2cp", "1sp", "2sp", "3sp", "6sp")
FOOD = {"Ale": "4cp", "Bread": "2cp", "Cheese": "1sp", "Common Wine": "2sp", "Fine Wine": "10gp"}
RENAMED = {
    "Exotic": "Exotic Saddle",
    "Military": "Military Saddle",
    "Riding": "Riding Saddle",
    "Feed per day": "Feed",
    "Stabling per day": "Stabling",
    "Spell Scroll (Cantrip)": "Cantrip Scroll",
    "Spell Scroll (Level 1)": "First-Level Scroll",
}


def tables(text: str) -> Iterator[list[dict[str, str]]]:
    """The rows of each by column, with the last subheading under `group`."""
    for table in re.findall(r"<table>.*?</table>", text, re.DOTALL):
        lines = re.findall(r"<tr>(.*?)</tr>", table, re.DOTALL)
        head, *body = ([cell.strip() for cell in re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", line)] for line in lines)
        rows, group = [], ""
        for cells in body:
            if len(cells) == 1:
                group = cells[0]
            else:
                rows.append({"first": cells[0], "group": group, **dict(zip(head, cells, strict=True))})
        yield rows


def price(text: str) -> str:
    return re.sub(r"[ ,]", "", text).lower()


def name_of(text: str) -> str:
    """`Lantern, Hooded` is a Hooded Lantern."""
    return " ".join(reversed(re.sub(r" \(.*", "", RENAMED.get(text, text)).split(", ")))


def key_of(name: str) -> str:
    return name.lower().replace("'", "").replace(" ", "-")


def weapon(row: dict[str, str]) -> Ware:
    dice, kind = row["Damage"].lower().split()
    is_ranged, is_finesse = "Ranged" in row["group"], "Finesse" in row["Properties"]
    ability = "max(str,dex)" if is_finesse else "dex" if is_ranged else "str"
    # Damage that is not rolled, as a blowgun's, takes no modifier.
    words = [f"{dice}+{{{ability}}}" if "d" in dice else dice, kind]
    words += (["ranged"] if is_ranged else []) + (["roll=finesse-attack"] if is_finesse else [])
    notes = [row["Properties"].lower().strip("—"), f"mastery: {row['Mastery'].lower()}"]
    own = re.findall(r"[a-z-]+", re.sub(r"\(.*?\)", "", row["Properties"].lower()))
    properties = [row["group"].lower().replace("<em>", "").split()[0], *own, row["Mastery"].lower()]
    shot = re.search(r"; (\w+)\)", row["Properties"])
    kind = "" if not shot or shot[1] != "Bullet" else "Sling " if row["first"] == "Sling" else "Firearm "
    ware: Ware = {"attack": " ".join(words), "properties": properties}
    return ware | ({"ammunition": kind + shot[1]} if shot else {}) | {"notes": ", ".join(filter(None, notes))}


def armor(row: dict[str, str]) -> Ware:
    needs = [] if row["Strength"] == "—" else [f"needs {row['Strength']}"]
    noisy = [] if row["Stealth"] == "—" else ["disadvantage on Stealth"]
    notes = ", ".join([f"AC {row['Armor Class (AC)'].replace(' modifier', '')}", *needs, *noisy])
    short = name_of(row["first"]).removesuffix(" Armor")
    # One word alone, such as leather or hide, may be a material.
    is_plain = short not in ("Padded", "Leather", "Hide")  # Alone, these are not taken for armor.
    aliases = {"aliases": [short]} if is_plain and short != name_of(row["first"]) else {}
    number = row["Armor Class (AC)"].split()[0]
    if number.startswith("+"):
        guard = {"to": ["ac"], "add": int(number), "type": "shield", "in-totals": True}
        return {"worn": ["shield"], "action": "action", "modifiers": [guard], "notes": notes}
    weight = row["group"].lower().replace("<em>", "").split()[0]
    base = {"light": f"{number} + dex", "medium": f"{number} + min(2, dex)", "heavy": int(number)}[weight]
    modifiers = [{"to": ["ac"], "base": base}, *({"to": ["stealth"], "advantage": -1} for _ in noisy)]
    return aliases | {"worn": ["armor", f"{weight}-armor"], "modifiers": modifiers, "notes": notes}


def ammunition(row: dict[str, str]) -> Ware:
    """They are sold in bundles, and counted singly where the price of one is a whole coin."""
    number, coin = row["Cost"].lower().split()
    each, rest = divmod(int(number) * COPPER[coin], int(row["Amount"]))
    name = name_of(row["first"])
    if rest:
        return {"name": f"Pouch of {name}", "notes": f"holds {row['Amount']}"}
    return {"name": name.removesuffix("s"), "aliases": [name], "price": f"{each}cp"}


def from_row(row: dict[str, str]) -> Ware:
    ware: Ware = {"name": name_of(row["first"]), "price": price(row["Cost"])}
    if "Mastery" in row:
        return ware | weapon(row)
    if "Stealth" in row:
        return ware | armor(row)
    if "Amount" in row:
        return ware | ammunition(row)
    if row["first"].endswith("per day"):
        return ware | {"notes": "a day"}
    if row["first"] == "Potion of Healing":
        return ware | {"heals": "2d4+2", "action": "bonus", "notes": "heals 2d4+2, as a bonus action"}
    if row["first"] in LIGHTS:
        return ware | LIGHTS[row["first"]]
    return ware | ({"attack": GEAR_ATTACKS[row["first"]]} if row["first"] in GEAR_ATTACKS else {})


def wares(text: str) -> Iterator[Ware]:
    for rows in tables(text):
        if "Spell Level" not in rows[0] and rows[0]["first"] != "Inn Stay per Day":
            yield from (from_row(row) for row in rows if re.fullmatch(r"[\d,]+ [CSG]P", row.get("Cost", "")))
    for name, cost in re.findall(r"^\*\*(.+) \((\d+ [CSG]P)\)\*\*$", text[: text.index("## Adventuring Gear")], re.M):
        yield {"name": name, "price": price(cost)}
    for line in re.findall(r"^\*\*Variants:\*\* (.*)", text, re.MULTILINE):
        for name, cost in re.findall(r"(\w[\w -]*) \((\d+ [CSG]P)", line):
            yield {"name": name.title(), "price": price(cost)}
    yield from ({"name": name, "price": cost} for name, cost in FOOD.items())
    for standard, stay, meal in zip(STANDARDS, INN_STAYS, MEALS, strict=True):
        yield {"name": f"{standard} Inn Stay", "price": stay, "notes": "a day"}
        yield {"name": f"{standard} Meal", "price": meal}


def recipes(text: str, known: dict[str, Ware]) -> Iterator[Ware]:
    """Each thing with the first tool that makes it. Ammunition is left out, since it is made by the bundle."""
    rows = [row for table in tables(text) for row in table]

    def named(*groups: str) -> list[str]:
        return [row["first"] for row in rows if any(group in row["group"] for group in groups)]

    made: dict[str, str] = {}
    for tool, things in re.findall(r"\*\*([^*\n]+) \(\d+ GP\)\*\*\s+\*\*Ability:.*\n.*\n\*\*Craft:\*\* (.*)", text):
        for thing in re.sub(r" \(.*?\)|_", "", things).split(", "):
            made.setdefault(thing, tool)
    made = dict.fromkeys(named("Ranged"), "Woodcarver's Tools") | made
    made = dict.fromkeys(named("Melee", "Medium Armor", "Heavy Armor"), "Smith's Tools") | made
    for thing, tool in made.items():
        if key_of(thing) in known and thing != "Potion of Healing":
            yield {"name": thing, "task": f"craft {key_of(tool)}"}


def write(part: str, entries: dict[str, Ware]) -> None:
    lines = (f"  {json.dumps(key)}: {json.dumps(entry)}" for key, entry in entries.items())
    (RULESETS / f"5e.{part}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    source = Path(sys.argv[1]).read_text(encoding="utf-8")
    goods = {key_of(str(ware["name"])): ware for ware in wares(source)}
    write("goods", goods)
    write("recipes", {key_of(str(recipe["name"])): recipe for recipe in recipes(source, goods)})
