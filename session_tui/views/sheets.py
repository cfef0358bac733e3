"""A character's full sheet, in which each modifier explains itself."""

from session_tui.game.characters import actions, limits
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import CharacterId
from session_tui.game.plans.plan import plan_check
from session_tui.game.sheets import classes, modifiers, sheet
from session_tui.game.sheets.skills import rollables
from session_tui.game.state import State
from session_tui.game.terms import sum_text, total_of
from session_tui.rules.aims import INITIATIVE
from session_tui.rules.model import Ruleset, Skill
from session_tui.text import signed
from session_tui.views import powers
from session_tui.views.model import PowerView, View


class SkillRow(View, frozen=True, kw_only=True):
    words: str
    """What names it in a check, such as `craft bowyer`."""
    name: str
    modifier: int
    explanation: str
    ranks: int
    cap: int | None
    tier: str
    stated: bool
    """The sheet says something of it, so it belongs in a stat block."""
    trained: bool
    """They have ranks or proficiency in it, or a total of its own."""
    usable: bool
    """False if its plain check needs training that the character lacks."""
    needs_turn: bool


class SheetView(View, frozen=True, kw_only=True):
    id: CharacterId
    improvised: bool
    abilities: tuple[tuple[str, str], ...]
    """Labels and values, such as ("Dex", "16 (+2)")."""
    stats: tuple[tuple[str, str], ...]
    skills: tuple[SkillRow, ...]
    """The ruleset's skills, then its checks that take no ranks."""
    powers: tuple[PowerView, ...]
    defences: tuple[tuple[str, str], ...]
    traits: tuple[tuple[str, str], ...]
    notes: str
    tactics: str
    has_abilities: bool
    """An improvised creature has none worth showing until one is given."""


def _ability_text(rules: Ruleset, who: Character, key: str) -> str:
    bonus = signed(sheet.ability_bonus(rules, who, key))
    return f"{who.abilities[key]} ({bonus})" if rules.abilities.are_scores and key in who.abilities else bonus


def _stats(rules: Ruleset, who: Character) -> list[tuple[str, str]]:
    uses = (use for skill in rules.checks.values() for use in (skill, *skill.uses.values()))
    rolled_as = {key for use in uses for key in (use.stat, use.total)}
    # What an NPC's stat block leaves out is shown only if it is needed to fight or to get past them.
    of_note = [key for key, stat in rules.stats.items() if stat.passive and stat.passive == rules.travel.watch]
    of_note += [rules.attack.against] if rules.attack else []
    # A feat such as Second Wind is saved as a spell too, but has no level and rolls against nobody.
    is_caster = any(rule.casts for _, rule, _ in classes.held_by(rules, who)) or any(
        each.is_spell and (each.level or each.save or each.rolls_to_hit) for each in who.powers
    )
    stats = [
        (stat.name, signed(value) if key in rolled_as else str(value))
        for key, stat in rules.stats.items()
        if key != INITIATIVE and (value := modifiers.stat(rules, who, key)) is not None
        if not who.improvised or key in who.stats or key in of_note
        if not stat.casters or key in who.stats or is_caster
    ]
    stats.append(("Initiative", signed(total_of(modifiers.initiative_terms(rules, who)))))
    stats += [("Armor", signed(-who.armor))] if who.armor else []
    if (budget := limits.point_budget(rules, who)) is not None:
        stats.append(("Skill points", f"{sum(who.ranks.values())} of {budget}"))
    return stats


def _row(state: State, rules: Ruleset, who: Character, skill: Skill, speciality: str) -> SkillRow:
    plan = plan_check(state, rules, who, Check(skill=skill.key, speciality=speciality), "prelude")
    key, is_ranked = f"{skill.key}/{speciality}".rstrip("/"), skill.key in rules.skills
    picks = "" if speciality else ", ".join(sheet.specialities_of(who, skill))
    is_listed = bool(classes.tier_of(rules, who, key))
    return SkillRow(
        words=f"{skill.key} {speciality}".strip(),
        name=f"{skill.name} ({speciality or picks})" if speciality or picks else skill.name,
        modifier=plan.modifier,
        explanation=sum_text(plan.terms),
        ranks=0 if who.improvised else sheet.ranks_in(who, skill, speciality),
        cap=limits.rank_cap(rules, who, key) if is_ranked else None,
        tier=limits.tier_of(rules, who, key) if who.tiers and is_ranked else "",
        stated=key in who.ranks or is_listed or skill.stat in who.stats,
        trained=key in who.ranks or bool(classes.tier_of(rules, who, skill.key)),
        usable=not is_ranked or skill.untrained is not False or sheet.is_trained(rules, who, skill, speciality),
        needs_turn=actions.needs_the_turn(rules, plan.action),
    )


def sheet_view(state: State, rules: Ruleset, who: Character) -> SheetView:
    rows = []
    for skill in (*rules.skills.values(), *(s for key, s in rules.checks.items() if key not in rules.abilities.names)):
        own = sheet.specialities_of(who, skill) if skill.specialities and skill.specialities.own_ranks else []
        plain = [""] if not own or skill.key in who.ranks else []
        rows += [_row(state, rules, who, skill, speciality) for speciality in (*plain, *own)]
    changed = modifiers.as_changed(rules, who, secrets=True)
    return SheetView(
        id=who.id,
        improvised=who.improvised,
        abilities=tuple((key.title(), _ability_text(rules, changed, key)) for key in rules.abilities.names),
        stats=tuple(_stats(rules, who)),
        skills=tuple(row for row in rows if row.stated or not rollables(rules)[row.words.split()[0]].quiet),
        powers=powers.power_views(state, rules, who),
        defences=tuple(powers.defences(who)),
        traits=tuple(powers.traits(rules, who)),
        notes=who.notes,
        tactics=who.tactics,
        has_abilities=not who.improvised or bool(who.abilities),
    )
