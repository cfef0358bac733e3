"""Offering reactions: who can answer a deed and with what, and asking them. `reacting.py` has the answers."""

from collections.abc import Collection, Iterator
from typing import Any

from session_tui.game import earshot
from session_tui.game.characters import actions
from session_tui.game.deeds.model import Deed
from session_tui.game.model.changes import HeldUse, HitPoints
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId, RequestId
from session_tui.game.model.powers import (
    ALWAYS,
    HIT,
    LEAVES,
    MELEE_HIT,
    NEVER,
    READY,
    SPELL,
    TURN_END,
    Power,
)
from session_tui.game.model.requests import HeldHit, ReactionRequest
from session_tui.game.plans.legality import why_unable
from session_tui.game.powers import arsenal, provisos
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.model import NO_ACTION, Ruleset
from session_tui.structs import replace

OPPORTUNITY = "Opportunity attack"
"""What the setting is called for the ordinary attacks that someone's leaving allows."""
_UNSAVED = Power(name="Attack")
"""The opportunity attack of someone who has saved none. It has the numbers of their sheet."""


def waiting(state: State) -> list[ReactionRequest]:
    return [each for each in state.requests.values() if isinstance(each, ReactionRequest)]


def setting_name(power: Power, moment: str) -> str:
    return OPPORTUNITY if moment == LEAVES and power.when != LEAVES else power.name


def setting(who: Character, power: Power, moment: str) -> str:
    """ALWAYS, NEVER, or empty if they are asked."""
    return "" if moment == READY else who.reacts.get(fold(setting_name(power, moment)), "")


def settable(rules: Ruleset, who: Character) -> list[str]:
    """The names of the reactions that they can set to ask, always or never."""
    own = [each.name for each in arsenal.reactions_of(rules, who)]
    return [*own, *([OPPORTUNITY] if _opportunity_attacks(rules, who) else [])]


def action_of(rules: Ruleset, power: Power, moment: str) -> tuple[str, ...]:
    """What it spends when it is used at that moment."""
    if power.when and power.action and moment != READY:
        return power.action
    kind = rules.attack and (rules.attack.readied if moment == READY else rules.attack.reaction)
    off_turn = (key for key, each in rules.actions.kinds.items() if each.off_turn and moment != READY)
    return (kind or next(off_turn, NO_ACTION),)


def _single_attacks(rules: Ruleset, who: Character) -> list[Power]:
    """The most harmful first."""
    own = (each for each in arsenal.powers_of(rules, who) if not each.makes and arsenal.is_ordinary(rules, who, each))
    singles = (each if each.is_spell else replace(each, count="") for each in own)
    return sorted(singles, key=lambda each: -arsenal.usual_damage(rules, who, each))


def _opportunity_attacks(rules: Ruleset, who: Character) -> list[Power]:
    if not (rules.attack and rules.attack.reaction):
        return []
    attacks = _single_attacks(rules, who) if arsenal.powers_of(rules, who) else [_UNSAVED]
    return [each for each in attacks if not (each.ranged or each.is_spell or each.when)]


def _readied(state: State, rules: Ruleset, who: Character) -> list[Power]:
    """What the note of their readied action names, or else any of their attacks."""
    fighter = state.combatants.get(who.id)
    if fighter is None or fighter.holding != READY:
        return []
    own = (each for each in arsenal.powers_of(rules, who) if each.has_result and not (each.words or each.extra))
    return [each for each in own if f" {fold(each.name)} " in f" {fold(fighter.note)} "] or _single_attacks(rules, who)


def powers_for(state: State, rules: Ruleset, who: Character, moment: str) -> list[Power]:
    """The reactions that they have for that moment, whatever those cost."""
    if moment == READY:
        return _readied(state, rules, who)
    moments = (HIT, MELEE_HIT) if moment == MELEE_HIT else (moment,)
    guards = provisos.guards(rules) if moment == SPELL else ()
    own = [each for each in arsenal.reactions_of(rules, who) if each.when in moments or fold(each.name) in guards]
    return [*own, *(_opportunity_attacks(rules, who) if moment == LEAVES else ())]


def usable(state: State, rules: Ruleset, who: Character, moment: str) -> list[Power]:
    """The reactions for that moment that they can pay for now, and have not set to never."""
    if not (powers := powers_for(state, rules, who, moment)):
        return []
    fighter = state.combatants.get(who.id)
    kinds = {NO_ACTION, *(actions.affordable(rules, fighter.spent) if fighter else rules.actions.kinds)}
    return [
        each
        for each in powers
        if setting(who, each, moment) != NEVER
        and kinds.issuperset(action_of(rules, each, moment))
        and arsenal.is_ready(rules, who, each)
        and not arsenal.against_casting(rules, who, each)
        and not arsenal.is_second_slot(state, rules, who, each)
    ]


def can_act(rules: Ruleset, who: Character) -> bool:
    """Whether they are in play and able. A scene with any of the party in it is in play even while off stage."""
    is_in_play = not who.benched and (not who.off_stage or who.apart is not None)
    return is_in_play and not why_unable(rules, who)


def damage_of(hit: HeldHit) -> int:
    return -sum(each.amount for each in hit.lands if isinstance(each, HitPoints))


def turns_aside(power: Power, hit: HeldHit) -> bool:
    return hit.turned_by is not None and power.guard >= hit.turned_by


