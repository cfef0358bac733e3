"""Before a table is open: finding, creating and opening campaigns."""

import os
from importlib import import_module
from pathlib import Path

import msgspec
from msgspec import Struct

from session_tui import names
from session_tui.commands.interpreter import is_blank
from session_tui.errors import Refusal
from session_tui.game.downtime.calendar import calendar_of, full_moment
from session_tui.game.records import shelf_id
from session_tui.game.seat import GM
from session_tui.game.state import State
from session_tui.rules import load
from session_tui.rules.model import Calendar
from session_tui.storage import catalog
from session_tui.table import Table
from session_tui.text import counted, listed
from session_tui.views.log import search
from session_tui.views.model import LogLine

# The demos are scripts with this seed, so that each opens at the same moment of its story.
DEMO_SEED = 7


class Summary(Struct, frozen=True, kw_only=True):
    name: str
    folder: Path
    modified: float
    """In epoch seconds."""
    ruleset: str = ""
    standing: str = ""
    """Where the last evening left off."""
    party: str = ""
    recent: tuple[LogLine, ...] = ()
    problem: str = ""
    """Why it cannot be opened."""


def _summary(found: catalog.FoundCampaign) -> Summary:
    if found.head is None:
        return Summary(name=found.name, folder=found.folder, modified=found.modified, problem=found.problem)
    head, state = found.head, found.head.state
    rules = load.load_shipped(state.ruleset) if state.ruleset in load.SHIPPED else None
    calendar = calendar_of(state, rules) if rules else state.calendar or Calendar()
    acting = state.characters.get(state.turn.who) if state.turn else None
    open_tasks = sum(task.is_open for task in state.tasks.values())
    standing = [
        f"Session {head.session}" + (f": {head.session_title}" if head.session_title else ""),
        full_moment(calendar, state.clock),
        f"round {state.turn.round}, {acting.name}'s turn" if state.turn and acting else "",
        counted(open_tasks, "task") if open_tasks else "",
    ]
    return Summary(
        name=found.name,
        folder=found.folder,
        modified=found.modified,
        ruleset=rules.name if rules else "own rules",
        standing=" · ".join(filter(None, standing)),
        party=listed(who.name for who in state.characters.values() if not who.npc),
        recent=tuple(line for lines in list(search(found.recent[::-1], GM, calendar, ""))[::-1] for line in lines),
    )


def campaigns() -> list[Summary]:
    """The one last played comes first."""
    return [_summary(found) for found in catalog.listing()]


def create(name: str, ruleset: str = load.DEFAULT) -> Path:
    """The ruleset is a shipped one's name, or a file that is copied into the campaign."""
    if shipped := next((each for each in load.SHIPPED if names.fold(each) == names.fold(ruleset)), None):
        return catalog.create(name, State(ruleset=shipped))
    path = os.path.expanduser(ruleset)  # noqa: PTH111 (Path's raises on an unknown user)
    if not os.path.lexists(path) and not ruleset.lower().endswith(load.SUFFIXES):
        raise Refusal(f"There is no ruleset or file “{ruleset}”.{names.suggestion(ruleset, load.SHIPPED)}")
    bundle = load.gather(Path(path))
    load.build(bundle)
    copy = msgspec.json.encode(bundle)
    return catalog.create(name, State(ruleset=shelf_id(copy)), [copy])


def create_demo(ruleset: str = load.DEFAULT) -> Path:
    """A fresh copy, built by the commands of its script. The script's first line is a comment with its name."""
    ruleset = names.pick_name(ruleset, load.SHIPPED, "demo for the ruleset")
    scripts = Path(str(import_module("session_tui.saves").__file__)).parent
    title, *lines = (scripts / f"demo-{ruleset}.txt").read_text(encoding="utf-8").splitlines()
    folder = create(catalog.free_name(title.removeprefix("# ")), ruleset)
    with Table.open(folder, DEMO_SEED) as table:
        for line in lines:
            if not is_blank(line) and not (reply := table.send(GM, line)).ok:
                raise Refusal(f"The demo could not be set up at “{line}”: {reply.error}")
    return folder
