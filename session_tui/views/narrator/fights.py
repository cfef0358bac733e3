"""The words for attacks, powers and the course of a fight."""

from collections import Counter
from collections.abc import Sequence

from session_tui.game.characters.actions import action_name, an_action
from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed
from session_tui.text import counted, listed
from session_tui.views.narrator.wording import (
    NO_SUM,
    Phrasing,
    about,
    arrow,
    bracketed,
    does,
    joined,
    led,
    number,
    owns,
    shift,
    terms,
    whom,
    worked,
)

_REDUCTIONS = {"immune": "immune to", "vulnerable": "vulnerable to", "reduction": "damage reduction"}


def succeeded(deed: Deed) -> bool:
    return deed.verdict is not None and deed.verdict.success


def _by_what(deed: Deed) -> str:
    """The numbers that decided an attack."""
    roll, bar = deed.roll, deed.bar
    if roll is None or bar is None or bar.value is None:
        return ""
    if bar.opposed:
        return led(" by ", abs(roll.total - bar.value)) or " on a tie"
    if deed.verdict and deed.verdict.natural:
        return f" on a natural {roll.die}"
    replaced = f" (typed in place of {whom(deed)}'s {number(deed, 'own')})" if "own" in deed.facts else ""
    return f": {roll.total} vs {bar.name} {bar.value}{replaced}"


def _attacked(deed: Deed) -> str:
    hit = succeeded(deed)
    defence = bracketed(led("failed to " if hit else "", deed.how))
    return f"{'hits' if hit else 'misses'} {whom(deed)}{led(' with ', deed.name)}{_by_what(deed)}{defence}"


def _threatened(deed: Deed) -> str:
    numbers = f": {deed.roll.total} vs {deed.bar.value}" if deed.roll and deed.bar else ""
    return f"The threat of a critical hit is {'confirmed' if succeeded(deed) else 'not confirmed'}{numbers}"


def _dealt(deed: Deed) -> str:
    roll = deed.roll or NO_SUM
    heading = f"damage {roll.dice}{led(', critical ×', number(deed, 'times'))}:"
    sums = joined(" ", heading, worked(roll) if roll.faces else "", terms(roll.terms))
    return f"{sums} = {roll.total}" + (f", raised to {deed.amount}" if deed.amount != roll.total else "")


def _used_power(deed: Deed) -> str:
    targets = "" if [each.id for each in deed.whom] == [deed.who.id] else whom(deed, most=6)
    return f"{'casts' if deed.how == 'spell' else 'uses'} {deed.name}{led(' on ', targets)}"


def _reduced(deed: Deed) -> str:
    return f"{_REDUCTIONS.get(deed.how, deed.how)} {deed.name or 'it'}: {arrow(shift(deed))}"


def _with_copies_counted(fighters: Sequence[Deed]) -> str:
    """Such as “Goblin ×4 and Wren”."""
    kinds = [each.name or each.who.name for each in fighters]
    copies = Counter(kinds)
    names = (
        each.who.name if copies[kind] == 1 else f"{kind} ×{copies[kind]}"
        for each, kind in zip(fighters, kinds, strict=True)
    )
    return listed(dict.fromkeys(names), most=8)


def _summed_up(deed: Deed) -> str:
    fallen, standing = (_with_copies_counted([e for e in deed.parts if e.how == how]) for how in ("fell", "stands"))
    length = "" if deed.amount is None else f" of {counted(deed.amount, 'round')}"
    return f"A fight{length}: {fallen or 'nobody'} fell{led('. Left standing: ', standing)}"


def _initiative(deed: Deed) -> str:
    roll = deed.roll or NO_SUM
    added = f" {terms(roll.terms)} = {roll.total}" if roll.terms else ""
    return f"{'typed' if roll.typed else 'rolled'} {roll.die}{added}"


def _changed_zone(deed: Deed) -> str:
    origin = str(deed.facts.get("origin", ""))
    return f"moves{led(' from ', origin)} to {deed.name}" if deed.name else f"leaves {origin}"