def would_help(power: Power, hit: HeldHit | None) -> bool:
    """Whether a reaction is of any use. Only a defence that would change nothing about this hit is not."""
    if hit is None or power.has_result or not (power.guard or power.reduces):
        return True
    is_lowered = hit.lowered_by is not None and power.guard >= hit.lowered_by
    return turns_aside(power, hit) or is_lowered or bool(power.reduces and damage_of(hit))


def draft(
    tx: Transaction,
    who: CharacterId,
    other: CharacterId,
    moment: str,
    hit: HeldHit | None = None,
    among: Collection[str] = (),
    **fields: Any,
) -> ReactionRequest | None:
    """The request that `who` would be put, if they can answer what `other` does. It has no id yet.

    `among` names the only reactions that can answer it, if not all of that moment's can.
    """
    reactor = tx.character(who)
    if tx.previewing or who == other or not (powers := usable(tx.state, tx.rules, reactor, moment)):
        return None
    powers = [each for each in powers if each.name in among] if among else powers
    is_unknown = tx.secret or tx.character(other).unseen
    # A blow out of nowhere is felt, so the GM is asked for its victim. Nothing else that is unseen can be answered.
    if not can_act(tx.rules, reactor) or (is_unknown and not reactor.npc and hit is None):
        return None
    modes = {each.name: "" if is_unknown or reactor.unseen else setting(reactor, each, moment) for each in powers}
    # A player is asked even if it would not help, or the question would tell them the roll.
    powers = [each for each in powers if would_help(each, hit) or not (reactor.npc or modes[each.name])]
    if not powers:
        return None
    request = ReactionRequest(
        id=RequestId(""),
        who=who,
        other=other,
        moment=moment,
        powers=tuple(each.name for each in powers),
        always=next((each.name for each in powers if modes[each.name] == ALWAYS), ""),
        secret=reactor.npc or is_unknown,
        hit=hit,
        **fields,
    )
    return replace(request, always="") if lacks_a_target(tx.state, request) else request


def lacks_a_target(state: State, request: ReactionRequest) -> bool:
    """As a friend's turn ends, whoever set it off is no one to aim at."""
    return request.moment == TURN_END and state.characters[request.who].npc == state.characters[request.other].npc


def pauses(tx: Transaction, request: ReactionRequest) -> bool:
    """Whether the deed waits for the answer. A player's does not wait for a secret one, which would tell of it."""
    return tx.seat.is_gm or not request.secret or bool(request.always)


def put(tx: Transaction, request: ReactionRequest) -> ReactionRequest:
    """Make a drafted request wait for its answer."""
    request = replace(request, **tx.identity(RequestId))
    tx.state.requests[request.id] = request
    if not request.always:
        deed = Deed("may-react", tx.actor(request.who), (tx.actor(request.other),), names=request.powers)
        tx.record(deed, request.secret)
    return request


def offer(tx: Transaction, who: CharacterId, against: CharacterId, moment: str = LEAVES) -> bool:
    """Ask someone whether they react to what `against` has done, if they can. Nothing waits for the answer.

    At LEAVES they are offered their melee attacks, in a game where an attack off one's turn spends a reaction.
    """
    if (request := draft(tx, who, against, moment)) is None:
        return False
    for earlier in waiting(tx.state):
        if (earlier.who, earlier.moment) == (who, moment) and (earlier.other == against or moment in (READY, TURN_END)):
            del tx.state.requests[earlier.id]
    put(tx, request)
    return True


def offer_as_a_turn_ends(tx: Transaction, ended: CharacterId) -> None:
    people = tx.state.characters
    for who in tx.state.order:
        for power in arsenal.reactions_of(tx.rules, people[who]):
            if power.when == TURN_END:
                offer(tx, who, ended, TURN_END)
                break


def offer_to_the_readied(tx: Transaction, acting: CharacterId) -> None:
    """Offer readied actions to the foes of whoever now acts, since only the table can tell when a trigger comes."""
    if tx.character(acting).unseen:
        return
    for earlier in waiting(tx.state) if tx.state.requests else ():
        if earlier.moment == READY:
            del tx.state.requests[earlier.id]
    for fighter in tx.state.combatants.values():
        if fighter.holding == READY and tx.character(fighter.id).npc != tx.character(acting).npc:
            offer(tx, fighter.id, acting, READY)


def against_a_spell(tx: Transaction, use: HeldUse) -> Iterator[ReactionRequest]:
    """The request for each foe who could react to a spell. In a fight, only those who are in it can."""
    state, user, name = tx.state, tx.character(use.who), use.power.name
    guard = fold(provisos.named(tx.rules, name).guarded_by)
    for who in map(tx.character, state.order if user.id in state.combatants else list(state.characters)):
        own = arsenal.reactions_of(tx.rules, who) if who.npc != user.npc else ()
        among = [each.name for each in own if each.when == SPELL]
        # What has landed unanswered is taken back whole, so one target of several could not be spared afterwards.
        can_be_spared = tx.seat.is_gm or not who.npc or set(use.targets) == {who.id}
        if guard and who.id in use.targets and can_be_spared and not provisos.is_guarded(tx.rules, who, name):
            among += [each.name for each in own if fold(each.name) == guard]
        if among and earshot.are_together(state, who, user):
            yield from filter(None, [draft(tx, who.id, user.id, SPELL, among=among, name=name)])
