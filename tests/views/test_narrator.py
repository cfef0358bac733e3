"""Deeds in the log, and their words for each seat: in full, and as one line."""

import json
from itertools import islice
from typing import get_args

import pytest

from session_tui.game.deeds.acts import Act
from session_tui.game.deeds.lines import Line
from session_tui.game.deeds.model import Actor, Deed, Shift
from session_tui.game.journal import JournalEntry
from session_tui.game.seat import GM, Seat
from session_tui.views import log
from session_tui.views.narrator import secrecy, telling
from support.game import PARTY, Game, told
from support.improviser import Improviser

ACTS = [act for subject in get_args(Act) for act in get_args(subject)]
WATCHER = Seat("watcher")
HEROES = """
add Dorn hp=30 ac=16
add Wren hp=20 ac=12
npc Wyrm +4 hp=40 ac=17
"""


@pytest.fixture
def play():
    games = []

    def new(script, ruleset="worldgate", seed=1):
        games.append(Game.new(script, ruleset, seed))
        return games[-1]

    yield new
    for game in games:
        game.close()


def newest(game):
    return next(game.table.campaign.newest_first())


def columns(game, player=None):
    row = next(game.connect(player).rows())
    return row.who, row.what, row.verdict, row.numbers, row.consequence


def test_every_kind_of_deed_has_words_even_with_nothing_in_it():
    assert sorted(telling.PHRASINGS) == sorted(ACTS)
    for act in ACTS:
        for who in (Actor("a", "Ada"), Actor("w", "Wyrm", npc=True)):
            assert len(telling.in_full([Deed(act, who)], GM)) >= len(telling.in_full([Deed(act, who)], WATCHER))


@pytest.mark.parametrize("hiding", [{"secret": True}, {"who": Actor("a", "Ada", unseen=True)}, {"to": ("b",)}])
def test_no_kind_of_deed_gets_past_secrecy(hiding):
    assert secrecy.known_to([Deed(act, **hiding) for act in ACTS], Seat("player", "c")) == []


def test_players_get_only_the_fields_that_are_named_for_them():
    wyrm = Actor("w", "Wyrm", npc=True)
    harm = Deed("harmed", wyrm, how="hurt", text="a note", amount=7, shifts=(Shift("hp", 40, 33, 40),), facts={"x": 1})
    assert secrecy.for_players(harm) == Deed("harmed", wyrm, how="hurt")
    assert secrecy.for_players(Deed("noted", text="a note")) is None


def test_the_save_holds_deeds_and_no_sentences(play):
    game = play(PARTY + "mira sneak 15 die=12")
    entry = list(json.loads((game.folder / "campaign.json").read_bytes())["log"].values())[-1]
    deed = entry["deeds"][0]
    assert "lines" not in entry
    assert (deed["what"], deed["who"], deed["name"]) == ("checked", {"id": game.id_of("Mira"), "name": "Mira"}, "Sneak")
    assert (deed["roll"]["total"], deed["bar"]["value"], deed["verdict"]["success"]) == (20, 15, True)


def test_a_rename_or_a_reveal_leaves_the_past_as_it_was(play):
    game = play(PARTY + "npc Spy +2 hidden\neffect Spy shy\neffect Guard bold")

    def past():
        return [
            [each.text for each in told(game.table.campaign.entry(seq), seat)] for seat in (GM, WATCHER) for seq in seqs
        ]

    seqs = game.table.campaign.head.seq - 1, game.table.campaign.head.seq
    before = past()
    game.do("reveal Spy\nrename Guard Traitor\nhide Traitor")
    game.reopen()
    assert past() == before == [["Spy gains shy"], ["Guard gains bold"], [], ["Guard gains bold"]]


def test_an_attack_with_its_defence_and_its_wound_is_one_line(play):
    game = play(PARTY + "weapon Guard Cudgel wound=light\nattack Guard Brann die=15,2")
    assert columns(game) == ("Guard", "Cudgel → Brann", "hit", "19 v 7", "light wound")
    assert columns(game, "Mira") == ("Guard", "Cudgel → Brann", "hit", "? v 7", "light wound")
    row = next(game.connect().rows())
    assert (row.npc, row.harms_party) == (True, True)
    assert [line.text for line in row.lines] == [line.text for line in told(newest(game))]


@pytest.mark.parametrize(
    ("dice", "winner", "numbers", "how"),
    [("10,12", "Ren", "13 v 13", "on a tie-break"), ("10,13", "Clerk", "14 v 13", "")],
)
def test_equal_totals_in_a_contest_are_said_to_have_gone_to_a_tie_break(play, dice, winner, numbers, how):
    game = play(f"add Ren level=3 balance=3\nnpc Clerk +1\ncontest Ren balance vs Clerk balance die={dice}", "oncewas")
    who, _, verdict, totals, consequence = columns(game)
    assert (who, verdict, totals, consequence) == (winner, "wins", numbers, how)


def test_an_attack_with_its_damage_and_its_condition_is_one_line(play):
    game = play(HEROES + "weapon Dorn Maul +5 2d6 inflicts=prone\nattack Dorn Wyrm die=15,3,4", "5e")
    assert columns(game) == ("Dorn", "Maul → Wyrm", "hit", "20 v 17", "7 damage, prone")
    assert columns(game, "Wren") == ("Dorn", "Maul → Wyrm", "hit", "20 v ?", "hurt, prone")
    assert game.text("undo").endswith("Dorn · Maul → Wyrm: hit, 20 v 17, 7 damage, prone")
    assert told(newest(game), WATCHER)[0].text == "Taken back: Dorn · Maul → Wyrm: hit, 20 v ?, hurt, prone"


