"""The two machines again, now with pages, a handout and creatures, whose files come late or in part."""

import os
import random
import re
import shutil
from contextlib import suppress

import ledger
import pytest
from test_two_machines import Syncing

from session_tui import lobby
from session_tui.errors import Refusal
from session_tui.storage.campaign import Campaign
from session_tui.storage.format import live
from session_tui.storage.recovery import verifying
from support.game import Game

WORD = re.compile("w[0-9]+x")
SHOW, HIDE = "show Letter", "hide page Letter"
READERS = {"note @Inn": "page Inn", "note @Mill": "page Mill", "as Mira": "as Mira page Diary", "creature": "bestiary"}


class SyncingPages(Syncing):
    """The model knows which commands each state's shelf ids stand for."""

    def __init__(self, folders, seed):
        super().__init__(folders, seed)
        with Campaign.open(folders[0]) as campaign:
            self.written = {self.shelf_ids(campaign.head.state): ()}
        self.halves = {}
        """Files that are half delivered, with all that they will hold."""

    @staticmethod
    def shelf_ids(state):
        return state.notebook, state.bestiary, *state.own_notes.values()

    def play(self, here, _):
        with suppress(Refusal):
            here.opened = here.opened or Game(here.folder)
        for _ in range(self.chance.randint(1, 4) if here.opened else 0):
            self.check_reading(here.opened, is_whole=False)
            word, before = f"w{len(self.written)}x", self.shelf_ids(here.opened.state)
            notes = [f"note @Inn {word}", f"note @Mill {word}", f"as Mira note @Diary {word}"]
            line = self.chance.choice([*notes, f"creature {word} hp=7", SHOW, HIDE])
            reply = here.opened.send(line)
            if reply["ok"]:
                self.written.setdefault(self.shelf_ids(here.opened.state), (*self.written[before], line))
            elif "played elsewhere" in reply["error"]:
                here.close()
                break

    def send_save_ahead(self, here, there):
        """The live file goes alone, but for some files of the shelf that get half way."""
        there.close()
        shutil.copy(here.folder / "campaign.json", there.folder)
        for name, data in sorted(ledger.contents(here.folder).items()):
            if name.startswith("shelf/") and not (there.folder / name).exists() and self.chance.random() < 0.3:
                (there.folder / "shelf").mkdir(exist_ok=True)
                (there.folder / name).write_bytes(data[: self.chance.randrange(len(data))])
                self.halves[there.folder / name] = data
        self.play(there, here)

    def sync(self, here, there, share=None):
        while self.halves:
            path, data = self.halves.popitem()
            path.write_bytes(data)
        super().sync(here, there, share)

    def check_reading(self, game, is_whole):
        """Never more than was written and shown, and with every file there, never less."""
        lines = self.written[self.shelf_ids(game.state)]
        is_shown = [line for line in lines if line in (SHOW, HIDE)][-1:] == [SHOW]
        is_read = game.send("as Mira page Letter")["ok"]
        assert is_read == is_shown if is_whole else is_read <= is_shown
        for writing, reading in READERS.items():
            words = {word for line in lines if line.startswith(writing) for word in WORD.findall(line)}
            read = set(WORD.findall(str(game.send(reading)["text"])))
            assert read == words if is_whole else read <= words

    def check_nothing_is_lost(self):
        one, other = self.machines
        for machine in self.machines:
            machine.close()
        for _ in range(2):
            self.sync(one, other, 1)
            self.sync(other, one, 1)
        kept = set()
        for history in lobby.histories(one.folder):
            key = next(each.key for each in lobby.histories(one.folder) if each.number == history.number)
            lobby.choose_history(one.folder, key)
            assert verifying.verify(one.folder).lost == []
            one.opened = Game(one.folder)
            self.check_reading(one.opened, is_whole=True)
            kept.update(self.written[self.shelf_ids(one.opened.state)])
            one.close()
        assert kept == {line for lines in self.written.values() for line in lines}


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_SEEDS", "4"))))
def test_no_page_or_creature_is_lost_or_leaked(new_game, tmp_path, monkeypatch, seed):
    # Small limits bring packing and binding into a short run.
    monkeypatch.setattr(live, "PAGE_BYTES", 4_000)
    monkeypatch.setattr(live, "WAITING_BYTES", 400)
    monkeypatch.setattr("session_tui.game.notebook.pages.MAX_PARTS", 3)
    monkeypatch.setattr("session_tui.game.bestiary.volumes.MAX_VOLUMES", 3)
    monkeypatch.setattr("os.urandom", random.Random(seed).randbytes)
    game = new_game("add Mira\nrewrite Letter Meet me at the ford")
    game.close()
    model = SyncingPages([game.folder, shutil.copytree(game.folder, tmp_path / "laptop")], seed)
    moves = [model.play, model.close, model.sync, model.send_save_ahead, model.choose, model.verify]
    try:
        for move in model.chance.choices(moves, weights=[8, 3, 6, 3, 4, 1], k=120):
            move(*model.chance.sample(model.machines, 2))
        model.check_nothing_is_lost()
    finally:
        for machine in model.machines:
            machine.close()
    assert len(model.written) > 10
