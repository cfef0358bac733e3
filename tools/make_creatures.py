"""Make a ruleset's list of creatures from its reference document, with the readers that import uses.

    python tools/make_creatures.py 5e monsters-A-Z.md animals.md
    python tools/make_creatures.py d20-3.5 monsters.csv

Names and numbers are kept, and sentences are not.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import msgspec
from creature_notes import retold, trait_retold

from session_tui.exchange.import_options import ImportOptions
from session_tui.exchange.importing import into_campaign, read_file
from session_tui.exchange.statblocks import reading
from session_tui.exchange.statblocks.entries import StatBlock
from session_tui.exchange.statblocks.form import TRAITS
from session_tui.game.bestiary.volumes import Index
from session_tui.game.model.bestiary import CHALLENGE, SECTIONS, TYPE, Creature
from session_tui.rules import library, load
from session_tui.rules.model import Ruleset
from session_tui.structs import replace

MENDED = {
    # The score is missing from the table. Only a 1 has that modifier.
    r"(<strong>STR</strong></td>\s*<td>)(?=[−-]5)": r"\g<1>1 ",
    "Long-strider": "Longstrider",
    # That is a trait which the ruleset knows.
    r"(?s)(#+ Actions(?:(?!\n#).)*?) \(with Advantage if the target doesn't have all its Hit Points\)": (
        r"#### Traits\n\n**_Blood Frenzy._** Has advantage against the hurt.\n\n\1"
    ),
    # Its trait gives the number of heads.
    r"as many (Bite attacks) as it has heads": r"five \1. as many as heads",
}
SHORTER = {
    "Damage type chosen": "as its origin",
    "Piercing damage from weapons": "piercing, from the blessed",
    "Charmed (except": "charmed, but for its master",
}
STOPPED_BY = {
    "Troll": "acid,fire",
    "Ogre Mage": "acid,fire",
    "Tendriculos": "acid,bludgeoning",
    "Chain Devil": "silver,good",
    "Ice Devil": "good",
    "Horned Devil": "good",
    "Pit Fiend": "good",
    "Angel": "evil",
}
"""By the start of a name, what deals lethal damage to those that regenerate. The table does not say."""
PLAIN_KIND = ", 1st-Level Warrior"
"""How the table names an ordinary orc or goblin."""
TABLE_DETAILS = {
    "Look": TYPE,
    "Challenge Rating": CHALLENGE,
    "Armor Class text": "Armor Class",
    **{each: each for each in ("Speed", "Space/Reach", "Special Attacks", "Special Qualities", "Feats")},
    **{each: each for each in ("Environment", "Alignment")},
}


def from_blocks(rules: Ruleset, path: Path) -> list[Creature]:
    text = path.read_text(encoding="utf-8")
    for pattern, mended in MENDED.items():
        text = re.sub(pattern, mended, text)
    blocks = reading.read(rules, text, retold).blocks
    actions = [p for block in blocks for p in block.parts if p.name and p.section not in ("", TRAITS)]
    tally = Counter("text" if not part.rule else "rule and note" if part.text else "rule" for part in actions)
    print(f"{path.name}: {len(blocks)} creatures, {len(actions)} actions: {dict(tally)}")

    return list(map(without_sentences, blocks))


def without_sentences(block: StatBlock) -> Creature:
    details = {
        header: next((words for start, words in SHORTER.items() if text.startswith(start)), text)
        for header, text in block.creature.details.items()
        if header not in SECTIONS
    }
    traits = {part.name.partition(" (")[0]: part.text for part in block.parts if part.section == TRAITS}
    notes = {name: note for name, text in traits.items() if (note := trait_retold(name, text))}
    return replace(block.creature, details=details | notes)


def what_stops(creature: Creature) -> dict[str, str]:
    regenerates = "Regeneration" in creature.fields.get("traits", "")
    kinds = next((kinds for name, kinds in STOPPED_BY.items() if creature.name.startswith(name)), "")
    return {"stopped-by": kinds} if regenerates and kinds else {}


def from_table(rules: Ruleset, path: Path) -> list[Creature]:
    (table,) = read_file.read(ImportOptions(path, "bestiary"), rules)
    print(f"{path.name}: {len(table.rows)} creatures", *table.skipped, sep="\n")
    found = into_campaign.as_creatures(table, Index(()))[0]
    return [
        replace(
            each,
            name=each.name.removesuffix(PLAIN_KIND),
            fields=each.fields | what_stops(each),
            details={new: text for old, new in TABLE_DETAILS.items() if (text := each.details.get(old, "-")) != "-"},
        )
        for each in found
    ]


def main(name: str, *sources: str) -> None:
    rules = load.load_shipped(name)
    paths = map(Path, sources)
    found = [each for path in paths for each in (from_table if path.suffix == ".csv" else from_blocks)(rules, path)]
    lines = b",\n".join(msgspec.json.encode(each) for each in sorted(found, key=lambda each: each.name))
    (library.FOLDER / f"{name}.creatures.json").write_bytes(b'{"creatures": [\n' + lines + b"\n]}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
