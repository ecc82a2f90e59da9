from playwright.sync_api import expect

from tests.support.records import pad, row


def press(phone, keys):
    for key in keys:
        phone.page.locator(f'[data-key-of-pad="{ {">": "next", "<": "delete"}.get(key, key) }"]').tap()
    return phone


def cells(phone):
    return phone.page.locator(".pad [data-row] td")


def test_a_game_is_set_up_scored_on_the_keypad_and_ended_at_its_target(phone):
    page = phone.open("/").tap("Start a table", "#pad").page
    page.get_by_label("Game", exact=True).fill("Skyjo")
    page.get_by_label("Lowest wins").check()
    for number, name in enumerate(("Ann", "Bo"), 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    page.get_by_label("A role for each player").check()
    page.get_by_label("Role of player 2").fill("Pirate")
    phone.tap("Expansions").page.get_by_label("New ones").fill("Action")
    phone.tap("When it ends").page.get_by_label("Target score").fill("20")
    phone.taps_through("Start the table", "Ann", "Who starts?").shows("was drawn to start")
    phone.tap("Pause").shows("paused", "#clock")
    press(phone.tap("Add scores"), "3+6-2")
    expect(cells(phone).first).to_have_attribute("data-typed", "7")
    cells(phone).first.tap(trial=True)
    press(phone, ">-19<.5+").tap("Save").shows_points(7, -1.5)
    expect(page.locator("#clock")).not_to_contain_text("paused")
    press(phone.tap("Round 1"), "+1>4").tap("Save").shows_points(8, 4)
    phone.tap("Undo").shows_points(7, -1.5)
    phone.tap("Add scores").page.keyboard.type("13\n2\n")
    phone.shows("Ann has reached 20.")
    phone.tap("Show the result").shows("Bo wins")
    phone.shows("Pirate", ".podium")
    phone.shows("Played with Action.")


def test_save_leads_through_the_categories(phone, server):
    phone.sit(server.create(pad(scoring="categories", categories=["Birds", "Eggs"])), "Bo").holds_its_sheets()
    press(phone.tap("Add scores"), "1>2>3").tap("Save").shows("Eggs", "#sheet-title")
    phone.holds_its_sheets()
    press(phone.tap("Birds", "main"), "8").tap("Save").shows_points(8, 1, 2)
    press(phone.tap("Add scores"), "4>5>6").tap("Save").shows_points(14, 5, 7)
    phone.tap("Show the result").shows("Ann wins")


def test_places_that_are_tapped_offline_keep_their_order(phone, server):
    key = server.create(pad(scoring="places"))
    phone.sit(key, "Ann").context.set_offline(True)
    phone.tap("Cy", "main", wait=False).tap("Ann", "main", wait=False).context.set_offline(False)
    phone.shows("2nd", ".finishers")
    phone.tap("End the game").shows("3rd", ".podium")
    assert [player["place"] for player in server.summary(key)["players"]] == [2, 3, 1]


def test_the_keypad_starts_at_the_phone_s_own_player(phone, server):
    press(phone.sit(server.create(pad()), "Bo").tap("Add scores"), "5>6>7").tap("Save").shows_points(7, 5, 6)


def test_the_cell_that_is_tapped_changes_and_a_tap_on_another_row_saves_it(phone, server):
    cells(phone.sit(server.create(pad(row(1, 2, 3))), "Ann")).nth(2).tap()
    expect(phone.sheet.locator(".current input")).to_have_value("3")
    press(phone, "9")
    cells(phone).nth(0).tap()
    press(phone, "7")
    cells(phone).nth(4).tap()
    phone.shows_points(7, 2, 9)
    phone.shows("Add scores", "#sheet-title")
    press(phone, "5").tap("Save").shows_points(7, 7, 9)


def test_rounds_that_are_written_offline_follow_each_other(new_phone, server):
    key = server.create(pad())
    ann, bo = new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")
    ann.holds_its_sheets().context.set_offline(True)
    ann.shows("Offline", "#connection")
    for keys in ("1>2>3", "4>5>6"):
        press(ann.tap("Add scores"), keys).tap("Save", wait=False)
        expect(ann.sheet).to_be_hidden()
    ann.context.set_offline(False)
    expect(cells(bo)).to_have_text([*"123456", "", "", ""])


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
    expect(cells(bo)).to_have_text([*"123456789", "", "", ""])
    ann.taps_through("It is the same", "It is the same").shows_points(12, 15, 18)


def test_the_totals_stay_in_view_beside_the_keypad_of_a_phone_on_its_side(new_phone, server):
    phone = new_phone(size=(664, 342)).sit(server.create(pad(row(1, 2, 3), row(4, 5, 6))), "Ann").tap("Add scores")
    totals = phone.page.locator(".pad .total")
    expect(totals).to_have_text(["5", "7", "9"])
    totals.last.tap(trial=True)
