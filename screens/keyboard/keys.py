"""Every key, in the order in which the footer offers them. Help, the palette and the docs all read this."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from string import digits
from types import MappingProxyType

from textual.binding import Binding, BindingType

from session_tui.commands.verb_info import Access


@dataclass(frozen=True)
class BoundKey:
    """Something that one key does. It becomes a binding of the screen or the tabs that have its place."""

    id: str
    """Its place, a dot and its name. settings.json rebinds it by this."""
    default: str
    """Keys with spaces between them: a character, or a name such as enter, f1 or ctrl+p."""
    label: str
    """Its word in the footer. Without one it is only in the help and the palette."""
    help: str
    access: Access = "gm"
    line: str = ""
    """The command that it sends. One that ends in … is put in the prompt instead.

    IT is the selected row, and WHO the selected character or a player's own. A key without a line runs the method
    `action_NAME` of its tab or screen, and one of a numbered run passes its number.
    """

    @cached_property
    def place(self) -> str:
        return self.id.partition(".")[0]

    @cached_property
    def name(self) -> str:
        return self.id.partition(".")[2]

    @cached_property
    def action(self) -> str:
        stem = self.name.rstrip(digits)
        return f"send({self.id!r})" if self.line else f"{stem}({self.name[len(stem) :]})"

    @cached_property
    def is_numbered(self) -> bool:
        """One of a run, such as the tabs' keys, which the help gives together."""
        return self.place == "table" and self.name[-1].isdigit()

    @cached_property
    def changes_tab(self) -> bool:
        return self.place == "table" and "tab" in self.name


PLACES: Mapping[str, str] = MappingProxyType(
    {
        "table": "On every tab",
        "fight": "Fight, and a player's Table",
        "party": "Party",
        "character": "The selected character, in Party and Fight",
        "sheet": "A player's Sheet",
        "tasks": "Tasks",
        "contests": "Contests",
        "rules": "Rules",
        "bestiary": "Bestiary",
        "notebook": "Notebook",
        "log": "Log",
        "inventory": "Inventory",
        "start": "The list of campaigns",
    }
)

TOGETHER = (
    ("table", "fight", "character"),
    ("table", "party", "character"),
    *(
        ("table", place)
        for place in ("sheet", "tasks", "contests", "rules", "bestiary", "notebook", "log", "inventory")
    ),
    ("start",),
)
"""The places whose keys are live at once, and so must differ."""

ACT = "act."
"""Each of a ruleset's actions gets the first letter of its name that is free in a fight. Its id is act.NAME."""

SHARED = (
    ("enter", "Open, edit or use the selected row"),
    ("i", "Add one: a character, contest, creature, page or item. Tasks is the exception, where `t` does"),
    ("t", "Plan a task"),
    ("X", "Remove the selected row"),
    ("+ -", "More or less: hit points, creatures in an encounter, things bought or used"),
    ("=", "Set or change: an initiative, a creature, a page's title"),
    ("K J", "Move the row up or down an order"),
    ("R", "Reveal to the players, or hide"),
    ("$", "Money"),
    ("O", "The odds of a fight"),
    ("I", "Bring in: from a file, or into the fight"),
)
"""What a key means on each tab that has it. A new key takes one of these, or a stroke that no tab uses."""

FIXED = (
    ("↑ ↓ k j", "Select a row, or scroll. PgUp, PgDn, Home and End go further."),
    ("← →", "Go between a list and its sheet or page."),
    ("esc", "Leave the prompt, a search or a dialog, dismiss a result, or stop a long advance."),
    ("tab", "At the prompt: complete the word. Again for the next match."),
    ("↑ ↓", "At the prompt: earlier lines that begin as this one does."),
    ("ctrl+w ctrl+u", "At the prompt: delete a word, or back to the start."),
    ("ctrl+z ctrl+y", "Wherever text is typed: undo an edit, or redo it."),
    ("ctrl+c", "Copy the text that was selected with the mouse."),
    ("a…z", "After a refused line: begin another. Space, Backspace or an arrow mends it instead."),
    ("a…z", "Among a form's numbers: go to the field of that name, as in dex3 sneak5."),
    ("ctrl+q", "Quit at once. Everything is already saved."),
)
RESERVED = frozenset(
    ("up", "down", "left", "right", "k", "j", "pageup", "pagedown", "home", "end", "escape", "ctrl+q", "ctrl+c")
)
MAX_TABS, MAX_ANSWERS, MAX_ACTS = 9, 4, 8

