"""What has happened on the clock, from the log's deeds. Each stretch of time ends with a total for each holder."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed, Fact
from session_tui.game.goods.purses import in_coins, largest_first, worth
from session_tui.game.journal import JournalEntry, with_withdrawn
from session_tui.game.seat import Seat
from session_tui.rules.model import Calendar, Ruleset
from session_tui.rules.spans import WEEK
from session_tui.structs import replace
from session_tui.text import capitalised
from session_tui.views.agenda.marked import occasion_lines
from session_tui.views.agenda.model import AgendaLine
from session_tui.views.model import TableView
from session_tui.views.narrator.columns import in_columns
from session_tui.views.narrator.downtime import statement_parts
from session_tui.views.narrator.secrecy import as_known, for_players
from session_tui.views.narrator.telling import PHRASINGS
from session_tui.views.narrator.wording import joined, written

ENOUGH_LINES = 40
"""Earlier stretches of time are left to the log once there are this many lines."""
ENOUGH_ENTRIES = 200
OCCASIONS_RECALLED = 10 * WEEK
_ENDINGS: tuple[Act, ...] = ("task-done", "task-stalled", "task-halted")
"""These have a line even when no time passed for them."""
_IN_THE_TOTALS: tuple[Act, ...] = ("earned", "paid", "used", "got")


def _line(deed: Deed, clock: int, secret: bool) -> AgendaLine | None:
    wording = PHRASINGS[deed.what]
    if deed.what in _IN_THE_TOTALS or wording.tone_of(deed) == "detail":
        return None
    line = AgendaLine(
        clock=clock, text="", who=deed.who.name, npc=deed.who.npc, secret=secret, stopped=deed.what == "reminded"
    )
    if deed.what in ("checked", "beat"):
        row = in_columns([deed])
        title = written(deed, "task") or deed.name
        return replace(line, text=f"Roll for {title}", name=title, note=joined(", ", row.verdict, row.numbers))
    text = wording.phrase(replace(deed, date="") if deed.what in _ENDINGS else deed)
    return replace(line, text=capitalised(text), name=deed.name if deed.what in _ENDINGS else deed.text)


def _happenings(entry: JournalEntry, seat: Seat, is_advance: bool) -> list[AgendaLine]:
    lines = []
    for deed in entry.deeds:
        is_on_the_way = is_advance and deed.at is not None
        if (is_on_the_way or deed.what in _ENDINGS) and (known := as_known(deed, seat)):
            clock = deed.at if is_advance and deed.at is not None else entry.clock
            lines.append(_line(known, clock, seat.is_gm and for_players(deed) is None))
    return list(filter(None, lines))


def _days_passed(calendar: Calendar, entry: JournalEntry, known: Sequence[Deed]) -> Iterator[AgendaLine]:
    """The festivals and the like that began while its time passed."""
    passed = min(OCCASIONS_RECALLED, sum(deed.seconds or 0 for deed in known if deed.what == "advanced"))
    start = entry.clock - passed
    return (each for each in occasion_lines(calendar, start, entry.clock) if each.clock > start) if passed else iter(())


def _added(rules: Ruleset, key: str, earlier: Fact, later: Fact) -> Fact:
    if isinstance(earlier, dict) and isinstance(later, dict):
        both = dict(Counter(earlier) + Counter(later))
        if key == "spent":
            return in_coins(rules, worth(rules, both))
        return largest_first(rules, both) if key == "earned" else both
    if isinstance(earlier, tuple) and isinstance(later, tuple):
        return earlier + later
    return earlier + later if isinstance(earlier, int) and isinstance(later, int) else later


def _totals(rules: Ruleset, statements: Iterable[Deed], clock: int) -> Iterator[AgendaLine]:
    """One for each holder, from their statements, which come oldest first."""
    summed: dict[str, Deed] = {}
    for each in statements:
        before = summed.get(each.who.id, Deed("statement")).facts
        kept = {key: fact for key, fact in before.items() if key != "owes"}  # A debt is told as it stands.
        added = {key: _added(rules, key, kept.get(key), fact) for key, fact in each.facts.items()}
        summed[each.who.id] = replace(each, facts=kept | added)
    for each in summed.values():
        text = " · ".join(f"{key} {part}" for key, part in statement_parts(each).items())
        yield AgendaLine(clock=clock, text=text, who=each.who.name, npc=each.who.npc, is_total=True)


def _statements(known: Sequence[Deed]) -> list[Deed]:
    return [part for deed in known if deed.what == "statements" for part in deed.parts]


def past_lines(newest_first: Iterable[JournalEntry], rules: Ruleset, view: TableView, seat: Seat) -> list[AgendaLine]:
    """An advance shares its totals with the next, if it stopped early or no line would come between them."""
    lines: list[AgendaLine] = []
    statements: list[Deed] = []
    """Of the stretch that is being read, which ends at `end` and has the first `own` of the lines."""
    end = own = entries = 0
    for entry, undone in with_withdrawn(newest_first):
        if undone or entry.reverses or not (known := [each for d in entry.deeds if (each := as_known(d, seat))]):
            continue
        acts = {deed.what for deed in known}
        if "advanced" in acts and not (end and ("stopped" in acts or not own)):
            lines[own:own] = _totals(rules, statements, end)
            statements, end, own = [], entry.clock, 0
            if len(lines) >= ENOUGH_LINES:
                break
        told = [*_days_passed(view.calendar, entry, known), *_happenings(entry, seat, "advanced" in acts)]
        told.sort(key=lambda line: line.clock)
        lines, own = told + lines, own + len(told)
        statements = _statements(known) + statements
        if (entries := entries + 1) >= ENOUGH_ENTRIES:
            break
    lines[own:own] = _totals(rules, statements, end)
    # Rounds of a fight can pass midnight too, and a campaign can begin on a festival.
    return lines + [each for each in occasion_lines(view.calendar, view.clock, view.clock) if each not in lines]


def time_of_last_checks(newest_first: Iterable[JournalEntry], now: int) -> int:
    """How long the checks since the clock last moved have taken. Each character makes theirs one after another."""
    spent = Counter[str]()
    for entry, undone in islice(with_withdrawn(newest_first), ENOUGH_ENTRIES):
        if undone or entry.reverses:
            continue
        if entry.clock != now or any(deed.what == "advanced" for deed in entry.deeds):
            break
        for deed in entry.deeds:
            if deed.what == "checked" and not (deed.players_only or written(deed, "task")):
                spent[deed.who.id] += deed.seconds or 0
    return max(spent.values(), default=0)
