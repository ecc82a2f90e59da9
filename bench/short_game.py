"""How Space Truckin's short game plays among `hard` computers: `python -m bench.short_game`."""

from statistics import mean, median
from typing import NamedTuple

import click

from bench.truckers import seated
from companion.games.truckin import TRUCKIN
from companion.games.truckin.new_galaxy import SHORT_GAMES

# What each decision is taken to last at a table. These are estimates: nobody has been timed.
SECONDS = {"stage": 20, "demand": 20, "control": 30, "move": 20, "attack": 20, "discard": 15, "protect": 15, "draw": 0}
OTHER_SECONDS = 10
IN_USE = [(players, short["draws"], short["rounds"]) for players, short in SHORT_GAMES.items()]


class Played(NamedTuple):
    """One game. Points are the mean over its players."""

    minutes: float
    # The last round that began with more than one route free.
    routes_last: int
    routes: float
    sales: float
    never_sold: float
    # Whether its winner would not have won on routes alone, or on sales alone.
    behind_on_routes: bool
    behind_on_sales: bool


def play(seed: int, players: int, draws: int, rounds: int) -> Played:
    table = seated(seed, ["hard"] * players, {"draws": draws, "rounds": rounds}, new_shape=True)
    state, routes_last = table.state, 0
    while move := TRUCKIN.next_computer_move(state, table.luck):
        routes_last = state.round if state.free_routes > 1 else routes_last
        table.make(move)
    routes = [sum(player.lengths) for player in state.players]
    sales = [sum(sale.points for sale in player.sales) for player in state.players]
    winner = max(state.seats, key=lambda seat: state.points[seat])
    minutes = sum(SECONDS.get(sent["kind"], OTHER_SECONDS) for sent in table.entries) / 60
    behind = routes[winner] < max(routes), sales[winner] < max(sales)
    return Played(minutes, routes_last, mean(routes), mean(sales), sales.count(0) / players, *behind)


@click.command(help="The median length of a game, and where its points come from.")
@click.option("--games", default=40, show_default=True)
@click.option("--try", "tried", multiple=True, type=(int, int, int), default=IN_USE, metavar="PLAYERS DRAWS ROUNDS")
def main(games: int, tried: tuple[tuple[int, int, int], ...]) -> None:
    click.echo("players draws rounds minutes routes last  routes sales  never sold  winner behind on routes, sales")
    for players, draws, rounds in tried:
        played = (play(seed, players, draws, rounds) for seed in range(games))
        minutes, last, routes, sales, unsold, on_routes, on_sales = zip(*played, strict=True)
        click.echo(
            f"{players:7} {draws:5} {rounds:6} {median(minutes):7.0f} {median(last):11.0f} {mean(routes):7.1f} "
            f"{mean(sales):5.1f} {mean(unsold):11.0%} {mean(on_routes):24.0%} {mean(on_sales):6.0%}"
        )


if __name__ == "__main__":
    main()
