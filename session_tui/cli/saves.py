"""Looking after a campaign's files: its backups, its histories and its id."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from session_tui.cli.campaigns import campaign_argument, folder_of
from session_tui.errors import Refusal
from session_tui.text import counted, local_time, shell_command

if TYPE_CHECKING:
    from session_tui.lobby import History

RECENT_LINES = 4


def _numbered_histories(folder: Path) -> "list[History]":
    from session_tui import lobby

    return sorted(lobby.histories(folder), key=lambda each: each.number)


def ask_which_history(folder: Path) -> bool:
    """Whether there was a choice to make."""
    from session_tui import lobby

    found = _numbered_histories(folder)
    if not any(each.status == "parted" for each in found):
        return False
    click.echo("This campaign has been played in more than one place. Whichever you choose, the rest is kept.\n")
    _print_histories(found)
    number = click.prompt("Go on with which", type=click.IntRange(1, len(found)))
    lobby.choose_history(folder, found[number - 1].key)
    return True


def _print_histories(found: "list[History]") -> None:
    latest = max(found, key=lambda each: each.summary.modified, default=None)
    for each in found:
        summary = each.summary
        mark = f" ({each.status})" if each.status != "parted" else " (the latest)" if each is latest else ""
        click.echo(f"{each.number}  {summary.name}, last played {local_time(summary.modified)}: {each.since}{mark}")
        recent = [f"  {line.text}" for line in summary.recent if line.tone != "detail"][-RECENT_LINES:]
        click.echo("".join(f"   {text}\n" for text in (summary.standing, summary.party, *recent) if text))


@click.command()
@campaign_argument
@click.argument("number", type=click.IntRange(min=1), required=False)
@click.option("--list", "only_list", is_flag=True, help="Show the backups and their numbers, and change nothing.")
def restore(name: str, number: int | None, only_list: bool) -> None:
    """Go back to a backup: the newest, or the one with this number. What it replaces is kept."""
    from session_tui.storage.recovery import restoring

    folder = folder_of(name)
    if only_list and number:
        raise Refusal("Give either --list, to see the backups, or the number of the one to go back to.")
    if only_list:
        rows = [
            f"{each.number:>3}  {local_time(each.taken)}  entry {each.head.seq:,}" + ("  kept" if each.is_kept else "")
            for each in restoring.backups(folder)
        ]
        click.echo("\n".join(rows) or "There are no backups yet.")
        return
    done = restoring.restore(folder, number or 1)
    head = done.backup.head
    holding = f"with {counted(len(head.state.characters), 'character')}" if head.seq else "new and empty"
    click.echo(f"Restored the campaign as it stood at {local_time(done.backup.taken)}, {holding}.")
    if done.undone:
        click.echo(
            f"That undoes {counted(done.undone, 'later entry', 'later entries')}. To take it back, restore again."
        )
    for loss in done.losses:
        click.echo(loss)


@click.command()
@campaign_argument
@click.option("--rules", metavar="FILE", help="If the campaign's own ruleset is lost: its file, or a shipped one.")
@click.option("--give-up", is_flag=True, help="Go on without the pages, creatures and prices that are lost for good.")
def verify(name: str, rules: str | None, give_up: bool) -> None:
    """Check every file of a campaign, and mend what can be mended. Exits 1 if something is lost."""
    from session_tui import lobby
    from session_tui.storage.recovery import verifying

    folder = folder_of(name)
    replaced = lobby.replace_lost_rules(folder, rules) if rules else []
    replaced += lobby.give_up_losses(folder) if give_up else []
    verdict = verifying.verify(folder)
    for label, texts in (("Sound", verdict.sound), ("Noted", replaced + verdict.mended), ("Lost", verdict.lost)):
        for text in texts:
            click.echo(f"{label}: {text}")
    if verdict.reclaimed:
        click.echo(f"Freed {verdict.reclaimed / 1000:,.0f} KB that no save could use.")
    click.echo("Not everything is here, or could be mended." if verdict.lost else "The campaign is sound.")
    sys.exit(1 if verdict.lost else 0)


@click.command()
@campaign_argument
@click.argument("number", type=click.IntRange(min=1), required=False)
def histories(name: str, number: int | None) -> None:
    """Show where each history of a campaign played in two places left off, or go on with the one of this number."""
    from session_tui import lobby

    folder = folder_of(name)
    found = _numbered_histories(folder)
    if number is None:
        _print_histories(found)
        choose = f"To go on with one, and keep the rest: {shell_command('histories', name)} NUMBER"
        click.echo(choose if found[1:] else "There is nothing to choose between.")
    elif number > len(found):
        raise Refusal(f"There is no history {number}. This campaign has {counted(len(found), 'history', 'histories')}.")
    else:
        chosen = found[number - 1]
        lobby.choose_history(folder, chosen.key)
        click.echo(f"Going on with the history last played {local_time(chosen.summary.modified)}: {chosen.since}.")


@click.command()
@campaign_argument
def adopt(name: str) -> None:
    """Accept an edit that you made to a campaign's file on purpose."""
    from session_tui.storage.recovery import amending

    click.echo(amending.adopt(folder_of(name)))


@click.command(name="new-id")
@campaign_argument
@click.argument("new_name", required=False)
def new_id(name: str, new_name: str | None) -> None:
    """Make a copied campaign one of its own, with its own invites and, if you like, a new name."""
    from session_tui.storage import catalog
    from session_tui.storage.recovery import amending

    folder = folder_of(name)
    if new_name is not None:
        catalog.require_free(new_name, but=folder)
    click.echo(f"{amending.give_new_id(folder, new_name)} is now a campaign of its own. No earlier invite opens it.")
