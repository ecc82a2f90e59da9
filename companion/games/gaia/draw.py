"""Dealing a setup."""

from collections.abc import Collection
from random import Random

from companion.core.refusal import Json
from companion.games.gaia.components import tiles
from companion.games.gaia.components.factions import FACTIONS
from companion.games.gaia.components.tracks import TRACKS


def draw_tiles(rng: Random, players: int, spaceships: bool) -> Json:
    """The `round_tiles`, `final_tiles` and `layout` of a setup."""
    tracks = list(tiles.in_box(TRACKS, spaceships))
    round_tiles = [name for name, t in tiles.in_box(tiles.ROUND_TILES, spaceships).items() for _ in range(t.copies)]
    standard = [name for name in tiles.in_box(tiles.STANDARD_TILES, spaceships) if name != tiles.STARTING_TILE]
    advanced = list(tiles.in_box(tiles.ADVANCED_TILES, spaceships))
    return {
        "round_tiles": rng.sample(round_tiles, tiles.ROUNDS),
        "final_tiles": rng.sample(list(tiles.in_box(tiles.FINAL_TILES, spaceships)), 2),
        "layout": {
            "boosters": rng.sample(list(tiles.in_box(tiles.BOOSTERS, spaceships)), players + tiles.EXTRA_BOOSTERS),
            "tech": dict(zip(tracks, rng.sample(standard, len(tracks)), strict=True)),
            "advanced": dict(zip(tracks, rng.sample(advanced, len(tracks)), strict=True)),
            "token": rng.choice(list(tiles.SUPPLY_TOKENS)),
        },
    }


def draw_faction(rng: Random, taken: Collection[str]) -> str:
    homes = {FACTIONS[name].home for name in taken if name in FACTIONS}
    return rng.choice([name for name, faction in FACTIONS.items() if faction.home not in homes])
