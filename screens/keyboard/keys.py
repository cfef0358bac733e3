"""The keys that are there by default. Each means one thing everywhere. Help and the docs read this."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from session_tui.commands.verb_info import Access


class Key(NamedTuple):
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
_SOMEONE = "Select someone on Party or Fight first."

FIVE = (
    ("↑ ↓ ← →", "Select a row. → opens it, and ← folds it. ↑ from the first row reaches the tabs"),
    ("enter", "Show what can be done with the row. In a menu, do it"),
    ("esc", "Close the one thing on top, or else clear the marks"),
    ("n", "Next turn"),
    ("u", "Undo"),
)
"""These are enough to play."""

KEYS = (
    Key("table.menu", "enter", "menu", "Show what can be done with the row", "anyone"),
    Key("table.next", "n", "next", "Next turn", "players"),
    Key("table.undo", "u", "undo", "Undo", "players"),
    Key("table.redo", "U", "redo", "Redo"),
    Key(
        "character.attack",
        "a",
        "attack",
        "Whoever has the turn attacks this row, or casts at it",
        "players",
        "Select a target who is still standing, on Party or Fight.",
    ),
    Key("character.check", "c", "check", "Roll a check", "players", _SOMEONE),
    Key("character.damage", "d", "damage", "Deal damage or a wound", "gm", _SOMEONE),
    Key("character.effect", "e", "effect", "Give an effect or a condition", "gm", _SOMEONE),
    Key("fight.spend", "s", "spend", "Spend an action of whoever has the turn", "players", "No fight is under way."),
    Key(ACT + "full", "f", "full", "Spend a full action, in a game that has one", "players"),
    Key(ACT + "half", "h", "half", "Spend a half action, in a game that has one", "players"),
    Key(ACT + "free", "r", "free", "Spend a free action, in a game that has one", "players"),
    Key("table.yes", "y", "yes", "Yes to the question. If yes has several forms, list them", "players"),
    Key("table.no", "x", "no", "No to the question", "players"),
    Key("table.add", "+", "add", "Add one to this list", "players"),
    Key("table.advance", ">", "pass time", "Pass time"),
    Key("character.mark", "space", "mark", "Mark the row. Marked rows share one menu", "players"),
    *(
        Key(f"table.tab{number}", str(number), title, f"Go to {title}", "anyone")
        for number, title in enumerate(("Party", "Fight", "Tasks", "Contests", "Library"), 1)
    ),
    Key("table.panel", "tab", "panel", "Go to the next panel", "anyone"),
    Key("table.previous_panel", "shift+tab", "", "Go to the panel before", "anyone"),
    Key("table.search", "/", "find", "Find anything: a row, a page, a rule, or something to do", "anyone"),
    Key("table.prompt", ":", "type", "Type commands, until Esc", "anyone"),
    Key("table.help", "?", "help", "Help", "anyone"),
    Key("table.leave", "q", "quit", "Quit, or go back to the list of campaigns", "anyone"),
)
BY_ID: Mapping[str, Key] = MappingProxyType({key.id: key for key in KEYS})

START_KEYS = (
    Key("start.open", "enter", "open", "Open what is selected", "local"),
    Key("start.new", "+", "new", "Create a campaign", "local"),
    Key("start.demo", "", "", "Try a demo", "local"),
    Key("start.theme", "", "", "Choose a theme", "local"),
    Key("start.leave", "q", "quit", "Quit", "local"),
)
"""In the list of campaigns."""

FIXED = (
    ("pgup pgdn home end", "Go further in a list"),
    ("tab", "At the prompt: complete the word, or take what a refusal suggests. Again for the next"),
    ("↑ ↓", "At the prompt: earlier lines that begin as this one does"),
    ("ctrl+w ctrl+u", "At the prompt: delete a word, or back to the start"),
    ("ctrl+z ctrl+y", "Wherever text is typed: undo an edit, or redo it"),
    ("ctrl+c", "Copy the text that was selected with the mouse"),
    ("ctrl+q", "Quit at once. Everything is already saved"),
)
RESERVED = frozenset(
    ("up", "down", "left", "right", "k", "j", "pageup", "pagedown", "home", "end", "escape", "ctrl+q", "ctrl+c")
)
