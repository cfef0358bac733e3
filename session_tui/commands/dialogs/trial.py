"""Trying a command on a draft, for what can be said of it beforehand: its dice, its odds, its cost and its warnings."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from session_tui.advice import without_advice
from session_tui.commands.call import Call
from session_tui.commands.command import Command
from session_tui.commands.interpreter import Interpreter
from session_tui.commands.services import Services
from session_tui.dice.cup import Chance, PlacedDie
from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.characters import actions
from session_tui.game.goods import ledger, purses
from session_tui.game.model.changes import Deal, NewTask, Payment
from session_tui.game.model.checks import Prospect
from session_tui.game.model.requests import Proposal
from session_tui.game.powers import pools
from session_tui.game.seat import GM, Seat
from session_tui.game.state import State
from session_tui.game.tasks import products, tasks
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import capitalised, listed, percent, signed
from session_tui.views.log import alerts
from session_tui.views.narrator import telling
from session_tui.views.narrator.wording import counts

MAX_TOLD = 3
MAX_LETTERS = 160


class Trial(NamedTuple):
    """What a run on a draft has found. Nothing in it comes of the faces of stand-in dice."""

    dice: list[PlacedDie]
    outlook: tuple[str, ...]
    warnings: tuple[str, ...]
    cost: str = ""


def _fortunate(sides: int) -> int:
    """Checks succeed without being critical and blows fell nobody, so that the dice which follow are reached."""
    return sides * 17 // 20 if sides >= 12 else max(1, min(2, sides - 1))


def _unfortunate(sides: int) -> int:
    return 2 if sides >= 12 else max(1, sides - 1)


def tried(services: Services, seat: Seat, command: Command) -> Trial:
    """It raises the command's refusal."""

    def run(chance: Chance) -> Call:
        return Interpreter(services, seat, chance, previewing=True, surveying=True).run(command)

    call = run(_fortunate)
    warnings, payments = _warnings(call.tx), list(_payments(call))
    if call.tx.cup.used_chance and (warnings or payments):
        with suppress(Refusal):
            other = run(_unfortunate)
            warnings = [each for each in warnings if each in _warnings(other.tx)]
            payments = [each for each in payments if each in _payments(other)]
    spent = listed(_spending(call))
    costs = [*([f"{capitalised(spent)}."] if spent else ()), *payments]
    costs += ["The GM is asked first."] if _proposals(call) and not call.tx.cup.used_chance else ()
    lines = (_what_it_does(call, command), " ".join(costs))
    dice = [each for each in call.tx.cup.survey or () if seat.is_gm or each.owner == seat.character]
    return Trial(dice, tuple(filter(None, lines)), tuple(warnings), " ".join(payments))


def _warnings(tx: Transaction) -> list[str]:
    return [
        *(without_advice(text, tx.advice) if text.endswith(tuple(tx.advice)) else text for text in tx.warnings),
        *alerts(tx.alerts, tx.seat),
    ]


def _what_it_does(call: Call, command: Command) -> str:
    tx = call.tx
    if prospects := Counter(tx.prospects):
        several_roll, several_meet = (len({getattr(each, key) for each in prospects}) > 1 for key in ("who", "against"))
        told = [_odds(each, times, several_roll, several_meet) for each, times in prospects.items()]
    else:
        # Lines that came of stand-in dice would pass for a prediction.
        certain = [] if tx.cup.used_chance else telling.texts(tx.deeds, tx.seat)
        if call.retracts and (row := telling.as_columns(tx.deeds, tx.seat)):
            certain = [*filter(None, [row.what, row.consequence])]  # In full it would quote the line that was typed.
        told = [
            " ".join(each.split())
            for each in tx.forecasts or certain or replace(call.reply, advice=tx.advice).for_a_menu().text
        ]
        people = call.known.characters
        targets = [
            people[who].name if who in people else f"all in {who[1:]}" for who in getattr(command, "targets", ())
        ]
        told += [f"on {listed(targets, most=MAX_TOLD + 1)}"] if targets and tx.forecasts else []
    text = "; ".join(each.removesuffix(".") for each in told[:MAX_TOLD])
    text += f"; and {len(told) - MAX_TOLD} more" if told[MAX_TOLD:] else ""
    text = text if len(text) <= MAX_LETTERS else f"{text[: MAX_LETTERS - 1]}…"
    return text and f"{text[0].upper()}{text[1:]}{'' if text[-1] in '.…' else '.'}"


