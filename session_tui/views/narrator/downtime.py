"""The words for tasks, journeys and the passing of time."""

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed
from session_tui.game.tasks.products import more_of
from session_tui.rules.spans import long_span
from session_tui.text import counted, listed, with_count
from session_tui.views.narrator import goods
from session_tui.views.narrator.rolls import bar_sum, meaning
from session_tui.views.narrator.wording import (
    Phrasing,
    arrow,
    arrows,
    bracketed,
    coins,
    counts,
    does,
    joined,
    led,
    number,
    owns,
    shift,
    whom,
    written,
)


def task_terms(deed: Deed) -> str:
    """Such as “Craft · TN 15 · 1 day an attempt”."""
    span, needed, pieces = (number(deed, key) for key in ("span", "needed", "pieces"))
    return joined(
        " · ",
        written(deed, "check"),
        written(deed, "target"),
        f"{long_span(deed.seconds or 0)} an attempt",
        written(deed, "dice"),
        bar_sum(deed.bar),
        {"never": "no roll", "once": "rolled once"}.get(deed.how, ""),
        "" if not span else "on idle days" if deed.facts.get("idle") else f"for {long_span(span)}",
        counted(needed, "success", "successes") if needed else "",
        f"{pieces:,} pieces" if pieces else "",
        led("makes ", written(deed, "makes")),
        led("for ", written(deed, "improves")),
        led("needs ", goods.needs(deed)),
        "manual" if deed.facts.get("manual") else "",
        led("materials ", written(deed, "price")),
        led("aided by ", whom(deed)),
    )


def _summed_up(deed: Deed) -> str:
    if deed.amount is None:
        work = f"worked {long_span(deed.seconds or 0)}"
    else:
        work = f"made {counted(deed.amount, 'attempt')}, {counted(number(deed, 'successes'), 'success', 'successes')}"
    made, pieces, progress, goal = (number(deed, key) for key in ("made", "pieces", "progress", "goal"))
    return f"{deed.name}: {deed.who.name} " + joined(
        ", ",
        work,
        led("earned ", listed(f"{amount:,} {coin}" for coin, amount in deed.coins.items())),
        f"{made:,} of {pieces:,} pieces done" if pieces else "",
        f"progress {progress:,} of {goal:,}" if goal else "",
        f"saved {long_span(saved)} of healing" if (saved := number(deed, "saved")) else "",
    )


def _failed_days(deed: Deed) -> str:
    days = f"{'the last ' if deed.facts.get('latest') else ''}{counted(number(deed, 'days'), 'day')}"
    return f"{deed.name} failed on {deed.amount} of {days}"


def _interrupted(deed: Deed) -> str:
    return f"{deed.name} is interrupted: {f'{long_span(deed.seconds)} of' if deed.seconds else 'no'} work is lost"


def _requeued(deed: Deed) -> str:
    return f"queue: {arrow(shift(deed), lambda titles: ', '.join(titles) if isinstance(titles, tuple) else '')}"


def _granted(deed: Deed) -> str:
    days = f"{long_span(deed.seconds)} to fill, until {deed.date}" if deed.seconds else "no more"
    return f"Downtime for {whom(deed)}: {days}"


def _watches(deed: Deed) -> str:
    shifts = (f"{each.name} from {time}" for each, time in zip(deed.whom, deed.names, strict=False))
    return f"Watches: {', '.join(shifts)}"


def _stopped(deed: Deed) -> str:
    why = f" after {deed.amount:,} rolls and payments" if deed.amount else ""
    why += ", for a real die" if deed.how == "die" else ""
    return f"Stopped {long_span(deed.seconds or 0)} early{why}"


def statement_parts(deed: Deed) -> dict[str, str]:
    """What a stretch of time came to for one holder, under the words that lead each part."""

    def things(key: str) -> str:
        return listed((with_count(name, count) for name, count in counts(deed, key).items()), most=6)

    def money(key: str) -> str:
        return coins(counts(deed, key), "0") if key in deed.facts else ""

    wounds = [f"a {kind} wound" if n == 1 else f"{n} {kind} wounds" for kind, n in counts(deed, "wounds").items()]
    parts = {
        "made": things("made"),
        "got": things("got"),
        "earned": money("earned"),
        "spent": money("spent"),
        "used": things("used"),
        "learnt": written(deed, "learnt"),
        "healed": listed([*wounds, *([f"{hp} hp"] if (hp := number(deed, "hp")) else [])]),
        "owes": money("owes"),
    }
    return {key: text for key, text in parts.items() if text}


def _statement(deed: Deed) -> str:
    return " · ".join(f"{key} {text}" for key, text in statement_parts(deed).items())


def _statements(deed: Deed) -> str:
    """Those of whom the same is said are named together."""
    groups: dict[str, list[str]] = {}
    for each in deed.parts:
        groups.setdefault(_statement(each), []).append(each.who.name)
    return "; ".join(
        f"{listed(people, most=len(people))}{', each' if people[1:] else ''}: {text}" for text, people in groups.items()
    )


