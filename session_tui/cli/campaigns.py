"""Creating, listing and finding campaigns."""

from pathlib import Path

import click

from session_tui.cli.rulesets import ruleset_names
from session_tui.storage import places


def campaign_names(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from session_tui.storage import catalog

    return [each.name for each in catalog.listing() if each.name.lower().startswith(typed.lower())]


campaign_argument = click.argument("name", shell_complete=campaign_names)


def folder_of(name: str) -> Path:
    from session_tui.storage import catalog

    return catalog.locate(name)


@click.command()
@click.argument("name")
@click.option("--ruleset", shell_complete=ruleset_names, help="A shipped ruleset's name, or your own YAML file.")
def new(name: str, ruleset: str | None) -> None:
    """Create a campaign."""
    from session_tui import lobby
    from session_tui.rules.load import DEFAULT
    from session_tui.text import clean, shell_command

    folder = lobby.create(name, ruleset or DEFAULT)
    click.echo(clean(f"Created {folder}. Open it with: {shell_command('play', name)}"))


@click.command(name="list")
def list_() -> None:
    """List the campaigns, the one last played first."""
    from session_tui import lobby
    from session_tui.text import columns, local_time

    found = lobby.campaigns()
    rows = [(each.name, each.ruleset, local_time(each.modified), each.problem or each.standing) for each in found]
    click.echo("\n".join(columns(rows)) or "There are no campaigns yet. Start one with: session-tui new NAME")


@click.command()
@click.argument("name", required=False, shell_complete=campaign_names)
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
    click.echo(folder_of(name) if name else "\n".join(columns([(what, str(path)) for what, path in homes.items()])))
