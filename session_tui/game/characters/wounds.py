"""Wounds: taking them, the work that they break, and their treatment and healing."""

from collections import Counter

from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of, when
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.changes import NewWound
from session_tui.game.model.characters import Character, Wound
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import Task
from session_tui.game.model.ids import CharacterId
from session_tui.game.plans.legality import why_unable
from session_tui.game.plans.plan import plan_check
from session_tui.game.rolls import narration, rolling
from session_tui.game.sheets import modifiers, sheet
from session_tui.game.sheets.skills import is_in_rules, named_check, skill_and_use
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.formula import fill
from session_tui.rules.model import Ruleset
from session_tui.structs import replace

MAX_WOUNDS = 50


def as_struck(rules: Ruleset, blow: NewWound, attack: Check) -> NewWound:
    """The wound that an attack gives, which one of its words can turn into another kind."""
    kinds = rules.health.wounds
    other = next((key for key, kind in kinds.items() if kind.word in attack.words), "")
    return replace(blow, kind=other, penalty=kinds[blow.kind].penalty) if other and blow.kind in kinds else blow


def inflict(tx: Transaction, blow: NewWound) -> None:
    character, kind = tx.character(blow.who), tx.rules.health.wounds.get(blow.kind)
    if kind is None:
        raise Refusal(f"{tx.rules.name} has no {blow.kind} wound.")
    if len(character.wounds) >= MAX_WOUNDS:
        raise Refusal(f"A character can have at most {MAX_WOUNDS} wounds.")
    penalty = kind.penalty if blow.penalty is None else blow.penalty
    seconds = tx.span(_span(tx, character, kind.heals, penalty=penalty))
    wound = Wound(kind=blow.kind, penalty=penalty, taken=tx.state.clock, heals=tx.state.clock + seconds)
    tx.update(replace(tx.character(blow.who), wounds=(*character.wounds, wound)))
    tx.record(Deed("wounded", actor(character), how=blow.kind, amount=penalty, seconds=seconds))
    roll_to_keep_focus(tx, blow.who, blow.dr)


def _span(tx: Transaction, who: Character, template: str, **known: int) -> str:
    """A wound's time with its formulas worked out. A high ability can shorten it to nothing, but not below."""
    basics = sheet.basics(tx.rules, modifiers.as_changed(tx.rules, who))
    span = fill(template, lambda name: known[name] if name in known else basics(name), tx.rules.tables)
    return "0s" if span.startswith("-") else span


def focus_at_risk(state: State, rules: Ruleset, who: CharacterId) -> list[Task]:
    """The tasks that a wound can break: those that need focus, and those begun in the fight."""
    return [
        task
        for task in (state.tasks.values() if rules.health.keep_focus else ())
        if task.who == who and task.status == "working" and is_in_rules(rules, task.check)
        if task.in_fight or skill_and_use(rules, task.check)[1].focus
    ]


def roll_to_keep_focus(tx: Transaction, who: CharacterId, dr: int | None) -> None:
    """After harm with this damage rating. A failure breaks the work that is at risk."""
    rules, state = tx.rules, tx.state
    at_risk = focus_at_risk(state, rules, who)
    if not at_risk or dr is None or why_unable(rules, tx.character(who)):
        return
    character = tx.character(who)
    check = replace(named_check(rules, rules.health.keep_focus), numbers={"dr": dr})
    with tx.secretly(character.npc or all(task.secret for task in at_risk)):
        roll = rolling.throw(tx, plan_check(state, rules, character, check, "prelude"), main=True)
        narration.narrate(tx, roll)
        for task in at_risk if not roll.success else ():
            state.tasks[task.id] = replace(task, successes=0, worked=0)
            tx.record(Deed("task-broken", actor(character), name=task.title, ref=task.id), task.secret)


def _most_in_need(tx: Transaction, wounds: list[Wound]) -> Wound:
    """The worst that is not yet treated, or else the worst."""
    kinds = [key for key, kind in tx.rules.health.wounds.items() if not kind.word]

    def need(wound: Wound) -> tuple[bool, int, int]:
        severity = kinds.index(wound.kind) if wound.kind in kinds else -1
        return not (wound.treated or wound.saved), severity, wound.heals + wound.saved

    return max(wounds, key=need)


def treat(tx: Transaction, who: CharacterId, margin: int, named: str = "") -> None:
    """Only a wound's best treatment counts. `named` is the kind of wound that it is for."""
    patient = tx.character(who)
    candidates = [wound for wound in patient.wounds if named in ("", wound.kind)]
    if not candidates:
        tx.record(Deed("untreatable", actor(patient), how=named))
        return
    wound = _most_in_need(tx, candidates)
    kind = tx.rules.health.wounds.get(wound.kind)
    heals, saved = tx.state.clock, wound.saved
    if kind and kind.treatment:
        saved = max(saved, tx.span(_span(tx, patient, kind.treatment, margin=margin)))
        heals = wound.heals + wound.saved - saved
    wounds = list(patient.wounds)
    wounds[wounds.index(wound)] = replace(wound, heals=heals, saved=saved, treated=True)
    tx.update(replace(tx.character(who), wounds=tuple(wounds)))
    if heals > tx.state.clock:
        date = when(calendar_of(tx.state, tx.rules), tx.state.clock, heals)
        tx.record(Deed("treated", actor(patient), how=wound.kind, date=date, seconds=max(0, wound.heals - heals)))
    heal_due(tx, who)


def heal_due(tx: Transaction, who: CharacterId) -> None:
    character = tx.character(who)
    remove(tx, who, [wound for wound in character.wounds if wound.heals <= tx.state.clock])


def remove(tx: Transaction, who: CharacterId, healed: list[Wound]) -> None:
    character = tx.character(who)
    left = list(character.wounds)
    for wound in healed:
        left.remove(wound)
    if healed:
        tx.update(replace(character, wounds=tuple(left)))
    for kind, count in Counter(wound.kind for wound in healed).items():
        tx.record(Deed("mended", actor(character), how=kind, amount=count))
