import io
import json
import re

from PIL import Image
from playwright.sync_api import expect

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
    bo.taps_through("Menu", "This table", "Group", "Back", "Statistics").shows("1 win in 1 play. Chance gives 0.3.")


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
