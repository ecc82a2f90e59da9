"""Everything that is counted for a player: tally figures, tile counts and Culture Level."""

from collections.abc import Callable

from companion.games.gaia.components.effects import Per
from companion.games.gaia.components.factions import Ability
from companion.games.gaia.components.planets import PLANETS
from companion.games.gaia.components.structures import STRUCTURES
from companion.games.gaia.components.tiles import ADVANCED_TILES, FINAL_TILES, POWER_4_TILE
from companion.games.gaia.components.tracks import TOP_LEVEL
from companion.games.gaia.state import GaiaState, Player

MOST_VISITED = 8


def _built(*buildings: str) -> Callable[[Player], int]:
    return lambda player: sum(map(list(player.structures.values()).count, buildings))


def planet_types(player: Player) -> list[str]:
    return [PLANETS[planet].type for planet in player.structures if planet not in player.shared]


# A figure that is not here has no pieces in the log, and is all `extra`.
_FROM_PIECES: dict[str, Callable[[Player], int]] = {
    "mines": _built("mine"),
    "trading-stations": _built("trading-station"),
    "labs": _built("lab"),
    "institutes": _built("institute"),
    "academies": _built("knowledge-academy", "action-academy"),
    "titanium-structures": lambda player: planet_types(player).count("titanium"),
    "planet-types": lambda player: len(set(planet_types(player))),
    "gaia-planets": lambda player: planet_types(player).count("gaia"),
    "sectors": lambda player: len({PLANETS[planet].sector for planet in player.structures}),
    "federation-tokens": lambda player: len(player.tokens),
    "advanced-tiles": lambda player: sum(tile in ADVANCED_TILES for tile in player.tiles),
    "trade-tokens": lambda player: len(player.visited) + len(player.wild),
}


def from_pieces(player: Player, name: str) -> int:
    return _FROM_PIECES[name](player) if name in _FROM_PIECES else 0


def figure(player: Player, name: str) -> int:
    return max(0, from_pieces(player, name) + player.extra.get(name, 0))


def has_institute(player: Player) -> bool:
    return figure(player, "institutes") > 0


def off_the_board(player: Player, building: str) -> int:
    """How many of a structure have left the faction board. The Lost Planet's mine never stood on it."""
    name = STRUCTURES[building].figure
    if name == "academies":
        built = figure(player, name)
        return int(built == 2 or (built == 1 and building in player.structures.values()))
    if building == "mine":
        return max(0, figure(player, name) - planet_types(player).count("lost"))
    return figure(player, name)


def power_per_token(player: Player) -> int:
    return 2 if player.can(Ability.DOUBLE_POWER) and has_institute(player) else 1


def _titanium_bonus(player: Player) -> bool:
    return player.can(Ability.TITANIUM_POWER) and has_institute(player)


def _base_value(player: Player, building: str) -> int:
    structure = STRUCTURES[building]
    return structure.power + (structure.big and POWER_4_TILE in player.tiles)


def power_value(player: Player, building: str, planet: str) -> int:
    bonus = _titanium_bonus(player) or (player.can(Ability.TITANIUM_POWER) and building == "institute")
    return _base_value(player, building) + (bonus and PLANETS[planet].type == "titanium")


def culture(player: Player) -> dict[str, int]:
    values = {structure.figure: _base_value(player, building) for building, structure in STRUCTURES.items()}
    structures = sum(figure(player, name) * value for name, value in values.items())
    return {
        "Power value of structures": structures + _titanium_bonus(player) * figure(player, "titanium-structures"),
        "Space stations": figure(player, "space-stations"),
        "Satellites, 1 per two": figure(player, "satellites") // 2,
        "Federation tokens, 3 each": 3 * figure(player, "federation-tokens"),
        "Ship income": player.level("trade-volume").income.ships,
        "Gaiaformers": player.level("gaia").gaiaformers,
        "Tracks at level 5": list(player.research.values()).count(TOP_LEVEL),
        "Advanced tiles": figure(player, "advanced-tiles"),
    }


def tile_count(player: Player, tile: str) -> int:
    if tile == "culture":
        return sum(culture(player).values())
    return sum(figure(player, name) for name in FINAL_TILES[tile].figures)


_PER_FIGURES = {
    Per.MINES: ("mines",),
    Per.TRADING_STATIONS: ("trading-stations",),
    Per.LABS: ("labs",),
    Per.BIG_BUILDINGS: ("institutes", "academies"),
    Per.GAIA_PLANETS: ("gaia-planets",),
    Per.PLANET_TYPES: ("planet-types",),
    Per.SECTORS: ("sectors",),
    Per.FEDERATIONS: ("federation-tokens",),
    Per.TRADE_TOKENS: ("trade-tokens",),
}


def count(state: GaiaState, seat: int, per: Per) -> int:
    player = state.players[seat]
    if per is Per.HIGHEST_LEVEL:
        return max(player.research.values())
    if per is Per.LEVELS:
        return sum(player.research.values())
    if per is Per.VISITED:
        visited = {planet for other in state.players for planet in other.visited + other.wild}
        return min(MOST_VISITED, sum(state.owner(planet) == seat for planet in visited))
    return sum(figure(player, name) for name in _PER_FIGURES[per])
