"""What resources add to the state. The stock itself is four of a player's figures, so a tally can set it."""

from dataclasses import dataclass

from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.state import GaiaState, Player, part

ID = "resources"


@dataclass(slots=True)
class Account:
    # What is left of the power that this round's Gaia phase gave the Terrans.
    gaia_power: int = 0
    # The moves of this round that the stock could not pay, since it was last corrected.
    fell_short: int = 0
    # The figure that the last of them lacked.
    lacked: str = ""


def open_accounts(state: GaiaState) -> None:
    for player in state.players:
        player.parts[ID] = Account()


account = part(ID, Account)


def deal_stocks(state: GaiaState) -> None:
    for player in state.players:
        player.extra |= player.faction.stock.goods


def stock_of(player: Player) -> dict[str, int]:
    return {name: figure(player, name) for name in RESOURCES}
