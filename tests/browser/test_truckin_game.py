import re

import pytest
from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support.phone import catch_up
from tests.support.records import ring_galaxy, truckin

# Each round has a Control and a Ship stage, so that there is cargo to move.
STAGES = ["Control", "Demand", "Ship", "Attack", "Protect", "Control", "Demand", "Control", "Ship"]


def on_map(phone, kind):
    return phone.page.locator(f"#map .{kind}[role=button]")


def take_turn(phone, stage, is_drawer):
    routes = on_map(phone, "route")
    if stage == "Demand" and is_drawer:
        with phone.budget(2):
            phone.tap(on_map(phone, "planet").first).tap("red")
    elif stage == "Attack" and is_drawer:
        phone.taps_through("We rolled our own", "6").tap(routes.last)
    elif stage in ("Control", "Protect", "Ship") and routes.count():
        with phone.budget(2):
            phone.tap(routes.first)
        for trade in ("Sell", "Load"):
            if phone.find(trade, "#tray").count():
                phone.tap(trade, "#tray")
    if phone.find("Done", "#dock").count():
        phone.tap("Done")


def test_a_whole_game_with_paper_cards(new_phone, server):
    host = new_phone().open("/").tap("Start a table", "#truckin")
    for row, name in enumerate(("Ann", "Bo", "Cy")):
        host.page.get_by_label(f"Player {row + 1}").fill(name)
    host.tap("More").page.get_by_label("Agreed rounds").fill("3")
    host.page.get_by_label("On paper").check()
    with host.budget(1):
        host.tap("Start the table")
    link = host.scan()
    phones = [host, new_phone().open(link), new_phone().open(link)]
    for phone, player in zip(phones, server.summary(host.key)["players"], strict=True):
        phone.tap(player["name"])
    for index, stage in enumerate(STAGES):
        drawer = (index + index // 3) % 3
        catch_up(phones)
        phones[drawer].tap(stage, "#tray")
        for seat in (drawer, (drawer + 1) % 3, (drawer + 2) % 3):
            catch_up(phones)
            take_turn(phones[seat], stage, seat == drawer)
    catch_up(phones)
    host.shows("agreed last round")
    players = server.summary(host.tap("End the game").key)["players"]
    assert all(player["routes"] >= 4 and player["paid"]["fuel"] for player in players)
    assert {"move", "load", "attack", "protect", "done"} <= {sent["kind"] for sent in server.entries(host.key)}
    for phone in phones:
        phone.shows_totals(*(player["score"] for player in players))


def test_loading_stops_at_half_and_a_sale_shows_its_points_first(phone, server):
    moves = [entry("stage", 0, stage="control"), entry("control", 0, route=0), entry("stage", 1, stage="demand")]
    moves += [entry("demand", 1, planet=1, colour="red"), entry("stage", 1, stage="ship")]
    phone.sit(server.create(truckin(*moves)), "Ann").tap("Fly to Birch for 2 fuel", "#map")
    phone.taps_through("Choose", "Load", "blue +1", "blue +1")
    assert [field.input_value() for field in phone.sheet.locator("input").all()] == ["1", "1"]
    phone.tap("Load these").tap("Sell", "#tray").shows_points(6, 0)
    assert server.summary(phone.key)["players"][0]["hold"] == {"red": 2, "blue": 3}
    phone.taps_through("Menu", "Next stage", "Attack", "Roll the die").shows("The die shows")
    phone.taps_through("Menu", "End the game").shows("Demand 1 × 3 red at Birch = 3", "#sales")


@pytest.mark.parametrize(("motion", "seen"), [("no-preference", ["arriving", "freighter"]), ("reduce", [])])
def test_one_tap_flies_and_sells_and_another_phone_sees_it_move(new_phone, server, motion, seen):
    board = entry("adjust", 0, route=0, owner=0, planet=1, demand={"red": 2})
    key = server.create(truckin(board, entry("stage", 0, stage="ship")))
    ann, bo = new_phone().sit(key, "Ann"), new_phone(reduced_motion=motion).sit(key, "Bo")
    bo.page.evaluate("""() => {
        window.moved = [];
        document.addEventListener("companion:drawn", () => {
            moved.push(...document.getAnimations().map(one => one.effect.target.getAttribute("class")));
        });
    }""")
    ann.tap("Fly to Birch and sell", "#map").shows_points(3 + 6, 0)
    catch_up([ann, bo])
    moved = " ".join(map(str, bo.page.evaluate("() => moved")))
    assert [name for name in ("arriving", "freighter") if name in moved] == seen


def test_a_board_of_one_s_own_must_be_connected_and_loses_nothing_to_the_error(phone):
    page = phone.open("/new/truckin").page
    for row, name in enumerate(("Ann", "Bo")):
        page.get_by_label(f"Player {row + 1}").fill(name)
    page.get_by_label("None").check()
    phone.taps_through("More", "Enter ours")
    expect(page.get_by_label("Planet 1", exact=True)).to_be_in_viewport()
    page.get_by_label("Planet 1", exact=True).fill("Ash")
    phone.taps_through("Drop this board", "Keep it")
    page.get_by_label("Planet 2", exact=True).fill("Birch")
    expect(page.locator("[name='routes.0.a']").locator("option")).to_have_text(["Choose", "Ash", "Birch"])
    phone.tap("Add a planet")
    page.get_by_label("Planet 3", exact=True).fill("Cedar")
    page.locator("[name='planets.2.cargo.red']").fill("4")
    page.locator("[name='planets.2.cargo.blue']").fill("2")
    for field, planet in {"players.0.home": "0", "players.1.home": "1", "routes.0.a": "0", "routes.0.b": "1"}.items():
        page.select_option(f"[name='{field}']", planet)
    phone.tap("Start the table").shows("no chain of routes leads from Ash to Cedar")
    page.select_option("[name=colour_count]", "1")
    expect(page.locator("[name='planets.2.cargo.blue']")).to_be_hidden()
    page.reload()
    expect(page.get_by_label("Planet 3", exact=True)).to_have_value("Cedar")
    page.select_option("[name=colour_count]", "3")
    for colour, count in (("blue", "2"), ("red", "4")):
        expect(page.locator(f"[name='planets.2.cargo.{colour}']:visible")).to_have_value(count)
    phone.tap("Add a route")
    page.select_option("[name='routes.1.a']", "1")
    page.select_option("[name='routes.1.b']", "2")
    phone.taps_through("Start the table", "Ann")
    expect(page.locator("#map .planet > text")).to_have_text(["Ash", "Birch", "Cedar"])


def test_a_finished_game_is_scored_from_nothing(phone):
    phone.open("/").tap("More", "#truckin").tap("Score only the end", "#truckin")
    for row, name in enumerate(("Ann", "Bo")):
        phone.page.get_by_label(f"Player {row + 1}").fill(name)
    phone.taps_through("Go to the count", "Ann", "5", "4", "3", "Remove 3", "2 × 3", "Save the count")
    phone.taps_through("Bo", "Larger figures: Routes", "14", "Larger figures: Sales", "11 × 2", "Save the count")
    phone.tap("Show the result").shows_totals(15, 36)


def test_the_board_is_corrected_and_a_forgotten_route_goes_into_its_stage(phone, server):
    phone.sit(server.create(truckin(entry("stage", 0, stage="control"), entry("stage", 1, stage="ship"))), "Ann")
    phone.taps_through("Menu", "Correct the board", "Bo", "blue +1", "Save")
    assert server.summary(phone.key)["players"][1]["hold"] == {"red": 1, "blue": 1}
    phone.taps_through("Menu", "Log", "Add a forgotten entry", "Round 1 Ann drew the Control", "Ann", "Ash–Birch")
    phone.shows_points(3, 0)
    phone.shows("Ann: tap a route to fly it", "#tray")


def test_a_route_is_set_to_what_the_table_shows_and_the_correction_can_be_changed(phone, server):
    phone.sit(server.create(truckin(entry("stage", 0, stage="control"), entry("control", 0, route=0))), "Ann")
    phone.taps_through("Menu", "Correct the board", "Ash–Birch")
    for label in ("Bo", "Blocks it", "It has mines"):
        phone.sheet.get_by_label(label, exact=True).check()
    phone.tap("Save").shows_points(0, 3)
    route = phone.page.locator("#region-route-0 > g")
    expect(route).to_have_attribute("data-says", re.compile("Bo.?, mined, attack ship, blocked"))
    phone.taps_through("Menu", "Log", "The board was corrected", "Change").sheet.get_by_label("It has mines").uncheck()
    phone.tap("Save")
    expect(route).to_have_attribute("data-says", re.compile("Bo.?, attack ship, blocked"))
    expect(phone.page.locator("#receipt .good, #receipt .bad")).to_have_count(0)
    phone.taps_through("Menu", "Log", "The board was corrected", "Change", "It was another kind", "Correct the board")
    phone.taps_through("Demand chips", "Demand chips in supply +1", "Save").shows_points(3, 0)
    phone.shows("The board was corrected: 6 chips in supply", "#receipt")


def test_a_large_galaxy_can_be_enlarged_and_stays_so_through_a_reload_and_an_update(phone, server):
    key = server.create(ring_galaxy(24, entry("stage", 0, stage="control")))
    page = phone.sit(key, "Ann").page
    world, sky = page.locator("#region-planet-0 .world"), page.locator("#sky")
    assert world.bounding_box()["width"] < 50
    page.get_by_text("Larger map").tap()
    expect(page.get_by_label("Larger map")).to_be_checked()
    page.reload()
    expect(page.get_by_label("Larger map")).to_be_checked()
    sky.evaluate("sky => sky.scrollLeft = 80")
    server.add(key, entry("control", 1, route=3))
    phone.shows_points(0, 2)
    assert world.bounding_box()["width"] > 50
    assert (sky.evaluate("sky => sky.scrollLeft"), page.evaluate("() => document.body.scrollWidth")) == (80, 360)
    phone.tap(on_map(phone, "route").first).shows_points(2, 2)
