"""Taking back one earlier step and leaving the later ones alone.

What the step added to a count is taken off what is there now. Anything else must still be as the step left it.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from session_tui.errors import Refusal
from session_tui.game.characters import class_fields, health, maximum
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.goods import purses
from session_tui.game.model.characters import Character
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import CharacterId, RequestId
from session_tui.game.patch import Patch, apply
from session_tui.game.sheets.field_table import PARTS_THAT_COUNT
from session_tui.game.state import COLLECTIONS, State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace

_LEFT_ALONE = ("serial", "numbers", "combatants", "requests", "shown_turn", "effect_names")
"""A spent action stays spent, an answered request stays answered, and an effect's name stays known."""
_CANNOT_BE_RETRACTED = {
    "clock": "it moved the clock. Only undo turns the clock back",
    "turn": "it moved the turn. Use go to let someone act now",
    "order": "it changed who is in the fight. Use join or leave to change that back",
    "scene": "it changed the scene, or who may read it. Use scene or hide page to change that back",
    "ruleset": "it changed the rules. Use rules reload to change them back",
    "tasks": "it began or changed a task. Use set to change the task, or drop to end it",
    "contests": "it began or changed a contest. Use drop to end the contest",
}
"""By the field of the state that a step changed: why later steps depend on it, and what to do instead."""
_WHO_THEY_ARE = ("name", "npc", "hidden", "copy_of", "scene", "off_stage", "apart", "benched")
_OF_NO_ACCOUNT = ("disturbed_at", "drawn_at", "repeats", "repeated_at", "last_attack")
"""Fields that later steps may have changed without standing in the way."""
_COUNTS = (*PARTS_THAT_COUNT, "owes", "temp_hp")
_TOLD_APART_BY = {"wounds": ("kind", "taken"), "effects": ("name", "secret", "modifiers")}


def take_back(tx: Transaction, patch: Patch) -> list[Deed]:
    """Reverse one step's patch in the present state. Gives each difference that this made."""
    state, told = tx.state, list[Deed]()
    for name, reason in _CANNOT_BE_RETRACTED.items():
        if name in patch.after and not _only_broke_focus(name, patch):
            raise Refusal(reason)
    for name, after in patch.after.items():
        before = patch.before[name]
        if name == "stash":
            was, state.stash = state.stash, _character_without_step(tx.rules, before, after, state.stash)
            told += _differences(was, state.stash)
        elif name == "characters":
            for key in after:
                was = _require_present(tx, key, before[key], after[key])
                restored = tx.update(_character_without_step(tx.rules, before[key], after[key], was))
                health.note_recovery(tx, was, restored)
                is_full = before[key].get("hp") != after[key].get("hp") and was.hp == was.max_hp is not None
                told += list(_differences(was, restored)) or (
                    [Deed("difference", actor(was), how="unhurt")] if is_full else []
                )
        elif name not in _LEFT_ALONE and not _only_came_with_a_move(name, patch):
            now = getattr(state, name)
            now = {key: now.get(key) for key in after} if name in COLLECTIONS else now
            if _plain(now) != _plain(after):
                raise Refusal(f"a later step has changed the {name.replace('_', ' ')} again")
            apply(state, {name: before})
            told.append(Deed("difference", name=name))
    if not told and patch.after.keys() == {"combatants"}:
        raise Refusal("it only spent an action or the like, which only undo gives back")
    if not told:
        raise Refusal("nothing is left of what it did, since that has ended or been changed back")
    for key, fighter in patch.before.get("combatants", {}).items():
        has_felled = fighter and not fighter.get("fell") and (patch.after["combatants"][key] or {}).get("fell")
        if has_felled and key in state.combatants:
            tx.update(replace(state.combatants[key], fell=False))
    for key in _still_waiting(state, patch):
        del state.requests[key]
    return told


def _still_waiting(state: State, patch: Patch) -> list[RequestId]:
    """The requests that the step raised, which go with it. Those that came of an answer may carry an earlier deed."""
    if any(patch.before.get("requests", {}).values()):
        return []
    raised = patch.after.get("requests", {})
    return [key for key, request in raised.items() if _plain(state.requests.get(key)) == _plain(request)]


def _only_broke_focus(name: str, patch: Patch) -> bool:
    """Whether the step changed tasks only by a wound setting them back, which can be retracted with the wound."""
    if name != "tasks" or "characters" not in patch.after:
        return False
    pairs = [(patch.before[name][key], after) for key, after in patch.after[name].items()]
    return all(was and now and was.get("status") == now.get("status") for was, now in pairs)


def _only_came_with_a_move(name: str, patch: Patch) -> bool:
    """A zone outlasts the move that made it, since others may have gone there."""
    return name == "zones" and "characters" in patch.after and all(patch.after[name].values())


