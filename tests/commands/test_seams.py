"""Where screens and verbs meet: quoting, suggestions, one command for a form, and previews that touch nothing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from session_tui.commands.registry import VERBS
from session_tui.commands.world import World
from session_tui.game.seat import GM
from session_tui.grammar.words import split
from session_tui.quoting import Syntax, command, field
from session_tui.remote.host import Host

names = st.text(' ,="“”()*@#ab6', min_size=1, max_size=8)


@given(names, names, st.lists(names, min_size=1, max_size=3))
def test_whatever_is_quoted_is_read_back_as_it_was(name, value, group):
    line = command("set", name, Syntax("force"), field("notes", value), group)
    _, first, keyword, key, keyed, *several = split(line)
    assert (first.text, first.keyword, keyword.keyword) == (name, "", "force")
    assert (key.key, keyed.text) == ("notes", value)
    assert [part.text for part in several[::2]] == group


def test_a_refusal_carries_the_words_that_it_advises(game):
    assert game.table.send(GM, "set Mira sneak=40").additions == ["force"]
    assert game.table.send(GM, "task Sword Brann craft item").additions == ["price="]
    assert game.connect().complete("task Sword Brann craft item ")[0].label == "price="


def test_a_rename_and_new_fields_are_saved_together_or_not_at_all(game):
    assert "already a character called Brann" in game.refusal("set Mira name=Brann level=5")
    game.do('set Mira name="Mira Vale" level=5')
    assert game.status()["characters"]["Mira Vale"]["level"] == 5
    game.do("undo")
    assert game.status()["characters"]["Mira"]["level"] == 4


@pytest.mark.parametrize("verb", ["next", "delay"])
def test_a_key_pressed_a_moment_late_ends_no_other_turn(game, verb):
    game.do("fight die=20,15,10,1\nas Mira next")
    assert "It is Brann's turn now" in game.refusal(f"{verb} Mira")
    game.do(f"{verb} Brann")
    assert game.status()["fight"]["turn"] == "Teth"


def test_no_preview_is_handed_the_world_or_writes_a_file(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game.table.hosting = Host(game.table, None)
    game.do("invite Mira\nexport party party.csv")
    monkeypatch.setattr(World, "__init__", lambda *_: pytest.fail("A preview reached the world"))

    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before, gm = files(), game.connect()
    touching = ["invite Brann", "revoke Mira", "host", "export party new.csv", "keep Guard", "rules reload own.yaml"]
    assert all(gm.preview(line).lines for line in touching)
    for verb in VERBS.values():
        gm.preview(verb.example or verb.name)
    assert files() == before


def test_an_invite_for_a_name_in_doubt_is_refused(game):
    game.table.hosting = Host(game.table, None)
    game.do("add Milo")
    assert "Mira or Milo" in game.refusal("invite mi")
