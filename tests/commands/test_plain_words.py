"""Away from the prompt, nothing speaks of keys such as price=, or of names such as slot1."""

import random
import re

import pytest

from session_tui import lobby
from session_tui.commands.dialogs.model import Draft
from session_tui.commands.offers.model import Thing
from session_tui.commands.reply import Reply
from session_tui.game.seat import GM
from session_tui.rules.load import SHIPPED
from support.dialogs import Filling, random_answer, things_in
from support.game import Game

TYPED_ONLY = re.compile(r"[a-z]=|slot[0-9]|\b[a-z]{3}-save\b|[Aa]dd force|\bWHO\b")
LEAVES_THE_GAME = re.compile(r"(import|export|host|invite|rules|paste|odds)\b")


def texts_in_dialog(view):
    yield from (view.title, view.error, *view.outlook, *view.warnings)
    for field in view.fields:
        yield from (field.label, field.hint, field.error)
        yield from (text for each in field.options for text in (each.label, each.note))


def texts_in_reply(table, seat, line):
    """Nothing is saved, so that each entry meets the same game."""
    call = table.work_out(seat, line)
    reply = (call if isinstance(call, Reply) else table._reply(call)).for_a_menu()
    # The log's row for a step that is taken back has its gist. Only its details quote the line.
    return [reply.error or "", *reply.warnings, *(reply.text if not line.startswith("retract") else ())]


def walk(game, connection, chance):
    """All that is shown by each kind of entry, by its dialog as it is filled in at random, and by its reply."""
    entries = {}
    for thing in things_in(game):
        for each in connection.menu([thing]):
            yield from (each.label, each.odds)
            entries.setdefault((each.name, each.draft.command, thing.sort == "power" and thing.key), each)
    for entry in entries.values():
        answers, line = {}, entry.line
        for more in range(3 if entry.needs_dialog else 0):
            view = connection.dialog(entry.draft, answers)
            yield from texts_in_dialog(view)
            line = view.line or line
            wanted = [each for each in view.fields if each.error or (each.is_required and not each.value)]
            for field in (*wanted, *chance.sample(view.fields, min(more, len(view.fields)))):
                answers[field.name] = random_answer(chance, field).replace("=", " ").replace("force", "Rope")
        if line and not LEAVES_THE_GAME.match(line):
            yield from texts_in_reply(game.table, connection.seat, line)


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_no_menu_dialog_or_reply_in_a_demo_speaks_of_keys(ruleset):
    game, chance = Game(lobby.create_demo(ruleset)), random.Random(ruleset)
    hero = next(who.name for who in game.state.characters.values() if not who.npc)
    shown = set()
    for _ in ("in a fight", "after it"):
        shown |= {text for seat in (None, hero) for text in walk(game, game.connect(seat), chance)}
        game.send("end")
    game.close()
    assert len(shown) > 500
    assert sorted(filter(TYPED_ONLY.search, shown)) == []


def test_the_advice_is_for_the_prompt_and_the_cause_goes_beside_its_field(game):
    typed = game.table.send(GM, "buy Mira Kazoo")
    assert typed.error == "No price is known for Kazoo. Give price=."
    assert typed.for_a_menu().error == "No price is known for Kazoo."
    buying = next(e for e in game.connect().menu([Thing("stash", game.id_of("Mira"))]) if e.label == "Buy")
    dialog = Filling(game, buying.draft)
    dialog.put(dialog.view.fields[0].label, "Kazoo")
    assert dialog.view.outlook == ("No price is known for Kazoo.",)
    assert not dialog.field("Price of one").is_folded


def test_passing_time_says_what_upkeep_will_cost(new_game):
    game = new_game(
        "add Mira purse=9gp\nadd Brann purse=9gp\nnpc Orc +1\nevery 1d pay party -1gp\nevery 1d pay Orc -1gp"
    )
    assert "upkeep 6 gp" in " ".join(game.connect().preview("advance 3d").lines)
    game.do("advance 3d")
    assert [who.purse for who in game.state.characters.values() if not who.npc] == [{"gp": 6}] * 2


def test_loot_takes_rolled_coins(new_game):
    game = new_game("add Mira purse=0gp")
    Filling(game, Draft("EnterLoot")).put("Rolled coins", "2d6").put("Coin", "sp").put("d6 no. 1", "6").put(
        "d6 no. 2", "5"
    ).send()
    assert game.state.characters[game.id_of("Mira")].purse["sp"] == 11


def test_a_player_who_challenges_another_can_give_a_real_die(game):
    mira, brann = game.connect("Mira"), game.connect("Brann")
    brann.listen(lambda *_: None)
    entry = next(e for e in mira.menu([Thing("character", game.id_of("Brann"))]) if e.name == "character.contest")
    dialog = Filling(game, entry.draft, "Mira")
    (box,) = dialog.labels("die")
    dialog.put(box, "17").send()
    (request,) = game.state.requests.values()
    assert request.faces == ((17, game.id_of("Mira")),)
    assert any("typed 17" in line for line in game.table.send(brann.seat, "answer").text)
