"""Tables whose score is on the cardboard: going over and back, and no total that is not the real one."""

import re
from random import Random

import pytest

from companion.core.entry import entry
from companion.core.screen import Ask, Viewer
from companion.games.gaia import GAIA
from tests.support.forms import forms_in
from tests.support.languages import values_of
from tests.support.records import ROUND_TILES, gaia, gaia_begun, on_the_map, replay_of, scored
from tests.support.web import create, seated, tap, text_of

ONLY_TRADE = {"trade_only": True}
ROUNDS = [entry("round", number=number) for number in (1, 2)]
# Round 2 pays 3 VP for it.
DELIVERY = entry("deliver", 0, planet="2-ice", rewards=["knowledge"], owner=1, building="mine")


def only_trade(*entries, **options):
    return gaia(*ROUNDS, *entries, options=ONLY_TRADE | options, round_tiles=ROUND_TILES)


def correct(client, key, fields):
    path = f"/t/{key}/setup"
    shown = {name: values[0] for name, values in forms_in(client.get(path).text)[path].items()}
    return client.post(path, data=shown | fields)


def test_going_back_to_everything_says_what_the_app_has_missed(client):
    key = create(client, gaia_begun())
    lighter, back = {"options.trade_only": "on"}, {"options.trade_only": ""}
    assert [correct(client, key, fields).status_code for fields in (lighter, back, lighter)] == [303] * 3
    client.post(f"/api/tables/{key}/entries", json=ROUNDS[1])
    assert "The app has missed moves" in correct(client, key, back).text


def test_a_corrected_round_tile_says_how_far_the_marker_is_out(client):
    key = create(client, only_trade(DELIVERY, entry("receive", 1, take="token")))
    asked = text_of(correct(client, key, {"round_tiles.1": "big-building-5"}).text)
    assert re.search(r"This changes the totals\. Ann: [-−]3 Save", asked)


def test_a_finished_game_shows_no_score_from_before_its_count(client):
    counts = [entry("tally", seat, counts={"vp": 90 + seat}, final=True) for seat in (0, 1)]
    key = create(client, only_trade(DELIVERY, entry("receive", 1, take="token"), *counts, entry("finish")))
    assert "<polyline" not in client.get(f"/t/{key}").text
    assert "<b>13</b>" not in client.get(f"/t/{key}/sheet/replay?step=3").text


def test_only_the_end_shows_a_score_once_it_has_been_read():
    record = gaia(entry("tally", 1, counts={"vp": 90}, final=True), options={"score_sheet": True})
    assert list(GAIA.screen(replay_of(record).state, Viewer(None)).partial) == [0]


def test_after_going_over_a_charge_is_for_the_bowls_on_the_cardboard():
    steps = [entry("research", 0, track="trade-volume")] * 3
    notes = replay_of(only_trade(*steps, track_bowls=True)).steps[-1].outcome.notes
    assert "charge" in [note.id for note in notes]


def test_a_faction_s_choice_is_no_correction_and_only_the_latest_can_be_undone(app, client):
    key = create(client, gaia(players=[{"name": "Ann"}, {"name": "Bo"}], factions_open=True))
    phone = seated(app, key, 1)

    def after(**tap):
        assert phone.post(f"/t/{key}/taps", json=tap).status_code == 200
        log = text_of(phone.get(f"/t/{key}/sheet/log").text)
        page = phone.get(f"/t/{key}").text
        assert "correct" not in log and "Setup corrected" not in page and "correction of the setup" not in page
        return log

    after(id="a", op="choose", seat=0, role="terrans")
    assert after(id="b", op="choose", seat=1, role="itars").count("Undo") == 1
    assert re.search("Bo chooses again.*Bo plays the Itars.*Ann plays", after(id="c", op="undo", targets=["b"]))


