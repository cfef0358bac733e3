"""What an attack is up against, and its chance to hit. Nothing here rolls or changes anything."""

from fractions import Fraction

from session_tui.errors import Refusal
from session_tui.game.checks.preparing import prepare
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.ids import CharacterId
from session_tui.game.plans import odds
from session_tui.game.plans.plan import Plan, plan_check
from session_tui.game.powers import arsenal
from session_tui.game.rolls import narration
from session_tui.game.sheets import modifiers
from session_tui.game.sheets.facts import Situation
from session_tui.game.sheets.formula_scope import sheet_scope
from session_tui.game.sheets.skills import named_check, speciality_among
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Attack, Ruleset
from session_tui.structs import replace
from session_tui.text import listed, percent


def attack_rules(rules: Ruleset) -> Attack:
    if rules.attack is None:
        raise Refusal(f"{rules.name} has no rule for attacks. Use check or contest.")
    return rules.attack


def defences_against(rules: Ruleset, ranged: bool) -> list[str]:
    return [key for key, defence in attack_rules(rules).defences.items() if defence.ranged or not ranged]


def plan_defence(state: State, rules: Ruleset, defender: Character, key: str) -> Plan:
    rule = attack_rules(rules).defences[key]
    check = named_check(rules, rule.check)
    weapon = arsenal.named(rules, defender, defender.last_attack) if rule.wielded and defender.last_attack else None
    if weapon and not weapon.ranged:
        check = replace(check, speciality=speciality_among(rules, check, weapon.properties))
    return plan_check(state, rules, defender, check, "opposed")


def choose_defence(tx: Transaction, defender: Character, named: str, ranged: bool) -> tuple[str, Plan]:
    state, rules = tx.state, tx.rules
    possible = defences_against(rules, ranged)
    if named and named not in possible:
        tx.insist([f"There is no {named} against a ranged attack. Try {listed(possible, 'or')}."])
    return (
        (named, plan_defence(state, rules, defender, named)) if named else best_defence(state, rules, defender, ranged)
    )


def usual_defences(state: State, rules: Ruleset, defender: Character, ranged: bool) -> list[str]:
    """Those that they have what it takes for, such as a shield. Any other has to be asked for by name."""
    possible, scope = defences_against(rules, ranged), sheet_scope(rules, defender, state)
    usual = [key for key in possible if scope.number_or(attack_rules(rules).defences[key].automatic, 0)]
    return usual or possible or list(attack_rules(rules).defences)


def best_defence(state: State, rules: Ruleset, defender: Character, ranged: bool) -> tuple[str, Plan]:
    """The key and the plan of the defence that they make unless another is named."""
    plans = {key: plan_defence(state, rules, defender, key) for key in usual_defences(state, rules, defender, ranged)}
    # Nobody picks a defence for the sake of a modifier that they do not know of.
    best = max(plans, key=lambda key: (not plans[key].forbidden, plans[key].seen_modifier))
    return best, plans[best]


def require_possible(tx: Transaction, who: CharacterId, whom: CharacterId) -> None:
    if who == whom:
        raise Refusal(f"{tx.character(who).name} needs someone else to attack.")
    if not tx.seat.is_gm and not tx.is_paid_for and whom in tx.state.combatants and who not in tx.state.combatants:
        raise Refusal("You are not in the fight. The GM can bring you in.")


def chance_to_hit(tx: Transaction, who: CharacterId, whom: CharacterId, check: Check, blow: Blow) -> Fraction:
    """Against the defence that is chosen when none is named. Nothing is rolled or spent."""
    check = replace(check, defender=whom)
    if attack_rules(tx.rules).defences:
        plan, _, guard = aim_past_a_defence(tx, who, tx.character(whom), check, blow, "")
        return odds.exchange_chance(plan, guard)
    return odds.success_chance(aim_at_a_number(tx, who, tx.character(whom), check, blow)[0])


def aim_past_a_defence(
    tx: Transaction, who: CharacterId, defender: Character, check: Check, blow: Blow, defence: str
) -> tuple[Plan, str, Plan]:
    """The attack's plan, and the key and the plan of the defence that it meets."""
    plan = prepare(tx, who, check, "opposed")
    key, guard = choose_defence(tx, defender, defence, check.ranged)
    if tx.previewing:
        from session_tui.game.contests import exchanges

        shown = guard if tx.seat.is_gm or not defender.npc else _unnamed(guard)
        exchanges.forecast(tx, plan, shown, odds.exchange_chance(plan, guard), "hits", _stake(blow))
        what = " ".join(filter(None, [check.weapon, blow.damage, blow.wound and f"{blow.wound} wound"]))
        tx.forecasts[-1] += f" · {what}" if check.weapon else ""
    return plan, key, guard


def _stake(blow: Blow) -> str:
    return " and ".join(filter(None, [blow.damage, blow.wound and f"a {blow.wound} wound"]))


def _unnamed(guard: Plan) -> Plan:
    guard.title = "defence"
    return guard


def aim_at_a_number(
    tx: Transaction, who: CharacterId, defender: Character, check: Check, blow: Blow
) -> tuple[Plan, str, int | None]:
    """The attack's plan, the stat that it must meet, and the defender's own number if a typed one replaces it."""
    against = (blow.power.against if blow.power else "") or attack_rules(tx.rules).against
    own = modifiers.stat(tx.rules, defender, against, Situation(tx.state, check, tx.character(who)))
    target = own if check.target is None else check.target
    overridden = f"typed in place of {defender.name}'s {own}" if own not in (None, target) else ""
    if target is None and tx.seat.is_gm:
        raise Refusal(f"{defender.name} has no {against}. Give it with set, or add the number to this line.")
    plan = prepare(tx, who, replace(check, target=target))
    if tx.previewing:
        from session_tui.game.attacks import criticals

        is_veiled = defender.npc and not tx.seat.is_gm and check.target is None
        text = narration.plan_text(plan) if is_veiled else narration.forecast(tx, plan, against.upper())
        narration.foresee(tx, plan, is_veiled, "hits", defender.name, _stake(blow))
        critical = 0 if is_veiled else criticals.chance(plan, defender, blow.power)
        parts = [text, f"critical {percent(float(critical))}" if critical else "", blow.damage]
        parts += [f"{target} is {overridden}"] if overridden and tx.seat.is_gm else []
        tx.forecasts.append(" · ".join(filter(None, parts)))
    return plan, against, own if overridden else None
