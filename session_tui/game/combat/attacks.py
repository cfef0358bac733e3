"""Attacks: against a defence that is rolled, or against a number on the sheet."""

from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.characters import sheet
from session_tui.game.characters.model import Character
from session_tui.game.checks import checking, narration, odds, outcomes
from session_tui.game.checks.model import Check
from session_tui.game.checks.plan import Plan, plan_check
from session_tui.game.checks.roll import Roll, recalled
from session_tui.game.checks.skills import named_check
from session_tui.game.combat import actions
from session_tui.game.combat.model import Blow
from session_tui.game.contests import exchanges, opposed
from session_tui.game.requests import changes
from session_tui.game.requests.model import AnyChange, DefenceRequest, HitPoints, NewWound
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Attack, Ruleset
from session_tui.structs import replace
from session_tui.text import listed


def attack_rules(rules: Ruleset) -> Attack:
    if rules.attack is None:
        raise Refusal(f"{rules.name} has no rule for attacks. Use check or contest.")
    return rules.attack


def defences_against(rules: Ruleset, ranged: bool) -> list[str]:
    return [key for key, defence in attack_rules(rules).defences.items() if defence.ranged or not ranged]


def plan_defence(state: State, rules: Ruleset, defender: Character, key: str) -> Plan:
    return plan_check(state, rules, defender, named_check(rules, attack_rules(rules).defences[key].check), "opposed")


def _choose_defence(tx: Transaction, defender: Character, named: str, ranged: bool) -> tuple[str, Plan]:
    state, rules = tx.state, tx.rules
    possible = defences_against(rules, ranged)
    if named and named not in possible:
        tx.insist([f"There is no {named} against a ranged attack. Try {listed(possible, 'or')}."])
    usual = [key for key in possible if attack_rules(rules).defences[key].automatic]
    candidates = [named] if named else usual or possible or list(attack_rules(rules).defences)
    plans = {key: plan_defence(state, rules, defender, key) for key in candidates}
    # Nobody picks a defence for the sake of a modifier that they do not know of.
    best = max(plans, key=lambda key: plans[key].seen_modifier)
    return best, plans[best]


def attack(
    tx: Transaction, who: str, whom: str, check: Check, blow: Blow, ranged: bool, defence: str, ask: bool
) -> None:
    """A player who is connected, or whom the GM asks, chooses their own defence."""
    if who == whom:
        raise Refusal(f"{tx.character(who).name} needs someone else to attack.")
    if not tx.seat.is_gm and whom in tx.state.combatants and who not in tx.state.combatants:
        raise Refusal("You are not in the fight. The GM can bring you in.")
    defender = tx.character(whom)
    for each in (tx.character(who), defender):
        if each.down:
            tx.warn(f"{each.name} is down, but is treated as if up.")
    with tx.secretly(defender.hidden or tx.character(who).hidden):
        if not attack_rules(tx.rules).defences:
            _attack_number(tx, who, defender, check, blow)
            return
        plan = checking.prepare(tx, who, check, "opposed")
        key, guard = _choose_defence(tx, defender, defence, ranged)
        if tx.previewing:
            shown = guard if tx.seat.is_gm or not defender.npc else _unnamed(guard)
            exchanges.forecast(tx, plan, shown, odds.exchange_chance(plan, guard, first_wins_ties=True), "hits")
        actions.spend_on_own_turn(tx, who, plan.action)
        roll = checking.roll_preludes_aloud(tx, plan)
        if roll is None:
            return
        is_theirs = not defence and not defender.npc and not tx.secret and not tx.cup.has_face_for(whom)
        if is_theirs and (ask or whom in tx.present):
            _ask_defender(tx, roll, defender, ranged, blow)
        else:
            _defend(tx, roll, key, guard, blow)


def _unnamed(guard: Plan) -> Plan:
    guard.title = "defence"
    return guard


def _ask_defender(tx: Transaction, roll: Roll, defender: Character, ranged: bool, blow: Blow) -> None:
    attacker = roll.plan.who
    request = DefenceRequest(
        who=defender.id,
        attacker=attacker.id,
        check=roll.plan.check,
        attempt=roll.attempt(tx.state.clock),
        ranged=ranged,
        # What a player's attack would land needs the GM's word, and the GM is offered it on a hit.
        blow=blow if tx.seat.is_gm else Blow(),
        **tx.identity(),
    )
    changes.add_request(tx, request)
    choices = listed(defences_against(tx.rules, ranged), "or")
    tx.announce(f"{attacker.name} attacks {defender.name}, who must {choices}", tone="note")
    opposed.narrate_sums(tx, roll)


