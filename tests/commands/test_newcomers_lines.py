"""Lines from a newcomer's first evening. Each does what was plainly meant, or is refused with the way shown."""

import pytest

TABLE = """
add Bree hp=10/20
add Pip hp=5/20
add Bo hp=20
npc Thug x2 +2 hp=9 ac=11
npc Ogre +2 hp=20/50
item stash gold ring
item Pip potion of healing x4, torch
item Bo rope
weapon Bree Bow +5 1d8
page "Baron Letter" Come at once.
page "Marta Venn" A spy.
"""


@pytest.fixture
def game(new_game):
    return new_game(TABLE, "5e")


def waiting(game):
    return game.text("status")


@pytest.mark.parametrize(
    "line",
    [
        "page Baron Leter",
        "page baron leter",
        "page Tomb of Horrors",
        "page Session 3",
        "page Bree Notes",
        "as Pip page Marta Venn",
    ],
)
def test_reading_begins_no_page(game, line):
    assert "There is no page" in game.refusal(line)


def test_a_player_cannot_tell_an_unshown_page_from_none(game):
    unshown = game.refusal("as Pip page Marta Venn")
    game.do("remove page Marta Venn")
    assert game.refusal("as Pip page Marta Venn") == unshown


@pytest.mark.parametrize(
    ("line", "title"),
    [("Letter A friend writes.", "Letter"), ("Rumours - The gate hums", "Rumours"), ('"Inn" Cheap', "Inn")],
)
def test_a_plain_text_begins_a_page(game, line, title):
    assert game.do(f"page {line}\npage {title}")["page"]["title"] == title


def test_no_check_is_rolled_for_a_word_that_only_resembles_one(new_game):
    game = new_game("add Kael\nnpc Thug +2")
    for line in ("thug hits 15", "thug hit 15"):
        assert "If you mean" in game.refusal(line)
    assert "“check Kael medicine” or “heal Kael”" in game.refusal("kael heal")
    assert game.send("kael forages")["suggestions"] == ["kael forage"]
    assert game.do("kael sneaks 15")["rolls"] and game.do("kael concentrate hit 15")["rolls"]


@pytest.mark.parametrize(
    ("tried", "meant"),
    [
        ("add Kael level 3 hp 9", "add Kael level=3 hp=9"),
        ("npc Guard Captain +4 hp 18", "npc Guard Captain +4 hp=18"),
        ("set bree level +1 ac 15", "set bree level=2 ac=15"),
        ("bree temp 5", "hp bree temp=5"),
        ("bree heals 5", "bree +5"),
        ("bree heals 5 hp", "bree +5"),
        ("bree loses 4 hp", "damage bree 4"),
        ("bree is poisoned", "bree poisoned"),
        ("Bree and Bo are prone", "Bree,Bo prone"),
        ("hp Bree, Bo and Pip -1", "hp Bree,Bo,Pip -1"),
        ("fight party vs thug*", "fight party,thug*"),
        ("as Pip give Bo torch x1", "give Pip Bo torch"),
    ],
)
def test_it_is_understood(new_game, tried, meant):
    one, other = new_game(f"{TABLE}\n{tried}", "5e"), new_game(f"{TABLE}\n{meant}", "5e")
    assert one.do("status")["text"][1:] == other.do("status")["text"][1:]
    assert [(who.level, len(who.items)) for who in one.state.characters.values()] == [
        (who.level, len(who.items)) for who in other.state.characters.values()
    ]


@pytest.mark.parametrize(
    ("line", "suggested"),
    [
        ("bree shoots thug1 with advantage", ["attack bree thug1 with advantage"]),
        ("bree shoots thug2", ["attack bree thug2"]),
        ("bree pokes bo", ["attack Bree Bo"]),
        ("note: ogre had a brand", ["note ogre had a brand"]),
        ("give ring to bo", ["give stash ring to bo"]),
        ("ogre is dead", ["down ogre dead"]),
        ("bree haggles with ogre", []),
        ("bree heals bo", []),
        ("give bree 5gp", ["pay bree 5gp"]),
        ("bree gets a longsword", ["item bree longsword"]),
        ("remind The raid in 3 days", ["remind in 3 days The raid"]),
        ("moon Luna 28", ["calendar moon Luna 28"]),
        ("skip 10 days", ["advance 10 days"]),
        ("fight party vs thugs", ["fight party vs thug*"]),
    ],
)
def test_a_suggestion_keeps_to_the_line(game, line, suggested):
    assert game.send(line)["suggestions"] == suggested


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("task Scroll bree arcana dc 13 3 days", "for=3 days"),
        ("give bree +1 longsword", "“item bree +1 longsword”"),
        ("xp 450 each", "write party"),
        ("npc 4 thugs +2 hp=8", "npc NAME x4"),
        ("npc animated armor +4", "in quotes"),
        ("as Pip give Bo rope x1", "Pip has no “rope”"),
        ("roll initiative", "“fight”"),
        ("sleep 8h", "short or long"),
        ("time", "“status”"),
        ("calendar Thaw:30", "months="),
        ("wages", "“fill party 1w”"),
        ("rations", "“Repeat rent, wages or rations”"),
        ("forecast", "“odds advance 3w”"),
        ("bree takes a light wound", "not wounds"),
        ("bree lights a torch", "Bree has no items"),
        ("bree is not stunned", "no effect to clear"),
        ("spawn ogre hp=9", "set WHO hp=9"),
    ],
)
def test_a_refusal_shows_the_way(game, line, said):
    assert said in game.refusal(line)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("bree is no longer prone", "clear bree prone"),
        ("remove prone from bree", "clear bree prone"),
        ("bree gets back up", "clear Bree prone"),
        ("thug 1 hits bo for 4", "damage bo 4"),
        ("deal 5 damage to the ogre", "damage ogre 5"),
        ("bo heals pip for 5", "heal pip 5"),
        ("bree kills thug2", "down thug2"),
        ("pip gets 5 hp", "heal pip 5 hp"),
        ("give everyone 100 xp", "xp everyone 100"),
        ("party takes a short rest", "rest party short"),
        ("bree tries to hide", "bree hide"),
        ("bree sneaks past the thugs", "bree stealth vs thug*"),
        ("party search 14", "party investigation 14"),
        ("give the torch to bo", 'give "Pip" torch to bo'),
        ("bree isn't prone anymore", "clear bree prone"),
        ("bo is knocked prone", "effect bo prone"),
        ("thug2 stabs bo for 3", "damage bo 3"),
        ("pass a week", "advance a week"),
        ("they find 40gp", "loot 40gp"),
        ("rent", "every 1d pay party -5cp for lodging"),
    ],
)
def test_everyday_speech_is_retold_and_not_run(game, line, meant):
    game.do("bree prone")
    before = game.state
    assert game.send(line)["suggestions"][0] == meant
    assert game.state == before


