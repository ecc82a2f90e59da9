"""The Lost Fleet in few words. Ann, in seat 0, makes every move unless another seat is given."""

from random import Random

from companion.core.entry import entry
from companion.core.screen import Ask
from companion.games.gaia import GAIA, demo
from companion.games.gaia.lost_fleet import demo as fleet_demo
from tests.support.gaia_moves import ANN, ROUND_1
from tests.support.records import NAMES, gaia, replay_of
from tests.support.sparing import made_once

HARD = ["volcanic", "swamp", "ice"]
# The round tiles after the first, which score nothing that these tests do.
_LATER = ["gaia-mine-3", "gaia-mine-4", "trading-station-3", "trading-station-4", "big-building-5"]
_SECTORS = {"1": (0, 0), "2": (1, -5), "3": (5, -4), "4": (4, 1), "5b": (-1, 5), "6b": (-5, 4), "7b": (-4, -1)}
# For two players. Sector 1 has terra at 1,-1, transdim at 2,-1, volcanic at 1,1, oxide at 0,2 and swamp at -1,0.
MAP = [
    *({"sector": sector, "at": list(at), "turn": 0} for sector, at in _SECTORS.items()),
    {"sector": "11", "at": [4, -7], "also": [[4, -6], [5, -7]]},
    {"sector": "twilight", "at": [2, -3]},
    {"sector": "x-asteroid", "at": [3, -1]},
    {"sector": "eclipse", "at": [1, 2]},
    {"sector": "x-protoplanet", "at": [-2, 3]},
    {"sector": "tf-mars", "at": [-3, 1]},
    {"sector": "x-asteroid-2", "at": [-1, -2]},
]


def fleet(*entries, ann="firaks", others=("geodens", "hadsch-hallas"), tile=None, **setup):
    """In round 1, with a round tile if one is given. The Firaks start on no track."""
    setup = {"lost_fleet": True, "economy": "charge", "spaceships": False, **setup}
    record = gaia(ROUND_1, *entries, factions=(ann, *others), round_tiles=tile and [tile, *_LATER], **setup)
    for player in record["setup"]["players"]:
        if player["faction"] in ("tinkeroids", "moweyds"):
            player["hard"] = HARD
    return record


def duel(*entries, **setup):
    return fleet(*entries, others=["geodens"], **setup)


def mapped(*entries, **setup):
    return duel(*entries, **{"map": MAP, **setup})


def explore(wreck, seat=ANN):
    return entry("explore", seat, wreck=wreck)


def artifact(name, seat=ANN, **more):
    return entry("artifact", seat, artifact=name, **more)


def action(name, seat=ANN, **more):
    return entry("action", seat, action=name, **more)


def ring(planet, seat=ANN):
    return entry("ring", seat, planet=planet)


def sheet(record, name, **params):
    return GAIA.sheets[name](replay_of(record).state, Ask(ANN, params))


@made_once
def random_fleet(seed, players=4, rounds=6, turns=4, **fields):
    """`fields` are the setup page's, with two underscores for a dot."""
    rng = Random(seed)
    names = {f"players.{row}.name": name for row, name in enumerate(NAMES[:players])}
    setup = fleet_demo.random_setup(GAIA, rng, players, names | {k.replace("__", "."): v for k, v in fields.items()})
    entries = demo.play(GAIA, setup, rng, rounds, turns, fleet_demo.visit_the_fleet).entries
    return {"format": 1, "game": "gaia", "setup": setup, "entries": entries}
