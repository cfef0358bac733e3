"""The keys that are there by default. Each means one thing everywhere. Help and the docs read this."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from session_tui.commands.verb_info import Access


class BoundKey(NamedTuple):
    """A key that the screen deals with, or a shortcut to an entry of a menu."""

    id: str
    """settings.json rebinds it by this."""
    default: str
    """Strokes with spaces between them: a character, or a name such as enter, f1 or ctrl+p."""
    label: str
    """Its word in the bottom line."""
    help: str
    access: Access = "gm"
    needs: str = ""
    """What it says where it does not apply."""


ACT = "act."
"""With the name of one of a ruleset's actions, it is the id of the key that spends one."""
REST = "rest."
"""The same, for one of a ruleset's kinds of rest."""
_SOMEONE = "Select someone on Party or Fight first."

FIVE = (
    ("↑ ↓ ← →", "Select a row, open it, fold it. ↑ from the top reaches the tabs"),
    ("enter", "Show what can be done with the row. In a menu, do it"),
    ("esc", "Close the one thing on top, or else clear the marks"),
    ("n", "Next turn"),
    ("u", "Undo"),
)
"""These are enough to play."""

KEYS = (
    BoundKey("table.menu", "enter", "menu", "Show what can be done with the row", "anyone"),
    BoundKey("table.next", "n", "next", "Next turn", "players"),
    BoundKey("table.undo", "u", "undo", "Undo", "players"),
    BoundKey("table.redo", "U", "redo", "Redo"),
    BoundKey(
        "character.attack",
        "a",
        "attack",
        "Whoever has the turn attacks this row, or casts at it",
        "players",
        "Select a target who is still standing, on Party or Fight.",
    ),
    BoundKey("character.check", "c", "check", "Roll a check", "players", _SOMEONE),
    BoundKey("character.damage", "d", "damage", "Deal damage or a wound", "gm", _SOMEONE),
    BoundKey("character.effect", "e", "effect", "Give an effect or a condition", "gm", _SOMEONE),
    BoundKey("character.move", "m", "move", "Move to a zone. A new name makes one", "gm", _SOMEONE),
    BoundKey("fight.spend", "s", "act", "Spend an action of whoever has the turn", "players", "No fight is under way."),
    BoundKey(ACT + "full", "f", "full", "Spend a full action, in a game that has one", "players"),
    BoundKey(ACT + "half", "h", "half", "Spend a half action, in a game that has one", "players"),
    BoundKey(ACT + "free", "r", "free", "Spend a free action, in a game that has one", "players"),
    BoundKey("table.yes", "y", "yes", "Yes to the question. If yes has several forms, list them", "players"),
    BoundKey("table.no", "x", "no", "No to the question", "players"),
    BoundKey("table.add", "+", "add", "Add one to this list", "players"),
    BoundKey("table.advance", ">", "pass time", "Pass time"),
    BoundKey("character.mark", "space", "mark", "Mark the row. Marked rows share one menu", "players"),
    *(
        BoundKey(f"table.tab{number}", str(number), title, f"Go to {title}", "anyone")
        for number, title in enumerate(("Party", "Fight", "Tasks", "Contests", "Library"), 1)
    ),
    BoundKey("table.panel", "tab", "panel", "Go to the next panel", "anyone"),
    BoundKey("table.previous_panel", "shift+tab", "", "Go to the panel before", "anyone"),
    BoundKey("table.search", "/", "find", "Find anything: a row, a page, a rule, or something to do", "anyone"),
    BoundKey("table.prompt", ":", "type", "Type commands, until Esc", "anyone"),
    BoundKey("table.help", "?", "help", "Help", "anyone"),
    BoundKey("table.leave", "q", "quit", "Quit, or go back to the list of campaigns", "anyone"),
)
BY_ID: Mapping[str, BoundKey] = MappingProxyType({key.id: key for key in KEYS})

START_KEYS = (
    BoundKey("start.open", "enter", "open", "Open what is selected", "local"),
    BoundKey("start.new", "+", "new", "Create a campaign", "local"),
    BoundKey("start.demo", "", "", "Try a demo", "local"),
    BoundKey("start.theme", "", "", "Choose a theme", "local"),
    BoundKey("start.leave", "q", "quit", "Quit", "local"),
)
"""In the list of campaigns."""

FIXED = (
    ("pgup pgdn home end", "Go further in a list"),
    ("tab", "At the prompt: complete the word, or take what a refusal suggests. Again for the next"),
    ("↑ ↓", "At the prompt: earlier lines that begin as this one does"),
    ("ctrl+w ctrl+u", "At the prompt: delete a word, or back to the start"),
    ("ctrl+z ctrl+y", "At the prompt and in a page: undo an edit, or redo it"),
    ("ctrl+c", "Copy the text that was selected with the mouse"),
    ("ctrl+q", "Quit at once. Everything is already saved"),
)
RESERVED = frozenset(
    ("up", "down", "left", "right", "k", "j", "pageup", "pagedown", "home", "end", "escape", "ctrl+q", "ctrl+c")
)
