"""Dealing a setup."""

from collections.abc import Collection
from random import Random

from companion.core.kit import Json
from companion.games.gaia.base.components.tiles import EXTRA_BOOSTERS, ROUNDS
from companion.games.gaia.ruleset import Ruleset


def dealt_standard_tiles(rules: Ruleset) -> list[str]:
    return [name for name, tile in rules.standard_tiles.items() if not (tile.held_from_start or tile.apart)]


def draw_tiles(rng: Random, players: int, rules: Ruleset) -> Json:
    """The `round_tiles`, `final_tiles` and `layout` of a setup."""
    tracks = list(rules.tracks)
    round_tiles = [name for name, tile in rules.round_tiles.items() for _ in range(tile.copies)]
    return {
        "round_tiles": rng.sample(round_tiles, ROUNDS),
        "final_tiles": rng.sample(list(rules.final_tiles), 2),
        "layout": {
            "boosters": rng.sample(list(rules.boosters), players + EXTRA_BOOSTERS),
            "tech": dict(zip(tracks, rng.sample(dealt_standard_tiles(rules), len(tracks)), strict=True)),
            "advanced": dict(zip(tracks, rng.sample(list(rules.advanced_tiles), len(tracks)), strict=True)),
            "token": rng.choice(list(rules.supply_tokens)),
        },
    }


def draw_faction(rng: Random, taken: Collection[str], rules: Ruleset) -> str:
    homes = {rules.factions[name].home for name in taken}
    return rng.choice([name for name, faction in rules.factions.items() if faction.home not in homes])
