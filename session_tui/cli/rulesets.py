"""Tools for whoever writes a ruleset."""

import sys
from pathlib import Path

import click

from session_tui.errors import Refusal


def ruleset_names(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from session_tui.rules.load import SHIPPED

    return [name for name in SHIPPED if name.startswith(typed)]


@click.group()
def ruleset() -> None:
    """Work with your own rulesets."""


@ruleset.command()
@click.argument("file", type=click.Path(path_type=Path))
def check(file: Path) -> None:
    """Report every fault in a ruleset file."""
    from session_tui.commands.ruleset_words import faults_in
    from session_tui.rules import load
    from session_tui.text import counted

    try:
        rules = load.build(load.gather(file), more=faults_in)
    except Refusal as faults:
        click.echo(str(faults), err=True)  # Bare, so that editors can follow each FILE:LINE.
        sys.exit(1)
    uses = sum(len(skill.uses) for skill in rules.skills.values())
    click.echo(f"{rules.name} is sound: {counted(len(rules.skills), 'skill')}, {counted(uses, 'use')}.")


@ruleset.command()
def schema() -> None:
    """Print the JSON Schema of a ruleset, for editors."""
    from session_tui.rules.library import FOLDER

    click.echo((FOLDER / "ruleset.schema.json").read_bytes(), nl=False)
