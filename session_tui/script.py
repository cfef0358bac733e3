"""Running command lines from a file or a pipe, with plain or JSON replies."""

from collections.abc import Iterator
from io import TextIOBase

import click

from session_tui.commands.interpreter import MAX_LINE, is_blank
from session_tui.commands.reply import Reply
from session_tui.game.seat import GM
from session_tui.table import Table

MAX_SCRIPT_BYTES = 20_000_000


def _lines(source: TextIOBase) -> Iterator[str]:
    """An overlong line comes out just too long, so that it is refused without being held in memory."""
    while line := source.readline(MAX_LINE + 2):
        yield line.removesuffix("\n")
        while not line.endswith("\n") and (line := source.readline(MAX_LINE)):
            pass


def _print(reply: Reply, number: int) -> None:
    for line in reply.text:
        click.echo(line)
    for warning in reply.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if reply.error:
        click.echo(f"Line {number}: {reply.error}", err=True)


def run_script(table: Table, source: TextIOBase, as_json: bool, keep_going: bool) -> bool:
    """Whether every line was accepted."""
    accepted = True
    for number, line in enumerate(_lines(source), 1):
        if is_blank(line):
            continue
        reply = table.send(GM, line)
        if as_json:
            click.echo(reply.to_json())
        else:
            _print(reply, number)
        accepted &= reply.ok
        if not accepted and not keep_going:
            break
    return accepted
