"""How a task looks in a row and on its card."""

from session_tui.game.calendar import moment, when
from session_tui.rules.spans import long_span
from session_tui.text import listed, percent
from session_tui.views.model import CharacterView, TableView, TaskView

from .columns import GridColumn, bar
from .lines import HERO, HIDDEN, Span, TextLine, flow, joined
from .people import is_hidden

COLUMNS = (
    GridColumn("  Who", least=10),
    GridColumn("Task", least=15),
    GridColumn("Progress", optional=True),
    GridColumn(""),
    GridColumn("Target", optional=True),
    GridColumn("Done at best"),
)
BAR = 8


def is_over(task: TaskView) -> bool:
    return task.status in ("done", "dropped")


def name_cell(name: str, npc: bool) -> TextLine:
    return [Span(f"  {name}")] if npc else [Span(f"{HERO} {name}", "friend")]


def title_cell(view: TableView, key: str, title: str, style: str = "") -> TextLine:
    return [Span(f"{HIDDEN} {title}", "dim") if is_hidden(view, key) else Span(title, style)]


def _end(view: TableView, task: TaskView) -> Span:
    if task in view.proposed:
        return Span("proposed", "waiting" if view.backstage else "dim")
    if task.waits_for_die:
        return Span("needs a die", "waiting")
    if task.ends is None:
        return Span(task.status, "waiting" if task.status == "stalled" else "dim")
    return Span(when(view.calendar, view.clock, task.ends))


def task_cells(view: TableView, task: TaskView, who: CharacterView | None) -> list[TextLine]:
    """The cells of a task's row. `who` is its worker, or someone who works or aids beside them."""
    name = name_cell(who.name, who.npc) if who else name_cell(task.name, True)
    if who and who.id != task.who:
        role = "works with" if who.id in task.partners else "aids"
        return [name, [Span(f"{role} {task.name}", "dim")], [], [], [], [_end(view, task)]]
    is_waiting = task.status == "queued" and not task.share and task not in view.proposed
    return [
        name,
        title_cell(view, task.id, task.title, "dim" if is_over(task) else ""),
        bar(task.share, BAR, "" if task.status == "working" else "dim"),
        [Span("queued" if is_waiting else task.progress_brief, "" if task.status == "working" else "dim")],
        [Span(task.target)],
        [_end(view, task)],
    ]


def idle_cells(view: TableView, who: CharacterView) -> list[TextLine]:
    is_away = who.away_until > view.clock
    until = [Span(when(view.calendar, view.clock, who.away_until))] if is_away else []
    doing = [Span("dead" if who.condition == "dead" else "on the road" if is_away else "nothing planned", "dim")]
    return [name_cell(who.name, who.npc), doing, [], [], [], until]


def task_card(view: TableView, task: TaskView, width: int) -> list[TextLine]:
    """Its terms, and then its rolls, the newest first."""
    helpers, partners = (
        listed(view.characters[who].name for who in people if who in view.characters)
        for people in (task.helpers, task.partners)
    )
    earned, wasted = (" ".join(f"{n:,g} {coin}" for coin, n in sums.items()) for sums in (task.earned, task.wasted))
    facts = (
        task.check,
        task.target,
        "" if task.chance is None else f"{percent(task.chance)} to succeed",
        f"{long_span(task.length)} an attempt",
        task.progress_text,
        task.makes and f"makes {task.makes}",
        partners and f"with {partners}",
        helpers and f"aided by {helpers}",
        task.materials and f"materials {task.materials}",
        earned and f"earned {earned}",
        wasted and f"wasted {wasted}",
        "real dice" if task.manual else "",
    )
    rolls = (
        joined(
            [
                [Span(moment(view.calendar, each.clock), "dim")],
                [Span(each.outcome)],
                [Span(each.text + ("" if each.target is None else f" v {each.target}"), "dim")],
            ]
        )
        for each in reversed(task.history)
    )
    return [*flow(([Span(fact)] for fact in facts), width, " · "), *rolls]
