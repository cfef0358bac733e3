"""A short run in a stock Firefox, which is driven by Marionette on loopback."""

import asyncio
import socket

from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

from remote.openssh import PATIENCE
from support.programs import needed

# It may reach nothing but the test's own server.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


def play(program, link, folder):
    """Rolls a check from its dialog and writes a note across a reload, with storage cleared between."""
    options = {"prefs": PREFERENCES, "workspace": str(folder), "gecko_log": str(folder / "log")}
    firefox = Marionette("127.0.0.1", free_port(), bin=program, headless=True, **options)
    wait = Wait(firefox, PATIENCE, ignored_exceptions=errors.MarionetteException)

    def find(path):
        return wait.until(
            lambda _: next(filter(lambda each: each.is_displayed(), firefox.find_elements(By.XPATH, path)), None)
        )

    try:
        firefox.start_session()
        firefox.navigate(link)
        find("//button[@aria-label='Any check']").click()
        find("//button[@aria-label='Raise Bonus']").click()
        find("//*[@id='outlook'][contains(., 'Sneak +9')]")
        find("//dialog//button[.='Roll']").click()
        find("//*[@id='result'][contains(., 'Sneak')]")

        firefox.execute_script("localStorage.clear(); sessionStorage.clear()")
        firefox.refresh()
        find("//nav/button[contains(., 'Notes')]").click()
        find("//button[.='Write a note']").click()
        find("//dialog//textarea").send_keys("The miller lies")
        firefox.refresh()
        find("//dialog//button[.='OK'][not(contains(@class, 'unready'))]").click()
        find("//*[@id='notebook']//button[contains(., 'My notes')]")
    finally:
        firefox.cleanup()


async def test_a_player_rolls_and_keeps_their_seat_and_a_draft_in_firefox(served, tmp_path):
    program = needed("firefox-esr", "firefox-esr", "firefox")
    await asyncio.to_thread(play, program, served.link("Mira"), tmp_path)
    log = served.game.text("as Mira log")
    assert "Mira · Sneak" in log and "The miller lies" in log
