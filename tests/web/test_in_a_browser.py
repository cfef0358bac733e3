"""The page in a real browser, at the size of a small phone."""

import asyncio
import re

from browsers import FAULTS, IN_ONE_BROWSER, button, confirm, field, tap
from phones import Served
from playwright.async_api import expect

from remote.openssh import Clients, until

pytestmark = IN_ONE_BROWSER


async def test_an_evening_with_two_phones_a_display_and_an_ssh_seat(site, browse, tmp_path):
    game, clients, requests = site.game, Clients(tmp_path), []

    async def note_requests(page):
        page.on("request", lambda request: requests.append(request))

    link, teth = site.link("Mira"), game.do("invite Teth")["invite"]
    mira, brann = await browse(link, note_requests), await browse(site.link("Brann"))
    display = await browse(site.link("watch"), viewport={"width": 1280, "height": 720})
    try:
        terminal = await clients.ssh(site.table.hosting.address.split(":")[1], "teth", teth["passphrase"]).shows("Mira")
        await button(mira, "Roll Sneak +8").tap()
        await expect(mira.locator("#result")).to_contain_text("Mira · Sneak")
        await expect(display.locator("#latest")).to_contain_text("Mira · Sneak")
        assert mira.url == f"{site.origin}/"
        for request in requests:
            sent = f"{request.url.partition('#')[0]} {await request.all_headers()}"
            assert sent.startswith(site.origin)
            assert request.url == f"{site.origin}/table" or link.partition("#")[2] not in sent

        game.do("ask Brann perceive 15")
        await expect(brann.get_by_role("alert").filter(has_text="roll Perceive")).to_be_attached()
        await button(brann, re.compile("with real dice")).tap()
        await button(brann, "More options").tap()
        await field(brann, "Perceive d20").fill("17")
        await brann.keyboard.press("Enter")
        await expect(brann.locator("#result")).to_contain_text("typed 17")

        game.do("fight die=20,15,10,1")
        await expect(display.locator("[aria-current=true]")).to_contain_text("Mira")
        await button(mira, "Attack Guard").tap()
        game.do("next\nnext\nnext\nnext")
        await expect(mira.locator("#turn [data-alert='round 2']")).to_be_attached()
        await mira.locator("#form .main:not(.unready)").tap()
        await expect(mira.locator("#form .trouble")).to_contain_text("turn has moved on", timeout=9000)
        await mira.keyboard.press("Escape")
        await button(mira, "Attack Guard").tap()
        await confirm(mira, "to hit")
        await tap(mira, "End turn")
        await expect(brann.locator("#turn")).to_contain_text("Your turn")
        await terminal.shows("A fight begins")

        terminal.type(":whisper Mira <img src=x> psst\r")
        await expect(mira.locator("#letters")).to_contain_text("<img src=x> psst")
        assert "psst" not in await brann.content() + await display.content()

        game.do("revoke Mira")
        await expect(mira.locator("#door")).to_contain_text("ended your invite")
        assert not re.search("Mira|Guard|psst", await mira.content())
    finally:
        clients.close()


async def test_every_tab_suits_a_thumb_and_a_screen_reader_in_light_and_dark(site, browse):
    site.game.do("""
        rename Mira "Mira Longname of the Eastern Reedmarshes"
        item Mira Rope x2 price=1gp
        weapon Mira Bow +5 1d8 ranged
        wound Mira light
        task Tunnel Mira str 15 time=1d successes=3
        page Poster Wanted.
        show Poster
        fight die=20,3,2,1
        ask Mira sneak
        say Averyveryveryveryveryveryveryveryveryveryveryveryveryveryverylongword
    """)
    page, papers = await browse(site.link("Mira")), set()
    for tab in ("Sheet", "Goods", "Tasks", "Notes", "Log", "Play", "Menu"):
        await button(page, tab).tap()
        for scheme in ("light", "dark"):
            await page.emulate_media(color_scheme=scheme)
            assert await page.evaluate(FAULTS) == [], (tab, scheme)
            papers.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(papers) == 2
    await expect(page.locator("#banner h1")).to_have_css("display", "block")  # Or a long name would get no ellipsis.
    for way in (["Attack Guard"], ["More for your turn", "Change the sheet…", "More options"], ["More for your turn"]):
        await button(page, "Close").tap()
        for name in way:
            await button(page, name).tap()
        await page.locator("dialog[open] [data-filled] button").first.wait_for()
        for scheme in ("light", "dark"):
            await page.emulate_media(color_scheme=scheme)
            assert await page.evaluate(FAULTS) == [], (way, scheme)


