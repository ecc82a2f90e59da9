"""Where ships stand. Ann has two ships in round 1, range 1, and mines at 1,-1 and 4,0. Bo's mine is at -1,-1."""

import pytest

from companion.core.entry import entry
from companion.games.gaia import GAIA
from companion.games.gaia.flights.rules import farthest
from tests.support.gaia_moves import ANN, counted, deliver, has, levels, mine, use
from tests.support.gists import codes, receipt, told
from tests.support.moves import resources
from tests.support.outcomes import player, refusal
from tests.support.records import on_the_map, replay_of

ICE, TERRA = [1, -1], [4, 0]


def ship(planet):
    return entry("ship", ANN, planet=planet)


def fly(origin, to):
    return entry("fly", ANN, to=to) | ({"from": origin} if origin else {})


def flying(*entries, **setup):
    return on_the_map(ship("2-ice"), ship("3-terra"), *entries, **setup)


@pytest.mark.parametrize(
    ("entries", "warned"),
    [
        ([ship("2-ice")], []),
        ([ship("2-volcanic")], ["not-a-site"]),
        ([ship("2-ice"), ship("2-ice")], []),
        ([ship("2-ice")] * 3, ["no-ship"]),
    ],
)
def test_a_ship_that_was_gained_starts_on_a_mine(entries, warned):
    assert codes(on_the_map(*entries)) == warned


def test_the_lost_planet_is_a_site_only_if_its_hex_is_known():
    assert refusal(on_the_map(has("2-lost"), ship("2-lost"))).code == "not-on-map"
    assert player(on_the_map(mine("2-lost", hex=[0, 0]), ship("2-lost")))["ships_at"] == [[0, 0]]


def test_no_fleet_has_more_than_four_places():
    assert player(on_the_map(ship("3-terra"), *[ship("2-ice")] * 4))["ships_at"] == [ICE] * 4


@pytest.mark.parametrize(("volume", "length", "warned"), [(0, 8, []), (0, 9, ["out-of-range"]), (1, 9, [])])
def test_a_flight_is_warned_of_only_beyond_both_boosts_and_the_tile_s_four(volume, length, warned):
    assert codes(flying(levels(trade_volume=volume), fly(ICE, [1 + length, -4]))) == warned


def test_so_is_a_landing():
    assert codes(flying(mine("6-desert", by_ship=True) | {"from": ICE})) == ["out-of-range"]


def test_no_ship_flies_after_a_pass():
    assert codes(flying(entry("pass", ANN, booster="range"), fly(ICE, [0, 0]))) == ["already-passed"]


@pytest.mark.parametrize(
    ("length", "price"), [(1, {}), (2, {"power": -1}), (3, {"qic": -1}), (4, {"qic": -1, "power": -1})]
)
def test_a_power_adds_1_and_a_qic_2(length, price):
    record = flying(fly(ICE, [1 + length, -1]))
    assert resources(record) == price and receipt(record).startswith("pay(") == bool(price)


def test_the_qic_is_bought_once_for_all_ships_of_an_action():
    def reach(*entries):
        return farthest(replay_of(flying(levels(trade_volume=2), use("move-ships"), *entries)).state, ANN)

    assert reach() == reach(fly(ICE, [5, -1])) == 1 + 1 + 2 + 1


@pytest.mark.parametrize("options", [{}, {"ships_off_map": True}])
def test_a_flight_has_both_hexes_or_neither(options):
    assert told(flying(fly(ICE, None), options=options)) == "missing-field: field=“to”"
    assert told(flying(fly(None, ICE), options=options)) == "missing-field: field=“from”"


@pytest.mark.parametrize(("planet", "left"), [("2-oxide", TERRA), ("3-desert", ICE)])
def test_without_its_hex_the_ship_that_lands_is_the_nearest(planet, left):
    assert player(flying(mine(planet, by_ship=True)))["ships_at"] == [left]


def test_a_count_of_fewer_ships_forgets_the_latest():
    record = flying(counted(ships=3), ship("3-terra"), fly(TERRA, [3, 0]), counted(ships=2))
    assert player(record)["ships_at"] == [ICE, [3, 0]]


def test_a_ship_s_move_is_changed_on_the_sheet_of_that_ship():
    assert GAIA.parse_entry(deliver("2-volcanic") | {"from": ICE}).sheet_of_its_move() == ("fly", {"from": "1,-1"})
    assert GAIA.parse_entry(deliver("2-volcanic")).sheet_of_its_move() is None
    assert (GAIA.parse_entry(fly(ICE, TERRA)).sheet_params(), GAIA.parse_entry(fly(None, None)).sheet_params()) == (
        {"from": "1,-1"},
        {},
    )
