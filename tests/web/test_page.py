"""What the host sends to a page, and does with its taps."""

import html
import re

import pytest
from phones import Served, text_of

from session_tui import lobby
from session_tui.commands.world import Manuscript
from session_tui.game.seat import GM
from session_tui.remote.web.page import TURN_MOVED
from support.game import Game


async def test_only_what_has_changed_is_sent_and_other_tabs_catch_up_when_looked_at(served):
    client = await served.join("Mira")
    served.game.do("say Welcome")
    assert list(await client.until("lines")) == ["lines"]
    served.game.do("item Mira Rope")
    await client.until("lines")
    assert "Rope" not in client.shows("goods")
    await client.catch_up("goods")
    assert "Rope" in client.shows("goods")


async def test_a_tap_runs_once_however_often_it_comes(served):
    link = served.link("Mira")
    client = await served.join(link, page="one")
    answer = await client.tap("say", words="Once")
    again = await served.join(link, page="one")
    assert again.welcome["last_tap"]["reply"] == answer["reply"]
    assert await client.is_closed()
    assert (await again.tap("say", words="Once"))["reply"] == answer["reply"]
    assert served.game.text("log").count("Once") == 1


async def test_a_tap_that_comes_a_round_late_does_nothing(served):
    served.game.do("fight Mira,Guard die=20,1")
    client = await served.join("Mira")
    shown, end_turn = client.turn, client.line_of("turn", "End turn")
    served.game.do("next\nnext")
    assert text_of((await client.tap(end_turn, turn=shown))["reply"]) == TURN_MOVED
    while client.turn == shown:
        await client.until("turn")
    assert (await client.tap(end_turn, turn=client.turn))["ok"]
    assert "Guard" in client.shows("turn")


async def test_an_action_that_was_spent_by_mistake_is_taken_back(served):
    served.game.do("fight Mira,Guard die=20,1")
    client = await served.join("Mira")
    fresh = client.parts["turn"]
    await client.tap(client.line_of("turn", "Full"))
    assert "Half" not in client.shows("turn")
    await client.tap(client.line_of("turn", "Undo"))
    assert client.parts["turn"] == fresh


async def test_real_dice_go_with_the_line(served):
    client = await served.join("Mira")
    assert "Sneak 22" in text_of((await client.tap(client.line_of("rolls", "Sneak"), dice="14"))["reply"])
    assert "9" in text_of((await client.tap("roll", words="2d6", dice=" 4, 5"))["reply"])


async def test_typing_gets_a_preview_and_the_words_that_could_follow(served):
    client = await served.join("Mira")
    seen = await client.type('check "Mira" sneak', "15 noi")
    assert "%" in seen["preview"] and 'data-words="15 noisy "' in seen["offers"]


async def test_a_spell_is_offered_the_foes_in_the_fight_first_and_one_after_another(served):
    served.game.do("npc Wolf x2 +1 hp=9\nspell Mira Burn damage 1d6\nfight Mira,wolf* die=20,2,1")
    client = await served.join("Mira")
    assert "Burn" in client.shows("rolls")
    assert text_of((await client.type('cast "Mira" "Burn"'))["offers"]).startswith("Wolf 1 Wolf 2 ")
    assert text_of((await client.type('cast "Mira" "Burn"', '"Wolf 1" '))["offers"]).startswith("Wolf 2")


async def test_a_button_names_its_own_stack_of_two_with_one_name(served):
    served.game.do("item Mira Sword\nitem Mira Sword x1 masterwork")
    client = await served.join("Mira")
    second = html.unescape(re.findall(r'data-draft="(use [^"]*)"', client.parts["goods"])[1])
    assert (await client.tap(second))["ok"]
    await client.catch_up("goods")
    assert "Sword" in client.shows("goods") and "masterwork" not in client.shows("goods")


async def test_a_proposal_is_shown_until_it_is_withdrawn(served):
    client = await served.join("Mira")
    offered = text_of((await client.type('set "Mira"'))["offers"]).split()
    assert "level=" in offered and "notes=" not in offered
    await client.tap('set "Mira"', words="level=+1")
    assert "4 → 5" in client.shows("proposals")
    assert (await client.tap(client.line_of("proposals", "Withdraw")))["ok"]
    assert (client.shows("proposals"), served.game.state.requests) == ("", {})


