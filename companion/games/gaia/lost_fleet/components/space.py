"""Deep space and the single hexes between sectors, with their planets."""

from companion.core.kit import Message, Term, Text
from companion.games.gaia.base.components import planets
from companion.games.gaia.base.components.planets import FULL_MAP, SMALL_MAP, Planet, planets_in
from companion.games.gaia.board.galaxy import SmallTile
from companion.games.gaia.lost_fleet.components.actions import WRECKS, wrecks_for

TYPE_NAMES = {"asteroid": Term("asteroid", "asteroid"), "protoplanet": Term("protoplanet", "protoplanet")}
PROTOPLANET_STEPS = 3
# What stands for a sector in the id of a planet on a single hex.
BETWEEN = "x"
EMPTY_HEX = "x-empty"

DEEP_SPACE = {
    "11": ("protoplanet", "asteroid"),
    "11b": ("asteroid",),
    "12": ("protoplanet", "transdim"),
    "12b": ("asteroid",),
    "13": ("asteroid", "transdim"),
    "13b": ("asteroid",),
    "14": ("protoplanet", "asteroid"),
    "14b": ("asteroid",),
    "15": ("protoplanet",),
    "15b": ("protoplanet", "asteroid"),
    "16": ("protoplanet",),
    "16b": ("asteroid", "asteroid"),
    "17": ("transdim",),
    "17b": ("asteroid",),
    "18": ("protoplanet",),
    "18b": ("asteroid",),
}
# With two players and the final tile for asteroids, this tile is turned over if the map has fewer than so many.
SPARE_TILE, FEWEST_ASTEROIDS = "16", 6


def _in_deep_space(sector: str) -> list[Planet]:
    return planets_in(
        sector, Message("deep space {sector}", sector=sector), DEEP_SPACE[sector], planets.TYPE_NAMES | TYPE_NAMES
    )


def _single(name: str, words: Text) -> Planet:
    return Planet(f"{BETWEEN}-{name}", BETWEEN, name.partition("-")[0], words, Message("the space between sectors"))


# Each planet on a single hex, and what its tile is called.
_SINGLES = [
    *(
        (_single(name, Message("lone asteroid {number}", number=number)), Message("Asteroid {number}", number=number))
        for number, name in enumerate(("asteroid", "asteroid-2", "asteroid-3", "asteroid-4"), 1)
    ),
    (_single("protoplanet", Message("the lone protoplanet")), Message("Protoplanet")),
]
PLANETS = {
    planet.id: planet
    for planet in (
        *(planet for sector in DEEP_SPACE for planet in _in_deep_space(sector)),
        *(planet for planet, _ in _SINGLES),
        _single("lost", Message("the Lost Planet between sectors")),
    )
}

SMALL_TILES = {
    **{
        sector: SmallTile(
            Message("Deep space {sector}", sector=sector),
            3,
            sector,
            tuple(planet.id for planet in _in_deep_space(sector)[:-1]),
        )
        for sector in DEEP_SPACE
    },
    **{wreck: SmallTile(name, 1, BETWEEN, landmark="wreck") for wreck, name in WRECKS.items()},
    **{one.id: SmallTile(name, 1, BETWEEN, (one.id,)) for one, name in _SINGLES},
    EMPTY_HEX: SmallTile(Message("Empty hex"), 1, BETWEEN),
}


def large_sectors(players: int) -> tuple[str, ...]:
    return {2: SMALL_MAP, 3: (*SMALL_MAP, "9", "10")}.get(players, FULL_MAP)


def deep_space(players: int) -> tuple[str, ...]:
    return tuple(map(str, range(11, 17 if players == 2 else 19)))


def single_hexes(players: int, alone: bool = False) -> list[str]:
    *asteroids, protoplanet = (planet.id for planet, _ in _SINGLES)
    wrecks = wrecks_for(players, alone)
    return [*wrecks, *asteroids[: 4 if players == 4 else 2], protoplanet, *[EMPTY_HEX] * (players > 2)]


def with_enough_asteroids(tiles: tuple[str, ...], players: int, final_tiles: tuple[str, ...]) -> tuple[str, ...]:
    """These deep space tiles, with one turned over where the rules ask for that."""
    laid = (planet for tile in (*tiles, *single_hexes(players)) for planet in SMALL_TILES[tile].planets)
    asteroids = sum(PLANETS[planet].type == "asteroid" for planet in laid)
    if players > 2 or "asteroids" not in final_tiles or asteroids >= FEWEST_ASTEROIDS:
        return tiles
    return tuple(f"{tile}b" if tile == SPARE_TILE else tile for tile in tiles)
