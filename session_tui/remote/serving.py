"""Hosting with no screen of its own, until it is told to stop."""

import asyncio
import signal
import sys

import click

from session_tui.commands.hosting import REMOTE_GM, Entrances
from session_tui.game.journal import JournalEntry
from session_tui.game.seat import GM
from session_tui.table import Table
from session_tui.text import clean, shell_command

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class RelayReporter:
    """What prints each change of the tunnel's state, where there is no header to show it."""

    seat, present = GM, False

    def __init__(self, table: Table) -> None:
        self._table, self._said = table, ""

    def hear(self, entry: JournalEntry | None) -> None:
        relay = self._table.hosting.relay if self._table.hosting else None
        if relay and relay.state != "connecting" and relay.text != self._said:
            self._said = relay.text
            click.echo(relay.text)


async def serve(table: Table, bind: str, port: int, entrances: Entrances) -> None:
    hosting, loop = table.hosting, asyncio.get_running_loop()
    assert hosting is not None
    hosting.start(bind, port, entrances)
    for number in (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)):
        # Windows has no loop.add_signal_handler. Under nohup, a hang-up stays ignored.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(hosting.stop))
    try:
        notes = hosting.describe()
        way_in = [] if REMOTE_GM in hosting.invited() else _way_in(table)
        heading = clean(f"Hosting {table.campaign.name} at {hosting.address}. Ctrl-C stops it.")
        click.echo("\n".join([heading, *notes, *way_in]))
        table.add_listener(RelayReporter(table))
        await hosting.wait_stopped()
    finally:
        await table.wind_down()


def _way_in(table: Table) -> list[str]:
    """A passphrase goes only to a terminal. Anywhere else, it would end up in a log."""
    assert table.hosting is not None
    if sys.stdout.isatty():
        [invitation] = table.hosting.invite({REMOTE_GM: "gm"})
        return ["Invite for the GM, shown only this once:", *(f"  {line}" for line in invitation.lines)]
    return [
        "The GM has no invite yet. To make one, stop this server and run:",
        f'  {shell_command("run", table.campaign.folder)} -c "invite gm"',
    ]
