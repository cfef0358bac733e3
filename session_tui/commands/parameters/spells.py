"""The check, task or effect that a spell begins with: as it is typed, and as it is kept with ids."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, ClassVar

from session_tui.commands.parameters.checks import TypedCheck
from session_tui.commands.parameters.effects import EffectTerms
from session_tui.commands.parameters.people import first_named
from session_tui.commands.parameters.work import WorkTerms
from session_tui.commands.saved import as_kept, to_keep
from session_tui.commands.scope import Scope, scope_in
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers.kinds import THEN, VERBS
from session_tui.game.powers.notation import PowerTerms
from session_tui.game.transaction import Transaction
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.declaring import Group
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.setting import Context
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
_BY_VERB: dict[str, type[SpellStart]] = {each.opening: each for each in (SpellCheck, SpellTask, SpellEffect)}


class StartOfSpell(Kind[Scope, SpellStart]):
    """A check, a task or an effect, straight after the spell's name. `then` parts it from any words after it."""

    usage, what = "check|task|effect WORDS then", "check, task or effect"

    def __init__(self, by_skill: bool) -> None:
        """With `by_skill`, words that begin with a skill are a check, or a task if that takes more than one success."""
        self._by_skill = by_skill

    def read(self, at: Cursor[Scope]) -> Iterator[Match[SpellStart]]:
        if not at.values.keys().isdisjoint(PowerTerms.__struct_fields__):
            return
        if at.word.keyword in _BY_VERB:
            yield from _up_to_then(at, _BY_VERB[at.word.keyword])
        elif self._by_skill and at.word.text[:1].isalpha() and at.word.keyword not in (*at.keys, *at.keywords):
            checks = [each for each in _up_to_then(at, TypedCheck) if _is_one_roll(at, each.value)]
            yield from (each.giving(SpellCheck(check=each.value.check)) for each in checks)
            for each in () if checks else _up_to_then(at, WorkTerms):
                yield each.giving(SpellTask(check=each.value.check, details=each.value.details))

    def options(self, at: Context[Scope]) -> tuple[str, ...]:
        return VERBS if self._by_skill and at.values.keys().isdisjoint(PowerTerms.__struct_fields__) else ()

    def write(self, value: SpellStart, pen: Pen[Scope]) -> str:
        has_more = any(pen.values.get(name) is not None for name in PowerTerms.__struct_fields__)
        return f"{pen.nested(value)} {THEN}" if has_more else pen.nested(value)

    def ask(self, at: Asking[Scope]) -> SpellStart | None:
        group = at.choice(((Option(verb, plain_label(verb)), each) for verb, each in _BY_VERB.items()), "Nothing")
        return at.part(group.opening, at.label, required=True).group(group) if group else None


def _up_to_then(at: Cursor[Scope], group: type[Group]) -> Iterator[Match[Any]]:
    for match in at.nested(group):
        following = at.moved_to(match.end)
        if following.is_end:
            yield match
        elif following.word.keyword == THEN:
            yield match.followed_by(following.match(None), match.value)


def _is_one_roll(at: Cursor[Scope], typed: TypedCheck) -> bool:
    who = first_named(at) or Character(id=NO_ONE, name="", npc=True, improvised=True)
    with suppress(Refusal):
        return not typed.time and plan_check(at.scope.known, at.rules, who, typed.check).successes == 1
    return False


def start_of(scope: Scope, who: CharacterId, power: Power) -> SpellStart | None:
    """What a saved spell begins with, if anything."""
    if not power.words:
        return None

    def read() -> SpellStart:
        group = _BY_VERB[power.words.split()[0].lower()]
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
