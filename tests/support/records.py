"""Small games to start tests from."""

from random import Random

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.record import read_record
from companion.core.refusal import Refusal
from companion.core.scores import summary
from companion.games import GAMES
from companion.games.gaia import demo as gaia_demo
from companion.games.gaia.board.dealing import first_game
from companion.games.truckin import demo as truckin_demo
from companion.games.truckin.new_galaxy import deal, with_hands
from tests.support.labelled import assert_explained, assert_labelled
from tests.support.sparing import made_once

# The games that tests have records of, and may expect a demo, rulings and pages to print of.
SHIPPED = ("gaia", "truckin")
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
ODD_NAMES = ("Zoë", "李", "<b>", "Maximiliana Featherstonehaugh.")
ROUND_TILES = ["mine-2", "delivery-3", "research-2", "federation-5", "terraform-2", "big-building-5"]


def gaia(*entries, factions=("terrans", "geodens"), names=NAMES, options=None, **setup):
    players = [{"name": name, "faction": faction} for name, faction in zip(names, factions, strict=False)]
    setup = {"spaceships": True, "players": players, "final_tiles": ["structures", "sectors"], **setup}
    return {"format": 1, "game": "gaia", "setup": setup | {"options": options or {}}, "entries": list(entries)}


def gaia_begun(*entries, **setup):
    """Round 1 of Terrans and Geodens, who have two mines each."""
    starts = [(0, "1-terra"), (1, "1-volcanic"), (1, "2-volcanic"), (0, "3-terra")]
    opening = [entry("start", seat, planet=planet) for seat, planet in starts] + [entry("round", number=1)]
    return gaia(*opening, *entries, **{"round_tiles": ROUND_TILES, **setup})


def on_the_map(*entries, factions=("terrans", "geodens"), **setup):
    """The rulebook's first map, in round 1. Ann has 2 ice at 1,-1 and 3 terra at 4,0; Bo has 2 volcanic at -1,-1."""
    laid = [{"sector": sector, "at": list(at), "turn": turn} for sector, at, turn in first_game(4)]
    built = [(0, "2-ice"), (0, "3-terra"), (1, "2-volcanic")]
    opening = [entry("place", seat, planet=planet, building="mine") for seat, planet in built]
    return gaia(*opening, entry("round", number=1), *entries, factions=factions, **{"map": laid, **setup})


def truckin(*entries, names=NAMES, **setup):
    """Ann at Ash and Bo at Dun, on the line Ash, Birch, Cedar, Dun, with a short cut from Ash to Cedar."""
    cargo = [{"red": 4, "blue": 2}, {"red": 2, "blue": 1}, {"blue": 1}, {"red": 1}]
    board = {
        "players": [{"name": names[0], "home": 0}, {"name": names[1], "home": 3}],
        "colours": ["red", "blue"],
        "planets": [{"name": n, "cargo": c} for n, c in zip(("Ash", "Birch", "Cedar", "Dun"), cargo, strict=True)],
        "routes": [{"a": a, "b": b, "length": n} for a, b, n in ((0, 1, 3), (1, 2, 4), (2, 3, 5), (0, 2, 2))],
        "demand_chips": 5,
    }
    return {"format": 1, "game": "truckin", "setup": board | setup, "entries": list(entries)}


def truckin_cards(*entries, hands=({"food": 2, "ships": 2}, {"food": 2, "ships": 2}), **options):
    record = truckin(*entries, options={"cards": True, **options})
    for player, hand in zip(record["setup"]["players"], hands, strict=True):
        player["hand"] = hand
    return record


def ring_galaxy(size, *entries, **setup):
    planets = [{"name": f"World {index}", "cargo": {"red": 1}} for index in range(size)]
    routes = [{"a": index, "b": (index + 1) % size, "length": 2} for index in range(size)]
    return truckin(*entries, planets=planets, routes=routes, **setup)


@made_once
def random_gaia(seed, rounds=6, turns=5, names=NAMES, **choices):
    rng = Random(seed)
    setup = gaia_demo.random_setup(GAMES["gaia"], rng, **choices)
    for player, name in zip(setup["players"], names, strict=False):
        player["name"] = name
    entries = gaia_demo.play(GAMES["gaia"], setup, rng, rounds, turns).entries
    return {"format": 1, "game": "gaia", "setup": setup, "entries": entries}


@made_once
def random_truckin(seed, stages=30, names=NAMES[:3], colours=("red", "blue", "yellow"), **options):
    rng = Random(seed)
    setup = deal(rng, names, colours)
    if options:
        setup |= {"players": with_hands(rng, setup["players"]), "options": options}
    bot = Autoplayer(GAMES["truckin"], setup, rng)
    for _ in range(stages):
        truckin_demo.play_stage(bot)
    return {"format": 1, "game": "truckin", "setup": setup, "entries": bot.entries}


def finished(record):
    return record | {"entries": [*record["entries"], entry("finish")]}


def replay_of(record):
    try:
        replay = read_record(record, GAMES).replay
    except Refusal as refusal:
        assert_explained(refusal)
        raise
    for step in replay.steps[-1:]:
        assert_labelled(step.outcome)
    return replay


def scored(record):
    return summary(replay_of(record))


def pad(*entries, names=NAMES[:3], title="Hearts", teams=(), **setup):
    players = [{"name": name} | ({"team": teams[seat]} if teams else {}) for seat, name in enumerate(names)]
    return {
        "format": 1,
        "game": "pad",
        "setup": {"title": title, "players": players, **setup},
        "entries": list(entries),
    }


def row(*scores, **where):
    """A row of the pad. None leaves a cell alone."""
    return entry("scores", scores={str(seat): typed for seat, typed in enumerate(scores) if typed is not None}, **where)
