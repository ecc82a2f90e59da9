"""What follows from the map, on the rulebook's first one. Sector 2 lies at 0,0 and sector 3 at 5,-2."""

import pytest

from companion.core.entry import entry
from companion.core.record import write_record
from companion.core.refusal import Refusal
from companion.tables import corrections
from companion.web.context import tables_of
from tests.support.records import gaia, gaia_begun, on_the_map, replay_of, scored
from tests.support.web import create


def built(planet, building="mine", seat=0):
    return entry("place", seat, planet=planet, building=building)


def figures(name, *entries, **setup):
    return [player[name] for player in scored(on_the_map(*entries, **setup))["players"]]


def codes(*entries, **setup):
    return [warning["code"] for warning in scored(on_the_map(*entries, **setup))["warnings"]]


def refusal(record):
    with pytest.raises(Refusal) as refused:
        replay_of(record)
    return refused.value


@pytest.mark.parametrize(
    ("moves", "offer"),
    [
        ([entry("mine", 0, planet="2-titanium")], 1),
        ([entry("mine", 0, planet="2-desert")], 0),
        ([built("2-swamp", "institute", 1), entry("upgrade", 0, planet="2-ice", to="trading-station")], 3),
        (
            [
                built("2-swamp", "institute", 1),
                entry("tech", 1, tile="big-buildings-4"),
                entry("mine", 0, planet="2-oxide"),
            ],
            4,
        ),
        ([entry("mine", 0, planet="2-lost", hex=[-1, 0])], 1),
        ([entry("mine", 1, planet="2-lost", hex=[2, 0]), entry("mine", 0, planet="2-desert")], 1),
        ([entry("mine", 0, planet="2-titanium"), entry("mine", 0, planet="2-desert")], 0),
        ([entry("start", 0, planet="2-titanium")], 0),
        ([built("2-swamp", seat=1), entry("gaiaformer", 0, planet="2-transdim")], 0),
    ],
)
def test_building_offers_the_best_power_value_within_two_hexes(moves, offer):
    assert figures("offer", *moves) == [0, offer]


def test_a_shared_mine_offers_its_host_a_charge():
    assert figures("offer", entry("mine", 0, planet="2-volcanic"), factions=("lantids", "geodens")) == [0, 1]


def test_range_runs_from_structures_and_stations_to_free_planets():
    assert figures("in_range") == [["2-desert", "3-desert"], ["2-titanium"]]
    further = entry("tally", 1, counts={"research": {"navigation": 2}})
    assert figures("in_range", further)[1] == ["10-gaia", "10-oxide", "2-swamp", "2-titanium", "9-ice"]
    station = entry("space-station", 1, hex=[0, 1])
    reached = ["2-oxide", "2-swamp", "2-titanium", "2-transdim"]
    assert figures("in_range", station, factions=("terrans", "ivits"))[1] == reached
    former = entry("gaiaformer", 0, planet="2-transdim")
    assert figures("in_range", station, former, factions=("terrans", "ivits"))[1] == reached[:-1]


def test_only_a_planet_beyond_a_few_qic_gets_a_warning():
    assert codes(entry("mine", 1, planet="3-titanium")) == []
    assert codes(entry("mine", 1, planet="6-desert")) == ["out-of-range"]


# The institute at 1,-1 touches the lab at 2,-1; the trading station at 0,-2 is one satellite away.
STRONG = [built("2-ice", "institute"), built("2-desert", "lab"), built("2-titanium", "trading-station")]
MEMBERS = [[1, -1], [2, -1], [0, -2]]


def federation(*hexes, token="12", seat=0):
    return entry("federation", seat, token=token, hexes=list(hexes))


def counts(*entries, **setup):
    found = figures("counts", *entries, **setup)[0]
    return found["federated-structures"], found["satellites"]


