"""The Protect stage."""

from companion.core.refusal import Refusal
from companion.core.rules import Warn
from companion.core.state import Outcome
from companion.games.truckin.components import Cost, protect_cost
from companion.games.truckin.entries import Protect
from companion.games.truckin.rules.hands import check_payment, pay
from companion.games.truckin.rules.known import check_route
from companion.games.truckin.rules.stages import check_stage
from companion.games.truckin.state import TruckinState


def price(state: TruckinState, seat: int, length: int) -> Cost:
    return protect_cost(length, state.playing.discount(seat))


def check_protect(state: TruckinState, sent: Protect, warn: Warn) -> None:
    check_stage(state, "protect", "Laying mines belongs to the Protect stage.")
    check_route(state, sent.route)
    if state.owners.get(sent.route) != sent.seat:
        raise Refusal(
            "Players mine only routes that they control, "
            f"and {state.name(sent.seat)} does not control {state.setup.route_name(sent.route)}.",
            code="not-own-route",
        )
    if sent.route in state.mined:
        raise Refusal(
            f"A route is mined once, and {state.setup.route_name(sent.route)} has its mines.", code="route-mined"
        )
    check_payment(state, sent.seat, price(state, sent.seat, state.routes[sent.route].length))


def protect(state: TruckinState, sent: Protect, out: Outcome) -> None:
    state.mined.add(sent.route)
    pay(state, sent.seat, price(state, sent.seat, state.routes[sent.route].length), out)
    state.playing.discount_left &= sent.seat != state.playing.drawer
