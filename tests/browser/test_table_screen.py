"""All of a game is in view on the table screen."""

import pytest
from playwright.sync_api import expect

from tests.replays.games import whole_game
from tests.support.fleet_moves import random_fleet
from tests.support.records import pad

SIZES = ({"width": 1280, "height": 720}, {"width": 1280, "height": 800}, {"width": 1920, "height": 1080})
# The page, and whatever within it could be scrolled or is cut off.
TOO_FULL = """() => [document.documentElement, ...document.querySelectorAll(".standings > li, main > * > *")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.tagName} ${box.className}`)"""


def table_of(server, name, until):
    game = whole_game(name)
    return server.create(
        {"format": 1, "game": game["game"], "setup": game["setup"], "entries": game["entries"][:until]}
    )


@pytest.mark.parametrize(
    ("name", "until"), [("resources", 250), ("map", 420), ("map", None), ("lost-fleet", 190), ("truckin", 120)]
)
def test_nothing_scrolls(phone, server, name, until):
    page = phone.open(f"/t/{table_of(server, name, until)}/screen").page
    for size in SIZES:
        page.set_viewport_size(size)
        assert page.evaluate(TOO_FULL) == [], size


def test_nothing_scrolls_with_both_expansions(phone, server):
    record = random_fleet(0, rounds=3, turns=3, spaceships="on", options__track_resources="on")
    page = phone.open(f"/t/{server.create(record)}/screen").page
    for size in SIZES:
        page.set_viewport_size(size)
        assert page.evaluate(TOO_FULL) == [], size


def test_the_qr_code_shrinks_once_all_are_seated(new_phone, server):
    key = server.create(pad(names=("Ann",)))
    screen = new_phone(size=(1280, 800)).open(f"/t/{key}/screen")
    expect(screen.page.locator(".invitation .qr")).to_have_css("width", "144px")
    new_phone().sit(key, "Ann")
    expect(screen.page.locator(".invitation .qr")).to_have_css("width", "80px")
