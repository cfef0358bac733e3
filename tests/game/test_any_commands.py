"""Seeded runs of every kind of command, from the GM's seat and from players'."""

import pytest

from session_tui.commands import prompting
from session_tui.game.seat import GM
from session_tui.text import clean
from support.improviser import Improviser
from support.seeds import RUNS

pytestmark = pytest.mark.usefixtures("capped")

START = "add Ada level=3 hp=10\nadd Björn level=3 hp=10\nnpc Goblin x2 +1 hp=7 ac=12"


def assert_sound(state):
    assert set(state.order) == set(state.combatants) <= set(state.characters)
    assert len(state.order) == len(state.combatants)
    assert (state.turn.who in state.order) if state.turn else not state.order
    assert len({who.name for who in state.characters.values()}) == len(state.characters)
    at_work = [
        hand
        for task in state.tasks.values()
        if task.status == "working" and task.keeps_busy
        for hand in task.participants
    ]
    assert len(at_work) == len(set(at_work))
    assert all(0 <= task.worked <= task.length for task in state.tasks.values())
    assert all(request.who in state.characters for request in state.requests.values())


def look_from_every_seat(game, turn):
    """Sheets are slow to work out, so the seats take the characters in turn."""
    party = [who.name for who in game.state.characters.values() if not who.npc]
    for place, name in enumerate([None, *party[:2]]):
        seat = game.connect(name)
        view = seat.view()
        assert (view.backstage is None) == (name is not None)
        if seen := list(view.characters.values()):
            who = seen[(turn + place) % len(seen)]
            assert (seat.sheet(who.id) is None) == (who.npc and name is not None)


@pytest.mark.parametrize(("seed", "ruleset"), RUNS)
def test_nothing_crashes_refusals_change_nothing_and_undo_restores(new_game, ruleset, seed):
    game = new_game(START, ruleset, seed)
    improviser, accepted = Improviser(game, seed), 0
    for step in range(400):
        line, before = improviser.line(), game.table.campaign.head
        prompting.preview(game.table, GM, line)
        assert game.table.campaign.head == before
        reply, after = game.send(line), game.table.campaign.head
        accepted += reply["ok"]
        assert reply["ok"] or after == before, line
        assert_sound(after.state)
        if after.undo[-1:] == (after.seq,) and after.seq > before.seq:
            game.do("undo")
            assert game.state == before.state, line
            assert list(game.state.characters) == list(before.state.characters)
            game.do("redo")
            assert game.state == after.state, line
        if step % 10 == 0:
            look_from_every_seat(game, step // 10)
        if step % 50 == 0:
            head = game.table.campaign.head
            game.reopen()
            assert game.table.campaign.head == head
    assert accepted > 120


@pytest.mark.parametrize(("seed", "ruleset"), RUNS)
def test_mangled_lines_get_a_clean_reply_a_preview_and_completions(new_game, ruleset, seed):
    game = new_game(START, ruleset, seed)
    improviser = Improviser(game, seed)
    for _ in range(150):
        game.send(improviser.line())
        line = improviser.mangled()
        prompting.preview(game.table, GM, line)
        prompting.Completer(game.table, GM).complete(line)
        reply = game.send(line)
        assert reply["ok"] or reply["error"]
        assert all(text == clean(text) for text in [*reply["text"], *(reply["error"] or "").splitlines()]), line
