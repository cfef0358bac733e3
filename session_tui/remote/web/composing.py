"""A line that is being written on a phone: what it would do, the words that could follow, and the planner's ways."""

from typing import NamedTuple

from session_tui.commands.reply import Preview
from session_tui.connection import Connection
from session_tui.quoting import command, quoted
from session_tui.remote.web.messages import Typing, Wording
from session_tui.views.planner import PlanOption

MAX_OFFERED = 40
GMS_FIELDS = ("name=", "notes=")


class Foresight(NamedTuple):
    """What the page shows while a line is typed."""

    preview: Preview
    offers: list[tuple[str, str]]
    """Each completion's label, and all that is typed once it is taken."""
    ways: list[tuple[PlanOption, str]]
    """Each with the line that proposes it."""


def _lead(start: str) -> str:
    """What comes before the typed words."""
    return start if start.endswith(("=", "+", "-")) or not start else f"{start} "


def line_of(wording: Wording) -> str:
    """Real dice may be typed with spaces or commas between them."""
    faces = ",".join(wording.dice.replace(",", " ").split())
    return " ".join(
        filter(None, [(_lead(wording.start) + wording.words).strip(), wording.end, faces and f"die={faces}"])
    )


def _offers(connection: Connection, start: str, words: str) -> list[tuple[str, str]]:
    lead = _lead(start)
    found = (each for each in connection.complete(lead + words) if each.line.startswith(lead))
    return [(each.label, each.line.removeprefix(lead)) for each in found][:MAX_OFFERED]


def _offers_to_aim(connection: Connection, start: str, words: str) -> list[tuple[str, str]]:
    """For an attack or a spell. Only a few are in sight, so foes and weapons come first, and the GM's words last."""
    view, rules, offers = connection.view(), connection.rules, _offers(connection, start, words)
    present = [view.characters[each.id] for each in view.fight.order] if view.fight else view.characters.values()
    foes = [who.name for who in present if who.npc and not who.down]
    others = [quoted(name) for name in foes if name not in start + words]
    if words.endswith(" ") and others and not connection.preview(f"{start} {words}{others[0]}").error:
        offers[:0] = ((name, f"{words}{quoted(name)} ") for name in foes if quoted(name) in others)
    last = {*rules.health.wounds, *(rules.attack.defences if rules.attack else ()), "ask"}
    return sorted(dict(offers).items(), key=lambda offer: (offer[0] not in foes, offer[0] in last))


def _plan(connection: Connection, name: str, title: str, typed: str) -> Foresight:
    offers = _offers(connection, command("task", "…", name), typed)
    if not typed.strip():
        return Foresight(Preview(), offers, [])
    planning = connection.plan_work(name, typed, title.strip())
    return Foresight(Preview(error=planning.error, incomplete=planning.incomplete), offers, planning.ways)


def _change_sheet(connection: Connection, typing: Typing) -> Foresight:
    offers = [offer for offer in _offers(connection, typing.start, typing.words) if offer[0] not in GMS_FIELDS]
    advice = Preview(error="Pick what to change, then give its new number, or +1 to raise it.", incomplete=True)
    return Foresight(connection.preview(line_of(typing)) if typing.words.strip() else advice, offers, [])


def foresee(connection: Connection, typing: Typing) -> Foresight:
    me = connection.view().characters.get(connection.seat.character)
    if me and typing.title is not None:
        return _plan(connection, me.name, typing.title, typing.words)
    if typing.start.startswith("set "):
        return _change_sheet(connection, typing)
    find = _offers_to_aim if typing.start.startswith(("attack ", "cast ")) else _offers
    return Foresight(connection.preview(line_of(typing)), find(connection, typing.start, typing.words), [])
