"""The offer to treat someone's wounds, in a game that has a check for it."""

from collections.abc import Iterator
from contextlib import suppress

from session_tui.commands.offers.model import Offer
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.rolling.checks import MakeCheck
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.plans.legality import objections
from session_tui.game.plans.plan import plan_check
from session_tui.rules.model import Ruleset, Treat, once_per_ruleset
from session_tui.structs import replace


@once_per_ruleset
def _treatments(rules: Ruleset) -> list[tuple[Check, str]]:
    """Each check that treats another's wound, with the key that names its patient."""
    return [
        (Check(skill=skill.key, use=key), each.who)
        for skill in rules.skills.values()
        for key, use in {"": skill, **skill.uses}.items()
        for band in use.outcomes.values()
        for each in band.then
        if isinstance(each, Treat) and each.who in use.inputs
    ]


def _best_at(scope: Scope, check: Check, patient: Character) -> Character | None:
    """Of those whom this seat plays, whoever is likeliest to succeed. Of equals, the patient comes last."""
    at_hand = (each for each in scope.known.characters.values() if not (each.benched or each.off_stage))
    able: list[tuple[int, Character]] = []
    for who in (each for each in at_hand if (each.npc == patient.npc if scope.seat.is_gm else each is scope.own)):
        with suppress(Refusal):
            plan = plan_check(scope.known, scope.rules, who, check)
            if not any(objections(scope.known, plan, scope.seat.is_gm)):
                able.append((plan.seen_modifier - (plan.target or 0), who))
    return max(able, key=lambda each: (each[0], each[1] is not patient))[1] if able else None


def to_treat(scope: Scope, patient: Character) -> Iterator[Offer]:
    for check, key in _treatments(scope.rules)[:1] if patient.wounds else ():
        if healer := _best_at(scope, replace(check, characters={key: patient.id}), patient):
            answers = {"check": check.skill, f"check.use-{check.skill}": check.use, f"check.{key}": patient.id}
            is_rare = patient.id in scope.known.combatants
            label, who = f"Treat {patient.name}'s wounds", {"who": (healer.id,)}
            yield Offer("character.treat", label, MakeCheck, who, is_rare, open=("who",), answers=answers)
