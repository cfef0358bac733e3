"""The command line. Each command imports only what it needs, since launch time is mostly imports."""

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
    from session_tui.table import Table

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


def _show_screens(table: "Table | None") -> None:
    if TYPE_CHECKING:
        from screens.app import run_locally
    else:
        from session_tui.screens.app import run_locally

    # A remote seat's app that closes after the GM's would leave the streams pointing at a closed screen.
    with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
        sys.exit(run_locally(table, open_table))


def _require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The screens need a terminal. For scripts and pipes, use: session-tui run NAME")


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
    """Open a fresh copy of a campaign in full swing."""
    from session_tui import lobby
    from session_tui.rules.load import DEFAULT

    _require_terminal()
    _show_screens(open_table(lobby.create_demo(ruleset or named or DEFAULT)))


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
    _show_screens(open_table(folder))


@main.command()
@campaign_argument
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each command.")
@click.option("--keep-going", is_flag=True, help="Go on after a refusal.")
@click.option("--seed", type=int, help="Roll the same dice each time.")
def run(name: str, file: Path | None, as_json: bool, keep_going: bool, seed: int | None) -> None:
    """Run command lines from a file or standard input. Exits 1 if one is refused."""
    from session_tui.files import decode, read_bytes
    from session_tui.script import MAX_SCRIPT_BYTES, run_script

    if file is None or str(file) == "-":
        source: io.TextIOBase = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    else:
        source = io.StringIO(decode(read_bytes(file, MAX_SCRIPT_BYTES), file.name).text, newline=None)
    with open_table(_locate(name), seed) as table:
        accepted = run_script(table, source, as_json, keep_going)
    sys.exit(0 if accepted else 1)


@main.command()
@campaign_argument
@click.option("--bind", default="", metavar="ADDR", help="The IP address to listen on. All interfaces by default.")
@click.option("--port", type=click.IntRange(0, 65_535), metavar="N", help="2323 by default.")
def serve(name: str, bind: str, port: int | None) -> None:
    """Host a campaign over SSH, with no screen here. The GM joins like everyone else."""
    import asyncio

    from session_tui.commands.hosting import DEFAULT_PORT
    from session_tui.remote import serving

    with open_table(_locate(name)) as table:
        asyncio.run(serving.serve(table, bind, DEFAULT_PORT if port is None else port))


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
        "Fault log": places.log_file(),
    }
    click.echo(_locate(name) if name else "\n".join(columns([(what, str(path)) for what, path in homes.items()])))


@main.command()
@campaign_argument
@click.argument("number", type=click.IntRange(min=1), default=1)
@click.option("--list", "only_list", is_flag=True, help="Show the backups and their numbers, and change nothing.")
def restore(name: str, number: int, only_list: bool) -> None:
    """Go back to a backup: the newest, or the one with this number. What it replaces is kept."""
    from session_tui.storage import backups

    folder = _locate(name)
    if only_list:
        rows = [
            f"{each.number:>3}  {_local_time(each.taken)}  entry {each.head.seq:,}" for each in backups.backups(folder)
        ]
        click.echo("\n".join(rows) or "There are no backups yet.")
    else:
        click.echo(f"Restored the campaign as it stood at {_local_time(backups.restore(folder, number).taken)}.")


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
