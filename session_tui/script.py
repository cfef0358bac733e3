"""Running command lines from a file or a pipe, with plain or JSON replies."""

import io
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

import click

from session_tui import files
from session_tui.commands.reply import Reply
from session_tui.game.seat import GM
from session_tui.grammar.words import MAX_LINE, is_blank
from session_tui.table import Table

MAX_SCRIPT_BYTES = 20_000_000
MAX_LINE_BYTES = 4 * (MAX_LINE + 2)
_RAW = "latin-1"
"""Turns each byte into one character and back, so that lines can be told apart before they are decoded."""


def read_script(file: Path | None, encoding: str = "") -> Iterable[str]:
    """The lines of a file, or else of standard input, where each is handed on as soon as it has arrived."""
    if file is None or str(file) == "-":
        return _piped(cast("io.BufferedReader", sys.stdin.buffer), encoding and files.codec_name(encoding))
    text, assumed = files.decode(files.read_bytes(file, MAX_SCRIPT_BYTES), file.name, encoding)
    _name_assumption(file.name, assumed)
    return io.StringIO(text, newline=None)


def _name_assumption(source: str, assumed: str) -> None:
    if assumed:
        advice = "If letters look wrong, add --encoding NAME."
        click.echo(f"Warning: {source} is not Unicode, so it is read as {assumed}. {advice}", err=True)


def _piped(stream: io.BufferedReader, encoding: str) -> Iterator[str]:
    if not encoding and not (start := stream.peek(4)[:4]).isascii():
        from bs4.dammit import EncodingDetector  # Only a script that may have a byte-order mark pays for the import.

        encoding = EncodingDetector.strip_byte_order_mark(start)[1] or ""
    lines = _bounded(io.TextIOWrapper(stream, encoding or _RAW, errors="replace"))
    assumed = ""
    for number, line in enumerate(lines, 1):
        if not encoding and not line.isascii() and len(line) < MAX_LINE_BYTES:
            line, guess = files.decode(line.encode(_RAW), f"Line {number}", assumed)
            _name_assumption(f"Line {number}", guess)
            assumed = assumed or guess
        yield line.removeprefix("\ufeff")


def _bounded(source: io.TextIOBase) -> Iterator[str]:
    """An overlong line comes out cut, but still too long, so that it is refused without being held in memory."""
    while line := source.readline(MAX_LINE_BYTES):
        yield line
        while not line.endswith("\n") and (line := source.readline(MAX_LINE_BYTES)):
            pass


def _print(reply: Reply, number: int) -> None:
    for line in reply.text:
        click.echo(line)
    for warning in reply.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if reply.error:
        click.echo(f"Line {number}: {reply.error}", err=True)


def run_script(table: Table, lines: Iterable[str], as_json: bool, keep_going: bool) -> bool:
    """Whether every line was accepted."""
    accepted = True
    for number, line in enumerate(lines, 1):
        if is_blank(line):
            continue
        reply = table.send(GM, line.removesuffix("\n"))
        if as_json:
            click.echo(reply.to_json())
        else:
            _print(reply, number)
        accepted &= reply.ok
        if reply.leave or not (accepted or keep_going):
            break
    return accepted
