"""No tap is lost or counted twice, whatever the network does."""

import sqlite3
from contextlib import closing, suppress

from playwright.sync_api import Error, expect

from companion.core.entry import entry
from tests.support.figures import set_figures
from tests.support.phone import DOUBLE_TAP_MS, SAME_TAP_MS
from tests.support.records import gaia, gaia_begun, truckin
from tests.support.server import Server


def by_hand(server, key):
    return [sent["vp"] for sent in server.entries(key) if sent["kind"] == "points"]


def hide(phone, hidden):
    phone.page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_taps_outlive_a_dropped_network_a_reload_and_a_restart(new_phone, own_server):
    key = own_server.create(gaia_begun())
    ann, bo = new_phone(own_server).sit(key, "Ann"), new_phone(own_server).sit(key, "Bo")
    ann.tap("Mine")
    ann.context.set_offline(True)
    ann.shows("Offline", "#connection")
    ann.tap("ice in sector 2", wait=False)
    for amount in ("+3", "−1"):
        ann.tap("±Points", wait=False).tap(amount, wait=False)
    expect(ann.page.locator("#waiting li span")).to_have_text(
        ["Build a mine, ice in sector 2 (Ann)", "Points by hand, +3 (Ann)", "Points by hand, −1 (Ann)"]
    )
    own_server.kill()
    bo.shows("Offline", "#connection")
    bo.tap("±Points", wait=False).tap("+5", wait=False)
    with suppress(Error):
        ann.page.reload()
    own_server.start()
    bo.shows_points(10, 15)
    ann.context.set_offline(False)
    ann.page = ann.new_page()
    ann.open(f"/t/{key}").shows_points(14, 15)
    bo.shows_points(14, 15)
    assert [(sent["kind"], sent["by"]) for sent in own_server.entries(key)[5:]] == [
        ("points", 1),
        ("mine", 0),
        ("points", 0),
        ("points", 0),
    ]
    assert by_hand(own_server, key) == [5, 3, -1]


def test_a_tap_whose_answer_is_lost_is_sent_again_and_counts_once(phone, server):
    phone.sit(server.create(gaia_begun()), "Ann")
    sent = []

    def lose_the_answer(route):
        sent.append(route.request.post_data_json)
        server.request("POST", f"/t/{phone.key}/taps", sent[-1])
        route.abort()

    phone.page.route("**/taps", lose_the_answer, times=2)
    phone.taps_through("±Points", "+4").shows_points(14, 10)
    assert sent[0]["id"] == sent[1]["id"]
    assert by_hand(server, phone.key) == [4]


def test_a_double_tap_is_one_entry(phone, server):
    phone.sit(server.create(gaia_begun(entry("deliver", 1, planet="1-terra", rewards=["knowledge"]))), "Ann")
    phone.tap("±Points").later(DOUBLE_TAP_MS)
    phone.find("+2").dblclick()
    phone.shows_points(12, 10)
    expect(phone.sheet).to_be_hidden()
    phone.find("Token").dblclick()
    phone.shows("took a power token", "#receipt")
    assert [sent["kind"] for sent in server.entries(phone.key)[6:]] == ["points", "receive"]
    expect(phone.page.locator("#refusals > *")).to_have_count(0)


def test_a_tap_that_is_refused_on_arrival_shows_why_until_it_is_read(phone, server):
    key = server.create(gaia_begun())
    phone.sit(key, "Ann").tap("Mine")
    phone.context.set_offline(True)
    phone.tap("ice in sector 2", wait=False)
    server.add(key, entry("mine", 1, planet="2-ice"))
    phone.context.set_offline(False)
    phone.shows(
        "Not logged: Ann built a mine on ice in sector 2. Bo already has a mine on ice in sector 2.", "#refusals"
    )
    phone.open(f"/t/{key}").tap("Bo has nothing there").shows("Ann built a mine on ice in sector 2", "#receipt")
    expect(phone.page.locator("#refusals > *")).to_have_count(0)


