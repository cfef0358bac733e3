"""Commands for fights."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NamedTuple

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.people import (
    OR_OWN,
    Characters,
    DeadOrAlive,
    OneCharacter,
    SomeCharacters,
    Someone,
)
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.changes import hits
from session_tui.game.characters import actions, health
from session_tui.game.combat import fight, turns
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.requests import Proposal
from session_tui.game.plans.legality import cannot_act
from session_tui.game.sheets import sheet
from session_tui.grammar.asking import Asking
from session_tui.grammar.declaring import ANYWHERE, Form, Key, Label, Preset
from session_tui.grammar.fit import SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Choice, Flag, OneOf, WholeNumber
from session_tui.grammar.own_words import Remark
from session_tui.grammar.readers import MAX_NUMBER
from session_tui.grammar.setting import Context
from session_tui.grammar.vocabulary import BETWEEN_NAMES, BETWEEN_SIDES
from session_tui.quoting import quoted
from session_tui.structs import replace
from session_tui.text import listed
from session_tui.views.narrator.secrecy import known_to


class Fighters(SomeCharacters):
    """Characters with commas or spaces between them, since nothing else follows. Sides can have vs between them."""

    def __init__(self) -> None:
        super().__init__(joining=(*BETWEEN_NAMES, *BETWEEN_SIDES))

    def more(self, at: Cursor[Scope], value: tuple[CharacterId, ...]) -> Iterator[Match[tuple[CharacterId, ...]]]:
        return (each.giving(tuple(dict.fromkeys((*value, *each.value))), SLIGHT) for each in at.read(self))


@verb("fight", "fight party,gob*")
class StartFight(Command, frozen=True, kw_only=True):
    """Start a fight with everyone who is not benched, off stage or dead, and roll initiative.

    The surprised lose their first turn, or suffer what the ruleset says. With together, copies of an NPC share a roll.
    """

    who: Annotated[tuple[CharacterId, ...], Fighters(), Label("Only these", folded=True)] = ()
    surprised: Annotated[Characters, Key()] = ()
    together: Annotated[
        bool | None, OneOf({"together": True, "apart": False}), ANYWHERE, Label("Copies roll", folded=True)
    ] = None

    def run(self, call: Call) -> None:
        from session_tui.game import scenes

        known = call.known.characters
        able = (who for who in known.values() if not (who.benched or who.off_stage or sheet.is_dead(call.rules, who)))
        people = list(self.who) or [who.id for who in able]
        if self.surprised and set(self.surprised).isdisjoint(people):
            raise Refusal(f"{listed(known[who].name for who in self.surprised)} would not be in this fight.")
        scenes.gather(call.tx, self.who)
        fight.start(call.tx, people, self.together, self.surprised)


def _require_turn(call: Call, meant: CharacterId = NO_ONE) -> None:
    """Checked against the real turn. A key names the turn that its user saw, so one pressed late ends no other."""
    now = turns.current(call.known).who  # A fight among hidden creatures is no fight to a player.
    if not call.seat.is_gm and not actions.has_turn(call.tx, call.seat.character):
        raise Refusal("It is not your turn.")
    if meant not in ("", now):
        known = call.known.characters
        raise Refusal(f"It is {known[now].name}'s turn now, not {known[meant].name}'s, so nothing was done.")


def _warn_of_waiting_deeds(call: Call) -> None:
    waiting = (each.who for each in call.known.requests.values() if isinstance(each, Proposal) and each.is_a_deed)
    if names := [call.known.characters[who].name for who in dict.fromkeys(waiting)]:
        call.tx.warn(f"What {listed(names)} did still waits for you.", "accept lands it.")


@verb("next", access="players", aliases=("n",))
class EndTurn(Command, frozen=True, kw_only=True):
    """End this turn and begin the next. The downed and the dead are skipped.

    With a name, it does nothing unless the turn is theirs.
    """

    who: Someone = NO_ONE

    def run(self, call: Call) -> None:
        _require_turn(call, self.who)
        _warn_of_waiting_deeds(call)
        turns.pass_turn(call.tx)
        if not known_to(call.tx.deeds, call.seat):
            call.show("Your turn is over.")


def _actions(at: Context[Scope]) -> Iterable[str]:
    return at.rules.actions.kinds


class KindOfAction(Choice):
    """A kind of action, such as half. The word “action” may follow it, and is then no part of a note."""

    def __init__(self, whole_only: bool = False) -> None:
        super().__init__("action", _actions, "ACTION", whole_only)

    def read(self, at: Cursor[Any]) -> Iterable[Match[str]]:
        found = super().read(at)
        return [replace(each, end=each.end + (at.moved_to(each.end).word.keyword == self.noun)) for each in found]


class BareAction(KindOfAction):
    """An action without the word act. One that is also a verb takes no note, or a slip in that verb would be one."""

    def __init__(self) -> None:
        super().__init__(whole_only=True)

    def read(self, at: Cursor[Any]) -> Iterable[Match[str]]:
        verbs = (each.name for section in at.scope.sections.values() for each in section)
        found = super().read(at)
        return () if found and not at.after().is_end and at.word.keyword in verbs else found


@verb(
    "act",
    "act half draws a bow",
    Form("{action}", who=Preset(""), action=BareAction()),
    Form("{who} {action}", action=BareAction()),
    access="players",
    free_text=True,
)
class SpendAction(Command, frozen=True, kw_only=True):
    """Spend an action.

    A check or an attack on one's own turn spends its own. Overspending warns the GM and is refused to a player.
    """

    who: Someone = NO_ONE
    """Left empty, it is a player's own character, or else whoever has the turn."""
    action: Annotated[str, KindOfAction()]
    note: Annotated[str, Remark()] = ""

    def run(self, call: Call) -> None:
        tx, now = call.tx, turns.current(call.known).who
        who = self.who or call.seat.character or now
        call.require_own([who])
        if not call.rules.actions.kinds[self.action].off_turn:
            _require_turn(call)
        fight.place_of(tx, who)
        tx.insist(cannot_act(call.rules, tx.character(who), call.seat.is_gm))
        actions.declare(tx, who, self.action, self.note)
        if self.note.lower().startswith(("attack ", "attacks ")):
            tx.warn("That spends the action, and rolls nothing. To roll it, undo and type attack WHO TARGET.")
        tx.record(Deed("acted", tx.actor(who), how=self.action, text=self.note))