def test_a_federation_s_hexes_give_its_structures_and_satellites():
    formed = federation(*MEMBERS, [1, -2])
    assert (counts(*STRONG, formed), codes(*STRONG, formed)) == ((3, 1), [])
    assert counts(*STRONG, formed | {"satellites": 1, "structures": 3}) == (3, 1)
    assert counts(*STRONG, federation([1, -1], [0, -2], [1, -2])) == (3, 1)


def test_what_touches_a_federation_joins_it_and_so_does_what_touches_that():
    formed = [*STRONG, federation(*MEMBERS, [1, -2]), entry("mine", 0, planet="3-gaia")]
    assert counts(*formed) == (3, 1)
    assert counts(*formed, entry("mine", 0, planet="3-lost", hex=[3, -1])) == (5, 1)


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ([federation([1, -1], [2, -1])], "federation-weak"),
        ([federation(*MEMBERS)], "federation-loose"),
        ([federation(*MEMBERS, [1, -2], [0, -1])], "federation-wasteful"),
        (
            [
                federation(*MEMBERS, [1, -2]),
                built("3-gaia", "knowledge-academy"),
                built("3-terra", "action-academy"),
                built("3-desert"),
                federation([4, -2], [4, 0], [5, 0], [3, -1], [3, 0]),
            ],
            "federation-touches",
        ),
    ],
)
def test_a_doubtful_federation_counts_with_a_warning(moves, code):
    assert codes(*STRONG, *moves) == [code]


def test_the_xenos_need_6_with_their_institute():
    six = [*STRONG, built("2-titanium"), federation(*MEMBERS, [1, -2])]
    assert (codes(*six, factions=("xenos", "geodens")), codes(*six)) == ([], ["federation-weak"])


def test_the_ivits_extend_one_federation_by_7_a_token():
    ivits = {"factions": ("ivits", "geodens")}
    first = [*STRONG, federation(*MEMBERS, [1, -2])]
    more = [
        built("3-gaia", "knowledge-academy"),
        built("3-terra", "action-academy"),
        entry("space-station", 0, hex=[4, -1]),
    ]
    assert codes(*first, federation(token="8-qic"), **ivits) == ["federation-weak"]
    second = federation([3, -1], [4, -2], [4, -1], [4, 0], token="8-qic")
    assert (codes(*first, *more, second, **ivits), counts(*first, *more, second, **ivits)) == ([], (5, 3))


def test_satellites_leave_tracked_bowls_before_the_token_pays():
    bowls = figures("bowls", *STRONG, federation(*MEMBERS, [1, -2], token="8-tokens"), options={"track_bowls": True})
    assert bowls[0]["tokens"] == [4 - 1 + 2, 4, 0, 0]


SHIP = entry("ship", 0, planet="2-ice")


def leaving(kind, **fields):
    return entry(kind, 0, **fields) | {"from": [1, -1]}


def test_a_ship_is_placed_flies_and_leaves():
    assert figures("ships_at", SHIP, SHIP, leaving("fly", to=[0, 0]))[0] == [[0, 0], [1, -1]]
    for landing in (
        leaving("deliver", planet="2-volcanic", rewards=["knowledge"]),
        leaving("mine", planet="2-swamp", by_ship=True),
        leaving("gaiaformer", planet="2-transdim", by_ship=True),
    ):
        assert (figures("ships_at", SHIP, landing)[0], figures("ships", SHIP, landing)[0]) == ([], 1)


def test_a_ship_that_leaves_unnamed_was_the_nearest():
    ships = [entry("ship", 0, planet="3-terra"), SHIP, entry("deliver", 0, planet="2-volcanic", rewards=["knowledge"])]
    assert figures("ships_at", *ships)[0] == [[4, 0]]


