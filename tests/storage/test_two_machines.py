"""One campaign in two folders, with a syncing service between them that does its worst."""

import os
import random
import shutil
from contextlib import suppress

import ledger
import pytest
from msgspec.structs import replace

from session_tui import lobby
from session_tui.errors import Refusal
from session_tui.game.deeds.lines import Line
from session_tui.game.journal import JournalEntry
from session_tui.game.patch import difference
from session_tui.storage import catalog
from session_tui.storage.campaign import Campaign
from session_tui.storage.format import live, pages, rotation
from session_tui.storage.recovery import histories, reclaiming, verifying
from session_tui.storage.recovery.survey import Survey

CONFLICTED = [
    "campaign (Ana's conflicted copy 2026-03-01).json",
    "campaign (Copie en conflit de Zoë 2026-03-01).json",
    "campaign.sync-conflict-20260301-201500-ABCDEFG.json",
    "campaign-LAPTOP-7K2.json",
    "campaign 2.json",
    "campaign (1).json",
    "campaign[Conflict].json",
    "campaign (conflicted copy 2026-03-01 201500).json",
    "campaign_conflict-20260301-201500.json",
]


@pytest.fixture
def laptop(folder, tmp_path):
    ledger.evening(folder, 5)
    return shutil.copytree(folder, tmp_path / "laptop")


def send(source, target):
    shutil.copytree(source, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns("lock"))


def offered(folder):
    return [(each.since, each.status) for each in lobby.histories(folder)]


def test_taking_turns_needs_no_choice_and_no_notice(folder, laptop):
    for here, there in [(laptop, folder), (folder, laptop)] * 2:
        with Campaign.open(here) as campaign:
            assert campaign.take_notices() == []
            ledger.pay(campaign, 25)
        send(here, there)
    assert ledger.audit(folder) == ledger.audit(laptop) == 105


@pytest.mark.parametrize("name", CONFLICTED)
def test_a_conflicted_copy_is_found(folder, laptop, name):
    ledger.evening(laptop, 2)
    ledger.evening(folder, 1)
    shutil.copy(laptop / "campaign.json", folder / name)
    with pytest.raises(Refusal, match="2 histories"):
        Campaign.open(folder)
    _, theirs = lobby.campaigns()[0].histories
    lobby.choose_history(folder, theirs.key)
    assert ledger.audit(folder) == 7


def test_a_choice_reaches_the_other_machine_and_more_play_there_is_asked_about_again(folder, laptop):
    ledger.evening(laptop, 50)
    ledger.evening(folder, 45)
    send(laptop, folder)
    assert offered(folder) == [("45 entries since they parted", "parted"), ("50 entries since they parted", "parted")]
    lobby.choose_history(folder, lobby.histories(folder)[0].key)
    ledger.evening(laptop, 1)
    send(laptop, folder)
    lobby.choose_history(folder, lobby.histories(folder)[1].key)
    send(folder, laptop)
    assert ledger.audit(laptop) == 50
    assert offered(laptop) == [
        ("47 entries since they parted", "current"),
        ("51 entries since they parted", "set aside"),
    ]


def test_another_machines_page_under_our_name_is_never_undone(folder, laptop):
    for each in (folder, laptop):
        ledger.evening(each, 2 * ledger.ABOUT_A_PAGE)
    for kind in ("log", "undo"):
        shutil.copy(min((laptop / kind).iterdir()), min((folder / kind).iterdir()))
    with Campaign.open(folder) as campaign, pytest.raises(Refusal, match="another page's"):
        campaign.entry(7)
    assert ledger.pages(folder)[0].read_bytes() != ledger.pages(laptop)[0].read_bytes()