@verb("delay", access="players")
class DelayTurn(Command, frozen=True, kw_only=True):
    """Step out of the order until go, and pass the turn on."""

    who: Someone = NO_ONE

    def run(self, call: Call) -> None:
        _require_turn(call, self.who)
        fight.hold(call.tx, "delay")


@verb("ready", "ready shoot whoever opens the door", access="players", free_text=True)
class ReadyAction(Command, frozen=True, kw_only=True):
    """Hold an action until go, and pass the turn on."""

    note: Annotated[str, Remark()] = ""

    def run(self, call: Call) -> None:
        _require_turn(call)
        holder = call.tx.character(call.seat.character or turns.current(call.known).who)
        call.tx.insist(cannot_act(call.rules, holder, call.seat.is_gm))
        fight.hold(call.tx, "ready", self.note)


@verb("go", "go Mira", access="players")
class TakeHeldTurn(Command, frozen=True, kw_only=True):
    """Let someone who has delayed or readied act now. They keep that place in the order."""

    who: Annotated[Someone, OR_OWN]

    def run(self, call: Call) -> None:
        call.require_own([self.who])
        turns.current(call.known)
        fight.place_of(call.tx, self.who)
        if not call.seat.is_gm and not call.tx.state.combatants[self.who].holding:
            raise Refusal("You can go only after you delay or ready an action.")
        if not call.seat.is_gm and call.tx.character(self.who).down:
            raise Refusal("You are down.")
        fight.go(call.tx, self.who)


def _outside_the_fight(at: Context[Scope]) -> Iterable[Character]:
    return (who for who in at.scope.known.characters.values() if who.id not in at.scope.known.combatants)


