"""What a player may know of a deed. This is the only place that decides it.

It is an allow-list twice over: players get no deed whose kind is not in `_ALLOWED`, and of one that is they get a new
deed with only the fields that are named there. They never get a secret deed, one by someone whom they could not see,
or one in another scene than their own.
"""

from collections.abc import Callable, Iterable
from typing import Any

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.lines import Line
from session_tui.game.deeds.model import Bar, Deed, Judgement, Sum
from session_tui.game.earshot import is_among
from session_tui.game.model.ids import CharacterId
from session_tui.game.seat import Seat
from session_tui.game.sheets.field_table import KEYS_FOR_THE_GM
from session_tui.structs import replace

Allowance = Callable[[Deed], Deed | None]


def known_to(deeds: Iterable[Deed], seat: Seat) -> list[Deed]:
    """The deeds as this seat knows them."""
    return [known for deed in deeds if (known := as_known(deed, seat))]


def as_known(deed: Deed, seat: Seat) -> Deed | None:
    if seat.is_gm:
        return None if deed.players_only else _for_gm(deed) if deed.parts else deed
    if deed.to and seat.character not in deed.to:
        return None
    return for_players(heard) if (heard := _as_heard(deed, seat.character)) else None


def _as_heard(deed: Deed, character: CharacterId) -> Deed | None:
    """The deed without whatever happened in another scene than this character's."""
    if not is_among(deed.heard_by, character):
        return None
    if not deed.parts:
        return deed
    return replace(deed, parts=tuple([heard for each in deed.parts if (heard := _as_heard(each, character))]))


def _for_gm(deed: Deed) -> Deed:
    return replace(deed, parts=tuple([_for_gm(each) for each in deed.parts if not each.players_only]))


def for_players(deed: Deed) -> Deed | None:
    """The deed as those players know it to whom it is addressed."""
    allowance = _ALLOWED.get(deed.what)
    return None if allowance is None or deed.secret or deed.who.unseen else allowance(deed)


def _seen_sum(deed: Deed) -> Sum | None:
    if (roll := deed.roll) is None or not any(term.secret for term in roll.terms):
        return roll
    terms = tuple([term for term in roll.terms if not term.secret])
    return replace(roll, total=roll.total - roll.unseen, terms=terms, unseen=0)


_SEEN: dict[str, Callable[[Deed], object]] = {
    "whom": lambda deed: tuple([each for each in deed.whom if not each.unseen]),
    "amount": lambda deed: deed.amount if deed.amount is None else deed.amount - deed.unseen,
    "roll": _seen_sum,
    "parts": lambda deed: tuple([known for each in deed.parts if not each.to and (known := for_players(each))]),
}
"""The fields that can hold secrets of their own, and what is left of each without them."""


def _only(allowed: str = "", told_as: Act | None = None) -> Callable[[Deed], Deed]:
    """The named fields, and the keys of `facts` that are named after a dot. Who did it is always told."""
    fields = [(name, _SEEN.get(name)) for name in allowed.split() if not name.startswith(".")]
    keys = [name[1:] for name in allowed.split() if name.startswith(".")]

    def cut(deed: Deed) -> Deed:
        kept: dict[str, Any] = {name: seen(deed) if seen else getattr(deed, name) for name, seen in fields}
        if keys:
            kept["facts"] = {key: deed.facts[key] for key in keys if key in deed.facts}
        return Deed(told_as or deed.what, deed.who, minor=deed.minor, to=deed.to, **kept)

    return cut


def _if(is_told: Callable[[Deed], object], allowance: Allowance, otherwise: Allowance | None = None) -> Allowance:
    return lambda deed: allowance(deed) if is_told(deed) else otherwise(deed) if otherwise else None


def _own(allowed: str = "", of_an_npc: str | None = None) -> Allowance:
    """Those fields if it is one of the party's. Of an NPC's they get only what is named for that, or nothing."""
    return _if(lambda deed: not deed.who.npc, _only(allowed), None if of_an_npc is None else _only(of_an_npc))


