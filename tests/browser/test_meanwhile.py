"""What a phone has typed and not yet sent, when the table is corrected, deleted or given new links meanwhile."""

from playwright.sync_api import expect

from tests.browser.test_pad import press
from tests.support.records import pad, row


def test_a_draft_does_not_go_to_the_player_who_has_moved_into_its_seat(new_phone, server):
    key = server.create(pad(row(10, 90, 5)))
    ann, bo = new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")
    press(bo.tap("Add scores"), "77").page.keyboard.press("Escape")
    ann.taps_through("Menu", "This table", "Correct the setup").page.get_by_label("Player 1", exact=True).fill("")
    ann.taps_through("Save the setup", "Save it anyway")
    bo.shows_points(90, 5)
    expect(bo.tap("Add scores").sheet.get_by_label("Cy")).to_have_value("")


def test_a_tap_that_found_its_table_deleted_can_be_sent_again(phone, server):
    key = server.create(pad())
    phone.sit(key, "Ann")
    gone = {"error": "There is no table at this link."}
    phone.page.route("**/taps", lambda route: route.fulfill(status=404, json=gone), times=1)
    press(phone.tap("Add scores"), "1>2>3").taps_through("Save", "Try again").shows_points(1, 2, 3)


def test_a_tap_that_waits_while_the_links_are_replaced_arrives_by_the_new_one(new_phone, server):
    key = server.create(pad())
    ann, bo = new_phone().sit(key, "Ann"), new_phone().open(f"/t/{key}/links")
    ann.holds_its_sheets().context.set_offline(True)
    press(ann.tap("Add scores"), "1>2>3").tap("Save", wait=False)
    expect(ann.sheet).to_be_hidden()
    bo.tap("Replace the links")
    ann.context.set_offline(False)
    ann.shows("There is no table at this link")
    expect(ann.page.locator("#table")).to_have_count(0)
    ann.open(f"/t/{bo.key}").shows_points(1, 2, 3)
