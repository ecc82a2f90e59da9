from playwright.sync_api import expect

from tests.support.records import pad, row


def press(phone, keys):
    for key in keys:
        phone.page.locator(f'[data-key-of-pad="{ {">": "next", "<": "delete"}.get(key, key) }"]').tap()
    return phone


def test_a_game_is_named_scored_on_the_keypad_and_ended(phone):
    page = phone.open("/").tap("Start a table", "#pad").page
    page.get_by_label("Game", exact=True).fill("Skyjo")
    page.get_by_label("Lowest wins").check()
    for number, name in enumerate(("Ann", "Bo"), 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    expect(page.locator(".seat:visible")).to_have_count(3)
    phone.taps_through("Start the table", "Ann", "Add scores")
    expect(press(phone, "3+6-2").sheet.locator("label[data-sum]")).to_have_attribute("data-sum", "7")
    press(phone, ">-19<.5+").tap("Save").shows_points(7, -1.5)
    press(phone.tap("Round 1"), "+1>4").tap("Save").shows_points(8, 4)
    phone.tap("Undo").shows_points(7, -1.5)
    phone.tap("End the game").shows("Bo wins")


def test_the_keypad_starts_at_the_phone_s_own_player(phone, server):
    press(phone.sit(server.create(pad()), "Bo").tap("Add scores"), "5>6>7").tap("Save").shows_points(7, 5, 6)


def test_the_cell_that_is_tapped_is_the_one_that_changes(phone, server):
    phone.sit(server.create(pad(row(1, 2, 3))), "Ann").page.locator(".pad td").last.tap(force=True)
    expect(phone.sheet.locator(".current input")).to_have_value("3")
    press(phone, "9").tap("Save").shows_points(1, 2, 9)


def test_rounds_that_are_written_offline_follow_each_other(new_phone, server):
    key = server.create(pad())
    ann, bo = new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")
    ann.holds_its_sheets().context.set_offline(True)
    ann.shows("Offline", "#connection")
    for keys in ("1>2>3", "4>5>6"):
        press(ann.tap("Add scores"), keys).tap("Save", wait=False)
        expect(ann.sheet).to_be_hidden()
    ann.context.set_offline(False)
    expect(bo.page.locator(".pad td")).to_have_text(list("456123"))


def test_rounds_that_an_offline_phone_also_wrote_count_once(new_phone, server):
    key = server.create(pad())
    ann, bo = new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")
    ann.holds_its_sheets().context.set_offline(True)
    for keys in ("1>2>3", "4>5>6", "7>8>9"):
        press(ann.tap("Add scores"), keys).tap("Save", wait=False)
        expect(ann.sheet).to_be_hidden()
    for keys in ("2>3>1", "5>6>4"):
        press(bo.tap("Add scores"), keys).tap("Save")
    ann.context.set_offline(False)
    expect(bo.page.locator(".pad td")).to_have_text(list("789456123"))
    ann.taps_through("It is the same", "It is the same").shows_points(12, 15, 18)