class Signal:
    """Stands between a page and its socket, and can lose what goes either way."""

    def __init__(self):
        self.loses_taps = self.loses_answers = self.is_gone = False
        self.taps, self._sides = 0, ()

    async def install(self, page):
        await page.route_web_socket("**/table", self._connect)

    async def _connect(self, near):
        if self.is_gone:
            await near.close()
            return
        far = near.connect_to_server()
        self._sides = near, far

        def upward(message):
            self.taps += '"kind":"do"' in message
            if not self.loses_taps:
                far.send(message)

        near.on_message(upward)
        far.on_message(lambda message: self.loses_answers or near.send(message))

    async def drop(self):
        self.loses_taps = self.loses_answers = False
        self.is_gone = True
        await asyncio.gather(*(side.close() for side in self._sides))


async def test_a_phone_that_loses_its_signal_says_so_catches_up_and_sends_no_tap_twice(site, browse):
    game, signal = site.game, Signal()
    page = await browse(site.link("Mira"), signal.install)

    def rolls():
        return game.text("log").count("Mira · Sneak")

    await button(page, "Roll Sneak +8").dblclick(delay=40)
    await expect(page.locator("#result")).to_contain_text("Sneak")
    assert (signal.taps, rolls()) == (1, 1)

    signal.loses_answers = True
    await tap(page, "Roll Sneak +8")
    await until(lambda: rolls() == 2)
    await signal.drop()
    await expect(page.locator("#offline")).to_contain_text("Offline")
    await button(page, "Roll Sneak +8").tap()
    await expect(page.locator("#result")).to_contain_text("not sent")
    game.do("whisper Mira Meanwhile")
    signal.is_gone = False
    await expect(page.locator("#letters")).to_contain_text("Meanwhile")
    await expect(page.locator("#result")).to_contain_text("Mira · Sneak")
    await expect(page.locator("#offline")).to_be_empty()

    await page.locator("#result").tap()
    signal.loses_taps = True
    await tap(page, "Roll Sneak +8")
    await until(lambda: signal.taps == 3)
    await signal.drop()
    signal.is_gone = False
    await expect(page.locator("#result")).to_contain_text("did not arrive")
    assert (signal.taps, rolls()) == (3, 2)


async def test_the_page_remembers_its_link_and_real_dice_and_shows_nothing_without_a_link(site, browse):
    page = await browse(site.link("Mira"))
    await button(page, "Menu").tap()
    await page.get_by_label("I roll real dice").check()
    await page.reload()
    await button(page, "Roll Sneak +8").tap()
    await expect(field(page, "Sneak d20")).to_be_focused()
    await page.keyboard.type("14\n")
    await expect(page.locator("#result")).to_contain_text("Sneak 22")
    await button(page, "Menu").tap()
    await button(page, "Leave, and forget my link").tap()
    await expect(page.locator("#door")).to_contain_text("forgotten")
    await page.reload()
    await expect(page.locator("#door")).to_contain_text("Scan the code")
    assert "Mira" not in await page.content()


async def test_the_seat_outlasts_cleared_storage_and_a_broken_link(site, browse):
    page = await browse(site.link("Mira"))
    await button(page, "Goods").tap()
    async with page.expect_response("**/table"):
        await page.reload()
    await expect(button(page, "Buy")).to_be_visible()
    assert await page.evaluate("localStorage.clear(), sessionStorage.clear(), document.cookie") == ""
    await page.reload()
    await expect(page.get_by_role("heading", name="Mira")).to_be_visible()

    await page.goto(f"{site.origin}/#cutshort")
    await expect(page.locator("#door")).to_contain_text("does not open anything")
    await page.reload()
    await expect(page.get_by_role("heading", name="Mira")).to_be_visible()


