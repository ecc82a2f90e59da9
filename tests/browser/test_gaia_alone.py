"""Gaia Project against the Automa, from the home page to the result."""

from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support.alone import ANN, drawn_setup, its, random_game, turn, under_way
from tests.support.records import scored


def test_play_alone_sets_out_with_the_automa_which_says_what_to_move_and_why(phone, server):
    phone.open("/").tap("Play alone", "#gaia").taps_through("Nevlas", "Start the table")
    phone.shows("Place a starting mine", "#asks")
    phone.tap(phone.page.locator("#asks .choices button").first)
    expect(phone.page.locator("#asks .deed")).to_have_count(2)
    expect(phone.page.locator("#starmap .callout")).to_have_count(2)
    phone.tap("Why?").shows("Empty planets of its home type", "#sheet")
    assert phone.taps == 5


def test_the_automa_plays_on_after_the_last_pass_and_the_result_needs_no_count(phone, server):
    record = random_game(drawn_setup(1), 1, until=lambda state: state.round == 6 and state.to_move == ANN)
    key = server.create(record)
    phone.sit(key, "Player").tap("Pass", "#dock").tap("Pass", "#sheet")
    decline, result = (phone.page.get_by_role("button", name=name) for name in ("Decline", "Show the result"))
    # It waits for an answer to each charge, and its deck has twelve cards.
    for _ in range(12):
        expect(decline.or_(result).first).to_be_visible()
        if result.is_visible():
            break
        phone.tap("Decline")
    phone.tap("Show the result").shows("Automa wins")
    summary = scored(server.request("GET", f"/api/tables/{key}/record")[1])
    assert summary["finished"] and not summary["provisional"] and summary["players"][1]["planets"]


def test_what_waits_below_a_long_list_of_its_moves_shows_without_scrolling(new_phone, server):
    run = [turn(7, 4), *map(turn, (6, 13, 9, 11, 2, 15, 17, 1, 5))]
    key = server.create(under_way(its("3-terra"), entry("pass", ANN, booster="range"), *run, round=5, level="ultoma"))
    asks = new_phone(size=(390, 664)).sit(key, "Ann").page.locator("#asks")
    expect(asks.get_by_text("Everyone has passed")).to_be_in_viewport()
    expect(asks.locator(".deed").last).not_to_be_in_viewport()
