"""Why the rules would not allow a check. The GM can overrule each of these."""

from collections.abc import Iterator

from session_tui.game.model.characters import Character
from session_tui.game.plans.plan import Plan
from session_tui.game.sheets import conditions, sheet
from session_tui.game.sheets.skills import is_defence
from session_tui.game.state import State
from session_tui.rules.model import MISHAP, NO_ACTION, Ruleset
from session_tui.text import listed


def objections(state: State, plan: Plan, for_gm: bool = True) -> Iterator[str]:
    """Each reason against the check. Those for a player depend on nothing secret, or a refusal would give it away."""
    if not plan.is_opposed:
        yield from unable(plan, for_gm)
    yield from plan.forbidden
    yield from _training(plan, plan)
    yield from aid_objections(plan, for_gm)
    yield from taking_objections(state, plan, for_gm)


def is_beyond(plan: Plan) -> bool:
    """Whether it takes training or tools that the one who rolls does not have."""
    return bool(plan.forbidden) or any(_training(plan, plan))


def aid_objections(plan: Plan, for_gm: bool = True) -> Iterator[str]:
    for helper in plan.aid:
        yield from unable(helper, for_gm)
        if helper.who.benched:
            yield f"{helper.who.name} is benched, and gives no aid."
        if helper.who.apart != plan.who.apart:
            yield f"{helper.who.name} is in another scene, and gives no aid."
        yield from _training(helper, plan)
    if plan.aid and plan.rules.aid is None:
        yield f"{plan.rules.name} has no rule for aid."
    elif plan.aid and not plan.use.aid:
        yield f"Nobody can aid {plan.title}."


def why_unable(rules: Ruleset, who: Character, secrets: bool = True) -> str:
    """What keeps someone from acting, such as “dead” or “stunned”. Empty if they can act. Every verb asks here."""
    if sheet.is_dead(rules, who):
        return "dead"
    if condition := conditions.helpless_by(rules, who, secrets):
        return condition
    if sheet.is_felled(rules, who):
        return "out of hit points" if who.stable else "dying"
    return "down" if who.down else ""


def cannot_act(rules: Ruleset, who: Character, for_gm: bool = True) -> Iterator[str]:
    """The objection to their doing anything, if there is one."""
    if reason := why_unable(rules, who, secrets=for_gm):
        yield f"{who.name} is dead." if reason == "dead" else f"{who.name} is {reason}, and cannot act."


def _is_an_act(plan: Plan) -> bool:
    """Whether it is something that one does, unlike a save or a reaction, which befalls one."""
    if plan.role in ("task", "aid") or plan.use.action != NO_ACTION:
        return plan.role != "prelude" and not is_defence(plan.rules, plan.check)
    is_a_skill = plan.skill.key in plan.rules.skills or bool(plan.use.opposed_by)
    return plan.use.steadying and (is_a_skill or (plan.skill.key in plan.rules.abilities.names and not plan.check.use))


def unable(plan: Plan, for_gm: bool = True) -> Iterator[str]:
    """The objection to this character's making the check at all. The helpless still make their saves."""
    if _is_an_act(plan) or sheet.is_dead(plan.rules, plan.who):
        yield from cannot_act(plan.rules, plan.who, for_gm)


def taking_objections(state: State, plan: Plan, for_gm: bool) -> Iterator[str]:
    if plan.check.take is not None and (reason := _must_roll(state, plan, for_gm)):
        yield f"{plan.who.name} cannot take {plan.check.take}: {reason}."


def _training(plan: Plan, main: Plan) -> Iterator[str]:
    who, skill, speciality = plan.who, plan.skill, "" if plan.use.any_speciality else plan.check.speciality
    if skill.key not in plan.rules.skills or sheet.is_trained(plan.rules, who, skill, speciality):
        return
    if main.scope.plus(target=main.target).number_or(plan.use.untrained, True):
        return
    known = sheet.specialities_of(who, skill)
    if known and not speciality:
        yield f"Name which {skill.name} {who.name} uses: {listed(known, 'or')}."
    else:
        at_target = " at this difficulty" if "target" in str(plan.use.untrained) else ""
        only = f"is trained only in {listed(known)}" if known else "has no ranks"
        yield f"{plan.title} needs training{at_target}, and {who.name} {only}."


def _must_roll(state: State, plan: Plan, for_gm: bool) -> str:
    take = plan.check.take
    if plan.rules.taking is None:
        return f"{plan.rules.name} has no such rule"
    if plan.who.id in state.combatants:
        return "not in a fight"
    if plan.must_roll:
        return f"{plan.must_roll} rules it out"
    if plan.use.under or not (plan.use.take10 if take == 10 else plan.use.take20):
        return f"{plan.title} has to be rolled"
    if take == 20 and plan.is_opposed:
        return "not in a contest"
    modifier = plan.modifier if for_gm else plan.seen_modifier
    if take == 20 and plan.target is not None and _is_harmful(plan, plan.read(1, modifier, plan.target).outcome):
        return "a roll of 1 would be a mishap"
    return ""


def _is_harmful(plan: Plan, outcome: str) -> bool:
    """A mishap, or a skill's own band that stops work as one does."""
    band = plan.use.outcomes.get(outcome)
    return outcome == MISHAP or (band is not None and bool(band.stalls))
