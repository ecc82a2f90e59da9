"""What the expansion's tiles and a group's statistics count, Culture Level above all."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from companion.core.kit import Feat, Json, Message, Part, Term
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.figures import Sum
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tiles import BUILDINGS, FinalTile
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.counts import added, figure, gaiaformers, has_institute, income, printed_value
from companion.games.gaia.base.final import is_logged
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.spaceships.components import MOST_VISITED, SHIPS, Trade
from companion.games.gaia.spaceships.state import trade_of, volume


def _power_values(player: Player) -> int:
    values = {structure.figure: printed_value(player, building) for building, structure in STRUCTURES.items()}
    structures = sum(figure(player, name) * value for name, value in values.items())
    if player.can(Ability.TITANIUM_POWER) and has_institute(player):
        structures += figure(player, "titanium-structures")
    return structures + added(player, Sum.POWER_VALUE)


class CulturePart(NamedTuple):
    icon: str
    of: Callable[[Player], int]


CULTURE_PARTS = {
    Term("power-values", "Power value of structures"): CulturePart("institute", _power_values),
    Term("space-stations", "Space stations"): CulturePart("station", lambda player: figure(player, "space-stations")),
    Term("satellites", "Satellites, 1 per two"): CulturePart(
        "satellite", lambda player: figure(player, "satellites") // 2
    ),
    Term("federation-tokens", "Federation tokens, 3 each"): CulturePart(
        "federation", lambda player: 3 * figure(player, "federation-tokens")
    ),
    Term("ship-income", "Ship income"): CulturePart("ships", lambda player: volume(player).ships * player.has_economy),
    Term("gaiaformers", "Gaiaformers"): CulturePart("gaiaformer", gaiaformers),
    Term("top-levels", "Tracks at level 5"): CulturePart(
        "research", lambda player: list(player.research.values()).count(TOP_LEVEL)
    ),
    Term("advanced-tiles", "Advanced tiles"): CulturePart("tile", lambda player: figure(player, "advanced-tiles")),
}


def culture_parts(player: Player) -> list[Part]:
    return [Part(name, part.of(player), part.icon) for name, part in CULTURE_PARTS.items()]


def culture(player: Player) -> int:
    return sum(part.of(player) for part in CULTURE_PARTS.values())


def _visited(state: GaiaState, seat: int) -> int:
    trade = trade_of(state)
    planets = {planet for tokens in (*trade.visited, *trade.wild) for planet in tokens}
    return min(MOST_VISITED, sum(state.owner(planet) == seat for planet in planets))


PER: dict[Enum, Callable[[GaiaState, int], int]] = {
    Trade.HIGHEST_LEVEL: lambda state, seat: max(state.players[seat].research.values()),
    Trade.LEVELS: lambda state, seat: sum(state.players[seat].research.values()),
    Trade.TRADE_TOKENS: lambda state, seat: figure(state.players[seat], "trade-tokens"),
    Trade.VISITED: _visited,
}

_CULTURE = ("big-buildings-4", "titanium-structures", "space-stations", "satellites", "federation-tokens")
FINAL_TILES = {
    "trade-tokens": FinalTile(Message("Trade tokens"), "trade", 8, ("trade-tokens",), always_known=True),
    "culture": FinalTile(
        Message("Culture Level"),
        "culture",
        20,
        (*BUILDINGS, *_CULTURE, "advanced-tiles"),
        culture,
        tracks=("gaia", "trade-volume"),
    ),
}


def summarise(state: GaiaState, seat: int, summary: Json) -> None:
    summary["ships"] = figure(state.players[seat], "ships")
    summary["income"]["ships"] = income(state.players[seat]).of(SHIPS)


def _has_ships(state: GaiaState) -> bool:
    return any(module.id == "spaceships" for module in state.rules.modules)


def _deliveries(state: GaiaState, seat: int) -> int | None:
    """Each leaves one trade token."""
    player, logged = state.players[seat], state.round > 0 and not state.setup.only_counts
    known = logged or "trade-tokens" in player.counted_figures
    return figure(player, "trade-tokens") if known and _has_ships(state) else None


def _culture(state: GaiaState, seat: int) -> int | None:
    known = is_logged(state, seat) or "culture" in state.setup.final_tiles
    return culture(state.players[seat]) if known and _has_ships(state) else None


# A figure that the table never counted is left out, and is not 0.
FEATS = {
    "deliveries": Feat(Message("Most deliveries"), Message("Average deliveries"), "delivery", _deliveries),
    "culture": Feat(Message("Best Culture Level"), Message("Average Culture Level"), "culture", _culture),
}
