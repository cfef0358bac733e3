"""The words for talk at the table, and for the keeping of the notebook, the bestiary and the save."""

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed
from session_tui.text import counted, listed, with_count
from session_tui.views.narrator.people import shortened
from session_tui.views.narrator.wording import (
    NO_SUM,
    Phrasing,
    arrow,
    arrows,
    faces,
    joined,
    large,
    led,
    number,
    shift,
    value,
    whom,
    written,
)

GAP = "Part of the log is unreadable here"
_PLURALS = {"entry": "entries"}


def _speaker(deed: Deed) -> str:
    return deed.who.name or "GM"


def _holds_back(deed: Deed) -> str:
    parts = [f"“{name}”" for name in deed.names]
    return f"{deed.name} is still shown, but holds back {listed(parts, most=len(parts))}."


def _table_rolled(deed: Deed) -> str:
    roll = deed.roll or NO_SUM
    return joined(": ", deed.name, f"{roll.dice} {faces(roll)}")


def _group(deed: Deed) -> str:
    return with_count(deed.name, deed.amount or 0) + (" (hidden)" if deed.how == "hidden" else "")


def _groups(deed: Deed) -> str:
    return ", ".join(map(_group, deed.parts))


def _prepared(deed: Deed) -> str:
    return f"{deed.name} is prepared{' anew' if deed.parts[1:] else ''}: {' → '.join(map(_groups, deed.parts))}"


def _entry_kept(deed: Deed) -> str:
    replaced = f", in place of the earlier entry{led(': ', arrows(deed, shortened))}" if deed.how == "replaced" else ""
    return f"{deed.name} is kept in the bestiary{replaced}"


def entries(deed: Deed) -> str:
    """What the bestiary gains, and what that replaces."""
    if deed.name:
        return deed.name + (", in place of the earlier entry" if deed.names else "")
    return counted(deed.amount or 0, "entry", "entries") + led(", in place of ", listed(deed.names, most=6))


def imported(deed: Deed) -> str:
    """Such as “12 prices from shop.csv”."""
    tally = ", ".join(f"{number(deed, key):,} {key}" for key in ("new", "updated", "unchanged") if key in deed.facts)
    return f"{counted(deed.amount or 0, deed.how, _PLURALS.get(deed.how, ''))} from {deed.name}{led(': ', tally)}"


def _difference(deed: Deed) -> str:
    change, what = shift(deed), deed.name.replace("_", " ")
    match deed.how:
        case "unhurt":
            return f"{deed.who.name} stays unhurt"
        case "count":
            told = f"{arrow(change, large)} {what}"
        case "item":
            told = f"{deed.name} {arrow(change, large)}"
        case "list":
            told = f"{arrow(change)} {what.removesuffix('s') if change.after == 1 else what}"
        case _:
            told = f"{what} as before"
    return f"{deed.who.name}: {told}" if deed.who.name else f"the {told}"


