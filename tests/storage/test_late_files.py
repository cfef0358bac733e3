"""A save that reaches a machine before the files that it names. Nothing is built on what is missing."""

import asyncio
import shutil
import time
from pathlib import Path

import ledger
import pytest
from click.testing import CliRunner

from session_tui import lobby, table, upgrading
from session_tui.cli import saves
from session_tui.game.deeds.model import Deed
from session_tui.game.notebook.pages import MAX_PARTS
from session_tui.storage.campaign import Campaign
from session_tui.storage.format import live
from session_tui.storage.recovery import amending, reclaiming, restoring
from session_tui.storage.recovery.verifying import verify
from support.game import Game

FORMAT_2 = Path(__file__).parents[2] / "saves" / "format-2"
BEFORE = """
add Mira
npc Guard +1
pay Mira +100gp
rewrite Letter Meet me
show Letter
rewrite Letter Meet me at the mill
show Letter
as Mira rewrite Diary Day one
creature Ogre hp=30
price Rope 1gp
"""
LATER = """
hide page Letter
rewrite Inn The cellar floods
as Mira rewrite Diary Day two
creature Ogre hp=59
price Rope 7gp
"""
WRITES = [
    "note @Inn More",
    "rewrite Mill New",
    "remove page Letter",
    "show Letter",
    "set Guard name=Inn",
    "as Mira rewrite Diary Day three",
    "as Mira rewrite Plans None",
    "creature Troll hp=80",
    "keep Guard",
    "forget Ogre",
    "spawn Ogre",
    "price Lamp 2gp",
    "buy Mira Rope",
]


def send(source, target, *without):
    shutil.copytree(source, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns("lock", *without))


@pytest.fixture
def desktop(new_game, monkeypatch, tmp_path):
    """The folder of a campaign that went on after the laptop had its copy. Every shelf item is in a file."""
    monkeypatch.setattr(live, "WAITING_BYTES", 0)
    game = new_game(BEFORE)
    send(game.folder, tmp_path / "laptop")
    game.do(LATER)
    game.close()
    return game.folder


@pytest.fixture
def laptop(desktop, tmp_path):
    """Open, with the newest save and none of the newer shelf files."""
    send(desktop, tmp_path / "laptop", "shelf")
    game = Game(tmp_path / "laptop")
    yield game
    game.close()


def has_the_later_work(game):
    assert "cellar floods" in game.text("page Inn")
    assert "59" in game.text("bestiary Ogre")
    assert "7 gp" in game.text("price Rope")
    assert "Day two" in game.text("as Mira page Diary")
    assert not game.send("as Mira page Letter")["ok"]
    return True


@pytest.mark.parametrize("line", WRITES)
def test_a_write_waits_for_the_missing_part_and_works_once_it_has_come(desktop, laptop, line):
    error = laptop.refusal(line)
    assert "still syncing" in error
    assert "--give-up" in error
    send(desktop, laptop.folder)
    assert has_the_later_work(laptop)
    assert laptop.do(line)["warnings"] == []


def test_play_that_needs_no_missing_part_goes_on(laptop):
    laptop.do("pay Mira +1gp\nnote The ferry is late\nfight\nnext\nundo\npage Letter\nbestiary Ogre\nprice")


def test_a_withdrawn_handout_stays_withdrawn(laptop):
    for line in ("page Letter", "find mill", "pages"):
        assert "mill" not in str(laptop.send(f"as Mira {line}")["text"]).replace("“mill”", "")
    assert laptop.connect("Mira").notebook().pages == {}


def test_a_withdrawn_handout_stays_withdrawn_when_the_index_is_bound(new_game):
    game = new_game("add Mira\nrewrite Letter Meet me\nshow Letter\nhide page Letter")
    for number in range(2 * MAX_PARTS):
        game.do(f"note @Inn {number}")
        assert not game.send("as Mira page Letter")["ok"]


def test_a_file_that_comes_in_two_halves_is_read_once_it_is_whole(desktop, laptop):
    send(desktop / "shelf", laptop.folder / "shelf")
    for path in (laptop.folder / "shelf").iterdir():
        path.write_bytes(path.read_bytes()[:30])
    laptop.refusal("note @Inn More")
    send(desktop / "shelf", laptop.folder / "shelf")
    assert has_the_later_work(laptop)


