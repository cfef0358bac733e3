"""Bringing rows into the game, as characters or as a bestiary's entries."""

from collections import Counter
from typing import Literal, NamedTuple

from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.exchange.formats import item_list
from session_tui.exchange.import_options import ImportOptions
from session_tui.exchange.importing.cells import HitPointCell
from session_tui.exchange.importing.faults import nothing_imported
from session_tui.exchange.importing.read_file import ReadFile
from session_tui.exchange.importing.rows import ImportedRow
from session_tui.exchange.importing.saving_throws import with_totals
from session_tui.exchange.statblocks.stocking import kept_note
from session_tui.game import roster
from session_tui.game.bestiary.descriptions import changes, facts
from session_tui.game.bestiary.merging import merged
from session_tui.game.bestiary.volumes import Index
from session_tui.game.characters import fields, limits, maximum
from session_tui.game.deeds.model import Deed, actor, shifts_between
from session_tui.game.goods import items
from session_tui.game.goods.purses import worth_text
from session_tui.game.model.bestiary import Creature
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE
from session_tui.game.powers import arsenal
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.structs import replace
from session_tui.text import brief

RowAction = Literal["add", "update", "same"]


class RowResult(NamedTuple):
    """What an import does with one row."""

    action: RowAction
    name: str
    text: str
    """A new one's fields, or what changes, from old to new."""


def _result(name: str, was: dict[str, str] | None, now: dict[str, str]) -> RowResult:
    if was is None:
        return RowResult("add", name, ", ".join(f"{key} {brief(text)}" for key, text in now.items()))
    return RowResult("same" if was == now else "update", name, changes(was, now))


def bring_in(tx: Transaction, reading: ReadFile) -> list[RowResult]:
    options, results, faults = reading.options, [], []
    present = {fold(who.name): who for who in tx.state.characters.values()}
    if len(present.keys() | {fold(row.name) for row in reading.rows}) > roster.MAX_CHARACTERS:
        limit = f"A campaign can have at most {roster.MAX_CHARACTERS:,} characters."
        raise nothing_imported(
            options.file, [Refusal(f"{limit} For a list of monsters, add the word bestiary.", ["bestiary"])]
        )
    tx.record(Deed("importing", name=options.file, how="character", amount=len(reading.rows)))
    for row in reading.rows:
        try:
            before = present.get(fold(row.name))
            is_stash = before is None and options.target == "party" and fold(row.name) == fold(tx.state.stash.name)
            results.append(_stock(tx, row) if is_stash else _bring(tx, options, row, before, reading))
        except Refusal as refusal:
            faults.append(Refusal(f"{row.place}: {refusal}", refusal.additions))
    if faults:
        raise nothing_imported(options.file, faults)
    return results


def _with_goods(who: Character, row: ImportedRow) -> Character:
    """The file's items take the place of those of their names. The rest stay, and so do secret ones that it lacks."""
    given = {(fold(item.name), item.secret) for item in row.items}
    held = (*row.items, *(item for item in who.items if (fold(item.name), item.secret) not in given))
    if max(Counter(item.secret for item in held).values(), default=0) > items.MAX_KINDS:
        raise Refusal(f"{who.name} can hold at most {items.MAX_KINDS} kinds of thing.")
    is_same = Counter(held) == Counter(who.items)
    owes = who.owes if row.owes is None else row.owes
    return replace(who, purse=who.purse | row.coins, items=who.items if is_same else held, owes=owes)


def _stock(tx: Transaction, row: ImportedRow) -> RowResult:
    before = tx.state.stash
    if row.fields.keys() - {"purse"} or any(row.hit_points):
        raise Refusal(f"{before.name} has only a purse and items. Rename the row if it is a character.")
    after = tx.update(_with_goods(fields.with_fields(tx.rules, before, row.fields.items(), lambda _: 0), row))
    result = _result(before.name, _sheet(tx, before), _sheet(tx, after))
    if after != before:
        shifts = shifts_between(_sheet(tx, before), _sheet(tx, after))
        tx.record(Deed("updated", actor(before), shifts=shifts), secret=True)
    return result