@pytest.mark.parametrize("arrives", ["campaign.json", "backups", CONFLICTED[0]])
def test_play_that_arrives_while_it_is_open_stops_saving(folder, laptop, arrives):
    with Campaign.open(folder) as campaign:
        ledger.pay(campaign)
        ledger.evening(laptop, 3)
        if arrives == "backups":
            send(laptop / arrives, folder / arrives)
        else:
            shutil.copy(laptop / "campaign.json", folder / arrives)
        files = ledger.contents(folder)
        with pytest.raises(Refusal, match="played elsewhere"):
            ledger.pay(campaign)
    assert ledger.contents(folder) == files
    assert len(offered(folder)) == 2


@ledger.unix_only
def test_a_second_programs_play_survives_a_deleted_lock(campaign):
    (campaign.folder / "lock").unlink()
    ledger.evening(campaign.folder, 3)
    with pytest.raises(Refusal, match="played elsewhere"):
        ledger.pay(campaign)
    campaign.close()
    assert ledger.audit(campaign.folder) == 3


@ledger.unix_only
def test_another_campaign_made_under_the_same_name_is_left_alone(campaign):
    ledger.pay(campaign)
    shutil.rmtree(campaign.folder)
    files = ledger.contents(catalog.create("Ferry", ledger.opening()))
    with pytest.raises(Refusal, match="another campaign"):
        ledger.pay(campaign)
    campaign.close()
    assert ledger.contents(campaign.folder) == files


def test_two_campaigns_synced_into_one_folder_are_both_kept(folder, tmp_path):
    other = catalog.create(f"{tmp_path}/Ferry", ledger.opening())
    ledger.evening(other, 2)
    send(other, folder)
    assert [since for since, _ in offered(folder)] == [f"{n} entries, in a separate campaign" for n in (2, 0)]


def test_an_older_save_that_lands_during_play_is_kept_and_told_of(folder, laptop):
    with Campaign.open(folder) as campaign:
        ledger.pay(campaign, 2)
        shutil.copy(laptop / "campaign.json", folder)
        ledger.pay(campaign)
        assert "an older save" in campaign.take_notices()[0]
    assert ledger.audit(folder) == 8


def test_pages_that_come_before_their_save_are_told_of(folder, laptop):
    ledger.evening(laptop, 2 * ledger.ABOUT_A_PAGE)
    send(laptop / "log", folder / "log")
    with Campaign.open(folder) as campaign:
        assert "still syncing" in campaign.take_notices()[0]


class Machine:
    """One computer's folder, with the campaign or the game that may be open in it."""

    def __init__(self, folder):
        self.folder, self.opened = folder, None

    def close(self):
        if self.opened:
            self.opened.close()
        self.opened = None


