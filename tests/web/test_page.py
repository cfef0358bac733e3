"""What the host sends to a page, and does with its taps."""

import json
import re
from contextlib import asynccontextmanager

import pytest
from phones import Served, buttons_in, text_of

from session_tui import lobby
from session_tui.commands.world import Manuscript
from session_tui.game.seat import GM
from session_tui.remote import broadcast, limits
from session_tui.remote.web.acting import TURN_MOVED
from session_tui.remote.web.log import folded
from support.game import Game


@asynccontextmanager
async def serving(game):
    served = Served(game)
    try:
        yield served
    finally:
        await served.close()


async def open_everything(client):
    """Every menu and dialog that the page leads to, as HTML, by its button."""
    waiting, opened = buttons_in("".join(client.parts.values())), {}
    for kind, meaning, label in waiting:
        if (key := f"{label} {meaning}") not in opened:
            answer = await (client.ask("browse", thing=meaning) if kind == "row" else client.ask("fill", wish=meaning))
            opened[key] = answer["menu" if kind == "row" else "form"]
            waiting += buttons_in(opened[key])
    return opened


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(limits.RateLimit, "spend", lambda *_: 0)
    monkeypatch.setattr(broadcast, "HEAD_START", 0)
    monkeypatch.setattr(broadcast, "MAX_PATIENCE", 0)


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
    answer = await client.run("say Once")
    again = await served.join(link, page="one")
    assert again.welcome["last_tap"]["reply"] == answer["reply"]
    assert await client.is_closed()
    assert (await again.run("say Once"))["reply"] == answer["reply"]
    assert served.game.text("log").count("Once") == 1


async def test_a_tap_that_comes_a_round_late_does_nothing(served):
    served.game.do("fight Mira,Guard die=20,1")
    client = await served.join("Mira")
    shown, end_turn = client.turn, client.button("turn", "End turn")
    served.game.do("next\nnext")
    assert text_of((await client.tap("do", wish=end_turn, turn=shown))["reply"]) == TURN_MOVED
    while client.turn == shown:
        await client.until("turn")
    assert (await client.tap("do", wish=end_turn, turn=client.turn))["ok"]
    assert "Guard" in client.shows("turn")


async def test_an_action_that_was_spent_by_mistake_is_taken_back(served):
    served.game.do("fight Mira,Guard die=20,1")
    client = await served.join("Mira")
    fresh = client.parts["turn"]
    await client.press("turn", "Full")
    assert "Half" not in client.shows("turn")
    await client.press("turn", "Undo")
    assert client.parts["turn"] == fresh


async def test_with_real_dice_a_tap_opens_a_labelled_box_for_each_die_and_rolls_nothing(new_game):
    game = new_game("add Kira level=3 hp=20 hit-die=8\nnpc Rat +0 hp=30 ac=10\nweapon Kira Bow +5 1d6\nkira -15", "5e")
    async with serving(game) as served:
        client = await served.join("Kira")

        async def roll(wish, *faces):
            wish, before = wish | {"real_dice": True}, game.table.campaign.head
            boxes = re.findall('class="die"[^>]*name="([^"]*)"', (await client.tap("do", wish=wish))["form"])
            assert game.table.campaign.head == before
            answers = dict(zip(boxes, faces, strict=True))
            return text_of((await client.tap("do", wish=wish | {"answers": answers}, cost=""))["reply"])

        await roll(client.button("sheet", "Hit Dice"), "7")
        game.do("accept Kira")
        assert game.state.characters[game.id_of("Kira")].hp == 12
        await roll(client.button("sheet", "Bow"), "15", "6")
        game.do("accept Kira")
        assert game.state.characters[game.id_of("Rat")].hp == 24
        told = await roll(client.button("sheet", "Stealth"), "14")
        assert "typed 14" in told and "DC" not in told


async def test_typing_gets_a_preview_and_the_words_that_could_follow(served):
    client = await served.join("Mira")
    seen = await client.ask("typing", line="check Mira sneak 15 noi")
    assert "%" in seen["preview"] and 'data-words="check Mira sneak 15 noisy "' in seen["completions"]


async def test_no_preview_of_an_attack_tells_how_it_ends(new_game):
    script = (
        "add Kira hp=9\nnpc Rat +0 hp=30 ac=19\nweapon Kira Bow +5 1d6\nweapon Kira Sneak 2d6 extra\nfight die=20,1"
    )
    async with serving(new_game(script, "5e")) as served:
        client = await served.join("Kira")
        wish = client.button("people", "Attack")
        shown = [
            (await client.ask("fill", wish=wish | {"answers": {"extras": more}}))["form"] for more in ("", "Sneak")
        ]
        for more in ("", "die=18,4", "Sneak", "Sneak die=18,4,3,3"):
            shown.append((await client.ask("typing", line=f"attack Rat {more}"))["preview"])
        assert [each for each in map(text_of, shown) if "+5" not in each or re.search("miss|hits", each)] == []


