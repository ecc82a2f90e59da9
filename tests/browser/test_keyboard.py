"""Both games can be played without touching the screen."""

from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support.records import gaia_begun, truckin


def press_on(phone, name):
    """Tabs to a control, and presses it."""
    control = phone.find(name)
    for _ in range(120):
        if control.evaluate("control => control === document.activeElement"):
            return phone.page.keyboard.press("Enter")
        phone.page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard never reached {name}")


def test_both_games_are_played_by_keyboard(phone, server):
    press_on(phone.open(f"/t/{server.create(gaia_begun())}"), "Ann")
    press_on(phone, "Research")
    expect(phone.sheet.locator("h2")).to_be_focused()
    phone.page.keyboard.press("Escape")
    expect(phone.find("Research")).to_be_focused()
    press_on(phone, "Mine")
    expect(phone.sheet).to_be_visible()
    press_on(phone, "ice in sector 2")
    phone.shows_points(12, 10)
    expect(phone.find("Mine")).to_be_focused()
    press_on(phone.open(f"/t/{server.create(truckin(entry('stage', 0, stage='control')))}"), "Ann")
    press_on(phone, "Ash–Birch")
    phone.shows_points(3, 0)
