"""Landing a hit: at once, or after its victim has had the chance to react. What landed unasked can be taken back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from session_tui.game.attacks import reactions
from session_tui.game.changes import changes, hits
from session_tui.game.characters import health
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.harm import moments
from session_tui.game.model.changes import AnyChange, HitPoints, Landed, Toll
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.moments import Moment
from session_tui.game.model.powers import HIT, MELEE_HIT
from session_tui.game.model.requests import AnyRequest, HeldHit, Proposal
from session_tui.game.powers import arsenal
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def deliver(tx: Transaction, who: CharacterId, whom: CharacterId, hit: HeldHit, weapon: str, ranged: bool) -> None:
    """Land a hit, unless its victim can react and it may wait for their answer."""
    moment, has_any = HIT if ranged else MELEE_HIT, arsenal.reactions_of(tx.rules, tx.character(whom))
    request = reactions.draft(tx, whom, who, moment, hit, name=weapon, typed=tx.typed) if has_any else None
    if request is None:
        land(tx, who, whom, hit)
    elif reactions.pauses(tx, request):
        reactions.put(tx, request)
    else:
        reactions.put(tx, replace(request, landed=measured(tx, partial(land, tx, who, whom, hit))))


def land(tx: Transaction, who: CharacterId, whom: CharacterId, hit: HeldHit) -> None:
    """Bring about all that a hit does, and set off what the features of both do at a hit."""
    if hit.is_bare:
        hits.add(tx, whom, tx.character(who).name)
    with tx.openly():
        changes.bring_about(tx, hit.lands, hit.sanctioned)
    values = {"critical": int(any(isinstance(each, HitPoints) and each.critical for each in hit.lands))}
    values["melee"] = int(not hit.ranged)
    moments.set_off(tx, Moment(who, "hits", values, other=whom, attack=hit.attack))
    moments.set_off(tx, Moment(whom, "is-hit", values, other=who, attack=hit.attack))


@contextmanager
def as_its_doer(tx: Transaction, player: CharacterId, typed: tuple[str, ...]) -> Iterator[None]:
    """Go on with a deed that waited as that player did it, or with nobody as the GM, whoever has answered."""
    before, tx.typed = tx.typed, typed
    try:
        with tx.as_the_world(), tx.cup.withholding_typed():
            if player:
                with tx.on_behalf_of(player):
                    yield
            else:
                yield
    finally:
        tx.typed = before


def _toll(was: Character, now: Character) -> Toll:
    return Toll(
        who=now.id,
        hp=(was.hp or 0) - (now.hp or 0),
        temp_hp=was.temp_hp - now.temp_hp,
        nonlethal=now.nonlethal - was.nonlethal,
        left=now.hp,
        killed=now.dead and not was.dead,
        gained=tuple(each for each in now.effects if each not in was.effects),
        lost=tuple(each for each in was.effects if each not in now.effects),
        wounds=now.wounds[len(was.wounds) :],
    )


def measured(tx: Transaction, deed: Callable[[], object]) -> Landed:
    """Do a player's deed, and give all that it brought about."""
    before, since = dict(tx.state.characters), tx.state.serial
    deed()
    moments.settle(tx)
    tolls = (_toll(before[key], now) for key, now in tx.state.characters.items() if now is not before[key])
    taken = tuple(each for each in tolls if each != Toll(who=each.who, left=each.left))
    landed = Landed(tolls=taken, serials=tuple(range(since + 1, tx.state.serial + 1)))
    return replace(landed, is_proposed=any(isinstance(each, Proposal) for each in _raised_by(tx.state, landed)))


def _raised_by(state: State, landed: Landed) -> list[AnyRequest]:
    return [each for each in state.requests.values() if each.serial in landed.serials]


def _proposal_of(state: State, landed: Landed, lands: Sequence[AnyChange]) -> Proposal | None:
    """The hits of one spell are joined in its first proposal."""
    proposals = [each for each in state.requests.values() if isinstance(each, Proposal)]
    near = (each for each in reversed(proposals) if each.serial <= max(landed.serials, default=0))
    return next((each for each in near if lands and lands[0] in each.changes), None)


def can_be_taken_back(state: State, landed: Landed, hit: HeldHit | None) -> bool:
    """Whether a reaction can still undo the deed.

    It cannot once the GM has ruled on its proposal, or someone whom it left standing has fallen.
    """
    if any(each.who not in state.characters for each in landed.tolls):
        return False
    if any((each.left or 0) > 0 >= (state.characters[each.who].hp or 0) for each in landed.tolls):
        return False
    if landed.is_proposed and hit:
        return _proposal_of(state, landed, hit.lands) is not None
    return not landed.is_proposed or any(isinstance(each, Proposal) for each in _raised_by(state, landed))


def take_back(tx: Transaction, landed: Landed, hit: HeldHit | None = None, leaving: Sequence[AnyChange] = ()) -> None:
    """Undo what a player's deed brought about. Of a hit, `leaving` is what lands after all."""
    requests = tx.state.requests
    if hit and landed.is_proposed and (proposal := _proposal_of(tx.state, landed, hit.lands)):
        kept = list(proposal.changes)
        for change in hit.lands:
            if change in kept:
                kept.remove(change)
        requests[proposal.id], leaving = replace(proposal, changes=(*kept, *leaving)), ()
        if requests[proposal.id] == replace(proposal, changes=()):
            del requests[proposal.id]
    for request in _raised_by(tx.state, landed):
        if not (hit and landed.is_proposed and isinstance(request, Proposal)):
            del requests[request.id]
    for toll in (each for each in landed.tolls if each.who in tx.state.characters):
        _give_back(tx, toll)
    for change in leaving:
        changes.apply(tx, change)


def _give_back(tx: Transaction, toll: Toll) -> None:
    was = tx.character(toll.who)
    kept = (each for each in was.effects if each not in toll.gained and each not in toll.lost)
    wounds = list(was.wounds)
    for wound in toll.wounds:
        if wound in wounds:
            wounds.remove(wound)
    now = replace(
        was,
        hp=None if was.hp is None else min(was.hp + toll.hp, max(was.hp, was.max_hp or 0)),
        temp_hp=max(0, was.temp_hp + toll.temp_hp),
        nonlethal=max(0, was.nonlethal - toll.nonlethal),
        dead=was.dead and not toll.killed,
        effects=(*kept, *toll.lost),
        wounds=tuple(wounds),
    )
    health.note_recovery(tx, was, now)
    tx.record(Deed("spared", actor(tx.update(now))))
