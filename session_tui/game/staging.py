"""Moving people and the stage from scene to scene, and telling each player who has come and gone where they are."""

from collections.abc import Collection, Mapping

from session_tui.game import earshot, roster
from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import Deed, actors, given
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE, NO_PAGE, NO_ZONE, CharacterId, PageId
from session_tui.game.model.notebook import EVERYONE, WITH_PARTY, Stage
from session_tui.game.notebook.pages import Notebook, stage_of
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.game.transaction import Transaction
from session_tui.structs import replace

Scenes = Mapping[CharacterId, PageId]


def restage(tx: Transaction, present: PageId, moves: Scenes) -> None:
    """Put that scene on stage, and move these characters. All others stay, but for those who follow the party."""
    state = tx.state
    was = {key: earshot.scene_of(state, who) for key, who in state.characters.items()}
    now = _with_followers(state, was, moves, present)
    attended = {now[key] for key, who in state.characters.items() if not who.npc}
    _leave_the_fight(tx, was, now, attended | {present})
    before = state.draft()
    state.scene = _stage(tx, before, present) if present else None
    state.apart = {page: _stage(tx, before, page) for page in sorted(attended - {present})}
    for key, who in before.characters.items():
        scene, apart = moves.get(key, who.scene) if who.npc else NO_PAGE, now[key] if now[key] in state.apart else None
        zone = who.zone if now[key] == was[key] else NO_ZONE
        if (moved := replace(who, scene=scene, off_stage=now[key] != present, apart=apart, zone=zone)) != who:
            tx.update(moved)
    coming = [who for key, who in before.characters.items() if who.unseen and not tx.character(key).unseen]
    kinds = [who.copy_of for who in coming]
    for who in coming:
        roster.rename_for_players(tx, who.id, kinds.count(who.copy_of) > 1)
    is_split = bool(before.apart or state.apart)
    with tx.openly():
        with tx.secretly(is_split):
            _tell_the_stage(tx, before)
        if is_split:
            _tell_each_group(tx, was, now)
    tx.locales = set()
    _warn_of_parted_helpers(tx, before)


def _warn_of_parted_helpers(tx: Transaction, before: State) -> None:
    for task in (each for each in tx.state.tasks.values() if each.is_open):
        for who in (*task.partners, *task.check.aid):
            if tasks.is_parted(tx.state, task, who) and not tasks.is_parted(before, task, who):
                helper, worker = tx.character(who).name, tx.character(task.who).name
                tx.warn_sender(f"{helper} gives no help with {task.title} while away from {worker}.")


def _with_followers(state: State, was: Scenes, moves: Scenes, present: PageId) -> Scenes:
    """The party's companions and the benched go along when the last who play leave their scene."""
    now = {**was, **{key: present if scene == WITH_PARTY else scene for key, scene in moves.items()}}
    leaders = [key for key, who in state.characters.items() if not (who.npc or who.benched)]
    led = {now[key] for key in leaders}
    for key, who in state.characters.items():
        is_follower = who.scene == WITH_PARTY if who.npc else who.benched
        if is_follower and key not in moves and was[key] not in led:
            alone = present if who.npc else was[key]
            now[key] = next((now[each] for each in leaders if was[each] == was[key]), alone)
    return now


def _leave_the_fight(tx: Transaction, was: Scenes, now: Scenes, played: Collection[PageId]) -> None:
    """The fight stays where it is, unless all in it go the same way."""
    if order := tx.state.order:
        ground = now[order[0]] if len({now[key] for key in order}) == 1 else was[order[0]]
        roster.withdraw_from_fight(tx, [key for key in order if now[key] != ground or ground not in played])


def _stage(tx: Transaction, before: State, page: PageId) -> Stage:
    if not page:
        return Stage(page=NO_PAGE, title="")
    if before.scene and before.scene.page == page:
        return before.scene
    return before.apart.get(page) or stage_of(Notebook(tx).index.by_id[page])


def _tell_the_stage(tx: Transaction, before: State) -> None:
    state = tx.state
    if earshot.present_scene(state) != earshot.present_scene(before):
        _tell_scene(tx, state.scene)
    changed = [who for key, who in state.characters.items() if who.off_stage != before.characters[key].off_stage]
    if leaving := [who for who in changed if who.off_stage]:
        tx.record(Deed("went", whom=actors(leaving)))
    if coming := [who for who in changed if not who.off_stage and not who.hidden]:
        tx.record(Deed("came", whom=actors(coming)))


def _tell_scene(tx: Transaction, stage: Stage | None) -> None:
    """Each player is told the title that they were shown, if any."""
    if stage is None:
        tx.record(Deed("scene-over"))
        return
    titles = dict.fromkeys(map(stage.title_for, stage.readers))
    told = dict.fromkeys(titles, () if EVERYONE in stage.readers else stage.readers)
    if len(told) > 1:
        party = [key for key, who in tx.state.characters.items() if not who.npc]
        told = {title: to for title in told if (to := tuple(who for who in party if stage.title_for(who) == title))}
    for index, (title, to) in enumerate((told or {"": ()}).items()):
        facts = given(shown_as=title)
        tx.record(Deed("scene", name=stage.title, ref=stage.page, facts=facts, to=to, players_only=index > 0))


def _tell_each_group(tx: Transaction, was: Scenes, now: Scenes) -> None:
    """A group is the heroes who went the same way, or stayed in the same place. A mere cut tells them nothing."""
    groups: dict[tuple[PageId, PageId], list[Character]] = {}
    for key, who in tx.state.characters.items():
        if not who.npc:
            groups.setdefault((was[key], now[key]), []).append(who)
    playing = {who.id for group in groups.values() for who in group if not who.benched}
    visible = [who for who in tx.state.characters.values() if not who.hidden]
    for (start, end), group in groups.items():
        ids = tuple(who.id for who in group)
        heard_by = (*ids, NO_ONE) if playing and playing.issubset(ids) else ids
        stage = tx.state.apart.get(end, tx.state.scene)
        for key in heard_by if start != end else ():
            facts = given(shown_as=stage.title_for(key) if stage else "")
            tx.record_for_players(Deed("scene", facts=facts, heard_by=(key,)))
        lost = [who for who in visible if was[who.id] == start and now[who.id] != end]
        news: dict[Act, list[Character]] = {
            "parted": [who for who in lost if not who.npc],
            "went": [who for who in lost if who.npc],
            "came": [who for who in visible if was[who.id] != start and now[who.id] == end],
        }
        for what, people in news.items():
            if people:
                tx.record_for_players(Deed(what, whom=actors(people), heard_by=heard_by))
