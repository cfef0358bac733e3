"""An entry that turns on a roll, in five columns. An attack with its defence, damage and conditions is one row."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import NOBODY, Actor, Deed
from session_tui.text import listed, signed
from session_tui.views.narrator.fights import succeeded
from session_tui.views.narrator.people import is_felled
from session_tui.views.narrator.rolls import meaning, score
from session_tui.views.narrator.wording import coins, joined, led, number

LEADS: tuple[Act, ...] = ("used-power", "attacked", "challenged", "beat", "checked")
"""The deeds that an entry can turn on. An attack outranks the rest, such as the save against its poison."""
MAX_NAMED = 4
SENT = "sent to the GM"
"""A row is never reworded, so it tells what was done, which stays true once the answer has come."""


class OneLine(NamedTuple):
    who: tuple[Actor, ...]
    what: str
    verdict: str = ""
    numbers: str = ""
    consequence: str = ""


def _hit_points(deed: Deed, sign: int) -> str:
    if deed.amount is None:
        return deed.how
    return joined(", ", signed(sign * deed.amount), deed.how if is_felled(deed) else "")


RESULTS: dict[Act, Callable[[Deed], str]] = {
    "harmed": lambda d: _hit_points(d, -1),
    "healed": lambda d: _hit_points(d, 1),
    "unharmed": lambda d: "no damage",
    "wounded": lambda d: f"{d.how} wound",
    "wound-waits": lambda d: f"{d.how} wound waits",
    "treated": lambda d: f"{d.how} wound treated",
    "mended": lambda d: f"{d.how} wound healed",
    "died": lambda d: "dead",
    "stabilized": lambda d: "stable",
    "affected": lambda d: d.name + led(" ", d.amount),
    "immune": lambda d: f"not {d.name}",
    "effect-ended": lambda d: "" if d.how else f"{d.name} ends",
    "earned": lambda d: f"+{coins(d.coins)}",
    "paid": lambda d: f"−{coins(d.coins)}",
    "may-react": lambda d: "may react",
    "reacted": lambda d: f"{d.how} spent",
    "turned": lambda d: "not hit",
    "countered": lambda d: f"{d.name} stopped",
    "asked": lambda d: f"to roll {d.name}",
    "proposed": lambda d: SENT,
    "offered": lambda d: SENT,
    "won": lambda d: d.text or f"wins {d.name}",
    "task-done": lambda d: f"{d.name} done",
}
"""What a deed comes to for its `who`, as a consequence."""


def _consequence(deeds: Sequence[Deed], understood: Sequence[Actor]) -> str:
    """Each one's results after their name, which is left out if the row is plainly about them alone."""
    outcomes = [(deed, text) for deed in deeds if (result := RESULTS.get(deed.what)) and (text := result(deed))]
    concerned = {deed.who.id for deed, text in outcomes if text != SENT} - {NOBODY.id}
    alone = understood[0].id if len(understood) == 1 and concerned <= {understood[0].id} else None
    results: dict[str, tuple[str, list[str]]] = {}
    for deed, text in outcomes:
        who = NOBODY if text == SENT else deed.who
        if alone and deed.what == "harmed" and deed.amount is not None:  # A bare −7 would read as a modifier.
            text = joined(", ", f"{deed.amount} damage", deed.how if is_felled(deed) else "")
        said = results.setdefault(who.id, (who.name, []))[1]
        said += [] if text in said and (text == SENT or deed.what == "may-react") else [text]
    alike: dict[str, list[str]] = {}
    for key, (name, texts) in results.items():
        alike.setdefault(", ".join(texts), []).extend([name] if name and key != alone else [])
    told = [joined(": " if names[1:] else " ", listed(names, most=MAX_NAMED), text) for text, names in alike.items()]
    return ", ".join(told[:MAX_NAMED]) + (f" and {len(told) - MAX_NAMED} more" if told[MAX_NAMED:] else "")


def _distinct(people: Sequence[Actor]) -> tuple[Actor, ...]:
    return tuple({each.id: each for each in people}.values())


def _aimed(what: str, targets: Sequence[Actor]) -> str:
    return what + led(" → ", len(targets) if targets[1:] else listed(each.name for each in targets))


def _side(deeds: Sequence[Deed], who: Actor) -> Deed | None:
    """Their roll in the last exchange."""
    return next((each for each in reversed(deeds) if each.what == "summed" and each.who.id == who.id), None)


def _totals(deeds: Sequence[Deed], lead: Deed) -> str:
    """Such as “18 v 11”. A total that the seat does not know is a question mark."""
    if lead.roll:
        return f"{lead.roll.total}" + (f" v {lead.bar.value}" if lead.bar and lead.bar.value is not None else "")
    sides = [_side(deeds, who) for who in (lead.who, *lead.whom)] if lead.whom else []
    totals = [str(side.roll.total) if side and side.roll else "?" for side in sides]
    return "" if set(totals) <= {"?"} else " v ".join(totals)


def _still_open(attacks: Sequence[Deed], made: Sequence[Deed]) -> str:
    """An attack that waits for its defence is neither a hit nor a miss."""
    count = len(attacks) - len(made)
    return f"{count} rolled" if count else ""


