"""Setting up Gaia Project: the draw, entering what is laid out, and the choice of factions."""

from playwright.sync_api import expect

from tests.support import setup_taps
from tests.support.phone import catch_up

NAMES = ("Anna", "Ben", "Cleo", "Darek")
FACTIONS = {"Terrans": "terrans", "Taklons": "taklons", "Xenos": "xenos", "Bal T'aks": "baltaks"}


def setup_of(server, phone):
    return server.request("GET", f"/api/tables/{phone.key}/record")[1]["setup"]


def type_names(phone):
    phone.page.get_by_label("Player 1").focus()
    for name in NAMES:
        phone.page.keyboard.type(name)
        phone.page.keyboard.press("Enter")


def test_four_people_are_seated_in_ten_taps_from_the_home_page(new_phone, server):
    host = new_phone().open("/").tap("Start a table", "#gaia")
    type_names(host)
    link = host.taps_through(*FACTIONS, "Start the table").scan()
    phones = [host, *(new_phone().open(link) for _ in NAMES[1:])]
    for phone, name in zip(phones, NAMES, strict=True):
        phone.tap(name)
    host.shows("Place a starting mine")
    assert sum(phone.taps for phone in phones) == 10
    setup = setup_of(server, host)
    assert [(one["name"], one["faction"]) for one in setup["players"]] == [*zip(NAMES, FACTIONS.values(), strict=True)]
    assert (len(setup["map"]), len(setup["layout"]["boosters"]), setup["options"]) == (10, 7, {"track_resources": True})


def test_each_chooses_on_their_own_phone_and_the_later_of_two_alike_is_told(new_phone, server):
    ann = setup_taps.name(new_phone().open("/new/gaia"), "Ann", "Bo")
    # The draw has followed the names.
    expect(ann.page.locator("#drawn .laid .printed")).to_have_count(7)
    bo = new_phone().open(ann.tap("Start the table").scan()).tap("Bo")
    expect(bo.page.locator("#drawn .laid .printed")).to_have_count(7)
    held = []
    bo.page.route("**/taps", lambda route: held.append(route), times=1)
    bo.tap("Lantids", wait=False)
    ann.taps_through("Ann", "Terrans")
    catch_up([ann, bo])
    held[0].continue_()
    bo.shows("has just taken that colour", "#refusals")
    bo.tap("Xenos")
    ann.shows("Place a starting mine")
    setup = setup_of(server, ann)
    assert [one["faction"] for one in setup["players"]] == ["terrans", "xenos"] and "factions_open" not in setup


def test_a_laid_map_is_copied_in_two_taps_a_tile(phone, server):
    setup_taps.name(phone.open("/new/gaia"), "Ann", "Bo").taps_through("Change the map", "Copy ours")
    wanted = [("7b", 0), ("1", 5), ("5b", 1), ("2", 3), ("6b", 2), ("3", 0), ("4", 4)]
    for sector, turn in wanted:
        phone.tap(f"Sector {sector}", ".supply").tap(f"Turned {turn}")
    phone.taps_through("Another shape", "Mirror the places", "Add a place").shows("Which tile lies")
    phone.tap("Sector 9", ".supply").taps_through("Done", "Start the table")
    laid = setup_of(server, phone)["map"]
    assert [(tile["sector"], tile["turn"]) for tile in laid] == [*wanted, ("9", 0)]
    assert [tile["at"] for tile in laid[:3]] == [[3, 2], [8, -1], [0, 0]]


def test_back_closes_a_view_and_then_leaves_the_page(phone):
    page = setup_taps.name(phone.open("/").tap("Start a table", "#gaia"), "Ann", "Bo").page
    phone.taps_through("Change the boosters", "Done").until("!history.state.inView")
    phone.tap("Options").page.reload()
    phone.shows("How to play", "h1")
    page.go_back()
    expect(page.get_by_label("Player 2")).to_have_value("Bo")
    page.go_back()
    phone.shows("Try a demo")


def test_what_is_tapped_and_typed_on_a_slow_network_is_kept(phone, server):
    setup_taps.name(phone.open("/new/gaia"), "Ann", "B")
    expect(phone.page.locator("#drawn .laid .printed")).to_have_count(7)
    held = []
    phone.page.route("**/new/gaia", lambda route: held.append(route), times=1)
    for faction in ("Terrans", "Terrans", "Xenos"):
        phone.tap(faction, wait=False)
    setup_taps.name(phone, "Ann", "Bo").tap("Start the table", wait=False)
    held[0].continue_()
    phone.shows("Who are you?")
    seated = [(one["name"], one["faction"]) for one in setup_of(server, phone)["players"]]
    assert seated == [("Ann", "terrans"), ("Bo", "xenos")]
