"""Dealing the expansion's map, tiles and hard colours."""

from collections import Counter
from collections.abc import Collection
from itertools import combinations, islice
from random import Random

from companion.core.kit import Json
from companion.games.gaia.base.components.planets import WHEEL
from companion.games.gaia.board.dealing import is_legal
from companion.games.gaia.board.galaxy import SECTOR_RADIUS, Laid
from companion.games.gaia.board.hexes import Hex, distance, neighbours, within
from companion.games.gaia.lost_fleet.components import space, tiles
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK, WRECKS, wrecks_for
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.components.factions import HARD_COLOURS, WITH_HARD_COLOURS

SmallPlace = tuple[str, list[Hex]]

# In rows, as they are copied from the table.
_CENTRES = ((-4, -1), (1, -5), (6, -9), (-5, 4), (0, 0), (5, -4), (10, -8), (-1, 5), (4, 1), (9, -3))
_LEFT_OUT = {2: ((6, -9), (10, -8), (9, -3)), 3: ((10, -8),)}
_MIDDLE_SECTORS = ("1", "2", "3", "4")
# From one single hex to the next.
_NEXT_HOLE = 3


def centres(players: int) -> list[Hex]:
    return [at for at in _CENTRES if at not in _LEFT_OUT.get(players, ())]


def gaps(players: int) -> tuple[list[Hex], list[list[Hex]]]:
    """The holes where three sectors meet, and the notches between two on the rim, each from the top down."""
    sector_at = {at: centre for centre in centres(players) for at in within(centre, SECTOR_RADIUS)}
    touching = Counter(at for covered in sector_at for at in neighbours(covered) if at not in sector_at)
    free = sorted(touching, key=lambda at: (at[0] + 2 * at[1], at[0]))
    holes = [at for at in free if touching[at] == 6]
    notches = [
        [at, *(beside for beside in neighbours(at) if beside not in sector_at)] for at in free if touching[at] == 4
    ]
    return holes, notches


def empty_map(players: int) -> tuple[list[Laid], list[SmallPlace]]:
    holes, notches = gaps(players)
    return [Laid("", at, 0) for at in centres(players)], [("", hexes) for hexes in (*notches, *([at] for at in holes))]


def _deal_sectors(rng: Random, players: int) -> list[Laid]:
    sectors, middle = space.large_sectors(players), [(0, 0), (5, -4)][: 2 if players == 4 else 1]
    while True:
        shuffled = zip(rng.sample(sectors, len(sectors)), centres(players), strict=True)
        laid = [Laid(sector, at, rng.randrange(6)) for sector, at in shuffled]
        if all(tile.sector in _MIDDLE_SECTORS for tile in laid if tile.at in middle) and is_legal(laid):
            return laid


def _deal_singles(rng: Random, tiles: list[str], holes: list[Hex]) -> list[SmallPlace]:
    while True:
        dealt = dict(zip(rng.sample(tiles, len(holes)), holes, strict=True))
        wrecks = [at for name, at in dealt.items() if name in WRECKS]
        if all(distance(*two) > _NEXT_HOLE for two in combinations(wrecks, 2)):
            return [(name, [at]) for name, at in dealt.items()]


def deal_map(
    rng: Random, players: int, final_tiles: tuple[str, ...], alone: bool = False
) -> tuple[list[Laid], list[SmallPlace]]:
    holes, notches = gaps(players)
    sides = tuple(tile + rng.choice(("", "b")) for tile in rng.sample(space.deep_space(players), len(notches)))
    deep = zip(space.with_enough_asteroids(sides, players, final_tiles), notches, strict=True)
    small = [(tile, rng.sample(hexes, len(hexes))) for tile, hexes in deep]
    return _deal_sectors(rng, players), small + _deal_singles(rng, space.single_hexes(players, alone), holes)


def deal_layout(rng: Random, players: int, advanced_left: list[str]) -> Json:
    wrecks = wrecks_for(players)
    with_tiles = [wreck for wreck in wrecks if wreck != ARTIFACT_WRECK]
    return {
        "tokens": dict(zip(wrecks, rng.sample(list(tiles.TOKENS), len(wrecks)), strict=True)),
        "tiles": dict(zip(with_tiles, rng.sample(list(tiles.STANDARD_TILES), len(with_tiles)), strict=True)),
        "artifacts": rng.sample(list(ARTIFACTS), players),
        "advanced": rng.choice(advanced_left),
    }


def deal_hard_colours(rng: Random, homes: Collection[str]) -> dict[str, list[str]]:
    """By faction. They fill up from one shuffled row, and so share no random colour."""
    others = [colour for colour in WHEEL if colour not in homes]
    row = iter(rng.sample(others, len(others)))
    return {faction: [*homes, *islice(row, max(0, HARD_COLOURS - len(homes)))] for faction in WITH_HARD_COLOURS}