def answer_attack(tx: Transaction, request: DefenceRequest, defence: str) -> None:
    attacker, defender = tx.character(request.attacker), tx.character(request.who)
    key, guard = _choose_defence(tx, defender, defence, request.ranged)
    if tx.previewing:
        tx.forecasts.append(narration.plan_text(guard))
    roll = recalled(plan_check(tx.state, tx.rules, attacker, request.check, "opposed"), request.attempt)
    roll.secret = attacker.hidden
    with tx.secretly(attacker.hidden):
        _defend(tx, roll, key, guard, request.blow, answering=True)


def _defend(tx: Transaction, roll: Roll, key: str, guard: Plan, blow: Blow, answering: bool = False) -> None:
    attacker, defender = roll.plan.who, guard.who
    defence = checking.roll_preludes_aloud(tx, guard)
    if defence:
        opposed.judge(roll, defence, wins_tie=True)
        opposed.judge(defence, roll, wins_tie=False)
    hit = defence is None or roll.success
    margin = abs(roll.margin or 0)
    _announce(tx, attacker, defender, hit, f" by {margin}" if margin else " on a tie" if defence else "", key)
    opposed.narrate_sums(tx, roll, *([defence] if defence else []))
    _conclude(tx, roll, defender, hit, blow, sanctioned=answering)


def _attack_number(tx: Transaction, who: str, defender: Character, check: Check, blow: Blow) -> None:
    against = attack_rules(tx.rules).against
    target = check.target if check.target is not None else sheet.stat(tx.rules, defender, against)
    if target is None and tx.seat.is_gm:
        raise Refusal(f"{defender.name} has no {against}. Give it with set, or add the number to this line.")
    plan = checking.prepare(tx, who, replace(check, target=target))
    if tx.previewing:
        is_veiled = defender.npc and not tx.seat.is_gm and check.target is None
        tx.forecasts.append(narration.plan_text(plan) if is_veiled else narration.forecast(tx, plan, against.upper()))
    actions.spend_on_own_turn(tx, who, plan.action)
    roll = checking.roll_preludes_aloud(tx, plan)
    if roll is None or roll.reading is None:
        if roll:
            narration.narrate(tx, roll)
        return
    how = f": {roll.total} vs {against.upper()} {plan.target}"
    how = f" on a natural {roll.thrown.total}" if roll.is_natural else how
    _announce(tx, plan.who, defender, roll.success, how, "")
    opposed.narrate_sums(tx, roll)
    _conclude(tx, roll, defender, roll.success, blow)


def _announce(tx: Transaction, attacker: Character, defender: Character, hit: bool, how: str, defence: str) -> None:
    text = f"{attacker.name} {'hits' if hit else 'misses'} {defender.name}"
    aside = f" ({defence})" if defence else ""
    tx.announce(text + how + aside, shared=text + aside, tone="good" if hit != attacker.npc else "bad")


def _conclude(
    tx: Transaction, roll: Roll, defender: Character, hit: bool, blow: Blow, sanctioned: bool = False
) -> None:
    attacker = roll.plan.who
    if tx.seat.is_gm or not tx.secret:
        tx.winner = (attacker if hit else defender).name
    outcomes.settle(tx, roll, defender.id)
    if not hit:
        return
    narration.narrate_notes(tx, roll)
    landed: list[AnyChange] = []
    if blow.damage:
        thrown = tx.cup.throw(parse_dice(blow.damage), attacker.id, "the damage")
        text = f"damage {blow.damage}: {thrown.told()} = {thrown.total}"
        if thrown.faces:
            tx.announce(text, shared="" if attacker.npc else text, tone="detail")
        landed.append(HitPoints(who=defender.id, amount=-max(1, thrown.total)))
    if blow.wound:
        landed.append(NewWound(who=defender.id, kind=blow.wound, dr=blow.dr))
    tx.struck = "" if landed else defender.id
    # Harm is plain to see, even when its cause is not.
    secret, tx.secret = tx.secret, False
    changes.bring_about(tx, landed, sanctioned)
    tx.secret = secret
