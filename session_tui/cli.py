"""The command line. Each command imports only what it needs, since launch time is mostly imports."""

import gc
import io
import logging
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from session_tui.errors import Refusal
from session_tui.storage import places

if TYPE_CHECKING:
    from textual.app import App
    from textual.driver import Driver

    from session_tui.connection import Connection
    from session_tui.lobby import History
    from session_tui.table import Table

RECENT_LINES = 4

logger = logging.getLogger(__name__)


class _LogFile(logging.FileHandler):
    """Made only when there is something to write. A screen owns stderr, so faults must not go there."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)
        except OSError:
            pass


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # A Windows pipe would otherwise get the local code page.
                stream.reconfigure(encoding="utf-8", errors="replace")
        handler = _LogFile(places.log_file(), encoding="utf-8", errors="replace", delay=True)
        logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s %(message)s")
        logging.raiseExceptions = False
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception:
            logger.exception("The program failed")
            raise click.ClickException(f"Something went wrong. The details are in {places.log_file()}") from None


def _campaign_names(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from session_tui.storage import catalog

    return [each.name for each in catalog.listing() if each.name.lower().startswith(typed.lower())]


def _ruleset_names(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from session_tui.rules.load import SHIPPED

    return [name for name in SHIPPED if name.startswith(typed)]


campaign_argument = click.argument("name", shell_complete=_campaign_names)


def _remote_app(connection: "Connection", driver_class: "type[Driver]") -> "App[Any]":
    # The checkers know screens/ by its folder's name, and it is installed under another.
    if TYPE_CHECKING:
        from screens.app import remote_app
    else:
        from session_tui.screens.app import remote_app

    return remote_app(connection, driver_class)


def open_table(folder: Path, seed: int | None = None) -> "Table":
    from session_tui.remote.host import Host
    from session_tui.table import Table

    # While a slow command runs in a thread, every read and write of a screen waits this long for its turn.
    sys.setswitchinterval(0.0005)
    table = Table.open(folder, seed)
    table.hosting = Host(table, _remote_app)
    return table


def _locate(name: str) -> Path:
    from session_tui.storage import catalog

    return catalog.locate(name)


def _show_screens(table: "Table | None", guided: bool = False) -> None:
    if TYPE_CHECKING:
        from screens.app import run_locally
    else:
        from session_tui.screens.app import run_locally

    # A remote seat's app that closes after the GM's would leave the streams pointing at a closed screen.
    with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
        sys.exit(run_locally(table, open_table, guided))


def _require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The screens need a terminal. For scripts and pipes, use: session-tui run NAME")
    gc.disable()  # It would take an eighth of the launch. The screens turn it on again once they have painted.


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="session-tui", prog_name="session-tui")
@click.pass_context
def main(context: click.Context) -> None:
    """A game-session manager for tabletop game masters. With no command, it opens the list of campaigns.

    NAME is a campaign's name, or the path of its folder.
    """
    if context.invoked_subcommand is None:
        _require_terminal()
        _show_screens(None)


@main.command()
@click.argument("ruleset", required=False, shell_complete=_ruleset_names)
@click.option("--ruleset", "named", hidden=True)
def demo(ruleset: str | None, named: str | None) -> None:
    """Open a fresh copy of a campaign in full swing. With no campaigns yet, it comes with a guided tour."""
    from session_tui import lobby
    from session_tui.rules.load import DEFAULT

    _require_terminal()
    is_first_run = not lobby.campaigns()
    _show_screens(open_table(lobby.create_demo(ruleset or named or DEFAULT)), guided=is_first_run)


@main.command()
@click.argument("name")
@click.option("--ruleset", shell_complete=_ruleset_names, help="A shipped ruleset's name, or your own YAML file.")
def new(name: str, ruleset: str | None) -> None:
    """Create a campaign."""
    from session_tui import lobby
    from session_tui.rules.load import DEFAULT
    from session_tui.text import clean

    folder = lobby.create(name, ruleset or DEFAULT)
    click.echo(clean(f'Created {folder}. Open it with: session-tui play "{name}"'))


@main.command()
@campaign_argument
def play(name: str) -> None:
    """Open a campaign."""
    folder = _locate(name)
    _require_terminal()
    try:
        table = open_table(folder)
    except Refusal:
        if not _ask_which_history(folder):
            raise
        table = open_table(folder)
    _show_screens(table)


def _ask_which_history(folder: Path) -> bool:
    """Whether there was a choice to make."""
    from session_tui import lobby

    found = lobby.histories(folder)
    if not any(each.status == "parted" for each in found):
        return False
    click.echo("This campaign has been played in more than one place. Whichever you choose, the rest is kept.\n")
    _print_histories(found)
    number = click.prompt("Go on with which", type=click.IntRange(1, len(found)))
    lobby.choose_history(folder, found[number - 1].key)
    return True


def _print_histories(found: "list[History]") -> None:
    for number, each in enumerate(found, 1):
        summary = each.summary
        click.echo(
            f"{number}  {summary.name}, last played {_local_time(summary.modified)}: {each.since} ({each.status})"
        )
        recent = [f"  {line.text}" for line in summary.recent if line.tone != "detail"][-RECENT_LINES:]
        click.echo("".join(f"   {text}\n" for text in (summary.standing, summary.party, *recent) if text))


def _open_for_lines(name: str, seed: int | None = None) -> "Table":
    """With no screen to show what opening found, it goes to standard error."""
    table = open_table(_locate(name), seed)
    for notice in table.campaign.take_notices():
        click.echo(f"Notice: {notice}", err=True)
    return table


@main.command()
@campaign_argument
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each command.")
@click.option("--keep-going", is_flag=True, help="Go on after a refusal.")
@click.option("--seed", type=int, help="Roll the same dice each time.")
@click.option("--encoding", default="", metavar="NAME", help="The script's encoding, if it is not Unicode.")
def run(name: str, file: Path | None, as_json: bool, keep_going: bool, seed: int | None, encoding: str) -> None:
    """Run command lines from a file or standard input. Exits 1 if one is refused."""
    from session_tui.script import read_script, run_script

    lines = read_script(file, encoding)
    with _open_for_lines(name, seed) as table:
        accepted = run_script(table, lines, as_json, keep_going)
    sys.exit(0 if accepted else 1)


@main.command()
@campaign_argument
@click.option("--bind", default="", metavar="ADDR", help="The IP address to listen on. All interfaces by default.")
@click.option("--port", type=click.IntRange(0, 65_535), metavar="N", help="2323 by default.")
@click.option("--web", is_flag=True, help="Serve the phone page too, by default on port 8323.")
@click.option("--web-port", metavar="N", help="Serve the phone page on this port.")
@click.option("--address", metavar="NAME", help="The name that invites give, or https://NAME for the page's tunnel.")
@click.option("--via", metavar="USER@SERVER[:PORT]", help="Keep an SSH tunnel to this relay.")
def serve(
    name: str, bind: str, port: int | None, web: bool, web_port: str | None, address: str | None, via: str | None
) -> None:
    """Host a campaign, with no screen here. The GM joins over SSH like everyone else.

    --web-port, --address and --via are remembered for the campaign, until you give them as off.
    """
    import asyncio

    from session_tui.commands.hosting import DEFAULT_PORT
    from session_tui.commands.verbs.table.host_words import changed_entrances
    from session_tui.remote import serving

    with _open_for_lines(name) as table:
        assert table.hosting is not None
        entrances = changed_entrances(table.hosting.entrances, web, web_port, address, via)
        asyncio.run(serving.serve(table, bind, DEFAULT_PORT if port is None else port, entrances))


def _local_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


@main.command(name="list")
def list_() -> None:
    """List the campaigns, the one last played first."""
    from session_tui import lobby
    from session_tui.text import columns

    found = lobby.campaigns()
    rows = [(each.name, each.ruleset, _local_time(each.modified), each.problem or each.standing) for each in found]
    click.echo("\n".join(columns(rows)) or "There are no campaigns yet. Start one with: session-tui new NAME")


@main.command()
@click.argument("name", required=False, shell_complete=_campaign_names)
def locate(name: str | None) -> None:
    """Show where files live, or one campaign's folder."""
    from session_tui.text import columns

    homes = {
        "Campaigns": places.campaigns_folder(),
        "Settings": places.settings_file(),
        "Host key and invites": places.secrets_folder(),
        "Paths of own rulesets": places.sources_folder(),
        "Fault log": places.log_file(),
    }
    click.echo(_locate(name) if name else "\n".join(columns([(what, str(path)) for what, path in homes.items()])))