def test_positions_survive_an_export():
    record = on_the_map(SHIP, leaving("fly", to=[0, 0]), *STRONG, federation(*MEMBERS, [1, -2]))
    written = write_record(replay_of(record), record["setup"])
    assert [{name: value for name, value in sent.items() if name != "id"} for sent in written["entries"]] == record[
        "entries"
    ]


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (leaving("fly", to=[30, 30]), "not-on-map"),
        (entry("fly", 0, to=[0, 0]) | {"from": [0, 1]}, "no-ship-there"),
        (entry("deliver", 0, planet="2-volcanic", rewards=["knowledge"]) | {"from": [0, 1]}, "no-ship-there"),
        (leaving("mine", planet="2-swamp"), "wrong-fields"),
        (federation([1, -1], [2, -1]), "not-empty"),
        (federation([40, 0]), "not-on-map"),
        (entry("mine", 0, planet="2-lost", hex=[2, -1]), "not-empty"),
        (entry("mine", 0, planet="2-swamp", hex=[0, 0]), "wrong-fields"),
        (entry("gaiaformer", 0, planet="2-swamp"), "not-transdim"),
        (entry("fly", 0, to=[0]) | {"from": [1, -1]}, "missing-field"),
    ],
)
def test_an_impossible_position_is_refused(move, code):
    assert refusal(on_the_map(SHIP, move)).code == code


@pytest.mark.parametrize(
    "move", [SHIP, leaving("fly", to=[0, 0]), federation(), entry("mine", 0, planet="2-lost", hex=[0, 0])]
)
def test_a_position_needs_a_map(move):
    assert refusal(gaia_begun(move)).code == "module-off"


def test_a_gaiaformer_needs_no_map_and_a_table_without_one_has_no_new_figures():
    [player, _] = scored(gaia_begun(entry("gaiaformer", 0, planet="2-transdim")))["players"]
    assert player.keys().isdisjoint(("offer", "in_range", "ships_at"))


def test_sectors_may_lie_anywhere_but_on_each_other():
    def two(at, **setup):
        return gaia(map=[{"sector": "1", "at": [0, 0], "turn": 0}, {"sector": "2", "at": at, "turn": 5}], **setup)

    assert (
        replay_of(two([3, 2])).setup.sectors_in_play
        == replay_of(two([-20, 9], sectors=["2", "1"])).setup.sectors_in_play
    )
    assert [refusal(record).code for record in (two([2, 2]), two([3, 2], sectors=["1"]))] == [
        "sectors-overlap",
        "wrong-fields",
    ]


def correct_the_map(client, key, change):
    values = corrections.fields(tables_of(client.application).open(key))
    return client.post(f"/t/{key}/setup", data=values | {"map": change(values["map"])})


def test_positions_follow_a_tile_that_is_corrected(client):
    key = create(client, on_the_map(SHIP, leaving("fly", to=[0, -1]), *STRONG, federation(*MEMBERS, [1, -2])))
    assert correct_the_map(client, key, lambda laid: laid.replace("2,0,0,0", "2,0,0,1")).status_code == 303
    summary = client.get(f"/api/tables/{key}").json
    assert (summary["players"][0]["ships_at"], summary["warnings"], summary["not_counting"]) == ([[1, -1]], [], [])
    assert correct_the_map(client, key, lambda laid: "").status_code == 409


def test_a_map_is_added_in_mid_game(client):
    key = create(client, gaia_begun(entry("mine", 0, planet="2-ice"), entry("federation", 0, token="12", satellites=2)))
    before = client.get(f"/api/tables/{key}").json["players"][0]
    values = corrections.fields(tables_of(client.application).open(key))
    page = client.post(f"/t/{key}/setup", data=values | {"part": "map", "action": "first-game"}).text
    assert (
        correct_the_map(client, key, lambda _: page.split('name="map" value="')[1].partition('"')[0]).status_code == 303
    )
    after = client.get(f"/api/tables/{key}").json["players"][0]
    assert after.items() >= before.items() and "2-desert" in after["in_range"]


@pytest.mark.parametrize("laid", ["1,0,0", "1,x,0,0", ",0,0,0", "1,0,0,9", "99,0,0,0", "1,0,0,0 1,9,9,0"])
def test_a_map_field_that_makes_no_map_gets_a_sentence(client, laid):
    reply = correct_the_map(client, create(client, gaia()), lambda _: laid)
    assert (reply.status_code, 'role="alert"' in reply.text) == (422, True)
