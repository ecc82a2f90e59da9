"""The light ways of logging, through the screens."""

from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support.figures import set_figures
from tests.support.records import gaia, on_the_map

SAFARI = (390, 664)
BY_ROUND = {"by_round": True}


def test_a_delivery_is_picked_on_the_map_and_pays_by_what_its_sheet_shows(phone, server):
    record = on_the_map(options=BY_ROUND)
    phone.sit(server.create(record | {"entries": record["entries"][-1:]}), "Ann")
    phone.tap("Deliver").tap("Delivery tile").shows("Delivery tile held", "#sheet")
    with phone.budget(2):
        phone.tap(phone.sheet.locator(".target[hx-get*='planet=2-ice']")).tap("Lab")
    phone.shows("Take 2 knowledge. Leave a trade token and take the ship back. Move the marker 2 forward.", "#receipt")


def test_a_finished_game_is_scored_from_names_and_two_tiles(new_phone):
    phone = new_phone(size=SAFARI).open("/").tap("Start a table", "#gaia").taps_through("Options", "Only the end")
    for row, name in enumerate(("Ann", "Bo", "Cy"), 1):
        phone.page.get_by_label(f"Player {row}").fill(name)
    phone.taps_through("Faction 1", "Nevlas", "Satellites", "Gaia planets")
    phone.taps_through("Go to the count", "Ann")
    ann = {"vp": 87, "satellites": 9, "gaia-planets": 0, "research": {"economy": 4}, "institutes": 1, "bowl-3": 3}
    with phone.budget(11):
        set_figures(phone.sheet, ann, phone.tap)
    phone.tap("Save the count").shows("115 1st", "#counts")
    phone.tap("Show the result").shows("Provisional result", "h1")
    phone.taps_through("Reopen the game", "One sheet for everyone")
    set_figures(phone.sheet, {"vp": 61, "satellites": 0, "gaia-planets": 4}, phone.tap, "1.counts.")
    set_figures(phone.sheet, {"vp": 102, "satellites": 9, "gaia-planets": 1, "credits": 30}, phone.tap)
    phone.taps_through("Save the count", "Show the result").shows_totals(87 + 15 + 8 + 2, 61 + 18, 102 + 15 + 12 + 10)
    expect(phone.page.locator("h1")).not_to_contain_text("Provisional")


def test_culture_level_is_worked_out_with_no_table(phone):
    page = phone.open("/").tap("More", "#gaia").tap("Culture Level").page
    for name, value in (("labs", 2), ("satellites", 7), ("trade-volume", 5)):
        page.locator(f"[name='{name}'][value='{value}']").check()
    expect(page.locator("#total")).to_have_text(str(4 + 3 + 4 + 1))
    assert page.locator(".go").bounding_box()["height"] < 120
    page.reload()
    phone.shows("Satellites, 1 per two 3", "#parts")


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
