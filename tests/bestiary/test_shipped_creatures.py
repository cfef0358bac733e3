from types import SimpleNamespace

import pytest

from session_tui.commands.interpreter import Interpreter
from session_tui.game.bestiary.volumes import MAX_VOLUMES, shipped
from session_tui.game.seat import GM
from session_tui.quoting import quoted
from session_tui.structs import replace


def after(table, state, line):
    """The line's transaction on that state. Nothing is saved, and every die shows its highest face but one."""
    campaign = SimpleNamespace(head=replace(table.campaign.head, state=state), unshelve=table.campaign.unshelve)
    services = SimpleNamespace(
        campaign=campaign, rules=table.rules, bestiary=table.bestiary, binder=table.binder, present=frozenset()
    )
    return Interpreter(services, GM, lambda sides: max(1, sides - 1)).run(line).tx


def found(game, text):
    return [each["name"] for each in game.do(f"bestiary {text}")["bestiary"]]


@pytest.mark.parametrize(("ruleset", "count"), [("5e", 330), ("d20-3.5", 443)])
def test_every_creature_uses_every_one_of_its_actions(new_game, ruleset, count):
    game = new_game("npc Dummy +0 ac=1 hp=9000", ruleset)
    dummy, entries = game.id_of("Dummy"), shipped(ruleset).creatures
    assert len(entries) == count
    for entry in entries:
        spawned = after(game.table, game.state, f"spawn {quoted(entry.name)} average")
        who = next(each for each in spawned.state.characters.values() if each.id != dummy)
        assert (who.hp, spawned.warnings) == (int(entry.fields["hp"]), [])
        assert len(who.notes) < 800
        for power in who.powers:
            name, title = quoted(who.name), quoted(power.name)
            aimed = f"{'' if power.aim == 'self' and not power.again else 'Dummy'} {''.join(power.choose[:1])}"
            line = f"cast {name} {title} {aimed}" if power.is_spell else f"attack {name} Dummy {title}"
            tx = after(game.table, spawned.state, line)
            assert tx.deeds, line
            if "d" in power.damage.split(" ")[0] and not power.save and "-" not in power.damage and not power.takes:
                assert tx.character(dummy).hp < 9000, line


def test_search_by_name_type_and_challenge(new_game):
    game = new_game(ruleset="5e")
    assert found(game, "red dragon cr 10") == ["Young Red Dragon"]
    assert found(game, "ooze cr=1/2-2") == ["Gray Ooze", "Gelatinous Cube", "Ochre Jelly"]
    assert found(game, "challenge 30") == ["Tarrasque"]


def test_they_are_never_saved_and_the_gms_own_come_first(new_game):
    game = new_game("spawn Ogre average", "5e")
    assert game.state.bestiary == ()
    game.do("creature Ogre hp=5\ncreature Goblin Chef hp=3\nforget Wolf\nspawn ogre\nspawn gob")
    assert [who.hp for who in game.state.characters.values()] == [68, 5, 3]
    for number in range(MAX_VOLUMES):
        game.do(f"creature Mite hp={number + 1}")
    game.reopen()
    index = game.table.bestiary.index(game.state.bestiary)
    assert ([each.name for each in index.own], index.get("Wolf")) == (["Goblin Chef", "Mite", "Ogre"], None)
    assert sum(len(game.table.campaign.unshelve(key)) for key in game.state.bestiary) < 2000
