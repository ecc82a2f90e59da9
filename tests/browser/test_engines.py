"""A short game of each kind in WebKit and in Firefox."""

import pytest

from companion.core.entry import entry
from tests.support import engines
from tests.support.records import gaia_begun, on_the_map, truckin

SIDEWAYS = """[...document.querySelectorAll("html, #sheet, #sheet-body, #foot")]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.id || box.tagName)"""
HOLDS_ITS_SHEETS = "(({ held, version }) => held === version)(document.getElementById('table').dataset)"


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def engine(request, need, tmp_path_factory):
    if request.param == "webkit":
        running = engines.webkit(need(engines.find_webkit(), "webkit2gtk-driver and xvfb are not installed"))
    else:
        running = engines.firefox(
            need(engines.find_firefox(), "Firefox is not installed"), tmp_path_factory.mktemp("firefox")
        )
    with running as engine:
        yield engine


def sit(engine, server, record):
    key = server.create(record)
    engine.goto(f"http://127.0.0.1:{server.port}/t/{key}")
    engine.shows("Live", "#connection")
    assert engine.value("document.getElementById('too-old').offsetHeight") == 0
    engine.tap("Ann")
    engine.until("document.getElementById('dock')")
    return key


def test_gaia_project_with_the_server_away_for_a_while(engine, own_server):
    key = sit(engine, own_server, gaia_begun())
    for sheet in ("Mine", "Research", "Deliver", "±Points", "Menu", "Menu"):
        engine.tap(sheet)
        engine.until("document.querySelector('#sheet[open]')")
        assert engine.value(SIDEWAYS) == [], sheet
        engine.tap("Close")
    engine.tap("Mine", "ice in sector 2")
    engine.shows("Ann built a mine on ice in sector 2", "#receipt")
    own_server.add(key, entry("points", 1, vp=7))
    engine.shows("Bo got +7", "#latest")
    engine.until(HOLDS_ITS_SHEETS)
    own_server.kill()
    engine.shows("Offline", "#connection")
    engine.tap("Mine", "ice in sector 3")
    engine.shows("ice in sector 3 (Ann)", "#waiting")
    own_server.start()
    engine.shows("Ann built a mine on ice in sector 3", "#receipt")
    own_server.add(key, entry("count"))
    engine.shows("Final count", "h1")
    engine.tap("Ann", "Save the count", "Show the result")
    engine.shows("Provisional result", "h1")
    assert [sent["kind"] for sent in own_server.entries(key)[5:]] == [
        "mine",
        "points",
        "mine",
        "count",
        "tally",
        "finish",
    ]


def test_a_mine_is_built_on_gaia_project_s_turned_map(engine, server):
    sit(engine, server, on_the_map(spaceships=False))
    engine.tap("Turn the map", "#starmap [hx-get$='planet=2-desert']", "Mine")
    engine.shows("Ann built a mine on desert in sector 2", "#receipt")
    assert engine.value("document.querySelector('.side-0 .stamps').points.numberOfItems") == 3 + 2
    assert engine.value(SIDEWAYS) == []


def test_space_truckin_on_its_map(engine, server):
    sit(engine, server, truckin(entry("stage", 0, stage="control")))
    engine.tap("Ash–Birch")
    engine.until("document.querySelector('#region-route-0 .owned') instanceof SVGElement")
    engine.shows("3", ".standings .points")
    assert engine.value(SIDEWAYS) == []


def test_a_setup_comes_back_with_its_problem(engine, server):
    engine.goto(f"http://127.0.0.1:{server.port}/new/truckin")
    engine.tap("Start the table")
    engine.until("document.querySelector('main .problem')")
