"""How often the computer truckers beat a greedy player, and what a move costs: `python -m bench.truckers`."""

import time
from collections.abc import Sequence
from random import Random
from statistics import mean
from typing import NamedTuple

import click

from companion.core.kit import Autoplayer, ComputerMove, Entry, Json, Offer, entry, of_kind
from companion.games.truckin import TRUCKIN, entries
from companion.games.truckin.components import COLOURS, HAND_LIMIT, LEVELS
from companion.games.truckin.new_galaxy import SHORT_GAMES, USUAL_COLOURS, deal, with_hands
from companion.games.truckin.offers import in_this_stage, stage_cards
from companion.games.truckin.rules.order import awaited, busy
from companion.games.truckin.scatter import scatter
from companion.games.truckin.state import TruckinState


def _worth(state: TruckinState, seat: int, planet: int) -> float:
    """Of arriving there: what sells, and a little for cargo to load."""
    hold, demand = state.players[seat].hold, state.demand[planet]
    prices = sorted((demand[colour] for colour in hold for _ in range(hold[colour])), reverse=True)
    return sum(prices[:3]) + 0.3 * (sum(hold.values()) < 4 and any(state.cargo[planet].values()))


def _flight(state: TruckinState, seat: int, route: int) -> float:
    """Looks one route further, since a freighter may pass through."""
    there = state.setup.routes[route].other_end(state.freighter(seat))
    onward = (r.other_end(there) for r in state.routes_of(seat).values() if there in (r.a, r.b))
    return max(_worth(state, seat, there), *(0.5 * _worth(state, seat, planet) for planet in onward))


def _stage(state: TruckinState, seat: int, stage: str) -> float:
    assert state.cards
    hand, sizes = state.cards.hands[seat], [hand.total() for hand in state.cards.hands]
    best_sale = max(_worth(state, seat, planet) for planet in state.players[seat].network)
    return {
        "demand": 2.5,
        "control": 3 * bool(hand["food"] and state.free_routes),
        "ship": best_sale * bool(hand["fuel"] and state.routes_of(seat)),
        "protect": 0.5,
        "attack": 1.0 * (sizes[seat] <= HAND_LIMIT) + 0.5 * (max(sizes) > HAND_LIMIT),
    }[stage]


def _value(state: TruckinState, move: Entry) -> float:
    """A greedy player's liking for a move. It is done when nothing is above 0."""
    match move:
        case entries.DrawStage(seat=seat, stage=stage):
            return 1 + _stage(state, seat, stage)
        case entries.Demand(seat=seat, planet=planet, colour=colour):
            player = state.players[seat]
            within_reach = planet in player.network and planet != player.at
            return 1 + within_reach * min(3, player.hold[colour]) * (1 + state.demand[planet][colour])
        case entries.Control(route=route):
            return float(state.setup.routes[route].length)
        case entries.Move(seat=seat, route=route):
            return _flight(state, seat, route)
        case entries.Attack(seat=seat, route=route):
            return float(state.owners.get(route, seat) != seat)
    return 100 if isinstance(move, entries.CargoEntry | entries.Discard) else 1


def _choices(state: TruckinState, seat: int) -> list[Offer]:
    """Of sales and loads, only the best."""
    found = list(in_this_stage(state, seat) if busy(state) else stage_cards(state))
    others = (offer for offer in found if not isinstance(offer.move, entries.CargoEntry))
    return [*of_kind(entries.Sell, found)[:1], *of_kind(entries.Load, found)[:1], *others]


def _greedy(table: Autoplayer[TruckinState], seat: int) -> Offer | ComputerMove:
    valued = [(_value(table.state, offer.move), offer) for offer in _choices(table.state, seat)]
    liked = [(value + table.rng.random(), offer) for value, offer in valued if value > 0]
    return max(liked, key=lambda pair: pair[0])[1] if liked else ComputerMove([entry("done", seat)])


def seated(seed: int, levels: Sequence[str | None], options: Json, new_shape: bool) -> Autoplayer[TruckinState]:
    rng = Random(seed)
    setup = deal(rng, "ABCDE"[: len(levels)], COLOURS[:USUAL_COLOURS]) | (scatter(rng) if new_shape else {})
    players = [player | {"bot": level} for player, level in zip(setup["players"], levels, strict=True)]
    return Autoplayer(TRUCKIN, setup | {"players": with_hands(rng, players), "options": {"cards": True} | options}, rng)


class Result(NamedTuple):
    # A win that is shared counts in part.
    won: float
    points: int
    rivals: float
    slowest: float


def play(seed: int, level: str, new_shape: bool) -> Result:
    own, slowest = seed % 3, 0.0
    table = seated(seed, [level if seat == own else None for seat in range(3)], SHORT_GAMES[3], new_shape)
    while seats := awaited(table.state):
        began = time.process_time()
        move = TRUCKIN.next_computer_move(table.state, table.luck) if own in seats else None
        slowest = max(slowest, time.process_time() - began)
        table.make(move or _greedy(table, seats[0]))
    points = table.state.points
    won = (points[own] == max(points)) / points.count(max(points))
    return Result(won, points[own], (sum(points) - points[own]) / 2, slowest)


@click.command(help="Short games of three: one computer, in each seat in turn, against two greedy players.")
@click.option("--games", default=300, show_default=True)
@click.option("--first-seed", default=1000, show_default=True, help="The weights were chosen on seeds below 1000.")
@click.option("--level", "levels", multiple=True, type=click.Choice(list(LEVELS)), default=list(LEVELS))
@click.option("--new-shape", is_flag=True, help="In place of the author's galaxy.")
def main(games: int, first_seed: int, levels: tuple[str, ...], new_shape: bool) -> None:
    click.echo("level   won points rivals  slowest move")
    for level in levels:
        results = (play(seed, level, new_shape) for seed in range(first_seed, first_seed + games))
        won, points, rivals, slowest = zip(*results, strict=True)
        click.echo(f"{level:5} {mean(won):5.0%} {mean(points):6.1f} {mean(rivals):6.1f} {max(slowest) * 1000:10.0f} ms")


if __name__ == "__main__":
    main()
