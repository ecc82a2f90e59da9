"""Chromium, made to lack what the oldest browsers lack, or to act as an app on the iOS home screen."""

import json

import pytest
from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support.records import gaia_begun, random_gaia

ON_THE_HOME_SCREEN = (
    "Object.assign(navigator, { standalone: true, canShare: () => true, share: (it) => (window.shared = it) })"
)


def without_in_styles(phone, word):
    def unknown(route):
        address = route.request.url.replace("table.test", "127.0.0.1")
        route.fulfill(content_type="text/css", body=route.fetch(url=address).text().replace(word, f"{word[0]}unknown"))

    phone.page.route("**/*.css?*", unknown)


def test_a_browser_of_today_is_not_called_too_old(phone):
    expect(phone.open("/").page.locator("#too-old")).to_be_hidden()


@pytest.mark.parametrize("lacking", [":has", "dvh"], ids=["firefox-120", "chrome-107"])
def test_the_styles_tell_a_browser_that_it_is_too_old(phone, lacking):
    without_in_styles(phone, lacking)
    expect(phone.open("/").page.locator("#too-old")).to_be_visible()


def test_ios_15_4_is_told_that_it_is_too_old(phone):
    phone.page.add_init_script("delete HTMLElement.prototype.inert")
    expect(phone.open("/").page.locator("#too-old")).to_be_visible()


def test_a_sheet_opens_where_parsing_throws_as_in_firefox_123(phone, server):
    phone.page.add_init_script("Document.parseHTMLUnsafe = () => { throw new Error('NS_ERROR_UNEXPECTED') }")
    phone.sit(server.create(gaia_begun()), "Ann").taps_through("±Points", "+3").shows_points(13, 10)


def test_a_chart_has_its_lines_without_color_mix(new_phone, server):
    phone = new_phone(color_scheme="light")
    without_in_styles(phone, "color-mix")
    server.add(key := server.create(random_gaia(1, rounds=2)), entry("finish"))
    line = phone.open(f"/t/{key}/screen").page.locator(".chart polyline").first
    assert line.evaluate("line => getComputedStyle(line).stroke").startswith("rgb")


def test_an_app_on_the_home_screen_shares_a_file_instead_of_going_to_it(phone, server):
    phone.page.add_init_script(ON_THE_HOME_SCREEN)
    phone.sit(server.create(gaia_begun()), "Ann").taps_through("Menu", "This table", "Export the record").until(
        "window.shared"
    )
    assert json.loads(phone.page.evaluate("() => shared.files[0].text()"))["game"] == "gaia"


@pytest.mark.parametrize(("group", "file"), [("Game night", "Game_night.csv"), ("Zoë 游戏", "Zoë_游戏.csv")])
def test_a_shared_file_has_its_name(phone, group, file):
    phone.page.add_init_script(ON_THE_HOME_SCREEN)
    phone.open("/").page.get_by_label("Make a group").fill(group)
    phone.tap("Make it").open(f"{phone.page.url}/more").tap("All plays").until("window.shared")
    assert phone.page.evaluate("shared.files[0].name") == file
