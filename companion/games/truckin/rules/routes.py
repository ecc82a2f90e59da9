"""The Control and Protect stages: taking a route, and mining it."""

from companion.core.kit import Message, Outcome, Price, Refusal, Warn
from companion.games.truckin.components import ROUTES, control_price, protect_price
from companion.games.truckin.entries import Control, Protect
from companion.games.truckin.rules.hands import check_payment, pay
from companion.games.truckin.rules.known import check_own_route, check_route
from companion.games.truckin.state import TruckinState


def price_of_control(state: TruckinState, sent: Control) -> Price:
    return control_price(state.routes[sent.route].length, state.playing.discount(sent.seat))


def check_control(state: TruckinState, sent: Control, warn: Warn) -> None:
    check_route(state, sent.route)
    name, route = state.name(sent.seat), state.setup.route_name(sent.route)
    if (owner := state.owners.get(sent.route)) is not None:
        why = Message("A route has one owner, and {name} controls {route}.", name=state.name(owner), route=route)
        raise Refusal(why, code="route-taken")
    if sent.seat in state.playing.acted:
        why = Message("Each player takes one route in a Control stage, and {name} has taken one.", name=name)
        raise Refusal(why, code="one-route-a-stage")
    if state.players[sent.seat].network.isdisjoint(state.routes[sent.route].ends):
        why = Message(
            "A new route must touch the home planet or a chain of routes from it, and {route} does not.", route=route
        )
        raise Refusal(why, code="off-the-network")
    check_payment(state, sent.seat, price_of_control(state, sent))


def control(state: TruckinState, sent: Control, out: Outcome) -> None:
    length = state.routes[sent.route].length
    state.playing.acted.add(sent.seat)
    state.set_owner(sent.route, sent.seat)
    state.players[sent.seat].lengths.append(length)
    out.score(sent.seat, length, ROUTES, "")
    pay(state, sent.seat, out)


def price_of_protect(state: TruckinState, sent: Protect) -> Price:
    return protect_price(state.routes[sent.route].length, state.playing.discount(sent.seat))


def check_protect(state: TruckinState, sent: Protect, warn: Warn) -> None:
    check_own_route(state, sent.seat, sent.route)
    if sent.route in state.mined:
        route = state.setup.route_name(sent.route)
        raise Refusal(Message("A route is mined once, and {route} has its mines.", route=route), code="route-mined")
    check_payment(state, sent.seat, price_of_protect(state, sent))


def protect(state: TruckinState, sent: Protect, out: Outcome) -> None:
    state.mined.add(sent.route)
    state.playing.discount_left &= sent.seat != state.playing.drawer
    pay(state, sent.seat, out)
