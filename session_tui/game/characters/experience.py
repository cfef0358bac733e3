"""Experience points, and how hard a fight is by them."""

from collections.abc import Sequence

from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets.field_table import MAX_EXPERIENCE
from session_tui.game.transaction import Transaction
from session_tui.quoting import command
from session_tui.rules.formula import read_table
from session_tui.rules.model import Experience, Ruleset
from session_tui.structs import replace


def level_for(rule: Experience, xp: int) -> int:
    return max((level for level, needed in rule.levels.items() if needed <= xp), default=1)


def points_of(rules: Ruleset, who: Character) -> int:
    """Their experience. A player's character who has been given none has the least that their level needs."""
    return who.xp or (rules.experience.levels.get(who.level, 0) if rules.experience and not who.npc else 0)


def award(tx: Transaction, who: CharacterId, points: int) -> None:
    """Give experience points. Every game counts them, and one with a table of levels says who can level up."""
    rule, character = tx.rules.experience, tx.character(who)
    before = points_of(tx.rules, character)
    after = tx.update(replace(character, xp=min(MAX_EXPERIENCE, max(0, before + points))))
    tx.record(Deed("experience", actor(after), amount=points, shifts=(Shift("xp", before, after.xp),)))
    if rule and rule.levels and not after.npc and (level := level_for(rule, after.xp)) > after.level:
        tx.record(Deed("may-level", actor(after), amount=level))
        tx.warn(f"To level up: {command('level', after.name)}")


def difficulty(rules: Ruleset, levels: Sequence[int], xp: int) -> str:
    """The easiest difficulty whose budget covers foes worth `xp`, for a party of these levels."""
    budgets = rules.experience.budgets if rules.experience else {}
    for name, table in budgets.items():
        if xp <= sum(read_table(table, level) for level in levels):
            return name
    return f"beyond {list(budgets)[-1]}" if budgets else ""
