"""What an income phase pays."""

from companion.games.gaia.base import slots
from companion.games.gaia.base.components.effects import Gain, total
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.counts import has_institute, off_the_board
from companion.games.gaia.base.state import Player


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