@main.command()
@campaign_argument
@click.argument("number", type=click.IntRange(min=1), default=1)
@click.option("--list", "only_list", is_flag=True, help="Show the backups and their numbers, and change nothing.")
def restore(name: str, number: int, only_list: bool) -> None:
    """Go back to a backup: the newest, or the one with this number. What it replaces is kept."""
    from session_tui.storage.recovery import restoring
    from session_tui.text import counted

    folder = _locate(name)
    if only_list:
        rows = [
            f"{each.number:>3}  {_local_time(each.taken)}  entry {each.head.seq:,}" + ("  kept" if each.is_kept else "")
            for each in restoring.backups(folder)
        ]
        click.echo("\n".join(rows) or "There are no backups yet.")
        return
    done = restoring.restore(folder, number)
    head = done.backup.head
    holding = f"with {counted(len(head.state.characters), 'character')}" if head.seq else "new and empty"
    click.echo(f"Restored the campaign as it stood at {_local_time(done.backup.taken)}, {holding}.")
    if done.undone:
        click.echo(
            f"That undoes {counted(done.undone, 'later entry', 'later entries')}. To take it back, restore again."
        )
    for loss in done.losses:
        click.echo(loss)


@main.command()
@campaign_argument
@click.option("--rules", metavar="FILE", help="If the campaign's own ruleset is lost: its file, or a shipped one.")
def verify(name: str, rules: str | None) -> None:
    """Check every file of a campaign, and mend what can be mended. Exits 1 if something is lost."""
    from session_tui import lobby
    from session_tui.storage.recovery import verifying

    folder = _locate(name)
    replaced = lobby.replace_lost_rules(folder, rules) if rules else []
    verdict = verifying.verify(folder)
    for label, texts in (("Sound", verdict.sound), ("Noted", replaced + verdict.mended), ("Lost", verdict.lost)):
        for text in texts:
            click.echo(f"{label}: {text}")
    if verdict.reclaimed:
        click.echo(f"Freed {verdict.reclaimed / 1000:,.0f} KB that no save could use.")
    click.echo("Not everything could be mended." if verdict.lost else "The campaign is sound.")
    sys.exit(1 if verdict.lost else 0)


