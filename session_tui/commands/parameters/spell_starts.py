"""The kind of parameter for what a spell begins with, as it is typed when the spell is saved."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from session_tui.commands.parameters.checks import TypedCheck
from session_tui.commands.parameters.people import first_named
from session_tui.commands.parameters.spells import BY_VERB, SpellCheck, SpellStart, SpellTask
from session_tui.commands.parameters.work import WorkTerms
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers.kinds import THEN, VERBS
from session_tui.game.powers.notation import PowerTerms
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.declaring import Group
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.setting import Context


class StartOfSpell(Kind[Scope, SpellStart]):
    """A check, a task or an effect, straight after the spell's name. `then` parts it from any words after it."""

    usage, what = "check|task|effect WORDS then", "check, task or effect"

    def __init__(self, by_skill: bool) -> None:
        """With `by_skill`, words that begin with a skill are a check, or a task if that takes more than one success."""
        self._by_skill = by_skill

    def read(self, at: Cursor[Scope]) -> Iterator[Match[SpellStart]]:
        if not at.values.keys().isdisjoint(PowerTerms.__struct_fields__):
            return
        if at.word.keyword in BY_VERB:
            yield from _up_to_then(at, BY_VERB[at.word.keyword])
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
        group = at.choice(((Option(verb, plain_label(verb)), each) for verb, each in BY_VERB.items()), "Nothing")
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