def test_a_deed_with_many_targets_is_one_line(play):
    game = play(
        HEROES + "spell Wyrm Breath 2d6 poison save=con dc=11 half\ncast Wyrm Breath Dorn,Wren die=6,6,18,2", "5e"
    )
    assert columns(game) == ("Wyrm", "Breath → 2", "1 saved", "DC 11", "Dorn −6, Wren −12")
    assert columns(game, "Wren") == ("Wyrm", "Breath → 2", "1 saved", "", "Dorn −6, Wren −12")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("mira sneak 15 die=12", ("Mira", "Sneak", "succeeds", "20 v 15", "goes unnoticed")),
        ("check Mira,Teth perceive 15 die=18,1", ("Mira and Teth", "Perceive", "1 of 2 succeed", "TN 15", "")),
        ("contest Mira sneak vs Guard die=12,3", ("Mira", "Sneak → Guard", "wins", "20 v 7", "")),
        ("pay Mira +5gp", ("Mira", "gets 5 gp (0 → 5 gp)", "", "", "")),
        ("say Roll for it", ("", "GM says: Roll for it", "", "", "")),
    ],
)
def test_other_entries_as_one_line(play, line, expected):
    assert columns(play(PARTY + line)) == expected


def test_passing_a_turn_has_no_row_and_an_undone_entry_keeps_its_own(play):
    game = play(PARTY + "fight\npay Mira +5gp\nundo\nnext")
    undoing, payment = islice(game.connect().rows(), 2)
    assert undoing.what.startswith("Undid")
    assert (payment.who, payment.lines[0].undone) == ("Mira", True)


def test_an_entry_of_an_earlier_release_reads_as_it_was_worded(play):
    calendar = play("").table.rules.calendar
    lines = (
        Line(text="Orc takes 3 damage", shared="Orc is hurt", tone="bad"),
        Line(text="rolled 3", tone="detail"),
        Line(text="", shared="Psst", to=("a",), tone="chat"),
    )
    entry = JournalEntry(seq=1, clock=0, session=1, lines=lines)

    def read(seat):
        return [(line.text, line.gm_only, line.whisper) for line in log.read_entry(entry, seat, calendar)]

    assert read(GM) == [("Orc takes 3 damage", False, False), ("rolled 3", True, False)]
    assert read(Seat("player", "a")) == [("Orc is hurt", False, False), ("Psst", False, True)]
    assert read(WATCHER) == [("Orc is hurt", False, False)]
    assert log.read_rows(entry, WATCHER, calendar)[0].text == "Orc is hurt"


@pytest.mark.parametrize("ruleset", ["worldgate", "5e"])
def test_what_an_undo_keeps_of_an_entry_gives_the_same_gist_as_the_whole(play, ruleset):
    game = play("add Ada hp=20 ac=12\nadd Cat hp=20 ac=12\nnpc Wolf +2 hp=20 ac=11", ruleset)
    improviser = Improviser(game, 7)
    for _ in range(250):
        game.send(improviser.line())
    entries = list(game.table.campaign.newest_first())
    assert len(entries) > 60
    for entry in entries:
        for seat in (GM, WATCHER):
            assert telling.gist(telling.enough_for_a_gist(entry.deeds), seat) == telling.gist(entry.deeds, seat)
            rows = log.read_rows(entry, seat, game.table.rules.calendar)
            assert bool(rows) == any(line.tone != "turn" for line in told(entry, seat))


@pytest.mark.parametrize("lurker", ["", "npc Spy +0 hidden"])
def test_a_players_log_parts_a_turn_from_the_next_whether_or_not_one_is_hidden_between(new_game, lurker):
    game = new_game(f"add Mira\nadd Brann\n{lurker}\nfight\ninit Brann 20\ninit Mira 10")
    game.do("init Spy 5" if lurker else "")
    while game.state.turn.who != game.id_of("Mira"):
        game.do("next")
    game.do("ready when it moves")
    game.do("next" if lurker else "")
    newest, before, *_ = game.connect("Mira").rows()
    assert (newest.what.split()[0], before.who, before.consequence) == ("Round", "Mira", "")


CASTER = """
add Ilsa class=wizard level=3 int=16 spells="Web, Magic Missile, Shield"
npc Orc x3 +0 hp=40 ac=10 dex=1
"""


def test_a_players_spell_waits_in_few_words_and_its_acceptance_tells_what_came_of_it(play):
    game = play(CASTER, "5e")
    game.do("as Ilsa cast web orc*")
    assert columns(game)[-1] == "sent to the GM"
    assert "gains Web; Orc 1, Orc 2 and Orc 3 save against Web (or each gains stuck and restrained)" in game.text(
        "status"
    )
    game.do("accept")
    for seat in (None, "Ilsa"):
        who, what, verdict, _, consequence = columns(game, seat)
        assert (who, what, verdict[1:], "restrained" in consequence) == ("Ilsa", "Web → 3", " saved", True)


def test_a_slot_that_is_proposed_and_a_new_sheets_spells_go_by_their_names(play):
    game = play("", "5e")
    assert "spells Web, Magic Missile, Shield" in game.text(CASTER.splitlines()[1])
    assert "+1 1st-level slot for Ilsa" in game.text('use Ilsa slot1\nas Ilsa use "Arcane Recovery"')


def test_the_row_of_an_attack_stays_true_after_its_defence(play):
    game = play("add Kara\nnpc Raider +3")
    game.do("attack raider kara serious ask")
    assert columns(game)[2::2] == ("rolled", "defence asked for")


def test_a_row_of_checks_gives_the_range_of_targets_that_differ(play):
    game = play("add Kara\nnpc Raider x2 +3\nwound raider1 critical\nwound raider2 serious\nfight")
    game.do("attack raider1,raider2 kara force die=1,1")
    assert columns(game)[2:4] == ("0 of 2 succeed", "TN 12 to 14")