def _acted(deed: Deed) -> str:
    name = deed.who.name
    return f"{name}: {deed.text} ({action_name(deed.how)})" if deed.text else f"{name} takes {an_action(deed.how)}"


def _veiled(deed: Deed) -> str:
    verdict = "the hit stands" if deed.verdict and deed.verdict.success else "it misses after all"
    return f"{deed.amount}% to miss: {deed.roll.total} on d100, {verdict}" if deed.roll else f"miss chance: {verdict}"


PHRASINGS: dict[Act, Phrasing] = {
    "attacked": does(_attacked, lambda d: "good" if succeeded(d) != d.who.npc else "bad"),
    "challenged": does(lambda d: f"attacks {whom(d)}, who must {listed(d.names, 'or')}", "note"),
    "guarded": Phrasing(lambda d: f"{d.bar.name} {d.amount} {terms(d.bar.terms)}" if d.bar else "", "detail"),
    "threatened": Phrasing(_threatened, "detail"),
    "veiled": Phrasing(_veiled, "detail"),
    "critical": Phrasing("A critical hit", lambda d: "bad" if d.who.npc else "good"),
    "dealt": Phrasing(_dealt, "detail"),
    "used-power": does(_used_power, "note"),
    "resisted": Phrasing(lambda d: "; ".join(map(_reduced, d.parts)), "detail"),
    "reduced": Phrasing(_reduced, "detail"),
    "began-casting": does(lambda d: f"begins to cast {d.name}{led(' on ', whom(d, most=6))}", "note"),
    "may-react": does(lambda d: f"may react with {listed(d.names, 'or', most=4)}", "note"),
    "reacted": does(lambda d: f"spends their {action_name(d.how)}", "detail"),
    "let-pass": does("does not react"),
    "turned": does(lambda d: f"turns the hit{led(' by ', whom(d))} into a miss", "note"),
    "softened": owns(lambda d: f"{d.name} lessens the damage{led(': ', arrow(shift(d)) if d.shifts else '')}"),
    "countered": owns(lambda d: f"{d.name} is stopped, and does nothing", "note"),
    "spared": does("is spared what that had done"),
    "reaction-set": does(lambda d: f"is asked about {d.name}" if d.how == "ask" else f"{d.how} uses {d.name}"),
    "may-resist": does(lambda d: f"can spend {d.name} to {d.how or 'pass'}: answer, or drop to fail", "note"),
    "evaded": does(lambda d: f"is spared half the damage by {d.name}"),
    "passed-anyway": does("passes the save after all"),
    "fight-began": Phrasing("A fight begins: round 1", "heading"),
    "fight-ended": Phrasing(lambda d: f"The fight ends{led(' in round ', d.amount)}", "heading"),
    "fight-summed-up": Phrasing(_summed_up, "detail", "fight"),
    "fighter": does(lambda d: d.how, "detail"),
    "bounty": Phrasing(
        lambda d: f"The fallen are worth {d.amount or 0:,} XP. To award it: xp party {number(d, 'each')}", "note"
    ),
    "joined": does("joins the fight"),
    "left": does("leaves the fight"),
    "initiative": about(_initiative, "detail"),
    "initiative-set": owns(lambda d: f"initiative: {arrow(shift(d))}"),
    "moved": does(lambda d: f"now acts {d.how} {whom(d)}"),
    "changed-zone": does(_changed_zone),
    "zone-described": Phrasing(lambda d: f"Zone {d.name}: {', '.join(d.names) or 'no circumstances'}"),
    "zone-removed": Phrasing(lambda d: f"Zone {d.name} is removed"),
    "round": Phrasing(lambda d: f"Round {d.amount}", "heading"),
    "turn": owns("turn", "turn"),
    "turn-taken": owns("player has already taken their turn", "note"),
    "surprised": does("is surprised, and loses the turn"),
    "held": does(lambda d: ("delays" if d.how == "delay" else "readies an action") + led(": ", d.text)),
    "acted": Phrasing(_acted),
    "unacted": does(lambda d: f"takes back {an_action(d.how)}"),
    "downed": does("is down"),
    "raised": does("is up again"),
}
