"""What the pages say of a total before the game's end, and after it."""

from companion.core.entry import entry
from tests.support.gaia_moves import BO, booster, counted, has, levels, mine, table
from tests.support.records import finished, on_the_map
from tests.support.web import create, seated, tap, text_of


def page(app, key, path=""):
    return text_of(seated(app, key, 0).get(f"/t/{key}{path}").text)


def test_the_forecast_adds_the_passing_points_still_to_come(app, client):
    labs = has("1-terra", "lab"), has("1-swamp", "lab"), booster("labs")
    key = create(client, table(*labs, entry("round", number=6)))
    score = client.get(f"/api/tables/{key}").json["players"][0]["score"]
    # Second to the neutral player on both final tiles, and 3 VP a lab.
    assert score == 10 + 12 + 12
    assert "10 40 if the game ended now" in page(app, key)
    assert "Still to come this round 6" in (parts := page(app, key, "/sheet/breakdown?seat=0"))
    assert "If the game ended now 40" in parts
    tap(client, key, entry("pass", 0))
    assert "16 40 if the game ended now" in page(app, key)


def test_a_game_that_ends_early_has_no_passing_points_to_come(app, client):
    key = create(client, table(has("1-terra", "lab"), booster("labs"), entry("round", number=6), entry("count")))
    assert "Still to come" not in page(app, key, "/sheet/breakdown?seat=0")


def test_the_result_shows_two_players_on_one_level_5_until_either_is_put_right(app, client):
    for corrected in (0, BO):
        key = create(client, finished(table(levels(science=5), levels(BO, science=5))))
        assert "Ann and Bo are on level 5 of Science" in page(app, key)
        tap(client, key, levels(corrected, science=4))
        assert "level 5" not in page(app, key).lower().partition("total")[0]


def test_the_result_shows_an_advanced_tile_that_two_players_have(app, client):
    key = create(client, finished(table(counted(tiles=["pass-labs"]), counted(BO, tiles=["pass-labs"]))))
    assert "Ann and Bo have the tile" in page(app, key)


def test_the_result_shows_the_warnings_that_may_bear_on_a_total(app, client):
    charge = entry("charge", BO, power=1, planet="2-titanium")
    key = create(client, finished(on_the_map(mine("2-titanium"), *[charge] * 8)))
    shown = page(app, key)
    assert shown.count("It may be logged twice") == 5 and "The log has 2 more" in shown
    no_ship = on_the_map(counted(ships=0), mine("2-desert", by_ship=True))
    key = create(client, finished(no_ship))
    assert client.get(f"/api/tables/{key}").json["warnings"] and "may bear on" not in page(app, key)