def _plain(value: object) -> Any:
    """A patch has tuples until it is saved, and lists afterwards."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _require_present(
    tx: Transaction, key: CharacterId, before: dict[str, Any] | None, after: dict[str, Any] | None
) -> Character:
    if before is None or after is None:
        name = (before or after or {})["name"]
        raise Refusal(f"it removed {name}" if before else f"it added {name}. Use remove to take them out")
    if key not in tx.state.characters:
        raise Refusal(f"{after['name']} has been removed since")
    return tx.character(key)


def _character_without_step(
    rules: Ruleset, before_fields: dict[str, Any], after_fields: dict[str, Any], now: Character
) -> Character:
    before, after = (msgspec.convert(fields, Character) for fields in (before_fields, after_fields))
    changes: dict[str, Any] = {}
    is_hurt = before.hp != after.hp and None not in (before.hp, after.hp, now.hp)
    for field in Character.__struct_fields__:
        was, became, current = (getattr(each, field) for each in (before, after, now))
        if was == became or (is_hurt and field in ("hp", "down", "stable")):
            continue
        if field in _WHO_THEY_ARE:
            raise Refusal(f"it changed who or where {now.name} is. Use set, hide, reveal or bench to change that back")
        if current == became:
            changes[field] = was
        elif field == "purse":
            changes[field] = _purse_without_step(rules, now, was, became)
        elif field == "items":
            changes[field] = _items_without_step(now, was, became)
        elif field in _TOLD_APART_BY:
            changes[field] = _lasting_without_step(_TOLD_APART_BY[field], was, became, current)
        elif field in _COUNTS and None not in (was, became, current) and current + was >= became:
            changes[field] = current + was - became
        elif field not in _OF_NO_ACCOUNT:
            raise Refusal(f"a later step has changed {now.name}'s {field.replace('_', ' ')} again")
    result = replace(now, **changes)
    if result.hp is None or result.max_hp is None:
        return result
    own = maximum.by_class(rules, result)
    is_derived = own and not any(class_fields.has_typed_hit_points(rules, each) for each in (before, after, now))
    if own and is_derived and own != maximum.by_class(rules, now):  # Later steps may have changed what it came to.
        return class_fields.with_maximum(replace(result, hp=now.hp, max_hp=now.max_hp), own)
    # Only hit points that the GM had set above the maximum stay above it.
    most = result.max_hp + max(0, *((each.hp or 0) - (each.max_hp or 0) for each in (before, now)))
    hp = result.hp + ((before.hp or 0) - (after.hp or 0) if is_hurt else 0)
    if is_hurt and hp <= most and (now.hp, now.down, now.stable) == (after.hp, after.down, after.stable):
        return replace(result, hp=hp, down=before.down, stable=before.stable)
    hp = min(max(0, hp) if rules.health.dying_at_zero else hp, most)
    return result if hp == result.hp else health.with_hit_points(result, hp, result.max_hp)


def _purse_without_step(rules: Ruleset, who: Character, was: dict[str, int], became: dict[str, int]) -> dict[str, int]:
    """It gives back the very coins if they are still there, and otherwise their worth in others."""
    gained = {coin: became.get(coin, 0) - was.get(coin, 0) for coin in was | became}
    returned = who.purse | {coin: who.purse.get(coin, 0) - amount for coin, amount in gained.items() if amount < 0}
    purse, short = purses.after_paying(rules, returned, {coin: n for coin, n in gained.items() if n > 0})
    if short:
        raise Refusal(f"{who.name} has spent it since, and is {purses.worth_text(rules, short)} short")
    return purse


def _items_without_step(who: Character, was: tuple[Item, ...], became: tuple[Item, ...]) -> tuple[Item, ...]:
    def stacks(items: tuple[Item, ...]) -> Counter[Item]:
        return Counter({replace(item, count=1): item.count for item in items})

    held = stacks(who.items)
    held.update(stacks(was))
    held.subtract(stacks(became))
    if lacking := next((kind for kind, count in held.items() if count < 0), None):
        raise Refusal(f"{who.name} has since used, parted with or changed {-held[lacking]:,} {lacking.name}")
    return tuple(replace(kind, count=count) for kind, count in held.items() if count)


def _lasting_without_step(
    marks: tuple[str, ...], was: tuple[Any, ...], became: tuple[Any, ...], now: tuple[Any, ...]
) -> Any:
    """For wounds or effects. `marks` are the fields by which one is known after it has been treated or changed."""

    def mark(each: object) -> list[object]:
        return [getattr(each, field) for field in marks]

    added, ended, left = list(became), [], list(now)
    for each in was:
        if each in added:
            added.remove(each)
        else:
            ended.append(each)
    for each in added:
        if same := each if each in left else next((other for other in left if mark(other) == mark(each)), None):
            left.remove(same)
        else:  # It has run its course, and so has the earlier form that it replaced.
            ended = [other for other in ended if mark(other) != mark(each)]
    return (*left, *ended)


def _differences(was: Character, now: Character) -> Iterator[Deed]:
    def difference(name: str, how: str = "", old: int = 0, new: int = 0) -> Deed:
        return Deed("difference", actor(now), name=name, how=how, shifts=(Shift(name, old, new),) if how else ())

    for field in Character.__struct_fields__:
        old, new = getattr(was, field), getattr(now, field)
        if old == new or field in _OF_NO_ACCOUNT:
            continue
        if field == "purse":
            coins = [(coin, old.get(coin, 0), new.get(coin, 0)) for coin in old | new]
            yield from (difference(coin, "count", had, has) for coin, had, has in coins if had != has)
        elif field == "items":
            had, has = ({item.name: item.count for item in items} for items in (old, new))
            changed = [name for name in had | has if had.get(name) != has.get(name)]
            yield from (difference(name, "item", had.get(name, 0), has.get(name, 0)) for name in changed)
            yield from [] if changed else [difference(field)]
        elif field in _TOLD_APART_BY:
            yield difference(field, "list", len(old), len(new))
        elif type(old) is type(new) is int:
            yield difference(field, "count", old, new)
        elif not isinstance(new, bool) or field == "down":
            yield difference(field)
