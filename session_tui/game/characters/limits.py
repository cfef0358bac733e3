"""What the rules allow on a sheet: ability ranges, rank caps, skill points and picks."""

from collections.abc import Iterator

from session_tui.game.model.characters import Character
from session_tui.game.sheets import classes, sheet
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.formula import Number, evaluate
from session_tui.rules.model import Feat, Ruleset
from session_tui.text import counted, listed


def tier_of(rules: Ruleset, who: Character, key: str) -> str:
    skill = rules.skills.get(key.partition("/")[0])
    usual = (skill.tier if skill else "") or ("" if who.tiers else rules.ranks.default_tier)
    return who.tiers.get(key) or who.tiers.get(key.partition("/")[0], usual)


def rank_cap(rules: Ruleset, who: Character, key: str) -> int | None:
    rule = rules.ranks.tiers.get(tier_of(rules, who, key), rules.ranks.cap)
    return None if rule is None or who.improvised else evaluate(rule, sheet.basics(rules, who), rules.tables)


def point_budget(rules: Ruleset, who: Character) -> int | None:
    rule = rules.ranks.budget
    return None if rule is None or who.improvised else evaluate(rule, sheet.basics(rules, who), rules.tables)


def may_take(rules: Ruleset, who: Character, feat: Feat) -> bool:
    """Whether they have the level for a feat or an option, and all else that it needs."""

    def lookup(name: str) -> Number:
        if name.startswith("feature."):
            return any(fold(each.key) == fold(name.partition(".")[2]) for each in classes.grants_of(rules, who))
        return sheet.basics(rules, who)(name)

    level = dict(who.classes).get(feat.of, 0) if feat.of else max(1, who.level)
    return level >= feat.level and bool(evaluate(feat.needs, lookup, rules.tables))


def _class_faults(rules: Ruleset, who: Character) -> Iterator[tuple[str, tuple[int, str]]]:
    held, highest = classes.held_by(rules, who), rules.levels.highest
    if held and highest and who.level > highest:
        yield "level", (who.level - highest, f"Classes in {rules.name} go up to level {highest}.")
    chosen = classes.chosen_feats(rules, who)
    for key, feat in chosen.items():
        if not may_take(rules, who, feat):
            needs = [f"{feat.of} level {feat.level}".strip()] * bool(feat.of or feat.level > 1)
            needs += [str(feat.needs).replace("feature.", "").replace("_", "-")] * (feat.needs is not True)
            yield f"feat {key}", (1, f"{who.name} cannot take {feat.name}, which needs {listed(needs)}.")


def require_allowed(tx: Transaction, who: Character, before: Character | None) -> None:
    """Refuse a new or changed sheet that the rules object to, and warn of a race that they lack."""
    rules = tx.rules
    tx.insist(sheet_objections(rules, who, before))
    if rules.races and who.race not in ("", before.race if before else "", *rules.races):
        tx.warn(f"{rules.name} has no race “{who.race}”, so it brings no modifiers.")


def sheet_objections(rules: Ruleset, who: Character, before: Character | None = None) -> list[str]:
    """What is newly against the rules, so that a sheet which the GM forced can still be edited."""
    known = dict(_faults(rules, before)) if before else {}
    return [text for key, (excess, text) in _faults(rules, who) if excess > known.get(key, (0, ""))[0]]


def _faults(rules: Ruleset, who: Character) -> Iterator[tuple[str, tuple[int, str]]]:
    """Each fault by its subject, with how far it goes."""
    abilities = rules.abilities
    yield from _class_faults(rules, who) if who.classes or who.feats else ()
    for key, value in who.abilities.items():
        if (excess := max(value - abilities.highest, abilities.lowest - value)) > 0:
            kind = "score" if abilities.are_scores else "modifier, not a score"
            limits = f"from {abilities.lowest} to {abilities.highest}"
            yield key, (excess, f"{who.name}'s {key} is {value}, but in {rules.name} it is a {kind}, {limits}.")
    for key, ranks in who.ranks.items():
        cap = rank_cap(rules, who, key)
        if cap is not None and ranks > cap:
            tier = tier_of(rules, who, key)
            higher = [each for each in rules.ranks.tiers if not tier]
            why = f" ({tier})" if tier else f" without being {' or '.join(higher)} in it" if higher else ""
            yield (
                key,
                (
                    ranks - cap,
                    f"At level {who.level}, {who.name}'s {key} can have {counted(cap, 'rank')}{why}, not {ranks}.",
                ),
            )
    budget, spent = point_budget(rules, who), sum(who.ranks.values())
    if budget is not None and spent > budget:
        yield "points", (spent - budget, f"At level {who.level}, {who.name} has {budget} skill points, not {spent}.")
    for key, skill in rules.skills.items() if who.picks else ():
        most = skill.specialities.picks if skill.specialities else None
        picked = sum(pick.startswith(key + "/") for pick in who.picks)
        if most is not None and picked > most:
            yield f"{key} picks", (picked - most, f"{skill.name} allows {counted(most, 'pick')}, not {picked}.")
