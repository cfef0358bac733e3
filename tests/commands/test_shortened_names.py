"""Where a shortened name ends."""

import pytest


@pytest.mark.parametrize("line", ["wound bandits light", "mira moves", "mira move"])
def test_a_word_with_an_s_is_not_the_start_of_two_words(game, line):
    game.do("npc Bandit Scout +1\nnpc Bandit x2 +1")
    game.send(line)
    assert not game.state.characters[game.id_of("Bandit Scout")].wounds
    assert not any(deed.what == "checked" for deed in next(game.table.campaign.newest_first()).deeds)


@pytest.mark.parametrize("name", ["bandit s", "banditsc", "scout"])
def test_other_starts_of_two_words_are(game, name):
    game.do(f"npc Bandit Scout +1\nnpc Bandit x2 +1\nwound {name} light")
    assert game.state.characters[game.id_of("Bandit Scout")].wounds