@verb("join", "join Teth")
class JoinFight(Command, frozen=True, kw_only=True):
    """Bring characters into the fight, rolling their initiative."""

    who: Annotated[tuple[CharacterId, ...], SomeCharacters(OneCharacter(offering=_outside_the_fight))]

    def run(self, call: Call) -> None:
        from session_tui.game import scenes

        scenes.gather(call.tx, self.who)
        for who in [who for who in self.who if who not in call.tx.state.combatants] or self.who:
            fight.join(call.tx, who)


@verb("leave", "leave gob2")
class LeaveFight(Command, frozen=True, kw_only=True):
    """Take characters out of the fight."""

    who: DeadOrAlive

    def run(self, call: Call) -> None:
        leaving = [who for who in self.who if who in call.tx.state.combatants] or self.who
        for who in leaving:
            call.tx.record(Deed("left", actor(call.tx.character(who))))
        fight.leave(call.tx, leaving)


class NewInitiative(NamedTuple):
    """An initiative to set, or a change to the one that there is."""

    number: int
    is_change: bool = False


class InitiativeNumber(Kind[Scope, NewInitiative]):
    """A number that replaces an initiative, or with a sign changes it. In quotes, a sign is part of the number."""

    usage, what = "N|+N|-N", "the initiative"
    _number = WholeNumber(-MAX_NUMBER, called="Initiative")

    def read(self, at: Cursor[Scope]) -> Iterator[Match[NewInitiative]]:
        return (each.giving(NewInitiative(each.value, bool(at.word.sign))) for each in self._number.read(at))

    def missed(self, at: Cursor[Scope]) -> Refusal:
        return self._number.missed(at) if at.word.is_plain else super().missed(at)

    def write(self, value: NewInitiative, pen: Pen[Scope]) -> str:
        if value.is_change:
            return f"{value.number:+}"
        return quoted(str(value.number)) if value.number < 0 or pen.careful else str(value.number)

    def ask(self, at: Asking[Scope]) -> NewInitiative | None:
        number = self._number.ask(at)
        return None if number is None else NewInitiative(number)


@verb("init", "init Mira 17", aliases=("initiative",))
class SetInitiative(Command, frozen=True, kw_only=True):
    """Set an initiative by hand, or with a sign change it. Whose turn it is does not change.

    A negative one goes in quotes: init Ogre "-1".
    """

    who: Characters
    initiative: Annotated[NewInitiative, InitiativeNumber()]

    def run(self, call: Call) -> None:
        tx, (number, is_change) = call.tx, self.initiative
        with fight.warning_of_lost_turns(tx):
            for who in self.who:
                fight.place_of(tx, who)
                fight.set_initiative(tx, who, number + (tx.state.combatants[who].initiative if is_change else 0))


@verb("down", "down gob2")
class MarkDown(Command, frozen=True, kw_only=True):
    """Mark characters as down, so that their turns are skipped, or as dead."""

    who: Characters
    dead: Annotated[bool, Flag(), ANYWHERE] = False

    def run(self, call: Call) -> None:
        tx = call.tx
        for who in self.who:
            if self.dead and not sheet.is_dead(call.rules, tx.character(who)):
                health.kill(tx, who)
            else:
                tx.record(Deed("downed", actor(tx.update(replace(tx.character(who), down=True)))))
            hits.settle(tx, who)
            character = tx.character(who)
            if not (character.npc or sheet.is_dead(call.rules, character)) and sheet.is_felled(call.rules, character):
                tx.warn(f"{character.name} is not dead: this only skips turns.", "If they are, add dead.")


@verb("up", "up Brann")
class MarkUp(Command, frozen=True, kw_only=True):
    """Give the downed their turns back. It brings back the dead too, if they count no hit points."""

    who: Characters

    def run(self, call: Call) -> None:
        for who in map(call.tx.character, self.who):
            character = call.tx.update(replace(who, down=False, dead=who.dead and who.hp is not None))
            call.tx.record(Deed("raised", actor(character)))
            if sheet.is_dead(call.rules, character):
                call.tx.warn(f"{character.name} is dead, and takes no turns without more hit points.")


@verb("end")
class EndFight(Command, frozen=True, kw_only=True):
    """End the fight. Wounds and effects outlast it."""

    def run(self, call: Call) -> None:
        _warn_of_waiting_deeds(call)
        fight.end(call.tx)