def test_two_people_logging_the_same_thing_are_told(new_phone, server):
    key = server.create(gaia_begun())
    ann, bo = new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")
    bo.taps_through("Menu", "This table", "Log for another player", "Ann").shows("You", "#acting")
    bo.tap("±Points")
    ann.taps_through("±Points", "+4")
    bo.tap("+4")
    bo.shows("Ann has entered this already", "#refusals")
    bo.tap("Don't log it").shows_points(14, 10)


def test_a_locked_database_keeps_the_tap_waiting_with_the_reason(new_phone, own_server, tmp_path):
    phone = new_phone(own_server).sit(own_server.create(gaia_begun()), "Ann")
    with closing(sqlite3.connect(tmp_path / "tables.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        phone.tap("±Points").tap("+6", wait=False).shows("The database is locked", "#waiting")
    phone.shows_points(16, 10)


def test_a_sleeping_phone_holds_no_stream_and_is_current_on_waking(phone, server):
    key = server.create(gaia_begun())
    hide(phone.sit(key, "Ann"), True)
    phone.shows("Connecting", "#connection")
    server.add(key, entry("points", 1, vp=9))
    phone.shows_points(10, 10)
    # With the page's timers stopped, only a reconnect at the moment of waking can bring the state.
    phone.page.evaluate("() => { window.setTimeout = () => 0; }")
    hide(phone, False)
    phone.shows_points(10, 19)


def test_a_live_update_takes_nothing_away(phone, server):
    key = server.create(gaia_begun(factions=("terrans", "geodens", "xenos")))
    phone.sit(key, "Ann").tap("Mine")
    body, planet = phone.page.locator("#sheet-body"), phone.page.locator("#planet-10-gaia")
    planet.focus()
    scrolled = body.evaluate("body => body.scrollTop = 30")
    server.add(key, entry("mine", 1, planet="9-ice"))
    expect(phone.page.locator("#planet-9-ice")).to_be_disabled()
    expect(planet).to_be_focused()
    assert body.evaluate("body => body.scrollTop") == scrolled
    phone.taps_through("Close", "±Points", "Another amount")
    phone.page.get_by_label("Note").press_sequentially("half typ")
    server.add(key, entry("points", 1, vp=1))
    phone.shows_points(10, 13, 10)
    expect(phone.page.get_by_label("Note")).to_be_focused()
    expect(phone.page.get_by_label("Note")).to_have_value("half typ")


def test_a_phone_on_each_of_two_servers_through_a_restart_of_postgresql(new_phone, cluster):
    database = cluster.new_database()
    with Server(database) as one, Server(database) as other:
        key = one.create(gaia(entry("round", number=1)))
        ann, bo = new_phone(one).sit(key, "Ann"), new_phone(other).sit(key, "Bo")
        ann.taps_through("±Points", "+1", "±Points")
        bo.shows_points(11, 10)
        cluster.stop()
        try:
            ann.tap("+2", wait=False).shows("The database cannot be reached", "#waiting")
        finally:
            cluster.start()
        bo.shows_points(13, 10)
        bo.settle()
        bo.taps_through("±Points", "+4")
        ann.shows_points(13, 14)
        assert by_hand(one, key) == [1, 2, 4]


def test_offline_a_choice_on_the_screen_waits_once_and_the_log_comes_when_it_can(phone, server):
    phone.sit(server.create(gaia(entry("start", 0, planet="1-terra"))), "Ann")
    phone.context.set_offline(True)
    phone.shows("Offline", "#connection")
    phone.tap("Skip setup", wait=False).later(SAME_TAP_MS)
    phone.tap("Skip setup", wait=False).shows("That tap is waiting already.")
    phone.tap("Whole log").shows("out of reach", "#sheet")
    phone.shows("1 waiting", "#waiting")
    phone.context.set_offline(False)
    phone.shows("Ann started on terra in sector 1", "#sheet")
    phone.shows("Round 1", "#receipt")


def test_undo_while_a_tap_waits_takes_back_that_tap(phone, server):
    phone.sit(server.create(gaia_begun()), "Ann").taps_through("±Points", "+5")
    phone.context.set_offline(True)
    phone.shows("Offline", "#connection")
    phone.tap("±Points", wait=False).tap("+3", wait=False).shows("1 waiting", "#waiting")
    phone.tap("Undo", wait=False)
    expect(phone.page.locator("#waiting li")).to_have_count(0)
    phone.context.set_offline(False)
    phone.until("!Object.keys(localStorage).some((key) => key.startsWith('tap:'))")
    assert by_hand(server, phone.key) == [5]


def test_a_tap_that_the_server_fails_on_holds_up_no_other(phone, server):
    phone.sit(server.create(gaia_begun()), "Ann")
    phone.page.route("**/taps", lambda route: route.fulfill(status=500, json={"error": "It broke."}), times=5)
    phone.tap("±Points").tap("+1", wait=False).tap("±Points").tap("+2", wait=False).shows_points(12, 10)
    phone.shows("Not logged: Points by hand, +1 (Ann). It broke.", "#refusals")
    phone.tap("Try again").shows_points(13, 10)


def test_a_half_filled_count_survives_a_reload_until_it_is_saved(phone, server):
    counted = {"vp": 80, "structures": 9, "sectors": 5, "credits": 4, "brainstone": 3}
    key = server.create(gaia(factions=("taklons", "geodens"), options={"score_sheet": True}))
    set_figures(phone.open(f"/t/{key}").tap("Ann", "#counts").sheet, counted | {"ore": 2}, phone.tap)
    server.add(key, entry("tally", 0, counts={"ore": 7}))
    phone.open(f"/t/{key}").tap("Bo", "#counts")
    expect(phone.sheet.locator("[name='counts.credits']")).to_have_value("0")
    phone.tap("Close").tap("Ann", "#counts")
    expect(phone.sheet.locator("[name='counts.ore']")).to_have_value("7")
    phone.tap("Save the count")
    assert server.entries(key)[-1]["counts"] == counted
    server.add(key, entry("tally", 0, counts={"credits": 0}))
    phone.tap("Ann", "#counts")
    expect(phone.sheet.locator("[name='counts.credits']")).to_have_value("0")


def test_half_entered_lists_survive_a_reload(phone, server):
    key = server.create(truckin(planets=[], routes=[], options={"score_sheet": True}))
    phone.open(f"/t/{key}").taps_through("Ann", "5", "4", "2 × 3")
    phone.open(f"/t/{key}").taps_through("Ann", "Remove 4", "Save the count")
    assert server.entries(key)[-1]["counts"] == {"routes": [5], "sales": [[2, 3]]}


def test_a_refused_count_is_kept_marked_as_unsaved_and_can_be_discarded(phone, server):
    key = server.create(gaia(options={"score_sheet": True}))
    credits = phone.sheet.locator("[name='counts.credits']")
    expect(phone.open(f"/t/{key}").tap("Ann", "#counts").find("Start again")).to_be_hidden()
    set_figures(phone.sheet, {"vp": 9, "structures": 2, "sectors": 1, "credits": 3}, phone.tap)
    phone.page.route("**/taps", lambda route: route.fulfill(status=422, json={"error": "Not so."}), times=1)
    phone.tap("Save the count").shows("Final count, Marker 9, Structures 2, Sectors 1, Credits 3 (Ann)", "#refusals")
    phone.open(f"/t/{key}").tap("Ann", "#counts").shows("not saved yet", "#sheet")
    expect(credits).to_have_value("3")
    expect(phone.tap("Start again").sheet).not_to_contain_text("not saved yet", use_inner_text=True)
    expect(credits).to_have_value("0")
    phone.open(f"/t/{key}").tap("Ann", "#counts")
    expect(credits).to_have_value("0")


def test_back_closes_a_sheet_and_otherwise_leaves_the_table(phone, server):
    page = phone.open("/").sit(server.create(gaia_begun()), "Ann").taps_through("Mine", "Close", "Log for Bo").page
    address = page.url
    phone.tap("Mine").page.evaluate("() => history.back()")
    expect(phone.sheet).to_be_hidden()
    expect(page).to_have_url(address)
    phone.taps_through("Mine", "ice in sector 2").shows_points(10, 12)
    page.evaluate("() => history.back()")
    expect(page).to_have_url(f"{phone.origin}/")
