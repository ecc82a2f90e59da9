"""Only the trade and Only the end, through the screens and within the tap budgets."""

import pytest
from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support import setup_taps
from tests.support.figures import set_figures
from tests.support.phone import SAME_TAP_MS
from tests.support.records import ROUND_TILES, gaia, gaia_begun, on_the_map

SAFARI = (390, 664)
ONLY_TRADE = {"trade_only": True}
LOST_FLEET = pytest.mark.parametrize("lost_fleet", [False, True], ids=["alone", "with the Lost Fleet"])
LEFTOVERS = {"credits": 4, "ore": 2, "knowledge": 1, "bowl-2": 4}
PIECES = {"mines": 5, "trading-stations": 2, "labs": 1, "institutes": 1, "satellites": 7, "federation-tokens": 2}


def count(phone, name, figures, most):
    phone.tap(name, "#counts")
    with phone.budget(most):
        set_figures(phone.sheet, figures, phone.tap)
    phone.tap("Save the count")


@LOST_FLEET
def test_a_whole_game_of_only_the_trade(new_phone, server, lost_fleet):
    setup = {"round_tiles": ROUND_TILES, "final_tiles": ["trade-tokens", "culture"], "lost_fleet": lost_fleet}
    phone = new_phone(size=SAFARI).sit(server.create(gaia(options=ONLY_TRADE, **setup)), "Ann")

    def next_round(number):
        with phone.budget(1):
            phone.tap(f"Start round {number}", "#dock")

    def deliver(planet, structure, answer):
        with phone.budget(3):
            phone.tap("Deliver", "#dock").taps_through(planet, structure)
        paid = phone.page.locator("#receipt").inner_text()
        with phone.budget(1):
            phone.tap(answer, "#asks")
        return paid

    next_round(1)
    assert "marker" not in deliver("ice in sector 2", "Mine", "Token")
    with phone.budget(3):
        phone.tap("Trading Bonus to level 1")
    phone.later(SAME_TAP_MS).taps_through("Trading Bonus to level 2", "It is “2 VP a delivery”")
    next_round(2)
    assert "Move the marker 5 forward." in deliver("oxide in sector 1", "Lab", "Charge 2")
    phone.shows("Move the marker 1 back.", "#receipt")
    expect(phone.page.locator(".standings .points")).to_have_count(0)

    set_figures(phone.tap("Count Culture").sheet, PIECES, phone.tap)
    # Structures, satellites, federation tokens, a ship and the Terrans' gaiaformer.
    phone.tap("Save the count").shows(f"round 2 {14 + 3 + 6 + 1 + 1}", ".contest:last-of-type")
    for number in range(3, 7):
        next_round(number)
    phone.tap("Begin the final count")
    count(phone, "Ann", {"vp": 87, "labs": 2, "research": {"economy": 4}, **LEFTOVERS}, 15)
    count(phone, "Bo", {"vp": 92, "research": {"navigation": 3, "science": 5}, **PIECES, **LEFTOVERS}, 25)
    # Tokens: the neutral 8, Ann 2, Bo 0. Culture: Ann 27, Bo 25, the neutral 20.
    phone.tap("Show the result").shows_totals(87 + 12 + 18 + 8 + 3, 92 + 0 + 12 + 16 + 3)


@LOST_FLEET
def test_a_whole_game_of_only_the_end(new_phone, lost_fleet):
    phone = new_phone(size=SAFARI).open("/new/gaia").tap("Options")
    setup_taps.switch(phone, "lost_fleet", lost_fleet).tap("Only the end")
    setup_taps.name(phone, "Ann", "Bo", "Cy")
    phone.taps_through("Faction 1", "Nevlas", "Satellites", "Gaia planets", "Go to the count")
    ann = {"vp": 87, "satellites": 9, "gaia-planets": 0, "research": {"economy": 4}, "institutes": 1, "bowl-3": 3}
    count(phone, "Ann", ann, 15)
    phone.tap("Show the result").shows("Provisional result", "h1")
    phone.taps_through("Reopen the game", "One sheet for everyone")
    set_figures(phone.sheet, {"vp": 61, "satellites": 0, "gaia-planets": 4}, phone.tap, "1.counts.")
    set_figures(phone.sheet, {"vp": 102, "satellites": 9, "gaia-planets": 1, "credits": 30}, phone.tap)
    phone.taps_through("Save the count", "Show the result").shows_totals(87 + 15 + 8 + 2, 61 + 18, 102 + 15 + 12 + 10)
    expect(phone.page.locator("h1")).not_to_contain_text("Provisional")


