"""The rulebook's first-game maps, and legal ones at random."""

from random import Random

from companion.games.gaia.board.galaxy import Laid, planets_of
from companion.games.gaia.board.hexes import neighbours

_FIRST_GAME = {
    "10": (-2, -3), "1": (3, -5), "5": (8, -7),
    "9": (-5, 2), "2": (0, 0), "3": (5, -2), "6": (10, -4),
    "8": (-3, 5), "4": (2, 3), "7": (7, 1),
}  # fmt: skip


def first_game(players: int) -> list[Laid]:
    if players > 2:
        return [Laid(sector, at, 0) for sector, at in _FIRST_GAME.items()]
    return [
        Laid(f"{sector}b" if int(sector) > 4 else sector, at, 0)
        for sector, at in _FIRST_GAME.items()
        if int(sector) < 8
    ]


def is_legal(laid: list[Laid]) -> bool:
    """Two planets of one home type may not touch."""
    kinds = {at: planet.split("-")[1] for planet, at in planets_of(laid).items()}
    homes = {at: kind for at, kind in kinds.items() if kind not in ("gaia", "transdim")}
    return not any(homes.get(beside) == kind for at, kind in homes.items() for beside in neighbours(at))


def deal(rng: Random, players: int) -> list[Laid]:
    places = first_game(players)
    while True:
        shuffled = zip(rng.sample(places, len(places)), places, strict=True)
        if is_legal(laid := [Laid(tile.sector, place.at, rng.randrange(6)) for tile, place in shuffled]):
            return laid
