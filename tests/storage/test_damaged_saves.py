"""A save is user input: whatever is wrong with it gives a Refusal, and it is left as it was."""

import json
import random
from contextlib import suppress

import ledger
import pytest

from session_tui.errors import Refusal
from session_tui.game.patch import apply
from session_tui.game.seat import Seat
from session_tui.storage import backups, catalog
from session_tui.storage.campaign import Campaign


def tamper(path, place, value):
    tables = inner = json.loads(path.read_bytes())
    *outer, last = place.split(".")
    for key in outer:
        inner = inner[key]
    inner[last] = value
    path.write_text(json.dumps(tables))


def assert_refused_untouched(folder, match):
    files = ledger.contents(folder)
    for _ in range(2):  # A refusal must not keep the lock.
        with pytest.raises(Refusal, match=match):
            Campaign.open(folder)
    assert ledger.contents(folder) == files


@pytest.mark.parametrize(
    "content",
    [b"", b"\0" * 4096, b"{}", b"[]", b"null", b'{"campaign": {}}', b"\xff\xfe", b'{"a":' * 100_000],
    ids=lambda content: repr(content[:16]),
)
def test_a_live_file_of_something_else_is_refused(folder, content):
    (folder / "campaign.json").write_bytes(content)
    assert_refused_untouched(folder, "session-tui restore")


def test_a_live_file_cut_at_any_point_is_refused(folder):
    ledger.evening(folder, 1)
    whole = (folder / "campaign.json").read_bytes()
    for size in (*range(0, len(whole), 97), len(whole) - 1):
        (folder / "campaign.json").write_bytes(whole[:size])
        assert_refused_untouched(folder, r"cut short.*session-tui restore")


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("campaign.1.id", "../../elsewhere"),
        ("campaign.1.format", 0),
        ("campaign.1.format", "1"),
        ("campaign.1.saved", 1e300),
        ("campaign.1.name", ""),
        ("head", {}),
        ("head.1.seq", 7),
        ("head.1.seq", 0),
        ("head.1.seq", -1),
        ("head.1.state.clock", "noon"),
        ("head.1.state.characters.a", None),
        ("head.1.state.charactxrs", {}),
        ("head.1.state.characters.a.pursx", {}),
        ("head.1.state.characters.a.id", "b"),
        ("head.1.state.order", ["a"]),
        ("head.1.state.turn", {"round": 1, "who": "a"}),
        ("head.1.state.tasks", {"t": {"id": "t", "title": "T", "who": "z", "check": {"skill": "s"}, "length": 1}}),
        ("log", {}),
        ("log.2.seq", 1),
        ("log.2.lines", 3),
        ("undo.4", {"before": {}, "after": {}}),
        ("undo", []),
        ("undo", {"first": {}}),
        ("extra", 1),
    ],
)
def test_a_tampered_live_file_is_refused_and_can_be_restored(folder, place, value):
    ledger.evening(folder, 3)
    tamper(folder / "campaign.json", place, value)
    assert_refused_untouched(folder, "session-tui restore")
    backups.restore(folder)
    assert ledger.audit(folder) == 3


def test_an_oversized_live_file_is_refused_unread(folder):
    with (folder / "campaign.json").open("r+b") as file:
        file.truncate(2**26 + 1)
    with pytest.raises(Refusal, match="larger than 64 MB"):
        Campaign.open(folder)


@pytest.mark.parametrize("action", [Campaign.open, backups.restore, backups.backups])
def test_a_newer_save_is_refused_untouched(folder, action):
    tamper(folder / "campaign.json", "campaign.1", {"format": 2})
    tamper(folder / "campaign.json", "head", "laid out in some new way")
    before = sorted(folder.rglob("*")), ledger.contents(folder)
    with pytest.raises(Refusal, match=r"newer session-tui.*Upgrade"):
        action(folder)
    assert (sorted(folder.rglob("*")), ledger.contents(folder)) == before


