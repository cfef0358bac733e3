"""The parameters that describe long work: all that follows the worker's name in task."""

from typing import TYPE_CHECKING, Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.date_words import UNTIL
from session_tui.commands.parameters.check_vocabulary import CheckPurpose
from session_tui.commands.parameters.checks import AttemptTime, CheckWords, added_to, require_time_class, to_roll
from session_tui.commands.parameters.ingredients import Ingredients
from session_tui.commands.parameters.modifiers import Aims
from session_tui.commands.parameters.moments import KeyedTime
from session_tui.commands.parameters.people import SomeCharacters, first_named
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of, moment
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import MAX_PIECES, MAX_SUCCESSES, Task
from session_tui.game.model.ids import NO_TASK, CharacterId
from session_tui.game.sheets.skills import skill_and_use
from session_tui.game.tasks import schedule, tasks
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.declaring import ANYWHERE, Group, Key, Label, overlaid
from session_tui.grammar.kinds import Count, Flag, Named, OrWord, WholeNumber
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.own_words import NewName
from session_tui.grammar.setting import Context
from session_tui.structs import replace

if TYPE_CHECKING:
    from session_tui.game.downtime.drafting import DraftTask


class ThingAtHand(Named[Scope, str]):
    """An item that the worker could mend or improve."""

    usage, what, noun = "NAME", "an item", "item among the party's"

    def lexicon(self, at: Context[Scope]) -> Lexicon[str]:
        from session_tui.game.downtime import drafting

        worker = first_named(at)
        return Lexicon.of(drafting.things_at_hand(at.scope.known, worker.id) if worker else ())


class WorkCheck(CheckWords):
    """The check that each attempt at some work is rolled with."""

    purpose: CheckPurpose = "work"


def _is_paid_work(at: Context[Scope]) -> bool:
    check: Check | None = at.earlier("check", None)
    return check is not None and check.skill in at.rules.skills and tasks.pays(skill_and_use(at.rules, check)[1])


def _time_to(call: Call, task: Task, date: SpanText) -> int:
    """The seconds to a date from the task's earliest start, as far as this seat knows."""
    known = call.known
    queues = known if task.id in known.tasks else schedule.with_queued(known, [task])
    start, end = schedule.earliest_starts(queues).get(task.id, known.clock), known.clock + call.seconds(date)
    if end <= start:
        calendar = calendar_of(known, call.rules)
        raise Refusal(
            f"Other work or a journey comes first, so this cannot begin until {moment(calendar, start)}.",
            advice="Give a later date, or a length of time.",
        )
    return end - start


class Effort(Group, frozen=True, kw_only=True):
    """How long work takes, how much of it there is, what it makes and who shares it. Each can be changed later."""

    time: Annotated[AttemptTime, Label("Time for an attempt", up_front=True)] = None
    successes: Annotated[int | None, WholeNumber(1, MAX_SUCCESSES), Key(), Label("Successes needed")] = None
    repeats_for: Annotated[
        SpanText | None, KeyedTime(), Key("for", "until"), Label("Keep at it for", up_front=_is_paid_work)
    ] = None
    pieces: Annotated[int | None, Count(MAX_PIECES), ANYWHERE, Label("How many")] = None
    makes: Annotated[str | None, OrWord(NewName(), none=""), Key()] = None
    partners: Annotated[
        tuple[CharacterId, ...] | None, OrWord(SomeCharacters(), none=()), Key("with"), Label("Together with")
    ] = None

    def timed(self, call: Call, task: Task) -> Task:
        """The task with these times, their dice rolled. A date counts from when its people can first be at it."""
        if self.time:
            is_dated = self.time.startswith(UNTIL)
            length = task.worked + _time_to(call, task, self.time) if is_dated else call.seconds(self.time)
            task = replace(task, check=replace(task.check, time=length))
        if not self.repeats_for:
            return task
        if not self.repeats_for.startswith(UNTIL):
            return replace(task, span=call.seconds(self.repeats_for), until=None, ends=None)
        span = task.elapsed + _time_to(call, task, self.repeats_for)
        return replace(task, span=span, until=None, ends=call.clock_after(self.repeats_for))


class WorkDetails(Group, frozen=True, kw_only=True):
    """All that is said of work besides its check."""

    effort: Effort = Effort()
    manual: Annotated[bool, Flag(), ANYWHERE, Label("Ask for each roll")] = False
    item: Annotated[str, ThingAtHand(), Key(), Label("Item to work on")] = ""
    needs: Annotated[Ingredients, Label("Uses up", "Herb")] = {}
    gear_for: Annotated[Aims, Label("Makes gear for")] = ()


class WorkTerms(Group, frozen=True, kw_only=True):
    """A skill, and all else that says how a task is done. The worker is the earlier parameter `who`."""

    check: Annotated[Check, WorkCheck(usage="SKILL [WORDS]"), Label("Skill")]
    details: WorkDetails = WorkDetails()

    def settled(self, scope: Scope) -> Self:
        require_time_class(scope.rules, self.check)
        effort = self.details.effort
        if effort.repeats_for and (effort.successes or effort.pieces):
            extra = "successes=" if effort.successes else "the count"
            raise Refusal(f"for= repeats attempts whatever they bring, so leave out {extra}.")
        return self

    @property
    def people(self) -> tuple[CharacterId, ...]:
        """Everyone whom these words name."""
        named = (*self.check.aid, *self.check.characters.values(), *(self.details.effort.partners or ()))
        return tuple(filter(None, named))

    def with_more(self, scope: Scope, check: Check | None, details: WorkDetails) -> Self:
        """Saved work, with what a line adds to it. `check` is the value of a `MoreCheckWords`."""
        own = self.details
        both = replace(overlaid(own, details), effort=overlaid(own.effort, details.effort))
        both = replace(both, needs=own.needs | details.needs)
        return replace(self, check=added_to(scope.rules, self.check, check), details=both).settled(scope)

    def draft(self, call: Call, title: str, who: CharacterId, makes: str = "") -> "DraftTask":
        """The task that this is for that worker, with its times rolled. `makes` counts unless these words say."""
        from session_tui.game.downtime import drafting

        details, effort = self.details, self.details.effort
        asked = Task(
            id=NO_TASK,
            title=title,
            who=who,
            check=to_roll(call, self.check),
            secret=call.tx.secret,
            length=0,
            manual=details.manual,
            pieces=effort.pieces or 1,
            partners=effort.partners or (),
            makes=makes if effort.makes is None else effort.makes,
            improves=details.item,
            needs=details.needs,
            product_on=details.gear_for,
        )
        return drafting.draft(
            call.tx, call.known, effort.timed(call, asked), effort.successes, effort.makes is not None
        )
