"""A save is user input: whatever is wrong with it is mended or refused, and what was found is kept."""

import json
import random
import re
import shutil
from contextlib import suppress

import ledger
import pytest

from session_tui.errors import Refusal
from session_tui.game.patch import apply
from session_tui.game.seat import Seat
from session_tui.storage import catalog
from session_tui.storage.campaign import Campaign
from session_tui.storage.format.checksum import with_checksum, without_checksum
from session_tui.storage.format.layout import FORMAT
from session_tui.storage.recovery import restoring
from support.game import told


def tamper(path, place, value):
    def change(inner):
        *outer, last = place.split(".")
        for key in outer:
            inner = inner[key]
        inner[last] = value

    ledger.rewrite(path, change)


def assert_mended(folder, head, match):
    found = (folder / "campaign.json").read_bytes()
    with Campaign.open(folder) as campaign:
        assert campaign.head == head
        assert re.search(f"{match}.*mended from its second copy", campaign.take_notices()[0])
    assert found in ledger.contents(folder / "damaged").values()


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
    for path in (folder / "campaign.json", ledger.second_copy(folder)):
        path.write_bytes(content)
    assert_refused_untouched(folder, "session-tui restore")


def test_a_live_file_cut_at_any_point_is_mended(folder):
    head = ledger.evening(folder, 1)
    whole = (folder / "campaign.json").read_bytes()
    for size in (*range(0, len(whole), 97), len(whole) - 1):
        (folder / "campaign.json").write_bytes(whole[:size])
        assert_mended(folder, head, "cut short")


def test_any_changed_digit_is_noticed_and_mended(folder):
    head = ledger.evening(folder, 1)
    whole = (folder / "campaign.json").read_bytes()
    for digit in re.finditer(rb"[0-9]", whole):
        other = b"%d" % ((int(digit[0]) + 1) % 10)
        (folder / "campaign.json").write_bytes(whole[: digit.start()] + other + whole[digit.end() :])
        assert_mended(folder, head, "")


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("campaign.1.id", "../../elsewhere"),
        ("campaign.1.format", 0),
        ("campaign.1.format", "1"),
        ("campaign.1.saved", 1e300),
        ("campaign.1.name", ""),
        ("campaign.1.descent", []),
        ("campaign.1.descent", [[3, "../../aaaaaa"]]),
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
def test_a_tampered_live_file_is_mended_even_if_its_checksum_fits(folder, place, value):
    head = ledger.evening(folder, 3)
    tamper(folder / "campaign.json", place, value)
    assert_mended(folder, head, "")
    assert ledger.audit(folder) == 3


def test_an_oversized_live_file_is_passed_over_unread(folder):
    with (folder / "campaign.json").open("r+b") as file:
        file.truncate(2**26 + 1)
    with Campaign.open(folder) as campaign:
        assert "larger than 64 MB" in campaign.take_notices()[0]


@pytest.mark.parametrize("action", [Campaign.open, restoring.restore, restoring.backups])
def test_a_newer_save_is_refused_untouched(folder, action):
    tamper(folder / "campaign.json", "campaign.1", {"format": FORMAT + 1})
    tamper(folder / "campaign.json", "head", "laid out in some new way")
    before = sorted(folder.rglob("*")), ledger.contents(folder)
    with pytest.raises(Refusal, match=r"newer session-tui.*Upgrade"):
        action(folder)
    assert (sorted(folder.rglob("*")), ledger.contents(folder)) == before


def test_a_newer_save_that_is_damaged_too_is_not_restored_to_an_old_format(folder):
    ledger.evening(folder, 3)
    tamper(ledger.second_copy(folder), "campaign.1.format", FORMAT + 1)
    ledger.cut_short(folder / "campaign.json")
    with pytest.raises(Refusal, match="newer session-tui"):
        restoring.restore(folder)


@pytest.mark.parametrize("harm", [ledger.cut_short, lambda path: path.unlink(), lambda path: path.write_text("{}")])
def test_a_damaged_page_costs_only_its_own_entries(campaign, harm):
    ledger.pay(campaign, 4 * ledger.ABOUT_A_PAGE)
    first, second, *_ = ledger.pages(campaign.folder)
    lost = range(int(first.name[:9]) + 1, int(second.name[:9]) + 1)
    harm(second)
    assert not any(entry.is_gap for entry in campaign.newest_first())
    for path in ledger.both_copies(campaign.folder, second):
        harm(path)
    log = list(campaign.newest_first())
    (gap,) = (entry for entry in log if "unreadable" in told(entry)[0].text)
    assert second.name in told(gap)[0].text
    assert told(gap, Seat("player", "a"))[0].text == "Part of the log is unreadable here."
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
        path.write_bytes(with_checksum(without_checksum(path.read_bytes()).replace("Zoë".encode(), hostile.encode())))
    with Campaign.open(folder) as campaign:
        harmless = "�[2J��\\u001b"
        assert campaign.head.state.characters["a"].name == harmless
        assert harmless in told(campaign.entry(1))[0].text


@ledger.unix_only
def test_a_link_in_a_save_cannot_aim_a_write_elsewhere(folder, tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("mine")
    for name in (ledger.second_copy(folder), "backups/unused.json", "lock"):
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(precious)
        with suppress(Refusal):
            ledger.evening(folder, 1)
        assert precious.read_text() == "mine"


def test_random_damage_gives_a_refusal_or_a_working_campaign(folder):
    ledger.evening(folder, ledger.ABOUT_A_PAGE + 2)
    padding = ledger.PADDING.encode()
    shutil.rmtree(folder / "backups")
    files = {path: without_checksum(path.read_bytes()).replace(padding, b"") for path in folder.rglob("*.json")}
    chance, refused = random.Random(1), 0
    for _ in range(300):
        harmed = chance.choice(sorted(files))
        for path, data in files.items():
            at = chance.randrange(len(data))
            stray = chance.choice([b"", b"9", b"-", b"x", b'"', b"\xff"])
            path.write_bytes(with_checksum(data[:at] + stray + data[at + 1 :] if path == harmed else data))
        shutil.rmtree(folder / "backups", ignore_errors=True)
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
