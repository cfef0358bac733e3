"""Giving the NPCs and weapons of an earlier release the rules that it had only as notes, or not at all."""

from contextlib import suppress

from session_tui.errors import Refusal
from session_tui.game.bestiary import creatures
from session_tui.game.bestiary.volumes import Bestiary
from session_tui.game.model.bestiary import Creature
from session_tui.game.model.characters import Character
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, damage
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def _is_unedited(old: Power, new: Power) -> bool:
    """Whether only what used to be a note is different."""
    parts = ("bonus", "damage", "save", "dc", "inflicts", "action", "uses", "recharge")
    return bool(old.note) and all(getattr(old, each) == getattr(new, each) for each in parts)


def _attack(old: Power, fresh: dict[str, Power]) -> Power:
    """Its note stays, since the GM may have added to it."""
    new = fresh.get(old.name)
    if new is None or not _is_unedited(old, new):
        return old
    return replace(old, only=new.only, escape=new.escape, instead=new.instead, case=new.case)


def _as_its_entry(rules: Ruleset, who: Character, entry: Creature) -> Character:
    """One with no size whose abilities are the entry's is taken for a copy of it. Any other stays as it is."""
    with suppress(Refusal):
        model = creatures.sheet_of(rules, entry)
        if (
            not (who.size or who.kind)
            and who.abilities == model.abilities
            and (who.abilities or who.stats == model.stats)
        ):
            fresh = {each.name: each for each in model.powers}
            return replace(
                who,
                size=model.size,
                kind=model.kind,
                stopped_by=model.stopped_by,
                traits=model.traits if set(who.traits) <= set(model.traits) and model.stopped_by else who.traits,
                powers=tuple(_attack(each, fresh) for each in who.powers),
            )
    return who


def _with_nonlethal_weapons(rules: Ruleset, who: Character, nonlethal: str) -> Character:
    """Where the ruleset's weapon of that name deals the type, and theirs only has a note that says so."""

    def dealing(name: str, words: str, note: str) -> str:
        listed = arsenal.from_lists(rules, name, is_spell=False) if nonlethal in note else None
        own = next((word for word in words.split() if word in rules.damage.physical), "")
        return (
            words.replace(own, nonlethal, 1)
            if own and listed and damage.first_type(listed.damage) == nonlethal
            else words
        )

    return replace(
        who,
        items=tuple(replace(each, attack=dealing(each.name, each.attack, each.attack)) for each in who.items),
        powers=tuple(replace(each, damage=dealing(each.name, each.damage, each.note)) for each in who.powers),
    )


def renew_fighters(tx: Transaction) -> None:
    rules, bestiary = tx.rules, Bestiary(tx.shelf_item, lambda _: None, lambda: tx.rules.library)
    for before in list(tx.state.characters.values()):
        who = _with_nonlethal_weapons(rules, before, rules.health.nonlethal.type) if rules.health.nonlethal else before
        if who.npc and not who.size and (entry := bestiary.index(tx.state.bestiary).get(who.copy_of or who.plain_name)):
            who = _as_its_entry(rules, who, entry)
        if who != before:
            tx.update(who)
