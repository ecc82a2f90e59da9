"""Things say what they are, without logging anything."""

from playwright.sync_api import expect

from tests.replays.games import whole_game


def test_things_explain_themselves_and_log_nothing(phone, server):
    game = whole_game("resources")
    key = server.create({"format": 1, "game": "gaia", "setup": game["setup"], "entries": game["entries"][:150]})
    page = phone.sit(key, game["setup"]["players"][0]["name"]).tap("Actions", "#dock").page
    said, version = page.locator("#explanation"), phone.version

    def touch(selector):
        phone.later(1000).page.locator(selector).first.tap(force=True)

    touch("#sheet [data-explain]")
    expect(said).to_contain_text("Tap anything")
    touch("#sheet .space[data-tap*=power-3-knowledge]")
    expect(said).to_contain_text("3 knowledge")
    expect(said).to_contain_text("Power is spent from bowl III")
    touch("#explanation button")
    expect(said).to_be_hidden()

    # What a tap would do nothing else with needs no question mark.
    phone.taps_through("Close", "This round")
    touch("#sheet .face.boosters")
    expect(said).to_contain_text("Income")
    assert phone.tap("Close").version == version
    expect(said).to_be_hidden()
