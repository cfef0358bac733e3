"""The order of a fight: its rows, the boxes of each one's actions, and the card of the turn."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from session_tui.text import percent
from session_tui.views.copies import has_fallen, kind_name
from session_tui.views.model import ActionView, CharacterView, FighterView, FightView, TableView
from session_tui.views.turn import AttackOutlook

from .columns import GridColumn, TextGrid, grid
from .lines import HIDDEN, Span, TextLine, fit, flow, joined, paragraph
from .people import defence_cell, defence_title, effects_of, health_cell, is_hidden, name_cell, side_style

ROOMY_FROM = 90
"""In a narrower list, boxes are small, and where there are many of them hit points have no bar."""
BOXES_FROM = 70
"""In a narrower list the boxes give way, and the turn's card alone says what is spent."""
MAX_HEALTH_MARKS = 10
_MARKS = {"unhurt": "▉", "wounded": "▆", "hurt": "▆", "badly hurt": "▄", "near death": "▂"}


class Fighter(NamedTuple):
    """Someone in the order."""

    who: CharacterView
    part: FighterView
    has_turn: bool
    is_to_come: bool
    """Their turn in this round has not begun, so what they spent in the last is no news."""


class OrderRow(NamedTuple):
    """What one row shows: a fighter, or copies that are next to each other."""

    members: Sequence[Fighter]
    fold_mark: str = ""
    is_member: bool = False
    """It is under its group's row."""


KeptCells = dict[tuple[str, str], tuple[object, list[TextLine]]]


def fighters_of(view: TableView) -> list[Fighter]:
    order, turn = (view.fight.order, view.fight.turn) if view.fight else ((), "")
    now = next((at for at, part in enumerate(order) if part.id == turn), -1)
    return [
        Fighter(view.characters[part.id], part, at == now, at > now and not part.has_acted)
        for at, part in enumerate(order)
    ]


def in_groups(view: TableView, fighters: Sequence[Fighter]) -> list[list[Fighter]]:
    """The fighters, with copies that are next to each other together. The hidden are kept apart from the seen."""
    runs = groupby(fighters, lambda each: (kind_name(each.who), each.who.npc, is_hidden(view, each.who.id)))
    return [list(run) for _, run in runs]


def next_up(fighters: Sequence[Fighter]) -> CharacterView | None:
    waiting = sorted((each for each in fighters if not each.has_turn), key=lambda each: not each.is_to_come)
    return next((each.who for each in waiting if not has_fallen(each.who)), None)


def box_title(kind: str) -> str:
    """Such as Half, Act or React."""
    return kind.replace("action", "act").capitalize()


def _box_sizes(fight: FightView, width: int, is_tight: bool) -> list[int]:
    """The room inside each box. The first kind of action is the one that is most used."""
    first, rest = (5, 4) if is_tight else (7, 4) if width < ROOMY_FROM else (9, 5)
    return [first if kind == fight.boxes[0] else rest for kind in fight.boxes]


def _box_headings(fight: FightView, sizes: Sequence[int]) -> str:
    titles = (f" {box_title(kind)}".ljust(size + 2)[: size + 2] for kind, size in zip(fight.boxes, sizes, strict=True))
    return "".join(titles)


def _boxes(fighter: Fighter, fight: FightView, sizes: Sequence[int]) -> TextLine:
    """An action that fills several boxes makes one of them. Empty means unspent."""
    is_stale = fighter.is_to_come and not fighter.part.holding
    shown = (each for each in fighter.part.spent if not is_stale or each.kind in fight.off_turn)
    filling = {at: each for each in shown for at in each.boxes}
    line: TextLine = []
    for _, run in groupby(range(len(sizes)), lambda at: filling[at].boxes if at in filling else at):
        places = list(run)
        size, action = sum(sizes[at] + 2 for at in places) - 2, filling.get(places[0])
        words = (action.what or (action.kind if len(action.kind) <= size else "used")) if action else ""
        inside = [Span(words.center(size) if places[1:] else words, "" if fighter.has_turn else "dim")]
        line += [Span("[", "frame"), *fit(inside, size), Span("]", "frame")]
    return line


def health_mark(who: CharacterView) -> Span:
    return Span("×", "dim") if has_fallen(who) else Span(_MARKS.get(who.condition, "▂"))


def _group_cells(view: TableView, row: OrderRow, standing: Sequence[Fighter]) -> list[TextLine]:
    first = (standing or row.members)[0].who
    style, is_open = side_style(view, first, True), row.fold_mark == "▾"
    marks = [health_mark(each.who) for each in row.members] if len(row.members) <= MAX_HEALTH_MARKS else []
    defences = {each.who.defence for each in standing}
    bearers: dict[str, list[str]] = {}
    for each in () if is_open else standing:
        for part in effects_of(view, each.who, each.part, is_brief=True):
            bearers.setdefault(part[0].text, []).append(each.who.name.removeprefix(kind_name(each.who)).strip())
    effects = (
        text if len(some) == len(standing) else f"no. {' '.join(filter(None, some)) or '–'} {text}"
        for text, some in bearers.items()
    )
    hidden = f"{HIDDEN} " if is_hidden(view, first.id) else ""
    return [
        [Span(f"{row.fold_mark} {hidden}"), Span(kind_name(first), style), Span(f" ×{len(row.members)}", style)],
        joined([marks, [Span(f"{len(standing)} up", "" if standing else "dim")]], " "),
        [] if is_open or not defences else defence_cell(first) if len(defences) == 1 else [Span("varies", "dim")],
        joined(([Span(text)] for text in effects), " · "),
    ]