async def test_a_result_is_headed_by_the_roll_that_decided_it(served):
    served.game.do("wound Mira serious")
    client = await served.join("Mira")
    reply = (await client.run("check sneak 15 die=19,2"))["reply"]
    total = re.search(r"Sneak (\d+)", text_of(reply))[1]
    assert "Concentrate" in reply and re.findall(r'class="total (\w*)"[^>]*>(\d+)', reply) == [("bad", total)]


async def test_a_spell_is_offered_the_side_that_it_is_for_and_names_its_targets(served):
    served.game.do("npc Wolf x2 +1 hp=9\nspell Mira Burn damage 1d6\nspell Mira Mend heal 1d6\nfight die=20,5,4,3,2")
    client = await served.join("Mira")

    async def form(spell, **answers):
        return text_of((await client.ask("fill", wish=client.button("rolls", spell) | {"answers": answers}))["form"])

    burn, mend = await form("Burn"), await form("Mend")
    assert ("Wolf 2" in burn, "Brann" in burn, "Wolf" in mend, "Brann" in mend) == (True, False, False, True)
    assert "on Brann and Teth" in await form("Mend", targets="\n".join(map(served.game.id_of, ("Brann", "Teth"))))


async def test_a_row_stands_for_its_own_stack_of_two_with_one_name(served):
    served.game.do("item Mira Sword\nitem Mira Sword x1 masterwork")
    client = await served.join("Mira")
    client.parts["menu"] = (await client.ask("browse", thing=client.button("goods", "masterwork")))["menu"]
    assert (await client.press("menu", "Use one"))["ok"]
    await client.catch_up("goods")
    assert "Sword" in client.shows("goods") and "masterwork" not in client.shows("goods")


async def test_a_proposal_is_shown_until_it_is_withdrawn_or_the_gm_says_no(served):
    link = served.link("Mira")
    client = await served.join(link)
    await client.run("set Mira level=+1")
    assert "4 → 5" in client.shows("proposals")
    assert (await client.press("proposals", "Withdraw"))["ok"]
    assert (client.shows("proposals"), client.shows("letters"), served.game.state.requests) == ("", "", {})
    await client.run("set Mira level=+2")
    served.game.do("decline Mira")
    await client.until("parts")
    for page in (client, await served.join(link)):
        assert re.search("declined.*4 → 6", page.shows("letters"))


async def test_nothing_is_paid_until_its_cost_has_been_shown(served):
    served.game.do("pay Brann +20sp\nrecipe Cup craft item price=9sp materials=2sp\ndowntime Brann 20d")
    client, before = await served.join("Brann"), served.table.campaign.head
    wish = client.button("tasks", "Make from a recipe")
    for unseen in (None, "", "Costs Brann 1 cp."):
        cost = (await client.tap("do", wish=wish, cost=unseen))["cost"]
        assert cost.startswith("Costs Brann") and served.table.campaign.head == before
    assert (await client.tap("do", wish=wish, cost=cost))["ok"]
    await client.catch_up("tasks")
    assert "form" in await client.press("tasks", "Abandon")
    assert (await client.tap("do", wish=client.button("tasks", "Abandon"), cost=""))["ok"]
    assert "no work in hand" in client.shows("tasks")


async def test_only_the_player_who_ended_a_turn_before_a_hidden_one_is_told(served):
    served.game.do("npc Lurker +1 hidden\nfight Mira,Lurker,Brann die=20,1,12")
    link, links = served.link("Mira"), [served.link("Brann"), served.link("watch")]
    mira, others = await served.join(link), [await served.join(each) for each in links]
    await mira.press("turn", "End turn")
    assert "Turn ended" in mira.shows("turn") and "Turn ended" in (await served.join(link)).shows("turn")
    for other in others:
        await other.catch_up()
        assert other.frames[1:] == ['{"pong":true}'] * 2
    served.game.do("undo")
    await mira.catch_up()
    assert "Your turn" in mira.shows("turn")


