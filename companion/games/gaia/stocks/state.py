"""What resources add to the state. The stock itself is four of a player's figures, so a tally can set it."""

from dataclasses import dataclass
from typing import cast

from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.state import GaiaState, Player

ID = "resources"


@dataclass(slots=True)
class Account:
    # What is left of the power that this round's Gaia phase gave the Terrans.
    gaia_power: int = 0
    # Set by a move that the stock could not pay, until the stock is corrected or the round ends.
    fell_short: bool = False


def open_accounts(state: GaiaState) -> None:
    for player in state.players:
        player.parts[ID] = Account()


def account(player: Player) -> Account:
    return cast(Account, player.parts[ID])


def first_stock(player: Player) -> dict[str, int]:
    return {name: getattr(player.faction.stock, name) for name in RESOURCES}


def deal_stocks(state: GaiaState) -> None:
    for player in state.players:
        player.extra |= first_stock(player)


def stock_of(player: Player) -> dict[str, int]:
    return {name: figure(player, name) for name in RESOURCES}


def as_goods(amounts: dict[str, int]) -> Gain:
    return Gain(amounts.get("credits", 0), amounts.get("ore", 0), amounts.get("knowledge", 0), amounts.get("qic", 0))
