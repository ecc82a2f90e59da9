"""The Protect stage."""

from companion.core.kit import Checked, Message, Outcome, Price, Refusal, Warn
from companion.games.truckin.components import protect_price
from companion.games.truckin.entries import Protect
from companion.games.truckin.rules.hands import check_payment, pay
from companion.games.truckin.rules.known import check_route
from companion.games.truckin.rules.stages import check_stage
from companion.games.truckin.state import TruckinState


def price_of_protect(state: TruckinState, sent: Protect) -> Price:
    return protect_price(state.routes[sent.route].length, state.playing.discount(sent.seat))


def check_protect(state: TruckinState, sent: Protect, warn: Warn) -> None:
    check_stage(state, "protect", Message("Laying mines belongs to the Protect stage."))
    check_route(state, sent.route)
    name, route = state.name(sent.seat), state.setup.route_name(sent.route)
    if state.owners.get(sent.route) != sent.seat:
        why = Message(
            "Players mine only routes that they control, and {name} does not control {route}.", name=name, route=route
        )
        raise Refusal(why, code="not-own-route")
    if sent.route in state.mined:
        raise Refusal(Message("A route is mined once, and {route} has its mines.", route=route), code="route-mined")
    check_payment(state, sent.seat, price_of_protect(state, sent))


def protect(state: TruckinState, sent: Protect, out: Outcome) -> None:
    state.mined.add(sent.route)
    state.playing.discount_left &= sent.seat != state.playing.drawer
    pay(state, sent.seat, out)


PROTECT = Checked(check_protect, protect, price_of_protect)