async def test_the_gms_passing_a_turn_to_a_hidden_one_shows_nothing(served):
    served.game.do("npc Lurker +1 hidden\nfight Mira,Lurker,Brann die=20,1,12\nnext")
    mira = await served.join("Mira")
    await mira.run("say Hello")
    assert "Your turn" in mira.shows("turn")
    await mira.press("turn", "End turn")
    assert "Turn ended" in mira.shows("turn")


@pytest.mark.parametrize(("hidden", "is_named"), [("", True), ("hidden", False)])
async def test_a_save_says_what_it_is_against_unless_that_is_hidden(new_game, hidden, is_named):
    game = new_game(f"add Kira hp=20\nnpc Drake +3 {hidden}\nspell Drake Scorch 2d6 save=dex dc=12", "5e")
    async with serving(game) as served:
        client = await served.join("Kira")
        game.do("cast Drake Scorch Kira")
        await client.until("parts")
        assert ("Scorch" in client.shows("asks")) == is_named
        assert is_named or "Scorch" not in "".join(client.frames)


def test_whispers_wait_for_the_gm_too_until_they_are_opened(game):
    def waiting(opens=False):
        gm = game.connect()
        box = gm.mailbox()
        gm.collect_mail(again=True)
        texts = [each.text for each in box.waiting]
        box.open(box.waiting if opens else [])
        gm.close()
        return texts

    game.do("whisper Mira Hush")
    game.send("whisper gm I take the key", game.seat("Mira"))
    assert waiting() == waiting(opens=True) == ["Mira whispers to the GM: I take the key"]
    assert waiting() == []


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


async def test_notes_that_were_edited_on_two_devices_keep_both_texts(served):
    link = served.link("Mira")
    one, other = await served.join(link), await served.join(link)
    assert (await one.tap("save", title="Clues", text="One\n\nTwo"))["ok"]
    assert (await other.tap("save", title="Clues", text="One\n\nTwo\n\nThree", replaces="One\n\nTwo"))["ok"]
    assert "Both" in (await one.tap("save", title="Clues", text="One\n\nFour", replaces="One\n\nTwo"))["reply"]
    await one.catch_up("notes", "Clues")
    assert re.search("One Four Written meanwhile on another device: Three", one.shows("notebook"))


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
            await client.run(line)
            await client.ask("typing", line=line[:6])
        await open_everything(client)
        # A dialog's title and cost are not HTML: the script gives the one as text, and only sends the other back.
        sent = "".join(str(json.loads(frame) | {"title": "", "cost": ""}) for frame in client.frames)
        assert re.findall(".{,40}<b onclick", sent) == [] and "&lt;b onclick=&#39;x&#39;&gt;&amp;amp;" in sent


@pytest.mark.parametrize("ruleset", ["worldgate", "5e"])
async def test_every_menu_and_dialog_in_the_demos_opens_with_no_error_and_no_syntax(ruleset):
    game, faults = Game(lobby.create_demo(ruleset)), set()
    async with serving(game) as served:
        for scene in ("ask party str", "end\ndowntime party 5d"):
            game.do(scene)
            for who in [who for who in game.state.characters.values() if not who.npc][:1]:
                client = await served.join(f'"{who.name}"')
                opened = await open_everything(client)
                assert len(opened) > 50
                for markup in (opened | client.parts).values():
                    shown = " ".join([text_of(markup), *re.findall('placeholder="([^"]*)"', markup)])
                    faults.update(re.findall(r".{,30}(?:[a-z]=|@\w|\b[Tt]ype [a-z]).{,30}", shown))
                faults.update(re.findall('<p class="bad"[^<]*', "".join(opened.values())))
    game.close()
    assert not faults, "\n".join(faults)


async def test_death_saves_are_counted_and_asked_for_above_every_tab(new_game):
    game = new_game("add Kira hp=9\nnpc Rat +0\nkira -9\nkira death save die=3\nfight Rat,Kira die=20,1", "5e")
    async with serving(game) as served:
        client = await served.join("Kira")
        game.do("next")
        await client.until("parts")
        assert re.search("You are dying .*[Ff]ailures 1 of 3", client.shows("dying"))
        assert "Attack" not in client.shows("turn") + client.shows("people")
        assert "Death save" in (await client.press("asks", "Roll Death save"))["reply"]


def test_a_foes_hit_is_not_coloured_as_good_news(new_game):
    game = new_game("add Ada hp=30 ac=10\nnpc Orc +0 hp=30 ac=10\nweapon Ada Club +0 1\nweapon Orc Club +0 1", "5e")
    game.do("attack Ada Orc die=15\nattack Orc Ada die=15")
    assert [each.gist.tone for each in folded(game.connect("Ada").rows())][:2] == ["bad", "good"]
