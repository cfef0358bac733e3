"""The page in Chromium, at the size of a small phone, and a player's ways of working it."""

import re

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from remote.openssh import PATIENCE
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
    ...controls.filter((e) => (e.closest("label") ?? e).offsetHeight < 44).map((e) => `small: ${name(e)}`),
    ...controls.filter((e) => !name(e).trim()).map((e) => `no name: ${e.outerHTML}`),
    ...texts.filter((e) => Math.max(ratio(e), 1 / ratio(e)) < 4.5).map((e) => `faint: ${e.textContent}`),
    ...controls.filter((e) => e.getBoundingClientRect().right > innerWidth).map((e) => `cut off: ${name(e)}`),
    ...(main.scrollWidth > innerWidth || document.body.scrollWidth > innerWidth ? ["too wide"] : []),
  ];
}"""


IN_ONE_BROWSER = pytest.mark.asyncio(loop_scope="module")
"""For the tests that browse. Those of a file share a Chromium, which takes longer to start than most of them to run."""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def chromium():
    program = needed("chromium", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE * 1000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def browse(chromium):
    """Opens a link with storage of its own. A script's error or a breach of the content policy fails the test."""
    faults = []

    async def browse(link, before=None, **device):
        page = await (await chromium.new_context(**device or PHONE)).new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
        if before:
            await before(page)
        await page.goto(link)
        return page

    yield browse
    for context in chromium.contexts:
        await context.close()
    assert faults == []


def button(page, name):
    """While a dialog is open, nothing behind it counts."""
    return page.locator("body:not(:has(dialog[open])), dialog[open]").get_by_role(
        "button", name=name, exact=isinstance(name, str)
    )


async def tap(page, name):
    """As a player does, who has had time to see the button."""
    await button(page, name).wait_for()
    await page.wait_for_timeout(REACTION_MS)
    await button(page, name).tap()


def field(page, label):
    return page.locator("dialog[open]").get_by_label(label, exact=isinstance(label, str))


async def choose(page, label, option):
    """From a list, whose lines may end in a modifier."""
    line = field(page, label).locator("option").filter(has_text=re.compile(f"^{option}( ·|$)"))
    await field(page, label).select_option(await line.get_attribute("value"))


async def confirm(page, outlook=""):
    """Read what the dialog says will happen, and go ahead."""
    await expect(page.locator("#outlook")).to_contain_text(outlook)
    await page.locator("#form .main:not(.unready)").tap()
    await expect(page.locator("#form")).to_be_hidden()
