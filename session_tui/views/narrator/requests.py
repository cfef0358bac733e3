"""The words for what waits for a person, and for how it is answered."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed
from session_tui.rules.spans import short_span
from session_tui.structs import replace
from session_tui.text import listed, signed
from session_tui.views.narrator import downtime, goods
from session_tui.views.narrator.wording import (
    DeedPhrase,
    Phrasing,
    arrows,
    bracketed,
    coins,
    does,
    joined,
    led,
    names,
    whom,
    written,
)


def _asked(deed: Deed) -> str:
    how = " in secret" if deed.how == "blind" else ""
    target, reason = led(" ", written(deed, "target")), led(" for ", written(deed, "reason"))
    return f"is asked to roll {deed.name}{how}{target}{reason}{bracketed(written(deed, 'threat'))}"


def _lessening(change: Deed) -> str:
    if change.seconds:
        return f"ends {short_span(change.seconds)} sooner"
    return "ends" if change.amount is None else f"goes down by {change.amount}"


def _name(change: Deed) -> str:
    return change.who.name or "someone"


def _task(change: Deed) -> str:
    terms = [*map(downtime.task_terms, change.parts), *(f"with {each.name}" for each in change.whom)]
    return f"the task {change.name} ({' · '.join(terms) if change.parts else written(change, 'check')})"


def _threat(change: Deed) -> str:
    told: list[str] = []
    for (_, how), (first, *more) in groupby(change.parts, lambda each: (each.who.id, each.how)):
        told += [_change(first), *(each.name if how == "effect" else _change(each) for each in more)]
    return f"against {change.name}{bracketed(led('or ', listed(told)))}"


_CHANGES: dict[str, DeedPhrase] = {
    "gets": lambda c: f"{_name(c)} gets {coins(c.coins)}{led(' for ', c.text)}",
    "pays": lambda c: f"{_name(c)} pays {coins(c.coins)}{led(' for ', c.text)}",
    "uses-item": lambda c: f"{_name(c)} uses {goods.described(c)}",
    "gets-item": lambda c: f"{_name(c)} gets {goods.described(c)}",
    "takes-item": lambda c: f"{_name(c)} gets {goods.described(c)} from the stash",
    "takes": lambda c: f"{_name(c)} gets {coins(c.coins)} from the stash{led(' for ', c.text)}",
    "buys": lambda c: f"{_name(c)} buys {goods.described(c)} for {coins(c.coins)}",
    "sells": lambda c: f"{_name(c)} sells {goods.described(c)} for {coins(c.coins)}",
    "effect": lambda c: f"{_name(c)} gains {c.name}",
    "hit-points": lambda c: f"{signed(c.amount or 0)} hp for {_name(c)}",
    "lessening": lambda c: f"{_name(c)}'s {c.name} {_lessening(c)}",
    "pool": lambda c: f"{signed(c.amount or 0)} {c.name} for {_name(c)}",
    "edit": lambda c: f"{_name(c)}'s {arrows(c)}",
    "temporary": lambda c: f"{c.amount} temporary hp for {_name(c)}",
    "death": lambda c: f"{_name(c)} dies",
    "passes": lambda c: f"{_name(c)} passes the save against {c.name}",
    "fails": lambda c: f"{_name(c)} fails the save against {c.name}",
    "save": lambda c: f"{_name(c)} saves {_threat(c)}",
    "stabilizing": lambda c: f"{_name(c)} is stabilized",
    "fresh-start": lambda c: f"{_name(c)}'s count of tries starts over",
    "treatment": lambda c: f"{_name(c)}'s wound is treated",
    "wound": lambda c: f"{_name(c)} takes a {c.name} wound",
    "task": _task,
}
"""By the kind of a change that waits."""


def _change(deed: Deed) -> str:
    return _CHANGES.get(deed.how, _name)(deed)


def _shared_threat(change: Deed) -> str:
    """What a save is against, in words that fit everyone who must make it. Empty for any other change."""
    parts = (replace(p, who=replace(p.who, name="each")) if p.who.id == change.who.id else p for p in change.parts)
    return _threat(replace(change, parts=tuple(parts))) if change.how == "save" else ""


def _changes(changes: Iterable[Deed]) -> Iterator[str]:
    """Several who must make the same save are named together."""
    for threat, (*alike,) in groupby(changes, _shared_threat):
        yield from [f"{listed(map(_name, alike))} save {threat}"] if threat and alike[1:] else map(_change, alike)


def proposal(deed: Deed) -> str:
    """What is proposed, and on what grounds."""
    grounds = joined(
        ", ",
        written(deed, "source"),
        written(deed, "basis"),
        led("typed dice ", "+".join(names(deed, "faces"))),
        led("typed ", " ".join(names(deed, "typed"))),
        "no action spent" if deed.facts.get("unpaid") else "",
    )
    told = list(_changes(deed.parts))
    whole = "; ".join(told) if len(told) < len(deed.parts) else listed(told)  # Some of them are lists themselves.
    return (whole or "that the roll stands") + bracketed(grounds)


PHRASINGS: dict[Act, Phrasing] = {
    "asked": does(_asked, "note"),
    "asked-jointly": does(
        lambda d: f"asks {whom(d)} to {'roll against them' if d.how == 'oppose' else 'give aid'}", "note"
    ),
    "typed": Phrasing(lambda d: f"{d.who.name}'s player typed {' '.join(d.names)}", "detail"),
    "dice-unused": Phrasing(lambda d: f"No roll could take the {listed(d.names)} that was typed", "detail"),
    "asked-again": does("is asked for that roll again", "note"),
    "proposed": does(lambda d: f"proposes: {proposal(d)}", "note"),
    "offered": does(lambda d: f"proposes to the GM: {proposal(d)}", "note"),
    "withdrew": does(lambda d: f"withdraws: {proposal(d)}"),
    "change": Phrasing(_change),
    "kept-item": does(lambda d: f"keeps {goods.label(d)} ({goods.holding(d)})", "detail"),
    "accepted": Phrasing(lambda d: f"The GM accepts {d.who.name}'s proposal", "detail"),
    "declined": Phrasing(lambda d: f"{d.who.name}'s proposal is declined{led(': ', proposal(d) if d.parts else '')}"),
    "trusted": Phrasing(lambda d: f"What {d.who.name} does by the book now lands at once", "note"),
    "untrusted": Phrasing(lambda d: f"What {d.who.name} does now waits for the GM", "note"),
    "excused": does("need not roll"),
    "refused-jointly": does(lambda d: f"does not roll with {whom(d)}, so nothing is rolled"),
    "hit-dropped": Phrasing(lambda d: f"A hit on {d.who.name} does nothing"),
    "kept-pool": does(lambda d: f"keeps their {d.name}"),
}
