"""What lies under a finger."""

from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support.records import gaia_begun


def tap_without_looking(phone, box):
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_button_that_an_update_has_changed_is_deaf_for_a_moment(new_phone, server):
    key = server.create(gaia_begun(entry("pass", 0), entry("pass", 1)))
    bo = new_phone().sit(key, "Bo").tap("Menu")
    bo.find("Start round 2").scroll_into_view_if_needed()
    box = bo.find("Start round 2").bounding_box()
    bo.page.clock.install()
    bo.page.clock.pause_at(bo.page.evaluate("Date.now()") / 1000 + 1)
    server.add(key, entry("round", number=2))
    expect(bo.find("Start round 3")).to_be_disabled()
    tap_without_looking(bo, box)
    bo.shows("The screen had just changed", "#sheet")
    expect(bo.find("Tech tile")).to_be_enabled()
    bo.page.clock.resume()
    expect(bo.find("Start round 3")).to_be_enabled()
    assert server.summary(key)["round"] == 2
    bo.tap("Start round 3").shows("Round 2 has just begun", "#sheet")


def test_a_prompt_that_takes_another_s_place_is_deaf_for_a_moment(new_phone, server):
    deliveries = [entry("deliver", 0, planet=f"{n}-volcanic", rewards=["knowledge"]) for n in (1, 2)]
    key = server.create(gaia_begun(*deliveries))
    bo = new_phone().sit(key, "Bo")
    box = bo.find("Token").bounding_box()
    bo.page.clock.install()
    bo.page.clock.pause_at(bo.page.evaluate("Date.now()") / 1000 + 1)
    server.add(key, entry("receive", 1, take="nothing"))
    expect(bo.find("Token")).to_be_disabled()
    tap_without_looking(bo, box)
    bo.page.clock.resume()
    bo.tap("Charge 1")
    assert [sent["take"] for sent in server.entries(key)[-2:]] == ["nothing", "charge"]


def test_a_prompt_that_was_put_away_can_be_brought_back(phone, server):
    phone.sit(server.create(gaia_begun()), "Ann").tap("Put away", "[data-key^=income]")
    expect(phone.page.locator(".prompt .income-line")).to_be_hidden()
    phone.taps_through("Menu", "Show what was put away")
    expect(phone.page.locator(".prompt .income-line")).to_be_visible()
    expect(phone.page.locator("#bring-back")).to_be_hidden()


def test_typing_into_a_number_replaces_it(phone, server):
    phone.sit(server.create(gaia_begun()), "Ann").taps_through("Menu", "Figures")
    phone.page.locator("[name='counts.vp']").tap()
    phone.page.keyboard.type("95")
    expect(phone.page.locator("[name='counts.vp']")).to_have_value("95")
    phone.open("/new/truckin").tap("More").page.locator("[name=demand_chips]").tap()
    phone.page.keyboard.type("25")
    expect(phone.page.locator("[name=demand_chips]")).to_have_value("25")