def test_a_newer_save_that_is_damaged_too_is_not_restored_to_an_old_format(folder):
    ledger.evening(folder, 3)
    tamper(folder / "backups" / "latest.json", "campaign.1.format", 2)
    ledger.cut_short(folder / "campaign.json")
    with pytest.raises(Refusal, match="newer session-tui"):
        backups.restore(folder)


@pytest.mark.parametrize("harm", [ledger.cut_short, lambda path: path.unlink(), lambda path: path.write_text("{}")])
def test_a_damaged_page_costs_only_its_own_entries(campaign, harm):
    ledger.pay(campaign, 4 * ledger.ABOUT_A_PAGE)
    first, second, *_ = ledger.pages(campaign.folder)
    lost = range(int(first.stem) + 1, int(second.stem) + 1)
    harm(second)
    log = list(campaign.newest_first())
    (gap,) = (entry for entry in log if "unreadable" in entry.lines[0].text)
    assert second.name in gap.lines[0].text
    assert gap.lines[0].read_by(Seat("player", "a")) == "Part of the log is unreadable here."
    assert [entry.seq for entry in log if entry is not gap] == [
        seq for seq in range(campaign.head.seq, 0, -1) if seq not in lost
    ]
    for seq in (lost[0], lost[-1]):
        with pytest.raises(Refusal, match="unreadable"):
            campaign.entry(seq)
    assert campaign.entry(lost[0] - 1).patch.after["clock"] == lost[0] - 1


@pytest.mark.parametrize(
    ("place", "value"),
    [("draft", 1), ("clock", "noon"), ("characters", 3), ("characters", [1]), ("characters", {"a": {"id": "a"}})],
)
def test_a_tampered_patch_is_refused_before_undo_can_use_it(folder, place, value):
    ledger.evening(folder, 1)
    tamper(folder / "campaign.json", f"undo.1.before.{place}", value)
    with Campaign.open(folder) as campaign, pytest.raises(Refusal, match="makes no sense"):
        campaign.entry(1)


@pytest.mark.parametrize("escaped", [True, False])
def test_terminal_codes_in_a_save_are_disarmed(folder, escaped):
    ledger.evening(folder, ledger.ABOUT_A_PAGE + 1)
    hostile = json.dumps("\x1b[2J\x9b\r\\u001b", ensure_ascii=escaped).strip('"')
    for path in (folder / "campaign.json", *ledger.pages(folder)):
        path.write_bytes(path.read_bytes().replace("Zoë".encode(), hostile.encode()))
    with Campaign.open(folder) as campaign:
        harmless = "�[2J��\\u001b"
        assert campaign.head.state.characters["a"].name == harmless
        assert campaign.entry(1).lines[0].text.startswith(harmless)


@ledger.unix_only
def test_a_link_in_a_save_cannot_aim_a_write_elsewhere(folder, tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("mine")
    for name in ("backups/latest.json", "lock"):
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(precious)
        with suppress(Refusal):
            ledger.evening(folder, 1)
        assert precious.read_text() == "mine"


def test_random_damage_gives_a_refusal_or_a_working_campaign(folder):
    ledger.evening(folder, ledger.ABOUT_A_PAGE + 2)
    padding = ledger.PADDING.encode()
    files = {
        path: path.read_bytes().replace(padding, b"") for path in (folder / "campaign.json", *ledger.pages(folder))
    }
    chance, refused = random.Random(1), 0
    for _ in range(300):
        for path, data in files.items():
            at = chance.randrange(len(data))
            path.write_bytes(data[:at] + chance.choice([b"", b"9", b"-", b"x", b'"', b"\xff"]) + data[at + 1 :])
        assert len(catalog.listing()) == 1
        try:
            with Campaign.open(folder) as campaign:
                head = campaign.head
                assert next(campaign.newest_first()).seq == head.seq
                for seq in (1, head.seq):
                    if patch := campaign.entry(seq).patch:
                        apply(head.state.draft(), patch.before)
        except Refusal:
            refused += 1
    assert 0 < refused < 300
