"""What a seat's screen does on arriving, and with the reply to each of its own commands."""

from session_tui.commands.reply import Reply
from session_tui.text import listed
from session_tui.views.model import LogLine

from .frame import TableFrame
from .messages import OddsWanted, Replied
from .tabs.catalog import FIGHT


def welcome_back(screen: TableFrame) -> None:
    table = screen.table
    title, story = table.connection.previously()
    if (drafts := table.connection.desk.drafts()) and not table.reply.warnings:
        table.warn(f"A draft of {listed((each.title for each in drafts), most=3)} is waiting in the Library.")
    if story and screen.is_active and not screen.prompt.is_open:
        covered = [LogLine(text=warning, tone="alert") for warning in table.reply.warnings]
        screen.read(title, [*covered, *story], then=table.connection.catch_up)


async def follow(screen: TableFrame, event: Replied) -> None:
    """Show what came of a command. Only this seat's own commands move its tab or its selection."""
    table, reply = screen.table, event.reply
    if table.seat.is_gm and table.view.fight and not event.before.fight:
        await screen.action_tab(FIGHT)
        table.reply = reply
    if (page := reply.extra.get("page")) and page.get("seat") == table.seat.role:  # Not what `as` has read.
        await screen.open_page(page["title"])
        table.reply = Reply(logged=reply.logged, warnings=reply.warnings)
    screen.body.follow(event.before)
    screen.follow_question()
    if screen.prompt.is_open:
        screen.set_focus(screen.prompt)
    if event.then:
        event.then(reply)
    _show_answer(screen, event.line, table.reply)
    screen.app.redraw()


def _show_answer(screen: TableFrame, line: str, reply: Reply) -> None:
    page_text = reply.extra.get("page", {}).get("text", "")
    if reply.leave:
        screen.app.exit()
    elif reply.odds_of is not None:
        screen.post_message(OddsWanted(reply.odds_of))
    elif invites := reply.extra.get("invites"):
        from .dialogs.invite import InviteDialog

        screen.app.push_screen(InviteDialog(invites, over_prompt=screen.prompt.is_open))
        screen.table.reply = Reply(warnings=reply.warnings)  # The passphrase goes when its dialog does.
    elif reply.ok and (reply.is_long or len(page_text) > screen.size.width):
        covered = [LogLine(text=warning, tone="alert") for warning in reply.warnings if page_text]
        screen.read(line.replace('"', "").strip(), [*covered, *reply.shown])
        screen.table.reply = Reply(warnings=reply.warnings)
