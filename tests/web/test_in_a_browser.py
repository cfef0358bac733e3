"""The page in a real browser, at the size of a small phone."""

import asyncio
import re

import pytest
from playwright.async_api import async_playwright, expect

from remote.openssh import PATIENCE, Clients, until
from support.programs import needed

# It may reach nothing but the test's own server.
FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
REACTION_MS = 600
"""For this long after an answer, or after a button has appeared, the page takes a tap for a slip."""
FAULTS = """() => {
  const controls = [...document.querySelectorAll("button, input, select, summary")].filter((e) => e.checkVisibility());
  const name = (e) => e.ariaLabel || e.labels?.[0]?.textContent || e.getAttribute("aria-labelledby") || e.textContent;
  const light = (colour) => colour.match(/[0-9.]+/g).slice(0, 3).map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const ground = (e) => getComputedStyle(e).backgroundColor.startsWith("rgba") ? ground(e.parentElement)
    : getComputedStyle(e).backgroundColor;
  const ratio = (e) => light(getComputedStyle(e).color) / light(ground(e));
  const texts = [...document.body.querySelectorAll("*")]
    .filter((e) => e.checkVisibility() && [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()));
  const main = document.querySelector("main");
  return [
    ...controls.filter((e) => e.offsetHeight < 44).map((e) => `small: ${name(e)}`),
    ...controls.filter((e) => !name(e).trim()).map((e) => `no name: ${e.outerHTML}`),
    ...texts.filter((e) => Math.max(ratio(e), 1 / ratio(e)) < 4.5).map((e) => `faint: ${e.textContent}`),
    ...(main.scrollWidth > innerWidth || document.body.scrollWidth > innerWidth ? ["too wide"] : []),
  ];
}"""


@pytest.fixture
async def browse():
    """Opens a link in a browser of its own. A script's error or a breach of the content policy fails the test."""
    program, faults = needed("chromium", "chromium", "chromium-browser", "google-chrome"), []
    expect.set_options(timeout=PATIENCE * 1000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)

        async def browse(link, before=None, **device):
            page = await (await browser.new_context(**device or PHONE)).new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
            if before:
                await before(page)
            await page.goto(link)
            return page

        yield browse
        await browser.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


async def tap(page, name):
    """As a player does, who has had time to see the button."""
    await button(page, name).wait_for()
    await page.wait_for_timeout(REACTION_MS)
    await button(page, name).tap()


async def test_an_evening_with_two_phones_a_display_and_an_ssh_seat(served, browse, tmp_path):
    game, clients, requests = served.game, Clients(tmp_path), []

    async def note_requests(page):
        page.on("request", lambda request: requests.append(request))

    link, teth = served.link("Mira"), game.do("invite Teth")["invite"]
    mira, brann = await browse(link, note_requests), await browse(served.link("Brann"))
    display = await browse(served.link("watch"), viewport={"width": 1280, "height": 720})
    try:
        terminal = await clients.ssh(served.table.hosting.address.split(":")[1], "teth", teth["passphrase"]).shows(
            "Mira"
        )
        await button(mira, "Roll Sneak +8").tap()
        await expect(mira.locator("#result")).to_contain_text("Mira · Sneak")
        await expect(display.locator("#latest")).to_contain_text("Mira · Sneak")
        assert mira.url == f"{served.origin}/"
        sent = [f"{request.url.partition('#')[0]} {await request.all_headers()}" for request in requests]
        assert all(each.startswith(served.origin) and link.partition("#")[2] not in each for each in sent)

        game.do("ask Brann perceive 15")
        await expect(brann.get_by_role("alert").filter(has_text="roll Perceive")).to_be_attached()
        await button(brann, "Type the die").tap()
        await brann.keyboard.type("17\n")
        await expect(brann.locator("#result")).to_contain_text("typed 17")

        game.do("fight die=20,15,10,1")
        await expect(display.locator("[aria-current=true]")).to_contain_text("Mira")
        await button(mira, "Attack Guard").tap()
        await button(mira, "ranged").tap()
        await expect(mira.locator("#preview")).to_contain_text("Ranged")
        await button(mira, "Roll").tap()
        await tap(mira, "End turn")
        await expect(brann.locator("#turn")).to_contain_text("Your turn")
        await terminal.shows("Brann's turn")

        terminal.type(":whisper Mira <img src=x> psst\r")
        await expect(mira.locator("#whispers")).to_contain_text("<img src=x> psst")
        assert "psst" not in await brann.content() + await display.content()

        game.do("revoke Mira")
        await expect(mira.locator("#door")).to_contain_text("ended your invite")
        assert not re.search("Mira|Guard|psst", await mira.content())
    finally:
        clients.close()


async def test_every_tab_suits_a_thumb_and_a_screen_reader_in_light_and_dark(served, browse):
    served.game.do("""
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
    page, papers = await browse(served.link("Mira")), set()
    for tab in ("Sheet", "Goods", "Tasks", "Notes", "Log", "Play", "Menu"):
        await button(page, tab).tap()
        for scheme in ("light", "dark"):
            await page.emulate_media(color_scheme=scheme)
            assert await page.evaluate(FAULTS) == [], (tab, scheme)
            papers.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(papers) == 2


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
            self.taps += '"tap"' in message
            if not self.loses_taps:
                far.send(message)

        near.on_message(upward)
        far.on_message(lambda message: self.loses_answers or near.send(message))

    async def drop(self):
        self.loses_taps = self.loses_answers = False
        self.is_gone = True
        await asyncio.gather(*(side.close() for side in self._sides))


async def test_a_phone_that_loses_its_signal_says_so_catches_up_and_sends_no_tap_twice(served, browse):
    game, signal = served.game, Signal()
    page = await browse(served.link("Mira"), signal.install)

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
    await expect(page.locator("#whispers")).to_contain_text("Meanwhile")
    await expect(page.locator("#result")).to_contain_text("Mira · Sneak")
    await expect(page.locator("#offline")).to_be_empty()

    await page.locator("#whispers p").tap()
    await page.locator("#result").tap()
    signal.loses_taps = True
    await tap(page, "Roll Sneak +8")
    await until(lambda: signal.taps == 3)
    await signal.drop()
    signal.is_gone = False
    await expect(page.locator("#result")).to_contain_text("did not arrive")
    assert (signal.taps, rolls()) == (3, 2)


async def test_the_page_remembers_its_link_and_real_dice_and_shows_nothing_without_a_link(served, browse):
    page = await browse(served.link("Mira"))
    await button(page, "Menu").tap()
    await page.get_by_label("I roll real dice").check()
    await page.reload()
    await button(page, "Roll Sneak +8").tap()
    await page.keyboard.type("14\n")
    await expect(page.locator("#result")).to_contain_text("Sneak 22")
    await button(page, "Menu").tap()
    await button(page, "Leave, and forget my link").tap()
    await page.reload()
    await expect(page.locator("#door")).to_contain_text("Scan the code")
    assert "Mira" not in await page.content()
