from playwright.sync_api import expect

from tests.support.records import finished, pad, row


def test_a_table_is_deleted_brought_back_and_given_new_links(new_phone, server):
    key = server.create(pad(row(1, 2, 3)))
    ann, bo = new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")
    ann.open("/").taps_through("Delete", "Delete it for everyone")
    bo.shows("It has been deleted")
    assert ann.tap("Undo").key == key
    bo.tap("Bring it back")
    ann.taps_through("Menu", "Invite", "Replace the links", "Replace the links")
    bo.shows("the link replaced")
    expect(bo.open(ann.taps_through("Menu", "Invite").scan()).page.locator("#table")).to_have_attribute(
        "data-mine", "1"
    )
    assert bo.key == ann.key != key


def test_two_phones_edit_one_play(new_phone, server):
    ann = new_phone().open(f"/t/{server.create(finished(pad(row(1, 2, 3))))}").tap("Group")
    ann.page.get_by_label("A new group").fill("Thursdays")
    ann.tap("Make it").page.get_by_label("Note").fill("One\nTwo")
    ann.tap("Save")
    bo, cy = (new_phone().open(ann.page.url) for _ in range(2))
    for phone, field, typed in ((ann, "Note", "Close game"), (bo, "Place", "Pub"), (cy, "Note", "Long game")):
        phone.page.get_by_label(field).fill(typed)
        phone.tap("Save")
    bo.shows("Close game", ".podium")
    cy.shows("Another phone has just changed the note")
    cy.tap("Save").shows("Long game", ".podium")
    cy.shows("Pub", ".podium")
