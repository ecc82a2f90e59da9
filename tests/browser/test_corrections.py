import pytest
from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support.figures import set_figures
from tests.support.records import finished, gaia_begun

MINE = entry("mine", 0, planet="2-ice")


@pytest.fixture
def table(new_phone, server):
    def table(*entries):
        key = server.create(gaia_begun(*entries))
        return new_phone().sit(key, "Ann"), new_phone().sit(key, "Bo")

    return table


def test_an_entry_is_undone_redone_and_changed_and_everyone_sees_by_whom(table):
    ann, bo = table(MINE)
    ann.tap("Whole log")
    bo.taps_through("Whole log", "Ann built a mine", "Undo").shows_points(10, 10)
    ann.shows("undone by Bo", "#sheet")
    bo.tap("Redo").shows_points(12, 10)
    bo.taps_through("Whole log", "Ann built a mine", "Change", "Bo", "ice in sector 3").shows_points(10, 12)
    ann.tap("Bo built a mine on ice in sector 3").shows(
        "changed by Bo; it was: Ann built a mine on ice in sector 2", "#sheet"
    )


def test_a_delivery_noticed_two_rounds_late_scores_as_it_would_have(table):
    moves = [entry("booster", 0, booster="deliveries"), entry("round", number=2), entry("pass", 0, booster="labs")]
    ann, bo = table(*moves, entry("round", number=3), entry("round", number=4))
    ann.taps_through("Whole log", "Add a forgotten entry", "Round 2", "Deliver", "volcanic in sector 1")
    ann.shows("Round tile +3, booster +3", "#receipt")
    bo.tap("Charge 1").shows_points(16, 10)


def test_what_a_change_makes_impossible_is_said_first_and_stays_in_the_log(table):
    ann, _ = table(MINE, entry("upgrade", 0, planet="2-ice", to="trading-station"))
    ann.taps_through("Whole log", "Ann built a mine", "Undo").shows("makes 1 other entry impossible", "#refusals")
    ann.shows_points(12, 10)
    ann.taps_through("Do it anyway", "Whole log").shows("Not counting: A trading station is an upgrade", "#sheet")
    ann.taps_through("Ann upgraded", "A mine stood there", "Whole log")
    expect(ann.sheet).not_to_contain_text("Not counting")


def test_the_setup_and_any_figure_can_be_corrected(table):
    ann, bo = table(MINE)
    ann.taps_through("Menu", "This table", "Correct the setup")
    ann.page.get_by_label("Player 1").fill("Anna")
    ann.tap("Change the round tiles").tap("3 VP a Gaia mine", ".supply").tap("Done")
    ann.tap("Save the setup").shows("Anna: 12 → 10")
    ann.tap("Save it anyway")
    bo.shows("Anna", ".standings")
    bo.shows_points(10, 10)
    set_figures(bo.taps_through("Menu", "Figures").sheet, {"vp": 23, "research": {"trade-volume": 2}}, bo.tap)
    bo.tap("Save").shows("Trading Volume 2")
    ann.shows_points(10, 23)


def test_a_finished_game_is_reopened(phone, server):
    phone.open(f"/t/{server.create(finished(gaia_begun(MINE)))}").taps_through("Reopen the game", "Ann")
    phone.taps_through("Mine", "ice in sector 3").shows_points(14, 10)


def test_a_total_shows_where_each_point_came_from(table):
    ann, _ = table(MINE, entry("charge", 0, power=2))
    ann.tap("Ann", ".standings")
    expect(ann.sheet.locator("tr")).to_contain_text(
        ["At the start 10", "Round tiles 2", "Power charges −1", "scoring 11"]
    )
    ann.shows("round tile +2", "#sheet")
