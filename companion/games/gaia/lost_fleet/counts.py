"""What the expansion counts, and adds to a player's power values, income and actions."""

from collections.abc import Callable
from enum import Enum

from companion.core.kit import Json
from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.counts import FROM_PIECES, figure, gaiaformers, income, planet_types
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.components.effects import READY_TOKENS, Fleet
from companion.games.gaia.lost_fleet.components.factions import RING_POWER
from companion.games.gaia.lost_fleet.components.space import BETWEEN, DEEP_SPACE
from companion.games.gaia.lost_fleet.state import ID, holdings, setup_of

_HIGH_LEVEL = 3
_PAYING_INCOME = [row for row in ARTIFACTS.values() if any(row.income)]


def artifact_mines(player: Player) -> list[str]:
    return [kind for name in holdings(player).artifacts if (kind := ARTIFACTS[name].mine)]


def artifact_income(player: Player) -> list[Gain]:
    return [row.income for row in _PAYING_INCOME if figure(player, row.figure)]


def _held(name: str) -> Callable[[Player], int]:
    return lambda player: sum(ARTIFACTS[one].figure == name for one in holdings(player).artifacts)


def ring_bonus(player: Player, planet: str) -> int:
    return RING_POWER * (planet in holdings(player).rings)


def sectors_of(player: Player) -> set[str]:
    """Deep space too."""
    return {player.rules.planets[planet].sector for planet in player.structures} - {BETWEEN}


def _standard_tiles(state: GaiaState, seat: int) -> int:
    player = state.players[seat]
    return len({*player.tiles, *player.covered} & state.rules.standard_tiles.keys())


PIECES: dict[str, Callable[[Player], int]] = {
    "mines": lambda player: FROM_PIECES["mines"](player) + len(artifact_mines(player)),
    "sectors": lambda player: len(sectors_of(player) - DEEP_SPACE.keys()),
    "deep-space": lambda player: len(sectors_of(player) & DEEP_SPACE.keys()),
    "asteroids": lambda player: planet_types(player).count("asteroid"),
    "distance": lambda player: holdings(player).distance,
    "rings": lambda player: sum(planet in player.structures for planet in holdings(player).rings),
    **{row.figure: _held(row.figure) for row in ARTIFACTS.values() if row.figure},
}

PER: dict[Enum, Callable[[GaiaState, int], int]] = {
    Fleet.GAIAFORMERS: lambda state, seat: gaiaformers(state.players[seat]),
    Fleet.STANDARD_TILES: _standard_tiles,
    Fleet.SCIENCE_LEVELS: lambda state, seat: state.players[seat].research["science"],
    Fleet.GAIA_LEVELS: lambda state, seat: state.players[seat].research["gaia"],
    Fleet.HIGH_TRACKS: lambda state, seat: sum(level >= _HIGH_LEVEL for level in state.players[seat].research.values()),
}


def unmeasured(state: GaiaState, seat: int) -> list[str]:
    """The distance, if it scores and neither a map nor the player has given it since the buildings stand."""
    player, setup = state.players[seat], setup_of(state)
    if "distance" not in setup.final_tiles or setup.galaxy.small or "distance" in player.counted_figures:
        return []
    return ["distance"] if figure(player, "institutes") and figure(player, "academies") else []


def summarise(state: GaiaState, seat: int, summary: Json) -> None:
    if ID in state.parts:
        paid = income(state.players[seat])
        summary["income"] |= {"vp": paid.vp, "tokens": paid.tokens + paid.of(READY_TOKENS)}
