"""The command line. Each command imports only what it needs, since launch time is mostly imports."""

import click

from session_tui.cli import campaigns, playing, rulesets, saves
from session_tui.cli.faults import ReportingGroup

_COMMANDS = [
    *(playing.demo, playing.play, playing.run, playing.serve),
    *(campaigns.new, campaigns.list_, campaigns.locate),
    *(saves.restore, saves.verify, saves.histories, saves.adopt, saves.new_id),
    rulesets.ruleset,
]


@click.group(
    cls=ReportingGroup,
    commands=_COMMANDS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="session-tui", prog_name="session-tui")
@click.pass_context
def main(context: click.Context) -> None:
    """A game-session manager for tabletop game masters. With no command, it opens the list of campaigns.

    NAME is a campaign's name, or the path of its folder.
    """
    if context.invoked_subcommand is None:
        playing.require_terminal()
        playing.begin_launch()
        playing.show_screens(None)
