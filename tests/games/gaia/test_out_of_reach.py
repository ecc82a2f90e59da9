"""What a picker puts forward, and what it keeps behind for a log that has missed something."""

import pytest

from companion.core.entry import entry
from tests.support.fleet_moves import sheet
from tests.support.gaia_moves import ANN, ROUND_1, counted, federation, levels, table
from tests.support.records import on_the_map


@pytest.mark.parametrize(("tokens", "offered"), [([], False), (["12"], False), (["8-qic"], True)])
def test_advanced_tiles_are_put_forward_only_with_a_green_token(tokens, offered):
    record = table(ROUND_1, levels(science=4), *map(federation, tokens))
    forward, behind = (sheet(record, "tech", **params).data[-1].tiles for params in ({}, {"show": "rest"}))
    assert (bool(forward), bool(behind)) == (offered, not offered)


def places_a_ship(record, planet):
    """On the planet's card, and among the corrections of what stands there."""
    on_the_card = [way.choice for way in sheet(record, "planet", planet=planet).data.ways]
    corrections = [choice for group in sheet(record, "place", planet=planet).groups for choice in group.choices]
    placing = [entry("ship", ANN, planet=planet)]
    return tuple(placing in [choice.entries for choice in some] for some in (on_the_card, corrections))


@pytest.mark.parametrize(("planet", "own_mine"), [("2-ice", True), ("2-volcanic", False), ("2-oxide", False)])
def test_a_ship_is_placed_on_a_mine_and_elsewhere_only_as_a_correction(planet, own_mine):
    assert places_a_ship(on_the_map(), planet) == (own_mine, True)


@pytest.mark.parametrize("record", [on_the_map(options={"ships_off_map": True}), on_the_map(counted(ships=0))])
def test_no_ship_is_placed_unless_one_lacks_its_place(record):
    assert places_a_ship(record, "2-ice") == (False, False)
