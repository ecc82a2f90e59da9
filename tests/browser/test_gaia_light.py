"""The light ways of logging, through the screens."""

from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support import round_taps
from tests.support.figures import set_figures
from tests.support.records import gaia, on_the_map, scored

SAFARI = (390, 664)
BY_ROUND = {"by_round": True}


def board(seat, vp, **counts):
    empty = {
        "mines": 2,
        "academies": 0,
        "knowledge-academies": 0,
        "lost-planet": False,
        "federation-tokens": 0,
        "tiles": [],
    }
    return entry(
        "tally",
        seat,
        counts=empty | {"vp": vp, "sectors": 2} | {name.replace("_", "-"): n for name, n in counts.items()},
    )


def test_a_game_is_logged_once_a_round_within_the_budgets(new_phone, server):
    entries = [entry("booster", 1, booster="labs"), entry("booster", 0, booster="mines"), entry("round", number=1)]
    entries += [board(0, 14, mines=4, labs=1, research={"economy": 2}), entry("pass", 0, booster="gaia-planets")]
    entries += [
        board(1, 8, labs=2, tiles=["income-credits"]),
        entry("pass", 1, booster="mines"),
        entry("round", number=2),
    ]
    entries += [board(0, 61, mines=5, labs=1, gaia_planets=3, planet_types=4, tiles=["pass-planet-types"])]
    entries += [entry("pass", 0, booster="labs")]
    record = gaia(*entries, options=BY_ROUND, spaceships=False)
    key = server.create(record | {"entries": []})
    phones = [new_phone(size=SAFARI).sit(key, name) for name in ("Ann", "Bo")]
    assert max(round_taps.play(phones, record)["check"]) <= 15
    phones[0].shows("Move your marker 7 forward, to 68")
    for name in ("score", "income"):
        assert [one[name] for one in server.summary(key)["players"]] == [one[name] for one in scored(record)["players"]]
    phones[0].tap("Undo").shows_points(18, 14)


def test_a_figure_that_a_ticked_tile_counts_is_asked_for_before_passing(phone, server):
    begun = entry("booster", 0, booster="range"), entry("round", number=1)
    phone.sit(server.create(gaia(*begun, options=BY_ROUND, final_tiles=["structures", "satellites"])), "Ann").tap(
        "Pass"
    )
    phone.sheet.get_by_label("Planet types on passing").check()
    phone.tap("Ore and knowledge", wait=False).shows("Still to fill in: Planet types", "#sheet")
    phone.tap("5", "#grid").tap("Ore and knowledge").shows("Move your marker 5 forward, to 15")


def test_a_delivery_is_picked_on_the_map_and_pays_by_what_its_sheet_shows(phone, server):
    record = on_the_map(options=BY_ROUND)
    phone.sit(server.create(record | {"entries": record["entries"][-1:]}), "Ann")
    phone.tap("Deliver").tap("Delivery tile").shows("Delivery tile held", "#sheet")
    with phone.budget(2):
        phone.tap(phone.sheet.locator(".target[hx-get*='planet=2-ice']")).tap("Lab")
    phone.shows("Take 2 knowledge. Leave a trade token and take the ship back. Move the marker 2 forward.", "#receipt")


def test_a_finished_game_is_scored_from_names_and_two_tiles(new_phone):
    phone = new_phone(size=SAFARI).open("/").tap("Start a table", "#gaia").tap("Only the end")
    for row, name in enumerate(("Ann", "Bo", "Cy"), 1):
        phone.page.get_by_label(f"Player {row}").fill(name)
    phone.page.get_by_label("Faction 1").select_option("nevlas")
    phone.page.get_by_label("Final tile 1").select_option("satellites")
    phone.page.get_by_label("Final tile 2").select_option("gaia-planets")
    phone.taps_through("Go to the count", "Ann")
    ann = {"vp": 87, "satellites": 9, "gaia-planets": 0, "research": {"economy": 4}, "institutes": 1, "bowl-3": 3}
    with phone.budget(11):
        set_figures(phone.sheet, ann, phone.tap)
    phone.shows("115 1st", "#sheet .preview")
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


def test_a_pass_made_offline_keeps_a_waiting_delivery_and_undo_keeps_the_check(phone, server):
    begun = entry("booster", 0, booster="deliveries"), entry("round", number=1)
    key = server.create(gaia(*begun, options=BY_ROUND, final_tiles=["structures", "trade-tokens"]))
    phone.sit(key, "Ann").holds_its_sheets().context.set_offline(True)
    phone.shows("Offline", "#connection")
    phone.taps_through("Deliver", "ice in sector 2").tap("Lab", wait=False).tap("Pass")
    set_figures(phone.sheet, {"labs": 2}, phone.tap, "0.counts.")
    phone.tap("Ore and knowledge", wait=False).context.set_offline(False)
    phone.shows("Ann passed", "#receipt")
    ann = server.summary(key)["players"][0]
    assert (ann["vp"], ann["counts"]["trade-tokens"], ann["counts"]["structures"]) == (13, 1, 4)
    expect(phone.taps_through("Undo", "Pass").sheet.locator("[name='0.counts.labs'][value='2']")).to_be_checked()


def test_the_sheet_for_everyone_takes_in_another_phone_s_count_and_keeps_its_own(phone, server):
    key = server.create(gaia(options={"score_sheet": True}))
    set_figures(phone.open(f"/t/{key}").tap("One sheet").sheet, {"vp": 70}, phone.tap, "0.counts.")
    server.add(key, entry("tally", 1, counts={"vp": 91, "structures": 9, "sectors": 5}, final=True))
    expect(phone.sheet.locator("[name='counts.vp']")).to_have_value("91")
    expect(phone.sheet.locator("[name='0.counts.vp']")).to_have_value("70")


def test_every_key_of_the_grid_is_in_view_beside_a_scroll_bar(phone, server):
    begun = entry("booster", 0, booster="range"), entry("round", number=1)
    phone.sit(server.create(gaia(*begun, options=BY_ROUND)), "Ann").tap("Pass")
    phone.page.set_viewport_size({"width": 390, "height": 664})
    keys = phone.sheet.locator("#grid > div")
    expect(keys.get_by_role("button")).to_have_count(32)
    for bar in range(0, 100, 3):
        phone.page.locator("#sheet-body").evaluate("(body, bar) => body.style.marginRight = `${bar}px`", bar)
        assert keys.evaluate("keys => keys.scrollHeight - keys.clientHeight") == 0, bar
