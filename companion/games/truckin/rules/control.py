"""The Control stage."""

from companion.core.kit import Checked, Message, Outcome, Price, Refusal, Warn
from companion.games.truckin.components import ROUTES, control_price
from companion.games.truckin.entries import Control
from companion.games.truckin.rules.hands import check_payment, pay
from companion.games.truckin.rules.known import check_route
from companion.games.truckin.rules.stages import check_stage
from companion.games.truckin.state import TruckinState


def price_of_control(state: TruckinState, sent: Control) -> Price:
    return control_price(state.routes[sent.route].length, state.playing.discount(sent.seat))


def check_control(state: TruckinState, sent: Control, warn: Warn) -> None:
    check_stage(state, "control", Message("Taking a route belongs to the Control stage."))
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


CONTROL = Checked(check_control, control, price_of_control)
