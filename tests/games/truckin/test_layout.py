from itertools import combinations
from random import Random
from statistics import correlation, mean

import pytest

from companion.games.truckin.new_galaxy import AUTHORS_ROUTES
from companion.games.truckin.scatter import scatter
from companion.games.truckin.setup import Route, reachable
from companion.games.truckin.view.geometry import cross
from companion.games.truckin.view.layout import DOCK_RADIUS, LABEL_RADIUS, fitted_map, lay_out


def random_galaxy(planets, routes):
    rng = Random(planets * routes)
    tree = [(rng.randrange(planet), planet) for planet in range(1, planets)]
    return planets, tuple(tree + [tuple(rng.sample(range(planets), 2)) for _ in range(routes - len(tree))])


def lengths_for(ends, seed):
    return tuple(Random(seed).choices(range(2, 6), k=len(ends)))


def crossings(count, ends):
    at = lay_out(count, ends, fitted_map(count, ends, (2,) * len(ends))).planets
    apart = ((one, other) for one, other in combinations(ends, 2) if not {*one} & {*other})
    return sum(cross(at[a], at[b], at[c], at[d]) for (a, b), (c, d) in apart)


SIZES = [(2, 1), (2, 4), (4, 6), (6, 15), (7, 10), (9, 18), (12, 22), (16, 30), (30, 90)]


@pytest.mark.slow
@pytest.mark.parametrize("galaxy", [(9, AUTHORS_ROUTES), *(random_galaxy(*size) for size in SIZES)])
def test_no_label_lies_over_another_or_off_the_map(galaxy):
    layout = lay_out(*galaxy, fitted_map(*galaxy, lengths_for(galaxy[1], 0)))
    discs = [(at, DOCK_RADIUS) for at in layout.planets] + [(route.label, LABEL_RADIUS) for route in layout.routes]
    assert all(abs(one - other) >= r + s for (one, r), (other, s) in combinations(discs, 2))
    assert all(r <= at.real <= layout.width - r and r <= at.imag <= layout.height - r for at, r in discs)


@pytest.mark.parametrize("galaxy", [(9, AUTHORS_ROUTES), random_galaxy(9, 12)])
def test_longer_routes_are_drawn_longer_as_far_as_a_plane_allows(galaxy):
    fits = []
    for lengths in (lengths_for(galaxy[1], seed) for seed in range(4)):
        drawn = [abs(route.end - route.start) for route in lay_out(*galaxy, fitted_map(*galaxy, lengths)).routes]
        fits.append(correlation(lengths, drawn))
        assert lengths[drawn.index(min(drawn))] < 5
    assert mean(fits) > 0.5


def test_deals_differ_in_shape_and_no_route_looks_shorter_than_a_shorter_one():
    shapes = set()
    for dealt in (scatter(Random(seed)) for seed in range(20)):
        at = [complex(*place) for place in dealt["map"]["places"]]
        lengths = [r["length"] for r in sorted(dealt["routes"], key=lambda r: abs(at[r["a"]] - at[r["b"]]))]
        assert (lengths, len(lengths), set(lengths)) == (sorted(lengths), 18, {2, 3, 4, 5})
        assert reachable(0, [Route(**route) for route in dealt["routes"]]) == set(range(9))
        shapes.add(tuple(sorted(sum(n in (r["a"], r["b"]) for r in dealt["routes"]) for n in range(9))))
    assert len(shapes) > 5


@pytest.mark.parametrize("planets", [4, 6, 9])
def test_a_ring_and_a_tree_are_untangled(planets):
    order = Random(planets).sample(range(planets), planets)
    assert crossings(planets, tuple(zip(order, order[1:] + order[:1], strict=True))) == 0
    assert crossings(*random_galaxy(planets, planets - 1)) == 0
