"""The command that changes a task which is under way."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.checks import added_to, require_time_class, to_roll
from session_tui.commands.parameters.moments import OnlyALength
from session_tui.commands.parameters.people import Someone
from session_tui.commands.parameters.tasks import TaskCheckWords, task_named
from session_tui.commands.parameters.titled import OPEN_TASK
from session_tui.commands.parameters.work import Effort
from session_tui.errors import Incomplete, Refusal
from session_tui.game.checks import checking
from session_tui.game.checks.preparing import prepare
from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.downtime import drafting
from session_tui.game.goods.money import price_text
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import MAX_SUCCESSES, Supplies, Task
from session_tui.game.model.ids import NO_ONE, CharacterId, TaskId
from session_tui.game.plans.plan import Plan
from session_tui.game.rolls import narration
from session_tui.game.tasks import tasks
from session_tui.game.tasks.products import materials_of, supplies_for
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.declaring import ANYWHERE, Form, Key, Label
from session_tui.grammar.kinds import Choice, Flag, OneOf, Several, WholeNumber
from session_tui.grammar.own_words import NewName
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import listed, signed

MAX_PROGRESS = 10**12
MAX_WORDS_TAKEN_AWAY = 30
_OWN_WORD = Choice("word on this task", lambda at: task.check.words if (task := task_named(at)) else (), "WORD")


def _terms(call: Call, task: Task) -> dict[str, str]:
    """What `set` can change of a task, in words."""
    plan = tasks.plan_task(call.tx.state, call.rules, task)
    return {
        "title": task.title,
        "worker": plan.who.name,
        "check": plan.title,
        "target": narration.target_text(plan),
        "modifier": " ".join([signed(plan.modifier), *(term.text for term in plan.terms if not term.value)]),
        "words": " ".join(task.check.words),
        "with": listed(call.tx.character(who).name for who in task.partners),
        "makes": task.makes,
        "pieces": f"{task.made} of {task.pieces}",
        "aid": listed(helper.who.name for helper in plan.aid),
        "attempt": long_span(task.length),
        "worked": long_span(task.worked) if task.worked else "",
        "for": long_span(task.span) if task.span else "",
        "successes": f"{task.successes} of {task.needed}",
        "progress": f"{task.progress:,} of {task.goal:,}" if task.goal else "",
        "materials": price_text(materials) if (materials := materials_of(plan)) else "",
        "dice": "manual" if task.manual else f"take {task.check.take}" if task.check.take else "rolled",
        "secrecy": "secret" if task.secret else "",
    }


def _due_with_other_materials(call: Call, task: Task, changed: Task, plan: Plan) -> Supplies | None:
    """What is due once the materials have changed. A piece that is paid for stays so."""
    if task.due is None:
        call.tx.warn("The piece under way is already supplied, so use pay for any difference.")
        return None
    return supplies_for(changed, plan)


@verb("set task", "", Form("set"), secret=True)
class ChangeTask(Command, frozen=True, kw_only=True):
    """A task takes the words of task, and who=, title=, aid=none, have= (successes so far), worked=TIME, progress=,
    without=WORD, roll and auto. The word task is needed only if a character has the same name.
    """

    task: Annotated[TaskId, OPEN_TASK]
    who: Annotated[Someone, Key("who", "worker"), Label("Worker")] = NO_ONE
    check: Annotated[Check | None, TaskCheckWords(), ANYWHERE] = None
    effort: Effort = Effort()
    title: Annotated[str, NewName("title"), Key()] = ""
    have: Annotated[int | None, WholeNumber(0, MAX_SUCCESSES), Key(), Label("Successes so far")] = None
    worked: Annotated[
        SpanText | None, OnlyALength("This is how much of an attempt is done"), Key(), Label("Time worked")
    ] = None
    progress: Annotated[int | None, WholeNumber(0, MAX_PROGRESS), Key()] = None
    without: Annotated[
        tuple[str, ...], Several(_OWN_WORD, MAX_WORDS_TAKEN_AWAY, "WORD"), Key(), Label("No longer")
    ] = ()
    manual: Annotated[bool | None, OneOf({"manual": True, "auto": False}), ANYWHERE, Label("Rolls")] = None
    roll: Annotated[bool, Flag(), ANYWHERE, Label("Roll, and do not take 10")] = False

    def run(self, call: Call) -> None:
        tx, task = call.tx, call.tx.state.tasks[self.task]
        if replace(self, force=False, faces=(), totals=()) == ChangeTask(task=self.task):
            keys = ["who=", "aid=", "time=", "worked=", "have=", "title="]
            raise Incomplete(
                "Nothing is changed yet.",
                keys,
                advice=f"Give what to change: {', '.join(keys)}, a target or a modifier.",
            )
        changed = self._changed(call, task)
        if changed.participants != task.participants and changed.status == "working":
            changed = replace(changed, status="queued")
        tx.state.tasks[task.id] = changed
        if len({(each.who, each.manual, each.worked, each.length) for each in (task, changed)}) > 1:
            tasks.withdraw_request(tx.state, task)
        tasks.assign_work(tx, quiet=task.id)
        plan = tasks.plan_task(tx.state, call.rules, changed)
        tasks.warn_if_hopeless(tx, changed, plan)
        was, now = (_terms(call, each) for each in (task, changed))
        shifts = tuple(Shift(key, was[key] or None, now[key] or None) for key in now if was[key] != now[key])
        tasks.record(tx, changed, Deed("task-changed", shifts=shifts))
        with tx.secretly(True):
            tasks.record(tx, changed, tasks.terms(changed, plan))

    def _plan(self, call: Call, task: Task, who: CharacterId) -> Plan:
        """The plan for the task's check, with these words."""
        old = task.check
        words = tuple(word for word in old.words if word not in self.without)
        base = replace(old, words=words, take=None if self.roll else old.take)
        if self.check and self.check.modifiers:  # They are what the task has from now on, so +2 twice is not +4.
            base = replace(base, modifiers=())
        if self.check and self.check.bonus_dice:
            base = replace(base, bonus_dice=())
        if self.check and self.check.aid == (who,):
            raise Refusal(f"{call.tx.character(who).name} needs someone else to give aid.")
        check = to_roll(call, added_to(call.rules, base, self.check)).without_aid_of(who)
        check = replace(check, modifiers=tuple(filter(None, check.modifiers)))
        require_time_class(call.rules, check)
        is_open = old.open_target and (self.check is None or self.check.target is None)
        # What the rules allowed, or the GM forced, at the start is not asked again.
        is_same_question = (who, check.aid, check.take, check.use) == (task.who, old.aid, old.take, old.use)
        return prepare(call.tx, who, replace(check, open_target=is_open, forced=is_same_question), "task")

    def _changed(self, call: Call, task: Task) -> Task:
        tx, effort, who = call.tx, self.effort, self.who or task.who
        if self.title:
            drafting.require_free_title(call.known, self.title, task.id)
        if effort.pieces is not None and effort.pieces <= task.made:
            raise Refusal(f"The count must be more than the {task.made:,} that {task.title} has made.")
        if self.progress is not None and task.goal is None:
            raise Refusal(f"{task.title} counts successes, not progress.", advice="Use have=N or worked=TIME.")
        worked = call.seconds(self.worked, may_be_nothing=True) if self.worked else task.worked
        timed = effort.timed(call, replace(task, worked=worked))
        before, plan = tasks.plan_task(tx.state, call.rules, task), self._plan(call, timed, who)
        named = effort.partners
        changed = replace(
            timed,
            who=who,
            title=self.title or task.title,
            check=checking.allowed(plan),
            secret=task.secret or tx.secret,
            partners=task.without(who).partners if named is None else drafting.partners_of(tx, who, named),
            makes=task.makes if effort.makes is None else effort.makes,
            pieces=effort.pieces or task.pieces,
            successes=task.successes if self.have is None else self.have,
            progress=task.progress if self.progress is None else self.progress,
            manual=task.manual if self.manual is None else self.manual,
        )
        if changed.partners != task.partners:
            drafting.require_able_partners(tx, changed)
        if changed.check.materials != task.check.materials:
            changed = replace(changed, due=_due_with_other_materials(call, task, changed, plan))
        same_need = plan.scope.number_or(plan.use.successes, 1) == before.scope.number_or(before.use.successes, 1)
        changed = tasks.shaped(tx, changed, plan, effort.successes or (task.needed if same_need else None))
        changed = replace(changed, length=task.length if plan.duration == before.duration else changed.length)
        if changed.span is None and changed.goal is None and changed.successes >= changed.needed:
            raise Refusal(f"That leaves {task.title} nothing to roll for. Complete it with finish.")
        return replace(changed, worked=min(worked, changed.attempt_length))
