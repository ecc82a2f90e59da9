"""What a game with a map builds on."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support.server import ROOT, Server

RECORD = {"format": 1, "game": "beacons", "setup": {"players": [{"name": "Ann"}, {"name": "Bo"}]}, "entries": []}


@pytest.fixture(scope="module")
def beacons(browser, tmp_path_factory):
    copy, game = tmp_path_factory.mktemp("beacons"), ROOT / "tests/support/beacons"
    for part in ("companion", "templates", "static", "migrations"):
        shutil.copytree(ROOT / part, copy / part)
    shutil.copy(ROOT / "app.py", copy)
    shutil.copy(game / "__init__.py", copy / "companion/games/beacons.py")
    shutil.copytree(game / "templates", copy / "templates/games/beacons")
    shutil.copy(game / "static/beacons.js", copy / "static/games")
    with (copy / "companion/games/__init__.py").open("a") as games:
        games.write('from companion.games import beacons\nGAMES["beacons"] = beacons.BEACONS\n')
    with Server(f"sqlite:///{copy}/tables.db", command=(sys.executable, copy / "app.py"), cwd=copy) as running:
        yield running


def test_only_the_layer_that_changed_is_drawn_and_the_game_s_script_is_told(new_phone, beacons):
    ann = new_phone(beacons).sit(beacons.create(RECORD), "Ann")
    ann.page.evaluate("() => { drawings.length = 0; window.hills = document.getElementById('hills'); }")
    beacons.add(ann.key, entry("light", 1, hill=2, colour="red"))
    expect(ann.page.locator("#fires rect")).to_be_visible()
    ann.shows("1 lit")
    assert ann.page.evaluate("() => hills.isConnected")
    ann.tap("Hill 0")
    drawn = ann.page.evaluate("() => drawings")
    assert [name for name in drawn if not name.startswith("app-")] == ["fires", "a sheet"]


def test_a_follow_up_opens_once_and_only_on_the_phone_that_tapped(new_phone, beacons):
    key = beacons.create(RECORD)
    ann, bo = new_phone(beacons).sit(key, "Ann"), new_phone(beacons).sit(key, "Bo")
    ann.taps_through("Hill 1", "Red").shows("Reward", "#sheet[open]")
    bo.shows("A reward is due")
    ann.taps_through("Close", "Hill 2", "Red").holds_its_sheets()
    expect(ann.sheet).to_be_hidden()
    expect(bo.sheet).to_be_hidden()
    ann.taps_through("Choose", "A point").shows_points(1, 0)
    ann.tap("Undo").holds_its_sheets().shows("A reward is due")
    expect(ann.sheet).to_be_hidden()


def test_a_shape_opens_its_sheet_offline_and_the_follow_up_comes_on_reconnecting(new_phone, beacons):
    ann = new_phone(beacons).sit(beacons.create(RECORD), "Ann").holds_its_sheets()
    ann.context.set_offline(True)
    ann.tap("Hill 1").tap("Red", wait=False).shows("Hill 1, Red (Ann)", "#waiting.stuck")
    ann.context.set_offline(False)
    ann.shows("Reward", "#sheet[open]")
