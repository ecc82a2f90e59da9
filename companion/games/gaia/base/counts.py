"""Everything that is counted for a player: tally figures, power values, what tiles count, and income."""

from collections.abc import Callable
from operator import countOf

from companion.games.gaia.base import slots
from companion.games.gaia.base.components.effects import Gain, Worded, total
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.figures import Sum
from companion.games.gaia.base.components.structures import HIGHEST_POWER_VALUE, STRUCTURES
from companion.games.gaia.base.components.tiles import BUILDINGS, POWER_4_TILE
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.ruleset import Ruleset


def _built(building: str) -> Callable[[Player], int]:
    return lambda player: countOf(player.structures.values(), building)


def planet_types(player: Player) -> list[str]:
    standing = [player.rules.planets[planet].type for planet in player.structures if planet not in player.shared]
    return standing + slots.PLANET_TYPES.gather(player.rules, player)


# How to count a figure from the logged pieces. Any other figure is kept only in `Player.extra`.
FROM_PIECES: dict[str, Callable[[Player], int]] = {
    "mines": _built("mine"),
    "trading-stations": _built("trading-station"),
    "labs": _built("lab"),
    "institutes": _built("institute"),
    "academies": lambda player: from_pieces(player, "knowledge-academies") + from_pieces(player, "action-academies"),
    "knowledge-academies": _built("knowledge-academy"),
    "action-academies": _built("action-academy"),
    "board-mines": lambda player: off_the_board(player, "mine"),
    "lost-planet": lambda player: len(player.rules.lost_planets.intersection(player.structures) - player.shared),
    "structures": lambda player: sum(figure(player, name) for name in BUILDINGS),
    "titanium-structures": lambda player: planet_types(player).count("titanium"),
    "planet-types": lambda player: len(set(planet_types(player))),
    "gaia-planets": lambda player: planet_types(player).count("gaia"),
    "sectors": lambda player: len({player.rules.planets[planet].sector for planet in player.structures}),
    "federation-tokens": lambda player: len(player.tokens),
    "advanced-tiles": lambda player: sum(tile in player.rules.advanced_tiles for tile in player.tiles),
}


def from_pieces(player: Player, name: str) -> int:
    return shown(player) if (shown := player.rules.pieces.get(name)) else 0


def figure(player: Player, name: str) -> int:
    amount = from_pieces(player, name) + player.extra.get(name, 0)
    return amount if amount > 0 else 0


def added(player: Player, to: Sum) -> int:
    return sum(each * figure(player, name) for name, each in player.rules.addends.get(to, ()))


def gaiaformers(player: Player) -> int:
    """Those that the player owns, wherever they are."""
    return max(0, player.level("gaia").gaiaformers + added(player, Sum.GAIAFORMERS)) if player.has_economy else 0


def spare_gaiaformers(player: Player) -> int:
    return max(0, gaiaformers(player) - len(player.gaiaformers) - player.converted_gaiaformers)


def has_institute(player: Player) -> bool:
    return figure(player, "institutes") > 0


def off_the_board(player: Player, building: str) -> int:
    """How many of a structure have left the faction board. The Lost Planet's mine never stood on it."""
    name = STRUCTURES[building].figure
    if name == "academies":
        built, knowledge = figure(player, name), figure(player, "knowledge-academies")
        if built == 1 and "knowledge-academies" in player.counted_figures:
            return int(bool(knowledge) == (building == "knowledge-academy"))
        return int(built == 2 or (built == 1 and building in player.structures.values()))
    if building == "mine":
        return max(0, figure(player, name) - figure(player, "lost-planet") + added(player, Sum.MINES_FROM_THE_BOARD))
    return figure(player, name)


def power_per_token(player: Player) -> int:
    return 2 if player.can(Ability.DOUBLE_POWER) and has_institute(player) else 1


def printed_value(player: Player, building: str) -> int:
    """A structure's power value wherever it stands."""
    structure = STRUCTURES[building]
    return structure.power + (structure.big and POWER_4_TILE in player.tiles)


def power_value(player: Player, building: str, planet: str) -> int:
    value = printed_value(player, building) + sum(slots.POWER_BONUS.ask(player.rules, player, planet))
    if player.can(Ability.TITANIUM_POWER) and (building == "institute" or has_institute(player)):
        value += player.rules.planets[planet].type == "titanium"
    return value


def highest_power(rules: Ruleset) -> int:
    return slots.HIGHEST_POWER.first(rules) or HIGHEST_POWER_VALUE


def tile_count(player: Player, name: str) -> int:
    tile = player.rules.final_tiles[name]
    return tile.count(player) if tile.count else sum(figure(player, part) for part in tile.figures)


def count(state: GaiaState, seat: int, per: Worded) -> int:
    if counter := state.rules.per.get(per):
        return counter(state, seat)
    return sum(figure(state.players[seat], name) for name in per.figures or ())


def as_received(player: Player, gain: Gain) -> Gain:
    if gain.qic and player.can(Ability.ORE_FOR_QIC) and not off_the_board(player, "action-academy"):
        return gain._replace(ore=gain.ore + gain.qic, qic=0)
    return gain


def income_sources(player: Player) -> list[Gain]:
    if not player.has_economy:
        return []
    faction = player.faction
    sources = [
        faction.income,
        *faction.mines[: off_the_board(player, "mine")],
        *faction.trading_stations[: off_the_board(player, "trading-station")],
        *faction.labs[: off_the_board(player, "lab")],
        *(player.level(track).income for track in player.research),
        *(player.rules.tech_tiles[tile].income for tile in player.tiles),
        *slots.INCOME.gather(player.rules, player),
    ]
    if has_institute(player):
        sources.append(faction.institute)
    if off_the_board(player, "knowledge-academy"):
        sources.append(faction.academy)
    if player.booster and not player.booster_paid:
        sources.append(player.rules.boosters[player.booster].income)
    return sources


def income(player: Player) -> Gain:
    return as_received(player, total(*income_sources(player)))


def next_income(player: Player) -> Gain:
    """What the player would really get, if the round ended now."""
    paid = income(player)
    for limit in slots.INCOME_LIMIT.functions(player.rules):
        paid = limit(player, paid)
    return paid
