"""A phone keeps the sheets that it needs offline, in whichever order its answers come."""

from playwright.sync_api import expect

from companion.core.entry import entry
from tests.browser.test_offline import go_offline
from tests.support.records import gaia_begun, pad
from tests.support.server import wait_until


def held_up(phone, pattern):
    """Holds up the next such request. Returns a function that waits for it."""
    routes = []
    phone.page.route(pattern, lambda route: routes.append(route), times=1)
    return lambda: wait_until(lambda: phone.page.title() and routes)[0]  # asking the page delivers the request


def test_a_sheet_that_is_opened_while_the_phone_fetches_stays_held(phone, server):
    fetching = held_up(phone.sit(server.create(gaia_begun()), "Ann").holds_its_sheets(), "**/held")
    server.add(phone.key, entry("points", 1, vp=1))
    route = fetching()
    phone.taps_through("Research", "Close")
    server.add(phone.key, entry("points", 1, vp=1))
    phone.shows_points(10, 12)
    route.continue_()
    go_offline(phone).tap("Research").shows("Navigation", "#sheet")


def test_a_late_answer_does_not_replace_a_newer_sheet(phone, server):
    opening = held_up(phone.sit(server.create(gaia_begun()), "Ann").holds_its_sheets(), "**/sheet/mine")
    server.add(phone.key, entry("points", 1, vp=1))
    phone.shows_points(10, 11)
    phone.tap("Mine", wait=False)
    route, as_it_was = opening(), phone.page.inner_html("#sheet-body")
    phone.tap("Close")
    server.add(phone.key, entry("mine", 1, planet="2-ice"))
    phone.shows_points(10, 13)
    with phone.holds_its_sheets().page.expect_request_finished():
        route.fulfill(body=as_it_was)
    expect(go_offline(phone).tap("Mine").page.locator("#planet-2-ice")).to_be_disabled()


def test_a_sheet_that_is_asked_for_before_a_reloaded_page_knows_that_it_is_offline_opens(new_phone, own_server):
    ann = new_phone(own_server, host="127.0.0.1").sit(own_server.create(pad()), "Ann").holds_its_sheets()
    # Loaded again, so that the page's own copy has Ann in her seat.
    ann.open(f"/t/{ann.key}").holds_its_sheets().until("'copied' in document.body.dataset")
    ann.until("navigator.serviceWorker.controller")
    own_server.kill()
    # A stream that neither connects nor fails, and no watchdog for it, until the phone is told.
    ann.page.add_init_script("""window.EventSource = class { addEventListener() {} close() {} };
        const set = setTimeout;
        window.setTimeout = (act, delay) => (delay < 1000 ? set(act, delay) : 0);""")
    ann.page.reload()
    ann.tap("Add scores").shows("out of reach", "#sheet")
    ann.page.evaluate("() => dispatchEvent(new Event('offline'))")
    ann.tap(ann.page.locator('[data-key-of-pad="7"]')).tap("Save", wait=False).shows("Ann 7", "#waiting")
