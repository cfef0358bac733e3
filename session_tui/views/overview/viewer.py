"""Putting together one seat's view of the table."""

from session_tui.game import earshot
from session_tui.game.calendar import calendar_of, full_moment
from session_tui.game.characters import actions
from session_tui.game.model.bestiary import Encounter
from session_tui.game.model.requests import HitRequest, ReactionRequest, ResistRequest
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.game.time.repeats import how_often
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import with_count
from session_tui.views.goods import holdings_view
from session_tui.views.known import known_state
from session_tui.views.model import (
    Backstage,
    EncounterView,
    RecipeView,
    ReminderView,
    RoutineView,
    SceneApartView,
    Surroundings,
    TableView,
    TotalView,
)
from session_tui.views.overview import people
from session_tui.views.overview.waiting import request_view
from session_tui.views.overview.work import WorkViews
from session_tui.views.powers import briefing
from session_tui.views.zones import zone_views


class Viewer:
    """Builds the views of one seat, one after another."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._work, self._proposed = WorkViews(seat.is_gm), WorkViews(seat.is_gm)
        self._people = people.CharacterViews(seat.is_gm)

    def view(self, real: State, rules: Ruleset, around: Surroundings) -> TableView:
        for_gm, state = self.seat.is_gm, known_state(real, rules, self.seat)
        calendar = calendar_of(state, rules)
        return TableView(
            around=around if for_gm or not around.relay else replace(around, relay="", relay_text=""),
            ruleset=rules.name,
            clock=state.clock,
            date=full_moment(calendar, state.clock),
            calendar=calendar,
            scene=state.scene.title if state.scene else "",
            elsewhere=earshot.heroes_elsewhere(real, self.seat),
            characters=self._people.of(state, rules),
            fight=people.fight_view(state, rules),
            zones=zone_views(state, for_gm),
            is_waiting=actions.is_waiting(state, self.seat.character),
            tasks=self._work.of_tasks(state, rules),
            proposed=self._proposed.of_proposed_tasks(state, rules),
            contests=self._work.of_contests(state, rules),
            requests=tuple(request_view(state, rules, request, for_gm) for request in state.requests.values()),
            stash=holdings_view(rules, state.stash),
            routines=tuple(
                RoutineView(id=r.id, title=r.title, period=r.period, due=r.due, how_often=how_often(r))
                for r in state.routines.values()
            ),
            recipes=tuple(
                RecipeView(id=r.id, title=r.title, needs=", ".join(map(with_count, r.needs, r.needs.values())))
                for r in state.recipes.values()
            ),
            backstage=_backstage(state, rules) if for_gm else None,
        )


def encounter_text(encounter: Encounter) -> str:
    return ", ".join(
        with_count(group.name, group.count) + (" (hidden)" if group.hidden else "") for group in encounter.groups
    )


def _backstage(state: State, rules: Ruleset) -> Backstage:
    marked = (state.tasks, state.contests, state.requests, state.routines, state.recipes)
    return Backstage(
        secret=frozenset(
            [key for key, who in state.characters.items() if who.hidden]
            + [
                key
                for collection in marked
                for key, each in collection.items()
                if each.secret and not isinstance(each, HitRequest | ResistRequest | ReactionRequest)
            ]
        ),
        secret_effects={
            key: people.effect_views(state, rules, secret)
            for key, who in state.characters.items()
            if who.effects and (secret := [effect for effect in who.effects if effect.secret])
        },
        off_stage=frozenset(key for key, who in state.characters.items() if who.off_stage),
        apart=tuple(
            SceneApartView(
                id=key,
                title=stage.title,
                heroes=tuple(who.id for who in earshot.people_at(state, key, npc=False)),
                npcs=tuple(who.id for who in earshot.people_at(state, key, npc=True)),
            )
            for key, stage in state.apart.items()
        ),
        initiative={key: fighter.initiative for key, fighter in state.combatants.items()},
        briefing=briefing(state, rules, state.characters[state.turn.who]) if state.turn else (),
        totals=tuple(
            TotalView(id=t.id, title=t.title, total=t.total, source=t.source, opposed_by=t.opposed_by)
            for t in state.totals.values()
        ),
        reminders=tuple(
            ReminderView(id=each.id, text=each.title, due=each.due)
            for each in sorted(state.reminders.values(), key=lambda reminder: reminder.due)
        ),
        encounters=tuple(
            EncounterView(
                id=each.id,
                title=each.title,
                text=encounter_text(each),
                groups=tuple((g.name, g.count, g.hidden) for g in each.groups),
            )
            for each in state.encounters.values()
        ),
        heading=state.heading,
    )
