from itertools import combinations
from random import Random

import pytest

from companion.games.truckin.new_galaxy import AUTHORS_ROUTES
from companion.games.truckin.view.geometry import cross
from companion.games.truckin.view.layout import DOCK_RADIUS, LABEL_RADIUS, lay_out


def random_galaxy(planets, routes):
    rng = Random(planets * routes)
    tree = [(rng.randrange(planet), planet) for planet in range(1, planets)]
    return planets, tuple(tree + [tuple(rng.sample(range(planets), 2)) for _ in range(routes - len(tree))])


def crossings(count, ends):
    at = lay_out(count, ends).planets
    apart = ((one, other) for one, other in combinations(ends, 2) if not {*one} & {*other})
    return sum(cross(at[a], at[b], at[c], at[d]) for (a, b), (c, d) in apart)


SIZES = [(2, 1), (2, 4), (4, 6), (6, 15), (7, 10), (9, 18), (12, 22), (16, 30), (30, 90)]


@pytest.mark.slow
@pytest.mark.parametrize("galaxy", [(9, AUTHORS_ROUTES), *(random_galaxy(*size) for size in SIZES)])
def test_no_label_lies_over_another_or_off_the_map(galaxy):
    layout = lay_out(*galaxy)
    discs = [(at, DOCK_RADIUS) for at in layout.planets] + [(route.label, LABEL_RADIUS) for route in layout.routes]
    assert all(abs(one - other) >= r + s for (one, r), (other, s) in combinations(discs, 2))
    assert all(r <= at.real <= layout.width - r and r <= at.imag <= layout.height - r for at, r in discs)


def test_the_author_s_galaxy_has_one_crossing():
    assert crossings(9, AUTHORS_ROUTES) == 1


@pytest.mark.parametrize("planets", [4, 6, 9])
def test_a_ring_and_a_tree_are_untangled(planets):
    order = Random(planets).sample(range(planets), planets)
    assert crossings(planets, tuple(zip(order, order[1:] + order[:1], strict=True))) == 0
    assert crossings(*random_galaxy(planets, planets - 1)) == 0
