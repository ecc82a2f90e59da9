"""Gaia Project with resources, through the screens."""

from playwright.sync_api import expect

from companion.core.entry import entry
from tests.games.gaia.map.test_map_rules import STRONG, built
from tests.support import stock_taps
from tests.support.fleet_moves import random_fleet
from tests.support.gaia_moves import counted
from tests.support.map_taps import Player
from tests.support.records import finished, on_the_map, scored
from tests.support.stocks import stocked


def shows_stock(phone, *amounts):
    expect(phone.page.locator("#foot .goods > b")).to_have_text([str(amount) for amount in amounts])


def test_the_last_rounds_with_both_expansions_are_played_to_the_result(new_phone, server):
    record = random_fleet(5, players=2, turns=3, spaceships="on", options__track_resources="on")
    assert record["setup"]["map"] and record["setup"]["options"] == {"track_resources": True}
    record["entries"] += [entry("pass", seat) for seat in range(2)]
    logged = record["entries"].index(entry("round", number=5))
    played = {sent["kind"] for sent in record["entries"][logged:]}
    assert played >= {"mine", "upgrade", "research", "explore", "fly", "deliver", "charge", "tech", "convert", "power"}
    key = server.create(record | {"entries": record["entries"][:logged]})
    phones = [new_phone(size=(390, 664), sheets_ahead=False).sit(key, name) for name in ("Ann", "Bo")]
    assert stock_taps.play(phones, record, server, logged).without_a_button == []
    expected = scored(finished(record))["players"]
    phones[1].tap("Show the result")
    for phone in phones:
        phone.shows_totals(*(player["score"] for player in expected))
    assert [one["resources"] for one in server.summary(key)["players"]] == [one["resources"] for one in expected]


def test_an_action_its_mine_and_a_conversion_are_one_tap_and_one_undo_and_a_move_can_be_made_offline(phone, server):
    # A mine costs 2 credits and 1 ore, and the step 3 power.
    key = server.create(stocked(counted(credits=1, ore=1, knowledge=4, qic=1, bowl_1=0, bowl_2=0, bowl_3=4)))
    ann, before = phone.sit(key, "Ann"), len(server.entries(key))
    with ann.budget(2):
        Player(ann).planet("2-oxide").tap("Mine, with one terraforming step")
    assert [sent["kind"] for sent in server.entries(key)[before:] if sent["seat"] == 0] == ["convert", "use", "mine"]
    ann.tap("Undo")
    assert len(server.entries(key)) == before
    shows_stock(ann, 1, 1, 4, 1)

    with ann.budget(2):
        ann.tap("Ore", within="#foot").tap("3")
    shows_stock(ann, 1, 3, 4, 1)

    ann.holds_its_sheets().context.set_offline(True)
    ann.tap("Research")
    expect(ann.page.locator("#foot [data-figure=knowledge]")).to_have_attribute("data-by", "−4")
    ann.tap("Science", wait=False)
    ann.shows("Research, Science to level 1; 1 knowledge as income; 4 knowledge (Ann)", "#waiting")
    ann.context.set_offline(False)
    shows_stock(ann, 1, 3, 0, 1)


# Whether a finger would reach each figure of the stock.
STOCK_IN_VIEW = """(place) => [...document.querySelectorAll(`${place} .stock > button`)].map((figure) => {
    const { x, y, width, height } = figure.getBoundingClientRect();
    return figure.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""


def test_the_stock_stays_in_view_under_a_prompt_and_every_kind_of_sheet_upright_and_on_its_side(phone, server):
    key = server.create(stocked(built("2-volcanic", "lab", 1)))
    phone.sit(key, "Bo")
    phone.tap("Research", within="#dock").tap("Science")
    server.add(key, entry("mine", 0, planet="2-titanium"))
    phone.shows("Ann built", "#asks")
    kinds = {
        "a prompt": lambda: None,
        "a card": lambda: phone.open_sheet("planet?planet=2-oxide"),
        "a board": lambda: phone.open_sheet("actions"),
        "a plain sheet": lambda: phone.open_sheet("pass"),
        "a grid of figures": lambda: phone.open_sheet("count"),
        "a correction": lambda: (phone.open_sheet("log"), phone.taps_through("Bo advanced", "Change")),
    }
    for kind, show in kinds.items():
        show()
        for width, height in ((390, 664), (664, 320)):
            phone.page.set_viewport_size({"width": width, "height": height})
            phone.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            place = "#sheet" if kind == "a correction" else "#foot"  # which has the stock of its own moment
            assert phone.page.evaluate(STOCK_IN_VIEW, place) == [True] * 5, (kind, width)
    # The correction is about an earlier stock, so the tray foretells nothing.
    expect(phone.page.locator("#foot [data-by]")).to_have_count(0)


def test_a_drawn_federation_is_sent_with_the_conversion_that_its_satellites_need(phone, server):
    key = server.create(stocked(*STRONG, counted(ore=1, qic=0, bowl_1=1, bowl_2=0, bowl_3=0)))
    phone.sit(key, "Ann").tap("Federate").shows("satellites 1", "#sheet")
    payment = phone.sheet.locator("[data-pays]:not([hidden])")
    expect(payment).to_have_text("")
    phone.tap(phone.sheet.locator("path:is([data-hex='1,-2'], [data-hex='0,-1'])[aria-pressed=false]"))
    expect(payment).to_contain_text("1 ore")
    phone.tap("12 VP")
    paid, formed = server.entries(key)[-2:]
    assert (paid["kind"], paid["pay"], paid["get"], formed["kind"]) == ("convert", "ore", "token", "federation")
    expect(phone.page.locator("#foot .goods > b").nth(1)).to_have_text("0")


def test_four_players_leftovers_leave_the_way_to_the_result_in_view(new_phone, server):
    factions = ("terrans", "geodens", "xenos", "itars")
    passes = (entry("pass", seat) for seat in range(4))
    record = on_the_map(entry("round", number=6), *passes, factions=factions, options={"track_resources": True})
    phone = new_phone(size=(390, 664)).sit(server.create(record), "Ann")
    expect(phone.find("Show the result")).to_be_in_viewport(ratio=1)
