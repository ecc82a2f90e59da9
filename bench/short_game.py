"""Plays Space Truckin' with bots, to choose the short game's figures: `python -m bench.short_game`."""

from random import Random
from statistics import mean, median
from typing import NamedTuple

import click

from companion.core.kit import Autoplayer, Entry, Offer, entry, of_kind
from companion.games.truckin import TRUCKIN, entries
from companion.games.truckin.components import COLOURS, HAND_LIMIT
from companion.games.truckin.new_galaxy import USUAL_COLOURS, deal, with_hands
from companion.games.truckin.offers import in_this_stage, stage_cards
from companion.games.truckin.rules.book import RULEBOOK
from companion.games.truckin.rules.order import awaited, busy
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.moves import moves_of

# What each decision is taken to last at a table. These are estimates: nobody has been timed.
SECONDS = {"stage": 20, "demand": 20, "control": 30, "move": 20, "attack": 20, "discard": 15, "protect": 15}
OTHER_SECONDS = 10
MINUTES = 45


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


class Moment(NamedTuple):
    """A game at the end of a round. Points are the mean over its players."""

    minutes: float
    routes: float
    sales: float
    # Whether its winner would not have won on routes alone, or on sales alone.
    sales_decide: bool
    routes_decide: bool
    # The share of turns in Control stages that were lost for want of cards.
    stuck: float


def _moment(bot: Autoplayer[TruckinState], stuck: list[bool]) -> Moment:
    routes = [sum(player.lengths) for player in bot.state.players]
    sales = [sum(sale.points for sale in player.sales) for player in bot.state.players]
    winner = max(bot.state.seats, key=lambda seat: bot.state.points[seat])
    seconds = sum(SECONDS.get(sent["kind"], OTHER_SECONDS) for sent in bot.entries if sent["kind"] != "draw")
    decide = routes[winner] < max(routes), sales[winner] < max(sales)
    return Moment(seconds / 60, mean(routes), mean(sales), *decide, mean(stuck or [0]))


def play(seed: int, players: int, draws: int, rounds: int) -> list[Moment]:
    rng = Random(seed)
    setup = deal(rng, "ABCDE"[:players], COLOURS[:USUAL_COLOURS])
    setup |= {"players": with_hands(rng, setup["players"]), "options": {"cards": True, "draws": draws}}
    bot, moments, stuck = Autoplayer(TRUCKIN, setup, rng), list[Moment](), list[bool]()
    while len(moments) < rounds:
        if not (seats := awaited(bot.state)):
            return moments + [_moment(bot, stuck)] * (rounds - len(moments))
        if bot.state.round > len(moments) and bot.state.round_complete and not busy(bot.state):
            moments.append(_moment(bot, stuck))
        valued = [(_value(bot.state, offer.move), offer) for offer in _choices(bot.state, seats[0])]
        liked = [(value + rng.random(), offer) for value, offer in valued if value > 0]
        best = max(liked, key=lambda pair: pair[0])[1] if liked else RULEBOOK.offer(bot.state, entry("done", seats[0]))
        assert best
        bot.take([best])
        if bot.entries[-1].get("stage") == "control":
            shown = (moves_of(bot.state, seat) for seat in bot.state.seats)
            stuck += [not moves.routes for moves in shown if moves.prices]
    return moments


@click.command(help=f"For each number of cards drawn, the rounds that come nearest to {MINUTES} minutes.")
@click.option("--games", default=100, show_default=True)
@click.option("--players", multiple=True, type=click.IntRange(2, 5), default=(2, 3, 4, 5))
@click.option("--draws", multiple=True, type=click.IntRange(1, 9), default=(1, 2, 3, 4, 5))
def main(games: int, players: tuple[int, ...], draws: tuple[int, ...]) -> None:
    click.echo("players draws rounds minutes routes sales  sales decide  routes decide  stuck")
    for seats in players:
        for cards in draws:
            by_round = list(zip(*(play(seed, seats, cards, 72 // seats) for seed in range(games)), strict=True))
            # Each player holds the First Fleet marker equally often.
            at = min(by_round[seats - 1 :: seats], key=lambda ends: abs(median(end.minutes for end in ends) - MINUTES))
            minutes, routes, sales, by_sales, by_routes, stuck = zip(*at, strict=True)
            click.echo(
                f"{seats:7} {cards:5} {by_round.index(at) + 1:6} {median(minutes):7.0f} {mean(routes):6.1f} "
                f"{mean(sales):5.1f} {mean(by_sales):13.0%} {mean(by_routes):14.0%} {mean(stuck):6.0%}"
            )


if __name__ == "__main__":
    main()
