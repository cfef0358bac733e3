import pytest

HOUSE = "extends: worldgate\nskills:\n  juggling: {{abilities: [dex], target: {target}, time: 1d}}\n"


@pytest.fixture
def house(tmp_path):
    path = tmp_path / "house.yaml"
    path.write_text(HOUSE.format(target=12))
    return path


def test_edits_reach_a_running_campaign_and_undo_takes_them_back(new_game, house):
    game = new_game("add Ada juggling=1", str(house))
    house.write_text(HOUSE.format(target=19))
    assert game.do("ada juggling")["rolls"][0]["target"] == 12
    assert game.do("rules reload\nada juggling")["rolls"][0]["target"] == 19
    house.unlink()
    game.reopen()
    assert game.do("ada juggling")["rolls"][0]["target"] == 19
    assert game.do("undo\nundo\nundo\nada juggling")["rolls"][0]["target"] == 12


def test_a_faulty_edit_changes_nothing(new_game, house):
    game = new_game("add Ada", str(house))
    house.write_text(HOUSE.format(target="levle + 2"))
    assert "house.yaml:3" in game.refusal("rules reload")


def test_a_skill_that_goes_away_keeps_its_ranks_and_stalls_its_task(new_game, house):
    game = new_game("add Ada juggling=1\ntask Show Ada juggling\nask Ada juggling", str(house))
    assert len(game.do("rules reload worldgate")["warnings"]) == 3
    game.do("advance 2d")
    assert game.status("Ada")["tasks"]["Show"]["status"] == "stalled"
    assert game.do(f'rules reload "{house}"\nada juggling')["rolls"][0]["modifier"] == 1
