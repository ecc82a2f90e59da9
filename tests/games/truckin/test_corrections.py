"""Corrections of a galaxy from the start."""

from itertools import combinations

import pytest

from companion.core.entry import entry
from companion.games.truckin.view.layout import DOCK_RADIUS, layout_of
from companion.web.context import tables_of
from tests.support.outcomes import accepted
from tests.support.records import random_truckin, ring_galaxy, truckin
from tests.support.web import create
from tests.web.test_setup_corrections import CONTROL, ROUTES, correct, log, scores


def layout(client, key):
    drawn = layout_of(tables_of(client.application).open(key).replay.setup)
    return drawn.width, drawn.height, [(round(at.real), round(at.imag)) for at in drawn.planets]


def test_swapping_two_planets_names_is_a_rename(client):
    record = random_truckin(1, 36)
    key = create(client, record)
    before, places = client.get(f"/api/tables/{key}").json, layout(client, key)
    assert correct(client, key, planets__0__name="Bellara", planets__1__name="Altair").status_code == 303
    assert (client.get(f"/api/tables/{key}").json, layout(client, key)) == (before, places)
    said = log(client, key)
    assert "Planet: Altair → Bellara" in said and "Planet: Bellara → Altair" in said and said.count("→") == 2


@pytest.mark.parametrize("record", [random_truckin(1, 0), ring_galaxy(9)], ids=["the author's", "a ring"])
def test_planets_stay_where_they_are_through_corrections_and_in_the_record(client, record):
    key = create(client, record)
    width, _, places = before = layout(client, key)
    assert correct(client, key, "routes.0.").status_code == 303
    assert correct(client, key, routes__0__length="9").status_code == 303
    assert layout(client, key) == layout(client, create(client, client.get(f"/api/tables/{key}/record").json)) == before
    route = {"routes__30__a": "9", "routes__30__b": "1", "routes__30__length": "2", "routes__30__added": "on"}
    assert correct(client, key, planets__9__name="New", planets__9__added="on", **route).status_code == 303
    width_now, height, now = layout(client, key)
    assert (width_now, now[:9]) == (width, places) and now[9][1] + DOCK_RADIUS <= height
    assert all(abs(complex(*one) - complex(*other)) > 2 * DOCK_RADIUS for one, other in combinations(now, 2))


@pytest.mark.parametrize("places", [[[9, 9]] * 4, [[9, 9], [99, 9], [9, 99]], [[9, 9], [99, 9], [9, 99], [99, 400]]])
def test_a_map_needs_a_place_for_each_planet(places):
    assert not accepted(truckin(map={"width": 374, "height": 372, "places": places}))


def test_changes_in_play_follow_their_routes_and_planets_through_a_correction(client):
    changes = [entry("rules", route=300, length=7), entry("rules", route=3, length=9)]
    moves = [CONTROL, entry("control", 0, route=300), entry("control", 1, route=3)]
    key = create(client, truckin(*changes, *moves, routes=ROUTES))
    assert correct(client, key, "planets.1.", "routes.0.", "routes.1.", "routes.4.").status_code == 303
    assert scores(client, key) == {"Ann": 7, "Bo": 9}
    assert "Ann took control of Ash–Dun" in log(client, key) and "Cedar–Dun has length 9" in log(client, key)