def _attacks(deeds: Sequence[Deed], attacks: Sequence[Deed], power: str) -> OneLine:
    targets, first = _distinct([who for each in attacks for who in each.whom]), attacks[0]
    made = [each for each in attacks if each.what == "attacked"]
    if not made:
        verdict = "rolled"
    elif attacks[1:]:
        verdict = f"{sum(map(succeeded, made))} of {len(made)} hit" + led(", ", _still_open(attacks, made))
    else:
        verdict = "critical" if any(e.what == "critical" for e in deeds) else "hit" if succeeded(first) else "miss"
    numbers = "" if attacks[1:] else _totals(deeds, first)
    what = _aimed(power or first.name or "attack", targets)
    attackers = _distinct([each.who for each in attacks])
    results = [each for each in deeds if each.what != "reacted" or each.who not in attackers]  # Damage matters more.
    asked = "defence asked for" if len(made) < len(attacks) else ""
    return OneLine(attackers, what, verdict, numbers, joined(", ", _consequence(results, targets), asked))


def _target(checks: Sequence[Deed]) -> str:
    """What they had to meet, such as “TN 12”, or “TN 12 to 14” where it was not the same for all."""
    bars = {each.bar.value: each.bar for each in checks if each.bar and each.bar.value is not None}
    if not bars:
        return ""
    least, most = min(bars), max(bars)
    return joined(" ", "v" if bars[least].opposed else bars[least].name, str(least), f"to {most}" * (least < most))


def _power(deeds: Sequence[Deed], use: Deed) -> OneLine:
    # Only each target's first roll is their save. A later one is to keep concentrating, or the like.
    rolls = (next((e for e in deeds if e.what == "checked" and e.who.id == who.id), None) for who in use.whom)
    saves = [each for each in rolls if each] if use.facts.get("save") or use.what == "accepted" else []
    saved = sum(map(succeeded, saves))
    verdict = "" if not saves else f"{saved} saved" if use.whom[1:] else "saved" if saved else "failed"
    numbers = _target(saves) if use.whom[1:] or not saves else _totals(deeds, saves[0])
    return OneLine((use.who,), _aimed(use.name, use.whom), verdict, numbers, _consequence(deeds, use.whom or [use.who]))


def _contest(deeds: Sequence[Deed], last: Deed) -> OneLine:
    side = _side(deeds, last.who)
    standing = score(last) if number(last, "needed") else ""
    what = _aimed(side.name if side else last.name or "contest", last.whom)
    what = f"{last.name}, roll {number(last, 'exchange')}" if number(last, "exchange") else what
    numbers = "" if last.whom[2:] else _totals(deeds, last)
    best, *others = numbers.split(" v ")
    tie = "on a tie-break" if best.lstrip("-").isdecimal() and best in others else ""
    return OneLine((last.who,), what, "wins", numbers, joined(", ", tie, _consequence(deeds, [last.who]) or standing))


def _against_all(deeds: Sequence[Deed], match: Deed, own: Deed, others: Sequence[Deed]) -> OneLine:
    """One roll that each of several tried to meet, as when someone sneaks past the party."""
    met = led("met by ", listed((each.name for each in match.whom), most=MAX_NAMED))
    verdict = f"beats {len(others) - len(match.whom)}" if match.whom else "beats all"
    what = _aimed(own.name, [each.who for each in others])
    return OneLine((own.who,), what, verdict, str(own.roll.total) if own.roll else "", _consequence(deeds, []) or met)


def _aid(rolls: Sequence[Deed]) -> str:
    """Who helped, or else who tried to."""
    tries = [each for each in rolls if each.how == "aid" and each.verdict]
    helpers = led("helped by ", listed((each.who.name for each in tries if succeeded(each)), most=MAX_NAMED))
    return helpers or led("no help from ", listed((each.who.name for each in tries), "or", most=MAX_NAMED))


def _checks(deeds: Sequence[Deed], rolls: Sequence[Deed]) -> OneLine:
    checks = [each for each in rolls if not each.how] or rolls  # Aid and steadying only lead up to the roll.
    first, people = checks[0], _distinct([each.who for each in checks])
    judged = [each for each in checks if each.verdict and not each.verdict.is_lookup]
    what, consequence = listed(dict.fromkeys(each.name for each in checks), most=2), _consequence(deeds, people)
    matches = [each for each in deeds if each.what == "matched"]
    if len(matches) == 1 and matches[0].who.id == first.who.id and len(people) == len(checks) > 1:
        return _against_all(deeds, matches[0], first, checks[1:])
    if checks[1:]:
        verdict = f"{sum(map(succeeded, judged))} of {len(judged)} succeed" if judged else ""
        return OneLine(people, what, verdict, _target(checks), consequence)
    verdict = "" if not judged else "succeeds" if succeeded(first) else "fails"
    consequence = joined(", ", consequence or meaning(first.verdict), "" if first.how else _aid(rolls))
    return OneLine(people, what, verdict, _totals(deeds, first), consequence)


def in_columns(deeds: Sequence[Deed]) -> OneLine:
    """For deeds among which is one of the LEADS."""
    of_kind = {act: [each for each in deeds if each.what == act] for act in LEADS}
    accepted = (each for each in deeds if each.what == "accepted" and each.whom)  # A player's spell, now it lands.
    use = next(chain(of_kind["used-power"], accepted), None)
    if attacks := [each for each in deeds if each.what in ("attacked", "challenged")]:
        attackers = {each.who.id for each in attacks}  # Their target may have used a reaction.
        return _attacks(deeds, attacks, next((e.name for e in of_kind["used-power"] if e.who.id in attackers), ""))
    if use and not use.whom and [each.who.id for each in of_kind["checked"]] == [use.who.id]:  # As in escaping.
        row = _checks(deeds, of_kind["checked"])
        return OneLine((use.who,), use.name, row.verdict, row.numbers, row.consequence)
    if use:
        return _power(deeds, use)
    return _contest(deeds, of_kind["beat"][-1]) if of_kind["beat"] else _checks(deeds, of_kind["checked"])