def test_a_screen_hears_of_an_arrival_without_any_command(desktop, laptop, monkeypatch):
    async def watch():
        seat, heard = laptop.connect(), asyncio.Event()
        seat.listen(lambda *_: None)
        seat.watch_pages(heard.set)
        assert "Inn" not in seat.notebook().titles()
        send(desktop, laptop.folder)
        await asyncio.wait_for(heard.wait(), 30)
        assert "Inn" in seat.notebook().titles()
        assert seat.notices() == []

    monkeypatch.setattr(table, "LOOKOUT_SECONDS", 0.01)
    asyncio.run(watch())


def test_verify_is_content_only_once_every_file_has_come(desktop, laptop):
    laptop.close()
    late = ledger.contents(desktop / "shelf").keys() - ledger.contents(laptop.folder / "shelf").keys()
    assert len(late) == 5
    for name in late:
        send(desktop, laptop.folder)
        for path in ledger.both_copies(laptop.folder, laptop.folder / "shelf" / name):
            path.unlink()
        result = CliRunner().invoke(saves.verify, [str(laptop.folder)])
        assert (result.exit_code, "is sound" in result.output) == (1, False)
    send(desktop, laptop.folder)
    assert verify(laptop.folder).lost == []


def test_what_is_lost_for_good_can_be_given_up_and_taken_back_if_it_turns_up(desktop, laptop):
    laptop.close()
    assert CliRunner().invoke(saves.verify, [str(laptop.folder), "--give-up"]).exit_code == 0
    laptop.reopen()
    assert "mill" in laptop.text("page Letter")
    assert not laptop.send("as Mira page Letter")["ok"]
    laptop.do("as Mira rewrite Diary Day two again\nnote @Inn More\nspawn Ogre\nprice Lamp 2gp")
    send(desktop / "shelf", laptop.folder / "shelf")
    laptop.do("undo\n" * 4)
    assert has_the_later_work(laptop)
    assert "again" in laptop.text("as Mira page Diary")


def test_showing_a_page_after_giving_up_does_not_bring_back_its_earlier_readers(laptop):
    laptop.close()
    lobby.give_up_losses(laptop.folder)
    laptop.reopen()
    laptop.do("add Teth\nshow Letter Teth")
    assert [laptop.send(f"as {who} page Letter")["ok"] for who in ("Teth", "Mira")] == [True, False]


def test_the_lost_copy_of_a_handout_is_missed_and_costs_no_text(new_game, monkeypatch):
    game = new_game("add Mira\nrewrite Letter Meet me at the mill")
    monkeypatch.setattr(live, "_can_wait", lambda data: b"mill" not in data)
    game.do("show Letter")
    game.close()
    for place in ledger.both_copies(game.folder, game.folder / "shelf"):
        shutil.rmtree(place)
    assert "Letter" in verify(game.folder).lost[0]
    lobby.give_up_losses(game.folder)
    game.reopen()
    assert "mill" in game.text("show Letter\nas Mira page Letter")


def test_a_lost_text_is_named_and_costs_only_its_page(new_game):
    game = new_game("rewrite Inn The cellar floods")
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(live, "_can_wait", lambda data: b"Lost" not in data)
        game.do("rewrite Saga Lost words")
    game.close()
    for place in ledger.both_copies(game.folder, game.folder / "shelf"):
        shutil.rmtree(place)
    assert "the text of Saga" in verify(game.folder).lost[0]
    lobby.give_up_losses(game.folder)
    assert verify(game.folder).lost == []
    game.reopen()
    assert "floods" in game.text("note @Saga Begun again\npage Inn")


def test_no_file_is_reclaimed_while_the_part_that_names_it_is_missing(desktop, laptop, monkeypatch):
    laptop.close()
    send(desktop, laptop.folder)
    pack = next(path for path in (desktop / "shelf").iterdir() if b"floods" in path.read_bytes())
    with Campaign.open(laptop.folder) as campaign:
        campaign.shelve([b'"Named only by the missing part"'])
    for path in ledger.both_copies(laptop.folder, laptop.folder / "shelf" / pack.name):
        path.unlink()
    files = ledger.contents(laptop.folder / "shelf")
    monkeypatch.setattr(reclaiming, "GRACE_SECONDS", 0)
    verify(laptop.folder)
    assert ledger.contents(laptop.folder / "shelf") == files


