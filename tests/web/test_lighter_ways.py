"""Where Only the trade and the final count meet corrections, Undo and a phone that is offline."""

from itertools import compress

import pytest

from companion.core.entry import entry
from tests.support.records import ROUND_TILES, gaia, gaia_begun, on_the_map, scored
from tests.support.web import create, ids, seated, sheets_in, tap, taps_in, text_of

DELIVERY = entry("deliver", 0, planet="2-ice", rewards=["knowledge"], owner=1, building="lab")


def only_trade(*entries):
    return gaia(entry("round", number=2), *entries, options={"trade_only": True}, round_tiles=ROUND_TILES)


def held(phone, key, holding=None):
    """What a phone holds after it has asked: the tag and text of each address."""
    holding = holding or {}
    reply = phone.post(f"/t/{key}/held", json={"tags": [tag for tag, _ in holding.values()]}).json
    return dict(compress(holding.items(), reply["kept"])) | reply["fresh"]


def test_changing_a_delivery_can_only_replace_it_by_a_delivery(app, client):
    key = create(client, only_trade(DELIVERY))
    page = seated(app, key, 0).get(f"/t/{key}/sheet/deliver?planet=2-ice&edit={ids(client, key)[-1]}").text
    assert not taps_in(page) and """data-entry='{"kind":"deliver",""" in page


def test_the_held_list_of_planets_leads_to_held_sheets_after_a_booster_is_taken(app, client):
    key = create(client, only_trade())
    before = held(ann := seated(app, key, 0), key)
    tap(ann, key, entry("booster", 0, booster="deliveries"))
    holding = held(ann, key, before)
    planets = {address for address in sheets_in(holding[f"/t/{key}/sheet/deliver"][1]) if "planet=" in address}
    assert planets and planets <= holding.keys()


@pytest.mark.parametrize(
    "record",
    [gaia(options={"score_sheet": True}), only_trade(entry("count")), gaia_begun(entry("count"))],
    ids=["only the end", "only the trade", "everything"],
)
def test_every_count_opens_offline(app, client, record):
    key = create(client, record)
    phone = client if record["setup"]["options"].get("score_sheet") else seated(app, key, 0)
    counts = {address for address in sheets_in(phone.get(f"/t/{key}").text) if "/sheet/count" in address}
    assert len(counts) == 3 and counts <= held(phone, key).keys()


def test_undo_does_not_tell_a_player_again_to_move_the_marker_for_the_tap_before(app, client):
    key = create(client, only_trade())
    tap(ann := seated(app, key, 0), key, DELIVERY)
    assert "Move the marker 3 forward." in ann.get(f"/t/{key}").text
    tap(ann, key, entry("round", number=3))
    tap(ann, key, op="undo", targets=ids(client, key)[-1:])
    assert "Move the marker" not in ann.get(f"/t/{key}").text


def test_the_choice_of_a_faction_leaves_the_foot_when_round_1_begins(app, client):
    record = gaia(options={"trade_only": True}, factions_open=True)
    del record["setup"]["players"][0]["faction"]
    key = create(client, record)
    tap(ann := seated(app, key, 0), key, op="choose", seat=0, role="xenos")
    assert 'id="corrected"' in ann.get(f"/t/{key}").text
    tap(seated(app, key, 1), key, entry("round", number=1))
    assert 'id="corrected"' not in ann.get(f"/t/{key}").text


def test_the_table_screen_says_who_has_counted(client):
    key = create(client, only_trade(entry("count"), entry("tally", 1, counts={"vp": 90}, final=True)))
    assert "Ann Terrans Bo Geodens Counted" in text_of(client.get(f"/t/{key}/screen").text)


def test_the_log_of_only_the_end_names_no_round(client):
    key = create(client, gaia(entry("tally", 1, counts={"vp": 90}, final=True), options={"score_sheet": True}))
    assert "round 1" not in client.get(f"/t/{key}/sheet/log").text


def test_a_phone_whose_player_has_a_faction_chooses_for_whoever_has_no_phone(app, client):
    def cards():
        taps = taps_in(ann.get(f"/t/{key}").text)
        return {one["role"]: one["seat"] for one in taps if one.get("op") == "choose" and one["role"] in ("", "xenos")}

    record = gaia(factions_open=True)
    del record["setup"]["players"][1]["faction"]
    ann = seated(app, key := create(client, record), 0)
    assert cards() == {"": 0, "xenos": 1}
    seated(app, key, 1)
    assert cards() == {"": 0, "xenos": 0}


@pytest.mark.parametrize(("tile", "structures"), [("sectors", 12), ("culture", 13)])
def test_the_nevlas_institute_adds_to_their_structures_only_where_those_are_counted_by_kind(tile, structures):
    first = {"structures": 12} if tile == "sectors" else {"mines": 8, "trading-stations": 4}
    counts = (entry("tally", 0, counts=counts, final=True) for counts in (first, {"institutes": 1}))
    record = gaia(
        *counts, factions=("nevlas", "xenos"), final_tiles=["structures", tile], options={"score_sheet": True}
    )
    assert scored(record)["players"][0]["counts"]["structures"] == structures


@pytest.mark.parametrize("options", [{"trade_only": True}, {}], ids=["only the trade", "everything"])
def test_everyone_is_asked_to_count_again_once_the_table_has_gone_back_to_the_game(app, client, options):
    counts = [entry("tally", seat, counts={"vp": 75, "credits": 9}, final=True) for seat in (0, 1)]
    key = create(client, gaia_begun(entry("count"), *counts, options=options))
    tap(ann := seated(app, key, 0), key, op="undo", targets=ids(client, key)[-3:-2])
    tap(ann, key, entry("count"))
    tap(ann, key, counts[0])
    assert "1 player has not counted yet" in ann.get(f"/t/{key}").text
    # A table that ends all the same has a result, as stored ones that ended so have.
    tap(ann, key, entry("finish"))
    assert not client.get(f"/api/tables/{key}").json["provisional"]


def test_a_final_count_shows_no_points_beside_it(app, client):
    key = create(client, only_trade(entry("count")))
    tap(ann := seated(app, key, 0), key, entry("tally", 0, counts={"vp": 75}, final=True))
    page = text_of(ann.get(f"/t/{key}").text)
    assert "final count: Score track 75" in page and "+65" not in page


def test_the_table_screen_keeps_the_trade_board_during_the_count(client):
    assert "Trading Volume" in client.get(f"/t/{create(client, only_trade(entry('count')))}/screen").text


def test_a_count_from_before_the_count_began_still_lacks_what_a_corrected_setup_needs():
    counts = [entry("tally", seat, counts={"vp": 75}, final=True, asked=["credits"]) for seat in (0, 1)]
    record = gaia_begun(*counts, entry("count"), entry("finish"), options={"trade_only": True})
    assert scored(record)["provisional"]


def test_an_institute_that_the_count_did_not_ask_about_is_one_more_structure():
    counts = (entry("tally", 0, counts=counts, final=True) for counts in ({"structures": 12}, {"institutes": 1}))
    record = gaia(*counts, final_tiles=["structures", "sectors"], options={"score_sheet": True})
    assert scored(record)["players"][0]["counts"]["structures"] == 13


def test_a_picker_draws_its_own_map_where_the_page_has_none(app, client):
    ann = seated(app, key := create(client, on_the_map(options={"score_sheet": True})), 0)
    assert ["data-corners" in ann.get(f"/t/{key}{path}").text for path in ("", "/sheet/place")] == [False, True]