def _zone_cell(members: Sequence[Fighter]) -> TextLine:
    zones = {each.who.zone for each in members}
    return [Span("split", "dim")] if len(zones) > 1 else [Span(zones.pop())]


def _cells(view: TableView, fight: FightView, row: OrderRow, sizes: Sequence[int], width: int) -> list[TextLine]:
    first, standing = row.members[0], [each for each in row.members if not has_fallen(each.who)]
    has_bar = width >= ROOMY_FROM or len(sizes) <= 2
    if row.fold_mark:
        name, health, defence, effects = _group_cells(view, row, standing)
    else:
        name = [Span(" " * row.is_member), *name_cell(view, first.who, is_fighting=True)]
        health, defence = health_cell(first.who, has_bar), defence_cell(first.who)
        effects = joined(effects_of(view, first.who, first.part, is_brief=True), " · ")
    is_open = row.fold_mark == "▾"
    acting = None if is_open else next((each for each in row.members if each.has_turn), None)
    latest = [each for each in standing if not each.is_to_come][-1:] or standing
    boxed = acting or next(iter(latest), None)
    rolled = str(view.backstage.initiative.get(first.who.id, "")) if view.backstage else ""
    return [
        [Span("▶" if acting else " ", "waiting bold"), Span(f"{rolled:>3}" if rolled else "", "dim")],
        [span._replace(style=f"{span.style} bold") for span in name] if acting else name,
        _zone_cell(standing or row.members),
        health,
        defence,
        _boxes(boxed, fight, sizes) if boxed and not is_open else [],
        effects,
    ]


def order_grid(view: TableView, fight: FightView, rows: Sequence[OrderRow], width: int, kept: KeptCells) -> TextGrid:
    """The rows of the order, lined up.

    A turn changes two rows, so the others' cells are kept for as long as what they are made from is the same.
    """
    # Many boxes and a zone leave a narrow list too little room, so the other columns give some up.
    is_tight = width < ROOMY_FROM and len(fight.boxes) > 2 and any(zone.people for zone in view.zones)
    sizes = _box_sizes(fight, width, is_tight)
    columns = (
        GridColumn("Init" if view.backstage else ""),
        GridColumn("  Name", least=12 if is_tight else 16, keeps_end=True),
        GridColumn("Zone", least=5, optional=True),
        GridColumn("Health", least=13),
        GridColumn(defence_title(each.who for row in rows for each in row.members)),
        GridColumn(_box_headings(fight, sizes), optional=width < BOXES_FROM),
        GridColumn("Effects", least=4 if is_tight else 7),
    )
    gm, before = view.backstage, kept.copy()
    shared = (
        width,
        sizes,
        fight.boxes,
        fight.off_turn,
        gm and (gm.secret, gm.off_stage, gm.secret_effects, gm.initiative),
    )
    kept.clear()
    for row in rows:
        was = before.get(key := (row.members[0].who.id, row.fold_mark))
        kept[key] = was if was and was[0] == (row, shared) else ((row, shared), _cells(view, fight, row, sizes, width))
    return grid(columns, [cells for _, cells in kept.values()], width)


def _spending(fight: FightView, part: FighterView) -> list[TextLine]:
    """Each box in words, and then what fills none: free actions, and any that were one too many."""

    def told(action: ActionView) -> TextLine:
        return [Span(f"{box_title(action.kind)}: ", "dim"), Span(action.what or "spent")]

    filling = {at: each for each in part.spent for at in each.boxes}
    boxes = (
        told(filling[at]) if at in filling else [Span(f"{box_title(kind)}: not spent", "dim")]
        for at, kind in enumerate(fight.boxes)
        if (filling[at].boxes[0] == at if at in filling else kind not in fight.off_turn)
    )
    return [*boxes, *(told(each) for each in part.spent if not each.boxes)]


def _chances(view: TableView, outlook: AttackOutlook) -> str:
    """Such as “hits Teth 62%, Goblin 43% (no. 2 64%)”. Copies are named once."""
    kinds: dict[str, dict[str, str]] = {}
    for key, chance in outlook.chances:
        foe = view.characters[key]
        kinds.setdefault(kind_name(foe), {})[foe.name] = percent(chance)
    told = []
    for kind, chances in kinds.items():
        usual = Counter(chances.values()).most_common(1)[0][0]
        others = ", ".join(f"no.{name.removeprefix(kind)} {each}" for name, each in chances.items() if each != usual)
        told.append(f"{kind if len(chances) > 1 else next(iter(chances))} {usual}" + (others and f" ({others})"))
    return f"hits {', '.join(told)}" if told else ""


def turn_lines(
    view: TableView, fight: FightView, acting: Fighter, outlook: AttackOutlook, width: int
) -> list[TextLine]:
    """What is spent, the usual attack with its chances, and for the GM what to keep in mind."""
    attack = [
        [Span(f"{outlook.name} " * bool(outlook.name), "bold"), Span(outlook.text)],
        [Span(_chances(view, outlook))],
    ]
    notes = view.backstage.briefing if view.backstage else ()
    pools = (f"{pool.title} {pool.left}/{pool.size}" for pool in acting.who.pools if not pool.is_tally)
    reminders = " · ".join([*(note for note in notes if not note.startswith(f"{outlook.name}: ")), *pools])
    return [
        *flow(_spending(fight, acting.part), width, "    "),
        *flow(attack, width, "    "),
        *paragraph(reminders, width),
    ]
