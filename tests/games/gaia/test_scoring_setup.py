"""The map, the draw and how far ships go, with values taken from the rules."""

from collections import Counter
from random import Random

import pytest

from companion.core.entry import entry
from companion.core.setup_form import flatten
from companion.games import GAMES
from companion.games.gaia.spaceships.board import trade_board
from companion.games.gaia.spaceships.fleet import ships_to_move
from tests.support.gaia_moves import (
    ANN,
    ROUND_1,
    has,
    levels,
    mine,
    table,
)
from tests.support.outcomes import accepted, player
from tests.support.records import NAMES, gaia, replay_of

TYPES = ("terra", "oxide", "volcanic", "desert", "swamp", "titanium", "ice", "gaia", "transdim")
SECTORS = {
    "1": "terra desert swamp oxide volcanic transdim",
    "2": "desert swamp oxide volcanic titanium ice transdim",
    "3": "terra desert titanium ice gaia transdim",
    "4": "terra swamp oxide volcanic titanium ice",
    "5": "desert oxide volcanic ice gaia transdim",
    "6": "terra desert swamp gaia transdim transdim-2",
    "7": "swamp oxide titanium gaia gaia-2 transdim",
    "8": "terra volcanic titanium ice transdim transdim-2",
    "9": "swamp volcanic titanium ice gaia transdim",
    "10": "terra desert oxide gaia transdim transdim-2",
    "5b": "oxide volcanic ice gaia transdim",
    "6b": "terra desert gaia transdim transdim-2",
    "7b": "swamp titanium gaia gaia-2 transdim",
}


@pytest.mark.parametrize("sector", SECTORS)
def test_a_sector_s_planets(sector):
    conceivable = [f"{kind}{second}" for kind in TYPES for second in ("", "-2")]
    found = {name for name in conceivable if accepted(table(mine(f"{sector}-{name}"), sectors=[sector]))}
    assert found == set(SECTORS[sector].split())
    counts = player(table(*(mine(f"{sector}-{name}") for name in found), sectors=[sector]))["counts"]
    assert counts["gaia-planets"] == sum(name.startswith(("gaia", "transdim")) for name in found)


@pytest.mark.parametrize(
    ("players", "sectors"), [(2, "1 2 3 4 5b 6b 7b"), (3, "1 2 3 4 5 6 7 8 9 10"), (4, "1 2 3 4 5 6 7 8 9 10")]
)
def test_the_usual_map(players, sectors):
    factions = ("terrans", "geodens", "xenos", "itars")[:players]
    assert [one for one in SECTORS if accepted(gaia(has(f"{one}-lost"), factions=factions))] == sectors.split()


@pytest.mark.parametrize(("spaceships", "tracks", "boosters", "advanced"), [("", 6, 10, 15), ("on", 8, 13, 21)])
def test_the_draw(spaceships, tracks, boosters, advanced):
    form, seen = GAMES["gaia"].setup_form, {"boosters": set(), "advanced": set(), "tech": set()}
    for seed in range(60):
        rng, players = Random(seed), 2 + seed % 3
        values = flatten({"spaceships": spaceships, "players": [{"name": name} for name in NAMES[:players]]})
        setup = form.to_setup(form.act(form.act(values, "deal", rng), "draw-all", rng), rng)
        layout = setup["layout"]
        assert accepted(gaia() | {"setup": setup})
        assert (len(setup["round_tiles"]), len(set(setup["final_tiles"])), len(set(layout["boosters"]))) == (
            6,
            2,
            players + 3,
        )
        assert len(set(layout["tech"].values())) == len(set(layout["advanced"].values())) == tracks
        assert all(count <= 1 + (tile == "big-building-5") for tile, count in Counter(setup["round_tiles"]).items())
        seen["boosters"].update(layout["boosters"])
        seen["advanced"].update(layout["advanced"].values())
        seen["tech"].update(layout["tech"].values())
    assert [len(drawn) for drawn in seen.values()] == [boosters, advanced, {6: 6 + 3, 8: 8 + 4}[tracks]]


def test_the_starting_tile_moves_as_many_ships_as_trading_volume_allows_and_adds_to_the_range():
    for level, moved, navigation, added in zip(
        range(6), (1, 1, 2, 2, 3, 4), (1, 1, 2, 2, 3, 4), (0, 1, 1, 2, 2, 3), strict=True
    ):
        ready = (
            ROUND_1,
            levels(trade_volume=level, navigation=level),
            entry("tally", ANN, counts={"ships": max(3, moved)}),
        )
        state = replay_of(table(*ready, entry("use", ANN, action="move-ships"))).state
        assert (ships_to_move(state, ANN), trade_board(state, ANN).fleet.range) == (moved, navigation + added)