class Syncing:
    """The model. Every command adds a word of its own to a list in the state, so a state spells out its history."""

    def __init__(self, folders, seed):
        self.chance, self.machines = random.Random(seed), [Machine(folder) for folder in folders]
        self.acknowledged = {""}
        self.common = ledger.contents(folders[0])
        """The files as the service last saw them in both places, from which it tells what was deleted."""

    @staticmethod
    def story(head):
        return head.state.characters["a"].notes

    def play(self, here, _):
        with suppress(Refusal):
            here.opened = here.opened or Campaign.open(here.folder)
            for _ in range(self.chance.randint(1, 4)):
                before = here.opened.head
                assert self.story(before) in self.acknowledged
                word, state, seq = f"w{len(self.acknowledged)}", before.state.draft(), before.seq + 1
                state.characters["a"] = replace(state.characters["a"], notes=f"{self.story(before)} {word}")
                patch = difference(before.state, state)
                entry = JournalEntry(seq=seq, clock=0, session=1, command=word, lines=(Line(text=word),), patch=patch)
                here.opened.commit(replace(before, state=state, seq=seq, undo=(*before.undo[-5:], seq)), entry)
                self.acknowledged.add(self.story(here.opened.head))

    def close(self, here, _):
        here.close()

    def choose(self, here, _):
        here.close()
        if found := lobby.histories(here.folder):
            lobby.choose_history(here.folder, self.chance.choice(found).key)

    def verify(self, here, _):
        here.close()
        with suppress(Refusal):
            verifying.verify(here.folder)

    def sync(self, here, there, share=None):
        """Some files and some deletions go one way. A file that differs is overwritten, or gets a conflicted copy."""
        share = share or self.chance.choice([0.2, 0.6, 1])
        ours, theirs = ledger.contents(here.folder), ledger.contents(there.folder)
        for name in sorted(ours.keys() | theirs.keys()):
            path = there.folder / name
            if ours.get(name) == theirs.get(name) or self.chance.random() > share:
                continue
            if name in ours:
                if name == "campaign.json" and name in theirs and self.chance.random() < 0.3:
                    path.with_name(self.chance.choice(CONFLICTED)).write_bytes(theirs[name])
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(ours[name])
                self.common[name] = ours[name]
            elif self.common.pop(name, None) == theirs[name]:
                path.unlink()

    def damage(self, here, there):
        """One copy of something that has another. What has only one left is past any program's help."""
        files = ledger.contents(here.folder)
        name = self.chance.choice(sorted(name for name in files if name == "campaign.json" or name.startswith("log/")))
        twins = [data for other, data in files.items() if other.startswith("backups/")]
        if (data := files[name]) in twins:
            at = self.chance.randrange(len(data))
            (here.folder / name).write_bytes(self.chance.choice([data[:at], data[:at] + b"7" + data[at + 1 :]]))

    def check_nothing_is_changed(self, here):
        """Whatever can be read at any moment is true, though some of it may not have arrived."""
        for branch in histories.branches(Survey(here.folder)):
            assert self.story(branch.save.head) in self.acknowledged
            log = [entry.command for entry in pages.newest_first(here.folder, branch.save) if entry.command]
            words = self.story(branch.save.head).split()[::-1]
            assert log == [word for word in words if word in log]

    def check_nothing_is_lost(self):
        one, other = self.machines
        for machine in self.machines:
            machine.close()
        for _ in range(2):
            self.sync(one, other, 1)
            self.sync(other, one, 1)
        saves = [branch.save for branch in histories.branches(Survey(one.folder))]
        stories = [self.story(save.head) + " " for save in saves]
        assert [told for told in self.acknowledged if not any(s.startswith(told + " ") for s in stories)] == []
        for save in saves:
            log = [entry.command for entry in pages.newest_first(one.folder, save) if entry.command]
            assert log == self.story(save.head).split()[::-1]
        lobby.choose_history(one.folder, str(saves[0].stamp))
        with Campaign.open(one.folder) as campaign:
            for seq in campaign.head.undo:
                entry = campaign.entry(seq)
                assert entry.patch.after["characters"]["a"]["notes"].endswith(entry.command)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_SEEDS", "10"))))
def test_nothing_acknowledged_is_lost_or_changed(folder, tmp_path, monkeypatch, seed):
    # Small limits bring sealing, thinning and reclaiming into a short run, and seeded ids make it repeat.
    monkeypatch.setattr(live, "PAGE_BYTES", 2_000)
    monkeypatch.setattr(rotation, "RECENT_KEPT", 2)
    monkeypatch.setattr(reclaiming, "EVERY_ENTRIES", 5)
    monkeypatch.setattr("session_tui.storage.format.descent.MAX_EARLIER_SITTINGS", 3)
    monkeypatch.setattr("os.urandom", random.Random(seed).randbytes)
    model = Syncing([folder, shutil.copytree(folder, tmp_path / "laptop")], seed)
    moves = [model.play, model.close, model.sync, model.choose, model.damage, model.verify]
    try:
        for move in model.chance.choices(moves, weights=[8, 5, 6, 2, 2, 1], k=120):
            here, there = model.chance.sample(model.machines, 2)
            move(here, there)
            model.check_nothing_is_changed(here)
        model.check_nothing_is_lost()
    finally:
        for machine in model.machines:
            machine.close()
    assert len(model.acknowledged) > 20
