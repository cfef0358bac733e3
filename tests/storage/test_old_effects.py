"""Format 1 saved an effect's aim as `skill` and `use`. It keeps that aim in the state, and in undo records.

Release 0.1.0 made the save, from `add Oda`, `effect Oda alertness +2 on=spot`, `effect Oda keen +1 on=demoralize`,
`effect Oda deft +3 on=hide` and `clear Oda deft`.
"""

import json
import shutil
from pathlib import Path

import pytest

from session_tui.storage.recovery.verifying import verify
from support.game import Game

AIMS = {"alertness": ("spot",), "keen": ("intimidate demoralize",)}


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-1-aims"), tmp_path / "old")


def aims(game):
    (oda,) = game.table.campaign.head.state.characters.values()
    return {effect.name: tuple(aim for each in effect.modifiers for aim in each.to) for effect in oda.effects}


@pytest.mark.parametrize("sayings", [0, 25], ids=["in the live file", "in a page"])
def test_old_effects_keep_their_aims_through_undo_and_redo(old, sayings):
    game = Game(old)
    assert aims(game) == AIMS
    for _ in range(sayings):
        game.do(f"say {'word ' * 300}")
    game.close()
    assert any(old.glob("undo/*")) == bool(sayings)
    game = Game(old)
    while "deft" not in aims(game):
        game.do("undo")
    assert aims(game) == AIMS | {"deft": ("hide",)}
    game.do("undo\nundo")
    assert aims(game) == {"alertness": ("spot",)}
    game.do("redo")
    assert aims(game) == AIMS
    game.close()
    assert verify(old).lost == []


def test_an_old_effect_can_be_retracted(old):
    game = Game(old)
    game.do("retract keen")
    assert aims(game) == {"alertness": ("spot",)}
    game.close()


def test_an_old_effect_that_waits_in_a_proposal_keeps_its_aim(old):
    tables = json.loads((old / "campaign.json").read_bytes())
    state = tables["head"]["1"]["state"]
    (oda,) = state["characters"]
    change = {"type": "NewEffect", "who": oda, "effect": {"name": "sly", "modifier": 1, "skill": "bluff"}}
    state["requests"] = {"a": {"type": "Proposal", "id": "a", "serial": 9, "who": oda, "changes": [change]}}
    (old / "campaign.json").write_text(json.dumps(tables))
    game = Game(old)
    game.do("accept")
    assert aims(game) == AIMS | {"sly": ("bluff",)}
    game.close()
