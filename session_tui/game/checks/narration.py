"""Putting rolls into words, once for the GM and once for players."""

from session_tui.game.characters import modifiers
from session_tui.game.characters.terms import sum_text
from session_tui.game.checks import odds
from session_tui.game.checks.duration import shown_time_class
from session_tui.game.checks.plan import Plan
from session_tui.game.checks.roll import Roll
from session_tui.game.journal import Tone
from session_tui.game.transaction import Transaction
from session_tui.rules.model import FAILURE, MISHAP, SUCCESS
from session_tui.rules.spans import long_span
from session_tui.text import percent


def target_text(plan: Plan, term: str = "") -> str:
    """Such as “TN 22 (3)”."""
    time_class = shown_time_class(plan.scope)
    bracket = f" ({time_class})" if time_class and plan.rules.time_classes else ""
    return "" if plan.target is None else f"{term or plan.rules.target_term} {plan.target}{bracket}"


def target_sum(plan: Plan) -> str:
    term, terms = plan.rules.target_term, plan.target_terms
    if plan.target is None:
        return f"any {term} would be {sum_text(terms)}" if terms else ""
    return f"{term} {terms[0].value} {sum_text(terms[1:])} = {plan.target}" if len(terms) > 1 else ""


def seen_total(roll: Roll, for_gm: bool) -> int:
    return roll.total if for_gm else roll.total - roll.unseen


def arithmetic(roll: Roll, for_gm: bool) -> str:
    thrown = roll.thrown
    die = (
        f"took {thrown.total}" if roll.taken else thrown.told() + ("" if roll.spare is None else f" (not {roll.spare})")
    )
    terms = sum_text(term for term in roll.terms if for_gm or not term.secret)
    return f"{die} {terms}".strip() + (f" = {seen_total(roll, for_gm)}" if terms or len(thrown.faces) > 1 else "")


def meaning(roll: Roll) -> str:
    """What the outcome means, to follow the verdict."""
    if roll.reading is None or (band := roll.band) is None:
        return ""
    before, needed = roll.counted or (0, roll.plan.successes if roll.plan.role != "task" else 1)
    if roll.success and before + 1 < needed:
        return f"{before + 1} of {needed} successes" + ("" if roll.counted else ", which a task would count")
    is_named = roll.reading.outcome not in (SUCCESS, FAILURE)
    text = roll.scope.text_or_nothing(band.text) if band.text else ""
    return text or (roll.reading.outcome.replace("-", " ") if is_named else "")


def _verdict(roll: Roll, margin: int | None) -> str:
    by = f" by {abs(margin)}" if margin and (margin > 0) == roll.success else ""
    if margin is not None and roll.is_natural:
        by = f" on a natural {roll.thrown.total}"
    if roll.plan.doomed and not roll.plan.doomed.secret:
        by = f", being {roll.plan.doomed.label}"
    return f"{'succeeds' if roll.success else 'fails'}{by}"


def _headline(roll: Roll, for_gm: bool) -> str:
    plan = roll.plan
    what = f"{plan.who.name} · {('aids ' if plan.role == 'aid' else '')}{plan.title}"
    if plan.who.npc and not for_gm:
        return f"{what}: {_verdict(roll, None)}" if roll.reading else what
    total = seen_total(roll, for_gm)
    if roll.target is None:
        return f"{what} {total}"
    if SUCCESS not in plan.use.outcomes and plan.role != "aid":  # A table to read, with nothing to beat.
        return f"{what} {total}: {meaning(roll)}"
    is_known = for_gm or roll.open_target
    against = f" vs {'' if plan.is_opposed else plan.rules.target_term + ' '}{roll.target}" if is_known else ""
    verdict = _verdict(roll, total - roll.target if is_known else None)
    if is_known and total == roll.target and plan.loses_ties and not roll.success:
        verdict += " on a tie"
    return ": ".join(filter(None, [f"{what} {total}{against}", verdict, meaning(roll)]))


def tone_of(roll: Roll) -> Tone:
    return "plain" if roll.reading is None else "good" if roll.success else "bad"


def narrate(tx: Transaction, roll: Roll, prefix: str = "") -> None:
    plan = roll.plan
    time = f"takes {long_span(roll.seconds)}" if roll.seconds > plan.rules.time.round and plan.role == "check" else ""
    detail = " · ".join(filter(None, [arithmetic(roll, True), target_sum(plan), time]))
    shared = "" if plan.who.npc else " · ".join(filter(None, [arithmetic(roll, False), time]))
    with tx.secretly(roll.secret):
        tx.announce(prefix + _headline(roll, True), shared=prefix + _headline(roll, False), tone=tone_of(roll))
        tx.announce(detail, shared=shared, tone="detail")


def narrate_notes(tx: Transaction, roll: Roll) -> None:
    """A note with a formula may hold a secret number, so only the GM reads it."""
    for template in roll.plan.notes:
        if note := roll.scope.text_or_nothing(template):
            is_shared = note == template and not roll.plan.who.npc and not roll.secret
            tx.announce(note, shared=note if is_shared else "", tone="detail")


def narrate_failure_to_begin(tx: Transaction, plan: Plan) -> None:
    with tx.secretly(plan.is_secret):
        tx.announce(f"{plan.who.name} is in too much pain to begin {plan.title}", tone="bad")


def is_veiled(tx: Transaction, *plans: Plan) -> bool:
    """Whether the sender lacks the numbers that these plans rest on."""
    return not tx.seat.is_gm and any(plan.involves_npc for plan in plans)


def plan_text(plan: Plan) -> str:
    die = plan.dice.text if plan.check.take is None else f"take {plan.check.take}"
    return f"{plan.who.name} · {plan.title}  {die} {sum_text(plan.terms)}".strip()


def chances_text(plan: Plan, term: str = "") -> str:
    if plan.target is None:
        return f"give {plan.missing}= for a {plan.rules.target_term}" if plan.missing else ""
    chances = odds.outcome_chances(plan, plan.target)
    success = percent(float(odds.success_chance(plan)))
    bands = [
        f"{key.replace('-', ' ')} {percent(float(chances[key]))}" for key in chances if key not in (SUCCESS, FAILURE)
    ]
    return " · ".join(
        [f"vs {target_text(plan, term)}", success, *sorted(bands, key=lambda band: not band.startswith(MISHAP))]
    )


def forecast(tx: Transaction, plan: Plan, term: str = "") -> str:
    """A check before it is rolled: its arithmetic, its target and its odds. `term` names the target, as AC does."""
    first = [f"{each.title} first" for each in (plan.steadying, plan.first) if each]
    time = [long_span(plan.seconds)] if plan.seconds > plan.rules.time.round else []
    head = f"{plan_text(plan)}  {'' if is_veiled(tx, plan) else chances_text(plan, term)}".strip()
    waiting = modifiers.awaiting_words(plan.rules, plan.who, plan.use, plan.check)
    return " · ".join([head, *first, *time, *(f"{term.text} {term.label} if you add {word}" for term, word in waiting)])
