"""Changes that wait as a proposal, as deeds for the narrator to word."""

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.model import NOBODY, Deed, Fact, Shift, actor, actors, given
from session_tui.game.goods import items
from session_tui.game.goods.purses import largest_first
from session_tui.game.model.changes import (
    AnyChange,
    Deal,
    Death,
    FreshStart,
    HitPoints,
    Lessening,
    NewEffect,
    NewTask,
    NewWound,
    Payment,
    PoolChange,
    SheetEdit,
    Stabilizing,
    TemporaryPoints,
    Threat,
    Treatment,
    Withdrawal,
)
from session_tui.game.model.characters import Character
from session_tui.game.model.downtime import Task
from session_tui.game.model.requests import Proposal
from session_tui.game.powers import arsenal, pools
from session_tui.game.sheets.skills import check_title, is_in_rules
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def edit_shifts(state: State, rules: Ruleset, who: Character, edit: SheetEdit) -> tuple[Shift, ...]:
    from session_tui.game.characters import fields, steps  # The launch can do without the grammar.

    written = fields.fields_of(rules, arsenal.with_names(state, who))

    def old(key: str) -> Fact:
        return written.get(key, steps.number_in(rules, who, key))

    values = edit.fields | steps.taken(rules, who, edit.steps)
    values |= {"spells": arsenal.names_for_ids(state, values["spells"])} if "spells" in values else {}
    added = {key: step[1:] for key, step in edit.steps.items() if key == "spells"}
    added |= {} if edit.rolled is None else {"hit die": str(edit.rolled)}
    shifts = (Shift(key, old(key), text or None) for key, text in values.items() if key not in added)
    changed = (each for each in shifts if not (edit.is_level and each.before == each.after))
    return (*changed, *(Shift(f"new {key}", None, text) for key, text in added.items()))


def _new_task(state: State, rules: Ruleset, task: Task) -> Deed:
    partners = actors(state.characters[who] for who in task.partners if who in state.characters)
    is_known = is_in_rules(rules, task.check)
    terms = (tasks.terms(task, tasks.plan_task(state, rules, task)),) if is_known else ()
    facts = given(check=check_title(rules, task.check))
    return Deed("change", whom=partners, name=task.title, how="task", facts=facts, parts=terms)


def _what(state: State, rules: Ruleset, change: AnyChange) -> Deed:
    match change:
        case Payment():
            how = "gets" if change.amount > 0 else "pays"
            return Deed("change", how=how, text=change.why, coins={change.coin: abs(change.amount)})
        case Deal():
            ways = ("gets-item", "uses-item") if change.coins is None else ("buys", "sells")
            how = ways[change.sells]
            item = items.deed_with(rules, "change", state.stash, change.item)
            return replace(item, how=how, coins=largest_first(rules, change.coins or {}), secret=False)
        case Withdrawal() if change.item:
            return replace(items.deed_with(rules, "change", state.stash, change.item), how="takes-item")
        case Withdrawal():
            return Deed("change", how="takes", text=change.why, coins=largest_first(rules, change.coins))
        case NewEffect():
            return Deed("change", how="effect", name=change.effect.name)
        case HitPoints():
            return Deed("change", how="hit-points", amount=change.amount, unseen=change.unseen)
        case Lessening():
            return Deed("change", how="lessening", name=change.name, amount=change.by, seconds=change.seconds)
        case PoolChange():
            rule = pools.rule_of(rules, change.name)
            amount = -change.amount if rule and rule.tally else change.amount
            return Deed(
                "change", how="pool", name=pools.label(rules, rule.name if rule else change.name), amount=amount
            )
        case SheetEdit():
            return Deed("change", how="edit", shifts=edit_shifts(state, rules, state.characters[change.who], change))
        case TemporaryPoints():
            return Deed("change", how="temporary", amount=change.amount)
        case Death():
            return Deed("change", how="death")
        case Threat() if change.passed is not None:
            return Deed("change", how="passes" if change.passed else "fails", name=change.name)
        case Threat():
            lands = tuple(_change(state, rules, each) for each in change.lands)
            return Deed("change", how="save", name=change.name, parts=lands)
        case Stabilizing():
            return Deed("change", how="stabilizing")
        case FreshStart():
            return Deed("change", how="fresh-start")
        case Treatment():
            return Deed("change", how="treatment")
        case NewWound():
            return Deed("change", how="wound", name=change.kind)
        case NewTask():
            return _new_task(state, rules, change.task)


def _change(state: State, rules: Ruleset, change: AnyChange) -> Deed:
    who = state.characters.get(change.who)
    return replace(_what(state, rules, change), who=actor(who) if who else NOBODY)


def as_deed(state: State, rules: Ruleset, proposal: Proposal, what: Act = "proposed") -> Deed:
    facts = given(basis=proposal.basis, typed=proposal.typed, answers=bool(proposal.answers))
    faces = tuple(map(str, proposal.typed_faces))
    facts |= given(source=proposal.source, faces=faces, unpaid=proposal.took_no_action)
    parts = tuple(_change(state, rules, change) for change in proposal.changes)
    return Deed(what, actor(state.characters[proposal.who]), facts=facts, parts=parts)