@main.command()
@campaign_argument
@click.argument("number", type=click.IntRange(min=1), required=False)
def histories(name: str, number: int | None) -> None:
    """Show where each history of a campaign played in two places left off, or go on with the one of this number."""
    from session_tui import lobby
    from session_tui.text import counted

    folder = _locate(name)
    found = lobby.histories(folder)
    if number is None:
        _print_histories(found)
        choose = f'To go on with one, and keep the rest: session-tui histories "{name}" NUMBER'
        click.echo(choose if found[1:] else "There is nothing to choose between.")
    elif number > len(found):
        raise Refusal(f"There is no history {number}. This campaign has {counted(len(found), 'history', 'histories')}.")
    else:
        chosen = found[number - 1]
        lobby.choose_history(folder, chosen.key)
        click.echo(f"Going on with the history last played {_local_time(chosen.summary.modified)}: {chosen.since}.")


@main.command()
@campaign_argument
def adopt(name: str) -> None:
    """Accept an edit that you made to a campaign's file on purpose."""
    from session_tui.storage.recovery import amending

    click.echo(amending.adopt(_locate(name)))


@main.command(name="new-id")
@campaign_argument
@click.argument("new_name", required=False)
def new_id(name: str, new_name: str | None) -> None:
    """Make a copied campaign one of its own, with its own invites and, if you like, a new name."""
    from session_tui.storage import catalog
    from session_tui.storage.recovery import amending

    folder = _locate(name)
    if new_name is not None:
        catalog.require_free(new_name, but=folder)
    click.echo(f"{amending.give_new_id(folder, new_name)} is now a campaign of its own. No earlier invite opens it.")


@main.group()
def ruleset() -> None:
    """Work with your own rulesets."""


@ruleset.command()
@click.argument("file", type=click.Path(path_type=Path))
def check(file: Path) -> None:
    """Report every fault in a ruleset file."""
    from session_tui.rules import load
    from session_tui.text import counted

    try:
        rules = load.build(load.gather(file))
    except Refusal as faults:
        click.echo(str(faults), err=True)  # Bare, so that editors can follow each FILE:LINE.
        sys.exit(1)
    uses = sum(len(skill.uses) for skill in rules.skills.values())
    click.echo(f"{rules.name} is sound: {counted(len(rules.skills), 'skill')}, {counted(uses, 'use')}.")


@ruleset.command()
def schema() -> None:
    """Print the JSON Schema of a ruleset, for editors."""
    from session_tui.rules.load import FOLDER

    click.echo((FOLDER / "ruleset.schema.json").read_bytes(), nl=False)
