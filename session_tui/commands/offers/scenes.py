"""Splitting the party, cutting between its scenes and joining it again, and filling a scene beforehand."""

from collections.abc import Iterator, Sequence

from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.parameters.whereabouts import Whereabouts
from session_tui.commands.scope import Scope
from session_tui.commands.verbs.bestiary.encounters import SpawnCreatures
from session_tui.commands.verbs.characters.party import ImproviseNpcs
from session_tui.commands.verbs.characters.sheets import ChangeSheet
from session_tui.commands.verbs.story.scenes import GoToScene, SendToScene
from session_tui.game.earshot import people_at
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import PageId
from session_tui.text import listed


def _cut(scope: Scope, place: PageId) -> Offer:
    title, names = scope.known.apart[place].title, listed((who.name for who in people_at(scope.known, place)), most=3)
    return Offer("party.cut", f"Cut to {title or names}", GoToScene, {"title": title}, note=names if title else "")


def _bringing(name: str, label: str, people: Sequence[Character]) -> Offer:
    values = {"who": tuple(who.id for who in people), "scene": Whereabouts(word="here")}
    return Offer(name, label, ChangeSheet, values, label_for_all="Bring them to this scene")


def cuts(scope: Scope) -> Iterator[Offer]:
    """An offer to cut to each scene that has some of the party off stage."""
    return (_cut(scope, place) for place in scope.known.apart)


def for_whole_party(scope: Scope) -> Iterator[Offer]:
    heroes = [who for who in scope.known.characters.values() if not who.npc]
    yield from cuts(scope)
    if away := [who for who in heroes if who.off_stage]:
        yield _bringing("party.join", "Join the party up in this scene", away)
    if len(heroes) - len(away) > 1:
        yield Offer("party.send", "Split the party", SendToScene, is_rare=True)


def for_scene_apart(scope: Scope, thing: Thing, actor: Character | None) -> Iterator[Offer]:
    """The offers for the heroes who are in one scene off stage."""
    yield _cut(scope, PageId(thing.key))
    yield _bringing("party.join", "Bring them to this scene", people_at(scope.known, PageId(thing.key)))


def for_someone(scope: Scope, who: Character) -> Iterator[Offer]:
    if not scope.seat.is_gm:
        return
    if who.apart is not None:
        yield _cut(scope, who.apart)
        yield _bringing("party.join", "Bring to this scene", [who])
    yield Offer("party.send", "Send to another scene", SendToScene, {"who": (who.id,)}, is_rare=True)


def for_scene_page(title: str) -> Iterator[Offer]:
    there = {"scene": Whereabouts(title)}
    yield Offer("scene.npc", "Improvise NPCs in it", ImproviseNpcs, there)
    yield Offer("scene.spawn", "Put creatures of the bestiary in it", SpawnCreatures, there)
    yield Offer("party.send", "Send someone there", SendToScene, {"title": title})
