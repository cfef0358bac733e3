"""What a turn affords."""

from collections import Counter

from msgspec.structs import replace

from session_tui.errors import Refusal
from session_tui.game.play import Play
from session_tui.rules.model import Ruleset


def affordable(rules: Ruleset, spent: tuple[str, ...]) -> list[str]:
    kinds = rules.actions.kinds
    used = Counter(kind for kind in spent if kind in kinds and not kinds[kind].unlimited)
    left = [Counter(turn) - used for turn in rules.actions.turns if used <= Counter(turn)]
    return [kind for kind, action in kinds.items() if action.unlimited or any(rest[kind] for rest in left)]


def pips(rules: Ruleset, spent: tuple[str, ...]) -> tuple[int, int]:
    """How many more limited actions the turn can hold at most, and how many a fresh turn can."""
    kinds = rules.actions.kinds
    used = Counter(kind for kind in spent if kind in kinds and not kinds[kind].unlimited)
    turns = rules.actions.turns
    left = max((len(turn) - used.total() for turn in turns if used <= Counter(turn)), default=0)
    return left, max(map(len, turns))


def has_turn(play: Play, who: str) -> bool:
    return play.state.turn is not None and play.state.turn.who == who


def spend(play: Play, who: str, kind: str, asked: bool = False) -> None:
    """Overspending warns the GM and is refused to a player, unless the GM asked for the roll."""
    fighter = play.state.combatants[who]
    if kind not in affordable(play.rules, fighter.spent):
        problem = f"{play.character(who).name} has no {kind} action left this turn."
        if not play.seat.is_gm and not asked:
            raise Refusal(problem)
        play.warn(problem)
    play.state.combatants[who] = replace(fighter, spent=(*fighter.spent, kind))


def spend_on_own_turn(play: Play, who: str, kind: str, asked: bool = False) -> None:
    """Off one's own turn a check is a reaction, which costs nothing. So does a secret one, as players see the pips."""
    would_show = play.secret and not play.character(who).hidden
    if has_turn(play, who) and kind in play.rules.actions.kinds and not would_show:
        spend(play, who, kind, asked)
