"""Many different games. Making them up takes minutes, so they are kept for as long as the rules accept them."""

import json
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

from bench.phones import LOGGED
from companion.core.record import read_record
from companion.core.refusal import Json, Refusal
from companion.games import GAMES
from tests.support.records import random_gaia
from tests.support.server import ROOT

_TO_TAP = 10


def _long_game(number: int) -> Json:
    games = (random_gaia(seed, turns=16) for seed in range(number * 100, number * 100 + 100))
    record: Json = next(g for g in games if len(g["setup"]["players"]) == 4 and len(g["entries"]) > LOGGED + _TO_TAP)
    return record | {"entries": record["entries"][: LOGGED + _TO_TAP]}


def different_games(count: int) -> list[Json]:
    file = ROOT / ".bench_cache" / f"{count}-games.json"
    with suppress(FileNotFoundError, Refusal):
        kept: list[Json] = json.loads(file.read_bytes())
        for record in kept:
            read_record(record, GAMES)
        return kept
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(_long_game, range(count)))
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(games))
    return games