@pytest.mark.parametrize(("late", "line"), [("undo", "undo"), ("log", "undo"), ("log", "retract 3 gp")])
def test_taking_back_waits_for_the_pages_of_the_log(new_game, tmp_path, monkeypatch, late, line):
    game = new_game("add Mira\npay Mira +3gp")
    monkeypatch.setattr(live, "PAGE_BYTES", 1)
    game.do("note One")
    send(game.folder, tmp_path / "laptop")
    game.do("pay Mira +3gp\nnote Two")
    send(game.folder, tmp_path / "laptop", late)
    other = Game(tmp_path / "laptop")
    assert "still syncing" in other.refusal(line)
    send(game.folder, other.folder)
    other.do(line)
    assert other.status()["characters"]["Mira"]["purse"] == {"gp": 3}
    other.close()


def test_an_upgrade_waits_for_the_shelf_even_if_it_would_pass_over_the_gap(tmp_path, monkeypatch):
    def count_pages(tx):
        tx.record(Deed("ruled", text=f"{len(tx.binder.index(tx.state.notebook, tx.shelf_item).pages)} pages"))

    monkeypatch.setattr(upgrading, "UPGRADES", (count_pages,))
    send(FORMAT_2, tmp_path / "old")
    with Campaign.open(tmp_path / "old") as campaign:
        first = campaign.head.state.notebook[0]
    for path in (tmp_path / "old").rglob(f"{first}.json"):
        path.unlink()
    game = Game(tmp_path / "old")
    assert game.table.campaign.head.content_format == 2
    assert "pages" not in game.text("log")
    send(FORMAT_2 / "shelf", game.folder / "shelf")
    assert " pages" in game.text("log")
    assert game.table.campaign.head.content_format is None
    game.close()


def test_small_changes_come_with_the_save_itself(new_game, tmp_path):
    game = new_game(BEFORE + LATER)
    (tmp_path / "laptop").mkdir()
    shutil.copy(game.folder / "campaign.json", tmp_path / "laptop")
    other = Game(tmp_path / "laptop")
    assert has_the_later_work(other)
    other.close()


@pytest.mark.parametrize("minutes_apart", [0, 8])
@pytest.mark.parametrize("pages", [1, 5, 30])
def test_an_evening_of_30_notes_makes_at_most_15_files(new_game, monkeypatch, pages, minutes_apart):
    game = new_game("add Mira")
    game.reopen()
    before, began = ledger.contents(game.folder), time.time()
    for number in range(30):
        monkeypatch.setattr("time.time", lambda number=number: began + 60 * minutes_apart * number)
        game.do(f'note @"Place {number % pages}" The ferryman says that the toll has doubled since the flood.')
    game.reopen()
    assert len(ledger.contents(game.folder).items() - before.items()) <= 15
    assert sum(game.text(f'page "Place {page}"').count("> [!secret]") for page in range(pages)) == 30


@pytest.mark.parametrize("text", ["Zoë 龍 \\ \\r \\u001b", "a\u2028b", "0123456789abcdef0123456789abcdef"])
def test_a_waiting_page_survives_an_edit_by_hand_and_a_restore(new_game, text):
    game = new_game()
    assert game.send(f"rewrite Inn {text}")["ok"]
    page = game.text("page Inn")
    game.close()
    ledger.rewrite(game.folder / "campaign.json", lambda tables: None)
    (path := game.folder / "campaign.json").write_bytes(path.read_bytes().replace(b'":', b'": ', 3))
    amending.adopt(game.folder)
    game.reopen()
    game.do("rewrite Inn Other")
    game.close()
    restoring.restore(game.folder)
    game.reopen()
    assert game.text("page Inn") == page


@pytest.mark.parametrize("line", ["pages", "as Mira pages", "page Inn", "find mill"])
def test_a_command_tells_once_of_what_is_awaited(laptop, line):
    reply = laptop.send(line)
    assert " ".join([reply.get("error") or "", *reply["warnings"]]).count("still syncing") == 1


def test_a_page_that_is_awaited_is_not_denied(laptop):
    assert "may not have arrived" in laptop.refusal("page Inn")
