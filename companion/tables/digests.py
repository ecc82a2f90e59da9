"""What is stored of a table so that a list needs no fold, stamped with the rules that gave it."""

import hashlib
import json
import sys
from functools import lru_cache
from pathlib import Path

from companion.core.game import AnyGame
from companion.core.refusal import Json
from companion.core.scores import standings
from companion.tables.table import Table

_PACKAGE = Path(__file__).parents[1]


def _sources(game: AnyGame) -> list[Path]:
    """The core, all games, this file, and the files of a game that lives elsewhere."""
    parts = (game.setup_model, game.new_state, game.final_lines, *game.rules.values())
    modules = {sys.modules.get(getattr(part, "effect", part).__module__) for part in parts}
    elsewhere = {Path(file) for module in modules if (file := getattr(module, "__file__", None))}
    own = {Path(__file__), *(file for folder in ("core", "games") for file in (_PACKAGE / folder).rglob("*.py"))}
    return sorted(own) + sorted(elsewhere - own)


@lru_cache(maxsize=64)
def stamp(game: AnyGame) -> str:
    """Changes whenever the rules' source does, so that nobody has to remember to raise a number."""
    hashed = hashlib.sha256(str(game.opening_points).encode())
    for file in _sources(game):
        hashed.update(file.read_bytes())
    return hashed.hexdigest()[:16]


def digest(table: Table) -> str:
    replay, state = table.replay, table.state
    players: list[Json] = [{"name": player.name, "role": player.role} for player in replay.setup.players]
    listing = {"players": players, "round": state.round, "counting": state.counting, "finished": state.finished}
    if state.finished:
        for player, standing in zip(players, standings(replay), strict=True):
            player |= {"score": standing.score, "place": standing.place}
        listing["ending"] = replay.phase
    return json.dumps(listing | {"playable": table.playable, "rules": stamp(table.game)})


def is_stale(stored: str, game: AnyGame) -> bool:
    return bool(json.loads(stored).get("rules") != stamp(game))