def _all_seen(allowed: str, told_as: Act | None = None) -> Allowance:
    """For a deed that would make no sense with someone left out of it."""
    return _if(lambda deed: not any(each.unseen for each in deed.whom), _only(f"whom {allowed}", told_as))


def _with_parts(allowance: Allowance) -> Allowance:
    """For a deed that says nothing but what its parts say."""
    return lambda deed: known if (known := allowance(deed)) and known.parts else None


def _bare_verdict(deed: Deed) -> Judgement | None:
    return deed.verdict and Judgement(success=deed.verdict.success, doomed=deed.verdict.doomed)


def _with_bare_verdict(allowance: Allowance) -> Allowance:
    """They learn whether it worked, but not by how much."""
    return lambda deed: (known := allowance(deed)) and replace(known, verdict=_bare_verdict(deed))


_NPCS_CHECK = _with_bare_verdict(_only("name how .task"))
_OWN_CHECK = _only("name how roll seconds .task")


def _check(deed: Deed) -> Deed | None:
    """Of their own roll, players get the target only if it is an open one, and never what it is made of."""
    if deed.who.npc:
        return _NPCS_CHECK(deed)
    known, bar, verdict = _OWN_CHECK(deed), deed.bar, deed.verdict
    if bar is None or verdict is None or known.roll is None:
        return known
    if not bar.open:
        return replace(known, verdict=replace(verdict, natural=False, loses_ties=False))
    return replace(
        known, verdict=verdict, bar=Bar(value=bar.value, name=bar.name, opposed=bar.opposed, under=bar.under)
    )


def _has_a_seen_sum(deed: Deed) -> bool:
    return deed.roll is not None and (bool(deed.roll.faces) or not all(term.secret for term in deed.roll.terms))


_OWN_EFFECT = _only("name amount how shifts .modifier .unaimed .upkeep .left .was_left")


def _effect(deed: Deed) -> Deed:
    """They are told only that an NPC gains it. Saying that it had one already would give its modifier away."""
    ends_with_someone_unseen = any(each.unseen for each in deed.whom)
    if not deed.who.npc and not ends_with_someone_unseen:
        return _OWN_EFFECT(deed)
    offered = deed.parts[0] if deed.parts else deed
    modifier, time = "" if deed.who.npc else ".modifier", "" if ends_with_someone_unseen else ".left"
    return _only(f"name amount {modifier} {time}")(offered)


def _edit(deed: Deed) -> Deed | None:
    shifts = tuple(each for each in deed.shifts if each.name not in (*KEYS_FOR_THE_GM, "secret items"))
    if deed.who.npc or not shifts:
        return None
    return Deed(deed.what, deed.who, shifts=shifts if deed.what == "edited" else ())


def _arrival(deed: Deed) -> Deed | None:
    """An NPC's coming is told only in a fight. At other times the GM may just be preparing."""
    if not any(each.npc for each in deed.whom):
        return _all_seen("")(deed)
    return _all_seen("", "appeared")(deed) if deed.facts.get("in_fight") else None


def _scene(deed: Deed) -> Deed | None:
    """They know a scene only by the title under which they were shown its page."""
    title = deed.facts.get("shown_as")
    return Deed("scene", name=title, to=deed.to) if isinstance(title, str) else None


def _proposal(told_as: Act) -> Allowance:
    """What hangs on a roll that the GM asked for is the GM's secret until it lands."""
    return _if(lambda deed: deed.facts.get("answers"), _only("", told_as), _only("parts", told_as))


def _reversal(told_as: Act) -> Allowance:
    """They hear only of what all of them were told at the time."""
    return _with_parts(_only("parts", told_as))


def _worded(deed: Deed) -> Deed | None:
    if (line := deed.line) is None or not line.shared:
        return None
    return Deed("worded", to=line.to, line=Line(text=line.shared, tone=line.tone, topic=line.topic, met=line.met))


