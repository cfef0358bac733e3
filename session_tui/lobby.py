"""Before a table is open: finding, creating and opening campaigns."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from msgspec import Struct

from session_tui import names
from session_tui.dice.cup import Cup, middle_face
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of, full_moment
from session_tui.game.deeds.model import Deed
from session_tui.game.journal import JournalEntry
from session_tui.game.model.records import shelf_id
from session_tui.game.patch import difference
from session_tui.game.seat import GM
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.grammar.words import is_blank
from session_tui.rules import load
from session_tui.rules.model import Calendar
from session_tui.storage import catalog
from session_tui.storage.campaign import Campaign
from session_tui.storage.recovery.histories import Branch, HistoryStatus, branches, choose, surveyed
from session_tui.structs import replace
from session_tui.table import Table
from session_tui.text import counted, listed
from session_tui.views.log import search
from session_tui.views.model import LogLine
from session_tui.views.narrator.telling import texts

# The demos are scripts with this seed, so that each opens at the same moment of its story.
DEMO_SEED = 7


class Summary(Struct, frozen=True, kw_only=True):
    """A campaign as the list of campaigns shows it."""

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
    histories: "tuple[History, ...]" = ()
    """What to choose from, if it was played in two places and cannot be opened until the GM has chosen."""


class History(Struct, frozen=True, kw_only=True):
    """One way that a campaign went on, and where it left off."""

    key: str
    """What `choose_history` takes."""
    number: int
    summary: Summary
    since: str
    """How it stands to the others."""
    status: HistoryStatus


def _summary(found: catalog.FoundCampaign) -> Summary:
    if found.head is None:
        summary = Summary(name=found.name, folder=found.folder, modified=found.modified, problem=found.problem)
        with suppress(Refusal):
            return replace(summary, histories=tuple(histories(found.folder))) if found.has_parted else summary
        return summary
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


def histories(folder: Path) -> list[History]:
    """Those that are in play, the one last played first, and then those that were set aside."""
    found = branches(surveyed(folder))
    return [
        History(
            key=str(each.save.stamp),
            number=each.number,
            summary=_summary(catalog.described(folder, each.save)),
            since=_since(each, found),
            status=each.status,
        )
        for each in found
    ]


def _since(branch: Branch, everyone: list[Branch]) -> str:
    own = counted(branch.save.head.seq - (branch.shared or 0), "entry", "entries")
    if branch.shared is not None:
        return f"{own} since they parted"
    is_stranger = sum(each.save.about.id == branch.save.about.id for each in everyone) == 1 < len(everyone)
    return f"{own}, in a separate campaign" if is_stranger else f"{own} in all"


def choose_history(folder: Path, key: str) -> None:
    """Go on with that one. The others are kept, and can be chosen later."""
    choose(folder, key)


def _read_rules(ruleset: str) -> tuple[str, list[bytes], str]:
    """What a state calls the ruleset, what to shelve for it, and its file."""
    if shipped := next((each for each in load.SHIPPED if names.fold(each) == names.fold(ruleset)), None):
        return shipped, [], ""
    path = os.path.expanduser(ruleset)  # noqa: PTH111 (Path's raises on an unknown user)
    if not os.path.lexists(path) and not ruleset.lower().endswith(load.SUFFIXES):
        raise Refusal(f"There is no ruleset or file “{ruleset}”.{names.suggestion(ruleset, load.SHIPPED)}")
    bundle = load.gather(Path(path))
    load.build(bundle)
    copy = load.portable(bundle)
    return shelf_id(copy), [copy], bundle.source


def create(name: str, ruleset: str = load.DEFAULT) -> Path:
    """The ruleset is a shipped one's name, or a file that is copied into the campaign."""
    key, shelved, file = _read_rules(ruleset)
    return catalog.create(name, State(ruleset=key), shelved, file)


def replace_lost_rules(folder: Path, ruleset: str) -> list[str]:
    """For a campaign that cannot open, and so cannot take `rules reload`. Gives what to tell the GM."""
    key, shelved, file = _read_rules(ruleset)
    with Campaign.open(folder) as campaign:
        before = campaign.head
        if _has_rules(campaign):
            raise Refusal("This campaign's ruleset is sound. To change it, open the campaign and use: rules reload")
        campaign.shelve(shelved)
        said = "The campaign has its ruleset again."
        if key != before.state.ruleset:
            said = "The campaign's ruleset was lost, and has been replaced by one that differs from it."
            state, seq = replace(before.state, ruleset=key), before.seq + 1
            entry = JournalEntry(seq=seq, clock=state.clock, session=before.session, deeds=(Deed("rules-replaced"),))
            campaign.commit(replace(before, state=state, seq=seq), entry)
        if file:
            campaign.remember_rules_file(file)
        return [*campaign.take_notices(), said]


def give_up_losses(folder: Path) -> list[str]:
    """Go on without what the shelf has lost, in a step that can be undone should it turn up. Says what was done."""
    from session_tui.game import losses

    with Campaign.open(folder) as campaign:
        before, is_here = campaign.head, campaign.has_shelved
        if not (parts := losses.missing_parts(before.state, campaign.unshelve, is_here)):
            return [*campaign.take_notices(), "The shelf lacks nothing, so there is nothing to give up."]
        tx = Transaction(before.state.draft(), Table(campaign).rules, Cup(middle_face), unshelve=campaign.unshelve)
        tx.record(Deed("gave-up", names=tuple(parts)))
        losses.give_up(tx, is_here)
        head = replace(before, state=tx.state, seq=before.seq + 1)
        entry = JournalEntry(seq=head.seq, clock=tx.state.clock, session=head.session, deeds=tuple(tx.deeds))
        # Players' notes are in no step, since its undo would take back whatever they have written since.
        if patch := difference(replace(before.state, own_notes=tx.state.own_notes), tx.state):
            head = replace(head, undo=(*head.undo, head.seq), redo=())
            entry = replace(entry, patch=patch, command="verify --give-up")
        campaign.commit(head, entry, tx.shelved)
        return [*campaign.take_notices(), *(f"{text}." for text in texts(tx.deeds, GM))]


def _has_rules(campaign: Campaign) -> bool:
    with suppress(Refusal):
        Table(campaign)
        return True
    return False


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
