"""Spells that go on after they are cast: the effect that stands for one, and using it again meanwhile."""

from collections.abc import Sequence

from session_tui.game.changes import changes
from session_tui.game.characters import effects
from session_tui.game.harm import blows
from session_tui.game.model.changes import NewEffect
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.powers import ALWAYS, FRIENDS, Power
from session_tui.game.powers import arsenal
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def begin(tx: Transaction, who: CharacterId, power: Power, targets: Sequence[CharacterId], slot: int) -> None:
    """Leave an effect of the spell's name. If it needs concentration, what they concentrated on ends in any case."""
    if power.concentration:
        effects.stop_concentrating(tx, who, secretly=tx.secret and not tx.character(who).unseen)
    if not power.stays and (power.inflicts or power.gives_effect or not power.concentration):
        return
    cast = arsenal.worked_out(tx.rules, tx.character(who), power, slot)
    effect = Effect(
        name=power.name,
        by=who if power.concentration else NO_ONE,
        concentration=power.name if power.concentration else "",
        value=slot if slot > power.level else 0,
        slot=cast.level if power.is_spell else None,
        choice="" if power.choose[1:] else "".join(power.choose),
    )
    time = cast.stays or cast.time
    seconds = tx.span(time, who) if time not in ("", ALWAYS) else None
    bearers = targets if power.aim == FRIENDS and targets and not power.again else [who]
    changes.bring_about(tx, [NewEffect(who=each, effect=effect, seconds=seconds) for each in bearers])


def follow_a_hit(tx: Transaction, who: CharacterId, extra: Power, whom: CharacterId, slot: int) -> None:
    """What extra damage leaves on whoever it has hit."""
    begin(tx, who, extra, [whom], slot)
    if extra.inflicts and whom in tx.state.characters:
        cast = arsenal.worked_out(tx.rules, tx.character(who), extra, slot)
        changes.bring_about(tx, blows.inflicted(tx, who, cast, whom))


def running(who: Character, power: Power) -> Effect | None:
    """The effect that stands for a spell of theirs which they can use again with no slot."""
    if power.again:
        return next((each for each in who.effects if each.name == power.name and not each.condition), None)
    if power.concentration and power.damage and not power.extra:
        return next((each for each in who.effects if (each.by, each.concentration) == (who.id, power.name)), None)
    return None


def repeated(tx: Transaction, power: Power, effect: Effect) -> Power:
    """The spell as it is used again. What would last as long as it does has only the time that is left."""
    power = replace(arsenal.chosen(power, effect.choice), action=(power.again,) if power.again else power.action)
    if power.time and power.time == power.stays and effect.ends is not None:
        left = max(tx.rules.time.round, effect.ends - tx.state.clock)
        return replace(power, lasts=f"{power.lasts.removesuffix(power.time)}{left}s")
    return power