def _odds(each: Prospect, times: int, with_roller: bool, with_other: bool) -> str:
    roller, roll = f"{each.who} " if with_roller else "", f"{each.title} {signed(each.modifier)}"
    if each.how == "hits":
        whom = f" {each.against}" if with_other else ""
        odds = f"{signed(each.modifier)} to hit{whom}" if each.chance is None else f"hits{whom} {percent(each.chance)}"
        return roller + odds + (f" for {each.stake}" if each.stake else "") + (f", {times} times" if times > 1 else "")
    against = f" against {each.against}" if each.against else ""
    odds = roll + against if each.chance is None else f"{each.how} {percent(each.chance)}"
    odds += "" if with_roller or each.chance is None else f" with {roll}{against}"
    return roller + odds + (f": {each.stake}" if each.stake else "")


def _spending(call: Call) -> Iterator[str]:
    """The actions, slots and uses that it takes from whoever acts."""
    before, after, rules = call.known, call.tx.state, call.rules
    bills = Counter[tuple[str, ...]]()
    for key, fighter in after.combatants.items():
        if (was := before.combatants.get(key)) and before.turn == after.turn:
            bills[fighter.spent[len(was.spent) * (was.began == fighter.began) :]] += 1
    yield from (actions.an_action(kind) + " each" * (payers > 1) for bill, payers in bills.items() for kind in bill)
    for key, who in after.characters.items():
        if (earlier := before.characters.get(key)) and earlier.spent != who.spent:
            for name, pool in pools.pools_of(rules, who).items():
                rule, count = pools.rule_of(rules, name), who.spent.get(name, 0) - earlier.spent.get(name, 0)
                if count > 0 and not (rule and rule.tally):
                    yield f"{pools.label(rules, pool.name)} ({count} of {pools.left(earlier, pool)})"


def _proposals(call: Call) -> list[Proposal]:
    new = (each for key, each in call.tx.state.requests.items() if key not in call.known.requests)
    return [each for each in new if isinstance(each, Proposal)]


def _payments(call: Call) -> Iterator[str]:
    """The coins and ingredients that go, and the debts that come, once the GM has accepted whatever is proposed."""
    tx, rules = call.tx, call.rules
    if proposed := [each for proposal in _proposals(call) for each in proposal.changes]:
        tx = tx.trial()
        tx.seat = GM
        for wanted in (each for each in proposed if isinstance(each, Payment | Deal | NewTask)):
            try:
                changes.apply(tx, wanted)
            except Refusal as refusal:
                yield refusal.cause
    holders = ledger.holders(tx.state)
    for key, was in ledger.holders(call.known).items():
        now = holders.get(key, was)
        if now is was:
            continue
        change = ledger.holdings(now)
        change.subtract(ledger.holdings(was))
        worth = sum(rules.coins.get(name, 0) * n for (kind, name, _), n in change.items() if kind == "coin")
        if worth < 0:
            yield f"Costs {was.name} {purses.worth_text(rules, -worth)}."
        if now.owes > was.owes:
            yield f"{was.name} goes {purses.worth_text(rules, now.owes - was.owes)} into debt."
    yield from _supplies(call, tx.state)


def _supplies(call: Call, after: State) -> Iterator[str]:
    """The ingredients that work takes, and the materials that new work buys later, being queued or a batch."""
    rules, used = call.rules, Counter[str]()
    for deed in call.tx.deeds:
        if deed.what == "task-used" and deed.ref in call.known.tasks:
            used.update(counts(deed, "needs"))
    for task in (each for key, each in after.tasks.items() if key not in call.known.tasks):
        used.update({name: count * task.pieces for name, count in task.needs.items()})
        if later := products.still_to_pay(rules, task, products.materials_of(tasks.plan_task(after, rules, task))):
            who = after.characters[task.who]
            yield f"Materials will cost {who.name} {purses.worth_text(rules, later)} as the work goes on."
            if (short := later - purses.worth(rules, who.purse)) > 0:
                yield f"With this purse, {purses.worth_text(rules, short)} of that will be a debt."
    if used:
        yield f"Uses up {listed((f'{name} ×{count}' for name, count in used.items()), most=len(used))}."