def test_a_delivery_is_picked_on_the_map_and_pays_by_what_its_sheet_shows(phone, server):
    record = on_the_map(options=ONLY_TRADE)
    phone.sit(server.create(record | {"entries": record["entries"][-1:]}), "Ann").tap("Deliver")
    phone.tap(phone.sheet.locator(".target[hx-get*='planet=2-ice']"))
    tile = phone.sheet.get_by_role("switch", name="Tile")
    phone.tap(tile)
    expect(tile).to_be_checked()
    phone.tap(phone.sheet.get_by_role("group", name="Trading Bonus").get_by_role("button", name="1"))
    # The reward is a field, so choosing one needs no network.
    phone.tap(phone.sheet.get_by_role("radio", name="3 credits")).tap("Lab")
    phone.shows("Take 3 credits. Leave a trade token and take the ship back. Move the marker 2 forward.", "#receipt")


def test_going_over_in_mid_game_says_where_the_markers_go(phone, server):
    delivery = entry("deliver", 0, planet="1-volcanic", rewards=["knowledge"])
    phone.sit(server.create(gaia_begun(entry("round", number=2), delivery)), "Ann")
    phone.taps_through("Menu", "This table", "Log less from now on")
    phone.taps_through("Only the trade", "Save the setup")
    phone.shows("Put the score markers: Ann on 13, Bo on 10")
    expect(phone.tap("They are in place").page.locator("#live")).not_to_contain_text("Put the score markers")


def test_the_demo_leads_through_a_first_delivery(new_phone):
    phone = new_phone(size=SAFARI).open("/").tap("Try a demo", "#gaia")
    phone.shows("Your turn", "#scores")
    phone.taps_through("Trade in one minute", "Got it", "Open Trade", "Fly", "The same as a list")
    phone.tap(phone.sheet.locator("details button:has([href='#i-trade'])").filter(has_not_text="for range").first)
    if phone.sheet.is_visible():  # there is a choice of rewards
        phone.tap("Deliver for 2 knowledge")
    phone.tap("Token", "#asks").shows("Your first trade token is in the race")


def test_culture_level_is_worked_out_with_no_table(phone):
    page = phone.open("/").tap("More", "#gaia").tap("Culture Level").page
    set_figures(page.locator("#calculator"), {"labs": 2, "satellites": 7, "trade-volume": 5}, phone.tap, "")
    expect(page.locator("#total")).to_have_text(str(4 + 3 + 4 + 1))
    page.reload()
    phone.shows("3 Satellites, 1 per two", "#parts")


def test_the_sheet_for_everyone_takes_in_another_phone_s_count_and_keeps_its_own(phone, server):
    key = server.create(gaia(options={"score_sheet": True}))
    set_figures(phone.open(f"/t/{key}").tap("One sheet").sheet, {"vp": 70}, phone.tap, "0.counts.")
    server.add(key, entry("tally", 1, counts={"vp": 91, "structures": 9, "sectors": 5}, final=True))
    expect(phone.sheet.locator("[name='counts.vp']")).to_have_value("91")
    expect(phone.sheet.locator("[name='0.counts.vp']")).to_have_value("70")


def test_every_key_of_the_grid_is_in_view_beside_a_scroll_bar(phone, server):
    phone.open(f"/t/{server.create(gaia(options={'score_sheet': True}))}").tap("Ann")
    phone.page.set_viewport_size({"width": 390, "height": 664})
    keys = phone.sheet.locator("#grid > div")
    expect(keys.get_by_role("button")).to_have_count(32)
    for bar in range(0, 100, 3):
        phone.page.locator("#sheet-body").evaluate("(body, bar) => body.style.marginRight = `${bar}px`", bar)
        assert keys.evaluate("keys => keys.scrollHeight - keys.clientHeight") == 0, bar