KEYS = (
    BoundKey("fight.begin", "F", "start", "Start a fight with everyone, or end this one after asking"),
    BoundKey("table.next", "n", "next", "End this turn and begin the next", "players"),
    BoundKey("fight.go", "g", "go", "Act now, after a delay or a readied action", "players"),
    BoundKey("fight.work", "p", "work", "Roll towards a spell or task that takes several turns", "players", "work WHO"),
    BoundKey("character.attack", "a", "attack", "Attack the selected character, or cast a saved spell", "players"),
    BoundKey("character.check", "c", "check", "Roll a check", "players", "check WHO …"),
    BoundKey("party.sweep", "Z", "clear the fallen", "Remove the NPCs here who are down or dead", line="remove fallen"),
    BoundKey("party.add", "i", "add", "Add a character with a form"),
    BoundKey("party.edit", "enter", "edit", "Edit the sheet, or roll the selected skill", "players"),
    BoundKey("character.wound", "w", "wound", "Inflict a wound, where the game has them"),
    BoundKey("character.damage", "d -", "damage", "Deal damage", line="hp WHO -…"),
    BoundKey("sheet.roll", "enter c", "roll", "Roll the selected skill", "players"),
    BoundKey("tasks.accept", "y", "accept", "Accept the proposal"),
    BoundKey("tasks.accept_all", "Y", "accept all", "Accept every proposal"),
    BoundKey("tasks.new", "t", "new", "Plan and start a task", "players"),
    BoundKey("tasks.advance", "a", "advance", "Move the clock by a time", line="advance …"),
    BoundKey("tasks.onward", "A", "next due", "Move the clock to what falls due next", line="advance next"),
    BoundKey("tasks.fill", "$", "fill", "Fill idle days with paid work", "players"),
    BoundKey("tasks.work", "w", "work", "Make one attempt now", "players", "work IT"),
    BoundKey("tasks.pause", "p", "pause/resume", "Pause the task, or resume it"),
    BoundKey("tasks.interrupt", "i", "interrupt", "Disturb the work", line="interrupt IT"),
    BoundKey("tasks.edit", "e enter", "edit", "Change the task", line="set task IT …"),
    BoundKey("tasks.finish", "f", "finish", "Complete the task at once, with no more rolls", line="finish IT"),
    BoundKey(
        "tasks.drop", "X delete", "drop", "Abandon the task or reminder, or decline or withdraw the proposal", "players"
    ),
    BoundKey("tasks.earlier", "K", "sooner", "Move the task up its worker's queue"),
    BoundKey("tasks.later", "J", "later", "Move the task down its worker's queue"),
    BoundKey("tasks.grant", "g", "grant days", "Give players days to fill without asking you", line="downtime party …"),
    BoundKey("tasks.remind", "r", "remind", "Set a reminder", line="remind …"),
    BoundKey("contests.again", "a enter", "again", "Roll the next exchange, or a check against a stored total"),
    BoundKey("contests.settle", "A", "all", "Roll all the exchanges that remain", line="again IT all"),
    BoundKey("contests.new", "c", "new", "Start a contest", "players", "contest …"),
    BoundKey("contests.add", "i", "", "Start a contest, as this key adds on other tabs", "players", "contest …"),
    BoundKey("contests.concede", "g", "give in", "Let one side concede"),
    BoundKey("contests.drop", "X delete", "drop", "Call off the contest, or forget the total"),
    BoundKey("rules.roll", "enter", "roll", "Roll the check as it is ticked", "players"),
    BoundKey("rules.tick", "space", "tick", "Tick a circumstance, or give a value", "anyone"),
    BoundKey("rules.who", "w", "who", "Choose whose odds are shown"),
    BoundKey("rules.check", "c", "to prompt", "Put the check in the prompt", "players"),
    BoundKey("rules.task", "t", "task", "Plan it as a task", "players"),
    BoundKey("bestiary.spawn", "enter", "spawn", "Bring in copies of the creature, or the encounter"),
    BoundKey("bestiary.hidden", "h", "hidden", "Bring in hidden copies"),
    BoundKey("bestiary.prepare", "e", "encounter", "Prepare an encounter with the creature"),
    BoundKey("bestiary.more", "+", "one more", "Add one to the encounter", line="encounter IT more WHO"),
    BoundKey("bestiary.fewer", "-", "fewer", "Take one out of the encounter", line="encounter IT fewer WHO"),
    BoundKey("bestiary.odds", "O", "odds", "Show the odds of the encounter", line="odds fight IT"),
    BoundKey("bestiary.new", "i", "new", "Write a new entry"),
    BoundKey("bestiary.edit", "=", "edit", "Change the entry"),
    BoundKey("bestiary.paste", '"', "paste", "Paste a stat block"),
    BoundKey("bestiary.keep", "K", "keep NPC", "Keep an NPC as an entry", line="keep …"),
    BoundKey("bestiary.import", "I", "import", "Import creatures from a file", "local"),
    BoundKey("bestiary.drop", "X delete", "", "Drop the encounter, or forget the creature"),
    BoundKey("notebook.follow", "enter", "open", "Go into the page, or use what is at hand", "anyone"),
    BoundKey("notebook.edit", "e", "edit", "Edit the page; a player edits their own notes on it", "players"),
    BoundKey("notebook.new", "i", "new", "Begin a page", "players"),
    BoundKey("notebook.go", "g", "go there", "Make the page the present scene", line="scene IT"),
    BoundKey("notebook.show", "R", "show", "Show the page to players, or take it back"),
    BoundKey("notebook.draw", ".", "draw", "Roll on the page's table, or pick from its list", line="draw IT"),
    BoundKey("notebook.retrace", "backspace", "back", "Go back to the page before", "anyone"),
    BoundKey("notebook.leads", "l", "", "Choose among the page's links, cast, encounters and treasure", "anyone"),
    BoundKey("notebook.outside", "^", "", "Edit the page in $EDITOR", "local"),
    BoundKey("notebook.rename", "=", "", "Give the page another title", line="rename page IT …"),
    BoundKey("notebook.remove", "X delete", "", "Remove the page"),
    BoundKey("notebook.import", "I", "", "Import an Obsidian vault", "local", "import notes …"),
    BoundKey("notebook.export", "|", "", "Export the notebook as an Obsidian vault", "local", "export notes …"),
    BoundKey("log.retract", "X delete", "retract", "Choose a step, and take it back alone"),
    BoundKey("inventory.give", "g", "give", "Give the item, or coins from the purse", "players"),
    BoundKey("inventory.use", "-", "use", "Use one up", "players", "use WHO IT"),
    BoundKey("inventory.sell", "s", "sell", "Sell one", "players", "sell WHO IT"),
    BoundKey("inventory.sell_all", "A", "", "Sell all of them", "players", "sell WHO IT all"),
    BoundKey("inventory.buy", "+", "buy", "Buy something", "players", "buy WHO …"),
    BoundKey("inventory.pay", "$", "pay", "Add coins to the purse, or take them out", "players", "pay WHO …"),
    BoundKey("inventory.loot", "L", "loot", "Enter a haul, and share its coins", line="loot …"),
    BoundKey("inventory.add", "i", "add", "Add an item without paying", "players", "item WHO …"),
    BoundKey("inventory.edit", "e enter", "edit", "Change the item's price, notes or modifier", line="item WHO IT …"),
    BoundKey("inventory.split", "%", "split", "Share coins among the party", line="split …"),
    BoundKey("inventory.every", "r", "repeat", "Repeat rent, wages or rations on the clock", line="every …"),
    BoundKey("inventory.drop", "X delete", "stop", "Stop what repeats"),
    BoundKey("table.search", "/", "search", "Search this tab, or else the log", "anyone"),
    BoundKey("table.find", "\\ ctrl+f", "find", "Search everything", "anyone"),
    BoundKey("table.undo", "u", "undo", "Take back the last change", "players"),
    BoundKey("character.effect", "e", "effect", "Give an effect", line="effect WHO …"),
    BoundKey("character.mark", "space", "mark", "Mark the row, to aim the next keys at all that are marked", "players"),
    BoundKey("character.aim", "M", "any command", "Aim any command at the marked rows"),
    BoundKey("character.condition", "G", "condition", "Give one of the game's conditions"),
    BoundKey("fight.delay", "y", "delay", "Step out of the order", "players"),
    BoundKey("character.npc", "N", "NPC", "Improvise NPCs from a name and a number", line="npc …"),
    BoundKey("table.say", "'", "say", "Speak to the whole table", "players", "say …"),
    BoundKey("fight.ready", "Y", "ready", "Hold an action", "players", "ready …"),
    BoundKey("fight.sheet", "enter", "sheet", "Show the sheet", "anyone", "sheet IT"),
    BoundKey("fight.odds", "O", "odds", "Show the odds of the whole fight", line="odds fight"),
    BoundKey("fight.initiative", "=", "", "Set an initiative by hand", line="init IT …"),
    BoundKey("fight.earlier", "K", "", "Move up the order"),
    BoundKey("fight.later", "J", "", "Move down the order"),
    BoundKey("fight.join", "I", "", "Bring someone into the fight", line="join …"),
    BoundKey("fight.leave", "X delete", "", "Take out of the fight", line="leave IT"),
    BoundKey("character.restore", "+", "", "Restore hit points", line="hp WHO +…"),
    BoundKey("character.heal", "H", "heal", "Heal all wounds and hit points", line="heal WHO"),
    BoundKey("character.clear", "E", "", "End an effect"),
    BoundKey("character.down", "D", "", "Mark as down, or up again"),
    BoundKey("character.hide", "R", "", "Reveal an NPC, or hide it"),
    BoundKey("character.contest", "C", "", "Start a contest", "players", "contest WHO …"),
    BoundKey("character.ask", "A", "", "Ask the player to roll", line="ask WHO …"),
    BoundKey("character.whisper", "W", "", "Whisper to the player, or as a player to the GM", "players"),
    BoundKey("character.task", "t", "task", "Plan and start a task", "players"),
    BoundKey("character.pay", "$", "pay", "Add coins to the purse, or take them out", line="pay WHO …"),
    BoundKey("party.bench", "B", "", "Bench, or bring back"),
    BoundKey("party.remove", "X delete", "", "Remove from the campaign"),
    BoundKey("party.import", "I", "import", "Import characters from a file", "local"),
    BoundKey("table.redo", "U", "", "Bring back what was undone", line="redo"),
    BoundKey("table.advance", ">", "", "Move the clock", line="advance …"),
    BoundKey("table.dice", "*", "", "Roll plain dice", "players", "roll …"),
    BoundKey("table.note", "#", "", "Write a note for yourself", line="note …"),
    BoundKey("table.result", "o", "", "Open the last result in full", "anyone"),
    BoundKey("table.waiting", "!", "", "List every answer to what is waiting", "players"),
    *(
        BoundKey(f"table.answer{n}", f"{letter} f{n}", "", f"Give answer {n} to an offer or a request", "players")
        for n, letter in enumerate("zxvb", 1)
    ),
    *(BoundKey(f"table.tab{n}", str(n), "", f"Go to tab {n}", "anyone") for n in range(1, MAX_TABS + 1)),
    BoundKey("table.next_tab", "tab", "", "Go to the next tab", "anyone"),
    BoundKey("table.previous_tab", "shift+tab", "", "Go to the previous tab", "anyone"),
    BoundKey("table.look", "V", "", "See a player's screen"),
    BoundKey("table.theme", "T", "", "Choose a theme", "anyone"),
    BoundKey("table.palette", "; ctrl+p", "palette", "Find any command or key by name", "anyone"),
    BoundKey("table.leave", "q", "", "Quit, or go back to the list of campaigns", "anyone"),
    BoundKey("table.prompt", ":", "command", "Type commands, until Esc", "anyone"),
    BoundKey("table.help", "?", "help", "Show the keys and commands", "anyone"),
    BoundKey(
        "table.jot", "@", "", "Add a line to the open page, or else the scene's or the selected character's", "players"
    ),
    BoundKey("table.scene", "S", "", "Go to a scene", line="scene …"),
    BoundKey("table.recap", "P", "", "Tell the story so far", "anyone", "recap"),
    BoundKey("start.open", "enter", "open", "Open what is selected", "local"),
    BoundKey("start.new", "n", "new", "Create a campaign", "local"),
    BoundKey("start.demo", "d", "demo", "Try a demo", "local"),
    BoundKey("start.theme", "T", "theme", "Choose a theme", "local"),
    BoundKey("start.leave", "q", "quit", "Quit", "local"),
)
GIVE_WAY = (
    "party.sweep",
    "contests.add",
    "table.jot",
    "table.find",
    "table.scene",
    "table.recap",
    "table.tab8",
    *("table.tab9", "character.mark", "character.aim", "character.condition", "fight.odds"),
    *(f"tasks.{name}" for name in ("fill", "earlier", "later", "accept", "accept_all", "grant")),
    *(f"bestiary.{name}" for name in ("more", "fewer", "odds", "new", "edit", "paste")),
    *(key.id for key in KEYS if key.place == "inventory"),
)
"""These came after settings.json did, so a user's own key that has one of their strokes keeps it."""
BY_ID: Mapping[str, BoundKey] = MappingProxyType({key.id: key for key in KEYS})


def textual_keys(key_id: str, strokes: list[str]) -> str:
    """As a binding spells them. Textual cannot leave one without a key, so that gets a name which no key has."""
    return ",".join("comma" if stroke == "," else stroke for stroke in strokes) or f"unbound_{key_id}"


def act_key(number: int, stroke: str = "", kind: str = "action") -> BoundKey:
    """For one of a ruleset's actions. A fight has bindings ready for them, to which the keymap gives their keys."""
    named = kind if kind.endswith("action") else f"{kind} action"
    return BoundKey(f"fight.act{number}", stroke, kind, f"Spend one {named}", "players")


def bindings(*places: str) -> list[BindingType]:
    keys = (key for key in (*KEYS, *map(act_key, range(MAX_ACTS))) if key.place in places)
    return [Binding(textual_keys(k.id, k.default.split()), k.action, k.label, tooltip=k.help, id=k.id) for k in keys]
