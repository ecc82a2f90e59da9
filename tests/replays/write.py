"""Makes up the whole games in this folder: `python -m tests.replays.write NAME...`.

A game that is committed stays as it is, so that a change of the rules shows as a change of its figures.
"""

import sys
from pathlib import Path
from random import Random

from companion.core.entry import entry
from companion.core.record import record_file
from companion.games import GAMES
from companion.games.gaia import demo
from companion.games.gaia.lost_fleet import demo as fleet
from tests.replays.games import figures
from tests.support.records import NAMES, finished, pad, random_gaia, random_truckin, replay_of, row

# The benchmark starts at 400 entries, and taps the next ones.
LONG_ENOUGH = 460


def _to_the_end(record, counted=True):
    rng, seats = Random(0), replay_of(record).state.order
    leftovers = [{name: rng.randrange(6) for name in ("credits", "ore", "knowledge")} for _ in seats]
    counts = [entry("tally", seat, counts=leftovers[seat], final=True) for seat in seats if counted]
    return finished(record | {"entries": [*record["entries"], *(entry("pass", seat) for seat in seats), *counts]})


def _long_gaia(**choices):
    games = (random_gaia(seed, turns=16, **choices) for seed in range(100))
    return _to_the_end(next(game for game in games if len(game["entries"]) > LONG_ENOUGH))


def _lost_fleet():
    rng, game = Random(1), GAMES["gaia"]
    setup = fleet.random_setup(game, rng, 4, {})
    entries = demo.play(game, setup, rng, rounds=6, turns=6, own_turn=fleet.visit_the_fleet).entries
    return _to_the_end({"format": 1, "game": "gaia", "setup": setup, "entries": entries})


def _pad():
    rng = Random(1)
    return finished(pad(*(row(*(rng.randrange(-5, 26) for _ in range(4))) for _ in range(12)), names=NAMES[:4]))


MAKERS = {
    "gaia": _long_gaia,
    "map": lambda: _long_gaia(with_map=True),
    "resources": lambda: _to_the_end(random_gaia(1, turns=9, with_map=True, track_resources=True), counted=False),
    "lost-fleet": _lost_fleet,
    "truckin": lambda: finished(random_truckin(1, 120, NAMES[:4])),
    "truckin-cards": lambda: finished(random_truckin(2, 30, cards=True)),
    "pad": _pad,
}

if __name__ == "__main__":
    for name in sys.argv[1:]:
        record = MAKERS[name]()
        Path(__file__).with_name(f"{name}.json").write_bytes(record_file(record | {"figures": figures(record)}))
