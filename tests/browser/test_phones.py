"""What phones do to a page: going back, reloading, forgetting cookies, and staying open through an upgrade."""

from playwright.sync_api import expect

from companion.core.entry import entry
from companion.games import GAMES
from tests.support.records import gaia_begun


def test_back_and_reload_keep_a_setup_as_it_was_typed(phone):
    page, first = phone.open("/").tap("Start a table", "#truckin").page, phone.page.get_by_label("Player 1")
    first.fill("Ann")
    page.get_by_label("None", exact=True).check()
    phone.tap("Start the table").shows("Name a second player", ".problem")
    page.reload()
    expect(first).to_have_value("Ann")
    page.get_by_label("Player 2").fill("Bo")
    phone.taps_through("More", "Edit a dealt one").page.get_by_label("Planet 1", exact=True).fill("Home")
    phone.tap("Start the table").shows("Who are you?")
    page.go_back()
    expect(page.get_by_label("Planet 1", exact=True)).to_have_value("Home")
    page.go_back()
    expect(page).to_have_url(f"{phone.origin}/")


def test_a_setup_stays_when_the_server_is_out_of_reach(phone):
    phone.open("/new/truckin").page.get_by_label("Player 1").fill("Ann")
    phone.context.set_offline(True)
    phone.tap("Start the table").shows("out of reach", ".problem")
    expect(phone.page.get_by_label("Player 1")).to_have_value("Ann")


def test_a_note_that_is_being_typed_survives_a_reload(phone, server):
    phone.sit(server.create(gaia_begun()), "Ann").taps_through("±Points", "Another amount")
    phone.page.get_by_label("Note").fill("half typ")
    phone.page.reload()
    expect(phone.page.get_by_label("Note")).to_have_value("half typ")


def test_the_table_screen_leads_back(phone, server):
    phone.sit(server.create(gaia_begun()), "Ann").taps_through("Menu", "This table", "Table screen", "Back to playing")
    expect(phone.page.locator("#dock")).to_be_visible()


def test_the_only_phone_follows_the_turn_from_its_first_move_for_another(phone, server):
    phone.sit(server.create(gaia_begun(entry("research", 0, track="economy"))), "Ann")
    phone.taps_through("Log for Bo", "Research", "Science")
    expect(phone.find("Log for Ann")).to_have_attribute("aria-pressed", "true")


def test_the_standings_stay_in_view(new_phone, server):
    phone = new_phone(size=(390, 500)).sit(server.create(gaia_begun()), "Ann")
    phone.page.evaluate("() => scrollTo(0, 9999)")
    expect(phone.page.locator("h1")).not_to_be_in_viewport()
    expect(phone.page.locator(".standings")).to_be_in_viewport(ratio=1)


def test_whoever_loses_a_seat_is_told_why_and_gets_it_back_in_a_tap(new_phone, server):
    key = server.create(gaia_begun(factions=("terrans", "geodens", "xenos")))
    cy = new_phone().sit(key, "Cy")
    cy.context.clear_cookies()
    cy.open(f"/t/{key}").shows("lost the cookie that held Cy's seat")
    with cy.budget(1):
        cy.tap("Take Cy's seat back").shows("You", "[aria-label='Log for Cy']")
    other = new_phone().sit(key, "Cy")
    cy.shows("Another phone has taken over Cy's seat")
    values = GAMES["gaia"].setup_form.from_setup(gaia_begun()["setup"]) | {"action": "anyway"}
    cy.page.request.post(f"http://127.0.0.1:{server.port}/t/{key}/setup", form=values)
    other.shows("Cy is no longer in it")


def test_a_page_of_another_build_reloads_and_keeps_its_taps(phone, server):
    go = phone.sit(server.create(gaia_begun()), "Ann").context.set_offline
    go(True)
    phone.tap("±Points").tap("+3", wait=False).page.evaluate("() => (document.body.dataset.build = 'earlier')")
    with phone.page.expect_navigation():
        go(False)
    phone.shows_points(13, 10)
