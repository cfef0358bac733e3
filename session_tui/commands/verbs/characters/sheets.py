"""The verb that changes a sheet, and that hands a task on to be changed."""

from collections.abc import Sequence

from session_tui import names
from session_tui.commands.call import GROUPS, Call
from session_tui.commands.parsing.own_words import read_name
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.commands.verbs.characters.field_words import TypedField, new_values, read_fields, read_steps
from session_tui.commands.verbs.downtime.task_changes import change_task
from session_tui.commands.verbs.downtime.task_words import open_tasks
from session_tui.commands.verbs.story.page_words import read_scene
from session_tui.errors import Incomplete, Refusal
from session_tui.game.characters import counts, fields, health, limits, roster
from session_tui.game.characters.model import Character
from session_tui.game.characters.steps import entries_in, is_a_list
from session_tui.game.deeds.model import Deed, Shift, actor
from session_tui.game.notebook.pages import Notebook
from session_tui.game.requests import changes
from session_tui.game.requests.model import SheetEdit
from session_tui.text import listed

MAX_LIKE_A_MODIFIER = 5


def filled_in(call: Call, who: Character, given: Sequence[TypedField], is_new: bool = True) -> Character:
    """The sheet with these fields set, if the rules allow it."""
    tx = call.tx
    values = new_values(call, who, given, read_steps(call, who, given, is_new))
    after = fields.with_fields(call.rules, who, values, tx.roller("hit points"))
    limits.require_allowed(tx, after, None if is_new else who)
    _warn_of_low_scores(call, after, [each.key for each in given if is_new or not each.is_signed])
    return after


def _warn_of_low_scores(call: Call, who: Character, keys: Sequence[str]) -> None:
    """A beast may well have Int 2, but a hero's 3 is likelier meant as +3."""
    typed = {key: who.abilities[key] for key in keys if key in who.abilities}
    if call.rules.abilities.are_scores and not who.npc and typed and max(typed.values()) <= MAX_LIKE_A_MODIFIER:
        low = listed(f"{key} {score}" for key, score in typed.items())
        call.tx.warn(f"In {call.rules.name} an ability is a score, where 10 is average, so {low} would be very poor.")


@verb("set WHO|TITLE FIELD=VALUE...", "set Mira level=6", aliases=("edit",), secret=True, access="players")
def set_(call: Call) -> None:
    """Change a sheet or a task.

    A sheet takes name=, in=SCENE and the fields of add. An empty value clears a field, and max-hp= changes the maximum
    without healing the damage. A sign changes a count, as in level=+1; for a negative value, write ac="-1". += and -=
    change a list, as in gear+=climb. A task takes any word of task, and who=, title=, aid=none, have= (successes so
    far), worked=TIME, progress=, without=WORD, roll and auto. Write set task TITLE if a character has the same name. A
    player's set me is a proposal.
    """
    if not call.seat.is_gm:
        _propose_sheet(call)
        return
    words, tasks = call.words, {task.id: task for task in open_tasks(call)}
    first = words.take("a character or a task", [*call.name_options(groups=True), *(t.title for t in tasks.values())])
    titles = [(task.title, key) for key, task in tasks.items()]
    if first.keyword == "task" and words and not call.is_someone(first):
        change_task(call, call.take_titled(tasks.values(), "task under way"))
    elif names.matches(first.text, titles) and not is_spelt_out(call, first):
        key = names.pick(first.text, [*titles, *call.names], "character or task")
        if key in tasks:
            change_task(call, tasks[key])
        else:
            _set_sheets(call, [key])
    else:
        _set_sheets(call, call.characters(first))


def _propose_sheet(call: Call) -> None:
    """Dice are rolled now, so that the GM accepts the very numbers that they are shown."""
    call.words.offer(() if call.words else ["me"])
    if (first := call.words.peek()) and not first.key:
        if not call.is_someone(first):
            call.require_gm("set on anything but your own sheet")
        call.require_own(call.take_characters())
    if own := next((word.key for word in call.words if word.key in ("name", "in")), None):
        call.require_gm(f"{own}=")
    before, given = call.known.characters[call.seat.character], read_fields(call)
    if not given:
        raise Incomplete("Give a FIELD=VALUE to change.")
    if private := next((each.key for each in given if each.key in fields.PRIVATE_FIELDS), None):
        call.require_gm(f"{private}=")
    steps = read_steps(call, before, given, is_new=False)
    values = dict(new_values(call, before, given, steps))
    after = fields.with_fields(call.rules, before, values.items(), call.tx.roller("hit points"))
    limits.require_allowed(call.tx, after, before)
    if after == before:
        raise Refusal("Your sheet already says so.")
    points = {
        "hp": fields.fields_of(call.rules, after).get("hp", ""),
        "max-hp": "" if after.max_hp is None else str(after.max_hp),
    }
    edited = {key: points.get(key, text) for key, text in values.items()}
    steps = {key: step for key, step in steps.items() if key in edited}
    changes.bring_about(call.tx, [SheetEdit(who=before.id, fields=edited, steps=steps)])


def is_spelt_out(call: Call, word: Word) -> bool:
    return word.keyword in GROUPS or call.is_full_name(word)


def _changes(call: Call, before: Character, after: Character) -> tuple[Shift, ...]:
    """Each field that differs."""
    was, now = fields.fields_of(call.rules, before), fields.fields_of(call.rules, after)

    def shown(who: Character, written: dict[str, str], key: str) -> str:
        implied = counts.number_in(call.rules, who, key)
        return written.get(key, "none" if implied is None else str(implied))

    differing = [key for key in now | was if was.get(key) != now.get(key)]
    return tuple(Shift(key, shown(before, was, key), shown(after, now, key)) for key in differing)


def _warn_of_replaced_lists(call: Call, before: Character, after: Character, given: Sequence[TypedField]) -> None:
    for field in given:
        if is_a_list(call.rules, field.key) and not field.is_signed:
            was, now = (entries_in(call.rules, who, field.key) for who in (before, after))
            if was and now and set(was).isdisjoint(now):
                call.tx.warn(
                    f"That replaces {after.name}'s list. To add to it, undo and write {field.key}+={field.text}."
                )


def _set_sheets(call: Call, people: Sequence[str]) -> None:
    tx, name, scene, given = call.tx, call.words.option("name"), read_scene(call), read_fields(call)
    if not given and not name and scene is None:
        raise Incomplete("Give a FIELD=VALUE to change.")
    if name and people[1:]:
        raise Refusal("name= renames one character, so name only one.")
    if tx.secret:
        raise Refusal(
            "Players see the party's sheets, but for notes= and tactics=. A secret effect can carry a modifier."
        )
    if name:
        roster.rename(tx, people[0], read_name(call, [name]))
    if scene is not None:
        pages = Notebook(tx).index.by_id
        title, how = pages[scene].title if scene in pages else "", "party" if scene and scene not in pages else ""
        tx.record(Deed("placed", whom=tuple(map(tx.actor, people)), name=title, how=how))
        roster.place(tx, people, scene)
    for who in people if given else ():
        before = tx.character(who)
        after = tx.state.characters[who] = filled_in(call, before, given, is_new=False)
        health.note_recovery(tx, before, after)
        if before.hp != before.max_hp and after.hp == after.max_hp is not None:
            tx.warn(f"{after.name} was at {before.hp}/{before.max_hp} and is now unhurt. max-hp= keeps the damage.")
        _warn_of_replaced_lists(call, before, after, given)
        tx.record(Deed("edited", actor(after), shifts=_changes(call, before, after)))
