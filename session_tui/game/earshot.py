"""Who is in which scene while the party is split, and so whose players hear of a deed.

A locale is a character's `apart`: the page of a scene that is off stage, or None for the stage.
"""

from collections.abc import Collection, Iterable

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed
from session_tui.game.model.characters import Character
from session_tui.game.model.combat import Turn
from session_tui.game.model.downtime import Routine
from session_tui.game.model.goods import STASH
from session_tui.game.model.ids import NO_ONE, NO_PAGE, CharacterId, PageId
from session_tui.game.model.notebook import WITH_PARTY
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.structs import replace

Locale = PageId | None
NOWHERE = PageId("nowhere")

_FOR_THE_WHOLE_TABLE: set[Act] = {"advanced", "dated", "calendar", "session", "rules-loaded", "restored", "whispered"}
_FOR_THE_WHOLE_TABLE |= {"page-shown", "page-added", "page-noted", "page-written"}
"""They happen in no scene, or say themselves whom they are for."""
_REVERSALS: frozenset[Act] = frozenset({"undid", "redid", "retracted"})
"""Their parts were heard where they happened."""
_OF_THE_FIGHT: frozenset[Act] = frozenset({"round", "fight-ended", "fight-summed-up"})


def present_scene(state: State) -> PageId:
    return state.scene.page if state.scene else NO_PAGE


def scene_of(state: State, who: Character) -> PageId:
    """The page of the scene that someone is in, whether or not it is on stage."""
    if who.npc and who.scene != WITH_PARTY:
        return who.scene
    return present_scene(state) if who.apart is None else who.apart


def are_together(state: State, one: Character, other: Character) -> bool:
    return scene_of(state, one) == scene_of(state, other)


def locale_of(state: State, character: CharacterId) -> Locale:
    """Where a player looks on from. A watcher is anyone's to see, so it is nowhere unless all who play are together."""
    if own := state.characters.get(character):
        return own.apart
    locales = {who.apart for who in state.characters.values() if not (who.npc or who.benched)}
    return NOWHERE if len(locales) > 1 else next(iter(locales), None)


def locale_of_the_fight(state: State) -> Locale:
    """Where the fight is. All in it are in one scene."""
    return state.characters[state.order[0]].apart if state.order else None


def locales_of(state: State, people: Iterable[CharacterId]) -> set[Locale]:
    """Where these people are. It leaves out the stash, which is everywhere, and those whom no player sees."""
    return {who.apart for key in people if (who := state.characters.get(key)) and not who.unseen}


def locales_of_routine(state: State, routine: Routine) -> set[Locale]:
    """Where a routine is known. One for the whole party or for the stash is known everywhere."""
    if routine.party or STASH in routine.who:
        return {None, NOWHERE, *state.apart}
    return locales_of(state, routine.who)


def hearers(state: State, locales: Collection[Locale]) -> tuple[CharacterId, ...]:
    """The heroes who are there, and NO_ONE if a watcher is."""
    heroes = [key for key, who in state.characters.items() if not who.npc]
    return tuple(key for key in (*heroes, NO_ONE) if locale_of(state, key) in locales)


def is_among(heard_by: tuple[CharacterId, ...] | None, character: CharacterId) -> bool:
    """Whether a player was there. Everyone was, for what happened while the party was together."""
    return heard_by is None or character in heard_by


def where_it_happens(state: State, deed: Deed) -> set[Locale]:
    """Wherever anyone in it is. Empty if it does not say, or happens in no scene."""
    if deed.what in _FOR_THE_WHOLE_TABLE or deed.what in _REVERSALS:
        return set()
    if deed.what in _OF_THE_FIGHT and state.order:
        return {locale_of_the_fight(state)}
    if deed.what == "affected":  # Its `whom` only marks when it ends.
        return locales_of(state, [deed.who.id])
    own = locales_of(state, (each.id for each in (deed.who, *deed.whom)))
    return own or {locale for part in deed.parts for locale in where_it_happens(state, part)}


def with_hearers(state: State, deed: Deed, usual: Collection[Locale]) -> Deed:
    """The deed marked with who hears of it. One that names nobody happens in the `usual` locales."""
    is_from_the_gm = deed.what == "said" and not deed.who.id
    if deed.heard_by is not None or is_from_the_gm or deed.what in _FOR_THE_WHOLE_TABLE or deed.what in _REVERSALS:
        return deed
    locales = where_it_happens(state, deed) or usual
    parts = tuple(with_hearers(state, part, locales) for part in deed.parts)
    return replace(deed, heard_by=hearers(state, locales), parts=parts)


def as_seen_by(state: State, character: CharacterId) -> State:
    """The game as if this player's scene were on stage, and all in any other scene were out of everyone's sight."""
    locale = locale_of(state, character)

    def seen_from_there(who: Character) -> Character:
        is_there = who.apart == locale and (locale is not None or not who.off_stage)
        return replace(who, off_stage=not is_there, apart=None)

    is_fight_elsewhere = state.turn is not None and locale_of_the_fight(state) != locale
    return replace(
        state,
        scene=state.scene if locale is None else state.apart.get(locale),
        apart={},
        routines={key: each for key, each in state.routines.items() if locale in locales_of_routine(state, each)},
        characters={key: seen_from_there(who) for key, who in state.characters.items()},
        # Its rounds do not tick on their clock until it is over.
        shown_turn=Turn(round=1, who=NO_ONE) if is_fight_elsewhere else state.shown_turn,
    )


def people_at(state: State, locale: PageId, npc: bool = False) -> list[Character]:
    """The heroes in a scene that is off stage, or the NPCs."""
    return [who for who in state.characters.values() if who.apart == locale and who.npc == npc]


def heroes_elsewhere(state: State, seat: Seat) -> tuple[str, ...]:
    """The names of those of the party who are not in this seat's scene, which is all that a player knows of them."""
    if not state.apart:
        return ()
    locale = None if seat.is_gm else locale_of(state, seat.character)
    return tuple(who.name for who in state.characters.values() if not who.npc and who.apart != locale)
