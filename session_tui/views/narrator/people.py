"""The words for characters: their coming and going, their sheets, their health and their effects."""

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.lines import Topic
from session_tui.game.deeds.model import Deed, Fact
from session_tui.rules.spans import long_span
from session_tui.text import MAX_QUOTED, brief, counted_copies, listed, signed
from session_tui.views.narrator.fights import succeeded
from session_tui.views.narrator.wording import (
    NO_SUM,
    Phrasing,
    about,
    arrow,
    arrows,
    bracketed,
    does,
    faces,
    field_text,
    joined,
    large,
    led,
    of_the_party,
    owns,
    shift,
    value,
    whom,
    with_their,
    written,
)


def _levelled(deed: Deed) -> str:
    parts = [f"rises to level {deed.amount}{bracketed(deed.name)}", arrows(deed)]
    return " · ".join(filter(None, [*parts, f"gains {listed(deed.names)}" if deed.names else ""]))


def met(deed: Deed) -> tuple[str, ...]:
    """The names of the NPCs who come into the players' sight with it."""
    if deed.what not in ("added", "appeared", "came", "revealed"):
        return ()
    return tuple(each.name for each in deed.whom or (deed.who,) if each.npc and not each.unseen)


def _meeting(deed: Deed) -> Topic:
    return "people" if met(deed) else ""


def shortened(fact: Fact) -> str:
    return brief(value(fact), MAX_QUOTED)


def _added(deed: Deed) -> str:
    is_npc = any(each.npc for each in deed.whom)
    how = ", hidden" if deed.facts.get("hidden") else "" if is_npc else " to the party"
    return f"{whom(deed, most=6)} added{how}{', off stage' if deed.facts.get('off_stage') else ''}"


def _placed(deed: Deed) -> str:
    return f"{whom(deed)}: {led('in ', deed.name) or ('with the party' if deed.how else 'in no scene')}"


def _from_and_to(deed: Deed) -> str:
    """Only the new value, if there was none before."""
    change = shift(deed)
    return value(change.after) if change.before is None else arrow(change)


def _experience(deed: Deed) -> str:
    points = deed.amount or 0
    return f"{'gains' if points >= 0 else 'loses'} {abs(points):,} XP ({arrow(shift(deed), large)})"


def is_felled(deed: Deed) -> bool:
    """Whether a change of hit points leaves none."""
    return isinstance(left := shift(deed).after, int) and left <= 0


def _hit_points(deed: Deed) -> str:
    """What they come to, such as “13/20 hp”."""
    hp, temporary = shift(deed), "".join(f", temporary {arrow(each)}" for each in deed.shifts[1:])
    return f"{value(hp.after)}/{hp.most or 0} hp{temporary}" + (f", {deed.how}" if is_felled(deed) else "")


def _harmed(deed: Deed) -> str:
    if deed.amount is None:
        return f"takes damage: {deed.how}"
    return f"takes {deed.amount} damage: {value(shift(deed).before)} → {_hit_points(deed)}"


def _healed(deed: Deed) -> str:
    if deed.amount is None:
        return f"recovers: {deed.how}"
    return f"regains {deed.amount} hp: {value(shift(deed).before)} → {_hit_points(deed)}"


def _wounded(deed: Deed) -> str:
    cost = "" if deed.amount is None else f"{signed(-deed.amount)}, heals in {long_span(deed.seconds or 0)}"
    return f"takes a {deed.how} wound{bracketed(cost)}"


def _treated(deed: Deed) -> str:
    gain = f"{long_span(deed.seconds)} sooner" if deed.seconds else "no sooner than before"
    return f"{deed.how} wound heals {deed.date}, {gain}"


def _mended(deed: Deed) -> str:
    return f"{deed.how} wound has healed" if deed.amount == 1 else f"{deed.amount} {deed.how} wounds have healed"


def _affected(deed: Deed) -> str:
    left = written(deed, "left")
    time = f"{written(deed, 'was_left')} → {left or 'until cleared'}" if "was_left" in deed.facts else left
    modifier = written(deed, "modifier") + (" to all checks" if deed.facts.get("unaimed") else "")
    terms = bracketed(joined(", ", modifier, written(deed, "upkeep"), time))
    if deed.shifts:
        return f"has {deed.name} {arrow(shift(deed))}{terms}"
    return f"{'already has' if deed.how == 'kept' else 'gains'} {deed.name}{led(' ', deed.amount)}{terms}"


def _recharged(deed: Deed) -> str:
    return f"{deed.name} {'recharges' if succeeded(deed) else 'does not recharge'} ({faces(deed.roll or NO_SUM)})"