def test_a_demo_that_has_gone_over_asks_for_the_markers_alone():
    setup, entries = GAIA.demo(GAIA, Random(0))
    record = gaia() | {"setup": setup | {"options": setup["options"] | ONLY_TRADE}, "entries": entries}
    [markers] = GAIA.screen(replay_of(record).state, Viewer(0, (0,))).prompts
    placed = replay_of(record | {"entries": [*entries, *markers.choices[0].entries]})
    assert [values_of(place)["vp"] for place in values_of(markers.text)["places"]] == list(placed.state.points)
    assert not placed.state.markers_to_place


def with_resources(*entries, **options):
    return on_the_map(*entries, factions=("taklons", "geodens"), options={"track_resources": True, **options})


@pytest.mark.parametrize(
    "fields", [{"options.trade_only": "on"}, {"options.score_sheet": "on"}, {"options.track_resources": ""}]
)
def test_stocks_and_bowls_are_listed_however_they_are_given_up(client, fields):
    counts = {"credits": 21, "ore": 2, "knowledge": 0, "qic": 1, "bowl-1": 1, "bowl-2": 3, "brainstone": 2}
    asked = text_of(correct(client, create(client, with_resources(entry("tally", 0, counts=counts))), fields).text)
    assert "Ann: Credits 21; Ore 2; Knowledge 0; QIC 1; Bowls 1 / 3 + stone / 0; Tokens in the Gaia area 0" in asked
    assert "This changes the totals" not in asked


@pytest.mark.parametrize("way", ["trade_only", "score_sheet"])
def test_nothing_from_before_going_over_passes_for_the_end_of_the_game(way):
    record = with_resources(entry("tally", 0, counts={"ore": 7}), entry("count"), **{way: True})
    state = replay_of(record).state
    sections = GAIA.sheets["count"](state, Ask(0)).form.sections
    cells = {field.keys[-1]: field.value for fields in sections.values() for field in fields}
    assert (cells["ore"], cells["bowl-2"], cells["brainstone"]) == (0, None, None)
    assert "map" not in GAIA.screen(state, Viewer(None)).regions
    record["entries"] += [entry("tally", 1, counts={}, final=True), entry("finish")]
    assert scored(record)["provisional"]


def test_leftovers_that_a_record_gives_after_play_count_though_its_stocks_were_given_up():
    leftovers = entry("tally", 0, counts={"credits": 9, "bowl-2": 0, "bowl-3": 0, "brainstone": 0})
    record = with_resources(entry("count"), leftovers, hide_resources=True)
    assert scored(record)["players"][0]["final"]["resources"] == 3


def test_a_correction_during_the_count_gives_no_total_away(client):
    key = create(client, gaia_begun(entry("count")))
    assert correct(client, key, {"final_tiles.0": "gaia-planets"}).status_code == 303


def test_a_map_that_is_added_is_told_without_coordinates():
    was, now = (replay_of(record).setup for record in (gaia(sectors=list(map(str, range(1, 11)))), on_the_map()))
    assert list(map(str, now.changes_from(was))) == ["The map"]


@pytest.mark.parametrize(
    ("fields", "changeable"),
    [
        ({}, ["convert", "burn", "fly", "paying", "mine"]),
        ({"options.track_resources": ""}, ["fly", "paying", "mine"]),
        ({"options.trade_only": "on"}, ["burn", "paying", "mine"]),
    ],
)
def test_change_is_offered_only_where_its_sheet_is_still_in_use(app, client, fields, changeable):
    key = create(client, with_resources(entry("ship", 0, planet="2-ice")))
    phone, for_credits = seated(app, key, 0), entry("convert", 0, pay="ore", get="credits")
    taps = {
        "convert": [for_credits],
        "burn": [entry("power", 0, move="burn", amount=1)],
        "fly": [entry("fly", 0, to=[0, -1]) | {"from": [1, -1]}],
        "paying": [for_credits, entry("mine", 0, planet="2-swamp")],
    }
    assert all(tap(phone, key, *entries, id=name).status_code == 200 for name, entries in taps.items())
    assert correct(client, key, fields | {"action": "anyway"}).status_code == 303
    ids = {name: name for name in taps} | {"mine": "paying.1"}
    offered = [name for name, one in ids.items() if "edit=" in phone.get(f"/t/{key}/sheet/entry?id={one}").text]
    assert offered == changeable
