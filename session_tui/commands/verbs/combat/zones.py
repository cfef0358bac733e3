"""Commands for where everyone is: their zones, and their places in the order."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.pages import scene_titles
from session_tui.commands.parameters.people import OR_ONLY_ACTOR, Characters, Someone
from session_tui.commands.parameters.whereabouts import InScene
from session_tui.commands.parameters.zones import AnyZone, KnownZone, ZoneWords
from session_tui.errors import Refusal
from session_tui.game import earshot
from session_tui.game.combat import fight, together, zones
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.sheets import places
from session_tui.grammar.declaring import Label, Lead
from session_tui.grammar.kinds import OneOf, OrWord
from session_tui.names import fold
from session_tui.quoting import Syntax, command, quoted


@verb("move", "move Mira to Bridge", access="players")
class MoveToZone(Command, frozen=True, kw_only=True):
    """Move characters to a zone. A new name makes the zone, and none takes them out of theirs.

    In their turn it spends the game's move, or a half action. Foes who are left behind may get an opportunity attack.
    With force, as for a shove, neither happens. In any list of names, @Bridge is all who are there.
    """

    who: Annotated[Characters, OR_ONLY_ACTOR]
    zone: Annotated[str, AnyZone(ends_the_line=True), Lead("to", "into"), Label("To")]

    def run(self, call: Call) -> None:
        call.require_own(self.who)
        if not self.zone:
            call.require_gm("none")
        if (own := call.scope.own) and not together.is_able(call.rules, own):
            raise Refusal("You cannot move now. The GM can move you.")
        is_new = call.seat.is_gm and self.zone and not places.zone_named(call.known, self.zone)
        if is_new and fold(self.zone) in map(fold, scene_titles(call.scope.pages)):
            names = Syntax(",".join(quoted(call.known.characters[who].name) for who in self.who))
            advice = f"For the scene, undo and type: {command('send', names, Syntax('to'), self.zone)}"
            call.tx.warn(f"{self.zone} is a new zone here, and not that scene.", advice=advice)
        zones.move(call.tx, self.who, self.zone)


@verb("move", "move Brann before Mira")
class MoveInOrder(Command, frozen=True, kw_only=True):
    """With before or after, the GM sets a place in the order by hand. Whose turn it is does not change."""

    who: Someone
    side: Annotated[str, OneOf({"before": "before", "after": "after"}), Label("Goes")]
    neighbour: Someone

    def run(self, call: Call) -> None:
        tx = call.tx
        with fight.warning_of_lost_turns(tx):
            fight.move(tx, self.who, self.neighbour, after=self.side == "after")
        tx.record(Deed("moved", actor(tx.character(self.who)), (actor(tx.character(self.neighbour)),), how=self.side))


@verb("zone", "zone Bridge")
class DescribeZone(Command, frozen=True, kw_only=True):
    """Give a zone some of the game's circumstances, such as slippery or cover. none takes them away.

    Each counts for the checks that take it, made by someone there, and for attacks on them from another zone. Other
    words, in quotes, are a reminder. in= prepares a zone of another scene. Players know of a zone once they have seen
    someone in it.
    """

    zone: Annotated[str, AnyZone()]
    words: Annotated[
        tuple[str, ...] | None,
        OrWord(ZoneWords(), none=None).labelled(none="Take all away"),
        Label("Add", up_front=True),
    ] = ()
    scene: InScene = None

    def run(self, call: Call) -> None:
        tx = call.tx
        if self.scene and self.scene.word == "party":
            raise Refusal("A zone stays in one scene, and cannot follow the party.")
        scene = self.scene.scene_id(call) if self.scene else earshot.present_scene(tx.state)
        zone = places.zone_named(tx.state, self.zone, scene)
        if zone is None and self.words is None:
            raise Refusal(f"There is no zone “{self.zone}”.")
        if zone and self.words == ():
            call.show(f"Zone {zone.name}: {', '.join(zone.words) or 'no circumstances'}")
            return
        if zone is None and not self.scene:
            _warn_of_a_namesake(call, self.zone)
        zones.describe(tx, self.zone, self.words, scene)


def _warn_of_a_namesake(call: Call, name: str) -> None:
    """Whoever prepares a scene may take its zones to be at hand, as its people are."""
    scenes = {zone.scene for zone in call.tx.state.zones.values() if fold(zone.name) == fold(name)}
    if page := next((each for each in call.scope.pages.pages.values() if each.id in scenes), None):
        advice = f"For that one, undo and add in={quoted(page.title)}"
        call.tx.warn(f"{name} is a new zone here, and not the one in {page.title}.", advice=advice)


@verb("remove zone", "remove zone Bridge")
class RemoveZone(Command, frozen=True, kw_only=True):
    """remove zone takes a zone out of this scene, and leaves those who were there in none."""

    zone: Annotated[str, KnownZone()]

    def run(self, call: Call) -> None:
        zone = places.zone_named(call.tx.state, self.zone)
        if zone is None:
            raise Refusal(f"There is no zone “{self.zone}”.")
        zones.remove(call.tx, zone)
