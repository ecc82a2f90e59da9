"""What the table screen shows around the map: the players' cards, the races, research, and the supply."""

from typing import NamedTuple

from companion.core.kit import Region
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.base.view.actions import Space, on_the_board, shown_space
from companion.games.gaia.base.view.faces import Face, face
from companion.games.gaia.base.view.overview import races
from companion.games.gaia.base.view.player_board import Counter, counters, structures
from companion.games.gaia.base.view.research import tracks


class SeatCard(NamedTuple):
    counters: list[Counter]
    bowls: Bowls | None
    booster: Face | None


class Supply(NamedTuple):
    # Those that nobody holds.
    boosters: list[Face]
    actions: list[Space]


def _card(state: GaiaState, player: Player) -> SeatCard:
    """Without a stock to show, it has room for the structures."""
    shown = [one._replace(of=0) for one in structures(player) if one.amount]
    if player.has_economy and state.setup.keeps_stocks:
        shown = counters(player, *RESOURCES, "federation-tokens")
    elif player.has_economy:
        shown += counters(player, "federation-tokens")
    return SeatCard(
        shown,
        player.shown_bowls if state.setup.options.track_bowls and player.has_economy else None,
        face(state.rules, "boosters", player.booster) if player.booster else None,
    )


def _supply(state: GaiaState) -> Supply:
    """Only what can still be taken: there is no room for the actions beside all the boosters."""
    rules, held = state.rules, {player.booster for player in state.players}
    boosters = state.setup.layout.boosters if state.round < ROUNDS and not state.counting else ()
    actions = on_the_board(rules) if state.round else []
    return Supply(
        [face(rules, "boosters", name) for name in boosters if name not in held],
        [shown_space(state, name) for name in actions],
    )


def table_regions(state: GaiaState, beside_a_map: bool) -> dict[str, Region]:
    regions = {"stage" if state.setup.only_counts else "races": Region("races", races(state))}
    if state.setup.logs_everything:
        regions["research" if beside_a_map else "stage"] = Region("research", tracks(state))
        regions["supply"] = Region("supply", _supply(state))
        regions |= {f"card-{seat}": Region("card", _card(state, state.players[seat])) for seat in state.seats}
    return regions
