"""The command for several who attack as one deed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.manner import Manner
from session_tui.commands.parameters.people import GROUPS, OneCharacter, SomeCharacters, people_picks
from session_tui.commands.parameters.powers import own_powers
from session_tui.commands.parameters.targets import foes_of, people_aimed_at
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.combat.attacks import AttackTargets, MakeAttack, Weapon
from session_tui.errors import Refusal
from session_tui.game.attacks import reach
from session_tui.game.combat import together
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.sheets import places, sheet
from session_tui.game.transaction import Transaction
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import ANYWHERE, Label, Offered
from session_tui.grammar.fit import SLIGHT, Match
from session_tui.grammar.kind import Cursor
from session_tui.structs import replace
from session_tui.text import counted, listed, percent, with_count

MAX_NAMED = 4


class Attackers(SomeCharacters):
    """Several characters, or a word for several, such as gob*, even if only one of them is left."""

    def __init__(self) -> None:
        super().__init__(OneCharacter("who attacks, or whom", "A,A..."))

    def read(self, at: Cursor[Scope]) -> Iterator[Match[tuple[CharacterId, ...]]]:
        for match in super().read(at):
            is_for_several = at.words[match.end - 1].raw.endswith("*") or at.word.keyword in GROUPS
            is_a_zone = at.word.raw.startswith("@") and at.word.keyword[1:] not in at.scope.known.characters
            if match.value[1:] or is_for_several or is_a_zone:
                yield match.giving(match.value, SLIGHT)


class SharedTargets(AttackTargets):
    """Those among whom the attackers are spread."""

    def ask(self, at: Asking[Scope]) -> tuple[CharacterId, ...] | None:
        attackers = [at.scope.known.characters[who] for who in at.earlier("who") or ()]
        return (at.several(people_picks(foes_of(at.scope, attackers[0]))) or None) if attackers else None


class SharedWeapon(Weapon):
    """What they all attack with. Where there are zones, it can be left to each one's place."""

    def ask(self, at: Asking[Scope]) -> str | None:
        if places.zones_around(at.scope.known) and (picks := self.attacks_to_pick(at)):
            return at.but(is_required=False).choice(picks, "Whatever reaches")
        return super().ask(at)


@verb("attack", secret=True, rolls=True)
class AttackTogether(Command, frozen=True, kw_only=True):
    """For the GM, attack gob* Kira,Dorn has several attack in order, spread over the targets. In their side's turn it
    is their turn too, so next skips them. Unless you name an attack, those in another zone than their
    target shoot if they can.
    """

    who: Annotated[tuple[CharacterId, ...], Attackers()]
    targets: Annotated[tuple[CharacterId, ...], SharedTargets(), Label("Targets")]
    name: Annotated[str | None, SharedWeapon(), ANYWHERE, Offered(own_powers), Label("With", up_front=True)] = None
    manner: Manner = Manner()

    def _alone(self, who: CharacterId, target: CharacterId, fitting: Power | None = None) -> MakeAttack:
        name = fitting.name if fitting and self.name is None and self.manner.ranged is None else self.name
        return MakeAttack(who=who, targets=(target,), name=name, manner=self.manner)

    def settled(self, scope: Scope) -> Self:
        self._alone(self.who[0], self.targets[0]).settled(scope)
        return self

    def run(self, call: Call) -> None:
        tx, attacked, idle = call.tx, Counter[CharacterId](), []
        targets = people_aimed_at(call, tx.character(self.who[0]), self.targets)
        attackers = _those_able(tx, [who for who in self.who if who not in targets])
        targets = [who for who in targets if _stands(tx, who)] or targets
        were_standing = _stands(tx, targets[0])
        for who in attackers:
            standing = [each for each in targets if _stands(tx, each)] if were_standing else targets
            if not standing:
                idle.append(tx.character(who).name)
                continue
            here = tx.character(who).zone
            target = min(standing, key=lambda each: (tx.character(each).zone != here, attacked[each]))
            attacked[target] += 1
            tx.others_follow = who != attackers[-1]
            self._take_part(call, who, target)
        if idle and not call.previewing:
            tx.warn(f"No target is left standing, so {listed(idle, most=MAX_NAMED)} did not attack.")
        _tell_alike_things_once(tx)

    def _take_part(self, call: Call, who: CharacterId, target: CharacterId) -> None:
        tx, kind, start = call.tx, call.known.characters[who].plain_name, len(call.tx.prospects)
        with together.in_their_own_turn(tx, who):
            if tx.force or together.is_able(tx.rules, tx.character(who)):  # The start of a turn can fell them.
                self._alone(who, target, reach.attack_that_reaches(tx, who, target)).settled(call.scope).run(call)
            together.mark_as_done(tx, who)
        tx.prospects[start:] = (replace(each, who=kind) for each in tx.prospects[start:])


def _tell_alike_things_once(tx: Transaction) -> None:
    """The warnings, the weapon's note and the odds, which copies have in common."""
    tx.warnings[:] = dict.fromkeys(tx.warnings)
    notes = {each.text: each for each in tx.deeds if each.what == "remarked" and each.who.npc}
    tx.deeds[:] = [each for each in tx.deeds if each.what != "remarked" or notes.get(each.text, each) is each]
    odds = Counter((each.against, each.chance) for each in tx.prospects if each.how == "hits")
    if told := [f"{with_count(whom, n)} {percent(chance or 0)}" for (whom, chance), n in odds.items()]:
        tx.forecasts[:] = [f"{counted(odds.total(), 'attack')}: {', '.join(told)}"]


def _stands(tx: Transaction, who: CharacterId) -> bool:
    return not (sheet.is_out(tx.rules, tx.character(who)) or sheet.is_felled(tx.rules, tx.character(who)))


def _those_able(tx: Transaction, people: Sequence[CharacterId]) -> list[CharacterId]:
    """The fallen are left out in silence. The GM is told of the helpless, and of any who attack a second time."""
    state, able = tx.state, [who for who in people if tx.force or together.is_able(tx.rules, tx.character(who))]
    if not able:
        raise Refusal("None of them can attack." if people else "They need someone else to attack.")
    if helpless := [tx.character(who).name for who in people if who not in able and _stands(tx, who)]:
        tx.warn(f"{listed(helpless, most=MAX_NAMED)} cannot act.")
    late = (who for who in able if together.is_sides_turn(state, who) and not together.is_yet_to_act(state, who))
    if names := [tx.character(who).name for who in late]:
        tx.warn(f"{listed(names, most=MAX_NAMED)} had no turn left in this round.")
    return able
