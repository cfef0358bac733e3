"""What is due on the clock, if every roll goes well."""

from collections.abc import Iterator

from session_tui.dice.cup import Cup, middle_face
from session_tui.game.calendar import calendar_of
from session_tui.game.model.characters import Character
from session_tui.game.seat import GM
from session_tui.game.state import State
from session_tui.game.time import repeats, upkeep
from session_tui.game.time.dates import is_on_clock
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import DAY, MINUTE
from session_tui.structs import replace
from session_tui.text import capitalised, percent
from session_tui.views.agenda.marked import occasion_lines
from session_tui.views.agenda.model import AgendaLine
from session_tui.views.model import TableView, TaskView


def _of_task(task: TaskView, worker: Character, is_secret: bool) -> Iterator[AgendaLine]:
    if task.rolls_at is None or task.ends is None or task.waits_for_die:
        return
    end = AgendaLine(
        clock=task.ends, text="", name=task.title, who=task.name, npc=worker.npc, secret=is_secret or worker.npc
    )
    end = replace(end, stops=end.secret, frees=not worker.npc and task.length > MINUTE)
    wants_die = task.manual and task.is_rolled
    if task.is_rolled and task.rolls_at <= task.ends and (wants_die or not task.repeats):
        roll = replace(end, text=f"Roll for {task.title}", note="" if task.chance is None else percent(task.chance))
        if task.rolls_at == task.ends:
            yield replace(roll, stops=end.stops or wants_die)
            return
        yield replace(roll, clock=task.rolls_at, stops=wants_die, frees=False)
    is_sure = task.repeats or not task.is_rolled
    yield replace(end, text=f"{task.title} {'ends' if is_sure else 'is done, at best'}")


def _of_character(who: Character, now: int) -> Iterator[AgendaLine]:
    def line(clock: int, text: str, secret: bool = False) -> AgendaLine:
        return AgendaLine(clock=clock, text=capitalised(text), who=who.name, npc=who.npc, secret=secret or who.unseen)

    yield from (line(each.heals, f"{each.kind} wound heals", who.npc) for each in who.wounds)
    for each in filter(is_on_clock, who.effects):
        yield replace(line(each.ends or 0, f"{each.name} ends", each.secret), stops=each.burns)
    if who.away_until > now:
        yield line(who.away_until, "Arrives")


def _of_routines(known: State, rules: Ruleset, until: int) -> Iterator[AgendaLine]:
    """A player's known state does not say what a routine uses, so only the GM hears of shortages."""
    for each in known.routines.values():
        if each.period > DAY:
            note, secret = f"every {repeats.how_often(each)}", not repeats.is_public(known, each)
            due, last = each.due, max(each.due, until if each.ends is None else min(until, each.ends))
            while due <= last:
                yield AgendaLine(
                    clock=due, text=each.title, name=each.title.partition(" (")[0], note=note, secret=secret
                )
                due = repeats.after(calendar_of(known, rules), each, due)
    for key, clock in upkeep.coming_shortages(Transaction(known.draft(), rules, Cup(middle_face), GM)).items():
        if item := known.routines[key].item:
            yield AgendaLine(
                clock=clock, text=f"Supply of {item.name} runs out", name=f"No {item.name}", secret=True, stops=True
            )


def _unsorted(known: State, rules: Ruleset, view: TableView, until: int) -> Iterator[AgendaLine]:
    yield from occasion_lines(view.calendar, (known.clock // DAY + 1) * DAY, until)
    secret = view.backstage.secret if view.backstage else frozenset()
    for task in view.tasks:
        if worker := known.characters.get(task.who):
            yield from _of_task(task, worker, task.id in secret)
    for who in known.characters.values():
        told = view.characters[who.id].wounds if who.id in view.characters else ()
        dates = {each.heals for each in told}  # A player does not know when an NPC's wound heals.
        yield from _of_character(replace(who, wounds=tuple(w for w in who.wounds if w.heals in dates)), known.clock)
    for contest in view.contests:
        if contest.due is not None and contest.winner is None:
            yield AgendaLine(clock=contest.due, text=f"Roll for {contest.title}", secret=contest.id in secret)
    for reminder in known.reminders.values():
        yield AgendaLine(clock=reminder.due, text=reminder.title, secret=True, stops=True)
    yield from _of_routines(known, rules, until)
    granted: dict[int, list[str]] = {}
    for each in view.characters.values():
        if each.granted_until > known.clock:
            granted.setdefault(each.granted_until, []).append(each.name)
    for clock, names in granted.items():
        yield AgendaLine(clock=clock, text=f"Downtime ends for {', '.join(names)}")


def due_lines(known: State, rules: Ruleset, view: TableView, until: int) -> list[AgendaLine]:
    """Whatever comes round is listed up to that clock. Everything else is, however far off."""
    lines = sorted(_unsorted(known, rules, view, until), key=lambda line: line.clock)
    return lines if view.backstage else [replace(line, secret=False) for line in lines]
