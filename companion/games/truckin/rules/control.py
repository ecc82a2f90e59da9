"""The Control stage."""

from companion.core.refusal import Refusal
from companion.core.rules import Warn
from companion.core.state import Outcome
from companion.games.truckin.components import ROUTES, Cost, control_cost
from companion.games.truckin.entries import Control
from companion.games.truckin.rules.hands import check_payment, pay
from companion.games.truckin.rules.known import check_route
from companion.games.truckin.rules.stages import check_stage
from companion.games.truckin.state import TruckinState


def price(state: TruckinState, seat: int, length: int) -> Cost:
    return control_cost(length, state.playing.discount(seat))


def check_control(state: TruckinState, sent: Control, warn: Warn) -> None:
    check_stage(state, "control", "Taking a route belongs to the Control stage.")
    check_route(state, sent.route)
    setup, route = state.setup, state.routes[sent.route]
    if (owner := state.owners.get(sent.route)) is not None:
        raise Refusal(
            f"A route has one owner, and {state.name(owner)} controls {setup.route_name(sent.route)}.",
            code="route-taken",
        )
    if sent.seat in state.playing.acted:
        raise Refusal(
            f"Each player takes one route in a Control stage, and {state.name(sent.seat)} has taken one.",
            code="one-route-a-stage",
        )
    if state.players[sent.seat].network.isdisjoint((route.a, route.b)):
        raise Refusal(
            "A new route must touch the home planet or a chain of routes from it, "
            f"and {setup.route_name(sent.route)} does not.",
            code="off-the-network",
        )
    check_payment(state, sent.seat, price(state, sent.seat, route.length))


def control(state: TruckinState, sent: Control, out: Outcome) -> None:
    length = state.routes[sent.route].length
    state.playing.acted.add(sent.seat)
    state.set_owner(sent.route, sent.seat)
    state.players[sent.seat].lengths.append(length)
    out.score(sent.seat, length, ROUTES, "")
    pay(state, sent.seat, price(state, sent.seat, length), out)