async def test_a_draft_survives_a_reload_going_back_and_a_tap_outside(site, browse):
    page = await browse(site.link("Mira"))
    box = page.locator("dialog[open] textarea")

    async def mishaps(opener, text):
        await button(page, opener).tap()
        await box.fill(text)
        await page.reload()
        await expect(box).to_have_value(text)
        await page.go_back()
        await page.go_forward()
        await expect(box).to_have_value(text)
        await page.touchscreen.tap(180, 10)
        await expect(box).to_be_hidden()
        await button(page, opener).tap()
        await expect(box).to_have_value(text)

    await button(page, "Notes").tap()
    await mishaps("Write a note", "The miller lies")
    await confirm(page)
    await button(page, "Write a note").tap()
    await expect(box).to_have_value("")
    await button(page, "Close").tap()

    await page.locator("#notebook").get_by_role("button", name="My notes").tap()
    await expect(page.locator("article")).to_contain_text("The miller lies")
    await mishaps("Edit my notes", "So does\nthe ferryman")
    await button(page, "Save").tap()
    await expect(page.locator("article")).to_contain_text("the ferryman")


async def test_what_was_missed_stays_until_it_is_dismissed_and_has_the_wages(site, browse):
    game, link = site.game, site.link("Teth")
    await (await site.join(link)).stream.close()
    await until(lambda: site.connected == [])
    game.do("downtime Teth 7d\nfill Teth 7d\nadvance 7d\nwhisper Teth You are followed")
    page = await browse(link)
    for _ in range(2):
        await expect(page.locator("#missed")).to_contain_text(re.compile(r"While you were away.*earned \d", re.DOTALL))
        await expect(page.locator("#letters")).to_contain_text("You are followed")
        await page.reload()
    await button(page, re.compile("Dismiss")).tap()
    await page.get_by_text("While you were away").tap()
    await button(page, "I have read it").tap()
    await expect(page.locator("#missed")).to_be_empty()
    await page.reload()
    await expect(page.get_by_role("heading", name="Teth")).to_be_visible()
    assert await page.locator("#missed").inner_text() + await page.locator("#letters").inner_text() == ""


async def test_a_display_keeps_the_round_the_turn_and_the_next_in_view_in_a_big_fight(site, browse):
    game = site.game
    game.do("\n".join(f"npc Bandit{letter} +1" for letter in "abcdefghijklmnop"))
    game.do("npc Wolf x6 +1 hp=5\nfight\ndown Wolf 5\ndown Wolf 6")
    display = await browse(site.link("watch"), viewport={"width": 1280, "height": 720})
    await expect(display.locator("#people")).to_contain_text(re.compile("Wolf ×4.*Fallen: Wolf ×2", re.DOTALL))
    heading = display.locator(".round")
    for _ in range(24):
        await expect(heading).to_contain_text(f"Round {game.state.turn.round} · Now {game.status()['fight']['turn']} ·")
        for part in (heading, display.locator(".people li").first, display.locator(".people li").last):
            await expect(part).to_be_in_viewport(ratio=0.95)
        promised = await heading.locator("b").last.inner_text()
        game.do("next")
        assert game.status()["fight"]["turn"] == promised


async def test_a_long_list_of_ticks_is_narrowed_by_typing(new_game, browse):
    served = Served(new_game("add Wren level=5 int=18", "5e"))
    try:
        page = await browse(served.link("Wren"))
        for name in ("Sheet", re.compile("^More"), "Add spells from the list…"):
            await button(page, name).first.tap()
        for typed, spell in (("misty", "Misty Step"), ("ball fire", "Fireball")):
            await page.get_by_label("Narrow Spells").fill(typed)
            await page.get_by_role("checkbox", name=re.compile(f"^{spell}")).check()
            await expect(page.locator("#form summary")).to_contain_text(spell)
        await expect(page.locator("#form .chips label:visible")).to_have_count(2)
        await page.locator("#form .main:not(.unready)").tap()
        await expect(page.locator("#form")).not_to_be_visible()
        served.game.do("accept")
        assert "Misty Step" in (listed := served.game.text("spell Wren")) and "Fireball" in listed
    finally:
        await served.close()
