import pytest

from session_tui.game.seat import Seat


def names_seen(game):
    return list(game.status("Mira")["characters"])[4:]


def test_a_hidden_copy_gets_its_number_when_revealed(game):
    game.do("npc Goblin x2 +0\nnpc Goblin x2 +0 hidden\nnpc Goblin +0")
    assert names_seen(game) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert "Goblin 4 appears" in game.text("reveal gob2\nas Mira log")


def test_a_hidden_namesake_gives_way(game):
    game.do("npc Wolf +0 hidden\nnpc Wolf +0")
    assert names_seen(game) == ["Wolf"]


def test_a_round_that_a_hidden_creature_opens_has_not_begun_for_players(game):
    game.do("npc Lurker +0 hidden\nfight Mira,Lurker die=1,20\nnext\nact half\nas Mira next")
    seen = game.status("Mira")
    assert (seen["clock"], seen["fight"]["round"], seen["fight"]["turn"]) == (0, 1, "Mira")
    assert "not your turn" in game.refusal("as Mira next")
    assert game.text("next\nas Mira log round").splitlines()[-1] == "Round 2"


def test_a_secret_modifier_counts_but_is_not_shown(game):
    game.do("effect Mira cursed -5 secret")
    reply = game.do("as Mira sneak 15 die=10")
    assert (reply["rolls"][0]["total"], reply["rolls"][0]["success"]) == (18, False)
    assert "cursed" not in str(reply)
    assert game.do("as Mira odds sneak 15")["odds"]["modifier"] == 8


def test_a_roll_that_the_rules_keep_secret_shows_no_result(new_game):
    game = new_game("add Ren", "oncewas")
    reply = game.do("as Ren check forgery")
    assert (reply["rolls"], reply["text"]) == ([], ["Ren · Forgery: the GM rolls in secret"])
    assert "in secret" in game.refusal("as Ren check forgery die=20")


def test_a_connected_player_chooses_their_defence_even_after_a_restart(game):
    game.connect("Mira").listen(lambda view, lines: None)
    assert game.do("attack Guard Mira wound=light die=13")["winner"] is None
    game.reopen()
    assert "17" not in str(game.do("as Mira status")) + game.text("as Mira log")
    reply = game.do("as Mira answer block die=16")
    assert (reply["winner"], reply["rolls"][0]["target"]) == ("Guard", None)
    assert len(game.status()["characters"]["Mira"]["wounds"]) == 1


def test_the_gm_answers_for_an_absent_player(game):
    game.do("ask party perceive 15")
    assert [roll["who"] for roll in game.do("answer Teth,Mira")["rolls"]] == ["Teth", "Mira"]
    assert [request["who"] for request in game.status()["requests"]] == ["Brann"]


def test_a_doubled_answer_does_not_spill_into_the_next_request(game):
    game.do("ask Mira perceive 15\nask Mira sneak 15")
    line = game.answers_to(game.connect("Mira").view().requests[0], "Mira")[0].line
    game.do(f"as Mira {line}")
    assert "no such request" in game.refusal(f"as Mira {line}")


def test_a_players_task_and_wound_wait_for_the_gm(game):
    game.do("as Brann task Sword craft item price=20sp\nas Brann attack Guard +99 wound=light")
    state = game.status()
    assert (state["tasks"], state["characters"]["Guard"]["wounds"]) == ({}, [])
    assert "TN 22 (3)" in state["requests"][0]["text"]
    state = game.do("accept\ndecline Brann\nstatus")["state"]
    assert (list(state["tasks"]), state["characters"]["Guard"]["wounds"], state["requests"]) == (["Sword"], [], [])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("attack Guard block", "Only the GM"),
        ("attack Guard die=guard:1", "your own character"),
        ("contest Mira sneak vs Guard -20", "Only the GM"),
        ("contest Mira sneak vs Guard die=20,1", "rolls that you make yourself"),
        ("check Mira perceive aid=Brann die=20", "rolls that you make yourself"),
        ("check Mira perceive aid=Guard", "Only the GM"),
        ("check party perceive", "your own character"),
        ("check Mira sneak secret", "Only the GM"),
        ("check Mira sneak keep=X", "Only the GM"),
        ("odds Guard sneak 10", "Only the GM"),
        ("sheet Guard", "Only the GM"),
        ("task X Brann craft 5", "your own character"),
        ("rules reload oncewas", "Only the GM"),
        ("advance 1d", "Only the GM"),
        ("accept", "Only the GM"),
    ],
)
def test_what_a_player_cannot_do(game, line, reason):
    assert reason in game.refusal(f"as Mira {line}")


