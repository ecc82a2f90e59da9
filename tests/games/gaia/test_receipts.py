"""A receipt names all that a move pays, and the result all that a total is made of."""

import pytest

from companion.core.entry import entry
from companion.core.scores import score_sheet
from tests.support.gists import receipt, warnings
from tests.support.records import finished, gaia, gaia_begun, replay_of, scored
from tests.support.web import create, seated, sheets_in, taps_in, text_of


def built(planet, building, seat=0):
    return entry("place", seat, planet=planet, building=building)


def mine(planet):
    return entry("mine", 0, planet=planet)


INSTITUTE, ACADEMY = built("1-volcanic", "institute"), built("2-ice", "action-academy")


@pytest.mark.parametrize(
    ("faction", "moves", "notes"),
    [
        ("geodens", [INSTITUTE, mine("1-terra")], "take(knowledge=3)"),
        ("geodens", [INSTITUTE, mine("3-gaia")], "take(knowledge=3)"),
        ("geodens", [INSTITUTE, mine("3-gaia"), mine("3-transdim")], ""),
        ("geodens", [INSTITUTE, mine("2-volcanic")], ""),
        ("geodens", [mine("1-terra")], ""),
        ("lantids", [INSTITUTE, built("2-ice", "mine", 1), mine("2-ice")], "take(knowledge=2)"),
        ("lantids", [built("2-ice", "mine", 1), mine("2-ice")], ""),
        ("lantids", [INSTITUTE, mine("2-ice")], ""),
        ("taklons", [INSTITUTE, entry("charge", 0, power=2)], "take(tokens=1)"),
        ("taklons", [entry("charge", 0, power=2)], ""),
        ("terrans", [ACADEMY, entry("use", 0, action="academy")], "take(qic=1)"),
        ("baltaks", [ACADEMY, entry("use", 0, action="academy")], "take(credits=4)"),
        ("gleens", [ACADEMY, entry("use", 0, action="academy")], "take(qic=1)"),
        ("gleens", [entry("research", 0, track="intelligence")], "level(level=1) take(ore=1)"),
        ("ivits", [entry("federation", 0, token="12", satellites=2)], "pay(qic=2)"),
        ("xenos", [entry("federation", 0, token="8-qic", satellites=2)], "discard(tokens=2) take(qic=1)"),
        ("xenos", [entry("research", 0, track="gaia")], "level(level=1) take-gaiaformer()"),
        ("terrans", [entry("research", 0, track="gaia")], "level(level=2) take(tokens=3)"),
        ("geodens", [entry("start", 0, planet="1-volcanic")], "starting-level(ore=2)"),
        ("gleens", [entry("start", 0, planet="1-desert")], "starting-level(ore=1)"),
        ("terrans", [entry("start", 0, planet="1-terra")], "starting-level(gaiaformer)"),
        ("terrans", [entry("start", 0, planet="1-terra"), entry("start", 0, planet="3-terra")], ""),
    ],
)
def test_the_receipt_names_what_a_faction_gets(faction, moves, notes):
    assert receipt(gaia(*moves, factions=(faction, "nevlas"))) == notes


def rows(*entries):
    return {row.label.id: row.values for row in score_sheet(replay_of(gaia(*entries))).played}


def reading(seat, vp):
    return entry("tally", seat, counts={"vp": vp}, final=True)


def test_a_score_track_stands_as_it_was_read():
    assert rows(reading(0, 95), reading(1, 80), reading(1, 81)) == {"track-read": [95, 81]}
    assert rows(reading(0, 95)) == {"opening": [0, 10], "track-read": [95, 0]}
    assert rows(entry("points", 0, vp=5), reading(0, 17))["track-corrected"] == [2, 0]


@pytest.mark.parametrize("last", [entry("count"), entry("finish")], ids=["count", "result"])
def test_the_neutral_player_and_the_parts_of_culture_are_shown(app, client, last):
    key = create(client, gaia_begun(last, final_tiles=["sectors", "culture"]))
    phone = seated(app, key, 0)
    page = text_of(phone.get(f"/t/{key}").text)
    assert "Sectors 6 neutral" in page and "Power value of structures 2 2" in page and "Gaiaformers 1 0" in page
    # A player's final points would give the winner away during the count.
    assert ("had 2, neutral 6" in phone.get(f"/t/{key}/sheet/breakdown").text) == (last["kind"] == "finish")


def test_three_players_have_no_neutral_one(client):
    key = create(client, finished(gaia(factions=("terrans", "geodens", "xenos"))))
    assert "neutral" not in text_of(client.get(f"/t/{key}").text).lower()


def test_placement_names_the_faction(app, client):
    key = create(client, gaia())
    page = text_of(seated(app, key, 0).get(f"/t/{key}").text)
    assert "The Terrans start on terra." in page and "Bo Geodens : mine" in page


UNPASSED = [entry("booster", 1, booster="mines"), entry("pass", 0, booster="labs")]


def test_going_on_before_everyone_has_passed_says_what_it_costs(app, client):
    key = create(client, gaia_begun(*UNPASSED))
    phone = seated(app, key, 0)
    more = phone.get(f"/t/{key}/sheet/more").text
    assert taps_in(more) == [] and "Start round 2 Bo has not passed" in text_of(more)
    ways = [text_of(phone.get(path).text) for path in sheets_in(more) if "/round" in path]
    assert ["Pass for Bo scores +2 VP" in way and "anyway Bo gets none of the 2 VP" in way for way in ways] == [
        True
    ] * 2


@pytest.mark.parametrize("onward", [entry("round", number=2), entry("count")])
def test_passing_points_that_were_dropped_are_warned_of(onward):
    assert warnings(gaia_begun(*UNPASSED, onward)) == ["not-passed: name=Bo round=1 vp=2"]
    assert scored(gaia_begun(*UNPASSED, entry("pass", 1), onward))["warnings"] == []


def test_a_sheet_that_was_opened_to_start_a_round_never_offers_the_next(app, client):
    key = create(client, gaia_begun(*UNPASSED))
    phone = seated(app, key, 0)
    opened = next(path for path in sheets_in(phone.get(f"/t/{key}/sheet/more").text) if "/round" in path)
    client.post(f"/api/tables/{key}/entries", json=entry("round", number=2))
    again = next(path for path in sheets_in(phone.get(f"/t/{key}/sheet/more").text) if "/round" in path)
    assert taps_in(phone.get(opened).text) == taps_in(phone.get(again).text) == []
    assert "Round 2 has just begun" in phone.get(again).text
