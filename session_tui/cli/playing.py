"""Opening a campaign: on the screens, for a script, or as a server."""

import gc
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from session_tui.cli.campaigns import campaign_argument, folder_of
from session_tui.cli.rulesets import ruleset_names
from session_tui.cli.saves import ask_which_history
from session_tui.errors import Refusal

if TYPE_CHECKING:
    from textual.app import App
    from textual.driver import Driver

    from session_tui.connection import Connection
    from session_tui.table import Table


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


def show_screens(table: "Table | None", guided: bool = False) -> None:
    if TYPE_CHECKING:
        from screens.app import run_locally
    else:
        from session_tui.screens.app import run_locally

    # A remote seat's app that closes after the GM's would leave the streams pointing at a closed screen.
    with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
        sys.exit(run_locally(table, open_table, guided))


def begin_launch() -> None:
    gc.disable()  # It would take an eighth of the launch. The screens turn it on again once they have painted.


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The screens need a terminal. For scripts and pipes, use: session-tui run NAME")


@click.command()
@click.argument("ruleset", required=False, shell_complete=ruleset_names)
@click.option("--ruleset", "named", hidden=True)
def demo(ruleset: str | None, named: str | None) -> None:
    """Open a fresh copy of a campaign in full swing. With no campaigns yet, it comes with a guided tour."""
    from session_tui import lobby
    from session_tui.rules.load import DEFAULT

    if ruleset and named:
        raise Refusal("Name one ruleset, as in: session-tui demo 5e")
    require_terminal()
    begin_launch()
    is_first_run = not lobby.campaigns()
    show_screens(open_table(lobby.create_demo(ruleset or named or DEFAULT)), guided=is_first_run)


@click.command()
@campaign_argument
def play(name: str) -> None:
    """Open a campaign."""
    begin_launch()
    folder = folder_of(name)
    require_terminal()
    try:
        table = open_table(folder)
    except Refusal:
        if not ask_which_history(folder):
            raise
        table = open_table(folder)
    show_screens(table)


def _require_apart(files: Path, campaign: Path) -> None:
    """An import can quote a file and an export can replace one, so saves and keys must be out of reach."""
    from session_tui.storage.places import campaigns_folder, secrets_folder

    for kept in (each.resolve() for each in (campaign, campaigns_folder(), secrets_folder())):
        if kept.is_relative_to(files) or files.is_relative_to(kept):
            raise Refusal("--files must lie apart from session-tui's own saves and keys. Give it a folder of its own.")


def _open_for_lines(name: str, seed: int | None = None) -> "Table":
    """With no screen to show what opening found, it goes to standard error."""
    table = open_table(folder_of(name), seed)
    for notice in table.campaign.take_notices():
        click.echo(f"Notice: {notice}", err=True)
    return table


@click.command()
@campaign_argument
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("-c", "--command", "given", multiple=True, metavar="LINE", help="Run this line. It can be repeated.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each command.")
@click.option("--keep-going", is_flag=True, help="Go on after a refusal.")
@click.option("--seed", type=int, help="Roll the same dice each time.")
@click.option("--encoding", default="", metavar="NAME", help="The script's encoding, if it is not Unicode.")
def run(
    name: str,
    file: Path | None,
    given: tuple[str, ...],
    as_json: bool,
    keep_going: bool,
    seed: int | None,
    encoding: str,
) -> None:
    """Run command lines from -c, a file or standard input. Exits 1 if one is refused."""
    from session_tui.script import read_script, run_script

    if given and (file or encoding):
        raise Refusal('-c takes the place of a file and its encoding. Put a whole line in quotes: -c "roll 2d6"')
    lines = [line for each in given for line in each.splitlines()] if given else read_script(file, encoding)
    with _open_for_lines(name, seed) as table:
        accepted = run_script(table, lines, as_json, keep_going)
    sys.exit(0 if accepted else 1)


@click.command()
@campaign_argument
@click.option("--bind", default="", metavar="ADDR", help="The IP address to listen on. All interfaces by default.")
@click.option("--port", type=click.IntRange(0, 65_535), metavar="N", help="2323 by default.")
@click.option("--web", is_flag=True, help="Serve the phone page too, by default on port 8323.")
@click.option("--web-port", metavar="N", help="Serve the phone page on this port.")
@click.option("--address", metavar="NAME", help="The name that invites give, or https://NAME for the page's tunnel.")
@click.option("--via", metavar="USER@SERVER[:PORT]", help="Keep an SSH tunnel to this relay.")
@click.option(
    "--files",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Let the GM's SSH seat import, export and load rules inside this folder.",
)
def serve(
    name: str,
    bind: str,
    port: int | None,
    web: bool,
    web_port: str | None,
    address: str | None,
    via: str | None,
    files: Path | None,
) -> None:
    """Host a campaign, with no screen here. The GM joins over SSH like everyone else.

    --web-port, --address and --via are remembered for the campaign, until you give them as off.
    """
    import asyncio

    from session_tui.commands.hosting import DEFAULT_PORT
    from session_tui.commands.verbs.hosting.host_words import changed_entrances
    from session_tui.remote import serving

    with _open_for_lines(name) as table:
        assert table.hosting is not None
        if files:
            _require_apart(files, table.campaign.folder)
        table.files_folder = files
        entrances = changed_entrances(table.hosting.entrances, web, web_port, address, via)
        asyncio.run(serving.serve(table, bind, DEFAULT_PORT if port is None else port, entrances))
