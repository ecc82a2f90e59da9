"""With the server out of reach, every picker works, and nothing is lost or goes to the wrong player."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from companion.core.entry import entry
from companion.games import GAMES
from tests.support.offers import usual_sheets
from tests.support.records import gaia, gaia_begun, random_gaia, random_truckin, replay_of, truckin
from tests.support.server import wait_until
from tests.support.web import sheets_in


def go_offline(phone):
    phone.holds_its_sheets().context.set_offline(True)
    phone.shows("Offline", "#connection")
    return phone


def come_back(phone):
    phone.context.set_offline(False)
    phone.settle()
    phone.until("!Object.keys(localStorage).some((key) => key.startsWith('tap:'))")
    return phone


def waiting(phone):
    return expect(phone.page.locator("#waiting li span"))


@pytest.mark.parametrize(
    "record",
    [random_gaia(3, 4), random_gaia(3, 4, with_map=True), random_truckin(1, 21)],
    ids=["gaia", "map", "truckin"],
)
def test_the_usual_moves_open_offline_and_a_rare_sheet_says_that_it_cannot(phone, server, record):
    go_offline(phone.sit(server.create(record), "Ann"))
    game, state = (replay := replay_of(record)).game, replay.state
    seat = int(phone.page.get_attribute("#table", "data-seat"))
    usual = usual_sheets((game.usual_offers or game.offers)(state, seat)) if game.offers else []
    queries = [(to.sheet, urlencode({**to.params, **({"seat": seat} if seat else {})})) for to in usual]
    addresses = [f"/t/{phone.key}/sheet/{name}?{query}".rstrip("?") for name, query in queries]

    def opens(address):
        phone.page.evaluate("url => htmx.ajax('GET', url, '#sheet-body')", address)
        return "out of reach" not in phone.page.inner_html("#sheet-body")

    assert [one for one in [*addresses, *sheets_in(phone.page.inner_html("#dock"))] if not opens(one)] == []
    assert not opens(f"/t/{phone.key}/sheet/figures")


def test_any_waiting_tap_can_be_taken_back(phone, server):
    go_offline(phone.sit(server.create(gaia_begun()), "Ann"))
    for taps in (("Mine", "ice in sector 2"), ("Research", "Trading Volume"), ("±Points", "+3"), ("±Points", "+4")):
        phone.tap(taps[0]).tap(taps[1], wait=False)
    phone.taps_through("Undo: Build a mine", "Undo: Points by hand, +3")
    waiting(phone).to_have_text([re.compile("Trading Volume"), "Points by hand, +4 (Ann)"])
    come_back(phone)
    assert [(sent["kind"], sent.get("vp")) for sent in server.entries(phone.key)[5:]] == [
        ("research", None),
        ("points", 4),
    ]


def test_a_tap_that_arrived_unheard_can_be_taken_back_too(phone, server):
    phone.sit(server.create(gaia_begun()), "Ann")

    def lose_the_answer(route):
        if "entries" not in route.request.post_data_json:
            return route.continue_()
        server.request("POST", f"/t/{phone.key}/taps", route.request.post_data_json)
        return route.abort()

    phone.page.route("**/taps", lose_the_answer)
    phone.tap("±Points").tap("+4", wait=False).shows_points(14, 10)
    phone.tap("Undo: Points by hand").shows_points(10, 10)


def test_a_button_of_the_screen_counts_again_after_its_tap_was_taken_back(phone, server):
    go_offline(phone.sit(server.create(gaia()), "Ann"))
    phone.tap("Skip setup", wait=False)
    expect(phone.find("Skip setup")).to_have_attribute("data-pending", re.compile("."))
    phone.tap("Undo").tap("Skip setup", wait=False)
    waiting(phone).to_have_count(1)
    come_back(phone)
    assert [sent["kind"] for sent in server.entries(phone.key)] == ["round"]


def test_changing_another_player_s_entry_offline_changes_it(phone, server):
    phone.sit(server.create(gaia_begun(entry("points", 1, vp=5))), "Ann").tap("Whole log")
    with phone.page.expect_request_finished(lambda request: "edit=" in request.url):
        phone.tap("Bo got +5")
    go_offline(phone).tap("Change").tap("+3", wait=False)
    waiting(phone).to_have_text(["Changing: Bo got +5 by hand, Points by hand, +3 (Bo)"])
    come_back(phone).shows_points(10, 13)


def test_points_offline_follow_a_correction_of_the_setup(phone, server):
    record = truckin()
    key = server.create(record)
    phone.sit(key, "Ann").page.route("**/held", lambda route: route.abort())
    values = GAMES["truckin"].setup_form.from_setup(record["setup"])
    swapped = {
        f"players.{1 - seat}.{part}": values[f"players.{seat}.{part}"] for seat in (0, 1) for part in ("name", "home")
    }
    phone.page.request.post(f"http://127.0.0.1:{server.port}/t/{key}/setup", form=values | swapped)
    expect(phone.page.locator(".standings .clip")).to_have_text(["Bo", "Ann"])
    phone.context.set_offline(True)
    phone.open_sheet("points").tap("+12", wait=False)
    waiting(phone).to_have_text(["Points by hand, +12 (Ann)"])
    come_back(phone).shows_points(0, 12)


def test_logging_for_another_player_works_offline_or_says_that_it_cannot(new_phone, server):
    key = server.create(gaia_begun(factions=("terrans", "geodens", "xenos")))
    new_phone().sit(key, "Cy")
    ann = go_offline(new_phone().sit(key, "Ann"))
    ann.tap("Log for Cy", wait=False).shows("Logging for Cy needs the server", "#toast")
    ann.tap("Log for Bo").shows("Geodens", ".player-board")
    ann.tap("Mine").tap("ice in sector 2", wait=False)
    waiting(ann).to_have_text(["Build a mine, ice in sector 2 (Bo)"])
    come_back(ann).shows_points(10, 12, 10)
    expect(ann.find("Log for Bo")).to_have_attribute("aria-pressed", "true")


def test_a_tap_on_a_route_s_line_is_named_and_the_home_page_says_that_it_waits(phone, server):
    phone.sit(server.create(truckin(entry("stage", 0, stage="control"))), "Ann")
    phone.page.route("**/taps", lambda route: route.abort())
    phone.page.locator("path.touch").first.dispatch_event("click")
    waiting(phone).to_have_text([re.compile(r"^Ash–Birch.*\(Ann\)$")])
    phone.open("/").shows("1 tap is waiting on this phone", ".tables")


def test_a_die_is_not_rolled_until_its_tap_arrives(phone, server):
    go_offline(phone.sit(server.create(truckin(entry("stage", 0, stage="attack"))), "Ann"))
    phone.tap(phone.page.locator("[data-tap*='\"roll\":{']"), wait=False)
    waiting(phone).to_have_count(1)
    come_back(phone)
    assert server.entries(phone.key)[-1]["die"] in range(1, 7)


def test_a_watcher_is_told_of_no_taps(new_phone, server):
    link = new_phone().sit(server.create(gaia_begun()), "Ann").taps_through("Menu", "Invite", "To watch only").scan()
    watcher = new_phone().open(link)
    watcher.context.set_offline(True)
    expect(watcher.page.locator("#waiting")).to_have_text("Offline. This screen may be behind.")


def test_a_proxy_s_error_page_is_no_sheet(phone, server):
    phone.sit(server.create(gaia_begun()), "Ann")
    phone.page.route("**/sheet/log", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    phone.tap("Whole log").shows("out of reach", "#sheet")
    expect(phone.sheet).not_to_contain_text("Bad Gateway")
    phone.page.unroute("**/sheet/log")
    phone.shows("Ann started on terra in sector 1", "#sheet")


def test_a_stale_sheet_opens_at_once_and_is_then_put_right(phone, server):
    phone.sit(server.create(gaia_begun()), "Ann").holds_its_sheets()
    asked = []
    phone.page.route("**/held", lambda route: route.abort())
    phone.page.route("**/sheet/mine", lambda route: asked.append(route))
    server.add(phone.key, entry("mine", 1, planet="2-ice"))
    phone.shows_points(10, 12)
    expect(phone.tap("Mine", wait=False).page.locator("#planet-2-ice")).to_be_enabled()
    wait_until(lambda: phone.page.title() and asked)  # asking the page lets Playwright deliver the request
    asked[0].continue_()
    expect(phone.page.locator("#planet-2-ice")).to_have_attribute("disabled", "")


def test_on_a_secure_origin_the_page_reloads_offline(new_phone, own_server):
    ann = new_phone(own_server, host="127.0.0.1").sit(own_server.create(gaia_begun()), "Ann")
    ann.taps_through("±Points", "+5").holds_its_sheets().until("'copied' in document.body.dataset")
    copy = "caches.match(location.pathname + '/held').then((copy) => copy?.text())"
    wait_until(lambda: "Ann got +5" in (ann.page.evaluate(f"() => {copy}") or ""))
    own_server.kill()
    ann.page.reload()
    ann.shows_points(15, 10)
    ann.tap("Mine").tap("ice in sector 2", wait=False).shows("1 waiting", "#waiting")
    own_server.start()
    ann.shows_points(17, 10)


def test_logging_for_another_offline_never_sets_the_game_back(phone, server):
    key = server.create(gaia_begun())
    phone.sit(key, "Ann").holds_its_sheets().context.route("**/held", lambda request: request.abort())
    server.add(key, entry("deliver", 1, planet="1-terra", rewards=["knowledge"]))
    server.add(key, entry("points", 1, vp=3))
    phone.shows_points(10, 13)
    phone.context.set_offline(True)
    phone.shows("Offline", "#connection")
    phone.tap("Log for Bo").shows("Geodens", ".player-board")
    phone.shows_points(10, 13)
    expect(phone.page.locator(".prompt")).to_have_count(0)
    phone.tap("Log for Ann").shows("Bo delivered to terra in sector 1", "#first")
    phone.shows_points(10, 13)


def test_a_game_s_script_that_is_slow_to_load_is_in_the_offline_copy(new_phone, server):
    # Loopback is a secure origin, as HTTPS is.
    phone, key, held_up = new_phone(host="127.0.0.1"), server.create(truckin()), []
    phone.page.route("**/truckin/motion.js", lambda route: held_up.append(route), times=1)
    phone.page.goto(f"{phone.origin}/t/{key}", wait_until="commit")
    wait_until(lambda: phone.page.evaluate("fetch('/health').then(() => true)") and held_up)
    for _ in range(20):  # round trips in which a stream would have connected
        phone.page.evaluate("fetch('/health').then(() => true)")
    held_up[0].continue_()
    phone.until("'copied' in document.body.dataset")
    assert phone.page.evaluate("caches.match('/static/games/truckin/motion.js', { ignoreVary: true }).then(Boolean)")