_TASK = "name ref"
_ITEM = "name amount names text"
_ALLOWED: dict[Act, Allowance] = {
    # Rolls
    "checked": _check,
    "summed": _own("name roll", of_an_npc="name"),
    "meant": _if(lambda deed: not deed.whom, _own("verdict")),
    "rolled-unseen": _own("name"),
    "too-hurt": _only("name how"),
    "remarked": _own("text"),
    "rolled": _only("roll names"),
    "threw": _if(lambda deed: deed.who.id, _own("roll")),
    "unpaid": _own("text"),
    "wasted": _own(".price"),
    "tied": _all_seen(""),
    "beat": _all_seen("name ref .won .lost .needed .exchange .scores"),
    "to-roll": _only("name ref .check .exchange"),
    "rolled-side": _own("name ref roll"),
    "won": _only("name ref text"),
    "conceded": _only("name ref"),
    "called-off": _only("name ref"),
    # Fights
    "attacked": _with_bare_verdict(_all_seen("name how")),
    "challenged": _all_seen("name names"),
    "threatened": _with_bare_verdict(_only()),
    "veiled": _with_bare_verdict(_only()),
    "critical": _only(),
    "dealt": _if(_has_a_seen_sum, _own("roll amount .times")),
    "used-power": _only("whom name how .save"),
    "began-casting": _only("whom name"),
    "may-react": _own("names"),
    "reacted": _only("how"),
    "let-pass": _own(),
    "turned": _only("whom"),
    "softened": _own("name shifts", of_an_npc="name"),
    "countered": _only("name"),
    "spared": _only(),
    "reaction-set": _own("name how"),
    "resisted": _own("parts"),
    "reduced": _only("how name shifts"),
    "evaded": _own("name"),
    "passed-anyway": _only(),
    "fight-began": _only(),
    "fight-ended": _only(),
    "fight-summed-up": _only("parts"),
    "fighter": _only("name how"),
    "joined": _only(),
    "left": _only(),
    "initiative": _own("roll"),
    "round": _if(lambda deed: deed.players_only, _only("amount")),
    "turn": _only(),
    "changed-zone": _only("name .origin"),
    "zone-described": _only("name names"),
    "zone-removed": _only("name"),
    "surprised": _only(),
    "held": _own("how text", of_an_npc="how"),
    "acted": _only("how text"),
    "unacted": _only("how"),
    "downed": _only(),
    "raised": _only(),
    # People
    "added": _arrival,
    "renamed": _only("name"),
    "hidden": _only(told_as="vanished"),
    "revealed": lambda deed: Deed("appeared", whom=(deed.who,)),
    "came": _all_seen(""),
    "parted": _all_seen(""),
    "removed": _if(lambda deed: deed.facts.get("in_fight"), _only(), _own()),
    "benched": _only(),
    "unbenched": _only(),
    "edited": _edit,
    "updated": _edit,
    "power-saved": _if(lambda deed: not deed.facts.get("unknown"), _own("name how")),
    "pool-set": _own("name shifts"),
    "pool-changed": _own("name shifts"),
    "recharged": _own("name roll verdict"),
    "experience": _own("amount shifts"),
    "may-level": _own("amount"),
    "levelled": _own("amount name names shifts"),
    "harmed": _own("amount shifts how", of_an_npc="how"),
    "healed": _own("amount shifts how", of_an_npc="how"),
    "hit-points-set": _own("shifts how"),
    "unharmed": _only(),
    "temporary": _own("shifts"),
    "bruised": _own("how amount shifts", of_an_npc="how"),
    "soothed": _own("how amount shifts", of_an_npc="how"),
    "died": _only(),
    "stabilized": _only(),
    "wounded": _own("how amount seconds", of_an_npc="how"),
    "treated": _own("how date seconds"),
    "untreatable": _only("how"),
    "mended": _only("how amount"),
    "affected": _effect,
    "immune": _only("name"),
    "lessened": _only("name shifts"),
    "effect-ended": _if(lambda deed: deed.how == "one", _own("name how"), _only("name")),
    "effect-acted": _only("name"),
    "rested": _only("name how"),
    # Money and things
    "item": _only(_ITEM),
    "holding": _own("shifts"),
    "got": _own(f"{_ITEM} shifts"),
    "used": _own("name amount whom shifts"),
    "bought": _own("name amount coins shifts"),
    "sold": _own("name amount coins shifts"),
    "gave": _with_parts(_all_seen("name amount coins text parts")),
    "item-changed": _own("parts"),
    "put-on": _own("name shifts"),
    "took-off": _own("name shifts"),
    "earned": _own("coins text shifts"),
    "paid": _own("coins text shifts"),
    "changed-coins": _own("shifts"),
    "shared": _all_seen("coins text .each .rest"),
    "shares": _with_parts(_all_seen("parts")),
    "repeating": _only("name seconds date .until .every"),
    "repeated": _only("name amount .short"),
    "stopped-repeating": _only("name"),
    # Tasks and time
    "task-began": _only(f"{_TASK} how whom"),
    "task-terms": _only("whom seconds how .check .span .idle .needed .pieces .makes .improves .needs .manual .price"),
    "task-extended": _only(f"{_TASK} date"),
    "task-taken-up": _only(_TASK),
    "task-set-aside": _only(_TASK),
    "task-waits": _only(_TASK),
    "task-lacks": _only(f"{_TASK} .needs"),
    "task-used": _only(f"{_TASK} .needs"),
    "task-paid": _only(".price shifts"),
    "task-counted": _only("verdict"),
    "task-spoilt": _only(),
    "task-broken": _only(_TASK),
    "task-interrupted": _only(f"{_TASK} seconds"),
    "task-done": _only(f"{_TASK} date"),
    "task-failed-days": _only(f"{_TASK} amount .days .latest"),
    "task-stalled": _only(f"{_TASK} date", "task-halted"),
    "task-set": _only(f"{_TASK} how"),
    "task-summed-up": _only(f"{_TASK} amount seconds coins .successes .made .pieces .progress .goal"),
    "made": _own(_ITEM),
    "improved": _only("name how"),
    "granted": _all_seen("seconds date"),
    "filled": _if(lambda deed: deed.who.id, _only("date")),
    "set-out": _all_seen("name seconds"),
    "watches": _all_seen("names"),
    "advanced": _only("seconds date"),
    "statements": _with_parts(_only("parts")),
    "statement": _own(".made .got .earned .spent .used .learnt .wounds .hp .owes"),
    "dated": _only("shifts date"),
    "calendar-marked": _only("how name amount date text .every .but_not .year"),
    "calendar": _only(".week .year .months"),
    # Requests
    "asked": _only("name how .reason"),
    "asked-jointly": _all_seen("how"),
    "dice-unused": _only("names"),
    "asked-again": _only(),
    "proposed": _proposal("offered"),
    "withdrew": _proposal("withdrew"),
    "change": _if(
        lambda deed: deed.how == "task", _only("how name .check"), _only(f"how {_ITEM} coins shifts parts seconds")
    ),
    "kept-item": _own("name amount shifts"),
    "accepted": _only("whom name"),
    "declined": _proposal("declined"),
    "trusted": _only(),
    "untrusted": _only(),
    "excused": _only(),
    "refused-jointly": _all_seen(""),
    # The table
    "said": _only("text"),
    "whispered": _if(lambda deed: deed.to, _only("whom text")),
    "session": _only("amount name"),
    "scene": _scene,
    "page-added": _if(lambda deed: deed.players_only, _only("name text")),
    "page-noted": _if(lambda deed: deed.players_only, _only("name text how")),
    "page-written": _if(lambda deed: deed.players_only, _only("name how")),
    "page-shown": _only("name", "handout"),
    "rules-loaded": _only("name"),
    "undid": _reversal("taken-back"),
    "redid": _reversal("brought-back"),
    "retracted": _reversal("taken-back"),
    "restored": _if(lambda deed: deed.how == "earlier", _only(told_as="went-back")),
    "gap": _only(),
    "worded": _worded,
}
