"""A seat's view as the `status` command gives it: as JSON fields, and as lines to read."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from session_tui.game.calendar import when
from session_tui.game.model.ids import CharacterId
from session_tui.text import listed, percent, signed, with_count
from session_tui.views.model import CharacterView, EffectView, HoldingsView, TableView, TaskView


def all_effects(view: TableView, who: CharacterView) -> tuple[EffectView, ...]:
    return who.effects + (view.backstage.secret_effects.get(who.id, ()) if view.backstage else ())


def status_fields(view: TableView) -> dict[str, Any]:
    def name(who: CharacterId) -> str | None:
        return view.characters[who].name if who else None

    fight, backstage = view.fight, view.backstage
    # Where titles repeat, the open one comes last and so is the one reported.
    tasks = sorted(view.tasks, key=lambda task: task.status not in ("done", "dropped"))
    contests = sorted(view.contests, key=lambda contest: contest.winner is None)
    fields: dict[str, Any] = {
        "clock": view.clock,
        "date": view.date,
        "scene": view.scene or None,
        **({"elsewhere": view.elsewhere} if view.elsewhere else {}),
        "characters": {who.name: _character_fields(view, who) for who in view.characters.values()},
        "fight": fight
        and {
            "round": fight.round,
            "turn": name(fight.turn),
            "order": [name(f.id) for f in fight.order],
            "can": fight.can,
        },
        "tasks": {task.title: {key: getattr(task, key) for key in _TASK_FIELDS} | {"who": task.name} for task in tasks},
        "contests": {
            contest.title: {
                "score": {side.name: side.score for side in contest.sides},
                "chance": {side.name: side.chance for side in contest.sides},
                "wins": contest.wins,
                "winner": contest.winner,
            }
            for contest in contests
        },
        "stash": {"purse": view.stash.purse, **_goods_fields(view.stash)},
        "routines": [{"text": each.title, "every": each.period, "due": each.due} for each in view.routines],
        "requests": [{"kind": each.kind, "who": name(each.who), "text": each.text} for each in view.requests],
    }
    if view.zones:
        fields["zones"] = {zone.name: zone.words for zone in view.zones}
    if backstage:
        fields["totals"] = {total.title: total.total for total in backstage.totals}
        fields["reminders"] = [{"text": each.text, "due": each.due} for each in backstage.reminders]
        fields["encounters"] = {each.title: each.text for each in backstage.encounters}
    return fields


_TASK_FIELDS = (
    "status",
    "worked",
    "length",
    "successes",
    "needed",
    "progress",
    "goal",
    "wasted",
    "earned",
    "chance",
    "made",
    "pieces",
)


def _goods_fields(held: HoldingsView | None) -> dict[str, Any]:
    counts: Counter[str] = Counter()
    for item in held.items if held else ():
        counts[item.name] += item.count
    return {"items": dict(counts), "worth": held.worth if held else 0, "owes": held.owes if held else 0}


def _holdings_text(held: HoldingsView) -> list[str]:
    things = [with_count(item.name, item.count) for item in held.items]
    return [
        *([held.purse_text] if held.owes or any(held.purse.values()) else []),
        *filter(None, [listed(things, most=8)]),
    ]


def _character_fields(view: TableView, who: CharacterView) -> dict[str, Any]:
    wounds = [
        {"kind": w.kind, "penalty": w.penalty, "seconds_left": None if w.heals is None else w.heals - view.clock}
        for w in who.wounds
    ]
    fields = {
        key: getattr(who, key) for key in ("npc", "level", "hp", "max_hp", "temp_hp", "xp", "purse", "down", "benched")
    }
    fields |= {"health": who.condition, "effects": [e.name for e in all_effects(view, who)], "wounds": wounds}
    fields |= _goods_fields(who.goods) | {"pools": {pool.name: pool.left for pool in who.pools}}
    fields |= {"nonlethal": who.nonlethal} if who.nonlethal else {}
    fields |= {"zone": who.zone} if who.zone else {}
    fields |= {"off_stage": True} if view.backstage and who.id in view.backstage.off_stage else {}
    return fields | ({"hidden": who.id in view.backstage.secret} if view.backstage else {})


def effect_text(effect: EffectView) -> str:
    return " ".join(filter(None, [effect.name, effect.modifier, effect.left]))


def character_text(view: TableView, who: CharacterView) -> str:
    return f"{who.name}: {standing_text(view, who)}"


def standing_text(view: TableView, who: CharacterView) -> str:
    """How a character stands: health, pools, effects and goods."""
    parts = [f"{who.hp}/{who.max_hp} hp" if who.hp is not None else "", who.condition]
    parts += [f"{wound.kind} wound {signed(-wound.penalty) if wound.penalty else ''}".strip() for wound in who.wounds]
    parts += [f"{who.temp_hp} temporary hp"] if who.temp_hp else []
    parts += [f"{who.nonlethal} nonlethal"] if who.nonlethal else []
    parts += [f"{pool.title} {pool.left}/{pool.size}" for pool in who.pools]
    parts += map(effect_text, all_effects(view, who))
    parts += _holdings_text(who.goods) if who.goods else []
    parts += [
        who.zone and f"in {who.zone}",
        "benched" if who.benched else "",
        "hidden" if view.backstage and who.id in view.backstage.secret else "",
        "off stage" if view.backstage and who.id in view.backstage.off_stage else "",
    ]
    return ", ".join(filter(None, parts))


def _task_text(view: TableView, task: TaskView) -> str:
    rolls = "" if task.rolls_at is None else f"rolls {when(view.calendar, view.clock, task.rolls_at)}"
    parts = [task.name, task.target, task.status, task.progress_text, rolls]
    return f"{task.title}: {', '.join(filter(None, [*parts, '' if task.chance is None else percent(task.chance)]))}"


def status_lines(view: TableView) -> Iterator[str]:
    yield f"{view.around.campaign} · {view.ruleset} · {view.date}" + (f" · {view.scene}" if view.scene else "")
    yield from (character_text(view, who) for who in view.characters.values())
    if view.backstage:
        for scene in view.backstage.apart:
            yield f"In {scene.title or 'no scene'}: {', '.join(view.characters[key].name for key in scene.heroes)}"
    elif view.elsewhere:
        yield f"Elsewhere: {', '.join(view.elsewhere)}"
    if stashed := _holdings_text(view.stash):
        yield f"{view.stash.name}: {', '.join(stashed)}"
    if zones := [zone.name + f" ({', '.join(zone.words)})" * bool(zone.words) for zone in view.zones]:
        yield f"Zones: {', '.join(zones)}"
    if fight := view.fight:
        order = (
            ("▶ " if fighter.id == fight.turn else "") + view.characters[fighter.id].name for fighter in fight.order
        )
        yield f"Round {fight.round}: {', '.join(order)}. Left this turn: {', '.join(fight.can) or 'nothing'}"
        yield from (f"  {line}" for line in (view.backstage.briefing if view.backstage else ()))
    yield from (_task_text(view, task) for task in view.tasks if task.status not in ("done", "dropped"))
    for contest in (contest for contest in view.contests if contest.winner is None):
        yield f"{contest.title}: {', '.join(f'{s.name} {s.score}' for s in contest.sides)}, first to {contest.wins}"
    yield from (f"Every {each.how_often}: {each.title}" for each in view.routines)
    yield from (request.text for request in view.requests)
    if backstage := view.backstage:
        yield from (f"{total.title}: {total.total} ({total.source})" for total in backstage.totals)
        yield from (f"{when(view.calendar, view.clock, each.due)}: {each.text}" for each in backstage.reminders)