def _nonlethal(verb: str, deed: Deed) -> str:
    numbers = f"{deed.amount} nonlethal damage: {arrow(shift(deed))}" if deed.shifts else "some nonlethal damage"
    return f"{verb} {numbers}{f', and is {deed.how}' if deed.how else ''}"


PHRASINGS: dict[Act, Phrasing] = {
    "added": Phrasing(_added, topic=_meeting),
    "appeared": Phrasing(lambda d: f"{whom(d, most=6)} {'appear' if d.whom[1:] else 'appears'}", topic=_meeting),
    "filled-in": Phrasing(lambda d: ", ".join(field_text(key, value(each)) for key, each in d.facts.items()), "detail"),
    "hit-dice": Phrasing(lambda d: f"Hit points on {d.name}: {listed(d.names)}", "detail"),
    "renamed": does(lambda d: f"is now called {d.name}"),
    "renumbered": Phrasing(lambda d: f"The hidden {d.who.name} is now {d.name}", "note"),
    "hidden": does("is hidden"),
    "vanished": does("is out of sight"),
    "revealed": Phrasing(
        lambda d: f"{d.name} is revealed" + (f" as {d.who.name}" if d.name != d.who.name else ""), topic=_meeting
    ),
    "came": Phrasing(lambda d: f"Here: {listed(counted_copies(who.name for who in d.whom), most=8)}", topic=_meeting),
    "went": Phrasing(lambda d: f"Off stage: {whom(d, most=6)}", "detail"),
    "parted": Phrasing(lambda d: f"No longer with you: {whom(d, most=8)}"),
    "meanwhile": Phrasing(lambda d: f"Off stage{led(', in ', d.name)}", "detail"),
    "placed": Phrasing(_placed),
    "removed": does("is removed"),
    "benched": does("sits out"),
    "unbenched": does("is back"),
    "edited": about(lambda d: arrows(d) or "no change"),
    "updated": Phrasing(lambda d: d.who.name + (f": {arrows(d, shortened)}" if d.shifts else "'s sheet is updated")),
    "power-saved": owns(lambda d: f"{d.name}: {_from_and_to(d)}" if d.shifts else f"{d.name} is {d.how}"),
    "pool-set": with_their(lambda d: f"{d.name}: {_from_and_to(d)}"),
    "pool-changed": with_their(lambda d: f"{d.name}: {arrow(shift(d))} of {shift(d).most or 0}", "detail"),
    "recharged": owns(_recharged, lambda d: "note" if succeeded(d) else "detail"),
    "experience": does(_experience, topic=of_the_party("loot")),
    "levelled": does(_levelled, "good"),
    "may-level": does(lambda d: f"can rise to level {d.amount}", "good"),
    "harmed": does(_harmed, "bad", "fight"),
    "healed": does(_healed, "good"),
    "hit-points-set": does(lambda d: f"has {_hit_points(d)}", "good"),
    "unharmed": does("takes no damage"),
    "temporary": owns(lambda d: f"temporary hit points: {arrow(shift(d))}", "good"),
    "bruised": does(lambda d: _nonlethal("takes", d), "bad"),
    "soothed": does(lambda d: _nonlethal("is rid of", d), "good"),
    "died": does("is dead", "bad", of_the_party("fight")),
    "stabilized": does("is stable", "good"),
    "dying": Phrasing(lambda d: f"{whom(d)} {'are' if d.whom[1:] else 'is'} dying.", "alert"),
    "dying-turn": does(lambda d: f"is dying. {d.text}", "alert"),
    "wounded": does(_wounded, "bad", of_the_party("fight")),
    "wound-waits": owns(lambda d: f"{d.how} wound waits for its damage rating.", "alert"),
    "treated": owns(_treated, "good"),
    "untreatable": does(lambda d: f"has no {joined(' ', d.how, 'wound')} to treat"),
    "mended": owns(_mended, "good"),
    "affected": does(_affected),
    "immune": does(lambda d: f"cannot be {d.name}"),
    "lessened": does(lambda d: f"has {d.name} {arrow(shift(d))}"),
    "effect-ended": about(lambda d: f"one {d.name} ends, and another goes on" if d.how else f"{d.name} ends"),
    "effect-acted": with_their(lambda d: d.name, "note"),
    "rested": does(lambda d: f"takes a {d.name or f'{d.how} rest'}" if d.how else "rests"),
    "rested-nightly": Phrasing(lambda d: f"{whom(d)} rested each night", "detail"),
    "rest-cut-short": Phrasing(
        "The rest is cut short, and gives nothing. Rest again once this is dealt with.", "alert"
    ),
}
