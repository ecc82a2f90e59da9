"""The Ship stage: flying, loading and selling."""

from companion.core.refusal import Refusal
from companion.core.rules import Warn
from companion.core.state import Outcome
from companion.core.words import isolated
from companion.games.truckin.components import MOST_SOLD, SALES, Cost, travel_cost
from companion.games.truckin.entries import Load, Move, Sell, cargo_words
from companion.games.truckin.rules.hands import check_payment, pay
from companion.games.truckin.rules.known import check_colours, check_route
from companion.games.truckin.rules.stages import check_stage
from companion.games.truckin.state import Sale, TruckinState


def price(state: TruckinState, seat: int, length: int) -> Cost:
    return travel_cost(length, state.options.cheap_fuel, state.playing.discount(seat))


def check_move(state: TruckinState, sent: Move, warn: Warn) -> None:
    check_stage(state, "ship", "Flying belongs to the Ship stage.")
    check_route(state, sent.route)
    setup, route, at = state.setup, state.routes[sent.route], state.freighter(sent.seat)
    if state.owners.get(sent.route) != sent.seat:
        raise Refusal(
            "Players fly only routes that they control, "
            f"and {state.name(sent.seat)} does not control {setup.route_name(sent.route)}.",
            code="not-own-route",
        )
    if at not in (route.a, route.b):
        raise Refusal(
            f"The freighter is at {setup.planet_name(at)}, "
            f"and {setup.route_name(sent.route)} does not lead from there.",
            code="freighter-elsewhere",
        )
    if sent.route == state.blocked:
        raise Refusal(
            f"The attack ship blocks {setup.route_name(sent.route)}, and a blocked route cannot be travelled.",
            code="route-blocked",
        )
    check_payment(state, sent.seat, price(state, sent.seat, route.length))


def move(state: TruckinState, sent: Move, out: Outcome) -> None:
    turn, route = state.playing, state.routes[sent.route]
    cost = price(state, sent.seat, route.length)
    # A flight that is free anyway leaves the drawer's discount for the next.
    turn.discount_left &= cost == travel_cost(route.length, state.options.cheap_fuel)
    state.players[sent.seat].at = arrival = route.other_end(state.freighter(sent.seat))
    out.note(f"Now at {state.setup.planet_name(arrival)}.")
    turn.may_load.add(sent.seat)
    turn.may_sell.add(sent.seat)
    pay(state, sent.seat, cost, out)


def check_load(state: TruckinState, sent: Load, warn: Warn) -> None:
    check_stage(state, "ship", "Loading belongs to the Ship stage.")
    check_colours(state, *sent.cargo)
    if sent.seat not in state.playing.may_load:
        raise Refusal(
            "A freighter may load once each time that it arrives at a planet, and this one has no arrival left to use.",
            code="no-arrival",
        )
    if not any(sent.cargo.values()):
        raise Refusal("Pick at least one cargo to load.", code="no-cargo-picked")
    planet = state.freighter(sent.seat)
    there, name = state.cargo[planet], state.setup.planet_name(planet)
    if sum(sent.cargo.values()) > (half := (sum(there.values()) + 1) // 2):
        raise Refusal(
            f"A freighter loads up to half of the cargo there, rounded up: {half} on {name}.", code="load-too-large"
        )
    if any(count > there[colour] for colour, count in sent.cargo.items()):
        raise Refusal(f"{name} holds {cargo_words(there)}.", code="not-on-planet")


def load(state: TruckinState, sent: Load, out: Outcome) -> None:
    state.playing.may_load.remove(sent.seat)
    for colour, count in sent.cargo.items():
        state.cargo[state.freighter(sent.seat)][colour] -= count
        state.players[sent.seat].hold[colour] += count


def check_sell(state: TruckinState, sent: Sell, warn: Warn) -> None:
    check_stage(state, "ship", "Selling belongs to the Ship stage.")
    check_colours(state, *sent.cargo)
    if sent.seat not in state.playing.may_sell:
        raise Refusal(
            "A freighter may sell once each time that it arrives at a planet, and this one has no arrival left to use.",
            code="no-arrival",
        )
    if not any(sent.cargo.values()):
        raise Refusal("Pick at least one cargo to sell.", code="no-cargo-picked")
    if sum(sent.cargo.values()) > MOST_SOLD:
        raise Refusal(f"A freighter sells up to {MOST_SOLD} cargo at a planet.", code="sale-too-large")
    planet, hold = state.freighter(sent.seat), state.players[sent.seat].hold
    for colour, count in sent.cargo.items():
        if count and not state.demand[planet][colour]:
            raise Refusal(
                f"Only colours in demand are sold, and {state.setup.planet_name(planet)} wants no {isolated(colour)}.",
                code="no-demand",
            )
        if count > hold[colour]:
            raise Refusal(f"{state.name(sent.seat)}'s hold has {cargo_words(hold)}.", code="not-in-hold")


def sell(state: TruckinState, sent: Sell, out: Outcome) -> None:
    player, planet = state.players[sent.seat], state.freighter(sent.seat)
    state.playing.may_sell.remove(sent.seat)
    for colour, count in sent.cargo.items():
        if count:
            sale = Sale(state.demand[planet][colour], count, colour, planet)
            player.sales.append(sale)
            out.score(sent.seat, sale.points, SALES, f"demand {sale.demand} × {count} {isolated(colour)}")
            player.hold[colour] -= count
            state.demand[planet][colour] = 0
