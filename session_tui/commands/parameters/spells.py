"""The check, task or effect that a spell begins with: as it is typed, and as it is kept with ids."""

from contextlib import suppress
from typing import ClassVar

from session_tui.commands.parameters.checks import TypedCheck
from session_tui.commands.parameters.effects import EffectTerms
from session_tui.commands.parameters.work import WorkTerms
from session_tui.commands.saved import as_kept, to_keep
from session_tui.commands.scope import Scope, scope_in
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.transaction import Transaction
from session_tui.grammar.declaring import Group
from session_tui.structs import replace


class SpellCheck(TypedCheck, frozen=True, kw_only=True):
    """A check that has to succeed before the spell does anything."""

    opening: ClassVar[str] = "check"


class SpellTask(WorkTerms, frozen=True, kw_only=True):
    """Work that has to be done before the spell does anything."""

    opening: ClassVar[str] = "task"


class SpellEffect(Group, frozen=True, kw_only=True):
    """The effect that a spell gives its targets, under the spell's name."""

    opening: ClassVar[str] = "effect"
    terms: EffectTerms = EffectTerms()


SpellStart = SpellCheck | SpellTask | SpellEffect
BY_VERB: dict[str, type[SpellStart]] = {each.opening: each for each in (SpellCheck, SpellTask, SpellEffect)}


def start_of(scope: Scope, who: CharacterId, power: Power) -> SpellStart | None:
    """What a saved spell begins with, if anything."""
    if not power.words:
        return None

    def read() -> SpellStart:
        group = BY_VERB[power.words.split()[0].lower()]
        try:
            return as_kept(group, power.words, scope, who=who, name=power.name)
        except Refusal as refusal:
            raise Refusal(f"{power.name} cannot be cast as it is saved. {refusal} Save it again with spell.") from None

    return scope.once((start_of, who, power.name, power.words), read)


def give_ids_to_spells(tx: Transaction, before: dict[CharacterId, Character] | None = None) -> None:
    """Put ids for the names in spells that came as text: from a sheet's field, a file, the bestiary or an old save.

    With `before`, only the spells that have changed since are looked at.
    """
    scope = None
    for who in [who for who in tx.state.characters.values() if who.powers]:
        earlier = before[who.id].powers if before and who.id in before else ()
        for power in () if who.powers is earlier else who.powers:
            if power in earlier or not _could_name_someone(power):
                continue
            scope = scope or scope_in(tx.rules, tx.state)
            if (new := with_ids(scope, who.id, power)) != power:
                own = tx.character(who.id)
                tx.update(replace(own, powers=tuple(new if each == power else each for each in own.powers)))


def with_ids(scope: Scope, who: CharacterId, power: Power) -> Power:
    """A spell that came as text, with an id for each character whom it names."""
    with suppress(Refusal):  # It is refused when it is cast, with the reason.
        start = start_of(scope, who, power) if _could_name_someone(power) else None
        if start and "@" in (words := to_keep(start, scope)):
            return replace(power, words=words)
    return power


def _could_name_someone(power: Power) -> bool:
    words = power.words.lower()
    return bool(words) and "@" not in words and (not power.gives_effect or "until" in words or "by" in words)
