"""The geometry."""

import re
from itertools import accumulate, combinations
from random import Random

import pytest

from companion.games.gaia.base.components.planets import PLANETS
from companion.games.gaia.board import dealing
from companion.games.gaia.board.federations import best_federations, fewest_satellites
from companion.games.gaia.board.galaxy import PRINTED, Laid, galaxy
from companion.games.gaia.board.hexes import clusters, distance, grown, neighbours, turned, within
from companion.games.gaia.starmap.drawing import centre, touch_areas


def test_a_sixth_of_a_turn_is_clockwise_and_keeps_distances():
    assert [turned((1, -1), sixths) for sixths in (1, 2, 6)] == [(1, 0), (0, 1), (1, -1)]
    assert (distance((0, 0), (2, -1)), distance((-2, -3), (3, -5)), len(within((7, 1), 2))) == (2, 5, 19)
    assert (centre((2, -1)), centre((0, 1))) == ((60, 0), (0, 35))


def test_every_printed_planet_has_a_hex_of_its_own_on_its_tile():
    printed = {planet.id for planet in PLANETS.values() if not planet.lost}
    assert {f"{sector}-{name}" for sector, planets in PRINTED.items() for name in planets} == printed
    for planets in PRINTED.values():
        assert len(set(planets.values()) & set(within((0, 0), 2))) == len(planets)


@pytest.mark.parametrize(("players", "sectors"), [(2, 7), (3, 10), (4, 10)])
def test_a_dealt_map_is_whole_and_has_no_two_homes_of_a_kind_side_by_side(players, sectors):
    for seed in range(10):
        dealt = galaxy(tuple(dealing.deal(Random(seed), players)))
        assert (len(dealt.tile_at), len(clusters(dealt.tile_at))) == (19 * sectors, 1)
        kinds = {at: planet.split("-")[1] for at, planet in dealt.planet_at.items()}
        touching = {kind for at, kind in kinds.items() for beside in neighbours(at) if kinds.get(beside) == kind}
        assert touching <= {"gaia", "transdim"}


def test_a_hex_goes_with_its_tile():
    was, now = galaxy((Laid("5", (0, 0), 1),)), galaxy((Laid("5b", (8, -7), 3),))
    assert was.same_place(was.hex_of["5-ice"], now) == now.hex_of["5b-ice"]
    assert was.same_place((0, 0), galaxy((Laid("1", (0, 0), 0),))) is None


def test_a_touch_goes_to_the_nearest_planet():
    steps = (map(int, re.findall(r"-?\d+", area)[::2]) for area in touch_areas(((0, 0), (2, -1))))
    left, right = map(list, map(accumulate, steps))
    assert (min(left), max(left), min(right), max(right)) == (-46, 30, 30, 106)


def by_trying_everything(power, free, needed):
    for count in range(5):
        for satellites in combinations(free, count):
            wholes = (grown([start], {*power, *satellites}) for start in power)
            if any(sum(power.get(at, 0) for at in whole) >= needed for whole in wholes):
                return count
    return None


@pytest.mark.parametrize("seed", range(25))
def test_the_search_finds_the_fewest_satellites(seed):
    rng = Random(seed)
    hexes = rng.sample(within((0, 0), 3), 37)
    power, free = {at: rng.choice((1, 1, 2, 3)) for at in hexes[:6]}, hexes[6:22]
    found, fewest = best_federations(power, free, 7, 3), by_trying_everything(power, free, 7)
    assert next((len(one.satellites) for one in found if len(one.satellites) < 5), None) == fewest
    for one in found:
        assert len(clusters(one.members | one.satellites)) == 1 and one.satellites <= set(free)
        assert one.power == sum(power[at] for at in one.members) >= 7
        assert fewest_satellites(one.members, power, free, 20) == len(one.satellites)


def test_three_structures_meet_at_one_satellite_and_planets_are_gone_round():
    star = {(0, -1): 3, (1, 0): 2, (-1, 1): 2}
    assert best_federations(star, set(within((0, 0), 2)) - set(star), 7, 1)[0].satellites == {(0, 0)}
    pair = {(0, -1): 4, (0, 1): 3}
    assert len(best_federations(pair, set(within((0, 0), 2)) - {*pair, (0, 0)}, 7, 1)[0].satellites) == 2
    assert best_federations(pair, (), 7, 1) == best_federations(pair, within((0, 0), 0), 8, 1) == []
