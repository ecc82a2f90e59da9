import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support.phone import TABLET
from tests.support.records import ODD_NAMES, finished, gaia_begun, random_gaia, scored, truckin


def download(phone, name):
    with phone.page.expect_download() as coming:
        phone.tap(name)
    return Path(coming.value.path()).read_bytes()


def test_a_seat_lasts_through_reloads_and_a_restart_and_can_be_taken_over(new_phone, own_server):
    first, second = own_server.create(gaia_begun()), own_server.create(truckin())
    phone = new_phone(own_server).sit(first, "Ann").sit(second, "Bo")
    own_server.kill()
    own_server.start()
    phone.open(f"/t/{second}").shows("You", "[aria-label='Log for Bo']")
    phone.open(f"/t/{first}").shows("You", "[aria-label='Log for Ann']")
    new_phone(own_server).open(f"/t/{first}").tap("Ann Terrans Take over").shows("You", "[aria-label='Log for Ann']")
    phone.shows("Who are you?")


def test_the_table_screen_and_the_watch_link_follow_the_game(new_phone, server):
    key = server.create(gaia_begun())
    ann, tablet = new_phone().sit(key, "Ann"), new_phone(size=TABLET).open(f"/t/{key}/screen")
    assert tablet.scan().endswith(f"/t/{key}")
    link = ann.taps_through("Menu", "Invite", "To watch only").scan()
    watcher = new_phone().open(link)
    ann.taps_through("Close", "Research", "Trading Volume")
    for screen in (tablet, watcher):
        screen.shows("Ann advanced in Trading Volume", "#latest")
        expect(screen.page.locator(".lane.track-trade-volume")).to_contain_text("Ann 1")
    assert watcher.scan() == link
    assert key not in watcher.tap("Log").page.content()
    expect(watcher.page.locator("[data-tap]")).to_have_count(0)


def test_a_code_lets_in_a_phone_without_a_camera(new_phone, server):
    ann = new_phone().sit(server.create(gaia_begun()), "Ann").taps_through("Menu", "Invite")
    bo = new_phone().open("/")
    bo.page.get_by_label("Join with a code").fill("000 000")
    bo.tap("Join").shows("No table has this code")
    bo.page.get_by_label("Join with a code").fill(ann.page.inner_text(".code").lower().replace(" ", "-"))
    assert bo.tap("Join").key == ann.key


def test_the_result_is_revealed_and_exported(new_phone, server):
    record = finished(random_gaia(1, turns=2, names=ODD_NAMES))
    totals = [player["score"] for player in scored(record)["players"]]
    phone = new_phone(reduced_motion="no-preference")
    phone.open(f"/t/{server.create(record | {'entries': record['entries'][:-1]})}")
    server.add(phone.key, record["entries"][-1])
    expect(phone.page.locator("#score-sheet")).to_be_attached()
    delays = phone.page.locator("#score-sheet .reveal").evaluate_all(
        "rows => rows.map(row => parseFloat(getComputedStyle(row).animationDelay))"
    )
    assert len(delays) == 5 and delays == sorted(set(delays))
    expect(phone.page.locator("svg.chart")).to_have_count(2)
    phone.tap("The figures")
    expect(phone.page.locator("details[open] tr").last.locator("td")).to_have_text(list(map(str, totals)))
    play = json.loads(parse_qs(urlsplit(phone.find("Log in BG Stats").get_attribute("href")).query)["data"][0])
    assert [(player["name"], player["score"]) for player in play["players"]] == list(
        zip(ODD_NAMES, totals, strict=True)
    )
    assert '"Zoë"' in download(phone, "Score sheet").decode()
    saved_again = (
        download(phone.taps_through("Menu", "This table"), "Export the record")
        .decode()
        .replace("\n", "\r\n")
        .encode("utf-16")
    )
    file = {"name": "game.json", "mimeType": "application/json", "buffer": saved_again}
    phone.open("/").tap("Import a record").page.get_by_label("A game that was exported").set_input_files(file)
    phone.tap(phone.page.locator("button:text-is('Import')")).shows_totals(*totals)


def test_the_home_page_lists_counts_rematches_and_deletes(new_phone, server):
    over, running = server.create(finished(truckin(entry("points", 1, vp=4)))), server.create(gaia_begun())
    phone, other = new_phone().open(f"/t/{over}").open(f"/t/{running}").open("/"), new_phone().sit(running, "Bo")
    expect(phone.page.locator(".tables .open")).to_contain_text(["Round 1", "Ann 0, Bo 4"])
    expect(phone.page.locator(".careers tr", has_text="Bo").locator("td")).to_have_text(["1", "1", "4", "4.0"])
    phone.tap("Rematch", ".tables li:has-text('Finished')").tap("Start the table").shows("Who are you?")
    assert phone.key != over
    assert {player["name"] for player in server.summary(phone.key)["players"]} == {"Ann", "Bo"}
    phone.open("/").tap("Delete", ".tables li:has-text('Gaia')")
    assert server.request("GET", f"/api/tables/{running}")[0] == 200
    expect(phone.tap("Delete it for everyone").page.locator(".tables .open")).to_have_count(2)
    other.shows("There is no table at this link")


@pytest.mark.parametrize(("game", "printed"), [("gaia", "Trading Volume"), ("truckin", "The galaxy")])
def test_a_demo_leads_to_the_rules_and_the_pages_to_print(phone, game, printed):
    phone.open("/").tap("Try a demo", f"#{game}")
    expect(phone.page.locator("h1")).to_have_text(re.compile(r"Round [3-9]"))
    phone.taps_through("Menu", "Rules", "Setup").shows("You" if game == "truckin" else "10 VP")
    phone.tap("Back").taps_through("Menu", "This table", "Pages to print").shows(printed)


def test_the_screen_is_kept_awake_only_where_the_origin_allows_it(new_phone, server):
    key = server.create(gaia_begun())
    expect(new_phone().sit(key, "Ann").tap("Menu").page.locator("[data-awake]")).to_be_hidden()
    secure = new_phone(host="127.0.0.1").sit(key, "Bo")
    secure.page.evaluate("() => { navigator.wakeLock.request = async () => { window.held = true; }; }")
    secure.taps_through("Menu", "This table", "Keep the screen on").until("window.held")
    expect(secure.find("Keep the screen on")).to_have_attribute("aria-pressed", "true")


def test_a_phone_that_slept_through_the_deletion_of_its_table_is_told(new_phone, server):
    key = server.create(gaia_begun())
    sleeper = new_phone().sit(key, "Bo")
    sleeper.context.set_offline(True)
    sleeper.shows("Offline", "#connection")
    new_phone().open(f"/t/{key}/delete").tap("Delete it for everyone")
    sleeper.context.set_offline(False)
    sleeper.shows("There is no table at this link")
