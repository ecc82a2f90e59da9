import io
import json
import re

from PIL import Image
from playwright.sync_api import expect

from tests.screens.audit import faults
from tests.support.groups import long_history
from tests.support.records import finished, pad, row


def test_a_game_night(new_phone):
    ann, bo = new_phone(), new_phone()
    ann.open("/").page.get_by_label("Make a group").fill("Thursdays")
    ann.taps_through("Make it", "People")
    for name in ("Ann", "Bo", "Cy"):
        ann.page.get_by_label("A new person's name").fill(name)
        ann.tap("Add").shows(name, "#people")
    bo.open(re.search("/g/.*", ann.tap("Invite").scan())[0]).tap("Bo")
    ann.taps_through("Back", "Ann", "Start a table").page.get_by_label("Any game").fill("Coup")
    ann.page.keyboard.press("Enter")
    ann.page.get_by_label("Just who won").check()
    ann.taps_through("Cy", "Bo", "Ann", "Start the table")
    expect(bo.find("Join Coup")).to_be_visible()
    bo.until("!document.querySelector('[inert]')")
    with bo.budget(1):
        expect(bo.tap("Join Coup").page.locator("#table")).to_have_attribute("data-mine", "1")
    bo.taps_through("Bo", "End the game")
    ann.shows("Bo wins")
    ann.taps_through("Rematch", "Start the table")
    with bo.budget(1):
        expect(bo.tap("Next table").page.locator("#table")).to_have_attribute("data-mine", "1")
    assert bo.key == ann.key
    ann.open("/").tap("Continue")
    assert ann.key == bo.key
    bo.taps_through("Menu", "This table", "Group", "Back").shows("Bo", ".champion")
    assert faults(bo.page) == []
    bo.taps_through("People", "Hide Cy", "Statistics").shows("Tonight's champion")
    bo.shows("By chance 33%")
    expect(bo.page.locator(".steps-up li")).to_contain_text([re.compile(r"Bo\s+100%\s+1 of 1"), "Ann"])
    expect(bo.page.locator(".steps-up li")).to_have_count(2)
    with bo.page.expect_navigation():
        bo.page.get_by_label("Period").select_option(label="Dates")
    bo.page.get_by_label("To", exact=True).fill("2001-01-01")
    bo.tap("Show", wait=False).shows("No play counts here yet")


def test_faces_leave_a_computer_s_row_alone(phone, server):
    group = f"/g/{server.request('POST', '/api/groups', {'name': 'Club'})[1]['key']}"
    page = phone.open(f"{group}/people").page
    page.get_by_label("A new person's name").fill("Ann")
    phone.tap("Add").open(f"{group}/start?title=Space Truckin'").tap("Computers seat by seat")
    page.get_by_label("Seat 1").select_option("hard")
    expect(phone.tap("Ann").page.get_by_label("Player 2")).to_have_value("Ann")


def test_a_history_is_imported_and_a_wrong_file_is_explained(phone, server):
    page = phone.open(f"/g/{server.request('POST', '/api/groups', {'name': 'Club'})[1]['key']}/more").page
    for content, said in (
        (b"a,b", "A group takes a BG Stats"),
        (json.dumps(long_history(40)).encode(), "Added 40 plays"),
    ):
        page.get_by_label("Import plays").set_input_files({"name": "file", "mimeType": "text/plain", "buffer": content})
        phone.shows(said)
    phone.tap("See the statistics").shows("Rating over time")


def test_a_result_is_saved_as_a_picture_and_copied_on_plain_http(phone, server):
    page = phone.open(f"/t/{server.create(finished(pad(row(1, 2, 3))))}").tap("Share the result").page
    with page.expect_download() as download:
        phone.tap("Save the picture")
    picture = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
    assert picture.width == 1080 and (255, 217, 138) in {colour for _, colour in picture.getcolors(1_000_000)}
    phone.tap("Copy as text").shows("Copied")
    phone.open("/new/pad").page.get_by_label("By categories").check()
    page.get_by_label("Categories, one").press("Control+V")
    expect(page.get_by_label("Categories, one")).to_have_value(re.compile("Cy wins\n1st Cy: 3"))
