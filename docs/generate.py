"""Writes the pages that come from the program's own tables: the commands, the keys and the ruleset reference."""

from itertools import groupby
from pathlib import Path

from ruleset_reference import ruleset_reference
from session_tui.screens.keyboard import keys
from session_tui.screens.keyboard.bindable import BINDABLE
from session_tui.screens.link import REACTION_SECONDS

from session_tui.commands.registry import SECTIONS
from session_tui.commands.verb_info import VerbInfo
from session_tui.rules.load import DEFAULT, load_shipped

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by `make docs`. Change the source, not this page. -->"
SEATS = {"anyone": "anyone", "players": "players", "gm": "", "local": "host", "files": "host"}


def _table(headings: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = [headings, tuple("---" for _ in headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _verb_row(verb: VerbInfo) -> tuple[str, ...]:
    aliases = f" Also {', '.join(f'`{alias}`' for alias in verb.aliases)}." if verb.aliases else ""
    example = f" <br>`{line}`" if (line := verb.example_in(load_shipped(DEFAULT))) else ""
    return "<br>".join(f"`{usage}`" for usage in verb.usages), verb.summary + aliases + example, SEATS[verb.access]


def commands_page() -> str:
    intro = (
        "Find a command here, and type `help NAME` for what each of its words does. [Typing commands](language.md) has "
        "what they share: names, dice and times. The GM can use them all. The last column says who else can, or `host` "
        "for those that are kept to the hosting computer."
    )
    sections = [
        f"## {title}\n\n{_table(('Command', 'Does', 'For'), [_verb_row(verb) for verb in verbs])}"
        for title, verbs in SECTIONS.items()
    ]
    return "\n\n".join(["# Commands", NOTICE, intro, *sections]) + "\n"


def _key_row(key: keys.BoundKey) -> tuple[str, ...]:
    does = key.help + (" (GM)" if key.access == "gm" else "")
    return " ".join(f"`{each}`" for each in key.default.split()), does, f"`{key.id}`"


def _unbound_rows() -> list[tuple[str, ...]]:
    parts = sorted(key_id.split(".") for key_id in BINDABLE)
    return [
        (f"`{subject}.`", " ".join(f"`{name}`" for _, name in ids)) for subject, ids in groupby(parts, lambda p: p[0])
    ]


def keys_page() -> str:
    five = _table(("Key", "Always means"), [(f"`{stroke}`", meaning) for stroke, meaning in keys.FIVE])
    intro = (
        f"These five are enough to play:\n\n{five}\n\n"
        "A menu narrows as you type, and shows each shortcut beside its deed. The rare deeds are under More. A list "
        "ends with a row that adds to it, and `/` finds whatever has no row, such as a theme. In the Library, "
        "`/` first narrows that list. For a player, letters are always talk."
    )
    headings = ("Key", "Always means", "Id")
    sections = [
        "## Shortcuts\n\nA key that does not apply says why, and does nothing else. In a menu or a field, letters are "
        f"only text.\n\n{_table(headings, [_key_row(key) for key in keys.KEYS])}",
        f"## In the list of campaigns\n\n{_table(headings, [_key_row(key) for key in keys.START_KEYS])}",
    ]
    fixed = f"## Keys that stay as they are\n\n{_table(('Key', 'Does'), [(f'`{k}`', does) for k, does in keys.FIXED])}"
    mouse = (
        "## The mouse\n\n"
        "A click selects a row, changes tabs, or does what a key shown on screen does. A double click on a row does "
        "what `enter` does. Drag over text to select it, and press `ctrl+c` to ask your terminal to copy it. Some "
        "terminals refuse: hold Shift while you drag to use the terminal's own selection."
    )
    late = (
        "## When someone else acts first\n\n"
        "A key acts on what you were shown. If another seat passed the turn or changed the question less than "
        f"{REACTION_SECONDS} seconds before, a key that ends the turn, acts for it or answers does nothing, and says "
        "so. A half-typed `attack` keeps the attacker whose turn it was when you began it."
    )
    rebinding = (
        "## Rebinding\n\n"
        "`session-tui locate` shows where `settings.json` is. It holds the theme that you last chose, and your keys "
        "by id, with spaces between several:\n\n"
        '```json\n{"keys": {"table.next": "n f5", "tasks.pause": "p"}}\n```\n\n'
        "Your key wins wherever its entry is in the menu, and elsewhere the stroke keeps its usual meaning. "
        f"`{keys.ACT}NAME` spends the ruleset's action of that name, and `{keys.REST}NAME` takes that rest. "
        "These entries of the menus have no key until you give them one. If a name is unclear, "
        "[this list](../screens/keyboard/bindable.py) says what each does.\n\n"
        + _table(("Id", "Followed by"), _unbound_rows())
    )
    return "\n\n".join(["# Keys", NOTICE, intro, *sections, fixed, mouse, late, rebinding]) + "\n"


def ruleset_page() -> str:
    return "\n\n".join(["# Ruleset reference", NOTICE, ruleset_reference()]) + "\n"


PAGES = {"commands.md": commands_page, "keys.md": keys_page, "ruleset-reference.md": ruleset_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page(), encoding="utf-8")