async def test_granted_days_are_filled_from_the_planner_and_freed_again(served):
    served.game.do("pay Brann +20sp\nprice Cup 2sp\ndowntime Brann 20d")
    client = await served.join("Brann")
    await client.catch_up("tasks")
    assert "Days granted 20d" in client.shows("tasks")
    client.parts["ways"] = (await client.type(words="craft item price=2sp take10", title="Cup"))["preview"]
    assert re.search("Roll .*Success .*Take 10", client.shows("ways"))
    assert (await client.tap(client.line_of("ways", "Choose")))["ok"]
    assert served.game.status()["tasks"]["Cup"]["status"] == "working"
    assert (await client.tap(re.search('data-draft="(drop [^"]*)"', client.parts["tasks"])[1]))["ok"]
    assert "no work in hand" in client.shows("tasks")


async def test_undone_lines_are_struck_out(served):
    client = await served.join("Mira")
    served.game.do("item Mira Rope\nundo")
    await client.until("log")
    assert re.search(r'undone"[^>]*>Mira gets Rope', client.log)


async def test_a_handout_comes_and_goes_without_the_gms_part(served):
    text = "**Wanted** %%by the traitor%% [[Lair]] <i>x</i> ![map](http://127.0.0.1:9/m.png) [go](javascript:alert(1))"
    served.game.do("page Lair - Deep below")
    served.table.send(GM, "rewrite Poster", Manuscript(text))
    client = await served.join("Mira")
    await client.catch_up("notes", "Poster")
    assert "Poster" not in client.parts["notebook"]
    served.game.do("show Poster")
    page = (await client.until("parts"))["parts"]["notebook"]
    assert "<strong>Wanted</strong>" in page
    assert not re.search('traitor|Deep|data-page="Lair|<i>|<img|href="javascript', page)
    served.game.do("hide page Poster")
    assert "Wanted" not in (await client.until("parts"))["parts"]["notebook"]


async def test_a_players_own_notes_are_edited_without_losing_what_was_added_meanwhile(served):
    client = await served.join("Mira")
    assert (await client.tap("Clues", text="One\n\nTwo"))["ok"]
    served.game.do("as Mira note @Clues Three")
    assert "has changed" in (await client.tap("Clues", text="Four", replaces="One\n\nTwo"))["reply"]
    await client.catch_up("notes", "Clues")
    assert re.search("One Two .*Three", client.shows("notebook"))


async def test_users_text_stays_text_in_every_part(served):
    name = "<b onclick='x'>&amp;"
    served.game.do(f"""
        rename Mira "M{name}"
        rename Guard "G{name}"
        item "M{name}" "I{name}" notes="N{name}"
        task "T{name}" "M{name}" str 10 time=1d
        contest "M{name}" str vs "G{name}" wins=3 title="C{name}"
        effect "M{name}" "E{name}"
        page "P{name}" W{name}
        show "P{name}"
        fight die=20,3,2,1
        ask "M{name}" sneak
        say S{name}
    """)
    link = served.link(f'"M{name}"')
    for client in (await served.join(link), await served.join("watch")):
        await client.catch_up("notes", f"P{name}")
        for line in ("status", "log", "inventory", f"sheet {name}"):
            await client.tap(line)
            await client.type("", line[:6])
        sent = "".join(client.frames)
        assert "<b onclick" not in sent and "&lt;b onclick=&#39;x&#39;&gt;&amp;amp;" in sent


@pytest.mark.parametrize("ruleset", lobby.load.SHIPPED)
async def test_every_button_in_the_demos_gives_a_line_that_the_table_understands(ruleset):
    game = Game(lobby.create_demo(ruleset))
    served = Served(game)
    try:
        for who in [who for who in game.state.characters.values() if not who.npc]:
            game.do(f'item "{who.name}" "Odd thing" x2 price=1gp\nask "{who.name}" str\ndowntime party 5d')
            client, connection = await served.join(f'"{who.name}"'), game.connect(who.name)
            markup = "".join(client.parts.values())
            for kind, line in re.findall(r'data-(send|draft)="([^"]+)"', markup):
                preview = connection.preview(html.unescape(line))
                assert not re.search("does not belong|Only the GM|There is no (skill|character)", preview.error), line
                assert kind == "draft" or not preview.incomplete, line
    finally:
        await served.close()
        game.close()


async def test_death_saves_are_counted_and_have_no_button(new_game):
    game = new_game("add Kira hp=9\nkira -9\nkira death save die=3", "5e")
    served = Served(game)
    try:
        client = await served.join("Kira")
        assert "So far Death Failures 1 of 3" in client.shows("sheet")
        assert "Use Death" not in client.parts["sheet"]
    finally:
        await served.close()
