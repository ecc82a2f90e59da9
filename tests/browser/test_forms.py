"""What is on the screen is what is sent."""

from playwright.sync_api import expect

from companion.core.entry import entry
from tests.browser.test_pad import press
from tests.support.phone import catch_up
from tests.support.records import gaia, pad, row


def values(phone):
    return phone.sheet.locator("[name^='scores.']")


def test_a_form_that_is_opened_again_shows_the_table_as_it_is_and_what_was_entered(new_phone, server):
    key = server.create(pad(row(1, 2, 3)))
    ann, bo = new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")
    press(ann.tap("Round 1"), "9").tap("Close")
    press(bo.tap("Round 1"), ">7").tap("Save")
    catch_up([ann, bo])
    ann.tap("Round 1")
    expect(values(ann).nth(1)).to_have_value("7")
    expect(values(ann).first).to_have_value("9")
    ann.tap("Save").shows_points(9, 7, 3)


def test_a_figure_that_is_entered_is_sent_though_a_stale_form_showed_it_already(new_phone, server):
    key = server.create(pad(row(1, 2, 3)))
    ann, bo = new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")
    ann.holds_its_sheets().context.set_offline(True)
    press(bo.tap("Round 1"), "5").tap("Save")
    press(ann.tap("Round 1"), "1").tap("Save", wait=False).context.set_offline(False)
    ann.tap("Mine replaces it").shows_points(1, 2, 3)


def test_another_phone_s_save_leaves_the_keypad_where_it_is(new_phone, server):
    key = server.create(pad(row(1, 2, 3)))
    ann, bo = new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")
    press(ann.tap("Round 1"), ">>4")
    press(bo.tap("Round 1"), ">7").tap("Save")
    expect(values(ann).nth(1)).to_have_value("7")
    press(ann, "5").tap("Save").shows_points(1, 7, 45)


def test_a_cell_is_emptied(phone, server):
    press(phone.sit(server.create(pad(row(1, 2, 3))), "Ann").tap("Round 1"), "<").tap("Save").shows_points(0, 2, 3)


def test_on_its_side_a_phone_shows_the_cell_beside_the_keys(new_phone, server):
    phone = new_phone(size=(740, 360)).sit(server.create(pad(names=list("ABCDEFGH"))), "A").tap("Add scores")
    for _ in range(8):
        expect(press(phone, "1").page.locator(".chosen-cell")).to_be_in_viewport(ratio=0.98)
        phone.page.locator(".chosen-cell").tap(trial=True)
        press(phone, ">")
    phone.tap("Save").shows_points(*[1] * 8)


def test_the_count_for_everyone_has_another_phone_s_figures_and_a_double_tap_fills_in_one(phone, server):
    key = server.create(gaia(options={"score_sheet": True}))
    phone.open(f"/t/{key}").tap(phone.page.locator("[hx-get*='count-all']"))
    phone.sheet.locator(".cell").nth(2).tap()
    phone.page.locator("#grid").get_by_role("button", name="3", exact=True).dblclick()
    expect(phone.sheet.locator(".cell.changed")).to_have_count(1)
    phone.tap("Close")
    server.add(key, entry("tally", 1, counts={"vp": 77}, final=True))
    phone.until("document.getElementById('table').dataset.version > 0")
    phone.tap(phone.page.locator("[hx-get*='count-all']")).shows("77", "#sheet")
    expect(phone.sheet.locator(".cell.changed")).to_have_count(1)