PHRASINGS: dict[Act, Phrasing] = {
    "said": Phrasing(lambda d: f"{_speaker(d)} says: {d.text}", "chat"),
    "whispered": Phrasing(
        lambda d: f"{_speaker(d)} whispers to {', '.join(each.name for each in d.whom) or 'the GM'}: {d.text}", "chat"
    ),
    "noted": Phrasing(lambda d: f"Note: {d.text}", "note", "note"),
    "session": Phrasing(lambda d: f"Session {d.amount}{led(': ', d.name)}", "heading"),
    "scene": Phrasing(lambda d: f"Scene: {d.name}", "heading", "scene"),
    "scene-over": Phrasing("The scene is over", "heading", "scene"),
    "scene-new": Phrasing(lambda d: f"{d.name} is a new scene", "note"),
    "page-new": Phrasing("This is a new page", "detail"),
    "page-added": Phrasing(lambda d: f"New page {d.name}: {d.text}", "note"),
    "page-noted": Phrasing(lambda d: f"Note on {d.name}{' (a new page)' if d.how else ''}: {d.text}", "note", "note"),
    "page-written": Phrasing(lambda d: f"The page {d.name} is {'written' if d.how == 'new' else 'rewritten'}", "note"),
    "page-renamed": Phrasing(lambda d: f"The page {d.name} is now called {value(shift(d).after)}", "note"),
    "page-removed": Phrasing(lambda d: f"The page {d.name} is removed", "note"),
    "page-kept": Phrasing(
        lambda d: f"{written(d, 'taken')} has a page already. The page {d.name} stays as it is", "note"
    ),
    "page-shown": Phrasing(lambda d: f"{d.name} is shown to {whom(d) or 'everyone'}", "note", "note"),
    "handout": Phrasing(lambda d: f"Handout: {d.name}", "note", "note"),
    "page-hidden": Phrasing(lambda d: f"{d.name} is hidden from {whom(d) or 'everyone'}", "note"),
    "pages-cut": Phrasing(lambda d: f"Players no longer read what was removed or marked in {listed(d.names)}", "note"),
    "page-holds-back": Phrasing(_holds_back, "note"),
    "page-looks-private": Phrasing(
        lambda d: f"{d.name} is still shown, though its front matter says “{d.text}”.", "note"
    ),
    "handouts-upgraded": Phrasing(
        "Handouts now hide inline footnotes and hidden HTML, and change only when you show them again. "
        "show PAGE with=WORDS releases a part that is held back.",
        "note",
    ),
    "drew": Phrasing(lambda d: f"{d.name}: {d.text}", detail=lambda d: "; ".join(map(_table_rolled, d.parts))),
    "table-rolled": Phrasing(_table_rolled, "detail"),
    "dropped": Phrasing(lambda d: f"Dropped the {d.how} {d.name}", "note"),
    "prepared": Phrasing(_prepared),
    "groups": Phrasing(_groups),
    "group": Phrasing(_group),
    "entry-kept": Phrasing(_entry_kept, detail=lambda d: written(d, "summary")),
    "entries-gained": Phrasing(lambda d: f"The bestiary gains {entries(d)}"),
    "entries-forgotten": Phrasing(
        lambda d: f"The bestiary forgets {counted(len(d.names), 'entry', 'entries')}: {listed(d.names, most=6)}"
    ),
    "importing": Phrasing(lambda d: f"Importing {imported(d)}", "note"),
    "imported": Phrasing(lambda d: f"Imported {imported(d)}", "note"),
    "rules-loaded": Phrasing(lambda d: f"The rules are now {d.name}, as just loaded"),
    "rules-replaced": Phrasing(
        "The campaign's ruleset was lost, and has been replaced by one that differs from it.", "note"
    ),
    "changed-back": Phrasing(lambda d: "; ".join(map(_difference, d.parts)), "detail"),
    "difference": Phrasing(_difference, "detail"),
    "upgraded": Phrasing("The save has been upgraded. Other machines need this session-tui to open it.", "note"),
    "gave-up": Phrasing(lambda d: f"Gave up {listed(d.names)}", "note"),
    "pages-withheld": Phrasing(
        "Players no longer read any page that a lost change may have hidden. Show those again", "note"
    ),
    "adopted": Phrasing(lambda d: f"Adopted an edit of {d.name}", "note"),
    "separated": Phrasing(lambda d: f"“{d.name}” is now a campaign of its own, with its own invites", "note"),
    "history-chosen": Phrasing(
        lambda d: f"Went on with this history, and set aside what was last played {' and '.join(d.names)}", "note"
    ),
    "restored": Phrasing(lambda d: f"Restored the backup of {d.date}", "note"),
    "went-back": Phrasing("The game goes back to an earlier save", "note"),
    "gap": Phrasing(lambda d: f"{GAP}{led(': ', joined(' ', d.name, d.text))}.", "bad"),
    "worded": Phrasing(
        lambda d: d.line.text if d.line else "",
        lambda d: d.line.tone if d.line else "plain",
        lambda d: d.line.topic if d.line else "",
    ),
}
