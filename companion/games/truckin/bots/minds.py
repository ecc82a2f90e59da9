"""What a move is worth to a computer trucker, roughly in points."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from companion.core.kit import Offer, in_all
from companion.games.truckin import entries
from companion.games.truckin.bots.trips import Trip, fuel_to, trips, worth_of_loading
from companion.games.truckin.components import CARDS, HAND_LIMIT, MOST_SOLD, control_price
from companion.games.truckin.rules.ship import sales_of
from companion.games.truckin.state import TruckinState


class Mind(NamedTuple):
    # How many flights it plans ahead.
    flights: int
    # How much a rival's gain counts against it.
    envy: float
    # What it takes a fuel card to be worth while there is time to use it.
    thrift: float
    # Each worth is multiplied by up to 1 plus this, by chance.
    whim: float


MINDS = {"easy": Mind(flights=1, envy=0, thrift=0, whim=2), "hard": Mind(flights=4, envy=0.5, thrift=0.9, whim=0.1)}
# What it does ahead of any flight. It loads first, since what is loaded can be sold.
_LOAD, _SELL = 10_000_000, 10_000


@dataclass
class Thinking:
    state: TruckinState
    seat: int
    mind: Mind
    rng: Random

    def best(self, offers: Sequence[Offer]) -> Offer | None:
        """None if nothing is worth doing."""
        rated = [(worth, offer) for offer in offers if (worth := self.worth(offer)) > 0]
        if not rated:
            return None
        return max(rated, key=lambda pair: pair[0] * (1 + self.whim(pair[1])))[1]

    def whim(self, offer: Offer) -> float:
        """Nobody sells for less than they could."""
        return 0 if isinstance(offer.move, entries.CargoEntry) else self.mind.whim * self.rng.random()

    def worth(self, offer: Offer) -> float:
        match offer.move:
            case entries.DrawStage(stage=stage):
                return max(0.1, 2 + self.stage(stage))  # one of them has to be drawn
            case entries.Demand(planet=planet, colour=colour):
                return max(0.1, 1 + self.chip(planet, colour))
            case entries.Control(route=route):
                return self.route(route)
            case entries.Move(route=route):
                return self.flights.get(route, 0)
            case entries.Load(cargo=cargo):
                wanted = sum(sale.points for sale in sales_of(self.state, self.seat, cargo))
                return _LOAD + wanted + worth_of_loading(self.state.players[self.seat].hold, cargo)
            case entries.Sell(cargo=cargo):
                return _SELL + sum(sale.points for sale in sales_of(self.state, self.seat, cargo))
            case entries.Protect(route=route) | entries.Attack(route=route):
                ours = self.state.owners.get(route) == self.seat
                return self.traffic(route) if ours == isinstance(offer.move, entries.Protect) else 0
            case entries.Clear():
                return self.state.blocked in self.state.routes_of(self.seat)
        return 1

    @cached_property
    def hand(self) -> Counter[str]:
        assert self.state.cards
        return self.state.cards.hands[self.seat]

    @cached_property
    def rivals(self) -> list[int]:
        return [seat for seat in self.state.seats if seat != self.seat]

    def cards_of(self, seat: int) -> int:
        assert self.state.cards
        return self.state.cards.hands[seat].total()

    @cached_property
    def time_left(self) -> float:
        """From 1 down to 0 over the last rounds, when there is less and less to save up for."""
        rounds = self.state.options.rounds
        return min(1, (rounds - self.state.round) / 3) if rounds else 1

    def stage(self, stage: str) -> float:
        """What drawing it brings this seat, less what it brings the others."""
        state, envy = self.state, self.mind.envy
        if stage == "demand":
            return 3 * self.time_left
        if stage == "control":
            hand = self.hand
            ours = max(
                (n for n in self.lengths(self.seat) if Counter(in_all(control_price(n, True))) <= hand), default=0
            )
            # A rival's hand is face down, so its size has to do.
            theirs = sum(max(self.lengths(s), default=0) * min(1, self.cards_of(s) / 12) for s in self.rivals)
            return 1.5 * ours - envy * theirs
        if stage == "ship":
            fuel = {seat: round(self.cards_of(seat) / len(CARDS)) for seat in self.rivals}
            earned = sum(max((trip.worth for trip in trips(state, s, fuel[s], 2)), default=0) for s in self.rivals)
            return max(map(self.profit, self.trips(discount=True)), default=0) - envy * earned
        if stage == "attack":
            lost = [size // 2 * (size > HAND_LIMIT) for size in map(self.cards_of, state.seats)]
            ours = max(0, lost[self.seat] - self.hand["mines"])
            return 0.4 * (envy * sum(lost[seat] for seat in self.rivals) - ours)
        return 0

    def lengths(self, seat: int) -> list[int]:
        """Of the free routes next to its network."""
        state, network = self.state, self.state.players[seat].network
        return [r.length for n, r in state.routes.items() if n not in state.owners and not network.isdisjoint(r.ends)]

    def route(self, number: int) -> float:
        """Its points, and a little for a new planet and for being there ahead of a rival."""
        route, players = self.state.routes[number], self.state.players
        grows = not players[self.seat].network.issuperset(route.ends)
        wanted = any(not players[seat].network.isdisjoint(route.ends) for seat in self.rivals)
        return route.length + 0.6 * grows + self.mind.envy * wanted

    @cached_property
    def distances(self) -> list[dict[int, int]]:
        return [fuel_to(self.state, seat) for seat in self.state.seats]

    def fuel_to_sell(self) -> int:
        """For the nearest demand, if that fits into a halved hand. Saving more would starve the deck of fuel."""
        ways = (fuel for planet, fuel in self.distances[self.seat].items() if any(self.state.demand[planet].values()))
        return min((fuel for fuel in ways if fuel <= (HAND_LIMIT + 1) // 2), default=0)

    def chip(self, planet: int, colour: str) -> float:
        """A chip is best on a pile that this seat can sell to cheaply, and nobody else can."""

        def sale(seat: int) -> float:
            if (fuel := self.distances[seat].get(planet)) is None:
                return 0
            cargo = min(MOST_SOLD, self.state.players[seat].hold[colour] + self.state.cargo[planet][colour])
            return cargo * (1 + self.state.demand[planet][colour]) * 0.85**fuel

        return sale(self.seat) - 2 * self.mind.envy * max(map(sale, self.rivals))

    def trips(self, discount: bool) -> list[Trip]:
        found = trips(self.state, self.seat, self.hand["fuel"] + discount, self.mind.flights)
        return [trip._replace(fuel=max(0, trip.fuel - discount)) for trip in found]

    def profit(self, trip: Trip) -> float:
        """A flight is never quite free, or a freighter could go round in circles."""
        spare = self.hand["fuel"] > HAND_LIMIT - 2
        return trip.worth - self.mind.thrift * self.time_left * trip.fuel / (1 + 2 * spare) - 0.01 * len(trip.routes)

    @cached_property
    def flights(self) -> dict[int, float]:
        """The first route of the best trip, with its profit."""
        best = max(self.trips(self.state.playing.discount(self.seat)), key=self.profit, default=None)
        return {best.routes[0]: min(self.profit(best), _SELL / 10)} if best else {}

    def traffic(self, number: int) -> float:
        """How much its owner would miss a route."""
        state, ends = self.state, self.state.routes[number].ends
        if (owner := state.owners.get(number)) is None:
            return 0
        chips = sum(sum(state.demand[end].values()) for end in ends)
        return (1 + 2 * (state.freighter(owner) in ends) + chips) / (1 + 3 * (number in state.mined))