def test_a_watcher_only_watches(game):
    game.do("whisper Mira psst\nsay hello")
    assert game.text("as watch log says") == "GM says: hello"
    assert "psst" not in game.text("as watch log")
    assert "only watches" in game.refusal("as watch say hi")


def test_a_removed_characters_seat_can_do_nothing(game):
    seat = game.seat("Mira")
    game.do("remove Mira\nadd Mira")
    assert "no longer" in game.send("status", seat)["error"]


def test_a_remote_gm_cannot_read_the_hosts_files(game):
    assert "host's own keyboard" in game.send("rules reload rules.yaml", Seat("gm", remote=True))["error"]


def test_a_secret_task_gives_way_to_one_that_players_see(game):
    game.do("task Hex Brann craft 5 time=5d secret\nadvance 1d\ntask Helm Brann craft 5")
    assert game.status("Brann")["tasks"]["Helm"]["status"] == "working"
    hex_ = game.do("advance 2d\nstatus")["state"]["tasks"]["Hex"]
    assert (hex_["status"], hex_["worked"]) == ("working", 2 * 86400)


def test_an_effect_begun_in_a_hidden_turn_looks_begun_in_the_last_visible_one(game):
    game.do("npc Lurker +0 hidden\nfight Mira,Brann,Lurker die=20,1,10\nnext\neffect Brann webbed 2r")
    assert "webbed 2r" in game.text("as Mira status")


def test_taking_20_tells_a_player_nothing_of_an_npc(game):
    game.do("set Mira acrobatics=1")
    assert len({game.refusal(f"as Mira tumble past=Guard take20 {bonus}") for bonus in ("-50", "+50")}) == 1


def test_a_player_cannot_act_out_of_turn_but_can_react(game):
    game.do("fight die=20,1,1,1\nas Brann check perceive")
    assert "not your turn" in game.refusal("as Brann attack Guard")


def test_a_hidden_creature_that_wins_initiative_is_not_given_away(new_game):
    alone, stalked = new_game("add Mira\nadd Brann\nfight die=10,5"), new_game("add Mira\nadd Brann\nnpc Lurker hidden")
    stalked.do("fight die=10,5,20")
    for line in ("act half", "check perceive search die=3", "act half", "log turn"):
        assert alone.send(f"as Mira {line}") == stalked.send(f"as Mira {line}")
    stalked.do("as Mira next")
    assert stalked.status()["fight"]["turn"] == "Lurker"
    assert "not your turn" in stalked.refusal("as Mira next")
    assert stalked.do("next\nstatus")["state"]["fight"]["turn"] == "Brann"


def test_actions_taken_early_stay_spent_when_the_turn_comes(game):
    game.do("npc Lurker hidden\nfight Mira,Lurker die=1,20\nas Mira act half\nnext")
    assert game.status()["fight"]["can"] == ["half", "free"]
    assert game.text("as Mira log turn") == "Mira's turn"


def test_a_players_contest_or_aid_costs_nobody_else_anything(game):
    game.do("fight die=20,15,10,1\nnext\ncheck Teth close-combat stunt +30")
    before = game.state
    game.do("as Mira contest Mira perceive vs Brann persuade\nas Mira check perceive aid=Teth")
    assert (game.state.combatants, game.state.characters) == (before.combatants, before.characters)
    assert "Only the GM" in game.refusal("as Mira contest Mira sneak vs Guard resist evade")


def test_a_typed_target_stays_closed_where_an_npcs_numbers_add_to_it(game):
    game.do("wound Guard serious penalty=77")
    reply = game.do("as Teth check medicine treat patient=Guard 0")
    assert (reply["rolls"][0]["target"], "77" in str(reply)) == (None, False)


