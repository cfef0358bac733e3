"""What a feature says follows from using one of its powers, beyond any attack or save in the power's words."""

from collections.abc import Sequence
from itertools import takewhile

from session_tui.game.checks import outcomes
from session_tui.game.harm import moments
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.powers import granted
from session_tui.game.sheets.formula_scope import sheet_scope
from session_tui.game.transaction import Transaction
from session_tui.rules.model import OPPONENT, ChangeItem, ChangePool, Earn


def require_payable(tx: Transaction, who: CharacterId, power: Power) -> None:
    """Refuse a power whose first consequences take what they lack."""
    found = granted.rule_for(tx.rules, tx.character(who), power)
    if found and found[1].then:
        costs = takewhile(lambda each: isinstance(each, ChangeItem | ChangePool | Earn), found[1].then)
        scope = sheet_scope(
            tx.rules, tx.character(who), tx.state, value=found[0].value, slot=power.level, spent=power.cost
        )
        trial = outcomes.Aftermath(tx.trial(), None, scope)
        trial.gather(each for each in costs if each.who != OPPONENT)
        tx.insist([trial.lack.text] if trial.lack else [])


def carry_out(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], slot: int) -> None:
    """What it does to its user is done once, and the rest to each target."""
    if found := granted.rule_for(tx.rules, tx.character(who), power):
        held, rule = found
        for count, target in enumerate(targets or [NO_ONE]):
            listed = tuple(each for each in rule.then if not count or each.who == OPPONENT)
            known = {"value": held.value, "slot": slot or power.level, "spent": power.cost}
            moments.carry_out(tx, who, listed, known, opponent=target, own=held.key, sanctioned=False)
