"""Gaia Project with resources, through the screens."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import faults
from tests.support.gaia_moves import counted
from tests.support.map_taps import Player
from tests.support.stocks import stocked


def shows_stock(phone, *amounts):
    expect(phone.page.locator("#foot .goods > b")).to_have_text([str(amount) for amount in amounts])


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
    expect(ann.page.locator("#waiting")).to_be_visible()
    ann.context.set_offline(False)
    shows_stock(ann, 1, 3, 0, 1)


def test_the_card_the_boards_and_the_stock_are_accessible_and_fit(phone, server):
    key = server.create(stocked(counted(credits=1, ore=1, knowledge=3, bowl_2=4, bowl_3=4)))
    found = {}
    for name, show in {
        "card": lambda: Player(phone.sit(key, "Ann")).planet("2-oxide"),
        "actions": lambda: phone.taps_through("Close", "Actions"),
        "research": lambda: phone.tap("Research", within="#dock"),
        "stock": lambda: phone.tap("Credits", within="#foot"),
    }.items():
        show()
        found[name] = faults(phone)
    assert {name: some for name, some in found.items() if some} == {}


def test_a_plain_sheet_leaves_the_stock_in_view(phone, server):
    phone.sit(server.create(stocked()), "Ann").tap("Pass", within="#dock")
    phone.page.locator("#foot .goods").first.click(trial=True)
