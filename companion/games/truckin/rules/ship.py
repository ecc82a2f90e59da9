"""The Demand and Ship stages: placing demand, and flying, loading and selling to it."""

from collections.abc import Mapping

from companion.core.kit import Cost, Message, Outcome, Price, Refusal, Warn
from companion.games.truckin.components import LOADS, MOST_SOLD, SALES, cargo_words, colour_name, flight_price
from companion.games.truckin.entries import CargoEntry, Demand, Load, Move, Sell
from companion.games.truckin.rules.hands import check_payment, pay
from companion.games.truckin.rules.known import check_colours, check_own_route, check_planets
from companion.games.truckin.state import Sale, TruckinState


def check_demand(state: TruckinState, sent: Demand, warn: Warn) -> None:
    check_colours(state, sent.colour)
    check_planets(state, sent.planet)
    if state.playing.acted:
        raise Refusal(Message("The Demand stage places one chip, and it is placed."), code="chip-placed")
    if not state.chips:
        raise Refusal(Message("The supply of demand chips is empty."), code="no-chips")


def place_demand(state: TruckinState, sent: Demand, out: Outcome) -> None:
    state.playing.acted.add(sent.seat)
    state.chips -= 1
    state.demand[sent.planet][sent.colour] += 1


def price_of_move(state: TruckinState, sent: Move) -> Price:
    return flight_price(state.routes[sent.route].length, state.options.cheap_fuel, state.playing.discount(sent.seat))


def check_move(state: TruckinState, sent: Move, warn: Warn) -> None:
    check_own_route(state, sent.seat, sent.route)
    route, at = state.setup.route_name(sent.route), state.freighter(sent.seat)
    if at not in state.routes[sent.route].ends:
        here = state.setup.planet_name(at)
        why = Message("The freighter is at {planet}, and {route} does not lead from there.", planet=here, route=route)
        raise Refusal(why, code="freighter-elsewhere")
    if sent.route == state.blocked:
        why = Message("The attack ship blocks {route}, and a blocked route cannot be travelled.", route=route)
        raise Refusal(why, code="route-blocked")
    check_payment(state, sent.seat, price_of_move(state, sent))


def move(state: TruckinState, sent: Move, out: Outcome) -> None:
    turn, route = state.playing, state.routes[sent.route]
    # A flight that is free anyway leaves the drawer's discount for the next.
    turn.discount_left &= out.paid == flight_price(route.length, state.options.cheap_fuel)
    state.players[sent.seat].at = arrival = route.other_end(state.freighter(sent.seat))
    out.note(Message("Now at {planet}.", planet=state.setup.planet_name(arrival)))
    turn.may_load.add(sent.seat)
    turn.may_sell.add(sent.seat)
    pay(state, sent.seat, out)


def _cargo(colour: str) -> str:
    """Its id as a resource. A table names its own colours, and may call one "food"."""
    return f"cargo-{colour}"


def most_loaded(there: Mapping[str, int]) -> int:
    return (sum(there.values()) + 1) // 2


def _check_arrival(state: TruckinState, sent: CargoEntry, arrived: set[int]) -> None:
    check_colours(state, *sent.cargo)
    if sent.seat not in arrived:
        why = Message("A freighter loads once and sells once on each arrival, and this one has no arrival left to use.")
        raise Refusal(why, code="no-arrival")
    if not any(sent.cargo.values()):
        raise Refusal(Message("Pick at least one cargo."), code="no-cargo-picked")


def check_load(state: TruckinState, sent: Load, warn: Warn) -> None:
    _check_arrival(state, sent, state.playing.may_load)
    there, planet = state.cargo[at := state.freighter(sent.seat)], state.setup.planet_name(at)
    if sum(sent.cargo.values()) > (half := most_loaded(there)):
        why = Message(
            "A freighter loads up to half of the cargo there, rounded up: {most} on {planet}.", most=half, planet=planet
        )
        raise Refusal(why, code="load-too-large")
    if any(count > there[colour] for colour, count in sent.cargo.items()):
        raise Refusal(Message("{planet} holds {cargo}.", planet=planet, cargo=cargo_words(there)), code="not-on-planet")


def load(state: TruckinState, sent: Load, out: Outcome) -> None:
    state.playing.may_load.remove(sent.seat)
    for colour, count in sent.cargo.items():
        state.cargo[state.freighter(sent.seat)][colour] -= count
        state.players[sent.seat].hold[colour] += count
        out.gain(sent.seat, _cargo(colour), count, LOADS)


def sales_of(state: TruckinState, seat: int, cargo: Mapping[str, int]) -> list[Sale]:
    planet = state.freighter(seat)
    return [Sale(state.demand[planet][colour], count, colour, planet) for colour, count in cargo.items() if count]


def price_of_sell(state: TruckinState, sent: Sell) -> Price:
    return tuple(Cost(_cargo(colour), count, SALES) for colour, count in sent.cargo.items() if count)


def check_sell(state: TruckinState, sent: Sell, warn: Warn) -> None:
    _check_arrival(state, sent, state.playing.may_sell)
    if sum(sent.cargo.values()) > MOST_SOLD:
        why = Message("A freighter sells up to {most} cargo at a planet.", most=MOST_SOLD)
        raise Refusal(why, code="sale-too-large")
    planet, hold = state.setup.planet_name(state.freighter(sent.seat)), state.players[sent.seat].hold
    for sale in sales_of(state, sent.seat, sent.cargo):
        if not sale.demand:
            colour = colour_name(sale.colour)
            why = Message("Only colours in demand are sold, and {at} wants no {colour}.", at=planet, colour=colour)
            raise Refusal(why, code="no-demand")
        if sale.cargo > hold[sale.colour]:
            why = Message("{name}'s hold has {cargo}.", name=state.name(sent.seat), cargo=cargo_words(hold))
            raise Refusal(why, code="not-in-hold")


def sell(state: TruckinState, sent: Sell, out: Outcome) -> None:
    player = state.players[sent.seat]
    state.playing.may_sell.remove(sent.seat)
    for sale in sales_of(state, sent.seat, sent.cargo):
        player.sales.append(sale)
        player.hold[sale.colour] -= sale.cargo
        state.demand[state.freighter(sent.seat)][sale.colour] = 0
        label = Message("demand {demand} × {cargo}", demand=sale.demand, cargo=cargo_words({sale.colour: sale.cargo}))
        out.score(sent.seat, sale.points, SALES, label)