def _bring(
    tx: Transaction, options: ImportOptions, row: ImportedRow, before: Character | None, reading: ReadFile
) -> RowResult:
    rules, npc = tx.rules, options.target == "npcs"
    if before:
        _require_same_kind(before, row, npc, any(map(reading.vocabulary.is_skill, row.fields)))
    who = before or Character(id=NO_ONE, name=row.name, npc=npc, improvised=not row.full_sheet, hidden=options.hidden)
    given = row.fields | _hit_points(tx, who, row.hit_points)
    after = with_totals(tx, fields.with_fields(rules, who, given.items(), tx.roller("hit points")), row.totals)
    after = replace(_with_goods(after, row), benched=who.benched if row.benched is None else row.benched)
    if row.hit_points.most is not None:  # A file's total includes what its things add.
        after = replace(after, added_hp=maximum.added(rules, after))
    limits.require_allowed(tx, after, before)
    now = _sheet(tx, after)
    if before is None:
        roster.add(tx, after)
        # A preview's stand-in dice would pass for a prediction.
        rolled = {"hp": given["hp"]} if tx.previewing and "d" in given.get("hp", "") else {}
        return _result(row.name, None, now | rolled)
    was = _sheet(tx, before)
    result = _result(after.name, was, now)
    if was != now:
        tx.state.characters[after.id] = after
        roster.withdraw_from_fight(tx, [after.id] if after.benched else [])
        tx.record(Deed("updated", actor(after), shifts=shifts_between(was, now)))
    return result


def _sheet(tx: Transaction, who: Character) -> dict[str, str]:
    more = {
        "benched": "yes" if who.benched else "",
        "items": item_list.written(item for item in who.items if not item.secret),
        "secret items": item_list.written(item for item in who.items if item.secret),
        "owes": worth_text(tx.rules, who.owes) if who.owes else "",
    }
    return fields.fields_of(tx.rules, arsenal.with_names(tx.state, who)) | {
        key: text for key, text in more.items() if text
    }


def _require_same_kind(before: Character, row: ImportedRow, npc: bool, has_skills: bool) -> None:
    if before.npc != npc:
        what = "an NPC" if before.npc else "in the party"
        raise Refusal(
            f"{before.name} is already {what}. Rename one, or import {'with' + ('out' if npc else '')} the word npcs.",
            [] if npc else ["npcs"],
        )
    if has_skills and before.improvised == row.full_sheet:
        kind, word = ("totals", "Leave out") if before.improvised else ("ranks", "Add")
        raise Refusal(
            f"{before.name}'s skills are {kind}. {word} the word ranks, or remove {before.name} first.",
            [] if before.improvised else ["ranks"],
        )


def _hit_points(tx: Transaction, who: Character, given: HitPointCell) -> dict[str, str]:
    """A file is older than the game, so it neither heals anyone nor rolls their dice again."""
    most, now = given.most, given.now
    if most is None:
        dice = parse_dice(given.dice) if given.dice else None
        if dice is None or (who.max_hp is not None and dice.lowest <= who.max_hp <= max(1, dice.highest)):
            return {}
        return {"hp" if who.hp is None else "max-hp": given.dice}
    is_unhurt, most = now in (None, most), max(0, most + maximum.from_effects(tx.rules, who))
    if who.hp is not None and now is not None and who.hp < now and most == who.max_hp:
        tx.warn(f"{who.name} stays at {who.hp} of {most} hit points, since an import heals nobody.")
        return {}
    # A file that shows full health says nothing of damage taken since.
    return {"max-hp": str(most)} if is_unhurt else {"hp": f"{now}/{most}"}


def as_creatures(reading: ReadFile, known: Index) -> tuple[list[Creature], list[RowResult]]:
    """The entries that are new or different, and what becomes of every row."""
    creatures, results, mixed = [], [], []
    for row in reading.rows:
        points, coins = row.hit_points, [f"{amount}{coin}" for coin, amount in row.coins.items()]
        extra = {
            "hp": "" if points.most is None else str(points.most),
            "purse": ",".join(filter(None, [row.fields.get("purse"), *coins])),
        }
        given = {key: text for key, text in (row.fields | extra).items() if text}
        stated, before = Creature(row.name, given, points.dice, row.details, row.full_sheet), known.get(row.name)
        creature = merged(reading.vocabulary.rules, before, stated)
        mixed += [row.name] if creature not in (stated, before) else []
        if creature != before:
            creatures.append(creature)
        if before and creature != before:
            was, now = ({"name": each.name} | facts(each) for each in (before, creature))
            results.append(RowResult("update", row.name, changes(was, now)))
        else:
            results.append(_result(row.name, creature.shown if before else None, creature.shown))
    reading.listing.notes += kept_note(mixed)
    return creatures, results