@pytest.mark.parametrize(
    "line",
    [
        "bo deals 5 damage",
        "bo takes no damage",
        "bo pays the innkeeper 3gp",
        "bo gets a dagger from pip",
        "the party finds a dagger",
        "remove the rope from bo",
        "bo is up",
    ],
)
def test_nothing_is_suggested_that_would_turn_the_sense_round(game, line):
    assert game.send(line)["suggestions"] == []


def test_a_word_that_is_a_verb_is_not_taken_for_a_skill(new_game):
    reply = new_game("npc Thug +2").send("thug takes a wound")
    assert reply["suggestions"] == [] and "Give a kind of wound" in reply["error"]


def test_a_denial_never_gives_what_it_denies(new_game):
    assert new_game("add Kael\nwound Kael light").send("kael is no longer wounded")["suggestions"] == []


def test_a_retelling_tells_a_player_nothing_of_the_hidden(game):
    lines = ("as Pip I attack the lurkers", "as Pip I hide from lurker 1", "as Pip lurker 1 is dead", "as Pip rent")
    before = [game.refusal(line) for line in lines]
    game.do("npc Lurker x2 +2 hp=9 hidden")
    assert [game.refusal(line) for line in lines] == before


def test_standing_up_is_offered_to_whoever_is_at_hand(game):
    game.do("Bree is poisoned\nBree is prone\nfight\ngo Bree")
    for line in ("stand up", "bree stands up"):
        assert game.send(line)["suggestions"] == ["clear Bree prone", "clear Bree poisoned"]


def test_a_refused_reminder_does_not_suggest_dropping_another(game):
    game.do("remind 3d Raid")
    assert game.send("remind Raid")["suggestions"] == []


def test_a_proposal_tells_its_source_and_typed_dice_and_is_declined_by_them(game):
    game.do("as Pip use potion die=4,3")
    assert "Potion of Healing, typed dice 4+3" in waiting(game)
    assert "declined: +9 hp for Pip (Potion of Healing" in game.text("drop potion")
    assert not game.state.requests
    game.do("as Bree attack ogre bow die=19,8")
    assert "typed dice 8" in waiting(game)


def test_a_refused_withdrawal_gives_its_reason(game):
    game.do("as Pip use potion")
    for line in ("as Pip withdraw", "as Pip withdraw potion"):
        assert "dice were rolled" in game.refusal(line)


def test_a_potion_takes_its_action(game):
    game.do("fight bree,pip die=20,1")
    assert "not your turn" in game.refusal("as Pip use potion")
    game.do("next\nas Pip use potion")
    assert "no bonus action left" in game.refusal("as Pip use potion")


def test_a_potion_that_has_no_action_is_marked(new_game, tmp_path):
    (rules := tmp_path / "own.yaml").write_text("extends: 5e\nname: Own\ngoods:\n  salve: {heals: 1d4}\n")
    game = new_game("add Pip hp=5/20\nitem Pip salve\nfight\nas Pip use salve", str(rules))
    assert "no action spent" in waiting(game)


def test_a_spell_is_the_source_of_its_proposal(game):
    game.do("spell Bree Mend heals=1d8\nas Bree cast Mend Pip")
    assert "(Mend" in waiting(game)


def test_a_player_is_told_the_phase_of_each_moon_that_is_no_secret(game):
    game.do("calendar moon Luna 28\ncalendar moon Dark 10 secret\nadvance 3d")
    agenda = game.text("as Pip agenda")
    assert "Luna: waning gibbous" in agenda and "Dark" not in agenda


def test_a_scene_lists_its_zones_for_the_gm_alone(game):
    game.do("scene Baron Letter\nzone Loft half-cover\nshow Baron Letter")
    assert "Loft (half-cover)" in game.text("page Baron Letter")
    assert "Loft" not in game.text("as Pip page Baron Letter")