def test_a_players_die_neither_sets_nor_detects_what_the_clock_rolls(new_game):
    replies = []
    for secret in ("", "task Curse Mira resist 15 time=2r secret\nremind 2r Boo"):
        game = new_game(f"add Mira\nfight\n{secret}")
        replies.append([game.do("as Mira next die=20") for _ in range(2)])
    assert replies[0] == replies[1]
    assert "Curse: Mira" in game.text("log Curse")
    assert "typed" not in game.text("log Curse")


def test_a_players_die_does_not_reach_a_secret_follow_up(new_game):
    game = new_game("add Ren", "oncewas")
    assert game.do("as Ren check decipher die=2,20")["warnings"] == ["No roll took die=20."]
    assert game.text("log").count("typed") == 1


def test_what_the_clock_decides_is_no_proposal_of_whoever_ended_the_round(game):
    game.do("fight Mira\ncontest Brann persuade intimidate +40 vs Guard wins=2 time=1r\nas Mira next")
    assert (game.status()["requests"], game.status()["characters"]["Guard"]["effects"]) == ([], ["intimidated"])


def test_a_fight_among_hidden_creatures_is_no_fight_to_players(game):
    before = game.status("Mira"), game.text("as Mira log")
    game.do("npc Spy x2 hidden\nfight spy*\nnext\nnext")
    assert (game.status("Mira"), game.text("as Mira log")) == before
    assert game.connect("Mira").preview("say hi").lines == ["Mira says: hi"]


def test_a_declined_collapse_leaves_the_count_of_tries(new_game):
    game = new_game("add Ren\ncheck Ren endurance die=20\nas Ren check endurance 99\ndecline Ren", "oncewas")
    assert game.do("as Ren odds endurance")["odds"]["modifier"] == -2


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("fight die=20,15,10,1\nas Mira delay\ndown Mira", "go"),
        ("fight Brann,Guard", "attack Guard"),
        ("fight die=20,15,10,1\ntask Watch Mira perceive 5 successes=3\nas Mira work Watch", "work Watch"),
    ],
)
def test_a_player_cannot_get_round_the_turn(game, setup, line):
    game.do(setup)
    game.refusal(f"as Mira {line}")


def test_a_player_can_roll_a_skill_named_like_a_verb_and_ask_odds_off_their_turn(new_game):
    game = new_game("add Ren\nnpc Clerk +1\nfight die=1,20", "oncewas")
    assert game.do("as Ren hide")["rolls"][0]["skill"] == "Hide"
    assert game.text("as Ren odds attack Clerk").startswith("Ren · Melee Attack")


def test_a_player_names_only_the_skill_or_the_use(game):
    assert [game.do(f"as Mira {line}")["rolls"][0]["skill"] for line in ("sne 15", "forage")] == ["Sneak", "Survival"]


def test_a_slip_in_secret_does_not_pass_for_a_speciality(new_game):
    assert "secret" in new_game("add Ren", "oncewas").refusal("ren craft secre")


def test_a_total_is_never_shown_beside_a_target_that_it_seems_to_contradict(game):
    game.do("effect Mira cursed -2 secret")
    rolls = [game.do(f"as Mira check str 10 die={die}")["rolls"][0] for die in (11, 15)]
    assert [(roll["margin"], roll["success"]) for roll in rolls] == [(None, False), (5, True)]


def test_a_roll_asked_in_secret_shows_the_player_no_result(game):
    game.do("ask Mira perceive 15 secret")
    assert "leave out your die" in game.refusal("as Mira answer die=20")
    reply = game.do("as Mira answer")
    assert (reply["rolls"], reply["text"]) == ([], ["Mira · Perceive: the GM rolls in secret"])
    assert "vs TN 15" in game.text("log")


def test_what_the_gm_forced_in_asking_stays_allowed(game):
    assert game.do("ask Mira sabotage 5 force\nas Mira answer take10")["rolls"][0]["total"] == 10
    game.do("fight\nask Mira perceive")
    assert "not in a fight" in game.refusal("as Mira answer take10")


@pytest.mark.parametrize("line", ["next", "delay", "ready", "act half", "go", "work Watch"])
def test_a_refusal_does_not_betray_a_fight_among_hidden_creatures(game, line):
    game.do("task Watch Mira perceive 5 time=1h\nnpc Spy hidden")
    in_peace = game.refusal(f"as Mira {line}")
    game.do("fight Spy")
    assert game.refusal(f"as Mira {line}") == in_peace
