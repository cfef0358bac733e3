"""What is told of a check: the deed that the log keeps of its roll, and the forecast that a preview shows before it."""

from session_tui.game.deeds.model import Addend, Bar, Deed, Judgement, Sum, actor, addends, given
from session_tui.game.model.checks import Prospect
from session_tui.game.plans import odds
from session_tui.game.plans.duration import shown_time_class
from session_tui.game.plans.plan import Plan
from session_tui.game.plans.roll import Roll
from session_tui.game.sheets import modifiers
from session_tui.game.terms import sum_text
from session_tui.game.transaction import Transaction
from session_tui.rules.model import FAILURE, MISHAP, SUCCESS
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import percent


def target_text(plan: Plan, term: str = "") -> str:
    """Such as “TN 22 (3)”."""
    if plan.use.under and plan.target is not None:
        return f"{plan.seen_modifier} or under"
    time_class = shown_time_class(plan.scope)
    bracket = f" ({time_class})" if time_class and plan.rules.time_classes else ""
    return "" if plan.target is None else f"{term or plan.rules.target_term} {plan.target}{bracket}"


def bar_of(plan: Plan) -> Bar:
    """The plan's target, with its terms if there is any arithmetic in it."""
    name, terms = plan.rules.target_term, plan.target_terms
    if plan.target is None:
        return Bar(name=name, terms=addends(terms))
    if len(terms) < 2:
        return Bar(name=name)
    return Bar(name=name, terms=(Addend(terms[0].label, terms[0].value), *addends(terms[1:])), planned=plan.target)


def sum_of(roll: Roll) -> Sum:
    thrown, terms = roll.thrown, addends(roll.terms)
    return Sum(
        total=roll.total,
        faces=thrown.faces,
        typed=thrown.typed,
        filled_in=thrown.filled_in,
        taken=roll.taken,
        die=thrown.total,
        spare=roll.spare,
        rerolled_by=roll.rerolled_by,
        terms=terms,
        unseen=sum([term.value for term in terms if term.secret and term.counts]),
    )


def as_told(roll: Roll, told: Sum, bar: Bar | None) -> tuple[Sum, Bar | None]:
    """A roll under a number is told as its die against that number, which its roller knows but for any secret part."""
    if not roll.plan.use.under or roll.plan.is_opposed:
        return told, bar
    secret = addends(term._replace(value=-term.value) for term in roll.terms if term.secret)
    number, seen = roll.modifier - roll.unseen, addends(term for term in roll.terms if not term.secret)
    return (
        replace(
            told,
            total=roll.die - roll.unseen,
            die=roll.die,
            spare=roll.spare and -roll.spare,
            terms=secret,
            unseen=-roll.unseen,
        ),
        Bar(
            value=number,
            under=True,
            open=roll.plan.check.target is None or roll.open_target,
            terms=seen if seen[1:] else (),
            planned=number,
        ),
    )


def meaning(roll: Roll) -> Judgement | None:
    """What the outcome means, if that is more than success or failure. Whether it is either is left out."""
    if roll.reading is None or (band := roll.band) is None:
        return None
    before, needed = roll.counted or (0, roll.plan.successes if roll.plan.role != "task" else 1)
    if roll.success and before + 1 < needed:
        return Judgement(count=(before + 1, needed), uncounted=not roll.counted)
    is_named = roll.reading.outcome not in (SUCCESS, FAILURE)
    text = roll.scope.text_or_nothing(band.text) if band.text else ""
    text = text or (roll.reading.outcome.replace("-", " ") if is_named else "")
    return Judgement(text=text) if text else None


def _verdict(roll: Roll) -> Judgement:
    plan = roll.plan
    return replace(
        meaning(roll) or Judgement(),
        success=roll.success,
        natural=roll.is_natural,
        loses_ties=plan.loses_ties or (plan.check.rival_modifier is not None and not roll.success),
        doomed=plan.doomed.label if plan.doomed and not plan.doomed.secret else "",
        is_lookup=SUCCESS not in plan.use.outcomes and plan.role != "aid",
    )


def narrate(tx: Transaction, roll: Roll, task: str = "") -> None:
    """Log a roll. `task` is the title of the one that it is for."""
    if not tx.is_logged:
        return
    plan, bar = roll.plan, bar_of(roll.plan)
    if roll.target is not None:
        bar = replace(bar, value=roll.target, opposed=plan.is_opposed, open=roll.open_target)
    told, shown = as_told(roll, sum_of(roll), bar if bar.terms or roll.target is not None else None)
    deed = Deed(
        "checked",
        actor(plan.who),
        name=plan.title,
        how=plan.role if plan.role in ("aid", "prelude") else "",
        seconds=roll.seconds if roll.seconds > plan.rules.time.round and plan.role == "check" else None,
        facts=given(task=task),
        roll=told,
        bar=shown,
        verdict=_verdict(roll) if roll.reading else None,
    )
    tx.record(deed, roll.secret)


def narrate_notes(tx: Transaction, roll: Roll) -> None:
    """Log the notes on a skill. One with a formula may hold a secret number, so it is secret."""
    for template in roll.plan.notes:
        if note := roll.scope.text_or_nothing(template):
            tx.record(Deed("remarked", actor(roll.plan.who), text=note), note != template or roll.secret)


def narrate_failure_to_begin(tx: Transaction, plan: Plan) -> None:
    how = "distracted" if plan.needs_steadying else ""
    tx.record(Deed("too-hurt", actor(plan.who), name=plan.title, how=how), plan.is_secret)


def is_veiled(tx: Transaction, *plans: Plan) -> bool:
    """Whether the sender lacks the numbers that these plans rest on."""
    return not tx.seat.is_gm and any(plan.involves_npc for plan in plans)


def plan_text(plan: Plan) -> str:
    die = plan.dice.text if plan.check.take is None else f"take {plan.check.take}"
    die = f"{plan.use.dice} under" if plan.use.under else die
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


def foresee(
    tx: Transaction, plan: Plan, is_unknown: bool, how: str = "succeeds", against: str = "", stake: str = ""
) -> None:
    """Note how a roll against a number stands. If that number `is_unknown` to the sender, so are the odds."""
    is_known = plan.target is not None and not is_unknown and not is_veiled(tx, plan)
    chance = float(odds.success_chance(plan)) if is_known else None
    against = against or (target_text(plan) if is_known else "")
    tx.prospects.append(Prospect(plan.who.name, plan.title, plan.modifier, chance, how, against, stake))


def forecast(tx: Transaction, plan: Plan, term: str = "") -> str:
    """A check before it is rolled: its arithmetic, its target and its odds. `term` names the target, as AC does."""
    first = [f"{each.title} first" for each in (plan.steadying, plan.first) if each]
    time = [long_span(plan.seconds)] if plan.seconds > plan.rules.time.round else []
    head = f"{plan_text(plan)}  {'' if is_veiled(tx, plan) else chances_text(plan, term)}".strip()
    waiting = modifiers.awaiting_words(plan.rules, plan.who, plan.use, plan.check)
    return " · ".join([head, *first, *time, *(f"{term.text} {term.label} if you add {word}" for term, word in waiting)])