def _dated(deed: Deed) -> str:
    return f"The date: {arrow(shift(deed))}" if deed.shifts else f"The date is {deed.date}"


def _calendar(deed: Deed) -> str:
    months = f" in {counted(count, 'month')}" if (count := number(deed, "months")) else ""
    return (
        f"A week has {counted(number(deed, 'week'), 'day')}, and a year {counted(number(deed, 'year'), 'day')}{months}"
    )


def _marked(deed: Deed) -> str:
    days, years = counted(deed.amount or 0, "day"), ""
    if every := written(deed, "every"):
        start = f", counted from {year}" if (year := number(deed, "year")) else ""
        years = f" every {every} years{led(', except every ', written(deed, 'but_not'))}{start}"
    said = {
        "festival": f"is a festival of {days} {f'after {deed.date}' if deed.date else 'that opens the year'}{years}",
        "leap": f"has {days} more{years}",
        "moon": f"is full on {deed.date}, and every {deed.text} days",
        "event": f"is on {deed.date}",
        "yearly": f"is on {deed.date} of every year",
        "monthly": f"is on {deed.date.lower()} of every month",
        "imported": "is imported",
        "leap-dropped": "has no leap days now",
    }
    return f"{deed.name} {said.get(deed.how, 'is out of the calendar')}"


PHRASINGS: dict[Act, Phrasing] = {
    "task-began": does(lambda d: f"{'queues' if d.how == 'queued' else 'begins'} {d.name}{led(', with ', whom(d))}"),
    "task-terms": Phrasing(task_terms, "detail"),
    "task-changed": Phrasing(lambda d: f"{d.name}: {arrows(d) or 'no change'}"),
    "task-extended": Phrasing(lambda d: f"{d.name}: now until {d.date}"),
    "task-taken-up": does(lambda d: f"takes up {d.name}"),
    "task-set-aside": does(lambda d: f"sets aside {d.name}"),
    "task-waits": Phrasing(lambda d: f"{d.name} waits for {d.who.name}'s die", "note"),
    "task-lacks": Phrasing(lambda d: f"{d.name} needs {more_of(counts(d, 'needs'))}", "bad"),
    "task-used": Phrasing(lambda d: f"{d.name} uses {goods.needs(d, ',')}", "detail"),
    "task-paid": does(lambda d: f"pays {written(d, 'price')} for materials ({goods.holding(d)})", "detail"),
    "task-counted": Phrasing(lambda d: meaning(d.verdict), "detail"),
    "task-spoilt": owns("mishap spoils what the others achieved", "bad"),
    "task-broken": Phrasing(lambda d: f"{d.name} is broken and starts over", "bad"),
    "task-interrupted": Phrasing(_interrupted),
    "task-done": Phrasing(lambda d: f"{d.name} is done{bracketed(d.date)}", "good", "work"),
    "task-failed-days": Phrasing(_failed_days, "bad"),
    "task-stalled": Phrasing(lambda d: f"{d.name} has stalled{bracketed(d.date)}. Resume or drop it", "bad"),
    "task-halted": Phrasing(lambda d: f"{d.name} has stalled{bracketed(d.date)}", "bad"),
    "task-set": Phrasing(lambda d: f"{d.name} {'resumes' if d.how == 'queued' else f'is {d.how}'}"),
    "task-summed-up": Phrasing(_summed_up),
    "made": does(lambda d: f"now has {goods.described(d)}", "detail"),
    "no-room": does(lambda d: f"has no room for {goods.label(d)}. Make some, and add it with item.", "alert"),
    "improved": owns(lambda d: f"{d.name} is {'mended' if d.how == 'mended' else 'a masterwork'}", "detail"),
    "requeued": owns(_requeued),
    "granted": Phrasing(_granted),
    "filled": Phrasing(lambda d: f"Idle days are filled until {d.date}", "detail"),
    "set-out": Phrasing(
        lambda d: f"{whom(d)} set out{led(' to ', d.name)}, for {long_span(d.seconds or 0)}", topic="scene"
    ),
    "unfed": Phrasing(lambda d: f"Nobody has a {d.name} or forages, so food is not counted", "detail"),
    "watches": Phrasing(_watches),
    "intruded": Phrasing(lambda d: f"{whom(d)}: in {d.who.name}'s watch", "alert"),
    "advanced": Phrasing(lambda d: f"{long_span(d.seconds or 0)} later: {d.date}", "heading"),
    "stopped": Phrasing(_stopped, "note"),
    "was-going": Phrasing(lambda d: f"An earlier advance was going to {d.date}", "note"),
    "statements": Phrasing(_statements, "note", "work"),
    "statement": Phrasing(_statement, "note", joint=": "),
    "dated": Phrasing(_dated),
    "calendar-marked": Phrasing(_marked),
    "calendar": Phrasing(_calendar, "detail"),
    "reminder-set": Phrasing(lambda d: f"Reminder in {long_span(d.seconds or 0)} ({d.date}): {d.text}", "note"),
    "reminded": Phrasing(lambda d: f"Reminder: {d.text}", "alert"),
}
