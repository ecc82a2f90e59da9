"""What a picker puts forward, and what it keeps behind for a log that has missed something."""

import pytest

from companion.core.entry import entry
from companion.games.gaia.starmap.planets import plans_on
from tests.support.fleet_moves import sheet
from tests.support.gaia_moves import ANN, ROUND_1, federation, levels, table
from tests.support.records import on_the_map, replay_of


@pytest.mark.parametrize(("tokens", "offered"), [([], False), (["12"], False), (["8-qic"], True)])
def test_advanced_tiles_are_put_forward_only_with_a_green_token(tokens, offered):
    record = table(ROUND_1, levels(science=4), *map(federation, tokens))
    forward, behind = (sheet(record, "tech", **params).data[-1].tiles for params in ({}, {"show": "rest"}))
    assert (bool(forward), bool(behind)) == (offered, not offered)


@pytest.mark.parametrize(("planet", "lit"), [("2-ice", True), ("2-volcanic", False), ("2-oxide", False)])
def test_a_ship_without_a_place_can_be_put_on_any_planet(planet, lit):
    ways = sheet(on_the_map(), "planet", planet=planet).data.ways
    assert [way.choice.primary for way in ways if entry("ship", ANN, planet=planet) in way.choice.entries] == [lit]


def test_no_ship_is_placed_at_a_table_that_keeps_them_on_the_cardboard():
    state = replay_of(on_the_map(options={"ships_off_map": True})).state
    assert "ship" not in {plan.move.kind for plan in plans_on(state, ANN, "2-oxide")}
