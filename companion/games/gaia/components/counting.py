"""What the final count asks for."""

from companion.games.gaia.components.factions import FACTIONS, Ability
from companion.games.gaia.components.figures import FIGURES, RESOURCES
from companion.games.gaia.components.tiles import FINAL_TILES
from companion.games.gaia.setup import GaiaSetup


def applies(setup: GaiaSetup, seat: int, name: str) -> bool:
    figure = FIGURES[name]
    only = Ability.TITANIUM_POWER if name == "titanium-structures" else figure.only
    return only in (None, FACTIONS[setup.players[seat].faction].ability) and (setup.spaceships or not figure.expansion)


def for_tiles(setup: GaiaSetup, seat: int) -> list[str]:
    names = dict.fromkeys(name for tile in setup.final_tiles for name in FINAL_TILES[tile].figures)
    return [name for name in names if applies(setup, seat, name)]


def for_leftovers(setup: GaiaSetup, seat: int) -> list[str]:
    names = [*RESOURCES, "bowl-2", "bowl-3", "brainstone"]
    if FACTIONS[setup.players[seat].faction].ability is Ability.DOUBLE_POWER and "institutes" not in for_tiles(
        setup, seat
    ):
        names.append("institutes")
    return [name for name in names if applies(setup, seat, name)]


def asked(setup: GaiaSetup, seat: int) -> list[str]:
    """Figures and tracks."""
    return [*for_tiles(setup, seat), *setup.tracks, *for_leftovers(setup, seat)]
